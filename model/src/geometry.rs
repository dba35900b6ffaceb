//! Points and displacements, in metres. `z` is up.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A position, or the displacement between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0, z: 0.0 };

    /// The level unit vector at an angle in radians: 0 along +x, turning toward +y.
    pub fn heading(angle: f64) -> Self {
        Self { x: libm::cos(angle), y: libm::sin(angle), z: 0.0 }
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same, seen from above.
    #[inline]
    pub fn level(self) -> Self {
        Self { z: 0.0, ..self }
    }

    /// A quarter turn toward +y from +x, which is to the right on a floor plan.
    #[inline]
    pub fn turned_right(self) -> Self {
        Self { x: -self.y, y: self.x, z: self.z }
    }

    /// The unit vector this way, unless this is too short to point anywhere.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-9).then(|| self * (1.0 / length))
    }

    /// The least distance from this point to the segment between two others.
    #[inline]
    pub fn distance_to_segment(self, start: Self, end: Self) -> f64 {
        let along = end - start;
        let squared = along.dot(along);
        let share = if squared > 0.0 { ((self - start).dot(along) / squared).clamp(0.0, 1.0) } else { 0.0 };
        self.distance(start + along * share)
    }

    /// Whether the square of that distance is within a limit, for points on the level. Most are ruled out with no division.
    #[inline]
    pub fn is_beside_segment(self, start: Self, end: Self, squared_limit: f64) -> bool {
        /// Keeps rounding from ruling out a point that is just at the limit.
        const LEEWAY: f64 = 1.001;
        let along = end - start;
        let across = (self - start).dot(along.turned_right());
        across * across <= LEEWAY * squared_limit * along.dot(along)
            && self.distance_to_segment(start, end) <= squared_limit.sqrt()
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
