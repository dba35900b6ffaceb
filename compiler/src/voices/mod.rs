//! Who may say what, worked out from a compiled story without playing it.
//!
//! `speakers` follows minds, verbs, orders and dialogue to the lines that they call for. `cases` then fills in each line's
//! words in every way that it can. Both err toward too much, since a spare recording is better than a missing one.

mod cases;
mod speakers;

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{CharacterId, LineId, Story, on_one_line};

use cases::Possibilities;

/// The most ways of filling in one wording that are worth recording for one speaker.
const VARIATION_LIMIT: usize = 64;

/// One wording of a line, as one character may say it.
#[derive(Clone, Debug)]
pub struct SpokenWording {
    pub who: CharacterId,
    pub line: LineId,
    pub wording: usize,
    /// Each way that its words can come out, on one line.
    pub variations: BTreeSet<String>,
    /// It can also come out in ways that cannot be listed, as when it has a number or a player's own words in it.
    pub is_open_ended: bool,
}

/// Everything that a story's characters may say, by speaker. Each has the story's own lines first, in the order written.
pub fn spoken_wordings(story: &Story) -> Vec<SpokenWording> {
    let possibilities = Possibilities::of(story);
    let mut found = BTreeMap::new();
    for call in speakers::line_calls(&possibilities) {
        let is_standard = story.lines[call.line].origin.is_standard();
        for (index, wording) in story.lines[call.line].wordings.iter().enumerate() {
            let said = possibilities.cases(&call.people, |case| (case.value(call.speaker), case.words(wording.text)));
            for (speaker, words) in said.map(Option::unwrap_or_default) {
                for who in possibilities.characters_among(speaker.as_ref().map(std::slice::from_ref)) {
                    let spoken = found.entry((who, is_standard, call.line, index)).or_insert_with(|| SpokenWording {
                        who,
                        line: call.line,
                        wording: index,
                        variations: BTreeSet::new(),
                        is_open_ended: false,
                    });
                    spoken.is_open_ended |= words.is_none();
                    spoken.variations.extend(words.as_deref().map(on_one_line).filter(|words| !words.is_empty()));
                }
            }
        }
    }
    for spoken in found.values_mut().filter(|spoken| spoken.variations.len() > VARIATION_LIMIT) {
        spoken.variations.clear();
        spoken.is_open_ended = true;
    }
    found.into_values().collect()
}
