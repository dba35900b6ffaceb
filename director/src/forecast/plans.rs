//! What the director might do about a point, and which of those plans are worth rehearsing.

use callboard_engine::{Scene, World};
use callboard_model::{
    Approach, Course, Direction, DirectionId, DirectionReason, Guidance, PointId, PointStatus, TACTIC_LIMIT, Tactic,
    Ticks, Tuning,
};
use serde::{Deserialize, Serialize};

use crate::directing::directions;
use crate::directing::guide::{self, SOONER};
use crate::directing::need::Need;
use crate::directing::timer;
use crate::plot::casting::{self, Assignment};

/// A slack that is never exceeded, so that what waits for it starts at once.
const AT_ONCE: f32 = 1e4;
/// How much sooner than it has to a last effort is made, in seconds.
const SAFETY: f32 = 12.0;
/// How long before the last effort gentle means might begin, in seconds: time for about two tries, four and six.
const HEAD_STARTS: [f32; 3] = [30.0, 65.0, 100.0];
/// The rivals of the usual guidance. It is never put off where there are deeds to do, since a stand-in stumbles on
/// those more often than a player does.
const LATER: Guidance = Guidance { start: 0.65, bluntness: 1.0 };
const BLUNTER: Guidance = Guidance { start: 1.6, bluntness: 2.5 };

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plan {
    /// Leave it to the clock, on this course.
    Keep(Course),
    /// Give this direction now, to steer away from a point.
    Avert { cast: Assignment, precondition: usize, direction: DirectionId },
}

impl Plan {
    /// Puts the plan into effect, if it still makes sense.
    pub fn adopt(self, world: &mut World<'_>, id: PointId) {
        match self {
            _ if world.state.points[id].status != PointStatus::Open => {}
            Self::Keep(course) => world.state.points[id].course = course,
            Self::Avert { cast, precondition, direction } => {
                casting::with_cast(world, &world.story.plot[id], cast, |world| {
                    let need = Need::if_it_failed(world.scene(), id, precondition);
                    if need.admits(world.scene(), direction) {
                        directions::give(world, &need, direction, DirectionReason::Predicted);
                    }
                });
            }
        }
    }

    pub fn approach(self) -> Option<Approach> {
        if let Self::Keep(Course::Own(approach)) = self { Some(approach) } else { None }
    }
}

impl From<Approach> for Plan {
    fn from(approach: Approach) -> Self {
        Self::Keep(Course::Own(approach))
    }
}

/// Leaving alone a point to avoid, then each of the story's own directions that could avert it.
pub fn to_avert(world: &mut World<'_>, id: PointId) -> Vec<Plan> {
    let (point, mut plans) = (&world.story.plot[id], vec![Plan::Keep(Course::Timer)]);
    let Some(cast) = casting::likely_cast(world, point) else { return plans };
    casting::with_cast(world, point, cast, |world| {
        for precondition in 0..point.preconditions.len() {
            let need = Need::if_it_failed(world.scene(), id, precondition);
            // The standard ones stop a walker, which is best left until they are really heading for the place.
            let own = need.remedies(world.scene()).filter(|&id| !world.story.directions[id].is_standard);
            plans.extend(own.map(|direction| Plan::Avert { cast, precondition, direction }));
        }
    });
    plans
}

/// The standard directions take as long as a walk, which the slack allows for. A story's own may take any time.
pub fn may_take_any_time(direction: &Direction) -> bool {
    !direction.is_standard && !direction.is_an_invitation()
}

/// What there is to work with at a sought point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Means {
    /// For each of an approach's tactics, the intrusiveness of each direction but the strongest.
    ladders: [Vec<f32>; TACTIC_LIMIT],
    /// Whether that tactic's precondition fails now.
    is_wanting: [bool; TACTIC_LIMIT],
    /// The least of any need.
    pub slack: f32,
    #[serde(default)]
    pub part: PlayersPart,
    /// The strongest direction for some precondition is one that [may take any time](may_take_any_time).
    #[serde(skip)]
    pub has_own_last_effort: bool,
}

/// What a player has to do for a point, of what there are hints for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PlayersPart {
    #[default]
    Nothing,
    /// They have only to get somewhere.
    Journey,
    Deeds,
}

impl PlayersPart {
    fn of(scene: Scene<'_>, need: &Need) -> Self {
        // The next deed may not be one that can be hinted at just now, as when a line of dialogue is being said.
        let mut remedies = need.precondition(scene.story).remedies.iter().map(|&id| &scene.story.directions[id]);
        let has_hints_for_deeds = remedies.any(|direction| direction.step.is_some() && direction.is_an_invitation());
        match (need.awaits_a_deed, guide::guided(scene, need).is_some()) {
            (true, is_guided) if is_guided || has_hints_for_deeds => Self::Deeds,
            (false, true) => Self::Journey,
            _ => Self::Nothing,
        }
    }
}

impl Means {
    /// None if no direction helps the point, or nobody can play its roles.
    pub fn of(world: &mut World<'_>, id: PointId, deadline: Ticks) -> Option<Self> {
        let point = &world.story.plot[id];
        point.preconditions.iter().find(|precondition| !precondition.remedies.is_empty())?;
        let (cast, slack) = (casting::likely_cast(world, point)?, (deadline - world.state.now).seconds().0 as f32);
        let mut means = Self { slack, ..Self::default() };
        casting::with_cast(world, point, cast, |world| {
            for index in 0..point.preconditions.len() {
                let (scene, slot) = (world.scene(), Approach::slot(index));
                let need = Need::if_it_failed(scene, id, index);
                let usable: Vec<_> = need.eventual_remedies(scene).map(|id| &scene.story.directions[id]).collect();
                means.has_own_last_effort |= usable.last().is_some_and(|last| may_take_any_time(last));
                let mut rungs: Vec<_> = usable.iter().map(|direction| direction.intrusiveness as f32).collect();
                rungs.dedup();
                rungs.pop();
                means.ladders[slot] = rungs;
                if Need::foremost(scene, id, index).is_some() {
                    means.is_wanting[slot] = true;
                    means.part = means.part.max(PlayersPart::of(scene, &need));
                    means.slack = means.slack.min(timer::slack(world, &need, deadline) as f32);
                }
            }
        });
        Some(means)
    }

    /// Makes the last effort at once, which shows how long that takes.
    pub fn probe() -> Plan {
        Approach::waiting(AT_ONCE).into()
    }

    /// The plans to try first, the present course at their head.
    pub fn opening_plans(&self, course: Course, usual: Guidance, tuning: &Tuning) -> Vec<Plan> {
        let guidances = match self.part {
            PlayersPart::Nothing => &[][..],
            PlayersPart::Journey => &[usual, SOONER, Guidance::USUAL, LATER],
            PlayersPart::Deeds => &[Guidance::USUAL, SOONER, BLUNTER],
        };
        // With no course yet, whichever plan comes next stands in for one.
        let present = Some(course).filter(|&course| course != Course::Undecided);
        let mut plans: Vec<_> =
            present.into_iter().chain(guidances.iter().copied().map(Course::Guide)).map(Plan::Keep).collect();
        // To repeat one rung is of no use over several deeds.
        if self.part == PlayersPart::Deeds {
            return plans;
        }
        let base = match course {
            Course::Own(approach) => approach,
            Course::Undecided | Course::Timer | Course::Guide(_) => Approach::waiting(tuning.margin as f32),
        };
        let gentlest = |slot: usize| self.ladders[slot].first().map(|&rung| Tactic { rung, from: AT_ONCE });
        let at_once = |slot: usize| base.tactics[slot].map(|it| Tactic { from: AT_ONCE, ..it }).or(gentlest(slot));
        let eager = Approach { tactics: std::array::from_fn(at_once), ..base };
        plans.extend([Plan::Keep(Course::Timer), Self::probe(), Approach::waiting(base.last).into(), eager.into()]);
        for slot in (0..TACTIC_LIMIT).filter(|&slot| self.is_wanting[slot]) {
            let on_rung = |&rung: &f32| Plan::from(eager.with(slot, Some(Tactic { rung, from: AT_ONCE })));
            plans.extend(self.ladders[slot].iter().map(on_rung));
        }
        plans
    }

    /// Variations on the best approach so far that leave the story alone for longer. The probe met the deadline with
    /// at least `spare` seconds to spare, if it always met it.
    pub fn later_plans(&self, best: Approach, spare: Option<f32>, latency: f32) -> Vec<Plan> {
        let last = spare.map_or(best.last, |spare| (self.slack - latency - spare + SAFETY).max(SAFETY / 3.0).round());
        let best = Approach { last, ..best };
        let mut plans = vec![Approach::waiting(last + SAFETY).into(), Approach::waiting(last).into(), best.into()];
        let put_off = |approach: Approach, slot: usize, from: f32| {
            approach.with(slot, approach.tactics[slot].map(|it| Tactic { from, ..it }))
        };
        for from in HEAD_STARTS.map(|head_start| last + head_start).into_iter().filter(|&from| from < self.slack) {
            plans.push((0..TACTIC_LIMIT).fold(best, |approach, slot| put_off(approach, slot, from)).into());
        }
        let wanting = (0..TACTIC_LIMIT).filter(|&slot| self.is_wanting[slot]);
        if wanting.clone().count() > 1 {
            let late = last + HEAD_STARTS[0] / 2.0;
            plans.extend(wanting.clone().map(|slot| Plan::from(put_off(best, slot, late))));
            let all_late = (0..TACTIC_LIMIT).fold(best, |approach, slot| put_off(approach, slot, late));
            plans.extend(wanting.map(|slot| Plan::from(all_late.with(slot, best.tactics[slot]))));
        }
        plans
    }
}
