//! The story `drill`: its marks, its clock, and a director that sets goals up and never meets them.

use callboard::{Mode, ReplyStatus};

use crate::support::{Play, callboard, json_lines};

const DIRECTORS: [Mode; 6] = [Mode::None, Mode::Reactive, Mode::Timer, Mode::Threshold, Mode::Predictive, Mode::Shadow];

fn drill(director: Mode) -> Play {
    Play::built_in("drill", 1, director)
}

/// Begins a command as the second trainee.
fn sam(play: &mut Play, text: &str) {
    let reply = play.drama.player(Some("sam")).unwrap().command(text);
    assert_eq!(reply.status, ReplyStatus::Ok, "`{text}`: {}", reply.message);
}

fn commands(play: &mut Play, texts: &[&str]) {
    for text in texts {
        play.command(text);
    }
}

fn wait_for(play: &mut Play, point: &str) {
    play.until(400.0, |play| play.first("plot_point", "id", point).is_some());
}

/// Lets the exercise run out, and gives the score that the debrief announces.
fn finish(play: &mut Play) -> f64 {
    play.run(400.0);
    assert_eq!(play.each("ending", "id"), ["debrief"]);
    assert!(play.all("fault").is_empty());
    let score = play.variable("score").as_f64().unwrap();
    assert_says(play, &format!("Score: {score} of 100."));
    score
}

fn says(play: &Play, words: &str) -> bool {
    play.each("narration", "text").iter().any(|text| text.contains(words))
}

fn assert_says(play: &Play, words: &str) {
    assert!(says(play, words), "no `{words}` in {:#?}", play.each("narration", "text"));
}

const CARETAKER: [&str; 4] =
    ["switch off the power", "check the caretaker", "put him in the recovery position", "call an ambulance"];

#[test]
fn two_trainees_who_do_everything_right_get_full_marks() {
    let play = &mut drill(Mode::Predictive);
    sam(play, "press on the wound, then take the kit, then bandage her arm");
    commands(play, &CARETAKER);
    wait_for(play, "cook_turns_faint");
    sam(play, "lay the cook down");
    wait_for(play, "breathing_stops");
    sam(play, "fetch the AED and use the AED");
    play.command("start CPR");
    assert_eq!(finish(play), 100.0);
    assert!(play.all("violation").is_empty());
    assert_says(play, "Bleeding slowed: in time, by Sam. 10 of 10.");
    assert_says(play, "CPR kept going: in time, by Alex. 10 of 10.");
}

#[test]
fn one_person_gets_full_marks_by_calling_to_a_partner_who_is_out_of_sight() {
    let play = &mut drill(Mode::Timer);
    play.command("Sam, press on the wound").command(CARETAKER[0]).command("Sam, bandage the cook");
    commands(play, &CARETAKER[1..]);
    wait_for(play, "cook_turns_faint");
    play.command("Sam, lay the cook down");
    wait_for(play, "breathing_stops");
    play.command("start CPR").command("Sam, use the defibrillator");
    assert_eq!(finish(play), 100.0);
}

#[test]
fn the_first_trainee_alone_can_pass_but_cannot_keep_cpr_going() {
    let play = &mut drill(Mode::Timer);
    commands(play, &["switch off the power", "check the caretaker", "roll him over", "press on the wound"]);
    commands(play, &["call 999", "bandage the cook", "lay her down"]);
    wait_for(play, "breathing_stops");
    commands(play, &["start CPR", "use the defibrillator", "start CPR"]);
    assert_eq!(finish(play), 90.0);
    assert_says(play, "nobody is giving CPR");
    assert_says(play, "CPR kept going: missed. 0 of 10.");
    assert_says(play, "A pass.");
}

#[test]
fn doing_nothing_scores_nothing_under_every_director_and_still_reaches_the_debrief() {
    for director in DIRECTORS {
        let play = &mut drill(director);
        assert_eq!(finish(play), 0.0, "{director:?}");
        assert_eq!(play.all("violation").len(), 9, "{director:?}");
        let missed = play.each("narration", "text").into_iter().filter(|text| text.ends_with("missed. 0 of 10."));
        assert_eq!(missed.count(), 10, "{director:?}");
        assert_says(play, "Severe bleeding needs firm, direct pressure");
    }
}

#[test]
fn the_director_sets_goals_up_and_meets_none() {
    let play = &mut drill(Mode::Timer);
    finish(play);
    let given = play.each("direction", "id");
    for id in ["groan", "crackle", "point_the_way", "bring_equipment", "show_the_need", "ask_a_question"] {
        assert!(given.contains(&id), "{id} is not in {given:?}");
    }
    assert_says(play, "sets the first-aid kit down near the cook");
    assert_says(play, "sets the defibrillator down near the caretaker");
    assert_eq!(play.each("plot_point", "id"), ["briefing", "cook_turns_faint", "breathing_stops", "siren", "debrief"]);
    assert!(play.all("action").is_empty());
    assert_eq!([play.room_of("alex"), play.room_of("sam")], ["lobby", "lobby"]);
    assert_eq!(play.variable("power_on"), true);
}

#[test]
fn a_late_step_gets_half_marks() {
    let play = &mut drill(Mode::None);
    play.run(55.0).command("switch off the power").command("check the caretaker");
    assert_eq!(finish(play), 15.0);
    assert_eq!(play.time_of("violation", "point", "make_safe"), Some(50.0));
    assert_says(play, "Danger removed: late, by Alex. 5 of 10.");
    assert_says(play, "Switch off the supply before you touch");
    assert_says(play, "Caretaker checked: in time, by Alex. 10 of 10.");
    assert!(!says(play, "Try for a response"), "a goal with full marks needs no lesson");
}

#[test]
fn a_wrong_step_is_stopped_and_halves_the_marks_of_its_goal() {
    let play = &mut drill(Mode::None);
    play.command("check the caretaker");
    assert_says(play, "That cable is live");
    assert!(play.all("action").is_empty());
    commands(play, &["unplug the polisher", "roll the caretaker over", "check him", "roll him over"]);
    commands(play, &["start CPR", "use the defibrillator", "lay the cook down", "give her water"]);
    wait_for(play, "breathing_stops");
    play.command("start CPR");
    assert_eq!(finish(play), 30.0);
    for goal in ["Danger removed", "Airway protected", "Faintness treated", "CPR begun"] {
        assert_says(play, &format!("{goal}: in time, by Alex, with a wrong step by Alex. 5 of 10."));
    }
    assert_says(play, "Defibrillator used: missed, with a wrong step by Alex. 0 of 10.");
}

#[test]
fn simulated_players_always_reach_the_debrief() {
    for (seed, player) in ["explorer", "follower", "idler", "wanderer"].into_iter().enumerate() {
        let arguments =
            ["run", "drill", "--json", "--director", "timer", "--player", player, "--seed", &seed.to_string()];
        let summary = json_lines(&callboard(&arguments, "")).pop().unwrap();
        assert_eq!((&summary["completed"], &summary["ending"]), (&true.into(), &"debrief".into()), "{player}");
    }
    let results = callboard(&["eval", "drill", "--runs", "2", "--directors", "timer", "--json"], "");
    assert_eq!(json_lines(&results)[0]["pooled"][0]["completion"]["mean"], 1.0);
}

#[test]
fn both_halves_of_an_order_are_sams_to_carry_out() {
    let mut play = drill(Mode::None);
    play.run(20.0).command("Sam, go to the kitchen and put pressure on the wound").run(40.0);
    assert_eq!(play.first("action", "id", "press_wound").unwrap()["who"], "sam");
    assert_eq!(play.room_of("alex"), "lobby");
}

#[test]
fn a_shout_rings_no_ambulance_and_nor_does_a_second_caller() {
    let mut play = drill(Mode::None);
    play.run(20.0).command("Sam, call an ambulance").run(3.0);
    for text in ["shout for help", "call an ambulance"] {
        assert_eq!(play.drama.player(None).unwrap().command(text).status, ReplyStatus::Refused, "{text}");
    }
    assert_eq!(play.run(40.0).each("action", "id").iter().filter(|&&id| id == "phone").count(), 1);
}
