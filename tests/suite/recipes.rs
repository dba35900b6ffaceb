//! The manual's recipes compile without a warning, and play as it shows.

use std::fs;

use crate::support::callboard_in;

/// Follows a page of the manual, and gives how many sessions it has. Each block of Yarn or RON whose first line is a comment
/// that names a file is written to that file. Each block of `console` is then run, and what it shows must be printed in
/// that order.
fn follow_recipes(page: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let mut sessions = Vec::new();
    for (language, block) in blocks {
        match (language, block.lines().next().and_then(|line| line.strip_prefix("// "))) {
            ("yarn" | "ron", Some(name)) => fs::write(folder.path().join(name), block).unwrap(),
            ("console", _) => sessions.push(block),
            _ => panic!("this block is not tested:\n{block}"),
        }
    }
    for session in &sessions {
        let arguments: Vec<_> = session.lines().next().unwrap().split(' ').skip(2).collect();
        let checked = String::from_utf8(callboard_in(folder.path(), &["check", arguments[1]], "").stdout).unwrap();
        assert!(checked.contains("0 errors, 0 warnings"), "{checked}");
        let input: Vec<_> = session.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        let told = String::from_utf8(callboard_in(folder.path(), &arguments, &input.join("\n")).stdout).unwrap();
        session.lines().skip(1).fold(told.as_str(), |rest, line| {
            rest.split_once(line).unwrap_or_else(|| panic!("`{line}` is missing from:\n{told}")).1
        });
    }
    sessions.len()
}

#[test]
fn those_for_menus_topics_and_scenes() {
    assert!(follow_recipes(include_str!("../../docs/dialogue.md")) >= 4);
}

#[test]
fn those_for_keys_containers_and_shops() {
    assert!(follow_recipes(include_str!("../../docs/things.md")) >= 3);
}

#[test]
fn the_one_for_a_schedule() {
    assert!(follow_recipes(include_str!("../../docs/time.md")) >= 1);
}
