//! Recordings as the moves that a person made: to write one from a search, or to make them again in another drama.

use callboard_model::{Act, Seconds, Ticks};

use super::Recording;
use crate::drama::Drama;
use crate::error::Error;
use crate::input::Input;
use crate::recording::{Entry, Recorded};
use crate::story::Story;

/// Something that a person at a drama can do: a player, or an operator with the story's own controls.
#[derive(Clone, Debug)]
pub enum Move {
    Act { who: String, act: Act },
    Control { id: String },
}

impl From<Move> for Input {
    fn from(made: Move) -> Self {
        match made {
            Move::Act { who, act } => Self::Act { who, act },
            Move::Control { id } => Self::Control { id },
        }
    }
}

/// A recorded command, which can be given again in another drama of the same story.
#[derive(Clone, Debug)]
pub struct RecordedCommand {
    time: Ticks,
    input: Input,
}

impl RecordedCommand {
    pub fn time(&self) -> Seconds {
        self.time.seconds()
    }

    /// A command that makes no sense in this drama is refused, as a player's is, which is no error.
    pub fn make(&self, drama: &mut Drama) -> Result<(), Error> {
        drama.apply(self.input.clone()).map(drop)
    }
}

impl Recording {
    /// The players' commands, in order of story time, without those that a load or a reset took back.
    ///
    /// # Errors
    /// If it has a player or a save that does not suit the story.
    #[doc(hidden)]
    pub fn moves(&self, story: &Story) -> Result<Vec<RecordedCommand>, Error> {
        let (mut drama, mut moves, mut rewound_at) = (self.drama(story), Vec::<RecordedCommand>::new(), 0);
        for Entry { at, input, .. } in &self.entries {
            let Recorded::Input(input) = input else { continue };
            match input {
                Input::Command { .. } | Input::Act { .. } | Input::Choose { .. } => {
                    drama.player(input.player())?;
                    let time = drama.scene().state.now + Ticks(at.saturating_sub(rewound_at) as u32);
                    let time = moves.last().map_or(time, |last| time.max(last.time));
                    moves.push(RecordedCommand { time, input: input.clone() });
                }
                Input::Load { .. } | Input::Reset { .. } => {
                    drama.apply(input.clone())?;
                    moves.retain(|made| made.time < drama.scene().state.now);
                    rewound_at = *at;
                }
                _ => {}
            }
        }
        Ok(moves)
    }
}
