//! A host that owns bodies and reports on its world, and the examples that show how.

use std::path::Path;
use std::process::Command;

use callboard::{Attendance, Drama, Event, EventKind, Mode, Recording, Request, Seconds, Task};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Play, story};

const STAGEHAND: &str = r#"
    include: "std:people",
    characters: {"ann": (starts: "west"), "bob": (starts: "west")},
    things: {"note": (starts: "east", shows: "secret")},
    facts: {"secret": "It is so.", "news": "There is news."},
    lines: {"tidings": (text: "Listen, {you}.", lasts: 2, conveys: "news", asset: "tidings.ogg")},
    actions: {"bow": (lasts: 2, then: "bows += 1")},
    variables: {"bows": 0},
    operators: {
        "perform": (steps: ["walk_to(east)", "bow", "walk_to(bob)", "say(tidings, bob)", "talk_with(bob, pleasantries)"]),
        "take_a_bow": (steps: "bow"),
    },
"#;

fn owning_ann(order: &str) -> (Play, Request) {
    let mut play = Play::of(STAGEHAND);
    play.drama.own("ann", true).unwrap();
    play.direct("ann", order, false).run(30.0);
    let [request] = &play.drama.requests()[..] else { panic!("{:?}", play.drama.requests()) };
    let request = request.clone();
    (play, request)
}

#[test]
fn an_owned_body_walks_only_as_the_host_says() {
    let (mut play, request) = owning_ann("go_to(east)");
    assert!(matches!(request.task, Task::Move { x: 13.0.., .. }));
    assert_eq!((play.room_of("ann"), play.all("request").len()), ("west".into(), 1));
    play.drama.track("ann", [9.0, 2.5], None, None).unwrap();
    assert_eq!((play.run(1.0).room_of("ann"), play.all("direction_done").len()), ("middle".into(), 0));
    play.drama.finish(request.id, true).unwrap();
    assert_eq!((play.run(1.0).room_of("ann"), play.all("direction_done").len()), ("east".into(), 1));
    assert!(play.all("cancel").is_empty() && play.drama.requests().is_empty());
}

#[test]
fn a_line_and_an_action_take_effect_when_the_host_finishes_them() {
    let (mut play, request) = owning_ann("say_to(bob, tidings)");
    let request = if matches!(request.task, Task::Move { .. }) {
        play.drama.finish(request.id, true).unwrap();
        play.run(30.0).drama.requests().remove(0)
    } else {
        request
    };
    assert!(matches!(&request.task, Task::Say { text, asset: Some(_), .. } if text == "Listen, Bob."), "{request:?}");
    assert!(play.all("learn").is_empty());
    play.drama.finish(request.id, true).unwrap();
    assert_eq!(play.run(0.1).each("learn", "who"), ["bob"]);

    let (mut play, request) = owning_ann("take_a_bow");
    assert_eq!(play.variable("bows"), 0);
    play.drama.finish(request.id, true).unwrap();
    assert_eq!(play.run(0.1).variable("bows"), 1);
}

#[test]
fn what_the_host_cannot_do_fails_and_has_no_effect() {
    for order in ["go_to(east)", "say_line(tidings)", "take_a_bow"] {
        let (mut play, request) = owning_ann(order);
        play.drama.finish(request.id, false).unwrap();
        assert_eq!(play.run(5.0).each("direction_failed", "who"), ["ann"], "{order}");
        assert_eq!((play.room_of("ann"), play.variable("bows"), play.all("learn").len()), ("west".into(), 0.into(), 0));
    }
}

#[test]
fn an_interruption_cancels_the_request_and_a_late_answer_is_ignored() {
    for order in ["go_to(east)", "say_line(tidings)", "take_a_bow"] {
        let (mut play, request) = owning_ann(order);
        play.direct("ann", "pause(60)", true).run(0.1);
        assert_eq!(play.all("cancel")[0]["request"], request.id, "{order}");
        play.drama.finish(request.id, true).unwrap();
        assert_eq!((play.run(1.0).room_of("ann"), play.variable("bows")), ("west".into(), 0.into()));
        assert!(play.drama.finish(request.id + 1, true).is_err());
    }
}

#[test]
fn a_body_that_is_given_back_carries_on_by_itself() {
    let (mut play, _) = owning_ann("perform");
    play.drama.own("ann", false).unwrap();
    assert_eq!((play.run(60.0).all("cancel").len(), play.variable("bows")), (1, 1.into()));
}

#[test]
fn a_forecast_simulates_the_bodies_that_the_host_owns() {
    let mut play = Play::of(&format!(r#"{STAGEHAND} plot: {{"there": (when: "at(ann, east)", within: 60)}}"#));
    play.drama.own("ann", true).unwrap();
    assert_eq!(play.drama.forecast()[0].risk, 1.0);
    assert_eq!(play.direct("ann", "go_to(east)", false).run(1.0).drama.forecast()[0].risk, 0.0);
}

#[test]
fn a_host_reports_doors_and_percepts() {
    let mut play = Play::of(STAGEHAND);
    play.drama.set_property("east_door", "locked", true).unwrap();
    assert_eq!(play.direct("bob", "go_to(east)", false).run(2.0).each("direction_failed", "who"), ["bob"]);
    play.drama.sight("ann", "note").unwrap();
    play.drama.learn("bob", "news", Some("ann")).unwrap();
    play.run(0.1);
    assert_eq!(
        (play.each("learn", "fact"), play.each("learn", "source")),
        (vec!["secret", "news"], vec!["note", "ann"])
    );
    assert!(play.drama.set_property("ann", "locked", true).is_err());
    assert!(play.drama.set_property("east_door", "locked", 3).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_request_ends_once_and_survives_a_save(moves in prop::collection::vec((0..6_u8, 1..30_u8), 1..40)) {
        let story = story(STAGEHAND);
        let (mut play, mut finished) = (Play::new(&story, 1, Mode::None), Vec::new());
        ["ann", "bob"].iter().for_each(|who| play.drama.own(who, true).unwrap());
        play.direct("ann", "perform", false);
        for (choice, ticks) in moves {
            match (choice, play.drama.requests().first()) {
                (0, _) => drop(play.direct("ann", "perform", true)),
                (_, Some(request)) => {
                    play.drama.finish(request.id, choice != 1).unwrap();
                    finished.push(request.id);
                }
                _ => {}
            }
            let mut loaded = Play::new(&story, 2, Mode::None);
            loaded.drama.load(&play.drama.save()).unwrap();
            let (before, seconds) = (play.events.len(), f64::from(ticks) / 10.0);
            prop_assert_eq!(&play.run(seconds).events[before..], &loaded.run(seconds).events[..]);
        }
        let ids = |of_type, field| play.all(of_type).into_iter().filter_map(|event| event[field].as_u64()).collect::<Vec<_>>();
        let mut ended = [finished, ids("cancel", "request"), play.drama.requests().iter().map(|it| it.id).collect()].concat();
        ended.sort_unstable();
        prop_assert_eq!(ended, ids("request", "id"));
    }
}

/// What an example prints. `cargo test` builds the examples, unless it is told to build only this suite.
fn example(name: &str, arguments: &[&str]) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_callboard")).with_file_name("examples").join(name);
    let output = Command::new(program).args(arguments).output().expect("`cargo build --examples` has been run");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_example_hosts_play_a_story_to_its_end() {
    let said = example("game_loop", &["stories/starter.ron", "go to the office", "go to the clerk"]);
    assert!(
        said.contains("clerk: You'll want to read the timetable.") && said.ends_with("Ending: departure\n"),
        "{said}"
    );
    let said = example("own_bodies", &["stories/starter.ron"]);
    assert!(said.ends_with("Ending: departure\n"), "{said}");
}

#[test]
fn a_recording_replays_whatever_the_order_in_which_its_drama_was_set_up() {
    let story = story(&format!(r#"{STAGEHAND} plot: {{"alone": (when: "unattended()")}}"#));
    let (mut drama, file) = (Drama::new(&story, 1, Mode::None), tempfile::NamedTempFile::new().unwrap());
    drama.own("ann", true).unwrap();
    let mut drama = drama.recorded("stagehand", file.reopen().unwrap()).attended(Attendance::Nobody);
    drama.direct("ann", "go_to(east)", false).unwrap();
    let played = drama.step(Seconds(2.0)).unwrap();
    drop(drama);

    assert!(played.iter().any(|event| matches!(event.kind, EventKind::Request(_))));
    assert_eq!(replayed(&story, file.path()), played);
}

fn replayed(story: &callboard::Story, file: &Path) -> Vec<Event> {
    let (recording, mut events): (Recording, _) = (std::fs::read_to_string(file).unwrap().parse().unwrap(), Vec::new());
    let keep = |event: &Event| {
        events.push(event.clone());
        Ok::<_, ()>(())
    };
    recording.play(&mut recording.drama(story), keep).unwrap();
    events
}

#[test]
fn a_recording_begun_part_of_the_way_through_goes_on_from_there() {
    let story = story(&format!(r#"{STAGEHAND} plot: {{"arrival": (when: "at(ann, east)")}}"#));
    let (mut drama, file) = (Drama::new(&story, 1, Mode::None), tempfile::NamedTempFile::new().unwrap());
    drama.direct("ann", "go_to(east)", false).unwrap();
    drama.step(Seconds(3.0)).unwrap();
    let mut drama = drama.recorded("stagehand", file.reopen().unwrap());
    assert_eq!(drama.now(), Seconds(3.0));
    let played = drama.step(Seconds(20.0)).unwrap();
    drop(drama);
    assert!(played.iter().any(|event| matches!(event.kind, EventKind::PlotPoint { .. })));
    assert_eq!(replayed(&story, file.path()), played);
}

#[test]
fn a_load_leaves_the_host_its_hosted_characters() {
    let story = callboard::load("granny").unwrap();
    let mut unattended = Drama::new(&story, 1, Mode::None).attended(Attendance::Nobody);
    unattended.step(Seconds(1.0)).unwrap();
    let mut play = Play::new(&story, 1, Mode::None);
    assert!(play.drama.load(&unattended.save()).unwrap()[0].contains("in attendance"));
    let before = play.character("sergeant").x;
    assert_eq!((play.run(90.0).character("sergeant").x, play.drama.attendance()), (before, Attendance::Host));
}

#[test]
fn a_transcript_is_only_for_a_player() {
    let error = callboard::Transcript::for_player(&Play::of(STAGEHAND).drama, "ann").unwrap_err();
    assert!(error.to_string().contains("ann"), "{error}");
}

#[test]
fn a_story_can_be_shared_between_threads_and_a_drama_sent_to_one() {
    let story = story(STAGEHAND);
    let start = || Drama::new(&story, 1, Mode::None);
    assert!(!std::thread::scope(|scope| scope.spawn(start).join().unwrap()).has_ended());
}
