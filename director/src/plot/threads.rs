//! Choosing among several sought endings. An ending's thread is the points that lead to it.

use callboard_engine::{Scene, World};
use callboard_model::{Aim, PlotPoint, PointId, PointState, PointStatus, State, Story, Table, Ticks};

use crate::directing::guide;
use crate::ways::progress;

/// The endings that the director seeks, and that can still happen.
pub fn sought_endings<'a>(story: &'a Story, state: &'a State) -> impl Iterator<Item = PointId> + 'a {
    story.plot.entries().filter_map(|(id, point)| {
        let progress = PointState { is_set_aside: false, ..state.points[id] };
        (point.ending && point.aim_now(&progress) == Aim::Seek && progress.status != PointStatus::Closed).then_some(id)
    })
}

/// Marks a point, and every point that can come before it.
pub fn leading_to(story: &Story, id: PointId) -> Table<PointId, bool> {
    marked_from(story, id, |point| point.after.iter().chain(&point.after_any).copied().collect())
}

/// Marks a point, and every point that must come before it.
pub fn required_by(story: &Story, id: PointId) -> Table<PointId, bool> {
    marked_from(story, id, |point| point.after.clone())
}

fn marked_from(story: &Story, id: PointId, earlier: impl Fn(&PlotPoint) -> Vec<PointId>) -> Table<PointId, bool> {
    let (mut marks, mut unseen) = (story.plot.map(|_| false), vec![id]);
    while let Some(id) = unseen.pop() {
        if !std::mem::replace(&mut marks[id], true) {
            unseen.extend(earlier(&story.plot[id]));
        }
    }
    marks
}

/// Backs the thread that the players are following, and sets aside the points that lead only to other endings, or to
/// sought endings that can no longer happen.
pub fn back_one(world: &mut World<'_>) {
    let story = world.story;
    let is_or_was_sought = |&id: &PointId| {
        story.plot[id].ending && (story.plot[id].aim == Aim::Seek || world.state.points[id].adopted.is_some())
    };
    if !world.is_time_for(Ticks::SECOND) || story.plot.ids().filter(is_or_was_sought).nth(1).is_none() {
        return;
    }
    let all: Vec<_> = story.plot.ids().filter(is_or_was_sought).map(|id| (id, leading_to(story, id))).collect();
    let living: Vec<_> = sought_endings(story, world.state).collect();
    let threads: Vec<_> = all.iter().filter(|(ending, _)| living.contains(ending)).map(|(_, thread)| thread).collect();
    let is_contested = |id: PointId| threads.iter().any(|it| it[id]) && !threads.iter().all(|it| it[id]);
    let claims = threads.iter().map(|&thread| (claim(world.scene(), thread, is_contested), thread));
    let backed = claims.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, thread)| thread);
    for id in story.plot.ids() {
        world.state.points[id].is_set_aside = backed.is_some_and(|it| !it[id]) && all.iter().any(|(_, it)| it[id]);
    }
}

fn claim(scene: Scene<'_>, thread: &Table<PointId, bool>, is_contested: impl Fn(PointId) -> bool) -> Claim {
    let points = &scene.state.points;
    let contested = || scene.story.plot.ids().filter(|&id| is_contested(id));
    let own = || contested().filter(|&id| thread[id]);
    let has_latest = |time: &dyn Fn(PointId) -> Option<Ticks>| {
        usize::from(own().filter_map(time).max().is_some_and(|it| Some(it) == contested().filter_map(time).max()))
    };
    let worked_at = |id: PointId| points[id].progressed.max(points[id].reached);
    let ways = own().filter_map(|id| scene.state.way_to(id));
    Claim {
        // A stray walk outweighs nothing, and a stray deed does not outweigh three points that have been worked at.
        evidence: 2 * own().filter_map(worked_at).count()
            + 3 * has_latest(&worked_at)
            // The walks of a player who is lost say nothing of where they want to go.
            + if guide::may_know_the_way(scene) { has_latest(&|id| points[id].approached) } else { 0 },
        spent: own().map(|id| points[id].intrusiveness).sum(),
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
