//! Ways and hints through keys, containers and purchases.

use callboard::Mode;

use super::{house, pawnshop};
use crate::support::{Play, callboard, json_lines};

fn way(play: &Play, point: &str) -> Vec<String> {
    let steps = play.drama.why(point).unwrap().way.unwrap_or_default();
    steps.into_iter().map(|step| step.text).filter(|text| text != "wait").collect()
}

#[test]
fn a_way_goes_through_a_search_a_lock_two_lids_a_sale_and_a_purchase() {
    let expected = [
        "search the rug",
        "open the chest",
        "open the tin",
        "take the ring",
        "sell the ring to the broker",
        "buy the iron key",
        "open the vault door",
        "go to the vault",
    ];
    assert_eq!(way(Play::new(&pawnshop(), 1, Mode::None).run(1.0), "inside"), expected);
}

#[test]
fn check_proves_an_ending_behind_all_of_them() {
    let story = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stories/pawnshop.ron");
    assert_eq!(json_lines(&callboard(&["check", story, "--json"], ""))[0]["endings"][0]["reachable"], "yes");
}

#[test]
fn a_way_can_rest_on_what_a_character_does_with_a_key() {
    let mut play = house(
        r#""key": (like: "item", held_by: "ned"), "cake": (like: "item", starts: "west", set: {"wanted_by": "ned"}),
        "safe": (like: "container", starts: "middle", set: {"locked": true, "key": "key"}), "deed": (like: "item", held_by: "safe")"#,
        r#""ned": (starts: "west", mind: ["linger", (name: "oblige", when: "holder(cake) == me", steps: "unlock(safe)")])"#,
        r#"plot: {"won": (when: "carrier(deed) == player", ending: true)}"#,
    );
    let way = way(play.run(1.0), "won");
    assert_eq!(way[..2], ["take the cake", "give the cake to Ned"]);
    assert_eq!(way[way.len() - 2..], ["open the safe", "take the deed"]);
}

#[test]
fn a_way_is_found_to_a_thing_that_a_dozen_verbs_could_move() {
    let clutter: String = (0..25).map(|n| format!(r#""box_{n}": (like: "container", starts: "east"),"#)).collect();
    let mut play = house(
        &(clutter
            + r#""mat": (starts: "west"), "coin": (like: "item", starts: "offstage", set: {"hidden_in": "mat"})"#),
        r#""ned": (starts: "middle"), "sal": (starts: "middle")"#,
        r#"plot: {"saved": (when: "holder(coin) == box_24", ending: true)}"#,
    );
    let way = way(play.run(1.0), "saved");
    assert_eq!((way.len(), way[0].as_str()), (3, "search the mat"), "{way:?}");
}

#[test]
fn no_hint_names_a_thing_before_it_has_been_found() {
    let mut play = Play::new(&pawnshop(), 1, Mode::Timer);
    let mut hidden = vec!["brass key", "the tin", "the ring"];
    play.run(400.0);
    for (deed, next) in [("search rug", "the rug"), ("open chest", "the chest"), ("open tin", "the tin")] {
        play.events.clear();
        let hints = play.run(120.0).each("narration", "text").join(" ");
        assert!(hints.contains(next), "{hints}");
        assert!(hidden.iter().all(|name| !hints.contains(name)), "{hints}");
        play.command(deed);
        hidden.remove(0);
    }
}

#[test]
fn nobody_is_sent_to_fetch_what_has_to_be_bought() {
    let story = crate::support::story(
        r#"include: ["std:things", "std:directions"],
        things: {"pie": (like: "item", starts: "middle", set: {"seller": "baker", "price": 1})},
        characters: {"ada": (player: true, starts: "west", set: {"money": 1}), "baker": (starts: "middle"), "ned": (starts: "west", mind: ["linger"])},
        plot: {"fed": (when: "holder(pie) == player", within: "60s", ending: true)}"#,
    );
    let mut play = Play::new(&story, 1, Mode::Timer);
    let told = play.run(300.0).each("narration", "text").join(" ");
    assert!(told.contains("buy the pie") && !told.contains("sets the pie down"), "{told}");
}
