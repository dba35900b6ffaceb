//! The folder that holds a story's recordings, and the list of them that the story includes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use callboard_runtime::stable_hash;
use lofty::config::ParseOptions;
use lofty::file::AudioFile;
use lofty::probe::Probe;
use serde::{Deserialize, Serialize};

use super::script::{Script, ScriptLine};
use crate::failure::Failure;
use crate::files;

/// The kinds of file that an actor's recording may be. The first that is there is used, so a small one beats its master.
const EXTENSIONS: [&str; 6] = ["opus", "ogg", "m4a", "mp3", "flac", "wav"];
/// How many of a line's words are put in its file's name.
const WORDS_IN_A_NAME: usize = 4;
/// The largest list that is read, in bytes, which is the compiler's limit too.
const LIST_LIMIT: u64 = 16 << 20;
const HEADING: &str = "// Written by `callboard voice`, which replaces any edits.";

/// One recording. It has no `who` or `text` if a line names it as its `asset`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Take {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    who: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    asset: String,
    seconds: f64,
}

impl Take {
    pub fn is_of(&self, line: &ScriptLine) -> bool {
        self.asset == line.file || (self.who == line.who && self.text == line.text)
    }
}

#[derive(Deserialize)]
struct List {
    takes: Vec<Take>,
}

/// The asset that a speech program made for each speaker's words.
pub type Rendered = BTreeMap<(String, String), String>;

pub struct VoicesFolder {
    /// The story's folder, from which assets are named.
    root: PathBuf,
    name: String,
}

impl VoicesFolder {
    /// It is `voices`, or `NAME-voices` for a story in a file of another name, which may share its folder with others.
    pub fn of(story: &Path) -> Self {
        if !story.is_file() {
            return Self { root: story.to_owned(), name: "voices".into() };
        }
        let stem = story.file_stem().unwrap_or_default().to_string_lossy();
        let name = if stem == "story" { "voices".into() } else { format!("{stem}-voices") };
        Self { root: story.parent().unwrap_or(story).to_owned(), name }
    }

    pub fn path_of(&self, asset: &str) -> PathBuf {
        self.root.join(asset)
    }

    pub fn list_name(&self) -> String {
        format!("{}/takes.ron", self.name)
    }

    /// It depends only on the speaker and the words, so it outlasts any other edit.
    pub fn name_for_actor(&self, who: &str, text: &str) -> String {
        let hash = stable_hash(&format!("{who}\n{text}")) >> 32;
        format!("{}/{}/{}-{hash:08x}.wav", self.name, slug(who), slug(text))
    }

    /// It depends on all that goes into the sound, so a file of this name never needs making again.
    pub fn name_for_rendering(&self, command: &[String], text: &str) -> String {
        format!("{}/rendered/{:016x}.wav", self.name, stable_hash(&format!("{}\n{text}", command.join("\n"))))
    }

    /// The asset that an actor has recorded for a line, if there is one.
    pub fn recording_of(&self, line: &ScriptLine, script: &Script) -> Option<String> {
        let is_there = |asset: &String| self.path_of(asset).is_file();
        match line.file.strip_suffix("wav").filter(|_| !script.named_assets.contains(&line.file)) {
            Some(stem) => EXTENSIONS.iter().map(|extension| format!("{stem}{extension}")).find(is_there),
            None => Some(line.file.clone()).filter(is_there),
        }
    }

    /// What earlier runs rendered, as the list has it.
    pub fn rendered_before(&self) -> Result<Rendered, Failure> {
        let path = self.path_of(&self.list_name());
        if !path.exists() {
            return Ok(Rendered::new());
        }
        let list: List = ron::from_str(files::read_text(&path, LIST_LIMIT)?.trim_start_matches('\u{feff}'))
            .map_err(|error| Failure::because(format!("{}:{error}", path.display())))?;
        Ok(list.takes.into_iter().map(|take| ((take.who, take.text), take.asset)).collect())
    }

    /// Every recording that is there for a script. An actor's is used before a speech program's.
    pub fn measure(&self, script: &Script, rendered: &Rendered) -> Result<Vec<Take>, Failure> {
        let is_there = |asset: &&String| self.path_of(asset).is_file();
        let named = script.named_assets.iter().filter(is_there).map(|asset| ("", "", asset.clone()));
        let mut found: BTreeSet<_> = named.collect();
        for line in &script.lines {
            let synthetic = rendered.get(&(line.who.clone(), line.text.clone())).filter(is_there).cloned();
            let asset = self.recording_of(line, script).or(synthetic).filter(|it| !script.named_assets.contains(it));
            found.extend(asset.map(|asset| (line.who.as_str(), line.text.as_str(), asset)));
        }
        let take = |(who, text, asset): (&str, &str, String)| {
            let path = self.path_of(&asset);
            let unreadable = |why| Failure::because(format!("cannot tell how long `{}` is: {why}", path.display()));
            Ok(Take { who: who.into(), text: text.into(), seconds: seconds_of(&path).map_err(unreadable)?, asset })
        };
        found.into_iter().map(take).collect()
    }

    pub fn write(&self, takes: &[Take]) -> Result<(), Failure> {
        let row = |take| ron::to_string(take).map(|row| format!("    {row},\n")).map_err(Failure::because);
        let text = format!("{HEADING}\n(takes: [\n{}])\n", takes.iter().map(row).collect::<Result<String, _>>()?);
        let path = self.path_of(&self.list_name());
        fs::create_dir_all(self.path_of(&self.name)).map_err(|error| files::cannot_write(&path, &error))?;
        files::write(&path, text.as_bytes())
    }

    pub fn is_included_in(&self, story: &Path) -> bool {
        callboard_runtime::files_used(story, None).read.iter().any(|file| file.ends_with(self.list_name()))
    }
}

/// The length of a sound file, to the millisecond.
pub fn seconds_of(path: &Path) -> Result<f64, String> {
    let probe = Probe::open(path).map_err(|error| error.to_string())?;
    let probe = probe.options(ParseOptions::new().read_tags(false)).guess_file_type().map_err(|it| it.to_string())?;
    match probe.read().map_err(|error| error.to_string())?.properties().duration().as_millis() {
        0 => Err("it has no sound in it".into()),
        milliseconds => Ok(milliseconds as f64 / 1_000.0),
    }
}

/// The first words of some text, in letters that any file system and any address can hold.
fn slug(text: &str) -> String {
    let plain = text.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(WORDS_IN_A_NAME).map(|word| &word[..word.len().min(16)]).collect();
    if words.is_empty() { "line".into() } else { words.join("-") }
}
