//! Completion, hover, definitions, references and the outline.

use serde_json::{Value, json};

use super::{Editor, RULES, STORY, TALK, dusk};

/// The labels that are offered at the `|` of some text that replaces other text, likeliest first. It is asked for at
/// once, so that the answer cannot rest on a compile of the new text.
fn offered(editor: &mut Editor, (name, text): (&str, &str), old: &str, new: &str) -> Vec<String> {
    editor.type_quickly(name, &text.replacen(old, &new.replace('|', ""), 1));
    let mut items = editor.ask("completion", name, new, json!({})).unwrap()["items"].as_array().unwrap().clone();
    items.sort_by_key(|item| item["sortText"].as_str().unwrap().to_owned());
    editor.type_in(name, text);
    items.iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

fn has(labels: &[String], wanted: &[&str]) -> bool {
    wanted.iter().all(|word| labels.iter().any(|label| label == word))
}

fn hover(editor: &mut Editor, name: &str, marked: &str) -> String {
    editor.ask("hover", name, marked, json!({})).unwrap()["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

fn definition(editor: &mut Editor, name: &str, marked: &str) -> Vec<String> {
    let found = editor.ask("definition", name, marked, json!({})).unwrap();
    editor.places(&found)
}

#[test]
fn fields_and_names_are_completed_in_half_typed_text() {
    let editor = &mut dusk();
    editor.open("story.ron");
    let mut offered = |old, new| offered(editor, ("story.ron", STORY), old, new);
    let fields = offered("ending: true),", "wi|");
    assert!(
        has(&fields, &["within", "ending"]) && !has(&fields, &["after"]) && !has(&fields, &["starts"]),
        "{fields:?}"
    );
    assert!(has(&offered("    facts:", "    |\n    facts:"), &["lines", "operators"]));
    assert!(has(&offered("    facts:", "    zones: {\"porch\": (|)},\n    facts:"), &["corners"]));
    assert_eq!(offered(r#"after: "dusk""#, r#"after: "|""#), ["dusk", "night"]);
    assert_eq!(offered(r#"after: "dusk""#, "after: |"), ["dusk", "night"]);
    assert!(has(&offered(r#""lit": true"#, r#""lit": true, "|""#), &["lit", "visible"]));
    assert!(has(&offered(r#"like: "thing""#, r#"like: "|""#), &["thing", "door"]));
    assert!(has(&offered("include: [", r#"include: ["std:l|", "#), &["std:living", "talk.yarn"]));
    assert_eq!(offered("Dusk", "Du|sk"), [""; 0]);
    assert_eq!(offered("goes out", "goes |out"), [""; 0]);
}

#[test]
fn a_script_offers_what_its_place_wants_first() {
    let editor = &mut dusk();
    editor.open("story.ron");
    let mut in_story = |old, new| offered(editor, ("story.ron", STORY), old, new);
    let names = in_story("coins > 2\"", "knows(ada, |");
    assert!(names[0] == "road_is_shut" && has(&names, &["is_bright", "near", "coins"]) && !has(&names, &["rub"]));
    assert!(has(&in_story("coins > 2", "lantern.|")[..20], &["lit"]));
    assert!(has(&in_story("{object}", "{|}")[..6], &["object", "me"]));
    assert!(has(&in_story("The road", "{ada.|} road"), &["their"]));
    assert_eq!(in_story("gleams", "gle|ams"), [""; 0]);
    assert!(has(
        &offered(editor, ("rules.rhai", RULES), "at(lantern", "let far = 2; |at(lantern")[..7],
        &["place", "far"]
    ));

    let mut in_yarn = |old, new| offered(editor, ("talk.yarn", TALK), old, new);
    assert_eq!(in_yarn("<<jump Fare>>", "<<jump |"), ["Ada", "Fare"]);
    assert_eq!(in_yarn("{$coins}", "{$|"), ["coins"]);
    let in_condition = in_yarn("<<pay you>>", "<<if kn|");
    assert!(has(&in_condition, &["knows", "$coins", "dice"]) && !has(&in_condition, &["yarn_dice"]));
    assert!(has(&in_yarn("with: ada", "wi|"), &["with", "when"]));
    assert!(has(&in_yarn("<<pay you>>", "<<pa|>>"), &["pay", "jump"]));
    assert!(has(&in_yarn("with: ada", "with: |ad"), &["ada", "lantern"]));
    assert_eq!(in_yarn("Ada: Good evening.", "Gu|"), ["Ada", "Guest"]);
}

#[test]
fn a_completion_replaces_the_word_and_brings_the_manual_with_it() {
    let mut editor = dusk();
    editor.type_in("story.ron", &STORY.replace(r#"like: "lamp","#, r#"like: "lamp", desc"#));
    let list = editor.ask("completion", "story.ron", "de|sc", json!({})).unwrap();
    let item = list["items"].as_array().unwrap().iter().find(|item| item["label"] == "description").unwrap();
    let edited = editor.after(&json!({"changes": {editor.uri("story.ron"): [item["textEdit"]]}}));
    assert!(edited["story.ron"].contains(r#"like: "lamp", description:  starts"#));
    assert!(item["documentation"]["value"].as_str().unwrap().contains("examined"));
}

#[test]
fn hover_gives_the_manuals_words_or_the_storys_own_definition() {
    let editor = &mut dusk();
    editor.open("story.ron");
    let manual = include_str!("../../../docs/plot.md");
    let row = manual.lines().find_map(|line| line.strip_prefix("| `ending` | ")).unwrap().trim_end_matches(" |");
    assert_eq!(hover(editor, "story.ron", "end|ing"), format!("`ending`\n\n{row}\n\n*The manual: docs/plot.md*"));
    assert!(hover(editor, "story.ron", "le|arn(").starts_with("`learn(who, fact)`"));
    assert!(hover(editor, "story.ron", "|facts:").contains("The manual"));
    assert!(hover(editor, "story.ron", "ta|kes:").contains("The manual"));
    assert!(hover(editor, "story.ron", "{lan|tern}").starts_with("```ron\n// It never goes out.\n\"lantern\": (name"));
    assert!(
        hover(editor, "story.ron", "is_br|ight")
            .contains("// Whether the lantern lights a room.\nfn is_bright(place) {")
    );
    assert!(hover(editor, "talk.yarn", "wi|th:").contains("Whose node it is"));
    assert!(hover(editor, "talk.yarn", "ask|:").contains("The topics"));
    assert_eq!(hover(editor, "story.ron", "The ro|ad"), "");
}

#[test]
fn every_field_that_the_built_in_stories_use_has_words_to_hover() {
    let (mut missing, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    for story in callboard::built_in_stories() {
        let files = callboard::built_in_files(&story).unwrap();
        let mut editor = Editor::on(files.clone());
        for (name, _) in files.iter().filter(|(name, _)| name.ends_with(".ron")) {
            let text = editor.text(name);
            editor.type_quickly(name, &text);
            let mut waiting = vec![("", callboard_compiler::editor::lay_out(&text).unwrap())];
            while let Some((holder, value)) = waiting.pop() {
                for item in value.items {
                    let field = item.key.filter(|key| !key.is_string());
                    let holder_within = field.as_ref().map_or(holder, |key| key.words(&text));
                    if let Some(key) = field.filter(|_| seen.insert(format!("{holder}.{holder_within}"))) {
                        let position = super::editor::position(&text, key.range.start);
                        let params = json!({"textDocument": {"uri": editor.uri(name)}, "position": position});
                        if editor.request("textDocument/hover", params).unwrap().is_null() {
                            missing.push(format!("{holder}.{holder_within}"));
                        }
                    }
                    waiting.extend(item.value.map(|value| (holder_within, value)));
                }
            }
        }
    }
    assert!(seen.len() > 150);
    assert_eq!(missing, [""; 0], "give each a row in a table of the manual that is headed `Field of ...`");
}

#[test]
fn a_definition_is_found_from_any_sort_of_file() {
    let editor = &mut dusk();
    assert_eq!(definition(editor, "story.ron", "{lant|ern}"), ["story.ron:10:lantern"]);
    assert_eq!(definition(editor, "story.ron", "|is_bright"), ["rules.rhai:1:is_bright"]);
    assert_eq!(definition(editor, "story.ron", "coins| >"), ["talk.yarn:2:coins"]);
    assert_eq!(definition(editor, "story.ron", "{obj|ect}"), ["story.ron:13:object"]);
    assert_eq!(definition(editor, "story.ron", "ta|lk.yarn"), ["talk.yarn:0:"]);
    assert_eq!(definition(editor, "rules.rhai", "lantern.l|it"), ["story.ron:7:lit"]);
    assert_eq!(definition(editor, "rules.rhai", "pl|ace) &&"), ["rules.rhai:1:place"]);
    assert_eq!(definition(editor, "talk.yarn", "jump Fa|re"), ["talk.yarn:6:Fare"]);
    assert_eq!(definition(editor, "talk.yarn", "A|da: Good"), ["cast.ron:2:ada"]);

    editor.type_in("story.ron", &STORY.replace("coins > 2", "abs(coins) > 2"));
    let found = definition(editor, "story.ron", "a|bs(");
    assert!(found[0].starts_with("core.rhai:") && found[0].ends_with(":abs"), "{found:?}");
}

#[test]
fn an_included_file_is_found_however_it_is_named() {
    let editor = &mut dusk();
    editor.write("parts/story.ron", editor.text("parts/cast.ron"));
    for (name, file) in [(r"parts\\cast.ron", "cast.ron:0:"), ("parts", "story.ron:0:")] {
        assert_eq!(editor.type_in("story.ron", &STORY.replace("parts/cast.ron", name)), [""; 0], "{name}");
        assert_eq!(definition(editor, "story.ron", "\"pa|rts"), [file]);
    }
}

#[test]
fn an_address_is_understood_however_it_is_spelled() {
    let mut editor = dusk();
    editor.write("50% #1?.rhai", RULES);
    let plain = editor.uri("50%25%20%231%3F.rhai");
    for (uri, is_a_file) in [
        (plain.replace("%C3%A9", "%c3%a9"), true),
        (plain.replace("%C3%A9", "é"), true),
        (plain.replace("file://", "file://localhost"), true),
        (plain.replace("file://", "file:"), true),
        (plain.replace("file://", "FILE://"), true),
        (plain.replace("file://", "git://"), false),
    ] {
        let outline = editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": uri}})).unwrap();
        assert_eq!(outline[0]["name"] == "is_bright", is_a_file, "{uri}");
    }
}

#[test]
fn places_follow_an_edit_that_has_not_been_compiled() {
    let editor = &mut dusk();
    editor.open("story.ron");
    editor.type_quickly("story.ron", &format!("// 🕯\n\n{STORY}"));
    assert_eq!(definition(editor, "story.ron", "{lant|ern}"), ["story.ron:12:lantern"]);
}

#[test]
fn references_are_found_in_every_file_but_not_in_plain_words() {
    let mut editor = dusk();
    let mut references = |name, marked, with_definition: bool| {
        let found = editor.ask("references", name, marked, json!({"context": {"includeDeclaration": with_definition}}));
        editor.places(&found.unwrap())
    };
    let lantern = ["story.ron:15:lantern", "rules.rhai:2:lantern", "rules.rhai:2:lantern"];
    assert_eq!(references("story.ron", "\"lan|tern\"", false), lantern);
    let ada = ["cast.ron:2:ada", "talk.yarn:0:Ada", "talk.yarn:3:Ada", "talk.yarn:7:ada", "talk.yarn:12:Ada"];
    assert_eq!(references("parts/cast.ron", "a|da", true), ada);
    assert_eq!(references("story.ron", "\"d|usk\"", false), ["story.ron:16:dusk", "story.walk:1:dusk"]);
}

#[test]
fn an_outline_lists_definitions_even_in_a_broken_file() {
    fn names(symbols: &Value) -> String {
        let name = |it: &Value| match it.get("children") {
            Some(children) => format!("{}({})", it["name"].as_str().unwrap(), names(children)),
            None => it["name"].as_str().unwrap().to_owned(),
        };
        symbols.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
    }
    let mut editor = dusk();
    editor.type_quickly("story.ron", &STORY.replace(r#""yard": ()},"#, r#""yard": ("#));
    let mut outline = |name| {
        names(
            &editor.request("textDocument/documentSymbol", json!({"textDocument": {"uri": editor.uri(name)}})).unwrap(),
        )
    };
    let story = outline("story.ron");
    assert!(story.contains("rooms(hall yard) kinds(lamp)") && story.ends_with("plot(dusk night)"), "{story}");
    assert_eq!(outline("rules.rhai"), "is_bright pay");
    assert_eq!(outline("talk.yarn"), "Ada Fare");
}
