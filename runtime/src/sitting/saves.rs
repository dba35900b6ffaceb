//! Going back: undo, and saves that hold the transcript as well as the drama.

use serde::{Deserialize, Serialize};

use super::curtain::Backstage;
use super::{Record, Seat, Sitting, Tone};
use crate::{Error, Transcript};

/// How many turns can be undone.
const UNDO_LIMIT: usize = 100;
/// The version of the format. A [`Record`] is part of it, so a new field there needs a default.
const FORMAT: u32 = 1;

/// A sitting as it was before a turn.
#[derive(Debug)]
pub struct Moment {
    /// What was typed next.
    turn: String,
    drama: String,
    record: Record,
    transcripts: Vec<Transcript>,
}

#[derive(Serialize, Deserialize)]
struct Save {
    callboard_sitting: u32,
    drama: String,
    record: Record,
}

/// The format is read first, since nothing else in a newer save need make sense.
fn open(text: &str) -> Result<Save, Error> {
    #[derive(Deserialize)]
    struct Heading {
        callboard_sitting: u32,
    }

    let text = text.trim_start_matches('\u{feff}');
    let damaged = |_| Error::Save("it is not a saved game, or it is damaged".into());
    if serde_json::from_str::<Heading>(text).map_err(damaged)?.callboard_sitting > FORMAT {
        return Err(Error::Save("it is from a newer version of Callboard".into()));
    }
    serde_json::from_str(text).map_err(damaged)
}

impl Sitting {
    pub(super) fn moment(&self, turn: &str) -> Moment {
        let (record, transcripts) = (self.record_before_turn(), self.transcripts.clone());
        Moment { turn: turn.to_owned(), drama: self.drama.save(), record, transcripts }
    }

    /// The record without the echo of what has just been typed.
    fn record_before_turn(&self) -> Record {
        let mut record = self.record.clone();
        record.seats[record.taken].log.pop_if(|last| last.tone == Tone::Command);
        record
    }

    pub(super) fn remember(&mut self, moment: Moment) {
        if self.past.len() == UNDO_LIMIT {
            self.past.pop_front();
        }
        self.past.push_back(moment);
    }

    /// Takes back the last turn or [`restore`](Self::restore), and gives what was typed for it.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self) -> Result<String, Error> {
        let moment = self.past.pop_back().ok_or_else(|| Error::Invalid("there is nothing to undo".into()))?;
        self.drama.load(&moment.drama)?;
        (self.record, self.transcripts) = (moment.record, moment.transcripts);
        self.news();
        Ok(moment.turn)
    }

    /// The drama, what each player has read, and the notes for the curtain call.
    pub fn save(&self) -> String {
        let save = Save { callboard_sitting: FORMAT, drama: self.drama.save(), record: self.record_before_turn() };
        serde_json::to_string(&save).expect("a save holds only strings, numbers and lists")
    }

    /// Whether some text is a [`save`](Self::save), of any story.
    pub fn is_save(text: &str) -> bool {
        open(text).is_ok()
    }

    /// Takes up a [`save`](Self::save), and gives what had to be adapted if the story was edited since.
    ///
    /// # Errors
    /// If it is damaged, or of another story. Nothing has then changed.
    pub fn restore(&mut self, text: &str) -> Result<Vec<String>, Error> {
        let Save { drama, record, .. } = open(text)?;
        let before = self.moment("restore");
        let changes = self.drama.load(&drama)?;
        self.remember(before);
        self.adopt(record);
        Ok(changes)
    }

    /// Seats go by name, as an edited story may have other players.
    fn adopt(&mut self, Record { seats, taken, backstage }: Record) {
        for Seat { player, log, read } in &mut self.record.seats {
            let saved = seats.iter().find(|seat| seat.player == *player);
            (*log, *read) = saved.map(|seat| (seat.log.clone(), seat.read)).unwrap_or_default();
        }
        let taken = seats.get(taken).and_then(|was| self.record.seats.iter().position(|it| it.player == was.player));
        self.record.taken = taken.unwrap_or_default();
        self.record.backstage = Backstage::resumed(backstage, &self.drama);
        self.open_transcripts();
        self.news();
    }
}
