//! The translation of a template, which is put together from the placeholders that its original has lowered.
//!
//! So a translation holds no script of its own, and can change nothing but words.

use callboard_model::{Case, Cases, Expr, Part, PronounCase, Template, TextId, Type, on_one_line};

use super::lower::Lowering;
use super::template::{PRONOUN_CASES, TextPiece, pieces_of};
use super::{Form, Syntax};
use crate::diagnostic::Span;
use crate::read::Text;
use crate::translation::{Filling, Piece, Usage, same_placeholder};

/// Each placeholder of an original, by the name that a translator knows it by.
type Placeholders = [(String, Part)];

/// A text as a translator sees it, and the name and the script of each of its placeholders. One that is more than a plain
/// expression is numbered, so that a translator never has to copy a script.
pub fn for_translator(pieces: &[TextPiece]) -> (String, Vec<(String, &str)>) {
    let (mut words, mut placeholders, mut numbered) = (String::new(), Vec::new(), 0);
    for piece in pieces {
        match piece {
            TextPiece::Words(plain) => words += &plain.replace('{', "{{").replace('}', "}}"),
            TextPiece::InBraces(Text { value: script, .. }) => {
                let mut name = on_one_line(script);
                if script.contains(['`', '"', '{', ':', '?']) {
                    numbered += 1;
                    name = numbered.to_string();
                }
                words += &format!("{{{name}}}");
                placeholders.push((name, script.as_str()));
            }
            TextPiece::LoneBrace(_) => {}
        }
    }
    (words, placeholders)
}

/// `who` and the possessive, of `who.their`.
pub fn owner_and_pronoun(placeholder: &str) -> (&str, Option<PronounCase>) {
    let parted = placeholder.rsplit_once('.').and_then(|(owner, word)| {
        PRONOUN_CASES.iter().find(|(known, _)| *known == word).map(|&(_, case)| (owner, Some(case)))
    });
    parted.unwrap_or((placeholder, None))
}

impl Lowering<'_> {
    /// Has a template shown in translation. `forms` is its words and their lowering, and then any for many.
    pub(super) fn translate(&mut self, forms: &[(&Text, TextId)]) -> Option<()> {
        let scripts = self.scripts;
        let translator = Some(scripts.translator).filter(|translator| translator.is_active())?;
        let mut original = translator.original(Usage::Sentence, forms[0].0);
        let (mut placeholders, mut has_words) = (Vec::<(String, Part)>::new(), false);
        for (index, &(text, lowered)) in forms.iter().enumerate() {
            let pieces = pieces_of(text, self.scripts.report);
            has_words |= pieces.iter().any(|piece| matches!(piece, TextPiece::Words(it) if !it.trim().is_empty()));
            let (words, written) = for_translator(&pieces);
            if index == 0 {
                original.words = words
            } else {
                original.plural = Some(words)
            }
            let parts = self.scripts.parts(lowered);
            for ((name, script), part) in
                written.into_iter().zip(parts.into_iter().filter(|it| !matches!(it, Part::Words(_))))
            {
                if placeholders.iter().all(|(known, _)| *known != name) {
                    original.placeholders.push((name.clone(), filling(&name, script, &part)));
                    placeholders.push((name, part));
                }
            }
        }
        let sentences = translator.sentences(Some(&original).filter(|_| has_words)?, &[1, 2][..forms.len()])?;
        let shown = sentences.iter().map(|(pieces, span)| self.translated_text(pieces, &placeholders, *span));
        let shown = scripts.translating(|| shown.collect::<Option<Vec<_>>>())?;
        for (&(_, lowered), shown) in forms.iter().zip(shown) {
            translator.show_instead(lowered, shown);
        }
        Some(())
    }

    fn translated_text(&mut self, pieces: &[Piece], placeholders: &Placeholders, span: Span) -> Option<TextId> {
        let parts =
            pieces.iter().map(|piece| self.translated_part(piece, placeholders, span)).collect::<Option<_>>()?;
        Some(self.scripts.add_text(Template { parts }))
    }

    fn translated_part(&mut self, piece: &Piece, placeholders: &Placeholders, span: Span) -> Option<Part> {
        let translator = self.scripts.translator;
        let called = |name: &str| placeholders.iter().find(|(known, _)| same_placeholder(known, name)).map(|it| &it.1);
        let unknown = |name: &str| {
            translator.unknown_placeholder(span, name, &placeholders.iter().map(|(name, _)| name).collect::<Vec<_>>())
        };
        match piece {
            Piece::Words(words) => Some(Part::Words(words.clone())),
            Piece::Placeholder { name, form } => {
                let (owner, pronoun) = owner_and_pronoun(name);
                match (entity_called(owner, placeholders), pronoun, form) {
                    (Some(entity), Some(case), None) => Some(Part::Pronoun(entity, case)),
                    (Some(entity), None, Some(form)) => Some(Part::InForm(entity, form.clone())),
                    (Some(entity), None, None) => Some(Part::Name(entity)),
                    (_, _, Some(_)) if called(name).is_some() => {
                        translator.fault(span, format!("`{name}` is no name, so it has no forms"))
                    }
                    _ => called(name).cloned().or_else(|| unknown(name)),
                }
            }
            Piece::Choice { name, cases } if cases.0.is_empty() => {
                called(name).map(|_| Part::Words(String::new())).or_else(|| unknown(name))
            }
            Piece::Choice { name, cases } => {
                let case = |Case { features, words }: &Case<Vec<Piece>>| {
                    Some(Case { features: features.clone(), words: self.translated_text(words, placeholders, span)? })
                };
                let cases = Cases(cases.0.iter().map(case).collect::<Option<_>>()?);
                if let Some(entity) = entity_called(name, placeholders) {
                    return Some(Part::ByName(entity, cases));
                }
                match (called(name), self.value_called(name, span)) {
                    (Some(Part::Number(number)), _) => Some(Part::ByNumber(number.clone(), cases)),
                    (_, Some((number, Type::Number))) => Some(Part::ByNumber(number, cases)),
                    (_, Some((entity, Type::Entity(_)))) => Some(Part::ByName(entity, cases)),
                    (None, None) => unknown(name),
                    _ => translator.fault(span, format!("`{name}` is no name or number, so nothing can agree with it")),
                }
            }
        }
    }

    /// Words can also agree with what the original could have named, such as `me` or `player`.
    fn value_called(&mut self, name: &str, span: Span) -> Option<(Expr, Type)> {
        let names = self.scripts.names;
        let is_known = self.scope.locals[self.visible_from..].iter().any(|local| local.name == name)
            || (name == "player" && names.player.is_some())
            || names.entities.get(name).is_some()
            || names.roles.get(name).is_some()
            || names.variables.get(name).is_some();
        is_known.then(|| self.infer(&Syntax { span, form: Form::Name(name.to_owned()) }, None))?
    }
}

/// The entity that a placeholder names, or gives a pronoun of.
fn entity_called(name: &str, placeholders: &Placeholders) -> Option<Expr> {
    placeholders.iter().find_map(|(known, part)| match part {
        Part::Name(entity) | Part::Pronoun(entity, _) if same_placeholder(owner_and_pronoun(known).0, name) => {
            Some(entity.clone())
        }
        _ => None,
    })
}

fn filling(name: &str, script: &str, part: &Part) -> Filling {
    match part {
        Part::Name(_) => Filling::Name,
        Part::Pronoun(..) => Filling::Pronoun,
        Part::Number(_) => Filling::Number,
        _ if name.parse::<usize>().is_ok() => Filling::Script(script.to_owned()),
        _ => Filling::Words,
    }
}
