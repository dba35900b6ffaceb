//! A plan in words, for those who ask why.

use callboard_engine::{Scene, World};
use callboard_model::{Aim, Approach, Course, DirectionId, Guidance, PlanKind, PointId, Seconds, Tuning, WeighedPlan};

use crate::directing::need::Need;
use crate::directing::{guide, timer};
use crate::forecast::plans::Plan;
use crate::plot::casting::{self, Assignment};

/// A direction that a plan has in store.
struct Planned {
    need: Need,
    direction: DirectionId,
    /// In how many seconds its time comes.
    delay: f32,
    /// Its time has come, and nothing holds it back.
    is_given_now: bool,
}

/// `likely` is the cast that the director works toward.
pub fn plan(plan: Plan, world: &mut World<'_>, id: PointId, likely: Assignment, tuning: &Tuning) -> WeighedPlan {
    let (point, mut words) = (&world.story.plot[id], WeighedPlan::default());
    let cast = match plan {
        Plan::Avert { cast, .. } => cast,
        Plan::Keep(_) => likely,
    };
    casting::with_cast(world, point, cast, |world| {
        let scene = world.scene();
        let planned = match plan {
            Plan::Avert { precondition, direction, .. } => {
                let need = Need::if_it_failed(scene, id, precondition);
                vec![Planned { need, direction, delay: 0.0, is_given_now: need.admits(scene, direction) }]
            }
            Plan::Keep(Course::Own(approach)) => by_approach(world, id, approach),
            Plan::Keep(Course::Guide(guidance)) => by_guidance(world, id, guidance, tuning),
            Plan::Keep(_) if point.aim == Aim::Avoid => Vec::new(),
            Plan::Keep(_) => return words.text = "leave it to the timer".into(),
        };
        words.text = in_words(scene, &planned);
        if matches!(plan, Plan::Keep(Course::Guide(_))) {
            words.text.insert_str(0, "guide: ");
        }
        words.kind = if planned.first().is_some_and(|it| it.is_given_now) { PlanKind::Direct } else { PlanKind::Wait };
        if let Some(Planned { need, direction, .. }) = planned.first() {
            words.direction = Some(scene.story.directions[*direction].id.clone());
            words.helps = Some(need.precondition(scene.story).text.clone());
            words.about = need.about(scene, *direction);
        }
    });
    words
}

/// What an approach would do if nobody stirred.
fn by_approach(world: &World<'_>, id: PointId, approach: Approach) -> Vec<Planned> {
    let scene = world.scene();
    in_store(world, id, |need, slack| {
        let mut usable = need.eventual_remedies(scene);
        // Gentle means whose time would come after the last effort's are never used.
        let tactic =
            approach.tactics[Approach::slot(need.precondition)].filter(|it| slack.min(it.from) > approach.last);
        let gentle = tactic.and_then(|tactic| {
            Some((tactic.from, usable.clone().find(|&id| tactic.allows(scene.story.directions[id].intrusiveness))?))
        });
        let last = usable.next_back().map(|strongest| (approach.last, strongest));
        (timer::due(scene, need, approach, slack), [gentle, last])
    })
}

/// A guide's first hint for each of a player's needs, and the plainest that it would come to.
fn by_guidance(world: &World<'_>, id: PointId, guidance: Guidance, tuning: &Tuning) -> Vec<Planned> {
    let scene = world.scene();
    let head_start = scene.state.points[id].head_start.unwrap_or_default().seconds().0 as f32;
    let first = guide::slack_for_first_hint(scene, id, guidance) as f32 + head_start;
    let plainest = guide::slack_for_plainest_hint(guidance) as f32 + head_start;
    in_store(world, id, |need, slack| {
        let mut hints = need.eventual_remedies(scene).filter(|&id| scene.story.directions[id].is_an_invitation());
        let gentle = hints.next().filter(|_| slack > plainest).map(|hint| (first, hint));
        let plain = hints.next_back().map(|hint| (plainest, hint));
        (guide::due(scene, need, guidance, f64::from(slack - head_start), tuning), [gentle, plain])
    })
}

/// The direction that is due for a need, and those that come later, each with the slack at which it does.
type Schedule = (Option<DirectionId>, [Option<(f32, DirectionId)>; 2]);

/// What is in store for all of a point's needs, soonest first. `schedule` is given each need with its slack.
fn in_store(world: &World<'_>, id: PointId, schedule: impl Fn(&Need, f32) -> Schedule) -> Vec<Planned> {
    let (scene, point, mut planned) = (world.scene(), &world.story.plot[id], Vec::new());
    let deadline = point.deadline(&scene.state.points[id]).unwrap_or(scene.state.now);
    for need in (0..point.preconditions.len()).filter_map(|index| Need::foremost(scene, id, index)) {
        let slack = timer::slack(world, &need, deadline) as f32;
        let (due, later) = schedule(&need, slack);
        planned.extend(due.map(|direction| Planned { need, direction, delay: 0.0, is_given_now: true }));
        for (from, direction) in later.into_iter().flatten().filter(|&(_, direction)| Some(direction) != due) {
            planned.push(Planned { need, direction, delay: (slack - from).max(0.0), is_given_now: false });
        }
    }
    planned.sort_by(|a, b| b.is_given_now.cmp(&a.is_given_now).then(a.delay.total_cmp(&b.delay)));
    planned
}

fn in_words(scene: Scene<'_>, planned: &[Planned]) -> String {
    let told = |&Planned { direction, delay, is_given_now, .. }: &Planned| {
        let id = &scene.story.directions[direction].id;
        match delay {
            _ if is_given_now => format!("{id} now"),
            0.0 => format!("{id} when it can"),
            _ => format!("{id} at {}", Seconds(scene.state.now.seconds().0 + f64::from(delay))),
        }
    };
    let told: Vec<_> = planned.iter().map(told).collect();
    if told.is_empty() { "leave it alone".into() } else { told.join(", then ") }
}
