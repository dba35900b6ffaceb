//! Saying which values a variable accepts. Its condition can be any script, so they are found by trying.

use callboard_engine::Scene;
use callboard_model::{Type, Value, listed};

use crate::values::to_text;

/// Whole numbers are tried this far each side of zero.
const REACH: i32 = 1_000;
/// The most choices that are named.
const NAMED: usize = 12;

/// Words to follow "it accepts", such as "only 0 to 3 or 7".
pub fn in_words(scene: Scene<'_>, of_type: Type, accepts: impl Fn(Value) -> bool) -> String {
    let named = |values: Vec<Value>| {
        values.into_iter().filter(|&value| accepts(value)).map(|value| to_text(scene, value, of_type)).collect()
    };
    let (mut choices, is_every_choice): (Vec<String>, _) = match of_type {
        Type::Truth => (named(vec![false.into(), true.into()]), true),
        Type::Entity(kind) => {
            let members = scene.story.kinds[kind].members.iter().map(|&entity| Value::of(entity));
            (named(members.chain([Value::NOBODY]).collect()), true)
        }
        _ => {
            let whole: Vec<_> = (-REACH..=REACH).filter(|&number| accepts(Value(number.into()))).collect();
            let takes_halves = (-REACH..REACH).any(|number| accepts(Value(f64::from(number) + 0.5)));
            (whole.chunk_by(|one, next| one + 1 == *next).flat_map(run_in_words).collect(), !takes_halves)
        }
    };
    let is_every_choice = is_every_choice && choices.len() <= NAMED;
    choices.truncate(NAMED);
    match (listed(&choices, "or"), is_every_choice) {
        _ if choices.is_empty() => "only what the story allows".into(),
        (choices, true) => format!("only {choices}"),
        (choices, false) => format!("values such as {choices}"),
    }
}

/// Some whole numbers in a row. A run that goes as far as was tried is taken to go on.
fn run_in_words(run: &[i32]) -> Vec<String> {
    match *run {
        [first, .., REACH] if first == -REACH => vec!["any whole number".into()],
        [first, .., REACH] => vec![format!("{first} and up")],
        [first, .., last] if first == -REACH => vec![format!("{last} and down")],
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(i32::to_string).collect(),
    }
}
