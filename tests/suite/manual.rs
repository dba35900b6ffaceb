//! The manual's whole examples work.

use std::fs;

use crate::support::callboard_in;

#[test]
fn every_whole_story_and_world_in_the_manual_checks_clean() {
    let (folder, mut checked) = (tempfile::tempdir().unwrap(), 0);
    for page in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let text = fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        let blocks = text.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.filter(|block| block.starts_with("Story(") || block.starts_with("World(")) {
            fs::write(folder.path().join("example.ron"), example).unwrap();
            let said = String::from_utf8(callboard_in(folder.path(), &["check", "example.ron"], "").stdout).unwrap();
            assert!(said.contains("0 errors, 0 warnings"), "{example}\n{said}");
            checked += 1;
        }
    }
    assert!(checked >= 2);
}
