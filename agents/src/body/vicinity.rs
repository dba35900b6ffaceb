//! Finding who is near whom, without trying everyone.

use callboard_engine::Scene;
use callboard_model::*;

/// The side of a square, in metres: more than anyone heeds others at, with what they can move in a tick.
const SIDE: f64 = 4.0;
/// With no more people than this, it is quicker to try them all.
const FEW: usize = 32;

/// Where everyone was as a tick began.
#[derive(Debug, Default)]
pub struct Vicinity {
    /// By row, then column.
    people: Vec<((i32, i32), CharacterId)>,
}

fn square(position: Vector) -> (i32, i32) {
    ((position.y / SIDE).floor() as i32, (position.x / SIDE).floor() as i32)
}

impl Vicinity {
    pub fn update(&mut self, scene: Scene<'_>) {
        if self.people.len() != scene.story.characters.len() {
            self.people = scene.story.characters.ids().map(|who| ((0, 0), who)).collect();
        }
        if self.people.len() > FEW {
            self.people.iter_mut().for_each(|(place, who)| *place = square(scene.place(who.entity()).position));
            // Nearly in order already, which this sort makes use of.
            self.people.sort();
        }
    }

    /// Everyone within three metres of a place, and some who are further.
    fn around(&self, position: Vector) -> impl Iterator<Item = CharacterId> {
        let ((row, column), is_crowd) = (square(position), self.people.len() > FEW);
        let strip = move |down: i32| {
            let [first, last] = [-1, 1].map(|across| (row.saturating_add(down), column.saturating_add(across)));
            let from =
                &self.people[if is_crowd { self.people.partition_point(|&(place, _)| place < first) } else { 0 }..];
            from.iter().take_while(move |&&(place, _)| !is_crowd || place <= last).map(|&(_, who)| who)
        };
        (if is_crowd { -1..2 } else { 0..1 }).flat_map(strip)
    }

    /// Everyone within this many metres of a place, and some who are further.
    pub fn within(&self, metres: f64, position: Vector) -> impl Iterator<Item = CharacterId> {
        let everyone = (metres > SIDE - 1.0).then(|| self.people.iter().map(|&(_, who)| who));
        let near = everyone.is_none().then(|| self.around(position));
        everyone.into_iter().flatten().chain(near.into_iter().flatten())
    }
}
