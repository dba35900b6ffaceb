//! The standard library's files.

use std::borrow::Cow;
use std::sync::LazyLock;

use rust_embed::Embed;

use super::parse;
use super::scripts::parse_functions;
use crate::diagnostic::Report;

/// The sections whose names a story may borrow from the standard library, besides its `functions`.
const SECTIONS: [&str; 7] = ["kinds", "actions", "operators", "verbs", "lines", "conversations", "phrases"];

#[derive(Embed)]
#[folder = "std"]
struct Files;

/// `std:living` is `living.ron`, and `core.rhai` and `phrases.ron` are part of every story.
pub fn read(file: &str) -> Option<Cow<'static, [u8]>> {
    Some(Files::get(file)?.data)
}

/// The parts that a story can include.
pub fn parts() -> Vec<String> {
    Files::iter().filter_map(|file| Some(file.strip_suffix(".ron")?.to_owned())).collect()
}

/// A hint that names the part to include, if one defines this name in one of these sections.
pub fn hint_to_include(sections: &[&str], name: &str) -> Option<String> {
    let found = DEFINITIONS.iter().find(|it| it.name == name && sections.contains(&it.section))?;
    Some(format!("the standard library has one: include \"std:{}\"", found.part))
}

/// The id of every phrase of every part, whether or not a story includes it.
pub fn library_phrase_ids() -> impl Iterator<Item = &'static str> {
    DEFINITIONS.iter().filter(|it| it.section == "phrases").map(|it| it.name.as_str())
}

static DEFINITIONS: LazyLock<Vec<Definition>> =
    LazyLock::new(|| Files::iter().filter_map(|file| definitions_in(&file)).flatten().collect());

struct Definition {
    part: String,
    section: &'static str,
    name: String,
}

/// A file of functions belongs to the part of the same name.
fn definitions_in(file: &str) -> Option<Vec<Definition>> {
    let (report, (part, extension)) = (&Report::default(), file.split_once('.')?);
    let file = report.add_file(file, String::from_utf8_lossy(&read(file)?).into());
    let definition = |section, name: &str| Definition { part: part.to_owned(), section, name: name.to_owned() };
    if extension == "rhai" {
        return Some(parse_functions(file, report).iter().map(|it| definition("functions", &it.name)).collect());
    }
    let root = parse::parse(file, report)?;
    let of_section = |section| {
        let entries = root.peek(section).into_iter().flat_map(|node| node.entries(report));
        entries.map(move |entry| definition(section, &entry.key.value))
    };
    Some(SECTIONS.into_iter().flat_map(of_section).collect())
}
