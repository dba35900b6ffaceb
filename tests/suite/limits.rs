//! Each limit in the manual is refused by name, and the last value within it is not.

use std::fs;

use callboard::{Drama, Mode, Seconds, Server};

use crate::support::{HOUSE, compile, story};

const MEBIBYTES_16: usize = 16 << 20;

/// The first error in the first of some files.
fn refusal(files: &[(&str, String)]) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    callboard::load(folder.path().join(files[0].0)).err().map(|error| error.diagnostics[0].message.clone())
}

fn assert_refused(files: &[(&str, String)], expected: &str) {
    let said = refusal(files).unwrap_or_default();
    assert!(said.contains(expected), "`{said}` lacks `{expected}`");
}

fn story_with(sections: &str) -> (&'static str, String) {
    ("story.ron", format!("Story(format: 1, {HOUSE} {sections})"))
}

#[test]
fn a_file_over_16_mib_is_refused_wherever_it_is_named() {
    let large = " ".repeat(MEBIBYTES_16 + 1);
    assert_refused(&[("story.ron", large.clone())], "larger than 16 MiB");
    assert_refused(&[story_with(r#"include: "more.rhai""#), ("more.rhai", large.clone())], "larger than 16 MiB");
    assert_refused(
        &[("story.ron", r#"Story(format: 1, world: "a.tmx")"#.into()), ("a.tmx", large)],
        "larger than 16 MiB",
    );
}

#[test]
fn a_message_over_16_mib_or_too_deeply_nested_is_refused() {
    let mut server = Server::new(Drama::new(&story(""), 1, Mode::None));
    let mut message = br#"{"jsonrpc": "2.0", "id": 1, "method": "state"}"#.to_vec();
    message.resize(MEBIBYTES_16, b' ');
    assert!(server.answer(&message).unwrap().contains("\"result\""));
    assert!(server.answer("[".repeat(100_000).as_bytes()).unwrap().contains("recursion limit"));
    message.push(b' ');
    assert!(server.answer(&message).unwrap().contains("at most 16 MiB"));
}

#[test]
fn nesting_over_64_deep_is_refused_in_values_scripts_includes_and_maps() {
    let nested = |open: &str, inside: &str, close: &str, depth: usize| {
        [&open.repeat(depth), inside, &close.repeat(depth)].concat()
    };
    let condition = |text: String| [story_with(&format!(r#"plot: {{"p": (when: "{text}")}}"#))];
    assert_eq!(refusal(&condition(nested("(", "true", ")", 20))), None);
    assert_refused(&condition(nested("!", "true", "", 100_000)), "more than 64 deep");
    assert_refused(&condition(nested("1 + ", "1 > 0", "", 100_000)), "more than 64 deep");
    assert_refused(&[story_with(&format!("title: {}", nested("[", "", "]", 66)))], "more than 64 deep");
    let groups = nested("<group>", "", "</group>", 100_000);
    assert_refused(&[("a.tmx", format!("<map>{groups}</map>"))], "more than 64 deep");
    assert_refused(&[("a.tmj", nested(r#"{"layers": ["#, "", "]}", 100_000))], "more than 64 deep");

    let names: Vec<_> = (0..70).map(|number| format!("{number}.ron")).collect();
    let link = |pair: &[String]| format!(r#"(format: 1, include: "{}")"#, pair[1]);
    let chain: Vec<_> = names.windows(2).map(|pair| (pair[0].as_str(), link(pair))).collect();
    assert_refused(&chain, "includes are nested more than 64 deep");
}

#[test]
fn inheritance_over_64_deep_is_refused() {
    for section in ["operators", "verbs"] {
        let chain = |length: usize| {
            let heirs: String = (0..length).map(|n| format!(r#""n{}": (like: "n{n}"),"#, n + 1)).collect();
            [story_with(&format!(r#"{section}: {{"n0": (), {heirs}}}"#))]
        };
        assert_eq!(refusal(&chain(64)), None);
        assert_refused(&chain(65), "more than 64 deep");
    }
}

#[test]
fn a_very_long_script_with_escapes_is_refused_promptly() {
    let script = "n += 1;\\t".repeat(30_000);
    assert_refused(&[story_with(&format!(r#"variables: {{"n": 0}}, plot: {{"p": (then: "{script}")}}"#))], "too large");
}

#[test]
fn a_world_of_over_16_million_cells_is_refused_however_it_is_drawn() {
    let (row, column) = (".".repeat(4_001), "\\n.".repeat(3_999));
    for world in [
        format!(r#"plan: "{row}{column}""#),
        format!(r#"storeys: [(plan: "{row}"), (plan: "{}")]"#, &column[..6_000]),
        "boxes: [(from: (0, 0, 0), to: (4001, 4000, 1))]".to_owned(),
        r#"meshes: [(file: "a.obj", scale: 5000)]"#.to_owned(),
    ] {
        let mesh = ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3".to_owned());
        assert_refused(&[("world.ron", format!("World(format: 1, {world})")), mesh], "more than 16 million cells");
    }
}

#[test]
fn a_cast_of_over_2000_is_refused() {
    let cast = |size: usize| {
        let characters: String = (0..size).map(|number| format!("\"c{number}\": (starts: \"west\"),\n")).collect();
        [story_with(&format!("characters: {{{characters}}}"))]
    };
    assert_eq!(refusal(&cast(2_000)), None);
    assert_refused(&cast(2_001), "only 2000 characters");
}

#[test]
fn too_many_terrains_or_roles_are_refused() {
    let numbered = |count: usize, value: &str| (0..count).map(|n| format!("\"n{n}\": {value},")).collect::<String>();
    let terrains = |count| [story_with(&format!("terrains: {{{}}}", numbered(count, "()")))];
    let roles =
        |count| [story_with(&format!(r#"plot: {{"p": (roles: {{{}}})}}"#, numbered(count, r#"(kind: "room")"#)))];
    assert_eq!((refusal(&terrains(63)), refusal(&roles(6))), (None, None));
    assert_refused(&terrains(64), "only 63 terrains");
    assert_refused(&roles(7), "cast in too many ways");
}

#[test]
fn text_that_doubles_again_and_again_is_refused() {
    let doubled = |times: usize| {
        let script = format!("let s = `x`; {} narrate(s)", "let s = `{s}{s}`;".repeat(times));
        [story_with(&format!(r#"plot: {{"p": (then: "{script}")}}"#))]
    };
    assert_eq!(refusal(&doubled(5)), None);
    assert_refused(&doubled(30), "too large");
}

#[test]
fn a_step_of_over_a_day_is_refused_and_no_time_passes() {
    let mut drama = Drama::new(&story(r#"plot: {"end": (not_before: 5, ending: true)}"#), 1, Mode::None);
    assert!(drama.step(Seconds(86_400.1)).unwrap_err().to_string().contains("86400 seconds"));
    assert_eq!(drama.now(), Seconds(0.0));
    assert!(drama.step(Seconds(86_400.0)).is_ok() && drama.has_ended());
}

#[test]
fn an_include_is_only_read() {
    let story = story_with(r#"include: "more.rhai""#);
    assert!(refusal(&[story.clone(), ("more.rhai", r#"print("run");"#.into())]).is_some());
    assert!(refusal(&[story, ("more.rhai", r#"import "other" as other;"#.into())]).is_some());
    assert_refused(&[("story.ron", r#"Story(format: 1, include: "..")"#.into())], "cannot read");
    let entities = r#"<!DOCTYPE map [<!ENTITY more SYSTEM "more.txt">]><map>&more;</map>"#;
    assert_refused(&[("a.tmx", entities.into()), ("more.txt", "<layer/>".into())], "XML cannot be read");
}

#[test]
fn a_mistake_on_a_very_long_line_keeps_its_place_and_hint() {
    let text = format!(r#"Story(format: 1, plan: ".", title: "{}", titel: 1)"#, "a".repeat(20_000));
    let told = callboard::compile(&text).unwrap_err().to_string();
    assert!(told.len() < 500 && told.contains("story:1:20040") && told.contains("did you mean `title`?"), "{told}");
    compile(&text.replace(", titel: 1", ""));
}
