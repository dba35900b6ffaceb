//! Reading a `.walk` file.

use std::path::Path;

use callboard_compiler::{ConditionFile, decode};
use callboard_runtime::{Seconds, Story};

use crate::Error;
use crate::files::read_file;

/// The longest wait that can be asked for, as in `play`.
const WAIT_LIMIT: Seconds = Seconds(3_600.0);
/// The commands of `play` that change nothing in the story.
const GLANCES: [&str; 8] = ["help", "hint", "journal", "clues", "j", "map", "quit", "q"];

/// A walkthrough that has been read.
#[derive(Clone, Debug)]
pub struct Walk {
    /// Its file, as errors name it.
    pub name: String,
    /// The whole file.
    pub text: String,
    /// Those that are neither blank nor a comment.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Counting from 1.
    pub number: usize,
    /// As it is written, less its comment.
    pub text: String,
    pub step: Step,
}

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The line is typed to the story.
    Command,
    /// For a time, or else until something happens.
    Wait(Option<Seconds>),
    /// Takes the place of the player with this id.
    Switch(String),
    /// Takes back a turn.
    Undo,
    /// Something such as `journal`, which changes nothing.
    Glance,
    /// A condition that must hold, with its place among the file's bytes.
    Check(std::ops::Range<usize>),
}

impl Walk {
    /// # Errors
    /// If the file cannot be read, or as for [`parse`](Self::parse).
    pub fn read(file: &Path, story: &Story) -> Result<Self, Error> {
        Self::parse(&file.display().to_string(), &read_file(file)?, story)
    }

    /// # Errors
    /// If it is not text, has nothing to play or check, or has a line that cannot be made out.
    pub fn parse(name: &str, bytes: &[u8], story: &Story) -> Result<Self, Error> {
        let at = |line: usize, why: &str| Error::Line { file: name.to_owned(), line, why: why.to_owned() };
        let text = decode(bytes).map_err(|garbled| {
            at(garbled.text[..garbled.at].split('\n').count(), "this is not UTF-8 text: save the file as UTF-8")
        })?;
        let mut seats = Seats { story, players: story.players(), taken: 0 };
        let (mut lines, mut start) = (Vec::new(), 0);
        for (written, number) in text.split('\n').zip(1..) {
            let kept = without_comment(written).trim_end();
            let line = kept.trim_start();
            if !line.is_empty() {
                let step = match line.strip_prefix('?').map(str::trim_start) {
                    Some("") => return Err(at(number, "write a condition after `?`")),
                    Some(condition) => Step::Check(start + kept.len() - condition.len()..start + kept.len()),
                    None => step(line, &mut seats).map_err(|why| at(number, &why))?,
                };
                lines.push(Line { number, text: line.to_owned(), step });
            }
            start += written.len() + 1;
        }
        if lines.is_empty() {
            return Err(Error::Invalid(format!("{name}: it has no command and no check")));
        }
        Ok(Self { name: name.to_owned(), text, lines })
    }

    /// Its checks, to be compiled with the story, if it has any.
    pub fn checks(&self) -> Option<ConditionFile<'_>> {
        let place = |line: &Line| if let Step::Check(place) = &line.step { Some(place.clone()) } else { None };
        let places: Vec<_> = self.lines.iter().filter_map(place).collect();
        (!places.is_empty()).then(|| ConditionFile { name: &self.name, text: &self.text, places })
    }
}

/// A story's players, and whose place the walk is in.
struct Seats<'a> {
    story: &'a Story,
    players: Vec<String>,
    taken: usize,
}

impl Seats<'_> {
    /// Moves to the player with this id or name, or with none given to the next. Gives their id.
    fn switch(&mut self, name: &str) -> Option<String> {
        let name = name.to_lowercase();
        let name = name.strip_prefix("to ").unwrap_or(&name);
        let is_named = |id: &String| id == name || self.story.name_of(id).is_some_and(|it| it.to_lowercase() == name);
        self.taken = match name {
            _ if self.players.len() < 2 => return None,
            "" => (self.taken + 1) % self.players.len(),
            _ => self.players.iter().position(is_named)?,
        };
        Some(self.players[self.taken].clone())
    }
}

fn step(line: &str, seats: &mut Seats<'_>) -> Result<Step, String> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(match (word.to_lowercase().as_str(), rest.trim()) {
        ("wait" | "z", "") => Step::Wait(None),
        ("wait" | "z", time) if time.starts_with(char::is_numeric) => match time.parse()? {
            time if time <= WAIT_LIMIT => Step::Wait(Some(time)),
            _ => return Err("a wait can be an hour at most".into()),
        },
        // With no such player it is the story's own verb, as in "switch off the lamp".
        ("switch", name) => seats.switch(name).map_or(Step::Command, Step::Switch),
        ("undo", "") => Step::Undo,
        (word, "") if GLANCES.contains(&word) => Step::Glance,
        _ => Step::Command,
    })
}

/// Where the condition of each check is, among the bytes of a walk's text. Unlike [`Walk::parse`], this needs no story.
pub fn places_of_checks(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut places, mut start) = (Vec::new(), 0);
    for written in text.split('\n') {
        let kept = without_comment(written).trim_end();
        let condition = kept.trim_start().strip_prefix('?');
        places.extend(condition.map(|condition| start + kept.len() - condition.len()..start + kept.len()));
        start += written.len() + 1;
    }
    places
}

/// In a check, a `#` between quotes is part of the condition.
fn without_comment(line: &str) -> &str {
    let is_check = line.trim_start().starts_with('?');
    let mut quote = None;
    for (index, letter) in line.char_indices() {
        match (quote, letter) {
            (None, '#') => return &line[..index],
            (None, '"' | '`') if is_check => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    line
}
