//! What a host says as it opens a drama.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use callboard::{Attendance, Drama, MemoryFiles, Mode, Server, Story};
use serde::Deserialize;

const DEFAULT_SEED: u64 = 1;

/// Any of these may be null, which is the same as leaving it out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"story": "haunt", "seed": 3}"#)]
pub struct Options {
    /// A path or a built-in story's name. With `files`, a path among those.
    story: Option<String>,
    files: Option<BTreeMap<String, Contents>>,
    /// A translation's path, or its tag.
    language: Option<String>,
    seed: Option<u64>,
    director: Option<Mode>,
    attendance: Option<Attendance>,
    strict: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"a file is either text or {"base64": "..."}"#)]
enum Contents {
    Text(String),
    Bytes { base64: String },
}

pub fn open(options: &[u8]) -> Result<Server, String> {
    let options = read(options)?;
    let is_strict = options.strict == Some(true);
    let server = Server::new(drama(options)?);
    Ok(if is_strict { server.strict() } else { server })
}

pub fn read(options: &[u8]) -> Result<Options, String> {
    let text = str::from_utf8(options).map_err(|error| format!("in the options: {error}"))?;
    serde_json::from_str(text).map_err(|error| format!("in the options: {error}"))
}

pub fn drama(options: Options) -> Result<Drama, String> {
    let story = story(options.story, options.files, options.language.as_deref())?;
    let mut drama = Drama::new(&story, options.seed.unwrap_or(DEFAULT_SEED), options.director.unwrap_or_default());
    if let Some(attendance) = options.attendance {
        drama = drama.attended(attendance);
    }
    Ok(drama)
}

/// The paths that the story looks for among its `files`, and does not find.
#[cfg(target_family = "wasm")]
pub fn files_wanted(options: Options) -> Result<Vec<String>, String> {
    let files: MemoryFiles = options.files.into_iter().flatten().map(decoded).collect::<Result<_, _>>()?;
    let missing = callboard::compile_from(&files, options.story.unwrap_or_default()).files_missing;
    Ok(missing.iter().map(|path| path.display().to_string()).collect())
}

fn story(
    name: Option<String>,
    files: Option<BTreeMap<String, Contents>>,
    language: Option<&str>,
) -> Result<Story, String> {
    let story = match files {
        Some(files) => {
            let files: MemoryFiles = files.into_iter().map(decoded).collect::<Result<_, _>>()?;
            let path = name.as_deref().unwrap_or("story.ron");
            let compilation = match language {
                Some(language) => callboard::compile_translated_from(&files, path, language),
                None => callboard::compile_from(&files, path),
            };
            compilation.into_story()
        }
        None => {
            let name = name.ok_or("in the options: give a `story`, or its `files`")?;
            if cfg!(target_family = "wasm") && !callboard::built_in_stories().contains(&name) {
                return Err(format!(
                    "no built-in story is called `{name}`, and WebAssembly cannot read a disk: give the story's `files`, \
                     which in Node.js `readFiles` reads. Those built in are {}",
                    callboard::built_in_stories().join(", ")
                ));
            }
            language.map_or_else(|| callboard::load(&name), |language| callboard::load_translated(&name, language))
        }
    };
    story.map_err(|error| error.to_string())
}

fn decoded((path, contents): (String, Contents)) -> Result<(String, Vec<u8>), String> {
    let bytes = match contents {
        Contents::Text(text) => text.into_bytes(),
        Contents::Bytes { base64 } => {
            BASE64_STANDARD.decode(base64).map_err(|error| format!("in `{path}`: {error}"))?
        }
    };
    Ok((path, bytes))
}
