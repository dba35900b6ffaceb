//! A player's place at Haunt. It types commands, and gives only what a player would have read.

use callboard::{Mode, ReplyStatus, Story, ThoughtView, View};
use serde_json::Value;

use crate::support::Play;

/// Lets ten seconds pass. `callboard play` has a `wait` of its own, so only this replays there as it was typed.
pub const WAIT: &str = "listen";

pub struct Seat {
    pub play: Play,
    pub typed: Vec<String>,
    /// Story seconds between commands.
    pub pause: f64,
    /// How many events there had been when each command was typed.
    typed_after: Vec<usize>,
}

impl Seat {
    /// It pauses for as long as the director supposes that a player does.
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        let mut play = Play::new(story, seed, director);
        play.run(0.1);
        Self { play, typed: Vec::new(), pause: 5.0, typed_after: Vec::new() }
    }

    pub fn has_ended(&self) -> bool {
        self.play.drama.has_ended()
    }

    pub fn view(&mut self) -> View {
        self.play.drama.player(None).unwrap().view()
    }

    /// Types a command and plays it out, unless it would be refused. Gives whether it did.
    pub fn enter(&mut self, command: &str) -> bool {
        assert!(self.typed.len() < 600, "stuck at {:?}", &self.typed[590..]);
        if self.play.drama.player(None).unwrap().parse(command).status != ReplyStatus::Ok {
            return false;
        }
        self.typed.push(command.to_owned());
        self.typed_after.push(self.play.events.len());
        self.play.command(command).run(self.pause);
        // A scene that began during the pause is heard out.
        let events = self.play.drama.player(None).unwrap().finish_turn();
        self.play.events.extend(events.iter().map(|event| serde_json::to_value(event).unwrap()));
        true
    }

    /// Types commands, with semicolons between them, each of which must be accepted.
    pub fn type_all(&mut self, commands: &str) -> &mut Self {
        for command in commands.split(';').map(str::trim) {
            assert!(self.enter(command), "`{command}`: {}\n{}", self.reply_to(command), self.transcript());
        }
        self
    }

    pub fn reply_to(&mut self, command: &str) -> String {
        self.play.drama.player(None).unwrap().parse(command).message
    }

    pub fn witnessed(&self) -> impl DoubleEndedIterator<Item = &Value> {
        self.play.events.iter().filter(|event| event["witnesses"][0] == "ghost")
    }

    /// Everything that has been narrated, said or done in front of the player.
    pub fn read(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.witnessed().filter_map(|event| event["text"].as_str())
    }

    pub fn has_read(&self, words: &str) -> bool {
        self.read().any(|text| text.contains(words))
    }

    pub fn journal(&mut self) -> Vec<String> {
        self.view().facts.into_iter().map(|fact| fact.text).collect()
    }

    /// Whether one entry of the journal has all these words.
    pub fn has_noted(&mut self, words: &[&str]) -> bool {
        self.journal().iter().any(|entry| words.iter().all(|word| entry.contains(word)))
    }

    /// The host's first thought that has these words, with its number.
    pub fn thought(&mut self, words: &str) -> Option<(usize, ThoughtView)> {
        (1..).zip(self.view().possessed?.thoughts).find(|(_, thought)| thought.text.contains(words))
    }

    /// Gives whether the host has that thought, and could be tipped toward it.
    pub fn push(&mut self, words: &str) -> bool {
        self.thought(words).is_some_and(|(number, thought)| thought.can_tip && self.enter(&number.to_string()))
    }

    /// Gives whether it got in.
    pub fn possess(&mut self, host: &str) -> bool {
        let is_inside = |seat: &mut Self| seat.view().possessed.is_some_and(|inside| inside.id == host);
        is_inside(self) || (self.enter(&format!("possess {host}")) && is_inside(self))
    }

    pub fn anxiety(&mut self) -> f64 {
        self.view().possessed.map_or(0.0, |host| host.anxiety)
    }

    pub fn ending(&self) -> &str {
        self.play.each("ending", "id").first().copied().unwrap_or("none")
    }

    /// The play as the player had it, with the times.
    pub fn transcript(&self) -> String {
        let mut lines = Vec::new();
        for (index, event) in self.play.events.iter().enumerate() {
            let typed = self.typed_after.iter().zip(&self.typed).filter(|(after, _)| **after == index);
            lines.extend(typed.map(|(_, command)| format!("> {command}")));
            let text = event["text"].as_str().or(event["thought"].as_str());
            if let Some(text) = text.filter(|text| !text.is_empty() && event["witnesses"][0] == "ghost") {
                let speaker = event["who"].as_str().filter(|_| event["type"] == "say").unwrap_or_default();
                lines.push(format!("{:5.0} {speaker} {text}", event["t"].as_f64().unwrap()));
            }
        }
        lines.join("\n")
    }
}
