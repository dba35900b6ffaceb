//! What has happened, in the form that the page shows it.

use std::collections::{BTreeMap, VecDeque};

use callboard_runtime::{Drama, Event, Moment, Seconds, Transcript};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// The events that the page draws, and so are kept even when there are no words for them.
const DRAWN: [&str; 2] = ["forecast", "decision"];
/// The events that are marked on the timeline.
const MARKED: [&str; 8] = ["plot_point", "violation", "cue_failed", "direction", "control", "set", "signal", "reload"];

/// The bytes of entries that are kept. Beyond this, the oldest quarter is forgotten.
const BUDGET: usize = 16 << 20;

/// The entries of a play, each with the moment of the drama's history that it came at. After a rewind, some are ahead.
#[derive(Debug, Default)]
pub struct Log {
    entries: VecDeque<(Moment, Entry)>,
    bytes: usize,
    /// How many of the oldest have been forgotten.
    forgotten: usize,
    /// Goes up whenever what a tab has been shown must be replaced, and not just added to.
    revision: u64,
}

/// How much of a log one tab has been told. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogCursor {
    revision: Option<u64>,
    entries: usize,
}

impl Log {
    /// Whether a tab's entries must be replaced, and those up to a moment that it lacks. It has then been `told` them.
    pub fn news<'a>(&'a self, now: Moment, told: &mut LogCursor) -> (bool, impl Iterator<Item = &'a Entry> + use<'a>) {
        let replaces = told.revision != Some(self.revision);
        let known = if replaces { 0 } else { told.entries };
        *told = LogCursor { revision: Some(self.revision), entries: self.count_at(now) };
        (replaces, self.entries().take(told.entries).skip(known))
    }

    pub fn revise(&mut self) {
        self.revision += 1;
    }

    pub fn forgotten(&self) -> usize {
        self.forgotten
    }

    /// How many of the entries that are kept had come by a moment.
    fn count_at(&self, moment: Moment) -> usize {
        self.entries.partition_point(|&(came, _)| came <= moment)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().map(|(_, entry)| entry)
    }

    pub fn add(&mut self, now: Moment, entry: Entry) {
        self.bytes += entry.size();
        self.entries.push_back((now, entry));
        if self.bytes > BUDGET {
            let count = self.entries.len().div_ceil(4);
            self.bytes -= self.entries.drain(..count).map(|(_, entry)| entry.size()).sum::<usize>();
            self.forgotten += count;
            self.revise();
        }
    }

    pub fn forget_after(&mut self, moment: Moment) {
        let kept = self.count_at(moment);
        self.bytes -= self.entries.drain(kept..).map(|(_, entry)| entry.size()).sum::<usize>();
    }

    /// Makes all that had come by a moment the past of a new history, and drops the rest.
    pub fn settle(&mut self, moment: Moment) {
        self.forget_after(moment);
        self.entries.iter_mut().for_each(|(came, _)| *came = Moment::default());
    }

    pub fn clear(&mut self) {
        *self = Self { revision: self.revision + 1, ..Self::default() };
    }
}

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

    fn size(&self) -> usize {
        self.json.get().len()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_entries_are_forgotten_to_stay_within_the_budget_and_are_counted() {
        let mut log = Log::default();
        for number in 1..=20 {
            let words = "x".repeat(BUDGET / 10);
            log.add(Moment::default(), Entry::note(Seconds(0.0), "control", &number.to_string(), &words).unwrap());
            assert!(log.entries().map(Entry::size).sum::<usize>() <= BUDGET);
            assert_eq!(log.forgotten() + log.entries().count(), number);
        }
        assert!(log.forgotten() > 0 && log.revision > 0);
        assert!(log.entries().last().unwrap().json.get().contains(r#""id":"20""#));
    }
}
