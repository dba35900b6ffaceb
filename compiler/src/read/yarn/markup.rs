//! Reading the markers in a line, such as `[wave size=2]` and `[plural value={$count} one="pie" other="pies"/]`.

use super::cursor::{Cursor, is_name_letter};
use super::syntax::{Expression, Piece, SelectBy, Selection, Term};
use crate::diagnostic::{Report, Span, did_you_mean};

const SELECTIONS: [(&str, SelectBy); 3] =
    [("select", SelectBy::Words), ("plural", SelectBy::Plural), ("ordinal", SelectBy::Ordinal)];
const TO_PRINT: &str = "to print a bracket, write `\\[`";

/// The markers of one line.
#[derive(Default)]
pub struct Markup {
    /// Those that have yet to be closed.
    open: Vec<(String, Span)>,
    /// Inside `[nomarkup]`, or after a mistake, a bracket is only a bracket.
    is_off: bool,
}

/// What lies between two brackets.
#[derive(Default)]
struct Marker {
    name: String,
    properties: Vec<(String, Vec<Piece>)>,
    closes: bool,
    closes_itself: bool,
}

/// Why what follows a bracket was not read as a marker.
enum NoMarker {
    /// It does not have the shape of one, and may just be words.
    Misshapen,
    Reported,
}

impl Markup {
    /// Reads on from just after a `[`, and adds what it stands for to a line's pieces.
    pub fn read_marker(&mut self, cursor: &mut Cursor<'_>, pieces: &mut Vec<Piece>) -> Option<()> {
        let (start, mut ahead) = (cursor.at - 1, *cursor);
        if self.is_off && !cursor.rest.starts_with("/nomarkup]") {
            pieces.push(Piece::Bracket('['));
            return Some(());
        }
        let marker = match ahead.marker() {
            Ok(marker) => marker,
            Err(NoMarker::Reported) => return None,
            Err(NoMarker::Misshapen) => {
                let is_link = cursor.rest.starts_with('[');
                let hint = if is_link {
                    "Yarn 1's links are now options: write `->`, and `<<jump>>` under it"
                } else {
                    TO_PRINT
                };
                cursor.report.warn(cursor.span_from(start), "this is not markup, and will be shown as it is", hint);
                self.is_off = true;
                pieces.push(Piece::Bracket('['));
                return Some(());
            }
        };
        *cursor = ahead;
        let span = cursor.span_from(start);
        if let Some(&(_, by)) = SELECTIONS.iter().find(|(name, _)| *name == marker.name && !marker.closes) {
            pieces.push(Piece::Selection(marker.into_selection(by, span, cursor)?));
            return Some(());
        }
        marker.warn_if_meant_to_choose(span, cursor.report);
        self.note(&marker, span, cursor.report);
        let mut written = marker.as_written();
        // One that stands alone between two spaces takes the second with it.
        let follows_a_space = pieces.last().is_none_or(|it| matches!(it, Piece::Words(words) if words.ends_with(' ')));
        if marker.closes_itself && follows_a_space && cursor.peek() == Some(' ') && marker.trims_whitespace() {
            written.push(Piece::Words(cursor.take(1).to_owned()));
        }
        pieces.push(Piece::Marker(written));
        Some(())
    }

    fn note(&mut self, marker: &Marker, span: Span, report: &Report) {
        self.is_off = marker.name == "nomarkup" && !marker.closes && !marker.closes_itself;
        if !marker.closes {
            self.open.extend((!marker.closes_itself).then(|| (marker.name.clone(), span)));
        } else if marker.name.is_empty() {
            self.open.clear();
        } else if let Some(index) = self.open.iter().rposition(|(name, _)| *name == marker.name) {
            self.open.remove(index);
        } else {
            report.warn(span, format!("no `[{}]` is open here", marker.name), TO_PRINT);
        }
    }

    pub fn warn_of_unclosed(&self, report: &Report) {
        for (name, span) in &self.open {
            let message = format!("this is markup, so it is not shown, and no `[/{name}]` closes it");
            report.warn(*span, message, TO_PRINT);
        }
    }
}

impl Marker {
    /// A misspelt `[plural]` would be ordinary markup, and its words would be lost in silence.
    fn warn_if_meant_to_choose(&self, span: Span, report: &Report) {
        let has = |wanted: &str| self.properties.iter().any(|(key, _)| key == wanted);
        let nearest = did_you_mean(&self.name, SELECTIONS.map(|(name, _)| name));
        if has("value") && (has("other") || nearest.is_some()) {
            let hint = nearest.unwrap_or_else(|| "only `select`, `plural` and `ordinal` choose between words".into());
            report.warn(span, format!("`[{}]` is only markup, so none of its words are shown", self.name), hint);
        }
    }

    fn trims_whitespace(&self) -> bool {
        !self
            .properties
            .iter()
            .any(|(key, value)| key == "trimwhitespace" && Piece::plain(value).as_deref() == Some("false"))
    }

    /// In its plainest spelling, with each value that is more than a word in quotation marks.
    fn as_written(&self) -> Vec<Piece> {
        let words = |words: &str| Piece::Words(words.to_owned());
        let mut written = vec![words(if self.closes { "[/" } else { "[" }), words(&self.name)];
        for (index, (key, value)) in self.properties.iter().enumerate() {
            let is_its_own = index == 0 && *key == self.name;
            written.push(words(&if is_its_own { "=".to_owned() } else { format!(" {key}=") }));
            let is_bare = matches!(value[..], [Piece::Value(_)])
                || Piece::plain(value).is_some_and(|it| !it.is_empty() && it.chars().all(is_value_letter));
            let quote = words(if is_bare { "" } else { "\"" });
            let escaped = value.iter().map(|piece| match piece {
                Piece::Words(plain) => words(&plain.replace('\\', "\\\\").replace('"', "\\\"")),
                other => other.clone(),
            });
            written.extend([quote.clone()].into_iter().chain(escaped).chain([quote]));
        }
        written.push(words(if self.closes_itself { "/]" } else { "]" }));
        written
    }

    fn into_selection(mut self, by: SelectBy, span: Span, cursor: &Cursor<'_>) -> Option<Selection> {
        let Some(index) = self.properties.iter().position(|(key, _)| key == "value") else {
            return cursor.fail(span, format!("`[{}]` needs a `value`", self.name), "as in `value={$count}`");
        };
        let (_, pieces) = self.properties.remove(index);
        let value = match (&pieces[..], Piece::plain(&pieces).and_then(|it| it.parse().ok())) {
            ([Piece::Value(value)], _) => value.clone(),
            (_, Some(number)) => Expression { span, term: Term::Number(number) },
            _ => Expression { span, term: Term::Pieces(pieces) },
        };
        Some(Selection { span, by, value, cases: self.properties })
    }
}

fn is_value_letter(letter: char) -> bool {
    is_name_letter(letter) || letter == '.' || letter == '-'
}

impl Cursor<'_> {
    fn marker(&mut self) -> Result<Marker, NoMarker> {
        let mut marker = Marker { closes: self.accept("/"), ..Marker::default() };
        self.skip_spaces();
        marker.name = self.take_while(is_name_letter).to_owned();
        if marker.name.is_empty() && !marker.closes {
            return Err(NoMarker::Misshapen);
        }
        if self.accept("=") {
            marker.properties.push((marker.name.clone(), self.property_value()?));
        }
        while !self.accept("]") {
            if self.accept("/") {
                marker.closes_itself = true;
                continue;
            }
            let key = self.take_while(is_name_letter).to_owned();
            if key.is_empty() || !self.accept("=") {
                return Err(NoMarker::Misshapen);
            }
            marker.properties.push((key, self.property_value()?));
        }
        Ok(marker)
    }

    fn property_value(&mut self) -> Result<Vec<Piece>, NoMarker> {
        if self.accept("{") {
            return Ok(vec![Piece::Value(self.value_in_braces().ok_or(NoMarker::Reported)?)]);
        }
        if !self.accept("\"") {
            let word = Some(self.take_while(is_value_letter)).filter(|word| !word.is_empty());
            return word.map(|word| vec![Piece::Words(word.to_owned())]).ok_or(NoMarker::Misshapen);
        }
        let mut pieces = Vec::new();
        loop {
            match self.take_letter().ok_or(NoMarker::Misshapen)? {
                '"' => return Ok(pieces),
                '\\' => self.escape(&mut pieces).ok_or(NoMarker::Reported)?,
                '{' => pieces.push(Piece::Value(self.value_in_braces().ok_or(NoMarker::Reported)?)),
                letter => Piece::push_letter(&mut pieces, letter),
            }
        }
    }
}
