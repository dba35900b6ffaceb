//! Choosing among several sought endings. An ending's thread is the points that lead to it.

use callboard_engine::{Scene, World};
use callboard_model::{Aim, PlotPoint, PointId, PointState, PointStatus, State, Story, Ticks};

use crate::directing::guide;
use crate::ways::keeper::WayKeeper;
use crate::ways::progress;

/// An ending, with itself and every point that can come before it, in order.
#[derive(Debug)]
pub struct Thread {
    pub ending: PointId,
    points: Vec<PointId>,
    /// Those that it cannot do without.
    pub required: Vec<PointId>,
}

impl Thread {
    /// The threads of all a story's endings.
    pub fn all_of(story: &Story) -> Vec<Self> {
        let thread = |ending| {
            let required = back_from(story, ending, |point| [&point.after, &[]], |_| true);
            // A branch that excludes what the ending needs leads elsewhere, though the two may join up again.
            let is_required = |id: &PointId| required.binary_search(id).is_ok();
            let is_of_use = |id: PointId| is_required(&id) || !story.plot[id].excludes.iter().any(is_required);
            let points = back_from(story, ending, |point| [&point.after, &point.after_any], is_of_use);
            Self { ending, points, required }
        };
        story.plot.ids().filter(|&id| story.plot[id].ending).map(thread).collect()
    }

    /// Whether a point is its ending, or can come before that.
    pub fn has(&self, id: PointId) -> bool {
        self.points.binary_search(&id).is_ok()
    }

    /// Whether the director seeks its ending, or would if it had not set that aside, and it can still happen.
    pub fn is_sought(&self, story: &Story, state: &State) -> bool {
        let progress = PointState { is_set_aside: false, ..state.points[self.ending] };
        story.plot[self.ending].aim_now(&progress) == Aim::Seek && progress.status != PointStatus::Closed
    }
}

/// A point, those that are `earlier` than it, those that are earlier than them, and so on, in the plot's order. It
/// goes only through those that it `may_take`.
fn back_from(
    story: &Story,
    id: PointId,
    earlier: fn(&PlotPoint) -> [&[PointId]; 2],
    may_take: impl Fn(PointId) -> bool,
) -> Vec<PointId> {
    let (mut marks, mut unseen) = (story.plot.map(|_| false), vec![id]);
    while let Some(id) = unseen.pop() {
        if may_take(id) && !std::mem::replace(&mut marks[id], true) {
            unseen.extend(earlier(&story.plot[id]).into_iter().flatten());
        }
    }
    marks.ids().filter(|&id| marks[id]).collect()
}

/// Backs the thread that the players are following, and sets aside the points that lead only to other endings, or to
/// sought endings that can no longer happen.
pub fn back_one(world: &mut World<'_>, threads: &[Thread], ways: &WayKeeper) {
    let story = world.story;
    let is_or_was_sought =
        |it: &&Thread| story.plot[it.ending].aim == Aim::Seek || world.state.points[it.ending].adopted.is_some();
    if threads.iter().filter(is_or_was_sought).nth(1).is_none() {
        return;
    }
    let all: Vec<_> = threads.iter().filter(is_or_was_sought).collect();
    let living: Vec<_> = all.iter().copied().filter(|it| it.is_sought(story, world.state)).collect();
    // That a way has gone does not prove that an ending is lost, but there is no more to be done for it.
    let is_cut_off = |&id: &PointId| world.state.points[id].status == PointStatus::Open && ways.is_cut_off(id);
    let passable: Vec<_> = living.iter().copied().filter(|thread| !thread.required.iter().any(is_cut_off)).collect();
    let backed = best_of(world.scene(), if passable.is_empty() { &living } else { &passable });
    let points = &mut world.state.points;
    if let Some(backed) = backed {
        all.iter().flat_map(|thread| &thread.points).for_each(|&id| points[id].is_set_aside = true);
        backed.points.iter().for_each(|&id| points[id].is_set_aside = false);
    }
}

/// The first of those with the strongest claim. Only the points that they do not all share can tell them apart.
fn best_of<'t>(scene: Scene<'_>, threads: &[&'t Thread]) -> Option<&'t Thread> {
    let mut sharers = scene.story.plot.map(|_| 0);
    threads.iter().flat_map(|thread| &thread.points).for_each(|&id| sharers[id] += 1);
    let is_contested = |&id: &PointId| (1..threads.len()).contains(&sharers[id]);
    let latest = Latest::of(scene, sharers.ids().filter(is_contested));
    let claims = threads.iter().map(|&it| (claim(scene, it.points.iter().copied().filter(is_contested), latest), it));
    claims.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, thread)| thread)
}

/// When the players last worked at any of some points, and last walked toward any.
#[derive(Clone, Copy, Default)]
struct Latest {
    worked: Option<Ticks>,
    approached: Option<Ticks>,
}

impl Latest {
    fn of(scene: Scene<'_>, points: impl Iterator<Item = PointId>) -> Self {
        points.map(|id| &scene.state.points[id]).fold(Self::default(), |latest, point| Self {
            worked: latest.worked.max(worked_at(point)),
            approached: latest.approached.max(point.approached),
        })
    }
}

fn worked_at(point: &PointState) -> Option<Ticks> {
    point.progressed.max(point.reached)
}

/// The claim of a thread's `own` contested points, given the `latest` of all that are contested.
fn claim(scene: Scene<'_>, own: impl Iterator<Item = PointId> + Clone, latest: Latest) -> Claim {
    let (points, own_latest) = (&scene.state.points, Latest::of(scene, own.clone()));
    let is_latest = |own: Option<Ticks>, latest: Option<Ticks>| usize::from(own.is_some() && own == latest);
    let ways = own.clone().filter_map(|id| scene.state.way_to(id));
    Claim {
        // A stray walk outweighs nothing, and a stray deed does not outweigh three points that have been worked at.
        evidence: 2 * own.clone().filter_map(|id| worked_at(&points[id])).count()
            + 3 * is_latest(own_latest.worked, latest.worked)
            // The walks of a player who is lost say nothing of where they want to go.
            + if guide::may_know_the_way(scene) { is_latest(own_latest.approached, latest.approached) } else { 0 },
        spent: own.map(|id| points[id].intrusiveness).sum(),
        nearness: ways.map(|way| -progress::seconds_left(scene, way)).fold(f64::MIN, f64::max),
    }
}

/// A thread's claim to be backed, compared field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Claim {
    evidence: usize,
    /// With no sign from the players, the director keeps to the thread that it has begun on.
    spent: f64,
    nearness: f64,
}
