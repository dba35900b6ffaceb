//! What a host says as it opens a drama.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use callboard::{Attendance, Drama, MemoryFiles, Mode, Server, Story};
use serde::Deserialize;

const DEFAULT_SEED: u64 = 1;

/// Any of these may be null, which is the same as leaving it out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"story": "haunt", "seed": 3}"#)]
struct Options {
    /// A path or a built-in story's name. With `files`, a path among those.
    story: Option<String>,
    files: Option<BTreeMap<String, Contents>>,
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
    let options: Options = serde_json::from_slice(options).map_err(|error| format!("in the options: {error}"))?;
    let story = story(options.story, options.files)?;
    let mut drama = Drama::new(&story, options.seed.unwrap_or(DEFAULT_SEED), options.director.unwrap_or_default());
    if let Some(attendance) = options.attendance {
        drama = drama.attended(attendance);
    }
    let server = Server::new(drama);
    Ok(if options.strict == Some(true) { server.strict() } else { server })
}

fn story(name: Option<String>, files: Option<BTreeMap<String, Contents>>) -> Result<Story, String> {
    let story = match files {
        Some(files) => {
            let files: MemoryFiles = files.into_iter().map(decoded).collect::<Result<_, _>>()?;
            callboard::compile_from(&files, name.as_deref().unwrap_or("story.ron")).into_story()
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
            callboard::load(name)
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
