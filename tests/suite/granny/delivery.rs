//! Her gestures, pacing, face and performances.

use std::collections::BTreeSet;

use super::{hosted, number, ranting, request, said};
use crate::support::Play;

#[test]
fn gestures_suit_the_line_and_her_anxiety_and_are_cut_when_the_line_ends() {
    let gestures_for_pleading = |level| {
        let mut play = ranting(1);
        play.set("RantLevel", level).run(10.0).set("GrannyMood", 0).run(1.0).events.clear();
        for _ in 0..4 {
            play.set("SingleLine", 13).run(6.0);
        }
        play.each("gesture", "id").into_iter().map(String::from).collect::<BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(gestures_for_pleading(1)), ["hand_on_heart", "open_palms"]);
    assert_eq!(Vec::from_iter(gestures_for_pleading(3)), ["both_arms_out", "clasped_hands"]);

    let mut play = ranting(1);
    play.run(300.0);
    let lines = said(&play);
    let ends = play.all("gesture_end");
    for (start, end) in play.all("gesture").into_iter().zip(&ends) {
        let line = lines.iter().rfind(|line| line.t <= number(&start["t"])).unwrap();
        let (due, line_ends) = (number(&start["t"]) + number(&start["seconds"]), line.t + line.seconds);
        assert!((number(&end["t"]) - due.min(line_ends)).abs() < 0.01, "{start} {end}");
    }
    assert!(ends.iter().filter(|end| end["interrupted"] == true).count() > 20);
}

#[test]
fn each_pacing_step_is_followed_by_its_return() {
    let mut play = ranting(1);
    let steps = play.run(300.0).each("pace", "id");
    assert!(steps.len() > 40 && steps.iter().collect::<BTreeSet<_>>().len() > 8);
    assert!(steps.chunks(2).all(|pair| pair.get(1).is_none_or(|back| *back == format!("{}_return", pair[0]))));
}

#[test]
fn five_emotions_draw_their_blend_weights_from_ranges() {
    let mut play = ranting(1);
    play.run(600.0);
    assert_eq!(play.each("emotion", "id").into_iter().collect::<BTreeSet<_>>().len(), 5);
    let ranges = [
        ("furious", "anger", 0.75, 1.0),
        ("furious", "shock", 0.0, 0.0),
        ("furious", "wringing", 0.0, 0.25),
        ("terrified", "anger", 0.0, 0.0),
        ("terrified", "shock", 0.75, 1.0),
        ("terrified", "wringing", 0.75, 1.0),
    ];
    for (emotion, weight, least, most) in ranges {
        let shown = play.all("emotion").into_iter().filter(|event| event["id"] == emotion);
        let drawn: Vec<_> = shown.map(|event| number(&event["weights"][weight])).collect();
        assert!(drawn.len() > 5 && drawn.iter().all(|value| (least..=most).contains(value)), "{emotion} {weight}");
        assert_eq!(drawn.iter().any(|&value| value != drawn[0]), least < most);
    }
}

#[test]
fn she_blinks_always_and_her_jaw_moves_only_while_she_speaks() {
    let mut play = hosted(1);
    let jaw = |play: &Play| play.character("granny").delivery.unwrap().jaw;
    assert!((8..=31).contains(&play.run(60.0).all("blink").len()));
    assert_eq!(jaw(&play), 0.0);
    let line = request(&mut play, "SingleLine", 20);
    let (one, other) = (jaw(&play), jaw(play.run(0.1)));
    assert!(one > 0.0 && other > 0.0 && one != other);
    assert_eq!(jaw(play.run(line.seconds)), 0.0);
    assert_eq!(play.all("jaw").iter().map(|event| &event["moving"]).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn four_moments_get_a_full_body_performance_once_and_no_gestures() {
    let mut play = hosted(1);
    for (variable, value) in [("GrannyMood", 1), ("MarineAction", 2), ("MarineAction", 3), ("GrannyMood", 2)].repeat(2)
    {
        play.set(variable, value).run(20.0);
    }
    assert_eq!(play.all("performance").len(), 4);
    for performance in play.all("performance") {
        let start = number(&performance["t"]);
        let span = start..start + number(&performance["seconds"]) - 0.01;
        assert!(play.all("gesture").iter().all(|gesture| !span.contains(&number(&gesture["t"]))));
    }
}

#[test]
fn on_her_knees_she_answers_without_a_gesture_or_a_step() {
    let mut play = hosted(1);
    request(play.set("GrannyMood", 3).run(5.0), "SingleLine", 20);
    assert!(play.run(10.0).all("gesture").is_empty() && play.all("pace").is_empty());
    assert_eq!(play.each("action", "id").iter().filter(|&&id| id == "kneel").count(), 1);
}
