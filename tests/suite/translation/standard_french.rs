//! The French keeps up with the standard library and the starter story.

use std::collections::BTreeSet;
use std::fs;

use super::{Entry, entries, folder_of, in_checkout};

/// It answers each of the verbs of `std:dialogue`, which would otherwise be left out.
const YARN: &str = "title: bob\n---\n<<stop>>\n===\ntitle: Topic\nwith: bob\nask: bob\ntell: bob\n---\n<<stop>>\n===\n";

/// A story for each part of the library by itself, since one part may replace another's verbs.
fn a_story_for_each_part() -> tempfile::TempDir {
    let folder = folder_of(&[("talk.yarn", YARN), ("lone_script.yarn", "title: Start\n---\n<<stop>>\n===\n")]);
    for file in fs::read_dir(in_checkout("compiler/std")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let includes = match name.strip_suffix(".ron") {
            None | Some("lone_script") => continue,
            Some("dialogue") => r#"["std:player", "talk.yarn"]"#.to_owned(),
            Some(part) => format!(r#""std:{part}""#),
        };
        let story = format!(
            r#"Story(format: 1, include: {includes}, plan: "www", legend: {{"w": "west"}}, rooms: {{"west": ()}},
            characters: {{"ada": (player: true, starts: "west"), "bob": (starts: "west")}})"#
        );
        fs::write(folder.path().join(name), story).unwrap();
    }
    folder
}

/// An entry's lines as far as its translation.
fn heading(entry: &Entry) -> String {
    entry.filled(|_| String::new()).split("msgstr").next().unwrap().to_owned()
}

#[test]
fn the_french_has_all_of_the_standard_library_and_nothing_else() {
    let (folder, french) =
        (a_story_for_each_part(), fs::read_to_string(in_checkout("compiler/languages/fr.po")).unwrap());
    let stories = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    let mut wanted = BTreeSet::new();
    for story in stories.filter(|story| !story.ends_with("talk.yarn")) {
        let is_standard = |entry: &Entry| entry.comments.contains("#: std:") || entry.id.starts_with("grammar.");
        wanted
            .extend(entries(&story).into_iter().filter(is_standard).map(|it| Entry { comments: String::new(), ..it }));
        let faults =
            callboard::check_translated(&story, "fr").diagnostics.into_iter().filter(|it| it.file == "std:fr.po");
        assert_eq!(faults.map(|fault| format!("{fault}\n")).collect::<String>(), "");
    }
    let written: BTreeSet<_> = french
        .split("\n\n")
        .skip(1)
        .filter(|entry| entry.lines().all(|line| !line.starts_with("msgstr") || !line.ends_with(" \"\"")))
        .map(|entry| entry.split("msgstr").next().unwrap().to_owned())
        .collect();
    let missing: String = wanted
        .iter()
        .filter(|entry| !written.contains(&heading(entry)))
        .map(|entry| entry.filled(|_| String::new()))
        .collect();
    assert!(
        missing.is_empty(),
        "translate these, and add them to compiler/languages/fr.po, each string on one line:\n\n{missing}"
    );
    let unused: Vec<_> = written.difference(&wanted.iter().map(heading).collect()).cloned().collect();
    assert!(unused.is_empty(), "take these out of compiler/languages/fr.po:\n\n{}", unused.join("\n"));
}

#[test]
fn the_french_has_all_of_the_starter_story() {
    let check = callboard::check_translated(in_checkout("stories/starter.ron"), "fr");
    assert!(check.diagnostics.is_empty(), "mend stories/fr.po:\n{}", check.diagnostics[0]);
    assert_eq!(check.translation.unwrap().missing, 0);
}
