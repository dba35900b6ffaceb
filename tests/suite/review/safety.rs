//! Users' text stays text, and bad input loses nothing.

use callboard::{Drama, Mode, Server};
use serde_json::json;

use super::Folder;
use crate::support::{HOUSE, callboard_in, story};

#[test]
fn markup_stays_text_in_the_page_and_formulas_in_the_csv() {
    let (folder, words) = (Folder::new(), "=1+1</title></style><script>x</script><img src=x>");
    let sections = format!(
        r#"title: "{words}", include: "std:player", characters: {{"you": (player: true, starts: "west", name: "{words}")}},
        marks: {{"a": (label: "{words}", lesson: "{words}", each: (kind: "character", when: "false", remark: "{words}"))}}"#
    );
    folder.write("tale.ron", &format!("Story(format: 1, {HOUSE} {sections})"));
    let notes = ["@SUM(A1)", "-2+3", "\t=cmd\r\n=x", "a,\"b\"", words].map(|text| ("note", json!([text, 0, "you"])));
    folder.serve("tale.ron", &[&[("command", json!([words])), ("step", json!([1]))], &notes[..]].concat());

    let (page, table) = folder.review();
    assert!(!page.contains("<script") && !page.contains("<img") && page.contains("&lt;script&gt;x"));
    let mut fields = table.0.iter().flat_map(|row| row.values());
    assert_eq!(fields.find(|field| field.trim_start().starts_with(['=', '+', '-', '@'])), None);
    assert_eq!(table.pick(&[("kind", "note")], &["text"])[..4], ["'@SUM(A1)", "'-2+3", "'=cmd  =x", "a,\"b\""]);
}

#[test]
fn a_note_changes_nothing_in_the_story_and_a_bad_one_is_refused() {
    let mut server = Server::new(Drama::new(&story(r#"characters: {"ann": (starts: "west")}"#), 1, Mode::None));
    server.call("step", json!([5])).unwrap();
    let before = server.drama().save();
    assert_eq!(server.call("note", json!({"text": "Good.", "t": 5, "who": "ann"})).unwrap(), json!({}));
    for bad in [json!({"t": 5.1}), json!({"t": -1}), json!({"who": "west"}), json!(["x".repeat(4_001)])] {
        assert!(server.call("note", bad).is_err());
    }
    assert!(server.drama().save() == before);
}

#[test]
fn a_review_is_never_written_over_a_recording_and_a_bad_call_says_why() {
    let folder = Folder::new();
    folder.serve("granny", &[("step", json!([1]))]);
    let recording = folder.read("a.jsonl");
    folder.write("bad.jsonl", &recording.replacen("\"happened\"", "\"hap\"", 1));
    for (arguments, complaint) in [
        (&["a.jsonl", "--out", "./a.jsonl"][..], "is a recording"),
        (&["a.jsonl", "--out", "a.CSV"], "--csv FILE"),
        (&["a.jsonl", "--out", "nowhere/a.html"], "there is no such folder"),
        (&["a.jsonl"], "--out"),
        (&["bad.jsonl", "--out", "a.html"], "line 2 of this recording is damaged"),
    ] {
        let output = callboard_in(folder.0.path(), &[&["review"], arguments].concat(), "");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
    }
    assert_eq!(folder.read("a.jsonl"), recording);
}

#[test]
fn a_recording_with_absurd_numbers_still_has_a_review() {
    let folder = Folder::new();
    folder.serve("granny", &[("step", json!([1]))]);
    let recording = folder.read("a.jsonl");
    for (sound, absurd) in [
        ("\"cell_size\":1.0", "\"cell_size\":0.0"),
        ("\"cell_size\":1.0", "\"cell_size\":-1e300"),
        ("[2.5,1.5,0]", "[1e300,-1e300,18446744073709551615]"),
        ("\"worth\":10.0", "\"worth\":-1e300"),
        ("\"t\":0.0", "\"t\":1e9"),
    ] {
        assert!(recording.contains(sound), "{sound}");
        folder.write("a.jsonl", &recording.replace(sound, absurd));
        assert!(folder.review().0.contains("Timeline"));
    }
}
