//! What characters say: lines, their wordings, and conversations.

use crate::{FactId, LineDetails, LineId, Manner, Metres, Origin, Takes, TextId, Ticks};

/// A line that carries further than this is a shout.
pub const ORDINARY_VOICE: Metres = Metres(8.0);
/// How far a line carries at each volume.
pub const VOLUMES: [(&str, Metres); 3] =
    [("whisper", Metres(2.5)), ("normal", ORDINARY_VOICE), ("shout", Metres(40.0))];

/// Something to say. Its wordings are read with `me`, `you` and `it` bound.
#[derive(Clone, Debug)]
pub struct Line {
    pub id: String,
    /// What a save calls it if it is written in place, where its `id` is only its position. It comes from its text.
    pub unnamed_key: Option<String>,
    pub origin: Origin,
    /// Used in turn. Never empty.
    pub wordings: Vec<Wording>,
    /// How far it carries through open air.
    pub carries: Metres,
    /// Those who hear it to the end believe these.
    pub conveys: Vec<FactId>,
    pub manner: Manner,
    /// Present if it is written in Yarn. It then has one wording.
    pub yarn: Option<LineDetails>,
}

impl Line {
    /// How loud it is, in the word that a story uses.
    pub fn volume(&self) -> &'static str {
        VOLUMES.iter().find(|(_, carries)| *carries == self.carries).map_or("normal", |(word, _)| word)
    }
}

#[derive(Clone, Debug)]
pub struct Wording {
    /// The host's name for its recording.
    pub asset: Option<String>,
    pub text: TextId,
    /// For a speaker who has no `takes` of it.
    pub lasts: Ticks,
    pub takes: Vec<Takes>,
}

/// Lines that two people say in turn, starting with the one who opens it.
#[derive(Clone, Debug)]
pub struct Conversation {
    pub id: String,
    pub turns: Vec<LineId>,
}
