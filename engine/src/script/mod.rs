//! Running what a writer wrote: expressions, which only read, and effects and rules, which write.

mod effects;
mod evaluate;
mod query;
mod rules;
mod texts;
mod work;

pub use evaluate::Locals;
