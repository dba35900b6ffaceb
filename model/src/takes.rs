//! Recordings of lines. The engine knows only their names and lengths, and never opens one.

use std::collections::BTreeMap;

use crate::{CharacterId, Ticks, Wording, on_one_line};

/// One character's recordings of one wording.
#[derive(Clone, Debug)]
pub struct Takes {
    pub who: CharacterId,
    /// Long enough for any of them, since a forecast never works out a line's words and must still agree with live play.
    pub lasts: Ticks,
    /// By the words that are said, [on one line](on_one_line).
    pub assets: BTreeMap<String, String>,
}

impl Wording {
    fn takes_by(&self, who: CharacterId) -> Option<&Takes> {
        self.takes.iter().find(|takes| takes.who == who)
    }

    /// How long it takes a character to say it.
    pub fn time_for(&self, who: CharacterId) -> Ticks {
        self.takes_by(who).map_or(self.lasts, |takes| takes.lasts)
    }

    /// The recording to play when a character says it, and it comes out as these words.
    pub fn asset_for(&self, who: CharacterId, words: &str) -> Option<String> {
        self.takes_by(who).and_then(|takes| takes.assets.get(&on_one_line(words))).or(self.asset.as_ref()).cloned()
    }

    /// Every recording that may be played for it.
    pub fn assets(&self) -> impl Iterator<Item = &String> {
        self.asset.iter().chain(self.takes.iter().flat_map(|takes| takes.assets.values()))
    }
}
