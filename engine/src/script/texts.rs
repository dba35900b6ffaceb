//! Text as a value that a variable can hold.
//!
//! Such a value is a text's id. Words that the story has written out have the story's id for them. Any others are kept
//! in the state, and numbered after the story's texts. So two variables hold the same words only if they hold the same id.

use callboard_model::{Expr, Id, Query, TextId, Type, Value, VariableId};

use crate::{Locals, Scene, World};

/// The most bytes that a variable's text may have. The rest is cut off, or a loop could double it without end.
const LONGEST_TEXT: usize = 2_000;

impl Scene<'_> {
    /// The words that a value of the type `Text` stands for.
    pub fn text_of(self, value: Value) -> String {
        self.render_original(value.id(), &Locals::of(&[]))
    }

    /// Words that the story has written out are kept in the original, so that scripts know them in every language, and
    /// are translated as they are shown. Words that are put together in play can only be translated now.
    fn words_to_keep(self, text: TextId, locals: &Locals) -> String {
        let original = self.render_original(text, locals);
        let is_whole = self.story.translation.tag.is_none() || self.story.strings.contains_key(&original);
        if is_whole { original } else { self.render_untrimmed(text, locals) }
    }

    /// Answers the questions that read the words of their arguments.
    #[cold]
    pub(super) fn ask_about_words(self, query: Query, arguments: &[Expr], locals: &mut Locals) -> Value {
        let mut words = arguments.iter().map(|text| self.render_original(self.evaluate(text, locals).id(), locals));
        let first = words.next().unwrap_or_default();
        match query {
            Query::SameWords => (Some(first) == words.next()).into(),
            _ => Value(first.trim().parse().unwrap_or_default()).finite(),
        }
    }
}

impl World<'_> {
    /// Sets a variable. Text is worked out now, with these locals.
    #[inline]
    pub(super) fn set_variable(&mut self, variable: VariableId, value: Value, locals: &Locals) {
        if self.story.variables[variable].of_type == Type::Text {
            self.set_text(variable, &self.scene().words_to_keep(value.id(), locals));
        } else {
            self.state.variables[variable] = value.finite();
        }
    }

    /// Sets a variable that holds text.
    pub fn set_text(&mut self, variable: VariableId, words: &str) {
        let end = (0..=LONGEST_TEXT.min(words.len())).rfind(|&end| words.is_char_boundary(end));
        let words = &words[..end.unwrap_or_default()];
        let written = self.story.strings.get(words).copied();
        let text = written.unwrap_or_else(|| self.keep_words(variable, words));
        self.state.variables[variable] = Value::of(text);
    }

    /// Keeps words for a variable, in a place that no other variable is using.
    fn keep_words(&mut self, variable: VariableId, words: &str) -> TextId {
        let (story, state) = (self.story, &mut *self.state);
        let id_of = |place: usize| TextId::from_index(story.texts.len() + place);
        if let Some(place) = state.texts.iter().position(|kept| kept == words) {
            return id_of(place);
        }
        let others = || story.variables.entries().filter(|&(id, it)| id != variable && it.of_type == Type::Text);
        let is_free = |&place: &usize| others().all(|(id, _)| state.variables[id] != Value::of(id_of(place)));
        let place = (0..state.texts.len()).find(is_free).unwrap_or(state.texts.len());
        state.texts.resize(state.texts.len().max(place + 1), String::new());
        words.clone_into(&mut state.texts[place]);
        id_of(place)
    }
}
