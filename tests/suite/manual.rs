//! The manual's examples work, and its reference leaves nothing out.

use std::fs;
use std::path::Path;

use crate::support::callboard_in;

pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn pages() -> Vec<String> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect()
}

/// A page's fenced blocks, each with its language.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The file that a block names in a comment on its first line.
pub fn file_named_by(block: &str) -> Option<&str> {
    block.lines().next()?.strip_prefix("// ")
}

#[test]
fn every_whole_story_and_world_in_the_manual_checks_clean() {
    let (folder, pages, mut checked) = (tempfile::tempdir().unwrap(), pages(), 0);
    // Those that begin by naming their file are checked in `recipes.rs`.
    let is_whole = |(_, block): &(&str, &str)| block.starts_with("Story(") || block.starts_with("World(");
    for (_, example) in pages.iter().flat_map(|page| blocks(page)).filter(is_whole) {
        fs::write(folder.path().join("example.ron"), example).unwrap();
        let said = String::from_utf8(callboard_in(folder.path(), &["check", "example.ron"], "").stdout).unwrap();
        assert!(said.contains("0 errors, 0 warnings"), "{example}\n{said}");
        checked += 1;
    }
    assert!(checked >= 2);
}

#[test]
fn the_tutorial_can_be_followed_to_the_letter() {
    let (folder, page) = (tempfile::tempdir().unwrap(), read("docs/tutorial.md"));
    for (language, block) in blocks(&page) {
        match language {
            "diff" => apply(block, &folder.path().join("ferry/story.ron")),
            "walk" => fs::write(folder.path().join("ferry/story.walk"), block).unwrap(),
            "yarn" => fs::write(folder.path().join(file_named_by(block).unwrap()), block).unwrap(),
            "console" => follow(block, folder.path()),
            // The export needs Node.js, and is tested with the web host.
            "sh" => assert!(block.contains("npm run export -- "), "{block}"),
            other => panic!("a reader is not told what to do with a block of `{other}`"),
        }
    }
    assert!(folder.path().join("proofs/staying-clerk.jsonl").is_file());
}

/// Makes a change, for which there must be just one place.
fn apply(diff: &str, file: &Path) {
    let without = |mark: char| -> String {
        diff.lines().filter(|line| !line.starts_with(mark)).map(|line| format!("\n{}", &line[1..])).collect()
    };
    let (story, old) = (fs::read_to_string(file).unwrap(), without('+'));
    assert_eq!(story.matches(&old).count(), 1, "{diff}");
    fs::write(file, story.replace(&old, &without('-'))).unwrap();
}

/// Runs each command in a block of `console`.
pub fn follow(block: &str, folder: &Path) {
    assert!(block.starts_with("$ callboard "), "{block}");
    format!("\n{block}").split("\n$ callboard ").skip(1).for_each(|session| run(session, folder));
}

/// Runs a command with the input shown, and finds the output shown, in order.
fn run(session: &str, folder: &Path) {
    let mut lines = session.lines();
    let arguments: Vec<_> = lines.next().unwrap().split(' ').collect();
    let input: Vec<_> = lines.clone().filter_map(|line| line.strip_prefix("> ")).collect();
    let output = callboard_in(folder, &arguments, &input.join("\n"));
    let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let should_fail = session.contains("\nerror: ") || session.contains(": failed: ");
    assert_eq!(output.status.success(), !should_fail, "{session}\n{told}");
    lines.filter(|line| *line != "> quit").fold(told.as_str(), |rest, line| {
        rest.split_once(line).unwrap_or_else(|| panic!("`{line}` is missing from {arguments:?}:\n{told}")).1
    });
}

/// The words that no page has in code type.
fn undocumented<'a>(pages: &[String], words: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let code = pages.iter().flat_map(|page| page.split('`').skip(1).step_by(2));
    let written: Vec<_> = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    words.into_iter().filter(|word| !written.contains(word)).collect()
}

/// Each sort of record, with `?` where its fields go.
const RECORDS: &[&str] = &[
    "?",
    r#"characters: {"a": (?)}"#,
    r#"things: {"a": (?)}"#,
    r#"zones: {"a": (?)}"#,
    r#"kinds: {"a": (?)}"#,
    r#"variables: {"a": (starts: 0, ?)}"#,
    r#"drives: {"a": (?)}"#,
    r#"facts: {"a": (?)}"#,
    r#"lines: {"a": (?)}"#,
    r#"actions: {"a": (?)}"#,
    r#"operators: {"a": (?)}"#,
    r#"operators: {"a": (picks: {"b": (?)})}"#,
    r#"operators: {"a": (considerations: [Timing(?)])}"#,
    r#"rules: {"a": (?)}"#,
    r#"roles: {"a": (?)}"#,
    r#"plot: {"a": (?)}"#,
    r#"directions: {"a": (helps: "at(b, c)", ?)}"#,
    r#"styles: {"a": (?)}"#,
    r#"verbs: {"a": (?)}"#,
    r#"words: {"a": (?)}"#,
    r#"trees: {"a": (?)}"#,
    r#"gestures: {"a": (?)}"#,
    r#"paces: {"a": (?)}"#,
    r#"controls: {"a": (?)}"#,
    r#"marks: {"a": (?)}"#,
    r#"marks: {"a": (each: (?))}"#,
    r#"looks: {"entity": (?)}"#,
    r#"poses: {"a": (?)}"#,
    r#"terrains: {"a": (?)}"#,
    r#"legend: {"a": (?)}"#,
    "player_model: (?)",
    "dis: (?)",
    "dis: (origin: (?))",
    "dis: (fire: (?))",
    r#"dis: (tracks: {"a": (?)})"#,
    r#"dis: (publishes: {"a": (?)})"#,
    "storeys: [(?)]",
    "boxes: [(?)]",
    "takes: [(?)]",
    "meshes: [(?)]",
];

#[test]
fn the_reference_names_every_section_and_field() {
    let (pages, mut faults) = (pages(), Vec::new());
    for record in RECORDS {
        // A field that is nothing like any other is answered with a list of them all.
        let story = format!(r#"Story(format: 1, plan: ".", {})"#, record.replace('?', "qqqqqqqqqqqq: 0"));
        let story =
            if record.contains(": [(") && !record.contains('{') { story.replace(r#"plan: ".", "#, "") } else { story };
        let error = callboard::compile(&story).unwrap_err();
        match error.diagnostics.iter().find_map(|it| it.hint.as_deref()?.strip_prefix("it can have ")) {
            Some(fields) => {
                faults.extend(undocumented(&pages, fields.split(", ")).iter().map(|it| format!("{record}: {it}")))
            }
            None => faults.push(format!("{record}: {error}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_reference_names_every_function_leaf_property_and_unit() {
    let quoted = |source: &'static str, from: &str, to: &str| {
        let list = source.split_once(from).unwrap().1.split_once(to).unwrap().0;
        list.split('"').skip(1).step_by(2).filter(|word| !word.is_empty()).collect::<Vec<_>>()
    };
    let core = include_str!("../../compiler/std/core.rhai").split("\nfn ").skip(1);
    for (page, words) in [
        ("scripts", quoted(include_str!("../../compiler/src/script/builtins.rs"), "const BUILTINS", "\n];")),
        ("scripts", core.filter_map(|rest| rest.split('(').next()).collect()),
        ("minds", quoted(include_str!("../../compiler/src/script/builtins.rs"), "const BUILT_IN_STEPS", "];")),
        ("entities", quoted(include_str!("../../model/src/property.rs"), "\nbuilt_in! {", "\n}")),
        ("stories", quoted(include_str!("../../model/src/units.rs"), "match unit {", "}")),
    ] {
        assert!(words.len() > 8, "{words:?}");
        assert_eq!(undocumented(&[read(&format!("docs/{page}.md"))], words), [""; 0], "{page}");
    }
}

#[test]
fn the_reference_names_what_the_standard_library_defines() {
    let library = read("docs/library.md");
    let of_things = ["things", "carrying", "containers", "using", "trade"];
    for part in ["people", "territory", "living", "player", "directions"].into_iter().chain(of_things) {
        let (file, mut section, mut names) = (read(&format!("compiler/std/{part}.ron")), "", Vec::new());
        for line in file.lines() {
            let depth = line.len() - line.trim_start().len();
            let pieces: Vec<_> = line.split('"').collect();
            let keys = pieces.windows(2).skip(1).step_by(2).filter(|it| it[1].starts_with(':')).map(|it| it[0]);
            match (depth, section) {
                (4, _) => section = line.trim().split(':').next().unwrap(),
                (_, "kinds") => names.extend(keys),
                (8, "drives" | "actions" | "operators" | "directions" | "styles") => names.extend(keys.take(1)),
                _ => {}
            }
        }
        let listing = match of_things.contains(&part) {
            true => read("docs/things.md"),
            false => library.split("\n## ").find(|it| it.starts_with(&format!("`std:{part}`"))).unwrap().to_owned(),
        };
        assert!(names.len() > 4, "{names:?}");
        assert_eq!(undocumented(&[listing], names), [""; 0], "{part}");
    }
}
