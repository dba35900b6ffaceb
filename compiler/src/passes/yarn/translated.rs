//! The translation of a line of Yarn, which is itself written in Yarn.

use callboard_model::{Case, Cases, Expr, Part, Template, TextId, Type};

use super::builder::Builder;
use crate::diagnostic::Span;
use crate::read::Text;
use crate::read::yarn::{self, Expression, Piece, SelectBy, Selection, Statement, StatementKind, Term};
use crate::translation::{Filling, Original, Usage, braced};

impl Builder<'_, '_> {
    /// Has a line's `text` and its `markup` shown in translation. `own_id` is what its `#line:` tag calls it.
    pub fn translate(
        &mut self,
        line: &yarn::Line,
        own_id: Option<&Text>,
        text: TextId,
        markup: Option<TextId>,
    ) -> Option<()> {
        let (scripts, translator) = (self.scripts, self.scripts.translator);
        let has_words = |piece: &Piece| match piece {
            Piece::Words(words) => !words.trim().is_empty(),
            other => matches!(other, Piece::Selection(_)),
        };
        if !translator.is_active() || !line.text.iter().any(has_words) {
            return None;
        }
        let span = Span { start: line.text_start, ..line.span };
        let speaker = line.speaker.as_ref().map(|_| self.written(Span { end: line.text_start - 1, ..line.span }));
        let node = self.names.nodes.name(self.node);
        let id = match (own_id, &speaker) {
            (Some(id), _) => format!("line:{}", id.value),
            (None, Some(speaker)) => format!("yarn.{node}.{}", speaker.trim()),
            (None, None) => format!("yarn.{node}"),
        };
        let mut original = Original { speaker, ..Original::new(id, Usage::Yarn, &self.written(span), span) };
        original.placeholders = braced(&original.words).into_iter().map(|it| (it.to_owned(), Filling::Value)).collect();
        // A marker may choose by something that the original had no need of, such as who is listening.
        let is_chosen_by = |text: &Text, name: &str| {
            let is_a_name = name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter));
            is_a_name && text.value.contains(&format!("value={{{name}}}"))
        };
        let label = original.speaker.as_ref().map(|speaker| format!("{}:", speaker.trim()));
        let words = translator.with_same_braces(original, is_chosen_by)?;
        if label.is_some_and(|label| words.value.starts_with(&label)) {
            self.report.warn(words.span, "the speaker's name will be shown twice", "leave it out of the translation");
        }
        let pieces = yarn::read_words(&words, self.report)?;
        for (lowered, keeps_markup) in [(text, false)].into_iter().chain(markup.map(|markup| (markup, true))) {
            // A translation draws its random numbers under keys of its own, or the original's draws would shift.
            let lower = || Some(scripts.add_text(Template { parts: self.parts(&pieces, keeps_markup)? }));
            let shown = scripts.draws.for_heir("translation", node, || scripts.translating(lower))?;
            translator.show_instead(lowered, shown);
        }
        Some(())
    }

    /// The strings that variables start with, and that enums have.
    pub fn translate_declared_values(&self) {
        let translate = |value: &Expression| {
            if let Term::Text(words) = &value.term {
                self.scripts.value_string("value", words, value.span);
            }
        };
        for node in &self.outline.yarn {
            Statement::walk(&node.body, &mut |statement| match &statement.kind {
                StatementKind::Declare { value, .. } => translate(value),
                StatementKind::Enum { cases, .. } => cases.iter().flat_map(|(_, raw)| raw).for_each(translate),
                _ => {}
            });
        }
    }

    /// Whether a marker chooses by the rules of a translation's language: `[plural]` by its plural forms, and `[select]`
    /// by the features of a name.
    pub fn agrees_in_translation(&self, Selection { span, by, cases, .. }: &Selection, of_type: Type) -> bool {
        let translator = self.scripts.translator;
        let is_a_feature = |(key, _): &(String, _)| translator.grammar.features_of_names().any(|known| known == key);
        let is_by_name = matches!(of_type, Type::Entity(_)) && cases.iter().any(is_a_feature);
        translator.wrote(*span) && (*by == SelectBy::Plural || is_by_name)
    }
}

/// The part for such a marker, given the words of its cases.
pub fn agreeing(by: SelectBy, value: Expr, mut cases: Vec<(&String, TextId)>) -> Part {
    cases.sort_by_key(|(key, _)| *key == "other");
    let case = |(key, words): (&String, TextId)| Case {
        features: Vec::from_iter((key != "other").then(|| key.clone())),
        words,
    };
    let cases = Cases(cases.into_iter().map(case).collect());
    if by == SelectBy::Plural { Part::ByNumber(value, cases) } else { Part::ByName(value, cases) }
}
