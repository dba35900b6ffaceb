//! What both front ends do with a typed line. Every answer goes into the sitting's log.

use callboard::{Drama, Error, ReplyStatus, Seconds, ThoughtView};
use callboard_runtime::{Passage, Sitting, Tone};

use super::{map, saves};

/// The longest wait that can be asked for.
const WAIT_LIMIT: Seconds = Seconds(3_600.0);

/// The commands that every story has, as `help` lists them.
const OWN_COMMANDS: [(&str, &str); 10] = [
    ("wait [TIME]", "Wait until something happens, or for a time such as 30s."),
    ("hint", "Ask what to do next."),
    ("journal", "Read what you have learned, and from whom."),
    ("map", "See the rooms that you know."),
    ("undo", "Take back a turn."),
    ("save [NAME]", "Save the game to a file."),
    ("restore [NAME]", "Take up a saved game."),
    ("switch [NAME]", "Play as someone else."),
    ("why NAME", "Look into a character or a plot point. Spoils the story."),
    ("quit", "Stop playing."),
];

pub struct Session {
    pub sitting: Sitting,
    /// Time runs by the clock, so a command only begins.
    pub is_real_time: bool,
    /// The log already holds the curtain call of this ending.
    has_bowed: bool,
}

impl Session {
    pub fn new(sitting: Sitting, is_real_time: bool) -> Self {
        let mut session = Self { sitting, is_real_time, has_bowed: false };
        if session.has_company() {
            session.aside(format!("You are {}. Type `switch` to play as someone else.", session.name()));
        }
        session.bow();
        session
    }

    pub fn enter(&mut self, typed: &str) -> Result<(), Error> {
        let (word, rest) = first_word(typed);
        if word.is_empty() {
            return Ok(());
        }
        self.sitting.write([Passage::new(Tone::Command, typed)]);
        match (word.as_str(), rest) {
            ("help" | "?", "") => self.help(),
            ("hint", "") => self.hint(),
            ("journal" | "clues" | "j", "") => self.journal(),
            ("map", "") => self.map(),
            ("undo", "") => self.undo(),
            ("wait" | "z", "") if !self.has_ended() => self.sitting.wait(None)?,
            ("wait" | "z", time) if !self.has_ended() && time.starts_with(char::is_numeric) => self.wait(time)?,
            ("switch", name) if self.has_company() && self.seat_called(name).is_some() => self.switch(name)?,
            // A story may have its own use for these words, as in "save the child".
            ("save" | "restore" | "why", _) if !rest.is_empty() && self.means_something(typed) => self.act(typed),
            ("save", name) if is_said_of_someone(name) => self.act(typed),
            ("save", name) => self.save(name),
            ("restore", name) => self.restore(name),
            ("why", about) => self.aside(explanation(self.sitting.drama(), about)),
            _ => self.act(typed),
        }
        self.bow();
        Ok(())
    }

    /// Lets the clock run.
    pub fn pass(&mut self, time: Seconds) -> Result<(), Error> {
        self.sitting.pass(time)?;
        self.bow();
        Ok(())
    }

    pub fn completions(&mut self, typed: &str) -> Vec<String> {
        let (mut found, start) = (self.sitting.completions(typed), typed.trim_start().to_lowercase());
        let words = self.own_commands().filter_map(|(usage, _)| usage.split(' ').next()).chain(["help"]);
        let own: Vec<_> = words.filter(|word| word.starts_with(&start) && *word != start).map(str::to_owned).collect();
        found.retain(|word| !own.contains(word));
        found.extend(own);
        found
    }

    pub fn has_ended(&self) -> bool {
        self.sitting.drama().has_ended()
    }

    /// Whether the story has other players to switch to.
    pub fn has_company(&self) -> bool {
        self.sitting.drama().story().players().len() > 1
    }

    /// What the person's character is called.
    pub fn name(&self) -> &str {
        self.sitting.drama().story().name_of(self.sitting.who()).unwrap_or_default()
    }

    fn own_commands(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let has_company = self.has_company();
        OWN_COMMANDS.into_iter().filter(move |(usage, _)| has_company || !usage.starts_with("switch"))
    }

    fn aside(&mut self, text: impl Into<String>) {
        self.sitting.write([Passage::new(Tone::Aside, text)]);
    }

    fn means_something(&mut self, typed: &str) -> bool {
        let reply = self.sitting.player().parse(typed);
        reply.status == ReplyStatus::Ok && reply.actions.iter().any(|act| !act.roles.is_empty())
    }

    fn act(&mut self, typed: &str) {
        if self.sitting.command(typed).status == ReplyStatus::Ok && !self.is_real_time {
            self.sitting.finish_turn();
        }
    }

    fn wait(&mut self, time: &str) -> Result<(), Error> {
        match waiting_time(time) {
            Ok(time) => self.sitting.wait(Some(time))?,
            Err(why) => self.aside(why),
        }
        Ok(())
    }

    fn help(&mut self) {
        let verbs = self.sitting.player().help().into_iter().filter(|entry| entry.usage != "wait");
        let mut entries: Vec<_> = verbs.map(|entry| (entry.usage, entry.text)).collect();
        entries.extend(self.own_commands().map(|(usage, help)| (usage.to_owned(), help.to_owned())));
        self.sitting.write(Passage::entries(&entries));
    }

    fn hint(&mut self) {
        let hint = self.sitting.drama().hints().into_iter().next();
        self.aside(hint.unwrap_or_else(|| "The story has no hint to give just now. Try `wait`.".to_owned()));
    }

    fn journal(&mut self) {
        let view = self.sitting.player().view();
        let entries = self.sitting.journal(&view);
        if entries.is_empty() {
            self.aside("You have learned nothing yet.");
        }
        self.sitting.write(entries.iter().map(|(fact, source)| Passage::new(Tone::Clue, format!("{fact} ({source})"))));
    }

    fn map(&mut self) {
        let chart = self.sitting.chart();
        let rows = map::draw(&chart, 1).into_iter().chain([map::key(&chart)]);
        self.sitting.write(rows.map(|row| Passage::new(Tone::Entry, row.to_string().trim_end())));
    }

    fn undo(&mut self) {
        match self.sitting.undo() {
            Ok(turn) => self.resume(&format!("Undone: {turn}.")),
            Err(why) => self.aside(format!("Cannot undo: {why}.")),
        }
    }

    fn save(&mut self, name: &str) {
        let path = saves::path(name, self.sitting.drama().story().title());
        let saved = saves::save(&self.sitting, &path);
        self.aside(saved.map_or_else(|why| why, |()| format!("Saved to `{}`.", path.display())));
    }

    fn restore(&mut self, name: &str) {
        let path = saves::path(name, self.sitting.drama().story().title());
        match saves::restore(&mut self.sitting, &path) {
            Ok(changes) => {
                self.resume(&format!("Restored `{}`.", path.display()));
                changes.into_iter().for_each(|change| self.aside(change));
            }
            Err(why) => self.aside(why),
        }
    }

    /// Says where and when a jump has left the player.
    fn resume(&mut self, how: &str) {
        let view = self.sitting.player().view();
        let room = view.room.and_then(|room| self.sitting.drama().story().name_of(&room));
        self.aside(format!("{how} It is {}{}.", view.t, room.map(|it| format!(", in {it}")).unwrap_or_default()));
        self.has_bowed = self.has_ended();
    }

    /// The player with this id or name, or with none given the next.
    fn seat_called(&self, name: &str) -> Option<String> {
        let (story, name) = (self.sitting.drama().story(), name.to_lowercase());
        let (players, name) = (story.players(), name.strip_prefix("to ").unwrap_or(&name));
        let next = players.iter().cycle().skip_while(|id| *id != self.sitting.who()).nth(1);
        let is_named = |id: &&String| *id == name || story.name_of(id).is_some_and(|it| it.to_lowercase() == name);
        if name.is_empty() { next } else { players.iter().find(is_named) }.cloned()
    }

    fn switch(&mut self, name: &str) -> Result<(), Error> {
        self.sitting.switch(&self.seat_called(name).unwrap_or_default())?;
        self.aside(format!("You are now {}.", self.name()));
        Ok(())
    }

    fn bow(&mut self) {
        let Some(call) = (!self.has_bowed).then(|| self.sitting.curtain_call()).flatten() else { return };
        self.has_bowed = true;
        self.sitting.write(call);
        self.aside(format!(
            "`--seed {}` begins this story again. Another seed tells another.",
            self.sitting.drama().seed()
        ));
    }
}

/// The first word in lower case, and the rest as it was typed.
pub fn first_word(typed: &str) -> (String, &str) {
    let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
    (word.to_lowercase(), rest.trim())
}

/// Whether words are more likely meant for the story than as the name of a file.
fn is_said_of_someone(words: &str) -> bool {
    ["the", "him", "her", "them"].contains(&first_word(words).0.as_str())
}

/// The time that `wait` is given, or a sentence that says what is wrong with it.
pub fn waiting_time(text: &str) -> Result<Seconds, String> {
    match text.parse() {
        Ok(time) if time <= WAIT_LIMIT => Ok(time),
        Ok(_) => Err("You can wait for an hour at most.".into()),
        Err(why) => Err(format!("{why}.")),
    }
}

/// What is said after a thought that a push would be wasted on.
pub fn standing(thought: &ThoughtView) -> &'static str {
    match (thought.running, thought.can_tip) {
        (true, _) => " (doing this)",
        (false, true) => "",
        (false, false) => " (will not be moved)",
    }
}

pub fn explanation(drama: &Drama, about: &str) -> String {
    let why = drama.why(about).or_else(|_| drama.why(&about.to_lowercase().replace(' ', "_")));
    why.map(|why| why.text).unwrap_or_else(|_| {
        let names: Vec<_> = drama.overview().characters.into_iter().map(|character| character.id).collect();
        format!("Type `why` and then a plot point, or one of: {}.", names.join(", "))
    })
}
