//! One director's search.
//!
//! A pass spreads some settings about the best so far and races them by successive halving: the worse half is
//! dropped, and the rest play as many seeds again. The best so far is never dropped, so it gives way only to a
//! setting that beats it over the pass's every seed. Each pass looks in half the span of the last, on fresh seeds.

use std::ops::Range;

use callboard_runtime::{Mode, Tuning};
use rayon::prelude::*;

use super::entrant::Entrant;
use super::summary::Verdict;
use super::{TuningSearch, space};
use crate::experiment::{Outcome, Point};
use crate::results::Mishap;
use crate::{Director, Error};

pub struct Race<'a> {
    pub search: &'a TuningSearch,
    pub director: Mode,
    pub plot: &'a [Point],
    /// Called after each run, with its failure if it had one.
    pub report: &'a (dyn Fn(Option<Mishap>) + Sync),
}

impl Race<'_> {
    pub fn run(&self) -> Result<Verdict, Error> {
        let (effort, start) = (self.search.effort, self.search.conditions.story.tuning(self.director));
        let best = (0..effort.passes).try_fold(start, |best, pass| self.pass(best, pass))?;
        // The winner's own runs flatter it, so the gain is measured on seeds that chose nothing.
        let mut pair = [start, best].map(Entrant::new);
        self.heat(&mut pair, effort.passes, 0..effort.seeds_a_pass())?;
        Ok(Verdict::of(self.search, self.director, &pair))
    }

    /// The best so far keeps the first place in the field, and its rivals are ranked behind it.
    fn pass(&self, best: Tuning, pass: usize) -> Result<Tuning, Error> {
        let effort = self.search.effort;
        let rivals = space::about(best, self.director.knobs(), pass, effort.settings - 1);
        let mut field: Vec<_> = std::iter::once(best).chain(rivals).map(Entrant::new).collect();
        let cost = |entrant: &Entrant| entrant.runs.iter().flatten().map(|run| self.search.cost(run)).sum::<f64>();
        for (size, seeds) in effort.heats() {
            field.truncate(size);
            self.heat(&mut field, pass, seeds)?;
            field[1..].sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        }
        Ok(if cost(&field[1]) < cost(&field[0]) { field[1].tuning } else { best })
    }

    /// Plays every entrant with every player on some of a pass's seeds. A run that fails for one is struck out for all.
    fn heat(&self, field: &mut [Entrant], pass: usize, seeds: Range<usize>) -> Result<(), Error> {
        let TuningSearch { conditions, effort, seed: first, .. } = self.search;
        let seeds = seeds.map(|index| first.wrapping_add((pass * effort.seeds_a_pass() + index) as u64));
        let pairs: Vec<_> =
            seeds.flat_map(|seed| (0..conditions.players.len()).map(move |player| (seed, player))).collect();
        let play_all = |(seed, player): (u64, usize)| -> Vec<Outcome> {
            field.par_iter().map(|entrant| self.play(entrant.tuning, player, seed)).collect()
        };
        let rows: Vec<_> = pairs.into_par_iter().with_max_len(1).map(play_all).collect();
        let mut last_failure = None;
        for outcomes in rows {
            match outcomes.into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(records) => field.iter_mut().zip(records).for_each(|(entrant, run)| entrant.runs.push(Some(run))),
                Err(why) => {
                    field.iter_mut().for_each(|entrant| entrant.runs.push(None));
                    last_failure = Some(why);
                }
            }
        }
        match last_failure.filter(|_| field[0].runs.iter().all(Option::is_none)) {
            Some(why) => Err(Error::Invalid(format!("every run failed; in the last, {why}"))),
            None => Ok(()),
        }
    }

    fn play(&self, tuning: Tuning, player: usize, seed: u64) -> Outcome {
        let conditions = &self.search.conditions;
        let outcome = conditions.play(self.plot, &(Director::BuiltIn(self.director), tuning), player, seed);
        (self.report)(outcome.as_ref().err().map(|message| Mishap {
            director: self.director.name().into(),
            player: conditions.players[player].0.to_string(),
            seed,
            message: message.clone(),
        }));
        outcome
    }
}
