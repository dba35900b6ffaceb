//! Trying the director's options on the same possible futures, to find the least intrusive that works.

use callboard_engine::World;
use callboard_model::*;
use serde::{Deserialize, Serialize};

use crate::casting::{self, Assignment};
use crate::directions::{self, Need};
use crate::policy::Policy;
use crate::rollout::{RehearsalRoom, Snapshot, Watch};
use crate::timer;

/// How many futures each plan is tried in before the losers are dropped, and between later culls.
const ROUND: usize = 8;
/// The most futures that one plan is tried in.
const FUTURES: usize = 32;
/// A plan must beat the timer by this many paired standard errors, and by `LEAST_GAIN` in intrusiveness. The best
/// of many noisy estimates, taken on every beat, is otherwise noise.
const CONFIDENCE: f64 = 1.5;
const LEAST_GAIN: f64 = 0.01;
/// How long before the timer would act that its point is first rehearsed, in seconds.
const NOTICE: f64 = 15.0;

/// What the director might do about a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plan {
    /// The default: leave it to the timer.
    Timer,
    /// Hold the timer back, but for a last effort.
    Wait,
    /// Give this direction now, and hold the timer back while it works.
    Give { cast: Assignment, precondition: usize, direction: DirectionId },
}

impl Plan {
    fn in_words(self, world: &mut World<'_>, id: PointId) -> WeighedPlan {
        let (point, mut words) = (&world.story.plot[id], WeighedPlan::default());
        match self {
            Self::Timer => words.plan = PlanKind::Timer,
            Self::Wait => words.plan = PlanKind::Wait,
            Self::Give { cast, precondition, direction } => {
                words.plan = PlanKind::Direct;
                words.direction = Some(world.story.directions[direction].id.clone());
                words.helps = Some(point.preconditions[precondition].text.clone());
                words.about = casting::with_cast(world, point, cast, |world| {
                    Need::of(world.scene(), id, precondition).map(|need| need.about(world.scene())).unwrap_or_default()
                });
            }
        }
        words
    }

    /// Puts the plan into effect, if it still makes sense. `Wait` holds until `review`.
    pub fn adopt(self, world: &mut World<'_>, id: PointId, review: Ticks) {
        let (point, now) = (&world.story.plot[id], world.state.now);
        if world.state.points[id].status != PointStatus::Open || world.state.points[id].violated {
            return;
        }
        world.state.points[id].held_until = match self {
            Self::Timer => now,
            Self::Wait => review,
            Self::Give { cast, precondition, direction } => casting::with_cast(world, point, cast, |world| {
                let need =
                    Need::of(world.scene(), id, precondition).filter(|need| need.admits(world.scene(), direction));
                let Some(need) = need else { return now };
                directions::give(world, &need, direction, Reason::Predicted);
                review.min(now + world.story.directions[direction].lasts)
            }),
        };
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Trial {
    plan: Plan,
    /// Its cost in each future so far.
    costs: Vec<f64>,
    misses: usize,
}

/// The weighing of plans for one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rehearsal {
    pub watch: Watch,
    /// The timer first, then the plans still in the running.
    trials: Vec<Trial>,
    dropped: Vec<Trial>,
    is_needless: bool,
}

impl Rehearsal {
    /// The rehearsal for a point, if it is the director's business and time for it is growing short.
    pub fn for_point(world: &mut World<'_>, watch: Watch, tuning: &Tuning) -> Option<Self> {
        let point = &world.story.plot[watch.point];
        let aim = point.aim_now(&world.state.points[watch.point]);
        let cast = casting::likely_cast(world, point).filter(|_| aim != Aim::Allow)?;
        let mut plans = vec![Plan::Timer];
        let mut is_pressing = aim == Aim::Avoid;
        if aim == Aim::Seek {
            plans.push(Plan::Wait);
        }
        casting::with_cast(world, point, cast, |world| {
            let scene = world.scene();
            for need in (0..point.preconditions.len()).filter_map(|index| Need::of(scene, watch.point, index)) {
                is_pressing |= timer::slack(world, &need, watch.until) < tuning.margin + tuning.lead + NOTICE;
                plans.extend(need.remedies(scene).map(|direction| Plan::Give {
                    cast,
                    precondition: need.precondition,
                    direction,
                }));
            }
        });
        let trials = plans.into_iter().map(|plan| Trial { plan, costs: Vec::new(), misses: 0 }).collect();
        is_pressing.then_some(Self { watch, trials, dropped: Vec::new(), is_needless: false })
    }

    /// Settles on waiting, for a point that no future left alone has gone wrong for.
    pub fn needless(&mut self) {
        self.keep(|trial| trial.plan == Plan::Timer);
        self.is_needless = true;
    }

    /// Plays one more future. Gives false when there is nothing left to learn.
    pub fn work(
        &mut self,
        room: &mut RehearsalRoom,
        story: &Story,
        snapshot: &Snapshot,
        starts: Ticks,
        policy: &Policy,
    ) -> bool {
        // The timer plays each round first, so that plans which cost more than it does are never tried.
        let round = self.trials.iter().map(|trial| trial.costs.len() / ROUND).min().unwrap_or_default();
        if self.trials.len() < 2 || round * ROUND >= FUTURES {
            return false;
        }
        let Some(trial) = self.trials.iter_mut().find(|trial| trial.costs.len() / ROUND == round) else { return false };
        let played = trial.costs.len();
        let (mut rollout, point) = (room.begin(story, snapshot, played), self.watch.point);
        let mut plan = Some(trial.plan);
        let went_wrong = loop {
            if let Some(plan) = plan.take_if(|_| rollout.world.has_come(starts)) {
                plan.adopt(&mut rollout.world, point, Ticks::NEVER);
                rollout.settle();
            }
            match rollout.went_wrong(self.watch) {
                Some(went_wrong) => break went_wrong,
                None => rollout.step(&policy.under(Mode::Timer)),
            }
        };
        let spent = rollout.world.state.points[point].intrusiveness - snapshot.state.points[point].intrusiveness;
        trial.costs.push(spent + if went_wrong { policy.tuning.price } else { 0.0 });
        trial.misses += usize::from(went_wrong);
        if (played + 1).is_multiple_of(ROUND) {
            self.drop_dearer_than_timer(story);
            if self.trials.iter().all(|trial| trial.costs.len() > played) {
                self.drop_losers();
            }
        }
        true
    }

    fn keep(&mut self, test: impl Fn(&Trial) -> bool) {
        self.dropped.extend(self.trials.extract_if(.., |trial| !test(trial)));
    }

    /// Every plan with how it did, and the index of the verdict.
    pub fn account(&self, world: &mut World<'_>) -> (Vec<WeighedPlan>, usize) {
        let (all, verdict) = (|| self.trials.iter().chain(&self.dropped), self.verdict());
        let weighed = |(index, trial): (usize, &Trial)| {
            let mut weighed = trial.plan.in_words(world, self.watch.point);
            (weighed.futures, weighed.misses) = (trial.costs.len(), trial.misses);
            weighed.cost =
                (trial.costs.iter().sum::<f64>() / trial.costs.len().max(1) as f64 * 1e3).round() / 1e3 + 0.0;
            weighed.dropped = index >= self.trials.len() && trial.plan != verdict;
            weighed
        };
        (all().enumerate().map(weighed).collect(), all().position(|trial| trial.plan == verdict).unwrap_or_default())
    }

    fn drop_dearer_than_timer(&mut self, story: &Story) {
        let costs = &self.trials[0].costs;
        let timer = costs.iter().sum::<f64>() / costs.len() as f64;
        self.keep(|trial| match trial.plan {
            Plan::Give { direction, .. } => story.directions[direction].intrusiveness < timer,
            Plan::Timer | Plan::Wait => true,
        });
    }

    /// Keeps the timer and the better half of the plans that show any promise against it.
    fn drop_losers(&mut self) {
        let mut rivals = self.trials.split_off(1);
        let timer = &self.trials[0];
        self.dropped.extend(rivals.extract_if(.., |rival| {
            let (gain, error) = rival.gain_over(timer);
            gain + error <= LEAST_GAIN
        }));
        rivals.sort_by(|a, b| b.gain_over(timer).0.total_cmp(&a.gain_over(timer).0));
        self.dropped.extend(rivals.drain(rivals.len().div_ceil(2).max(2).min(rivals.len())..));
        self.trials.append(&mut rivals);
    }

    /// The plan that most surely beats the timer, or else the timer.
    pub fn verdict(&self) -> Plan {
        if self.is_needless {
            return Plan::Wait;
        }
        let sure_gains = self.trials[1..].iter().map(|rival| {
            let (gain, error) = rival.gain_over(&self.trials[0]);
            tracing::trace!(plan = ?rival.plan, gain, error, "rehearsed");
            (gain - CONFIDENCE * error, rival.plan)
        });
        let winners = sure_gains.filter(|&(gain, _)| gain > LEAST_GAIN);
        winners.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(Plan::Timer, |(_, plan)| plan)
    }
}

impl Trial {
    /// The mean saving against another trial in the same futures, and its standard error.
    fn gain_over(&self, other: &Self) -> (f64, f64) {
        let gains = || other.costs.iter().zip(&self.costs).map(|(theirs, ours)| theirs - ours);
        let count = gains().count().max(2) as f64;
        let mean = gains().sum::<f64>() / count;
        let variance = gains().map(|gain| (gain - mean) * (gain - mean)).sum::<f64>() / (count - 1.0);
        (mean, (variance / count).sqrt())
    }
}
