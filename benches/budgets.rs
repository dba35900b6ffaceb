//! What a game must set aside for Callboard: allocations, the slowest ticks, start-up and memory. Each figure is a line
//! of JSON. It is apart from `ratios` because counting allocations slows whatever makes many.

mod support;

use std::alloc::System;
use std::process::{Command, Stdio};

use callboard::{Attendance, Drama, Mode, Seconds};
use callboard_director::{PlayerModel, Policy, RehearsalRoom, Snapshot};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::{STORY, built_in, moments, timed};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The story whose memory is watched for a day.
const CROWDED: &str = "party";

fn main() {
    let mut ticks = ticks();
    ticks.sort_by(f64::total_cmp);
    report("tick_mean_ms", ticks.iter().sum::<f64>() / ticks.len() as f64 * 1e3);
    report("tick_99.9th_percentile_ms", ticks[ticks.len() * 999 / 1000] * 1e3);
    report("peak_memory_mb", peak_memory());
    let mut drama = Drama::new(&callboard::load(CROWDED).expect("it is built in"), 1, Mode::Predictive);
    let mut held_after = |minutes: usize| {
        (0..minutes).for_each(|_| drop(drama.step(Seconds(60.0))));
        let stats = ALLOCATOR.stats();
        (stats.bytes_allocated - stats.bytes_deallocated) as f64 / 1e6
    };
    report("crowd_heap_after_an_hour_mb", held_after(60));
    report("crowd_heap_after_a_day_mb", held_after(23 * 60));
    report("allocations_in_a_rollout", allocations());
    report("start_up_ms", (0..10).map(|_| start_up()).fold(f64::MAX, f64::min) * 1e3);
}

fn report(name: &str, value: f64) {
    println!("{}", serde_json::json!({"name": name, "value": (value * 1e3).round() / 1e3}));
}

/// The time of every tick of a drama under `predictive`. The drama is played five times, and each tick is given its
/// least time, so that only Callboard's own work counts and not the machine's interruptions.
fn ticks() -> Vec<f64> {
    let story = callboard::load(STORY).expect("it is built in");
    let play = || {
        let (mut drama, mut times) = (Drama::new(&story, 1, Mode::Predictive).attended(Attendance::Person), Vec::new());
        while !drama.has_ended() {
            times.push(timed(|| drama.step(Seconds(0.1))).1);
        }
        times
    };
    (1..5).fold(play(), |least, _| least.into_iter().zip(play()).map(|(one, other)| one.min(other)).collect())
}

/// The mean for futures of two minutes, once the same futures have filled the caches of routes.
fn allocations() -> f64 {
    const FUTURES: usize = 16;
    let story = built_in(STORY);
    let policy = Policy { mode: Mode::Timer, tuning: story.tuning(Mode::Timer) };
    let players: Vec<_> = story.players.iter().map(|&who| PlayerModel::new(&story, who)).collect();
    let snapshots: Vec<_> =
        moments(&story, 10, 120).into_iter().map(|state| Snapshot { state, players: players.clone() }).collect();
    let mut room = RehearsalRoom::default();
    let mut play = || {
        for (snapshot, number) in
            snapshots.iter().flat_map(|snapshot| (0..FUTURES).map(move |number| (snapshot, number)))
        {
            room.begin(&story, snapshot, number);
            let mut rollout = room.resume(&story, &snapshot.players);
            (0..120).for_each(|_| rollout.step(&policy));
        }
    };
    play();
    let region = Region::new(ALLOCATOR);
    play();
    (region.change().allocations + region.change().reallocations) as f64 / (snapshots.len() * FUTURES) as f64
}

/// From starting the command to its exit, having compiled the story and printed its opening.
fn start_up() -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
    timed(|| command.args(["play", "--plain"]).stdin(Stdio::null()).output().expect("the command runs")).1
}

/// The most that this process has had resident, where the system says.
fn peak_memory() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1e3
}
