//! What the director learns of a player shows in its forecasts.

use callboard::Mode;

use super::puzzle;
use crate::support::{HOUSE, Play, compile};

/// The risk to a third errand, for a player who has done the first two after so many idle commands each.
fn risk_after(idle_commands: usize, pause: f64) -> f64 {
    let story = puzzle(
        "",
        "",
        r#"things: {"a": (name: "the apple", starts: "west"), "b": (name: "the book", starts: "west"), "c": (name: "the cap", starts: "west"),
            "d": (name: "the dish", starts: "west"), "e": (name: "the egg", starts: "west")},
        plot: {
            "first": (when: ["holder(a) == player", "holder(b) == player", "holder(c) == player"]),
            "second": (after: "first", when: ["holder(d) == player", "holder(e) == player"], within: "40s"),
        }"#,
    );
    let risk = |seed| {
        let mut play = Play::new(&story, seed, Mode::Shadow);
        for thing in ["apple", "book", "cap"] {
            for _ in 0..idle_commands {
                play.run(pause).command("wait");
            }
            play.run(pause).command(&format!("take the {thing}"));
        }
        play.run(1.0).drama.forecast()[0].risk
    };
    (1..=8).map(risk).sum::<f64>() / 8.0
}

#[test]
fn a_player_who_has_kept_to_the_way_is_expected_to_go_on_doing_so() {
    let (competent, aimless) = (risk_after(0, 3.0), risk_after(6, 3.0));
    assert!(competent < 0.45 && aimless > 0.75, "{competent} and {aimless}");
}

#[test]
fn a_player_who_pauses_long_is_expected_to_be_late_however_competent() {
    assert!(risk_after(0, 40.0) > 0.75);
}

#[test]
fn to_unlock_a_door_before_opening_it_is_progress_and_is_left_in_peace() {
    let house =
        HOUSE.replace(r#""east_door": ()"#, r#""east_door": (set: {"open": false, "locked": true, "key": "key"})"#);
    let story = compile(&format!(
        r#"Story(format: 1, {house} include: ["std:things", "std:directions"], things: {{"key": (like: "item", held_by: "pat")}},
        characters: {{"pat": (player: true, starts: "west")}}, plot: {{"inside": (when: "at(player, east)", within: "100s")}})"#
    ));
    let mut play = Play::new(&story, 1, Mode::Predictive);
    play.run(2.0).command("go to the middle").run(12.0);
    let competence = |play: &Play| play.drama.scene().state.headway[play.drama.scene().story.players[0]].competence;
    let before = competence(&play);
    play.command("unlock the east door").run(10.0);
    assert!(competence(&play) > before && play.all("direction").is_empty(), "{before}");
}
