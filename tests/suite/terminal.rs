//! `callboard play` as plain lines, through the command. The full screen's tests are beside its code.

use std::fs;

use tempfile::TempDir;

use crate::support::{HOUSE, callboard, callboard_in};

/// Two players in the west. A clerk in the middle room mutters behind a shut door, and a bell rings after a minute.
const SECTIONS: &str = r#"
    title: "Two Keys", include: ["std:player"],
    facts: {"debt": "The rent is owing."},
    things: {"letter": (starts: "west", reveals: ["debt"])},
    characters: {
        "ada": (player: true, starts: "west"), "ben": (player: true, starts: "east"), "clerk": (starts: "middle"),
    },
    lines: {"mutter": "The key is under the mat."},
    actions: {"forge": (lasts: 1, text: "{me} forges a receipt.")},
    operators: {"scheme": (steps: ["forge", "say(mutter)"])},
    verbs: {"rescue": (words: ["save"], takes: {"object": "thing"}, then: "tell(me, `You put {object} by.`)")},
    plot: {
        "plotting": (not_before: "20s", then: "direct_now(clerk, scheme)"),
        "bell": (not_before: "60s", then: "narrate(`A bell rings.`)"),
        "meeting": (after: "bell", when: "at(ada, east)", ending: true),
    },
"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let house = HOUSE.replace(r#"_door": ()"#, r#"_door": (set: {"open": false})"#);
        fs::write(folder.path().join("story.ron"), format!("Story(format: 1, {house} {SECTIONS})")).unwrap();
        Self(folder)
    }

    fn play(&self, story: &str, input: &str) -> String {
        let output =
            callboard_in(self.0.path(), &["play", story, "--plain", "--seed", "5", "--director", "timer"], input);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

#[track_caller]
fn assert_in_order(told: &str, parts: &[&str]) {
    parts.iter().fold(told, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{told}")).1);
}

fn after<'a>(told: &'a str, mark: &str) -> &'a str {
    told.rsplit_once(mark).unwrap_or_else(|| panic!("no `{mark}` in:\n{told}")).1
}

#[test]
fn wait_runs_until_something_happens_and_a_wall_keeps_the_words() {
    let told = Folder::new().play(".", "wait\nwait\nwait\nwait 5s\nwait 9999h\n");
    let order = ["> wait\nA muffled voice comes from the middle.\n\n", "> wait\nA bell rings.\n\n", "nothing happens"];
    assert_in_order(&told, &order);
    assert!(!told.contains("under the mat") && !told.contains("forges"), "{told}");
}

#[test]
fn the_journal_names_its_sources_and_undo_forgets() {
    let told = Folder::new().play(".", "undo\nread letter\nxyzzy\njournal\nundo\njournal\n");
    let order = ["nothing to undo", "The rent is owing. (from the letter, 0:0", "Undone: read letter.", "nothing yet"];
    assert_in_order(&told, &order);
}

#[test]
fn each_player_has_their_own_knowledge() {
    let told = Folder::new().play(".", "read letter\nswitch\njournal\nmap\nswitch to Ada\njournal\n");
    assert_in_order(&told, &["You are Ada", "You are now Ben", "nothing yet", "east", "You are now Ada", "rent"]);
    assert!(!after(&told, "> map").contains("west"), "{told}");
}

#[test]
fn the_curtain_call_tells_what_happened_offstage_even_before_a_save() {
    let folder = Folder::new();
    folder.play(".", "wait 70s\nsave\n");
    let told = folder.play(".", "restore\ngo to the east room\ngo to east\neast\neast\n");
    let order =
        ["Restored `two-keys.save`. It is 1:10", "The End", "Curtain call", "0:20", "forges a receipt", "Seed 5"];
    assert_in_order(&told, &order);
}

#[test]
fn the_curtain_call_gives_each_direction_and_its_reason() {
    let told = callboard(&["play", "haunt-scene", "--seed", "3", "--director", "timer"], "wait 30m\n");
    assert_in_order(&told, &["The End", "What the director did", "needed you near Sally", "time was short", "Seed 3"]);
    assert!(!told.split("The End").next().unwrap().contains("director"), "{told}");
}

#[test]
fn the_curtain_call_does_not_put_a_defence_down_to_a_rehearsal() {
    let folder = Folder::new();
    let story = format!(
        r#"Story(format: 1, {HOUSE} include: "std:player", characters: {{"ada": (player: true, starts: "west")}},
        variables: {{"broken": false, "steadied": false}},
        verbs: {{"jostle": (steps: ["wait(1)", "broken = !steadied"])}},
        plot: {{"ruin": (aim: "avoid", when: "broken"), "dusk": (not_before: "20s", ending: true)}},
        directions: {{"steady": (helps: "!broken", intrusiveness: 0.2, then: "steadied = true")}})"#
    );
    fs::write(folder.0.path().join("story.ron"), story).unwrap();
    assert_in_order(&folder.play(".", "jostle\nwait 30s\n"), &["Steady, a light touch, as it looked about to happen"]);
}

#[test]
fn a_hint_about_another_players_step_says_whose_it_is() {
    let folder = Folder::new();
    let story = format!(
        r#"Story(format: 1, {HOUSE} include: ["std:things", "std:directions"],
        characters: {{"rook": (player: true, starts: "west"), "wren": (player: true, starts: "west")}},
        things: {{"gem": (like: "item", held_by: "wren")}},
        plot: {{"handed": (when: "holder(gem) == rook", within: "5m", ending: true)}})"#
    );
    fs::write(folder.0.path().join("story.ron"), story).unwrap();
    let told = folder.play(".", "hint\nhint\nswitch\nhint\nhint\nhint\n");
    let not_mine = "> hint\nThe next step is for Wren to take.";
    assert_in_order(&told, &[not_mine, not_mine, "You are now Wren", "give the gem to Rook"]);
}

#[test]
fn play_goes_on_from_a_save_or_an_undo_as_if_unbroken() {
    let (folder, rest) = (Folder::new(), "look\nwait\ngo to the library\nwait 20m\n");
    let unbroken = folder.play("haunt-scene", &format!("follow sally\nsave one\n{rest}"));
    let restored = folder.play("haunt-scene", &format!("restore one\n{rest}"));
    let undone = folder.play("haunt-scene", &format!("follow sally\nappear\nwait\nundo\nundo\n{rest}"));
    assert!(unbroken.contains("Curtain call"), "{unbroken}");
    assert_eq!(after(&restored, "> look"), after(&unbroken, "> look"));
    assert_eq!(after(&undone, "> look"), after(&unbroken, "> look"));
}

#[test]
fn a_restored_game_remembers_the_voices_that_were_heard_through_a_wall() {
    let folder = Folder::new();
    let twice = r#""plotting": (not_before: "20s", then: ["direct_now(clerk, scheme)"]),
        "again": (not_before: "90s", then: "direct_now(clerk, scheme)"),"#;
    let file = folder.0.path().join("story.ron");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(file, text.replace(r#""plotting": (not_before: "20s", then: "direct_now(clerk, scheme)"),"#, twice))
        .unwrap();
    let unbroken = folder.play(".", "wait 70s\nsave\nwait 30s\n");
    assert!(after(&unbroken, "> wait 30s").contains("More talk"), "{unbroken}");
    assert_eq!(after(&folder.play(".", "restore\nwait 30s\n"), "> wait 30s"), after(&unbroken, "> wait 30s"));
}

#[test]
fn restore_says_so_if_it_changes_the_director() {
    let folder = Folder::new();
    assert!(!folder.play(".", "save\nrestore\n").contains("director"));
    let output = callboard_in(folder.0.path(), &["play", ".", "--plain", "--director", "none"], "restore\n");
    assert_in_order(&String::from_utf8(output.stdout).unwrap(), &["Restored", "saved under the `timer` director"]);
}

#[test]
fn a_bad_save_is_refused_by_name_and_nothing_is_lost() {
    let folder = Folder::new();
    let file = |name: &str| folder.0.path().join(name);
    folder.play("haunt-scene", "save other\n");
    fs::write(file("cut.save"), &fs::read(file("other.save")).unwrap()[..200]).unwrap();
    let story = fs::read(file("story.ron")).unwrap();
    let input = "read letter\nrestore cut\nrestore other\nrestore gone\nsave story.ron\nsave no/where\njournal\n";
    let order = [
        "Cannot restore `cut.save`",
        "Cannot restore `other.save`",
        "another story",
        "Cannot restore `gone.save`",
        "Cannot save to `story.ron`",
        "Cannot save to `no/where.save`",
        "The rent is owing.",
    ];
    assert_in_order(&folder.play(".", input), &order);
    assert_eq!(fs::read(file("story.ron")).unwrap(), story);
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn a_restore_can_be_undone() {
    let told = Folder::new().play(".", "save\nread letter\nrestore\njournal\nundo\njournal\n");
    assert_in_order(&told, &["Restored", "nothing yet", "Undone: restore.", "The rent is owing."]);
}

#[test]
fn a_story_keeps_its_own_use_of_the_word_save() {
    assert_in_order(
        &Folder::new().play(".", "save the letter\nsave slot\n"),
        &["You put the letter by.", "`slot.save`"],
    );
}

#[test]
fn saving_someone_writes_no_file() {
    let folder = Folder::new();
    assert!(!folder.play(".", "save the clerk\nsave him\n").contains("Saved"));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn a_saved_game_does_not_end_with_its_own_command_and_is_no_save_for_a_host() {
    let folder = Folder::new();
    folder.play(".", "save slot\n");
    let saved = fs::read_to_string(folder.0.path().join("slot.save")).unwrap();
    assert!(!saved.contains("save slot"));
    let mut drama = callboard::Drama::new(&callboard::load(folder.0.path()).unwrap(), 1, callboard::Mode::None);
    assert!(drama.load(&saved).unwrap_err().to_string().contains("a saved game from `play`"));
}

#[test]
fn a_walk_through_several_rooms_is_one_sentence() {
    let told = callboard(&["play", "haunt-scene", "--seed", "1", "--director", "none"], "go to the lobby\n");
    assert_in_order(&told, &["You come to the lobby, by way of the hall."]);
}

#[test]
fn real_time_needs_a_terminal() {
    let output = callboard_in(Folder::new().0.path(), &["play", ".", "--real-time"], "");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a full-screen terminal"));
}

#[test]
fn a_wait_runs_on_past_someone_who_only_comes_in() {
    let story = crate::support::story(
        r#"include: "std:player", lines: {"news": "The ship is in."},
        characters: {"you": (player: true, starts: "west"), "ann": (starts: "east", mind: (steps: ["walk_to(west)", "wait(8)", "say(news)", "idle"]))}"#,
    );
    let mut session = crate::support::play_session(callboard::Drama::new(&story, 1, callboard::Mode::None));
    session.enter("wait").unwrap();
    assert!(session.log().iter().any(|it| it.text.contains("The ship is in.")), "{:?}", session.log());
}

#[test]
fn a_kept_saved_game_of_format_1_still_restores_and_a_newer_one_says_so() {
    let (folder, kept) = (Folder::new(), include_str!("../kept/saved-game-format-1.save"));
    fs::write(folder.0.path().join("kept.save"), kept).unwrap();
    fs::write(folder.0.path().join("newer.save"), r#"{"callboard_sitting": 2}"#).unwrap();
    let told = folder.play(".", "restore newer\nrestore kept\njournal\ngo to the east\neast\neast\n");
    assert_in_order(&told, &["newer version", "Restored `kept.save`", "The rent is owing.", "forges a receipt"]);
}
