//! What each player has read.

use callboard_model::Event;
use callboard_runtime::narration::{CurtainNotes, Murmurs, Paragraph, Tone};
use callboard_runtime::{Drama, Transcript};
use serde::{Deserialize, Serialize};

/// What a session knows that its drama does not. A saved game holds it, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seats {
    seats: Vec<Seat>,
    /// The index of the seat that the person is in.
    taken: usize,
    #[serde(rename = "backstage")]
    notes: CurtainNotes,
    /// One for each seat.
    #[serde(skip)]
    transcripts: Vec<Transcript>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Seat {
    player: String,
    log: Vec<Paragraph>,
    /// How much of the log has been handed out as news.
    read: usize,
    /// Its transcript's, as they were when the seats were last copied whole.
    #[serde(default)]
    murmurs: Murmurs,
}

/// How the seats stood before a turn.
#[derive(Debug)]
pub enum Earlier {
    /// Most turns only add to the logs, so each one's length, and how much of it had been read, will do.
    Shorter {
        logs: Vec<(usize, usize)>,
        taken: usize,
        notes: CurtainNotes,
        transcripts: Vec<Transcript>,
    },
    Whole(Seats),
}

impl Seats {
    /// One for each player, with the person in the first.
    pub fn new(drama: &Drama) -> Self {
        let seats = drama.story().players().into_iter().map(|player| Seat { player, ..Seat::default() });
        let mut seats =
            Self { seats: seats.collect(), taken: 0, notes: CurtainNotes::new(drama.scene()), transcripts: Vec::new() };
        seats.open_transcripts(drama);
        seats
    }

    fn open_transcripts(&mut self, drama: &Drama) {
        self.transcripts =
            self.seats.iter().filter_map(|seat| Transcript::for_player(drama, &seat.player).ok()).collect();
    }

    /// The id of the player whose place the person is in.
    pub fn who(&self) -> &str {
        &self.seats[self.taken].player
    }

    pub fn take(&mut self, player: &str) {
        self.taken = self.seats.iter().position(|seat| seat.player == player).unwrap_or(self.taken);
    }

    pub fn log(&self) -> &[Paragraph] {
        &self.seats[self.taken].log
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcripts[self.taken]
    }

    pub fn notes(&self) -> &CurtainNotes {
        &self.notes
    }

    pub fn news(&mut self) -> &[Paragraph] {
        let seat = &mut self.seats[self.taken];
        let from = std::mem::replace(&mut seat.read, seat.log.len());
        seat.log.get(from..).unwrap_or_default()
    }

    pub fn write(&mut self, paragraphs: impl IntoIterator<Item = Paragraph>) {
        self.seats[self.taken].log.extend(paragraphs.into_iter().filter(|it| !it.text.is_empty()));
    }

    /// Tells each player what they perceived of some events, and keeps the rest for the curtain call.
    pub fn take_in(&mut self, drama: &Drama, events: &[Event]) {
        self.notes.note(drama.story().compiled(), events);
        for (seat, transcript) in self.seats.iter_mut().zip(&mut self.transcripts) {
            seat.log.extend(transcript.paragraphs(events));
        }
    }

    /// Whether the log ends with the echo of what has just been typed.
    fn has_echo(&self) -> bool {
        self.log().last().is_some_and(|last| last.tone == Tone::Command)
    }

    /// A whole copy, without that echo.
    pub fn before_turn(&self) -> Self {
        let mut copy = self.clone();
        copy.seats[self.taken].log.truncate(self.log().len() - usize::from(self.has_echo()));
        for (seat, transcript) in copy.seats.iter_mut().zip(&mut copy.transcripts) {
            seat.murmurs = transcript.murmurs().cloned().unwrap_or_default();
        }
        copy
    }

    /// What is needed to take back a turn that only adds to the logs, and its echo.
    pub fn mark(&self) -> Earlier {
        let mut logs: Vec<_> = self.seats.iter().map(|seat| (seat.log.len(), seat.read)).collect();
        logs[self.taken].0 -= usize::from(self.has_echo());
        Earlier::Shorter { logs, taken: self.taken, notes: self.notes.clone(), transcripts: self.transcripts.clone() }
    }

    pub fn go_back(&mut self, earlier: Earlier) {
        match earlier {
            Earlier::Whole(seats) => *self = seats,
            Earlier::Shorter { logs, taken, notes, transcripts } => {
                for (seat, (length, read)) in self.seats.iter_mut().zip(logs) {
                    seat.log.truncate(length);
                    seat.read = read;
                }
                (self.taken, self.notes, self.transcripts) = (taken, notes, transcripts);
            }
        }
        self.news();
    }

    /// Takes up the seats of a saved game. They go by name, as an edited story may have other players.
    pub fn adopt(&mut self, drama: &Drama, saved: Self) {
        self.open_transcripts(drama);
        for (seat, transcript) in self.seats.iter_mut().zip(&mut self.transcripts) {
            let same = saved.seats.iter().find(|it| it.player == seat.player);
            *seat = same.cloned().unwrap_or_else(|| Seat { player: seat.player.clone(), ..Seat::default() });
            if let Some(murmurs) = transcript.murmurs() {
                murmurs.clone_from(&seat.murmurs);
            }
        }
        self.taken = 0;
        if let Some(seat) = saved.seats.get(saved.taken) {
            self.take(&seat.player);
        }
        self.notes = saved.notes.resumed(drama.scene());
        self.news();
    }
}
