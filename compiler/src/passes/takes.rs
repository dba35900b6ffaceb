//! Giving lines their recordings, and the time that those take.

use std::collections::BTreeMap;

use callboard_model::{CharacterId, Seconds, Story, Takes, Ticks, on_one_line};

use crate::diagnostic::Report;
use crate::read::{Fields, Node, Outline};
use crate::voices::spoken_wordings;

/// The pause after a recording, in seconds. It is more than rounding to a tick can take away.
const BREATH: f64 = 0.3;
/// The longest that a recording may be, in seconds.
const LONGEST: f64 = 86_400.0;

/// The takes that a story lists.
#[derive(Default)]
struct Listed<'a> {
    /// Those of the assets that lines name for themselves.
    by_asset: BTreeMap<&'a str, Ticks>,
    /// The rest, by their speaker's id and their words.
    by_words: BTreeMap<(&'a str, String), (&'a str, Ticks)>,
}

/// A take whose speaker or words the story no longer has is passed over, so an edited line falls silent.
pub fn attach(outline: &Outline, story: &mut Story, report: &Report) {
    let mut listed = Listed::default();
    for node in &outline.takes {
        listed.add(node, report);
    }
    if !listed.by_words.is_empty() && !report.has_errors() {
        for spoken in spoken_wordings(story) {
            let speaker = story.id_of(spoken.who.entity());
            let wording = &mut story.lines[spoken.line].wordings[spoken.wording];
            let mut takes = listed.takes_of(spoken.who, &speaker, spoken.variations.iter());
            if spoken.is_open_ended || takes.assets.len() < spoken.variations.len() {
                takes.lasts = takes.lasts.max(wording.lasts);
            }
            wording.takes.extend(Some(takes).filter(|takes| !takes.assets.is_empty()));
        }
    }
    for line in story.lines.ids() {
        for wording in &mut story.lines[line].wordings {
            if let Some(&lasts) = wording.asset.as_deref().and_then(|asset| listed.by_asset.get(asset)) {
                wording.lasts = lasts;
                wording.takes.clear();
            }
        }
    }
}

impl<'a> Listed<'a> {
    fn add(&mut self, node: &'a Node, report: &'a Report) {
        let mut fields = Fields::of(node, "a take", report);
        let (who, text) = (fields.text("who"), fields.text("text"));
        let asset = fields.require("asset").and_then(|asset| asset.text(report));
        let seconds = fields.require("seconds").and_then(|seconds| seconds.number(0.0..=LONGEST, report));
        let Some((asset, seconds)) = asset.zip(seconds) else { return };
        let (asset, lasts) = (asset.value.as_str(), Seconds(seconds + BREATH).ticks());
        match (who, text) {
            (None, None) => _ = self.by_asset.insert(asset, lasts),
            (Some(who), Some(text)) => _ = self.by_words.insert((&who.value, on_one_line(&text.value)), (asset, lasts)),
            _ => report.error(node.span, "a take needs both `who` and `text`, or neither"),
        }
    }

    fn takes_of<'w>(&self, who: CharacterId, id: &str, variations: impl Iterator<Item = &'w String>) -> Takes {
        let mut takes = Takes { who, lasts: Ticks(0), assets: BTreeMap::new() };
        for words in variations {
            if let Some(&(asset, lasts)) = self.by_words.get(&(id, words.clone())) {
                takes.assets.insert(words.clone(), asset.to_owned());
                takes.lasts = takes.lasts.max(lasts);
            }
        }
        takes
    }
}
