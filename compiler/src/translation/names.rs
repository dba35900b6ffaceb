//! The notes that follow a translated name, as in `die Kiste [f, dative=der Kiste, typed=Truhe]`.

use callboard_model::Feature;

use super::grammar::{Grammar, items};

#[derive(Debug, Default)]
pub struct NotedName {
    pub name: String,
    pub features: Vec<Feature>,
    /// Other words that a player may type for it.
    pub typed: Vec<String>,
}

impl NotedName {
    /// The error is a note that the language does not have.
    pub fn read(written: &str, grammar: &Grammar) -> Result<Self, String> {
        let noted = written.trim_end().strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["));
        let (name, notes) = noted.unwrap_or((written, ""));
        let mut read = Self { name: name.trim().to_owned(), ..Self::default() };
        for note in items(notes, ',') {
            let (name, form) =
                note.split_once('=').map_or((note, None), |(name, form)| (name.trim(), Some(form.trim())));
            match form {
                Some(word) if name == "typed" => read.typed.push(word.to_lowercase()),
                _ if grammar.features_of_names().all(|known| known != name) => return Err(name.to_owned()),
                _ => read.features.push(Feature { name: name.to_owned(), form: form.map(String::from) }),
            }
        }
        Ok(read)
    }

    /// Whether it is plural, if its notes say anything of its gender or number.
    pub fn is_plural(&self) -> Option<bool> {
        let mut marks = self.features.iter().filter(|feature| feature.form.is_none()).peekable();
        marks.peek()?;
        Some(marks.any(|feature| feature.name == Feature::PLURAL))
    }
}
