//! Whole spans, and the index of names.

use callboard::{Compilation, MemoryFiles, StoryFiles, compile_from};

const STORY: &str = r#"Story(format: 1, include: "sums.rhai",
plan: "h.", legend: {"h": "hall"},
rooms: {"hall": /* the hall */ ()},
kinds: {"lamp": (like: "thing", properties: {"lit": false})},
things: {"café": (like: "lamp", starts: "hall", set: {"lit": true})},
variables: {"hall_count": 0},
plot: {"dusk": (when: "at(café, hall) && café.lit", then: "let hall = 2; hall_count = twice(hall)"),
    "night": (after: "dusk")})"#;

fn compiled(story: &str) -> Compilation {
    compile_from(&MemoryFiles::from_iter([("story.ron", story), ("sums.rhai", "fn twice(n) { 2 * n }")]), "story.ron")
}

/// A name's section, and then the line and column of its definition and of each use.
fn entry(compiled: &Compilation, name: &str) -> String {
    let found = compiled.definitions.iter().find(|definition| definition.name == name).unwrap();
    let places = [&found.span].into_iter().chain(&found.uses).map(|span| format!(" {}:{}", span.line, span.column));
    found.section.clone() + places.collect::<String>().as_str()
}

#[test]
fn each_name_has_its_definition_and_its_uses_but_not_a_local_of_the_same_name() {
    let compiled = compiled(STORY);
    assert_eq!(compiled.diagnostics, []);
    assert_eq!(entry(&compiled, "hall"), "rooms 3:10 2:28 5:42 7:33");
    assert_eq!(entry(&compiled, "café"), "things 5:11 7:27 7:42");
    assert_eq!(entry(&compiled, "lamp"), "kinds 4:10 5:26");
    assert_eq!(entry(&compiled, "lit"), "properties 4:47 5:56 7:47");
    assert_eq!(entry(&compiled, "hall_count"), "variables 6:14 7:74");
    assert_eq!(entry(&compiled, "twice"), "functions 1:4 7:87");
    assert_eq!(entry(&compiled, "dusk"), "plot 7:9 8:23");
}

#[test]
fn a_story_with_a_mistake_is_still_indexed_and_the_mistake_has_both_its_ends() {
    let misspelt = compiled(&STORY.replace("at(café, hall)", "at(café, hal)"));
    let [mistake] = &misspelt.diagnostics[..] else { panic!("{:?}", misspelt.diagnostics) };
    assert_eq!([mistake.line, mistake.column, mistake.end_line, mistake.end_column], [7, 33, 7, 36]);
    assert_eq!(entry(&misspelt, "hall"), "rooms 3:10 2:28 5:42");

    let mistake = &compiled("Story(format: 1, plan: \".\", title: [\n  1,\n])").diagnostics[0];
    assert_eq!([mistake.line, mistake.column, mistake.end_line, mistake.end_column], [1, 36, 3, 2]);
}

#[test]
fn every_span_in_the_index_of_a_built_in_story_spells_its_name() {
    for story in callboard::built_in_stories() {
        let files = MemoryFiles::from_iter(callboard::built_in_files(&story).unwrap());
        let mut checked = 0;
        for definition in compile_from(&files, "story.ron").definitions {
            let spans = [&definition.span].into_iter().chain(&definition.uses);
            for span in spans.filter(|span| !span.file.starts_with("std:")) {
                let text = String::from_utf8(files.read(span.file.as_ref()).unwrap()).unwrap();
                let line = text.lines().nth(span.line - 1).unwrap();
                let written: String = line.chars().take(span.end_column - 1).skip(span.column - 1).collect();
                // Yarn lets a speaker have capitals.
                let is_a_speaker = span.file.ends_with(".yarn") && written.to_lowercase() == definition.name;
                assert!(
                    written == definition.name || is_a_speaker,
                    "`{written}` for `{}` at {span:?}",
                    definition.name
                );
                checked += 1;
            }
        }
        assert!(checked > 20, "{story}");
    }
}
