//! Ways in stories with as many things, doors and deeds as a real game has.

use callboard::Mode;

use crate::support::{Play, compile, story};

#[test]
fn loose_things_that_nothing_needs_do_not_cut_a_long_way_short() {
    const BOXES: usize = 14;
    let link = |it: usize| {
        let place = it.checked_sub(1).map_or(r#"starts: "east""#.into(), |last| format!(r#"held_by: "box_{last}""#));
        format!(
            r#""key_{it}": (like: "item", {place}),
            "box_{it}": (like: "container", starts: "west", set: {{"locked": true, "key": "key_{it}"}}),"#
        )
    };
    let litter = (0..200).map(|it| format!(r#""scrap_{it}": (like: "item", starts: "middle"),"#));
    let things: String = (0..BOXES).map(link).chain(litter).collect();
    let story = story(&format!(
        r#"include: ["std:player", "std:things"], characters: {{"pat": (player: true, starts: "west")}}, things: {{{things}}},
        plot: {{"won": (when: "box_13.open", ending: true)}}"#
    ));
    let way = Play::new(&story, 1, Mode::None).way_to("won").unwrap();
    let expected = (0..BOXES).flat_map(|it| [format!("take the key {it}"), format!("open the box {it}")]);
    assert_eq!(way, expected.collect::<Vec<_>>());
}

#[test]
fn companions_are_only_told_to_go_however_much_else_they_could_be_told() {
    let vases: String = (0..40).map(|it| format!(r#""vase_{it}": (like: "item", starts: "west"),"#)).collect();
    let story = story(&format!(
        r#"include: ["std:player", "std:things"], things: {{{vases}}},
        kinds: {{"helper": (like: "character", set: {{"obeys": "pat"}})}},
        characters: {{"pat": (player: true, starts: "west"), "ann": (like: "helper", starts: "west"), "bob": (like: "helper", starts: "west")}},
        plot: {{"won": (when: ["at(ann, middle)", "at(bob, east)"], ending: true)}}"#
    ));
    let way = Play::new(&story, 1, Mode::None).way_to("won").unwrap();
    assert!(way.len() == 2 && way.iter().all(|step| step.contains(", go to ")), "{way:?}");
}

#[test]
fn a_long_chain_of_trades_is_followed_and_why_says_how_much_of_it_is_not_shown() {
    const TRADES: usize = 18;
    let each = |entry: fn(usize) -> String| (0..TRADES).map(entry).collect::<String>();
    let tokens = each(|it| {
        let place = if it == 0 { r#"held_by: "pat""# } else { r#"starts: "offstage""# };
        format!(r#""token_{it}": (like: "item", {place}, set: {{"wanted_by": "ann"}}),"#)
    });
    let swaps = each(|it| {
        let next = format!("token_{}", it + 1);
        format!(
            r#""swap_{it}": (on: "giving", when: "holder(token_{it}) == ann && !present({next})", then: "give({next}, player)"),"#
        )
    });
    let story = story(&format!(
        r#"include: ["std:player", "std:things"], things: {{{tokens} "token_{TRADES}": (like: "item", starts: "offstage")}},
        characters: {{"pat": (player: true, starts: "west"), "ann": (starts: "west")}}, rules: {{{swaps}}},
        plot: {{"won": (when: "holder(token_{TRADES}) == player", ending: true)}}"#
    ));
    let why = Play::new(&story, 1, Mode::Timer).run(20.0).drama.why("won").unwrap().text;
    assert!(why.contains("16. give the token 15 to Ann") && why.contains("Further commands: 2."), "{why}");
}

#[test]
fn each_of_many_locked_doors_is_opened_in_turn() {
    const DOORS: usize = 12;
    let each = |entry: &dyn Fn(usize) -> String| (0..DOORS).map(entry).collect::<String>();
    let mark = |first: char, it: usize| char::from(first as u8 + it as u8);
    let plan = each(&|it| format!(".{}.{}", mark('a', it), mark('A', it)));
    let legend = each(&|it| format!(r#""{}": "room_{it}", "{}": "door_{it}","#, mark('a', it), mark('A', it)));
    let rooms = each(&|it| format!(r#""room_{it}": (),"#));
    let doors = each(&|it| format!(r#""door_{it}": (set: {{"open": false, "locked": true, "key": "key_{it}"}}),"#));
    let things = each(&|it| {
        format!(
            r#""box_{it}": (like: "container", starts: "room_{it}"), "key_{it}": (like: "item", held_by: "box_{it}"),"#
        )
    });
    let story = compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:things"], plan: "{plan}.z.", legend: {{{legend} "z": "end"}},
        rooms: {{{rooms} "end": ()}}, doors: {{{doors}}}, things: {{{things}}}, characters: {{"pat": (player: true, starts: "room_0")}},
        plot: {{"won": (when: "at(player, end)", ending: true)}})"#
    ));
    assert_eq!(Play::new(&story, 1, Mode::None).way_to("won").unwrap().len(), 3 * DOORS + 1);
}

/// The way to a point for a player in the west room, who has all of `std:things`.
fn way_with_things(characters: &str, sections: &str, point: &str) -> Option<Vec<String>> {
    let story = story(&format!(
        r#"include: ["std:player", "std:things"], characters: {{"pat": (player: true, starts: "west"), {characters}}}, {sections}"#
    ));
    Play::new(&story, 1, Mode::None).way_to(point)
}

/// So many things called `name_0` and so on, each with these fields.
fn several(count: usize, name: &str, fields: &str) -> String {
    (0..count).map(|it| format!(r#""{name}_{it}": ({fields}),"#)).collect()
}

#[test]
fn things_are_sold_to_afford_another_and_none_is_bought_back() {
    let gems = several(6, "gem", r#"like: "item", starts: "east", set: {"buyer": "ann", "price": 1}"#);
    let sections = format!(
        r#"things: {{{gems} "hat": (like: "item", starts: "west", set: {{"seller": "ann", "price": 6}})}},
        plot: {{"won": (when: "holder(hat) == player", ending: true)}}"#
    );
    let way = way_with_things(r#""ann": (starts: "west")"#, &sections, "won").unwrap();
    assert_eq!((way.len(), way.iter().filter(|step| step.starts_with("buy")).count()), (13, 1), "{way:?}");
}

#[test]
fn a_count_that_a_rule_keeps_is_raised_with_no_needless_step() {
    let (relics, vases) = (
        several(8, "relic", r#"like: "relic", starts: "east""#),
        several(2, "vase", r#"like: "item", starts: "west""#),
    );
    for rule in [
        r#"every: "1s", then: "count = 0; for x in relic { if holder(x) == altar { count += 1 } }""#,
        r#"on: "putting", then: "for x in relic { if holder(x) == altar { remove(x); count += 1 } }""#,
    ] {
        let sections = format!(
            r#"kinds: {{"relic": (like: "item")}}, variables: {{"count": 0}}, rules: {{"counting": ({rule})}},
            things: {{{relics} {vases} "altar": (like: "surface", starts: "west")}}, plot: {{"won": (when: "count >= 8", ending: true)}}"#
        );
        let way = way_with_things("", &sections, "won").unwrap();
        assert!(way.len() == 16 && way.iter().all(|step| step.contains("relic")), "{way:?}");
    }
}

#[test]
fn a_point_on_the_side_is_given_no_way_that_would_spoil_the_ending() {
    let way = |wanted: &str| {
        let sections = format!(
            r#"things: {{"ruby": (like: "item", held_by: "pat"), "crust": (like: "item", starts: "east")}},
            plot: {{"charity": (when: "{wanted}"), "won": (when: "holder(ruby) == bob", ending: true)}}"#
        );
        let takers = r#""ann": (starts: "west", set: {"accepts_gifts": true}), "bob": (starts: "east", set: {"accepts_gifts": true})"#;
        way_with_things(takers, &sections, "charity")
    };
    assert_eq!(way("holder(ruby) == ann"), None);
    assert_eq!(
        way("holder(ruby) == ann || holder(crust) == ann").unwrap(),
        ["take the crust", "give the crust to Ann"]
    );
}

#[test]
fn a_guard_who_refuses_a_deed_only_on_the_spot_is_drawn_away() {
    let sections = r#"things: {"crown": (like: "item", starts: "east")},
        verbs: {"take": (amends: true, refuse: {"object == crown && at(guard, me)": "Not while he is here."}),
            "hoot": (steps: ["wait(1)", "direct(guard, visit(west))"])},
        plot: {"won": (when: "holder(crown) == player", ending: true)}"#;
    let way = way_with_things(r#""guard": (starts: "east")"#, sections, "won").unwrap();
    assert!(way.contains(&"hoot".into()) && way.last().is_some_and(|it| it == "take the crown"), "{way:?}");
}

#[test]
fn the_one_harmless_choice_among_many_is_found() {
    let fatal = |it| format!(r#""boom_{it}": (aim: "avoid", when: "dynamo_{it}.switched_on", ending: true),"#);
    let sections = format!(
        r#"kinds: {{"dynamo": (like: "device")}}, things: {{{} "spare": (like: "dynamo", starts: "east")}}, variables: {{"power": 0}},
        rules: {{"powering": (on: "switching_on", when: "is_a(it, dynamo)", then: "power += 1")}},
        plot: {{{} "won": (when: "power >= 1", ending: true)}}"#,
        several(15, "dynamo", r#"like: "dynamo", starts: "west""#),
        (0..15).map(fatal).collect::<String>(),
    );
    assert_eq!(way_with_things("", &sections, "won").unwrap(), ["turn on the spare"]);
}

#[test]
fn two_waits_for_two_doorkeepers_are_told_apart() {
    let keeper = |it: usize, room: &str| {
        format!(
            r#""keeper_{it}": (starts: "room_{room}", mind: [(when: "holder(cake_{it}) == me && door_{it}.locked", force: 1,
                steps: ["wait(4)", "door_{it}.locked = false"])]),"#
        )
    };
    let cake =
        |it: usize| format!(r#""cake_{it}": (like: "item", held_by: "pat", set: {{"wanted_by": "keeper_{it}"}}),"#);
    let story = compile(&format!(
        r#"Story(format: 1, include: ["std:player", "std:things"], plan: "..a..A..b..B..c..",
        legend: {{"a": "room_a", "b": "room_b", "c": "room_c", "A": "door_0", "B": "door_1"}}, rooms: {{"room_a": (), "room_b": (), "room_c": ()}},
        doors: {{{}}}, things: {{{} {}}}, characters: {{"pat": (player: true, starts: "room_a"), {} {}}},
        plot: {{"won": (when: "at(player, room_c)", ending: true)}})"#,
        several(2, "door", r#"set: {"locked": true, "openable": false}"#),
        cake(0),
        cake(1),
        keeper(0, "a"),
        keeper(1, "b"),
    ));
    let way = Play::new(&story, 1, Mode::None).way_to("won").unwrap();
    assert_eq!(way.iter().filter(|step| step.starts_with("give")).count(), 2, "{way:?}");
}
