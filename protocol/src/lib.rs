//! JSON-RPC 2.0 over a drama, one message at a time. This crate is internal: use `callboard`.

mod describe;
pub mod envelope;
mod inputs;
mod map;
mod methods;
mod parameters;
mod schema;
mod stage;
mod strict;

use callboard_runtime::{Drama, Error, Event, Seconds};
use serde_json::{Value, json};

pub use describe::{describe, describe_setting};
use envelope::Fault;
pub use map::MapDescription;
pub use methods::{Call, read, stepped};
pub use parameters::{Parameters, player_id};
pub use schema::open_rpc;
pub use stage::{object, stage_frame, stage_set};

type Stepper<'a> = &'a mut dyn FnMut(&mut Drama, Seconds) -> Result<Vec<Event>, Error>;

/// Answers the protocol's messages for one drama. The transport is the caller's.
#[derive(Debug)]
pub struct Server {
    drama: Drama,
    is_strict: bool,
}

impl Server {
    /// The largest message that is read, in bytes, unless it is a `load`.
    pub const MESSAGE_LIMIT: usize = envelope::MESSAGE_LIMIT;

    /// The largest `load` that is read, in bytes, and so the most that a transport need carry.
    pub const LOAD_LIMIT: usize = envelope::LOAD_LIMIT;

    /// Serves a drama.
    pub fn new(drama: Drama) -> Self {
        Self { drama, is_strict: false }
    }

    /// The same server, refusing a parameter that its method does not have, which is otherwise ignored.
    #[must_use]
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// The drama that it serves.
    pub fn drama(&self) -> &Drama {
        &self.drama
    }

    /// The same, to be changed.
    pub fn drama_mut(&mut self) -> &mut Drama {
        &mut self.drama
    }

    /// The reply to a request or a batch, as one line. A notification has none. A bad message changes nothing.
    pub fn answer(&mut self, message: &[u8]) -> Option<String> {
        envelope::answer(message, |method, params| self.call(method, params))
    }

    /// Answers a message as [`answer`](Self::answer) does, but lets time pass with `step` in place of [`Drama::step`].
    #[doc(hidden)]
    pub fn answer_stepping(&mut self, message: &[u8], step: Stepper<'_>) -> Option<String> {
        envelope::answer(message, |method, params| self.call_stepping(method, params, step))
    }

    #[doc(hidden)]
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, Fault> {
        self.call_stepping(method, params, &mut Drama::step)
    }

    fn call_stepping(&mut self, method: &str, params: Value, step: Stepper<'_>) -> Result<Value, Fault> {
        if self.is_strict {
            strict::check(method, &params)?;
        }
        Ok(match read(&mut self.drama, method, &mut Parameters::new(params))? {
            Call::Answered(answer) => answer,
            Call::Input(input) => json!(self.drama.apply(input)?),
            Call::Step(time) => {
                let events = step(&mut self.drama, time)?;
                stepped(&self.drama, &events)
            }
        })
    }
}
