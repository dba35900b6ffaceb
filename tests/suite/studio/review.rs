//! The review that the studio serves, with or without a recording.

use serde_json::json;

use super::{Studio, draft, greeting, write_line};
use crate::review::{Folder, Table};

fn table(studio: &Studio) -> Table {
    Table::read(studio.get("/review.csv", &studio.host).split_once("\r\n\r\n").unwrap().1.as_bytes())
}

#[test]
fn a_note_made_while_looking_back_costs_no_play_and_outlasts_a_rewind() {
    let studio = Studio::of("granny", &[]);
    let mut tab = studio.tab();
    tab.step(10.0);
    tab.call("control", json!(["shots_fired"]));
    tab.step(10.0);
    tab.call("note", json!(["Too quick."]));
    tab.seek(5.0);
    tab.call("note", json!({}));
    assert_eq!(table(&studio).pick(&[("kind", "control")], &["seconds", "text"]), ["10|Shots fired"]);
    let page = studio.get("/review", &studio.host);
    assert!(page.contains("Played until 0:20.") && page.contains("style-src 'unsafe-inline'; img-src data:; base-uri"));

    tab.step(1.0);
    let table = table(&studio);
    assert!(table.pick(&[("kind", "control")], &["text"]).is_empty());
    let notes = table.pick(&[("role", "instructor")], &["seconds", "text"]);
    assert_eq!(notes, ["5|Bookmark", "20|Too quick. (about play that was then taken back)"]);
}

#[test]
fn an_attempt_that_was_left_while_looking_back_is_kept_whole() {
    let studio = Studio::of("granny", &[]);
    let mut tab = studio.tab();
    tab.step(10.0);
    tab.call("control", json!(["shots_fired"]));
    tab.step(1.0);
    tab.seek(1.0);
    tab.call("studio.restart", json!({}));
    tab.step(3.0);
    tab.seek(1.0);
    tab.step(1.0);
    let table = table(&studio);
    assert_eq!(table.pick(&[("record", "exercise")], &["seconds"]), ["11", "2"]);
    assert_eq!(table.pick(&[("kind", "control")], &["attempt"]), ["1"]);
}

#[test]
#[cfg(unix)]
fn a_review_goes_on_through_an_edit_and_the_recording_has_the_same_one() {
    let (story, folder) = (draft(r#""Good evening.""#), Folder::new());
    let recording = folder.0.path().join("a.jsonl");
    let studio = Studio::of(story.path().join("story"), &["--record", recording.to_str().unwrap()]);
    let mut tab = studio.tab();
    greeting(&mut tab);
    tab.look();
    write_line(story.path(), r#""Good morning.""#);
    tab.until(|frame| frame["edition"]["number"] == 1);
    greeting(&mut tab);
    let served = table(&studio);
    assert_eq!(served.pick(&[("kind", "speech")], &["attempt", "text"]), ["1|“Good evening.”", "1|“Good morning.”"]);
    assert!(studio.interrupt());
    assert_eq!(folder.review().1, served);
}
