//! The search for each director's settings.

use super::{Desk, ERRAND, number};

const TUNE: &str = "tune s.ron --players explorer,avoider --for 3m --settings 6 --runs 1";

/// The errand with time to spare, and a timer that compels from the first second.
fn fussy() -> String {
    format!(
        r#"{} tuning: {{"timer": (margin: 120, lead: 150), "reactive": (patience: 7)}},"#,
        ERRAND.replace("1m", "2m")
    )
}

#[test]
fn tuning_mends_a_bad_setting_and_what_it_prints_can_be_pasted() {
    let desk = Desk::with(&fussy());
    let cost = || {
        let cell =
            desk.json("eval s.ron --directors timer --players explorer,avoider --runs 6 --for 3m")["pooled"][0].take();
        number(&cell["intrusiveness"]["mean"]) + 4.0 * number(&cell["violations"]["mean"])
    };
    let (before, printed) = (cost(), desk.text(&format!("{TUNE} --directors timer")));
    assert!(
        printed.contains("plus 4 for each violation") && printed.contains(r#""reactive": (patience: 7)"#),
        "{printed}"
    );
    desk.write_story(&format!("{}\n{printed}", ERRAND.replace("1m", "2m")));
    assert!(cost() < before, "{printed}");
}

#[test]
fn the_search_is_the_same_on_any_number_of_threads_and_keeps_off_the_experiments_seeds() {
    let desk = Desk::with(&fussy());
    let tune = |jobs| desk.json(&format!("{TUNE} --directors reactive,timer --passes 1 --jobs {jobs}"));
    let found = tune(1);
    assert_eq!(found, tune(4));
    // Six settings play one seed, three another and two twice as many; then two are checked on four.
    assert_eq!(found["runs_per_director"], 2 * (6 + 3 + 2 * 2 + 2 * 4));
    assert_eq!([&found["first_seed"], &found["last_seed"]], [1_000_001, 1_000_008]);
    assert_eq!(found["directors"][1]["before"]["tuning"]["lead"], 150.0);
}

#[test]
fn a_setting_that_nothing_beats_is_kept() {
    // The deadline is never missed, so every setting of `reactive` costs nothing.
    let desk = Desk::with(&fussy().replace("at(player, east)", "at(player, west)"));
    assert_eq!(desk.json(&format!("{TUNE} --directors reactive"))["directors"][0]["after"]["tuning"]["patience"], 7.0);
    desk.refuses("tune s.ron --directors timer,shadow", 2, "`shadow` has nothing to tune");
}

#[test]
fn pasting_the_defaults_changes_no_play() {
    let errand = ERRAND.replace("1m", "4m");
    let play = |tuning: &str| Desk::with(&format!("{errand} {tuning}")).events("run s.ron --player idler --seed 1");
    let directions = |tuning| play(tuning).into_iter().filter(|event| event["type"] == "direction").collect::<Vec<_>>();
    assert_eq!(directions(""), directions(r#"tuning: {"predictive": (lead: 150, margin: 10, curve: 4, price: 4)},"#));
    assert_ne!(directions(""), directions(r#"tuning: {"predictive": (lead: 60)},"#));
}

#[test]
fn a_gain_that_one_seed_cannot_show_is_said_to_be_in_doubt() {
    let tune = "tune s.ron --players explorer,avoider --for 3m --directors timer";
    let desk = Desk::with(&fussy());
    let printed = desk.text(&format!("{tune} --settings 2 --runs 1 --passes 1"));
    assert!(printed.contains("// The gain for `timer` could be chance."), "{printed}");
    assert!(!desk.text(&format!("{tune} --settings 2 --runs 12 --passes 1")).contains("Raise --runs"));
}
