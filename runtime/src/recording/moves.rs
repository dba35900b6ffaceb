//! Recordings as the moves that a person made: to write one from a search, or to make them again in another drama.

use callboard_model::{Act, Seconds, Ticks};
use serde_json::json;

use super::{Entry, Heading, Input, Recording};
use crate::{Drama, Error, Story};

/// Something that a person at a drama can do: a player, or an operator with the story's own controls.
#[derive(Clone, Debug)]
pub enum Move {
    Act { who: String, act: Act },
    Control { id: String },
}

impl Drama {
    /// The recording of this drama from its start until now, if these moves were all its inputs. Nothing is played.
    #[doc(hidden)]
    pub fn recording_of(&self, story_name: &str, moves: &[(Seconds, Move)]) -> String {
        let input = |made: Move| match made {
            Move::Act { who, act } => Input::Act { who, act },
            Move::Control { id } => Input::Control { id },
        };
        let inputs = moves.iter().map(|(time, made)| (*time, input(made.clone()))).chain([(self.now(), Input::End)]);
        let entries = inputs.map(|(time, input)| json!(Entry { at: time.ticks().0.into(), input }));
        std::iter::once(json!(Heading::of(self, story_name))).chain(entries).map(|line| format!("{line}\n")).collect()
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
        drama.apply(&self.input)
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
        for Entry { at, input } in &self.entries {
            match input {
                Input::Command { who, .. } | Input::Act { who, .. } => {
                    drama.player(Some(who))?;
                    let time = drama.stage.scene().state.now + Ticks(at.saturating_sub(rewound_at) as u32);
                    let time = moves.last().map_or(time, |last| time.max(last.time));
                    moves.push(RecordedCommand { time, input: input.clone() });
                }
                Input::Load { .. } | Input::Reset { .. } => {
                    drama.apply(input)?;
                    moves.retain(|made| made.time < drama.stage.scene().state.now);
                    rewound_at = *at;
                }
                _ => {}
            }
        }
        Ok(moves)
    }
}
