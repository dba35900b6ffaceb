//! Moving along one line of a Yarn file.

use crate::diagnostic::{Hint, Report, Span};
use crate::read::Text;

/// A place in a line. Each method that reads something gives None after reporting a mistake.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub report: &'a Report,
    file: usize,
    /// What is left of the line, and the byte of the file at which that starts.
    pub rest: &'a str,
    pub at: usize,
}

pub fn is_name_letter(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter)
}

impl<'a> Cursor<'a> {
    /// At the start of a line, which is a slice of the file's text.
    pub fn new(file: usize, text: &'a str, line: &'a str, report: &'a Report) -> Self {
        Self { report, file, rest: line, at: Span::of_slice(file, text, line).start }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.at += bytes;
        taken
    }

    pub fn take_letter(&mut self) -> Option<char> {
        self.peek().inspect(|letter| _ = self.take(letter.len_utf8()))
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !test(letter)).unwrap_or(self.rest.len()))
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Goes past some spaces and then a symbol, if that comes next.
    pub fn accept(&mut self, symbol: &str) -> bool {
        self.skip_spaces();
        self.rest.starts_with(symbol) && !self.take(symbol.len()).is_empty()
    }

    /// The same for a whole word.
    pub fn accept_word(&mut self, word: &str) -> bool {
        self.skip_spaces();
        self.rest.strip_prefix(word).is_some_and(|after| !after.starts_with(is_name_letter)) && self.accept(word)
    }

    pub fn expect(&mut self, symbol: &str) -> Option<()> {
        if self.accept(symbol) { Some(()) } else { self.unexpected(&format!("`{symbol}`")) }
    }

    /// Letters, digits and underscores. `what` is the sort of name that is wanted.
    pub fn name(&mut self, what: &str) -> Option<Text> {
        self.skip_spaces();
        if !self.rest.starts_with(|letter: char| is_name_letter(letter) && !letter.is_ascii_digit()) {
            return self.unexpected(what);
        }
        let start = self.at;
        let value = self.take_while(is_name_letter).to_owned();
        Some(Text { value, span: self.span_from(start) })
    }

    /// Whether nothing is left but spaces and a comment.
    pub fn is_at_end(&mut self) -> bool {
        self.skip_spaces();
        self.rest.is_empty() || self.rest.starts_with("//")
    }

    pub fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start, end: self.at }
    }

    /// The rest of the line.
    pub fn span_ahead(&self) -> Span {
        Span { file: self.file, start: self.at, end: self.at + self.rest.trim_end().len() }
    }

    pub fn fail<T>(&self, span: Span, message: impl Into<String>, hint: impl Hint) -> Option<T> {
        self.report.error_with(span, message, hint);
        None
    }

    /// Reports that what comes next is not what was `wanted`.
    pub fn unexpected<T>(&self, wanted: &str) -> Option<T> {
        let mut ahead = *self;
        let found = match ahead.take_while(is_name_letter) {
            "" if self.rest.starts_with(">>") => ahead.take(2),
            "" => ahead.take(self.peek().map_or(0, char::len_utf8)),
            word => word,
        };
        let found = if found.is_empty() { "the line ends".to_owned() } else { format!("found `{found}`") };
        let hint = self.rest.starts_with('=').then_some("to compare, write `==`");
        self.fail(ahead.span_from(self.at), format!("expected {wanted}, but {found}"), hint)
    }

    /// The tags at the end of a line, each without its `#`. Nothing but a comment may follow them.
    pub fn tags(&mut self) -> Option<Vec<Text>> {
        let mut tags = Vec::new();
        while self.accept("#") {
            let start = self.at;
            let word = self.rest.split(|it: char| it.is_whitespace() || it == '#' || it == '<').next();
            let length = word.and_then(|word| word.split("//").next()).map_or(0, str::len);
            if length == 0 {
                return self.fail(self.span_from(start - 1), "a `#` begins a tag", "to print one, write `\\#`");
            }
            tags.push(Text { value: self.take(length).to_owned(), span: self.span_from(start) });
        }
        match tags.last() {
            _ if self.is_at_end() => Some(tags),
            Some(_) => self.fail(self.span_ahead(), "only tags can follow a tag", "to print a `#`, write `\\#`"),
            None => self.fail(self.span_ahead(), "only tags can follow `>>`", "put this on a line of its own"),
        }
    }
}
