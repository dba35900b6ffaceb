//! Saving at every second of each built-in story, and loading into an edited copy.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use callboard::{Attendance, Drama, Mode, PointStatus, Seconds, Story};
use callboard_lab::{Habit, TestPlayer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Included before all else, so that everything that the story names has another index.
const EXTRA: &str = r#"(
    variables: {"an_extra_variable": 0}, facts: {"an_extra_fact": "It is extra."}, lines: {"an_extra_line": "Extra!"},
    actions: {"an_extra_action": ()}, signals: "an_extra_signal", characters: {"an_understudy": (starts: "offstage")},
)"#;

fn edited(name: &str) -> Story {
    let (folder, original) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("stories"));
    let main = folder.path().join("story.ron");
    let alone = || vec![("story.ron".to_owned(), fs::read(original.join(name).with_extension("ron")).unwrap())];
    for (file, bytes) in callboard::built_in_files(name).unwrap_or_else(alone) {
        let file = folder.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    let text = fs::read_to_string(&main).unwrap().replacen("include: [", r#"include: ["extra.ron", "#, 1);
    fs::write(main, text).unwrap();
    fs::write(folder.path().join("extra.ron"), EXTRA).unwrap();
    callboard::load(folder.path()).unwrap()
}

/// All that a save names, but for what a load is not meant to keep.
fn named(save: &str) -> Value {
    let parts: BTreeMap<&str, &RawValue> = serde_json::from_str(save.lines().nth(1).unwrap()).unwrap();
    assert_ne!(parts["exact"].get(), "null", "the state would be refused as a forgery");
    let mut named: Value = serde_json::from_str(parts["named"].get()).unwrap();
    for field in ["order", "cast_size", "tidied"] {
        named[field] = Value::Null;
    }
    for section in ["entities", "minds"] {
        named[section].as_object_mut().unwrap().remove("an_understudy");
    }
    for mind in named["minds"].as_object_mut().unwrap().values_mut() {
        (mind["lure"], mind["facing"]) = (Value::Null, json!((mind["facing"].as_f64().unwrap().abs() * 1e3).round()));
    }
    named
}

/// Where two values first differ.
fn difference(one: &Value, other: &Value) -> Option<String> {
    let within = |key: String, one: &Value, other: &Value| Some(format!("/{key}{}", difference(one, other)?));
    match (one, other) {
        _ if one == other => None,
        (Value::Object(a), Value::Object(b)) => {
            a.keys().chain(b.keys()).find_map(|key| within(key.clone(), &one[key], &other[key]))
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| within(index.to_string(), &a[index], &b[index]))
        }
        _ => Some(format!(": {one} became {other}")),
    }
}

fn cueing(drama: &Drama) -> Vec<String> {
    drama.overview().plot.into_iter().filter(|point| point.status == PointStatus::Cueing).map(|it| it.id).collect()
}

/// Plays until these points have finished their cues, and gives how many scenes have gone unplayed.
fn play_out(drama: &mut Drama, points: &[String]) -> usize {
    for _ in 0..400 {
        if drama.has_ended() || cueing(drama).iter().all(|point| !points.contains(point)) {
            return drama.summary().unplayed;
        }
        drama.step(Seconds(1.0)).unwrap();
    }
    panic!("the cues of {points:?} never end");
}

/// Plays a story for up to so many seconds, and saves at every `stride` of them.
fn keeps_the_play(name: &str, seconds: usize, stride: usize) {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("stories").join(name);
    let story = callboard::load(if original.is_dir() { original } else { original.with_extension("ron") }).unwrap();
    let start = |story: &Story| Drama::new(story, 1, Mode::Timer).attended(Attendance::Nobody);
    let (mut live, mut same, mut copy) = (start(&story), start(&story), start(&edited(name)));
    let mut player = TestPlayer::new(Habit::Seeker, 1);
    for second in 1..=seconds {
        let now = live.now();
        if let Ok(mut seat) = live.player(None)
            && player.is_ready(now, seat.is_busy())
            && let Some(act) = player.decide(&seat.view())
        {
            seat.act(&act);
        }
        live.step(Seconds(1.0)).unwrap();
        if second % stride == 0 || live.has_ended() {
            let (save, moment) = (live.save(), format!("{name} at {}", live.now()));
            assert_eq!(copy.load(&save).unwrap()[1..], ["`an_understudy` is new, and is where it starts."], "{moment}");
            let saved_again = copy.save();
            assert_eq!(difference(&named(&save), &named(&saved_again)), None, "{moment}");
            let points = cueing(&live);
            if !points.is_empty() {
                assert_eq!(same.load(&save), Ok(Vec::new()), "{moment}");
                assert!(play_out(&mut copy, &points) <= play_out(&mut same, &points), "{moment}: {points:?}");
            }
        }
        if live.has_ended() {
            break;
        }
    }
}

/// For each story: its tests' module, its name, and how many seconds it is played for if it does not end sooner.
macro_rules! stories {
    ($($module:ident: $name:literal, $seconds:literal;)*) => {$(
        mod $module {
            #[test]
            fn keeps_the_play_now_and_then() {
                super::keeps_the_play($name, 90, 29);
            }

            #[test]
            #[ignore = "takes minutes, unless it is built with --release"]
            fn keeps_the_play_at_every_second() {
                super::keeps_the_play($name, $seconds, 1);
            }
        }
    )*};
}

stories! {
    arena: "arena", 600;
    drill: "drill", 600;
    granny: "granny", 600;
    haunt: "haunt", 3_600;
    haunt_scene: "haunt-scene", 600;
    marrow: "marrow", 600;
    party: "party", 600;
    starter: "starter", 600;
}
