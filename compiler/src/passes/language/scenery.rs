//! The `scenery` of rooms, doors, things and characters: names, each with the line that `examine` gives.

use callboard_model::{NameFit, Scenery};

use super::lexicon::Lexicon;
use super::nouns::{NameWord, words_for};
use crate::read::{Entry, Outline};
use crate::script::{Scope, Scripts};
use crate::translation::{Grammar, Usage};

pub fn add_all(outline: &Outline, lexicon: &mut Lexicon, scripts: &Scripts<'_>) {
    let Scripts { names, report, translator, .. } = scripts;
    let sections = [&outline.characters, &outline.rooms, &outline.doors, &outline.things, &outline.zones];
    for (owner, id, &kind) in names.entities.iter() {
        let Some(written) = sections.iter().find_map(|section| section.get(id)?.value.peek("scenery")) else {
            continue;
        };
        for Entry { key, value } in written.entries(report) {
            let Some(description) = scripts.template(Some(value), &Scope::of_me(kind)) else { continue };
            let scenery = lexicon.add_scenery(Scenery { owner, description });
            let translated = translator.typed(translator.original(Usage::TypedWords, key)).filter(|it| !it.is_empty());
            let spellings: Vec<_> = match &translated {
                Some(names) => {
                    names.iter().flat_map(|name| with_translated_singulars(&name.value, &translator.grammar)).collect()
                }
                None => key.value.split(',').map(str::trim).flat_map(with_singulars).collect(),
            };
            let words: Vec<_> = spellings.iter().flat_map(|name| words_for(name, NameFit::Head, lexicon)).collect();
            if words.is_empty() {
                report.error(key.span, "write what this scenery is called, with commas between its names");
            }
            words.into_iter().for_each(|NameWord { word, fit, .. }| lexicon.name_scenery(word, scenery, fit));
        }
    }
}

fn with_translated_singulars(name: &str, grammar: &Grammar) -> Vec<String> {
    let singulars = grammar.noun_plurals.iter().flat_map(|endings| endings.words_behind(name));
    std::iter::once(name.to_owned()).chain(singulars.filter(|singular| singular.len() > 2)).collect()
}

/// A name, and what it would be for one if it looks plural: "the curtain", of "the curtains".
fn with_singulars(name: &str) -> Vec<String> {
    let endings = [("ies", "y"), ("sses", "ss"), ("shes", "sh"), ("ches", "ch"), ("xes", "x"), ("ss", "ss"), ("s", "")];
    let singular = endings.into_iter().find_map(|(many, one)| Some(name.strip_suffix(many)?.to_owned() + one));
    std::iter::once(name.to_owned()).chain(singular.filter(|singular| singular.len() > 2)).collect()
}
