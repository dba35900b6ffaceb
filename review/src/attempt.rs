//! One play of an exercise, gathered from a chronicle.

use std::collections::BTreeMap;

use callboard_model::{Mode, Seconds, capitalised};
use callboard_runtime::{Chronicle, ChronicleEntry, Happened, Note, Person, Spot, StorySketch};

use crate::row::Row;
use crate::sheet::Sheet;
use crate::timeline;

/// A play, from the opening or from a save until its end or the next restart.
#[derive(Debug, Default)]
pub struct Attempt {
    pub story: StorySketch,
    pub seed: u64,
    pub director: Mode,
    pub began: Seconds,
    pub ended: Seconds,
    pub ending: Option<String>,
    pub sheet: Sheet,
    pub timeline: Vec<Row>,
    /// In order of the times that they are about.
    pub notes: Vec<Note>,
    /// By the id of each character who was ever on stage.
    pub tracks: BTreeMap<String, Track>,
}

/// Where someone was from each time on, or none while they were offstage.
pub type Track = Vec<(Seconds, Option<Spot>)>;

/// There is always at least one. Plays in which no time passed and nothing was noted are left out.
pub fn all_in(chronicle: &Chronicle) -> Vec<Attempt> {
    let plays: Vec<_> = chronicle.entries().chunk_by(|_, next| end_of_play_before(next).is_none()).collect();
    let mut attempts: Vec<Attempt> = Vec::new();
    for (index, play) in plays.iter().enumerate() {
        let ended = plays.get(index + 1).and_then(|next| end_of_play_before(&next[0])).unwrap_or(chronicle.end());
        let story = attempts.last().map(|earlier| earlier.story.clone()).unwrap_or_default();
        attempts.push(Attempt::of(play, story, ended));
    }
    let is_eventful = |attempt: &Attempt| attempt.ended > attempt.began || !attempt.notes.is_empty();
    if !attempts.iter().any(is_eventful) {
        return vec![attempts.pop().unwrap_or_default()];
    }
    attempts.retain(is_eventful);
    attempts
}

/// None unless the entry begins a play.
fn end_of_play_before(entry: &ChronicleEntry) -> Option<Seconds> {
    if let Happened::Began { left_at, .. } = entry.happened { Some(left_at) } else { None }
}

impl Attempt {
    /// `story` stands unless the play describes it again.
    fn of(play: &[ChronicleEntry], story: StorySketch, ended: Seconds) -> Self {
        let mut attempt = Self { story, ended, ..Self::default() };
        for ChronicleEntry { t, happened, .. } in play {
            match happened {
                Happened::Story(story) => attempt.story = *story.clone(),
                &Happened::Began { seed, director, .. } => {
                    attempt.seed = seed;
                    attempt.director = director;
                    attempt.began = *t;
                }
                Happened::Ended { ending } => attempt.ending = Some(ending.clone()),
                Happened::Note(note) => attempt.notes.push(note.clone()),
                Happened::Moved(moved) => {
                    for (who, spot) in moved {
                        attempt.tracks.entry(who.clone()).or_default().push((*t, *spot));
                    }
                }
                Happened::Line(_) | Happened::Marked(_) | Happened::Point { .. } | Happened::Rewound { .. } => {}
            }
        }
        attempt.notes.sort_by(|one, other| one.t.0.total_cmp(&other.t.0));
        attempt.sheet = Sheet::of(play, &attempt.story);
        attempt.timeline = timeline::of(play, &attempt.story, &attempt.sheet);
        attempt
    }

    pub fn trainees(&self) -> impl Iterator<Item = &Person> + Clone {
        self.story.people.iter().filter(|person| person.is_trainee)
    }

    /// What someone is called at the start of a sentence.
    pub fn name_of(&self, id: &str) -> String {
        capitalised(timeline::name_of(&self.story, id))
    }
}
