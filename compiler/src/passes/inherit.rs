//! Options that are `like` an operator, and override some of its values.

use super::options::BODIES;
use crate::diagnostic::Report;
use crate::read::{Node, Outline};

/// How many operators one option may inherit through.
const DEPTH_LIMIT: usize = 64;

/// The option with everything that it inherits written in.
pub fn flattened(node: &Node, outline: &Outline, report: &Report) -> Node {
    let (mut chain, mut names) = (vec![node], Vec::new());
    while let Some(like) = chain.last().and_then(|last| last.peek("like")?.text(report)) {
        let is_cycle = names.contains(&like.value.as_str());
        names.push(like.value.as_str());
        match outline.operators.get(&like.value) {
            Some(_) if is_cycle || names.len() > DEPTH_LIMIT => {
                report.error(like.span, format!("these operators are like each other: {}", names.join(" -> ")));
                break;
            }
            Some(parent) => chain.push(&parent.value),
            None => {
                report.unknown(like.span, "operator", &like.value, outline.operators.names());
                break;
            }
        }
    }
    let merged = chain.into_iter().rev().cloned().reduce(|parent, child| {
        // A new kind of body replaces the old, where the same kind is merged with it.
        let has_body = BODIES.iter().any(|body| child.peek(body).is_some());
        let replaced: Vec<_> = BODIES.into_iter().filter(|body| has_body && child.peek(body).is_none()).collect();
        let mut merged = parent.without(&replaced);
        merged.amend(&child);
        merged
    });
    merged.as_ref().unwrap_or(node).without(&["like"])
}
