//! Everything that can be done to a drama from outside.
//!
//! To add an input, add a variant to [`Input`] and its arm to `Input::apply`. It is then a method of the protocol, whose
//! parameters are its fields in order; recordings hold it; and undo and the studio's timeline play it again. Its doc
//! comment describes it in the protocol's schema. One that the schema skips has a method of its own in `protocol`.

mod accepted;
mod bodies;
mod order;
mod pools;
mod story;

use callboard_model::{Act, Attendance, Mode, Reply, ReplyStatus, Seconds};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::players::PlayerScope;
use crate::save;
use crate::simulation::Simulation;
pub use bodies::TrackedBody;

/// Something done to a drama from outside. Recordings store these, so a name here never changes, and a new field needs
/// a default. Each is described at the method of [`Drama`](crate::Drama) or [`Player`](crate::Player) with its name.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    #[schemars(skip)]
    Command {
        who: String,
        hypotheses: Vec<String>,
        /// The one hypothesis was typed. That changes only the reply, so it is not stored.
        #[serde(skip)]
        is_typed: bool,
        /// It comes from a seat, whose player cannot give orders to another player.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_seated: bool,
    },
    #[schemars(skip)]
    Act { who: String, act: Act },
    #[schemars(skip)]
    Set { name: String, value: serde_json::Value },
    #[schemars(skip)]
    SetProperty { of: String, name: String, value: serde_json::Value },
    /// Picks one of the choices in a player's view, counting from 1. Without `who`, it is the first player's.
    Choose { number: usize, who: Option<String> },
    /// Raises one of the story's signals. A review shows it as the doing of the character `by`.
    Signal {
        name: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<String>,
    },
    /// Makes an instructor's note for the review or, with no text, a bookmark. It is about the time `t`, or else now,
    /// and perhaps about one character. It changes nothing in the story.
    Note { text: Option<String>, t: Option<Seconds>, who: Option<String> },
    /// Presses one of the operator's controls.
    Control { id: String },
    #[schemars(skip)]
    Track { id: String, place: [f64; 2], z: Option<f64>, facing: Option<f64> },
    #[schemars(skip)]
    TrackAll { bodies: Vec<TrackedBody> },
    /// Has `holder` carry a thing or a character. With no holder, it is put down where it is.
    Hold { what: String, holder: Option<String> },
    /// Brings on the first member of a pool that is offstage, in a room or beside something.
    BringOn { pool: String, at: String },
    /// Takes a character or a thing offstage. A member of a pool can then be brought on again.
    TakeOff { id: String },
    /// Has a character catch sight of something, and learn what it shows.
    Sight { who: String, what: String },
    /// Has a character believe a fact.
    Learn { who: String, fact: String, source: Option<String> },
    /// Takes a character's body for the host, or gives it back.
    Own {
        id: String,
        #[serde(default = "yes")]
        owned: bool,
    },
    /// Says that a request was carried out, or cannot be.
    Finish { request: u64, ok: bool },
    /// Gives one of the candidate directions.
    Give { id: String, point: String, helps: Option<String> },
    /// Gives a character an order, such as `visit(library)`.
    Direct {
        who: String,
        order: String,
        #[serde(default)]
        urgent: bool,
    },
    /// `dropped` counts the events that no step had yet given, which are lost. The drama fills it in.
    #[schemars(skip)]
    Load { save: String, dropped: usize },
    /// `dropped` is as for a load.
    #[schemars(skip)]
    Reset { seed: u64, director: Mode, attendance: Attendance, dropped: usize },
}

fn yes() -> bool {
    true
}

/// What came of an input. As JSON it is always an object, so that later versions can add to it.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Done {},
    Noted {},
    Replied(Box<Reply>),
    Loaded { changes: Vec<String> },
    BroughtOn { id: String },
    Unchanged { unchanged: bool },
}

impl Input {
    /// An input that gives an error has changed nothing.
    pub(crate) fn apply(&self, simulation: &mut Simulation) -> Result<Outcome, Error> {
        match self {
            Self::Command { who, hypotheses, is_typed, is_seated } => {
                return command(simulation, who, hypotheses, *is_typed, *is_seated);
            }
            Self::Act { who, act } => {
                let who = simulation.story.player(Some(who))?;
                return Ok(Outcome::Replied(simulation.performer(who).act(act).into()));
            }
            Self::Choose { number, who } => {
                let who = simulation.story.player(who.as_deref())?;
                return Ok(Outcome::Replied(simulation.performer(who).choose(*number).into()));
            }
            Self::Set { name, value } => story::set(simulation, name, value)?,
            Self::SetProperty { of, name, value } => story::set_property(simulation, of, name, value)?,
            Self::Signal { name, by } => story::signal(simulation, name, by.as_deref())?,
            // The drama keeps it, outside the simulation.
            Self::Note { .. } => return Ok(Outcome::Noted {}),
            Self::Control { id } => {
                if !story::control(simulation, id)? {
                    return Ok(Outcome::Unchanged { unchanged: true });
                }
            }
            &Self::Track { ref id, place: [x, y], z, facing } => {
                bodies::track(simulation, &[TrackedBody { id: id.clone(), x, y, z, facing }])?;
            }
            Self::TrackAll { bodies } => bodies::track(simulation, bodies)?,
            Self::Hold { what, holder } => bodies::hold(simulation, what, holder.as_deref())?,
            Self::BringOn { pool, at } => return Ok(Outcome::BroughtOn { id: pools::bring_on(simulation, pool, at)? }),
            Self::TakeOff { id } => pools::take_off(simulation, id)?,
            Self::Sight { who, what } => bodies::sight(simulation, who, what)?,
            Self::Learn { who, fact, source } => bodies::learn(simulation, who, fact, source.as_deref())?,
            Self::Own { id, owned } => bodies::own(simulation, id, *owned)?,
            Self::Finish { request, ok } => bodies::finish(simulation, *request, *ok)?,
            Self::Give { id, point, helps } => story::give(simulation, id, point, helps.as_deref())?,
            Self::Direct { who, order, urgent } => story::direct(simulation, who, order, *urgent)?,
            Self::Load { save, .. } => return Ok(Outcome::Loaded { changes: save::restore(simulation, save)? }),
            Self::Reset { seed, director, attendance, .. } => simulation.restart(*seed, *director, *attendance),
        }
        Ok(Outcome::Done {})
    }

    /// Whether it takes the drama to some other moment, which need not follow from the last.
    pub fn is_jump(&self) -> bool {
        matches!(self, Self::Load { .. } | Self::Reset { .. })
    }

    /// The player whose command it is, if it is one.
    pub fn player(&self) -> Option<&str> {
        match self {
            Self::Command { who, .. } | Self::Act { who, .. } => Some(who),
            Self::Choose { who, .. } => who.as_deref(),
            _ => None,
        }
    }
}

impl Outcome {
    /// Whether anything was done in the story. A command that is refused or unclear, or that only asks for help, changes
    /// no more than how the player's next words will be read.
    pub fn has_effect(&self) -> bool {
        match self {
            Self::Replied(reply) => reply.status == ReplyStatus::Ok && !reply.actions.is_empty(),
            Self::Noted {} | Self::Unchanged { .. } => false,
            _ => true,
        }
    }
}

fn command(
    simulation: &mut Simulation,
    who: &str,
    hypotheses: &[String],
    is_typed: bool,
    is_seated: bool,
) -> Result<Outcome, Error> {
    let who = simulation.story.player(Some(who))?;
    let (scope, agenda) = (PlayerScope { is_seated, ..simulation.scope(who) }, &simulation.agendas[who]);
    let understanding = match hypotheses {
        [text] if is_typed => agenda.understand(scope, text),
        _ => agenda.understand_best(scope, hypotheses),
    };
    Ok(Outcome::Replied(simulation.performer(who).obey(understanding, is_seated).into()))
}
