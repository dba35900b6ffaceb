//! Templates, and stories played in translation.

mod checking;
mod every_word;
mod french;
mod grammar;
mod standard_french;

use std::fs;
use std::path::{Path, PathBuf};

use callboard::{Drama, Mode, Story};

use crate::support::play_session;

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn translated(story: impl AsRef<Path>, language: &str) -> Story {
    callboard::load_translated(story, language).unwrap_or_else(|error| panic!("{error}"))
}

/// A folder with some files in it.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// An entry of a template.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    id: String,
    /// Its words, and any for many.
    forms: Vec<String>,
    comments: String,
}

fn entries(story: impl AsRef<Path>) -> Vec<Entry> {
    let template = callboard::template(story.as_ref()).unwrap_or_else(|error| panic!("{error}"));
    let entry = |written: &str| {
        let mut entry = Entry::default();
        for line in written.lines().take_while(|line| !line.starts_with("msgstr")) {
            let string = || serde_json::from_str::<String>(&line[line.find('"').unwrap()..]).unwrap();
            match line.split(' ').next().unwrap() {
                "#." | "#:" => entry.comments += &format!("{line}\n"),
                "msgctxt" => entry.id = string(),
                "msgid" | "msgid_plural" => entry.forms.push(string()),
                _ => entry.forms.last_mut().unwrap().push_str(&string()),
            }
        }
        entry
    };
    template.split("\n\n").skip(1).map(entry).collect()
}

impl Entry {
    /// As a PO file has it, with each of its forms translated.
    fn filled(&self, translate: impl Fn(&str) -> String) -> String {
        let quoted = |words: &str| serde_json::to_string(words).unwrap();
        let heading = format!("msgctxt {}\nmsgid {}\n", quoted(&self.id), quoted(&self.forms[0]));
        match &self.forms[..] {
            [one, many] => {
                let [first, second] = [one, many].map(|form| quoted(&translate(form)));
                format!("{heading}msgid_plural {}\nmsgstr[0] {first}\nmsgstr[1] {second}\n\n", quoted(many))
            }
            _ => format!("{heading}msgstr {}\n\n", quoted(&translate(&self.forms[0]))),
        }
    }
}

/// Types each command in turn, and checks that what it shows has some words. Spaces that do not break count as spaces.
fn assert_replies(story: &Story, turns: &[(&str, &str)]) {
    let mut session = play_session(Drama::new(story, 1, Mode::None));
    for (typed, expected) in turns {
        let before = session.log().len();
        session.enter(typed).unwrap();
        let shown: Vec<_> = session.log()[before..].iter().skip(1).map(|paragraph| paragraph.text.as_str()).collect();
        let shown = shown.join("\n").replace('\u{a0}', " ");
        assert!(shown.contains(expected), "`{typed}` should show `{expected}`, but shows:\n{shown}");
    }
}
