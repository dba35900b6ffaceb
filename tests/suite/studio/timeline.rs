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
