//! When the director looks ahead, and what it does with what it sees.

use callboard_engine::{Audience, World};
use callboard_model::{
    Aim, Decision, DirectionReason, EventKind, Id, PointId, PointStatus, Risk, Seconds, State, Story, Table, Ticks,
    Tuning, events, mix,
};
use serde::{Deserialize, Serialize};

use crate::directing::policy::Policy;
use crate::directing::timer;
use crate::forecast::budget::{Budget, Savings};
use crate::forecast::forecaster::Forecaster;
use crate::forecast::making::{Brief, Forecast, Outlook};
use crate::forecast::rehearsal::Rehearsal;
use crate::forecast::rollout::{Snapshot, Watch};
use crate::player::model::PlayerModel;

/// The beat holds for a deadline this near, in seconds. For one further off it is longer in proportion, so that the
/// work of forecasting is much the same at any distance.
const NEAR: f64 = 60.0;
/// A point is rehearsed again after this share of the time that it had left, but no sooner than so many seconds.
const REVIEW: (f64, f64) = (0.4, 6.0);
/// How many points are considered for a rehearsal in one tick, and how soon one that needed none is considered again.
const POINTS_CONSIDERED: usize = 8;
const RECONSIDER: Ticks = Ticks::from_seconds(2);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ForecastScheduler {
    /// The one that is under way.
    forecast: Option<Brief>,
    savings: Savings,
    pub notes: Table<PointId, Notes>,
}

/// What the director last made of a point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub risk: Option<Risk>,
    /// When that risk was reported.
    #[serde(default)]
    pub reported: Ticks,
    /// With when it was made.
    pub decision: Option<(Ticks, Decision)>,
    /// When its latest forecast began, and the triggers then.
    looked: Option<(Ticks, u64)>,
    next_rehearsal: Ticks,
}

impl ForecastScheduler {
    pub fn new(story: &Story) -> Self {
        Self { forecast: None, savings: Savings::default(), notes: story.plot.map(|_| Notes::default()) }
    }

    /// Does one tick's work, and takes up the forecast that is under way if it lands now.
    pub fn carry_on(&mut self, world: &mut World<'_>, forecaster: &mut Forecaster, policy: &Policy) {
        self.savings.earn();
        let landed = self.forecast.as_ref().and_then(|brief| forecaster.carry_on(brief, policy, world.state.now));
        if let Some(forecast) = landed {
            self.forecast = None;
            self.savings.spend(forecast.work, forecast.steps);
            forecast.outlooks.iter().for_each(|outlook| self.report(world, outlook, policy));
            self.decide(world, &forecast, &policy.tuning);
        }
    }

    /// Whether this is a tick at which a forecast could begin.
    pub fn is_free(&self, world: &World<'_>) -> bool {
        self.forecast.is_none() && world.is_time_for(Ticks(5))
    }

    /// Begins a forecast for the points that are due one. Triggers that came while another was under way coalesce.
    pub fn begin(&mut self, world: &mut World<'_>, players: &[PlayerModel], policy: &Policy) -> Option<&Brief> {
        let mut watches: Vec<_> = Watch::all(world.story, world.state).collect();
        watches.sort_by_key(|watch| watch.until);
        let snapshot = |world: &World<'_>| Snapshot { state: world.state.clone(), players: players.to_vec() };
        if policy.rehearses()
            && let Some((timing, budget)) = self.next_to_time(world, &watches)
        {
            return Some(self.forecast.insert(Brief::new(snapshot(world), Vec::new(), Some(timing), budget)));
        }
        let triggers = triggers(world);
        let pressing = if policy.rehearses() { self.most_pressing(world, &watches, &policy.tuning) } else { None };
        let (furthest, budget) = match &pressing {
            Some((rehearsal, budget)) => (rehearsal.watch, *budget),
            None => self.furthest_due(world, &watches, triggers, policy)?,
        };
        // Whatever falls due sooner is settled on the way, at no cost.
        watches.retain(|watch| watch.until <= furthest.until);
        watches.iter().for_each(|watch| self.notes[watch.point].looked = Some((world.state.now, triggers)));
        Some(self.forecast.insert(Brief::new(
            snapshot(world),
            watches,
            pressing.map(|(rehearsal, _)| rehearsal),
            budget,
        )))
    }

    /// The timing of the last effort for the first sought point that needs one.
    fn next_to_time(&self, world: &mut World<'_>, watches: &[Watch]) -> Option<(Rehearsal, Budget)> {
        watches.iter().find_map(|&watch| {
            let state = &world.state.points[watch.point];
            if state.head_start.is_some() || world.story.plot[watch.point].aim_now(state) != Aim::Seek {
                return None;
            }
            let budget = self.savings.for_timing(world.story, world.state, watch)?;
            // It stands if there is nothing to time, and until the timing lands.
            world.state.points[watch.point].head_start = Some(Ticks::ZERO);
            Some((Rehearsal::to_time_last_effort(world, watch)?, budget))
        })
    }

    /// The furthest point whose risk is due a forecast that can be afforded.
    fn furthest_due(
        &self,
        world: &World<'_>,
        watches: &[Watch],
        triggers: u64,
        policy: &Policy,
    ) -> Option<(Watch, Budget)> {
        let now = world.state.now;
        let is_due = |watch: &&Watch| {
            let beat = policy.tuning.beat * ((watch.until - now).seconds().0 / NEAR).max(1.0);
            let has_waited = |(then, before): (Ticks, u64)| {
                (now - then).seconds().0 >= if before == triggers { beat } else { beat / 2.0 }
            };
            world.story.plot[watch.point].aim != Aim::Avoid && self.notes[watch.point].looked.is_none_or(has_waited)
        };
        watches.iter().rev().filter(is_due).find_map(|&watch| {
            let budget = if policy.rehearses() {
                self.savings.spare_for_risks(world.story, world.state, watch)?
            } else {
                self.savings.for_risks(world.story, world.state, watch)
            };
            Some((watch, budget))
        })
    }

    /// The rehearsal for the point that has waited longest for one, of those that can be afforded.
    fn most_pressing(
        &mut self,
        world: &mut World<'_>,
        watches: &[Watch],
        tuning: &Tuning,
    ) -> Option<(Rehearsal, Budget)> {
        let (now, savings) = (world.state.now, self.savings);
        let waiting = watches.iter().filter(|watch| self.notes[watch.point].next_rehearsal <= now);
        let with_budget = |&watch| Some((watch, savings.for_rehearsal(world.story, world.state, watch)?));
        let mut waiting: Vec<_> = waiting.filter_map(with_budget).collect();
        waiting.sort_by_key(|(watch, _)| self.notes[watch.point].next_rehearsal);
        waiting.into_iter().take(POINTS_CONSIDERED).find_map(|(watch, budget)| {
            let rehearsal = Rehearsal::for_point(world, watch, tuning);
            let rest = ((watch.until - now).seconds().0 * REVIEW.0).max(REVIEW.1);
            self.notes[watch.point].next_rehearsal =
                now + if rehearsal.is_some() { Seconds(rest).ticks() } else { RECONSIDER };
            Some((rehearsal?, budget))
        })
    }

    fn report(&mut self, world: &mut World<'_>, outlook: &Outlook, policy: &Policy) {
        let (id, Some((report, blamed))) = (outlook.watch.point, outlook.report(world)) else { return };
        let Risk { point, deadline, risk, blame, .. } = report.clone();
        (world.state.points[id].risk, self.notes[id].risk) = (Some(risk), Some(report));
        self.notes[id].reported = world.state.now;
        world.emit(Audience::Nobody, |_| events::Forecast { point, deadline, risk, blame });
        let is_sought = world.story.plot[id].aim_now(&world.state.points[id]) == Aim::Seek;
        if policy.acts_on_risk() && is_sought && risk >= policy.tuning.alarm {
            timer::escalate(world, id, blamed, DirectionReason::Predicted, &policy.tuning);
        }
    }

    fn decide(&mut self, world: &mut World<'_>, forecast: &Forecast, tuning: &Tuning) {
        let Some(rehearsal) = &forecast.rehearsal else { return };
        let (id, now, mut decision) = (rehearsal.watch.point, world.state.now, Decision::default());
        if world.state.points[id].status != PointStatus::Open || world.state.points[id].violated {
            return;
        }
        if let Some(time) = rehearsal.time_of_last_effort(forecast.latency()) {
            tracing::debug!(t = now.seconds().0, point = world.story.plot[id].id, seconds = time.seconds().0, "timed");
            // Twice the time, since it may have to be made twice, and things will have moved on by then.
            world.state.points[id].head_start = Some(time + time);
            return;
        }
        let point = &world.story.plot[id];
        (decision.point, decision.deadline) =
            (point.id.clone(), point.deadline(&world.state.points[id]).map(Ticks::seconds));
        if let Some(outlook) = forecast.outlooks.iter().find(|outlook| outlook.watch.point == id) {
            decision.risk = outlook.risk();
            decision.outcomes = outlook.futures.iter().map(|reached| reached.map(Ticks::seconds)).collect();
        }
        let verdict = rehearsal.verdict();
        (decision.plans, decision.chosen) = rehearsal.account(world, verdict, tuning);
        tracing::debug!(
            t = now.seconds().0,
            point = decision.point,
            plan = decision.plans[decision.chosen].text,
            "decided"
        );
        world.emit(Audience::Nobody, |_| EventKind::Decision(decision.clone()));
        rehearsal.plan(verdict).adopt(world, id);
        self.notes[id].decision = Some((now, decision));
    }

    /// The state that the forecast under way started from.
    pub fn state_mut(&mut self) -> Option<&mut State> {
        self.forecast.as_mut().map(Brief::state_mut)
    }

    pub fn is_sound(&self, story: &Story) -> bool {
        let Self { forecast, savings: _, notes } = self;
        let mut decisions = notes.iter().filter_map(|notes| notes.decision.as_ref());
        decisions.all(|(_, decision)| decision.chosen < decision.plans.len())
            && forecast.as_ref().is_none_or(|forecast| forecast.is_sound(story))
    }
}

/// A number that changes when a player enters a room or learns something, or a point opens or is reached.
fn triggers(world: &World<'_>) -> u64 {
    let players = world.story.players.iter().flat_map(|&who| {
        let room = world.state.places[who.entity()].room.map_or(0, |room| room.index() + 1);
        [room, world.state.beliefs.row(who).iter().flatten().count()]
    });
    let points = world.state.in_play.iter().map(|point| point.index());
    players.chain(points).fold(0, |hash: u64, part| mix(hash, part as u64))
}
