//! One unattended playthrough.

use std::ops::ControlFlow;

use callboard_runtime::{Drama, Event, EventKind, Seconds};

use crate::{DEFAULT_HINTS, Habit, TestPlayer};

/// How often test players look at the world.
const GLANCE: Seconds = Seconds(1.0);

/// Plays a fresh drama to its ending or for `limit`, with a test player in each player's place. Shows `watch` every
/// event, and stops early if it says to.
pub fn play_through(
    drama: &mut Drama,
    habit: Habit,
    seed: u64,
    limit: Seconds,
    watch: impl FnMut(&Event) -> ControlFlow<()>,
) {
    play_taking_hints(drama, habit, DEFAULT_HINTS, seed, limit, watch);
}

/// The same, with players who take this share of hints.
pub fn play_taking_hints(
    drama: &mut Drama,
    habit: Habit,
    hints: f64,
    seed: u64,
    limit: Seconds,
    mut watch: impl FnMut(&Event) -> ControlFlow<()>,
) {
    let ids = drama.story().players();
    // Spread out, so that one run's second player is not the next run's first.
    let seeds = (0..).map(|index: u64| seed.wrapping_add(index << 40));
    let mut players: Vec<_> =
        ids.iter().zip(seeds).map(|(id, seed)| (id, TestPlayer::new(habit, seed).taking_hints(hints))).collect();
    let mut time = Seconds(0.0);
    loop {
        let (events, now) = (drama.step(time).unwrap_or_default(), drama.now());
        time = Seconds((limit.0 - now.0).min(GLANCE.0));
        if events.iter().try_for_each(&mut watch).is_break() || drama.has_ended() || time.0 < 0.1 - 1e-9 {
            return;
        }
        for (id, test_player) in &mut players {
            let is_hint = |event: &Event| {
                matches!(event.kind, EventKind::Narration { toward: Some(_), .. }) && event.witnesses.contains(id)
            };
            if let Ok(mut player) = drama.player(Some(id))
                && (events.iter().any(is_hint) || test_player.is_ready(now, player.is_busy()))
                && let Some(act) = test_player.decide(&player.view())
            {
                player.act(&act);
            }
        }
    }
}
