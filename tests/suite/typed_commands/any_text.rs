//! What holds for any text at all.

use std::cell::RefCell;

use callboard::ReplyStatus;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Typing, arena, haunt};

const WORDS: &str = "shoot kill take drop open go run x look wait back up pick put tell ask say find to with on it in of \
    through for close and then , . all but them again first later one my baron imp imps door red skull gun plasma \
    chaingun stimpack slime barrel stairs hall sally mr budge bed mirror n south 2 wombat barron teh";
const COMMANDS: [&str; 8] = [
    "shoot baron with plasma gun",
    "open door with skull on it",
    "run through radioactive slime to red door",
    "back up and wait for door to close",
    "take all but stimpack , then kill imps",
    "shoot barrel to get rid of demons",
    "exmine door",
    "go to library . x body",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })
}

fn sentences(longest: usize) -> impl Strategy<Value = Vec<&'static str>> {
    let words = prop::sample::select(WORDS.split(' ').collect::<Vec<_>>());
    let commands = prop::sample::select(&COMMANDS[..]).prop_map(|command| command.split(' ').collect::<Vec<_>>());
    let mixed =
        (commands.clone(), prop::collection::vec(words.clone(), 0..4)).prop_map(|(start, end)| [start, end].concat());
    prop_oneof![prop::collection::vec(words.clone(), 0..4), prop::collection::vec(words, 0..longest), commands, mixed]
}

#[test]
fn any_text_gets_an_action_or_a_message() {
    for play in [arena(), haunt()].map(RefCell::new) {
        let texts = prop_oneof![1 => any::<String>(), 1 => "[a-z,.' \u{130}\u{2019}]{0,40}", 6 => sentences(150).prop_map(|words| words.join(" "))];
        let outcome = runner(1_500).run(&texts, |text| {
            let mut play = play.borrow_mut();
            let reply = play.reply_to(&text);
            play.run(0.1).events.clear();
            prop_assert!(!reply.message.is_empty() || (reply.status == ReplyStatus::Ok && !reply.actions.is_empty()));
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn adding_an_article_never_changes_a_parse() {
    for play in [arena(), haunt()].map(RefCell::new) {
        let cases = (sentences(10), any::<prop::sample::Index>(), prop::sample::select(&["the", "a", "an", "The"][..]));
        let outcome = runner(1_000).run(&cases, |(mut words, place, article)| {
            let plain = play.borrow_mut().parse(&words.join(" "));
            words.insert(place.index(words.len() + 1), article);
            prop_assert_eq!(play.borrow_mut().parse(&words.join(" ")), plain);
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn the_most_ambiguous_texts_end() {
    for (start, piece) in [
        ("shoot imp", " with gun"),
        ("x door", " by imp and door"),
        ("x", " red"),
        ("", "baron, "),
        ("x imp", " barrle"),
    ] {
        let text = format!("{start}{}", piece.repeat((1_000 - start.len()) / piece.len()));
        assert_eq!(arena().parse(&text).status, ReplyStatus::Unclear, "{piece}");
    }
}

#[test]
fn text_over_a_thousand_characters_is_refused() {
    let mut play = arena();
    assert_eq!(play.meaning(&format!("look{}", "\u{2003}".repeat(996))), ["look()"]);
    assert!(play.refusal(&format!("look{}", " ".repeat(997))).contains("too long"));
}
