//! Looking ahead: each open point's risk if it is left alone, and then the rehearsals that this calls for.

use callboard_engine::{Audience, World};
use callboard_model::*;
use serde::{Deserialize, Serialize};

use crate::policy::Policy;
use crate::rehearsal::Rehearsal;
use crate::rollout::{RehearsalRoom, Snapshot, Watch};
use crate::timer;

/// How many futures estimate a risk.
const FUTURES: usize = 16;

/// What the director last made of a point, kept to explain it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub risk: Option<Risk>,
    /// With when it was made.
    pub decision: Option<(Ticks, Decision)>,
}

/// What the futures so far say about one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Outlook {
    watch: Watch,
    /// For each precondition, how many futures went wrong with it the first to fail.
    blames: Vec<usize>,
    failures: usize,
    /// For each future that has settled it, when it happened.
    futures: Vec<Option<Ticks>>,
}

/// A forecast in the making. Its work is spread over ticks, and it lands at a tick fixed at its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    snapshot: Snapshot,
    pub lands: Ticks,
    outlooks: Vec<Outlook>,
    played: usize,
    rehearsals: Vec<Rehearsal>,
}

impl Forecast {
    /// How long a forecast takes to land.
    pub const LATENCY: Ticks = Ticks::from_seconds(2);

    /// None if no point is worth watching.
    pub fn begin(world: &mut World<'_>, snapshot: impl FnOnce(&State) -> Snapshot, policy: &Policy) -> Option<Self> {
        let outlook = |watch: Watch| {
            let blames = vec![0; world.story.plot[watch.point].preconditions.len()];
            Outlook { watch, blames, failures: 0, futures: Vec::with_capacity(FUTURES) }
        };
        let outlooks: Vec<_> = Watch::all(world.story, world.state).map(outlook).collect();
        outlooks.first()?;
        let lands = world.state.now + Self::LATENCY;
        let watches = outlooks.iter().map(|outlook| outlook.watch).filter(|_| policy.rehearses());
        let rehearsals: Vec<_> =
            watches.filter_map(|watch| Rehearsal::for_point(world, watch, &policy.tuning)).collect();
        for rehearsal in &rehearsals {
            // The timer waits for a point's first forecast.
            let point = &mut world.state.points[rehearsal.watch.point];
            point.held_until = if point.risk.is_none() { lands } else { point.held_until };
        }
        Some(Self { snapshot: snapshot(world.state), lands, outlooks, played: 0, rehearsals })
    }

    /// Whether time is short for some point, so that the next forecast should come sooner.
    pub fn is_pressing(&self) -> bool {
        !self.rehearsals.is_empty()
    }

    /// Plays one more future. Gives false when the forecast is complete.
    pub fn work(&mut self, room: &mut RehearsalRoom, story: &Story, policy: &Policy) -> bool {
        if self.played < FUTURES {
            self.play_left_alone(room, story, policy);
            return true;
        }
        let is_safe = |point| self.outlooks.iter().any(|outlook| outlook.watch.point == point && outlook.failures == 0);
        self.rehearsals.iter_mut().filter(|rehearsal| is_safe(rehearsal.watch.point)).for_each(Rehearsal::needless);
        self.rehearsals.iter_mut().any(|rehearsal| rehearsal.work(room, story, &self.snapshot, self.lands, policy))
    }

    fn play_left_alone(&mut self, room: &mut RehearsalRoom, story: &Story, policy: &Policy) {
        let mut rollout = room.begin(story, &self.snapshot, self.played);
        self.played += 1;
        while self.outlooks.iter().any(|outlook| outlook.futures.len() < self.played) {
            rollout.step(&policy.under(Mode::None));
            for outlook in self.outlooks.iter_mut().filter(|outlook| outlook.futures.len() < self.played) {
                let Some(went_wrong) = rollout.went_wrong(outlook.watch) else { continue };
                outlook.futures.push(rollout.world.state.points[outlook.watch.point].reached);
                if went_wrong {
                    outlook.failures += 1;
                    if let Some(blamed) = timer::first_need(&mut rollout.world, outlook.watch.point) {
                        outlook.blames[blamed] += 1;
                    }
                }
            }
        }
    }

    /// The risk to each point that is still open and on time, with the precondition to blame.
    pub fn risks(&self, world: &mut World<'_>) -> Vec<(PointId, Option<usize>, Risk)> {
        let risk = |outlook: &Outlook| {
            let (id, point) = (outlook.watch.point, &world.story.plot[outlook.watch.point]);
            let state = world.state.points[id];
            let deadline = point.deadline(&state).filter(|_| !state.violated && point.aim != Aim::Avoid)?;
            let blamed = outlook.most_blamed().or_else(|| timer::first_need(world, id));
            let mut risk = Risk::default();
            (risk.point, risk.deadline) = (point.id.clone(), deadline.seconds());
            (risk.risk, risk.blame) = (outlook.risk(), point.blame(blamed));
            Some((id, blamed, risk))
        };
        self.outlooks.iter().filter_map(risk).collect()
    }

    /// Reports the risks, and acts on them as the mode does. The next forecast will have landed by `review`.
    pub fn land(self, world: &mut World<'_>, policy: &Policy, review: Ticks, notes: &mut Table<PointId, Notes>) {
        for (id, blamed, risk) in self.risks(world) {
            let Risk { point, deadline, risk: chance, blame, .. } = risk.clone();
            world.state.points[id].risk = Some(chance);
            world.emit(Audience::Nobody, |_| EventKind::Forecast { point, deadline, risk: chance, blame });
            notes[id].risk = Some(risk);
            let is_sought = world.story.plot[id].aim_now(&world.state.points[id]) == Aim::Seek;
            if policy.acts_on_risk() && is_sought && chance >= policy.tuning.alarm {
                timer::escalate(world, id, blamed, Reason::Predicted, &policy.tuning);
            }
        }
        for rehearsal in &self.rehearsals {
            let id = rehearsal.watch.point;
            if world.state.points[id].status == PointStatus::Open && !world.state.points[id].violated {
                let decision = self.decision(world, rehearsal);
                tracing::debug!(t = world.state.now.seconds().0, point = decision.point, plan = ?decision.plans[decision.chosen], "decided");
                world.emit(Audience::Nobody, |_| EventKind::Decision(decision.clone()));
                notes[id].decision = Some((world.state.now, decision));
                rehearsal.verdict().adopt(world, id, review);
            }
        }
    }

    fn decision(&self, world: &mut World<'_>, rehearsal: &Rehearsal) -> Decision {
        let (id, mut decision) = (rehearsal.watch.point, Decision::default());
        decision.point.clone_from(&world.story.plot[id].id);
        if let Some(outlook) = self.outlooks.iter().find(|outlook| outlook.watch.point == id) {
            decision.risk = outlook.risk();
            decision.futures = outlook.futures.iter().map(|reached| reached.map(Ticks::seconds)).collect();
        }
        (decision.plans, decision.chosen) = rehearsal.account(world);
        decision
    }
}

impl Outlook {
    fn risk(&self) -> f64 {
        self.failures as f64 / self.futures.len().max(1) as f64
    }

    fn most_blamed(&self) -> Option<usize> {
        let most = self.blames.iter().max().filter(|&&most| most > 0)?;
        self.blames.iter().position(|count| count == most)
    }
}
