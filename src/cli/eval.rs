//! `callboard eval`: the experiment.

use std::io::{self, Write};

use callboard_lab::{Cell, Estimate, Experiment, Habit, Results};
use indicatif::ProgressBar;

use crate::arguments::Eval;
use crate::output::{self, Failure};

pub fn eval(arguments: &Eval) -> Result<(), Failure> {
    let story = output::load(&arguments.story)?;
    let experiment = Experiment {
        directors: arguments.directors.clone(),
        players: if arguments.players.is_empty() { Habit::ALL.to_vec() } else { arguments.players.clone() },
        runs: arguments.runs as usize,
        seed: arguments.seed,
        limit: arguments.limit,
        hints: arguments.hints,
    };
    let bar = ProgressBar::new(experiment.total_runs() as u64);
    let results = experiment.run(&story, arguments.jobs.map(usize::from), || bar.inc(1)).map_err(Failure::because)?;
    bar.finish_and_clear();
    let report =
        if arguments.json { serde_json::to_string(&results).map_err(Failure::because)? } else { table(&results) };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn table(results: &Results) -> String {
    let row = |[director, player, runs, violations, intrusiveness, directions, unreached, completion]: [&str; 8]| {
        format!(
            "{director:<10}  {player:<8}  {runs:>4}  {violations:<16}  {intrusiveness:<16}  {directions:>10}  {unreached:>9}  {completion:>9}"
        )
    };
    let interval = |estimate: Estimate| format!("{:.2} [{:.2},{:.2}]", estimate.mean, estimate.low, estimate.high);
    let cell = |cell: &Cell| {
        row([
            cell.director,
            cell.player,
            &cell.runs.to_string(),
            &interval(cell.violations),
            &interval(cell.intrusiveness),
            &format!("{:.1}", cell.directions.mean),
            &format!("{:.2}", cell.unreached.mean),
            &format!("{:.0}%", cell.completion.mean * 100.0),
        ])
    };
    let heading =
        row(["director", "player", "runs", "violations", "intrusiveness", "directions", "unreached", "completed"]);
    let mut lines = vec![heading.clone()];
    lines.extend(results.cells.iter().map(cell));
    lines.extend([String::new(), heading]);
    lines.extend(results.pooled.iter().map(cell));
    lines.push("\nMeans for a run, with 95% intervals. The players are simulated.".into());
    lines.join("\n")
}
