//! A table of text, which the terminal and the page each lay out in their own way.

use unicode_width::UnicodeWidthStr;

use super::plain;

pub struct Table {
    /// How many of the first columns name a row.
    pub names: usize,
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(names: usize, heading: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { names, heading: heading.into_iter().map(|title| title.to_string()).collect(), rows: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        self.rows.extend(rows);
        self
    }

    pub fn to_text(&self) -> String {
        let safe = |row: &Vec<String>| row.iter().map(|text| plain(text)).collect::<Vec<_>>();
        let rows: Vec<_> = std::iter::once(&self.heading).chain(&self.rows).map(safe).collect();
        let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.heading.len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let padded =
                row.iter().zip(&widths).map(|(text, width)| format!("{text}{}", " ".repeat(width + 2 - text.width())));
            padded.collect::<String>().trim_end().to_owned()
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
