//! Finding the files of a translation: the story's own, and the standard library's.

use std::path::Path;

use rust_embed::Embed;

use super::loader::read_alone;
use super::{Finder, Source};
use crate::diagnostic::{Report, Span};

/// The standard library in other languages, each as `TAG.po`.
#[derive(Embed)]
#[folder = "languages"]
struct StandardLanguages;

/// A story's own translation, which has been added to the report.
pub struct LanguageFile {
    pub file: usize,
    /// The tag or the path that finds it from any folder.
    pub source: String,
    /// Its name, less its folder and its extension.
    pub stem: String,
}

/// Whether this is a language's tag, such as `fr` or `pt-BR`, and not a path.
pub fn is_a_tag(language: &str) -> bool {
    !language.is_empty() && language.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_@".contains(letter))
}

/// Whether it is a tag that starts with a language's code, as `fr_CA` does and `French` does not.
pub fn names_a_language(tag: &str) -> bool {
    is_a_tag(tag) && tag.split(['-', '_', '@']).next().is_some_and(|code| (2..=3).contains(&code.len()))
}

/// The names that a language's file may have, the most particular first.
fn file_names(tag: &str) -> [String; 4] {
    let general = tag.split(['-', '_', '@']).next().unwrap_or_default().to_lowercase();
    [tag, &tag.replace('-', "_"), &tag.replace('_', "-"), &general].map(|name| format!("{name}.po"))
}

/// Reads the file that a tag or a path names. A story need have none in a language that the standard library has.
pub fn own_file(language: &str, story: &Source, finder: &Finder<'_>, report: &Report) -> Option<LanguageFile> {
    let story = finder.resolve(story.clone());
    let beside = |name: &str| finder.neighbour(&story, name);
    let places: Vec<_> = match is_a_tag(language) {
        true => file_names(language).iter().filter_map(|name| beside(name)).collect(),
        false => [Source::File(language.into())].into_iter().chain(beside(language)).collect(),
    };
    let Some(found) = places.iter().find(|place| finder.exists(place)) else {
        let name = places.first().map_or_else(|| language.to_owned(), Source::name);
        if !is_a_tag(language) || standard_name(language).is_none() {
            let message = format!("there is no translation `{language}`: there is no such file as `{name}`");
            let hint = "`callboard strings` prints a template to make one from";
            report.error_with(Span::start_of(report.add_file(&name, "".into())), message, hint);
        }
        return None;
    };
    let source = if is_a_tag(language) { language.to_owned() } else { finder.identity(found).name() };
    let stem = Path::new(&found.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Some(LanguageFile { file: read_alone(found, finder, report)?, source, stem })
}

/// Adds the standard library's translation to the report, if it has one.
pub fn standard_file(tag: &str, report: &Report) -> Option<usize> {
    let name = standard_name(tag)?;
    let text = String::from_utf8_lossy(&StandardLanguages::get(&name)?.data).into();
    Some(report.add_file(&format!("std:{name}"), text))
}

fn standard_name(tag: &str) -> Option<String> {
    file_names(tag).into_iter().find(|name| StandardLanguages::iter().any(|known| known == *name))
}
