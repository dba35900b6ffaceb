//! What all of one story's scripts share while they are lowered.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;

use callboard_model::{Binary, Expr, Part, Query, Table, Template, TextId, Value};

use super::clock::Clock;
use super::draws::DrawKeys;
use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::{Function, Outline, ScriptParser, Section, Syntax, Text, forms_of, words_of};

/// Lowers one story's scripts, and keeps the texts that they contain.
pub struct Scripts<'a> {
    pub names: &'a Names,
    pub report: &'a Report,
    pub(super) functions: &'a BTreeMap<(String, usize), Function>,
    phrases: &'a Section,
    parser: ScriptParser,
    pub(super) texts: RefCell<Table<TextId, Template>>,
    /// The texts that are values, by their words.
    strings: RefCell<BTreeMap<String, TextId>>,
    pub draws: DrawKeys,
    pub clock: Option<Clock>,
}

impl<'a> Scripts<'a> {
    pub fn new(names: &'a Names, outline: &'a Outline, report: &'a Report) -> Self {
        let texts = RefCell::new(Table::from_iter([Template::default()]));
        Self {
            names,
            report,
            functions: &outline.functions,
            phrases: &outline.phrases,
            parser: ScriptParser::new(),
            texts,
            strings: RefCell::default(),
            draws: DrawKeys::new(outline),
            clock: outline.clock.as_ref().map(|clock| Clock::read(clock, report)),
        }
    }

    /// The texts that have been lowered so far.
    pub fn texts(&self) -> Ref<'_, Table<TextId, Template>> {
        self.texts.borrow()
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
        *self.strings.borrow_mut().entry(words.to_owned()).or_insert_with(add)
    }

    /// The words of an expression that is a text with nothing to fill in.
    pub fn written_string(&self, text: &Expr) -> Option<String> {
        let Expr::Constant(text) = text else { return None };
        let texts = self.texts();
        let [Part::Words(words)] = &texts[text.id::<TextId>()].parts[..] else { return None };
        Some(words.clone())
    }

    /// A text with nothing to fill in as the one text that has its words, which is the id that a variable would hold.
    pub(super) fn as_string(&self, text: &Expr) -> Option<Expr> {
        Some(Expr::Constant(Value::of(self.string(&self.written_string(text)?))))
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
        self.texts.borrow_mut().push(template)
    }

    pub fn is_blank(&self, text: TextId) -> bool {
        self.texts.borrow()[text].parts.iter().all(|part| matches!(part, Part::Words(words) if words.is_empty()))
    }

    /// The texts, and those of them that are values.
    pub fn into_texts(self) -> (Table<TextId, Template>, BTreeMap<String, TextId>) {
        (self.texts.into_inner(), self.strings.into_inner())
    }

    pub fn parse(&self, text: &Text) -> Option<Syntax> {
        self.parser.script(text, self.report)
    }
}
