//! Scenery, and the warning for what a room describes and does not have.

use callboard::{Mode, ReplyStatus};
use callboard_compiler::{NoLibrary, Source};

use super::Typing;
use crate::support::{HOUSE, Play, compile};

fn house(rooms: &str, rest: &str) -> String {
    let house = HOUSE.replace(r#"rooms: {"west": (), "middle": (), "east": ()}"#, &format!("rooms: {{{rooms}}}"));
    format!(r#"Story(format: 1, include: ["std:player"], {house} {rest})"#)
}

fn furnished() -> Play {
    let story = house(
        r#""west": (scenery: {
            "velvet curtains, drapes": "Drawn.", "snow": "Deep.", "bucket": "Painted on.", "middle": "A doorway.",
            "stain": "{if me.light > 0.5 { `` } else { `It glows.` }}",
        }), "middle": (description: "Ash from some grate."), "east": (scenery: {"grate": "Cold."})"#,
        r#"characters: {
            "pat": (player: true, starts: "west", scenery: {"sky": "Grey.", "snow": "Falling."}),
            "ann": (pronouns: "she", starts: "west", scenery: {"scar": "{me} has had it for years."}),
        },
        things: {"shovel": (name: "the snow shovel", starts: "west"), "bucket": (starts: "east")}"#,
    );
    let mut play = Play::new(&compile(&story), 1, Mode::None);
    play.run(1.0);
    play
}

#[test]
fn scenery_answers_to_examine_by_any_of_its_names() {
    let mut play = furnished();
    let scar = "Ann has had it for years.";
    for (typed, line) in [
        ("x curtains", "Drawn."),
        ("look at the velvet curtain", "Drawn."),
        ("examine drapes and sky", "Drawn. Grey."),
        ("x snow", "Deep."),
        ("x her scar", scar),
        ("x ann's scar", scar),
        ("x curtians", "(Reading \"curtians\" as \"curtains\".) Drawn."),
    ] {
        let reply = play.reply_to(typed);
        assert_eq!((reply.status, reply.message.as_str()), (ReplyStatus::Ok, line), "{typed}");
    }
}

#[test]
fn scenery_can_be_referred_back_to_and_listed_among_things() {
    let mut play = furnished();
    play.command("x shovel").command("x snow");
    assert_eq!([play.reply_to("again").message, play.reply_to("look under it").message], ["Deep."; 2]);
    assert_eq!(play.refusal("eat it"), "You can do no more with the snow than look.");
    let reply = play.reply_to("x drapes and shovel");
    assert_eq!((reply.message.as_str(), reply.actions.len()), ("Drawn.", 1));
    assert_eq!(play.meaning("x it"), ["examine(object=shovel)"]);
}

#[test]
fn scenery_is_only_where_its_owner_is_and_only_to_look_at() {
    let mut play = furnished();
    assert_eq!(play.refusal("x grate"), "You see no grate here.");
    assert_eq!(play.refusal("x stain"), "You see no stain here.");
    assert_eq!(play.refusal("pull the curtains"), "You can do no more with the curtains than look.");
    assert!(play.command("go to the middle").refusal("x grate").contains("only part of the scene"));
    play.command("go to the east then x grate");
    assert_eq!(play.times_told("Cold."), 1);
    assert_eq!(play.refusal("x curtains"), "You see no curtains here.");
    assert_eq!([play.reply_to("x sky").message, play.reply_to("x snow").message], ["Grey.", "Falling."]);
}

#[test]
fn scenery_hides_no_entity_that_a_verb_can_reach() {
    let mut play = furnished();
    assert_eq!(play.meaning("x snow shovel"), ["examine(object=shovel)"]);
    assert_eq!(play.meaning("go to the middle"), ["go(goal=middle)"]);
    assert_eq!(play.command("go to the east").meaning("x bucket"), ["examine(object=bucket)"]);
    assert_eq!(play.command("go to the west").reply_to("x bucket").message, "Painted on.");
}

fn warnings(rooms: &str) -> Vec<String> {
    let story =
        house(rooms, r#"characters: {"pat": (player: true, starts: "west")}, things: {"urn": (starts: "east")}"#);
    let compiled = callboard_compiler::compile(&Source::Text(story), &NoLibrary);
    assert!(compiled.story.is_some(), "{:?}", compiled.diagnostics);
    compiled.diagnostics.into_iter().map(|it| it.message).collect()
}

#[test]
fn check_warns_of_what_is_described_and_does_not_answer() {
    for (west, missing) in [
        (r#"description: "Two benches face a clock, and an urn.""#, "`benches` or `clock`"),
        (r#"description: "Two benches face a clock.", scenery: {"bench": "Hard."}"#, "`clock`"),
        (r#"description: "{if me.light > 0 { `A candle burns.` } else { `Dark.` }}""#, "`candle`"),
        (r#"description: "A table lamp, and a grate.""#, "`lamp` or `grate`"),
        (r#"description: "There is no window. It smells of rope, and is as cold as a tomb.""#, ""),
        (r#"description: "The heart of the house, full of an old sadness.""#, ""),
        (r#"description: "A clock.", scenery: {"clock": ""}"#, ""),
    ] {
        let said = warnings(&format!(r#""west": ({west}), "middle": (scenery: {{"grate": "Cold."}}), "east": ()"#));
        let expected = format!("a player cannot examine the {missing} that this describes");
        assert_eq!(said, Vec::from_iter((!missing.is_empty()).then_some(expected)), "{west}");
    }
}

#[test]
fn a_story_with_no_scenery_gets_three_warnings_at_most() {
    let rooms: String = ('a'..='h').map(|room| format!(r#""{room}": (description: "A window."), "#)).collect();
    let legend: String = ('a'..='h').map(|room| format!(r#""{room}": "{room}", "#)).collect();
    let story = format!(
        r#"Story(format: 1, include: "std:player", plan: "abcdefgh", legend: {{{legend}}}, rooms: {{{rooms}}},
        characters: {{"pat": (player: true, starts: "a")}})"#
    );
    let said = callboard_compiler::compile(&Source::Text(story), &NoLibrary).diagnostics;
    assert_eq!(said.len(), 3, "{said:?}");
    assert!(said[2].message.contains("8 rooms"), "{said:?}");
}

#[test]
fn what_haunt_describes_can_be_examined() {
    let mut play = Play::built_in("haunt", 11, Mode::None);
    play.run(1.0);
    for (room, nouns) in [("yard", "snow road"), ("library", "grate curtains chain cuff"), ("bedroom", "window fire")] {
        play.command(&format!("go to the {room}"));
        for noun in nouns.split(' ') {
            let reply = play.reply_to(&format!("x {noun}"));
            assert!(reply.status == ReplyStatus::Ok && !reply.message.is_empty(), "{noun}: {}", reply.message);
        }
    }
}
