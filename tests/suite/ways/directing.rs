//! What the director does with a way, and what it leaves alone.

use std::collections::BTreeSet;

use callboard::{Act, Mode, ReplyStatus, Severity};
use serde_json::Value;

use super::{case, load, path_of, puzzle};
use crate::support::{HOUSE, Play, callboard, compile};

const CUP: &str = r#"things: {"cup": (starts: "east")},"#;

fn times(events: &[&Value]) -> Vec<f64> {
    events.iter().map(|event| event["t"].as_f64().unwrap()).collect()
}

#[test]
fn ignored_hints_rise_and_vary_and_then_back_off() {
    for director in [Mode::Timer, Mode::Predictive, Mode::Reactive] {
        let mut play = case("nag", director);
        let strengths: Vec<_> =
            play.run(600.0).all("direction").iter().map(|it| it["intrusiveness"].as_f64()).collect();
        assert!(strengths.is_sorted() && strengths[0] == Some(0.1), "{director}: {strengths:?}");
        let hints = play.hints();
        let words: Vec<_> = hints.iter().map(|hint| hint["text"].as_str().unwrap()).collect();
        assert!(!words[0].contains("ring") && words.last().unwrap().contains("ring the bell"), "{words:?}");
        assert!(words.len() <= 12 && words.windows(2).all(|pair| pair[0] != pair[1]), "{words:?}");
        let [.., before, last] = times(&hints)[..] else { panic!("{words:?}") };
        assert!(last - before >= 100.0, "{director} still nags at {before} and {last}");
    }
}

#[test]
fn a_hint_that_names_a_deed_gives_it_as_an_act_and_as_a_command() {
    let plot = r#"plot: {"won": (when: "holder(cup) == player", within: "1m", ending: true)}"#;
    let story = puzzle(
        "",
        "",
        &format!(r#"{CUP} rules: {{"draught": (on: "start", then: "east_door.open = false")}}, {plot}"#),
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let hint = |play: &mut Play| play.drama.player(None).unwrap().view().hint.unwrap();
    let first = hint(play.until(60.0, |play| !play.hints().is_empty()));
    assert_eq!((first.toward.as_str(), first.act, first.command), ("cup", None, None));
    assert_eq!(play.hints()[0]["text"], first.text);

    let last = hint(play.until(90.0, |play| play.first("direction", "id", "suggestion").is_some()));
    assert!(last.text.contains("go to the east, then take the cup"), "{}", last.text);
    assert_eq!(last.act, Some(Act::new("go").with("goal", "east")));
    assert_eq!(play.drama.player(None).unwrap().command(&last.command.unwrap()).status, ReplyStatus::Ok);
    assert!(play.run(30.0).drama.has_ended());
}

#[test]
fn the_standard_directions_never_do_a_deed_for_the_player() {
    let story = puzzle(
        r#""ask": (takes: {"other": "character"}, steps: ["walk_to(other)", "learn(me, secret)"])"#,
        r#""ann": (starts: "east")"#,
        r#"facts: {"secret": "Shh."}, plot: {"won": (when: "knows(player, secret)", within: "1m", ending: true)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Predictive);
    assert!(!play.run(400.0).drama.has_ended());
    assert!(play.hints().iter().any(|hint| hint["text"].as_str().unwrap().contains("ask Ann")));
}

#[test]
fn a_writer_can_allow_a_deed_to_be_done_unless_the_point_is_the_players_own() {
    let ends = |own: bool| {
        let sections = format!(
            r#"{CUP} directions: {{"puppet": (step: "command", orders_deed: true, intrusiveness: 1)}},
            plot: {{"won": (when: "holder(cup) == player", within: "1m", players_own: {own}, ending: true)}}"#
        );
        let mut play = Play::new(&puzzle("", "", &sections), 1, Mode::Timer);
        assert!(!play.run(200.0).hints().is_empty());
        play.drama.has_ended()
    };
    assert_eq!([ends(false), ends(true)], [true, false]);
}

#[test]
fn a_forced_order_waits_for_a_command_that_is_on_a_way_and_for_the_hint_before_it() {
    let story = puzzle(
        r#""dig": (steps: ["wait(40)", "dug = true"])"#,
        "",
        r#"variables: {"dug": false},
        plot: {"hole": (when: "dug", within: "5m"), "there": (when: "at(player, east)", within: "30s")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    play.run(1.0).begin("dig").run(120.0);
    assert!(play.time_of("plot_point", "id", "hole").is_some_and(|time| time < 42.0));
    assert!(times(&play.all("direction")).iter().all(|&time| time > 50.0), "{:?}", play.all("direction"));
    let forced = play.time_of("direction", "id", "compulsion").unwrap();
    assert!(times(&play.hints()).iter().all(|&time| time > forced || forced - time >= 12.0));
}

#[test]
fn nothing_is_directed_during_a_scene_that_the_player_is_watching() {
    let story = puzzle(
        "",
        r#""ann": (starts: "west")"#,
        r#"lines: {"speech": (text: "Friends!", lasts: 30)},
        plot: {"scene": (then: "direct(ann, say_line(speech))"), "there": (when: "at(player, east)", within: "20s")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let first = times(&play.run(60.0).all("direction"))[0];
    assert!((30.0..36.0).contains(&first), "{first}");
}

#[test]
fn the_cast_mentions_a_thing_brings_it_and_opens_the_way() {
    let story = puzzle(
        "",
        r#""ann": (starts: "west", mind: ["linger", (name: "unbar", when: "east_door.locked", force: -1, steps: ["walk_to(east_door, 1.5)", "east_door.locked = false", "walk_to(pat)"])])"#,
        &format!(
            r#"{CUP} rules: {{"barred": (on: "start", then: "east_door.locked = true")}},
            plot: {{"won": (when: "holder(cup) == player", within: "10s", ending: true)}}"#
        ),
    );
    let mut play = Play::new(&story, 1, Mode::Reactive);
    let given: BTreeSet<_> = play.run(240.0).each("direction", "id").into_iter().collect();
    assert!(given.is_superset(&["impulse", "mention", "helping_hand"].into()), "{given:?}");
    assert!(play.each("say", "text").iter().any(|line| line.contains("the cup")));
    assert!(!play.drama.has_ended(), "taking the cup is left to the player");
    assert!(play.command("take the cup").drama.has_ended());
}

#[test]
fn no_hint_gives_away_a_secret_role_that_the_player_has_no_evidence_for() {
    let hints = |knows: &str| {
        let story = puzzle(
            r#""accuse": (takes: {"other": "suspect"}, scope: "memory", steps: ["wait(1)", "caught = other == thief"])"#,
            r#""ann": (like: "suspect", starts: "west"), "bob": (like: "suspect", starts: "west")"#,
            &format!(
                r#"kinds: {{"suspect": (like: "character")}}, roles: {{"thief": (kind: "suspect", secret: true)}},
                facts: {{"prints": "The prints are {{thief}}'s.", "lie": (text: "Nobody did it.", truth: "thief == nobody")}},
                variables: {{"caught": false}},
                plot: {{"start": (then: "{knows}"), "won": (when: "caught", within: "1m", ending: true)}}"#
            ),
        );
        Play::new(&story, 1, Mode::Timer).run(120.0).hints().len()
    };
    assert_eq!(hints("narrate(`A theft!`)"), 0);
    assert_eq!(hints("learn(player, lie)"), 0);
    assert!(hints("learn(player, prints)") > 0);
}

#[test]
fn the_director_backs_the_thread_that_the_player_is_following() {
    let story = puzzle(
        "",
        "",
        r#"things: {"oar": (starts: "west"), "boat": (starts: "middle"), "boot": (starts: "west"), "staff": (starts: "east")},
        plot: {
            "rower": (when: "holder(oar) == player", within: "2m"),
            "by_river": (after: "rower", when: "holder(boat) == player", within: "2m", ending: true),
            "walker": (when: "holder(boot) == player", within: "2m"),
            "by_road": (after: "walker", when: "holder(staff) == player", within: "2m", ending: true),
        }"#,
    );
    for (thing, ending) in [("oar", "by_river"), ("boot", "by_road")] {
        let mut play = Play::new(&story, 1, Mode::Timer);
        play.run(1.0).command(&format!("take the {thing}")).run(300.0);
        assert_eq!(play.each("direction", "point").into_iter().collect::<BTreeSet<_>>(), [ending].into());
    }
}

#[test]
fn the_walks_of_a_lost_player_do_not_turn_the_director_from_the_nearest_ending() {
    let story = puzzle(
        "",
        "",
        r#"things: {"oar": (starts: "west"), "boot": (starts: "east"), "staff": (starts: "east"), "hat": (starts: "east")},
        plot: {
            "by_river": (when: "holder(oar) == player", within: "6m", ending: true),
            "by_road": (when: "holder(boot) == player && holder(staff) == player && holder(hat) == player", within: "6m", ending: true),
        }"#,
    );
    for director in [Mode::Timer, Mode::Predictive] {
        let mut play = Play::new(&story, 1, director);
        for _ in 0..6 {
            play.command("wait").run(10.0);
        }
        play.command("go to the middle").run(250.0);
        assert_eq!(play.each("direction", "point").into_iter().collect::<BTreeSet<_>>(), ["by_river"].into());
    }
}

#[test]
fn a_point_to_avoid_is_defended_at_the_moment_of_the_act() {
    for (director, wait) in [(Mode::Predictive, 0.0), (Mode::Predictive, 10.0), (Mode::Timer, 0.0)] {
        let mut play = case("avoid_gap", director);
        play.run(wait);
        for _ in 0..100 {
            play.command("smash");
        }
        assert_eq!(play.run(180.0).each("plot_point", "id"), ["safe"], "{director}");
    }
}

#[test]
fn a_character_who_makes_straight_across_a_narrow_place_to_avoid_is_turned_aside() {
    let story = compile(
        r#"Story(format: 1, include: "std:directions", plan: "a..+b+........c", legend: {"a": "west", "b": "ledge", "c": "east"},
        rooms: {"west": (), "ledge": (), "east": ()}, characters: {"ann": (starts: "west", mind: [(steps: "walk_to(east)")])},
        plot: {"fall": (aim: "avoid", when: "at(ann, ledge)")})"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::None).run(30.0).each("plot_point", "id"), ["fall"]);
    assert!(Play::new(&story, 1, Mode::Timer).run(200.0).all("plot_point").is_empty());
}

#[test]
fn a_character_is_turned_aside_from_a_place_to_avoid() {
    let story = puzzle(
        "",
        r#""ann": (starts: "west", mind: ["wander"])"#,
        r#"plot: {"snoop": (aim: "avoid", when: "at(ann, east)"), "dusk": (not_before: "10m", ending: true)}"#,
    );
    let snoops = |director| Play::new(&story, 1, director).run(600.0).first("plot_point", "id", "snoop").is_some();
    assert_eq!([snoops(Mode::None), snoops(Mode::Timer)], [true, false]);
}

#[test]
fn any_number_of_directions_can_be_under_way() {
    assert!(case("gather13", Mode::Predictive).run(1200.0).drama.has_ended());
}

#[test]
fn a_direction_can_help_with_who_holds_a_thing() {
    let mut play = Play::new(&load("cases/director/holder_helps.ron"), 1, Mode::Timer);
    let hint = play.run(30.0).hints()[0];
    assert_eq!((&hint["text"], &hint["toward"]), (&"It glints.".into(), &"key".into()));
}

#[test]
fn check_warns_of_a_misspelt_name_in_helps_and_of_a_point_that_nothing_defends() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = |sections: &str| {
        let (path, player) = (
            folder.path().join("s.ron"),
            r#"include: ["std:player"], characters: {"pat": (player: true, starts: "west")}"#,
        );
        std::fs::write(&path, format!("Story(format: 1, {HOUSE} {player}, {sections})")).unwrap();
        let diagnostics = callboard::check(&path).diagnostics;
        assert!(diagnostics.iter().all(|it| it.severity == Severity::Warning), "{diagnostics:?}");
        diagnostics.into_iter().map(|it| format!("{} {}", it.message, it.hint.unwrap_or_default())).collect::<Vec<_>>()
    };
    let helping = |name: &str| {
        format!(
            r#"directions: {{"d": (helps: "at(who, {name})", intrusiveness: 0.1, then: "tell(who, `Go.`)")}}, plot: {{"p": (when: "at(player, middle)")}}"#
        )
    };
    assert_eq!(
        warnings(&helping("midle")),
        ["nothing is called `midle`, so here it matches anything did you mean `middle`?"]
    );
    assert!(warnings(&helping("middle")).is_empty() && warnings(&helping("anywhere")).is_empty());
    assert!(
        warnings(r#"plot: {"p": (aim: "avoid", when: "at(player, east)")}"#)[0].starts_with("no direction defends `p`")
    );
    assert!(
        warnings(r#"plot: {"p": (aim: "avoid", when: "at(player, east)", unaided: "at(player, east)")}"#).is_empty()
    );
}

#[test]
fn asking_for_hints_climbs_the_same_ladder() {
    let story = path_of("cases/director/clutter.ron");
    let said = callboard(&["play", story.to_str().unwrap(), "--plain", "--seed", "1"], "hint\nhint\nhint\n");
    let answers: Vec<_> = said.lines().filter(|line| line.contains("the tin")).collect();
    assert_eq!(
        answers,
        [
            "Your eye is drawn to the tin.",
            "Something has to be done with the tin.",
            "It occurs to you that you could open the tin."
        ]
    );
}

#[test]
fn a_thing_that_has_gone_is_not_hinted_at_or_offered_as_an_act() {
    let sections = r#"things: {"cup": (starts: "west")}, signals: ["theft"], rules: {"stolen": (on: "theft", then: "remove(cup)")},
        plot: {"won": (when: "holder(cup) == player", within: 100)}"#;
    let story = puzzle("", "", sections);
    for delay in 0..20 {
        let mut play = Play::new(&story, 1, Mode::Predictive);
        play.until(100.0, |play| play.each("direction", "id").contains(&"suggestion"));
        let so_far = play.run(f64::from(delay)).signal("theft").run(0.1).hints().len();
        assert!(play.drama.player(None).unwrap().view().hint.is_none_or(|hint| hint.act.is_none()), "{delay}");
        assert_eq!(play.run(30.0).hints().len(), so_far, "{delay}");
    }
}

#[test]
fn whoever_a_thing_is_to_be_brought_to_is_not_sent_to_fetch_it() {
    for (roles, receiver) in
        [("", "sam"), (r#"roles: {"courier": (kind: "character", when: "!is_player(courier)")},"#, "courier")]
    {
        let story = crate::support::story(&format!(
            r#"include: ["std:things", "std:directions"], {roles}
            characters: {{"pat": (player: true, starts: "west"), "sam": (starts: "east", mind: "idle")}},
            things: {{"letter": (like: "item", starts: "middle", set: {{"wanted_by": "sam"}})}},
            plot: {{"posted": (when: "holder(letter) == {receiver}", within: "3m")}}"#
        ));
        let mut play = Play::new(&story, 1, Mode::Timer);
        assert!(play.run(300.0).first("direction", "id", "suggestion").is_some(), "{receiver}");
        assert!(play.all("plot_point").is_empty(), "{receiver}");
    }
}

#[test]
fn a_direction_that_wears_off_is_kept_until_its_point_may_happen() {
    let story = crate::support::story(
        r#"include: ["std:player"], characters: {"pat": (player: true, starts: "west")}, variables: {"is_rung": false},
        plot: {"heard": (when: "is_rung", not_before: "60s", within: "3m")},
        directions: {"bell": (helps: "is_rung", intrusiveness: 0.1, lasts: "15s", uses: 1, then: "is_rung = true", undo: "is_rung = false")}"#,
    );
    assert_eq!(Play::new(&story, 1, Mode::Predictive).run(180.0).each("plot_point", "id"), ["heard"]);
}
