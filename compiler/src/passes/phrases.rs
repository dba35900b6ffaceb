//! The words for each phrase: the standard library's, or the story's amendment of them.

use callboard_model::{PhraseForms, PhrasePart, PhraseSpec, Phrasebook, Sort, capitalised, listed};

use super::translated_phrases::translate;
use crate::diagnostic::{Report, did_you_mean};
use crate::read::{Entry, Fields, Node, Outline, Shape, Text, library_phrase_ids};
use crate::script::{PRONOUN_CASES, TextPiece, pieces_of};
use crate::translation::Translator;

const BOTH_FORMS: &str = "a phrase needs `text`, or both `one` and `many`";
const NOTHING_TO_COUNT: &str = "this phrase has no name, list or count: give it one `text`";

pub fn build(outline: &Outline, translator: &Translator<'_>) -> Phrasebook {
    let report = translator.report;
    for entry in outline.phrases.iter().filter(|entry| PhraseSpec::with_id(&entry.key.value).is_none()) {
        check_library_phrase(entry, outline, report);
    }
    let forms = |spec: &PhraseSpec| {
        let entry = outline.phrases.get(spec.id);
        if entry.is_none() {
            report.error(outline.span, format!("the standard library lacks the phrase `{}`", spec.id));
        }
        entry.and_then(|entry| read(&entry.value, spec, translator)).unwrap_or_default()
    };
    let mut phrases: Phrasebook = PhraseSpec::ALL.iter().map(forms).collect();
    (phrases.joining, phrases.plurals) = (translator.grammar.joining.clone(), translator.grammar.plurals.clone());
    phrases
}

/// Its words are compiled where a definition names it. It may be of a part that the story does not include, so that one
/// file of phrases can serve many stories.
fn check_library_phrase(Entry { key, value }: &Entry, outline: &Outline, report: &Report) {
    let is_included = report.is_standard(key.span) || outline.phrases.replaced(&key.value).is_some();
    if !is_included && library_phrase_ids().all(|id| id != key.value) {
        return report.unknown(key.span, "phrase", &key.value, library_phrase_ids());
    }
    if let Shape::Record(..) = value.shape {
        let mut fields = Fields::of(value, "a phrase", report);
        if !matches!(["text", "one", "many"].map(|form| fields.text(form)), [Some(_), ..] | [_, Some(_), Some(_)]) {
            report.error(value.span, BOTH_FORMS);
        }
    } else {
        value.text(report);
    }
}

fn read(node: &Node, spec: &PhraseSpec, translator: &Translator<'_>) -> Option<PhraseForms> {
    let texts = texts(node, spec, translator.report);
    let [one, many] = texts.map(|text| parts(text?, spec, translator.report));
    let (one, many) = (one?, many?);
    Some(PhraseForms { one, many, translated: translate([texts[0]?, texts[1]?], spec, translator).unwrap_or_default() })
}

/// A phrase is one text or, if it has something to count, a text for `one` and another for `many`.
fn texts<'n>(node: &'n Node, spec: &PhraseSpec, report: &'n Report) -> [Option<&'n Text>; 2] {
    if !matches!(node.shape, Shape::Record(..)) {
        return [node.text(report); 2];
    }
    let mut fields = Fields::of(node, "a phrase", report);
    if !spec.placeholders.iter().any(|(_, sort)| sort.is_counted()) {
        fields = fields.without(&["one", "many"], NOTHING_TO_COUNT);
    }
    let either = fields.text("text");
    ["one", "many"].map(|form| {
        // An amendment is laid over the standard library's fields, and the story's words must win.
        let text = fields.text(form).into_iter().chain(either).min_by_key(|text| report.is_standard(text.span));
        if text.is_none() {
            report.error(node.span, BOTH_FORMS);
        }
        text
    })
}

fn parts(text: &Text, spec: &PhraseSpec, report: &Report) -> Option<Vec<PhrasePart>> {
    let part = |piece: TextPiece| match piece {
        TextPiece::Words(words) => Some(PhrasePart::Words(words)),
        TextPiece::InBraces(inside) => placeholder(&inside, spec, report),
        TextPiece::LoneBrace(span) => {
            report.error(span, TextPiece::LONE_BRACE);
            None
        }
    };
    // All are read first, so that each mistake is reported.
    let parts: Vec<_> = pieces_of(text, report).into_iter().map(part).collect();
    parts.into_iter().collect()
}

/// Reads `who`, `Who` or `who.their`.
fn placeholder(inside: &Text, spec: &PhraseSpec, report: &Report) -> Option<PhrasePart> {
    let written = inside.value.trim();
    let (name, case) = written.split_once('.').map_or((written, None), |(name, case)| (name, Some(case)));
    let names = || spec.placeholders.iter().map(|&(name, _)| name);
    let Some(index) = names().position(|known| known == name || capitalised(known) == name) else {
        let all: Vec<_> = names().map(|name| format!("`{{{name}}}`")).collect();
        let all = if all.is_empty() { "it has none".to_owned() } else { format!("it has {}", listed(&all, "and")) };
        let message = format!("the phrase `{}` has no placeholder `{name}`", spec.id);
        report.error_with(inside.span, message, did_you_mean(name, names()).unwrap_or(all));
        return None;
    };
    let (known, sort) = spec.placeholders[index];
    let pronoun = PRONOUN_CASES.into_iter().find(|&(word, _)| Some(word) == case).map(|(_, case)| case);
    if case.is_some() && sort != Sort::Name {
        report.error(inside.span, format!("`{known}` is not one character, room or thing, so it has no pronouns"));
        return None;
    }
    if case.is_some() && pronoun.is_none() {
        let hint = format!("write `{known}.they`, `{known}.them` or `{known}.their`");
        report.error_with(inside.span, "only a pronoun can follow a placeholder", hint);
        return None;
    }
    Some(PhrasePart::Placeholder { index, pronoun, has_capital: name != known })
}
