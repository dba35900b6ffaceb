//! The `words` section: synonyms, nouns, phrases for verbs, and anchors for trees.

use callboard_model::{Duty, EntityId, NameFit, Naming, Table, TreeId, Verb, VerbId, WordId, listed};

use super::lexicon::Lexicon;
use super::verb_lookup::verb_called;
use super::wording::one_word;
use super::{nouns, translated, verbs};
use crate::diagnostic::Report;
use crate::read::{Entry, Fields, Outline, Text};
use crate::script::Scripts;
use crate::translation::Translator;

const DUTIES: [(&str, Duty); 3] = [("ignored", Duty::Ignored), ("link", Duty::Link), ("stop", Duty::Stop)];

/// Settles synonyms and ignored words, which change how every other phrase is read.
pub fn declare(outline: &Outline, lexicon: &mut Lexicon, translator: &Translator<'_>) {
    let report = translator.report;
    for entry in outline.words.iter() {
        if let Some((synonym, original)) = synonym(entry, report) {
            let spelling = original.value.to_lowercase();
            if outline.words.get(&spelling).is_some_and(|other| other.value.peek("like").is_some()) {
                report.error(original.span, "this is itself a synonym: name the word that it is like");
            }
            if !report.is_standard(entry.key.span)
                || translated::meaning(original, false, outline, translator).is_none()
            {
                let word = lexicon.word(&spelling);
                lexicon.add_spelling(&synonym, word);
            }
        }
    }
    for (name, duty) in DUTIES {
        let has_it = |entry: &&Entry| entry.value.peek("duty").and_then(|it| it.one_of(&DUTIES, report)) == Some(duty);
        let keys = outline.words.iter().filter(has_it).map(|entry| &entry.key);
        let (standard, own): (Vec<_>, Vec<_>) = keys.partition(|key| report.is_standard(key.span));
        // The standard library's words of one duty are translated together, as languages have more or fewer.
        let together = translated::words(format!("words.{name}"), &standard, translator);
        let mut words = together.unwrap_or_else(|| standard.into_iter().cloned().collect());
        words.extend(own.into_iter().flat_map(|key| spellings(key, translator)));
        for text in words {
            word_for(&text, lexicon, translator).into_iter().for_each(|word| lexicon.set_duty(word, duty));
        }
    }
}

/// The key of an entry, or else the words that it is translated as.
fn spellings(key: &Text, translator: &Translator<'_>) -> Vec<Text> {
    translated::words(format!("words.{}", key.value), &[key], translator).unwrap_or_else(|| vec![key.clone()])
}

/// A writer must give a single word, but a translation may need several.
fn word_for(text: &Text, lexicon: &mut Lexicon, translator: &Translator<'_>) -> Option<WordId> {
    if translator.wrote(text.span) {
        return lexicon.compound(&text.value);
    }
    one_word(text, translator.report).map(|spelling| lexicon.word(&spelling))
}

fn synonym<'a>(entry: &'a Entry, report: &Report) -> Option<(String, &'a Text)> {
    let original = entry.value.peek("like")?.text(report)?;
    Some((one_word(&entry.key, report)?, original))
}

pub fn define(
    outline: &Outline,
    verbs: &Table<VerbId, Verb>,
    trees: &[Option<TreeId>],
    lexicon: &mut Lexicon,
    scripts: &Scripts<'_>,
) {
    let Scripts { report, translator, .. } = scripts;
    for Entry { key, value } in outline.words.iter() {
        let mut fields = Fields::of(value, "a word", report);
        let uses = ["like", "duty", "verb", "noun", "plural", "tree"];
        if uses.map(|field| fields.get(field)).iter().all(Option::is_none) {
            report.error(
                key.span,
                format!("a word needs one of {}", listed(&uses.map(|field| format!("`{field}`")), "or")),
            );
        }
        for verb in fields.texts("verb").into_iter().filter_map(|verb| verb_called(verb, outline, report)) {
            let roles: Vec<_> = verbs[verb].roles.iter().map(|role| role.id.as_str()).collect();
            let phrases = translated::phrases(format!("words.{}", key.value), &[key], &roles, translator);
            for phrase in phrases.unwrap_or_else(|| vec![key.clone()]) {
                verbs::add_trees(verb, &phrase, &mut verbs[verb].roles.clone(), lexicon, translator);
            }
        }
        let [singulars, plurals, tree_names] = ["noun", "plural", "tree"].map(|field| fields.texts(field));
        if singulars.is_empty() && plurals.is_empty() && tree_names.is_empty() {
            continue;
        }
        for spelling in &spellings(key, translator) {
            for entity in singulars.iter().flat_map(|name| members(name, scripts)) {
                nouns::add_name(&spelling.value, entity, NameFit::Head, lexicon);
            }
            for entity in plurals.iter().flat_map(|name| members(name, scripts)) {
                let Some(word) = word_for(spelling, lexicon, translator) else { break };
                lexicon.name(word, Naming { entity, fit: NameFit::Head, is_plural: true });
            }
            for name in &tree_names {
                let tree = outline.trees.find(name, "tree", report).and_then(|index| trees[index]);
                if let Some((tree, word)) = tree.zip(word_for(spelling, lexicon, translator)) {
                    lexicon.anchor(word, tree);
                }
            }
        }
    }
}

/// Reports a story's synonym of a word that means nothing.
pub fn check_synonyms(outline: &Outline, lexicon: &Lexicon, report: &Report) {
    let own = outline.words.iter().filter(|entry| !report.is_standard(entry.key.span));
    for (_, original) in own.filter_map(|entry| synonym(entry, report)) {
        if !lexicon.find(&original.value.to_lowercase()).is_some_and(|word| lexicon.is_used(word)) {
            report.unknown(original.span, "word", &original.value, lexicon.used_spellings());
        }
    }
}

/// The entity with a name, or else every one of the kind with that name.
fn members(name: &Text, Scripts { names, report, .. }: &Scripts<'_>) -> Vec<EntityId> {
    match (names.entities.get_written(name, report), names.kinds.get_written(name, report)) {
        (Some(entity), _) => vec![entity],
        (None, Some(kind)) => names.members(kind).collect(),
        (None, None) => {
            report.unknown(name.span, "entity or kind", &name.value, names.entities.names().chain(names.kinds.names()));
            Vec::new()
        }
    }
}
