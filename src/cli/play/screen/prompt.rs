//! The line being typed, with its history and completions.

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Paragraph;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::console::printable;

#[derive(Default)]
pub struct Prompt {
    input: Input,
    history: Vec<String>,
    /// How many commands back the line was recalled from, or 0.
    recalled: usize,
    /// What was being typed before the first was recalled.
    draft: String,
    /// What Tab goes round, with the one on the line last.
    offers: Vec<String>,
}

impl Prompt {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The other completions, in the order that Tab will give them.
    pub fn offers(&self) -> &[String] {
        self.offers.split_last().map_or(&[], |(_, others)| others)
    }

    pub fn edit(&mut self, key: KeyEvent) {
        self.offers.clear();
        self.input.handle_event(&Event::Key(key));
    }

    pub fn clear(&mut self) {
        self.recalled = 0;
        self.set(String::new());
    }

    /// Empties the line into the history.
    pub fn take(&mut self) -> String {
        let typed = self.text().trim().to_owned();
        if !typed.is_empty() && self.history.last() != Some(&typed) {
            self.history.push(typed.clone());
        }
        self.clear();
        typed
    }

    pub fn recall_earlier(&mut self) {
        self.recall((self.recalled + 1).min(self.history.len()));
    }

    pub fn recall_later(&mut self) {
        self.recall(self.recalled.saturating_sub(1));
    }

    fn recall(&mut self, back: usize) {
        if self.recalled == 0 {
            self.draft = self.text().to_owned();
        }
        self.recalled = back;
        self.set(self.history.get(self.history.len() - back).unwrap_or(&self.draft).clone());
    }

    pub fn complete(&mut self, find: impl FnOnce(&str) -> Vec<String>) {
        let mut offers = if self.offers.len() > 1 { std::mem::take(&mut self.offers) } else { find(self.text()) };
        let Some(next) = offers.first() else { return };
        self.set(printable(next));
        offers.rotate_left(1);
        self.offers = offers;
    }

    fn set(&mut self, text: String) {
        self.input = Input::new(text);
        self.offers.clear();
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let [sign, line] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        let hidden = self.input.visual_scroll(usize::from(line.width.saturating_sub(1)));
        let columns = |count: usize| u16::try_from(count).unwrap_or_default();
        frame.render_widget(">".bold(), sign);
        frame.render_widget(Paragraph::new(printable(self.text())).scroll((0, columns(hidden))), line);
        frame.set_cursor_position((line.x + columns(self.input.visual_cursor().saturating_sub(hidden)), line.y));
    }
}
