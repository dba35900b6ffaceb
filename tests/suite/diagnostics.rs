//! A mistake in a story is reported at its place.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{HOUSE, callboard_in, json_lines};

/// Each case has one mistake, which starts where `»` is.
const CASES: &[(&str, &str)] = &[
    (
        r#"plot: {"p": (when: "at(ann, »midle)")}"#,
        "no character, room, thing or role is called `midle`; did you mean `middle`?",
    ),
    (
        r#"plot: {"p": (when: "\t\"é\" == 1 || true", »withn: 3)}"#,
        "a plot point has no field `withn`; did you mean `within`?",
    ),
    (r#"rules: {"r": (on: "start", then: "narrate(\"é\u{e9}\"); »nrrate(`x`)")}"#, "did you mean `narrate`?"),
    (r#"plot: {"p": (when: "ann.»sped > 1")}"#, "no property of a character is called `sped`; did you mean `speed`?"),
    (r#"plot: {"p": (when: "ann.»speed")}"#, "expected true or false, but this is a number"),
    (r#"plot: {"p": (when: "sees(»west, ann)")}"#, "expected a character, but this is a room"),
    (r#"plot: {"p": (when: "»near(ann, west)")}"#, "`near` takes 3 arguments, but is given 2"),
    (r#"plot: {"p": (when: "at(ann, west) &&»")}"#, "script"),
    (r#"plot: {"p": (when: "ann.»visible = true")}"#, "this changes the world"),
    (r#"plot: {"p": (then: "»while true {}")}"#, "a loop that might never end"),
    (r#"plot: {"p": (then: "»walk_to(west)")}"#, "`walk_to` takes time"),
    (r#"plot: {"p": (then: "narrate(`Hello, {»anne}.`)")}"#, "did you mean `ann`?"),
    (r#"plot: {"p": (within: "»soon")}"#, "not a length of time"),
    (r#"plot: {"p": (when: "true", unaided: "»false")}"#, "not one of the point's preconditions"),
    (r#"plot: {"p": (within: 1, »within: 2)}"#, "`within` is given twice"),
    (r#"plot: {"p": (), "»p": ()}"#, "`p` is given twice"),
    (r#"plot: {"»p": (after: "q"), "q": (after: "p")}"#, "p -> q -> p"),
    (r#"plot: {"p": (aim: "»want")}"#, r#"expected "seek", "allow" or "avoid""#),
    (r#"plot: {"p": (when: »“true”)}"#, "curly quotes"),
    ("plot: {\"p\": (»\u{a0}within: 3)}", "an invisible character here, U+00A0"),
    (" »\u{1b}[32mplot: {}", "U+001B"),
    (r#"plot: {})», rules: {}"#, "closed too soon"),
    (r#"plot: {"p": (when: "true" »within: 3)}"#, "comma"),
    (r#"operators: {"»a": (steps: "b"), "b": (choose: ["a"])}"#, "a -> b -> a"),
    (r#"operators: {"a": (steps: "»nap")}"#, "no operator or action is called `nap`"),
    (r#"operators: {"a": (choose: [»(like: "a")])}"#, "too many options inside one another"),
    (r#"kinds: {"»a": (like: "b"), "b": (like: "a")}"#, "a -> b -> a"),
    (r#"plot: {"p": (when: "at(»player, west)")}"#, "this story has no player"),
    (r#"things: {"key": (held_by: »"key")}"#, "nothing can hold itself"),
    (r#"drives: {"mood": (per_minute: 0)}, kinds: {"character": (set: {"mood": »30})}"#, "from 0 to 1"),
    (r#"plot: {"p": (then: "narrate(`{if true { `»a` } else { `b` }}`)")}"#, "backticks do not nest"),
    (r#"things: {"box": (held_by: »"bag"), "bag": (held_by: "box")}"#, "box -> bag -> box"),
    (
        r#"things: {"ann 7": (starts: "west"), "»ann": (starts: "west"), "key": (starts: "west")}"#,
        "already called `ann`",
    ),
    (r#"variables: {"»west": 0}"#, "cannot share the name `west`"),
    (r#"rules: {"r": (every: 1, then: "»me.visible = false")}"#, "there is no `me` here; name someone"),
    (r#"rules: {"r": (on: "start", each: "room", then: "remove(»it)")}"#, "is called `it`"),
    (r#"signals: "ring", actions: {"ring": ()}, rules: {"r": (on: "»ring", then: "")}"#, "both an action and a signal"),
    (r#"plot: {"p": (then: "let s = `a`; »s = `{s}{s}`; narrate(s)")}"#, "holds text cannot be set again"),
    (r#"lines: {"hello": "Hi.", "»helo": (amends: true)}"#, "to amend is called `helo`; did you mean `hello`?"),
    (r#"kinds: {"cave": (like: "room", »mind: [])}"#, "a kind has no field `mind`"),
    (r#"actions: {"nod": (lasts: »-1)}"#, "this must be from 0"),
    (r#"operators: {"a": (priority: »0.5)}"#, "a whole number"),
    (r#"places: {"»ann": (1, 1, 0)}"#, "only a world of boxes and meshes"),
    (r#"things: {"»key": ()}"#, "nothing says where `key` starts"),
    (r#"things: {"»match": (starts: "west")}"#, "cannot be used as a name"),
    (r#"things: {"key": (starts: "west", set: {"solid": »1})}"#, "expected true or false, but found a number"),
    (r#"include: "»std:livng""#, "did you mean `living`?"),
    (r#"directions: {"d": (helps: "at(a, b)", intrusiveness: »2, then: "")}"#, "from 0 to 1"),
    (r#"roles: {"spy": (kind: "character", secret: true)}, styles: {"s": (choose: ["walk_to(»spy)"])}"#, "secret role"),
    (
        r#"verbs: {"v": (»when: "true", then: "")}"#,
        "a verb has no field `when`; a verb is asked for, not chosen: use `refuse`",
    ),
    (r#"verbs: {"v": (»once: true, then: "")}"#, "use `refuse`"),
    (r#"verbs: {"v": (»cooldown: 5, then: "")}"#, "use `refuse`"),
    (r#"verbs: {"v": (»weight: 5, then: "")}"#, "use `refuse`"),
    (r#"operators: {"»wait": ()}"#, "`wait` is built in"),
    (r#"kinds: {"thing": (properties: {"colour": "»red"})}"#, "a property cannot hold text"),
    (r#"variables: {"home": "»wets"}"#, "did you mean `west`?"),
    (
        r#"include: "std:living", kinds: {"stove": (like: "thing", properties: {"»heat": true})}"#,
        "of the kind `hearth`",
    ),
    (r#"include: "std:living", kinds: {"room": (properties: {"»fear": true})}"#, "of the kind `person`"),
    (r#"kinds: {"room": (properties: {"age": 1}), "door": (properties: {"»age": true})}"#, "of the kind `room`"),
    (r#"lines: {"hello": "I am {ann.»name}."}"#, "write `{ann}`"),
    (r#"operators: {"a": (steps: "wait(30»s)")}"#, "in a script, a time is a number of seconds; write `30`"),
    (r#"plot: {"p": (when: "now() > 1»m30s")}"#, "write `90`"),
    (r#"plot: {"p": (when: "now() > 1.5 »min")}"#, "write `90`"),
    (r#"operators: {"a": (steps: "wait(»`2m`)")}"#, "write `120`"),
    (r#"plot: {"p": (then: "narrate(»'Clean.')")}"#, "text goes in backticks"),
    (r#"plot: {"p": (then: "narrate(»'a')")}"#, "text goes in backticks"),
    (
        r#"include: "std:player", plot: {"p": (when: "just_did(ann, »examine, west)")}"#,
        "`examine` is a verb, not an action",
    ),
    (r#"include: "std:player", plot: {"p": (then: "direct(ann, »examine(west))")}"#, "is a verb"),
    (r#"include: "std:player", rules: {"r": (on: "»examine", then: "")}"#, "is a verb"),
    (r#"rules: {"r": (on: "start", every: »5, then: "")}"#, "can have only one of `on` and `every`"),
    (r#"kinds: {"guest": (like: "»person")}"#, r#"include "std:living""#),
    (r#"kinds: {"character": (mind: "»wander")}"#, r#"include "std:people""#),
    (r#"operators: {"a": (like: "»flee")}"#, r#"include "std:living""#),
    (r#"plot: {"p": (then: "»frighten(ann, ann, 1)")}"#, r#"include "std:living""#),
];

#[test]
fn each_mistake_is_reported_where_it_is() {
    let mut failures = Vec::new();
    for (case, expected) in CASES {
        let marked = format!("Story(format: 1, {HOUSE} characters: {{\"ann\": (starts: \"west\")}},\n{case})");
        let before = marked.split('»').next().unwrap();
        let place = (before.lines().count(), before.lines().last().unwrap().chars().count() + 1);
        let diagnostics =
            callboard::compile(&marked.replace('»', "")).err().map(|error| error.diagnostics).unwrap_or_default();
        let words = |it: &callboard::Diagnostic| format!("{}; {}", it.message, it.hint.as_deref().unwrap_or_default());
        if !diagnostics.iter().any(|it| (it.line, it.column) == place && words(it).contains(expected)) {
            failures.push(format!(
                "{case}\n{}",
                diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_mistake_in_an_included_file_gives_that_file_its_line_and_column_and_status_1() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("story.ron", &format!(r#"Story(format: 1, include: ["plot.ron", "helpers.rhai"], {HOUSE})"#));
    write("plot.ron", "(plot: {\n    \"p\": (when: [\"is_bright(west)\", \"at(west, eest)\"]),\n})");
    write("helpers.rhai", "fn is_bright(place) {\n    place.lihgt > 0.5\n}");
    let output = callboard_in(folder.path(), &["check", "story.ron", "--json"], "");
    let report = &json_lines(&String::from_utf8(output.stdout).unwrap())[0];
    let places: Vec<_> = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}:{}:{}", it["file"], it["line"], it["column"]))
        .collect();
    assert_eq!(places, [r#""plot.ron":2:47"#, r#""helpers.rhai":2:11"#]);
    assert_eq!((output.status.code(), &report["ok"]), (Some(1), &false.into()));
    for command in ["play", "run", "serve", "eval"] {
        let output = callboard_in(folder.path(), &[command, "story.ron"], "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("--> plot.ron:2:47"), "{command}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{command}");
    }
}

#[test]
fn a_replacement_that_the_standard_library_cannot_use_is_reported_in_the_story_alone() {
    for (mine, replaced) in [
        (r#"operators: {"visit": ()}"#, "`visit(place)`"),
        (r#"operators: {"visit": (takes: {"times": "number"})}"#, "`visit(place)`"),
        (r#"actions: {"visit": ()}"#, "`visit(place)`"),
        (r#"actions: {"study": ()}"#, "`study(object)`"),
    ] {
        let error = callboard::compile(&format!(r#"Story(format: 1, {HOUSE} include: "std:directions", {mine})"#));
        let [only] = &error.unwrap_err().diagnostics[..] else { panic!("{mine}") };
        assert!(only.file == "story" && only.message.contains(&format!("replaces the standard {replaced}")), "{only}");
    }
}

#[test]
fn a_built_in_function_cannot_be_defined_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), r#"Story(format: 1, plan: ".", include: "mine.rhai")"#).unwrap();
    for name in ["at", "clamp", "direct", "walk_to"] {
        fs::write(folder.path().join("mine.rhai"), format!("fn {name}(a, b) {{ true }}")).unwrap();
        let found = &callboard::load(folder.path()).unwrap_err().diagnostics[0];
        assert!(found.column == 4 && found.message.contains("is built in"), "{found}");
    }
}

#[test]
fn checking_a_part_of_a_story_points_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("part.rhai", "fn one() { 1 }"), ("part.ron", "(plot: {})")] {
        fs::write(folder.path().join(name), text).unwrap();
        let [only] = &callboard::check(folder.path().join(name)).diagnostics[..] else { panic!("{name}") };
        assert!(only.file.ends_with(name) && only.to_string().contains("check the story that includes this file"));
    }
}

#[test]
fn files_and_functions_that_go_round_in_circles_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let said = |name: &str| String::from_utf8(callboard_in(folder.path(), &["check", name], "").stdout).unwrap();
    write("a.ron", r#"Story(format: 1, include: "b.ron")"#);
    write("b.ron", r#"(include: "a.ron")"#);
    assert!(said("a.ron").contains("a.ron -> b.ron -> a.ron"));
    write("c.ron", &format!(r#"Story(format: 1, include: "c.rhai", plot: {{"p": (when: "odd(1)")}}, {HOUSE})"#));
    write("c.rhai", "fn odd(n) { !even(n) } fn even(n) { !odd(n) }");
    assert!(said("c.ron").contains("odd -> even -> odd"));
}

#[test]
fn a_story_reads_the_same_however_an_editor_saved_it() {
    let text = format!(
        "Story(format: 1, {HOUSE} characters: {{\"zoë\": (starts: \"west\")}}, plot: {{\"p\": (when: \"at(zoë, west)\")}})"
    );
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let folder = tempfile::tempdir().unwrap();
    let run = |bytes: &[u8]| {
        fs::write(folder.path().join("my story.ron"), bytes).unwrap();
        callboard_in(folder.path(), &["run", "my story.ron", "--json", "--for", "1s"], "")
    };
    let (clean, marked) = (run(text.as_bytes()), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(clean.status.success());
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes, &marked), utf16(u16::to_be_bytes, &text)] {
        assert_eq!(run(&bytes).stdout, clean.stdout);
    }
    let latin: Vec<_> = text.chars().map(|letter| letter as u8).collect();
    assert!(String::from_utf8_lossy(&run(&latin).stderr).contains("legacy code page"));
}

#[test]
fn deep_nesting_is_refused() {
    for deep in [
        "[".repeat(100_000),
        format!("{}1{}", "[".repeat(70), "]".repeat(70)),
        format!("{{\"p\": (when: \"{}true\")}}", "(".repeat(100_000)),
    ] {
        let error = callboard::compile(&format!("Story(format: 1, {HOUSE} plot: {deep})")).unwrap_err();
        assert!(error.diagnostics[0].message.contains("nested more than 64 deep"), "{}", error.diagnostics[0].message);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_a_story_causes_a_panic(edits in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..6, "[ -~é\n]{0,2}"), 1..4)) {
        let mut letters: Vec<_> = format!(
            r#"Story(format: 1, {HOUSE} variables: {{"n": 0}}, lines: {{"hi": "Hi, {{you}}."}},
            characters: {{"ann": (starts: "west", mind: [(picks: {{"r": "room"}}, steps: ["walk_to(r)", "say(hi, me)", "n += 1"])])}},
            plot: {{"p": (roles: {{"who": (kind: "character")}}, when: "at(who, east)", within: 9, then: "narrate(`{{who}} won`)")}},
            directions: {{"d": (helps: "at(a, b)", intrusiveness: 0.5, then: "move_to(a, b)")}})"#
        ).chars().collect();
        for (place, cut, text) in edits {
            let start = place.index(letters.len());
            letters.splice(start..(start + cut).min(letters.len()), text.chars());
        }
        match callboard::compile(&letters.iter().collect::<String>()) {
            Ok(story) => prop_assert!(callboard::Drama::new(&story, 1, callboard::Mode::Predictive).step(callboard::Seconds(12.0)).is_ok()),
            Err(error) => prop_assert!(!error.diagnostics.is_empty() && error.diagnostics.iter().all(|it| it.line > 0 && it.column > 0)),
        }
    }
}

#[test]
fn an_empty_world_is_refused() {
    for world in [r#"plan: """#, "plan: []", "storeys: []", "boxes: []"] {
        let error = callboard::compile(&format!(r#"World(format: 1, {world}, rooms: {{"hall": ()}})"#)).unwrap_err();
        assert!(
            error.diagnostics.iter().any(|it| it.message.contains("empty") || it.message.contains("not on the plan")),
            "{world}"
        );
    }
}

#[test]
fn block_comments_nest() {
    let story = callboard::compile(r#"Story(format: 1, plan: ".", title: /* a /* "b" */ "c" */ "d")"#).unwrap();
    assert_eq!(story.title(), "d");
}

#[test]
fn common_slips_of_syntax_get_a_hint() {
    for (slip, hint) in [("within: 60s", "needs quotes"), (r#"when: "true and false""#, "`&&`")] {
        let said = callboard::compile(&format!(r#"Story(format: 1, plan: ".", plot: {{"p": ({slip})}})"#)).unwrap_err();
        assert!(said.to_string().contains(hint), "{said}");
    }
}
