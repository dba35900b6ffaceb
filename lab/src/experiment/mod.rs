//! Every director against every player, on the same seeds.

mod conditions;
mod design;
mod folder;
mod harm;
mod journal;
mod manifest;
mod merge;
mod record;
mod shard;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use callboard_runtime::{Story, Tuning};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::tune::turned;
use crate::{Director, Error, Results};
pub use conditions::{Conditions, Progress};
pub use design::{Arm, Design, Point, Swept, Trial, plot_of};
use folder::Folder;
pub use merge::merge;
pub use record::{Forecasts, Outcome, PointRecord, Record, Runs};
pub use shard::Shard;

/// What to compare.
#[derive(Clone, Debug)]
pub struct Plan {
    /// How the story was named, for the commands that replay a run.
    pub story: String,
    pub directors: Vec<Director>,
    /// How many values of each director's first knob to try as well: none, or at least 2.
    pub sweep: usize,
    /// For each pair of director and player.
    pub runs: usize,
    /// The first run's seed. Each later run takes the next.
    pub seed: u64,
}

#[derive(Debug)]
pub struct Experiment {
    conditions: Conditions,
    design: Design,
    /// For each of the design's arms.
    settings: Vec<(Director, Tuning)>,
}

impl Experiment {
    /// # Errors
    /// If there is no director, no player or no run, or too many runs.
    pub fn new(conditions: Conditions, plan: Plan) -> Result<Self, Error> {
        let story = &conditions.story;
        let own = |director: &Director| (director.clone(), story.tuning(director.mode()));
        let mut settings: Vec<_> = plan.directors.iter().map(own).collect();
        let directors = settings.iter().map(|(director, tuning)| Arm::new(director, tuning)).collect();
        let mut sweep = Vec::new();
        for director in &plan.directors {
            for (arm, tuning) in swept(story, director, plan.sweep) {
                sweep.push(arm);
                settings.push((director.clone(), tuning));
            }
        }
        let design = Design {
            version: env!("CARGO_PKG_VERSION").into(),
            story: plan.story,
            fingerprint: story.fingerprint(),
            title: story.title().into(),
            directors,
            sweep,
            players: conditions.players.iter().map(|(player, _)| player.to_string()).collect(),
            recording_digests: conditions.players.iter().filter_map(|(_, performer)| performer.digest()).collect(),
            runs: plan.runs,
            seed: plan.seed,
            time_limit: conditions.limit,
            hints: conditions.hints,
            plot: plot_of(story),
        };
        if !design.is_sound() {
            let limit = Design::RUN_LIMIT;
            return Err(Error::Invalid(format!("an experiment needs a director, a player and 1 to {limit} runs")));
        }
        Ok(Self { conditions, design, settings })
    }

    /// Plays a shard's runs. With a folder, it plays only those that are not there already or that failed, keeps each
    /// as it ends, and at last writes the results there.
    ///
    /// # Errors
    /// If the folder holds anything but this shard of this experiment, or cannot be written.
    pub fn run(&self, shard: Shard, out: Option<&Path>, progress: Progress<'_>) -> Result<Results, Error> {
        let design = &self.design;
        let (folder, mut kept) = match out.map(|path| Folder::open(path, design, shard)).transpose()? {
            Some((folder, kept)) => (Some(folder), kept),
            None => (None, Runs::new()),
        };
        let total = design.trials(shard).count();
        progress(kept.len(), total);
        let played = Mutex::new(Runs::new());
        let play = |trial: Trial| {
            let setting = &self.settings[trial.arm];
            let outcome = self.conditions.play(&design.plot, setting, trial.player, design.seed_of(trial));
            let mut played = played.lock().unwrap_or_else(PoisonError::into_inner);
            folder.iter().try_for_each(|folder| folder.journal.add(trial, &outcome))?;
            played.insert(trial, outcome);
            progress(kept.len() + played.len(), total);
            Ok::<_, Error>(())
        };
        let wanted = design.trials(shard).filter(|trial| !kept.contains_key(trial));
        self.conditions.threads()?.install(|| wanted.par_bridge().try_for_each(play))?;
        kept.append(&mut played.into_inner().unwrap_or_else(PoisonError::into_inner));
        let results = Results::of(design, shard, &kept);
        folder.into_iter().try_for_each(|folder| folder.publish(&kept, &results))?;
        Ok(results)
    }
}

/// A director with its first knob at even steps from end to end, and the rest as the story has them.
fn swept(story: &Story, director: &Director, steps: usize) -> Vec<(Arm, Tuning)> {
    let Some(knob) = director.mode().knobs().first() else { return Vec::new() };
    let step = |step: usize| {
        let tuning = turned(story.tuning(director.mode()), knob, step as f64 / (steps - 1).max(1) as f64);
        let swept = tuning.get(knob.name).map(|value| Swept { knob: knob.name.to_owned(), value });
        (Arm { swept, ..Arm::new(director, &tuning) }, tuning)
    };
    (0..steps).map(step).collect()
}
