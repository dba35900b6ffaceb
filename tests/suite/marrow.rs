//! The built-in story `marrow`.

use callboard::{Mode, ReplyStatus};

use crate::support::{Play, callboard, json_lines};

/// A play in which Mrs Oddie has just confessed.
fn after_the_confession(director: Mode) -> Play {
    let mut play = Play::built_in("marrow", 1, director);
    play.run(20.0);
    for typed in [
        "go to the tea tent",
        "read the magazine",
        "ask enid about the baby",
        "about that baby",
        "it is your niece's",
        "1",
    ] {
        play.command(typed);
    }
    assert_eq!(play.variable("has_confided"), true);
    play
}

fn is_refused(play: &mut Play, typed: &str) -> bool {
    play.drama.player(None).unwrap().parse(typed).status == ReplyStatus::Refused
}

#[test]
fn each_walkthrough_reaches_an_ending_of_its_own() {
    let report = json_lines(&callboard(&["test", "marrow", "--json"], "")).remove(0);
    let mut endings: Vec<_> = report["walks"].as_array().unwrap().iter().map(|it| it["ending"].as_str()).collect();
    endings.sort();
    assert_eq!(endings, [Some("home"), Some("seeds"), Some("unopposed")]);
}

#[test]
fn small_talk_that_was_left_does_not_hold_up_the_confession() {
    let mut play = Play::built_in("marrow", 1, Mode::None);
    play.run(20.0).command("go to the tea tent").command("talk to enid").command("go to the paddock");
    let player = play.drama.player(None).unwrap().view().who;
    play.drama.learn(&player, "marrow_is_in_pram", None).unwrap();
    play.command("go to the tea tent").command("talk to enid");
    assert!(play.each("say", "text").iter().any(|text| text.starts_with("You've looked in the pram")));
}

#[test]
fn the_tin_can_be_opened_by_waiting_for_the_jam_to_be_judged() {
    let mut play = after_the_confession(Mode::None);
    play.command("go to the committee tent");
    assert!(is_refused(&mut play, "open the tin"));
    play.until(120.0, |play| play.room_of("prewitt") == "tea_tent").command("open the tin").command("take the key");
    play.until(120.0, |play| play.room_of("prewitt") == "committee_tent");
    assert!(is_refused(&mut play, "take the form"));
}

#[test]
fn the_pram_stays_shut_to_every_verb_until_dilys_is_bribed() {
    let mut play = Play::built_in("marrow", 1, Mode::None);
    play.run(20.0).command("go to the paddock");
    for typed in ["open pram", "search pram", "look in pram", "lift hood", "unlock pram"] {
        if !is_refused(&mut play, typed) {
            play.command(typed);
        }
        assert_eq!(play.drama.get_property("pram", "open").unwrap(), false, "{typed}");
    }
}

#[test]
fn a_deed_that_serves_two_endings_does_not_turn_the_director_to_the_further() {
    let mut play = after_the_confession(Mode::Timer);
    play.command("go to the committee tent").until(120.0, |play| play.room_of("prewitt") == "tea_tent");
    let so_far = play.command("open the tin").all("direction").len();
    let points = play.run(400.0).each("direction", "point");
    assert!(points.len() > so_far && points[so_far..].iter().all(|&point| point == "seeds"), "{points:?}");
}

#[test]
fn the_director_sees_a_newcomer_through_and_leaves_the_wasp_to_be_noticed() {
    let events = json_lines(&callboard(
        &["run", "marrow", "--player", "newcomer", "--hints", "0.8", "--director", "timer", "--json"],
        "",
    ));
    let hints: Vec<_> = events.iter().filter_map(|event| event["toward"].as_str()).collect();
    assert!(hints.len() > 3 && !hints.contains(&"majors_marrow"), "{hints:?}");
    assert_eq!(events.last().unwrap()["completed"], true, "{:?}", events.last());
}
