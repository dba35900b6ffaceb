//! Gathering a mind's requests into one motivation for its body.

use callboard_engine::{Locals, Scene};
use callboard_model::*;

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

/// All that a mind wants of its body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motivation {
    pub destination: Option<Destination>,
    /// A timed leaf has run out, so the mind should think.
    pub is_due: bool,
}

impl Motivation {
    /// On each channel, the request of the highest priority wins.
    #[inline]
    pub fn of(scene: Scene<'_>, who: CharacterId) -> Self {
        let (mut motivation, mut highest) = (Self::default(), i16::MIN);
        for (option, frame) in scene.running(who) {
            motivation.is_due |= frame.expires == scene.state.now;
            match &option.body {
                Body::Leaf(Leaf::Go { target, within, pace, through, .. })
                    if frame.begun && frame.priority >= highest =>
                {
                    let locals = &mut Locals::of(&frame.bindings);
                    let Some(target) = scene.entity(scene.evaluate(target, locals)) else { continue };
                    let near = frame.spot.is_none().then(|| (target, scene.evaluate(within, locals).0));
                    let cell = frame.spot.or(scene.place(target).cell);
                    let way = scene.entity(scene.evaluate(through, locals)).and_then(|way| scene.place(way).cell);
                    let braves = way.map(|cell| scene.story.map.cells[cell].terrain);
                    motivation.destination = cell.map(|cell| Destination { cell, near, pace: *pace, braves });
                    highest = frame.priority;
                }
                Body::Leaf(_) => motivation.is_due |= frame.begun && frame.due == scene.state.now,
                Body::Reasoner(..) => {}
            }
        }
        motivation
    }
}
