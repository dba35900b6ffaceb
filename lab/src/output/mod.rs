//! Results for people and for spreadsheets: the terminal's tables, CSV, and one page of HTML.

mod page;
mod spreadsheet;
mod style;
mod table;
mod tables;
mod terminal;
mod verdict;

pub use spreadsheet::{csv, text as spreadsheet_text};
pub use style::Style;
pub use table::Table;

/// A story's text on one line, with nothing in it that a terminal would obey or that would reorder what follows.
fn plain(text: &str) -> String {
    let is_unsafe =
        |letter: char| letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(['\n', '\r', '\t'], " ").replace(is_unsafe, "\u{fffd}")
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
