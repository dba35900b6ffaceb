//! How `predictive` paces its hints to what the player does with them.

use callboard::Mode;

use super::puzzle;
use crate::support::Play;

fn cup_and_bowl(plot: &str) -> Play {
    let things = r#"things: {"cup": (starts: "east"), "bowl": (starts: "east")}"#;
    Play::new(&puzzle("", "", &format!("{things}, plot: {{{plot}}}")), 1, Mode::Predictive)
}

#[test]
fn a_player_who_answers_a_hint_is_given_time_to_see_what_to_do() {
    let mut play = cup_and_bowl(r#""won": (when: "holder(cup) == player", within: "130s", ending: true)"#);
    play.until(60.0, |play| !play.hints().is_empty()).command("go to the east").run(8.0);
    assert_eq!(play.each("direction", "id"), ["glint"]);
    assert_eq!(play.run(6.0).each("direction", "id"), ["glint", "glint"]);
}

#[test]
fn hints_keep_to_the_point_that_falls_due_first() {
    let mut play = cup_and_bowl(
        r#""first": (when: "holder(cup) == player", within: "130s"),
           "second": (when: "holder(bowl) == player", within: "140s")"#,
    );
    let points = play.run(60.0).each("direction", "point");
    assert!(points.len() >= 3 && points.iter().all(|&point| point == "first"), "{points:?}");
    play.command("go to the east").command("take the cup").run(50.0);
    assert_eq!(play.each("direction", "point").last(), Some(&"second"));
}
