//! Yarn: the language, its place in the drama and in the director's world, and saves in the middle of it.

mod directing;
mod language;
mod mistakes;
mod plans;
mod saving;
mod scenes;

use callboard::{Compilation, MemoryFiles, Mode, Story};
use serde_json::Value;

use crate::support::{HOUSE, Play};

/// A traveller and a clerk in the west room, and a cook in the east.
const CAST: &str = r#"
    characters: {
        "traveller": (player: true, starts: "west"),
        "clerk": (name: "the clerk", starts: "west"),
        "cook": (name: "the cook", starts: "east"),
    },
"#;

fn compile_files(main: &str, files: &[(&str, &str)]) -> Compilation {
    callboard::compile_from(&MemoryFiles::from_iter(files.iter().copied()), main)
}

fn or_panic(compilation: Compilation) -> Story {
    compilation.into_story().unwrap_or_else(|error| panic!("{error}"))
}

fn compile_story(sections: &str, yarn: &str) -> Compilation {
    let include = r#"include: ["std:player", "std:directions", "talk.yarn"],"#;
    let story = format!("Story(format: 1, {include} {HOUSE} {CAST} {sections})");
    compile_files("story.ron", &[("story.ron", &story), ("talk.yarn", yarn)])
}

/// A story with [`CAST`] in [`HOUSE`], and one file of Yarn.
fn story(sections: &str, yarn: &str) -> Story {
    or_panic(compile_story(sections, yarn))
}

fn play(sections: &str, yarn: &str) -> Play {
    let mut play = Play::new(&story(sections, yarn), 1, Mode::None);
    play.run(1.0);
    play
}

/// One node.
fn node(headers: &str, body: &str) -> String {
    format!("title: {headers}\n---\n{body}\n===\n")
}

/// A script that is a story by itself, played as far as its first menu.
fn alone(yarn: &str) -> Play {
    let mut play = Play::new(&or_panic(compile_files("alone.yarn", &[("alone.yarn", yarn)])), 1, Mode::None);
    play.finish_turn();
    play
}

/// An event's text with its speaker, as Yarn writes a line.
fn as_written(line: &Value) -> String {
    let text = line["text"].as_str().unwrap();
    line["speaker"].as_str().map_or_else(|| text.to_owned(), |speaker| format!("{speaker}: {text}"))
}

impl Play {
    fn finish_turn(&mut self) -> &mut Self {
        let events = self.drama.player(None).unwrap().finish_turn();
        self.events.extend(events.iter().map(|event| serde_json::to_value(event).unwrap()));
        self
    }

    /// Every line of Yarn so far.
    fn lines(&self) -> Vec<String> {
        let is_yarn = |event: &&Value| event["line"].as_str().is_some_and(|id| id.contains(['#', ':']));
        self.events
            .iter()
            .filter(is_yarn)
            .filter(|it| it["type"] == "say" || it["type"] == "narration")
            .map(as_written)
            .collect()
    }

    /// The choices on offer, with a `-` before each that is not available.
    fn menu(&mut self) -> Vec<String> {
        let choices = self.drama.player(None).unwrap().view().choices;
        choices.iter().map(|it| format!("{}{}", if it.available { "" } else { "-" }, it.text)).collect()
    }

    fn refusal(&mut self, text: &str) -> String {
        let reply = self.drama.player(None).unwrap().command(text);
        assert_ne!(reply.status, callboard::ReplyStatus::Ok, "{text}");
        reply.message
    }

    fn has_learned(&self, who: &str, fact: &str) -> bool {
        self.all("learn").iter().any(|event| event["who"] == who && event["fact"] == fact)
    }
}
