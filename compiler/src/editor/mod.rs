//! Compiling for an editor: past mistakes of syntax, and keeping what is known about each place.
//!
//! `tokens` and `layout` read RON into a `ron_value`, however broken it is. `recovery` uses them to save what it can
//! of a file, and `symbols` lists the story's names. `cache` spares parsing a file that has not changed.
//!
//! Nothing else in the compiler calls into this folder.

mod cache;
mod layout;
mod recovery;
mod ron_value;
mod symbols;
mod tokens;

use std::path::Path;
use std::sync::Arc;

pub use cache::ParseCache;
pub use layout::lay_out;
pub use ron_value::{Item, RonValue};
pub use symbols::{Implied, Parameter, Symbol};
pub use tokens::Form;
pub use unicode_ident::is_xid_continue as is_name_letter;

use crate::diagnostic::{Report, Severity};
pub use crate::note::{Mention, Note};
use crate::passes::{self, ConditionFile};
pub use crate::read::standard_parts;
use crate::read::{self, Finder, Library, Source, StoryFiles};
use crate::script;
pub use crate::span::Span;
use crate::translation::Translator;
use recovery::TolerantReader;

/// All that the compiler can tell of a story, however many mistakes it has.
#[derive(Debug, Default)]
pub struct Analysis {
    /// Each file's name and text, by the number that a [`Span`] has for it. Lines end with a line feed alone.
    pub files: Vec<(Arc<str>, Arc<str>)>,
    /// In the order of their places in the files.
    pub findings: Vec<Finding>,
    pub symbols: Vec<Symbol>,
    pub notes: Vec<(Span, Note)>,
}

/// An error or a warning.
#[derive(Clone, Debug)]
pub struct Finding {
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
}

/// The functions that Yarn has besides the story's.
pub fn yarn_functions() -> impl Iterator<Item = &'static str> {
    passes::YARN_FUNCTIONS.into_iter().map(|(name, ..)| name)
}

/// Compiles a story for an editor. If its files can be read, it has just the findings that any other compile gives.
///
/// The names in the `outside` conditions are indexed too, but their mistakes are not reported.
pub fn analyse(
    files: &dyn StoryFiles,
    story: &Path,
    library: &dyn Library,
    outside: &[ConditionFile<'_>],
    cache: &ParseCache,
) -> Analysis {
    let (report, reader) = (Report::for_editor(), TolerantReader::new(cache));
    let finder = Finder::new(files, library);
    let source = Source::File(story.to_owned());
    // Each stage is kept apart, because the passes hold back once any error has been reported.
    let (mut outline, mut found) =
        report.apart(|| read::gather(&source, &finder, &reader, script::reserved_names(), &report));
    let scripts = cache.scripts_for(&report);
    let ((story, _, names), mut found_later) = report.apart(|| {
        read::settle(&mut outline, &report);
        passes::run(&outline, None, &Translator::none(&report), &scripts.parser)
    });
    let damage = reader.finish(&found, &outline, &report);
    found_later.retain(|(span, message), _| !damage.explains(*span, message));
    found.extend(found_later);
    report.apart(|| passes::note_mentions(&outline, &names, &damage.roots, outside, &scripts.parser, &report));

    let notes = report.take_notes();
    let (_, files, uses) = report.finish();
    let finding = |((span, message), (severity, hint))| Finding { span, severity, message, hint };
    Analysis {
        findings: found.into_iter().map(finding).collect(),
        symbols: symbols::all(
            &symbols::Sources { outline: &outline, names: &names, story: &story, files: &files },
            &uses,
            &notes,
        ),
        files: files.into_iter().map(|file| (file.name, file.text)).collect(),
        notes,
    }
}
