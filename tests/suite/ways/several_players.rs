//! Which of several players is asked for what.

use callboard::{Mode, ReplyStatus, Story};

use super::DIRECTORS;
use crate::support::{Play, compile};

/// Five rooms in a row. Ann is in the first, with a coin next door. Bob is in the fourth, with a lamp next door.
fn two_players(when: &str) -> Story {
    compile(&format!(
        r#"Story(format: 1, include: ["std:things", "std:directions"],
        plan: "
            ###############################
            #..y..+..h..+..o..+..g..+..v..#
            #.....#.....#.....#.....#.....#
            ###############################
        ",
        legend: {{"y": "yard", "h": "hall", "o": "office", "g": "gallery", "v": "vault"}},
        rooms: {{"yard": (), "hall": (), "office": (), "gallery": (), "vault": ()}},
        characters: {{"ann": (player: true, starts: "yard"), "bob": (player: true, starts: "gallery")}},
        things: {{"lamp": (like: "device", starts: "vault"), "coin": (like: "item", starts: "hall")}},
        plot: {{"goal": (when: {when}, within: "3m", ending: true)}})"#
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
        assert_eq!(play.begin_as("ann", "go to the hall").run(10.0).asked().last().unwrap(), "ann");
        assert_eq!(play.begin_as("bob", "go to the vault").run(10.0).asked().last().unwrap(), "bob");
        assert_eq!(play.run(60.0).begin_as("ann", "go to the yard").run(10.0).asked().last().unwrap(), "ann");
    }
}

#[test]
fn a_player_fetches_their_own_thing_though_another_is_nearer_to_it() {
    let mut play = Play::new(&two_players(r#""holder(coin) == bob""#), 1, Mode::Timer);
    play.begin_as("bob", "go to the vault").begin_as("ann", "wait");
    assert!(play.run(20.0).asked().iter().all(|who| who == "bob"), "{:?}", play.asked());
}

#[test]
fn to_make_another_players_journey_is_no_progress() {
    let mut play = Play::new(&two_players(r#"["at(ann, vault)", "at(bob, yard)"]"#), 1, Mode::Timer);
    play.run(50.0).begin_as("bob", "go to the vault").run(14.0);
    assert!(play.hints().iter().any(|hint| hint["witnesses"][0] == "bob"));
}
