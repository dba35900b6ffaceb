//! The director on stories that have no directions, styles or tuning of their own.

use serde_json::Value;

use super::path_of;
use crate::support::{callboard, json_lines};

const STORIES: [&str; 10] = [
    "observatory",
    "market",
    "two_roads",
    "lighthouse",
    "canal_lock",
    "muniments",
    "slate_mine",
    "dye_house",
    "regatta",
    "playhouse",
];

fn story_file(name: &str) -> String {
    path_of(&format!("stories/{name}")).display().to_string()
}

/// The pooled means of each director, in order.
fn evaluate(story: &str, directors: &str, player: &str, runs: &str) -> Vec<Value> {
    let flags = ["--directors", directors, "--players", player, "--runs", runs, "--hints", "0.8", "--json"];
    json_lines(&callboard(&[&["eval", story], &flags[..]].concat(), ""))[0]["pooled"].as_array().unwrap().clone()
}

fn mean(cell: &Value, measure: &str) -> f64 {
    cell[measure]["mean"].as_f64().unwrap()
}

#[test]
fn check_proves_every_sought_ending_with_no_walkthrough_to_go_by() {
    for name in STORIES {
        let folder = tempfile::tempdir().unwrap();
        let alone = folder.path().join("story.ron");
        std::fs::copy(story_file(&format!("{name}.ron")), &alone).unwrap();
        let check = json_lines(&callboard(&["check", alone.to_str().unwrap(), "--json"], "")).remove(0);
        for ending in check["endings"].as_array().unwrap().iter().filter(|ending| ending["sought"] == true) {
            assert_eq!(ending["reachable"], "yes", "{name}: {}", ending["id"]);
        }
    }
}

#[test]
fn a_newcomer_is_helped_to_an_ending_more_quietly_than_by_the_timer() {
    // In two of these, one unlucky play would outweigh three others.
    for (name, runs) in [("observatory", "4"), ("two_roads", "24"), ("lighthouse", "4"), ("slate_mine", "24")] {
        let story = story_file(&format!("{name}.ron"));
        let [timer, predictive] = &evaluate(&story, "timer,predictive", "newcomer", runs)[..] else { panic!() };
        let both = format!("{name}\n{timer}\n{predictive}");
        assert_eq!(mean(predictive, "completion"), 1.0, "{both}");
        assert!(mean(predictive, "forced") <= 0.5, "{both}");
        // In `slate_mine` each director misses about one deadline in ten plays, so either may be ahead on a few seeds.
        let allowed = &timer["violations"][if name == "slate_mine" { "high" } else { "mean" }];
        assert!(mean(predictive, "violations") <= allowed.as_f64().unwrap(), "{both}");
        assert!(mean(timer, "intrusiveness") >= 1.3 * mean(predictive, "intrusiveness"), "{both}");
    }
}

#[test]
fn a_player_who_knows_the_way_is_left_to_the_ending_that_they_chose() {
    let walks = [
        ("two_roads", "two_roads.walk", "over_the_pass"),
        ("two_roads", "two_roads.b.walk", "down_the_river"),
        ("canal_lock", "canal_lock.walk", "aboard"),
        ("slate_mine", "slate_mine.walk", "delivered"),
    ];
    for (story, walk, ending) in walks {
        let cell =
            &evaluate(&story_file(&format!("{story}.ron")), "predictive", &format!("typist:{}", story_file(walk)), "3")
                [0];
        assert_eq!((mean(&cell["endings"], ending), mean(cell, "forced")), (1.0, 0.0), "{walk}");
        assert!(mean(cell, "intrusiveness") <= 0.3, "{walk}: {cell}");
    }
}

#[test]
fn prompts_lower_the_goals_that_a_newcomer_misses_in_the_drill() {
    let [none, predictive] = &evaluate("drill", "none,predictive", "newcomer", "4")[..] else { panic!() };
    assert!(mean(predictive, "violations") < mean(none, "violations"), "{none}\n{predictive}");
    assert_eq!(mean(predictive, "forced"), 0.0);
}
