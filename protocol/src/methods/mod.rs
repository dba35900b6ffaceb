//! The protocol's methods. Each either asks a question, lets time pass, or is one of the drama's inputs.
//!
//! An input whose parameters are just its fields needs nothing here: see `inputs`. Any other method is a struct of its
//! parameters, in order, with a row in [`METHODS`]. The struct's doc comments describe it in the schema.

mod changes;
mod questions;

use callboard_model::listed;
use callboard_runtime::{Drama, Input, Seconds};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::envelope::{Fault, METHOD_NOT_FOUND};
use crate::inputs;
use crate::parameters::Parameters;
pub use changes::{result_of_input, stepped};

/// What a method asks of whoever runs the drama.
#[derive(Debug)]
pub enum Call {
    /// Nothing more: it was a question, and this is the result.
    Answered(Value),
    /// To let time pass. The result is [`stepped`].
    Step(Seconds),
    /// To apply an input. The result is its outcome.
    Input(Input),
}

/// The parameters of a method that changes nothing.
trait Question: DeserializeOwned + JsonSchema {
    type Answer: Serialize + JsonSchema;

    fn answer(self, drama: &mut Drama) -> Result<Self::Answer, Fault>;
}

/// The parameters of a method that changes the drama.
trait Change: DeserializeOwned + JsonSchema {
    /// What its result looks like.
    type Outcome: JsonSchema;

    fn call(self, drama: &Drama) -> Result<Call, Fault>;
}

/// How a method is read, and how it is described.
pub struct Method {
    pub name: &'static str,
    read: fn(&mut Drama, &mut Parameters) -> Result<Call, Fault>,
    pub parameters: fn(&mut SchemaGenerator) -> Schema,
    pub result: fn(&mut SchemaGenerator) -> Schema,
}

pub const METHODS: &[Method] = &[
    question::<questions::Describe>("describe"),
    question::<questions::State>("state"),
    question::<questions::Frame>("frame"),
    question::<questions::View>("view"),
    question::<questions::Get>("get"),
    question::<questions::Parse>("parse"),
    question::<questions::Vocabulary>("vocabulary"),
    question::<questions::Requests>("requests"),
    question::<questions::Hints>("hints"),
    question::<questions::Why>("why"),
    question::<questions::Forecast>("forecast"),
    question::<questions::Candidates>("candidates"),
    question::<questions::Save>("save"),
    question::<questions::Discover>("rpc.discover"),
    change::<changes::Step>("step"),
    change::<changes::Command>("command"),
    change::<changes::Act>("act"),
    change::<changes::Set>("set"),
    change::<changes::Track>("track"),
    change::<changes::Load>("load"),
    change::<changes::Reset>("reset"),
];

const fn question<Q: Question>(name: &'static str) -> Method {
    Method {
        name,
        read: |drama, given| Ok(Call::Answered(json!(given.read::<Q>()?.answer(drama)?))),
        parameters: Q::json_schema,
        result: SchemaGenerator::subschema_for::<Q::Answer>,
    }
}

const fn change<C: Change>(name: &'static str) -> Method {
    Method {
        name,
        read: |drama, given| given.read::<C>()?.call(drama),
        parameters: C::json_schema,
        result: SchemaGenerator::subschema_for::<C::Outcome>,
    }
}

/// The name of each input that is a method as it stands, and has no row in [`METHODS`].
pub fn plain_inputs() -> impl Iterator<Item = &'static str> {
    inputs::names().filter(|name| METHODS.iter().all(|method| method.name != *name))
}

/// Reads a call of a method, and answers it if it is a question. Nothing is changed.
///
/// # Errors
/// If there is no such method, or its parameters are at fault.
pub fn read(drama: &mut Drama, name: &str, given: &mut Parameters) -> Result<Call, Fault> {
    if let Some(method) = METHODS.iter().find(|method| method.name == name) {
        (method.read)(drama, given)
    } else if plain_inputs().any(|input| input == name) {
        inputs::read(name, given).map(Call::Input)
    } else if let Some(answer) = crate::stage::answer(drama, name, given)? {
        Ok(Call::Answered(answer))
    } else {
        let names = METHODS.iter().map(|method| method.name).chain(plain_inputs());
        let names: Vec<_> = names.map(|name| format!("`{name}`")).collect();
        Err(Fault::new(METHOD_NOT_FOUND, format!("no method is called `{name}`; there are {}", listed(&names, "and"))))
    }
}
