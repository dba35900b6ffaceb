//! What all of one story's scripts share while they are lowered.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;

use callboard_model::{Part, Table, Template, TextId};

use super::draws::DrawKeys;
use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::{Function, Outline, ScriptParser, Section, Syntax, Text, words_of};

/// Lowers one story's scripts, and keeps the texts that they contain.
pub struct Scripts<'a> {
    pub names: &'a Names,
    pub report: &'a Report,
    pub(super) functions: &'a BTreeMap<(String, usize), Function>,
    phrases: &'a Section,
    parser: ScriptParser,
    pub(super) texts: RefCell<Table<TextId, Template>>,
    pub draws: DrawKeys,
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
            draws: DrawKeys::new(outline),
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

    /// Keeps a text that no script was written for.
    pub fn add_text(&self, template: Template) -> TextId {
        self.texts.borrow_mut().push(template)
    }

    pub fn is_blank(&self, text: TextId) -> bool {
        self.texts.borrow()[text].parts.iter().all(|part| matches!(part, Part::Words(words) if words.is_empty()))
    }

    pub fn into_texts(self) -> Table<TextId, Template> {
        self.texts.into_inner()
    }

    pub fn parse(&self, text: &Text) -> Option<Syntax> {
        self.parser.script(text, self.report)
    }
}
