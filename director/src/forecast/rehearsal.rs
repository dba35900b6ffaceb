//! Trying plans for one point on the same possible futures, to find the least intrusive that works.

use callboard_engine::World;
use callboard_model::{Aim, Course, Seconds, Story, Ticks, Tuning, WeighedPlan};
use serde::{Deserialize, Serialize};

use crate::directing::guide;
use crate::forecast::describe;
use crate::forecast::plans::{self, Means, Plan, PlayersPart};
use crate::forecast::rollout::Watch;
use crate::plot::casting;

/// How many futures each plan has been tried in by the end of each round. Losers are dropped between rounds.
const ROUNDS: [usize; 4] = [6, 12, 24, 40];
/// A plan must beat the present course by this many paired standard errors, and by `LEAST_GAIN` in intrusiveness. The
/// best of many noisy estimates, taken again and again, is otherwise noise.
const CONFIDENCE: f64 = 1.3;
const LEAST_GAIN: f64 = 0.01;
/// A lone rival that is this many standard errors ahead needs no more futures.
const DECISIVE: f64 = 3.0;
/// A plan is dropped at once when it has cost this many times what the present course did in the whole round.
const HOPELESS: f64 = 1.5;
/// A few futures cannot show a rare miss, so a close call costs this share of one, fading over so many seconds.
const CLOSE_CALL: (f64, f64) = (0.3, 3.0);
/// It fades over this many instead if it rests on a player's deeds, which no last effort can make sure of.
const CLOSE_CALL_WITH_DEEDS: f64 = 12.0;
/// Directing a point this many seconds sooner than it had to be counts double, since the player might have surprised
/// the model. So of two plans that spend the same, the later wins.
const HASTE: f64 = 400.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Contender {
    plan: Plan,
    /// Its cost in each future so far.
    costs: Vec<f64>,
    misses: usize,
    /// The time that it had to spare in each future in which the point happened, in seconds.
    spares: Vec<f32>,
    is_dropped: bool,
}

/// The weighing of plans for one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rehearsal {
    pub watch: Watch,
    /// The present course first.
    trials: Vec<Contender>,
    round: usize,
    /// What further plans will be made from, once the first have been tried.
    means: Option<Means>,
    part: PlayersPart,
    /// If it only times the last effort, the slack that the point had.
    timed_slack: Option<f32>,
}

/// How a plan did in one future.
pub struct Showing {
    pub spent: f64,
    pub went_wrong: bool,
    /// How long before its deadline the point happened.
    pub spare: Option<Seconds>,
}

impl Rehearsal {
    /// The rehearsal for a point, if it is the director's business and its timer or its guide would soon act.
    pub fn for_point(world: &mut World<'_>, watch: Watch, tuning: &Tuning) -> Option<Self> {
        /// How long before either would act that a point is first rehearsed, in seconds.
        const NOTICE: f64 = 10.0;
        let state = world.state.points[watch.point];
        let (plans, means) = match world.story.plot[watch.point].aim_now(&state) {
            Aim::Allow => return None,
            Aim::Avoid => (Some(plans::to_avert(world, watch.point)).filter(|plans| plans.len() > 1)?, None),
            // A way cannot always be found from the middle of a dialogue, and a plan made without one would be too blunt.
            Aim::Seek if world.story.players.iter().any(|&who| world.state.dialogue_of(who).is_some()) => return None,
            // Plans are judged by their time to spare at the deadline, which says nothing of a way that closes sooner.
            Aim::Seek if state.closes.is_some() => return None,
            Aim::Seek => {
                let means = Means::of(world, watch.point, watch.until);
                let usual = guide::usual(world.scene(), watch.point);
                let guide_starts = guide::slack_for_first_hint(world.scene(), watch.point, usual);
                let starts = tuning.slack_for(0.0).max(guide_starts) + state.head_start.unwrap_or_default().seconds().0;
                // Once the last effort is due, every plan comes to the same.
                let ends = if state.course == Course::Undecided { f64::MIN } else { tuning.margin };
                let means = means.filter(|means| (ends..starts + NOTICE).contains(&f64::from(means.slack)))?;
                let is_the_timers =
                    state.course == Course::Undecided && guide::defers_to_the_timer(world.scene(), watch.point, tuning);
                let course = if is_the_timers { Course::Timer } else { state.course };
                (means.opening_plans(course, usual, tuning), Some(means))
            }
        };
        let part = means.as_ref().map(|means| means.part).unwrap_or_default();
        Some(Self { means, part, ..Self::of_plans(watch, plans) })
    }

    fn of_plans(watch: Watch, plans: Vec<Plan>) -> Self {
        let mut rehearsal =
            Self { watch, trials: Vec::new(), round: 0, means: None, part: PlayersPart::Nothing, timed_slack: None };
        rehearsal.add(plans);
        rehearsal
    }

    /// One that only makes the last effort at once, to see how long that takes. None if the point has no use for that.
    pub fn to_time_last_effort(world: &mut World<'_>, watch: Watch) -> Option<Self> {
        let point = &world.story.plot[watch.point];
        let mut remedies =
            point.preconditions.iter().flat_map(|it| &it.remedies).map(|&id| &world.story.directions[id]);
        if !remedies.any(plans::may_take_any_time) {
            return None;
        }
        let timed_slack = Some(Means::of(world, watch.point, watch.until).filter(|it| it.has_own_last_effort)?.slack);
        Some(Self { timed_slack, ..Self::of_plans(watch, vec![Means::probe()]) })
    }

    /// If it only timed the last effort, how much longer that took than the slack allows for. It began `latency` after
    /// the snapshot. It is the median, with a miss as the slowest. If most missed, a quarter of the slack is taken.
    pub fn time_of_last_effort(&self, latency: Ticks) -> Option<Ticks> {
        let (slack, probe) = (self.timed_slack? - latency.seconds().0 as f32, &self.trials[0]);
        let mut spares = probe.spares.clone();
        spares.sort_by(f32::total_cmp);
        let spare =
            spares.get((spares.len().saturating_sub(probe.misses + 1)) / 2).filter(|_| probe.miss_rate() <= 0.5);
        Some(Seconds(f64::from(slack - spare.copied().unwrap_or(slack * 0.75)).max(0.0)).ticks())
    }

    fn add(&mut self, plans: Vec<Plan>) {
        for plan in plans {
            if self.trials.iter().all(|trial| trial.plan != plan) {
                self.trials.push(Contender {
                    plan,
                    costs: Vec::new(),
                    misses: 0,
                    spares: Vec::new(),
                    is_dropped: false,
                });
            }
        }
    }

    /// The index of the plan to try next, and the number of the future to try it in. None when there is nothing left
    /// to learn. A plan takes effect `latency` after the snapshot.
    pub fn next_trial(&mut self, latency: Ticks) -> Option<(usize, usize)> {
        loop {
            let futures = *ROUNDS.get(self.round)?;
            let present = &self.trials[0];
            if present.costs.len() >= ROUNDS[0] && present.cost() <= LEAST_GAIN {
                return None;
            }
            let is_behind = |trial: &Contender| !trial.is_dropped && trial.costs.len() < futures;
            if let Some(index) = self.trials.iter().position(is_behind) {
                return Some((index, self.trials[index].costs.len()));
            }
            match self.means.take() {
                Some(means) => self.vary_the_best(&means, latency),
                None => self.end_round(),
            }
        }
    }

    pub fn plan(&self, index: usize) -> Plan {
        self.trials[index].plan
    }

    pub fn record(&mut self, index: usize, Showing { spent, went_wrong, spare }: Showing, tuning: &Tuning) {
        let trial = &mut self.trials[index];
        let fading = if self.part == PlayersPart::Deeds { CLOSE_CALL_WITH_DEEDS } else { CLOSE_CALL.1 };
        let closeness = spare.map_or(0.0, |spare| CLOSE_CALL.0 * libm::exp(-spare.0 / fading));
        let haste = spare.map_or(0.0, |spare| spare.0 / HASTE);
        trial.costs.push(spent * (1.0 + haste) + tuning.price * if went_wrong { 1.0 } else { closeness });
        trial.misses += usize::from(went_wrong);
        trial.spares.extend(spare.map(|spare| spare.0 as f32));
        let (trial, present) = (&self.trials[index], &self.trials[0]);
        let is_hopeless = trial.total() > HOPELESS * present.total() && trial.plan != Means::probe();
        self.trials[index].is_dropped = is_hopeless;
    }

    fn vary_the_best(&mut self, means: &Means, latency: Ticks) {
        let probe = self.trials.iter().find(|trial| trial.plan == Means::probe() && trial.misses == 0);
        let approaches = self.trials.iter().filter_map(|trial| Some((trial.cost(), trial.plan.approach()?)));
        let gentle = approaches.filter(|(_, approach)| approach.tactics.iter().any(Option::is_some));
        let best = gentle.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, approach)| approach);
        if let Some(best) = best.or(probe.and_then(|probe| probe.plan.approach())) {
            self.add(means.later_plans(
                best,
                probe.map(|probe| probe.spares.iter().copied().fold(f32::MAX, f32::min)),
                latency.seconds().0 as f32,
            ));
        }
    }

    /// Keeps the present course, and the better half of the plans that could yet beat both it and the leader.
    fn end_round(&mut self) {
        let promise = |trial: &Contender| {
            Some(trial.gain_over(&self.trials[0])).filter(|(gain, error)| gain + error > LEAST_GAIN)
        };
        let standing = self.trials.iter().enumerate().skip(1).filter(|(_, trial)| !trial.is_dropped);
        let mut rivals: Vec<_> = standing.filter_map(|(index, trial)| Some((promise(trial)?.0, index))).collect();
        // Of equals the last is kept, which has gentle means in reserve.
        rivals.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        rivals.truncate(rivals.len().div_ceil(2).max(2));
        let leader = rivals.first().map(|&(_, index)| index);
        rivals.retain(|&(_, index)| {
            let (gain, error) = self.trials[index].gain_over(&self.trials[leader.unwrap_or(index)]);
            Some(index) == leader || self.round == 0 || gain + error > LEAST_GAIN
        });
        let is_settled = match rivals[..] {
            [] => true,
            [(gain, only)] => self.round > 0 && gain > DECISIVE * self.trials[only].gain_over(&self.trials[0]).1,
            _ => false,
        };
        self.round = if is_settled { ROUNDS.len() } else { self.round + 1 };
        for (index, trial) in self.trials.iter_mut().enumerate().skip(1) {
            trial.is_dropped = rivals.iter().all(|&(_, rival)| rival != index);
        }
    }

    /// The index of the best plan that surely beats the present course, or else of that. A plan does not win by giving
    /// up, since futures in which nothing helps more often show a fault in the stand-in than a hopeless player.
    pub fn verdict(&self) -> usize {
        let rivals = self
            .trials
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, trial)| !trial.is_dropped && trial.costs.len() >= ROUNDS[1] && !self.gives_up(trial))
            .filter(|(_, trial)| !self.plays_for_the_player(trial));
        let gains = rivals.map(|(index, rival)| (index, rival.gain_over(&self.trials[0])));
        let winners = gains.filter(|(_, (gain, error))| gain - CONFIDENCE * error > LEAST_GAIN);
        winners.reduce(|best, next| if next.1.0 >= best.1.0 { next } else { best }).map_or(0, |(index, _)| index)
    }

    /// Whether a plan would make a player go somewhere without hinting at it first, though there are hints.
    fn plays_for_the_player(&self, trial: &Contender) -> bool {
        self.part == PlayersPart::Journey
            && trial.plan.approach().is_some_and(|it| it.tactics.iter().all(Option::is_none))
    }

    /// Whether a plan misses in most futures, and no less often than the present course.
    fn gives_up(&self, trial: &Contender) -> bool {
        trial.miss_rate() > 0.5 && trial.miss_rate() >= self.trials[0].miss_rate()
    }

    /// The plans with how each did, and the index among them of the one that is `chosen`. Plans that differ only in
    /// what they would do about a precondition that holds read alike, and are listed once.
    pub fn account(&self, world: &mut World<'_>, chosen: usize, tuning: &Tuning) -> (Vec<WeighedPlan>, usize) {
        let cast = casting::likely_cast(world, &world.story.plot[self.watch.point]).unwrap_or_default();
        let weighed = |trial: &Contender| {
            let mut weighed = describe::plan(trial.plan, world, self.watch.point, cast, tuning);
            (weighed.futures, weighed.misses, weighed.dropped) = (trial.costs.len(), trial.misses, trial.is_dropped);
            weighed.cost = (trial.cost() * 1e3).round() / 1e3 + 0.0;
            tracing::trace!(plan = weighed.text, weighed.futures, weighed.misses, weighed.cost, "rehearsed");
            weighed
        };
        let all: Vec<_> = self.trials.iter().map(weighed).collect();
        let standing = |index: usize| (index == chosen, all[index].futures, std::cmp::Reverse(index));
        let mut listed: Vec<usize> = Vec::new();
        for (index, plan) in all.iter().enumerate() {
            match listed.iter_mut().find(|other| all[**other].text == plan.text) {
                Some(other) if standing(index) > standing(*other) => *other = index,
                Some(_) => {}
                None => listed.push(index),
            }
        }
        let chosen = listed.iter().position(|&index| index == chosen).unwrap_or_default();
        (listed.into_iter().map(|index| all[index].clone()).collect(), chosen)
    }

    /// Whether it has plans that suit its point, and has tried none. A save holds no other sort.
    pub fn is_fresh(&self, story: &Story) -> bool {
        let Self { watch, trials, round, means: _, part: _, timed_slack: _ } = self;
        let preconditions = story.plot[watch.point].preconditions.len();
        let is_fresh = |Contender { plan, costs, misses, spares, is_dropped }: &Contender| {
            let suits = !matches!(*plan, Plan::Avert { precondition, .. } if precondition >= preconditions);
            suits && costs.is_empty() && spares.is_empty() && *misses == 0 && !is_dropped
        };
        *round == 0 && !trials.is_empty() && trials.iter().all(is_fresh)
    }
}

impl Contender {
    fn total(&self) -> f64 {
        self.costs.iter().sum()
    }

    fn cost(&self) -> f64 {
        self.total() / self.costs.len().max(1) as f64
    }

    fn miss_rate(&self) -> f64 {
        self.misses as f64 / self.costs.len().max(1) as f64
    }

    /// The mean saving against another trial in the same futures, and its standard error.
    fn gain_over(&self, other: &Self) -> (f64, f64) {
        let gains = || other.costs.iter().zip(&self.costs).map(|(theirs, ours)| theirs - ours);
        let count = gains().count().max(2) as f64;
        let mean = gains().sum::<f64>() / count;
        let variance = gains().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / (count - 1.0);
        (mean, (variance / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use callboard_model::{Approach, PointId};

    use super::*;

    /// Races plans, the present course first, each of which spends what `spent` says in each future.
    fn race(plans: usize, spent: impl Fn(usize, usize) -> f64) -> Rehearsal {
        let watch = Watch { point: PointId::new(0), until: Ticks::from_seconds(60) };
        let mut rehearsal =
            Rehearsal::of_plans(watch, (0..plans).map(|index| Approach::waiting(index as f32).into()).collect());
        while let Some((plan, future)) = rehearsal.next_trial(Ticks::ZERO) {
            rehearsal.record(
                plan,
                Showing { spent: spent(plan, future), went_wrong: false, spare: None },
                &Tuning::DEFAULT,
            );
        }
        rehearsal
    }

    #[test]
    fn the_cheapest_plan_wins_though_the_futures_differ_far_more_than_the_plans() {
        let rehearsal = race(4, |plan, future| (future % 5) as f64 + [1.0, 0.9, 0.7, 0.8][plan]);
        assert_eq!(rehearsal.verdict(), 2);
    }

    #[test]
    fn the_present_course_stands_against_a_rival_that_is_only_luckier() {
        let rehearsal = race(2, |plan, future| if (plan + future) % 2 == 0 { 2.0 } else { 1.0 } - 0.02 * plan as f64);
        assert_eq!(rehearsal.verdict(), 0);
    }

    #[test]
    fn a_hopeless_plan_is_dropped_in_the_middle_of_its_first_round() {
        let rehearsal = race(3, |plan, _| [1.0, 10.0, 0.5][plan]);
        assert_eq!(
            (rehearsal.trials[1].costs.len(), rehearsal.trials[1].is_dropped, rehearsal.verdict()),
            (1, true, 2)
        );
    }

    #[test]
    fn a_plan_does_not_win_by_spending_less_on_a_miss_that_looks_certain() {
        let mut rehearsal = race(2, |plan, _| [1.0, 0.0][plan]);
        assert_eq!(rehearsal.verdict(), 1);
        rehearsal.trials.iter_mut().for_each(|trial| trial.misses = trial.costs.len());
        assert_eq!(rehearsal.verdict(), 0);
    }

    #[test]
    fn a_player_is_not_sent_on_a_journey_with_no_hint_however_cheap_that_looks() {
        let mut rehearsal = race(2, |plan, _| [2.0, 1.0][plan]);
        assert_eq!(rehearsal.verdict(), 1);
        rehearsal.part = PlayersPart::Journey;
        assert_eq!(rehearsal.verdict(), 0);
    }

    #[test]
    fn nothing_else_is_tried_when_the_present_course_costs_nothing() {
        assert!(race(3, |plan, _| plan as f64).trials[1..].iter().all(|trial| trial.costs.is_empty()));
    }
}
