//! The arguments that several commands share.

use std::path::PathBuf;

use callboard::Mode;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub const DEFAULT_SEED: u64 = 1;
pub const LANGUAGE_HELP: &str = "A translation, or a tag such as `fr`, which names fr.po in the story's folder";

/// What every command that starts one drama takes.
#[derive(Debug, Args)]
pub struct Setup {
    /// The same seed and inputs give the same drama [default: 1, or for `play` a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How the story is kept on track
    #[arg(long, value_name = "MODE", default_value_t, value_parser = modes())]
    pub director: Mode,
    /// Write every input, and what comes of it, to this file, for `replay` and `review`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[arg(long, value_name = "FILE.po", help = LANGUAGE_HELP)]
    pub language: Option<String>,
}

pub fn modes() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.iter().map(|mode| mode.name())).try_map(|name| name.parse())
}
