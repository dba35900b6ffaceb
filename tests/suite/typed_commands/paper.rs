//! Every command quoted in "Situated AI in Video Games", played in `arena`.

use callboard::Mode;

use super::{ARENA, Typing, arena};
use crate::support::{Play, callboard, json_lines};

#[test]
fn the_arena_opens_with_two_guns_held_and_the_rest_in_sight() {
    let mut play = arena();
    let view = play.drama.player(None).unwrap().view();
    for id in ["baron", "brown_imp", "spiny_imp", "barrel", "chaingun", "stimpack", "red_door", "skull_door"] {
        assert!(view.known.iter().any(|known| known.id == id && known.in_sight), "{id}");
    }
    play.command("inventory");
    assert_eq!(play.times_told("You are carrying"), 2);
    assert_eq!(play.times_told("carrying the BFG9000") + play.times_told("carrying the plasma gun"), 2);
}

#[test]
fn with_names_the_instrument_when_the_verb_can_use_it() {
    for (weapon, id) in [("the BFG9000", "bfg9000"), ("the plasma gun", "plasma_gun")] {
        let (mut play, text) = (arena(), format!("shoot the baron with {weapon}"));
        assert_eq!(play.meaning(&text), [format!("shoot(instrument={id}, object=baron)")]);
        play.command(&text);
        assert_eq!(play.times_told(&format!("You hit the baron with {weapon}")), 1);
        assert_eq!(play.times_told("falls"), 0, "shoot does not repeat");
    }
}

#[test]
fn with_picks_the_door_when_it_describes_one() {
    let mut play = arena();
    assert_eq!(play.meaning("open the door with the skull"), ["open(object=skull_door)"]);
    assert_eq!(play.meaning("open the door with the skull on it"), ["open(object=skull_door)"]);
    play.command("open the door with the skull on it");
    assert_eq!(play.times_told("The skull door grinds open"), 1);
}

#[test]
fn entering_a_door_goes_through_it() {
    let mut play = arena();
    assert_eq!(play.meaning("enter the door with the skull on it"), ["enter(object=skull_door)"]);
    assert_eq!(play.command("enter the door with the skull on it").room_of("marine"), "lair");
    assert_eq!(play.command("go through the door").room_of("marine"), "hall");
}

#[test]
fn kill_repeats_until_it_is_done() {
    let mut play = arena();
    assert_eq!(play.meaning("kill the baron with the plasma gun"), ["kill(instrument=plasma_gun, object=baron)"]);
    play.command("kill the baron with the plasma gun");
    assert_eq!(play.times_told("You hit the baron with the plasma gun"), 5);
    assert_eq!(play.times_told("The baron falls"), 1);
    assert_eq!(play.refusal("kill the baron"), "There is nothing left of the baron.");
}

#[test]
fn a_weapon_in_sight_is_fetched_first_and_one_in_hand_is_not() {
    let text = "shoot the imps with the chaingun";
    let both = ["shoot(instrument=chaingun, object=brown_imp)", "shoot(instrument=chaingun, object=spiny_imp)"];
    for already_held in [false, true] {
        let mut play = arena();
        if already_held {
            play.command("take the chaingun");
        }
        play.events.clear();
        let mut meaning = play.meaning(text);
        meaning.sort();
        assert_eq!(meaning, both);
        play.command(text);
        assert_eq!(play.each("narration", "text")[0] == "You pick up the chaingun.", !already_held);
        assert_eq!(play.times_told("imp falls"), 2);
    }
}

#[test]
fn the_rocket_launcher_is_fetched_by_the_stairs_and_a_leap() {
    let (mut play, text) = (arena(), "shoot the imp with rocket launcher");
    let meaning = play.meaning(text);
    assert!(
        matches!(&meaning[..], [only] if only.starts_with("shoot(instrument=rocket_launcher") && only.ends_with("imp)"))
    );
    play.command(text);
    assert_eq!((play.times_told("You pick up the rocket launcher"), play.times_told("imp falls")), (1, 1));

    let mut play = arena();
    let ledge = play.command("take the rocket launcher").character("marine");
    assert!(ledge.z > 1.5 && ledge.x < 3.0, "beyond the gap, at {} and {} up", ledge.x, ledge.z);
}

#[test]
fn a_target_must_be_in_sight() {
    let (mut play, text) = (arena(), "shoot the Cyberdemon with a chaingun");
    assert_eq!(play.refusal(text), "You cannot see the Cyberdemon from here.");
    play.command("take the chaingun and go north");
    assert_eq!(play.meaning(text), ["shoot(instrument=chaingun, object=cyberdemon)"]);
    assert_eq!(play.command(text).times_told("You hit the Cyberdemon with the chaingun"), 1);
}

#[test]
fn a_place_out_of_sight_is_remembered() {
    let mut play = arena();
    play.run(5.0).command("go east").run(10.0);
    let view = play.drama.player(None).unwrap().view();
    assert!(view.known.iter().any(|known| known.id == "stairs" && !known.in_sight));
    assert_eq!(play.meaning("go back to the stairs"), ["go(goal=stairs)"]);
    assert!(play.command("go back to the stairs").distance_to("stairs") < 1.5);
}

#[test]
fn a_named_path_overrides_the_cost_of_its_terrain() {
    let (mut play, text) = (arena(), "run through the radioactive slime to the red door");
    assert_eq!(play.meaning(text), ["run(goal=red_door, path=slime)"]);
    assert_eq!(play.meaning("run to the red door through the slime"), play.meaning(text));
    assert!(play.command(text).distance_to("red_door") < 1.5);
    assert!(play.times_told("The slime burns") > 0);

    let mut play = arena();
    assert!(play.command("run to the red door").distance_to("red_door") < 1.5);
    assert_eq!(play.times_told("The slime burns"), 0);
}

#[test]
fn backing_up_and_waiting_are_two_steps() {
    for text in ["backup and wait for the door to close", "back up and wait for the door to close"] {
        let mut play = arena();
        assert_eq!(play.meaning(text).len(), 2);
        play.command("open the red door");
        assert_eq!(play.meaning(text), ["back_up()", "wait_for(object=red_door)"]);
        assert_eq!(play.command("wait for the door to close").times_told("Back up first"), 1);
        play.command(text);
        assert_eq!(play.each("command", "verb"), ["open", "wait_for", "back_up", "wait_for"]);
        assert_eq!(play.times_told("The red door grinds shut"), 1);
        assert!(play.distance_to("red_door") > 2.5);
    }
}

#[test]
fn picking_up_is_a_local_decision() {
    let mut play = arena();
    assert_eq!(play.meaning("pick up the stimpack"), ["take(object=stimpack)"]);
    assert_eq!(play.command("pick up the stimpack").command("i").times_told("You are carrying the stimpack"), 1);
}

#[test]
fn doctrine_purposes_and_open_goals_are_refused_with_advice() {
    let mut play = arena();
    for (text, advice) in [
        ("shoot first, ask questions later", "Name one action"),
        ("just battle away with rockets, chaingun, etc.", "Name one action"),
        ("shoot a barrel to get rid of most of the pink demons", "leave out what it is for"),
        ("find a medikit", "The searching is up to you"),
        ("watch your health level", "Name one thing to do now"),
        ("take the stimpack and find a medikit", "The searching is up to you"),
    ] {
        assert!(play.refusal(text).contains(advice), "{text}");
        assert!(play.parse(text).actions.is_empty(), "{text}");
    }
    assert!(play.run(10.0).all("command").is_empty());
}

#[test]
fn the_arena_can_be_won_by_typed_commands() {
    let commands = "shoot the barrel\nkill the baron with the BFG9000\nget the stimpack, then take the rocket launcher\n\
        enter the door with the skull on it and shoot the cyberdemon\nkill it with the rocket launcher\ns. e\n";
    let transcript = callboard(&["play", "arena", "--seed", "1", "--director", "none"], commands);
    assert!(transcript.contains("You have won") && transcript.contains("The End"), "{transcript}");
}

#[test]
fn the_arena_can_be_lost() {
    let mut play = Play::new(&ARENA, 1, Mode::None);
    play.command("go north");
    while !play.drama.has_ended() && play.now() < 900.0 {
        play.command("shoot the cyberdemon. z. z");
    }
    assert_eq!(play.each("ending", "id"), ["death"]);
}

#[test]
fn the_director_sees_an_idle_marine_through_the_arena() {
    let events = json_lines(&callboard(&["run", "arena", "--player", "idler", "--seed", "1", "--json"], ""));
    assert_eq!(events.last().unwrap()["ending"], "escape");
}
