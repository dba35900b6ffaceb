//! A drama as one person plays it by typing.

mod page;

use std::{fmt, io};

use callboard_model::{Event, EventKind, Phrase, Reply, ReplyStatus, Seconds};
use callboard_runtime::narration::{Paragraph, Tone};
use callboard_runtime::{Drama, Error, Moment, Player};

use crate::answers::{self, aside};
use crate::completion;
use crate::known_map::KnownMap;
use crate::own_commands::OwnCommand;
use crate::saved_game::{self, SaveStore};
use crate::seats::{Earlier, Seats};
use crate::turns::Turns;
use crate::typed_line::TypedLine;
use crate::waiting::Wait;

/// The bytes of bookmarks that are kept for undo.
const UNDO_BUDGET: usize = 8 << 20;

/// A drama as one person plays it, in the place of one player at a time. Every answer to what they type, and all that
/// their player perceives, goes into a [log](Self::log). The rest is held back for the curtain call.
pub struct PlaySession {
    drama: Drama,
    seats: Seats,
    turns: Turns<Earlier>,
    store: Box<dyn SaveStore>,
    /// Time runs by the clock, so a command only begins.
    pub is_real_time: bool,
    /// A page has buttons for the choices and for playing again, and no way to quit, so the log leaves those out.
    is_on_a_page: bool,
    /// The log already holds the curtain call of this ending.
    has_bowed: bool,
}

impl fmt::Debug for PlaySession {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PlaySession").field("who", &self.who()).finish_non_exhaustive()
    }
}

impl PlaySession {
    /// Takes the first player's place, and plays the opening.
    ///
    /// # Errors
    /// If the story has no player.
    pub fn new(drama: Drama, store: impl SaveStore + 'static) -> Result<Self, Error> {
        let mut session = Self::unplayed(drama, store)?;
        session.finish_turn();
        session.begin();
        Ok(session)
    }

    fn unplayed(drama: Drama, store: impl SaveStore + 'static) -> Result<Self, Error> {
        drama.story().player(None)?;
        Ok(Self {
            seats: Seats::new(&drama),
            drama,
            turns: Turns::default(),
            store: Box::new(store),
            is_real_time: false,
            is_on_a_page: false,
            has_bowed: false,
        })
    }

    /// Makes ready for the first command.
    fn begin(&mut self) {
        self.drama.keep_history(UNDO_BUDGET);
        if self.has_other_players() {
            self.write([aside(self.word(Phrase::YouAre { who: self.drama.story().noun(self.who()) }))]);
        }
        self.show_choices();
        self.bow();
    }

    /// The drama being played.
    pub fn drama(&self) -> &Drama {
        &self.drama
    }

    /// A phrase, in the story's words.
    pub fn word(&self, phrase: Phrase<'_>) -> String {
        self.drama.story().word(phrase)
    }

    pub fn has_ended(&self) -> bool {
        self.drama.has_ended()
    }

    /// The id of the player whose place the person is in.
    pub fn who(&self) -> &str {
        self.seats.who()
    }

    /// What that player is called.
    pub fn name(&self) -> &str {
        self.drama.story().name_or_id(self.who())
    }

    /// That player. Give commands through [`enter`](Self::enter), so that they can be undone.
    pub fn player(&mut self) -> Player<'_> {
        self.drama.player(Some(self.seats.who())).expect("each seat is one of the story's players")
    }

    /// Whether the story has other players to switch to.
    pub fn has_other_players(&self) -> bool {
        self.drama.story().players().len() > 1
    }

    /// Everything that this player has been told.
    pub fn log(&self) -> &[Paragraph] {
        self.seats.log()
    }

    /// The end of the log, from where the last call left off.
    pub fn news(&mut self) -> &[Paragraph] {
        self.seats.news()
    }

    /// Adds a front end's own words to the log.
    pub fn write(&mut self, paragraphs: impl IntoIterator<Item = Paragraph>) {
        self.seats.write(paragraphs);
    }

    /// The storey that the player is on, as far as they know it.
    pub fn known_map(&self) -> KnownMap {
        let who = self.drama.story().player(Some(self.who()));
        who.map(|who| KnownMap::of(self.drama.scene(), who)).unwrap_or_default()
    }

    /// Whole commands that some typed text could be the start of. They name only what the player knows.
    pub fn completions(&mut self, typed: &str) -> Vec<String> {
        let view = self.player().view();
        let mut found = completion::of(self.drama.story(), &view, typed);
        let start = typed.trim_start().to_lowercase();
        let story = self.drama.story();
        let words = OwnCommand::of_use_in(story).map(|command| command.word(story));
        let own: Vec<_> = words.filter(|word| word.starts_with(&start) && *word != start).collect();
        found.retain(|word| !own.contains(word));
        found.extend(own);
        found
    }

    /// Does what a typed line asks.
    ///
    /// # Errors
    /// Only if the drama refuses a step, which nothing that can be typed makes it do.
    pub fn enter(&mut self, typed: &str) -> Result<(), Error> {
        if typed.trim().is_empty() {
            return Ok(());
        }
        // In real time, the last command's first events may still be waiting. They belong before this turn.
        self.pass(Seconds(0.0))?;
        self.write([Paragraph::new(Tone::Command, typed)]);
        match self.read(typed) {
            TypedLine::Question(question) => {
                let lacks = if self.is_on_a_page { &[OwnCommand::Quit][..] } else { &[] };
                let answer = answers::to(question, &mut self.drama, self.seats.who(), self.seats.log(), lacks)?;
                self.write(answer);
            }
            TypedLine::Undo => self.undo(),
            TypedLine::Wait(time) => self.wait(time)?,
            TypedLine::Switch(player) => {
                self.seats.take(&player);
                self.write([answers::switched(self.drama.story(), &player)]);
            }
            TypedLine::Save(name) => self.save(name),
            TypedLine::Restore(name) => self.restore(name),
            TypedLine::Mistaken(why) => self.write([aside(why)]),
            TypedLine::ForTheStory => drop(self.give(typed, |player| player.command(typed))),
        }
        self.show_choices();
        self.bow();
        Ok(())
    }

    pub(crate) fn read<'t>(&mut self, typed: &'t str) -> TypedLine<'t> {
        TypedLine::read(typed, &mut self.drama, self.seats.who())
    }

    /// Lets time pass, as a clock does in real time, and gives its events.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn pass(&mut self, time: Seconds) -> Result<Vec<Event>, Error> {
        let events = self.drama.step(time)?;
        self.seats.take_in(&self.drama, &events);
        if events.iter().any(|event| matches!(&event.kind, EventKind::Choices { who, .. } if who == self.who())) {
            self.show_choices();
        }
        self.bow();
        Ok(events)
    }

    /// Lists the choices of any dialogue that is waiting for the player.
    fn show_choices(&mut self) {
        if !self.is_on_a_page {
            self.write(answers::choices(&self.drama, self.who()));
        }
    }

    /// Gives the player a command, which was `typed` so, and says whether they took it.
    fn give(&mut self, typed: &str, command: impl FnOnce(&mut Player<'_>) -> Reply) -> bool {
        let (began, earlier) = (self.drama.history().now(), self.seats.mark());
        let reply = command(&mut self.player());
        let tone = if reply.status == ReplyStatus::Unclear { Tone::Aside } else { Tone::Narration };
        self.write([Paragraph::new(tone, &reply.message)]);
        if reply.status == ReplyStatus::Ok {
            self.count_turn(began, typed, earlier);
            if !self.is_real_time {
                self.finish_turn();
            }
        }
        reply.status == ReplyStatus::Ok
    }

    /// Lets time pass until the player has done as they were told, and any scene before them is over.
    fn finish_turn(&mut self) {
        let events = self.player().finish_turn();
        self.seats.take_in(&self.drama, &events);
    }

    fn wait(&mut self, time: Option<Seconds>) -> Result<(), Error> {
        let told = self.log().len();
        self.count_turn(self.drama.history().now(), &OwnCommand::Wait.word(self.drama.story()), self.seats.mark());
        let events = match time {
            // A line is printed whole as it begins, so the wait must not end before it does.
            Some(time) => [self.drama.step(time)?, self.player().hear_out()].concat(),
            None => self.until_something_happens()?,
        };
        self.seats.take_in(&self.drama, &events);
        if self.log().len() == told {
            self.write([Paragraph::new(Tone::Narration, self.word(Phrase::NothingHappens))]);
        }
        Ok(())
    }

    fn until_something_happens(&mut self) -> Result<Vec<Event>, Error> {
        let mut wait = Wait::new(&self.drama, self.seats.transcript().clone());
        let mut events = Vec::new();
        while let Some(time) = wait.next_step(&self.drama) {
            let step = self.drama.step(time)?;
            wait.listen(&step);
            events.extend(step);
        }
        events.extend(self.player().finish_turn());
        Ok(events)
    }

    fn count_turn(&mut self, began: Moment, typed: &str, earlier: Earlier) {
        self.turns.push(began, typed, earlier);
        self.drama.forget_before(self.turns.earliest().unwrap_or(began));
    }

    fn undo(&mut self) {
        let Some((typed, earlier)) = self.turns.undo(&mut self.drama) else {
            return self.write([answers::nothing_to_undo(self.drama.story())]);
        };
        self.drama.carry_on_from_here();
        self.seats.go_back(earlier);
        self.write([answers::undone(&typed, &self.drama, self.who())]);
        self.has_bowed = self.has_ended();
    }

    fn place_of(&self, name: &str) -> String {
        let default = saved_game::default_name(self.drama.story().title());
        self.store.place_of(if name.is_empty() { &default } else { name })
    }

    fn save(&mut self, name: &str) {
        let file = &self.place_of(name);
        let words = match self.store.write(file, &saved_game::write(&self.drama, self.seats.before_turn())) {
            Ok(()) => self.word(Phrase::Saved { file }),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                self.word(Phrase::CannotSave { file, why: &self.word(Phrase::OtherFile) })
            }
            Err(error) => self.word(Phrase::CannotSave { file, why: &error.to_string() }),
        };
        self.write([aside(words)]);
    }

    pub(crate) fn restore(&mut self, name: &str) {
        let file = &self.place_of(name);
        let text = self.store.read(file).map_err(|why| match why.kind() {
            io::ErrorKind::NotFound => Error::Save(self.word(Phrase::SaveMissing)),
            _ => Error::Save(why.to_string()),
        });
        match text.and_then(|text| self.take_up(&text)) {
            Ok(changes) => {
                self.write([answers::resumed(&self.word(Phrase::Restored { file }), &self.drama, self.who())]);
                self.write(changes.into_iter().map(aside));
                self.has_bowed = self.has_ended();
            }
            Err(why) => self.write([aside(self.word(Phrase::CannotRestore { file, why: &why.to_string() }))]),
        }
    }

    /// Takes up a saved game. Gives what had to be adapted if the story was edited since, and any change of director.
    fn take_up(&mut self, text: &str) -> Result<Vec<String>, Error> {
        let saved = saved_game::open(text).map_err(|why| Error::Save(self.word(why)))?;
        let began = self.drama.history().now();
        let director = self.drama.director();
        let mut changes = self.drama.load(&saved.drama)?;
        if self.drama.director() != director {
            changes.push(self.word(Phrase::OtherDirector { director: self.drama.director().name() }));
        }
        self.count_turn(began, &OwnCommand::Restore.word(self.drama.story()), Earlier::Whole(self.seats.before_turn()));
        self.seats.adopt(&self.drama, saved.seats);
        Ok(changes)
    }

    /// Once the story has ended, tells the secret roles, what happened offstage, each direction and why, and the seed.
    fn bow(&mut self) {
        if self.has_bowed || !self.has_ended() {
            return;
        }
        self.has_bowed = true;
        let seed = self.drama.seed();
        self.write(self.seats.notes().curtain_call(self.drama.scene(), seed));
        if !self.is_on_a_page {
            self.write([aside(self.word(Phrase::PlayAgain { seed: &seed.to_string() }))]);
        }
    }
}
