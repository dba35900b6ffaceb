//! Definitions replace and amend one another in the same way, whatever the order of their files.

use std::fs;

use callboard::{Mode, ReplyStatus};

use crate::support::{HOUSE, Play};

/// The start of a story with these sections, beside some other files and the world `house`.
fn play(sections: &str, files: &[(&str, &str)]) -> Play {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let cast = r#"characters: {"ann": (player: true, starts: "west")}"#;
    write("story.ron", &format!(r#"Story(format: 1, world: "house", {cast}, {sections})"#));
    write("house.ron", &format!("World(format: 1, {HOUSE})"));
    files.iter().for_each(|(name, text)| write(name, text));
    let story = callboard::load(folder.path()).unwrap_or_else(|error| panic!("{error}"));
    let mut play = Play::new(&story, 1, Mode::None);
    play.run(1.0);
    play
}

#[test]
fn a_storys_definitions_replace_the_standard_librarys_whichever_is_included_first() {
    let play = play(
        r#"include: ["mine.ron", "mine.rhai", "std:people"], plot: {"p": (then: "converse(ann, ann, pleasantries)")}"#,
        &[
            ("mine.ron", r#"(lines: {"greeting": "Yo."})"#),
            ("mine.rhai", "fn converse(a, b, topic) { direct(a, say_line(greeting)); }"),
        ],
    );
    assert_eq!(play.each("say", "text"), ["Yo."]);
}

#[test]
fn an_included_file_amends_the_world_and_what_is_included_after_it() {
    let mine =
        r#"(rooms: {"west": (amends: true, name: "the study")}, verbs: {"smell": (amends: true, reply: "Ink.")})"#;
    let mut play = play(
        r#"include: ["mine.ron", "std:bodiless"], plot: {"p": (then: "narrate(`{west}`)")}"#,
        &[("mine.ron", mine)],
    );
    assert_eq!(play.each("narration", "text"), ["The study"]);
    assert_eq!(play.drama.player(None).unwrap().parse("smell").message, "Ink.");
}

#[test]
fn a_short_form_is_amended_as_the_record_that_it_stands_for() {
    let plain = r#"(lines: {"hello": "Hello.", "bye": ["Bye.", "Ta-ta."]}, facts: {"late": "It is late."}, variables: {"n": 2})"#;
    let mut play = play(
        r#"include: ["plain.ron", "std:people"], legend: {"w": (amends: true, height: 0.1)},
        lines: {"hello": (amends: true, volume: "shout"), "bye": (amends: true, lasts: 1)},
        facts: {"late": (amends: true, truth: "n > 1")}, variables: {"n": (amends: true, accepts: "it < 5")},
        plot: {"p": (when: "is_true(late)", then: "direct(ann, say_line(hello)); direct(ann, say_line(bye))")}"#,
        &[("plain.ron", plain)],
    );
    assert_eq!(play.run(5.0).each("say", "text"), ["Hello.", "Bye."]);
    assert!(play.drama.set("n", 5).is_err());
}

#[test]
fn every_part_of_the_standard_library_can_be_included_alone() {
    for part in ["people", "territory", "living", "player", "bodiless", "directions"] {
        play(&format!(r#"include: "std:{part}""#), &[]);
    }
}

#[test]
fn the_standard_library_does_not_amend_what_a_story_defines() {
    let mine =
        r#"(verbs: {"exercise": (then: "tell(me, `Phew.`)")}, kinds: {"room": (properties: {"temperature": 3})})"#;
    let mut play = play(
        r#"include: ["mine.ron", "std:bodiless", "std:living"], plot: {"p": (then: "narrate(`{west.temperature}`)")}"#,
        &[("mine.ron", mine)],
    );
    assert_eq!(play.each("narration", "text"), ["3"]);
    assert_eq!(play.drama.player(None).unwrap().parse("exercise").status, ReplyStatus::Ok);
}

#[test]
fn a_consideration_of_another_sort_replaces_the_one_that_it_overrides() {
    let mut play = Play::of(
        r#"signals: "bell", variables: {"answers": 0}, characters: {"ann": (starts: "west", mind: [(like: "answer", considerations: {"rung": Latch(signal: "bell", otherwise: 0)})])},
        operators: {"answer": (considerations: {"rung": Timing(running_under: 1)}, steps: ["answers += 1", "idle"])}"#,
    );
    assert_eq!(play.run(2.0).variable("answers"), 0);
    assert_eq!(play.signal("bell").run(2.0).variable("answers"), 1);
}
