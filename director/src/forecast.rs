//! Looking ahead: each open point's risk if it is left alone, and then the rehearsals that this calls for.

use callboard_engine::{Audience, World};
use callboard_model::*;
use serde::{Deserialize, Serialize};

use crate::rehearsal::Rehearsal;
use crate::rollout::{RehearsalRoom, Snapshot, Watch};
use crate::{Mode, Tuning, timer};

/// What the futures so far say about one point.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Outlook {
    watch: Watch,
    /// For each precondition, how many futures went wrong with it the first to fail.
    blames: Vec<usize>,
    failures: usize,
    /// How many futures have settled it.
    settled: usize,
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
    pub fn begin(
        world: &mut World<'_>,
        snapshot: impl FnOnce(&State) -> Snapshot,
        mode: Mode,
        tuning: &Tuning,
    ) -> Option<Self> {
        let outlook = |watch: Watch| {
            let blames = vec![0; world.story.plot[watch.point].preconditions.len()];
            Outlook { watch, blames, failures: 0, settled: 0 }
        };
        let outlooks: Vec<_> = Watch::all(world.story, world.state).map(outlook).collect();
        outlooks.first()?;
        let lands = world.state.now + Self::LATENCY;
        let watches = outlooks.iter().map(|outlook| outlook.watch).filter(|_| mode.rehearses());
        let rehearsals: Vec<_> = watches.filter_map(|watch| Rehearsal::for_point(world, watch, tuning)).collect();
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
    pub fn work(&mut self, room: &mut RehearsalRoom, story: &Story, tuning: &Tuning) -> bool {
        if self.played < tuning.forecast_rollouts {
            self.play_left_alone(room, story, tuning);
            return true;
        }
        let is_safe = |point| self.outlooks.iter().any(|outlook| outlook.watch.point == point && outlook.failures == 0);
        self.rehearsals.iter_mut().filter(|rehearsal| is_safe(rehearsal.watch.point)).for_each(Rehearsal::needless);
        self.rehearsals.iter_mut().any(|rehearsal| rehearsal.work(room, story, &self.snapshot, self.lands, tuning))
    }

    fn play_left_alone(&mut self, room: &mut RehearsalRoom, story: &Story, tuning: &Tuning) {
        let mut rollout = room.begin(story, &self.snapshot, self.played);
        self.played += 1;
        while self.outlooks.iter().any(|outlook| outlook.settled < self.played) {
            rollout.step(Mode::None, tuning);
            for outlook in self.outlooks.iter_mut().filter(|outlook| outlook.settled < self.played) {
                let Some(went_wrong) = rollout.went_wrong(outlook.watch) else { continue };
                outlook.settled += 1;
                if went_wrong {
                    outlook.failures += 1;
                    if let Some(blamed) = first_need(&mut rollout.world, outlook.watch.point) {
                        outlook.blames[blamed] += 1;
                    }
                }
            }
        }
    }

    /// Reports the risks, and acts on them as the mode does. The next forecast will have landed by `review`.
    pub fn land(self, world: &mut World<'_>, mode: Mode, review: Ticks, tuning: &Tuning) {
        for outlook in &self.outlooks {
            let (id, point) = (outlook.watch.point, &world.story.plot[outlook.watch.point]);
            let Some(deadline) = point.deadline(&world.state.points[id]) else { continue };
            if world.state.points[id].violated || point.aim == Aim::Avoid {
                continue;
            }
            let risk = outlook.failures as f64 / self.played as f64;
            let blamed = outlook.most_blamed().or_else(|| first_need(world, id));
            world.state.points[id].risk = Some(risk);
            world.emit(Audience::Nobody, |_| EventKind::Forecast {
                point: point.id.clone(),
                deadline: deadline.seconds(),
                risk,
                blame: blamed.map(|index| point.preconditions[index].text.clone()).unwrap_or_default(),
            });
            if mode.acts_on_risk() && point.aim == Aim::Seek && risk >= tuning.alarm {
                timer::escalate(world, id, blamed, Reason::Predicted, tuning);
            }
        }
        for rehearsal in &self.rehearsals {
            let (id, plan) = (rehearsal.watch.point, rehearsal.verdict());
            tracing::debug!(t = world.state.now.seconds().0, point = world.story.plot[id].id, ?plan, "decided");
            plan.adopt(world, id, review);
        }
    }
}

impl Outlook {
    fn most_blamed(&self) -> Option<usize> {
        let most = self.blames.iter().max().filter(|&&most| most > 0)?;
        self.blames.iter().position(|count| count == most)
    }
}

/// The first precondition that fails for the point's likely cast.
fn first_need(world: &mut World<'_>, point: PointId) -> Option<usize> {
    let mut first = None;
    timer::for_each_need(world, point, |_, need| first = first.or(Some(need.precondition)));
    first
}
