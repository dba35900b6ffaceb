//! Editing a story while it plays.

use std::fs;

use serde_json::json;

use super::{Studio, draft, greeting, write_line};

#[test]
fn saving_an_included_file_reloads_the_story_and_keeps_the_play() {
    let folder = draft(r#""Good evening.""#);
    let studio = Studio::of(folder.path().join("story"), &[]);
    let mut tab = studio.tab();
    tab.call("set", json!({"name": "count", "value": 3}));
    tab.call("command", json!({"text": "go to east"}));
    tab.step(30.0);
    assert_eq!(greeting(&mut tab), "Good evening.");
    tab.look();

    write_line(folder.path(), r#""Good morning to you.""#);
    let state = &tab.until(|frame| frame["edition"]["number"] == 1)["state"];
    assert_eq!((&state["t"], &state["variables"]["count"]), (&json!(35.0), &json!(3)));
    assert_eq!(tab.character("you")["room"], "east");
    assert_eq!(greeting(&mut tab), "Good morning to you.");

    tab.seek(34.0);
    tab.look();
    assert_eq!(tab.log.iter().rfind(|entry| entry["type"] == "say").unwrap()["text"], "Good morning to you.");
}

#[test]
fn a_broken_edit_is_reported_with_its_line_while_the_old_story_runs_on() {
    let folder = draft(r#""Good evening.""#);
    let studio = Studio::of(folder.path().join("story"), &[]);
    let mut tab = studio.tab();
    tab.look();
    write_line(folder.path(), r#""Good evening, {nobody_at_all}.""#);
    let mistake = &tab.until(|frame| frame["edition"]["number"] == 1)["edition"]["diagnostics"][0];
    assert!(mistake["file"].as_str().unwrap().ends_with("lines.ron") && mistake["line"] == 2, "{mistake}");
    assert_eq!(greeting(&mut tab), "Good evening.");

    fs::remove_file(folder.path().join("lines.ron")).unwrap();
    tab.until(|frame| frame["edition"]["diagnostics"].to_string().contains("no such file"));
    write_line(folder.path(), r#""Mended.""#);
    tab.until(|frame| frame["edition"]["diagnostics"] == json!([]));
    assert_eq!(greeting(&mut tab), "Mended.");
}
