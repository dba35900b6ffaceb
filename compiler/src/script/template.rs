//! Words with `{expressions}` in them.

use callboard_model::{Expr, Kind, NumberFormat, Part, PronounCase, Query, Template, TextId, Type, Value};

use super::lower::Lowering;
use super::{Form, Syntax};
use crate::diagnostic::{Report, Span};
use crate::read::Text;

pub const PRONOUN_CASES: [(&str, PronounCase); 3] =
    [("they", PronounCase::Subject), ("them", PronounCase::Object), ("their", PronounCase::Possessive)];

/// A stretch of some text that may have braces in it.
pub enum TextPiece {
    Words(String),
    InBraces(Text),
    /// A mistake, after which nothing more is read.
    LoneBrace(Span),
}

impl TextPiece {
    pub const LONE_BRACE: &str = "this brace has no partner: to print it, double it";
}

/// `{{` and `}}` stand for braces. A line break with its indentation is one space, and a blank line is a break.
pub fn pieces_of(text: &Text, report: &Report) -> Vec<TextPiece> {
    let locator = text.locator(report);
    let (mut pieces, mut rest) = (Vec::new(), text.value.as_str());
    while let Some(brace) = rest.find(['{', '}']) {
        let (words, from_brace) = rest.split_at(brace);
        let start = text.value.len() - from_brace.len();
        pieces.push(TextPiece::Words(unwrapped(words)));
        if from_brace.starts_with("{{") || from_brace.starts_with("}}") {
            pieces.push(TextPiece::Words(from_brace[..1].to_owned()));
            rest = &from_brace[2..];
            continue;
        }
        let Some(close) = closing_brace(from_brace) else {
            pieces.push(TextPiece::LoneBrace(locator.span_of(start..start + 1)));
            return pieces;
        };
        pieces.push(TextPiece::InBraces(locator.slice(start + 1..start + close)));
        rest = &from_brace[close + 1..];
    }
    pieces.push(TextPiece::Words(unwrapped(rest)));
    pieces
}

impl Lowering<'_> {
    /// A phrase that has words for one and for many agrees with the first name in its words for one.
    pub(super) fn template(&mut self, text: &Text) -> Option<TextId> {
        let [one, many] = self.scripts.forms_of(text);
        let singular = self.one_form(one)?;
        let name = |part: &Part| if let Part::Name(entity) = part { Some(entity.clone()) } else { None };
        let has_two_forms = !std::ptr::eq(one, many);
        let Some(subject) = has_two_forms.then(|| self.scripts.parts(singular).iter().find_map(name)).flatten() else {
            self.translate(&[(one, singular)]);
            return Some(singular);
        };
        let plural = self.one_form(many)?;
        self.translate(&[(one, singular), (many, plural)]);
        let forms = [singular, plural].map(|form| Expr::Constant(Value::of(form)));
        Some(self.scripts.add_text(Template { parts: vec![Part::Text(agreeing(subject, forms))] }))
    }

    /// A call such as `as_time(hours)`. Like any text, it is worked out only as it is shown.
    pub(super) fn formatted(&mut self, format: NumberFormat, arguments: &[Syntax]) -> Option<Expr> {
        let peak = self.peak;
        let number = self.expect(&arguments[0], Type::Number)?;
        self.peak = peak;
        let format = match arguments.get(1) {
            Some(&Syntax { form: Form::Number(places), .. })
                if places.fract() == 0.0 && (0.0..=9.0).contains(&places) =>
            {
                NumberFormat::Decimal(places as usize)
            }
            Some(places) => return self.fail(places.span, "write how many places, from 0 to 9"),
            None => format,
        };
        let text = self.scripts.add_text(Template { parts: vec![Part::Formatted(number, format)] });
        Some(Expr::Constant(Value::of(text)))
    }

    fn one_form(&mut self, text: &Text) -> Option<TextId> {
        let (mut parts, mut is_sound) = (Vec::new(), true);
        let peak = self.peak;
        for piece in pieces_of(text, self.scripts.report) {
            let part = match piece {
                TextPiece::Words(words) => Some(Part::Words(words)),
                TextPiece::InBraces(inside) => self.scripts.parse(&inside).and_then(|it| self.substitution(&it)),
                TextPiece::LoneBrace(span) => return self.fail(span, TextPiece::LONE_BRACE),
            };
            is_sound &= part.is_some();
            parts.extend(part);
        }
        // The slots that its own expressions fill are needed only while it is being shown.
        self.peak = peak;
        is_sound.then(|| self.scripts.add_text(Template { parts }))
    }

    fn substitution(&mut self, syntax: &Syntax) -> Option<Part> {
        if let Form::Property(owner, name) = &syntax.form
            && let Some(&(_, case)) = PRONOUN_CASES.iter().find(|(pronoun, _)| pronoun == name)
        {
            return Some(Part::Pronoun(self.expect(owner, Type::Entity(Kind::ENTITY))?, case));
        }
        if let Form::Property(owner, name) = &syntax.form
            && name == "name"
            && self.scripts.names.properties.get(name).is_none()
        {
            let hint = match &owner.form {
                Form::Name(owner) => format!("write `{{{owner}}}`"),
                _ => "leave off `.name`".to_owned(),
            };
            self.scripts.report.error_with(syntax.span, "in braces, an entity gives its name by itself", hint);
            return None;
        }
        match self.infer(syntax, None)? {
            (expr, Type::Entity(_)) => Some(Part::Name(expr)),
            (expr, Type::Number) => Some(Part::Number(expr)),
            (expr, Type::Text) => Some(Part::Text(expr)),
            (_, other) => {
                self.fail(syntax.span, format!("{} cannot be put into words", self.scripts.names.describe(other)))
            }
        }
    }
}

/// The one of two texts that agrees with an entity's name.
pub(super) fn agreeing(subject: Expr, [one, many]: [Expr; 2]) -> Expr {
    Expr::If(Box::new([Expr::Query(Query::IsPlural, vec![subject]), many, one]))
}

/// Where the brace that `text` opens with is closed.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, brace) in text.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth.checked_sub(1)? };
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

fn unwrapped(words: &str) -> String {
    let mut joined = String::new();
    let mut rest = words;
    while let Some((line, after)) = rest.split_once('\n') {
        rest = after.trim_start();
        joined.push_str(line.trim_end());
        joined.push(if after[..after.len() - rest.len()].contains('\n') { '\n' } else { ' ' });
    }
    joined + rest
}
