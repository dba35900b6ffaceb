//! The real people whom the exercise tracks, and where they are reckoned to be between its reports.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};
use std::time::Duration;

use callboard_model::{CharacterId, DisMapping, DisName, Seconds, Story, Vector};
use callboard_runtime::{Drama, Input, TrackedBody};

use crate::earth::MapFrame;
use crate::published::full_health;
use crate::wire::{Appearance, Id, Motion};

/// A body is moved once it is out by this many metres, or radians.
const TOLERANCE: f64 = 0.02;

#[derive(Debug, Default)]
pub struct TrackedPeople {
    /// By the id of their character, which outlasts an edit.
    latest: BTreeMap<String, Report>,
    /// The story time that has passed since the link began, and the drama's own time when that was last worked out.
    elapsed: f64,
    last_time: Seconds,
}

#[derive(Debug)]
struct Report {
    entity: Id,
    motion: Motion,
    appearance: Appearance,
    /// When it came, by the wall clock.
    heard: Duration,
    /// What [`TrackedPeople::elapsed`] was then.
    elapsed: f64,
    /// The damage that the drama has been told of.
    told_damage: u32,
}

impl TrackedPeople {
    /// The tracked character who is this entity.
    pub fn known_as(&self, story: &Story, mapping: &DisMapping, entity: Id) -> Option<CharacterId> {
        let is_it = |(who, name): &&(CharacterId, DisName)| match name {
            DisName::Entity(id) => *id == entity,
            DisName::Marking(_) => self.report_of(story, *who).is_some_and(|report| report.entity == entity),
        };
        mapping.tracked.iter().find(is_it).map(|&(who, _)| who)
    }

    /// The tracked character who is this entity, or else the one who has this marking and is no other entity yet.
    pub fn identify(
        &self,
        story: &Story,
        mapping: &DisMapping,
        entity: Id,
        marking: Option<&str>,
    ) -> Option<CharacterId> {
        let is_marked = |(who, name): &&(CharacterId, DisName)| {
            matches!((name, marking), (DisName::Marking(own), Some(marking)) if own.eq_ignore_ascii_case(marking))
                && self.report_of(story, *who).is_none_or(|report| report.appearance.is_gone)
        };
        self.known_as(story, mapping, entity).or_else(|| Some(mapping.tracked.iter().find(is_marked)?.0))
    }

    fn report_of(&self, story: &Story, who: CharacterId) -> Option<&Report> {
        self.latest.get(&story.entities[who.entity()].id)
    }

    pub fn note(&mut self, who: String, entity: Id, mut motion: Motion, appearance: Appearance, heard: Duration) {
        let earlier = self.latest.get(&who);
        motion.reckoning = motion.reckoning.or(earlier.and_then(|earlier| earlier.motion.reckoning));
        let told_damage = earlier.map_or(0, |earlier| earlier.told_damage);
        self.latest.insert(who, Report { entity, motion, appearance, heard, elapsed: self.elapsed, told_damage });
    }

    /// Notes the drama's time. A rewind or a restart does not turn the reckoning back.
    pub fn keep_time(&mut self, time: Seconds) {
        self.elapsed += (time.0 - self.last_time.0).max(0.0);
        self.last_time = time;
    }

    /// What would make the drama agree with the reports.
    pub fn corrections(&mut self, drama: &Drama, mapping: &DisMapping, now: Duration) -> Vec<Input> {
        let (scene, frame) = (drama.scene(), MapFrame::at(mapping.origin));
        let (mut inputs, mut bodies) = (Vec::new(), Vec::new());
        for &(who, _) in &mapping.tracked {
            let id = scene.story.id_of(who.entity());
            let Some(report) = self.latest.get_mut(&id) else { continue };
            report.appearance.is_gone |= now.saturating_sub(report.heard).as_secs_f64() > mapping.timeout.0;
            if report.appearance.damage != report.told_damage {
                report.told_damage = report.appearance.damage;
                inputs.extend(health_of(scene.story, who, report.told_damage));
            }
            if !report.appearance.is_gone {
                let place = frame.on_map(report.place_after((self.elapsed - report.elapsed).min(mapping.timeout.0)));
                bodies.extend(moved(drama, who, place, frame.facing_of(report.motion.orientation)));
            } else if scene.is_present(who.entity()) {
                inputs.push(Input::TakeOff { id });
            }
        }
        inputs.extend((!bodies.is_empty()).then_some(Input::TrackAll { bodies }));
        inputs
    }
}

impl Report {
    /// Dead reckoning, by the algorithm that the report names. A person's turning between reports is left out.
    fn place_after(&self, seconds: f64) -> Vector {
        let Motion { place, velocity, orientation, reckoning } = self.motion;
        let (algorithm, acceleration) = reckoning.filter(|_| !self.appearance.is_frozen).unwrap_or_default();
        let steady = velocity * seconds;
        let accelerated = steady + acceleration * (seconds * seconds / 2.0);
        // 2 to 5 give motion along the Earth's axes, and 6 to 9 along the body's own.
        match algorithm {
            2 | 3 => place + steady,
            4 | 5 => place + accelerated,
            6 | 7 => place + orientation.turn(steady),
            8 | 9 => place + orientation.turn(accelerated),
            _ => place,
        }
    }
}

/// None if the body is there already, or has yet to come onto the map.
fn moved(drama: &Drama, who: CharacterId, place: Vector, facing: f64) -> Option<TrackedBody> {
    let scene = drama.scene();
    let (map, present) = (&scene.story.map, scene.place(who.entity()));
    // On a map of one floor, a tracker's error in height must not lift anyone off it.
    let z = (map.layers > 1).then_some(place.z);
    let gap = present.position.distance(Vector { z: z.unwrap_or(present.position.z), ..place });
    let turn = (facing - scene.state.bodies[who].facing.angle() + PI).rem_euclid(TAU) - PI;
    let is_needed = if present.cell.is_some() { gap.max(turn.abs()) > TOLERANCE } else { map.cell_at(place).is_some() };
    // Millimetres keep a recording small.
    let rounded = |number: f64| (number * 1_000.0).round() / 1_000.0;
    let mut body = TrackedBody::new(scene.story.id_of(who.entity()), [place.x, place.y].map(rounded));
    body.z = z.map(rounded);
    body.facing = Some(rounded(facing));
    is_needed.then_some(body)
}

/// None unless they have the property `health`.
fn health_of(story: &Story, who: CharacterId, damage: u32) -> Option<Input> {
    let (property, full) = full_health(story, who)?;
    let health = full * f64::from(Appearance::DEAD - damage) / f64::from(Appearance::DEAD);
    let name = story.properties[property].id.clone();
    Some(Input::SetProperty { of: story.id_of(who.entity()), name, value: health.into() })
}
