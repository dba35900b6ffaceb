//! Callboard's compiler: story files to one [`Story`], or diagnostics. This crate is internal: use `callboard`.
//!
//! | Module | Job | Imports |
//! |---|---|---|
//! | `span`, `diagnostic` | Places in files, and the report that collects mistakes | |
//! | `read` | Files to an *outline*: every definition as it was written, with its place | `diagnostic` |
//! | `names`, `index` | The id of each name; where each is defined and used | `read` |
//! | `map` | The outline's plan, solids or Tiled map to a grid of cells | `read` |
//! | `translation` | What the passes ask for the words of another language; templates | `read`, `voices` |
//! | `script` | Scripts to checked expressions | `names`, `translation` |
//! | `voices` | A compiled story to who may say what | |
//! | `passes` | Each section of the outline to a table of the story | all above |
//! | `editor` | A compile that goes on past mistakes of syntax, and keeps the `note`s that an editor needs | all above |

mod diagnostic;
pub mod editor;
mod index;
mod map;
mod names;
mod note;
mod passes;
mod read;
mod script;
mod span;
mod translation;
mod voices;

use std::path::Path;

use callboard_model::{Expr, Story};
use tracing::field::Empty;

use diagnostic::Report;
pub use diagnostic::{Diagnostic, Severity};
pub use index::{Definition, NameIndex};
pub use passes::ConditionFile;
pub use read::{DiskFiles, FORMAT, FilesUsed, Garbled, Library, MemoryFiles, NoLibrary, Source, StoryFiles, decode};
use read::{Finder, ScriptParser};
pub use script::question;
pub use span::SourceSpan;
pub use translation::Coverage;
use translation::{Purpose, Translator};
pub use voices::{SpokenWording, spoken_wordings};

/// What came of compiling.
#[derive(Debug)]
pub struct Compiled {
    /// None if there are errors.
    pub story: Option<Story>,
    /// Those of the [`ConditionFile`], if one was given.
    pub conditions: Vec<Expr>,
    /// Whether the file is a world alone, rather than a story.
    pub is_world: bool,
    /// For a Tiled map, how many cells are not empty, summed over its layers.
    pub tiles: Option<usize>,
    /// For a Tiled map, how many objects it has.
    pub objects: Option<usize>,
    /// How much of the story its translation covers, if that was to be checked.
    pub coverage: Option<Coverage>,
    /// In the order of their places in the files.
    pub diagnostics: Vec<Diagnostic>,
    pub files: FilesUsed,
    pub index: NameIndex,
}

/// What is compiled together with a story.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras<'a> {
    /// Conditions that are written outside it.
    pub conditions: Option<&'a ConditionFile<'a>>,
    /// The tag or the path of a translation.
    pub language: Option<&'a str>,
    /// Whether to report what that translation lacks, and to refuse an entry of it that cannot be used.
    pub checks_translation: bool,
}

/// Compiles a story or a world whose own files, if it has any, are on disk.
pub fn compile(source: &Source, library: &dyn Library) -> Compiled {
    compile_from(&DiskFiles, source, library)
}

/// Compiles a story or a world, reporting every mistake that it can find in one go.
pub fn compile_from(files: &dyn StoryFiles, source: &Source, library: &dyn Library) -> Compiled {
    compile_with(files, source, library, Extras::default())
}

/// Compiles a story together with its extras.
pub fn compile_with(files: &dyn StoryFiles, source: &Source, library: &dyn Library, extras: Extras<'_>) -> Compiled {
    let span = tracing::info_span!("compile", story = source.name(), files = Empty, diagnostics = Empty).entered();
    let report = Report::default();
    let finder = Finder::new(files, library);
    let outline =
        tracing::debug_span!("read").in_scope(|| read::load(source, &finder, script::reserved_names(), &report));
    let open = |language| Translator::open(language, source, &finder, &report);
    let purpose = if extras.checks_translation { Purpose::Check } else { Purpose::Play };
    let translator = extras.language.map_or_else(|| Translator::none(&report), open).begin(&outline, purpose);
    // A file that could not be read would make everything that it declares seem missing.
    let lowered = (!report.has_errors()).then(|| {
        tracing::debug_span!("passes")
            .in_scope(|| passes::run(&outline, extras.conditions, &translator, &ScriptParser::default()))
    });
    let coverage = translator.finish(lowered.as_ref().and_then(|(story, ..)| story.translation.tag.as_deref()));
    let (story, conditions) =
        lowered.filter(|_| !report.has_errors()).map(|(story, conditions, _)| (story, conditions)).unzip();
    let conditions = conditions.unwrap_or_default();
    let (tiles, objects) = outline.tiled.as_ref().map(|drawing| (drawing.tiles, drawing.objects)).unzip();
    let (diagnostics, texts, uses) = report.finish();
    span.record("files", texts.len()).record("diagnostics", diagnostics.len());
    tracing::debug!(ok = story.is_some(), "compiled");
    let index = NameIndex::new(&outline, uses, texts);
    Compiled {
        story,
        conditions,
        is_world: outline.is_world,
        tiles,
        objects,
        coverage,
        diagnostics,
        files: finder.finish(),
        index,
    }
}

/// A gettext template of all that a player of a story can be shown or can type.
///
/// # Errors
/// The story's diagnostics, if it has mistakes.
pub fn template(source: &Source, library: &dyn Library) -> Result<String, Vec<Diagnostic>> {
    let (report, finder) = (Report::default(), Finder::new(&DiskFiles, library));
    let outline = read::load(source, &finder, script::reserved_names(), &report);
    let translator = Translator::none(&report).begin(&outline, Purpose::Template);
    let lowered = (!report.has_errors()).then(|| passes::run(&outline, None, &translator, &ScriptParser::default()));
    let originals = translator.into_originals();
    let Some((story, ..)) = lowered.filter(|_| !report.has_errors()) else { return Err(report.finish().0) };
    let main_file = report.origin(outline.span).file;
    let folder = Path::new(&*main_file).parent().unwrap_or(Path::new(""));
    Ok(translation::write_template(originals, &story, folder, &report))
}

/// The files on disk that compiling a story in a language would use, found without running the passes.
pub fn files_used(path: &Path, language: Option<&str>) -> FilesUsed {
    let (source, finder, report) =
        (Source::File(path.to_owned()), Finder::new(&DiskFiles, &NoLibrary), Report::default());
    read::load(&source, &finder, script::reserved_names(), &report);
    language.into_iter().for_each(|language| _ = read::languages::own_file(language, &source, &finder, &report));
    finder.finish()
}
