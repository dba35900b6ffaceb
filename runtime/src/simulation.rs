//! A drama's present moment: everything that decides what happens next, and nothing of its past.

use std::fmt;

use callboard_director::{Performance, Stage};
use callboard_model::{Attendance, CharacterId, Mode, Seconds, Table};
use serde::{Deserialize, Serialize};

use crate::players::{Agenda, Performer, PlayerScope};
use crate::story::Story;

#[derive(Debug)]
pub struct Simulation {
    pub story: Story,
    pub stage: Stage,
    /// Each character's commands that have not begun, and their discourse. They are kept out of the state,
    /// so no forecast can see them.
    pub agendas: Table<CharacterId, Agenda>,
    /// Time that has been asked for, and is less than a tick.
    pub owed: Seconds,
}

/// A copy of a drama's present, which means something only to the same story. A [`History`](crate::History) keeps a few,
/// a save holds one, and a search takes one wherever it wants to try many plays from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    pub(crate) performance: Performance,
    pub(crate) agendas: Table<CharacterId, Agenda>,
    pub(crate) owed: Seconds,
}

impl fmt::Debug for Bookmark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Bookmark").finish_non_exhaustive()
    }
}

impl Simulation {
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        Self {
            story: story.clone(),
            stage: Stage::with_groundwork(story.groundwork(), story.0.clone(), seed, director),
            agendas: story.0.characters.map(|_| Agenda::default()),
            owed: Seconds(0.0),
        }
    }

    pub fn restart(&mut self, seed: u64, director: Mode, attendance: Attendance) {
        self.stage.restart(seed, director, attendance);
        self.agendas.fill(Agenda::default());
        self.owed = Seconds(0.0);
    }

    pub fn tick(&mut self) {
        self.stage.tick();
        for index in 0..self.story.0.players.len() {
            self.performer(self.story.0.players[index]).carry_on();
        }
    }

    /// The world as one player has it.
    pub fn scope(&self, who: CharacterId) -> PlayerScope<'_> {
        PlayerScope { scene: self.stage.scene(), who, is_seated: false }
    }

    /// One player, to be given commands.
    pub fn performer(&mut self, who: CharacterId) -> Performer<'_> {
        Performer { stage: &mut self.stage, agenda: &mut self.agendas[who], who }
    }

    pub fn attendance(&self) -> Attendance {
        self.stage.scene().state.attendance
    }

    /// The characters whose bodies are the host's.
    pub fn owned(&self) -> Vec<CharacterId> {
        self.story.0.characters.ids().filter(|&who| self.stage.handover().owns(who)).collect()
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { performance: self.stage.performance(), agendas: self.agendas.clone(), owed: self.owed }
    }

    pub fn resume(&mut self, Bookmark { performance, agendas, owed }: Bookmark) {
        self.stage.resume(performance);
        (self.agendas, self.owed) = (agendas, owed);
    }
}
