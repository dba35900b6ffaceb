//! A template has every word that a player is shown or types, under ids that edits leave alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use callboard_model::{Instruction, Part};

use super::{Entry, entries, folder_of, in_checkout, translated};
use crate::support::callboard;

/// The same letter's place in the Cyrillic alphabet, which makes a language that can be translated back.
fn foreign(letter: char) -> char {
    let shifted = |from: char, to: char| char::from_u32(letter as u32 - from as u32 + to as u32).unwrap();
    match letter {
        'a'..='z' => shifted('a', 'а'),
        'A'..='Z' => shifted('A', 'А'),
        _ => letter,
    }
}

fn translated_back(text: &str) -> String {
    text.chars().map(|letter| ('A'..='z').find(|&latin| foreign(latin) == letter).unwrap_or(letter)).collect()
}

/// A story's template with every letter outside braces made foreign, in a file of its own.
fn pseudo_translation(story: &str) -> tempfile::TempDir {
    let translate = |words: &str| {
        let mut depth = 0;
        let letter = |letter: char| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth == 0 { foreign(letter) } else { letter }
        };
        words.chars().map(letter).collect()
    };
    let filled = |entry: &Entry| match entry.id.as_str() {
        "grammar.noun_plurals" => entry.filled(|_| translate("-=-s")),
        _ => entry.filled(translate),
    };
    let file: String = entries(story).iter().map(filled).collect();
    folder_of(&[("xx.po", &file)])
}

fn latin_words(text: &str) -> BTreeSet<&str> {
    text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// What `play` shows of a story, in English or in the foreign language.
fn shown(story: &str, typed: &str, is_foreign: bool) -> String {
    let typed = format!("help\nhint\n{}\njournal\nhelp\nhint\nzzz\nundo\n", typed.replace("; ", "\n"));
    let play = ["play", story, "--seed", "3", "--director", "timer"];
    if !is_foreign {
        return callboard(&play, &typed);
    }
    let folder = pseudo_translation(story);
    let file = folder.path().join("xx.po");
    let typed: String = typed.chars().map(foreign).collect();
    callboard(&[&play[..], &["--language", file.to_str().unwrap()]].concat(), &typed)
}

/// Plays a story in both, which must be the same but for their alphabets, and gives the English.
fn assert_no_word_is_left(story: &str, typed: &str) -> String {
    let (english, shown) = (shown(story, typed, false), shown(story, typed, true));
    assert_eq!(latin_words(&shown), BTreeSet::new(), "{shown}");
    for (line, original) in translated_back(&shown).lines().zip(english.lines()) {
        assert_eq!(line, original);
    }
    assert_eq!(shown.lines().count(), english.lines().count());
    english
}

/// The commands of a walkthrough.
fn commands_of(walk: &str) -> String {
    let text = fs::read_to_string(in_checkout(walk)).unwrap();
    text.lines()
        .filter(|line| !line.starts_with(['#', '?']))
        .collect::<Vec<_>>()
        .join("; ")
        .replace("30s", "30 seconds")
        .replace("2m", "2 minutes")
        .replace("1h", "1 hour")
}

#[test]
fn the_starter_story_shows_no_word_that_its_template_lacks() {
    let story = in_checkout("stories/starter.ron");
    let typed = format!(
        "x clock; take benches; n; go; exmaine door; first; wait 80 seconds; {}",
        commands_of("stories/starter.walk")
    );
    assert!(assert_no_word_is_left(story.to_str().unwrap(), &typed).contains("To bring about"));
}

#[test]
fn nor_does_a_story_of_yarn_and_things() {
    assert!(assert_no_word_is_left("marrow", &commands_of("stories/marrow/story.walk")).contains("Curtain call"));
}

#[test]
fn nor_does_an_exercise_for_two() {
    assert!(assert_no_word_is_left("drill", &commands_of("stories/drill/full_marks.walk")).contains("Curtain call"));
}

#[test]
fn nor_does_a_ghost_story() {
    assert_no_word_is_left("haunt-scene", "look; take key; go to the parlor; wait 30; possess sally; 1; wait 40; look");
}

#[test]
fn nor_does_a_story_with_a_grammar_of_its_own() {
    assert_no_word_is_left(
        "arena",
        "look; take all; shoot the imps; find a medikit; run through the slime; i; wait 20",
    );
}

#[test]
fn nor_does_a_story_that_an_operator_runs() {
    let shown = shown("granny", "marines knock; wait 20; help shots", true);
    assert!(translated_back(&shown).contains("[Marines knock]"), "{shown}");
    assert!(latin_words(&shown).iter().all(|key| key.len() == 1), "{shown}");
}

/// No play reaches every text, so this reads them all.
#[test]
fn every_text_of_every_built_in_story_is_translated() {
    for name in callboard::built_in_stories() {
        let folder = pseudo_translation(&name);
        let story = translated(&name, folder.path().join("xx.po").to_str().unwrap());
        let story = story.compiled();
        let is_for_the_host =
            |id| story.yarn.instructions.iter().any(|it| matches!(it, Instruction::Command(text) if *text == id));
        let texts = story
            .texts
            .ids()
            .filter(|&id| !is_for_the_host(id))
            .map(|id| story.template(story.translation.shown(id)).unwrap());
        let parts = texts.flat_map(|text| &text.parts);
        let mut shown: Vec<_> =
            parts.filter_map(|part| if let Part::Words(words) = part { Some(words) } else { None }).collect();
        shown.extend(story.entities.iter().map(|entity| &entity.name).chain([&story.title]));
        shown.extend(story.language.verbs.iter().map(|verb| &verb.help));
        shown.extend(story.directions.iter().map(|direction| &direction.name));
        shown.extend(story.controls.iter().flat_map(|control| [&control.label, &control.group]));
        shown.retain(|words| !latin_words(words).is_empty());
        assert_eq!(shown, [""; 0], "{name}");
    }
}

#[test]
fn a_template_gives_places_speakers_and_notes() {
    let all = entries(in_checkout("tests/kept/translation"));
    let comments = |id: &str| &all.iter().find(|entry| entry.id == id).unwrap_or_else(|| panic!("{id}")).comments;
    assert!(
        comments("line:tally").contains("#. Speaker: Olga\n") && comments("line:tally").contains("#: olga.yarn:4\n")
    );
    assert!(comments("verbs.count.then").contains("#. {apples} is a number.\n"));
    assert!(
        comments("look.things").contains("{things} is a list") && comments("look.things").contains("#: std:phrases:")
    );
    let advice =
        entries(in_checkout("stories/starter.ron")).into_iter().find(|entry| entry.id == "lines.advice").unwrap();
    assert!(advice.comments.contains("Speaker: the clerk"), "{advice:?}");
}

#[test]
fn ids_survive_the_moving_reordering_and_rewrapping_of_a_story() {
    const WORLD: &str = r#"format: 1, plan: "a", legend: {"a": "attic"}, rooms: {"attic": ()}"#;
    let before = folder_of(&[
        (
            "story.ron",
            &format!(
                r#"Story({WORLD}, include: ["a.yarn", "a.rhai"],
            lines: {{"hello": ["Hello there.", "Hi."]}},
            plot: {{"dawn": (then: ["narrate(`One more`)", "narrate(mood())"])}})"#
            ),
        ),
        ("a.rhai", "fn mood() { `Grey light.` }"),
        ("a.yarn", "title: Start\n---\nAnn: First.\n-> Second.\n===\n"),
    ]);
    let after = folder_of(&[
        (
            "story.ron",
            &format!(
                r#"Story({WORLD}, include: ["b.rhai", "lines.ron", "b.yarn"],
            plot: {{"night": (then: "narrate(`New.`)"), "dawn": (then: ["narrate(mood())", "narrate(`Also new.`)", "narrate(`One
                more`)"])}})"#
            ),
        ),
        (
            "lines.ron",
            r#"(lines: {"fresh": "Well.", "hello": (volume: "shout", text: ["Hey.", "Hi.", "Hello there."])})"#,
        ),
        ("b.rhai", "\n\nfn other() { 1 }\nfn mood() { if other() > 1 { `Dark.` } else { `Grey light.` } }"),
        (
            "b.yarn",
            "title: Other\n---\nNew.\n===\ntitle: Start\n---\nAnn: New.\n-> Third.\n-> Second.\n    Ann: First. #loud\n===\n",
        ),
    ]);
    let keys =
        |story: &Path| entries(story).into_iter().map(|Entry { id, forms, .. }| (id, forms)).collect::<BTreeSet<_>>();
    let (before, after) = (keys(before.path()), keys(after.path()));
    assert!(before.contains(&("functions.mood".into(), vec!["Grey light.".into()])));
    assert_eq!(before.difference(&after).collect::<Vec<_>>(), Vec::<&(String, Vec<String>)>::new());
}
