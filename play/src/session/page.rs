//! What a session does besides take typed lines, for a page: clicks, speech, and going on after a reload.

use callboard_model::{Act, Event, Phrase, Seconds};
use callboard_runtime::narration::{Paragraph, Tone};
use callboard_runtime::{Drama, Error};

use super::PlaySession;
use crate::answers::aside;
use crate::click_to_walk::{ClickToWalk, WalkStep};
use crate::deeds;
use crate::saved_game::{self, SaveStore};
use crate::typed_line::TypedLine;

impl PlaySession {
    /// A session in real time, whose opening has yet to be played.
    pub(crate) fn on_a_page(drama: Drama, store: impl SaveStore + 'static) -> Result<Self, Error> {
        let mut session = Self::unplayed(drama, store)?;
        (session.is_real_time, session.is_on_a_page) = (true, true);
        session.begin();
        Ok(session)
    }

    /// The game as `save` would write it.
    pub(crate) fn saved_game(&self) -> String {
        saved_game::write(&self.drama, self.seats.clone())
    }

    /// Goes on from a saved game as if play had never stopped. Only what an edit of the story has changed is told.
    pub(crate) fn resume(&mut self, saved_game: &str) -> Result<(), Error> {
        let changes = self.take_up(saved_game)?;
        self.turns = Default::default();
        self.write(changes.into_iter().map(aside));
        self.has_bowed = self.has_ended();
        Ok(())
    }

    /// Does what a click has asked for, and echoes it as it could have been typed.
    pub(crate) fn act(&mut self, act: &Act) -> Result<bool, Error> {
        let words = deeds::as_typed(self.drama.story(), self.who(), act)?;
        self.write([Paragraph::new(Tone::Command, &words)]);
        Ok(self.give(&words, |player| player.act(act)))
    }

    /// Picks one of a dialogue's choices, counting from 1.
    pub(crate) fn choose(&mut self, number: usize) {
        let view = self.player().view();
        let words = number.checked_sub(1).and_then(|index| view.choices.get(index)).map_or("", |it| &it.text);
        self.write([Paragraph::new(Tone::Command, words)]);
        self.give(words, |player| player.choose(number));
    }

    /// Does what makes most sense of a speech recogniser's hypotheses, of which the likeliest is first.
    pub(crate) fn hear(&mut self, hypotheses: &[String]) -> Result<(), Error> {
        let Some(likeliest) = hypotheses.first() else { return Ok(()) };
        if self.read(likeliest) != TypedLine::ForTheStory {
            return self.enter(likeliest);
        }
        let heard = self.player().parse_best(hypotheses).heard.unwrap_or_else(|| likeliest.clone());
        self.write([Paragraph::new(Tone::Command, &heard)]);
        self.give(&heard, |player| player.command_best(hypotheses));
        Ok(())
    }

    /// Begins a walk to a point on one of the map's layers, unless the story refuses it.
    pub(crate) fn begin_walk(&mut self, spot: [f64; 2], layer: usize) -> Result<Option<ClickToWalk>, Error> {
        let (walk, act) = ClickToWalk::plan(&self.drama, Some(self.who()), spot, layer)?;
        if let Some(act) = act {
            return Ok(self.act(&act)?.then_some(walk));
        }
        self.count_turn(self.drama.history().now(), &self.word(Phrase::PageWalk), self.seats.mark());
        Ok(Some(walk))
    }

    /// Moves the player as far as a walk takes them in one tick, and gives whether it goes on.
    pub(crate) fn keep_walking(&mut self, walk: &ClickToWalk) -> Result<bool, Error> {
        match walk.next_step(&self.drama) {
            WalkStep::Wait => {}
            WalkStep::To { who, place: [x, y, z], facing } => self.drama.track(&who, [x, y], Some(z), Some(facing))?,
            WalkStep::Arrived => return Ok(false),
            WalkStep::Blocked(why) => {
                self.write([aside(why)]);
                return Ok(false);
            }
        }
        Ok(!self.has_ended())
    }

    /// Skips to the end of the turn that is under way.
    pub(crate) fn skip_turn(&mut self) -> Result<Vec<Event>, Error> {
        self.finish_turn();
        self.pass(Seconds(0.0))
    }
}
