//! Marks as story data, and those of the drill and of Granny.

use callboard::{Attendance, Mode, ReplyStatus};

use super::Table;
use crate::support::{HOUSE, Play};

fn chronicled(mut play: Play) -> Play {
    play.drama.keep_chronicle();
    play
}

fn as_trainee(play: &mut Play, who: &str, command: &str) {
    let mut player = play.drama.player(Some(who)).unwrap();
    assert_eq!(player.command(command).status, ReplyStatus::Ok, "{command}");
    player.finish_turn();
}

#[test]
fn in_the_drill_a_wrong_step_costs_the_team_and_whoever_took_it_and_not_their_partner() {
    let play = &mut chronicled(Play::built_in("drill", 1, Mode::None));
    as_trainee(play, "sam", "check the caretaker");
    as_trainee(play, "alex", "switch off the power");
    as_trainee(play, "sam", "press on the wound");
    play.run(400.0);

    let table = Table::of(&play.drama);
    let danger = table.pick(&[("record", "mark"), ("text", "Danger removed")], &["who", "score", "out_of", "remark"]);
    assert_eq!(danger, ["|5|10|in time, with a wrong step by Sam", "alex|10|10|in time", "sam|0|10|a wrong step"]);
    assert_eq!(table.pick(&[("record", "mark"), ("text", "Bleeding slowed")], &["who", "score"]), ["|10", "sam|10"]);
    // Both answer for the eight goals that were missed.
    assert_eq!(table.totals(), ["|15|100|not a pass", "alex|10|90|not a pass", "sam|10|100|not a pass"]);
    assert_eq!(play.variable("score"), 15);

    let told = play.each("narration", "text");
    assert!(told.contains(&"Danger removed: in time, by Alex, with a wrong step by Sam. 5 of 10."), "{told:?}");
    assert!(told.contains(&"Alex's own marks: 10 of 90.") && told.contains(&"Sam's own marks: 10 of 100."));
    let goal = table.pick(&[("record", "goal"), ("text", "Danger removed")], &["kind", "who", "due", "remark"]);
    assert!(goal[0].starts_with("met|alex|50|Switch off the supply"), "{goal:?}");
}

#[test]
fn both_trainees_can_be_blamed_for_one_goal() {
    let play = &mut chronicled(Play::built_in("drill", 1, Mode::None));
    for (who, command) in [("sam", "touch cable"), ("sam", "touch cable"), ("alex", "touch cable")] {
        as_trainee(play, who, command);
    }
    as_trainee(play, "alex", "switch off the power");
    let danger = Table::of(&play.drama).pick(&[("record", "mark"), ("text", "Danger removed")], &["score", "remark"]);
    assert_eq!(
        danger,
        ["5|in time, with a wrong step by Sam and Alex", "5|in time, with a wrong step", "0|a wrong step"]
    );
}

#[test]
fn the_simulated_squad_loses_only_the_marks_for_its_threat() {
    let mut play = Play::built_in("granny", 1, Mode::Timer);
    play.drama = play.drama.attended(Attendance::Nobody);
    let play = &mut chronicled(play);
    play.run(1_200.0);
    let table = Table::of(&play.drama);
    assert_eq!(table.pick(&[("record", "mark"), ("score", "0")], &["role", "text"]), ["team|Made no threat"]);
    assert_eq!(table.totals()[..2], ["|90|100|pass", "sergeant|45|45|pass"]);
    assert_eq!(table.pick(&[("record", "goal"), ("text", "Went in")], &["who"]), ["sergeant"]);
}

const CAST: &str =
    r#"variables: {"lit": false, "calm": true}, characters: {"ann": (starts: "west"), "bob": (starts: "east")},"#;

#[test]
fn a_goal_is_timed_from_when_it_was_last_met_or_when_it_was_broken() {
    let marks = r#"marks: {"lamp_lit": (when: "lit"), "calm": (when: "calm", worth: 2), "kept": (when: "true"),
        "never": (when: "false"), "no_part": (when: "lit", worth: 0), "too_much": (score: "7 / 0", worth: 3),
        "in_the_west": (each: (kind: "character", when: "at(me, west)"))}"#;
    let play = &mut chronicled(Play::of(&format!("{CAST} {marks}")));
    play.run(1.0).set("lit", true).run(1.0).set("lit", false).set("calm", false).run(1.5).set("lit", true).run(1.0);
    let table = Table::of(&play.drama);
    assert_eq!(
        table.pick(&[("record", "goal")], &["text", "kind", "seconds"]),
        ["Lamp lit|met|3.5", "Calm|broken|2", "Kept|kept|", "Never|not met|", "Too much|kept|", "In the west||"]
    );
    assert_eq!(table.totals(), ["|5|8|", "ann|1|1|", "bob|0|1|"]);
}

#[test]
fn a_story_with_no_marks_has_its_plot_points_for_goals() {
    let plot = r#"plot: {"light_up": (when: "lit", within: 2), "panic": (when: "!calm", within: 60)}"#;
    let play = &mut chronicled(Play::of(&format!("{CAST} {plot}")));
    play.run(3.0).set("lit", true).run(1.0);
    let table = Table::of(&play.drama);
    assert_eq!(table.pick(&[("record", "goal")], &["text", "seconds", "due"]), ["Light up|3.1|2", "Panic||60"]);
    assert_eq!(table.pick(&[("role", "goal")], &["text"]), ["Light up: overdue", "Light up: met"]);
    assert!(table.totals().is_empty());
}

#[test]
fn a_mistake_in_a_mark_is_reported() {
    for (marks, complaint) in [
        (r#""a": (worth: 3)"#, "a mark needs `when` or `score`"),
        (r#""a": (each: (kind: "character"))"#, "a trainee's mark needs `when` or `score`"),
        (r#""a": (each: (kind: "room", when: "lit"))"#, "this must be a kind of character"),
        (r#""a": (when: "at(me, west)")"#, "`me`"),
        (r#""a": (when: "lit = true")"#, ""),
        (r#""a": (when: "lit", point: "nowhere")"#, "no plot point is called `nowhere`"),
        (r#""a": (like: "b"), "b": (like: "a")"#, "are like each other"),
    ] {
        let error = callboard::compile(&format!("Story(format: 1, {HOUSE} {CAST} marks: {{{marks}}})")).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn a_score_that_is_exactly_the_pass_mark_passes() {
    for (score, verdict) in [("0.57", "pass"), ("0.56", "not a pass")] {
        let play = &mut chronicled(Play::of(&format!(r#"{CAST} pass_mark: 57, marks: {{"a": (score: "{score}")}}"#)));
        assert_eq!(Table::of(&play.run(1.0).drama).totals(), [format!("|{score}|1|{verdict}")]);
    }
}

#[test]
fn a_goal_that_is_only_for_each_trainee_is_timed_for_each() {
    let marks = r#"marks: {"apart": (each: (kind: "character", when: "at(me, west) != lit"))}"#;
    let play = &mut chronicled(Play::of(&format!("{CAST} {marks}")));
    let table = Table::of(&play.run(2.0).set("lit", true).run(1.0).drama);
    assert_eq!(table.pick(&[("record", "mark")], &["who", "kind", "seconds"]), ["ann|broken|2", "bob|met|2"]);
    assert_eq!(table.pick(&[("role", "goal")], &["text"]), ["Apart: broken by Ann", "Apart: met by Bob"]);
}

const LAMP: &str = r#"variables: {"lit": false, "done": false},
    plot: {"lighting": (when: "lit", within: "1m"), "end": (when: "done", ending: true)},
    marks: {"lamp": (label: "Lamp lit", point: "lighting", when: "lit", worth: 1)},"#;

#[test]
fn nothing_that_is_set_after_the_ending_changes_a_mark() {
    let play = &mut chronicled(Play::of(LAMP));
    play.run(1.0).set("lit", true).set("done", true).run(2.0).set("lit", false);
    assert!(play.drama.has_ended());
    assert_eq!(Table::of(&play.drama).pick(&[("record", "goal")], &["kind"]), ["met"]);
}

#[test]
fn a_play_that_goes_on_from_a_save_keeps_the_times_of_its_goals() {
    let goals = |play: &Play| Table::of(&play.drama).pick(&[("record", "goal")], &["kind", "due"]);
    for lit_before_the_save in [true, false] {
        let save = Play::of(LAMP).run(70.0).set("lit", lit_before_the_save).run(5.0).drama.save();
        let mut play = Play::of(LAMP);
        play.drama.load(&save).unwrap();
        let play = &mut chronicled(play);
        assert_eq!(goals(play.run(5.0).set("lit", true).run(5.0)), ["met|60"]);
    }
}
