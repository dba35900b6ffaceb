//! Forecasts follow what a player has plainly been doing.

use callboard::Mode;

use crate::support::{Play, story};

/// A player who can pump water and chop wood.
fn yard(plot: &str) -> Play {
    let story = story(&format!(
        r#"include: "std:player", characters: {{"pat": (player: true, starts: "west")}}, variables: {{"water": 0, "wood": 0}},
        verbs: {{"pump": (steps: ["wait(1)", "water += 1"]), "chop": (steps: ["wait(1)", "wood += 1"])}}, plot: {{{plot}}}"#
    ));
    Play::new(&story, 1, Mode::Shadow)
}

impl Play {
    /// Gives a command so many times, each after a pause of five seconds.
    fn briskly(&mut self, command: &str, times: usize) -> &mut Self {
        (0..times).fold(self, |play, _| play.run(5.0).command(command))
    }

    fn risk_of(&self, point: &str) -> f64 {
        self.drama.forecast().iter().find(|it| it.point == point).unwrap().risk
    }
}

#[test]
fn a_player_is_expected_to_finish_what_they_have_begun_though_something_else_is_due_first() {
    let mut play = yard(r#""stacked": (when: "wood >= 10", within: 110), "full": (when: "water >= 12", within: 120)"#);
    play.briskly("pump", 8);
    assert!(play.risk_of("full") < 0.2 && play.risk_of("stacked") > 0.8, "{:?}", play.drama.forecast());
}

#[test]
fn a_lull_that_the_plot_imposes_is_not_taken_for_the_players_pace() {
    let mut play = yard(
        r#""first": (when: "water >= 8"), "rest": (after: "first", when: "since_reached(first) > 120"),
        "second": (after: "rest", when: "water >= 14", within: 90)"#,
    );
    assert!(play.briskly("pump", 8).run(124.0).risk_of("second") < 0.2);
}

#[test]
fn a_player_who_only_looks_about_is_not_expected_to_go_anywhere() {
    let mut play =
        yard(r#""bell": (when: "now() > 290"), "left": (after: "bell", when: "at(player, east)", within: "2m")"#);
    assert!(play.briskly("look", 60).risk_of("left") > 0.8);
}

#[test]
fn a_way_that_is_too_long_to_keep_is_judged_by_the_players_pace() {
    let risk = |within: u32| {
        yard(&format!(r#""full": (when: "water >= 40", within: {within})"#)).briskly("pump", 10).risk_of("full")
    };
    assert!(risk(400) < 0.2 && risk(200) > 0.8, "{} and {}", risk(400), risk(200));
}
