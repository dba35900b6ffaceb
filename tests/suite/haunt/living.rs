//! The living, as hosts and as people who remember, and the house as something to be curious about.

use callboard::{Mode, ReplyStatus};

use super::seat::{Seat, WAIT};
use super::{HAUNT, examine, holds, in_act_two, played_until, push};

fn at_the_start() -> Seat {
    let mut seat = Seat::new(&HAUNT, 11, Mode::None);
    seat.pause = 0.0;
    seat
}

#[test]
fn a_firm_mind_resists_until_somebody_else_gives_it_a_reason() {
    let mut seat = at_the_start();
    seat.type_all("go to the lobby; possess budge");
    let (number, thought) = seat.thought("Unlock the library").unwrap();
    seat.type_all(&number.to_string());
    assert!(!thought.can_tip && seat.anxiety() > 0.0 && holds(&seat, "library_door.locked"));
    push(&mut seat, "sally", None, "ask Mr Budge");
    push(&mut seat, "innkeeper", None, "unlock that");
    assert!(holds(&seat, "!library_door.locked"));
}

#[test]
fn anxiety_follows_the_ghost_and_is_settled_by_a_drink() {
    let mut seat = in_act_two("vera");
    push(&mut seat, "sally", None, "behind that bar");
    let (hers, his) = (seat.anxiety(), holds(&seat, "colonel.anxiety < 0.01"));
    assert!(his && seat.possess("colonel"));
    assert!((seat.anxiety() - hers / 3.0).abs() < 0.02, "{hers} gave {}", seat.anxiety());
    assert!(seat.possess("sally"));
    let before = seat.anxiety();
    assert!(seat.push("whisky") && seat.anxiety() < before - 0.3);
}

#[test]
fn a_host_who_is_pushed_too_far_throws_the_ghost_out_and_keeps_it_out() {
    let mut seat = at_the_start();
    seat.type_all("go to the lobby; possess budge");
    for _ in 0..10 {
        if let Some((number, _)) = seat.thought("Unlock the library") {
            seat.type_all(&number.to_string());
        }
    }
    assert!(seat.has_read("flung out") && seat.reply_to("possess budge").contains("guard"));
    seat.play.run(240.0);
    assert!(seat.possess("innkeeper"));
}

#[test]
fn a_lie_shown_up_in_public_is_not_forgiven() {
    let mut seat = in_act_two("vera");
    push(&mut seat, "sally", None, "behind that bar");
    assert!(
        seat.has_noted(&["Budge now says"]) && holds(&seat, "is_shamed(innkeeper) && opinion(innkeeper, sally) < 0")
    );
    seat.play.run(30.0);
    assert!(seat.possess("innkeeper"));
    assert!(seat.type_all("think of sally").has_read("has not forgiven Sally"));
}

#[test]
fn sally_remembers_the_cellar_and_says_so() {
    let mut sleuth = played_until("colonel", "down to the cellar.");
    sleuth.plan.appears = false;
    sleuth.play_until(|seat| seat.has_read("kneels at the cellar door"));
    assert!(holds(
        &sleuth.seat,
        "fear_of(sally, colonel) >= 0.5 && opinion(sally, colonel) < -0.5 && opinion(sally, finch) > 0"
    ));
    assert!(holds(&sleuth.seat, "sally.anxiety > 0.2"));
    sleuth.play_out();
    let charges: Vec<_> = sleuth.seat.read().skip_while(|text| !text.contains("beats the gong")).collect();
    assert!(charges.iter().any(|text| text.contains("me in the cellar")), "{}", sleuth.seat.transcript());
}

#[test]
fn sally_can_be_saved_in_plain_words_or_by_sending_somebody_down() {
    let mut seat = played_until("colonel", "down to the cellar.").seat;
    seat.type_all("save Sally");
    seat.enter("stop the colonel");
    assert!(holds(&seat, "reached(sally_saved)"), "{}", seat.transcript());

    let mut sleuth = played_until("colonel", "down to the cellar.");
    let helper = ["doctor", "vera", "innkeeper"].into_iter().find(|host| sleuth.seat.possess(host)).unwrap();
    assert!(sleuth.seat.type_all("think of Sally").push("look in the cellar"), "{}", sleuth.seat.transcript());
    let arrivals = sleuth.seat.play.all("enter").into_iter().filter(|event| event["room"] == "cellar");
    let last_in = arrivals.rev().find(|event| event["who"] != "ghost").unwrap();
    assert_eq!(last_in["who"], helper);
    assert!(
        holds(&sleuth.seat, &format!("reached(sally_fetched) && recalls({helper}, assault)")),
        "{}",
        sleuth.seat.transcript()
    );
    sleuth.play_out();
    assert_eq!(sleuth.seat.ending(), "confession");
}

#[test]
fn the_ghost_is_remembered_and_spoken_of() {
    let mut seat = at_the_start();
    // A whole turn would give her time to run off and calm down.
    seat.type_all("go to the lobby").play.begin("appear").run(2.0).begin("disappear").run(0.5);
    assert_eq!(
        seat.reply_to("possess sally"),
        "Sally is too frightened. Give it half a minute.",
        "{}",
        seat.transcript()
    );
    seat.play.run(600.0);
    let lines = seat.play.each("say", "line");
    assert!(["Remark", "News"].iter().all(|node| lines.iter().any(|line| line.starts_with(node))), "{lines:?}");
    assert!(holds(&seat, "recalls(vera, apparition) && recalls(colonel, apparition)"));
}

/// Sends Mr Budge to a room, and has Mr Finch try the cash box once he is there.
fn burgle_while_budge_is_in(room: &str) -> Seat {
    let mut seat = in_act_two("vera");
    examine(&mut seat, ("yard", "stable"));
    examine(&mut seat, ("office", "cash box"));
    push(&mut seat, "finch", None, "A drop of something");
    seat.play.direct("innkeeper", &format!("go_to({room})"), true).direct("innkeeper", "pause(45)", false);
    seat.play.until(60.0, |play| play.room_of("innkeeper") == room);
    push(&mut seat, "finch", Some("cash box"), "ten seconds");
    seat
}

fn times_said(seat: &Seat, words: &str) -> usize {
    seat.play.each("say", "text").into_iter().filter(|text| text.contains(words)).count()
}

#[test]
fn a_keeper_stops_mr_finch_at_their_box() {
    let mut seat = burgle_while_budge_is_in("office");
    seat.play.run(90.0);
    assert_eq!(times_said(&seat, "out of my cash box"), 1, "{}", seat.transcript());
    assert!(holds(&seat, "!cash_box.is_searched && opinion(innkeeper, finch) < 0"));
}

#[test]
fn a_keeper_who_comes_too_late_sees_at_once_that_the_box_has_been_picked() {
    let mut seat = burgle_while_budge_is_in("kitchen");
    assert!(holds(&seat, "cash_box.is_searched && opinion(innkeeper, finch) == 0"));
    seat.play.direct("finch", "go_to(parlor)", true).run(45.0).direct("innkeeper", "go_to(office)", true);
    seat.play.until(60.0, |play| play.room_of("innkeeper") == "office").run(10.0);
    assert!(times_said(&seat, "had this open") == 1 && holds(&seat, "opinion(innkeeper, finch) < 0"));
}

#[test]
fn a_second_drink_does_half_as_much() {
    let mut seat = in_act_two("vera");
    let mut relief = || {
        assert!(seat.possess("sally"));
        while seat.anxiety() < 0.5 {
            seat.type_all("think of the watch");
        }
        let before = seat.anxiety();
        assert!(seat.push("whisky"));
        before - seat.anxiety()
    };
    let [first, second] = [relief(), relief()];
    assert!((first - 0.35).abs() < 0.01 && (second - 0.15).abs() < 0.01, "{first} and {second}");
}

#[test]
fn a_look_into_the_next_room_does_not_cost_a_host() {
    let mut seat = at_the_start();
    seat.type_all("go to the kitchen; go to the lobby; possess budge; examine the stove");
    assert!(seat.has_read("Banked for the night") && holds(&seat, "holder(player) == innkeeper"));
    assert!(holds(seat.type_all("examine the mirror"), "at(player, bedroom) && holder(player) == nobody"));
}

#[test]
fn the_living_see_to_their_own_needs() {
    let mut seat = at_the_start();
    seat.play.direct("finch", "go_to(yard)", false).direct("finch", "pause(280)", false).run(30.0 * 60.0);
    let actions = seat.play.each("action", "id");
    assert!(["drink", "eat", "thaw", "sit_down"].iter().all(|need| actions.contains(need)), "{actions:?}");
    for who in ["sally", "finch", "innkeeper", "colonel", "vera", "doctor"] {
        assert!(holds(&seat, &format!("{who}.thirst < 0.85 && {who}.fatigue < 0.85")), "{who}");
    }
}

#[test]
fn a_memory_of_her_own_calms_sally() {
    let mut seat = in_act_two("vera");
    seat.type_all("examine the piano; possess sally");
    assert!(seat.anxiety() > 0.1);
    assert_eq!(seat.type_all("think of the piano").anxiety(), 0.0);
}

#[test]
fn the_director_never_acts_for_the_ghost_or_speaks_during_a_push() {
    for director in [Mode::Timer, Mode::Predictive] {
        let mut seat = Seat::new(&HAUNT, 23, director);
        // It dawdles until the director has every reason to step in.
        seat.type_all("go to the lobby; go to the library; examine the body; possess sally").play.run(140.0);
        assert!(holds(&seat, "holder(player) == sally && !knows(innkeeper, library_matters) && !register.examined"));
        push(&mut seat, "sally", None, "ask Mr Budge");
        let from = seat.play.all("tip").last().unwrap()["t"].as_f64();
        let until = seat.play.all("say").last().unwrap()["t"].as_f64();
        assert!(!seat.play.all("direction").iter().any(|it| from < it["t"].as_f64() && it["t"].as_f64() <= until));
        assert!(seat.play.all("direction").iter().all(|it| it["forced"] != true));
    }
}

#[test]
fn inside_somebody_the_ghost_is_not_told_to_find_somebody() {
    let mut seat = at_the_start();
    assert!(seat.type_all("go to the lobby").reply_to("ring the gong").contains("somebody living"));
    assert!(seat.type_all("possess budge").reply_to("ring the gong").contains("not your hands"));
    assert!(seat.reply_to("unlock the library").contains("not your hands"));
}

#[test]
fn a_ghost_who_has_passed_over_the_body_still_gets_the_hint_of_the_moment() {
    let mut seat = at_the_start();
    seat.type_all("go to the lobby; go to the library");
    push(&mut seat, "sally", None, "ask Mr Budge");
    push(&mut seat, "innkeeper", None, "unlock that");
    push(&mut seat, "sally", None, "library is open");
    seat.type_all("go to the parlor; examine the armchair");
    assert!(seat.play.drama.hints()[0].contains("think of the armchair"), "{:?}", seat.play.drama.hints());
}

#[test]
fn a_room_first_entered_by_possessing_is_described() {
    assert!(at_the_start().type_all("possess sally").has_read("The heart of the house"));
}

#[test]
fn the_clock_shows_the_time_of_night() {
    let mut seat = at_the_start();
    seat.type_all("go to the lobby");
    while seat.play.now() < 100.0 {
        seat.enter(WAIT);
    }
    assert!(seat.type_all("examine the clock").has_read("It says 12:0"));
}

#[test]
fn what_is_described_can_be_examined() {
    let mut seat = at_the_start();
    for (room, nouns) in [
        ("corner bedroom", "bedpost window frost fire straps letter shirts hand"),
        ("lobby", "keys apron chalk cardigan bell note whisky wool lamp pendulum"),
        ("parlor", "hearth chair newspaper ticket tune peat horsehair coat cuffs"),
        ("library", "grate curtains chain cuff wound suit pen chairs stub sermons"),
        ("hall", "flags stag antlers staircase dust lid"),
        ("yard", "snow road wall stable footprints"),
        ("cellar", "barrels corner slate coil"),
    ] {
        seat.enter(&format!("go to the {room}"));
        for noun in nouns.split(' ') {
            let reply = seat.play.drama.player(None).unwrap().parse(&format!("examine the {noun}"));
            assert_eq!(reply.status, ReplyStatus::Ok, "{noun}, in the {room}: {}", reply.message);
        }
    }
}

#[test]
fn other_words_for_a_ghosts_deeds_are_understood() {
    let mut seat = at_the_start();
    seat.type_all("go to the lobby; examine the bar; possess sally");
    for command in [
        "push 2",
        "scare sally",
        "boo",
        "appear to sally",
        "remember the note",
        "show sally the bar",
        "remind sally of the bell",
        "set budge's alibi against the note",
        "confront budge with the bar",
        "compare the note with Budge's claim",
        "go in the blue room",
        "find budge",
        "look for budge",
        "look out of the window",
        "go through the wall",
    ] {
        let reply = seat.play.drama.player(None).unwrap().parse(command);
        assert_eq!(reply.status, ReplyStatus::Ok, "`{command}`: {}", reply.message);
    }
}
