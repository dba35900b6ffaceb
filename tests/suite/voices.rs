//! Recording scripts, rendered lines, and the time that recordings take.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use callboard::{MemoryFiles, Mode};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{HOUSE, Play, callboard, callboard_in, json_lines};

const CAST: &str = r#"
    characters: {
        "ann": (starts: "west", mind: (steps: ["say(hello, bob)", "say(halt)", "wait(100)"])),
        "bob": (starts: "west", mind: (steps: ["say(hello, ann)", "say(odd)", "say(count)", "wait(100)"])),
    },
    variables: {"apples": 3},
    lines: {
        "hello": (text: "Hello, {you}.", lasts: 9),
        "halt": (text: "Halt!", asset: "halt.wav", volume: "shout"),
        "odd": "-f \"$(touch hacked)\"; it's `odd` \\ café",
        "count": "I have {apples}.",
    },
"#;

fn text_of_story(includes: &str) -> String {
    format!("Story(format: 1, {HOUSE} include: [{includes}], {CAST})")
}

fn project() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), text_of_story("")).unwrap();
    folder
}

/// What `callboard voice .` prints, and whether it succeeded.
fn voice(folder: &TempDir, arguments: &[&str]) -> (String, bool) {
    let output = callboard_in(folder.path(), &[&["voice", "."], arguments].concat(), "");
    (String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), output.status.success())
}

fn script(folder: &TempDir) -> Value {
    serde_json::from_str(&voice(folder, &["--json"]).0).unwrap()
}

/// Writes so many tenths of a second of silence, as a WAV file.
fn record(path: &Path, tenths: u32) {
    let size = tenths * 800;
    let format = [16, 0x0001_0001, 8_000, 8_000, 0x0008_0001].map(u32::to_le_bytes).concat();
    let header = [b"RIFF", &(36 + size).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &size.to_le_bytes()].concat();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, [header, vec![128; size as usize]].concat()).unwrap();
}

/// The speaker, asset and time of each line of a play.
fn said(story: &callboard::Story) -> Vec<Value> {
    let mut play = Play::new(story, 1, Mode::None);
    play.run(30.0).all("say").iter().map(|say| json!([say["who"], say["line"], say["asset"], say["seconds"]])).collect()
}

fn said_with_takes(folder: &TempDir) -> Vec<Value> {
    fs::write(folder.path().join("story.ron"), text_of_story(r#""voices/takes.ron""#)).unwrap();
    said(&callboard::load(folder.path()).unwrap())
}

#[test]
fn a_take_gives_its_speakers_line_an_asset_and_a_time() {
    let takes = include_str!("../kept/takes-format-1.ron");
    let said_in = |story: String| {
        let files = MemoryFiles::from_iter([("story.ron", story.as_str()), ("takes.ron", takes)]);
        said(&callboard::compile_from(&files, "story.ron").into_story().unwrap())
    };
    let lines = said_in(text_of_story(r#""takes.ron""#));
    assert_eq!(lines[0], json!(["ann", "hello", "voices/ann/hello-bob-5d1c07aa.ogg", 2.8]));
    assert_eq!(lines[1], json!(["bob", "hello", "voices/rendered/0f3a9c5e7b21d648.wav", 1.0]));
    assert!(lines.contains(&json!(["ann", "halt", "halt.wav", 4.3])), "{lines:?}");

    let edited = said_in(text_of_story(r#""takes.ron""#).replace("Hello,", "Good day,"));
    assert_eq!(edited[0], json!(["ann", "hello", null, 9.0]));
}

#[test]
fn a_faulty_take_is_an_error() {
    for (take, error) in [
        (r#"(who: "ann", asset: "a.wav", seconds: 1)"#, "both `who` and `text`"),
        (r#"(asset: "a.wav", seconds: -1)"#, "must be from 0"),
        ("(seconds: 1)", "`asset`"),
    ] {
        let message =
            callboard::compile(&format!("Story(format: 1, {HOUSE} takes: [{take}])")).unwrap_err().to_string();
        assert!(message.contains(error), "{message}");
    }
}

#[test]
fn the_script_gives_each_character_their_own_words() {
    let folder = project();
    let script = script(&folder);
    let lines: Vec<_> = script["lines"].as_array().unwrap().iter().map(|it| json!([it["who"], it["line"]])).collect();
    assert_eq!(json!(lines), json!([["ann", "hello"], ["ann", "halt"], ["bob", "hello"], ["bob", "odd"]]));
    assert_eq!(script["open_ended"][0]["line"], "count");
    let (text, _) = voice(&folder, &["--who", "ann"]);
    assert!(text.contains("halt.wav  [halt]\n    (shout) Halt!") && !text.contains("Hello, Ann"), "{text}");
    assert!(voice(&folder, &["--who", "anne"]).0.contains("no character is called `anne`"));
}

#[test]
fn the_script_has_whatever_is_said_in_the_built_in_stories() {
    for name in ["granny", "haunt-scene", "party", "marrow"] {
        let script: Value = serde_json::from_str(&callboard(&["voice", name, "--json"], "")).unwrap();
        let each = |list: &str, key: fn(&Value) -> String| -> BTreeSet<_> {
            script[list].as_array().unwrap().iter().map(key).collect()
        };
        let words = |it: &Value| format!("{}: {}", it["who"], it["text"]);
        let (listed, open_ended) = (each("lines", words), each("open_ended", |it| it["line"].to_string()));
        let events = json_lines(&callboard(&["run", name, "--json", "--director", "none", "--for", "90"], ""));
        let said: Vec<_> = events.iter().filter(|event| event["type"] == "say").collect();
        assert!(!said.is_empty(), "{name}");
        for say in said {
            assert!(listed.contains(&words(say)) || open_ended.contains(&say["line"].to_string()), "{name}: {say}");
        }
    }
}

#[test]
fn actors_recordings_are_measured() {
    let folder = project();
    let file = script(&folder)["lines"][0]["file"].as_str().unwrap().to_owned();
    assert!(file.starts_with("voices/ann/hello-bob-"), "{file}");
    record(&folder.path().join(&file), 15);
    record(&folder.path().join("halt.wav"), 5);
    let (report, _) = voice(&folder, &["--measure"]);
    assert!(report.contains("2 of 4 lines") && report.contains("add \"voices/takes.ron\""), "{report}");
    let lines = said_with_takes(&folder);
    assert_eq!(lines[0], json!(["ann", "hello", file, 1.8]));
    assert!(lines.contains(&json!(["ann", "halt", "halt.wav", 0.8])), "{lines:?}");
    assert!(!voice(&folder, &["--measure"]).0.contains("add \""));
    let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "describe"}"#;
    let described = String::from_utf8(callboard_in(folder.path(), &["serve", "."], request).stdout).unwrap();
    assert_eq!(json_lines(&described)[0]["result"]["assets"], json!(["halt.wav", file]));

    fs::write(folder.path().join("halt.wav"), "not a sound").unwrap();
    let (error, succeeded) = voice(&folder, &["--measure"]);
    assert!(!succeeded && error.contains("cannot tell how long `./halt.wav` is"), "{error}");
}

#[cfg(unix)]
mod rendering {
    use super::*;

    /// A speech program that notes what it is told, and says the same second of silence in any voice but "broken".
    const PROGRAM: &str = r#"test "$1" != broken || { echo "no such voice" >&2; exit 3; }
        { printf '%s: ' "$1"; cat; } >>heard.txt; cp silence.wav "$2""#;

    fn render(folder: &TempDir, voices: &[&str]) -> (String, bool) {
        fs::write(folder.path().join("say it.sh"), PROGRAM).unwrap();
        record(&folder.path().join("silence.wav"), 10);
        let voices: Vec<_> = voices.iter().flat_map(|voice| ["--voice", voice]).collect();
        voice(folder, &[&["--with", "sh 'say it.sh' {voice} {file}"], &voices[..]].concat())
    }

    #[test]
    fn each_line_is_rendered_once_in_its_speakers_voice_and_no_shell_reads_it() {
        let folder = project();
        assert!(render(&folder, &["ann=alto", "bass"]).0.starts_with("Rendered 4 lines.\nRecorded: 4 of 4"));
        let heard = fs::read_to_string(folder.path().join("heard.txt")).unwrap();
        let odd = "bass: -f \"$(touch hacked)\"; it's `odd` \\ café";
        let expected = ["alto: Hello, Bob.", "alto: Halt!", "bass: Hello, Ann.", odd];
        assert_eq!(heard.lines().collect::<BTreeSet<_>>(), expected.into());
        assert!(!folder.path().join("hacked").exists());
        for line in said_with_takes(&folder).iter().filter(|line| line[1] != "count") {
            assert!(line[3] == 1.3 && folder.path().join(line[2].as_str().unwrap()).is_file(), "{line}");
        }

        assert!(render(&folder, &["ann=alto", "bass"]).0.starts_with("Rendered 0 lines."));
        let (report, _) = render(&folder, &["ann=soprano"]);
        assert!(
            report.starts_with("Rendered 2 lines.\nRecorded: 4 of 4") && report.contains("given for bob"),
            "{report}"
        );
    }

    #[test]
    fn an_actors_recording_replaces_a_rendering() {
        let folder = project();
        render(&folder, &["bass"]);
        let file = script(&folder)["lines"][0]["file"].clone();
        record(&folder.path().join(file.as_str().unwrap()), 20);
        assert!(render(&folder, &["tenor"]).0.starts_with("Rendered 3 lines."));
        assert_eq!(said_with_takes(&folder)[0], json!(["ann", "hello", file, 2.3]));
    }

    #[test]
    fn a_program_that_fails_is_quoted_and_loses_nothing() {
        let folder = project();
        render(&folder, &["bass"]);
        let before = said_with_takes(&folder);
        let (error, succeeded) = render(&folder, &["broken"]);
        assert!(!succeeded && error.contains("could not say") && error.contains("no such voice"), "{error}");
        assert_eq!(said_with_takes(&folder), before);
        for (command, error) in [
            ("true {file}", "wrote no sound"),
            ("./missing {file}", "cannot be run"),
            ("true", "needs {file}"),
            ("true {voice} {file}", "give both"),
            ("true '{file}", "not closed"),
        ] {
            let (message, succeeded) = voice(&folder, &["--with", command]);
            assert!(!succeeded && message.contains(error), "{command}: {message}");
        }
    }
}
