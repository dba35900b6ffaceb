//! The nouns that a story has without asking: its entities' ids, names, words and kinds, and their plurals.

use callboard_model::{
    Duty, Entity, EntityId, Kind, KindId, NameFit, Naming, Table, WordId, is_apostrophe, without_accents,
};

use super::lexicon::Lexicon;
use super::translated;
use crate::read::{Outline, Text};
use crate::script::Scripts;

pub fn name_everything(
    entities: &Table<EntityId, Entity>,
    outline: &Outline,
    scripts: &Scripts<'_>,
    lexicon: &mut Lexicon,
) {
    let names = scripts.names;
    let words_for_kind = |(kind, name, _): (KindId, &str, _)| {
        if kind == Kind::ENTITY {
            return Vec::new();
        }
        let span = outline.kinds.get(name).map(|entry| entry.key.span).unwrap_or_default();
        let original = Text { value: name.to_owned(), span };
        translated::words(format!("kinds.{name}"), &[&original], scripts.translator).unwrap_or(vec![original])
    };
    let kind_words: Table<KindId, Vec<Text>> = names.kinds.iter().map(words_for_kind).collect();
    for (id, entity) in entities.entries() {
        // The compiler's own ids, which have a `#`, are not words, and nor is any id in another language.
        let own_id = Some(&entity.id).filter(|id| !id.contains('#') && entity.name == entity.original_name);
        for name in own_id.into_iter().chain([&entity.name]) {
            add_name(name, id, NameFit::Whole, lexicon);
        }
        let kinds = names.lineage(entity.kind).flat_map(|kind| &kind_words[kind]).map(|word| word.value.as_str());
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
    // In a translation, a word without its accents must stay the same word, which the lexicon sees to.
    let respellings = [without_accents, run_together, without_elisions];
    for respell in &respellings[usize::from(!lexicon.grammar.joining.is_empty())..] {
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
    let is_preposition = |&word: &WordId| match &lexicon.grammar.prepositions {
        Some(translated) => translated.contains(&lexicon[word].spelling),
        None => ["of", "to", "with", "in", "on"].contains(&lexicon[word].spelling.as_str()),
    };
    let Some(last) = words.len().checked_sub(1) else { return Vec::new() };
    let head =
        if lexicon.grammar.is_head_first { 0 } else { words[1..].iter().position(is_preposition).unwrap_or(last) };
    let fit = |index: usize| match words.len() {
        1 => alone,
        _ if index == head => NameFit::Head,
        _ => NameFit::Part,
    };
    let noun = &lexicon[words[head]].spelling;
    let plurals =
        lexicon.grammar.noun_plurals.as_ref().map_or_else(|| Vec::from_iter(plural(noun)), |it| it.forms_of(noun));
    let plurals = plurals.iter().map(|plural| lexicon.word(plural)).filter(|&plural| plural != words[head]);
    let singulars = words.iter().enumerate().map(|(index, &word)| NameWord { word, fit: fit(index), is_plural: false });
    singulars.chain(plurals.map(|word| NameWord { word, fit: NameFit::Head, is_plural: true })).collect()
}

/// The regular English plural, unless the word looks like one already or is no ordinary word.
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
