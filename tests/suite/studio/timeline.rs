//! Rewinding, and playing on.

use serde_json::json;

use super::Studio;

#[test]
fn a_rewind_to_any_tick_restores_it_exactly_and_can_be_undone() {
    let studio = Studio::of("haunt-scene", &[]);
    let mut tab = studio.tab();
    let mut moments = Vec::new();
    for (seconds, command) in [(0.0, "go to the lobby"), (7.3, "go to the parlor"), (12.7, "appear"), (25.1, "wait")] {
        tab.step(seconds);
        let (state, log) = (tab.look()["state"].clone(), tab.log.clone());
        moments.push((state, log));
        tab.call("command", json!({"text": command}));
    }
    let (end, future) = (tab.call("save", json!({})), tab.look()["timeline"].clone());
    for (state, log) in [2, 0, 1, 2].map(|index| &moments[index]) {
        tab.seek(state["t"].as_f64().unwrap());
        assert_eq!(tab.look()["state"], *state);
        assert_eq!((&tab.log, &tab.frame["timeline"]), (log, &future));
    }
    tab.seek(1e9);
    assert_eq!(tab.call("save", json!({})), end);
}

#[test]
fn playing_on_after_a_rewind_replaces_what_had_followed() {
    let studio = Studio::of("haunt-scene", &["--director", "none"]);
    let mut tab = studio.tab();
    tab.step(2.0);
    tab.call("command", json!({"text": "go to the kitchen"}));
    tab.step(60.0);
    tab.seek(2.0);
    tab.call("command", json!({"text": "go to the parlor"}));
    assert_eq!(tab.look()["timeline"]["end"], 2.0);
    tab.step(45.0);
    tab.seek(44.0);
    let player = tab.state()["players"][0].clone();
    assert_eq!(tab.character(player.as_str().unwrap())["room"], "parlor");
    tab.look();
    let goals: Vec<_> =
        tab.log.iter().filter(|entry| entry["type"] == "command").map(|it| &it["roles"]["goal"]).collect();
    assert_eq!(goals, ["parlor"]);
}

#[test]
fn what_does_nothing_after_a_rewind_leaves_the_future_alone() {
    let studio = Studio::of("haunt-scene", &["--director", "none"]);
    let mut tab = studio.tab();
    tab.call("command", json!({"text": "go to the kitchen"}));
    tab.step(40.0);
    let end = tab.call("save", json!({}));
    tab.seek(10.0);
    for text in ["help", "frobnicate", "go to", "hint", "journal", "map", "why sally", "wait 9h", "save"] {
        tab.call("studio.type", json!({"text": text}));
    }
    tab.call("command", json!({"text": "help"}));
    tab.call("act", json!({"verb": "fly"}));
    assert!(tab.attempt("signal", json!({"name": "nothing"})).get("error").is_some());
    tab.step(0.0);
    assert_eq!(tab.look()["timeline"]["end"], 40.0);
    tab.seek(40.0);
    assert_eq!(tab.call("save", json!({})), end);
}

#[test]
fn the_command_box_answers_as_the_terminal_does() {
    let studio = Studio::of("haunt", &["--director", "none"]);
    let mut tab = studio.tab();
    let drama = callboard::Drama::new(&callboard::load("haunt").unwrap(), 1, callboard::Mode::None);
    let mut terminal = crate::support::play_session(drama);
    tab.step(terminal.drama().now().0);
    for text in ["undo", "hint", "wait 20s", "journal", "map", "hint", "undo", "why nobody"] {
        terminal.news();
        terminal.enter(text).unwrap();
        let answer = tab.call("studio.type", json!({"text": text}));
        let count = answer["paragraphs"].as_array().unwrap().len();
        let printed = &terminal.log()[terminal.log().len() - count..];
        let printed: Vec<_> = printed.iter().map(|paragraph| paragraph.text.as_str()).collect();
        assert!(count > 0 || text == "wait 20s");
        assert_eq!(answer["message"].as_str().unwrap().trim_end(), printed.join("\n"), "{text}");
        assert_eq!(tab.state()["t"], terminal.drama().now().0, "{text}");
    }
}

#[test]
fn a_scene_that_is_cut_short_has_a_mark() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("story.ron");
    std::fs::write(&file, include_str!("../../cases/scenes/speaker_removed.ron")).unwrap();
    let studio = Studio::of(&file, &["--director", "none"]);
    let mut tab = studio.tab();
    tab.step(30.0);
    let marks = tab.look()["timeline"]["marks"].clone();
    let failure = tab.log.iter().find(|entry| entry["type"] == "cue_failed").unwrap();
    let mark = json!({"t": failure["t"], "type": "cue_failed", "id": failure["point"]});
    assert!(marks.as_array().unwrap().contains(&mark), "{marks}");
}
