//! The player model as data, what it learns in a play, and `callboard learn`.

use std::fs;

use callboard::Mode;

use crate::support::{HOUSE, Play, callboard_in, json_lines, story};

const ERRAND: &str = r#"include: "std:player", characters: {"you": (player: true, starts: "west")},
    plot: {"arrival": (when: "at(player, east)", within: "1m")},"#;

fn first_risk(player_model: &str) -> f64 {
    let story = story(&format!("{ERRAND} player_model: ({player_model})"));
    Play::new(&story, 1, Mode::Shadow).run(1.0).drama.forecast()[0].risk
}

#[test]
fn a_story_says_what_to_suppose_of_its_players() {
    assert!(first_risk(r#"hesitation: "2m""#) > first_risk("hesitation: 2") + 0.4);
    assert!(first_risk(r#"styles: {"passive": 1000}"#) > first_risk(r#"styles: {"restless": 1000}"#) + 0.3);
    assert!(
        first_risk(r#"styles: {"passive": 1000}"#) > first_risk(r#"styles: {"passive": 1000}, competence: 0.95"#) + 0.3
    );
}

/// Three levers, of which the last two are wanted only after five minutes. `rooms` says where each is.
fn levers(rooms: [&str; 3], player_model: &str) -> Play {
    let [one, two, three] = rooms;
    let story = story(&format!(
        r#"include: "std:player", characters: {{"you": (player: true, starts: "west")}},
        kinds: {{"lever": (like: "thing", properties: {{"down": false}})}},
        things: {{"red": (like: "lever", starts: "{one}"), "blue": (like: "lever", starts: "{two}"), "green": (like: "lever", starts: "{three}")}},
        verbs: {{"pull": (words: "pull", takes: {{"object": "lever"}}, steps: ["wait(1)", "object.down = true"])}},
        plot: {{"first": (when: "red.down"), "later": (when: "now() > 300"), "both": (after: "later", when: ["blue.down", "green.down"], within: "3m")}},
        player_model: ({player_model})"#
    ));
    Play::new(&story, 1, Mode::Shadow)
}

#[test]
fn a_lost_player_is_given_more_chance_if_they_once_solved_a_puzzle() {
    let risk_after = |first_command: &str| {
        let mut play = levers(["west", "east", "east"], "knack: 0.01");
        play.run(2.0).command(first_command);
        while play.now() < 305.0 {
            play.run(11.0).command("wait");
        }
        play.drama.forecast()[0].risk
    };
    let (solver, other) = (risk_after("pull red"), risk_after("wait"));
    assert!(other > 0.85 && solver < other - 0.1, "{solver} against {other}");
}

#[test]
fn a_puzzle_that_is_at_hand_may_be_stumbled_on() {
    let risk = |room: &str, knack: f64| {
        let model = format!(r#"competence: 0.01, catching_on: "1h", knack: {knack}, styles: {{"devoted": 1000}}"#);
        let mut play = levers(["east", room, room], &model);
        while play.now() < 305.0 {
            play.run(11.0).command("wait");
        }
        play.drama.forecast()[0].risk
    };
    assert!(risk("west", 0.9) < risk("west", 0.01) - 0.5);
}

#[test]
fn a_mistake_in_a_player_model_is_an_error_at_its_place() {
    let shared = r#"styles: {"common": (shared: true, choose: [])},"#;
    for (model, message) in [
        ("hints: 2", "0.99"),
        ("pace: 0", "a tenth of a second"),
        ("pace: -3", "a tenth of a second"),
        (r#"styles: {"pasive": 1}"#, "passive"),
        ("hnits: 0.5", "hints"),
        (r#"styles: {"common": 1}"#, "shared style"),
    ] {
        let error =
            callboard::compile(&format!("Story(format: 1, {HOUSE} {ERRAND} {shared}\nplayer_model: ({model}))"))
                .unwrap_err();
        assert!(error.to_string().contains(message) && error.to_string().contains(model), "{error}");
    }
}

#[test]
fn a_player_who_keeps_to_one_person_is_expected_to_go_on_doing_so() {
    let story = story(
        r#"include: "std:player",
        characters: {"you": (player: true, starts: "west"), "ann": (starts: "west"), "bob": (starts: "east")},
        plot: {"start": (when: "now() > 200"), "arrival": (after: "start", when: "at(player, east)", within: "2m")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Shadow);
    while play.now() < 201.0 {
        play.run(3.0).command("follow Ann");
    }
    assert!(play.drama.forecast()[0].risk > 0.7);
}

#[test]
fn what_is_learned_from_recordings_foresees_other_plays_better_and_can_be_pasted() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let output = callboard_in(folder.path(), arguments, "");
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let text = |more: &str| {
        format!(
            r#"Story(format: 1, {HOUSE} include: ["std:player", "std:directions"], characters: {{"you": (player: true, starts: "west")}},
            plot: {{"out": (when: "at(player, east)", within: "2m"), "back": (after: "out", when: "at(player, west)", within: "2m")}},
            {more})"#
        )
    };
    fs::write(folder.path().join("story.ron"), text("")).unwrap();
    let files = ["1", "2", "3", "4"];
    for seed in files {
        let flags = [
            "--player",
            "idler",
            "--hints",
            "0",
            "--director",
            "timer",
            "--for",
            "8m",
            "--seed",
            seed,
            "--record",
            seed,
        ];
        assert!(run(&[&["run", "story.ron"], &flags[..]].concat()).0);
    }
    let learn = |flags: &[&str]| run(&[&["learn", "story.ron"], flags].concat());
    let learned = json_lines(&learn(&[&files[..], &["--json"]].concat()).1).remove(0);
    let (model, number) = (&learned["player_model"], |value: &serde_json::Value| value.as_f64().unwrap());
    assert!((30.0..60.0).contains(&number(&model["hesitation"])), "{model}");
    assert!(
        number(&model["hints"]) < 0.3
            && number(&model["styles"]["passive"]) > 2.0 * number(&model["styles"]["restless"]),
        "{model}"
    );
    assert!(number(&learned["gain"]["total"]["low"]) > 0.0, "{learned}");

    fs::write(folder.path().join("pasted.ron"), text(&learn(&files).1)).unwrap();
    assert!(run(&["check", "pasted.ron"]).0);
    let repeated = learn(&["1", "1", "1"]).1;
    assert!(repeated.contains("Passed over 2 recordings") && repeated.contains("3 recordings or more"), "{repeated}");
    assert!(repeated.contains("confidence: 1.0"), "{repeated}");
    let repeated = learn(&["2", "1", "./1"]).1;
    assert!(repeated.contains("warning: ./1 is passed over, since it is the same play as 1\n"), "{repeated}");
    fs::write(folder.path().join("other.ron"), text(r#"title: "Other""#)).unwrap();
    assert!(run(&["run", "other.ron", "--player", "idler", "--for", "1s", "--record", "other"]).0);
    let (is_learned, warnings) = learn(&["other"]);
    assert!(!is_learned && warnings.contains(r#"made with another story, "Other""#), "{warnings}");
    assert!(warnings.contains("other is passed over, since this story carries out no"), "{warnings}");
    assert_eq!(run(&["learn", "1", "2"]), (false, "error: `1` is a recording, where a story is wanted\n".into()));
    assert_eq!(learn(&["1", "story.ron"]), (false, "error: story.ron: this is not a Callboard recording\n".into()));
}

#[test]
fn a_pause_is_measured_whole_across_a_load() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("Story(format: 1, {HOUSE} {})", ERRAND.replace("at(player, east)", "now() > 900"));
    fs::write(folder.path().join("story.ron"), &text).unwrap();
    let hesitation = |is_loaded: bool| {
        let mut play = Play::new(&crate::support::compile(&text), 1, Mode::None);
        play.drama = play.drama.recorded("story.ron", fs::File::create(folder.path().join("play")).unwrap());
        for command in ["go east", "go west", "go east"] {
            let save = play.run(40.0).drama.save();
            if is_loaded {
                play.drama.load(&save).unwrap();
            }
            play.run(5.0).command(command);
        }
        drop(play);
        let output = callboard_in(folder.path(), &["learn", "story.ron", "play", "--json"], "");
        json_lines(&String::from_utf8(output.stdout).unwrap())[0]["player_model"]["hesitation"].as_f64().unwrap()
    };
    assert!(hesitation(false) > 20.0);
    assert!((hesitation(true) - hesitation(false)).abs() < 0.5);
}

#[test]
fn a_pause_before_a_save_counts_once_however_often_that_is_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("Story(format: 1, {HOUSE} {})", ERRAND.replace("at(player, east)", "now() > 900"));
    fs::write(folder.path().join("story.ron"), &text).unwrap();
    let mut play = Play::new(&crate::support::compile(&text), 1, Mode::None);
    play.drama = play.drama.recorded("story.ron", fs::File::create(folder.path().join("play")).unwrap());
    let save = play.run(100.0).drama.save();
    for _ in 0..10 {
        play.run(2.0).command("go east").drama.load(&save).unwrap();
    }
    drop(play);
    let output = callboard_in(folder.path(), &["learn", "story.ron", "play", "--json"], "");
    let hesitation = json_lines(&String::from_utf8(output.stdout).unwrap())[0]["player_model"]["hesitation"].as_f64();
    // That is one pause of 102 s, nine of 2 s, and the story's own 5 s four times.
    assert!((hesitation.unwrap() - 10.0).abs() < 0.5, "{hesitation:?}");
}

/// Plays each script by turns in the first story, and gives what `learn` makes of them in the second, with its warnings.
fn learned_from(scripts: &[&str], [played, learned]: [&str; 2]) -> (serde_json::Value, String) {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |sections: &str| fs::write(folder.path().join("s.ron"), format!("Story(format: 1, {HOUSE} {sections})"));
    let names = &["1", "2", "3"][..scripts.len()];
    write(played).unwrap();
    for (name, script) in names.iter().zip(scripts) {
        callboard_in(
            folder.path(),
            &["play", "s.ron", "--seed", name, "--director", "timer", "--record", name],
            script,
        );
    }
    write(learned).unwrap();
    let output = callboard_in(folder.path(), &[&["learn", "s.ron", "--json"], names].concat(), "");
    let result = json_lines(&String::from_utf8(output.stdout).unwrap()).pop().unwrap_or_default();
    (result, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn players_who_hardly_stir_are_fitted_as_slow_and_deaf_but_the_fit_is_not_judged() {
    let story = ERRAND.replace(r#""std:player""#, r#"["std:player", "std:directions"]"#).replace("1m", "4m");
    let scripts = ["go to the middle\nwait 3m\n", "wait 1s\ngo to the middle\nwait 2m\n", "wait 3m40s\n"];
    let (learned, warnings) = learned_from(&scripts, [&story, &story]);
    assert_eq!((learned["recordings"].as_u64(), warnings.as_str()), (Some(3), ""));
    let model = &learned["player_model"];
    assert!(model["hesitation"].as_f64().unwrap() > 30.0 && model["hints"].as_f64().unwrap() < 0.5, "{model}");
    assert!(learned["gain"].is_null());
}

#[test]
fn a_recording_that_an_edit_has_spoilt_is_passed_over() {
    let with = |thing: &str| format!(r#"{ERRAND} things: {{"{thing}": (starts: "west")}},"#);
    let scripts = ["examine vase\ngo to the middle\n", "frobnicate\ngo to the middle\n"];
    let (learned, warnings) = learned_from(&scripts, [&with("vase"), &with("urn")]);
    assert_eq!((learned["recordings"].as_u64(), learned["passed_over"].as_u64()), (Some(1), Some(1)));
    assert!(warnings.contains("1 is passed over, since 50% of its commands and directions go otherwise"), "{warnings}");
}

#[test]
fn a_recording_is_passed_over_if_an_edit_would_give_it_other_hints_than_its_player_had() {
    let with =
        |edit: &str| ERRAND.replace(r#""std:player""#, r#"["std:player", "std:directions"]"#).replace(r#""1m""#, edit);
    let scripts = ["wait 100s\ngo to the east\n", "go to the east\n"];
    let passed_over = |edit| learned_from(&scripts, [&with(r#""4m""#), &with(edit)]).0["passed_over"].as_u64();
    assert_eq!(passed_over(r#""3m""#), Some(1));
    assert_eq!(passed_over(r#""4m", then: "narrate(`At last.`)""#), Some(0));
}

#[test]
fn a_forecast_blames_what_is_missing_and_not_what_the_player_may_walk_away_from() {
    let story = story(
        r#"include: "std:player", characters: {"you": (player: true, starts: "west"), "ann": (starts: "east")},
        plot: {"meeting": (when: ["at(player, west)", "at(ann, west)"], within: "3m")},
        player_model: (styles: {"restless": 1000})"#,
    );
    for seed in 1..=4 {
        let risk = Play::new(&story, seed, Mode::Shadow).run(1.0).drama.forecast().remove(0);
        assert_eq!(risk.blame, "at(ann, west)");
    }
}
