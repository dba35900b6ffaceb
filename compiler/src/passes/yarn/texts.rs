//! Yarn's words as templates: strings, substitutions, and the markers that choose between words.

use callboard_model::{Binary, Expr, Part, Template, TextId, Type, Value};

use super::builder::Builder;
use super::declarations::{NUMBER, TEXT};
use super::expressions::Sorted;
use super::translated::agreeing;
use crate::diagnostic::Span;
use crate::read::yarn::{Piece, SelectBy, Selection};

/// The most cases that a marker may have.
const CASES_LIMIT: usize = 64;

impl Builder<'_, '_> {
    /// Parts that are all plain words make a string.
    pub fn text_of(&mut self, parts: Vec<Part>) -> TextId {
        let plain = parts.iter().map(|part| if let Part::Words(words) = part { Some(words.as_str()) } else { None });
        match plain.collect::<Option<String>>() {
            Some(words) => self.scripts.string(&words),
            None => self.scripts.add_text(Template { parts }),
        }
    }

    pub fn joined(&mut self, span: Span, parts: Vec<Part>) -> Sorted {
        let text = self.text_of(parts);
        self.lowered(span, Expr::Constant(Value::of(text)), TEXT)
    }

    /// A value in words.
    pub fn parts_of(&mut self, value: &Sorted) -> Option<Vec<Part>> {
        let expr = self.finish(value)?;
        Some(match (self.declared.type_of(value.1), expr) {
            (Type::Text, Expr::Constant(text)) if self.scripts.translator.shown(text.id()) == text.id() => {
                self.scripts.parts(text.id())
            }
            (Type::Text, expr) => vec![Part::Text(expr)],
            (Type::Number, expr) => vec![Part::Figure(expr)],
            (Type::Entity(_), expr) => vec![Part::Name(expr)],
            (Type::Truth, expr) => {
                let [yes, no] = ["True", "False"]
                    .map(|word| Expr::Constant(Value::of(self.scripts.value_string("value", word, value.0.span))));
                vec![Part::Text(Expr::If(Box::new([expr, yes, no])))]
            }
            (other, _) => {
                return self.fail(
                    value.0.span,
                    format!("{} cannot be put into words", self.names.describe(other)),
                    None::<&str>,
                );
            }
        })
    }

    /// Some pieces, with or without their markup.
    pub fn parts(&mut self, pieces: &[Piece], keeps_markup: bool) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Words(words) => parts.push(Part::Words(words.clone())),
                Piece::Bracket(bracket) if keeps_markup => parts.push(Part::Words(format!("\\{bracket}"))),
                Piece::Bracket(bracket) => parts.push(Part::Words(bracket.to_string())),
                Piece::Value(value) => {
                    let value = self.convert(value, None)?;
                    parts.extend(self.parts_of(&value)?);
                }
                Piece::Marker(written) if keeps_markup => parts.extend(self.parts(written, false)?),
                Piece::Marker(_) => {}
                Piece::Selection(selection) => parts.push(self.selection(selection)?),
            }
        }
        Some(parts)
    }

    /// A case that is missing gives way to `other`, and failing that to nothing.
    fn selection(&mut self, selection: &Selection) -> Option<Part> {
        let Selection { span, by, value, cases } = selection;
        if cases.len() > CASES_LIMIT {
            return self.fail(*span, format!("a marker can have only {CASES_LIMIT} cases"), None::<&str>);
        }
        self.warn_of_missing_case(selection);
        let value =
            if *by == SelectBy::Words { self.convert(value, None)? } else { (self.expect(value, NUMBER)?, NUMBER) };
        let (expr, in_words) = (self.finish(&value)?, self.parts_of(&value)?);
        let mut worded = Vec::new();
        for (key, pieces) in cases {
            let parts = self.parts(pieces, false)?.into_iter().flat_map(|part| with_value(part, &in_words)).collect();
            worded.push((key, self.text_of(parts)));
        }
        if self.agrees_in_translation(selection, self.declared.type_of(value.1)) {
            return Some(agreeing(*by, expr, worded));
        }
        let mut chosen = Expr::Constant(Value::of(self.scripts.string("")));
        let (otherwise, particular): (Vec<_>, Vec<_>) = worded.into_iter().partition(|(key, _)| *key == "other");
        for (key, words) in otherwise.into_iter().chain(particular.into_iter().rev()) {
            let words = Expr::Constant(Value::of(words));
            let test = match by {
                _ if key == "other" => Some(Expr::Constant(true.into())),
                SelectBy::Words => self.is_case(key, &value, &expr, &in_words),
                SelectBy::Plural => {
                    (key == "one").then(|| Expr::binary(Binary::Equal, expr.clone(), Expr::number(1.0)))
                }
                SelectBy::Ordinal => is_ordinal(key, &expr),
            };
            if let Some(test) = test {
                chosen = Expr::If(Box::new([test, words, chosen]));
            }
        }
        Some(Part::Text(chosen))
    }

    /// A marker that goes by a number needs `other`, or else each plural form of the translation that it is in.
    fn warn_of_missing_case(&self, Selection { span, by, cases, .. }: &Selection) {
        let translator = self.scripts.translator;
        let has = |wanted: &str| cases.iter().any(|(key, _)| key == wanted);
        let missing = match by {
            _ if has("other") => None,
            SelectBy::Words => None,
            SelectBy::Plural if translator.wrote(*span) => {
                translator.grammar.plurals.names.iter().map(String::as_str).find(|name| !has(name))
            }
            SelectBy::Plural | SelectBy::Ordinal => Some("other"),
        };
        if let Some(case) = missing {
            let message = format!("this has no case `{case}`, so for some numbers it shows nothing");
            self.report.warn(*span, message, format!("add `{case}=\"…\"`"));
        }
    }

    /// Whether a value is the one that a case of `[select]` names. A case may name an enum's case or its raw value.
    fn is_case(&mut self, key: &str, value: &Sorted, expr: &Expr, in_words: &[Part]) -> Option<Expr> {
        let declared = self.declared;
        let raw = match value.1 {
            super::declarations::Sort::Enum(index) => {
                declared.enums[index].cases.get(key).map(|raw| self.value_of(raw))
            }
            super::declarations::TRUTH => Some(key.to_lowercase().parse::<bool>().ok()?.into()),
            _ => None,
        };
        Some(match raw {
            Some(raw) => Expr::binary(Binary::Equal, expr.clone(), Expr::Constant(raw)),
            None => {
                let [words, key] =
                    [self.text_of(in_words.to_vec()), self.scripts.string(key)].map(|it| Expr::Constant(Value::of(it)));
                self.scripts.same_words(words, key)
            }
        })
    }
}

/// A part of a case, with the value in place of each `%`.
fn with_value(part: Part, value: &[Part]) -> Vec<Part> {
    let Part::Words(words) = part else { return vec![part] };
    let between: Vec<_> = words.split('%').map(|words| vec![Part::Words(words.to_owned())]).collect();
    between.join(value)
}

/// Whether a number is in one of English's ordinal classes: 1st and 21st, 2nd or 3rd, but not 11th to 13th.
fn is_ordinal(class: &str, number: &Expr) -> Option<Expr> {
    let digit = 1.0 + ["one", "two", "few"].iter().position(|&known| known == class)? as f64;
    let compare = |comparison: Binary, modulus: f64, remainder: f64| {
        let last_digits = Expr::binary(Binary::Remainder, number.clone(), Expr::number(modulus));
        Expr::binary(comparison, last_digits, Expr::number(remainder))
    };
    Some(Expr::All(vec![compare(Binary::Equal, 10.0, digit), compare(Binary::Unequal, 100.0, 10.0 + digit)]))
}
