//! What the operator is told of their own work, and of the people on the map.

use serde_json::json;

use super::Studio;

#[test]
fn what_is_set_or_raised_leaves_a_line_and_a_mark_and_a_control_that_did_nothing_says_so() {
    let studio = Studio::of("granny", &["--director", "none"]);
    let mut tab = studio.tab();
    for _ in 0..2 {
        tab.call("set", json!({"name": "RantLevel", "value": 2}));
    }
    tab.call("set", json!({"name": "health", "of": "corporal", "value": 0.5}));
    assert_eq!(tab.call("control", json!({"id": "rant"})), json!({}));
    tab.step(1.0);
    assert_eq!(tab.call("control", json!({"id": "rant"})), json!({"unchanged": true}));
    tab.call("signal", json!({"name": "granny_hit", "by": "rifleman"}));
    tab.step(1.0);
    tab.call("control", json!({"id": "yes"}));

    assert!(!studio.get("/review.csv", &studio.host).contains(",Yes"));

    let frame = tab.look().clone();
    let own =
        tab.log.iter().filter(|it| ["set", "signal", "control", "unchanged"].iter().any(|kind| it["type"] == *kind));
    assert_eq!(
        own.map(|entry| entry["words"].as_str().unwrap()).collect::<Vec<_>>(),
        [
            "[set] RantLevel = 2 (was 0)",
            "[set] corporal.health = 0.5 (was 1)",
            "Rant",
            "[operator] Rant: this changed nothing.",
            "[signal] granny_hit is raised by the rifleman",
            "[operator] Yes: this changed nothing.",
        ]
    );
    let marks = frame["timeline"]["marks"].as_array().unwrap().iter().map(|mark| mark["type"].as_str().unwrap());
    assert_eq!(marks.take(4).collect::<Vec<_>>(), ["set", "set", "control", "signal"]);
    assert_eq!(frame["roster"]["corporal"], json!({"side": "friendly", "health": 0.5}));
    assert_eq!(frame["roster"]["granny"], json!({"side": "civilian", "health": 0.0}));
    assert_eq!(frame["setup"]["signals_to_confirm"], json!(["granny_hit"]));
    assert_eq!(frame["setup"]["recording"], false);
}

#[test]
fn a_control_that_changes_nothing_keeps_what_followed_a_rewind() {
    let studio = Studio::of("granny", &["--director", "none"]);
    let mut tab = studio.tab();
    tab.call("control", json!({"id": "rant"}));
    tab.step(5.0);
    tab.seek(2.0);
    tab.call("control", json!({"id": "rant"}));
    assert_eq!(tab.look()["timeline"]["end"], 5.0);
}
