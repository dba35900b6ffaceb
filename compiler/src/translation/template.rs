//! Writing a gettext template, with notes for the translator.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use callboard_model::{Story, listed, on_one_line};

use super::original::{Filling, Original, Usage};
use crate::diagnostic::{Report, line_start};
use crate::voices::spoken_wordings;

const ADVICE: &str = "\
# Keep each {placeholder} as it is. It can be moved, or left out by writing {placeholder?}.
# Words can agree with one: {thing? f+plural=ouvertes|f=ouverte|plural=ouverts|ouvert}, {count? one=pomme|pommes}.
# What is left empty comes from the standard library's translation, if it has one in this Language, or else is shown in
# the original. Callboard's manual has more, under Translating.
#
";
const HEADER: &str = "\
PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE
Last-Translator: FULL NAME <EMAIL@ADDRESS>
Language-Team: LANGUAGE <LL@li.org>
Language: \nMIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: 8bit
Plural-Forms: nplurals=2; plural=(n != 1);
";
/// The most speakers that are named, and the most letters of a script that are quoted.
const MOST_SPEAKERS: usize = 5;
const LONGEST_QUOTED: usize = 200;

/// The story's own words come first, in the order written, and then the standard library's. Places are given from `folder`.
pub fn write_template(mut originals: Vec<Original>, story: &Story, folder: &Path, report: &Report) -> String {
    let is_rule = |original: &Original| matches!(original.usage, Usage::Rule(_));
    originals.sort_by_key(|original| {
        (is_rule(original) || report.is_standard(original.span), !is_rule(original), original.span)
    });
    let speakers = speakers(story);
    let title = if story.title.is_empty() { "story".to_owned() } else { on_one_line(&story.title) };
    let header = field("msgstr", &format!("Project-Id-Version: {title}\n{HEADER}"));
    let mut template = format!("{ADVICE}msgid \"\"\n{header}");
    for mut original in originals {
        original.speaker = original.speaker.or_else(|| speakers.get(&original.id).cloned());
        template += "\n";
        template += &entry(&original, folder, report);
    }
    template
}

/// Who may say each line, conversation and piece of gossip, by its id, unless that could be very many.
fn speakers(story: &Story) -> BTreeMap<String, String> {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    for spoken in spoken_wordings(story) {
        let line = &story.lines[spoken.line].id;
        let id = match line.rsplit_once('.') {
            Some((fact, "gossip")) => format!("facts.{fact}.gossip"),
            Some((conversation, _)) => format!("conversations.{conversation}"),
            None => format!("lines.{line}"),
        };
        names.entry(id).or_default().insert(story.entities[spoken.who.entity()].name.as_str());
    }
    let few = names.into_iter().filter(|(_, names)| names.len() <= MOST_SPEAKERS);
    few.map(|(id, names)| (id, listed(&Vec::from_iter(names), "or"))).collect()
}

fn entry(original: &Original, folder: &Path, report: &Report) -> String {
    let mut entry: String = notes(original, report).iter().map(|note| format!("#. {}\n", as_comment(note))).collect();
    if !matches!(original.usage, Usage::Rule(_)) {
        let origin = report.origin(original.span);
        let file = Path::new(&*origin.file);
        let file = as_comment(&file.strip_prefix(folder).unwrap_or(file).to_string_lossy());
        entry += &format!("#: {file}:{}\n", origin.line);
    }
    entry += &field("msgctxt", &original.id);
    entry += &field("msgid", &original.words);
    match &original.plural {
        Some(plural) => entry + field("msgid_plural", plural).as_str() + "msgstr[0] \"\"\nmsgstr[1] \"\"\n",
        None => entry + "msgstr \"\"\n",
    }
}

fn notes(original: &Original, report: &Report) -> Vec<String> {
    let usage = match original.usage {
        Usage::Sentence | Usage::Plain => None,
        Usage::Label => Some("An id, which is shown as these words."),
        Usage::Name => {
            Some("A name, with its article. Note its gender and number after it: la boîte [f], les gants [m, plural]")
        }
        Usage::Yarn => Some("A line of Yarn. Keep what is in braces, and the names of its [markers]."),
        Usage::Value => Some("A value, which is translated only where it is shown."),
        Usage::TypedWords => {
            Some("What a player can type for this, with commas between. Give as many as you like, or - for none.")
        }
        Usage::TypedPatterns => Some(
            "Ways to type this, with | between and the usual one first. Give as many as you like. ... is any words.",
        ),
        Usage::Rule(explanation) => Some(explanation),
    };
    let speaker = original.speaker.as_ref().map(|speaker| format!("Speaker: {speaker}"));
    let placeholders =
        original.placeholders.iter().map(|(name, filling)| format!("{{{name}}} is {}", described(filling)));
    speaker
        .into_iter()
        .chain(comment_above(original, report))
        .chain(usage.map(String::from))
        .chain(placeholders)
        .collect()
}

fn described(filling: &Filling) -> String {
    match filling {
        Filling::Name => "a name, with its article.".into(),
        Filling::Names => "a list of one or more names.".into(),
        Filling::Pronoun => "a pronoun, which may be left out.".into(),
        Filling::Number => "a number.".into(),
        Filling::Time => "a time, such as 1:30.".into(),
        Filling::Words => "some words, which are translated apart or are the player's own.".into(),
        Filling::Value => "worked out in play.".into(),
        Filling::Script(script) => {
            let quoted: String = on_one_line(script).chars().take(LONGEST_QUOTED).collect();
            format!("what this gives, whose own words are translated apart: {quoted}")
        }
    }
}

/// A comment on the line before some words is the writer's note on them.
fn comment_above(original: &Original, report: &Report) -> Option<String> {
    let text = report.text_of(original.span.file);
    let before = &text[..line_start(&text, report.origin(original.span).line)];
    let comments = before.lines().rev().map_while(|line| line.trim_start().strip_prefix("//"));
    let comment = comments.fold(String::new(), |later, line| format!("{line} {later}"));
    Some(comment).filter(|comment| !comment.trim().is_empty() && !matches!(original.usage, Usage::Rule(_)))
}

/// A keyword and its string, which goes on to a new line after each line break.
fn field(keyword: &str, value: &str) -> String {
    let quoted = |line: &str| format!("\"{}\"\n", line.chars().map(escaped).collect::<String>());
    let lines: Vec<_> = value.split_inclusive('\n').map(quoted).collect();
    format!("{keyword} {}{}", if lines.len() == 1 { "" } else { "\"\"\n" }, lines.concat())
}

/// A letter as it is written between quotes. A template is printed, so it must hold nothing that a terminal would obey.
fn escaped(letter: char) -> String {
    match letter {
        '\\' | '"' | '\n' | '\t' | '\r' => letter.escape_default().to_string(),
        _ if letter.is_control() => letter.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        _ => letter.to_string(),
    }
}

/// Some text for a comment, which is one line long and has no escapes.
fn as_comment(text: &str) -> String {
    on_one_line(text).replace(char::is_control, "\u{fffd}")
}
