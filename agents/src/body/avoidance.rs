//! Getting past other people: round their groups, to the right of those who come the other way, and behind those
//! who are going the same way.

use std::sync::LazyLock;

use callboard_engine::{Circle, Scene};
use callboard_model::{CellId, CharacterId, Place, Ticks, Vector};

use super::footing::Footing;
use super::grid::NeighbourGrid;

/// How close two people's middles may come, in metres.
const SEPARATION: f64 = 0.45;
/// How far off others are taken into account, in metres, and how far ahead a collision is, in seconds.
const AWARENESS: f64 = 3.0;
const FORESIGHT: f64 = 1.5;
/// How far outside its members' ring a walker keeps from a group, in metres.
pub const BERTH: f64 = 0.55;
/// How much further the floor must reach for there to be room to pass on that side, in metres.
const ELBOW: f64 = 0.35;
/// Someone who has been held up for this long begins to squeeze past, and after twice as long needs no room at all,
/// so that no jam lasts.
pub const PATIENCE: Ticks = Ticks(60);
/// The turns that a walker considers, in radians to the right. A turn to the left costs a little more.
const TURNS: [f64; 11] = [0.0, 0.25, -0.25, 0.5, -0.5, 0.85, -0.85, 1.2, -1.2, 1.6, -1.6];
const LEFT_PENALTY: f64 = 1.4;
/// The sine and cosine of each.
static TURN_SINES: LazyLock<[(f64, f64); TURNS.len()]> =
    LazyLock::new(|| TURNS.map(|turn| (libm::sin(turn), libm::cos(turn))));

#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub who: CharacterId,
    position: Vector,
    /// In metres a second.
    velocity: Vector,
}

/// Finds those who are near enough to matter.
pub fn gather(scene: Scene<'_>, grid: &NeighbourGrid, who: CharacterId, neighbours: &mut Vec<Neighbour>) {
    let here = scene.place(who.entity()).position;
    let neighbour = |other: CharacterId| {
        let Place { position, previous, .. } = *scene.place(other.entity());
        let is_near = (position - here).level().length() < AWARENESS && (position.z - here.z).abs() < 1.5;
        (is_near && other != who && scene.has_bulk(other)).then(|| Neighbour {
            who: other,
            position: position.level(),
            velocity: (position - previous).level() * f64::from(Ticks::SECOND.0),
        })
    };
    neighbours.clear();
    if scene.has_bulk(who) {
        neighbours.extend(grid.within(AWARENESS, who).filter_map(neighbour));
    }
}

/// The way toward `aim`, bent to pass outside any group in between that there is room to go round.
pub fn round_groups(footing: &Footing<'_>, aim: Vector, circles: impl Iterator<Item = Circle>) -> Option<Vector> {
    let here = footing.position.level();
    let aim = aim.level();
    let straight = (aim - here).unit()?;
    let length = here.distance(aim);
    let is_in_the_way = |circle: &Circle| {
        let centre = circle.centre.level();
        let reach = circle.radius + BERTH;
        (centre - here).dot(centre - here) < (length + reach) * (length + reach)
            && (circle.centre.z - footing.position.z).abs() < 1.5
            && (centre - here).dot(straight) > 0.0
            && centre.distance_to_segment(here, aim) < reach
    };
    let nearest =
        circles.filter(is_in_the_way).min_by(|a, b| a.centre.distance(here).total_cmp(&b.centre.distance(here)));
    let Some((circle, inward)) = nearest.and_then(|circle| Some((circle, (circle.centre.level() - here).unit()?)))
    else {
        return Some(straight);
    };
    let reach = circle.radius + BERTH;
    let distance = circle.centre.level().distance(here);
    let sine = (reach / distance).min(1.0);
    let shorter = if straight.dot(inward.turned_right()) >= 0.0 { 1.0 } else { -1.0 };
    let has_room = |&side: &f64| {
        let beside = circle.centre.level() + straight.turned_right() * (side * (reach + ELBOW));
        footing
            .walkable
            .map
            .cell_at(Vector { z: footing.position.z, ..beside })
            .is_some_and(|cell| footing.walkable.can_stand(cell))
    };
    let tangent = |side: f64| inward * (1.0 - sine * sine).sqrt() + inward.turned_right() * (side * sine);
    Some([shorter, -shorter].into_iter().find(has_room).map_or(straight, tangent))
}

/// What a walker would like to do in this tick.
pub struct Wish {
    /// A level unit vector.
    pub way: Vector,
    /// In metres.
    pub stride: f64,
    /// The dearest ground that it will step on.
    pub toll: f64,
    /// How long it has been held up.
    pub hindered: Ticks,
}

/// The step that best trades the wish against the risk of bumping into someone. None if it is best to stand still.
pub fn best_step(footing: &Footing<'_>, wish: &Wish, neighbours: &[Neighbour]) -> Option<(CellId, Vector)> {
    if neighbours.is_empty() {
        return footing.after_sliding(wish.way * wish.stride, wish.toll);
    }
    let squeeze = f64::from((wish.hindered - PATIENCE).0) / f64::from(PATIENCE.0);
    let here = footing.position.level();
    let room = SEPARATION * (1.0 - squeeze).max(0.0);
    let mut best = (1.2, None);
    for ((sine, cosine), pace) in TURN_SINES.iter().flat_map(|&turn| [(turn, 1.0), (turn, 0.45)]) {
        let way = (wish.way * cosine + wish.way.turned_right() * sine) * pace;
        let detour = way.distance(wish.way) * if sine < 0.0 { LEFT_PENALTY } else { 1.0 } * 0.6;
        if detour >= best.0 {
            continue;
        }
        let Some((cell, position)) = footing.after_sliding(way * wish.stride, wish.toll) else { continue };
        let step = position.level() - here;
        let bumps =
            |other: &Neighbour| position.level().distance(other.position) < room.min(here.distance(other.position));
        let velocity = step * f64::from(Ticks::SECOND.0);
        let risk = neighbours
            .iter()
            .map(|other| risk(other.position - here, other.velocity - velocity, room))
            .fold(0.0, f64::max);
        let cost = detour.max(0.6 * (step * (1.0 / wish.stride)).distance(wish.way)) + risk;
        if cost < best.0 && !neighbours.iter().any(bumps) {
            best = (cost, Some((cell, position)));
        }
    }
    best.1
}

/// From 0, if someone at this offset and relative velocity will pass well clear, to 1, if they are about to be hit.
fn risk(offset: Vector, velocity: Vector, room: f64) -> f64 {
    let closing = -offset.dot(velocity);
    if closing <= 0.0 || room <= 0.0 {
        return 0.0;
    }
    let time = closing / velocity.dot(velocity);
    let miss = (offset + velocity * time).length();
    (1.0 - time / FORESIGHT).max(0.0) * (1.0 - miss / (room * 1.4)).max(0.0).sqrt()
}

/// Whether a walker is only waiting behind others who are going its way.
pub fn is_queueing(here: Vector, way: Vector, neighbours: &[Neighbour]) -> bool {
    let is_just_ahead = |other: &&Neighbour| {
        (other.position - here.level()).dot(way) > 0.0 && other.position.distance(here.level()) < SEPARATION * 1.6
    };
    neighbours.iter().filter(is_just_ahead).any(|other| other.velocity.dot(way) > 0.1)
}
