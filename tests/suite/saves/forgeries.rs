//! A save that is edited and given the right checksum is refused, or plays on. It never panics.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use callboard::Mode;
use callboard_engine::{Dice, Purpose};
use serde_json::{Value, json};

use super::forged_play::{Depth, load_and_play_on};
use super::forger::{EDIT, contents, signed};
use crate::support::{Play, story};

fn forge(cases: u64) {
    let mut let_in = 0;
    let mut panics = Vec::new();
    for case in 0..cases {
        let mut dice = Dice::new(case, Purpose::Choice, [0]);
        let input: Vec<_> = (0..2 + EDIT * (1 + dice.below(2))).map(|_| dice.below(256) as u8).collect();
        let depth = if case % 4 == 0 { Depth::Glance } else { Depth::Thorough };
        match std::panic::catch_unwind(|| load_and_play_on(&input, depth)) {
            Ok(is_let_in) => let_in += u64::from(is_let_in),
            Err(_) => panics.push(input),
        }
    }
    assert!(panics.is_empty(), "{panics:?}");
    // An edit that makes sense cannot be told from play. Both sorts must be common, or little has been tested.
    assert!((cases / 10..cases * 9 / 10).contains(&let_in), "{let_in} of {cases} were let in");
}

#[test]
fn forgeries_never_panic() {
    forge(60);
}

#[test]
#[ignore = "takes a minute"]
fn many_forgeries_never_panic() {
    forge(1_500);
}

#[test]
fn each_sort_of_nonsense_is_refused_by_name_and_harms_nothing() {
    let sections = r#"include: "std:people", lines: {"hello": "Hello, and welcome."}, things: {"key": (held_by: "ann")},
        characters: {"ann": (starts: "west"), "bob": (starts: "west")},
        plot: {"greeting": (then: "direct(ann, say_line(hello))")}"#;
    let mut play = Play::new(&story(sections), 1, Mode::None);
    let save = play.run(0.5).drama.save();
    for (pointer, value, part) in [
        ("/places/0/cell", json!(1_000_000), "ids and numbers"),
        ("/places/0/position/x", json!(1e300), "ids and numbers"),
        ("/bodies", json!([]), "ids and numbers"),
        ("/values/columns", json!(1), "tables"),
        ("/places/0/holder", json!(1), "places"),
        ("/groups/0", json!({"first": 1, "next": 1}), "groups"),
        ("/bodies/0/speech/wording", json!(1), "bodies"),
        ("/minds/0/order/bindings/1", json!(9_999), "minds"),
        ("/minds/0/order/giver", json!({"Direction": 40}), "minds"),
        ("/frames/values/0/option", json!(null), "minds"),
        ("/memories/values/0/next", json!(9_999), "minds"),
        ("/now", json!(u32::MAX), "clock"),
        ("/now", json!("noon"), "layout"),
    ] {
        let mut forged = contents(&save);
        *forged["exact"]["performance"]["state"].pointer_mut(pointer).unwrap() = value;
        let refusal = play.drama.load(&signed(2, &forged)).unwrap_err().to_string();
        assert!(refusal.contains("has been altered") && refusal.ends_with(part), "{pointer}: {refusal}");
        assert_eq!(play.drama.save(), save);
    }
}

#[test]
fn a_small_save_that_unpacks_to_a_huge_one_is_refused() {
    let mut play = Play::of(r#"characters: {"ann": (starts: "west")}"#);
    // Deflated blocks that end on a byte's edge can be laid end to end.
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&[b' '; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
    let mut forged: Value = contents(&play.drama.save());
    forged["exact"] = json!(BASE64_STANDARD.encode(encoder.get_ref().repeat(100)));
    assert!(play.drama.load(&signed(2, &forged)).unwrap_err().to_string().ends_with("size"));
}

#[test]
fn a_save_that_holds_an_infinity_is_no_forgery() {
    let sections = r#"characters: {"ann": (starts: "west")}, variables: {"none": 0},
        operators: {"rest": (takes: {"long": "number"}, steps: "wait(long)")},
        plot: {"nap": (then: "direct(ann, rest(1 / none))")}"#;
    let mut play = Play::of(sections);
    let save = play.run(1.0).drama.save();
    assert_eq!(play.drama.load(&save).unwrap().len(), 1);
    assert!(play.run(5.0).drama.inspect("ann").unwrap().running.contains(&"rest".into()));
}
