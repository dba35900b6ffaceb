//! The protocol's methods. Parameters may be given by name, or by position in the order declared here.

use std::collections::BTreeMap;

use callboard_model::{Act, Seconds};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Fault, INVALID_PARAMS, METHOD_NOT_FOUND, describe};
use crate::{Drama, Error};

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::new(INVALID_PARAMS, error)
    }
}

/// Reads a method's parameters into variables of the same names.
macro_rules! read {
    ($params:expr => $($(#[$attribute:meta])* $name:ident: $of_type:ty),*) => {
        #[derive(Deserialize)]
        struct Parameters { $($(#[$attribute])* $name: $of_type),* }

        let Parameters { $($name),* } = serde_json::from_value($params).map_err(|error| Fault::new(INVALID_PARAMS, error))?;
    };
}

pub fn call(drama: &mut Drama, method: &str, params: Value) -> Result<Value, Fault> {
    Ok(match method {
        "describe" => describe::story(drama),
        "state" => json!(drama.overview()),
        "step" => {
            read!(params => seconds: f64);
            let events = drama.step(Seconds(seconds))?;
            json!({"t": drama.now(), "ended": drama.has_ended(), "events": events})
        }
        "view" => {
            read!(params => #[serde(default)] who: Option<String>);
            json!(drama.player(who.as_deref())?.view())
        }
        "command" | "parse" => {
            read!(params => #[serde(default)] text: Option<String>, #[serde(default)] who: Option<String>, #[serde(default)] hypotheses: Vec<String>);
            let mut player = drama.player(who.as_deref())?;
            let is_heard = !hypotheses.is_empty();
            let texts: Vec<_> = text.into_iter().chain(hypotheses).collect();
            json!(match (texts.first(), method == "command") {
                (None, _) => return Err(Fault::new(INVALID_PARAMS, "missing field `text`, or any `hypotheses`")),
                (_, true) if is_heard => player.command_best(&texts),
                (_, false) if is_heard => player.parse_best(&texts),
                (Some(text), true) => player.command(text),
                (Some(text), false) => player.parse(text),
            })
        }
        "act" => {
            read!(params => verb: String, #[serde(default)] roles: BTreeMap<String, String>, #[serde(default)] who: Option<String>);
            let act = roles.into_iter().fold(Act::new(verb), |act, (role, entity)| act.with(role, entity));
            json!(drama.player(who.as_deref())?.act(&act))
        }
        "set" => {
            read!(params => name: String, value: Value, #[serde(default)] of: Option<String>);
            done(match of {
                Some(of) => drama.set_property(&of, &name, value),
                None => drama.set(&name, value),
            })?
        }
        "own" => {
            read!(params => id: String, #[serde(default)] owned: Option<bool>);
            done(drama.own(&id, owned.unwrap_or(true)))?
        }
        "requests" => json!({"requests": drama.requests()}),
        "finish" => {
            read!(params => request: u64, ok: bool);
            done(drama.finish(request, ok))?
        }
        "sight" => {
            read!(params => who: String, what: String);
            done(drama.sight(&who, &what))?
        }
        "learn" => {
            read!(params => who: String, fact: String, #[serde(default)] source: Option<String>);
            done(drama.learn(&who, &fact, source.as_deref()))?
        }
        "forecast" => json!({"points": drama.forecast()}),
        "candidates" => json!({"candidates": drama.candidates()}),
        "give" => {
            read!(params => id: String, point: String, #[serde(default)] helps: Option<String>);
            done(drama.give(&id, &point, helps.as_deref()))?
        }
        "signal" => {
            read!(params => name: String);
            done(drama.signal(&name))?
        }
        "direct" => {
            read!(params => who: String, order: String, #[serde(default)] urgent: bool);
            done(drama.direct(&who, &order, urgent))?
        }
        "control" => {
            read!(params => id: String);
            done(drama.control(&id))?
        }
        "track" => {
            read!(params => id: String, x: f64, y: f64, #[serde(default)] z: Option<f64>, #[serde(default)] facing: Option<f64>);
            done(drama.track(&id, [x, y], z, facing))?
        }
        "why" => {
            read!(params => about: String);
            json!(drama.why(&about)?)
        }
        "save" => json!({"save": drama.save()}),
        "load" => {
            read!(params => save: String);
            json!({"changes": drama.load(&save)?})
        }
        "reset" => {
            read!(params => #[serde(default)] seed: Option<u64>);
            drama.reset(seed.unwrap_or(drama.stage.scene().state.seed), drama.director());
            json!({})
        }
        _ => return Err(Fault::new(METHOD_NOT_FOUND, format!("no method is called `{method}`"))),
    })
}

/// An empty object, so that later versions can add to the result.
fn done(outcome: Result<(), Error>) -> Result<Value, Error> {
    outcome.map(|()| json!({}))
}
