//! The time of day, and schedules.

use callboard::{Drama, Mode};

use crate::support::{HOUSE, Play, story};

fn told(clock: &str, seconds: f64, template: &str) -> String {
    let mut play = Play::of(&format!(
        r#"clock: {clock}, plot: {{"later": (when: "now() >= {seconds}", then: "narrate(`{template}`)")}}"#
    ));
    play.run(seconds + 1.0).each("narration", "text").concat()
}

#[test]
fn the_clock_starts_where_it_is_set_and_runs_at_its_speed() {
    let all = "{time_of_day()} {as_time(time_of_day())} {as_time_24(time_of_day())} day {day_number()}";
    for (clock, seconds, expected) in [
        (r#""6:30 PM""#, 0.0, "18.5 6:30 pm 18:30 day 1"),
        (r#""noon""#, 60.0, "12.02 12:01 pm 12:01 day 1"),
        (r#"(starts: "6:06", speed: 2)"#, 0.0, "6.1 6:06 am 06:06 day 1"),
        (r#"(starts: "11pm", speed: 60)"#, 75.0, "0.25 12:15 am 00:15 day 2"),
    ] {
        assert_eq!(told(clock, seconds, all), expected);
    }
}

#[test]
fn a_stretch_of_time_holds_from_its_start_to_just_before_its_end_and_round_midnight() {
    for (now, expected) in [("21:59", false), ("22:00", true), ("0:00", true), ("5:59", true), ("6:00", false)] {
        let mut play = Play::of(&format!(
            r#"clock: "{now}", variables: {{"is_night": false}},
            plot: {{"start": (then: "is_night = time_between(`10pm`, `6:00`)")}}"#
        ));
        assert_eq!(play.run(0.1).variable("is_night"), expected, "{now}");
    }
}

const DAY: &str = r#"
    include: ["std:people"], clock: (starts: "8:50", speed: 60), variables: {"bells": 0},
    characters: {"ann": (starts: "middle", schedule: {
        "10:00": ["go_to(east)", "bells += 1"], "9:00": "west", "11:00": [], "noon": "middle",
    })},
"#;

#[test]
fn a_character_keeps_to_their_schedule() {
    let mut play = Play::of(DAY);
    for (seconds, room) in [(5.0, "middle"), (55.0, "west"), (60.0, "east"), (60.0, "east"), (60.0, "middle")] {
        assert_eq!(play.run(seconds).room_of("ann"), room, "at {}", play.now());
    }
    assert_eq!(play.variable("bells"), 1);
}

#[test]
fn an_order_comes_first_and_a_save_keeps_the_time() {
    let mut play = Play::of(DAY);
    play.run(20.0).direct("ann", "go_to(east)", false).until(20.0, |play| play.room_of("ann") == "east");
    let save = play.drama.save();
    play.drama = Drama::new(&story(&DAY.replace("\"noon\"", "\"13:00\"")), 1, Mode::None);
    play.drama.load(&save).unwrap();
    assert_eq!(play.run(25.0).room_of("ann"), "west");
}

#[test]
fn a_player_can_ask_the_time() {
    let mut play =
        Play::of(r#"include: "std:player", clock: "7pm", characters: {"pat": (player: true, starts: "west")}"#);
    assert_eq!(play.command("what time is it?").each("narration", "text"), ["It is 7:00 pm."]);
}

#[test]
fn a_mistake_in_a_time_or_a_schedule_is_explained() {
    let ann = |schedule: &str| format!(r#"characters: {{"ann": (starts: "west", schedule: {{{schedule}}})}},"#);
    for (sections, message) in [
        (r#"clock: "25:00""#.to_owned(), "`25:00` is not a time of day"),
        (r#"clock: "9""#.to_owned(), "`9` is not a time of day"),
        (r#"plot: {"a": (when: "time_of_day() > 9")}"#.to_owned(), "this story has no time of day"),
        (ann(r#""9:00": "west""#), "a schedule needs a time of day"),
        (ann(r#""9:00": "wset""#) + r#"clock: "9am""#, "did you mean `west`?"),
        (ann(r#""9:00": "west", "9am": "east""#) + r#"clock: "9am""#, "already has an entry for this time"),
    ] {
        let error = callboard::compile(&format!("Story(format: 1, {HOUSE} {sections})")).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
