//! From what was seen in some plays to what the director should suppose of the next player.

use callboard_runtime::{PlayRecord, PlayerTraits, Suppositions};

/// The confidences that are tried.
pub const CONFIDENCES: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// How many cases the story's own suppositions count as, so that a few plays cannot swing them far.
const OWN_WEIGHT: f64 = 4.0;

/// The story's `own` suppositions, moved toward what the plays show. Whatever they do not show is left as it was.
pub fn to_plays(own: &Suppositions, seen: &PlayRecord) -> Suppositions {
    let mean = |before: f64, sum: f64, cases: f64| (before * OWN_WEIGHT + sum) / (OWN_WEIGHT + cases);
    let share = |before: f64, yes: f64, no: f64| to_places(2, mean(before, yes, yes + no)).clamp(0.01, 0.99);
    let seconds = |seconds: f64| to_places(1, seconds).clamp(0.1, 3600.0);
    let traits = PlayerTraits {
        hesitation: own.traits.hesitation.map(|own| seconds(mean(own, seen.pauses, seen.commands))),
        pace: seconds(mean(own.traits.pace, seen.step_seconds, seen.steps)),
        hints: share(own.traits.hints, seen.hints.yes, seen.hints.no),
        competence: share(own.traits.competence, seen.competence.yes, seen.competence.no),
        insight: share(own.traits.insight, seen.insight.yes, seen.insight.no),
        ..own.traits
    };
    let priors: f64 = own.styles.iter().map(|(_, prior)| prior).sum();
    let style = |(index, (id, prior)): (usize, &(String, f64))| {
        let commands = seen.styles.get(index).copied().unwrap_or_default();
        (id.clone(), to_places(3, mean(prior / priors, commands, seen.commands)).max(0.001))
    };
    Suppositions { traits, styles: own.styles.iter().enumerate().map(style).collect() }
}

pub fn with_confidence(fitted: &Suppositions, confidence: f64) -> Suppositions {
    Suppositions { traits: PlayerTraits { confidence, ..fitted.traits }, styles: fitted.styles.clone() }
}

/// What is judged is then exactly what is printed.
fn to_places(places: u32, number: f64) -> f64 {
    let scale = f64::from(10_i32.pow(places));
    (number * scale).round() / scale
}
