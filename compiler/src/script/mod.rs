//! Scripts: their types are checked, and they are *lowered*, which means turned into the model's `Expr`.
//!
//! A pass calls one of the methods in `fields`. That starts a `Lowering` (`lower`), which looks up names (`resolve`),
//! writes functions out in place (`calls`), and handles `statements` and texts (`template`, `translated`).
//! A new built-in function is a row in `builtins`.

mod builtins;
mod calls;
mod clock;
mod dialogue;
mod draws;
mod fields;
mod lower;
mod resolve;
mod scope;
mod scripts;
mod simplify;
mod statements;
mod template;
mod translated;

pub use builtins::{
    ANY, BUILT_IN_STEPS, WHO, built_in_names, effect_names, parameters_of, question, reserved_names, signature_of,
};
pub use clock::read_time_of_day;
pub use lower::Lowering;
pub use resolve::CONSTANTS;
pub use scope::Scope;
pub use scripts::Scripts;
pub use template::{PRONOUN_CASES, TextPiece, pieces_of};
pub use translated::{for_translator, owner_and_pronoun};

pub use crate::read::{Form, Syntax};
