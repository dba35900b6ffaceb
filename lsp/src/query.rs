//! A request about one place in a file, with all that is known about that place.
//!
//! The file may have been edited since it was last compiled. What surrounds the cursor is therefore read from the text
//! as it is, and places are carried over between the two versions.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use callboard_compiler::editor::{RonValue, Span, Symbol};

use crate::cursor::{self, Cursor, Spot};
use crate::documents::{Documents, FileKind};
use crate::manual::Entry;
use crate::script_cursor::{ScriptSpot, declared_in, names_in};
use crate::shared::Shared;
use crate::story::CompiledStory;
use crate::text::{Text, carry_over};

pub struct Query<'a> {
    pub shared: &'a Shared<'a>,
    pub documents: &'a Documents,
    /// The story that the file belongs to, and the file's number there.
    pub story: &'a CompiledStory,
    pub file: usize,
    pub path: &'a Path,
    pub text: &'a Text,
    /// None unless the file is RON.
    pub layout: Option<&'a RonValue>,
    pub offset: usize,
}

impl<'a> Query<'a> {
    pub fn word(&self) -> Range<usize> {
        self.text.word_at(self.offset)
    }

    pub fn cursor(&self) -> Option<Cursor<'a>> {
        cursor::locate(self.layout?, self.text, self.offset)
    }

    /// The line that the cursor is on, as far as the start of its word.
    pub fn line_before(&self) -> &'a str {
        &self.text[self.text.line_at(self.offset).start..self.word().start]
    }

    /// Whether the cursor is where the name of a header goes, in a Yarn file.
    pub fn is_at_yarn_header(&self) -> bool {
        let last_marker = || self.text[..self.offset].lines().map(str::trim).rfind(|it| matches!(*it, "---" | "==="));
        FileKind::of(self.path) == Some(FileKind::Yarn)
            && self.line_before().trim().is_empty()
            && last_marker() != Some("---")
    }

    /// None unless the cursor is in a script, an expression of Yarn's, or the braces of a text.
    pub fn script_spot(&self) -> Option<ScriptSpot<'a>> {
        let (start, is_script) = self.script_start()?;
        ScriptSpot::after(self.text.get(start..self.word().start.max(start))?, is_script)
    }

    /// Where the script or the text that the cursor is in starts, and whether it is a script.
    fn script_start(&self) -> Option<(usize, bool)> {
        let line = self.text.line_at(self.offset).start;
        let before = self.line_before();
        match FileKind::of(self.path)? {
            FileKind::Story => {
                let Spot::Value { slot, string } = self.cursor()?.spot else { return None };
                Some((string?.inside.start, self.story.slots().contents(&slot).is_some_and(|it| it.is_script)))
            }
            FileKind::Script => {
                let is_heading =
                    |&(start, it): &(usize, &str)| start <= self.offset && it.trim_start().starts_with("fn ");
                Some((self.text.placed_lines().rfind(is_heading)?.0, true))
            }
            FileKind::Yarn => match before.rfind("<<").filter(|&at| !before[at..].contains(">>")) {
                Some(at) => Some((line + at, true)),
                None => Some((line, before.starts_with("when:"))),
            },
            FileKind::Walkthrough => before.trim_start().starts_with('?').then_some((line, true)),
        }
    }

    /// Where each name that is local to the cursor's script is brought in, outermost first.
    pub fn locals(&self) -> Vec<Range<usize>> {
        let text = self.text;
        let Some((start, _)) = self.script_start() else { return Vec::new() };
        let mut locals = Vec::new();
        // The first record is the file's own, whose `takes` are recordings.
        for record in self.cursor().map(|cursor| cursor.records).unwrap_or_default().iter().skip(1) {
            let maps = ["takes", "picks"].into_iter().filter_map(|field| record.get(field, text));
            locals.extend(maps.flat_map(RonValue::entries).map(|(key, _)| key.inside.clone()));
            for pattern in record.get("helps", text).into_iter().flat_map(RonValue::listed) {
                let is_new = |name: &Range<usize>| self.story.symbols_called(&text[name.clone()]).next().is_none();
                locals.extend(arguments_in(text, pattern.inside.clone()).filter(is_new));
            }
        }
        if FileKind::of(self.path) == Some(FileKind::Script) {
            locals.extend(arguments_in(text, start..text.len()));
        }
        locals.extend(declared_in(text, start..self.word().end.max(start)));
        locals
    }

    /// Where the local under the cursor is brought in, if it is on one.
    pub fn local(&self) -> Option<Range<usize>> {
        self.script_spot().filter(|spot| !spot.is_member)?;
        self.locals().into_iter().rfind(|local| self.text[local.clone()] == self.text[self.word()])
    }

    /// The symbol that the compiler found under the cursor, with where it is now written.
    pub fn compiled_symbol(&self) -> Option<(&'a Symbol, Range<usize>)> {
        let compiled = &self.story.files[self.file].text;
        let word = carry_over(self.word(), self.text, compiled)?;
        let (symbol, span) = self.story.symbol_at(self.file, &word)?;
        Some((symbol, carry_over(span.start..span.end, compiled, self.text)?))
    }

    /// The symbol under the cursor. In a script that has not been compiled, and for the engine's own names, it is a guess.
    pub fn symbol(&self) -> Option<(&'a Symbol, Range<usize>)> {
        self.compiled_symbol().or_else(|| Some((self.guessed_symbol()?, self.word())))
    }

    fn guessed_symbol(&self) -> Option<&'a Symbol> {
        let mut namesakes = self.story.symbols_called(&self.text[self.word()]);
        let Some(spot) = self.script_spot().filter(|_| self.local().is_none()) else {
            let Spot::Value { slot, string: Some(_) } = self.cursor()?.spot else { return None };
            let contents = self.story.slots().contents(&slot).filter(|contents| !contents.is_script)?;
            return namesakes.find(|symbol| contents.sections.contains(symbol.section));
        };
        let is_called = self.text[self.word().end..].starts_with('(');
        let wanted = spot.wanted(&self.story.symbols);
        let ranked =
            namesakes.filter(|it| !is_called || it.is_callable()).filter_map(|it| Some((spot.rank(it, wanted)?, it)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, symbol)| symbol)
    }

    /// The manual's entry for a symbol, unless the story has defined it for itself.
    pub fn manual_entry(&self, symbol: &Symbol) -> Option<&'a Entry> {
        let is_in_the_library = symbol.definitions.iter().any(|span| self.story.files[span.file].is_built_in);
        if symbol.is_built_in || is_in_the_library { self.shared.manual.symbol(symbol) } else { None }
    }

    /// The fields that a record can have. The manual stands in for the compiler until that has met such a record.
    pub fn fields_of(&self, holder: &str, record: &RonValue) -> BTreeSet<&'a str> {
        match self.story.slots().fields(holder, record.record_name(self.text)) {
            Some(fields) => fields.iter().copied().collect(),
            None => self.shared.manual.fields_of(holder).map(|entry| entry.name.as_str()).collect(),
        }
    }

    /// The text that the editor now has for a place's file, and the place in it. None if it has just been typed over.
    pub fn as_now(&self, span: Span) -> Option<(&'a Text, Range<usize>)> {
        let file = &self.story.files[span.file];
        let text = self.documents.get(&file.path).map_or(&file.text, |document| &*document.text);
        Some((text, carry_over(span.start..span.end, &file.text, text)?))
    }
}

/// The names between the first pair of round brackets in a stretch of a text.
fn arguments_in(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let start = text[range.clone()].find('(').map_or(range.end, |at| range.start + at);
    let end = text[start..range.end].find([')', '{']).map_or(range.end, |at| start + at);
    names_in(text, start..end)
}
