//! A rename leaves a story that compiles, and plays the same.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use callboard::{MemoryFiles, built_in_files, built_in_stories};
use callboard_compiler::editor::{Analysis, Mention, ParseCache, Span, Symbol, analyse};
use callboard_compiler::{Source, compile_from};
use callboard_model::{Story, stream_key};
use serde_json::json;

use super::editor::position;
use super::{CAST, Editor, RULES, STORY, dusk};
use crate::support::callboard_in;

/// Added to a name to make a new one. No story has these letters.
const MARK: &str = "zqz";
/// How many of each built-in story's names are renamed one at a time, unless `CALLBOARD_RENAMES` says.
const SAMPLE: usize = 3;

fn renamed(editor: &mut Editor, name: &str, marked: &str, new_name: &str) -> Result<BTreeMap<String, String>, String> {
    let answer = editor.ask("rename", name, marked, json!({"newName": new_name}));
    answer.map(|edit| editor.after(&edit)).map_err(|error| error["message"].as_str().unwrap().to_owned())
}

fn rename_and_save(editor: &mut Editor, name: &str, marked: &str, new_name: &str) {
    renamed(editor, name, marked, new_name).unwrap().iter().for_each(|(name, text)| editor.write(name, text));
}

fn compiled(files: &MemoryFiles) -> Story {
    let compiled = compile_from(files, &Source::File("story.ron".into()), &callboard::BuiltIn);
    assert!(compiled.diagnostics.is_empty(), "{}", compiled.diagnostics[0]);
    compiled.story.unwrap()
}

fn analysed(files: &MemoryFiles) -> Analysis {
    analyse(files, Path::new("story.ron"), &callboard::BuiltIn, &[], &ParseCache::default())
}

/// All that the engine is given of a story, but for its vocabulary, the mark, line numbers, and the hashes of names
/// that choose each random stream and each key in a save.
fn substance(mut story: Story) -> Vec<String> {
    let verbs = std::mem::take(&mut story.language).verbs;
    let whole = format!("{story:?}{verbs:?}").replace(MARK, "");
    let is_incidental = |piece: &&str| {
        let has_a_hash = piece.split(|it: char| !it.is_ascii_hexdigit()).any(|digits| digits.len() > 9);
        has_a_hash || ["line: ", "site: ", "#"].iter().any(|field| piece.contains(field))
    };
    whole.split(',').filter(|piece| !is_incidental(piece)).map(String::from).collect()
}

#[test]
fn a_player_reads_and_types_the_same_after_every_name_has_changed() {
    let mut editor = dusk();
    let play = |editor: &Editor| {
        let commands = "rub lantern\nrub lamp\nask ada about road is shut\n";
        let played = callboard_in(&editor.folder, &["play", ".", "--seed", "1"], commands);
        let tested = callboard_in(&editor.folder, &["test", "."], "");
        assert!(tested.status.success(), "{tested:?}");
        String::from_utf8(played.stdout).unwrap()
    };
    let before = play(&editor);
    assert!(before.matches("light gleams.").count() == 2 && before.contains("That makes 3."), "{before}");
    for (name, marked, new_name) in [
        ("story.ron", "{lant|ern}", "beacon"),
        ("story.ron", "\"la|mp\"", "luminary"),
        ("story.ron", "\"r|ub\"", "polish"),
        ("story.ron", "\"h|all\"", "lobby"),
        ("story.ron", "\"d|usk\"", "evening"),
        ("rules.rhai", ".l|it", "is_burning"),
        ("rules.rhai", "p|ay", "reward"),
        ("talk.yarn", "road_|is_shut", "no_road"),
        ("talk.yarn", "{$co|ins}", "$pence"),
        ("talk.yarn", "Fa|re", "Price"),
        ("parts/cast.ron", "a|da", "landlady"),
        ("talk.yarn", "title: A|da", "Greeting"),
    ] {
        rename_and_save(&mut editor, name, marked, new_name);
    }
    assert_eq!(play(&editor), before);
    assert!(editor.text("parts/cast.ron").contains(r#""landlady": (starts: "lobby", name: "Ada"),"#));
    assert!(
        editor.text("talk.yarn").starts_with("title: Greeting\nwith: landlady\n---\n<<declare $pence = 0>>\nAda: ")
    );
    assert!(
        editor.text("rules.rhai").contains("the lantern lights a room.\nfn is_bright(place) {\n    at(beacon, place)")
    );
}

#[test]
fn a_rename_that_would_change_the_story_is_refused_with_its_reason() {
    let mut editor = dusk();
    editor.type_quickly("story.ron", &STORY.replace("gleams.", "gleams by {lantern}."));
    for (marked, new_name, reason) in [
        ("{lant|ern}", "hall", "already called `hall`"),
        ("{lant|ern}", "object", "would change what some places mean by `object`"),
        ("{lant|ern}", "while", "cannot be"),
        ("{lant|ern}", "a\", \"b", "only letters, digits and underscores"),
        ("\"r|ub\"", "look", "would change what some places mean by `look`"),
        ("\"th|ing\"", "item", "Callboard itself gives `thing` its meaning"),
        ("The ro|ad", "path", "only a name that the story defines"),
    ] {
        let refusal = renamed(&mut editor, "story.ron", marked, new_name).unwrap_err();
        assert!(refusal.contains(reason), "{new_name}: {refusal}");
    }
    editor.type_quickly("parts/cast.ron", &CAST.replace("true,", "true"));
    assert!(renamed(&mut editor, "story.ron", "{lant|ern}", "beacon").unwrap_err().contains("(cast.ron:4)"));

    let mut editor =
        Editor::on([("story.ron", r#"Story(format: 1, world: "inn", things: {"cup": (starts: "porch")})"#)]);
    assert!(renamed(&mut editor, "story.ron", "po|rch", "step").unwrap_err().contains("also in worlds/inn.ron"));
}

#[test]
fn a_rename_reaches_unused_functions_patterns_amendments_takes_and_every_story_that_shares_a_file() {
    let mut editor = dusk();
    editor.write("rules.rhai", format!("{RULES}fn unused(hall) {{ at(hall, yard) && lantern.lit }}"));
    editor.write(
        "more.ron",
        r#"(things: {"lantern": (amends: true, set: {"lit": false})},
        takes: [(who: "ada", text: "Good evening.", asset: "ada.ogg", seconds: 1)])"#,
    );
    let directed =
        r#"directions: {"flare": (helps: "is_bright(yard)", intrusiveness: 0.1, then: "lantern.lit = true")}, plot:"#;
    let story = STORY
        .replace("plot:", directed)
        .replace("when: \"is_bright(hall)\"", r#"when: "is_bright(yard)", unaided: "is_bright(yard)""#);
    editor.write("story.ron", story.replace("include: [", "include: [\"more.ron\", "));
    editor.write(
        "../sequel/story.ron",
        STORY
            .replace("\"parts/", "\"../my café/parts/")
            .replace("\"rules", "\"../my café/rules")
            .replace("\"talk", "\"../my café/talk"),
    );

    let after = renamed(&mut editor, "story.ron", "\"ya|rd\"", "court").unwrap();
    assert_eq!(after["story.ron"].matches("is_bright(court)").count(), 3);
    assert!(after["rules.rhai"].contains("at(hall, court)"));
    assert!(after.iter().any(|(name, text)| name.ends_with("sequel/story.ron") && text.contains("\"y\": \"court\"")));
    assert!(!renamed(&mut editor, "story.ron", "\"ha|ll\"", "lobby").unwrap().contains_key("rules.rhai"));
    assert!(
        renamed(&mut editor, "rules.rhai", "is_b|right", "is_lit").unwrap()["story.ron"].contains("helps: \"is_lit(")
    );
    assert!(renamed(&mut editor, "rules.rhai", ".l|it", "is_on_fire").unwrap()["more.ron"].contains("is_on_fire"));
    assert!(renamed(&mut editor, "parts/cast.ron", "a|da", "eve").unwrap()["more.ron"].contains("who: \"eve\""));
}

/// The server compiles for each rename, so only a sample of names can be tried in the time. Each sort of name comes up
/// before any comes up again.
#[test]
fn renaming_any_name_of_a_built_in_story_leaves_the_same_story_and_every_word_that_could_be_typed() {
    let sample = std::env::var("CALLBOARD_RENAMES").map_or(SAMPLE, |count| count.parse().unwrap());
    let mut tried = BTreeMap::<&str, usize>::new();
    for story in built_in_stories() {
        let mut editor = Editor::on(built_in_files(&story).unwrap());
        editor.open("story.ron");
        let files = MemoryFiles::from_iter(built_in_files(&story).unwrap());
        let (before, analysis) = (compiled(&files), analysed(&files));
        let (words, expected) = (BTreeSet::from_iter(before.language.spellings.keys().cloned()), substance(before));
        let mut symbols: Vec<_> = analysis.symbols.iter().filter(|it| is_the_storys_own(it, &analysis)).collect();
        // A pose may be named after a performance, which is no definition. Renaming such a pose is refused.
        symbols.retain(|symbol| symbol.section != "poses");
        for _ in 0..sample.min(symbols.len()) {
            symbols.sort_by_key(|it| (tried.get(it.section).copied(), stream_key(&it.name)));
            let symbol = symbols.remove(0);
            *tried.entry(symbol.section).or_default() += 1;
            let (span, about) = (symbol.definitions[0], format!("{story}: {} `{}`", symbol.section, symbol.name));
            let (name, text) = &analysis.files[span.file];
            let params = json!({
                "textDocument": {"uri": editor.uri(name)},
                "position": position(text, span.start),
                "newName": format!("{}{MARK}", symbol.name),
            });
            let edit = editor.request("textDocument/rename", params).unwrap_or_else(|why| panic!("{about}: {why}"));
            let mut files = files.clone();
            editor.after(&edit).into_iter().for_each(|(name, text)| files.insert(name, text));
            let after = compiled(&files);
            assert!(words.iter().all(|word| after.language.spellings.contains_key(word)), "{about}");
            // A fact that is a topic gains a verb, since it can now be brought up by either name.
            if symbol.uses.iter().all(|(_, how)| *how != Mention::Topic) {
                let found = substance(after);
                assert_eq!(found.iter().zip(&expected).find(|(found, expected)| found != expected), None, "{about}");
            }
        }
    }
    assert!(tried.len() > 15, "{tried:?}");
}

/// What the sample cannot show: that no use of any name at all is missing from the index.
#[test]
fn every_name_of_a_built_in_story_can_be_changed_at_once_at_the_places_that_the_index_gives() {
    for story in built_in_stories() {
        let mut files = MemoryFiles::from_iter(built_in_files(&story).unwrap());
        let analysis = analysed(&files);
        let own: Vec<_> = analysis.symbols.iter().filter(|it| is_the_storys_own(it, &analysis)).collect();
        let ends_of = |symbol: &Symbol| -> Vec<_> {
            let spans = symbol.definitions.iter().chain(symbol.uses.iter().map(|(span, _)| span));
            let is_spelt = |it: &&Span| analysis.files[it.file].1[it.start..it.end].eq_ignore_ascii_case(&symbol.name);
            spans.filter(is_spelt).map(|span| (span.file, span.end)).collect()
        };
        // Each symbol has a mark of its own, so namesakes that the index does not link come apart.
        let mut ends = BTreeMap::<(usize, usize), usize>::new();
        for (number, symbol) in own.into_iter().enumerate() {
            let places = ends_of(symbol);
            let linked: Vec<_> = places.iter().filter_map(|place| ends.get(place).copied()).collect();
            ends.values_mut().filter(|mark| linked.contains(mark)).for_each(|mark| *mark = number);
            ends.extend(places.into_iter().map(|place| (place, number)));
        }
        assert!(ends.len() > 40, "{story}");
        for (number, (name, text)) in analysis.files.iter().enumerate() {
            let mut text = text.to_string();
            let in_file = ends.range((number, 0)..(number + 1, 0)).rev();
            in_file.for_each(|(&(_, end), mark)| text.insert_str(end, &format!("{MARK}{mark}")));
            files.insert(&**name, text);
        }
        let after = analysed(&files);
        assert!(
            after.findings.iter().all(|it| it.severity != callboard::Severity::Error),
            "{story}: {:?}",
            after.findings
        );
        let uses = |symbols: &[Symbol]| -> BTreeMap<_, _> {
            let written = symbols.iter().filter(|it| it.section != "verbs" && it.section != "phrases");
            written.map(|it| ((it.section, it.name.split(MARK).next().unwrap().to_owned()), it.uses.len())).collect()
        };
        assert_eq!(uses(&after.symbols), uses(&analysis.symbols), "{story}");
    }
}

/// Whether the story chose a name, writes it out, and shares it with no file that is built in.
fn is_the_storys_own(symbol: &Symbol, Analysis { files, .. }: &Analysis) -> bool {
    let mut spans = symbol.definitions.iter().chain(symbol.uses.iter().map(|(span, _)| span));
    !symbol.is_built_in
        && !symbol.is_a_replacement
        && !["words", "phrases"].contains(&symbol.section)
        && spans.all(|span| !files[span.file].0.starts_with("std:") && !files[span.file].0.starts_with("worlds/"))
        && symbol.definitions.iter().all(|span| files[span.file].1[span.start..span.end] == symbol.name)
}
