//! The four pressures that shape a conversation group. Each push is how far the character would rather move, in metres.
//!
//! They are all zero in an evenly spaced ring whose neighbours are a personal distance apart, so a group comes to rest.

use std::f64::consts::PI;

use callboard_engine::Scene;
use callboard_model::{CharacterId, EntityId, Id, Progress, Ticks, Vector};

use super::grid::NeighbourGrid;

/// How long someone must have been looking away before the others follow the glance, and how much longer each
/// next member takes, so that heads do not turn as one.
const GLANCE_NOTICED: Ticks = Ticks(5);
const STAGGER: u32 = 2;
/// How far from the middle of a doorway people stand to talk, in metres, which leaves a way past them.
const DOORWAY: f64 = 1.8;
/// How long a walker is held up before others make way.
const STUCK: Ticks = Ticks::from_seconds(2);

fn position(scene: Scene<'_>, who: CharacterId) -> Vector {
    scene.place(who.entity()).position
}

/// The way from `other` to a character. Two who stand on one spot part in ways that differ.
fn away(scene: Scene<'_>, who: CharacterId, other: Vector) -> Vector {
    (position(scene, who) - other).level().unit().unwrap_or_else(|| Vector::heading(who.index() as f64))
}

/// Away from doorways, and from anyone who stands closer than `metres`.
/// Those who are walking by will be gone in a moment, unless they are stuck.
pub fn personal_distance(scene: Scene<'_>, grid: &NeighbourGrid, who: CharacterId, metres: f64) -> Vector {
    let crowds = |&other: &CharacterId| {
        let body = &scene.state.bodies[other];
        other != who && (body.progress != Progress::Walking || body.hindered > STUCK) && scene.has_bulk(other)
    };
    let push = |other: CharacterId| {
        let overlap = metres - position(scene, who).distance(position(scene, other));
        let is_felt = overlap > 0.0 && scene.is_open_between(who.entity(), other.entity());
        is_felt.then(|| away(scene, who, position(scene, other)) * overlap)
    };
    let exits = scene.place(who.entity()).room.map_or(&[][..], |room| &scene.story.map.areas[room].exits);
    let doors = exits.iter().filter(|exit| exit.door.is_some()).map(|exit| scene.story.map.centre(exit.through));
    let from_doors =
        doors.map(|door| away(scene, who, door) * (DOORWAY - position(scene, who).distance(door)).max(0.0));
    grid.within(metres, who)
        .filter(crowds)
        .filter_map(push)
        .chain(from_doors)
        .fold(Vector::ZERO, |sum, push| sum + push)
}

/// Inward, from outside the ring that the group would make if neighbours stood `metres` apart.
pub fn cohesion(scene: Scene<'_>, who: CharacterId, metres: f64) -> Vector {
    let Some(circle) = scene.circle_of(who) else { return Vector::ZERO };
    let ring = metres / (2.0 * libm::sin(PI / circle.size as f64));
    away(scene, who, circle.centre) * (ring - position(scene, who).distance(circle.centre)).min(0.0)
}

/// To the same distance from the centre as the others, and midway between the neighbours on either side.
pub fn equality(scene: Scene<'_>, who: CharacterId) -> Vector {
    let Some(circle) = scene.circle_of(who) else { return Vector::ZERO };
    let outward = away(scene, who, circle.centre);
    let bearing = outward.angle();
    let turn_to = |other: CharacterId| (away(scene, other, circle.centre).angle() - bearing).rem_euclid(2.0 * PI);
    let turns = scene.group_of(who).filter(|&other| other != who).map(turn_to);
    let (ahead, behind) = turns
        .fold((2.0 * PI, 2.0 * PI), |(ahead, behind): (f64, f64), turn| (ahead.min(turn), behind.min(2.0 * PI - turn)));
    let round = outward.turned_right() * (circle.radius * (ahead - behind) / 4.0);
    outward * (circle.radius - position(scene, who).distance(circle.centre)) + round
}

/// Whatever outside the group another member has chosen to look at; or else the speaker, who looks at a listener.
pub fn common_attention(scene: Scene<'_>, who: CharacterId) -> Option<EntityId> {
    let others = scene.group_of(who).filter(|&other| other != who);
    let delay = GLANCE_NOTICED + Ticks(STAGGER * (who.index() % 4) as u32);
    let glance = |other: CharacterId| {
        let gaze =
            scene.state.bodies[other].gaze.filter(|gaze| gaze.is_own && scene.state.now - gaze.since >= delay)?;
        scene.group_of(who).all(|member| member.entity() != gaze.at).then_some(gaze.at)
    };
    let within = match scene.group_speaker(who) {
        Some(speaker) if speaker != who => Some(speaker.entity()),
        Some(_) => scene.state.bodies[who].speech.and_then(|speech| speech.to),
        // In a silence, eyes stay where they are.
        None => scene.state.bodies[who]
            .gaze
            .map(|gaze| gaze.at)
            .filter(|&at| others.clone().any(|other| other.entity() == at)),
    };
    others.clone().find_map(glance).or(within).or_else(|| others.map(CharacterId::entity).next())
}
