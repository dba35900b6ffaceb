//! Callboard's speed against other ways of doing the same work. `docs/performance.md` has the method and the figures.
//!
//! Each ratio is a line of JSON on standard output, and what lies behind it goes to standard error. Arguments choose
//! the comparisons whose names contain them.

mod conditions;
mod dramas;
mod minds;
mod routes;
mod scale;
#[path = "../support/mod.rs"]
mod support;

use support::timed;

type Comparison = (&'static str, fn() -> f64);

const COMPARISONS: [Comparison; 8] = [
    ("condition_vs_rhai", conditions::against_rhai),
    ("mind_vs_bonsai", minds::against_bonsai),
    ("route_vs_pathfinding", routes::searched),
    ("walked_route_vs_pathfinding", routes::walked),
    ("two_threads_vs_one", dramas::two_threads),
    ("crowd_500_vs_50", scale::crowd),
    ("plot_300_vs_30", scale::plot),
    ("drama_vs_real_time", dramas::against_real_time),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, compare) in COMPARISONS {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            println!("{}", serde_json::json!({"name": name, "ratio": (compare() * 100.0).round() / 100.0}));
        }
    }
}

/// Runs two pieces of work in turn, so that whatever else the machine is doing falls on both. Gives what each gave, and
/// the least time that each took.
fn race<A, B>(rounds: usize, mut ours: impl FnMut() -> A, mut theirs: impl FnMut() -> B) -> ((A, f64), (B, f64)) {
    let mut best = (timed(&mut ours), timed(&mut theirs));
    for _ in 1..rounds {
        best.0.1 = best.0.1.min(timed(&mut ours).1);
        best.1.1 = best.1.1.min(timed(&mut theirs).1);
    }
    best
}
