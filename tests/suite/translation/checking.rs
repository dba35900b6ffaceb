//! Reading PO files, and what `check --language` says of them.

use std::fs;

use callboard::{Check, Diagnostic, MemoryFiles, Severity};
use proptest::prelude::*;

use super::{assert_replies, folder_of, in_checkout, translated};
use crate::support::callboard_in;

const STORY: &str = r#"Story(format: 1, title: "Hut", plan: "h", legend: {"h": "hut"},
    rooms: {"hut": (description: "{me} is bare.")}, characters: {"ada": (player: true, starts: "hut")},
    verbs: {"look": (then: "look(me)"), "poke": (takes: {"object": "entity"}, reply: "No.")})"#;

/// The hut's description, with this translation on its third line.
fn description(translation: &str) -> String {
    format!("msgctxt \"rooms.hut.description\"\nmsgid \"{{me}} is bare.\"\nmsgstr \"{translation}\"\n")
}

fn check(file: &str) -> Check {
    callboard::check_translated(folder_of(&[("story.ron", STORY), ("de.po", file)]).path(), "de")
}

/// What is said of the file itself.
fn findings(file: &str) -> Vec<Diagnostic> {
    check(file).diagnostics.into_iter().filter(|diagnostic| diagnostic.file.ends_with("de.po")).collect()
}

fn assert_shows(file: &str, expected: &str) {
    let folder = folder_of(&[("story.ron", STORY), ("de.po", file)]);
    assert_replies(&translated(folder.path(), "de"), &[("look", expected)]);
}

#[test]
fn what_is_missing_is_counted_and_placed_in_the_story() {
    let (nothing, some) = (check("# Nothing yet."), check(&description("{me} ist leer.")));
    let [before, after] = [&nothing, &some].map(|check| check.translation.clone().unwrap());
    assert_eq!((before.missing, after.missing, after.language.as_str()), (before.strings, before.strings - 1, "de"));
    let missing =
        nothing.diagnostics.iter().find(|it| it.message.contains("`rooms.hut.description` is missing")).unwrap();
    assert!(nothing.ok && missing.file.ends_with("story.ron") && missing.line == 2, "{missing}");
}

#[test]
fn a_stale_or_fuzzy_entry_is_a_warning_and_the_original_is_shown() {
    let entry = description("{me} ist leer.");
    for (file, message) in
        [(entry.replace("bare", "empty"), "is stale"), (format!("#, fuzzy\n{entry}"), "marked fuzzy")]
    {
        let [found] = &findings(&file)[..] else { panic!("{:?}", findings(&file)) };
        assert!(found.severity == Severity::Warning && found.message.contains(message), "{found}");
        assert_shows(&file, "The hut is bare.");
    }
}

#[test]
fn a_wrong_placeholder_fails_the_check_and_play_shows_the_original() {
    for (translation, message) in [
        ("{mich} ist leer.", "no placeholder `{mich}`: it has `{me}`"),
        ("{me} {random()}", "no placeholder `{random()}`"),
        ("{me ist leer.", "has no partner"),
        ("{me} {me? fem=x}", "no feature `fem`"),
        ("{me:dative}", "no feature `dative`"),
    ] {
        let (file, checked) = (description(translation), check(&description(translation)));
        let error = checked.diagnostics.iter().find(|it| it.severity == Severity::Error).unwrap();
        assert!(!checked.ok && error.message.contains(message) && (error.line, error.column) == (3, 9), "{error}");
        assert_shows(&file, "The hut is bare.");
    }
}

#[test]
fn so_does_one_in_a_phrase_a_name_or_a_verb() {
    for (id, english, translation, message) in [
        ("look.room", "{Room}.", "{Raum}.", "no placeholder `{Raum}`"),
        ("rooms.hut.name", "the hut", "die Hütte [weiblich]", "no feature `weiblich`"),
        ("verbs.poke.words", "poke", "{ding} stupsen", "no placeholder `{ding}`"),
        ("verbs.poke.words", "poke", "{object}", "needs a word"),
        ("title", "Hut", "{me}", "it has none"),
    ] {
        let found = findings(&format!("msgctxt \"{id}\"\nmsgid \"{english}\"\nmsgstr \"{translation}\""));
        assert!(found.iter().any(|it| it.severity == Severity::Error && it.message.contains(message)), "{found:?}");
    }
}

#[test]
fn a_placeholder_that_is_left_out_is_a_warning_unless_that_is_meant() {
    assert!(findings(&description("Leer."))[0].message.contains("leaves out the placeholder `{me}`"));
    assert_eq!(findings(&description("Leer.{me?}")), []);
}

#[test]
fn a_file_loads_as_any_tool_writes_it() {
    let plain = description("{me} ist \\\"leer\\\".");
    let header = "# Kopf\n#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Language: de_DE\\n\"\n\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n\n";
    let obsolete = "#, fuzzy\n#~| msgid \"a\"\n#~ msgid \"b\"\n#~ msgstr \"c\"\n\n";
    for file in [
        format!("{header}{obsolete}#. Note\n#: story.ron:2\n#, no-wrap\n{plain}"),
        format!("\u{feff}{header}{plain}").replace('\n', "\r\n"),
        plain.replace("msgstr \"{me} ", "msgstr \"\"\n\"{m\"\n  \"e} ").replace("is bare", "is \"\n\"bare"),
    ] {
        assert_eq!(findings(&file), []);
        assert_shows(&file, "The hut ist \"leer\".");
    }
}

#[test]
fn a_control_is_found_by_its_line_as_that_is_translated() {
    let sections = r#"lines: {"greet": "Good day."}, controls: {"greet": (label: "Greet", then: "look(ada)")}, verbs:"#;
    let file = "msgctxt \"lines.greet\"\nmsgid \"Good day.\"\nmsgstr \"Guten Tag.\"\n";
    let folder = folder_of(&[("story.ron", &STORY.replace("verbs:", sections)), ("de.po", file)]);
    assert_eq!(translated(folder.path(), "de").controls()[0].words, ["Guten Tag."]);
}

#[test]
fn a_control_character_is_escaped_in_a_template_and_is_read_back() {
    let story = STORY.replace("bare.", r"\u{1b}[2Jbare\u{9b}.").replace("rooms:", "// \u{1b}[2J\nrooms:");
    let folder = folder_of(&[("story.ron", &story)]);
    let template = callboard::template(folder.path()).unwrap();
    assert!(!template.contains(|letter: char| letter.is_control() && letter != '\n'));

    let entry = "msgid \"{me} is \\033[2Jbare\\302\\233.\"\nmsgstr \"";
    assert!(template.contains(entry), "{template}");
    fs::write(folder.path().join("de.po"), template.replace(entry, &format!("{entry}{{me}} ist \\303\\266de.")))
        .unwrap();
    assert_replies(&translated(folder.path(), "de"), &[("look", "The hut ist öde.")]);
}

#[test]
fn a_bad_file_is_an_error_at_its_place() {
    for (file, line, message) in [
        ("msgid \"a\"\nmsgstr \"b", 2, "no closing quote"),
        ("msgid \"a\"\nmsgstr \"", 2, "no closing quote"),
        ("msgid \"a\"\nmsgstr", 2, "not a line of a PO file"),
        ("\"é\"", 1, "not a line of a PO file"),
        ("\n", 1, "this file is empty"),
        ("Story(format: 1)", 1, "not a line of a PO file"),
        ("msgid \"a\"\nmsgstr \"say \"b\"\"", 2, "ends before its line"),
        ("msgid \"a\"\nmsgstr \"\\é\"", 2, "escape"),
        ("msgid \"a\"\nmsgstr \"\\400\"", 2, "escape"),
        ("msgid \"a\"\nmsgstr \"\\303\"", 2, "not UTF-8"),
        ("msgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", 3, "expected `msgstr`"),
        ("msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[99999999999] \"c\"", 3, "expected `msgstr[0]`"),
        ("\nmsgctxt \"a\"", 2, "the file ends"),
        ("msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"", 3, "line 1 already has"),
        ("msgid \"\"\nmsgstr \"A: b\\n\"\n\"Plural-Forms: nplurals=2; plural=n%0;\"", 3, "`Plural-Forms`"),
    ] {
        let folder = folder_of(&[("story.ron", STORY), ("de.po", file)]);
        let error = callboard::load_translated(folder.path(), "de").unwrap_err();
        assert!(
            matches!(&error.diagnostics[..], [it] if it.line == line && it.message.contains(message)),
            "{file}: {error}"
        );
    }
}

#[test]
fn a_language_that_has_no_file_is_refused() {
    let folder = folder_of(&[("story.ron", STORY)]);
    for (language, file) in [("de", "de.po"), ("elsewhere/fr.po", "elsewhere/fr.po")] {
        let output = callboard_in(folder.path(), &["play", ".", "--language", language], "");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains("no such file") && said.contains(file), "{said}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Marks are put into the translations, which leaves the file well formed and reaches all that reads those.
    #[test]
    fn no_translation_makes_the_compiler_panic(marks in prop::collection::vec((any::<prop::sample::Index>(), "[]\\[{}|?=:+,.<#$é -]{1,3}"), 200)) {
        let read = |name: &'static str| (name, fs::read_to_string(in_checkout("tests/kept/translation").join(name)).unwrap());
        let [story, yarn, (name, file)] = ["story.ron", "olga.yarn", "ru.po"].map(read);
        let mut marks = marks.iter();
        let marked = |line: &str| match line.split_once('"').zip(marks.next().filter(|_| line.starts_with("msgstr") && line.len() > 9)) {
            Some(((keyword, rest), (place, mark))) => {
                let at = *place.get(&rest.char_indices().map(|(at, _)| at).filter(|&at| !rest[..at].ends_with('\\')).collect::<Vec<_>>());
                format!("{keyword}\"{}{mark}{}\n", &rest[..at], &rest[at..])
            }
            None => format!("{line}\n"),
        };
        let files = MemoryFiles::from_iter([story, yarn, (name, file.lines().map(marked).collect())]);
        let compiled = callboard::compile_translated_from(&files, "story.ron", "ru");
        prop_assert!(compiled.story.is_some() || compiled.diagnostics.iter().any(|it| it.file == "ru.po"));
    }
}

#[test]
fn a_translators_likely_slips_are_warned_of() {
    let kept = |name: &str| fs::read_to_string(in_checkout("tests/kept/translation").join(name)).unwrap();
    for (right, wrong, message) in [
        ("one, few, many", "one, few", "has 3 forms, and this names only 2"),
        ("взять {object} | {object} взять", "взять, брать", "a comma does not part"),
        (r#" other=\"% яблок\""#, "", "no case `many`"),
        ("У вас [plural", "У вас [pluriel", "none of its words are shown"),
        ("Я видел[", "Olga: Я видел[", "shown twice"),
    ] {
        let file = kept("ru.po").replace(right, wrong);
        let folder =
            folder_of(&[("story.ron", &kept("story.ron")), ("olga.yarn", &kept("olga.yarn")), ("ru.po", &file)]);
        let said: String =
            callboard::check_translated(folder.path(), "ru").diagnostics.iter().map(ToString::to_string).collect();
        assert!(said.contains(message), "{wrong}: {said}");
    }
}

#[test]
fn a_header_that_names_its_language_in_words_leaves_the_tag_to_the_file() {
    let folder = folder_of(&[("story.ron", STORY), ("fr.po", "msgid \"\"\nmsgstr \"Language: French\\n\"\n")]);
    assert_eq!(callboard::check_translated(folder.path(), "fr").translation.unwrap().language, "fr");
}
