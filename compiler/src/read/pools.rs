//! Pools: characters and things that a host brings on as it needs them.
//!
//! A member has `pool: "NAME"`. A definition with `pool: N` is short for N members of the pool that has its own name.

use super::{Entry, Node, Outline, Shape, Text};
use crate::diagnostic::Report;

/// The most members that `pool: N` may stand for, in all of a story's pools together.
const MEMBER_LIMIT: usize = 1_000;

/// Replaces each definition that has `pool: N` with its members, `NAME_1` to `NAME_N`.
pub fn fill(outline: &mut Outline, report: &Report) {
    let mut room_left = MEMBER_LIMIT;
    for section in [&mut outline.characters, &mut outline.things] {
        let sized: Vec<_> = section.iter().filter_map(|entry| Some((entry.clone(), size_of(entry)?))).collect();
        for (pool, size) in sized {
            section.remove(&pool.key.value);
            if size < 1.0 || size.fract() != 0.0 {
                report.error(pool.key.span, "a pool's size must be a whole number, from 1");
            } else if size > room_left as f64 {
                report.error(pool.key.span, format!("a story's pools can have only {MEMBER_LIMIT} members in all"));
            } else {
                room_left -= size as usize;
                (1..=size as usize).for_each(|number| section.define(&member(&pool, number), report));
            }
        }
    }
}

fn size_of(definition: &Entry) -> Option<f64> {
    match definition.value.peek("pool")?.shape {
        Shape::Number(size) => Some(size),
        _ => None,
    }
}

fn member(Entry { key, value }: &Entry, number: usize) -> Entry {
    let mut value = value.clone();
    value.amend(&Node::record(value.span, vec![Entry::new("pool", key.span, Shape::Text(key.clone()))]));
    Entry { key: Text { value: format!("{}_{number}", key.value), span: key.span }, value }
}
