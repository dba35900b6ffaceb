//! Reading scripts: from Rhai's text to a [`Syntax`] tree. What the names in it mean is settled later, in `script`.

mod nesting;
mod parse;
pub mod slips;
mod syntax;

pub use parse::{ScriptParser, check_name, functions_in, parse_functions};
pub use syntax::{Form, Function, Syntax};
