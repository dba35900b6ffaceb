//! How `predictive` paces its hints to what the player does with them.

use callboard::Mode;

use super::puzzle;
use crate::support::Play;

fn cup_and_bowl(plot: &str) -> Play {
    let things = r#"things: {"cup": (starts: "east"), "bowl": (starts: "east")}"#;
    Play::new(&puzzle("", "", &format!("{things}, plot: {{{plot}}}")), 1, Mode::Predictive)
}

#[test]
fn a_player_who_answers_a_hint_is_given_time_to_see_what_to_do() {
    let mut play = cup_and_bowl(r#""won": (when: "holder(cup) == player", within: "130s", ending: true)"#);
    play.until(60.0, |play| !play.hints().is_empty()).command("go to the east").run(8.0);
    assert_eq!(play.each("direction", "id"), ["glint"]);
    assert_eq!(play.run(6.0).each("direction", "id"), ["glint", "inkling"]);
}

#[test]
fn hints_keep_to_the_point_that_falls_due_first() {
    let mut play = cup_and_bowl(
        r#""first": (when: "holder(cup) == player", within: "130s"),
           "second": (when: "holder(bowl) == player", within: "140s")"#,
    );
    let points = play.run(60.0).each("direction", "point");
    assert!(points.len() >= 2 && points.iter().all(|&point| point == "first"), "{points:?}");
    play.command("go to the east").command("take the cup").run(50.0);
    assert_eq!(play.each("direction", "point").last(), Some(&"second"));
}

#[test]
fn a_hint_stands_until_the_player_has_had_their_turn() {
    let plot = r#""won": (when: "holder(cup) == player", within: "130s", ending: true)"#;
    let hints_within_25_seconds = |command: Option<&str>| {
        let mut play = cup_and_bowl(plot);
        play.until(60.0, |play| !play.hints().is_empty());
        command.into_iter().for_each(|command| _ = play.command(command));
        play.run(25.0).hints().len()
    };
    assert_eq!(hints_within_25_seconds(None), 1);
    assert_eq!(hints_within_25_seconds(Some("go to the east")), 2);
}

#[test]
fn a_player_who_makes_nothing_of_gentle_hints_is_told_the_next_deed_plainly() {
    let mut play =
        cup_and_bowl(r#""won": (when: "holder(cup) == player && holder(bowl) == player", within: "4m", ending: true)"#);
    play.until(200.0, |play| !play.hints().is_empty()).command("go to the east");
    play.until(100.0, |play| play.each("direction", "id").contains(&"suggestion"));
    let named = play.drama.player(None).unwrap().view().hint.unwrap().command.unwrap();
    let so_far = play.command(&named).all("direction").len();
    play.until(100.0, |play| play.all("direction").len() > so_far);
    assert_eq!(play.each("direction", "id").last(), Some(&"suggestion"));
}

#[test]
fn a_storys_own_hint_is_tried_before_a_plainer_standard_one() {
    let sections = r#"things: {"cup": (starts: "east")},
        plot: {"won": (when: "holder(cup) == player", within: "4m", ending: true)},
        player_model: (insight: 0.1),
        directions: {"thirst": (helps: "holder(cup) == player", intrusiveness: 0.15, then: "entice(player, cup, `You are thirsty.`)")}"#;
    let mut play = Play::new(&puzzle("", "", sections), 1, Mode::Predictive);
    play.command("go to the east").until(240.0, |play| play.each("direction", "id").contains(&"suggestion"));
    let given = play.each("direction", "id");
    let gentler: Vec<_> = given.iter().take_while(|&&id| id != "inkling").collect();
    assert_eq!(gentler.iter().filter(|&&&id| id == "thirst").count(), 2, "{given:?}");
}

#[test]
fn a_baffled_player_is_only_pointed_to_a_thing_that_has_only_to_be_examined() {
    let sections = r#"facts: {"prints": "There are prints."},
        things: {"cup": (starts: "east"), "bowl": (starts: "east", reveals: "prints")},
        player_model: (insight: 0.1, confidence: 20),
        tuning: {"predictive": (price: 0.5)},
        plot: {"won": (when: "holder(cup) == player && knows(player, prints)", within: "4m", ending: true)}"#;
    let story = puzzle("", "", sections);
    let played = |seed| {
        let mut play = Play::new(&story, seed, Mode::Predictive);
        play.until(230.0, |play| play.each("direction", "id").contains(&"suggestion"));
        let so_far = play.command("go to the east").command("take the cup").all("direction").len();
        play.until(100.0, |play| play.all("direction").len() > so_far);
        play
    };
    // Now and then a rehearsal chooses to speak plainly for want of time, though a miss costs little here.
    let keeps_its_course = |play: &Play| play.all("decision").iter().all(|decision| decision["chosen"] == 0);
    let plays: Vec<_> = (1..=8).map(played).filter(keeps_its_course).collect();
    assert!(plays.len() >= 4, "{}", plays.len());
    plays.iter().for_each(|play| assert_eq!(play.each("direction", "id").last(), Some(&"glint")));
}

#[test]
fn a_player_who_paces_to_and_fro_is_not_taken_to_be_on_their_way() {
    let sections = r#"things: {"cup": (starts: "east")},
        plot: {"won": (when: "holder(cup) == player", within: "5m", ending: true)}"#;
    for director in [Mode::Timer, Mode::Predictive] {
        let mut play = Play::new(&puzzle("", "", sections), 1, director);
        while play.now() < 240.0 {
            play.command("go to the middle").command("go to the west");
        }
        assert!(play.time_of("direction", "id", "glint").is_some(), "{director:?}");
    }
}

#[test]
fn a_hint_is_put_down_to_foresight_only_once_a_risk_has_been_forecast_or_a_plan_rehearsed() {
    let mut unforeseen = 0;
    for name in ["observatory", "lighthouse"] {
        let mut play = Play::new(&super::load(&format!("stories/{name}.ron")), 1, Mode::Predictive);
        play.run(400.0);
        let is_a_hint_in_time = |it: &&serde_json::Value| it["id"] == "glint" && it["reason"] != "violated";
        for direction in play.all("direction").into_iter().filter(is_a_hint_in_time) {
            let came_first = |event: &&serde_json::Value| {
                event["point"] == direction["point"] && event["t"].as_f64() <= direction["t"].as_f64()
            };
            if !play.all("forecast").iter().chain(&play.all("decision")).any(came_first) {
                assert_eq!(direction["reason"], "timer", "{direction}");
                unforeseen += 1;
            }
        }
    }
    assert!(unforeseen > 0);
}

#[test]
fn a_hint_that_is_answered_in_vain_comes_ever_less_often() {
    let mut play = cup_and_bowl(r#""won": (when: "holder(cup) == player", within: "1m", ending: true)"#);
    let mut answered = 0;
    while play.now() < 400.0 {
        if play.run(1.0).hints().len() > answered {
            answered = play.hints().len();
            play.command(if play.room_of("pat") == "east" { "examine the cup" } else { "go to the east" });
        }
    }
    assert!((5..=12).contains(&answered), "{answered} hints");
}

/// Eight things to take in any order, with so long to do it in.
fn eight_things(within: &str, director: Mode) -> Play {
    let things: String = (0..8).map(|it| format!(r#""cup_{it}": (starts: "west"),"#)).collect();
    let wanted: String = (0..8).map(|it| format!(r#""holder(cup_{it}) == player","#)).collect();
    let sections =
        format!(r#"things: {{{things}}}, plot: {{"won": (when: [{wanted}], within: "{within}", ending: true)}}"#);
    Play::new(&puzzle("", "", &sections), 1, director)
}

#[test]
fn a_player_who_needed_one_hint_and_has_time_in_hand_is_left_to_go_on_alone() {
    let mut play = eight_things("7m", Mode::Predictive);
    play.until(100.0, |play| !play.hints().is_empty());
    for deed in play.way_to("won").unwrap() {
        play.command(&deed).run(8.0);
    }
    assert!(play.drama.has_ended() && play.hints().len() == 1, "{:?}", play.hints());
}

#[test]
fn a_deed_from_the_far_end_of_a_way_is_struck_out_as_it_is_begun() {
    let mut play = eight_things("7m", Mode::Shadow);
    let mut way = play.run(10.0).way_to("won").unwrap();
    let competence = |play: &Play| play.drama.scene().state.headway.iter().map(|it| it.competence).fold(0.0, f32::max);
    let before = competence(&play);
    play.begin(&way.pop().unwrap());
    assert_eq!(play.drama.scene().state.ways[0].steps().count(), way.len());
    assert!(competence(&play) > before);
}

#[test]
fn a_journey_with_little_time_is_hinted_at_before_it_is_forced() {
    for seconds in 36..46 {
        let plot = format!(r#"plot: {{"there": (when: "at(pat, east)", within: {seconds})}}"#);
        let mut play = Play::new(&puzzle("", "", &plot), 1, Mode::Predictive);
        assert_eq!(play.run(50.0).all("direction")[0]["forced"], false, "{seconds}");
    }
}
