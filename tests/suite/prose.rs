//! What a player reads: plurals, capitals, numbers, text values, and the rooms that they come into.

use callboard::{Drama, Mode};
use serde_json::json;

use crate::support::{Play, callboard, compile, play_session, story};

/// All that a player reads in answer to some commands.
fn transcript(drama: Drama, typed: &[&str]) -> String {
    let mut session = play_session(drama);
    typed.iter().for_each(|line| session.enter(line).unwrap());
    session.log().iter().map(|paragraph| paragraph.text.as_str()).collect::<Vec<_>>().join("\n")
}

fn played(sections: &str, typed: &[&str]) -> String {
    transcript(Drama::new(&story(&format!(r#"include: ["std:player"], {sections}"#)), 1, Mode::None), typed)
}

fn shown(sections: &str, template: &str) -> String {
    let mut play = Play::of(&format!(r#"{sections} plot: {{"opening": (then: "narrate(`{template}`)")}}"#));
    play.run(0.1).each("narration", "text").concat()
}

#[test]
fn the_standard_words_agree_with_a_plural_name() {
    let drama = Drama::new(&compile(include_str!("../cases/text/plurals.ron")), 1, Mode::None);
    let read = transcript(drama, &["look", "go to yard", "go through the gates", "twins, wait"]);
    for words in ["The twins are here.", "the gates are locked", "The gates are locked.", "The twins pay no attention."]
    {
        assert!(read.contains(words), "no `{words}` in:\n{read}");
    }
}

#[test]
fn a_name_is_plural_if_its_writer_says_so_or_it_plainly_is() {
    for (section, fields, expected) in [
        ("things", r#"name: "the scissors", plural: true"#, "The scissors are here. They"),
        ("things", r#"name: "the lens""#, "The lens is here. It"),
        ("characters", r#"name: "James""#, "James is here. They"),
        ("characters", r#"name: "the duchess""#, "The duchess is here. They"),
        ("characters", r#"name: "the guards of the gate""#, "The guards of the gate are here. They"),
        ("characters", r#"name: "the boots", plural: false"#, "The boots is here. They"),
        ("characters", r#"name: "you", pronouns: "you""#, "You are here. You"),
    ] {
        let sections = format!(r#"{section}: {{"x": ({fields}, starts: "west")}},"#);
        assert_eq!(shown(&sections, r#"{x} {agree(x, \"is\", \"are\")} here. {x.they}"#), expected);
    }
}

#[test]
fn a_name_has_a_capital_only_where_a_sentence_opens() {
    let mut play = Play::new(&compile(include_str!("../cases/text/capitals.ron")), 1, Mode::None);
    let said = [
        "\"Who goes there?\" the owl asks.",
        "Bring a bird, e.g. the owl.",
        "‘The owl is here,’ she says.",
        "It is late. (The owl is here.)",
    ];
    assert_eq!(play.run(20.0).each("say", "text"), said);
    let owl = r#"things: {"owl": (starts: "west")},"#;
    assert_eq!(shown(owl, "“Go.” {owl} goes! {owl} (“{owl}”)"), "“Go.” The owl goes! The owl (“the owl”)");
}

#[test]
fn the_other_reported_texts_read_rightly() {
    let mut play = Play::new(&compile(include_str!("../cases/text/line_length.ron")), 1, Mode::None);
    play.run(20.0);
    let length = |index: usize| {
        play.all("say_end")[index]["t"].as_f64().unwrap() - play.all("say")[index]["t"].as_f64().unwrap()
    };
    assert!((length(0) - length(1)).abs() < 1.0);
    let case = |name: &str| format!("{}/tests/cases/text/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    assert!(callboard(&["run", &case("verb_label"), "--player", "seeker"], "").contains("> give the coin to Ann\n"));
    assert!(Play::new(&compile(include_str!("../cases/text/raw_name.ron")), 1, Mode::None).drama.signal("b1").is_ok());
}

#[test]
fn a_number_can_be_shown_in_several_ways() {
    for (template, expected) in [
        ("{as_words(3)} or {as_words(20)}, {as_words(21)}, {as_words(1.5)}", "Three or twenty, 21, 1.5"),
        ("a {as_ordinal(2)} {as_ordinal(21)} {as_ordinal(112)} {as_ordinal(25)}", "a second 21st 112th 25th"),
        ("{as_decimal(1234567.5, 2)} {as_decimal(2.5, 0)} {as_decimal(-0.001, 1)}", "1,234,567.50 3 0.0"),
        ("{as_percent(0.45)} {as_duration(90)} {as_time(0)} {as_time(-0.5)}", "45% 1:30 12:00 am 11:30 pm"),
    ] {
        assert_eq!(shown("", template), expected);
    }
    let german = r#"phrases: {"number.thousands": ".", "number.decimal_point": ","},"#;
    assert_eq!(shown(german, "{as_decimal(-1234.5, 1)}"), "-1.234,5");
}

const NAMING: &str = r#"
    include: ["std:player"], variables: {"name": (text: "Stranger"), "title": (text: "")},
    characters: {"pat": (player: true, starts: "west")},
    verbs: {"introduce": (
        words: ["call me ...", "my name is ..."], keeps: "name",
        then: "title = `{name} the Bold`; tell(me, `Hello, {title}.`)",
    )},
    plot: {"known": (when: "name == `Ada`", ending: true)},
"#;

#[test]
fn a_verb_keeps_a_players_own_words_as_they_were_typed() {
    for name in ["Mary-Jane O'Neil", "the Count of Monte Cristo", "Zoë", "x{name}y", "Tom and Jerry"] {
        let mut play = Play::of(NAMING);
        play.command(&format!("My name is \"{name}\". Look"));
        assert_eq!(play.variable("name"), name);
        assert_eq!(play.each("narration", "text")[0], format!("Hello, {name} the Bold."));
    }
    let mut play = Play::of(NAMING);
    assert_eq!(play.drama.player(None).unwrap().command("call me").message, "Type some words after \"call me\".");
    assert!(play.command("call me Ada").run(1.0).drama.has_ended());
}

#[test]
fn text_survives_a_save_and_an_edit() {
    let mut play = Play::of(NAMING);
    let save = play.command("call me Zoë").drama.save();
    for edited in [NAMING.to_owned(), NAMING.replace(r#"variables: {"#, r#"variables: {"motto": (text: "Zoë"), "#)] {
        let mut later = Play::of(&edited);
        later.drama.load(&save).unwrap();
        assert_eq!([later.variable("name"), later.variable("title")], [json!("Zoë"), json!("Zoë the Bold")]);
    }
    let mut later = Play::of(&NAMING.replace("Stranger", "Friend"));
    later.drama.load(&Play::of(NAMING).drama.save()).unwrap();
    assert_eq!(later.variable("name"), "Friend");
}

#[test]
fn a_room_is_described_once_however_it_is_first_entered() {
    let cast = r#"characters: {"pat": (player: true, starts: "west", knows: "ann"), "ann": (starts: "east")},"#;
    for verb in [
        r#"then: "move_to(me, east)""#,
        r#"then: "move_to(me, east); look(me)""#,
        r#"steps: ["walk_to(ann)", "give(me, ann)"]"#,
        r#"then: "give(me, ann)""#,
        r#"steps: ["walk_to(east)", "look(me)"]"#,
    ] {
        let read =
            played(&format!(r#"{cast} verbs: {{"leap": ({verb})}}"#), &["leap", "wait 1", "go west", "leap", "wait 1"]);
        let looks = verb.matches("look").count() + 1;
        assert_eq!(read.matches("The east. Ann is here").count(), looks, "{verb}\n{read}");
    }
}

#[test]
fn a_new_room_comes_before_what_happens_there_unless_the_same_script_moved_the_player() {
    let cast = r#"characters: {"pat": (player: true, starts: "west")}, facts: {"odd": "Odd."},"#;
    for (rest, order) in [
        (r#"verbs: {"leap": (then: "move_to(me, east); tell(me, `Odd.`)")}"#, ["Odd.", "The east."]),
        (r#"verbs: {"leap": (steps: ["walk_to(east)", "tell(me, `Odd.`)"])}"#, ["The east.", "Odd."]),
        (
            r#"verbs: {"leap": (steps: "travel(east)")}, things: {"urn": (starts: "east", shows: "odd")}"#,
            ["The east.", "Odd."],
        ),
    ] {
        let read = played(&format!("{cast} {rest}"), &["leap", "wait 1"]);
        assert!(read.split_once(order[0]).is_some_and(|(_, after)| after.contains(order[1])), "{read}");
        assert_eq!(read.matches("The east.").count(), 1, "{read}");
    }
}

#[test]
fn arrival_is_told_before_what_is_said_there_and_only_once() {
    let sections = r#"
        characters: {"pat": (player: true, starts: "west"), "ann": (starts: "east")}, lines: {"hello": "Hello."},
        rules: {"greet": (on: "enters", when: "me == pat && it == east", then: "direct(ann, say_line(hello))")},
    "#;
    let read = played(sections, &["go to the east", "go to the west", "go to the east", "look"]);
    let marks = ["You come to the east", "The east.", "Ann: ", "The middle."];
    let order: Vec<_> = read.lines().filter_map(|line| marks.iter().position(|mark| line.starts_with(mark))).collect();
    assert_eq!(order, [0, 1, 2, 0, 1, 2, 1], "{read}");
}
