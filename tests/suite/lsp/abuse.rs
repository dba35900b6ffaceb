//! Nothing that a client sends, or that a half-typed file holds, stops the server.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;

use super::editor::position;
use super::{Editor, RULES, STORY, TALK, dusk};

const QUESTIONS: [&str; 6] = ["completion", "hover", "definition", "references", "prepareRename", "documentSymbol"];
const SCRAPS: [&str; 23] = [
    "", "", "", "\"", "(", ")", "[", "]", "{", "}", ",", ":", "\n", "`", "\\", "r#\"", "/*", "'", "🕯", "“", "<<",
    "fn ", "===",
];

/// The client fails on any reply that tells of a panic.
fn ask_everything(editor: &mut Editor, name: &str, position: &serde_json::Value) {
    for question in QUESTIONS {
        let params = json!({"textDocument": {"uri": editor.uri(name)}, "position": position});
        let answer = editor.request(&format!("textDocument/{question}"), params);
        assert!(answer.is_ok() || question == "prepareRename", "{question}: {answer:?}");
    }
}

#[test]
fn any_damage_to_a_file_is_survived_and_is_an_error_just_when_it_is_one_for_check() {
    let editor = std::cell::RefCell::new(dusk());
    let files = [("story.ron", STORY), ("story.ron", STORY), ("rules.rhai", RULES), ("talk.yarn", TALK)];
    let damage = prop::collection::vec((any::<Index>(), 0..30_usize, prop::sample::select(&SCRAPS[..])), 1..4);
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let outcome =
        TestRunner::new(config).run(&(prop::sample::select(files.to_vec()), damage), |((name, sound), damage)| {
            let (editor, mut letters) = (&mut *editor.borrow_mut(), sound.chars().collect::<Vec<_>>());
            for (at, length, scrap) in &damage {
                let start = at.index(letters.len());
                letters.splice(start..letters.len().min(start + length * length / 30), scrap.chars());
            }
            let text: String = letters.iter().collect();
            let places: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
            editor.type_quickly(name, &text);
            ask_everything(editor, name, &position(&text, *damage[0].0.get(&places)));
            let found = editor.diagnostics();
            damage.iter().for_each(|(at, ..)| ask_everything(editor, name, &position(&text, *at.get(&places))));

            editor.write(name, &text);
            let is_sound = callboard::compile_from(&callboard::DiskFiles, &editor.folder).story.is_some();
            prop_assert_eq!(found.iter().all(|it| it.contains(": warning: ")), is_sound, "{}\n{:?}", text, found);
            editor.write(name, sound);
            editor.close(name);
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn files_that_are_huge_deep_or_empty_are_answered() {
    let mut editor = dusk();
    let one_line = format!("(rooms: {{{}}}", "\"é\": (),".repeat(5_000));
    for text in ["", "\u{feff}", "\0", &"(".repeat(50_000), &"\"\\".repeat(20_000), &"a: [".repeat(20_000), &one_line] {
        assert!(!editor.type_in("odd.ron", text).is_empty());
        for place in [
            position(text, text.len()),
            json!({"line": 0, "character": 3}),
            json!({"line": u32::MAX, "character": u32::MAX}),
        ] {
            ask_everything(&mut editor, "odd.ron", &place);
        }
    }
}

#[test]
fn a_bad_message_is_refused_and_the_next_is_answered() {
    let mut editor = dusk();
    for (body, code) in
        [("{", -32700), ("\"\\ud83d\"", -32700), (&"[".repeat(1_000), -32600), ("{\"method\": 1}", -32600)]
    {
        editor.send(body);
        let reply = editor.receive();
        assert!([code, -32700].contains(&reply["error"]["code"].as_i64().unwrap()), "{reply}");
    }
    let mut code_of = |method, params| editor.request(method, params).unwrap_err()["code"].clone();
    assert_eq!(code_of("no/such", json!({})), -32601);
    assert_eq!(code_of("initialize", json!({})), -32600);
    assert_eq!(code_of("textDocument/hover", json!([])), -32602);
    assert_eq!(code_of("textDocument/hover", json!({"textDocument": {"uri": ""}, "position": {"line": -1}})), -32602);
    editor.notify("textDocument/didOpen", json!(7));
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": "file:///unopened.ron"}, "contentChanges": []}),
    );
    for uri in ["untitled:1", "file://", "file:///%ff.ron", &editor.uri("parts"), &editor.uri("missing.ron")] {
        let params = json!({"textDocument": {"uri": uri}, "position": {"line": 0, "character": 0}});
        assert_eq!(editor.request("textDocument/hover", params), Ok(json!(null)), "{uri}");
    }
    assert_eq!(editor.open("story.ron"), [""; 0]);

    let range = json!({"start": {"line": 16, "character": 26}, "end": {"line": 16, "character": 27}});
    let changes = json!([{"range": range, "text": "a"}]);
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": editor.uri("story.ron")}, "contentChanges": changes}),
    );
    assert_eq!(editor.diagnostics(), ["story.ron:16:26: no plot point is called `ausk`"]);
}

#[test]
fn the_exit_code_says_whether_the_server_was_shut_down() {
    let mut editor = dusk();
    assert_eq!(editor.request("shutdown", json!(null)), Ok(json!(null)));
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err()["code"], -32600);
    editor.notify("exit", json!(null));
    assert_eq!(editor.leave(), Some(0));
    assert_eq!(dusk().leave(), Some(1));

    let mut editor = dusk();
    editor.send_bytes(b"Content-Length: 99999999999999999\r\n\r\n");
    assert_eq!(editor.leave(), Some(1));
}
