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
                Body::Leaf(Leaf::Go { target, within, pace, .. }) if frame.begun && frame.priority >= highest => {
                    let locals = &mut Locals::of(&frame.bindings);
                    let Some(target) = scene.entity(scene.evaluate(target, locals)) else { continue };
                    let near = frame.spot.is_none().then(|| (target, scene.evaluate(within, locals).0));
                    let cell = frame.spot.or(scene.place(target).cell);
                    motivation.destination = cell.map(|cell| Destination { cell, near, pace: *pace });
                    highest = frame.priority;
                }
                Body::Leaf(_) => motivation.is_due |= frame.begun && frame.due == scene.state.now,
                Body::Reasoner(..) => {}
            }
        }
        motivation
    }
}
