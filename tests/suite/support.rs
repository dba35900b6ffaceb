//! Small stories, and ways to ask what happened in them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use callboard::{CharacterOverview, Drama, Mode, Seconds, Story};
use callboard_compiler::{ConditionFile, NoLibrary, Source};
use callboard_runtime::Condition;
use serde_json::Value;

/// Three rooms in a row, each five metres wide, with doors between.
pub const HOUSE: &str = r#"
    plan: "
        ###################
        #.....#.....#.....#
        #..w..A..m..B..e..#
        #.....#.....#.....#
        ###################
    ",
    legend: {"w": "west", "m": "middle", "e": "east", "A": "west_door", "B": "east_door"},
    rooms: {"west": (), "middle": (), "east": ()},
    doors: {"west_door": (), "east_door": ()},
"#;

pub fn compile(text: &str) -> Story {
    callboard::compile(text).unwrap_or_else(|error| panic!("{error}"))
}

/// A story set in [`HOUSE`].
pub fn story(sections: &str) -> Story {
    compile(&format!("Story(format: 1, {HOUSE} {sections})"))
}

/// A drama, with all its events so far as JSON.
pub struct Play {
    pub drama: Drama,
    pub events: Vec<Value>,
}

impl Play {
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        Self { drama: Drama::new(story, seed, director), events: Vec::new() }
    }

    /// An undirected story set in [`HOUSE`].
    pub fn of(sections: &str) -> Self {
        Self::new(&story(sections), 1, Mode::None)
    }

    pub fn built_in(name: &str, seed: u64, director: Mode) -> Self {
        Self::new(&callboard::load(name).unwrap_or_else(|error| panic!("{error}")), seed, director)
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        let events = self.drama.step(Seconds(seconds)).unwrap();
        self.events.extend(events.iter().map(|event| serde_json::to_value(event).unwrap()));
        self
    }

    /// Runs until a test passes, which it must within `seconds`.
    pub fn until(&mut self, seconds: f64, is_time: impl Fn(&Self) -> bool) -> &mut Self {
        let limit = self.now() + seconds;
        while !is_time(self) {
            assert!(self.now() < limit && !self.drama.has_ended(), "still waiting at {}", self.now());
            self.run(0.1);
        }
        self
    }

    /// Begins a command, which must be accepted.
    pub fn begin(&mut self, text: &str) -> &mut Self {
        let reply = self.drama.player(None).unwrap().command(text);
        assert_eq!(reply.status, callboard::ReplyStatus::Ok, "`{text}`: {}", reply.message);
        self
    }

    /// Plays a command out, as a turn.
    pub fn command(&mut self, text: &str) -> &mut Self {
        let events = self.begin(text).drama.player(None).unwrap().finish_turn();
        self.events.extend(events.iter().map(|event| serde_json::to_value(event).unwrap()));
        self
    }

    pub fn direct(&mut self, who: &str, order: &str, urgent: bool) -> &mut Self {
        self.drama.direct(who, order, urgent).unwrap();
        self
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.drama.set(name, value).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        self.drama.signal(name).unwrap();
        self
    }

    pub fn now(&self) -> f64 {
        self.drama.now().0
    }

    pub fn all(&self, of_type: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["type"] == of_type).collect()
    }

    /// One text field of every event of a type.
    pub fn each(&self, of_type: &str, field: &str) -> Vec<&str> {
        self.all(of_type).into_iter().filter_map(|event| event[field].as_str()).collect()
    }

    /// The first event of a type whose field has a value.
    pub fn first(&self, of_type: &str, field: &str, value: &str) -> Option<&Value> {
        self.all(of_type).into_iter().find(|event| event[field] == value)
    }

    pub fn time_of(&self, of_type: &str, field: &str, value: &str) -> Option<f64> {
        self.first(of_type, field, value)?["t"].as_f64()
    }

    pub fn character(&self, id: &str) -> CharacterOverview {
        self.drama.overview().characters.into_iter().find(|character| character.id == id).unwrap()
    }

    pub fn room_of(&self, id: &str) -> String {
        self.character(id).room.unwrap_or_default()
    }

    /// Whether a condition holds now. `source` is the story being played.
    pub fn holds(&self, source: &Source, condition: &str) -> bool {
        let places = std::iter::once(0..condition.len()).collect();
        let file = ConditionFile { name: "condition", text: condition, places };
        let (_, compiled) = Condition::compile(source, &NoLibrary, &file).unwrap_or_else(|error| panic!("{error}"));
        compiled[0].holds(&self.drama)
    }

    pub fn variable(&self, name: &str) -> Value {
        self.drama.overview().variables[name].clone()
    }
}

/// Runs the command in a folder, with some input.
pub fn callboard_in(folder: &std::path::Path, arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
    // The command may stop before it has read everything.
    let writer = std::thread::spawn(move || stdin.write_all(input.as_bytes()).is_ok());
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    output
}

/// What the command prints, run in an empty folder. It must succeed.
pub fn callboard(arguments: &[&str], input: &str) -> String {
    let output = callboard_in(tempfile::tempdir().unwrap().path(), arguments, input);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A person's play of a drama, with saved games kept in memory.
pub fn play_session(drama: callboard::Drama) -> callboard_play::PlaySession {
    struct Memory(std::collections::BTreeMap<String, String>);

    impl callboard_play::SaveStore for Memory {
        fn place_of(&self, name: &str) -> String {
            name.to_owned()
        }

        fn read(&self, place: &str) -> std::io::Result<String> {
            self.0.get(place).cloned().ok_or_else(|| std::io::ErrorKind::NotFound.into())
        }

        fn write(&mut self, place: &str, saved_game: &str) -> std::io::Result<()> {
            self.0.insert(place.to_owned(), saved_game.to_owned());
            Ok(())
        }
    }

    callboard_play::PlaySession::new(drama, Memory(Default::default())).unwrap()
}
