//! `callboard eval`: the experiment.

use std::path::PathBuf;

use callboard::Mode;
use callboard_lab::{Director, Experiment, Plan, Shard};
use clap::{Args, value_parser};

use crate::arguments::DEFAULT_SEED;
use crate::failure::Failure;
use crate::lab::{Bench, Gates, Names, with_progress};

#[derive(Debug, Args)]
pub struct Arguments {
    /// The directors to compare, each built in or exec:COMMAND
    #[arg(long, value_name = "A,B", value_parser = directors)]
    #[arg(default_value = "none,shadow,reactive,timer,threshold,predictive")]
    directors: Names<Director>,
    #[command(flatten)]
    bench: Bench,
    /// Runs for each pair of director and player
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// The first run's seed; each later run takes the next
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Also play each director across its range of eagerness, for a curve of violations against intrusiveness
    #[arg(long)]
    sweep: bool,
    /// How many settings a sweep tries
    #[arg(long, value_name = "N", default_value_t = 5, requires = "sweep")]
    #[arg(value_parser = value_parser!(u8).range(2..=41))]
    sweep_steps: u8,
    /// Play only the Ith of N parts, for `report` to merge. Gates need the whole
    #[arg(long, value_name = "I/N", conflicts_with = "Gates")]
    shard: Option<Shard>,
    /// Write the runs, CSV, JSON and an HTML report here. The same command again resumes
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    gates: Gates,
}

pub fn eval(arguments: &Arguments) -> Result<(), Failure> {
    let plan = Plan {
        story: arguments.bench.story.to_string_lossy().into(),
        directors: arguments.directors.0.clone(),
        sweep: if arguments.sweep { arguments.sweep_steps.into() } else { 0 },
        runs: arguments.runs as usize,
        seed: arguments.seed,
    };
    let experiment = Experiment::new(arguments.bench.conditions()?, plan)?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let results = with_progress(|progress| experiment.run(shard, arguments.out.as_deref(), progress))?;
    arguments.gates.judge(&results, arguments.json)
}

fn directors(list: &str) -> Result<Names<Director>, String> {
    let names: Names<Director> = list.parse()?;
    if names.0.contains(&Director::BuiltIn(Mode::External)) {
        return Err("`external` needs a program to direct: write exec:COMMAND".into());
    }
    Ok(names)
}
