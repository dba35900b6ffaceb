//! What a model of a player saw over a whole play, with nothing forgotten, and how well it foresaw it.

use callboard_model::{StyleId, Table};

use super::tally::Tally;

/// Each `surprise` is a sum of the negative logarithms of the chances that the model gave to what then happened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayRecord {
    /// The commands that no hint prompted, and the seconds of the pauses before them and at the end of the play.
    pub commands: f64,
    pub pauses: f64,
    /// How many of those commands each style accounts for.
    pub styles: Table<StyleId, f64>,
    /// The commands that were on a way, and the seconds that it took to come to them.
    pub steps: f64,
    pub step_seconds: f64,
    pub hints: Tally,
    pub competence: Tally,
    pub insight: Tally,
    pub surprise_at_commands: f64,
    pub surprise_at_pauses: f64,
    pub surprise_at_hints: f64,
}

/// A longer pause than this, in seconds, is taken for a break from play, and counts as no longer.
const LONGEST_PAUSE: f64 = 300.0;

impl PlayRecord {
    /// Whether the player gave any command of their own accord, or was given any hint.
    pub fn shows_anything(&self) -> bool {
        self.commands + self.hints.yes + self.hints.no > 0.0
    }

    pub fn surprise(&self) -> f64 {
        self.surprise_at_commands + self.surprise_at_pauses + self.surprise_at_hints
    }

    /// Notes a pause, of which the model expected `usual`. Pauses are taken to be spread about that as a gamma
    /// distribution of shape 2, in whole seconds.
    pub(super) fn note_pause(&mut self, pause: f64, usual: f64) {
        let (seconds, rate) = (pause.min(LONGEST_PAUSE) + 0.5, 2.0 / (usual + 0.5));
        self.note_idleness(pause);
        self.surprise_at_pauses += rate * seconds - libm::log(rate * rate * seconds);
    }

    /// Notes time without a command, whether or not one came at the end of it.
    pub(super) fn note_idleness(&mut self, seconds: f64) {
        self.pauses += seconds.min(LONGEST_PAUSE);
    }

    /// Notes whether a hint was taken, which the model gave this chance.
    pub(super) fn note_hint(&mut self, is_taken: bool, chance: f64) {
        self.hints.count(f64::from(u8::from(is_taken)));
        self.surprise_at_hints -= libm::log(if is_taken { chance } else { 1.0 - chance });
    }
}

impl std::iter::Sum for PlayRecord {
    fn sum<Records: Iterator<Item = Self>>(records: Records) -> Self {
        records.fold(Self::default(), |total, next| Self {
            commands: total.commands + next.commands,
            pauses: total.pauses + next.pauses,
            styles: next.styles.iter().enumerate().map(|(at, it)| it + total.styles.get(at).unwrap_or(&0.0)).collect(),
            steps: total.steps + next.steps,
            step_seconds: total.step_seconds + next.step_seconds,
            hints: total.hints + next.hints,
            competence: total.competence + next.competence,
            insight: total.insight + next.insight,
            surprise_at_commands: total.surprise_at_commands + next.surprise_at_commands,
            surprise_at_pauses: total.surprise_at_pauses + next.surprise_at_pauses,
            surprise_at_hints: total.surprise_at_hints + next.surprise_at_hints,
        })
    }
}
