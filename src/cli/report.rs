//! `callboard report`: one result from an experiment's shards.

use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;
use crate::lab::Gates;

#[derive(Debug, Args)]
pub struct Arguments {
    /// The folders that `eval --out` wrote, one for each shard
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the merged runs, CSV, JSON and an HTML report here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gates: Gates,
}

pub fn report(arguments: &Arguments) -> Result<(), Failure> {
    arguments.gates.judge(&callboard_lab::merge(&arguments.folders, arguments.out.as_deref())?, arguments.json)
}
