//! For a game that has its own bodies and its own senses.

use callboard_model::{CharacterId, Request, Vector};

use crate::recording::Input;
use crate::{Drama, Error};

impl Drama {
    /// Takes a character's body for the host, or gives it back. While it is the host's, each walk, line and action
    /// is a [`Request`] that lasts until it is [finished](Self::finish) or cancelled. A reset leaves it the host's.
    ///
    /// # Errors
    /// If there is no such character.
    pub fn own(&mut self, id: &str, owned: bool) -> Result<(), Error> {
        let who = self.character(id)?;
        self.set_owned(who, owned);
        Ok(())
    }

    pub(crate) fn set_owned(&mut self, who: CharacterId, owned: bool) {
        let id = self.story().0.id_of(who.entity());
        self.record(|| Input::Own { id, owned });
        self.stage.hand_over(|handover, _| handover.set_owned(who, owned));
    }

    /// The characters whose bodies are the host's.
    pub(crate) fn owned(&self) -> Vec<CharacterId> {
        self.story().0.characters.ids().filter(|&who| self.stage.handover().owns(who)).collect()
    }

    /// The requests that await an answer, oldest first. After a load, these are the only ones.
    pub fn requests(&self) -> Vec<Request> {
        self.stage.handover().requests().cloned().collect()
    }

    /// Answers a request: it was carried out, or could not be. An answer to one that is no longer open is ignored.
    ///
    /// # Errors
    /// If no request has had this id.
    pub fn finish(&mut self, request: u64, ok: bool) -> Result<(), Error> {
        if !self.stage.handover().has_made(request) {
            return Err(Error::Invalid(format!("no request has the id {request}")));
        }
        self.record(|| Input::Finish { request, ok });
        self.stage.hand_over(|handover, world| handover.finish(world, request, ok));
        Ok(())
    }

    /// Says where a character is now, in metres, and perhaps which way they face, in radians. The position is taken
    /// as it is given, noise and all. Without `z`, they are on the surface nearest to the height that they had.
    ///
    /// # Errors
    /// If there is no such character, or a number is not finite or is over a million.
    pub fn track(&mut self, id: &str, [x, y]: [f64; 2], z: Option<f64>, facing: Option<f64>) -> Result<(), Error> {
        let who = self.character(id)?;
        if ![Some(x), Some(y), z, facing].into_iter().flatten().all(|number| number.abs() <= 1e6) {
            return Err(Error::Invalid("a position must be within a million metres of the map".into()));
        }
        self.record(|| Input::Track { id: id.into(), place: [x, y], z, facing });
        self.stage.change(|world| {
            let height = z.unwrap_or(world.state.places[who.entity()].position.z);
            world.track(who, Vector { x, y, z: height }, z.is_none());
            if let Some(facing) = facing {
                world.state.bodies[who].facing = Vector::heading(facing);
            }
        });
        Ok(())
    }

    /// Has a character catch sight of a character, room, door or thing, whatever their own senses say. They know where
    /// it is and learn what it shows.
    ///
    /// # Errors
    /// If either is unknown.
    pub fn sight(&mut self, who: &str, what: &str) -> Result<(), Error> {
        let (viewer, target) = (self.character(who)?, self.entity(what)?);
        self.record(|| Input::Sight { who: who.into(), what: what.into() });
        self.stage.change(|world| world.glimpse(viewer, target));
        Ok(())
    }

    /// Has a character come to believe a fact, perhaps from a character or a thing.
    ///
    /// # Errors
    /// If any of them is unknown.
    pub fn learn(&mut self, who: &str, fact: &str, source: Option<&str>) -> Result<(), Error> {
        let (believer, from) = (self.character(who)?, source.map(|source| self.entity(source)).transpose()?);
        let learned = self.story().0.facts.find(|it| it.id == fact).ok_or_else(|| Error::unknown("fact", fact))?;
        self.record(|| Input::Learn { who: who.into(), fact: fact.into(), source: source.map(Into::into) });
        self.stage.change(|world| world.learn(believer, learned, from));
        Ok(())
    }
}
