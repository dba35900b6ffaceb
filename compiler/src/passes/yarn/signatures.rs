//! What Yarn's built-in functions take and give.

use callboard_model::Type::{self, Number, Text as Words, Truth};

/// Yarn's functions, with their parameters and results. A conversion takes one value of any type. Those that
/// take and give only numbers are written in `std/dialogue.rhai`. The story's `random`, `min` and `max` are Yarn's too.
pub const FUNCTIONS: [(&str, &[Type], Type); 19] = [
    ("random_range", &[Number, Number], Number),
    ("random_range_float", &[Number, Number], Number),
    ("dice", &[Number], Number),
    ("round", &[Number], Number),
    ("round_places", &[Number, Number], Number),
    ("floor", &[Number], Number),
    ("ceil", &[Number], Number),
    ("inc", &[Number], Number),
    ("dec", &[Number], Number),
    ("decimal", &[Number], Number),
    ("int", &[Number], Number),
    ("format", &[Words, Number], Words),
    ("format_invariant", &[Number], Words),
    ("visited", &[Type::Node], Truth),
    ("visited_count", &[Type::Node], Number),
    ("has_any_content", &[Type::Node], Truth),
    ("string", &[], Words),
    ("number", &[], Number),
    ("bool", &[], Truth),
];

pub fn signature(name: &str) -> Option<(&'static [Type], Type)> {
    FUNCTIONS.iter().find(|(known, ..)| *known == name).map(|&(_, parameters, result)| (parameters, result))
}
