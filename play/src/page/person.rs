//! What a page needs of whoever is at it.

use callboard_model::Event;
use callboard_protocol::Parameters;
use callboard_protocol::envelope::Fault;
use callboard_runtime::narration::Paragraph;
use callboard_runtime::{Drama, Error};
use serde_json::Value;

/// The person at a page: a player or, in a story that has none, its operator.
pub trait Person {
    fn drama(&self) -> &Drama;

    /// The id of the player whose place they are in.
    fn who(&self) -> Option<&str>;

    /// Everything that they have been told.
    fn log(&self) -> &[Paragraph];

    /// Does what one of the page's methods asks, and gives the events that they perceived as it did.
    fn call(&mut self, method: &str, given: &mut Parameters) -> Result<Vec<Event>, Fault>;

    /// Whether there is more to happen before it is their turn.
    fn is_in_mid_turn(&mut self) -> bool;

    /// What the page shows beside the stage.
    fn panel(&mut self) -> Value;

    /// Whole commands that some typed text could be the start of.
    fn completions(&mut self, typed: &str) -> Vec<String>;

    /// What is needed to go on after a reload: the `game`, and any named `saves`.
    fn kept(&self) -> Value;

    /// Goes on from what was kept.
    fn resume(&mut self, kept: &Value) -> Result<(), Error>;
}

pub fn no_such_method(method: &str) -> Fault {
    Fault::invalid(format!("this page has no method `{method}`"))
}
