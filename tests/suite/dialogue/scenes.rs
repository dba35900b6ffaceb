//! Dialogue as part of the drama: who speaks, who hears, and what breaks in on it.

use serde_json::json;

use super::*;

const TIDE: &str =
    r#"facts: {"tide_is_out": "The tide is out."}, things: {"bell": (starts: "west", reveals: "tide_is_out")},"#;

fn greeting() -> String {
    node("Clerk", "Clerk: One.\nClerk: Two.\n-> Yes\n    Clerk: Good.\n-> No")
}

#[test]
fn talking_is_walking_up_and_then_taking_turns() {
    let mut play = play("", &node("Cook", "You: Any soup?\nThe cook: None.\nShe shrugs."));
    play.command("go to east").command("talk to cook");
    assert_eq!(play.lines(), ["You: Any soup?", "The cook: None.", "She shrugs."]);
    assert_eq!(
        (play.each("say", "who"), play.each("say", "to")),
        (vec!["traveller", "cook"], vec!["cook", "traveller"])
    );
    let [first, second] = play.all("say")[..] else { panic!() };
    assert!(second["t"].as_f64().unwrap() >= first["t"].as_f64().unwrap() + first["seconds"].as_f64().unwrap() - 1e-9);
    assert!(play.all("group").iter().any(|event| event["members"] == json!(["traveller", "cook"])));
}

#[test]
fn a_line_conveys_its_fact_to_whoever_overhears_it() {
    let yarn = node("Gossip", "Me: The tide is out. #conveys:tide_is_out\nYou: Is it?");
    let mut near = play(TIDE, &yarn);
    near.direct("cook", "play_with(clerk, Gossip)", false).run(30.0);
    assert_eq!(near.lines(), ["The cook: The tide is out.", "You: Is it?"]);
    assert!(near.has_learned("clerk", "tide_is_out") && near.has_learned("traveller", "tide_is_out"));
    let mut far = play(TIDE, &yarn);
    far.direct("clerk", "play_with(cook, Gossip)", false).run(30.0);
    assert!(far.has_learned("cook", "tide_is_out") && !far.has_learned("traveller", "tide_is_out"));
}

#[test]
fn roles_speak_by_their_holders_names_and_other_speakers_are_sent_for() {
    let sections = r#"roles: {"thief": (kind: "character", when: "thief == cook", secret: true)},
        plot: {"scene": (then: "direct(clerk, play_node(Row))"), "end": (after: "scene", ending: true)}"#;
    let mut play =
        play(sections, &node("Row", "Clerk: Who took it?\nThief: Not I.\n-> Clerk: Hm.\n-> Clerk: No. <<if false>>"));
    play.until(60.0, |play| play.drama.has_ended() || play.lines().len() == 3).run(10.0);
    assert_eq!(play.lines(), ["Clerk: Who took it?", "The cook: Not I.", "Clerk: Hm."]);
    assert_eq!(play.room_of("cook"), "west");
    assert!(play.drama.has_ended());
}

#[test]
fn you_is_the_other_party_even_if_the_player_is_called_you() {
    let story = format!(
        r#"Story(format: 1, include: ["std:player", "talk.yarn"], {HOUSE} characters: {{
            "you": (player: true, starts: "west"), "clerk": (starts: "west"), "cook": (starts: "west")}})"#
    );
    let files = [("story.ron", story.as_str()), ("talk.yarn", &node("Clerk", "You: Hello."))];
    let mut play = Play::new(&or_panic(compile_files("story.ron", &files)), 1, Mode::None);
    play.direct("clerk", "play_with(cook, Clerk)", false).direct("clerk", "play_node(Clerk)", false).run(20.0);
    assert_eq!(play.each("say", "who"), ["cook", "you"]);
}

#[test]
fn a_speaker_who_cannot_come_is_left_out() {
    let mut play = play("", &node("Clerk", "Cook: One.\nCook: Two.\nClerk: Nobody there."));
    play.drama.set_property("east_door", "locked", true).unwrap();
    assert_eq!(play.command("talk to clerk").lines(), ["Clerk: Nobody there."]);
}

#[test]
fn conditions_read_the_story_and_commands_are_its_effects() {
    let sections = format!(
        r#"{TIDE} kinds: {{"character": (properties: {{"trust": 1}})}}, variables: {{"coins": 2}},
        rules: {{"notice": (every: "1s", when: "mood == `glad` && visited(Clerk)", then: "coins = 10; mood = `was {{mood}}`")}}"#
    );
    let yarn = node(
        "Clerk",
        r#"<<declare $mood = "sour">>
        <<if at(you, "west") and holder(bell) != you and $coins == 2>>
            <<give bell you>>
            <<set me.trust += $coins>>
            <<call learn(you, tide_is_out, me)>>
            <<go_to cook west>>
            <<narrate "{me} trusts you {me.trust} times over.">>
            <<ring_bell twice>>
            <<set $mood to "glad">>
        <<endif>>"#,
    );
    let mut play = play(&sections, &yarn);
    play.command("talk to clerk").run(20.0).command("inventory");
    assert_eq!(play.each("narration", "text"), ["The clerk trusts you 3 times over.", "You are carrying the bell."]);
    assert_eq!(play.each("host_command", "text"), ["ring_bell twice"]);
    assert!(play.has_learned("traveller", "tide_is_out"));
    assert_eq!(
        (play.room_of("cook"), play.variable("coins"), play.variable("mood")),
        ("west".into(), 10.into(), "was glad".into())
    );
}

#[test]
fn walking_away_breaks_off_and_talking_again_resumes_at_the_question() {
    let mut play = play("", &greeting());
    assert_eq!(play.command("talk to clerk").command("look").menu(), ["Yes", "No"]);
    assert_eq!(play.refusal("talk to clerk"), "You are talking with the clerk already.");
    assert!(play.command("go to east").menu().is_empty());
    assert!(play.each("narration", "text").contains(&"Your talk with the clerk breaks off."));
    play.command("go to clerk").command("talk to clerk").command("yes");
    assert_eq!(play.lines(), ["Clerk: One.", "Clerk: Two.", "Clerk: Two.", "Clerk: Good."]);
}

#[test]
fn an_urgent_order_cuts_a_line_which_is_said_again_later() {
    let mut play = play("", &greeting());
    play.begin("talk to clerk").until(10.0, |play| play.lines().len() == 2);
    play.direct("clerk", "pause(3)", true).run(5.0);
    assert_eq!(play.all("say_end").last().unwrap()["interrupted"], true);
    assert_eq!(play.command("talk to clerk").lines(), ["Clerk: One.", "Clerk: Two.", "Clerk: Two."]);
}

#[test]
fn an_ordinary_order_waits_for_the_talk_to_end_but_not_for_ever() {
    let mut play = play("", &greeting());
    play.command("talk to clerk").direct("clerk", "go_to(east)", false).run(30.0);
    assert_eq!((play.room_of("clerk").as_str(), play.menu().len()), ("west", 2));
    assert_eq!((play.run(40.0).room_of("clerk").as_str(), play.menu().len()), ("east", 0));
}

#[test]
fn characters_take_up_their_own_talk_after_an_interruption() {
    let mut play = play("", &node("Chat", "Me: One.\nYou: Two.\nMe: Three."));
    play.direct("clerk", "play_with(cook, Chat)", false).until(30.0, |play| play.lines().len() == 2);
    play.direct("clerk", "go_to(west)", true).run(60.0);
    assert_eq!(play.each("say", "text"), ["One.", "Two.", "Two.", "Three."]);
}

#[test]
fn two_who_set_out_to_talk_to_each_other_both_have_their_say() {
    let mut play = play("", &(node("A", "Me: One.\nYou: Two.") + node("B", "Me: Three.\nYou: Four.").as_str()));
    play.direct("clerk", "play_with(cook, A)", false).direct("cook", "play_with(clerk, B)", false).run(60.0);
    let mut said = play.each("say", "text");
    said.sort_unstable();
    assert_eq!(said, ["Four.", "One.", "Three.", "Two."]);
}

#[test]
fn what_has_become_possible_comes_before_a_talk_that_was_left() {
    let yarn = node("Clerk\nwhen: always", "-> Chat")
        + node("Clerk\nwhen: knows(you, tide_is_out)", "Clerk: So you know.").as_str();
    let mut play = play(TIDE, &yarn);
    play.command("talk to clerk").command("x bell").command("go to east").command("go to clerk");
    assert_eq!(play.command("talk to clerk").lines(), ["Clerk: So you know."]);
    assert_eq!(play.command("talk to clerk").menu(), ["Chat"]);
}

#[test]
fn a_cue_lasts_until_its_dialogue_ends_and_waits_for_a_player_who_steps_out() {
    let sections =
        r#"plot: {"scene": (then: "direct(clerk, play_with(player, Clerk))"), "end": (after: "scene", ending: true)}"#;
    let mut play = play(sections, &greeting());
    assert_eq!(play.finish_turn().menu(), ["Yes", "No"]);
    play.command("go to east").command("go to clerk").run(5.0);
    assert!(!play.drama.has_ended());
    assert!(play.command("1").run(1.0).drama.has_ended());
    assert_eq!(play.lines().last().unwrap(), "Clerk: Good.");
}

#[test]
fn asking_and_telling_pick_the_most_fitting_node() {
    let yarn = node("A\nwith: clerk\nask: bell", "the clerk's bell")
        + node("B\nask: bell, cook", "anyone on {it}").as_str()
        + node("C\nwith: clerk\nask: anything", "no idea").as_str()
        + node("D\nwith: clerk\nask: the weather, rain", "wet").as_str()
        + node("E\nwith: clerk\nask: tide_is_out, the tide", "low").as_str()
        + node("F\nwith: cook\ntell: tide_is_out, the tide", "thanks").as_str();
    let mut play = play(TIDE, &yarn);
    for (command, answer) in [
        ("ask clerk about the bell", "the clerk's bell"),
        ("ask clerk about the bell", "the clerk's bell"),
        ("ask clerk about weather", "wet"),
        ("talk to the clerk about the rain", "wet"),
        ("ask clerk about football", "no idea"),
        ("ask clerk about the west door", "no idea"),
        ("ask clerk about the tide", "no idea"),
        ("x bell then ask clerk about the tide", "low"),
        ("go to east then ask cook about bell", "anyone on the bell"),
        ("tell cook about the tide", "thanks"),
    ] {
        assert_eq!(play.command(command).lines().last().unwrap(), answer, "{command}");
    }
    assert!(play.has_learned("cook", "tide_is_out"));
    assert_eq!(play.refusal("ask cook about the weather"), "The cook has nothing to say about that.");
    assert_eq!(play.refusal("ask cook about football"), "The cook has nothing to say about that.");
    assert_eq!(play.refusal("talk to cook"), "You get nothing out of the cook.");
}

#[test]
fn a_fact_is_not_offered_as_a_topic_before_the_player_believes_it() {
    let yarn = node("Tide\nask: tide_turns", "clerk: So it does.")
        + node("Shrug\nask: anything", "clerk: Who can say?").as_str();
    let mut play = play(r#"facts: {"tide_turns": "The tide turns at six."},"#, &yarn);
    let is_offered = |play: &mut Play| {
        let view = play.drama.player(None).unwrap().view();
        view.actions.iter().any(|act| act.verb.contains("tide"))
    };
    assert!(!is_offered(&mut play));
    play.drama.learn("traveller", "tide_turns", None).unwrap();
    assert!(is_offered(&mut play));
}

#[test]
fn a_choice_may_begin_with_a_word_that_is_also_a_command() {
    for choice in ["Why not tonight?", "Save your breath", "Restore my honour"] {
        let yarn = node("Start", &format!("-> {choice}\n    Picked.\n-> No"));
        let mut session = crate::support::play_session(alone(&yarn).drama);
        session.enter(choice).unwrap();
        assert!(session.log().iter().any(|paragraph| paragraph.text == "Picked."), "{choice}");
    }
}

#[test]
fn a_player_who_looks_round_in_a_dialogue_is_called_you() {
    let mut play = play("", &greeting());
    let told = play.command("talk to clerk").command("look").each("narration", "text").join(" ");
    assert!(told.contains("The clerk is here, talking with you."), "{told}");
}

#[test]
fn someone_who_is_named_in_what_another_is_doing_is_not_listed_again() {
    let hail = r#"operators: {"hail": (takes: {"other": "character"}, lasts: 60, doing: "talking with {other}")},"#;
    let mut play = play(hail, &greeting());
    play.direct("cook", "go_to(west)", false).run(20.0).direct("clerk", "hail(cook)", false).run(1.0);
    let told = play.command("look").each("narration", "text").pop().unwrap();
    assert!(told.contains("The clerk is here, talking with the cook.") && told.matches("cook").count() == 1, "{told}");
}

#[test]
fn a_thing_can_be_talked_to() {
    let mut play = play(TIDE, &node("Hum\nwith: bell", "Bell: Dong.\n-> Again\n    It hums. #conveys:tide_is_out"));
    assert_eq!(play.command("talk to bell").command("1").lines(), ["Bell: Dong.", "It hums."]);
    assert!(play.has_learned("traveller", "tide_is_out"));
}

#[test]
fn an_option_with_a_speaker_or_a_fact_is_said_aloud() {
    let mut play = play(TIDE, &node("Clerk", "-> You: Hello.\n\n-> The tide is out. #conveys:tide_is_out\n\n-> Nod."));
    play.command("talk to clerk").command("1").command("1").command("1");
    assert_eq!(
        (play.each("say", "text"), play.each("say", "who")),
        (vec!["Hello.", "The tide is out."], vec!["traveller"; 2])
    );
    assert!(play.has_learned("clerk", "tide_is_out"));
}

#[test]
fn a_storys_own_talk_and_ask_and_names_go_on_working_beside_yarn() {
    let sections = r#"
        variables: {"visited": 0},
        operators: {"play": (steps: "visited += 1")},
        verbs: {
            "talk": (words: ["talk to"], takes: {"object": "character"}, steps: "play"),
            "ask": (words: ["ask OBJECT about TOPIC"], takes: {"object": "character", "topic": "door"}, steps: "play"),
        }"#;
    let mut play = play(sections, &(greeting() + node("Rain\nask: rain", "wet").as_str()));
    play.command("talk to clerk").command("ask clerk about west door").command("ask clerk about rain");
    assert_eq!((play.variable("visited"), play.lines()), (2.into(), vec!["wet".to_owned()]));
}

#[test]
fn a_host_that_owns_a_speaker_says_when_each_line_is_over() {
    let mut play = play("", &greeting());
    play.drama.own("clerk", true).unwrap();
    play.command("go to clerk").begin("talk to clerk").run(15.0);
    assert_eq!(play.lines(), ["Clerk: One."]);
    let request = play.drama.requests()[0].id;
    play.drama.finish(request, true).unwrap();
    assert_eq!(play.run(1.0).lines(), ["Clerk: One.", "Clerk: Two."]);
}

#[test]
fn the_protocol_lists_choices_and_takes_one() {
    let yarn = node(
        "Start",
        "<<declare $name = \"\">>\n<<wait 1>>\n-> Ida: Hello, {$name}. #warm\n    <<wave>>\n-> Leave <<if false>>",
    );
    let drama = callboard::Drama::new(&or_panic(compile_files("a.yarn", &[("a.yarn", &yarn)])), 1, Mode::None);
    let mut server = callboard::Server::new(drama);
    let mut ask = |method: &str, params: Value| {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        serde_json::from_str::<Value>(&server.answer(request.to_string().as_bytes()).unwrap()).unwrap()["result"].take()
    };
    assert_eq!(ask("choose", json!([1]))["status"], "refused");
    ask("set", json!({"name": "$name", "value": "Zoë {x}"}));
    ask("step", json!([5]));
    let mut choices = ask("view", json!({}))["choices"].take();
    choices.as_array_mut().unwrap().iter_mut().for_each(|choice| _ = choice.as_object_mut().unwrap().remove("verb"));
    let first = json!({"text": "Hello, Zoë {x}.", "speaker": "Ida", "available": true, "tags": ["warm"]});
    assert_eq!(choices, json!([first, {"text": "Leave", "available": false}]));
    assert_eq!(ask("choose", json!({"number": 2}))["status"], "refused");
    assert_eq!(ask("choose", json!({"number": 1, "who": "player"}))["status"], "ok");
    assert_eq!(ask("view", json!({}))["choices"], json!([]));
    let step = ask("step", json!([5]));
    assert!(step["events"].as_array().unwrap().iter().any(|it| it["type"] == "host_command" && it["text"] == "wave"));
    assert_eq!(step["ended"], true);
}

#[test]
fn the_terminal_lists_the_choices_after_each_turn_and_after_undo() {
    let mut session = crate::support::play_session(callboard::Drama::new(&story("", &greeting()), 1, Mode::None));
    let mut enter = |typed: &str| {
        session.enter(typed).unwrap();
        session.news().iter().map(|paragraph| paragraph.text.clone()).collect::<Vec<_>>()
    };
    assert!(enter("talk to clerk").ends_with(&["The clerk: \"Two.\"", "1.  Yes", "2.  No"].map(String::from)));
    assert_eq!(enter("1"), ["1", "(Yes)", "The clerk: \"Good.\""]);
    assert!(enter("undo").ends_with(&["1.  Yes", "2.  No"].map(String::from)));
}

#[test]
fn a_waiting_menu_follows_its_conditions_but_throws_no_dice_again() {
    let body = "-> Buy <<if $coins >= 2>>\n-> Beg <<if $coins < 2 and $coins >= 0>>\nClerk: Good day.";
    let sections = r#"variables: {"coins": 2}, verbs: {"squander": (then: "coins -= 1")}"#;
    let mut talk = play(sections, &node("Clerk", body));
    assert_eq!(talk.command("talk to the clerk").menu(), ["Buy", "-Beg"]);
    assert_eq!(talk.command("squander").menu(), ["-Buy", "Beg"]);
    assert_eq!((talk.refusal("1"), talk.all("choices").len()), ("You cannot choose that now.".into(), 2));
    assert_eq!(talk.set("coins", -1).run(5.0).lines(), ["Clerk: Good day."]);
    assert_eq!(talk.refusal("1"), "There is nothing to choose just now.");

    let mut lucky = alone(&node("Start", &format!("{}-> Stop", "-> Toss <<if dice(2) == 1>>\n".repeat(8))));
    let offered = lucky.menu();
    assert_eq!(lucky.run(5.0).menu(), offered);
}

#[test]
fn a_frame_has_the_same_words_as_the_event_whichever_of_the_two_is_speaking() {
    let mut play = play("", &node("Clerk", "Traveller: I am {you}, and that is {me}."));
    play.begin("talk to clerk").until(30.0, |play| !play.all("say").is_empty());
    let spoken = play.drama.frame().characters.into_iter().find_map(|pose| pose.speech).unwrap();
    assert_eq!(spoken.text, "I am Traveller, and that is the clerk.");
    assert_eq!(play.each("say", "text"), [spoken.text.as_str()]);
}
