//! The protocol's methods. Parameters may be given by name, or by position in the order declared here.

use std::collections::BTreeMap;

use callboard_model::{Act, Reply, Seconds, listed};
use serde_json::{Value, json};

use super::describe;
use super::envelope::{Fault, METHOD_NOT_FOUND};
use super::parameters::Parameters;
use crate::{Drama, Error, Player};

/// Declares `call`, from each method's name, parameters and result.
macro_rules! methods {
    ($drama:ident: $($method:ident($($name:ident: $of_type:ty $(= $default:ident)?),*) => $result:expr,)*) => {
        pub fn call($drama: &mut Drama, method: &str, params: Value) -> Result<Value, Fault> {
            let mut parameters = Parameters::new(params);
            match method {
                $(stringify!($method) => {
                    $(let $name: $of_type = parameters.take(stringify!($name), None $(.or(Some(Default::$default())))?)?;)*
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
        command(drama.player(who.as_deref())?, text, hypotheses)?,
    parse(text: Option<String> = default, who: Option<String> = default, hypotheses: Vec<String> = default) =>
        parse(&drama.player(who.as_deref())?, text, hypotheses)?,
    act(verb: String, roles: BTreeMap<String, String> = default, who: Option<String> = default) =>
        drama.player(who.as_deref())?.act(&act(verb, roles)),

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

fn command(mut player: Player<'_>, text: Option<String>, hypotheses: Vec<String>) -> Result<Reply, Error> {
    Ok(match Words::of(text, hypotheses)? {
        Words::Typed(text) => player.command(&text),
        Words::Heard(hypotheses) => player.command_best(&hypotheses),
    })
}

fn parse(player: &Player<'_>, text: Option<String>, hypotheses: Vec<String>) -> Result<Reply, Error> {
    Ok(match Words::of(text, hypotheses)? {
        Words::Typed(text) => player.parse(&text),
        Words::Heard(hypotheses) => player.parse_best(&hypotheses),
    })
}

enum Words {
    Typed(String),
    Heard(Vec<String>),
}

impl Words {
    /// Text that comes with hypotheses counts as the likeliest of them.
    fn of(text: Option<String>, hypotheses: Vec<String>) -> Result<Self, Error> {
        if !hypotheses.is_empty() {
            return Ok(Self::Heard(text.into_iter().chain(hypotheses).collect()));
        }
        text.map(Self::Typed).ok_or_else(|| Error::Invalid("missing field `text`, or any `hypotheses`".into()))
    }
}

fn act(verb: String, roles: BTreeMap<String, String>) -> Act {
    let mut act = Act::new(verb);
    act.roles = roles;
    act
}

fn reset(drama: &mut Drama, seed: Option<u64>) -> Value {
    drama.reset(seed.unwrap_or(drama.seed()), drama.director());
    json!({})
}

/// An empty object, so that later versions can add to the result.
fn done(outcome: Result<(), Error>) -> Result<Value, Error> {
    outcome.map(|()| json!({}))
}
