//! Errors and warnings, as a writer types.

use serde_json::json;

use super::{CAST, Editor, RULES, STORY, TALK, dusk};

const NONE: [&str; 0] = [];

#[test]
fn a_file_that_is_only_included_finds_its_story_and_unsaved_text_reaches_the_others() {
    for name in ["parts/cast.ron", "rules.rhai", "talk.yarn"] {
        assert_eq!(dusk().open(name), NONE, "{name}");
    }
    let mut editor = dusk();
    let found = editor.type_in("rules.rhai", &RULES.replace("fn is_bright", "fn is_light"));
    assert_eq!(found, ["story.ron:15:24: no function or operator is called `is_bright`"]);
    editor.close("rules.rhai");
    assert_eq!(editor.diagnostics(), NONE);
}

#[test]
fn columns_count_utf_16_units_whatever_ends_the_lines() {
    let mut editor = dusk();
    for end in ["\n", "\r\n", "\r"] {
        let found = editor.type_in("story.ron", &STORY.replace("{lantern}", "{lantrn}").replace('\n', end));
        assert_eq!(found, ["story.ron:15:62: no variable, character, room or thing is called `lantrn`"]);
    }
}

#[test]
fn each_slip_of_syntax_is_one_error_and_hides_no_later_mistake() {
    let (mut editor, story) = (dusk(), STORY.replace(r#"after: "dusk""#, r#"after: "dsk""#));
    for (sound, broken, error) in [
        (r#""Dusk","#, r#""Dusk""#, "3:4: expected a comma here"),
        (r#""Dusk","#, r#""Dusk,"#, "2:11: this string is never closed"),
        (r#""Dusk","#, ",", "2:4: this needs a value after its colon"),
        (r#""Dusk","#, "\"Dusk\",\n    wor", "3:4: expected a name, a colon and a value"),
        (r#""Dusk""#, "“Dusk”", "2:11: a string cannot be written in curly quotes"),
        (r#""hall": (), "#, r#""hall": (name: "a", "#, "6:20: this bracket is never closed"),
        (r#""hall": (), "#, r#""hall": ()), "#, "6:22: expected a comma here"),
        (r#""hall": (), "#, r#"hall: (), "#, "6:12: each key here must be in quotes"),
        (r#""yard": ()},"#, r#""yard": (),"#, "6:11: this bracket is never closed"),
        (r#""hall": (), "#, r#""hall: (), "#, "6:12: this string is never closed"),
        ("include:", "include", "3:4: this needs a colon after it"),
        ("is shut.\"},", "is,\n        alas, shut.},", "12:28: this string is never closed"),
        (r#""talk.yarn"]"#, r#""talk.yarn"}"#, "3:57: expected a comma here"),
        (r#""is_bright(hall)","#, r#""is_bright(ha,"#, "15:23: this string is never closed"),
    ] {
        let found = editor.type_in("story.ron", &story.replace(sound, broken));
        assert_eq!(found.len(), 2, "{broken}: {found:?}");
        assert_eq!(found[0], format!("story.ron:{error}"));
        assert!(found[1].ends_with(":26: no plot point is called `dsk`"), "{broken}: {found:?}");
    }
}

#[test]
fn a_broken_function_or_node_is_not_reported_again_wherever_it_is_named() {
    let mut editor = dusk();
    editor.type_quickly("rules.rhai", &RULES.replace("&& lantern.lit", "&& (").replace("tell(who", "tell(whom"));
    editor.type_quickly("talk.yarn", &TALK.replace("$coins = 0", "$coins =").replace("<<jump Fare", "<<jump Fair"));
    let found = editor.type_in("parts/cast.ron", &CAST.replace("true,", "true"));
    let expected = [
        "parts/cast.ron:3:31: expected a comma",
        "rules.rhai:3:0: this script cannot be read",
        "rules.rhai:5:19: no character",
    ];
    let expected: Vec<_> =
        expected.into_iter().chain(["talk.yarn:2:18: expected", "talk.yarn:4:7: no node is called `Fair`"]).collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected)), "{found:#?}");
}

#[test]
fn warnings_are_given_even_past_a_slip_of_syntax() {
    let story = STORY.replace("    facts:", "    lines: {\"hello\": \"Hello.\"}\n    facts:");
    let found = dusk().type_in("story.ron", &story);
    assert_eq!(found, ["story.ron:12:13: warning: this line is never used", "story.ron:13:4: expected a comma here"]);
}

#[test]
fn a_missing_file_is_the_only_error_until_it_appears() {
    let mut editor = dusk();
    let found = editor.type_in("story.ron", &STORY.replace("parts/cast", "people"));
    assert!(matches!(&found[..], [only] if only.starts_with("story.ron:3:15: cannot read")), "{found:?}");
    editor.write("people.ron", CAST);
    editor
        .notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri("people.ron"), "type": 1}]}));
    assert_eq!(editor.diagnostics(), NONE);
}

#[test]
fn a_file_that_no_story_includes_is_checked_alone_until_one_does() {
    let mut editor = dusk();
    let found = editor.type_in("unsaved.rhai", "fn twice(n) { 2 * n }");
    assert_eq!(found, ["unsaved.rhai:0:0: a file of functions is not a story"]);
    let found = editor.type_in("story.ron", &STORY.replace("include: [", "include: [\"unsaved.rhai\", "));
    assert_eq!(found, ["unsaved.rhai:0:3: warning: this function is never used"]);
    assert_eq!(Editor::on([("alone.yarn", "title: Start\n---\nHello.\n===\n")]).open("alone.yarn"), NONE);
}
