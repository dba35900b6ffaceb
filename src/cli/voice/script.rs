//! What there is to record, and who says it.

use std::collections::BTreeSet;

use callboard::Story;
use callboard_lab::counted;
use callboard_runtime::{source, spoken_wordings};
use serde::Serialize;

use super::folder::VoicesFolder;
use crate::failure::Failure;

/// Every line that a character may say, by character.
#[derive(Serialize)]
pub struct Script {
    title: String,
    pub lines: Vec<ScriptLine>,
    /// The lines whose words cannot all be listed.
    pub open_ended: Vec<OpenEndedLine>,
    /// Every asset that a line names for itself.
    #[serde(skip)]
    pub named_assets: BTreeSet<String>,
}

/// Some words for one character to record.
#[derive(Clone, Serialize)]
pub struct ScriptLine {
    pub who: String,
    name: String,
    line: String,
    source: String,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    emotion: Option<String>,
    volume: &'static str,
    /// Where an actor's recording goes, from the story's folder.
    pub file: String,
}

#[derive(Clone, Serialize)]
pub struct OpenEndedLine {
    who: Vec<String>,
    line: String,
    source: String,
}

pub fn check_character(story: &Story, id: &str) -> Result<(), Failure> {
    let story = story.compiled();
    let cast: Vec<_> = story.characters.ids().map(|who| story.id_of(who.entity())).collect();
    if cast.iter().any(|who| who == id) {
        return Ok(());
    }
    Err(Failure::because(format!("no character is called `{id}`; there are {}", cast.join(", "))))
}

impl Script {
    pub fn of(story: &Story, folder: &VoicesFolder) -> Self {
        let story = story.compiled();
        let named_assets = story.wordings().filter_map(|it| it.asset.clone()).collect();
        let mut script = Self { title: story.title.clone(), lines: Vec::new(), open_ended: Vec::new(), named_assets };
        let mut listed = BTreeSet::new();
        for spoken in spoken_wordings(story) {
            let (speaker, line) = (&story.entities[spoken.who.entity()], &story.lines[spoken.line]);
            let named_asset = &line.wordings[spoken.wording].asset;
            if spoken.is_open_ended && named_asset.is_none() {
                script.note_open_ended(&speaker.id, &line.id, source(&line.origin));
            }
            // Words such as "..." are a silence.
            for text in spoken.variations.into_iter().filter(|text| text.contains(char::is_alphanumeric)) {
                let file = named_asset.clone().unwrap_or_else(|| folder.name_for_actor(&speaker.id, &text));
                if listed.insert((spoken.who, text.clone(), file.clone())) {
                    script.lines.push(ScriptLine {
                        who: speaker.id.clone(),
                        name: speaker.name.clone(),
                        line: line.id.clone(),
                        source: source(&line.origin),
                        text,
                        emotion: line.manner.emotion.map(|emotion| story.repertoire.emotions[emotion].id.clone()),
                        volume: line.volume(),
                        file,
                    });
                }
            }
        }
        script
    }

    fn note_open_ended(&mut self, who: &str, line: &str, source: String) {
        match self.open_ended.iter_mut().find(|noted| noted.line == line) {
            Some(noted) if noted.who.iter().any(|noted| noted == who) => {}
            Some(noted) => noted.who.push(who.to_owned()),
            None => self.open_ended.push(OpenEndedLine { who: vec![who.to_owned()], line: line.to_owned(), source }),
        }
    }

    /// The parts of some characters, or of all if none is named.
    pub fn only(&self, cast: &[String]) -> Self {
        let is_chosen = |who: &String| cast.is_empty() || cast.contains(who);
        Self {
            title: self.title.clone(),
            lines: self.lines.iter().filter(|line| is_chosen(&line.who)).cloned().collect(),
            open_ended: self.open_ended.iter().filter(|line| line.who.iter().any(is_chosen)).cloned().collect(),
            named_assets: self.named_assets.clone(),
        }
    }

    pub fn to_json(&self) -> String {
        format!("{:#}", serde_json::json!(self))
    }

    pub fn to_text(&self) -> String {
        let mut paragraphs = vec![format!("{}\n{} to record.", self.title, counted(self.lines.len(), "line"))];
        for part in self.lines.chunk_by(|a, b| a.who == b.who) {
            paragraphs.push(format!("== {} ({}): {} ==", part[0].name, part[0].who, counted(part.len(), "line")));
            paragraphs.extend(part.iter().map(ScriptLine::to_text));
        }
        if !self.open_ended.is_empty() {
            paragraphs.push("== These can have words that are known only in play, and are then not voiced ==".into());
            let entry = |it: &OpenEndedLine| format!("{} ({}): {}", it.line, it.source, it.who.join(", "));
            paragraphs.push(self.open_ended.iter().map(entry).collect::<Vec<_>>().join("\n"));
        }
        paragraphs.join("\n\n").trim_start().to_owned()
    }
}

impl ScriptLine {
    fn to_text(&self) -> String {
        let notes: Vec<_> =
            self.emotion.as_deref().into_iter().chain([self.volume]).filter(|it| *it != "normal").collect();
        let manner = if notes.is_empty() { String::new() } else { format!("({}) ", notes.join(", ")) };
        format!("{}  [{}]\n    {manner}{}", self.file, self.line, self.text)
    }
}
