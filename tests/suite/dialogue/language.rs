//! What Yarn means, in scripts that are stories by themselves.

use super::*;

fn start(body: &str) -> Play {
    alone(&node("Start", body))
}

#[test]
fn a_script_alone_is_told_line_by_line_and_then_ends() {
    let play = start("Ida: Tea at 4:30? #warm #line:tea // a comment\nThe kettle sings.\nPlayer: Please.");
    assert_eq!(play.lines(), ["Ida: Tea at 4:30?", "The kettle sings.", "Player: Please."]);
    let first = play.all("narration")[0];
    assert_eq!((&first["line"], &first["tags"]), (&"line:tea".into(), &serde_json::json!(["warm"])));
    assert_eq!(play.each("say", "who"), ["player"]);
    assert!(play.drama.has_ended());
}

#[test]
fn options_nest_and_gather_and_a_blank_line_parts_two_menus() {
    let mut play = start(
        "-> Tea\n    -> Milk\n        Milk first.\n    -> Lemon <<if false>>\n    Poured.\n-> Cocoa\n\n-> Drink\nDone.",
    );
    assert_eq!(play.menu(), ["Tea", "Cocoa"]);
    assert_eq!(play.command("1").menu(), ["Milk", "-Lemon"]);
    assert_eq!(play.refusal("2"), "You cannot choose that now.");
    assert!(play.refusal("3").starts_with("That is not one of the choices."));
    assert_eq!(play.command("milk").menu(), ["Drink"]);
    assert_eq!(play.command("say drink").lines(), ["Milk first.", "Poured.", "Done."]);
}

#[test]
fn a_menu_with_nothing_available_is_passed_over() {
    assert_eq!(start("-> Fly <<if false>>\n    Up.\nStill here.").lines(), ["Still here."]);
}

#[test]
fn expressions_have_yarns_values() {
    for (expression, value) in [
        ("1 + 2 * 3 - -1", "8"),
        ("0.1 + 0.2", "0.3"),
        ("7 % 4 / 2", "1.5"),
        ("true or true and false", "False"),
        ("true xor not false", "False"),
        ("3 gte 3 && 2 neq 3", "True"),
        (r#""rain" + "y" == "rainy""#, "True"),
        (r#"string(12) + "th""#, "12th"),
        (r#"number("2.5") * 2"#, "5"),
        (r#"bool("true") and bool(2)"#, "True"),
        ("round_places(3.14159, 3)", "3.142"),
        ("floor(-1.5) + ceil(1.2) + round(2.6)", "3"),
        ("inc(2) + inc(2.5) + dec(2) + dec(2.5)", "9"),
        ("int(-2.75) + decimal(4.25)", "-1.75"),
        ("max(min(1, 2), inc(floor(dice(1))))", "2"),
        ("random_range(4, 4)", "4"),
    ] {
        assert_eq!(start(&format!("{{{expression}}}")).lines(), [value], "{expression}");
    }
}

#[test]
fn dice_are_thrown_afresh_each_time_round_a_loop() {
    let play = start("<<set $throws += 1>>\n<<roll {dice(6)}>>\n<<if $throws < 60>>\n<<jump Start>>\n<<endif>>");
    let faces: std::collections::BTreeSet<_> = play.each("host_command", "text").into_iter().collect();
    assert_eq!(Vec::from_iter(faces), ["roll 1", "roll 2", "roll 3", "roll 4", "roll 5", "roll 6"]);
}

#[test]
fn text_can_be_joined_copied_and_compared() {
    let play = start(
        r#"<<declare $a = "to">>
        <<set $a += "ast">>
        <<set $b = $a>>
        <<set $a = $a + "!">>
        <<set $c = "toa" + string($n + 1) >>
        {$a} {$b} {$c} {$b == "toast"} {$a == $b + "!"} {$a != $b}"#,
    );
    assert_eq!(play.lines(), ["toast! toast toa1 True True True"]);
    assert_eq!(play.variable("a"), "toast!");
}

#[test]
fn text_that_doubles_for_ever_is_cut_short_and_the_loop_is_stopped() {
    let play = start("<<declare $s = \"é\">>\n<<set $s = $s + $s>>\n<<jump Start>>");
    assert_eq!(play.variable("s").as_str().unwrap().len(), 2_000);
    assert!(play.each("fault", "message")[0].contains("`Start` goes round and round"));
}

#[test]
fn smart_variables_and_enums_follow_what_they_are_made_of() {
    let play = start(
        "<<enum Sky>>\n<<case Clear>>\n<<case Stormy>>\n<<endenum>>
        <<declare $sky = .Clear>>
        <<declare $can_sail = $sky != .Stormy and $crew >= 2>>
        {$can_sail}
        <<set $crew to 2>>
        {$can_sail}
        <<set $sky to Sky.Stormy>>
        {$can_sail}, [select value={$sky} Clear=\"fair\" Stormy=\"foul\"/]",
    );
    assert_eq!(play.lines(), ["False", "True", "False, foul"]);
}

#[test]
fn a_detour_returns_and_a_jump_does_not() {
    let yarn = node("Start", "<<detour A>>\nBack {visited_count(\"A\")}.\n<<detour {\"B\" + \"\"}>>\nNever.")
        + node("A", "In A.\n<<return>>\nNever.").as_str()
        + node("B", "<<jump C>>").as_str()
        + node("C", "{visited(\"Start\")} {visited(\"B\")} {visited(\"C\")}\n<<stop>>\nNever.").as_str();
    assert_eq!(alone(&yarn).lines(), ["In A.", "Back 1.", "True True False"]);
}

#[test]
fn detours_without_end_and_titles_of_no_node_are_faults() {
    assert!(start("<<detour Start>>").each("fault", "message")[0].contains("16 detours deep"));
    assert!(start("<<set $to = \"Nod\">>\n<<jump {$to}>>").each("fault", "message")[0].contains("`Nod`"));
}

#[test]
fn once_is_once_for_blocks_lines_and_options() {
    let mut play = start(
        "<<once>>\nFirst.\n<<else>>\nAgain.\n<<endonce>>\nAside. <<once>>\n-> Ask <<once>>\n-> Wait\n<<jump Start>>",
    );
    assert_eq!(play.command("1").menu(), ["-Ask", "Wait"]);
    assert_eq!(play.lines(), ["First.", "Aside.", "Again."]);
}

#[test]
fn groups_take_the_least_seen_and_then_the_most_particular() {
    let yarn = node("Start", "<<detour Bark>>\n=> a\n=> b <<if true>>\n=> c <<if false>>\n-> More\n<<jump Start>>")
        + node("Bark\nwhen: always", "plain").as_str()
        + node("Bark\nwhen: once if not false", "rare").as_str()
        + node("Bark\nwhen: true\nwhen: false", "never").as_str();
    assert_eq!(alone(&yarn).command("1").command("1").lines(), ["rare", "b", "plain", "a", "plain", "b"]);
}

#[test]
fn a_story_can_ask_for_another_saliency() {
    let yarn = node("clerk", "=> a\n=> b <<if true>>\n=> c <<if true>>");
    for (saliency, lines) in [("first", ["a", "a"]), ("best", ["b", "b"]), ("best_least_recently_seen", ["b", "c"])] {
        let mut play = play(&format!("saliency: {saliency:?}"), &yarn);
        assert_eq!(play.command("talk to clerk").command("talk to clerk").lines(), lines);
    }
    let story = story(r#"saliency: "random_best_least_recently_seen""#, &yarn);
    let first_line = |seed| Play::new(&story, seed, Mode::None).run(1.0).command("talk to clerk").lines().remove(0);
    assert_eq!((0..12).map(first_line).collect::<std::collections::BTreeSet<_>>(), ["b".into(), "c".into()].into());
}

#[test]
fn markup_is_taken_out_of_the_text_and_kept_beside_it() {
    let play = start(
        r#"<<set $n = 22>>
        A [wave size=2 by="a lot"]big[/wave] [pause/] \[sic\] [nomarkup][b][/nomarkup]
        [plural value={$n} one="% pie" other="% pies"/], [ordinal value={$n} one="%st" two="%nd" other="%th"/], [ordinal value=12 two="%nd" other="%th"/]"#,
    );
    assert_eq!(play.lines(), ["A big [sic] [b]", "22 pies, 22nd, 12th"]);
    assert!(
        play.each("narration", "markup")[0].starts_with(r#"A [wave size=2 by="a lot"]big[/wave] [pause/] \[sic\]"#)
    );
}

#[test]
fn every_command_of_a_script_alone_is_the_hosts_but_for_wait() {
    let play = start("<<give sword \"Old Ida\" {1 + 1}>>\n<<wait 3>>\n<<settle>>");
    assert_eq!(play.each("host_command", "text"), ["give sword \"Old Ida\" 2", "settle"]);
    let times: Vec<_> = play.all("host_command").iter().map(|event| event["t"].as_f64().unwrap()).collect();
    assert!((times[1] - times[0] - 3.0).abs() < 0.01, "{times:?}");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let yarn = node("Start", "Ida: Hello.\n-> Yes\n\tGood.\n-> No").replace('\n', "\r\n");
    assert_eq!(alone(&format!("\u{feff}{yarn}")).command("yes").lines(), ["Ida: Hello.", "Good."]);
}

#[test]
fn format_has_the_common_styles_and_refuses_the_rest() {
    for (call, expected) in [
        (r#"format("{0} and {0}", "tea")"#, "tea and tea"),
        (r#"format("{0:F2}, {0:N1}, {0:0.0}", 1234.56)"#, "1234.56, 1,234.6, 1234.6"),
        (r#"format("{0:D3}, {0:00}, {0:P0}", 7)"#, "007, 07, 700%"),
        ("as_words(floor(random_range_float(2, 3)))", "two"),
    ] {
        assert_eq!(alone(&node("Start", &format!("See {{{call}}}"))).lines(), [format!("See {expected}")]);
    }
    let script = node("Start", r#"{format("{0:X}", 1)}"#);
    assert_eq!(
        compile_files("a.yarn", &[("a.yarn", &script)]).diagnostics[0].message,
        "Callboard does not have this format"
    );
}

#[test]
fn words_do_not_pick_a_choice_that_denies_them() {
    let yarn =
        node("Start", "Ida: Well?\n-> I don't want to sell.\n-> Not guilty.\n-> Name your price, I'm not proud.");
    let mut play = alone(&yarn);
    let mut picks = |text: &str| !play.drama.player(None).unwrap().parse(text).actions.is_empty();
    assert!(!picks("I want to sell") && !picks("sell") && !picks("guilty"));
    assert!(picks("don't sell") && picks("not guilty") && picks("price"));
}
