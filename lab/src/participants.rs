//! Who directs and who plays, as they are named on the command line.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use callboard_runtime::{Mode, RecordedCommand, Recording, Story};

use crate::files::{digest, read_file};
use crate::players::solvers::Manner;
use crate::{Error, Habit, Persona, Walk, WalkReader, persona_names};

const EXEC: &str = "exec:";
const RECORDING: &str = "recording:";
const WALK: &str = "walk:";
const TYPIST: &str = "typist:";
const NEWCOMER: &str = "newcomer";

#[derive(Clone, Debug, PartialEq)]
pub enum Director {
    BuiltIn(Mode),
    /// A shell command.
    Program(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Player {
    Test(Habit),
    Newcomer,
    /// Follows a walkthrough imperfectly.
    Walk(PathBuf),
    /// Types a walkthrough faithfully.
    Typist(PathBuf),
    Persona(Persona),
    WalkReader(WalkReader, PathBuf),
    Recording(PathBuf),
    /// A shell command.
    Program(String),
}

/// A player who is ready to play a story.
#[derive(Clone, Debug)]
pub enum Performer {
    Test(Habit),
    Newcomer,
    Walker { walk: Walk, manner: Manner },
    Persona(Persona),
    WalkReader { walk: Walk, reader: WalkReader },
    Recording { moves: Vec<RecordedCommand>, digest: String, doubt: Option<String> },
    Program(String),
}

impl Director {
    pub fn mode(&self) -> Mode {
        match self {
            Self::BuiltIn(mode) => *mode,
            Self::Program(_) => Mode::External,
        }
    }
}

impl Player {
    /// # Errors
    /// If a walkthrough or a recording cannot be read, or is of a player that the story does not have.
    pub fn prepare(&self, story: &Story) -> Result<Performer, Error> {
        Ok(match self {
            Self::Test(habit) => Performer::Test(*habit),
            Self::Newcomer => Performer::Newcomer,
            Self::Walk(file) => Performer::Walker { walk: Walk::read(file, story)?, manner: Manner::Imperfect },
            Self::Typist(file) => Performer::Walker { walk: Walk::read(file, story)?, manner: Manner::Faithful },
            Self::Persona(persona) => Performer::Persona(*persona),
            Self::WalkReader(reader, file) => Performer::WalkReader { walk: Walk::read(file, story)?, reader: *reader },
            Self::Program(command) => Performer::Program(command.clone()),
            Self::Recording(file) => {
                let text = String::from_utf8_lossy(&read_file(file)?).into_owned();
                let read = |recording: Recording| Ok((recording.moves(story)?, recording.doubts(story)));
                let (moves, doubt) = text.parse().and_then(read).map_err(|error| Error::at(file, error))?;
                let doubt = doubt.map(|doubt| format!("{}: {doubt}", file.display()));
                Performer::Recording { moves, digest: digest(&text), doubt }
            }
        })
    }
}

impl Performer {
    /// A digest of the file that it plays from, if it has one.
    pub(crate) fn digest(&self) -> Option<String> {
        match self {
            Self::Recording { digest, .. } => Some(digest.clone()),
            Self::Walker { walk, .. } | Self::WalkReader { walk, .. } => Some(digest(&walk.text)),
            _ => None,
        }
    }

    /// Why a recording might not suit the story.
    pub fn doubt(&self) -> Option<&str> {
        if let Self::Recording { doubt, .. } = self { doubt.as_deref() } else { None }
    }
}

impl FromStr for Director {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match after(name, EXEC, "a command")? {
            Some(command) => Ok(Self::Program(command.into())),
            None => name.parse().map(Self::BuiltIn).map_err(|why| format!("{why}, or {EXEC}COMMAND")),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if let Some(command) = after(name, EXEC, "a command")? {
            return Ok(Self::Program(command.into()));
        }
        let with_files = [(WALK, Self::Walk as fn(_) -> _), (TYPIST, Self::Typist), (RECORDING, Self::Recording)];
        for (prefix, player) in with_files {
            if let Some(file) = after(name, prefix, "a file")? {
                return Ok(player(file.into()));
            }
        }
        for &reader in WalkReader::ALL {
            if let Some(file) = after(name, reader.prefix(), "a file")? {
                return Ok(Self::WalkReader(reader, file.into()));
            }
        }
        if let Some(&persona) = Persona::ALL.iter().find(|persona| persona.name() == name) {
            return Ok(Self::Persona(persona));
        }
        if name == NEWCOMER {
            return Ok(Self::Newcomer);
        }
        let others = format!("{NEWCOMER}, {WALK}FILE, {TYPIST}FILE, {RECORDING}FILE or {EXEC}COMMAND");
        name.parse().map(Self::Test).map_err(|why| format!("{why}, {}, {others}", persona_names()))
    }
}

impl fmt::Display for Director {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(mode) => formatter.write_str(mode.name()),
            Self::Program(command) => write!(formatter, "{EXEC}{command}"),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Test(habit) => formatter.write_str(habit.name()),
            Self::Newcomer => formatter.write_str(NEWCOMER),
            Self::Walk(file) => write!(formatter, "{WALK}{}", file.display()),
            Self::Typist(file) => write!(formatter, "{TYPIST}{}", file.display()),
            Self::Persona(persona) => formatter.write_str(persona.name()),
            Self::WalkReader(reader, file) => write!(formatter, "{}{}", reader.prefix(), file.display()),
            Self::Recording(file) => write!(formatter, "{RECORDING}{}", file.display()),
            Self::Program(command) => write!(formatter, "{EXEC}{command}"),
        }
    }
}

/// What follows a prefix, if the name has it.
fn after<'a>(name: &'a str, prefix: &str, what: &str) -> Result<Option<&'a str>, String> {
    match name.strip_prefix(prefix) {
        Some(rest) if rest.trim().is_empty() => Err(format!("`{prefix}` needs {what} after it")),
        rest => Ok(rest),
    }
}

/// Splits a list of names at its commas, but for those between quotes in a command.
pub fn split_list(list: &str) -> Vec<&str> {
    let (mut names, mut start, mut quote) = (Vec::new(), 0, None);
    for (index, letter) in list.char_indices() {
        match (quote, letter) {
            (None, ',') => {
                names.push(list[start..index].trim());
                start = index + 1;
            }
            (None, '\'' | '"') if list[start..].trim_start().starts_with(EXEC) => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    names.push(list[start..].trim());
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_comma_belongs_to_its_command() {
        let names = split_list(r#"idler, recording:ann's.jsonl,exec:run 'a,b' "c,'d",seeker"#);
        assert_eq!(names, ["idler", "recording:ann's.jsonl", r#"exec:run 'a,b' "c,'d""#, "seeker"]);
    }
}
