//! Nobody is stuck in a door that is locked on them, or that someone stands just beyond.

use callboard::Mode;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Play, compile};

#[test]
fn a_walker_who_is_locked_in_a_doorway_steps_out_and_the_door_stays_shut() {
    let mut play = Play::new(&compile(include_str!("../cases/scenes/locked_in_doorway.ron")), 1, Mode::None);
    assert_eq!(play.run(15.0).room_of("ann"), "yard");
    let gate = &play.drama.overview().doors[0];
    assert!(gate.locked && !gate.open);
    assert!(play.run(45.0).drama.has_ended());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whenever_a_door_is_locked_a_walker_can_still_reach_the_room_on_one_side(distance in 0.05..1.0, speed in 0.5..3.0) {
        let mut play = Play::of(&format!(
            r#"include: "std:people", characters: {{"ann": (starts: "west", set: {{"speed": {speed}}})}},
            plot: {{"slam": (when: "near(ann, west_door, {distance})", then: "west_door.open = false; west_door.locked = true")}}"#
        ));
        play.direct("ann", "go_to(middle)", false).run(25.0).direct("ann", "go_to(west)", false).run(25.0);
        prop_assert!(play.first("plot_point", "id", "slam").is_some() || distance < 0.5);
        prop_assert_eq!(play.all("direction_done").len() + play.all("direction_failed").len(), 2);
        prop_assert!(!play.all("direction_done").is_empty());
        prop_assert!((play.character("ann").x - 6.5).abs() > 0.5);
    }
}

#[test]
fn a_follower_gets_past_a_leader_who_has_stopped_just_inside_the_door() {
    let story = compile(
        r#"Story(format: 1, plan: ".w..+..e...",
        legend: {"w": "west", "e": "east"}, rooms: {"west": (), "east": ()},
        characters: {"guide": (starts: "west", mind: (steps: [(until: "at(me, east)", steps: "walk_to(east)"), "idle"])),
            "dog": (starts: "west", mind: (steps: ["wait(10)", "follow(guide)"]))})"#,
    );
    for seed in 1..=5 {
        assert_eq!(Play::new(&story, seed, Mode::None).run(60.0).room_of("dog"), "east", "{seed}");
    }
}
