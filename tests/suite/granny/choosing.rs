//! How options are drawn: by force, then by weight.

use std::collections::BTreeMap;

use callboard::Removal;

use super::{next_line, ranting, request};
use crate::support::Play;

/// The share of 3,000 choices that each option gets.
fn shares(variables: &str, options: &str) -> BTreeMap<String, f64> {
    let mut play = Play::of(&format!(
        r#"variables: {{{variables}}}, lines: {{"word": (text: "Now.", lasts: 0.1)}},
        operators: {{"act": (steps: "say(word)")}},
        characters: {{"ann": (starts: "west", mind: (choose: {{{options}}}))}},"#
    ));
    let lines = play.run(300.0).all("say");
    assert!(lines.len() > 2_900);
    let mut shares = BTreeMap::new();
    for line in &lines {
        *shares.entry(line["path"][0].as_str().unwrap().to_owned()).or_default() += 1.0 / lines.len() as f64;
    }
    shares
}

#[test]
fn weights_of_two_and_one_are_picked_two_thirds_and_one_third_of_the_time() {
    let shares = shares("", r#""two": (like: "act", weight: 2), "one": (like: "act", weight: 1)"#);
    assert!((shares["two"] - 2.0 / 3.0).abs() < 0.03 && (shares["one"] - 1.0 / 3.0).abs() < 0.03, "{shares:?}");
}

#[test]
fn a_grenade_outranks_everything_and_only_reasonable_reactions_are_drawn() {
    let options = r#"
        "reload": (like: "act", weight: 100),
        "take_cover": (like: "act", force: 10, weight: "6 * grenade"),
        "throw_back": (like: "act", force: 10, weight: "3 * grenade * in_reach"),
        "dive_on_it": (like: "act", force: 10, weight: "grenade"),
        "stare_at_it": (like: "act", force: 10, weight: "0.2 * grenade")"#;
    let with = |grenade, in_reach| shares(&format!(r#""grenade": {grenade}, "in_reach": {in_reach}"#), options);
    assert_eq!(with(0, 1).keys().collect::<Vec<_>>(), ["reload"]);
    assert_eq!(with(1, 0).keys().collect::<Vec<_>>(), ["dive_on_it", "take_cover"]);
    let shares = with(1, 1);
    assert_eq!(shares.len(), 3, "{shares:?}");
    for (option, share) in [("take_cover", 0.6), ("throw_back", 0.3), ("dive_on_it", 0.1)] {
        assert!((shares[option] - share).abs() < 0.03, "{shares:?}");
    }
}

#[test]
fn why_gives_each_top_option_its_force_and_weight_and_the_step_that_removed_it() {
    let mut play = ranting(1);
    request(&mut play, "MarineAction", 2);
    let why = play.drama.why("granny").unwrap();
    let top: Vec<_> = why.choices[0].options.iter().map(|it| (&*it.id, it.force, it.weight, it.removed_for)).collect();
    let expected = [
        ("stand_and_listen", 0.0, 1.0, Some(Removal::LowerForce)),
        ("rant", 3.0, 1.0, Some(Removal::LowerForce)),
        ("inconsolable", -1.0, 1.0, Some(Removal::LowerForce)),
        ("surrender", -1.0, 1.0, Some(Removal::LowerForce)),
        ("dead", 0.0, 0.0, Some(Removal::NoWeight)),
        ("marines_knock", -1.0, 1.0, Some(Removal::LowerForce)),
        ("marines_talk", 7.0, 1.0, None),
        ("marines_threaten", -1.0, 1.0, Some(Removal::LowerForce)),
        ("single_line", -1.0, 1.0, Some(Removal::LowerForce)),
    ];
    assert_eq!(top, expected);
    let force = |play: &Play, index: usize| play.drama.why("granny").unwrap().choices[0].options[index].force;
    assert_eq!(force(play.set("GrannyMood", 2), 2), 10.0);
    assert_eq!(force(play.set("MarineAction", 1), 5), 10.0);
    assert_eq!(force(play.signal("granny_hit").run(0.1), 4), 1_000_000.0);

    // A line said a minute ago is past its cooldown, and far below the fresh ones.
    let mut play = ranting(1);
    next_line(play.set("RantLevel", 1).run(70.0));
    let text = play.drama.why("granny").unwrap().text;
    assert!((1..=4).all(|step| text.contains(&format!("at step {step}"))), "{text}");
}
