//! The names that a player could use now.

use std::collections::BTreeSet;

use callboard_model::{Duty, EntityId, NameFit, SceneryId, Table, spell_out};

use crate::{Awareness, Situation};

/// Every name of whatever the player sees or remembers, and of the scenery that is here, as its words. They have no
/// articles and no punctuation.
pub fn known_names(situation: &dyn Situation) -> BTreeSet<Vec<String>> {
    let story = situation.story();
    let language = &story.language;
    let is_known = story.entities.ids().map(|entity| situation.awareness(entity) > Awareness::Unknown);
    let is_known: Table<EntityId, bool> = is_known.collect();
    let is_said = |word: &String| {
        word.starts_with(char::is_alphanumeric)
            && language.word_spelled(word).is_some_and(|word| language.words[word].duty != Duty::Ignored)
    };
    let known = story.entities.entries().filter(|&(id, _)| is_known[id]);
    let written = known.flat_map(|(_, entity)| entity.words.iter().chain([&entity.name]));
    let whole_names = written.map(|name| spell_out(name).into_iter().filter(is_said).collect::<Vec<_>>());

    let is_here = |&(scenery, _): &(SceneryId, NameFit)| situation.has_scenery(scenery);
    let nouns = language.spellings.iter().filter(|&(_, &word)| {
        let word = &language.words[word];
        let named = word.names.iter().filter(|naming| naming.fit > NameFit::Part && is_known[naming.entity]);
        // Every noun has a plural, which nobody would use for one thing.
        named.enumerate().any(|(others, naming)| !naming.is_plural || others > 0) || word.scenery.iter().any(is_here)
    });
    whole_names.chain(nouns.map(|(spelling, _)| vec![spelling.clone()])).filter(|name| !name.is_empty()).collect()
}
