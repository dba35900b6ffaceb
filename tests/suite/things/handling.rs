//! Each deed, as a player and as a character.

use callboard::Mode;

use super::{house, pawnshop};
use crate::support::{Play, story};

const NESTED: &str = r#"
    "chest": (like: "container", starts: "west"),
    "tin": (like: "container", held_by: "chest", set: {"portable": true, "open": true}),
    "ring": (like: "item", held_by: "tin", shows: "gold"),
"#;

#[test]
fn a_player_is_told_what_each_deed_did_or_why_it_cannot_be_done() {
    Play::new(&pawnshop(), 1, Mode::None).assert_answers(&[
        ("look", "You see the table, the rug and the chest. On the table you see the bag and the hat."),
        ("i", "You are carrying nothing."),
        ("take rug", "You cannot carry the rug off."),
        ("open chest", "The chest is locked."),
        ("unlock chest", "You are holding nothing that fits the chest."),
        ("wear hat", "You are not holding the hat."),
        ("take hat", "You take the hat."),
        ("put it on", "You put on the hat."),
        ("drop hat", "You would have to take the hat off first."),
        ("look under rug", "find the brass key, which you take."),
        ("search rug", "find nothing."),
        ("unlock chest with hat", "You cannot make the hat fit the chest."),
        ("unlock chest with key", "You unlock the chest with the brass key."),
        ("put key in chest", "You would have to open the chest first."),
        ("search chest", "The chest is shut."),
        ("look in chest", "You open the chest. In the chest you see the tin."),
        ("open tin", "In the tin you see the ring."),
        ("take tin and bag", "You take the bag."),
        ("put tin in bag", "You put the tin in the bag."),
        ("put bag in tin", "Nothing can hold itself."),
        ("i", "carrying the bag and the brass key. You are wearing the hat. In the tin you see the ring."),
        ("take ring out of tin", "You take the ring."),
        ("put bag on table", "You put the bag on the table."),
        ("east", "The shop."),
        ("take iron key", "You would have to buy the iron key from the broker."),
        ("buy iron key", "The broker wants 4 coins for the iron key, and you have 0 coins."),
        ("give ring to broker", "The broker has no use for the ring."),
        ("sell ring to broker", "for 5 coins."),
        ("x ring", "The broker is asking 5 coins for it."),
        ("buy iron key", "for 4 coins."),
        ("i", "You have one coin."),
        ("open vault door", "You unlock the vault door with the iron key. You open the vault door."),
        ("east", "In the jar you see the will."),
        ("take will", "You cannot get at the will without opening something first."),
        ("read will", "It leaves you the shop."),
        ("switch fan on", "You switch the fan on."),
        ("turn on fan", "The fan is on already."),
        ("lock vault door", "You lock the vault door with the iron key."),
        ("open vault door", "You unlock"),
    ]);
}

#[test]
fn a_shut_container_hides_all_that_is_in_it_however_it_came_to_be_shut() {
    let mut play = house(
        NESTED,
        "",
        r#"facts: {"gold": "It is gold."}, signals: "draught", rules: {"slam": (on: "draught", then: "chest.open = false")}"#,
    );
    let in_sight = |play: &mut Play| {
        let view = play.drama.player(None).unwrap().view();
        (view.known.iter().any(|it| it.id == "ring" && it.in_sight), view.facts.len())
    };
    assert_eq!(in_sight(play.run(2.0)), (false, 0));
    assert!(!play.answer_to("look").contains("ring"));
    assert_eq!(in_sight(play.command("open chest")), (true, 1));
    assert_eq!(in_sight(play.signal("draught").run(1.0)), (false, 1));
    play.drama.hold("ring", Some("ada")).unwrap();
    play.assert_answers(&[("drop ring", "You put the ring down."), ("look", "You see the chest and the ring.")]);
}

#[test]
fn all_is_whatever_the_verb_would_not_refuse_and_replies_agree_with_plurals() {
    let things = format!(
        r#"{NESTED} "boots": (like: "garment", starts: "west"), "cup": (like: "item", starts: "west"),
        "shutters": (like: "container", starts: "west", plural: true)"#
    );
    let mut play = house(&things, "", r#"facts: {"gold": "It is gold."}"#);
    play.assert_answers(&[("close shutters", "The shutters are shut already.")]);
    for typed in ["take all", "wear boots", "open chest", "take all from tin", "put all but the cup in the chest"] {
        play.command(typed);
    }
    let holders = ["boots", "cup", "ring", "tin"].map(|thing| play.holder_of(thing).unwrap());
    assert_eq!(holders, ["ada", "ada", "chest", "chest"]);
}

#[test]
fn a_locked_box_is_no_obstacle_in_a_doorway() {
    let mut play = house(r#""safe": (like: "container", starts: "west_door", set: {"locked": true})"#, "", "");
    assert_eq!(play.command("go to the middle").room_of("ada"), "middle");
}

#[test]
fn a_character_does_the_same_deeds_on_orders_and_is_seen_to() {
    let mut play = house(NESTED, r#""ned": (starts: "west")"#, r#"facts: {"gold": "It is gold."}"#);
    play.direct("ned", "take(ring)", false).run(10.0);
    assert_eq!(play.holder_of("ring").as_deref(), Some("tin"), "the chest is shut");
    for order in ["open(chest)", "take(ring)", "show_to(ada, ring)", "give_to(ada, ring)"] {
        play.direct("ned", order, false).run(10.0);
    }
    let told = play.each("narration", "text");
    for expected in
        ["Ned opens the chest.", "Ned takes the ring.", "Ned shows you the ring.", "Ned gives you the ring."]
    {
        assert!(told.contains(&expected), "{told:?}");
    }
    assert_eq!(play.holder_of("ring").as_deref(), Some("ada"));
}

#[test]
fn of_two_who_reach_for_one_thing_only_one_gets_it() {
    let mut play =
        house(r#""coin": (like: "item", starts: "west")"#, r#""ned": (starts: "west"), "sal": (starts: "west")"#, "");
    play.direct("ned", "take(coin)", false).direct("sal", "take(coin)", false).run(10.0);
    assert_eq!(play.each("narration", "text").iter().filter(|it| it.contains("takes the coin")).count(), 1);
    play.assert_answers(&[("take coin", "You would have to get the coin from")]);
}

#[test]
fn a_story_with_containers_of_its_own_keeps_its_meanings() {
    let story = story(
        r#"include: "std:player", characters: {"ada": (player: true, starts: "west")},
        kinds: {"container": (like: "thing", properties: {"open": false, "opaque": true, "worn": false})},
        things: {"tin": (like: "container", starts: "west"), "ring": (held_by: "tin", description: "Gold.")}"#,
    );
    let mut play = Play::new(&story, 1, Mode::None);
    play.assert_answers(&[
        ("x ring", "Gold."),
        ("look", "You see the tin. From here"),
        ("take ring", "You leave the ring be."),
    ]);
}

#[test]
fn each_part_can_be_included_alone() {
    for (part, verb) in [("carrying", "take"), ("containers", "open"), ("using", "wear"), ("trade", "buy")] {
        let story = story(&format!(
            r#"include: "std:{part}", characters: {{"ada": (player: true, starts: "west")}}, things: {{"cup": (like: "item", starts: "west")}}"#
        ));
        let mut play = Play::new(&story, 1, Mode::None);
        play.assert_answers(&[("take cup", "You take the cup."), (&format!("{verb} cup"), "the cup")]);
    }
}

#[test]
fn a_garment_that_a_script_hands_on_is_no_longer_worn() {
    let hat = r#""hat": (like: "garment", held_by: "ada", set: {"worn": true})"#;
    let lend = r#"verbs: {"lend": (then: "give(hat, ann)")},"#;
    let mut play = house(hat, r#""ann": (starts: "west")"#, lend);
    play.command("lend");
    let seen = play.answer_to("x ann");
    assert!(seen.contains("the hat") && !seen.contains("wearing"), "{seen}");
}

#[test]
fn a_question_can_be_answered_with_its_preposition() {
    let things = r#""ring": (like: "item", held_by: "ada", set: {"buyer": "ann", "price": 4}), "pin": (like: "item", held_by: "ada"),
        "box": (like: "container", starts: "west", set: {"open": true})"#;
    let mut play = house(things, r#""ann": (starts: "west"), "bob": (starts: "west")"#, "");
    for (command, answer, thing, holder) in
        [("sell ring", "to ann", "ring", "ann"), ("put pin", "in the box", "pin", "box")]
    {
        assert_eq!(play.drama.player(None).unwrap().command(command).status, callboard::ReplyStatus::Unclear);
        assert_eq!(play.command(answer).holder_of(thing).as_deref(), Some(holder));
    }
    play.command("close box").assert_answers(&[("take the pin out of the box", "You cannot see the pin")]);
}

#[test]
fn a_verb_that_needs_its_optional_role_is_listed_while_something_could_fill_it() {
    let things = r#""cup": (starts: "west"), "rag": (like: "item", starts: "west")"#;
    let polish = r#"verbs: {"polish": (help: "Shine something.", takes: {"object": "thing", "instrument": "item"}, optional: "instrument",
        refuse: {"holder(instrument) != me": "Not with your bare hands."}, steps: "wait(1)")},"#;
    let mut play = house(things, "", polish);
    let is_listed = |play: &mut crate::support::Play| {
        play.drama.player(None).unwrap().help().iter().any(|entry| entry.verb.as_deref() == Some("polish"))
    };
    assert!(!is_listed(&mut play));
    assert!(is_listed(play.command("take rag")));
}

#[test]
fn a_solid_thing_too_large_to_reach_the_middle_of_can_be_walked_up_to() {
    let story = crate::support::compile(
        r#"Story(format: 1, include: ["std:things", "std:directions"],
        plan: ["P..h...", ".......", ".TTTTT.", ".TTTTT.", ".TTTTT."],
        legend: {"h": "hall", "P": "ada", "T": "table"}, rooms: {"hall": ()},
        things: {"table": (set: {"solid": true}, description: "It seats twenty.")}, characters: {"ada": (player: true)})"#,
    );
    let mut play = crate::support::Play::new(&story, 1, callboard::Mode::None);
    play.assert_answers(&[("examine table", "It seats twenty."), ("examine table", "It seats twenty.")]);
    assert!(play.character("ada").y > 1.0);
}
