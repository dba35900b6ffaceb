//! What will probably go wrong in play is warned of, at its place, and nothing else is.

use std::fs;

use callboard::Mode;

use crate::support::{HOUSE, Play};

/// Each case has one warning, which starts where `»` is. Ann is the player, and starts in the west room.
const WARNED: &[(&str, &str)] = &[
    (r#"plot: {"p": (when: ["true", »"at(ann, east)"], within: 60)}"#, "include \"std:directions\""),
    (
        r#"include: "std:directions", variables: {"n": 0}, plot: {"p": (when: »"n > 0", within: 60)}"#,
        "no direction helps",
    ),
    // Nothing in the story moves the key, so there is no deed to hint at.
    (
        r#"include: "std:directions", things: {"key": (starts: "west")}, plot: {"p": (when: »"at(key, east)", within: 60)}"#,
        "no direction helps",
    ),
    (
        r#"plot: {"p": (when: »"at(ann, middle)", within: 60)}, directions: {"d": (helps: "at(who, east)", intrusiveness: 1, then: "")}"#,
        "cannot keep the deadline of `p`",
    ),
    (r#"plot: {"p": (when: "at(ann, east)", aim: "allow", within: »3)}"#, "from where they start to `east`"),
    (
        r#"plot: {"a": (when: "at(ann, east)"), "b": (after: "a"), "c": (after: "b", when: "at(ann, west)", aim: "allow", within: »"4s")}"#,
        "`ann` needs at least 5.6 s to get from `east` to `west`",
    ),
    (
        r#"facts: {"f": "F."}, things: {"note": (starts: "east", reveals: "f")}, plot: {"p": (when: "knows(ann, f)", aim: "allow", within: »4)}"#,
        "shorter than the walk",
    ),
    (
        r#"kinds: {"elf": (like: "character")}, roles: {"»helper": (kind: "elf")}"#,
        "nothing in the story is of the kind `elf`",
    ),
    (r#"roles: {"»giant": (kind: "character", when: "giant.height > 2")}"#, "no `character` can ever meet its `when`"),
    (
        r#"plot: {"p": (roles: {"one": (kind: "character"), "»other": (kind: "character")})}"#,
        "`one` and `other` each need their own holder, and only 1 could",
    ),
    (
        r#"roles: {"a": (kind: "door", secret: true), "b": (kind: "door", secret: true), "»c": (kind: "door", secret: true)}"#,
        "only 2 could play them",
    ),
    (
        r#"kinds: {"door": (set: {"locked": true})}, plot: {"p": (when: »"at(ann, east)")}"#,
        "`ann` cannot get to `east`",
    ),
    (r#"lines: {"»hello": "Hello."}"#, "this line is never used"),
    (r#"conversations: {"»chat": ["Hello.", "Goodbye."]}"#, "this conversation is never used"),
    (r#"directions: {"»d": (helps: "at(a, b)", intrusiveness: 1, then: "")}"#, "no precondition is of the kind"),
    (r#"include: "std:living", kinds: {"elder": (like: "person", set: {"»speed": 0.3})}"#, "from `base_speed`"),
];

/// Each is like one of those, but nothing is wrong.
const SOUND: &[&str] = &[
    r#"plot: {"p": (when: "at(ann, east)")}"#,
    r#"include: "std:living", kinds: {"cat": (like: "character", set: {"speed": 2}), "person": (set: {"base_speed": 1})}"#,
    r#"plot: {"p": (when: "ann.speed > 2", aim: "avoid")}, directions: {"d": (helps: "!(ann.speed > 2)", intrusiveness: 1, then: "")}"#,
    r#"plot: {"p": (when: "at(ann, east)", within: 60, aim: "allow")}"#,
    r#"plot: {"p": (when: "at(ann, east)", within: 60, unaided: "at(ann, east)")}"#,
    r#"include: "std:directions", plot: {"p": (when: "at(ann, east)", within: 9)}"#,
    r#"plot: {"a": (then: "move_to(ann, east)"), "b": (after: "a", when: "at(ann, east)", aim: "allow", within: 1)}"#,
    r#"plot: {"a": (not_before: 30), "b": (after: "a", when: "at(ann, east)", aim: "allow", within: 1)}"#,
    r#"roles: {"giant": (kind: "character", when: "giant.height > 2")}, rules: {"r": (every: 9, then: "ann.height += 1")}"#,
    r#"kinds: {"door": (set: {"locked": true}), "character": (set: {"intangible": true})}, plot: {"p": (when: "at(ann, east)")}"#,
    r#"kinds: {"door": (set: {"locked": true})}, plot: {"p": (when: "at(ann, east)"), "q": (then: "for way in door { way.locked = false }")}"#,
    r#"include: "std:people", lines: {"a": "A.", "b": "B.", "c": "C."}, conversations: {"chat": [(line: "a")]},
        facts: {"f": (text: "F.", gossip: (line: "b"))}, plot: {"p": (then: "converse(ann, ann, chat); direct(ann, say_line(c))")}"#,
];

fn story(sections: &str) -> String {
    let player = r#"characters: {"ann": (player: true, starts: "west")}, verbs: {"nod": (then: "")}"#;
    format!("Story(format: 1, {HOUSE} {player},\n{sections})")
}

/// Each diagnostic's line, column and words.
fn diagnostics(story: &str) -> Vec<(usize, usize, String)> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), story.replace('»', "")).unwrap();
    let check = callboard::check(folder.path());
    assert!(check.world.is_some(), "{}", check.diagnostics[0]);
    let words = |it: &callboard::Diagnostic| format!("{}; {}", it.message, it.hint.as_deref().unwrap_or_default());
    check.diagnostics.iter().map(|it| (it.line, it.column, words(it))).collect()
}

fn assert_warns(marked: &str, expected: &str) {
    let before = marked.split('»').next().unwrap();
    let place = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
    let found = diagnostics(marked);
    let is_right =
        matches!(&found[..], [(line, column, words)] if (*line, *column) == place && words.contains(expected));
    assert!(is_right, "{marked}\n{found:?}");
}

#[test]
fn each_warning_is_given_once_at_its_place() {
    WARNED.iter().for_each(|(sections, expected)| assert_warns(&story(sections), expected));
}

#[test]
fn a_sound_story_has_no_warnings() {
    SOUND.iter().for_each(|sections| assert_eq!(diagnostics(&story(sections)), [], "{sections}"));
}

#[test]
fn a_sealed_room_is_warned_of_unless_an_effect_takes_someone_there() {
    let sealed = r#"Story(format: 1, plan: "a+b#c", legend: {"a": "one", "b": "two", "c": "vault"},
        rooms: {"one": (), "two": (), "»vault": ()}, characters: {"ann": (starts: "one")}, plot: {})"#;
    assert_warns(sealed, "lead from `one` to this room");
    assert_eq!(diagnostics(&sealed.replace("plot: {}", r#"plot: {"dream": (then: "move_to(ann, vault)")}"#)), []);
    let halved = r#"Story(format: 1, plan: "a#b", legend: {"a": "cellar", "b": "hall"}, include: "std:player",
        rooms: {"»cellar": (), "hall": ()}, characters: {"pat": (player: true, starts: "hall")})"#;
    assert_warns(halved, "lead from `hall` to this room");
}

#[test]
fn a_persons_speed_is_warned_of_unless_the_story_replaces_the_rule_that_resets_it() {
    let slow = format!(
        r#"Story(format: 1, {HOUSE} include: "std:living", rules: {{}},
        characters: {{"ann": (like: "person", starts: "west", set: {{"»speed": 0.3}})}})"#
    );
    assert_warns(&slow, "`fatigue_slows` soon overwrites `speed`");
    assert_eq!(diagnostics(&slow.replace("rules: {}", r#"rules: {"fatigue_slows": (on: "start", then: "")}"#)), []);
}

#[test]
fn a_player_without_verbs_is_warned_of_unless_a_host_moves_them() {
    let mute = format!(r#"Story(format: 1, {HOUSE} characters: {{"»ann": (player: true, starts: "west")}})"#);
    assert_warns(&mute, "include \"std:player\"");
    assert_eq!(diagnostics(&mute.replace("player: true", "player: true, hosted: true")), []);
}

#[test]
fn a_function_that_nothing_calls_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), story(r#"include: "mine.rhai", plot: {"p": (when: "outer()")}"#))
        .unwrap();
    fs::write(folder.path().join("mine.rhai"), "fn outer() { inner() }\nfn inner() { true }\nfn spare() { typo }")
        .unwrap();
    let [only] = &callboard::check(folder.path()).diagnostics[..] else { panic!("one warning is expected") };
    assert_eq!((only.line, only.column, only.message.as_str()), (3, 4, "this function is never used"));
}

#[test]
fn the_walk_that_is_warned_of_is_never_longer_than_the_real_one() {
    let sections = |within: f64| {
        format!(
            r#"include: "std:people", rules: {{"r": (on: "start", then: "direct(ann, visit(east))")}},
            plot: {{"p": (when: "at(ann, east)", aim: "allow", within: {within})}}"#
        )
    };
    let mut play = Play::new(&crate::support::compile(&story(&sections(60.0))), 1, Mode::None);
    let walk = play.run(30.0).time_of("plot_point", "id", "p").unwrap();
    assert_eq!((diagnostics(&story(&sections(walk))).len(), diagnostics(&story(&sections(walk * 0.7))).len()), (0, 1));
}

#[test]
fn a_direction_can_help_a_storys_own_function_that_takes_a_number() {
    let folder = tempfile::tempdir().unwrap();
    let sections = r#"include: "purse.rhai", kinds: {"character": (properties: {"coins": 0})},
        plot: {"fare": (when: "can_pay(ann, 3)", within: 60), "ransom": (after: "fare", when: "can_pay(ann, 50)", within: 60)},
        directions: {
            "loose_change": (helps: "can_pay(who, 3)", intrusiveness: 0.1, then: "who.coins += 3"),
            "legacy": (helps: "can_pay(who, price)", when: "price > 10", intrusiveness: 0.5, then: "who.coins = price"),
        }"#;
    fs::write(folder.path().join("story.ron"), story(sections)).unwrap();
    fs::write(folder.path().join("purse.rhai"), "fn can_pay(who, price) { who.coins >= price }").unwrap();
    assert_eq!(callboard::check(folder.path()).diagnostics, []);
    let mut play = Play::new(&callboard::load(folder.path()).unwrap(), 1, Mode::Timer);
    assert_eq!(play.run(120.0).each("direction", "id"), ["loose_change", "legacy"]);
    assert_eq!(play.each("plot_point", "id"), ["fare", "ransom"]);
}

#[test]
fn a_rule_with_a_beat_that_waits_for_a_signal_is_warned_of() {
    let with = |rule: &str| {
        let rules = format!(r#"signals: ["alarm"], variables: {{"is_up": false}}, rules: {{"»rouse": ({rule})}}"#);
        format!("Story(format: 1, {HOUSE} {rules})")
    };
    assert_warns(&with(r#"while: "raised(alarm)", then: "is_up = true""#), "only one tick");
    assert_warns(&with(r#"every: 5, then: "is_up = raised(alarm)""#), "only one tick");
    assert_eq!(diagnostics(&with(r#"while: "since_raised(alarm) < 1", then: "is_up = true""#)), []);
}
