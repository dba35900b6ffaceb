//! The nouns that a story has without asking: its entities' ids, names, words and kinds, and their plurals.

use callboard_model::{Duty, Entity, EntityId, Kind, NameFit, Naming, Table, WordId, is_apostrophe, without_accents};

use super::lexicon::Lexicon;
use crate::names::Names;

pub fn name_everything(entities: &Table<EntityId, Entity>, names: &Names, lexicon: &mut Lexicon) {
    for (id, entity) in entities.entries() {
        // The compiler's own ids, which have a `#`, are not words.
        let own_id = Some(&entity.id).filter(|id| !id.contains('#'));
        for name in own_id.into_iter().chain([&entity.name]) {
            add_name(name, id, NameFit::Whole, lexicon);
        }
        let kinds = names.lineage(entity.kind).filter(|&kind| kind != Kind::ENTITY).map(|kind| names.kinds.name(kind));
        for name in entity.words.iter().map(String::as_str).chain(kinds) {
            add_name(name, id, NameFit::Head, lexicon);
        }
    }
}

/// `alone` is how well it fits if it is one word.
pub fn add_name(name: &str, entity: EntityId, alone: NameFit, lexicon: &mut Lexicon) {
    for NameWord { word, fit, is_plural } in words_for(name, alone, lexicon) {
        lexicon.name(word, Naming { entity, fit, is_plural });
    }
}

/// A word that can be typed for a name.
pub struct NameWord {
    pub word: WordId,
    pub fit: NameFit,
    pub is_plural: bool,
}

/// The words of a name, in each of the ways that it may be typed.
pub fn words_for(name: &str, alone: NameFit, lexicon: &mut Lexicon) -> Vec<NameWord> {
    let mut spellings = vec![name.to_lowercase()];
    for respell in [without_accents, run_together, without_elisions] {
        let others: Vec<_> = spellings.iter().map(|it| respell(it)).filter(|it| !spellings.contains(it)).collect();
        spellings.extend(others);
    }
    spellings.iter().flat_map(|spelling| words_as_spelled(spelling, alone, lexicon)).collect()
}

/// "r2d2", of "r2-d2".
fn run_together(name: &str) -> String {
    name.replace(['-', '\u{2010}', '\u{2011}', '.', '/'], "")
}

/// "épée", of "l'épée", and "neil", of "o'neil".
fn without_elisions(name: &str) -> String {
    let unelided = |word| match str::split_once(word, is_apostrophe) {
        Some((prefix, rest)) if prefix.chars().count() == 1 && rest.chars().count() > 2 => rest,
        _ => word,
    };
    name.split(' ').map(unelided).collect::<Vec<_>>().join(" ")
}

fn words_as_spelled(name: &str, alone: NameFit, lexicon: &mut Lexicon) -> Vec<NameWord> {
    let written = lexicon.words_of(name);
    let is_mark = |word: WordId| lexicon[word].duty == Duty::Stop || lexicon[word].spelling == ",";
    let words: Vec<_> = written.iter().copied().filter(|&word| !is_mark(word)).collect();
    let runs: Vec<_> = written.split(|&word| is_mark(word)).filter(|run| !run.is_empty()).collect();
    for pair in runs.windows(2) {
        lexicon.join([pair[0][pair[0].len() - 1], pair[1][0]]);
    }
    // The head of "the door to the yard" comes before its preposition.
    let is_preposition = |&word: &WordId| ["of", "to", "with", "in", "on"].contains(&lexicon[word].spelling.as_str());
    let before_preposition = words.iter().skip(1).position(is_preposition);
    let Some(head) = before_preposition.or(words.len().checked_sub(1)) else { return Vec::new() };
    let fit = |index: usize| match words.len() {
        1 => alone,
        _ if index == head => NameFit::Head,
        _ => NameFit::Part,
    };
    let plural = plural(&lexicon[words[head]].spelling).map(|plural| lexicon.word(&plural));
    let singulars = words.iter().enumerate().map(|(index, &word)| NameWord { word, fit: fit(index), is_plural: false });
    singulars.chain(plural.map(|word| NameWord { word, fit: NameFit::Head, is_plural: true })).collect()
}

/// The regular plural, unless the word looks like one already or is no ordinary word.
fn plural(noun: &str) -> Option<String> {
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if ["ss", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        Some(format!("{noun}es"))
    } else if noun.len() < 3 || noun.ends_with('s') || !noun.chars().all(char::is_alphabetic) {
        None
    } else {
        Some(
            noun.strip_suffix('y')
                .filter(after_consonant)
                .map_or_else(|| format!("{noun}s"), |stem| format!("{stem}ies")),
        )
    }
}
