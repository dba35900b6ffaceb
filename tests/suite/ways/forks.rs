//! Which branch the director backs, where sought points exclude one another.

use callboard::Story;

use super::{DIRECTORS, puzzle};
use crate::support::Play;

/// A player in the west room may take the cup from the east or the bowl from the middle, and not both.
fn fork(bowl_within: &str, ending: &str) -> Story {
    let sections = format!(
        r#"things: {{"cup": (starts: "east"), "bowl": (starts: "middle")}}, variables: {{"is_rinsed": false}},
        plot: {{
            "by_cup": (when: ["is_rinsed", "holder(cup) == player"], within: "3m", excludes: "by_bowl"),
            "by_bowl": (when: "holder(bowl) == player", within: "{bowl_within}"),
            "home": ({ending}, when: "at(player, west)", within: "3m", ending: true),
        }}"#
    );
    puzzle(r#""rinse": (steps: ["wait(1)", "is_rinsed = true"])"#, "", &sections)
}

const EITHER: &str = r#"after_any: ["by_cup", "by_bowl"]"#;

fn points_directed(play: &Play) -> Vec<&str> {
    let mut points = play.each("direction", "point");
    points.dedup();
    points
}

#[test]
fn with_no_sign_from_the_player_one_branch_is_hinted_at_and_why_names_it() {
    for director in DIRECTORS {
        let mut play = Play::new(&fork("3m", EITHER), 1, director);
        assert_eq!(points_directed(play.run(175.0)), ["by_bowl"], "{director:?}");
        let why = play.drama.why("by_cup").unwrap().text;
        assert!(why.contains("it is backing by_bowl, which excludes this"), "{why}");
    }
}

#[test]
fn the_branch_that_a_player_has_worked_at_is_backed_though_the_other_falls_due_sooner() {
    for director in DIRECTORS {
        let mut play = Play::new(&fork("170s", EITHER), 1, director);
        let so_far = play.run(3.0).command("rinse").run(2.0).all("direction").len();
        let later = play.run(165.0).each("direction", "point").split_off(so_far);
        assert!(!later.is_empty() && later.iter().all(|&point| point == "by_cup"), "{director:?}: {later:?}");
    }
}

#[test]
fn a_branch_that_would_rule_out_the_ending_is_not_backed() {
    for director in DIRECTORS {
        let mut play = Play::new(&fork("2m", r#"after: "by_cup""#), 1, director);
        assert_eq!(points_directed(play.run(175.0)), ["by_cup"], "{director:?}");
    }
}

#[test]
fn a_character_is_not_sent_both_ways_at_a_fork() {
    let sections = r#"plot: {"stays": (when: "at(ada, west)", within: 60, excludes: "leaves"), "leaves": (when: "at(ada, east)", within: 60)}"#;
    for director in DIRECTORS {
        let mut play = Play::new(&puzzle("", r#""ada": (starts: "middle", mind: "idle")"#, sections), 1, director);
        play.run(70.0);
        assert_eq!(points_directed(&play), play.each("plot_point", "id"), "{director:?}");
        assert_eq!((play.all("plot_point").len(), play.all("violation").len()), (1, 0), "{director:?}");
    }
}
