//! What players of text adventures expect.

use callboard::{Act, ReplyStatus};
use serde_json::json;

use super::{Typing, acts, arena, haunt};
use crate::support::{callboard, json_lines};

#[test]
fn short_forms_and_untidy_typing_are_understood() {
    let mut play = haunt();
    for (texts, act) in [
        (
            &[
                "x mirror",
                "look at the mirror",
                "  EXAMINE   Mirror. ",
                "\u{201c}x mirror.\u{201d}",
                "\u{2018}x glass\u{2019}",
            ][..],
            "examine(object=mirror)",
        ),
        (&["l", "Look!", "look around"], "look()"),
        (&["i", "inventory"], "inventory()"),
        (&["z", "wait.", "please wait"], "wait()"),
        (&["s", "south", "go south", "walk s"], "go(goal=hall)"),
        (&["go kitchen", "go to kitchen", "enter the kitchen", "i want to go to the kitchen"], "go(goal=kitchen)"),
        (&["go to library"], "go(goal=library)"),
        (&["go to back room", "go to the back bedroom"], "go(goal=back_room)"),
        (&["follow Mr. Budge", "follow the landlord"], "follow(object=innkeeper)"),
    ] {
        texts.iter().for_each(|text| assert_eq!(play.meaning(text), [act], "{text}"));
    }
    assert_eq!(play.refusal("n"), "There is no way north from here.");
}

#[test]
fn again_repeats_the_last_command_from_where_the_player_now_is() {
    let mut play = haunt();
    assert_eq!(play.reply_to("g").message, "There is nothing to do again yet.");
    play.command("go to the lobby").command("s");
    assert_eq!(play.command("g").room_of("ghost"), "garden");
}

#[test]
fn pronouns_agree_with_what_was_last_named() {
    let mut play = arena();
    let unset = play.reply_to("x it");
    assert_eq!(
        (unset.status, unset.message.as_str()),
        (ReplyStatus::Unclear, "It is not clear yet what \"it\" means.")
    );
    assert_eq!(
        play.meaning("take the chaingun and shoot the baron with it")[1],
        "shoot(instrument=chaingun, object=baron)"
    );
    play.command("shoot the baron with the bfg");
    assert_eq!(play.meaning("kill it"), ["kill(object=baron)"]);
    assert_eq!(play.meaning("drop it"), ["drop(object=bfg9000)"]);
    play.command("drop the bfg and the plasma gun");
    assert_eq!(play.meaning("take them").len(), 2);

    let mut play = haunt();
    play.command("follow sally").command("follow the innkeeper");
    assert_eq!(play.meaning("follow her"), ["follow(object=sally)"]);
    assert_eq!(play.meaning("follow him"), ["follow(object=innkeeper)"]);
}

#[test]
fn parsing_leaves_no_trace() {
    let mut play = arena();
    play.parse("x barrel");
    play.parse("open door");
    assert_eq!([play.parse("x it").status, play.parse("red").status], [ReplyStatus::Unclear; 2]);
}

#[test]
fn all_means_everything_that_the_verb_can_be_used_on() {
    let mut play = arena();
    let mut sorted = |text: &str| {
        let mut meaning = play.meaning(text);
        meaning.sort();
        meaning
    };
    assert_eq!(sorted("take all"), ["take(object=chaingun)", "take(object=rocket_launcher)", "take(object=stimpack)"]);
    assert_eq!(sorted("take everything except the launcher and the stimpack"), ["take(object=chaingun)"]);
    assert_eq!(sorted("take chaingun, stimpack, and launcher"), sorted("take all"));
    assert_eq!(sorted("kill all of the imps"), ["kill(object=brown_imp)", "kill(object=spiny_imp)"]);
    play.command("drop all");
    assert_eq!(play.refusal("drop all"), "There is nothing here that you can drop.");
}

#[test]
fn one_of_a_plural_that_has_gone_is_passed_over() {
    let mut play = arena();
    play.command("shoot the barrel and the imps and then take the stimpack");
    assert_eq!(play.times_told("imp falls"), 2);
    assert_eq!(play.each("command", "verb"), ["shoot", "take"]);
}

#[test]
fn each_step_of_a_chain_is_read_when_its_turn_comes() {
    let mut play = haunt();
    assert_eq!(play.meaning("s. e, then look"), ["go(goal=hall)", "go(goal=library)", "look()"]);
    assert_eq!(play.refusal("x body"), "You see no body here.");
    play.command("go to the library then examine the body");
    assert!(play.each("learn", "fact").contains(&"was_murdered"));
}

#[test]
fn a_step_that_cannot_be_done_ends_its_chain() {
    let mut play = haunt();
    assert_eq!(play.command("s. up. go to the kitchen").room_of("ghost"), "hall");
    assert_eq!(play.times_told("There is no way up"), 1);
    assert_eq!(play.reply_to("go to the kitchen then frobnicate").unknown, ["frobnicate"]);
    assert_eq!(play.run(30.0).room_of("ghost"), "hall");
}

#[test]
fn a_long_chain_needs_no_full_stops() {
    let mut play = haunt();
    assert_eq!(play.meaning(&"l,".repeat(500)).len(), 500);
    assert_eq!(play.command(&"l,".repeat(500)).all("command").len(), 500);
}

#[test]
fn evident_typos_are_corrected_and_shown() {
    let mut play = arena();
    let reply = play.parse("shoto teh barron");
    assert_eq!(acts(&reply), ["shoot(object=baron)"]);
    assert_eq!(reply.message, "(Reading \"shoto\" as \"shoot\", \"teh\" as \"the\" and \"barron\" as \"baron\".)");
    assert!(reply.unknown.is_empty());
    assert_eq!(play.meaning("look then examine the chaingnu"), ["look()", "examine(object=chaingun)"]);
}

#[test]
fn a_different_word_is_not_taken_for_a_typo() {
    assert_eq!(haunt().parse("go to the ball").unknown, ["ball"]);
    assert_eq!(haunt().parse("x plaice").unknown, ["plaice"], "`place` is known only as a verb");
    assert_eq!(arena().parse("x thrine").unknown, ["thrine"], "the throne has yet to be found");
}

#[test]
fn an_unknown_word_is_named() {
    for (text, word) in
        [("frobnicate the baron", "frobnicate"), ("shoot the purple baron", "purple"), ("take wombat", "wombat")]
    {
        let reply = arena().parse(text);
        assert_eq!((reply.status, reply.unknown), (ReplyStatus::Unclear, vec![word.to_owned()]));
        assert!(reply.message.contains(word));
    }
    assert_eq!(arena().refusal("take the ring"), "You see no ring here.");
}

#[test]
fn which_one_offers_choices_that_can_be_answered() {
    let question = arena().parse("open the door");
    assert_eq!(question.status, ReplyStatus::Ambiguous);
    assert_eq!(question.message, "Which door do you mean: the skull door or the red door?");
    assert_eq!(question.choices, ["skull_door", "red_door"]);
    for answer in ["red", "the red one", "The red door.", "2", "second"] {
        let mut play = arena();
        play.reply_to("open the door then look");
        assert_eq!(play.meaning(answer), ["open(object=red_door)", "look()"], "{answer}");
    }
    let mut play = arena();
    play.reply_to("open the door");
    assert_eq!(play.meaning("the one with the skull on it"), ["open(object=skull_door)"]);
    assert_eq!(play.meaning("both").len(), 2);
    assert_eq!(play.command("look").parse("red").status, ReplyStatus::Unclear, "another command drops the question");
}

#[test]
fn a_missing_role_is_asked_for() {
    let mut play = arena();
    assert_eq!(play.reply_to("shoot with the bfg").message, "What do you want to shoot?");
    assert_eq!(play.meaning("the baron"), ["shoot(instrument=bfg9000, object=baron)"]);
    assert_eq!(play.meaning("look"), ["look()"]);
    play.reply_to("go");
    assert_eq!(play.meaning("lift"), ["go(goal=lift_room)"], "a name comes before a verb that is spelt the same");
}

#[test]
fn help_lists_what_can_be_done_here() {
    let mut play = haunt();
    let help = play.reply_to("help").message;
    assert!(help.contains("appear: ") && help.contains("south: Go to the hall."), "{help}");
    assert!(!help.contains("disappear") && !help.contains("possess"), "{help}");
    assert!(play.command("appear").reply_to("help").message.contains("disappear"));
}

#[test]
fn a_ghost_is_answered_in_the_voice_of_its_story() {
    let mut play = haunt();
    assert!(play.refusal("take key").starts_with("You find no key here"));
    assert!(play.refusal("smell body").contains("no breath"));
    assert!(play.refusal("push the mirror").starts_with("Your hand passes through the mirror"));
    assert!(play.command("follow sally").refusal("Sally, go to the library").starts_with("Sally cannot hear you"));
}

#[test]
fn the_verbs_that_players_use_most_all_get_a_reply() {
    let on_something = "take get drop put give show throw open close shut lock unlock push press move pull lift turn switch \
        use wear remove attack hit kill kick break cut burn light tie untie attach fill empty pour clean wash fix shake \
        ring knock climb eat taste drink kiss hug wake buy touch feel rub smell ask tell greet read search examine play \
        set insert hang pry squeeze swing blow feed hold grab pick place shoot ride check watch";
    let alone = "look wait inventory listen jump sit stand lie sleep swim fly dance wave dig hide write type think pray \
        sing shout scream say talk hello yes no sorry laugh cry leave out in score undo save restore xyzzy help";
    let texts = on_something.split(' ').map(|verb| format!("{verb} mirror")).chain(alone.split(' ').map(String::from));
    let (mut play, texts) = (haunt(), texts.collect::<Vec<_>>());
    assert!(texts.len() > 100);
    for text in &texts {
        let reply = play.parse(text);
        assert!(matches!(reply.status, ReplyStatus::Ok | ReplyStatus::Refused), "{text}: {}", reply.message);
        assert!(!reply.message.starts_with("(Reading"), "{text}");
    }
}

#[test]
fn a_view_offers_only_acts_that_do_something() {
    let mut play = haunt();
    let offered = play.drama.player(None).unwrap().view().actions;
    let mut verbs: Vec<_> = offered.iter().map(|act| act.verb.as_str()).collect();
    verbs.dedup();
    assert_eq!(verbs, ["go", "follow", "examine", "look", "wait", "appear"]);
    for act in &offered {
        assert_eq!(haunt().drama.player(None).unwrap().act(act).status, ReplyStatus::Ok, "{act:?}");
    }
    let misfit = play.drama.player(None).unwrap().act(&Act::new("follow").with("object", "mirror"));
    assert_eq!(misfit.message, "You cannot follow the mirror.");
}

#[test]
fn the_best_hypothesis_that_makes_sense_here_is_used() {
    let mut play = arena();
    let heard = ["shoot the bear on", "shoot the cyberdemon", "shoot the baron", "shoot the barrel"];
    let reply = play.drama.player(None).unwrap().command_best(&heard);
    assert_eq!((reply.heard.as_deref(), acts(&reply)), (Some("shoot the baron"), vec!["shoot(object=baron)".into()]));
    assert_eq!(play.run(3.0).times_told("You hit the baron"), 1);
    let none_possible = play.drama.player(None).unwrap().parse_best(&heard[..2]);
    assert_eq!(none_possible.message, "You cannot see the Cyberdemon from here.");
}

#[test]
fn the_protocol_takes_hypotheses() {
    let request = |params| json!({"jsonrpc": "2.0", "id": 1, "method": "command", "params": params}).to_string() + "\n";
    let input = [json!({"hypotheses": ["oh pen the red door", "open the red door"]}), json!({})].map(request).concat();
    let replies = json_lines(&callboard(&["serve", "arena"], &input));
    assert_eq!(replies[0]["result"]["actions"], json!([{"verb": "open", "roles": {"object": "red_door"}}]));
    assert_eq!(replies[0]["result"]["heard"], "open the red door");
    assert_eq!(replies[1]["error"]["code"], -32602);
}
