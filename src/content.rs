//! Finding stories: on disk, or among those built in.

use std::borrow::Cow;
use std::path::Path;

use callboard_runtime::{Check, Compilation, Condition, ConditionFile, Library, Source, Story, StoryError, StoryFiles};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "stories"]
#[prefix = "stories/"]
struct Stories;

#[derive(Embed)]
#[folder = "worlds"]
#[prefix = "worlds/"]
struct Worlds;

/// The stories and worlds that are built in, as the compiler reads them.
#[doc(hidden)]
pub struct BuiltIn;

impl Library for BuiltIn {
    fn read(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        Some(Stories::get(path).or_else(|| Worlds::get(path))?.data)
    }
}

/// A path or, where no such path exists, a built-in story or world.
fn source(name: &Path) -> Source {
    let built_in = [format!("stories/{}/story.ron", name.display()), format!("worlds/{}.ron", name.display())];
    match built_in.into_iter().find(|path| BuiltIn.read(path).is_some()) {
        Some(path) if !name.exists() => Source::BuiltIn(path),
        _ => Source::File(name.to_owned()),
    }
}

/// The names of the stories that are built in.
pub fn built_in_stories() -> Vec<String> {
    let name = |path: Cow<'_, str>| Some(path.strip_prefix("stories/")?.strip_suffix("/story.ron")?.to_owned());
    Stories::iter().filter_map(name).collect()
}

/// Every file of a built-in story, by its path within the story's folder, with any built-in world that it names.
#[doc(hidden)]
pub fn built_in_files(story: &str) -> Option<Vec<(String, Vec<u8>)>> {
    let folder = format!("stories/{story}/");
    let main = String::from_utf8(BuiltIn.read(&format!("{folder}story.ron"))?.into_owned()).ok()?;
    let is_named = |name: &str| main.contains(&format!("world: \"{}\"", name.trim_end_matches(".ron")));
    let file = |path: Cow<'_, str>| {
        let name = path.strip_prefix(&folder).or_else(|| path.strip_prefix("worlds/").filter(|name| is_named(name)))?;
        Some((name.to_owned(), BuiltIn.read(&path)?.into_owned()))
    };
    Some(Stories::iter().chain(Worlds::iter()).filter_map(file).collect())
}

/// Compiles the story in a file, in a folder with a `story.ron` or, where there is no such path, built in under
/// that name.
///
/// # Errors
/// If it cannot be read, or has mistakes.
pub fn load(story: impl AsRef<Path>) -> Result<Story, StoryError> {
    Story::compile(&source(story.as_ref()), &BuiltIn)
}

/// Loads a story as [`load`] does, in another language.
///
/// `language` is the path of a gettext PO file, or a tag such as `fr`, which names `fr.po` in the story's folder.
/// Whatever the file lacks comes from the standard library's translation, or else is as it was written.
///
/// # Errors
/// If the story or the translation cannot be read, or has mistakes.
pub fn load_translated(story: impl AsRef<Path>, language: &str) -> Result<Story, StoryError> {
    Story::compile_in_language(&source(story.as_ref()), &BuiltIn, Some(language))
}

/// A gettext template of a story's words.
#[doc(hidden)]
pub fn template(story: &Path) -> Result<String, StoryError> {
    Story::template(&source(story), &BuiltIn)
}

/// The same as [`load`], with the conditions in another file.
#[doc(hidden)]
pub fn load_with_conditions(
    story: &Path,
    conditions: &ConditionFile<'_>,
) -> Result<(Story, Vec<Condition>), StoryError> {
    Condition::compile(&source(story), &BuiltIn, conditions)
}

/// Compiles a story from its text. It can include the standard library and name a built-in world, but no file.
///
/// # Errors
/// If it has mistakes.
pub fn compile(text: &str) -> Result<Story, StoryError> {
    Story::compile(&Source::Text(text.to_owned()), &BuiltIn)
}

/// Compiles the story or world at a path among some files, and reports on its mistakes, its files and its names. It
/// can include the standard library and name a built-in world.
///
/// ```
/// let files = callboard::MemoryFiles::from_iter([
///     ("story.ron", r#"Story(format: 1, title: "Alone", world: "cell")"#),
///     ("cell.ron", r#"World(format: 1, plan: "c..", legend: {"c": "cell"}, rooms: {"cell": ()})"#),
/// ]);
/// let story = callboard::compile_from(&files, "story.ron").into_story()?;
/// assert_eq!(story.name_of("cell"), Some("the cell"));
/// # Ok::<(), callboard::StoryError>(())
/// ```
pub fn compile_from(files: &dyn StoryFiles, story_or_world: impl AsRef<Path>) -> Compilation {
    Compilation::of(files, &Source::File(story_or_world.as_ref().to_owned()), &BuiltIn, None)
}

/// Compiles a story as [`compile_from`] does, in another language.
///
/// `language` is as for [`load_translated`], and its file is looked for among the `files`.
pub fn compile_translated_from(files: &dyn StoryFiles, story: impl AsRef<Path>, language: &str) -> Compilation {
    Compilation::of(files, &Source::File(story.as_ref().to_owned()), &BuiltIn, Some(language))
}

/// Reports on a story or a world, found as [`load`] finds it. It plays nothing, so no ending is shown to be reachable.
pub fn check(story_or_world: impl AsRef<Path>) -> Check {
    Check::of(&source(story_or_world.as_ref()), &BuiltIn)
}

/// Reports on a story as [`check`] does, and on a translation of it: what that lacks, what is stale, and what has the
/// wrong placeholders.
///
/// `language` is as for [`load_translated`].
pub fn check_translated(story: impl AsRef<Path>, language: &str) -> Check {
    Check::in_language(&source(story.as_ref()), &BuiltIn, Some(language))
}
