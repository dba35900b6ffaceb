//! Lending threads changes nothing that happens.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use callboard::{Job, Mode};

use crate::support::Play;

/// Plays the scene with a few commands, and goes back to a save that was made while work was under way.
fn play_on(mut play: Play, mut between_steps: impl FnMut()) -> Vec<serde_json::Value> {
    play.run(1.3).begin("go to the lobby");
    let save = play.drama.save();
    for step in 0..150 {
        play.run(0.7);
        between_steps();
        if step == 20 {
            play.drama.load(&save).unwrap();
        } else if step == 40 {
            play.begin("follow Sally");
        }
    }
    play.events
}

#[test]
fn the_events_are_the_same_whether_jobs_are_done_at_once_elsewhere_late_or_never() {
    let story = callboard::load("haunt-scene").unwrap();
    let unaided = |seed| (seed, play_on(Play::new(&story, seed, Mode::Predictive), || {}));
    let has_a_rehearsal = |events: &[serde_json::Value]| events.iter().any(|event| event["type"] == "decision");
    let (seed, alone) = (1..10).map(unaided).find(|(_, events)| has_a_rehearsal(events)).unwrap();
    let lending = |spawn: Box<dyn Fn(Job) + Send + Sync>| {
        let play = Play::new(&story, seed, Mode::Predictive);
        Play { drama: play.drama.with_threads(spawn), ..play }
    };

    let lent = Arc::new(AtomicUsize::new(0));
    let counter = lent.clone();
    let at_once = move |job: Job| {
        counter.fetch_add(1, Ordering::Relaxed);
        job();
    };
    assert!(play_on(lending(Box::new(at_once)), || {}) == alone);
    assert!(lent.load(Ordering::Relaxed) > 10);
    assert!(play_on(lending(Box::new(|job| drop(std::thread::spawn(job)))), || {}) == alone);
    assert!(play_on(lending(Box::new(drop)), || {}) == alone);

    // A job may come to be done when the work that it was for is over, and other work is on the desk.
    let waiting = Arc::new(Mutex::new(Vec::<Job>::new()));
    let queue = waiting.clone();
    let do_a_stale_one = || {
        let mut jobs = waiting.lock().unwrap();
        if jobs.len() > 3 {
            jobs.remove(0)();
        }
    };
    assert!(play_on(lending(Box::new(move |job| queue.lock().unwrap().push(job))), do_a_stale_one) == alone);
}
