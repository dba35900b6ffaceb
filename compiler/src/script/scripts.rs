//! What all of one story's scripts share while they are lowered.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use callboard_model::{Binary, Expr, Id, Part, Query, Table, Template, TextId, Translation, Value};
use rustc_hash::FxHashMap;

use super::clock::Clock;
use super::draws::DrawKeys;
use crate::diagnostic::{Report, Span};
use crate::names::Names;
use crate::read::{Function, Outline, ScriptParser, Section, Syntax, Text, forms_of, words_of};
use crate::translation::{Original, Translator, Usage};

/// Lowers one story's scripts, and keeps the texts that they contain.
pub struct Scripts<'a> {
    pub names: &'a Names,
    pub report: &'a Report,
    pub translator: &'a Translator<'a>,
    /// By name and number of parameters.
    pub(super) functions: FxHashMap<(&'a str, usize), &'a Function>,
    phrases: &'a Section,
    parser: &'a ScriptParser,
    texts: RefCell<Table<TextId, Template>>,
    /// A translation's texts, and whether those are what is being lowered.
    translated_texts: RefCell<Vec<Template>>,
    is_translating: Cell<bool>,
    /// The texts that are values, by their words.
    strings: RefCell<BTreeMap<String, TextId>>,
    pub draws: DrawKeys<'a>,
    pub clock: Option<Clock>,
}

impl<'a> Scripts<'a> {
    pub fn new(
        names: &'a Names,
        outline: &'a Outline,
        translator: &'a Translator<'a>,
        parser: &'a ScriptParser,
    ) -> Self {
        let report = translator.report;
        let texts = RefCell::new(Table::from_iter([Template::default()]));
        Self {
            names,
            report,
            translator,
            functions: outline.functions.values().map(|it| ((it.name.as_str(), it.parameters.len()), it)).collect(),
            phrases: &outline.phrases,
            parser,
            texts,
            translated_texts: RefCell::default(),
            is_translating: Cell::new(false),
            strings: RefCell::default(),
            draws: DrawKeys::new(outline),
            clock: outline.clock.as_ref().map(|clock| Clock::read(clock, report)),
        }
    }

    /// The texts that have been lowered so far.
    pub fn texts(&self) -> Ref<'_, Table<TextId, Template>> {
        self.texts.borrow()
    }

    /// The parts of any text, the story's or a translation's.
    pub fn parts(&self, text: TextId) -> Vec<Part> {
        match text.index().checked_sub(Translation::FIRST_TEXT) {
            Some(index) => self.translated_texts.borrow()[index].parts.clone(),
            None => self.texts.borrow()[text].parts.clone(),
        }
    }

    /// How many texts there are so far, of both sorts.
    pub(super) fn text_count(&self) -> usize {
        self.texts.borrow().len() + self.translated_texts.borrow().len()
    }

    /// Does some work whose texts are a translation's, and leave the ids of the story's own alone.
    pub fn translating<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.is_translating.replace(true);
        let result = work();
        self.is_translating.set(outer);
        result
    }

    /// The words that a text stands for, which are a phrase's if it names one.
    pub fn words_of<'t>(&'t self, text: &'t Text) -> &'t Text {
        words_of(text, self.phrases, self.report)
    }

    /// The same for one and for many.
    pub(super) fn forms_of<'t>(&'t self, text: &'t Text) -> [&'t Text; 2] {
        forms_of(text, self.phrases, self.report)
    }

    /// The one text that has exactly these words.
    pub fn string(&self, words: &str) -> TextId {
        let add = || self.add_text(Template { parts: vec![Part::Words(words.to_owned())] });
        if self.is_translating.get() {
            return self.strings.borrow().get(words).copied().unwrap_or_else(add);
        }
        *self.strings.borrow_mut().entry(words.to_owned()).or_insert_with(add)
    }

    /// The same for words that a player may be shown, which have this id in a translation.
    pub fn value_string(&self, id: &str, words: &str, span: Span) -> TextId {
        let string = self.string(words);
        if let Some(shown) = self.translator.text(Original::new(id, Usage::Value, words, span)) {
            // Such a string is often joined to another, so the spaces at its ends are kept.
            let (before, after) = (words.len() - words.trim_start().len(), words.trim_end().len());
            let shown = format!("{}{}{}", &words[..before], shown.value, &words[after..]);
            let shown = self.translating(|| self.add_text(Template { parts: vec![Part::Words(shown)] }));
            self.translator.show_instead(string, shown);
        }
        string
    }

    /// The words of an expression that is a text with nothing to fill in.
    pub fn written_string(&self, text: &Expr) -> Option<String> {
        let Expr::Constant(text) = text else { return None };
        let Ok([Part::Words(words)]) = <[Part; 1]>::try_from(self.parts(text.id())) else { return None };
        Some(words)
    }

    /// A text with nothing to fill in as the one text that has its words, which is the id that a variable would hold.
    pub(super) fn as_string(&self, text: &Expr) -> Option<Expr> {
        let string = self.string(&self.written_string(text)?);
        if let Expr::Constant(written) = text
            && self.translator.shown(written.id()) != written.id()
        {
            self.translator.show_instead(string, self.translator.shown(written.id()));
        }
        Some(Expr::Constant(Value::of(string)))
    }

    /// Variables and written strings are compared by their ids, which the director can reason about. Anything else has to
    /// be spelt out first.
    pub fn same_words(&self, one: Expr, other: Expr) -> Expr {
        let whole = |text: &Expr| if let Expr::Variable(_) = text { Some(text.clone()) } else { self.as_string(text) };
        match (whole(&one), whole(&other)) {
            (Some(one), Some(other)) => Expr::binary(Binary::Equal, one, other),
            _ => Expr::Query(Query::SameWords, vec![one, other]),
        }
    }

    /// Keeps a text that no script was written for.
    pub fn add_text(&self, template: Template) -> TextId {
        if !self.is_translating.get() {
            return self.texts.borrow_mut().push(template);
        }
        let mut translated = self.translated_texts.borrow_mut();
        translated.push(template);
        TextId::from_index(Translation::FIRST_TEXT + translated.len() - 1)
    }

    pub fn is_blank(&self, text: TextId) -> bool {
        self.parts(text).iter().all(|part| matches!(part, Part::Words(words) if words.is_empty()))
    }

    /// What the story is to keep of its translation.
    pub fn take_translation(&self) -> Translation {
        Translation { templates: self.translated_texts.take(), ..self.translator.take_translation() }
    }

    /// The texts, and those of them that are values.
    pub fn into_texts(self) -> (Table<TextId, Template>, BTreeMap<String, TextId>) {
        (self.texts.into_inner(), self.strings.into_inner())
    }

    pub fn parse(&self, text: &Text) -> Option<Arc<Syntax>> {
        self.parser.script(text, self.report)
    }
}
