//! When the director looks ahead, and what it does with what it sees.

use callboard_engine::{Audience, World};
use callboard_model::{
    Aim, Decision, DirectionReason, EventKind, Id, PointId, PointStatus, Risk, Seconds, State, Story, Table, Ticks,
    Tuning, events, mix,
};
use serde::{Deserialize, Serialize};

use crate::directing::policy::Policy;
use crate::directing::timer;
use crate::forecast::rehearsal::Rehearsal;
use crate::forecast::rollout::{RehearsalRoom, Snapshot, Watch};
use crate::forecast::{Forecast, Outlook};
use crate::player::model::PlayerModel;

/// The beat holds for a deadline this near, in seconds. For one further off it is longer in proportion, so that the
/// work of forecasting is much the same at any distance.
const NEAR: f64 = 60.0;
/// A point is rehearsed again after this share of the time that it had left, but no sooner than so many seconds.
const REVIEW: (f64, f64) = (0.4, 6.0);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ForecastScheduler {
    forecast: Option<Forecast>,
    pub notes: Table<PointId, Notes>,
}

/// What the director last made of a point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub risk: Option<Risk>,
    /// With when it was made.
    pub decision: Option<(Ticks, Decision)>,
    /// When its latest forecast began, and the triggers then.
    looked: Option<(Ticks, u64)>,
    next_rehearsal: Ticks,
}

impl ForecastScheduler {
    pub fn new(story: &Story) -> Self {
        Self { forecast: None, notes: story.plot.map(|_| Notes::default()) }
    }

    /// The future that a copy was in the middle of stayed behind in the rehearsal room. So its forecast is played again
    /// from the start, and catches up in the next tick.
    pub fn begin_again(&mut self) {
        self.forecast = self.forecast.take().map(|forecast| forecast.brief.into());
    }

    /// Does one tick's work.
    pub fn keep_watch(
        &mut self,
        world: &mut World<'_>,
        room: &mut RehearsalRoom,
        players: &[PlayerModel],
        policy: &Policy,
        may_begin: impl FnOnce(&World<'_>) -> bool,
    ) {
        let now = world.state.now;
        self.forecast.iter_mut().for_each(|forecast| forecast.work_until(now, room, world.story, policy));
        if let Some(forecast) = self.forecast.take_if(|forecast| now >= forecast.lands()) {
            forecast.outlooks.iter().for_each(|outlook| self.report(world, outlook, policy));
            self.decide(world, &forecast, &policy.tuning);
        } else if self.forecast.is_none() && world.is_time_for(Ticks(5)) && may_begin(world) {
            self.forecast = self.begin(world, players, policy);
        }
    }

    /// Begins a forecast for the points that are due one. Triggers that came while another was under way coalesce.
    fn begin(&mut self, world: &mut World<'_>, players: &[PlayerModel], policy: &Policy) -> Option<Forecast> {
        let (now, triggers) = (world.state.now, triggers(world));
        let mut watches: Vec<_> = Watch::all(world.story, world.state).collect();
        watches.sort_by_key(|watch| watch.until);
        let rehearsal = if policy.rehearses() { self.most_pressing(world, &watches, &policy.tuning) } else { None };
        let is_due = |watch: &&Watch| {
            let is_rehearsed = rehearsal.as_ref().is_some_and(|it| it.watch.point == watch.point);
            let beat = policy.tuning.beat * ((watch.until - now).seconds().0 / NEAR).max(1.0);
            let has_waited = |(then, before): (Ticks, u64)| {
                (now - then).seconds().0 >= if before == triggers { beat } else { beat / 2.0 }
            };
            let has_risk = world.story.plot[watch.point].aim != Aim::Avoid;
            is_rehearsed || (has_risk && self.notes[watch.point].looked.is_none_or(has_waited))
        };
        // Whatever falls due sooner is settled on the way, at no cost.
        let furthest = watches.iter().rfind(is_due)?.until;
        watches.retain(|watch| watch.until <= furthest);
        watches.iter().for_each(|watch| self.notes[watch.point].looked = Some((now, triggers)));
        Some(Forecast::begin(Snapshot { state: world.state.clone(), players: players.to_vec() }, watches, rehearsal))
    }

    /// The rehearsal for the point that has waited longest for one.
    fn most_pressing(&mut self, world: &mut World<'_>, watches: &[Watch], tuning: &Tuning) -> Option<Rehearsal> {
        let now = world.state.now;
        let mut waiting: Vec<_> =
            watches.iter().filter(|watch| self.notes[watch.point].next_rehearsal <= now).collect();
        waiting.sort_by_key(|watch| self.notes[watch.point].next_rehearsal);
        let rehearsal = waiting.into_iter().find_map(|&watch| Rehearsal::for_point(world, watch, tuning))?;
        let rest = ((rehearsal.watch.until - now).seconds().0 * REVIEW.0).max(REVIEW.1);
        self.notes[rehearsal.watch.point].next_rehearsal = now + Seconds(rest).ticks();
        Some(rehearsal)
    }

    fn report(&mut self, world: &mut World<'_>, outlook: &Outlook, policy: &Policy) {
        let (id, Some((report, blamed))) = (outlook.watch.point, outlook.report(world)) else { return };
        let Risk { point, deadline, risk, blame, .. } = report.clone();
        (world.state.points[id].risk, self.notes[id].risk) = (Some(risk), Some(report));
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
        self.forecast.as_mut().map(|forecast| &mut forecast.brief.snapshot.state)
    }

    pub fn is_sound(&self, story: &Story) -> bool {
        let Self { forecast, notes } = self;
        let mut decisions = notes.iter().filter_map(|notes| notes.decision.as_ref());
        decisions.all(|(_, decision)| decision.chosen < decision.plans.len())
            && forecast.as_ref().is_none_or(|forecast| forecast.brief.is_sound(story))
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
