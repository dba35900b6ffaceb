//! Mistakes in Yarn are reported where they are, with what would mend them.

use proptest::prelude::*;

use super::*;

/// Each diagnostic as its line, its column, its message and its hint.
fn report(yarn: &str) -> Vec<String> {
    let compiled = compile_story(r#"facts: {"tide_is_out": "The tide is out."}, variables: {"coins": 0}"#, yarn);
    let describe = |it: &callboard::Diagnostic| {
        assert_eq!(it.file, "talk.yarn", "{it}");
        format!("{}:{} {} | {}", it.line, it.column, it.message, it.hint.as_deref().unwrap_or_default())
    };
    compiled.diagnostics.iter().map(describe).collect()
}

#[test]
fn a_mistake_in_a_node_has_its_place_and_its_cure() {
    for (body, expected) in [
        ("<<jump Clrek>>", "3:8 no node is called `Clrek` | did you mean `Clerk`?"),
        ("<<if true>>\nHello.", "3:1 this `<<if>>` has no `<<endif>>`"),
        ("<<endonce>>", "3:1 this `<<endonce>>` has no `<<once>>` before it"),
        ("<<if true>>\n<<else if false>>\n<<endif>>", "4:1 Yarn has no `else if` | write `elseif`"),
        ("<<if $coins = 1>>\n<<endif>>", "3:13 expected `>>`, but found `=` | to compare, write `==`"),
        ("<<set $coins to>>", "3:16 expected a value, but found `>>`"),
        ("<<set $coins to \"many\">>", "3:17 expected a number, but this is text"),
        ("{\"£\" + $coins}", "3:8 expected text, but this is a number | to turn it into text"),
        ("You have {$cions}.", "3:11 nothing says what sort of value `$cions` holds | did you mean `coins`?"),
        ("<<if coins > 1>>\n<<endif>>", "3:6 `coins` is a variable | write `$coins`"),
        ("<<declare $coins = true>>", "3:20 `$coins` holds a number, but this is true or false"),
        ("<<declare $a = $a + 1>>", "3:16 this depends on itself: $a -> $a"),
        ("<<declare $rich = $coins > 1>>\n<<set $rich to true>>", "4:7 `$rich` is a smart variable"),
        (
            "<<enum Sky>>\n<<case Clear>>\n<<endenum>>\n{Sky.Claer}",
            "6:6 no case of `Sky` is called `Claer` | did you mean `Clear`?",
        ),
        ("{dcie(6)}", "3:2 no function is called `dcie` | did you mean `dice`?"),
        ("{dice()}", "3:2 `dice` takes 1 argument, but is given 0"),
        (
            "Hm. <<if knows(you, \"tide_is_uot\")>>",
            "3:21 no fact is called `tide_is_uot` | did you mean `tide_is_out`?",
        ),
        ("Clerk: Look. #conveys:tide", "3:23 no fact is called `tide`"),
        ("Room #4 is free.", "3:9 only tags can follow a tag | to print a `#`, write `\\#`"),
        ("Hello {there", "3:7 this brace has no partner"),
        ("Hello <<wave>>", "3:7 only `<<if>>` or `<<once>>` can follow a line"),
        ("<<wave", "3:1 this command has no `>>`"),
        ("One #line:a\nTwo #line:a", "4:11 the line at talk.yarn:3 already has this id"),
        ("<<move_to cook wets>>", "3:16 no character, room, thing or role is called `wets` | did you mean `west`?"),
        // These are warnings.
        ("Clrek: Hello.", "3:1 no character is called `Clrek`, so this line is narration | did you mean `clerk`?"),
        (
            "<<lern you tide_is_out>>",
            "3:3 the story does not define this command, so it only goes to the host | did you mean `learn`?",
        ),
        (
            "[plurl value=2 one=\"a\"/]",
            "3:1 `[plurl]` is only markup, so none of its words are shown | did you mean `plural`?",
        ),
        ("[count value=2 one=\"a\" other=\"b\"/]", "3:1 `[count]` is only markup"),
        ("[plural value=2 one=\"a\"/]", "3:1 this has no case `other`"),
        (
            "Hello. #convey:tide_is_out",
            "3:9 this tag means nothing to the story, so it only goes to the host | did you mean `conveys`?",
        ),
        (
            "<<declare $pence = 3>>\n<<set $pense = 2>>",
            "4:7 `$pense` is not declared, so it is a new variable | did you mean `pence`?",
        ),
        ("Clerk: [sighs] No.", "3:8 this is markup, so it is not shown"),
        ("[[Goodbye|Exit]]", "3:1 this is not markup, and will be shown as it is | Yarn 1's links"),
        ("{visited(\"Clrek\")}", "3:10 no node is called `Clrek`, so this is always false or 0"),
    ] {
        let found = report(&node("Clerk", body));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{body}\n{found:#?}");
    }
}

#[test]
fn a_mistake_in_a_nodes_frame_has_its_place_too() {
    for (yarn, expected) in [
        ("title: Clerk\nHello.\n===".to_owned(), "1:1 this node has no `---`"),
        ("title: Clerk\n---\nHello.".to_owned(), "1:1 this node has no `===`"),
        ("tags: a\n---\n===".to_owned(), "1:1 this node has no title"),
        (node("The Clerk", ""), "1:12 a title can have only letters, digits and underscores"),
        (node("Clerk", "") + node("Clerk", "").as_str(), "5:8 another node is already called `Clerk`, at talk.yarn:1"),
        (node("A\nwith: clrek", ""), "2:7 no character, room, thing or role is called `clrek`"),
        (node("A\nask: tide_is_uot", ""), "2:6 no character, room, thing or fact is called `tide_is_uot`"),
        (node("Clerk\nwhen: has_any_content(\"Clerk\")", ""), "2:7 this depends on itself"),
        (node("Lost", "Hello."), "1:8 this node is never played"),
        (String::new(), "1:1 this file is empty"),
    ] {
        let found = report(&yarn);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{yarn}\n{found:#?}");
    }
}

#[test]
fn every_bad_line_is_reported_in_one_go() {
    assert_eq!(report(&node("Clerk", "<<set $a>>\nFine.\nA {\n<<jump>>")).len(), 3);
}

#[test]
fn what_would_grow_without_bound_is_refused() {
    let doubling: String = (1..40).map(|it| format!("<<declare $v{it} = $v{0} + $v{0}>>\n", it - 1)).collect();
    for (body, expected) in [
        (format!("{{{}1}}", "(".repeat(5_000)), "this expression is too long"),
        (format!("{{1{}}}", " + 1".repeat(5_000)), "this expression is too long"),
        ("<<if true>>\n".repeat(5_000), "this is nested more than 48 deep"),
        ("-> Yes\n".repeat(65), "a menu can have only 64 options"),
        (format!("<<declare $v0 = 1>>\n{doubling}"), "too large, with its smart variables written out"),
    ] {
        assert!(report(&node("Clerk", &body)).iter().any(|found| found.contains(expected)), "{expected}");
    }
}

const FRAGMENTS: [&str; 32] = [
    "\n",
    "\n",
    "\n    ",
    "-> ",
    "=> ",
    "<<if ",
    "<<endif>>",
    "<<once>>",
    "<<endonce>>",
    "<<else>>",
    "<<set ",
    "<<jump ",
    "<<detour ",
    "Start",
    ">>",
    "$a",
    " to ",
    "1",
    " + ",
    "\"é\"",
    "true",
    "{",
    "}",
    "[b]",
    "[/b]",
    "\\",
    "#",
    ": ",
    "Ida",
    "<<declare $a = ",
    "\n<<detour Start>>\n",
    "\n-> Go\n",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_is_either_refused_or_played(fragments in prop::collection::vec(prop::sample::select(&FRAGMENTS[..]), 0..10)) {
        let compiled = compile_files("a.yarn", &[("a.yarn", &node("Start", &fragments.concat()))]);
        prop_assert!(compiled.diagnostics.iter().all(|it| it.file == "a.yarn" && it.line > 0));
        if let Ok(story) = compiled.into_story() {
            let mut play = Play::new(&story, 1, Mode::None);
            let is_waiting = !play.run(120.0).menu().is_empty();
            prop_assert!(is_waiting || play.drama.has_ended());
        }
    }
}
