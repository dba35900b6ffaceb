//! Her moods and replies, and what cuts a line.

use std::collections::BTreeSet;

use super::{cuts, granny, hosted, last, next_line, number, ranting, request, said, shortest_repeat};
use crate::support::Play;

#[test]
fn under_a_host_nothing_happens_until_it_is_asked_for() {
    let mut play = hosted(1);
    let before = play.character("sergeant");
    play.run(900.0);
    assert_eq!(play.character("sergeant"), before);
    for kind in ["say", "plot_point", "violation", "forecast", "direction", "ending"] {
        assert!(play.all(kind).is_empty(), "{kind}");
    }
    assert_eq!(number(&play.variable("GrannyMood")), 100.0);
}

#[test]
fn a_mood_starts_at_once_and_marines_enter_is_played_only_once_even_if_cut() {
    let mut play = hosted(1);
    assert_eq!(request(&mut play, "GrannyMood", 1).path, ["rant", "marines_enter"]);
    assert_eq!(number(&play.variable("GrannyMood")), 101.0);
    assert_eq!(request(play.run(1.0), "GrannyMood", 2).path[0], "inconsolable");
    let again = request(play.run(1.0), "GrannyMood", 1);
    assert!(["cold", "warm", "hot"].contains(&&*again.path[1]), "{again:?}");
    assert_eq!(cuts(&play), 2);
    for mood in [3, 0] {
        let lines = play.all("say").len();
        assert_eq!(play.set("GrannyMood", mood).run(60.0).all("say").len(), lines);
        assert_eq!(number(&play.variable("GrannyMood")), f64::from(mood + 100));
    }
}

#[test]
fn asking_for_the_running_mood_cuts_nothing() {
    let mut play = ranting(1);
    next_line(&mut play);
    play.set("GrannyMood", 1).run(0.1);
    assert_eq!((cuts(&play), number(&play.variable("GrannyMood"))), (0, 101.0));
    assert_eq!(request(play.set("GrannyMood", 1), "MarineAction", 2).path[0], "marines_talk");
}

#[test]
fn a_reply_interrupts_is_consumed_and_returns_to_the_running_mood() {
    let replies = [
        ("MarineAction", 1, "marines_knock"),
        ("MarineAction", 2, "marines_talk"),
        ("MarineAction", 3, "marines_threaten"),
        ("SingleLine", 32, "single_line"),
    ];
    for (mood, name) in [(1, "rant"), (2, "inconsolable")] {
        for (variable, value, option) in replies {
            let mut play = hosted(2);
            request(&mut play, "GrannyMood", mood);
            assert_eq!(request(play.run(1.0), variable, value).path[0], option);
            assert_eq!(number(&play.variable(variable)), 0.0);
            let lines = said(play.run(60.0));
            assert!(lines.len() > 4 && lines[2..].iter().all(|line| line.path[0] == name), "{lines:?}");
            assert_eq!(cuts(&play), 1);
        }
    }
}

#[test]
fn a_mood_and_a_reply_that_come_together_both_take_effect_and_the_line_is_whole() {
    for seed in 0..20 {
        let mut play = hosted(seed);
        assert_eq!(request(play.set("GrannyMood", 1), "MarineAction", 1).line, "knock_1");
        assert_eq!(next_line(&mut play).line, "marines_enter");
        assert_eq!(cuts(play.run(30.0)), 0);
    }
}

#[test]
fn a_command_cuts_a_reply_even_one_of_the_same_kind() {
    let mut play = hosted(1);
    assert_eq!(request(&mut play, "MarineAction", 1).line, "knock_1");
    assert_eq!(request(play.run(0.5), "MarineAction", 1).line, "knock_2");
    assert_eq!(request(play.run(0.5), "SingleLine", 4).line, "dont_know");
    assert_eq!(request(play.run(0.5), "SingleLine", 1).line, "yes");
    assert_eq!(request(play.run(0.5), "GrannyMood", 2).line, "first_grief");
    assert_eq!(cuts(&play), 4);
}

#[test]
fn a_hosts_order_waits_for_the_line_and_she_then_rants_on() {
    let mut play = ranting(1);
    next_line(&mut play);
    play.direct("granny", "say_line(thank_you)", false);
    assert_eq!(next_line(&mut play).line, "thank_you");
    assert_eq!(next_line(&mut play).path[0], "rant");
    assert_eq!(cuts(&play), 0);
}

#[test]
fn death_cuts_any_line_and_is_final() {
    let starts: [fn(&mut Play) -> &mut Play; 7] = [
        |play| play.set("GrannyMood", 1),
        |play| play.set("GrannyMood", 2),
        |play| play.set("MarineAction", 1),
        |play| play.set("MarineAction", 2),
        |play| play.signal("shots_fired"),
        |play| play.set("SingleLine", 20),
        |play| play.direct("granny", "say_line(medicine)", true),
    ];
    for start in starts {
        let mut play = hosted(1);
        start(&mut play).run(0.5).signal("shots_fired").signal("granny_hit").run(0.1);
        assert_eq!((said(&play).len(), cuts(&play)), (1, 1));
        let blinks = play.all("blink").len();
        for start in starts {
            start(&mut play).run(10.0);
        }
        assert_eq!((said(&play).len(), play.all("blink").len()), (1, blinks));
        assert_eq!(play.character("granny").doing, "lying dead");
    }
}

#[test]
fn a_shot_is_a_pulse_that_gets_one_threat_reply() {
    let mut play = ranting(1);
    let threats = |play: &Play| said(play).iter().filter(|line| line.path[0] == "marines_threaten").count();
    assert_eq!(threats(play.signal("shots_fired").run(0.1)), 1);
    assert_eq!(threats(play.signal("shots_fired").run(60.0)), 1, "a burst is one threat");
    assert_eq!(last(&play).path[0], "rant");
    assert_eq!(threats(play.signal("shots_fired").set("MarineAction", 1).run(0.1)), 2);
}

#[test]
fn threat_replies_depend_on_anxiety_and_on_earlier_threats() {
    let expected = [
        (1, "threat_defied", "threat_scorned"),
        (2, "threat_shaken", "threat_worn_down"),
        (3, "threat_begged", "threat_worn_down"),
    ];
    for (level, early, late) in expected {
        let mut play = ranting(1);
        play.set("RantLevel", level);
        let replies: Vec<_> = (0..5).map(|_| request(play.run(15.0), "MarineAction", 3).line).collect();
        assert_eq!(replies, ["first_threat", early, early, early, late]);
    }
}

#[test]
fn seven_knocks_are_answered_in_order_and_then_six_lines_share_cooldowns() {
    let mut play = hosted(1);
    for _ in 0..60 {
        request(&mut play, "MarineAction", 1);
        play.run(5.0);
    }
    let lines = said(&play);
    let (ordered, rest) = lines.split_at(7);
    assert!(ordered.iter().zip(1..).all(|(said, place)| said.line == format!("knock_{place}")), "{ordered:?}");
    let others: BTreeSet<_> = rest.iter().map(|said| &said.line).collect();
    assert!(others.len() == 6 && ordered.iter().all(|said| !others.contains(&said.line)));
    assert!(shortest_repeat(rest) >= 20.0);
    assert_eq!((lines.len(), cuts(&play)), (60, 0));
}

#[test]
fn a_knock_goes_unanswered_while_all_six_lines_are_cooling_down() {
    let mut play = hosted(1);
    for _ in 0..14 {
        play.set("MarineAction", 1).run(1.0);
    }
    assert_eq!(said(&play).len(), 13);
    assert_eq!(play.each("narration", "text"), [&["The squad knocks."; 14][..], &["There is no answer."]].concat());
    assert_eq!(said(play.run(20.0)).len(), 13, "the request was consumed");
    request(&mut play, "MarineAction", 1);
}

#[test]
fn her_replies_to_talk_cycle_and_keep_their_place() {
    let mut play = ranting(1);
    let lines: Vec<_> = (0..7).map(|_| request(play.run(15.0), "MarineAction", 2).line).collect();
    assert_eq!((&*lines[0], lines.iter().collect::<BTreeSet<_>>().len(), &lines[6]), ("first_talk", 6, &lines[1]));
}

#[test]
fn each_of_41_single_lines_has_three_wordings_used_in_turn() {
    let controls: Vec<_> = granny().controls().into_iter().filter(|control| control.group == "Lines").collect();
    assert_eq!(controls.len(), 41);
    let (mut play, mut wordings) = (hosted(1), BTreeSet::new());
    for control in controls {
        play.events.clear();
        for _ in 0..4 {
            play.drama.control(&control.id).unwrap();
            play.run(6.0);
        }
        let lines = said(&play);
        assert!(lines.iter().all(|said| said.line == control.id && said.path[0] == "single_line"), "{lines:?}");
        assert_eq!(lines[3].text, lines[0].text);
        wordings.extend(lines.into_iter().map(|said| said.text));
    }
    assert_eq!(wordings.len(), 41 * 3);
}

#[test]
fn she_stays_on_her_knees_whatever_she_answers() {
    let mut play = hosted(1);
    play.set("GrannyMood", 3).run(5.0);
    for control in ["yes", "marines_knock", "marines_talk", "marines_threaten", "shots_fired"] {
        let before = said(&play).len();
        play.drama.control(control).unwrap();
        for _ in 0..150 {
            let granny = play.run(0.1).drama.overview().characters.into_iter().find(|who| who.id == "granny").unwrap();
            assert!(granny.doing.starts_with("kneeling"), "{control}: {}", granny.doing);
        }
        assert_eq!(said(&play).len(), before + 1, "{control}");
    }
    assert!(["performance", "gesture", "pace"].iter().all(|kind| play.all(kind).is_empty()));
}

#[test]
fn a_value_that_is_refused_is_answered_with_the_choices() {
    let refusal = hosted(1).drama.set("GrannyMood", 7).unwrap_err().to_string();
    assert_eq!(refusal, "`GrannyMood` cannot be set to 7: it accepts only 0 to 3 or 100 to 103");
    for (starts, accepts, given, choices) in [
        ("5", "it == 1 || it == 2 || it >= 5 && it % 1 == 0", 3.into(), "only 1, 2 or 5 and up"),
        ("0", "it >= 0 && it <= 1", 3.into(), "values such as 0 or 1"),
        ("true", "it", false.into(), "only true"),
        (r#""west""#, "it == west || it == middle", serde_json::Value::Null, "only west or middle"),
    ] {
        let variables = format!(r#"variables: {{"v": (starts: {starts}, accepts: "{accepts}")}}"#);
        let story = crate::support::compile(&format!("Story(format: 1, {} {variables})", crate::support::HOUSE));
        let refusal = callboard::Drama::new(&story, 1, callboard::Mode::None).set("v", given).unwrap_err().to_string();
        assert!(refusal.ends_with(choices), "{refusal}");
    }
}
