//! The manual's examples compile without a warning, and play as it shows.

use std::fs;
use std::path::Path;

use crate::manual::{blocks, file_named_by, follow, read};
use crate::support::callboard_in;

/// The story of `stories.md`, to which the reference's loose sections are added.
const NIGHT: &str = "night.ron";

/// Follows a page of the manual, and gives how many examples it has.
///
/// - A block whose first line is a comment that names a file is first written to that file.
/// - A block of loose sections is added to `night.ron`, with those before it on the page.
/// - A block of `console` is run, and what it shows must be printed in that order.
fn follow_page(name: &str) -> usize {
    let (folder, page) = (tempfile::tempdir().unwrap(), read(&format!("docs/{name}.md")));
    let folder = folder.path();
    let first_page = read("docs/stories.md");
    let mut night = blocks(&first_page).next().unwrap().1.to_owned();
    fs::write(folder.join(NIGHT), &night).unwrap();
    fs::write(folder.join("lodge.tmx"), read("tests/cases/manual/lodge.tmx")).unwrap();

    let mut stories = vec![NIGHT];
    for (file, block) in blocks(&page).filter_map(|(_, block)| Some((file_named_by(block)?, block))) {
        fs::write(folder.join(file), block).unwrap();
        if block.contains("\nStory(") || block.contains("\nWorld(") {
            stories.push(file);
        }
    }
    for (number, (language, block)) in blocks(&page).enumerate() {
        match language {
            "ron" | "rhai" | "yarn" if file_named_by(block).is_some() => {}
            "ron" => {
                // It goes in a file of its own, since one file may hold a section only once.
                fs::write(folder.join(format!("{number}.ron")), format!("({block})")).unwrap();
                night = night.replacen("],\n", &format!(", \"{number}.ron\"],\n"), 1);
                fs::write(folder.join(NIGHT), &night).unwrap();
            }
            "console" => {
                follow(block, folder);
                stories.extend(block.split_whitespace().nth(3));
            }
            _ => panic!("this block is not tested:\n{block}"),
        }
    }
    stories.sort_unstable();
    stories.dedup();
    for story in stories {
        assert_checks_clean(story, folder);
    }
    blocks(&page).count()
}

fn assert_checks_clean(story: &str, folder: &Path) {
    let output = callboard_in(folder, &["check", story, "--effort", "0"], "");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && said.contains("0 errors, 0 warnings"), "{story}:\n{said}");
}

macro_rules! pages {
    ($($test:ident: $page:literal,)*) => {$(
        #[test]
        fn $test() {
            assert!(follow_page($page) > 0);
        }
    )*};
}

pages! {
    looks_and_poses: "looks",
    those_for_a_story_and_its_files: "stories",
    those_for_kinds_variables_and_pools: "entities",
    those_for_facts_and_lines: "facts",
    those_for_actions_and_rules: "actions",
    those_for_the_plot: "plot",
    those_for_directions_and_styles: "directions",
    those_for_the_standard_library: "library",
    those_for_checking: "checking",
    those_for_recordings: "recordings",
    those_for_minds: "minds",
    those_for_bodies: "bodies",
    those_for_scripts: "scripts",
    those_for_worlds: "worlds",
    those_for_tiled_maps: "tiled",
    those_for_the_director: "director",
    those_for_looking_ahead: "looking-ahead",
    those_for_ways: "ways",
    those_for_menus_topics_and_scenes: "dialogue",
    those_for_keys_containers_and_shops: "things",
    those_for_people_who_remember: "memory",
    those_for_a_schedule: "time",
}
