//! The translation of a phrase that has placeholders of its own, and is no template.

use callboard_model::{Case, Cases, PhrasePart, PhraseSpec, Sort};

use crate::diagnostic::Span;
use crate::read::Text;
use crate::script::{for_translator, owner_and_pronoun, pieces_of};
use crate::translation::{Filling, Original, Piece, Translator, Usage, same_placeholder};

/// One text, or one for each of the language's plural forms.
pub fn translate(
    [one, many]: [&Text; 2],
    spec: &PhraseSpec,
    translator: &Translator<'_>,
) -> Option<Vec<Vec<PhrasePart>>> {
    let translator = Some(translator).filter(|translator| translator.is_active())?;
    let pieces = [one, many].map(|text| pieces_of(text, translator.report));
    let [(words, written), (plural, _)] = [&pieces[0], &pieces[1]].map(|pieces| for_translator(pieces));
    let is_written = |name: &str| written.iter().any(|(placeholder, _)| same_placeholder(placeholder, name));
    let placeholders = spec.placeholders.iter().filter(|(name, _)| is_written(name));
    let original = Original {
        plural: Some(plural).filter(|plural| *plural != words),
        words,
        placeholders: placeholders.map(|&(name, sort)| (name.to_owned(), filling(sort))).collect(),
        ..Original::new(spec.id, Usage::Sentence, "", one.span)
    };
    let counts = if original.plural.is_some() { translator.grammar.plurals.count_of_each_form() } else { vec![1] };
    let sentences = translator.sentences(&original, &counts)?;
    sentences.iter().map(|(pieces, span)| parts(pieces, spec, *span, translator)).collect()
}

fn parts(pieces: &[Piece], spec: &PhraseSpec, span: Span, translator: &Translator<'_>) -> Option<Vec<PhrasePart>> {
    let called = |name: &str| {
        let names: Vec<_> = spec.placeholders.iter().map(|&(name, _)| name).collect();
        let index = names.iter().position(|known| same_placeholder(known, name));
        index
            .map(|index| (index, spec.placeholders[index].1))
            .or_else(|| translator.unknown_placeholder(span, name, &names))
    };
    let part = |piece: &Piece| match piece {
        Piece::Words(words) => Some(PhrasePart::Words(words.clone())),
        Piece::Placeholder { name, form } => {
            let (owner, pronoun) = owner_and_pronoun(name);
            let ((index, sort), has_capital) = (called(owner)?, name.starts_with(char::is_uppercase));
            match (sort, pronoun, form) {
                (_, None, None) | (Sort::Name, _, None) => {
                    Some(PhrasePart::Placeholder { index, pronoun, has_capital })
                }
                (Sort::Name | Sort::Names | Sort::Choices, None, Some(form)) => {
                    Some(PhrasePart::InForm { index, form: form.clone(), has_capital })
                }
                _ => translator.fault(span, format!("`{owner}` has no such pronoun or form")),
            }
        }
        Piece::Choice { name, cases } => {
            let (index, sort) = called(name)?;
            if !sort.is_counted() && !cases.0.is_empty() {
                return translator.fault(span, format!("`{name}` is no name or number, so nothing can agree with it"));
            }
            let case = |Case { features, words }: &Case<Vec<Piece>>| {
                Some(Case { features: features.clone(), words: parts(words, spec, span, translator)? })
            };
            Some(PhrasePart::Agreeing { index, cases: Cases(cases.0.iter().map(case).collect::<Option<_>>()?) })
        }
    };
    pieces.iter().map(part).collect()
}

fn filling(sort: Sort) -> Filling {
    match sort {
        Sort::Name => Filling::Name,
        Sort::Names | Sort::Choices => Filling::Names,
        Sort::Words => Filling::Words,
        Sort::Count => Filling::Number,
        Sort::Time => Filling::Time,
    }
}
