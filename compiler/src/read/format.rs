//! The version of the story language.

/// The version of the story language that this compiler reads.
pub const FORMAT: u32 = 1;
