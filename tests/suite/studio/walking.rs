//! Who walks: a player to a click, and tracked people when they are simulated.

use std::fs;

use serde_json::{Value, json};

use super::{Studio, Tab, house};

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

/// Clicks in the east room, walks there, edits the story, and then goes back. Gives where the player is at each
/// half second, before the edit and after it, and the studio's complaints.
fn walk_again_after(old: &str, new: &str) -> (Vec<Value>, Vec<Value>, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let (file, story) =
        (folder.path().join("story.ron"), house(r#"characters: {"you": (player: true, starts: "west")},"#));
    fs::write(&file, &story).unwrap();
    let studio = Studio::of(&file, &[]);
    let mut tab = studio.tab();
    tab.step(1.0);
    tab.call("studio.walk", json!({"x": 17.5, "y": 2.5}));
    tab.step(25.0);
    let trail = |tab: &mut Tab| {
        let place = |halves: u8| {
            tab.seek(f64::from(halves) / 2.0);
            let you = tab.character("you");
            json!([you["x"], you["y"]])
        };
        (0..=52).map(place).collect::<Vec<_>>()
    };
    let before = trail(&mut tab);
    tab.look();
    assert!(story.contains(old));
    fs::write(&file, story.replace(old, new)).unwrap();
    assert_eq!(tab.until(|frame| frame["edition"]["number"] == 1)["edition"]["diagnostics"], json!([]));
    let after = trail(&mut tab);
    tab.look();
    (before, after, tab.log.iter().filter(|entry| entry["type"] == "fault").map(|it| it["words"].clone()).collect())
}

#[test]
fn a_walk_is_the_same_when_played_again_on_the_same_map() {
    let (before, after, faults) = walk_again_after("Story(", "// Edited.\nStory(");
    assert_eq!((before.last(), faults.len()), (Some(&json!([17.5, 2.5])), 0));
    assert_eq!(before, after);
}

#[test]
fn a_walk_that_is_played_again_goes_round_a_new_wall() {
    let is_in_the_wall = |place: &Value| [10.0, 2.0] == [0, 1].map(|axis| place[axis].as_f64().unwrap().floor());
    let (before, after, faults) = walk_again_after("..m..B", "..m#.B");
    assert!(before.iter().any(is_in_the_wall) && !after.iter().any(is_in_the_wall), "{after:?}");
    assert_eq!((after.last(), faults.len()), (before.last(), 0));
}

#[test]
fn a_walk_that_an_edit_has_barred_is_not_made_and_says_so() {
    let (before, after, faults) =
        walk_again_after(r#""east_door": ()"#, r#""east_door": (set: {"open": false, "locked": true})"#);
    assert!(after.iter().all(|place| *place == before[0]), "{after:?}");
    assert_eq!(faults, ["[studio] A walk no longer fits the story: There is no way to get there."]);
}
