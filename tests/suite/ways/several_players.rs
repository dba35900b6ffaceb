//! Which of several players is asked for what.

use callboard::{Mode, ReplyStatus, Story};

use super::DIRECTORS;
use crate::support::{Play, story};

/// Ann is in the west room and Bob in the east, with a lamp. There is a coin between them.
fn two_players(when: &str) -> Story {
    story(&format!(
        r#"include: ["std:things", "std:directions"],
        characters: {{"ann": (player: true, starts: "west"), "bob": (player: true, starts: "east")}},
        things: {{"lamp": (like: "device", starts: "east"), "coin": (like: "item", starts: "west")}},
        plot: {{"goal": (when: {when}, within: "3m", ending: true)}}"#
    ))
}

impl Play {
    fn begin_as(&mut self, who: &str, text: &str) -> &mut Self {
        assert_eq!(self.drama.player(Some(who)).unwrap().command(text).status, ReplyStatus::Ok, "{text}");
        self
    }

    /// Whom each step of the way to the goal is asked of.
    fn asked(&self) -> Vec<String> {
        self.drama.why("goal").unwrap().way.unwrap().into_iter().filter_map(|step| step.who).collect()
    }
}

#[test]
fn a_deed_that_anyone_may_do_is_not_left_with_a_player_who_is_away() {
    for director in DIRECTORS {
        let mut play = Play::new(&two_players(r#""lamp.switched_on""#), 1, director);
        assert_eq!(play.run(2.0).asked().last().unwrap(), "bob");
        assert_eq!(play.begin_as("ann", "take the coin").run(10.0).asked().last().unwrap(), "ann");
        assert_eq!(play.begin_as("bob", "examine the lamp").run(10.0).asked().last().unwrap(), "bob");
        assert_eq!(play.run(60.0).begin_as("ann", "drop the coin").run(10.0).asked().last().unwrap(), "ann");
    }
}

#[test]
fn a_player_fetches_their_own_thing_though_another_is_nearer_to_it() {
    let mut play = Play::new(&two_players(r#""holder(coin) == bob""#), 1, Mode::Timer);
    assert!(play.run(2.0).asked().iter().all(|who| who == "bob"), "{:?}", play.asked());
}

#[test]
fn to_make_another_players_journey_is_no_progress() {
    let mut play = Play::new(&two_players(r#"["at(ann, middle)", "at(bob, west)"]"#), 1, Mode::Timer);
    play.run(120.0);
    let before = play.hints().len();
    play.begin_as("bob", "go to the middle").run(5.0).begin_as("bob", "go to the east").run(8.0);
    assert!(play.hints()[before..].iter().any(|hint| hint["witnesses"][0] == "bob"));
}
