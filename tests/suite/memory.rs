//! `std:memory`: what people see and are told changes their fear, opinions, thoughts and talk.

use callboard::Mode;
use callboard_compiler::Source;
use proptest::prelude::*;

use crate::support::{HOUSE, Play, compile};

/// Bob hurts Ann in the west room, on the signal `blow`. Cy is there too, and Di is two rooms off.
fn source(more: &str) -> String {
    format!(
        r#"Story(format: 1, {HOUSE} include: ["std:memory", "std:things"],
        characters: {{
            "you": (player: true, starts: "west"),
            "ann": (like: "person", starts: "west", set: {{"nerve": 1}}),
            "bob": (like: "person", starts: "west", mind: (steps: "idle")),
            "cy": (like: "person", starts: "west", set: {{"nerve": 1}}),
            "di": (like: "person", starts: "east"),
        }},
        things: {{
            "attack": (like: "incident", starts: "offstage", set: {{"alarm": 0.6, "regard": -0.8, "sympathy": 0.2}}),
            "purse": (like: "item", starts: "west", set: {{"keeper": "ann"}}),
            "comb": (like: "item", starts: "west", set: {{"keeper": "di"}}),
        }},
        signals: ["blow"],
        verbs: {{"possess": (then: "give(me, cy)")}},
        operators: {{"pry": (takes: {{"other": "person"}}, then: "move_to(me, west); move_to(other, west); purse.keeper = other; meddle(me, purse)")}},
        rules: {{"blow": (on: "blow", then: "happen(attack, bob, ann)")}},
        {more})"#
    )
}

fn quarrel() -> Play {
    let mut play = Play::new(&compile(&source("")), 1, Mode::None);
    play.run(1.0);
    play
}

fn holds(play: &Play, condition: &str) -> bool {
    play.holds(&Source::Text(source("")), condition)
}

#[test]
fn the_sufferer_and_an_onlooker_remember_and_think_the_worse_of_the_doer() {
    let mut play = quarrel();
    assert!(holds(&play, "!recalls(ann, attack) && opinion(ann, bob) == 0"));
    play.signal("blow").run(0.2);
    assert!(holds(
        &play,
        "recalls(ann, attack) && recalls(cy, attack) && !recalls(di, attack) && !recalls(you, attack)"
    ));
    assert!(holds(&play, "opinion(ann, bob) == -0.8 && opinion(cy, bob) == -0.4 && opinion(di, bob) == 0"));
    assert!(holds(&play, "opinion(cy, ann) == 0.2 && opinion(bob, bob) == 0"));
    assert!(holds(&play, "ann.fear > 0.5 && ann.dread == bob && bob.fear == 0 && fear_of(cy, bob) == 0.3"));
}

#[test]
fn the_sufferer_will_not_stay_with_the_doer_and_is_never_at_ease_in_their_sight() {
    let mut play = quarrel();
    play.signal("blow").until(20.0, |play| play.room_of("ann") != "west");
    play.run(240.0).direct("ann", "visit(bob)", true).run(30.0);
    assert!(holds(&play, "at(ann, bob) && ann.fear > 0.2"));
}

#[test]
fn it_is_remarked_on_and_passed_on_but_not_by_the_doer() {
    let mut play = quarrel();
    play.signal("blow").run(10.0);
    assert_eq!(play.all("say").iter().filter(|said| said["line"] == "passing_remark").count(), 1);
    assert!(play.each("say", "text").contains(&"I shall not forget the attack in a hurry."));
    play.direct("di", "go_to(cy)", true).until(300.0, |play| play.first("say_end", "line", "piece_of_news").is_some());
    play.run(0.5);
    assert!(holds(&play, "opinion(di, bob) == -0.4 && di.fear > 0.2 && di.fear <= 0.3"));
    assert!(play.first("say", "who", "bob").is_none_or(|said| said["line"] != "piece_of_news"));
}

#[test]
fn it_is_on_their_mind() {
    let mut play = quarrel();
    play.signal("blow").run(30.0).command("possess");
    let thoughts = play.drama.player(None).unwrap().view().possessed.unwrap().thoughts;
    assert!(thoughts.iter().any(|it| it.text == "I cannot get the attack out of my head."), "{thoughts:?}");
}

#[test]
fn a_keeper_objects_once_to_what_they_see_and_not_at_all_to_what_they_do_not() {
    let mut play = quarrel();
    play.command("take the comb").command("take the purse").run(60.0);
    let objections: Vec<_> = play.all("say").into_iter().filter(|said| said["line"] == "objection").collect();
    assert_eq!(objections.len(), 1, "{objections:?}");
    assert_eq!(
        (&objections[0]["who"], &objections[0]["text"]),
        (&"ann".into(), &"Kindly leave the purse alone.".into())
    );
    assert!(holds(&play, "opinion(ann, you) == -0.3 && opinion(cy, you) == -0.15"));
}

#[test]
fn a_save_keeps_memories_through_an_edit() {
    let mut play = quarrel();
    let save = play.signal("blow").run(5.0).drama.save();
    let mut edited = Play::new(&compile(&source(r#"variables: {"extra": 0},"#)), 2, Mode::None);
    assert!(!edited.drama.load(&save).unwrap().is_empty());
    assert!(holds(&edited, "opinion(ann, bob) == -0.8 && !recalls(di, attack)"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Twelve pairs of meddler and keeper are more than the library remembers.
    #[test]
    fn opinions_stay_in_range_however_much_meddling_there_is(deeds in prop::collection::vec((0..4_usize, 0..4_usize), 1..30)) {
        const PEOPLE: [&str; 4] = ["ann", "bob", "cy", "di"];
        let mut play = quarrel();
        for (who, other) in deeds {
            play.direct(PEOPLE[who], &format!("pry({})", PEOPLE[other]), true).signal("blow").run(0.5);
        }
        prop_assert!(play.all("fault").is_empty());
        let in_range = "let all = true;
            for one in person { for other in person { all = all && abs(opinion(one, other)) <= 1 && fear_of(one, other) <= 0.6 } }
            all";
        prop_assert!(holds(&play, in_range));
    }
}

#[test]
fn actors_are_given_the_remarks_that_can_be_made_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("story.ron"), source("").replace("purse.keeper = other; ", "")).unwrap();
    let output = crate::support::callboard_in(folder.path(), &["voice", ".", "--who", "ann"], "");
    let script = String::from_utf8(output.stdout).unwrap();
    for line in ["not forget the attack in", "heard about the attack?", "when Bob is about", "leave the purse alone"] {
        assert!(script.contains(line), "{line}\n{script}");
    }
    assert!(!script.contains("the meddling") && !script.contains("the comb"), "{script}");
}
