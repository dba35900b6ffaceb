//! What reads differently to the player who perceives it.

use callboard_model::{Event, EventKind, Phrase, Story};
use serde::{Deserialize, Serialize};

use crate::movements::{self, Bearing, Movement};

/// Muffled voices from a room are mentioned again after this many seconds without any.
const LULL: f64 = 45.0;

/// A player, and what they have been told that bears on what they are told next.
#[derive(Clone, Debug)]
pub struct Witness {
    player: String,
    room: Option<String>,
    pub murmurs: Murmurs,
}

/// The muffled voices that a player has heard: the latest from each room, and the latest shout.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Murmurs(Vec<Murmur>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Murmur {
    room: String,
    shouted: bool,
    t: f64,
}

impl Murmurs {
    /// Notes one, and gives when the last of its sort was heard.
    fn note(&mut self, murmur: Murmur) -> Option<f64> {
        let earlier = self.0.iter().position(|it| it.room == murmur.room && it.shouted == murmur.shouted);
        self.0.push(murmur);
        Some(self.0.remove(earlier?).t)
    }
}

impl Witness {
    pub fn new(player: &str, room: Option<String>) -> Self {
        Self { player: player.to_owned(), room, murmurs: Murmurs::default() }
    }

    pub fn perceives(&self, event: &Event) -> bool {
        event.witnesses.contains(&self.player)
    }

    /// The movement that an event is to this player. Ask before telling it.
    pub fn movement<'a>(&self, story: &'a Story, event: &'a Event) -> Option<Movement<'a>> {
        let EventKind::Enter { who, room, from, .. } = &event.kind else { return None };
        let bearing = match from {
            _ if !self.perceives(event) => return None,
            _ if *who == self.player => Bearing::Own,
            Some(_) if self.room.as_ref() == Some(room) => Bearing::In,
            Some(_) if *from == self.room => Bearing::Out,
            _ => return None,
        };
        let [who, from, to] = [who, from.as_deref().unwrap_or_default(), room].map(|id| story.noun_called(id));
        Some(Movement { t: event.t, bearing, who, from, to })
    }

    pub fn tell(&mut self, story: &Story, event: &Event) -> Option<String> {
        Some(story.word(match &event.kind {
            EventKind::Enter { room, .. } => {
                let movement = self.movement(story, event)?;
                if movement.bearing == Bearing::Own {
                    self.room = Some(room.clone());
                }
                return Some(movements::sentence(&story.phrases, &[&movement]));
            }
            EventKind::Muffled { room, shouted, .. } => {
                let last = self.murmurs.note(Murmur { room: room.clone(), shouted: *shouted, t: event.t.0 });
                let room = story.noun_called(room);
                match (last, shouted) {
                    (Some(last), _) if event.t.0 - last < LULL => return None,
                    (_, true) => Phrase::Shouting { room },
                    (None, _) => Phrase::Muffled { room },
                    (Some(_), _) => Phrase::MuffledAgain { room },
                }
            }
            EventKind::Learn { text, .. } if !text.is_empty() => Phrase::Learned { fact: text },
            EventKind::EndingLost { .. } => Phrase::NoEndingLeft,
            EventKind::DirectionFailed { why, .. } => Phrase::YouCannot { why },
            _ => return None,
        }))
    }
}
