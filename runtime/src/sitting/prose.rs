//! A turn's events as passages.

use callboard_model::{Event, EventKind, capitalised};
use serde::{Deserialize, Serialize};

use super::movements;
use crate::Transcript;

/// A paragraph of what a player reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// What sort of paragraph it is.
    pub tone: Tone,
    /// All of it, as plain text.
    pub text: String,
    /// The name that it opens with, if it is speech.
    pub speaker: Option<String>,
}

/// The sorts of [`Passage`], which a front end may set differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// What the player typed.
    Command,
    /// What happens, and how things look.
    Narration,
    /// A line that the player hears.
    Speech,
    /// Someone comes or goes.
    Movement,
    /// A voice that cannot be made out.
    Muffled,
    /// Something that the player learns.
    Clue,
    /// A push on a thought, and how it was taken.
    Thought,
    /// Words from outside the story.
    Aside,
    /// The title of what follows.
    Heading,
    /// A row of a list: a label, two or more spaces, and its text.
    Entry,
}

impl Passage {
    /// A passage that nobody speaks.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), speaker: None }
    }

    /// Rows of a list, with their labels padded to one width.
    pub fn entries(rows: &[(String, String)]) -> Vec<Self> {
        let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or_default();
        rows.iter().map(|(label, text)| Self::new(Tone::Entry, format!("{label:width$}  {text}"))).collect()
    }
}

/// What a player's transcript makes of some events, which must follow on from the last that it was given.
pub fn passages(transcript: &mut Transcript, events: &[Event]) -> Vec<Passage> {
    let (mut passages, mut moved) = (Vec::new(), Vec::new());
    for event in events {
        let movement = transcript.movement(event);
        let Some(text) = transcript.tell(event) else { continue };
        if let Some(movement) = movement {
            moved.push(movement);
            continue;
        }
        passages.extend(movements::paragraph(&std::mem::take(&mut moved)));
        let speaker = match &event.kind {
            EventKind::Say { who, .. } => Some(capitalised(transcript.name(who))),
            _ => None,
        };
        passages.push(Passage { tone: tone(&event.kind), text, speaker });
    }
    passages.extend(movements::paragraph(&moved));
    passages
}

fn tone(kind: &EventKind) -> Tone {
    match kind {
        EventKind::Say { .. } => Tone::Speech,
        EventKind::Muffled { .. } => Tone::Muffled,
        EventKind::Learn { .. } => Tone::Clue,
        EventKind::Tip { .. } => Tone::Thought,
        EventKind::Ending { .. } => Tone::Heading,
        _ => Tone::Narration,
    }
}
