//! The protocol's methods. Parameters may be given by name, or by position in the order declared here.

use std::collections::BTreeMap;

use callboard_model::{Act, Reply, Seconds, listed};
use serde::Deserialize;
use serde_json::{Value, json};

use super::describe;
use super::envelope::{Fault, METHOD_NOT_FOUND};
use crate::{Drama, Error};

/// Declares `call`, from each method's name, parameters and result.
macro_rules! methods {
    ($drama:ident: $($method:ident($($name:ident: $of_type:ty $(= $default:ident)?),*) => $result:expr,)*) => {
        pub fn call($drama: &mut Drama, method: &str, params: Value) -> Result<Value, Fault> {
            match method {
                $(stringify!($method) => {
                    #[derive(Deserialize)]
                    struct Parameters { $($(#[serde($default)])? $name: $of_type),* }

                    let Parameters { $($name),* } =
                        serde_json::from_value(params).map_err(Fault::invalid)?;
                    Ok(json!($result))
                })*
                _ => {
                    let known = listed(&[$(concat!("`", stringify!($method), "`")),*], "and");
                    Err(Fault::new(METHOD_NOT_FOUND, format!("no method is called `{method}`; there are {known}")))
                }
            }
        }
    };
}

methods! { drama:
    describe() => describe::story(drama),
    state() => drama.overview(),
    view(who: Option<String> = default) => drama.player(who.as_deref())?.view(),
    step(seconds: f64) => step(drama, Seconds(seconds))?,

    command(text: Option<String> = default, who: Option<String> = default, hypotheses: Vec<String> = default) =>
        interpret(drama, text, who, hypotheses, true)?,
    parse(text: Option<String> = default, who: Option<String> = default, hypotheses: Vec<String> = default) =>
        interpret(drama, text, who, hypotheses, false)?,
    act(verb: String, roles: BTreeMap<String, String> = default, who: Option<String> = default) =>
        drama.player(who.as_deref())?.act(&roles.into_iter().fold(Act::new(verb), |act, (role, id)| act.with(role, id))),

    set(name: String, value: Value, of: Option<String> = default) => done(match of {
        Some(of) => drama.set_property(&of, &name, value),
        None => drama.set(&name, value),
    })?,
    signal(name: String) => done(drama.signal(&name))?,
    control(id: String) => done(drama.control(&id))?,
    track(id: String, x: f64, y: f64, z: Option<f64> = default, facing: Option<f64> = default) =>
        done(drama.track(&id, [x, y], z, facing))?,
    sight(who: String, what: String) => done(drama.sight(&who, &what))?,
    learn(who: String, fact: String, source: Option<String> = default) =>
        done(drama.learn(&who, &fact, source.as_deref()))?,

    own(id: String, owned: Option<bool> = default) => done(drama.own(&id, owned.unwrap_or(true)))?,
    requests() => json!({"requests": drama.requests()}),
    finish(request: u64, ok: bool) => done(drama.finish(request, ok))?,

    why(about: String) => drama.why(&about)?,
    forecast() => json!({"points": drama.forecast()}),
    candidates() => json!({"candidates": drama.candidates()}),
    give(id: String, point: String, helps: Option<String> = default) => done(drama.give(&id, &point, helps.as_deref()))?,
    direct(who: String, order: String, urgent: bool = default) => done(drama.direct(&who, &order, urgent))?,

    save() => json!({"save": drama.save()}),
    load(save: String) => json!({"changes": drama.load(&save)?}),
    reset(seed: Option<u64> = default) => reset(drama, seed),
}

fn step(drama: &mut Drama, time: Seconds) -> Result<Value, Error> {
    let events = drama.step(time)?;
    Ok(json!({"t": drama.now(), "ended": drama.has_ended(), "events": events}))
}

fn interpret(
    drama: &mut Drama,
    text: Option<String>,
    who: Option<String>,
    hypotheses: Vec<String>,
    is_meant: bool,
) -> Result<Reply, Error> {
    let (mut player, is_heard) = (drama.player(who.as_deref())?, !hypotheses.is_empty());
    let texts: Vec<_> = text.into_iter().chain(hypotheses).collect();
    Ok(match (texts.first(), is_meant) {
        (None, _) => return Err(Error::Invalid("missing field `text`, or any `hypotheses`".into())),
        (_, true) if is_heard => player.command_best(&texts),
        (_, false) if is_heard => player.parse_best(&texts),
        (Some(text), true) => player.command(text),
        (Some(text), false) => player.parse(text),
    })
}

fn reset(drama: &mut Drama, seed: Option<u64>) -> Value {
    drama.reset(seed.unwrap_or(drama.stage.scene().state.seed), drama.director());
    json!({})
}

/// An empty object, so that later versions can add to the result.
fn done(outcome: Result<(), Error>) -> Result<Value, Error> {
    outcome.map(|()| json!({}))
}
