//! Zones under noisy reports of where people are.

use callboard::{Drama, EventKind, Mode, Seconds};

use super::{hosted, said, stand};
use crate::support;

/// SplitMix64.
struct Noise(u64);

impl Noise {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A position with Gaussian noise of 1 m on each axis, by the polar method.
    #[allow(clippy::disallowed_methods, reason = "the last bit of a logarithm does not matter to a measurement")]
    fn report(&mut self, [x, y]: [f64; 2]) -> [f64; 2] {
        loop {
            let (u, v) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = u * u + v * v;
            if square > 0.0 && square < 1.0 {
                let scale = (-2.0 * square.ln() / square).sqrt();
                return [x + u * scale, y + v * scale];
            }
        }
    }
}

/// What one zone made of many trials.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    false_entries: usize,
    spoiled_trials: usize,
    total_delay: f64,
    worst_delay: f64,
    /// Trials in which it was over a second behind the raw zone.
    late_trials: usize,
}

const TRIALS: u32 = 200;

/// Gives a raw and a default zone, both the square from (10, 10) to (14, 14), the same noisy reports of a true path.
///
/// If the path enters the square, the entry that is in force when it does, or else the next, is the true one, and the
/// delay runs until then. Every other entry is false.
fn measure(seed: u64, seconds: u32, path: impl Fn(f64, f64, f64) -> [f64; 2]) -> [Tally; 2] {
    let square = "corners: [(10, 10), (14, 10), (14, 14), (10, 14)]";
    let story = support::compile(&format!(
        r#"Story(format: 1, plan: ["y{row}", {rows}], legend: {{"y": "yard"}}, rooms: {{"yard": ()}},
        characters: {{"marine": (hosted: true, starts: "yard")}},
        zones: {{"raw": ({square}, smoothing: 0, dwell: 0, margin: 0), "ours": ({square})}})"#,
        row = ".".repeat(23),
        rows = format!("\"{}\",", ".".repeat(24)).repeat(23),
    ));
    let (mut noise, mut tallies) = (Noise(seed), [Tally::default(); 2]);
    for _ in 0..TRIALS {
        let mut drama = Drama::new(&story, 1, Mode::None);
        let (gap, speed) = (noise.between(0.5, 2.0), noise.between(0.8, 1.6));
        let (mut entries, mut is_inside, mut delays, mut crossed) = ([0; 2], [false; 2], [None; 2], None);
        drama.track("marine", [0.5, 0.5], None, None).unwrap();
        drama.step(Seconds(5.0)).unwrap();
        for tick in 0..seconds * 10 {
            let t = f64::from(tick) / 10.0;
            let truth = path(t, gap, speed);
            crossed = crossed.or(truth.iter().all(|axis| (10.0..14.0).contains(axis)).then_some(t));
            drama.track("marine", noise.report(truth), None, None).unwrap();
            for event in drama.step(Seconds(0.1)).unwrap() {
                if let EventKind::Zone { id, inside, .. } = event.kind {
                    let zone = usize::from(id == "ours");
                    is_inside[zone] = inside;
                    entries[zone] += usize::from(inside);
                }
            }
            for (delay, is_inside) in delays.iter_mut().zip(is_inside) {
                *delay = delay.or(crossed.filter(|_| is_inside).map(|crossed| t - crossed));
            }
        }
        for ((tally, entries), delay) in tallies.iter_mut().zip(entries).zip(delays) {
            assert_eq!(delay.is_some(), crossed.is_some(), "a true entry was missed");
            let false_entries = entries - usize::from(crossed.is_some());
            tally.false_entries += false_entries;
            tally.spoiled_trials += usize::from(false_entries > 0);
            tally.late_trials += usize::from(delay.unwrap_or_default() - delays[0].unwrap_or_default() > 1.01);
            tally.total_delay += delay.unwrap_or_default();
            tally.worst_delay = tally.worst_delay.max(delay.unwrap_or_default());
        }
    }
    tallies
}

#[test]
fn tracking_noise_gives_ten_times_fewer_false_entries_for_under_a_second_more() {
    let passing = measure(1, 15, |t, gap, speed| [5.0 + speed * t, 10.0 - gap]);
    let standing = measure(2, 30, |_, gap, _| [12.0, 10.0 - gap]);
    let entering = measure(3, 20, |t, gap, speed| [(5.0 + speed * t).min(10.0 + gap), 12.0]);
    for (name, [raw, ours]) in [("walking past", passing), ("standing outside", standing), ("entering", entering)] {
        println!(
            "{name}: false entries {} raw, {} ours; trials with any, of {TRIALS}: {} raw, {} ours",
            raw.false_entries, ours.false_entries, raw.spoiled_trials, ours.spoiled_trials
        );
        assert!(raw.false_entries >= 10 * ours.false_entries.max(1), "{name}");
    }
    let [raw, ours] = entering.map(|tally| tally.total_delay / f64::from(TRIALS));
    let worst = entering.map(|tally| tally.worst_delay);
    println!("delay: mean {raw:.2} s raw, {ours:.2} s ours; worst {:.1} s raw, {:.1} s ours", worst[0], worst[1]);
    println!("over a second later than raw in {} of {TRIALS} trials", entering[1].late_trials);
    assert!(ours - raw <= 1.0);
}

#[test]
fn tracking_noise_from_a_patrol_in_the_street_does_not_start_her_rant() {
    let mut noise = Noise(4);
    for seed in 0..50 {
        let mut play = hosted(seed);
        for tick in 0..130 {
            stand(&mut play, noise.report([2.0 + 0.13 * f64::from(tick), 3.5]), 0.1);
        }
        assert_eq!(said(&play), []);
    }
}
