//! Every word that a player sees comes from a phrase, which a story can amend.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use callboard::{Diagnostic, Drama, Mode};
use callboard_compiler::{MemoryFiles, NoLibrary, Source};
use callboard_model::{Part, PhraseSpec, Sense};

use crate::support::{HOUSE, Play, callboard_in, play_session, story};

const STANDARD: &str = include_str!("../../compiler/std/phrases.ron");
const BELL_HOUSE: &str = include_str!("../stories/bell_house.ron");

/// A varied play of that story. A word in capitals is one of the commands that every story has.
const TYPED: &str =
    "UNDO; JOURNAL; HELP; HINT; MAP; again; examine it; zzz; examine shelves; exmaine bob; bob; examine;
    greet; examine coin; red; greet coin; greet cat; north; examine bell; bob, look; look look; WAIT; WAIT 1m; WAIT 9h;
    WAIT 5 parsecs; JOURNAL; WHY; SAVE; go vault; UNDO; RESTORE; SAVE story.ron; RESTORE story.ron; go yard; WAIT 1;
    greet bob; MAP; ring bell; WAIT 5";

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

/// The name and the text of each file of the standard library.
fn standard_files() -> Vec<(String, String)> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("compiler/std")).unwrap();
    let read = |file: fs::DirEntry| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap());
    folder.map(|file| read(file.unwrap())).collect()
}

/// Each of the standard library's phrases: its id, and the rest of its line.
fn standard_phrases() -> Vec<(String, String)> {
    let mut phrases = Vec::new();
    for (_, text) in standard_files() {
        let section = text.lines().skip_while(|line| *line != "    phrases: {").take_while(|line| *line != "    },");
        let entries = section.filter_map(|line| line.trim().strip_prefix('"')?.split_once("\": "));
        phrases.extend(entries.map(|(id, words)| (id.to_owned(), words.to_owned())));
    }
    phrases
}

/// A file of all those phrases, with every letter of their words made foreign.
fn every_phrase_amended() -> String {
    let amend = |(id, words): (String, String)| {
        let (mut is_quoted, mut braces, mut previous) = (false, 0, ' ');
        let words = words.chars().map(|letter| {
            is_quoted ^= letter == '"' && previous != '\\';
            braces += i32::from(letter == '{') - i32::from(letter == '}');
            previous = letter;
            if is_quoted && braces == 0 { foreign(letter) } else { letter }
        });
        format!("\"{id}\": {}\n", words.collect::<String>())
    };
    format!("(phrases: {{\n{}}})", standard_phrases().into_iter().map(amend).collect::<String>())
}

/// What the terminal shows of a story with these phrases, when the commands that every story has are spelled so.
fn shown(story: &str, phrases: &str, typed: &str, spell: fn(char) -> char) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), story.replace("include: [", r#"include: ["phrases.ron", "#)).unwrap();
    fs::write(folder.path().join("phrases.ron"), phrases).unwrap();
    let spelled = |letter: char| if letter.is_uppercase() { spell(letter.to_ascii_lowercase()) } else { letter };
    let typed: String = typed.replace('\n', "").replace(';', "\n").chars().map(spelled).collect();
    let output = callboard_in(folder.path(), &["play", "story.ron", "--seed", "1", "--director", "timer"], &typed);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn latin_words(text: &str) -> BTreeSet<String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Plays a story as it is and with every phrase amended, and gives the first.
fn assert_no_english_is_left(story: &str, typed: &str) -> String {
    let english = shown(story, "(phrases: {})", typed, |letter| letter);
    let amended = shown(story, &every_phrase_amended(), typed, foreign);
    assert_eq!(translated_back(&amended), english);

    let without_comments: Vec<_> = story.lines().filter(|line| !line.starts_with("//")).collect();
    let for_the_story = typed.replace(|letter: char| letter.is_uppercase(), "");
    // A saved game is a file called `save`, and the map marks people by their initials.
    let own = latin_words(&format!("{} {for_the_story} save b c", without_comments.join(" ")));
    let left: Vec<_> = latin_words(&amended).into_iter().filter(|word| !own.contains(word)).collect();
    assert_eq!(left, [""; 0], "{amended}");
    english
}

#[test]
fn a_story_that_amends_every_phrase_shows_a_player_no_standard_english() {
    let english = assert_no_english_is_left(BELL_HOUSE, TYPED);
    for sample in [
        "Bob and Cat are here",
        "Which coin do you mean",
        "(Reading \"exmaine\" as \"examine\".)",
        "Cat nods her head.",
        "You cannot: the gate is locked.",
        "[You now know: Storms gather.]",
        "it exists, and is not a saved game",
        "by way of the hall",
        "which needed you in the yard",
    ] {
        assert!(english.contains(sample), "no `{sample}` in:\n{english}");
    }
}

#[test]
fn nor_does_it_show_an_operator_any() {
    let story = r#"Story(
        format: 1, include: [], plan: "www", legend: {"w": "ward"}, rooms: {"ward": ()},
        controls: {"alarm": (group: "Sounds", then: "narrate(`Clang.`)")},
    )"#;
    let english = assert_no_english_is_left(story, "HELP; HELP zzz; zzz; sounds; alarm; WAIT 9h; WAIT; QUIT; alarm");
    assert_eq!(english.matches("Clang.").count(), 1, "{english}");
}

/// If this fails, move the words to the `phrases` of their file, and write `@` and the phrase's id in their place.
#[test]
fn no_verb_line_or_direction_of_the_standard_library_has_words_that_are_not_a_phrase() {
    /// It answers each of the verbs of `std:dialogue`, which would otherwise be left out.
    const YARN: &str = "title: bob\n---\n...\n===\ntitle: Topic\nwith: bob\nask: bob\ntell: bob\n---\n...\n===\n";
    // The part that is left out is a whole story, for a file of Yarn that has none.
    let part =
        |(name, _): (String, _)| Some(format!("std:{}", name.strip_suffix(".ron").filter(|&it| it != "lone_script")?));
    let mut parts: Vec<_> = standard_files().into_iter().filter_map(part).collect();
    parts.extend(["phrases.ron".into(), "talk.yarn".into()]);
    let cast = r#"characters: {"ada": (player: true, starts: "west"), "bob": (starts: "west")}"#;
    let (source, phrases) = (format!("Story(format: 1, include: {parts:?}, {HOUSE} {cast})"), every_phrase_amended());
    let files = MemoryFiles::from_iter([("story.ron", &*source), ("phrases.ron", &*phrases), ("talk.yarn", YARN)]);
    let compiled = callboard_compiler::compile_from(&files, &Source::File("story.ron".into()), &NoLibrary);
    let story = compiled.story.unwrap_or_else(|| panic!("{:?}", compiled.diagnostics));
    assert!(story.language.verb_called("tell_about").is_some());

    let parts = story.texts.iter().flat_map(|text| &text.parts);
    let mut shown: Vec<_> =
        parts.filter_map(|part| if let Part::Words(words) = part { Some(words) } else { None }).collect();
    shown.extend(story.language.verbs.iter().flat_map(|verb| verb.absent.iter().chain([&verb.help])));
    let senses = story.language.trees.iter().map(|tree| &tree.sense);
    shown.extend(senses.filter_map(|sense| if let Sense::Refusal(why) = sense { Some(why) } else { None }));
    shown.extend(story.directions.iter().map(|direction| &direction.name));
    assert!(shown.len() > 200, "{shown:?}");
    shown.retain(|words| !latin_words(&words.replace("{words}", "")).is_empty());
    assert_eq!(shown, [""; 0]);
}

#[test]
fn the_standard_library_has_no_phrase_that_nothing_shows() {
    let library: String = standard_files().into_iter().map(|(_, text)| text).collect();
    let is_named = |id: &str| library.contains(&format!("\"@{id}\"")) || library.contains(&format!("`@{id}`"));
    let ids = standard_phrases().into_iter().map(|(id, _)| id);
    let unused: Vec<_> = ids.filter(|id| PhraseSpec::with_id(id).is_none() && !is_named(id)).collect();
    assert_eq!(unused, [""; 0]);
}

/// What a player with the standard verbs reads after a command.
fn reply(sections: &str, typed: &str) -> String {
    let story = story(&format!(
        r#"include: ["std:player"], characters: {{"ada": (player: true, starts: "west")}},
        things: {{"urn": (starts: "west")}}, {sections}"#
    ));
    let mut session = play_session(Drama::new(&story, 1, Mode::None));
    session.enter(typed).unwrap();
    session.log().last().unwrap().text.clone()
}

#[test]
fn a_phrase_of_a_verb_reads_what_the_verb_can() {
    for (phrase, expected) in [
        ("", "You leave the urn be."),
        (r#""reply.take": "{object} stays in {room_of(me)}.""#, "The urn stays in the west."),
        (r#""reply.take": (amends: true, text: "Not {object.them}.")"#, "Not it."),
    ] {
        assert_eq!(reply(&format!("phrases: {{{phrase}}}"), "take urn"), expected);
    }
}

#[test]
fn a_story_can_name_a_phrase_and_any_other_text_with_an_at_sign_is_itself() {
    for (text, expected) in
        [("@reply.push", "Pushing the urn achieves nothing."), ("@ada", "@ada"), ("@name.you", "@name.you")]
    {
        assert_eq!(reply(&format!(r#"verbs: {{"take": (amends: true, reply: "{text}")}}"#), "take urn"), expected);
    }
}

#[test]
fn a_mistake_in_the_phrase_of_a_verb_is_an_error_in_the_story() {
    for (words, message) in [
        (r#""Not {objct}.""#, "`objct`"),
        (r#""Again: {`@reply.take`}""#, "too large"),
        (r#"(many: "b")"#, "both `one` and `many`"),
        ("3", "expected text"),
    ] {
        let source = format!(r#"Story(format: 1, include: "std:player", {HOUSE} phrases: {{"reply.take": {words}}})"#);
        let error = callboard::compile(&source).unwrap_err();
        assert!(
            error.diagnostics.iter().all(|it| it.message.contains(message) && !it.file.starts_with("std:")),
            "{error}"
        );
    }
}

#[test]
fn what_a_load_has_changed_or_refused_is_told_in_the_storys_words() {
    let save = Drama::new(&story(r#"things: {"urn": (starts: "west")}"#), 1, Mode::None).save();
    let edited = story(
        r#"things: {"jug": (starts: "west")},
        phrases: {"load.changed": "Autre.", "load.gone.entity": "Adieu, {id}.", "load.new_entity": "Voici {id}.", "load.damaged": "Tronqué."}"#,
    );
    let mut drama = Drama::new(&edited, 1, Mode::None);
    assert_eq!(drama.load(&save).unwrap(), ["Autre.", "Adieu, urn.", "Voici jug."]);
    assert_eq!(drama.load(&save[..save.len() / 2]).unwrap_err().to_string(), "Tronqué.");
}

#[test]
fn the_standard_library_uses_every_placeholder() {
    for PhraseSpec { id, placeholders } in PhraseSpec::ALL {
        let line = STANDARD.lines().find(|line| line.contains(&format!("\"{id}\": "))).unwrap().to_lowercase();
        placeholders.iter().for_each(|(name, _)| assert!(line.contains(&format!("{{{name}}}")), "{id}: {name}"));
    }
}

/// What a player sees on arriving among some others, in a story that includes nothing.
fn first_look(others: &str, phrases: &str) -> String {
    let mut play = Play::of(&format!(
        r#"characters: {{"ada": (player: true, starts: "west"), {others}}},
        plot: {{"opening": (then: "look(ada)")}}, phrases: {{{phrases}}}"#
    ));
    play.run(1.0).each("narration", "text").concat()
}

#[test]
fn a_phrase_agrees_with_its_list_however_it_is_amended() {
    let one = r#""owl": (name: "the owl", starts: "west")"#;
    let two = &format!(r#"{one}, "bob": (starts: "west")"#);
    for (phrases, alone, together) in [
        ("", "The owl is here.", "The owl and Bob are here."),
        (r#""look.people": "Present: {people}.""#, "Present: the owl.", "Present: the owl and Bob."),
        (r#""look.people": (amends: true, text: "See {people}.")"#, "See the owl.", "See the owl and Bob."),
        (r#""look.people": (amends: true, many: "A crowd.")"#, "The owl is here.", "A crowd."),
        (
            r#""look.people": (one: "{People} waits.", many: "{People} wait."), "list.and": "{others} & {last}""#,
            "The owl waits.",
            "The owl & Bob wait.",
        ),
    ] {
        for (others, expected) in [(one, alone), (two, together)] {
            let seen = first_look(others, phrases);
            assert_eq!(seen, format!("The west. {expected} From here you can reach the middle (east)."));
        }
    }
}

#[test]
fn what_fills_a_placeholder_is_not_read_as_one() {
    let seen = first_look(r#""bob": (name: "{people}", starts: "west")"#, r#""look.people": "{{{people}}}""#);
    assert!(seen.contains(" {{people}} "), "{seen}");
}

#[test]
fn an_amended_command_is_typed_and_completed_in_its_new_words() {
    let story = story(
        r#"characters: {"ada": (player: true, starts: "west")},
        phrases: {"typed.journal": "Carnet, c", "journal.empty": "Rien."}"#,
    );
    let mut session = play_session(Drama::new(&story, 1, Mode::None));
    assert_eq!(session.completions("car"), ["carnet"]);
    for (typed, is_answered) in [("carnet", true), ("C", true), ("journal", false)] {
        session.enter(typed).unwrap();
        assert_eq!(session.log().last().unwrap().text == "Rien.", is_answered, "{typed}");
    }
}

#[test]
fn a_mistake_in_a_phrase_is_an_error_at_its_place() {
    for (phrase, place, message, hint) in [
        (r#""look.thngs": "x""#, "look.thngs", "no phrase is called `look.thngs`", "look.things"),
        (r#""look.thngs": (amends: true, text: "x")"#, "look.thngs", "is called `look.thngs`", "look.things"),
        (r#""look.things": "See {thngs}.""#, "thngs}", "has no placeholder `thngs`", "`things`"),
        (r#""move.enters": "{zzz}""#, "zzz", "has no placeholder `zzz`", "it has `{who}` and `{room}`"),
        (r#""event.the_end": "{zzz}""#, "zzz", "has no placeholder `zzz`", "it has none"),
        (r#""look.things": "{things.their}""#, "things.their", "has no pronouns", ""),
        (r#""look.room": "{room.size}""#, "room.size", "only a pronoun", "`room.their`"),
        (r#""look.room": "a } b""#, "} b", "this brace has no partner", ""),
        (r#""look.exits": (text: "a", many: "b")"#, "many", "has no field `many`", "no name, list or count"),
        (r#""look.things": (one: "a")"#, "(one", "both `one` and `many`", ""),
        (r#""hint.promt": "x""#, "hint.promt", "no phrase is called `hint.promt`", "hint.prompt"),
        (r#""look.things": 3"#, "3", "expected text", ""),
    ] {
        let source = format!("Story(format: 1, {HOUSE} phrases: {{\n{phrase}\n}})");
        let error = callboard::compile(&source).unwrap_err();
        let [found]: &[Diagnostic; 1] = error.diagnostics[..].try_into().unwrap_or_else(|_| panic!("{error}"));
        assert!(found.message.contains(message), "{error}");
        assert!(found.hint.as_deref().unwrap_or_default().contains(hint), "{error}");
        let line = source.lines().nth(found.line - 1).unwrap();
        assert!(line[found.column - 1..].starts_with(place), "{error}");
    }
}

#[test]
fn a_story_may_have_names_of_its_own_that_phrases_use() {
    let mut play = Play::of(
        r#"things: {"phrases": (starts: "west")}, variables: {"people": 2},
        plot: {"opening": (then: "narrate(`{phrases}, {people}`)")}"#,
    );
    assert_eq!(play.run(1.0).each("narration", "text"), ["The phrases, 2"]);
}

#[test]
fn the_curtain_call_knows_a_direction_by_its_name() {
    let story = BELL_HOUSE.replace(r#""beckon": ("#, r#""beckon": (name: "the owls", "#);
    let seen = shown(&story, "(phrases: {})", TYPED, |letter| letter).to_lowercase();
    assert!(seen.contains("the owls") && !seen.contains("beckon"), "{seen}");
}
