//! A character whom the player has to lead somewhere, past a place that they must be kept from.

use callboard::Mode;

use super::{load, path_of};
use crate::support::Play;

/// The mine's walkthrough, up to and with the command that has the boy follow.
fn leading_the_boy() -> Play {
    let mut play = Play::new(&load("stories/slate_mine.ron"), 1, Mode::Timer);
    let walk = std::fs::read_to_string(path_of("stories/slate_mine.walk")).unwrap();
    play.run(10.0);
    for command in walk.lines().take_while(|&command| command != "go to the winze") {
        play.command(command).run(1.0);
    }
    play
}

#[test]
fn to_lead_someone_is_the_players_part_and_the_director_only_hints() {
    let mut play = leading_the_boy();
    assert_eq!(play.run(6.0).way_to("long_way").unwrap(), ["go to the pump room"]);
    play.run(300.0);
    assert_eq!(play.room_of("emlyn"), "chamber");
    assert!(play.hints().iter().any(|hint| hint["toward"] == "pump_room"));
}

#[test]
fn a_follower_stays_out_of_danger_however_long_it_takes_and_goes_on_when_the_player_comes_back() {
    let mut play = leading_the_boy();
    play.run(6.0).command("go to the rotten gallery").run(130.0);
    assert!(!play.drama.has_ended());
    assert_eq!(play.room_of("emlyn"), "chamber");
    play.command("go to the chamber").command("go to the pump room").run(15.0);
    assert!(play.first("plot_point", "id", "long_way").is_some());
}
