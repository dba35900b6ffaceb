//! What has happened, in the form that the page shows it.

use std::collections::BTreeMap;

use callboard_runtime::{Drama, Event, Seconds, Transcript};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// The events that the page draws, and so are kept even when there are no words for them.
const DRAWN: [&str; 2] = ["forecast", "decision"];
/// The events that are marked on the timeline.
const MARKED: [&str; 5] = ["plot_point", "violation", "direction", "control", "reload"];

/// An event with its `words`, and what each player `heard` of it. It is written out once, however often it is sent.
#[derive(Clone, Debug)]
pub struct Entry {
    pub json: Box<RawValue>,
    pub mark: Option<Mark>,
}

/// A moment worth going back to.
#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    t: Value,
    #[serde(rename = "type")]
    kind: &'static str,
    id: Value,
}

impl Entry {
    /// Something done in the studio, which is no event of the drama's.
    pub fn note(t: Seconds, kind: &str, id: &str, words: &str) -> Option<Self> {
        Self::of(&json!({"t": t, "type": kind, "id": id, "words": words, "heard": {}}))
    }

    fn of(entry: &Value) -> Option<Self> {
        let id = entry.get("id").unwrap_or(&entry["point"]);
        let kind = MARKED.into_iter().find(|&kind| entry["type"] == kind);
        let mark = kind.map(|kind| Mark { t: entry["t"].clone(), kind, id: id.clone() });
        Some(Self { json: to_raw_value(entry).ok()?, mark })
    }
}

/// Puts events into words, for a reader who sees everything and for each player.
#[derive(Debug)]
pub struct Narrator {
    everything: Transcript,
    players: Vec<(String, Transcript)>,
}

impl Narrator {
    pub fn new(drama: &Drama) -> Self {
        let player = |id: String| Transcript::for_player(drama, &id).ok().map(|transcript| (id, transcript));
        Self {
            everything: Transcript::omniscient(drama),
            players: drama.story().players().into_iter().filter_map(player).collect(),
        }
    }

    /// The entry for an event, unless the page has no use for it. Give it every event, in order.
    pub fn enter(&mut self, event: &Event) -> Option<Entry> {
        let words = self.everything.tell(event);
        let heard: BTreeMap<_, _> = self
            .players
            .iter_mut()
            .filter_map(|(id, transcript)| Some((id.as_str(), transcript.tell(event)?)))
            .collect();
        let mut entry = json!(event);
        if words.is_none() && heard.is_empty() && DRAWN.iter().all(|&kind| entry["type"] != kind) {
            return None;
        }
        (entry["words"], entry["heard"]) = (json!(words), json!(heard));
        Entry::of(&entry)
    }
}
