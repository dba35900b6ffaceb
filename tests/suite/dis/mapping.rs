//! What each sort of packet does to a story, and what a story sends.

use std::f64::consts::FRAC_PI_2;

use super::packets::{ALL, RADIUS, State, data, data_query, detonation, fire, set_data, turned, word_at};
use super::{ANN, BO, CAST, GUARD, MAPPING, Range, ann_at};
use crate::support::{HOUSE, story};

#[test]
fn a_person_is_known_by_marking_or_by_id_and_nobody_else_can_take_their_marking() {
    let range = &mut Range::new();
    range.hear(
        &[ann_at([8.0, 2.0]).sent(1.0), State { entity: BO, marking: "X", ..ann_at([15.0, 3.0]) }.sent(1.0)].concat(),
    );
    range.hear(&State { entity: [1, 2, 77], ..ann_at([2.0, 2.0]) }.sent(2.0));
    assert_eq!([range.spot_of("ann"), range.spot_of("bo")], [Some([8.0, 2.0]), Some([15.0, 3.0])]);
    assert_eq!(range.hear(&ann_at([9.0, 2.0]).updated(3.0)).spot_of("ann"), Some([9.0, 2.0]));
}

#[test]
fn the_map_can_be_turned_from_north() {
    let range =
        &mut Range::of(&story(&format!("{CAST} {}", MAPPING.replace("longitude: 0", "longitude: 0, bearing: 90"))));
    // The top of the map faces east, so eight metres south and two west is eight across and two down.
    range.hear(&State { angles: [0.0, FRAC_PI_2, 0.0], ..ann_at([-2.0, 8.0]) }.sent(1.0));
    assert_eq!((range.spot_of("ann"), range.drama.frame().characters[0].facing), (Some([8.0, 2.0]), 0.0));
}

#[test]
fn between_reports_a_person_moves_as_their_way_of_reckoning_says() {
    let eastward = State { velocity: turned([1.0, 0.0]), acceleration: turned([0.5, 0.0]), ..ann_at([2.0, 2.0]) };
    let ahead =
        State { velocity: [1.0, 0.0, 0.0], acceleration: [0.5, 0.0, 0.0], angles: [FRAC_PI_2, 0.0, 0.0], ..eastward };
    let frozen = State { appearance: 1 << 21, ..eastward };
    for (state, reckoning, x) in
        [(eastward, 1, 2.0), (eastward, 2, 4.0), (eastward, 5, 5.0), (ahead, 6, 4.0), (ahead, 8, 5.0), (frozen, 2, 2.0)]
    {
        let range = &mut Range::new();
        range.hear(&State { reckoning, ..state }.sent(1.0)).run(1.9);
        assert_eq!(range.spot_of("ann"), Some([x, 2.0]), "{reckoning}");
    }
}

#[test]
fn a_person_leaves_when_they_fall_silent_or_are_deactivated_and_can_come_back() {
    let range = &mut Range::new();
    assert!(range.hear(&ann_at([8.0, 2.0]).sent(100.0)).run(11.5).spot_of("ann").is_some());
    assert_eq!(range.run(1.0).spot_of("ann"), None);
    // Their tracker has been restarted, with a new id and a new clock.
    let again = State { entity: [1, 2, 5], ..ann_at([9.0, 2.0]) };
    assert_eq!(range.hear(&again.sent(1.0)).spot_of("ann"), Some([9.0, 2.0]));
    assert_eq!(range.hear(&State { appearance: 2 << 3, ..again }.sent(2.0)).get("ann.health"), 30);
    assert_eq!(range.hear(&State { appearance: 1 << 23, ..again }.sent(3.0)).spot_of("ann"), None);
}

#[test]
fn fire_and_hits_raise_signals_and_are_counted_against_whoever_fired() {
    let range = &mut Range::new();
    range
        .hear(&ann_at([8.0, 2.0]).sent(1.0))
        .hear(&[fire(2.0, ANN, 1, [8.0, 2.0]), fire(2.0, ANN, 2, [8.0, 2.0])].concat());
    range.hear(&fire(3.0, [4, 4, 4], 1, [50.0, 2.0])).hear(&fire(3.0, [4, 4, 4], 2, [500.0, 2.0]));
    assert_eq!(["shots", "ann.shots", "bo.shots"].map(|name| range.get(name)), [2, 2, 0]);
    // A near miss, a hit on a stranger, and a hit.
    range.hear(&detonation(4.0, ANN, 1, GUARD, 2)).hear(&detonation(4.1, ANN, 2, [4, 4, 4], 1));
    assert_eq!(range.get("guard.health"), 90);
    range.hear(&detonation(4.2, BO, 3, GUARD, 1));
    assert_eq!(["blasts", "guard.health", "bo.hits", "ann.hits"].map(|name| range.get(name)), [3, 45, 1, 0]);
}

#[test]
fn set_data_sets_what_a_variable_accepts_and_is_answered_with_what_it_now_is() {
    let range = &mut Range::new();
    range.sent();
    // The request's id, the count of fixed data, and the first datum.
    let answer = |range: &mut Range| {
        [24, 32, 40, 44].map({
            let packet = range.sent().remove(0);
            move |at| word_at(&packet, at) as i32
        })
    };
    assert_eq!(answer(range.hear(&set_data(1.0, 1, -3))), [7, 1, 1, -3]);
    assert_eq!(answer(range.hear(&set_data(2.0, 1, 99))), [7, 1, 1, -3]);
    assert_eq!(answer(range.hear(&data_query(2))), [8, 1, 2, 0]);
    range.hear(&data(19, 3.0, [1, 20, 0], &[(2, 1), (55, 1)], &[(1, 2.5)]));
    assert_eq!((range.get("mood"), range.get("alarm")), (2.5.into(), true.into()));
    assert!(range.sent()[0].ends_with(&2.5_f64.to_be_bytes()));
}

#[test]
fn data_that_a_station_keeps_reporting_sets_a_variable_once() {
    let range = &mut Range::new();
    assert_eq!(range.hear(&data(20, 1.0, ALL, &[(1, 4)], &[])).get("mood"), 4);
    range.drama.set("mood", 0).unwrap();
    assert_eq!(range.hear(&data(20, 2.0, ALL, &[(1, 4)], &[])).get("mood"), 0);
}

#[test]
fn a_character_and_the_variables_are_sent_when_they_change_and_every_five_seconds() {
    let range = &mut Range::new();
    let types = |packets: Vec<Vec<u8>>| packets.iter().map(|packet| packet[2]).collect::<Vec<_>>();
    let state = range.sent().remove(0);
    let place = [48, 56, 64].map(|at| f64::from_be_bytes(state[at..at + 8].try_into().unwrap()));
    assert_eq!((state.len(), &state[12..19], place), (144, &[0, 1, 0, 20, 0, 1, 2][..], [RADIUS, 15.5, -2.5]));
    assert_eq!(&state[128..140], b"\x01GUARD\0\0\0\0\0\0");
    assert!(range.run(4.9).sent().is_empty());
    assert_eq!(types(range.run(0.1).sent()), [1, 20]);

    range.drama.set("alarm", true).unwrap();
    range.drama.set_property("guard", "health", 0).unwrap();
    let changed = range.sent();
    assert_eq!((word_at(&changed[0], 84), types(changed)), (4 << 16 | 3 << 3, vec![1, 20]));
    range.drama.take_off("guard").unwrap();
    assert_eq!(word_at(&range.sent()[0], 84) >> 23, 1);
    assert_eq!(types(range.run(5.0).sent()), [20]);
}

#[test]
fn a_friend_who_turns_hostile_is_sent_as_opposing() {
    let cast = CAST.replace(r#""hostile": false"#, r#""hostile": false, "friendly": true"#);
    let range = &mut Range::of(&story(&format!("{cast} {MAPPING}")));
    for (is_hostile, force) in [(false, 1), (true, 2)] {
        range.drama.set_property("guard", "hostile", is_hostile).unwrap();
        assert_eq!(range.sent()[0][18], force);
    }
}

#[test]
fn a_mistake_in_the_mapping_is_reported() {
    for (sound, mistaken, complaint) in [
        ("application: 20,", "", "needs `application`"),
        ("latitude: 0", "latitude: 91", "from -90 to 90"),
        (r#""ann": (marking"#, r#""guard": (marking"#, "only a hosted character"),
        (r#""ann": (marking"#, r#""west": (marking"#, "`west` is not a character"),
        (r#""Ann""#, r#""Ann the Intrepid""#, "up to eleven characters"),
        ("entity: (1, 2, 2)", r#"marking: "ANN""#, "someone else is tracked as this"),
        ("(1, 2, 2)", "(1, 20, 2)", "the story's own `site`"),
        ("(1, 2, 2)", "(1, 2)", "expected 3 numbers"),
        (r#"counts: "hits""#, r#"counts: "hostile""#, "holds a number"),
        (r#"publishes: {"guard""#, r#"publishes: {"ann""#, "no id by which to hit them"),
        (r#""alarm": 2"#, r#""alarm": 1"#, "another variable has this datum id"),
        (r#""alarm": 2"#, r#""chosen": 2"#, "only a number, or true or false"),
    ] {
        let text = format!("Story(format: 1, {HOUSE} {CAST} {})", MAPPING.replace(sound, mistaken));
        let error = callboard::compile(&text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
