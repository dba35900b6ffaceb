//! What walkers have to steer among.

use callboard_engine::{Circle, Scene};
use callboard_model::{CharacterId, Vector};

use super::avoidance::Neighbour;
use super::grid::NeighbourGrid;

/// Storage for moving bodies, reused from step to step.
#[derive(Debug, Default)]
pub struct Surroundings {
    pub grid: NeighbourGrid,
    /// Each group, by one of its members, from north to south.
    circles: Vec<(CharacterId, Circle)>,
    /// The radius of the largest, in metres.
    widest: f64,
    /// The positions and velocities of those near the body in hand.
    pub neighbours: Vec<Neighbour>,
}

impl Surroundings {
    pub fn update(&mut self, scene: Scene<'_>) {
        self.grid.update(scene);
        self.circles.clear();
        self.circles.extend(scene.groups().filter_map(|member| Some((member, scene.circle_of(member)?))));
        self.circles.sort_by(|(_, one), (_, other)| one.centre.y.total_cmp(&other.centre.y));
        self.widest = self.circles.iter().map(|(_, circle)| circle.radius).fold(0.0, f64::max);
    }

    /// Every group that comes within so many metres of a place, and some that are further.
    pub fn circles_within(&self, metres: f64, place: Vector) -> &[(CharacterId, Circle)] {
        let north_of = |y: f64| self.circles.partition_point(|(_, circle)| circle.centre.y < y);
        &self.circles[north_of(place.y - metres - self.widest)..north_of(place.y + metres + self.widest)]
    }
}
