//! What a player can ask for, and the words and trees that ask for it.

mod lexicon;
mod nouns;
mod scenery;
mod translated;
mod trees;
mod verb_lookup;
mod verbs;
mod wording;
mod words;

use callboard_model::{Entity, EntityId, Language, Table, VerbId};

use super::options::Options;
use crate::read::Outline;
use lexicon::Lexicon;

pub fn build(outline: &Outline, entities: &Table<EntityId, Entity>, options: &mut Options<'_>) -> Language {
    let scripts = options.scripts;
    let mut lexicon = Lexicon::new(scripts.translator.grammar.clone());
    words::declare(outline, &mut lexicon, scripts.translator);
    let named_trees = trees::add_trees(outline, &mut lexicon, scripts.translator);
    let mut verbs = Table::default();
    for (index, entry) in outline.verbs.iter().enumerate() {
        let read = || verbs::read(VerbId::new(index), entry, &mut lexicon, options);
        verbs.push(scripts.draws.for_heir("verbs", &entry.key.value, read));
    }
    if scripts.translator.is_active() {
        // This comes before the names, or an "a" in one that is still in English would keep "a" from meaning "à".
        lexicon.allow_without_accents();
    }
    nouns::name_everything(entities, outline, scripts, &mut lexicon);
    scenery::add_all(outline, &mut lexicon, scripts);
    words::define(outline, &verbs, &named_trees, &mut lexicon, scripts);
    if !scripts.translator.is_active() {
        words::check_synonyms(outline, &lexicon, scripts.report);
    }
    lexicon.finish(verbs)
}
