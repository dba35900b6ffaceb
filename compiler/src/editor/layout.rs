//! The layout of a RON file that may be half typed: what is inside what, and where its syntax goes wrong.

use std::collections::BTreeMap;
use std::ops::Range;

use super::ron_value::{Item, RonValue, needs_keys};
use super::tokens::{Form, Kind, Token, tokens};

/// How deeply brackets are followed.
const DEPTH_LIMIT: usize = 64;

/// A mistake of syntax.
pub struct Fault {
    pub range: Range<usize>,
    pub message: &'static str,
}

/// The file's top value, if it has any brackets.
pub fn lay_out(text: &str) -> Option<RonValue> {
    lay_out_with_faults(text).0
}

/// The file's top value, and the first mistake on each line.
pub fn lay_out_with_faults(text: &str) -> (Option<RonValue>, Vec<Fault>) {
    let tokens = tokens(text);
    let mut parser = Parser {
        ahead: &tokens,
        end: text.len(),
        open: Vec::new(),
        unclosed: BTreeMap::new(),
        faults: BTreeMap::new(),
    };
    for token in &tokens {
        match token.kind {
            Kind::Open(form) => *parser.unclosed(form) += 1,
            Kind::Close(form) => *parser.unclosed(form) -= 1,
            _ if text[token.range.clone()].starts_with('“') => {
                parser.fault(token, "a string cannot be written in curly quotes")
            }
            Kind::Plain(Form::OpenQuote) => parser.fault(token, "this string is never closed"),
            _ => {}
        }
    }
    let root = parser.root();
    (root, parser.faults.into_values().collect())
}

struct Parser<'t> {
    ahead: &'t [Token],
    /// The length of the file.
    end: usize,
    /// The brackets that are open, outermost first.
    open: Vec<Form>,
    /// For each sort of bracket, how many more the file opens than it closes, less those that have been explained.
    unclosed: BTreeMap<Form, isize>,
    /// By line.
    faults: BTreeMap<usize, Fault>,
}

impl<'t> Parser<'t> {
    fn take(&mut self) -> Option<&'t Token> {
        self.ahead.split_off_first()
    }

    fn kind_ahead(&self, distance: usize) -> Option<Kind> {
        self.ahead.get(distance).map(|token| token.kind)
    }

    fn unclosed(&mut self, form: Form) -> &mut isize {
        self.unclosed.entry(form).or_default()
    }

    fn fault(&mut self, token: &Token, message: &'static str) {
        self.fault_of_line(token.line, token, message);
    }

    fn fault_of_line(&mut self, line: usize, token: &Token, message: &'static str) {
        self.faults.entry(line).or_insert(Fault { range: token.range.clone(), message });
    }

    fn root(&mut self) -> Option<RonValue> {
        while !self.is_at_brackets() {
            let stray = self.take()?;
            self.fault(stray, "a story file starts with a bracket, or with a name and a bracket");
        }
        let root = self.value();
        if let Some(extra) = self.take() {
            self.fault(extra, "the file goes on after its last bracket");
        }
        root
    }

    fn is_at_brackets(&self) -> bool {
        matches!(
            (self.kind_ahead(0), self.kind_ahead(1)),
            (Some(Kind::Open(_)), _) | (Some(Kind::Plain(Form::Bare)), Some(Kind::Open(Form::Round)))
        )
    }

    fn is_at_key(&self) -> bool {
        matches!((self.kind_ahead(0), self.kind_ahead(1)), (Some(Kind::Plain(_)), Some(Kind::Colon)))
    }

    fn is_at_key_with_no_colon(&self, within: Form) -> bool {
        let [key, value, ..] = self.ahead else { return false };
        let is_a_pair = match (within, key.kind) {
            (Form::Round, Kind::Plain(Form::Bare)) => {
                matches!(value.kind, Kind::Plain(Form::Quoted) | Kind::Open(Form::Square | Form::Curly))
            }
            (Form::Curly, Kind::Plain(Form::Quoted)) => matches!(value.kind, Kind::Plain(_) | Kind::Open(_)),
            _ => false,
        };
        is_a_pair && !value.is_first_on_line && self.kind_ahead(2) != Some(Kind::Colon)
    }

    fn value(&mut self) -> Option<RonValue> {
        let first = self.ahead.first()?;
        if self.is_at_brackets() && first.kind == Kind::Plain(Form::Bare) {
            self.take();
        }
        let token = self.ahead.first()?;
        match token.kind {
            Kind::Plain(form) => {
                self.take();
                Some(RonValue { form, range: token.range.clone(), inside: token.inside.clone(), items: Vec::new() })
            }
            Kind::Open(_) if self.open.len() == DEPTH_LIMIT => {
                self.fault(token, "values are nested too deeply here");
                self.ahead = &[];
                None
            }
            Kind::Open(form) => {
                self.take();
                self.open.push(form);
                let (items, closer) = self.items(token, form);
                self.open.pop();
                Some(RonValue {
                    form,
                    range: first.range.start..closer.end,
                    inside: token.range.end..closer.start,
                    items,
                })
            }
            _ => None,
        }
    }

    /// What follows an opening bracket, and where that is closed.
    fn items(&mut self, opener: &Token, form: Form) -> (Vec<Item>, Range<usize>) {
        // Each item with its first token.
        let mut items = Vec::<(&Token, Item)>::new();
        let mut follows_item = false;
        let closer = loop {
            if let Some(closer) = self.closer(opener, form) {
                break closer;
            }
            let token = &self.ahead[0];
            if let Kind::Plain(_) | Kind::Open(_) = token.kind {
                // A word alone is a field that is still being typed, and has a fault of its own.
                let lacks_comma = |(_, item): &&(_, Item)| follows_item && (item.key.is_some() || form == Form::Square);
                if let Some((last, _)) = items.last().filter(lacks_comma) {
                    self.fault_of_line(last.line, token, "expected a comma here");
                }
                items.push((token, self.item(form)));
                follows_item = true;
            } else {
                if token.kind != Kind::Comma || !follows_item {
                    self.fault(token, "this does not belong here");
                }
                follows_item &= token.kind != Kind::Comma;
                self.take();
            }
        };
        if needs_keys(form, items.iter().map(|(_, item)| item)) {
            for (first, _) in items.iter().filter(|(_, item)| item.key.is_none()) {
                self.fault(first, "expected a name, a colon and a value");
            }
        }
        (items.into_iter().map(|(_, item)| item).collect(), closer)
    }

    fn item(&mut self, within: Form) -> Item {
        if self.is_at_key_with_no_colon(within) {
            self.fault(&self.ahead[0], "this needs a colon after it");
            return Item { key: self.value(), value: self.value() };
        }
        if !self.is_at_key() {
            return Item { key: None, value: self.value() };
        }
        let first = &self.ahead[0];
        match (within, first.kind) {
            (Form::Round, Kind::Plain(Form::Quoted)) => self.fault(first, "a field's name has no quotes"),
            (Form::Curly, Kind::Plain(Form::Bare)) => self.fault(first, "each key here must be in quotes"),
            (Form::Square, _) => self.fault(first, "a list has no keys"),
            _ => {}
        }
        let key = self.value();
        self.take();
        let value = if self.is_at_key() { None } else { self.value() };
        if value.is_none() && self.kind_ahead(0) != Some(Kind::Stray) {
            self.fault(first, "this needs a value after its colon");
        }
        Item { key, value }
    }

    /// Takes the token that closes the innermost bracket, and gives its range. If that bracket should have been closed by
    /// now, the range is empty. None if its items go on.
    ///
    /// A bracket is blamed only if the whole file has too many or too few of its sort.
    fn closer(&mut self, opener: &Token, form: Form) -> Option<Range<usize>> {
        const NEVER_CLOSED: &str = "this bracket is never closed";
        let Some(token) = self.ahead.first() else {
            self.fault(opener, NEVER_CLOSED);
            return Some(self.end..self.end);
        };
        let is_root = self.open.len() == 1;
        let file_lacks_a_closer = *self.unclosed(form) > 0;
        let has_been_left = file_lacks_a_closer && !is_root && self.looks_outside(opener, form);
        if let (Kind::Close(closed), false) = (token.kind, has_been_left) {
            let file_has_a_spare_closer = *self.unclosed(closed) < 0;
            let is_too_soon = is_root && file_has_a_spare_closer && self.ahead.len() > 1;
            if closed == form && !is_too_soon {
                return self.take().map(|token| token.range.clone());
            }
            if file_has_a_spare_closer || !self.open.contains(&closed) {
                *self.unclosed(closed) += 1;
                if !file_lacks_a_closer {
                    return None;
                }
                *self.unclosed(form) -= 1;
                self.fault(token, "this is the wrong sort of bracket");
                return self.take().map(|token| token.range.clone());
            }
        } else if !has_been_left {
            return None;
        }
        *self.unclosed(form) -= 1;
        self.fault(opener, NEVER_CLOSED);
        Some(token.range.start..token.range.start)
    }

    /// Whether the next token seems to be outside a bracket: by its indentation, or as a map's key in a record.
    fn looks_outside(&self, opener: &Token, form: Form) -> bool {
        let token = &self.ahead[0];
        let least_indent = opener.indent + usize::from(!matches!(token.kind, Kind::Close(_)));
        let is_foreign_key = match form {
            Form::Round => token.kind == Kind::Plain(Form::Quoted),
            _ => form == Form::Square,
        };
        (token.is_first_on_line && token.indent < least_indent) || (is_foreign_key && self.is_at_key())
    }
}
