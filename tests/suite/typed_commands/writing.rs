//! A story's own verbs, words and trees.

use callboard::ReplyStatus;

use super::{Typing, opened};
use crate::support::{HOUSE, Play, story};

const WORKSHOP: &str = r#"
    include: ["std:player"],
    kinds: {"tool": (like: "thing"), "mouse": (like: "character")},
    characters: {
        "joiner": (player: true, starts: "west"),
        "ada": (starts: "west", pronouns: "she", set: {"obeys": "joiner"}),
        "bob": (starts: "west", pronouns: "he"),
        "tom": (starts: "west", like: "mouse", name: "a mouse"),
        "tim": (starts: "west", like: "mouse", name: "a mouse"),
    },
    things: {
        "hammer": (like: "tool", held_by: "joiner"),
        "saw": (like: "tool", held_by: "bob"),
        "plank": (starts: "west"),
    },
    verbs: {
        "work": (
            words: ["work on", "set about OBJECT"],
            takes: {"object": "entity", "instrument": "tool", "helper": "character"},
            optional: ["instrument", "helper"],
            then: "tell(me, `You work on {object}.`)",
        ),
        "take": (amends: true, then: "give(object, me); tell(me, `Taken.`)"),
    },
    trees: {"company": (root: "S", leaves: "S* _ with NP:helper", words: "together")},
    words: {
        "bash away at": (verb: "work"),
        "timber": (noun: "plank"),
        "mice": (plural: "mouse"),
        "mallet": (like: "hammer"),
        "along": (tree: "company"),
        "kindly": (duty: "ignored"),
    },
"#;

fn workshop() -> Play {
    opened(&story(WORKSHOP))
}

#[test]
fn a_story_adds_verbs_nouns_synonyms_and_trees() {
    let mut play = workshop();
    assert_eq!(
        play.meaning("kindly bash away at the timber with the mallet"),
        ["work(instrument=hammer, object=plank)"]
    );
    assert_eq!(play.meaning("set about the plank along with ada"), ["work(helper=ada, object=plank)"]);
    assert_eq!(play.meaning("x mice").len(), 2);
    assert_eq!(play.command("pick the plank up").times_told("Taken."), 1);
}

#[test]
fn one_phrase_attaches_to_the_verb_or_the_noun_as_makes_sense() {
    let mut play = workshop();
    assert_eq!(play.meaning("work on the character with the saw"), ["work(object=bob)"]);
    assert_eq!(play.meaning("work on bob with the saw"), ["work(instrument=saw, object=bob)"]);
    assert_eq!(
        play.meaning("work on the character with the saw with the hammer"),
        ["work(instrument=hammer, object=bob)"]
    );
}

#[test]
fn things_of_one_name_are_never_asked_between() {
    assert_eq!(workshop().meaning("x mouse").len(), 1);
}

#[test]
fn someone_who_obeys_does_as_they_are_told() {
    let mut play = workshop();
    assert_eq!(play.meaning("tell ada to go to the middle"), ["go(addressee=ada, goal=middle)"]);
    assert_eq!(play.refusal("Bob, go east"), "Bob pays no attention.");
    assert_eq!(play.refusal("plank, go east"), "You cannot give orders to the plank.");
    play.command("Ada, go to the middle").run(15.0);
    assert_eq!([play.room_of("ada"), play.room_of("joiner")], ["middle", "west"]);
}

#[test]
fn a_walk_that_fails_ends_its_chain() {
    let locked = format!(r#"{WORKSHOP} rules: {{"lock": (on: "start", then: "west_door.locked = true")}},"#);
    let mut play = opened(&story(&locked));
    play.command("go to the middle then work on the hammer");
    assert_eq!((play.all("direction_failed").len(), play.each("command", "verb")), (1, vec!["go"]));
}

#[test]
fn a_story_without_the_standard_library_has_only_its_own_words() {
    let sections =
        r#"characters: {"hero": (player: true, starts: "west")}, verbs: {"hum": (then: "tell(me, `Hm.`)")},"#;
    let mut play = opened(&story(sections));
    assert_eq!(play.command("Hum. Hum").times_told("Hm."), 2);
    assert_eq!(play.parse("look").status, ReplyStatus::Unclear);
}

#[test]
fn a_phrase_can_place_a_role_of_any_name() {
    let sections = r#"characters: {"hero": (player: true, starts: "west")},
        verbs: {"liken": (words: "liken X to ROOM2", takes: {"x": "room", "room2": "room"}, scope: "memory", then: "")},"#;
    assert_eq!(opened(&story(sections)).meaning("liken west to middle"), ["liken(room2=middle, x=west)"]);
}

#[test]
fn trees_that_open_with_each_other_do_not_loop() {
    let sections = r#"include: ["std:player"], characters: {"hero": (player: true, starts: "west")},
        trees: {"knot": (root: "NP", leaves: "S _", means: "myself", words: "so")},"#;
    assert_eq!(opened(&story(sections)).meaning("x look so"), ["examine(object=hero)"]);
}

#[test]
fn a_mistake_in_the_grammar_is_reported_at_its_place() {
    // The error is expected where the caret is.
    for (sections, message) in [
        (r#"trees: {"t": (root: "S", leaves: "S* _ ^PP")}"#, "no category is called `PP`"),
        (r#"trees: {"t": (root: "S", leaves: "^S* NP")}"#, "exactly one `_`"),
        (r#"trees: {"t": (root: "S", leaves: "^_ S* now")}"#, "its first leaf or its last"),
        (r#"trees: {"t": (root: "S", leaves: "^NP* _")}"#, "the category of its tree's root"),
        (r#"trees: {"t": (root: "S", leaves: "S* _ ^NP:gaol")}"#, "did you mean `goal`?"),
        (r#"trees: {"t": (root: "NP", leaves: "NP* _ ^NP:goal")}"#, "cannot be the `goal` of another"),
        (r#"trees: {"t": (root: "NP", leaves: "^NP _")}"#, "make that its foot"),
        (r#"trees: {"^t": (root: "S", leaves: "_")}"#, "needs a foot"),
        (r#"trees: {"^t": (root: "S", leaves: "_", verb: "look", means: "exit")}"#, "has no role"),
        (r#"words: {"zap": (verb: "^exmine")}"#, "did you mean `examine`?"),
        (r#"words: {"zap": (noun: "^wets")}"#, "did you mean `west`?"),
        (r#"words: {"zap": (like: "^exmine")}"#, "did you mean `examine`?"),
        (r#"words: {"zap": (like: "^n")}"#, "itself a synonym"),
        (r#"words: {"zap": (tree: "^pth")}"#, "did you mean `path`?"),
        (r#"words: {"^zap it": (duty: "ignored")}"#, "a single word"),
        (r#"verbs: {"v": (words: "poke ^THING", takes: {"object": "thing"})}"#, "no role of this verb"),
        (r#"verbs: {"v": (words: "^the")}"#, "starts with a word"),
        (r#"verbs: {"v": (like: "^v")}"#, "like each other: v -> v"),
        (r#"verbs: {"v": (optional: "^object")}"#, "no role of this verb"),
    ] {
        let text = format!("Story(format: 1, include: [\"std:player\"], {HOUSE}\n{})", sections.replace('^', ""));
        let error = callboard::compile(&text).err().unwrap_or_else(|| panic!("{sections} compiled")).to_string();
        let place = format!("story:{}:{}", text.lines().count(), sections.find('^').unwrap() + 1);
        assert!(error.contains(message) && error.contains(&place), "{sections}: expected {place} in\n{error}");
    }
}
