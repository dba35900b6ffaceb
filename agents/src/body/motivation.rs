//! Gathering the requests of a mind's running leaves into one motivation for its body.
//!
//! On each channel, requests of a higher priority suppress the rest. Among those left:
//!
//! | Channel | Arbitration |
//! |---|---|
//! | Move | The last destination; with none, the sum of the pushes |
//! | Face | The sum of the directions |
//! | Gaze | The last |
//!
//! Speech is settled as a line starts: see `mind::leaves`.

use callboard_engine::{Locals, Scene};
use callboard_model::{Body, CellId, CharacterId, EntityId, Frame, Leaf, TerrainId, Vector};

use super::grid::NeighbourGrid;
use super::territory;

/// Where a body is asked to go.
#[derive(Clone, Copy, Debug)]
pub struct Destination {
    pub cell: CellId,
    /// It has arrived once it is this near to this entity, in metres.
    pub near: Option<(EntityId, f64)>,
    /// A multiple of its walking speed.
    pub pace: f64,
    /// The terrain that it is not to go round.
    pub braves: Option<TerrainId>,
}

/// What is asked of the feet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footwork {
    pub destination: Option<Destination>,
    /// How far, and which way, it would rather be standing, in metres.
    pub push: Vector,
}

/// One channel's requests of the highest priority so far.
#[derive(Clone, Copy, Debug)]
pub struct Channel<T> {
    priority: i16,
    pub value: T,
}

impl<T: Default> Default for Channel<T> {
    fn default() -> Self {
        Self { priority: i16::MIN, value: T::default() }
    }
}

impl<T: Default> Channel<T> {
    #[inline]
    fn request(&mut self, priority: i16, blend: impl FnOnce(&mut T)) {
        if priority > self.priority {
            *self = Self { priority, value: T::default() };
        }
        if priority == self.priority {
            blend(&mut self.value);
        }
    }
}

/// All that a mind wants of its body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motivation {
    pub movement: Channel<Footwork>,
    pub facing: Channel<Vector>,
    /// What to look at, and whether that is the character's own idea rather than the group's.
    pub gaze: Channel<Option<(EntityId, bool)>>,
    /// A timed leaf has run out, so the mind should think.
    pub is_due: bool,
}

impl Motivation {
    pub fn of(scene: Scene<'_>, who: CharacterId, grid: &NeighbourGrid) -> Self {
        let mut motivation = Self::default();
        for (option, frame) in scene.running(who) {
            motivation.is_due |= frame.expires == scene.state.now || (frame.begun && frame.due == scene.state.now);
            match &option.body {
                Body::Leaf(go @ Leaf::Go { .. }) if frame.begun => {
                    let destination = destination(scene, who, frame, go);
                    motivation.movement.request(frame.priority, |movement| movement.destination = destination);
                }
                Body::Leaf(leaf) => motivation.add_bearing(scene, grid, who, leaf, frame),
                Body::Reasoner(..) => {}
            }
        }
        motivation
    }

    /// Adds a request to face, look or shift, which only a live body heeds.
    fn add_bearing(&mut self, scene: Scene<'_>, grid: &NeighbourGrid, who: CharacterId, leaf: &Leaf, frame: &Frame) {
        let priority = frame.priority;
        let here = scene.place(who.entity()).position;
        let value = |expr| scene.evaluate(expr, &mut Locals::of(&frame.bindings)).finite();
        let toward = |place: Vector| (place - here).level().unit().unwrap_or_default();
        let mut push = |push: Vector| self.movement.request(priority, |movement| movement.push += push);
        match leaf {
            Leaf::Face { target, keeps: true } => {
                let way = scene.entity(value(target)).map(|target| toward(scene.place(target).position));
                self.facing.request(priority, |facing| *facing += way.unwrap_or_default());
            }
            Leaf::LookAt(target) => {
                if let Some(target) = scene.entity(value(target)) {
                    self.gaze.request(priority, |gaze| *gaze = Some((target, true)));
                }
            }
            Leaf::KeepDistance(metres) => push(territory::personal_distance(scene, grid, who, value(metres).0)),
            Leaf::KeepCohesion(metres) => push(territory::cohesion(scene, who, value(metres).0)),
            Leaf::KeepEquality => push(territory::equality(scene, who)),
            Leaf::ShareAttention => {
                let Some(circle) = scene.circle_of(who) else { return };
                self.facing.request(priority, |facing| *facing += toward(circle.centre));
                self.gaze
                    .request(priority, |gaze| *gaze = territory::common_attention(scene, who).map(|at| (at, false)));
            }
            _ => {}
        }
    }
}

/// Where a mind is asking its body to go. That is all of a motivation that a forecast needs: every mind thinks in every
/// step there, so none has to be woken.
#[inline]
pub fn walk_of(scene: Scene<'_>, who: CharacterId) -> Option<Destination> {
    let mut walk = Channel::default();
    for (option, frame) in scene.running(who) {
        if let Body::Leaf(go @ Leaf::Go { .. }) = &option.body
            && frame.begun
        {
            walk.request(frame.priority, |walk| *walk = destination(scene, who, frame, go));
        }
    }
    walk.value
}

#[inline]
fn destination(scene: Scene<'_>, who: CharacterId, frame: &Frame, go: &Leaf) -> Option<Destination> {
    let Leaf::Go { target, within, through, pace, follows } = go else { return None };
    let locals = &mut Locals::of(&frame.bindings);
    let [target, within, through] = [target, within, through].map(|argument| scene.evaluate(argument, locals));
    let target = scene.entity(target)?;
    let way = scene.entity(through).and_then(|way| scene.place(way).cell);
    let cell = frame.spot.or(scene.place(target).cell)?;
    // A follower comes on into their leader's room, though they may be near enough from its doorway.
    let is_left_outside = || scene.story.map.cells[cell].room.is_some() && !scene.is_at(who.entity(), target);
    let may_stop_short = frame.spot.is_none() && !(*follows && is_left_outside());
    Some(Destination {
        cell,
        near: may_stop_short.then_some((target, within.0)),
        pace: *pace,
        braves: way.map(|cell| scene.story.map.cells[cell].terrain),
    })
}
