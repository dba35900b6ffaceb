//! The map's place on the Earth. DIS measures from the Earth's centre, in metres, along axes that turn with it.

use callboard_model::{DisOrigin, Vector};

/// The map as a plane that touches the Earth at its origin.
pub struct MapFrame {
    origin: Vector,
    /// The map's axes, as directions on the Earth.
    x: Vector,
    y: Vector,
    z: Vector,
}

impl MapFrame {
    pub fn at(DisOrigin { latitude, longitude, height, bearing }: DisOrigin) -> Self {
        let [latitude, longitude, bearing] = [latitude, longitude, bearing].map(f64::to_radians);
        let (x, y, z) = dis_rs::utils::geodetic_lla_to_ecef(latitude, longitude, height);
        let outward = Vector::heading(longitude);
        let pole = Vector { z: 1.0, ..Vector::ZERO };
        let up = outward * libm::cos(latitude) + pole * libm::sin(latitude);
        let north = pole * libm::cos(latitude) - outward * libm::sin(latitude);
        let east = cross(north, up);
        let (sin, cos) = libm::sincos(bearing);
        // The map's `y` grows down the page.
        Self { origin: Vector { x, y, z }, x: east * cos - north * sin, y: (north * cos + east * sin) * -1.0, z: up }
    }

    pub fn on_map(&self, place: Vector) -> Vector {
        let offset = place - self.origin;
        Vector { x: offset.dot(self.x), y: offset.dot(self.y), z: offset.dot(self.z) }
    }

    pub fn on_earth(&self, place: Vector) -> Vector {
        self.origin + self.x * place.x + self.y * place.y + self.z * place.z
    }

    /// Which way a body faces on the map, in radians.
    pub fn facing_of(&self, orientation: Orientation) -> f64 {
        let [ahead, ..] = orientation.axes();
        libm::atan2(ahead.dot(self.y), ahead.dot(self.x))
    }

    /// Of someone who stands upright, and faces this way on the map.
    pub fn orientation_of(&self, facing: Vector) -> Orientation {
        let facing = Vector::heading(facing.angle());
        let ahead = self.x * facing.x + self.y * facing.y;
        let down = self.z * -1.0;
        Orientation {
            psi: ahead.angle(),
            theta: -libm::asin(ahead.z.clamp(-1.0, 1.0)),
            phi: libm::atan2(cross(down, ahead).z, down.z),
        }
    }
}

/// The standard's Euler angles, in radians: the turns that take the Earth's axes to a body's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Orientation {
    pub psi: f64,
    pub theta: f64,
    pub phi: f64,
}

impl Orientation {
    /// Ahead, to the right and down, as directions on the Earth.
    fn axes(self) -> [Vector; 3] {
        let level = Vector::heading(self.psi);
        let ahead = level * libm::cos(self.theta) + Vector { z: -libm::sin(self.theta), ..Vector::ZERO };
        let right = Vector { x: -level.y, y: level.x, z: 0.0 };
        let down = cross(ahead, right);
        let (sin, cos) = libm::sincos(self.phi);
        [ahead, right * cos + down * sin, down * cos - right * sin]
    }

    /// A vector that is measured along a body's axes, as measured along the Earth's.
    pub fn turn(self, vector: Vector) -> Vector {
        let [ahead, right, down] = self.axes();
        ahead * vector.x + right * vector.y + down * vector.z
    }
}

fn cross(one: Vector, other: Vector) -> Vector {
    Vector {
        x: one.y * other.z - one.z * other.y,
        y: one.z * other.x - one.x * other.z,
        z: one.x * other.y - one.y * other.x,
    }
}
