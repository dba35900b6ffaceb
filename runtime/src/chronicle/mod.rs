//! What happened in a drama, in words and numbers that can be read without its story.
//!
//! A recording holds a chronicle beside its inputs, and an after-action review is made from that alone. So a review
//! reads the same after the story has been edited, or Callboard upgraded.

mod chronicler;
mod entry;
mod lines;
mod marks;
mod sketch;

use callboard_model::Seconds;

pub(crate) use chronicler::{Chronicler, Observer, Occasion};
pub use entry::{ChronicleEntry, Happened, Line, LineKind, Marked, Note, Person, PointNews, Spot, StorySketch};
pub(crate) use lines::input_in_replay;
pub use sketch::layers_in_letters;

/// The most entries that a drama keeps in memory, which is some hours' worth. A recording has no such limit.
const ENTRY_LIMIT: usize = 100_000;

/// What has happened, without whatever a rewind has taken back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chronicle {
    entries: Vec<ChronicleEntry>,
    end: Seconds,
    has_forgotten: bool,
}

impl Chronicle {
    /// In the order that they were made.
    pub fn entries(&self) -> &[ChronicleEntry] {
        &self.entries
    }

    /// How far the last play got.
    pub fn end(&self) -> Seconds {
        self.end
    }

    /// Whether its oldest lines and tracks have been dropped, to save memory.
    pub fn has_forgotten(&self) -> bool {
        self.has_forgotten
    }

    /// The notes and bookmarks of the last play, in the order that they were made.
    pub fn notes(&self) -> Vec<&Note> {
        let notes = self.last_play().iter().filter_map(|entry| match &entry.happened {
            Happened::Note(note) => Some(note),
            _ => None,
        });
        notes.collect()
    }

    fn last_play(&self) -> &[ChronicleEntry] {
        let began = self.entries.iter().rposition(|entry| matches!(entry.happened, Happened::Began { .. }));
        &self.entries[began.unwrap_or_default()..]
    }

    pub(crate) fn push(&mut self, entry: ChronicleEntry) {
        if let Happened::Rewound { .. } = entry.happened {
            self.take_back(entry.step, entry.t);
        }
        // A note may be made while looking back, which does not shorten the play.
        if !matches!(entry.happened, Happened::Note(_)) {
            self.end = entry.t;
        }
        self.entries.push(entry);
    }

    pub(crate) fn rewind(&mut self, step: u64, t: Seconds) {
        self.push(ChronicleEntry { step, t, happened: Happened::Rewound { from: self.end } });
    }

    fn keep_within_limit(&mut self) {
        if self.entries.len() > ENTRY_LIMIT {
            let is_needed = |entry: &ChronicleEntry| !matches!(entry.happened, Happened::Line(_) | Happened::Moved(_));
            let needed: Vec<_> = self.entries.drain(..ENTRY_LIMIT / 2).filter(is_needed).collect();
            // Marks that change in every tick could otherwise fill it for ever.
            let kept = needed.len().min(ENTRY_LIMIT / 4);
            self.entries.splice(..0, needed.into_iter().take(kept));
            self.has_forgotten = true;
        }
    }

    /// Notes that time has passed since the last entry.
    pub(crate) fn pass_to(&mut self, time: Seconds) {
        self.end = time;
    }

    /// What the instructor wrote is never lost, and nor is the story that the rest is about.
    fn take_back(&mut self, step: u64, time: Seconds) {
        self.entries.retain_mut(|entry| {
            let is_later = entry.step > step;
            entry.step = entry.step.min(step);
            match &mut entry.happened {
                Happened::Note(note) => note.is_taken_back |= is_later && note.t > time,
                Happened::Story(_) => {}
                _ => return !is_later,
            }
            true
        });
    }

    /// The step that an undo to some time of the last play goes back to: the one before the last command given then.
    fn step_of_undo_to(&self, time: Seconds) -> Option<u64> {
        let is_command = |entry: &ChronicleEntry| {
            matches!(&entry.happened, Happened::Line(Line { kind: LineKind::Command | LineKind::Control, .. }))
        };
        let play = self.last_play();
        let command = play.iter().rfind(|entry| entry.t == time && is_command(entry));
        let first_undone = command.or_else(|| play.iter().find(|entry| entry.t > time))?;
        Some(first_undone.step.saturating_sub(1).max(play[0].step))
    }
}
