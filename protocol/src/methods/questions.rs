//! The methods that change nothing.

use callboard_runtime::{Candidate, Drama, Overview, RenderFrame, Reply, Request, Risk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Question;
use super::changes::Words;
use crate::describe::Description;
use crate::envelope::Fault;
use crate::schema::open_rpc;

/// What never changes: the story's map, cast, plot and verbs.
#[derive(Deserialize, JsonSchema)]
pub struct Describe {}

impl Question for Describe {
    type Answer = Description;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(Description::of(drama))
    }
}

/// Everything as it is now, with nothing hidden.
#[derive(Deserialize, JsonSchema)]
pub struct State {}

impl Question for State {
    type Answer = Overview;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(drama.overview())
    }
}

/// What a renderer needs each frame, and no more.
#[derive(Deserialize, JsonSchema)]
pub struct Frame {}

impl Question for Frame {
    type Answer = RenderFrame;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(drama.frame())
    }
}

/// What a player perceives, and can do.
#[derive(Deserialize, JsonSchema)]
pub struct View {
    /// The player. The first, if left out.
    who: Option<String>,
}

impl Question for View {
    type Answer = callboard_runtime::View;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(drama.player(self.who.as_deref())?.view())
    }
}

/// Reads a variable, or a property of a character, room, door or thing.
#[derive(Deserialize, JsonSchema)]
pub struct Get {
    /// The variable or property.
    name: String,
    /// Whose property it is.
    of: Option<String>,
}

impl Question for Get {
    type Answer = GetResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        let value = match &self.of {
            Some(of) => drama.get_property(of, &self.name)?,
            None => drama.get(&self.name)?,
        };
        Ok(GetResult { value })
    }
}

/// A variable's or a property's value.
#[derive(Serialize, JsonSchema)]
pub struct GetResult {
    /// A number, a truth, an entity's id, or null for nobody.
    value: Value,
}

/// What a player would mean by some words, and whether it could be done. Nothing is done.
#[derive(Deserialize, JsonSchema)]
pub struct Parse {
    /// What was typed.
    text: Option<String>,
    /// The player. The first, if left out.
    who: Option<String>,
    /// What a speech recogniser heard, the likeliest first.
    hypotheses: Option<Vec<String>>,
}

impl Question for Parse {
    type Answer = Reply;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        let player = drama.player(self.who.as_deref())?;
        let Words { hypotheses, is_typed } = Words::of(self.text, self.hypotheses)?;
        Ok(if is_typed { player.parse(&hypotheses[0]) } else { player.parse_best(&hypotheses) })
    }
}

/// The words that make sense now, for biasing a speech recogniser.
#[derive(Deserialize, JsonSchema)]
pub struct Vocabulary {
    /// The player. The first, if left out.
    who: Option<String>,
}

impl Question for Vocabulary {
    type Answer = callboard_runtime::Vocabulary;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(drama.player(self.who.as_deref())?.vocabulary())
    }
}

/// The requests that await the host's answer.
#[derive(Deserialize, JsonSchema)]
pub struct Requests {}

impl Question for Requests {
    type Answer = RequestsResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(RequestsResult { requests: drama.requests() })
    }
}

/// The requests that await an answer.
#[derive(Serialize, JsonSchema)]
pub struct RequestsResult {
    /// The oldest is first.
    requests: Vec<Request>,
}

/// Explains what a character is doing, or why a plot point has not happened.
#[derive(Deserialize, JsonSchema)]
pub struct Why {
    /// A character or a plot point.
    about: String,
}

impl Question for Why {
    type Answer = callboard_runtime::Why;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(drama.why(&self.about)?)
    }
}

/// What to tell a player who asks for a hint.
#[derive(Deserialize, JsonSchema)]
pub struct Hints {
    /// The player. The first, if left out.
    who: Option<String>,
}

impl Question for Hints {
    type Answer = HintsResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(HintsResult { hints: drama.ladder_of_hints(self.who.as_deref())?.unwrap_or_default() })
    }
}

/// The hints of this moment.
#[derive(Serialize, JsonSchema)]
pub struct HintsResult {
    /// From the gentlest to the plainest. Show one more each time that the player asks.
    hints: Vec<String>,
}

/// The risk that each open plot point is missed, if the story is left alone.
#[derive(Deserialize, JsonSchema)]
pub struct Forecast {}

impl Question for Forecast {
    type Answer = ForecastResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(ForecastResult { points: drama.forecast() })
    }
}

/// The outlook from this moment.
#[derive(Serialize, JsonSchema)]
pub struct ForecastResult {
    /// Each point that is open, and due within ten minutes.
    points: Vec<Risk>,
}

/// The directions that could be given now.
#[derive(Deserialize, JsonSchema)]
pub struct Candidates {}

impl Question for Candidates {
    type Answer = CandidatesResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(CandidatesResult { candidates: drama.candidates() })
    }
}

/// The directions that could be given now.
#[derive(Serialize, JsonSchema)]
pub struct CandidatesResult {
    /// By plot point, then by precondition, then the least intrusive first.
    candidates: Vec<Candidate>,
}

/// The drama as it is now, as text.
#[derive(Deserialize, JsonSchema)]
pub struct Save {}

impl Question for Save {
    type Answer = SaveResult;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(SaveResult { save: drama.save() })
    }
}

/// A saved drama.
#[derive(Serialize, JsonSchema)]
pub struct SaveResult {
    /// An opaque string, for `load`.
    save: String,
}

/// The protocol's OpenRPC document.
#[derive(Deserialize, JsonSchema)]
pub struct Discover {}

impl Question for Discover {
    type Answer = &'static Value;

    fn answer(self, _: &mut Drama) -> Result<Self::Answer, Fault> {
        Ok(open_rpc())
    }
}
