//! Going back: bookmarks, a drama's history, and undo.

use callboard::{Drama, Mode, Seconds};
use proptest::prelude::*;

use crate::support::{play_session, story};

fn haunt_scene(director: Mode) -> Drama {
    Drama::new(&callboard::load("haunt-scene").unwrap(), 1, director)
}

#[test]
fn a_copy_taken_in_mid_forecast_resumes_the_right_future() {
    let mut drama = haunt_scene(Mode::Predictive);
    // Thirteen ticks apart, so that they fall in every part of a forecast.
    let (mut copies, mut steps) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        copies.push(drama.bookmark());
        steps.push(drama.step(Seconds(1.3)).unwrap());
    }
    let forecasts = steps.iter().flatten().filter(|event| matches!(event.kind, callboard::EventKind::Forecast { .. }));
    assert!(forecasts.count() >= 2);
    // Backwards, so that whatever a copy leaves behind is always that of some other moment.
    for (index, copy) in copies.iter().enumerate().rev() {
        drama.go_back(copy);
        for expected in steps[index..].iter().take(4) {
            assert_eq!(drama.step(Seconds(1.3)).unwrap(), *expected, "from copy {index}");
        }
    }
}

const COMMANDS: [&str; 6] = ["go to the lobby", "follow Sally", "appear", "frobnicate", "go to the kitchen", "again"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_moment_of_a_history_comes_back_exactly_with_the_fewest_bookmarks(
        plays in prop::collection::vec((0..COMMANDS.len(), 0..400u32, prop::option::weighted(0.3, any::<prop::sample::Index>())), 1..12),
        visits in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let mut drama = haunt_scene(Mode::Timer);
        drama.step(Seconds(0.0)).unwrap();
        drama.keep_history(0);
        let mut moments = vec![(drama.history().now(), drama.save())];
        for (command, ticks, rewind) in plays {
            if let Some(rewind) = rewind {
                moments.truncate(rewind.index(moments.len()) + 1);
                drama.go_to(moments.last().unwrap().0);
            }
            drama.player(None).unwrap().command(COMMANDS[command]);
            (0..=ticks).for_each(|_| drop(drama.step(Seconds(0.1))));
            moments.push((drama.history().now(), drama.save()));
            prop_assert!(drama.history().bookmark_count() <= 3);
        }
        for (moment, save) in visits.iter().map(|visit| visit.get(&moments)) {
            drama.go_to(*moment);
            prop_assert!(drama.save() == *save, "{moment:?} differs");
        }
    }
}

#[test]
fn a_question_asked_while_looking_back_can_be_answered_and_is_then_part_of_the_history() {
    let story = story(
        r#"include: "std:player", characters: {"you": (player: true, starts: "west")},
        things: {"red_key": (name: "the red key", starts: "west"), "blue_key": (name: "the blue key", starts: "west")}"#,
    );
    let mut drama = Drama::new(&story, 1, Mode::None);
    drama.keep_history(0);
    drama.step(Seconds(10.0)).unwrap();
    drama.go_to(drama.history().moment_at(20));
    assert_eq!(drama.player(None).unwrap().command("examine the key").status, callboard::ReplyStatus::Ambiguous);
    assert_eq!(drama.history().end().ticks, 100);
    assert_eq!(drama.player(None).unwrap().command("red").status, callboard::ReplyStatus::Ok);
    assert_eq!(drama.history().end().ticks, 20);
    drama.step(Seconds(5.0)).unwrap();
    let save = drama.save();
    drama.go_to(drama.history().start());
    drama.go_to(drama.history().end());
    assert_eq!(drama.save(), save);
}

#[test]
fn undo_takes_back_each_turn_exactly_and_a_restore_too() {
    let mut session = play_session(haunt_scene(Mode::Predictive));
    session.enter("save start").unwrap();
    let mut before = Vec::new();
    for typed in ["go to the lobby", "wait 25s", "restore start", "go to the kitchen", "wait", "appear"] {
        before.push((session.drama().save(), session.log().to_vec()));
        session.enter(typed).unwrap();
    }
    for (save, log) in before.iter().rev() {
        session.enter("undo").unwrap();
        let (said, earlier) = session.log().split_last().unwrap();
        assert!(session.drama().save() == *save && earlier == log && said.text.starts_with("Undone"), "{said:?}");
    }
    session.enter("undo").unwrap();
    assert!(session.log().last().unwrap().text.contains("nothing to undo"));
}
