//! What a game must set aside for Callboard: allocations, the slowest ticks, start-up and memory. Each figure is a line
//! of JSON. It is apart from `ratios` because counting allocations slows whatever makes many. Given a story, it times only
//! the ticks, for an hour or for the number of minutes that follows it.

mod support;

use std::alloc::System;
use std::process::{Command, Stdio};
use std::sync::mpsc;

use callboard::{Attendance, Drama, Job, Mode, Seconds, Story};
use callboard_agents::Company;
use callboard_compiler::Source;
use callboard_director::{Groundwork, PlayerModel, Policy, RehearsalRoom, Snapshot};
use callboard_engine::{Detail, Workspace, World, opening_state};
use callboard_model::VariableId;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::{STORY, built_in, compile, moments, timed};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The story whose memory is watched for a day.
const CROWDED: &str = "party";

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let story = arguments.next();
    let minutes = arguments.next().map_or(60.0, |minutes| minutes.parse().expect("a number of minutes"));
    report_ticks(story.as_deref().unwrap_or(STORY), Seconds(minutes * 60.0));
    if story.is_some() {
        return;
    }
    report("weighted_choice_us", weighted_choice() * 1e6);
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

fn report_ticks(story: &str, longest: Seconds) {
    let story = callboard::load(story).unwrap_or_else(|error| panic!("{error}"));
    for (name, has_threads) in [("tick", false), ("tick_with_threads", true)] {
        let play = || ticks(&story, longest, has_threads);
        let mut least = (1..5).fold(play(), |least, _| least.into_iter().zip(play()).map(|(a, b)| a.min(b)).collect());
        least.sort_by(f64::total_cmp);
        report(&format!("{name}_mean_ms"), least.iter().sum::<f64>() / least.len() as f64 * 1e3);
        report(&format!("{name}_99.9th_percentile_ms"), least[least.len() * 999 / 1000] * 1e3);
        report(&format!("{name}_slowest_ms"), least[least.len() - 1] * 1e3);
    }
}

/// The time of every tick of a drama under `predictive`. Each is given its least time over five plays, so that only
/// Callboard's own work counts and not the machine's interruptions. Lent work is done between ticks and is not timed, as
/// it would be done by another thread while a game waited for its next tick.
fn ticks(story: &Story, longest: Seconds, has_threads: bool) -> Vec<f64> {
    let (lent, jobs) = mpsc::channel::<Job>();
    let (mut drama, mut times) = (Drama::new(story, 1, Mode::Predictive).attended(Attendance::Person), Vec::new());
    if has_threads {
        drama = drama.with_threads(move |job| drop(lent.send(job)));
    }
    while !drama.has_ended() && drama.now() < longest {
        times.push(timed(|| drama.step(Seconds(0.1))).1);
        jobs.try_iter().for_each(|job| job());
    }
    times
}

/// The seconds that a mind takes to choose among six drives by weight, and act on one. `soar.py` times Soar at the same.
fn weighted_choice() -> f64 {
    const CHOICES: usize = 500_000;
    let listed = |entry: fn(usize) -> String| (1..=6).map(entry).collect::<Vec<_>>().join(", ");
    let levels = listed(|drive| format!(r#""drive_{drive}": 0.{drive}"#));
    let options = listed(|drive| format!(r#"(weight: "drive_{drive}", steps: "deeds += 1")"#));
    let story = compile(&Source::Text(format!(
        r#"Story(format: 1, plan: "r", legend: {{"r": "here"}}, rooms: {{"here": ()}}, variables: {{"deeds": 0, {levels}}},
        characters: {{"agent": (starts: "here", mind: [{options}])}})"#
    )));
    let (mut workspace, mut company) = (Workspace::default(), Company::default());
    let mut state = opening_state(&story, 1, Attendance::Nobody, &mut workspace);
    let world = &mut World::new(&story, &mut state, &mut workspace, Detail::Forecast);
    let mut choose = |_| {
        world.advance_clock();
        world.wake_everyone();
        company.think(world);
    };
    let least = (0..5).map(|_| timed(|| (0..CHOICES).for_each(&mut choose)).1).fold(f64::MAX, f64::min);
    assert_eq!(world.state.variables[VariableId::new(0)].0, 5.0 * CHOICES as f64);
    least / CHOICES as f64
}

/// The mean for futures of two minutes, once the same futures have filled the caches of routes.
fn allocations() -> f64 {
    const FUTURES: usize = 16;
    let story = built_in(STORY);
    let policy = Policy { mode: Mode::Timer, tuning: story.tuning(Mode::Timer) };
    let players: Vec<_> = story.players.iter().map(|&who| PlayerModel::new(&story, who)).collect();
    let snapshots: Vec<_> =
        moments(&story, 10, 120).into_iter().map(|state| Snapshot { state, players: players.clone() }).collect();
    let mut room = RehearsalRoom::new(&Groundwork::of(&story));
    let mut play = || {
        for (snapshot, number) in
            snapshots.iter().flat_map(|snapshot| (0..FUTURES).map(move |number| (snapshot, number)))
        {
            room.begin(&story, snapshot, number, snapshot.state.in_play.iter().copied());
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
