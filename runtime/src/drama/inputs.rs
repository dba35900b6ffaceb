//! The library's name for each [`Input`]. These only make one and apply it: what it does is in `input/`.

use callboard_model::{Attendance, Mode};

use super::Drama;
use crate::error::Error;
use crate::input::{Input, Outcome, TrackedBody};

impl Drama {
    /// Sets one of the story's variables to a number, `true` or `false`, or an entity's id.
    ///
    /// # Errors
    /// If there is no such variable, or the value is not one that it accepts.
    pub fn set(&mut self, name: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        self.apply(Input::Set { name: name.into(), value: value.into() }).map(drop)
    }

    /// Sets a property of a character, room, door or thing, such as a door's `open` or `locked`.
    ///
    /// # Errors
    /// If it has no such property, or the value is not of the property's type.
    pub fn set_property(&mut self, of: &str, name: &str, value: impl Into<serde_json::Value>) -> Result<(), Error> {
        self.apply(Input::SetProperty { of: of.into(), name: name.into(), value: value.into() }).map(drop)
    }

    /// Raises one of the story's signals. It takes effect in the next tick.
    ///
    /// # Errors
    /// If there is no such signal.
    pub fn signal(&mut self, name: &str) -> Result<(), Error> {
        self.apply(Input::Signal { name: name.into(), by: None }).map(drop)
    }

    /// Makes an instructor's note about this moment, for the review of the drama's recording. With no words it is a
    /// bookmark. It changes nothing in the story.
    ///
    /// # Errors
    /// If it has over 4,000 letters.
    pub fn note(&mut self, text: &str) -> Result<(), Error> {
        self.apply(Input::Note { text: Some(text.into()), t: None, who: None }).map(drop)
    }

    /// Puts an operator before a character, written as in `visit(place)`. They take it up at a natural break or,
    /// if it is urgent, at once.
    ///
    /// # Errors
    /// If there is no such character, or the order is not a call of an operator.
    pub fn direct(&mut self, id: &str, order: &str, urgent: bool) -> Result<(), Error> {
        self.apply(Input::Direct { who: id.into(), order: order.into(), urgent }).map(drop)
    }

    /// Presses one of the story's [controls](crate::Story::controls).
    ///
    /// # Errors
    /// If there is no such control.
    pub fn control(&mut self, id: &str) -> Result<(), Error> {
        self.apply(Input::Control { id: id.into() }).map(drop)
    }

    /// Takes a character's body for the host, or gives it back. While it is the host's, each walk, line and action
    /// is a [`Request`](crate::Request) that lasts until it is [finished](Self::finish) or cancelled. A reset leaves it the host's.
    ///
    /// # Errors
    /// If there is no such character.
    pub fn own(&mut self, id: &str, owned: bool) -> Result<(), Error> {
        self.apply(Input::Own { id: id.into(), owned }).map(drop)
    }

    /// Answers a request: it was carried out, or could not be. An answer to one that is no longer open is ignored.
    ///
    /// # Errors
    /// If no request has had this id.
    pub fn finish(&mut self, request: u64, ok: bool) -> Result<(), Error> {
        self.apply(Input::Finish { request, ok }).map(drop)
    }

    /// Says where a character or a thing is now, in metres, and perhaps which way they face, in radians. The position is taken
    /// as it is given, noise and all. Without `z`, they are on the surface nearest to the height that they had.
    ///
    /// # Errors
    /// If there is no such character or movable thing, or a number is not finite or is over a million.
    pub fn track(&mut self, id: &str, [x, y]: [f64; 2], z: Option<f64>, facing: Option<f64>) -> Result<(), Error> {
        self.apply(Input::Track { id: id.into(), place: [x, y], z, facing }).map(drop)
    }

    /// Says where many bodies are at once, as [`track`](Self::track) does for one.
    ///
    /// # Errors
    /// If any of them could not be tracked alone. None is then moved.
    pub fn track_all(&mut self, bodies: impl IntoIterator<Item = TrackedBody>) -> Result<(), Error> {
        self.apply(Input::TrackAll { bodies: bodies.into_iter().collect() }).map(drop)
    }

    /// Has a character or a thing carry another. With no holder, it is put down where it is.
    ///
    /// # Errors
    /// If either is unknown, if `what` is part of the map, or if something would hold itself.
    pub fn hold(&mut self, what: &str, holder: Option<&str>) -> Result<(), Error> {
        self.apply(Input::Hold { what: what.into(), holder: holder.map(Into::into) }).map(drop)
    }

    /// Brings on the first member of a pool that is offstage, in a room or beside something, with the properties that
    /// it started with. Gives its id.
    ///
    /// # Errors
    /// If there is no such pool or place, if the place is offstage, or if the whole pool is in use.
    pub fn bring_on(&mut self, pool: &str, at: &str) -> Result<String, Error> {
        match self.apply(Input::BringOn { pool: pool.into(), at: at.into() })? {
            Outcome::BroughtOn { id } => Ok(id),
            _ => unreachable!("whatever is brought on has an id"),
        }
    }

    /// Takes a character or a thing offstage.
    ///
    /// # Errors
    /// If there is no such character or movable thing.
    pub fn take_off(&mut self, id: &str) -> Result<(), Error> {
        self.apply(Input::TakeOff { id: id.into() }).map(drop)
    }

    /// Has a character catch sight of a character, room, door or thing, whatever their own senses say. They know where
    /// it is and learn what it shows.
    ///
    /// # Errors
    /// If either is unknown.
    pub fn sight(&mut self, who: &str, what: &str) -> Result<(), Error> {
        self.apply(Input::Sight { who: who.into(), what: what.into() }).map(drop)
    }

    /// Has a character come to believe a fact, perhaps from a character or a thing.
    ///
    /// # Errors
    /// If any of them is unknown.
    pub fn learn(&mut self, who: &str, fact: &str, source: Option<&str>) -> Result<(), Error> {
        self.apply(Input::Learn { who: who.into(), fact: fact.into(), source: source.map(Into::into) }).map(drop)
    }

    /// Gives one of the [candidates](Self::candidates). Without `helps`, it is for the first precondition that it can
    /// help.
    ///
    /// # Errors
    /// If there is no such direction or plot point, or the two are not a candidate now.
    pub fn give(&mut self, id: &str, point: &str, helps: Option<&str>) -> Result<(), Error> {
        self.apply(Input::Give { id: id.into(), point: point.into(), helps: helps.map(Into::into) }).map(drop)
    }

    /// Goes back to a save. If the story is unchanged, the drama goes on exactly as it would have. If it has been
    /// edited, everything that still has its name is restored. Gives what had to be adapted.
    ///
    /// # Errors
    /// If the save is damaged or forged, is of another story, or is from a newer version. The drama is then left as it
    /// was.
    pub fn load(&mut self, save: &str) -> Result<Vec<String>, Error> {
        match self.apply(Input::Load { save: save.into(), dropped: 0 })? {
            Outcome::Loaded { changes } => Ok(changes),
            _ => Ok(Vec::new()),
        }
    }

    /// Starts again, which is quicker than making a new drama.
    pub fn reset(&mut self, seed: u64, director: Mode) {
        self.restart(seed, director, self.attendance());
    }

    #[doc(hidden)]
    pub fn restart(&mut self, seed: u64, director: Mode, attendance: Attendance) {
        // Nothing can be wrong with a reset.
        let _ = self.apply(Input::Reset { seed, director, attendance, dropped: 0 });
    }
}
