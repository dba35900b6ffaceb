//! What is running carries over an edit or an upgrade, and whatever cannot is listed.

use std::io::Read;

use callboard::Mode;
use serde_json::json;

use crate::support::{Play, compile};

macro_rules! case {
    ($name:literal) => {
        include_str!(concat!("../../cases/edits/", $name, ".ron"))
    };
}

fn start(text: &str) -> Play {
    Play::new(&compile(text), 1, Mode::None)
}

/// Loads one play's save into another, and gives what had to change.
fn carry(from: &Play, mut to: Play) -> (Play, Vec<String>) {
    let changes = to.drama.load(&from.drama.save()).unwrap();
    (to, changes[1..].to_vec())
}

#[test]
fn a_cue_is_played_to_its_end_from_any_tick() {
    let (mut play, edited) = (start(case!("cue")), compile(case!("cue_edited")));
    while !play.run(0.3).drama.has_ended() {
        let (mut loaded, changes) = carry(&play, Play::new(&edited, 1, Mode::None));
        assert_eq!(changes, [""; 0]);
        assert!(loaded.run(30.0).drama.summary().completed, "{}", play.now());
        assert_eq!(loaded.each("say", "text"), ["The code is twelve."], "{}", play.now());
    }
}

/// The starter story, with the player told all and on the jetty.
fn on_the_jetty() -> Play {
    let mut play = start(case!("ferry"));
    play.command("go to clerk").run(10.0).command("x timetable").command("go to jetty");
    play
}

#[test]
fn a_role_whose_holder_can_no_longer_play_it_is_listed() {
    let mut play = start(case!("role_lost"));
    play.command("go to clerk").run(1.0);
    assert_eq!(play.drama.overview().cast["guide"], "clerk");
    let (loaded, changes) = carry(&play, start(case!("role_lost_edited")));
    assert!(changes.contains(&"`clerk` can no longer play `guide`, which is cast afresh.".into()), "{changes:?}");
    assert!(!loaded.drama.overview().cast.contains_key("guide"));
}

#[test]
fn a_player_who_is_walled_in_is_moved_and_told() {
    let mut play = on_the_jetty();
    play.drama.track("traveller", [12.5, 5.5], None, None).unwrap();
    let (mut loaded, changes) = carry(&play, start(case!("sealed_edited")));
    assert!(changes.contains(&"The map has changed under `traveller`, which has been moved.".into()), "{changes:?}");
    assert_eq!(loaded.room_of("traveller"), "jetty");
    assert_eq!(loaded.command("go to office").room_of("traveller"), "office");
}

#[test]
fn a_story_goes_on_past_what_was_its_ending() {
    let mut play = on_the_jetty();
    assert!(play.direct("clerk", "go_to(jetty)", true).run(60.0).drama.has_ended());
    let (mut loaded, changes) = carry(&play, start(case!("sequel_edited")));
    assert_eq!(
        changes,
        ["The plot point `sequel` is new.", "`departure` is no longer an ending, so the story goes on."]
    );
    assert_eq!(loaded.command("go to office").run(1.0).drama.summary().ending.as_deref(), Some("sequel"));
}

#[test]
fn what_an_ending_closed_opens_again_and_a_point_that_has_become_an_ending_ends_the_story() {
    let story = |is_ending: bool| {
        Play::of(&format!(
            r#"variables: {{"done": false}}, plot: {{"first": (when: "now() > 1", ending: {is_ending}, excludes: "rival"),
                "aside": (when: "done"), "rival": (when: "done"), "after_rival": (after: "rival")}}"#
        ))
    };
    let (mut loaded, changes) = carry(story(true).run(3.0), story(false));
    assert!(changes.contains(&"The plot point `aside` was closed, and can happen again.".into()), "{changes:?}");
    assert_eq!(loaded.set("done", true).run(1.0).each("plot_point", "id"), ["aside"]);
    let (mut ended, changes) = carry(&loaded, story(true));
    assert_eq!(changes, ["`first` has happened and is now an ending, so the story ends."]);
    assert_eq!(ended.run(1.0).each("ending", "id"), ["first"]);
}

const SCENE: &str = r#"
    include: "std:people", variables: {"paid": 0, "lit": false},
    characters: {"ann": (starts: "west"), "bob": (starts: "west")},
    lines: {"one": "The first line.", "two": "The second line.", "three": "The third line.", "added": "A new line."},
    operators: {
        "speech": (steps: ["say(one)", "paid += 1", "say(two)", "say(three)"]),
        "vigil": (begin: "lit = true", steps: "wait(20)", finally: "lit = false"),
    },
    plot: {"scene": (then: "direct(ann, speech); direct(bob, vigil)"), "end": (after: "scene", ending: true)},
"#;

/// Edits the scene in the middle of its second line. Gives the rest of the play, and what had to change.
fn after_editing(old: &str, new: &str) -> (Play, Vec<String>) {
    let mut play = Play::of(SCENE);
    play.until(20.0, |play| play.first("say", "line", "two").is_some()).run(0.3);
    assert!(SCENE.contains(old));
    carry(&play, Play::of(&SCENE.replace(old, new)))
}

#[test]
fn an_order_goes_on_from_its_step_however_the_steps_around_it_are_edited() {
    let set_back = &["`ann` starts some or all of `speech` again."][..];
    for (old, new, lines, listed) in [
        ("The second", "The 2nd", &["two", "three"][..], &[][..]),
        (r#""say(one)""#, r#""say(added)", "wait(1)", "say(one)""#, &["two", "three"], &[]),
        (r#""say(one)", "#, "", &["two", "three"], &[]),
        (r#""say(three)""#, r#""say(added)", "say(three)""#, &["two", "added", "three"], &[]),
        (r#""say(two)""#, r#""say(added)""#, &["added", "three"], set_back),
        (r#""say(two)", "#, "", &["three"], set_back),
    ] {
        let (mut play, changes) = after_editing(old, new);
        assert_eq!(changes, listed, "{new}");
        assert_eq!(play.variable("lit"), true);
        assert_eq!(play.run(30.0).each("say", "line"), lines, "{new}");
        assert_eq!((play.variable("paid"), play.time_of("ending", "id", "end")), (json!(1), Some(20.1)), "{new}");
    }
}

#[test]
fn a_cue_whose_operator_is_renamed_starts_again() {
    let (mut play, changes) = after_editing("speech", "address");
    assert_eq!(changes, ["The cues of `scene` were being played, and start again."]);
    assert_eq!(play.run(30.0).each("say", "line"), ["one", "two", "three"]);
    assert!(play.drama.summary().completed);
}

#[test]
fn an_order_that_is_gone_tidies_up_as_it_would_have_and_is_listed() {
    let mut play = Play::of(&SCENE.replace("; direct(bob, vigil)", ""));
    assert_eq!(play.direct("bob", "vigil", false).run(1.0).variable("lit"), true);
    let edited = SCENE.replace("; direct(bob, vigil)", "").replace(r#""vigil""#, r#""watch""#);
    let (loaded, changes) = carry(&play, Play::of(&edited));
    assert_eq!(changes, ["`bob` has given up `vigil`, which does not fit the story as it is now."]);
    assert_eq!(loaded.variable("lit"), false);
}

#[test]
fn a_players_commands_carry_on_with_their_pronouns() {
    let sections = r#"include: "std:player", characters: {"ann": (player: true, starts: "west")},
        things: {"note": (starts: "west", description: "It is blank.")}"#;
    let mut play = Play::of(sections);
    play.begin("go to east. go to west. x note").run(1.0);
    let (mut loaded, changes) = carry(&play, Play::of(&sections.replace("blank", "signed")));
    assert_eq!(changes, [""; 0]);
    assert_eq!(
        json!(loaded.drama.player(None).unwrap().parse("go to it").actions)[0]["roles"]
            .as_object()
            .unwrap()
            .values()
            .next(),
        Some(&json!("east"))
    );
    assert_eq!(loaded.run(60.0).each("enter", "room"), ["middle", "east", "middle", "west"]);
    assert!(loaded.each("narration", "text").contains(&"It is signed."));
}

#[test]
fn a_direction_stays_under_way_or_is_undone_and_listed() {
    let sections = r#"characters: {"ann": (starts: "west")}, variables: {"lit": false},
        directions: {"lamp": (helps: "at(who, place)", intrusiveness: 0.2, lasts: 10, then: "lit = true", undo: "lit = false")},
        plot: {"arrives": (when: "at(ann, east)", within: 60)}"#;
    let mut play = Play::of(sections);
    play.run(1.0).drama.give("lamp", "arrives", None).unwrap();
    let (mut loaded, changes) = carry(&play, Play::of(&sections.replace("60", "90")));
    assert_eq!((changes.len(), loaded.run(9.0).variable("lit")), (0, json!(true)));
    assert_eq!(loaded.run(2.0).variable("lit"), false);
    let (loaded, changes) = carry(&play, Play::of(&sections.replace("lamp", "torch")));
    assert!(changes.contains(&"The direction `lamp` was under way, and has been undone.".into()), "{changes:?}");
    assert_eq!(loaded.variable("lit"), false);
}

fn saved_by_0_1(name: &str) -> String {
    let file = std::fs::File::open(format!("{}/tests/kept/0.1.0/{name}.txt.gz", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut save = String::new();
    flate2::read::GzDecoder::new(file).read_to_string(&mut save).unwrap();
    save
}

#[test]
fn a_cue_that_was_running_in_0_1_is_played() {
    let mut play = start(case!("cue_edited"));
    let changes = play.drama.load(&saved_by_0_1("cue")).unwrap();
    assert_eq!(changes[1..], ["The cues of `telling` were being played, and start again."]);
    assert!(play.run(30.0).drama.summary().completed);

    for (story, save, point) in
        [("haunt-scene", "haunt-scene", "small_talk"), ("haunt", "haunt-act-three", "sally_lured")]
    {
        let mut play = Play::built_in(story, 1, Mode::None);
        let changes = play.drama.load(&saved_by_0_1(save)).unwrap();
        assert!(changes.contains(&format!("The cues of `{point}` were being played, and start again.")), "{changes:?}");
        let is_done =
            |play: &Play| json!(play.drama.overview().plot.iter().find(|it| it.id == point))["status"] == "done";
        play.until(300.0, is_done);
        assert!(!play.all("say").is_empty() && play.first("cue_failed", "point", point).is_none(), "{point}");
    }
}

#[test]
fn the_orders_of_a_cue_that_were_finished_in_0_1_are_not_given_again() {
    let mut play = start(case!("three_orders"));
    play.drama.load(&saved_by_0_1("three-orders")).unwrap();
    assert_eq!(play.run(30.0).each("say", "line"), ["two", "three"]);
    assert_eq!(play.variable("paid"), 1);
}

#[test]
fn a_conversation_goes_on_from_its_turn_though_earlier_turns_come_or_go() {
    let story = |turns: &str| {
        format!(
            r#"Story(format: 1, {} include: "std:living", lines: {{"secret": "The key is under the third stone."}},
            characters: {{"ann": (like: "person", starts: "west"), "bob": (like: "person", starts: "west")}},
            conversations: {{"news": [{turns} (line: "secret"), "Well I never."]}},
            plot: {{"scene": (then: "converse(ann, bob, news)")}})"#,
            crate::support::HOUSE
        )
    };
    let opening = r#""Have you heard the news, Bob?", "No, so do sit down and tell me all about it.","#;
    let mut play = start(&story(opening));
    while play.each("say", "text").len() < 3 {
        assert!(play.run(0.1).now() < 60.0);
    }
    for turns in [String::new(), format!(r#""Hello.", "Good day to you.", {opening}"#)] {
        let (mut loaded, _) = carry(&play, start(&story(&turns)));
        // Small talk may follow.
        assert_eq!(loaded.run(30.0).each("say", "text")[..2], ["The key is under the third stone.", "Well I never."]);
    }
}

#[test]
fn turns_that_take_as_long_as_one_another_are_told_apart_by_their_words() {
    let story = |turns: &[&str]| {
        let turns: String = turns.iter().map(|text| format!(r#"(text: "{text}", lasts: 2),"#)).collect();
        format!(
            r#"Story(format: 1, {} include: "std:people", characters: {{"ann": (starts: "west"), "bob": (starts: "west")}},
            conversations: {{"count": [{turns}]}}, plot: {{"scene": (then: "converse(ann, bob, count)")}})"#,
            crate::support::HOUSE
        )
    };
    let mut play = start(&story(&["One.", "Two.", "Three.", "Four."]));
    while play.each("say", "text").len() < 3 {
        assert!(play.run(0.1).now() < 60.0);
    }
    for turns in [&["Three.", "Four."][..], &["Ready?", "Go.", "One.", "Two.", "Three.", "Four."]] {
        let (mut loaded, _) = carry(&play, start(&story(turns)));
        assert_eq!(loaded.run(30.0).each("say", "text"), ["Three.", "Four."]);
    }
}

#[test]
fn commands_orders_and_directions_that_were_running_in_0_1_go_on() {
    let mut play = start(case!("under_way"));
    let changes = play.drama.load(&saved_by_0_1("under-way")).unwrap();
    assert_eq!(
        changes[1..],
        [
            "The direction `lamp` was under way, and starts again.",
            "`bob` starts some or all of `errand` again.",
            "`cat` starts some or all of `nap` again.",
            "`you` starts some or all of `polish` again.",
        ]
    );
    assert_eq!(play.run(16.0).variable("lit"), true);
    assert_eq!(play.run(2.0).variable("lit"), false);
    let mut lines = play.run(10.0).each("say", "line");
    lines.sort_unstable();
    assert_eq!(lines, ["done", "mew"]);
    assert_eq!([play.room_of("you"), play.room_of("bob")], ["middle", "east"]);
    // No step that was finished is taken again.
    assert_eq!(["wages", "rags", "polished"].map(|name| play.variable(name)), [1, 2, 2]);
}

#[test]
fn an_order_from_0_1_is_stopped_and_listed_if_an_edit_has_given_its_number_to_another() {
    let decoy = r#"operators: {"decoy": (takes: {"place": "room"}, steps: ["wages += 100", "walk_to(place)"]),"#;
    let mut play = start(&case!("under_way").replace("operators: {", decoy));
    let changes = play.drama.load(&saved_by_0_1("under-way")).unwrap();
    assert!(
        changes.iter().any(|change| change.starts_with("A command or an order of `bob` has stopped")),
        "{changes:?}"
    );
    assert_eq!(play.run(30.0).variable("wages"), 1);
}

#[test]
fn what_was_under_way_in_each_built_in_story_in_0_1_is_recognised() {
    for (story, save) in [
        ("drill", "drill"),
        ("haunt", "haunt-act-one"),
        ("haunt", "haunt-act-two"),
        ("haunt", "haunt-act-three"),
        ("haunt-scene", "haunt-scene"),
    ] {
        let changes = Play::built_in(story, 1, Mode::None).drama.load(&saved_by_0_1(save)).unwrap();
        // Haunt's verbs have been rewritten since, so a command that its player was in the middle of has to be given again.
        let is_expected = |change: &str| story == "haunt" && change.starts_with("A command or an order of `ghost`");
        let is_loss = |change: &String| {
            ["stopped", "undone", "given up"].iter().any(|word| change.contains(word)) && !is_expected(change)
        };
        assert!(!changes.iter().any(is_loss), "{save}: {changes:?}");
    }
}
