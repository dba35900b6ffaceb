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
fn saving_the_translation_reloads_it() {
    let folder = tempfile::tempdir().unwrap();
    crate::support::callboard_in(folder.path(), &["new", "."], "");
    let studio = Studio::of(folder.path(), &["--language", "fr"]);
    let mut tab = studio.tab();
    assert_eq!(tab.call("describe", json!({}))["title"], "Le Dernier Bac");
    tab.look();

    let file = folder.path().join("fr.po");
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("Dernier Bac", "Bac du soir")).unwrap();
    tab.until(|frame| frame["edition"]["number"] == 1);
    assert_eq!(tab.call("describe", json!({}))["title"], "Le Bac du soir");
}

#[test]
fn a_rewind_past_an_edit_gives_the_past_that_the_edited_story_really_has() {
    let folder = tempfile::tempdir().unwrap();
    crate::support::callboard_in(folder.path(), &["new", "mine", "--from", "haunt-scene"], "");
    let story = folder.path().join("mine");
    let play = |tab: &mut super::Tab| {
        tab.step(17.0);
        tab.call("studio.type", json!({"text": "follow sally"}));
        tab.step(45.0);
        tab.look();
    };
    let studio = Studio::of(&story, &[]);
    let mut tab = studio.tab();
    play(&mut tab);
    let scene = tab.log.iter().position(|entry| entry["id"] == "small_talk").unwrap();
    let line =
        tab.log[scene..].iter().find(|entry| entry["type"] == "say").unwrap()["text"].as_str().unwrap().to_owned();
    let t = tab.log[scene]["t"].as_f64().unwrap();
    let edit = |file: &str, old: &str, new: &str| {
        let text = fs::read_to_string(story.join(file)).unwrap();
        assert!(text.contains(old), "{old}");
        fs::write(story.join(file), text.replacen(old, new, 1)).unwrap();
    };
    edit("lines.ron", &line, "A new line.");
    assert_eq!(tab.until(|frame| frame["edition"]["number"] == 1)["edition"]["diagnostics"], json!([]));
    assert_eq!(tab.state()["t"], 62.0);

    let fresh_studio = Studio::of(&story, &[]);
    let mut fresh = fresh_studio.tab();
    play(&mut fresh);
    for t in [t, 30.0, 62.0] {
        let [edited, fresh] = [&mut tab, &mut fresh].map(|tab| {
            tab.seek(t);
            let state = tab.look()["state"].clone();
            (state, tab.log.iter().filter(|entry| entry["type"] != "replayed").cloned().collect::<Vec<_>>())
        });
        assert_eq!(edited, fresh, "at {t}");
    }
    assert!(tab.log.iter().any(|entry| entry["text"] == "A new line."));
}

#[test]
fn undo_takes_back_a_command_that_was_given_before_an_edit() {
    let folder = draft(r#""Good evening.""#);
    let studio = Studio::of(folder.path().join("story"), &[]);
    let mut tab = studio.tab();
    tab.step(2.0);
    tab.call("studio.type", json!({"text": "go to east"}));
    tab.step(30.0);
    tab.look();
    write_line(folder.path(), r#""Good morning to you.""#);
    tab.until(|frame| frame["edition"]["number"] == 1);
    let answer = tab.call("studio.type", json!({"text": "undo"}));
    assert!(answer["message"].as_str().unwrap().starts_with("Undone: go to east. It is 0:02"), "{answer}");
    assert_eq!(tab.character("you")["room"], "west");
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
