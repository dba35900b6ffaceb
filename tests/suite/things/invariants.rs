//! What holds whatever a player and a character do, in any order.

use callboard::{Drama, Mode, Seconds};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::story;

const STOREROOM: &str = r#"
    include: "std:things",
    kinds: {"box": (like: "container", set: {"portable": true, "open": true})},
    things: {
        "red": (like: "box", held_by: "ada", set: {"key": "key"}),
        "green": (like: "box", held_by: "ada", set: {"price": 2, "buyer": "ned"}),
        "blue": (like: "box", held_by: "ned"),
        "tray": (like: "surface", held_by: "ada", set: {"portable": true}),
        "key": (like: "item", held_by: "ada"),
        "hat": (like: "garment", starts: "west", set: {"price": 3, "seller": "ned", "buyer": "ned"}),
    },
    characters: {"ada": (player: true, starts: "west", set: {"money": 4}), "ned": (starts: "west", set: {"accepts_gifts": true})},
"#;
const THINGS: [&str; 6] = ["red", "green", "blue", "tray", "key", "hat"];
const ORDERS: [&str; 8] =
    ["take(X)", "put_down(X)", "put_in(Y, X)", "give_to(ada, X)", "open(X)", "close(X)", "lock(X)", "wear(hat)"];

fn assert_sound(drama: &mut Drama) {
    let (overview, view) = (drama.overview(), drama.player(None).unwrap().view());
    let value = |name: &str, of: &str| drama.get_property(of, name).unwrap();
    let holder = |id: &str| overview.things.iter().find(|thing| thing.id == id).and_then(|thing| thing.holder.clone());
    for id in THINGS {
        let chain: Vec<_> = std::iter::successors(holder(id), |outer| holder(outer)).take(THINGS.len() + 1).collect();
        assert!(chain.iter().all(|outer| outer != id), "{id} is inside itself");
        let is_shut_in =
            chain.iter().any(|outer| THINGS[..3].contains(&outer.as_str()) && value("open", outer) == false);
        assert!(!(is_shut_in && view.known.iter().any(|it| it.id == id && it.in_sight)), "{id} is seen in {chain:?}");
    }
    assert!(overview.things.iter().all(|thing| thing.room.is_some()), "something has left the stage");
    assert!(value("worn", "hat") == false || holder("hat").is_some_and(|it| it == "ada" || it == "ned"));
    assert!(value("locked", "red") == false || value("open", "red") == false);
    let [own, other] = ["ada", "ned"].map(|who| value("money", who).as_f64().unwrap());
    assert!(own >= 0.0 && own + other == 4.0, "{own} and {other}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_is_lost_inside_itself_or_seen_through_a_lid(turns in prop::collection::vec(any::<[Index; 5]>(), 60)) {
        let mut drama = Drama::new(&story(STOREROOM), 1, Mode::None);
        for [act, order, object, place, pause] in turns {
            let mut acts = drama.player(None).unwrap().view().actions;
            acts.retain(|act| !["go", "follow", "examine", "look", "wait", "search", "show"].contains(&act.verb.as_str()));
            if !acts.is_empty() {
                drama.player(None).unwrap().act(act.get(&acts));
            }
            let (object, place) = (*object.get(&THINGS), *place.get(&THINGS[..4]));
            let order = order.get(&ORDERS).replace('X', object).replace('Y', place);
            drama.direct("ned", &order, true).unwrap();
            // A short pause cuts a deed off, or lets the two overlap.
            drama.step(Seconds(*pause.get(&[0.5, 1.5, 4.0, 4.0]))).unwrap();
            assert_sound(&mut drama);
        }
    }
}
