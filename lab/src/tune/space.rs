//! The settings that a director can have.

use callboard_runtime::{Knob, Tuning};

/// The bases of the Halton sequence, one for each knob in turn.
const PRIMES: [usize; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The same tuning, with a knob at a share of its range, rounded to a number that a writer might type.
pub fn turned(mut tuning: Tuning, knob: &Knob, share: f64) -> Tuning {
    let range = knob.high - knob.low;
    let scale = [1.0, 10.0, 100.0].into_iter().find(|scale| range * scale >= 40.0).unwrap_or(1_000.0);
    let value = ((knob.low + range * share) * scale).round() / scale;
    // A knob takes every value in its own range.
    let _ = tuning.set(knob.name, value.clamp(knob.low, knob.high));
    tuning
}

/// Settings spread evenly over a box about `centre`. The first pass's box is every knob's whole range, and each later
/// one's is half as wide.
pub fn about(centre: Tuning, knobs: &[Knob], pass: usize, count: usize) -> impl Iterator<Item = Tuning> {
    let width = (0..pass).fold(1.0, |width, _| width / 2.0);
    let setting = move |index: usize| {
        knobs.iter().zip(PRIMES.into_iter().cycle()).fold(centre, |tuning, (knob, base)| {
            let now = (centre.get(knob.name).unwrap_or(knob.low) - knob.low) / (knob.high - knob.low);
            let edge = (now - width / 2.0).clamp(0.0, 1.0 - width);
            turned(tuning, knob, edge + width * halton(index, base))
        })
    };
    (1..=count).map(move |index| setting(pass * count + index))
}

/// An index's digits in a base, mirrored about the point. Any run of indices covers 0 to 1 evenly.
fn halton(index: usize, base: usize) -> f64 {
    if index == 0 { 0.0 } else { ((index % base) as f64 + halton(index / base, base)) / base as f64 }
}
