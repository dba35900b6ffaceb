//! Reading a recording, and playing it back.

mod chronicle;
mod moves;
mod pacing;
mod watching;

use std::convert::Infallible;

use callboard_model::{Event, Seconds, Summary};
use serde::Serialize;

use crate::drama::Drama;
use crate::error::Error;
use crate::input::Input;
use crate::recording::{ChronicleLine, Entry, FORMAT, Heading, Recorded};
use crate::story::Story;
pub use moves::{Move, RecordedCommand};
use pacing::{Pacing, Playback};
pub use watching::Suppositions;

/// A recording that has been read.
#[derive(Clone, Debug)]
pub struct Recording {
    heading: Heading,
    entries: Vec<Entry>,
    happened: Vec<ChronicleLine>,
}

impl std::str::FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        /// The longest that a recording may run, in ticks: a hundred days.
        const LONGEST: u64 = 86_400_000;
        let refuse = |why: &str| Error::Recording(why.to_owned());
        let mut lines =
            text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let first: serde_json::Value =
            lines.next().and_then(|(_, line)| serde_json::from_str(line).ok()).unwrap_or_default();
        if first["callboard_recording"].as_u64().ok_or_else(|| refuse("this is not a Callboard recording"))? > FORMAT {
            return Err(refuse("this recording is from a newer version of Callboard"));
        }
        let heading: Heading =
            serde_json::from_value(first).map_err(|_| refuse("line 1 of this recording is damaged"))?;
        let (mut entries, mut happened) = (Vec::new(), Vec::new());
        for (index, line) in lines {
            let is_in_time = |line: &ChronicleLine| (0.0..=1e9).contains(&line.entry.t.0);
            if let Some(entry) = serde_json::from_str(line).ok().filter(|entry: &Entry| entry.at <= LONGEST) {
                entries.push(entry);
            } else if let Some(line) = serde_json::from_str(line).ok().filter(is_in_time) {
                happened.push(line);
            } else {
                return Err(refuse(&format!("line {} of this recording is damaged", index + 1)));
            }
        }
        if !matches!(entries.last(), Some(Entry { input: Recorded::End, .. })) {
            return Err(refuse("this recording is cut short"));
        }
        Ok(Self { heading, entries, happened })
    }
}

impl Recording {
    /// How to find the story that it was made with.
    pub fn story_name(&self) -> &str {
        &self.heading.story
    }

    /// The tag or the path of the translation that it was made with, if any. Its commands are in that language.
    pub fn language(&self) -> Option<&str> {
        self.heading.language.as_deref()
    }

    /// Whether the program that was writing it was killed. It then goes as far as play had got.
    pub fn is_unfinished(&self) -> bool {
        self.entries.last().is_some_and(|end| end.unfinished)
    }

    /// Why it might not play back as it was made, with this story.
    pub fn doubts(&self, story: &Story) -> Option<String> {
        if !self.is_from_this_version() {
            return Some(format!("this recording was made with Callboard {}", self.heading.version));
        }
        if self.language().is_some() != story.language().is_some() {
            return Some("this recording was made in another language".into());
        }
        (self.heading.fingerprint != story.fingerprint()).then(|| match self.title() {
            Some(title) if title != story.title() => format!("this recording was made with another story, \"{title}\""),
            _ => "the story has changed since this recording was made".into(),
        })
    }

    /// The drama that it starts with.
    pub fn drama(&self, story: &Story) -> Drama {
        Drama::new(story, self.heading.seed, self.heading.director).attended(self.heading.attendance)
    }

    /// Plays it into [that drama](Self::drama), and shows `watch` each event. An input that the story no longer
    /// takes gives a `fault` event. In a recording from another version, commands may be given later than they were, if
    /// that lets more of them be carried out.
    ///
    /// # Errors
    /// The first that `watch` gives.
    pub fn play<E>(&self, drama: &mut Drama, mut watch: impl FnMut(&Event) -> Result<(), E>) -> Result<(), E> {
        self.play_with_jumps(drama, |played| match played {
            Played::Event(event) => watch(event),
            Played::Input { .. } | Played::Jump(_) => Ok(()),
        })
    }

    /// The same, and also shows what an operator did, and each place where the drama jumps to another moment.
    #[doc(hidden)]
    pub fn play_with_jumps<E>(
        &self,
        drama: &mut Drama,
        watch: impl FnMut(Played<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let pacing = if self.is_from_this_version() { Pacing::OnTime } else { self.truest_pacing(drama.story()) };
        Playback::new(drama, pacing, watch).play(&self.entries).map(drop)
    }

    fn is_from_this_version(&self) -> bool {
        self.heading.version == env!("CARGO_PKG_VERSION")
    }

    /// A recording does not say whether a command was meant to cut short the one before it, or what came of either.
    /// So it is played unseen with each pacing. The truest is taken to be the one with the fewest commands refused, and
    /// then one that reaches an ending. Of those that are as good, the first is nearest to the recorded times.
    fn truest_pacing(&self, story: &Story) -> Pacing {
        let mut best = None;
        for pacing in [Pacing::OnTime, Pacing::ByTurns] {
            let mut drama = self.drama(story);
            let Ok(refusals) = Playback::new(&mut drama, pacing, |_| Ok::<_, Infallible>(())).play(&self.entries);
            let faults = (refusals, !drama.summary().completed, !drama.has_ended());
            if best.is_none_or(|(fewest, _)| faults < fewest) {
                best = Some((faults, pacing));
            }
            if faults == (0, false, false) {
                break;
            }
        }
        best.map_or(Pacing::OnTime, |(_, pacing)| pacing)
    }
}

/// What playing a recording shows.
#[derive(Debug)]
pub enum Played<'a> {
    Event(&'a Event),
    /// Something that an operator or a host did, which no event tells of.
    Input {
        t: Seconds,
        words: &'a str,
    },
    Jump(Jump<'a>),
}

/// A place in a recording where the drama goes to a moment that does not follow from the last.
#[derive(Debug)]
pub struct Jump<'a> {
    pub kind: JumpKind,
    /// The time that was left, and the totals until then.
    pub from: Seconds,
    pub summary: Summary,
    /// The drama, where it has landed.
    pub drama: &'a Drama,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum JumpKind {
    Rewind,
    Restart,
    Load,
}

impl JumpKind {
    fn of(entry: &Entry) -> Self {
        match entry.input {
            Recorded::Input(Input::Reset { .. }) => Self::Restart,
            _ if entry.rewind => Self::Rewind,
            _ => Self::Load,
        }
    }
}
