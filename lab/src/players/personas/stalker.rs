//! A player who picks one person and keeps to them.

use callboard_runtime::Act;

use super::person::{Temperament, Turn};
use crate::luck::Luck;
use crate::players::offers::{self, FOLLOW, GO, offered};

#[derive(Default)]
pub struct Stalker {
    /// One of the first people whom it saw.
    quarry: Option<String>,
    /// Since it lost sight of them, it has been to where it last saw them.
    has_retraced: bool,
}

impl Temperament for Stalker {
    fn pause(&mut self, luck: &mut Luck) -> f64 {
        luck.between((2.0, 6.0))
    }

    fn choose<'a>(&mut self, turn: &mut Turn<'a>) -> Option<&'a Act> {
        let view = turn.view;
        if self.quarry.is_none() {
            self.quarry = turn.luck.any(offers::company(view)).map(|person| person.id.clone());
        }
        let Some(quarry) = offers::people(view).find(|person| self.quarry.as_ref() == Some(&person.id)) else {
            return turn.explore();
        };
        if quarry.in_sight {
            self.has_retraced = false;
            return offered(view, FOLLOW, &quarry.id).or_else(|| offered(view, GO, &quarry.id));
        }
        let last_seen = quarry.room.as_ref().filter(|_| !self.has_retraced && quarry.room != view.room);
        self.has_retraced = true;
        last_seen.and_then(|room| offered(view, GO, room)).or_else(|| turn.explore())
    }
}
