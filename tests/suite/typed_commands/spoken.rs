//! What a speech recogniser is given, and what is made of its mistakes.

use callboard::ReplyStatus;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Typing, acts, arena};
use crate::support::Play;

fn house() -> Play {
    let mut play = Play::of(
        r#"include: ["std:player"],
        characters: {
            "me_myself": (player: true, starts: "west"),
            "budge": (name: "Mr Budge", starts: "west"),
            "lisle": (name: "Mrs Lisle", starts: "west"),
            "crale": (name: "Dr Crale", starts: "west"),
            "ashby": (name: "Colonel Ashby", starts: "west"),
            "stranger": (name: "Quillfeather", starts: "offstage"),
        },
        things: {"handle": (starts: "west", description: "It is stuck to a candle."), "red_box": (starts: "west")},
        verbs: {"push": (words: ["push 2"], then: "tell(me, `Pushed.`)")},"#,
    );
    play.run(1.0);
    play
}

fn hear(play: &mut Play, hypotheses: &[&str]) -> callboard::Reply {
    play.drama.player(None).unwrap().parse_best(hypotheses)
}

#[test]
fn a_misheard_name_is_found_by_its_sound() {
    let mut play = house();
    for (heard, meant) in [
        ("follow mr botched", "follow budge"),
        ("Follow Mister Budge.", "follow budge"),
        ("examine missus lyle", "examine lisle"),
        ("examine doctor krail", "examine crale"),
        ("follow kernel ash bee", "follow ashby"),
        ("examine lyle and follow krayl", "examine lisle and follow crale"),
        ("push two", "push 2"),
    ] {
        let reply = hear(&mut play, &[heard]);
        assert_eq!((acts(&reply), reply.heard.as_deref()), (play.meaning(meant), Some(heard)), "{}", reply.message);
    }
    let reply = hear(&mut arena(), &["chute the bear on", "shoot the bear on"]);
    assert_eq!(acts(&reply), ["shoot(object=baron)"]);
    assert_eq!(reply.message, "(Reading \"bear on\" as \"baron\".)");
}

#[test]
fn what_is_typed_unlike_described_or_not_yet_found_is_not_matched_by_sound() {
    let mut play = house();
    assert_eq!(play.parse("follow mr botched").status, ReplyStatus::Unclear);
    for heard in
        ["follow mr smith", "examine the zeppelin", "examine the green box", "examine the candle", "follow quill fever"]
    {
        let reply = hear(&mut play, &[heard]);
        assert_eq!((reply.status, &reply.message), (ReplyStatus::Unclear, &play.parse(heard).message), "{heard}");
    }
}

#[test]
fn the_vocabulary_has_what_is_known_and_gives_nothing_away() {
    let vocabulary = house().drama.player(None).unwrap().vocabulary();
    let has = |list: &[String], item: &str| list.iter().any(|it| it == item);
    assert!(has(&vocabulary.names, "mr budge") && has(&vocabulary.names, "red box") && has(&vocabulary.names, "east"));
    for word in ["follow", "budge", "mr", "the", "north", "it", "with"] {
        assert!(has(&vocabulary.words, word), "{word}");
    }
    for word in ["quillfeather", "stranger", "object", "swim", ","] {
        assert!(!has(&vocabulary.words, word), "{word}");
    }
    let commands = arena().drama.player(None).unwrap().vocabulary().commands;
    assert!(has(&commands, "shoot OBJECT [with INSTRUMENT]") && has(&commands, "pick OBJECT up"), "{commands:?}");
}

#[test]
fn a_choice_is_in_the_vocabulary_and_can_be_picked_by_saying_its_number() {
    let script = "title: Start\n---\nTea?\n-> Yes, please.\n-> Never!\n===\n";
    let files = callboard::MemoryFiles::from_iter([("tea.yarn", script)]);
    let mut play =
        Play::new(&callboard::compile_from(&files, "tea.yarn").into_story().unwrap(), 1, callboard::Mode::None);
    play.run(5.0);
    assert_eq!(play.drama.player(None).unwrap().vocabulary().choices, ["Yes, please.", "Never!"]);
    assert_eq!(acts(&hear(&mut play, &["Two."])), play.meaning("2"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_hypothesis_gets_a_reply(words in "(shoot |go to |take )?([a-z$^]{1,7} |\\PC{1,3} ){1,5}") {
        prop_assert_eq!(hear(&mut arena(), &[&words]).heard, Some(words));
    }
}
