//! What release 0.1.0 stored opens whole. The larger files under `tests/kept/0.1.0` are as it wrote them, gzipped.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use callboard::{Mode, Seconds};
use serde_json::{Value, json};

use crate::support::{Play, callboard, json_lines};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

pub fn kept(name: &str) -> String {
    let (file, mut text) = (fs::File::open(path(&format!("kept/0.1.0/{name}.gz"))).unwrap(), String::new());
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

/// Loads a save, checks that all which it names is as it was, and plays on.
fn opens_whole(story: &str, name: &str, last_point: &str) {
    let (save, mut play) = (kept(name), Play::built_in(story, 99, Mode::None));
    let changes = play.drama.load(&save).unwrap();
    assert!(!changes.iter().any(|change| change.contains("no longer") || change.contains("moved")), "{changes:?}");
    let contents: Value = serde_json::from_str(save.lines().nth(1).unwrap()).unwrap();
    let (named, overview) = (&contents["named"], play.drama.overview());
    assert_eq!((json!(play.drama.seed()), play.drama.director()), (named["seed"].clone(), Mode::Timer));
    assert_eq!(play.drama.now(), Seconds(named["now"].as_f64().unwrap() / 10.0));

    assert!(overview.plot.iter().any(|point| point.id == last_point && point.reached.is_some()));
    for (id, saved) in named["points"].as_object().unwrap() {
        let point = overview.plot.iter().find(|point| point.id == *id).unwrap();
        assert_eq!(point.reached.map(|time| (time.0 * 10.0).round()), saved["reached"].as_f64(), "{id}");
    }
    for (role, saved) in named["roles"].as_object().unwrap() {
        assert_eq!(json!(overview.cast.get(role)), saved["holder"], "{role}");
    }
    for (variable, saved) in named["variables"].as_object().unwrap() {
        let now = &overview.variables[variable];
        assert!(now == saved || saved.is_number() && now.as_f64() == saved.as_f64(), "{variable}: {now}, not {saved}");
    }
    for character in &overview.characters {
        let room = &named["entities"][&character.id]["place"]["at"]["room"];
        assert!(room.is_null() || json!(character.room) == *room, "{}", character.id);
    }
    let view = play.drama.player(None).unwrap().view();
    for fact in named["entities"][&view.who]["beliefs"].as_object().unwrap().keys() {
        assert!(view.facts.iter().any(|known| known.id == *fact), "{fact}");
    }
    assert!(play.run(30.0).all("fault").is_empty());
}

#[test]
fn a_save_from_each_act_of_haunt_opens() {
    opens_whole("haunt", "haunt-act-one.txt", "first_possession");
    opens_whole("haunt", "haunt-act-two.txt", "first_proof");
    opens_whole("haunt", "haunt-act-three.txt", "sally_lured");
}

#[test]
fn saves_of_the_short_scene_and_the_drill_open() {
    opens_whole("haunt-scene", "haunt-scene.txt", "small_talk");
    opens_whole("drill", "drill.txt", "briefing");
}

#[test]
fn a_saved_game_restores_and_is_played_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let (file, story) = (folder.path().join("kept.save"), path("stories/lighthouse.ron"));
    fs::write(&file, kept("lighthouse.save")).unwrap();
    // It was saved after the first seven lines of the walkthrough.
    let walk = fs::read_to_string(path("stories/lighthouse.walk")).unwrap();
    let rest: Vec<_> = walk.lines().skip(7).collect();
    let typed = format!("restore {}\njournal\n{}\n", file.display(), rest.join("\n"));
    let told = callboard(&["play", story.to_str().unwrap(), "--director", "none"], &typed);
    assert!(told.contains("The mail packet is due") && told.contains("I saw the beam go round"), "{told}");
}

#[test]
fn a_recording_with_an_undo_replays_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let (file, story) = (folder.path().join("kept.jsonl"), path("stories/lighthouse.ron"));
    fs::write(&file, kept("lighthouse.jsonl")).unwrap();
    let arguments = ["replay", file.to_str().unwrap(), "--story", story.to_str().unwrap(), "--json"];
    let events = json_lines(&callboard(&arguments, ""));
    assert!(events.iter().all(|event| event["type"] != "fault"));
    assert!(events.iter().any(|event| event["type"] == "ending" && event["id"] == "safe_home"));
}

/// Whether `new` has all that `old` has, and perhaps more fields.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn an_experiment_is_reported_with_the_same_figures_and_none_for_what_it_did_not_measure() {
    let (folder, experiment) = (tempfile::tempdir().unwrap(), path("kept/0.1.0/experiment"));
    let arguments = ["report", experiment.to_str().unwrap(), "--json", "--out", folder.path().to_str().unwrap()];
    let results = json_lines(&callboard(&arguments, "")).remove(0);
    assert!(extends(&results, &serde_json::from_str(&kept("results.json")).unwrap()));
    assert_eq!(results["pooled"][0].get("wrecked"), Some(&Value::Null));

    let old = fs::read_to_string(path("kept/0.1.0/runs.csv")).unwrap();
    let new = fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    assert_eq!(new.lines().count(), old.lines().count());
    assert!(new.lines().zip(old.lines()).all(|(new, old)| new.starts_with(old)), "{new}");

    let gated = crate::support::callboard_in(folder.path(), &["report", arguments[1], "--max-wrecked", "1"], "");
    assert!(!gated.status.success() && String::from_utf8_lossy(&gated.stderr).contains("0.1.0 did not measure"));
}
