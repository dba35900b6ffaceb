//! Commands that come to several deeds: `all`, and an order with several steps.

use callboard::{Drama, Mode};

use super::Typing;
use crate::support::{Play, story};

const STORY: &str = r#"
    include: ["std:player"],
    characters: {"pat": (player: true, starts: "west"), "sam": (starts: "west", set: {"obeys": "pat"})},
    things: {
        "key": (held_by: "pat"), "coin": (held_by: "pat"), "pen": (held_by: "pat"),
        "box": (starts: "west"), "apple": (starts: "west"), "pear": (held_by: "box"), "plum": (starts: "middle"),
    },
    verbs: {
        "take": (
            takes: {"object": "thing"}, scope: "memory",
            refuse: {"holder(object) == me || object == box": "No.", "!at(me, object)": "Too far."},
            steps: ["walk_to(object)", "give(object, me)"],
        ),
        "put": (
            words: ["put OBJECT in CONTAINER"], takes: {"object": "thing", "container": "thing"},
            refuse: {"holder(object) != me": "You do not have it."}, then: "give(object, container)",
        ),
    },
"#;

fn opened() -> Play {
    let mut play = Play::of(STORY);
    play.run(1.0);
    play
}

fn objects(play: &mut Play, typed: &str) -> Vec<String> {
    let mut objects: Vec<_> = play.parse(typed).actions.iter().map(|act| act.roles["object"].clone()).collect();
    objects.sort();
    objects
}

#[test]
fn all_is_each_thing_at_hand_that_the_verb_allows() {
    let mut play = opened();
    for (typed, meant) in [
        ("take all", &["apple", "pear"][..]),
        ("take everything from the box", &["pear"]),
        ("take all apart from the pear", &["apple"]),
        ("put all in the box", &["coin", "key", "pen"]),
        ("put all but the key in the box", &["coin", "pen"]),
        ("put all except the key and the pen in the box", &["coin"]),
        ("put everything, except the key, the pen and the apple in the box", &["coin"]),
        ("put all except for the coin in the box", &["key", "pen"]),
    ] {
        assert_eq!(objects(&mut play, typed), meant, "{typed}");
    }
    play.command("take all");
    assert_eq!(play.refusal("take all"), "There is nothing here that you can take.");
    assert_eq!(play.refusal("take all from the box"), "There is nothing here that you can take.");
}

#[test]
fn the_whole_of_an_orders_sentence_is_for_the_one_addressed() {
    let mut play = opened();
    let both = ["go(addressee=sam, goal=middle)", "go(addressee=sam, goal=east)"];
    for typed in [
        "sam, go to the middle and go east",
        "tell sam to go to the middle, then go east",
        "ask sam to go to the middle and e",
        "sam, e then e",
    ] {
        assert_eq!(play.meaning(typed), both, "{typed}");
    }
    assert_eq!(play.meaning("sam, e. e"), [both[0], "go(goal=middle)"]);
}

#[test]
fn a_later_step_of_an_order_is_judged_when_its_turn_comes_and_leaves_the_player_free() {
    let mut play = opened();
    play.command("go to the middle").command("go to the west");
    let began = play.now();
    play.command("sam, go to the middle and take the plum and take the apple");
    assert!(play.now() - began < 1.0);

    let save = play.drama.save();
    let edited = story(&format!(r#"{STORY} variables: {{"extra": 0}}"#));
    play.drama = Drama::new(&edited, 1, Mode::None);
    play.drama.load(&save).unwrap();
    play.run(30.0);
    assert_eq!([play.room_of("sam"), play.room_of("pat")], ["middle", "west"]);
    assert_eq!(play.times_told("Sam cannot go on to take the apple."), 1);
    assert_eq!((play.times_told("Sam cannot"), play.times_told("Sam nods.")), (1, 1));
}

#[test]
fn in_the_drill_sam_does_both_halves() {
    let mut play = Play::built_in("drill", 4, Mode::None);
    let acts = play.run(1.0).parse("Sam, go to the kitchen and put pressure on the wound").actions;
    assert_eq!(acts.iter().map(|act| &act.roles["addressee"]).collect::<Vec<_>>(), ["sam"; 2]);
}
