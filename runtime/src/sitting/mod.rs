//! A person's time with a drama: turns, what they have read, undo, saves and the curtain call.

mod chart;
mod completion;
mod curtain;
mod movements;
mod prose;
mod saves;
mod waiting;

use std::collections::VecDeque;

use callboard_model::{Event, FactView, Reply, ReplyStatus, Seconds, View, capitalised};
use serde::{Deserialize, Serialize};

use crate::{Drama, Error, Player, Transcript};
pub use chart::{Chart, Figure, RoomLabel, Tile};
use curtain::Backstage;
pub use prose::{Passage, Tone};
use saves::Moment;

/// A drama as one person plays it, in the place of one player at a time. It keeps what each player has perceived as
/// [`Passage`]s, and holds back everything else for the [curtain call](Self::curtain_call).
#[derive(Debug)]
pub struct Sitting {
    drama: Drama,
    record: Record,
    /// One for each of the record's seats.
    transcripts: Vec<Transcript>,
    /// What `undo` goes back to, oldest first.
    past: VecDeque<Moment>,
}

/// What a sitting knows that its drama does not.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Record {
    seats: Vec<Seat>,
    /// The index of the seat that the person is in.
    taken: usize,
    backstage: Backstage,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Seat {
    player: String,
    log: Vec<Passage>,
    /// How much of the log has been handed out as news.
    read: usize,
}

impl Sitting {
    /// Takes the first player's place, and plays the opening.
    ///
    /// # Errors
    /// If the story has no player.
    pub fn new(drama: Drama) -> Result<Self, Error> {
        drama.story().player(None)?;
        let seats = drama.story().players().into_iter().map(|player| Seat { player, log: Vec::new(), read: 0 });
        let record = Record { seats: seats.collect(), taken: 0, backstage: Backstage::new(&drama) };
        let mut sitting = Self { drama, record, transcripts: Vec::new(), past: VecDeque::new() };
        sitting.open_transcripts();
        sitting.finish_turn();
        Ok(sitting)
    }

    /// The drama being played.
    pub fn drama(&self) -> &Drama {
        &self.drama
    }

    /// The id of the player whose place the person is in.
    pub fn who(&self) -> &str {
        &self.record.seats[self.record.taken].player
    }

    /// That player. Give commands through [`command`](Self::command), so that they can be undone.
    pub fn player(&mut self) -> Player<'_> {
        let who = self.drama.story().0.players[self.record.taken];
        Player::new(&mut self.drama, who)
    }

    /// Takes another player's place.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn switch(&mut self, id: &str) -> Result<(), Error> {
        let seat = self.record.seats.iter().position(|seat| seat.player == id);
        self.record.taken = seat.ok_or_else(|| Error::unknown("player", id))?;
        Ok(())
    }

    /// Everything that this player has been told.
    pub fn log(&self) -> &[Passage] {
        &self.record.seats[self.record.taken].log
    }

    /// The end of the log, from where the last call left off.
    pub fn news(&mut self) -> &[Passage] {
        let seat = &mut self.record.seats[self.record.taken];
        let from = std::mem::replace(&mut seat.read, seat.log.len());
        seat.log.get(from..).unwrap_or_default()
    }

    /// Adds a front end's own words to the log.
    pub fn write(&mut self, passages: impl IntoIterator<Item = Passage>) {
        self.record.seats[self.record.taken].log.extend(passages.into_iter().filter(|it| !it.text.is_empty()));
    }

    /// Begins a typed command and logs the reply. No time passes.
    pub fn command(&mut self, text: &str) -> Reply {
        let before = self.moment(text);
        let reply = self.player().command(text);
        if reply.status == ReplyStatus::Ok {
            self.remember(before);
        }
        let tone = if reply.status == ReplyStatus::Unclear { Tone::Aside } else { Tone::Narration };
        self.write([Passage::new(tone, &reply.message)]);
        reply
    }

    /// Lets time pass until the player has done as they were told, and any scene before them is over.
    pub fn finish_turn(&mut self) {
        let events = self.player().finish_turn();
        self.take_in(&events);
    }

    /// Lets time pass, as a clock does in real time.
    ///
    /// # Errors
    /// If the time is negative, or more than a day.
    pub fn pass(&mut self, time: Seconds) -> Result<(), Error> {
        let events = self.drama.step(time)?;
        self.take_in(&events);
        Ok(())
    }

    fn take_in(&mut self, events: &[Event]) {
        self.record.backstage.note(&self.drama, events);
        for (seat, transcript) in self.record.seats.iter_mut().zip(&mut self.transcripts) {
            seat.log.extend(prose::passages(transcript, events));
        }
    }

    fn open_transcripts(&mut self) {
        let seats = self.record.seats.iter();
        self.transcripts = seats.filter_map(|seat| Transcript::for_player(&self.drama, &seat.player).ok()).collect();
    }

    /// The storey that the player is on, as far as they know it.
    pub fn chart(&self) -> Chart {
        Chart::of(self.drama.stage.scene(), self.drama.story().0.players[self.record.taken])
    }

    /// What a view's player has learned, oldest first: each fact, and then where and when it came from.
    pub fn journal(&self, view: &View) -> Vec<(String, String)> {
        let entry = |fact: &FactView| {
            let source = match fact.source.as_deref().filter(|&source| source != view.who) {
                Some(source) => format!("from {}", self.drama.story().name_or_id(source)),
                None if fact.t.0 == 0.0 => "known from the start".to_owned(),
                None => "your own discovery".to_owned(),
            };
            (capitalised(&fact.text), format!("{source}, {}", fact.t))
        };
        view.facts.iter().filter(|fact| !fact.text.is_empty()).map(entry).collect()
    }

    /// Whole commands that some typed text could be the start of. They name only what the player knows.
    pub fn completions(&mut self, typed: &str) -> Vec<String> {
        let view = self.player().view();
        completion::of(self.drama.story(), &view, typed)
    }

    /// Once the story has ended: the secret roles, what happened offstage, each direction and why, and the seed.
    pub fn curtain_call(&self) -> Option<Vec<Passage>> {
        self.drama.has_ended().then(|| self.record.backstage.curtain_call(&self.drama))
    }
}
