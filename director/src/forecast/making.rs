//! One forecast: the risk to open points if they are left alone, and then a rehearsal for the most pressing.

use callboard_engine::World;
use callboard_model::{Aim, Mode, Risk, State, Story, Ticks};
use serde::{Deserialize, Serialize};

use crate::directing::need;
use crate::directing::policy::Policy;
use crate::forecast::budget::{Budget, FUTURES};
use crate::forecast::rehearsal::{Rehearsal, Showing};
use crate::forecast::rollout::{RehearsalRoom, Rollout, Snapshot, Watch};
use crate::player::model::PlayerModel;
use crate::work;

/// How much [work](crate::work) a forecast does in one tick.
const WORK_A_TICK: u32 = 1_000;

/// All that a forecast depends on. A save holds only this, and loading it does the work again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    snapshot: Snapshot,
    watches: Vec<Watch>,
    rehearsal: Option<Rehearsal>,
    /// No more futures are begun for the risks once this much work has been done.
    work_on_risks: u32,
    /// The tick at which it takes effect, which also limits its work.
    pub lands: Ticks,
}

/// A forecast in the making.
#[derive(Debug)]
pub struct Forecast {
    brief: Brief,
    policy: Policy,
    pub outlooks: Vec<Outlook>,
    pub rehearsal: Option<Rehearsal>,
    pub work: u32,
    pub steps: u32,
    /// How many futures have been played to their end for the risks.
    futures: usize,
    /// The future that is in the rehearsal room.
    playing: Option<Take>,
}

/// What a future is being played for.
#[derive(Clone, Copy, Debug)]
enum Take {
    LeftAlone,
    Trial { index: usize, is_adopted: bool },
}

/// What the futures so far say about one point.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub watch: Watch,
    /// For each future that has settled it, when it happened.
    pub futures: Vec<Option<Ticks>>,
    failures: usize,
    /// For each precondition, how many futures went wrong while it failed.
    blames: Vec<usize>,
}

impl Brief {
    pub fn new(snapshot: Snapshot, watches: Vec<Watch>, rehearsal: Option<Rehearsal>, budget: Budget) -> Self {
        let lands = snapshot.state.now + Ticks((budget.risks + budget.rehearsal) / WORK_A_TICK + 1);
        // A future that is begun just within the limit must have time to finish.
        let work_on_risks = budget.risks.saturating_sub(budget.one_future).max(1);
        Self { snapshot, watches, rehearsal, work_on_risks, lands }
    }

    /// One that plays all its futures, however long they take.
    pub fn without_limit(snapshot: Snapshot, watches: Vec<Watch>) -> Self {
        Self { snapshot, watches, rehearsal: None, work_on_risks: u32::MAX, lands: Ticks::NEVER }
    }

    pub fn state_mut(&mut self) -> &mut State {
        &mut self.snapshot.state
    }

    /// Whether it asks for no more work than a forecast can, and has yet to be worked on.
    pub fn is_sound(&self, story: &Story) -> bool {
        /// No forecast takes nearly so long to land.
        const LONGEST: Ticks = Ticks::from_seconds(100);
        let Self { snapshot: Snapshot { state, players }, watches, rehearsal, work_on_risks: _, lands } = self;
        let mut watches = watches.iter().chain(rehearsal.as_ref().map(|rehearsal| &rehearsal.watch));
        *lands - state.now <= LONGEST
            && watches.all(|watch| watch.until - state.now <= Watch::HORIZON)
            && PlayerModel::are_sound(players, story)
            && rehearsal.as_ref().is_none_or(|rehearsal| rehearsal.is_fresh(story))
    }
}

impl Forecast {
    pub fn new(mut brief: Brief, policy: Policy) -> Self {
        let outlook = |&watch| Outlook { watch, futures: Vec::with_capacity(FUTURES), failures: 0, blames: Vec::new() };
        let (outlooks, rehearsal) = (brief.watches.iter().map(outlook).collect(), brief.rehearsal.take());
        Self { brief, policy, outlooks, rehearsal, work: 0, steps: 0, futures: 0, playing: None }
    }

    /// How long after its snapshot it takes effect.
    pub fn latency(&self) -> Ticks {
        self.brief.lands - self.brief.snapshot.state.now
    }

    /// Does the work that should have been done by this time.
    pub fn work_until(&mut self, time: Ticks, room: &mut RehearsalRoom, story: &Story) {
        let began = self.brief.snapshot.state.now;
        let _span = tracing::debug_span!("forecast", t = began.seconds().0).entered();
        let allowed = (time.min(self.brief.lands) - began).0.saturating_mul(WORK_A_TICK);
        while self.work < allowed {
            let Some(mut take) = self.playing.or_else(|| self.begin_future(room, story)) else { return };
            let (mut rollout, mut is_over) = (room.resume(story, &self.brief.snapshot.players), false);
            while !is_over && self.work < allowed {
                self.steps += 1;
                is_over = match &mut take {
                    Take::LeftAlone => step_left_alone(&mut rollout, &mut self.outlooks, self.futures, &self.policy),
                    Take::Trial { index, is_adopted } => self.rehearsal.as_mut().is_none_or(|rehearsal| {
                        step_trial(&mut rollout, &self.brief, rehearsal, *index, is_adopted, &self.policy)
                    }),
                };
                self.work = self.work.saturating_add(work::of_step(&rollout.world, !matches!(take, Take::LeftAlone)));
            }
            self.futures += usize::from(is_over && matches!(take, Take::LeftAlone));
            self.playing = (!is_over).then_some(take);
        }
    }

    fn begin_future(&mut self, room: &mut RehearsalRoom, story: &Story) -> Option<Take> {
        let (take, number) = if self.wants_more_for_risks() {
            (Take::LeftAlone, self.futures)
        } else {
            let latency = self.latency();
            let (index, number) = self.rehearsal.as_mut()?.next_trial(latency)?;
            (Take::Trial { index, is_adopted: false }, number)
        };
        let rehearsed = self.rehearsal.as_ref().map(|rehearsal| &rehearsal.watch);
        let points = rehearsed.into_iter().chain(&self.brief.watches).map(|watch| watch.point);
        room.begin(story, &self.brief.snapshot, number, points);
        self.work = self.work.saturating_add(work::of_copy(story));
        Some(take)
    }

    fn wants_more_for_risks(&self) -> bool {
        let is_in_doubt = |outlook: &Outlook| outlook.failures != 0 && outlook.failures != self.futures;
        let wanted = if self.outlooks.iter().any(is_in_doubt) { FUTURES } else { FUTURES / 2 };
        !self.outlooks.is_empty() && self.futures < wanted && self.work < self.brief.work_on_risks
    }
}

/// Gives whether the future has settled every point.
fn step_left_alone(rollout: &mut Rollout<'_>, outlooks: &mut [Outlook], number: usize, policy: &Policy) -> bool {
    rollout.step(&policy.under(Mode::None));
    for outlook in outlooks.iter_mut().filter(|outlook| outlook.futures.len() == number) {
        let went_wrong = rollout.went_wrong(outlook.watch);
        outlook.futures.extend(went_wrong.map(|_| rollout.time_of(outlook.watch)));
        if went_wrong == Some(true) {
            outlook.note_failure(&mut rollout.world);
        }
    }
    outlooks.iter().all(|outlook| outlook.futures.len() > number)
}

/// Gives whether the future is over. Until the forecast lands the director does as it is doing, and from then on the
/// timer runs for every point that has no course of its own.
fn step_trial(
    rollout: &mut Rollout<'_>,
    brief: &Brief,
    rehearsal: &mut Rehearsal,
    index: usize,
    is_adopted: &mut bool,
    policy: &Policy,
) -> bool {
    let watch = rehearsal.watch;
    if !*is_adopted && rollout.world.has_come(brief.lands) {
        *is_adopted = true;
        rehearsal.plan(index).adopt(&mut rollout.world, watch.point);
        rollout.settle();
    }
    rollout.step(&if *is_adopted { policy.under(Mode::Timer) } else { *policy });
    let Some(went_wrong) = rollout.went_wrong(watch) else { return false };
    let (state, is_sought) =
        (&rollout.world.state.points[watch.point], rollout.world.story.plot[watch.point].aim != Aim::Avoid);
    let spent = state.intrusiveness - brief.snapshot.state.points[watch.point].intrusiveness;
    let spare = rollout.time_of(watch).filter(|_| is_sought).map(|reached| (watch.until - reached).seconds());
    rehearsal.record(index, Showing { spent, went_wrong, spare }, &policy.tuning);
    true
}

impl Outlook {
    fn note_failure(&mut self, world: &mut World<'_>) {
        self.failures += 1;
        self.blames.resize(world.story.plot[self.watch.point].preconditions.len(), 0);
        need::for_each_need(world, self.watch.point, |_, need| self.blames[need.precondition] += 1);
    }

    /// The precondition that failed in the most futures. Of equals, it is the first that fails already, or else the first.
    fn most_to_blame(&self, world: &mut World<'_>) -> Option<usize> {
        let most = self.blames.iter().max().filter(|&&most| most > 0);
        let mut failing_now = None;
        need::for_each_need(world, self.watch.point, |_, need| {
            let is_among_the_worst = most.is_none_or(|&most| self.blames[need.precondition] == most);
            failing_now = failing_now.or(is_among_the_worst.then_some(need.precondition));
        });
        failing_now.or_else(|| self.blames.iter().position(|count| Some(count) == most))
    }

    /// The share of futures that went wrong.
    pub fn risk(&self) -> f64 {
        self.failures as f64 / self.futures.len().max(1) as f64
    }

    /// The risk by name with the index of the precondition to blame, if the point is still open and on time.
    pub fn report(&self, world: &mut World<'_>) -> Option<(Risk, Option<usize>)> {
        let (id, point) = (self.watch.point, &world.story.plot[self.watch.point]);
        let state = &world.state.points[id];
        let deadline = point.deadline(state).filter(|_| !state.violated && point.aim != Aim::Avoid)?;
        self.futures.first()?;
        let blamed = self.most_to_blame(world);
        let mut risk = Risk::default();
        (risk.point, risk.deadline) = (point.id.clone(), deadline.seconds());
        (risk.risk, risk.blame) = (self.risk(), point.blame(blamed));
        Some((risk, blamed))
    }
}
