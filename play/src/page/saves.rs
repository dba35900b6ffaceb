//! The games that a player has saved by name, which a page keeps along with the one in hand.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use serde_json::{Map, Value};

use crate::saved_game::SaveStore;

/// Its clones share their games.
#[derive(Clone, Default)]
pub struct NamedSaves(Rc<RefCell<Map<String, Value>>>);

impl NamedSaves {
    pub fn to_json(&self) -> Value {
        self.0.borrow().clone().into()
    }

    pub fn fill(&self, saves: &Value) {
        self.0.replace(saves.as_object().cloned().unwrap_or_default());
    }

    /// Has `restore` find a game from outside under a name, and leaves the saved games as they were.
    pub fn restore_once(&self, name: &str, game: String, restore: impl FnOnce()) {
        let own = self.0.replace(Map::from_iter([(name.to_owned(), game.into())]));
        restore();
        self.0.replace(own);
    }
}

impl SaveStore for NamedSaves {
    fn place_of(&self, name: &str) -> String {
        name.to_owned()
    }

    fn read(&self, place: &str) -> io::Result<String> {
        let saves = self.0.borrow();
        saves.get(place).and_then(Value::as_str).map(String::from).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, place: &str, saved_game: &str) -> io::Result<()> {
        self.0.borrow_mut().insert(place.to_owned(), saved_game.into());
        Ok(())
    }
}
