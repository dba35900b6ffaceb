//! Who walks: a player to a click, and tracked people when they are simulated.

use std::fs;

use serde_json::json;

use super::{Studio, house};

#[test]
fn a_player_walks_to_the_spot_that_is_clicked_even_with_no_verb_for_it() {
    let folder = tempfile::tempdir().unwrap();
    for include in [r#"include: ["std:player"],"#, ""] {
        let story = folder.path().join("story.ron");
        fs::write(&story, house(&format!(r#"{include} characters: {{"you": (player: true, starts: "west")}},"#)))
            .unwrap();
        let studio = Studio::of(&story, &[]);
        let mut tab = studio.tab();
        for (x, y, room) in [(1.5, 1.5, "west"), (17.5, 3.5, "east")] {
            assert_eq!(tab.call("studio.walk", json!({"x": x + 0.2, "y": y}))["status"], "ok");
            tab.step(1.0);
            assert_ne!(tab.character("you")["x"], x);
            tab.step(20.0);
            let you = tab.character("you");
            assert_eq!((&you["x"], &you["y"], &you["room"]), (&json!(x), &json!(y), &json!(room)), "{include}");
        }
    }
}

#[test]
fn a_players_walk_is_ended_by_their_own_command_and_by_nobody_elses() {
    let folder = tempfile::tempdir().unwrap();
    let cast = r#"include: ["std:player"],
        characters: {"ann": (player: true, starts: "west"), "bob": (player: true, starts: "east")},"#;
    fs::write(folder.path().join("story.ron"), house(cast)).unwrap();
    let studio = Studio::of(folder.path(), &[]);
    let mut tab = studio.tab();
    let start = tab.character("bob")["x"].take();
    tab.call("studio.walk", json!({"x": 1.5, "y": 1.5}));
    tab.call("studio.walk", json!({"x": 17.5, "y": 3.5, "who": "bob"}));
    assert_eq!(tab.call("command", json!(["wait", "bob"]))["status"], "ok");
    tab.step(40.0);
    assert_ne!(start, 17.5);
    assert_eq!([&tab.character("ann")["x"], &tab.character("bob")["x"]], [&json!(1.5), &start]);
}

#[test]
fn a_click_gets_nobody_through_a_locked_door() {
    let folder = tempfile::tempdir().unwrap();
    let story = house(r#"characters: {"you": (player: true, starts: "west")},"#)
        .replace(r#""east_door": ()"#, r#""east_door": (set: {"open": false, "locked": true})"#);
    fs::write(folder.path().join("story.ron"), story).unwrap();
    let reply = Studio::of(folder.path(), &[]).tab().call("studio.walk", json!({"x": 15.5, "y": 2.5}));
    assert_eq!(reply, json!({"status": "refused", "message": "There is no way to get there."}));
}

#[test]
fn tracked_people_stand_still_unless_they_are_simulated() {
    let studio = Studio::of("granny", &["--director", "none"]);
    let mut tab = studio.tab();
    for (simulated, room) in [(false, "street"), (true, "alley")] {
        tab.call("studio.restart", json!({"simulated": simulated}));
        tab.step(25.0);
        assert_eq!(tab.character("sergeant")["room"], room);
    }
}
