//! For a director written outside.

use callboard_model::{Candidate, Risk};

use crate::recording::Input;
use crate::{Drama, Error};

impl Drama {
    /// Forecasts from this moment, whatever the mode: the risk to each open plot point that falls due in the next ten
    /// minutes. It changes nothing.
    pub fn forecast(&self) -> Vec<Risk> {
        self.stage.foresee()
    }

    /// Every direction that could be given now: by plot point, then by precondition, then the least intrusive first.
    pub fn candidates(&mut self) -> Vec<Candidate> {
        self.stage.candidates()
    }

    /// Gives one of the [candidates](Self::candidates). Without `helps`, it is for the first precondition that it can
    /// help.
    ///
    /// # Errors
    /// If there is no such direction or plot point, or the two are not a candidate now.
    pub fn give(&mut self, id: &str, point: &str, helps: Option<&str>) -> Result<(), Error> {
        let story = &self.story().0;
        let direction = story.directions.find(|it| it.id == id).ok_or_else(|| Error::unknown("direction", id))?;
        let served = story.plot.find(|it| it.id == point).ok_or_else(|| Error::unknown("plot point", point))?;
        if !self.stage.give(direction, served, helps) {
            return Err(Error::Invalid(format!("`{id}` is not among the candidates for `{point}` now")));
        }
        self.record(|| Input::Give { id: id.into(), point: point.into(), helps: helps.map(Into::into) });
        Ok(())
    }
}
