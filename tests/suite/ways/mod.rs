//! Ways: finding them, directing along them, and leaving alone a player who is on one.

mod closing;
mod compound_points;
mod directing;
mod finding;
mod forks;
mod full_sized;
mod gatherings;
mod getting_about;
mod guiding;
mod keeping_apart;
mod leading;
mod losing;
mod player_model;
mod sending;
mod several_players;
mod several_points;
mod the_cast;
mod tracked_bodies;
mod untuned;

use std::path::PathBuf;

use callboard::{Mode, Story};
use serde_json::Value;

use crate::support::{Play, story};

const DIRECTORS: [Mode; 2] = [Mode::Timer, Mode::Predictive];

/// A player in the west room, who can take things, with the standard directions.
const TAKER: &str = r#"
    include: ["std:player", "std:directions"],
    verbs: {
        "take": (takes: {"object": "thing"}, refuse: {"holder(object) != nobody": "It is taken."}, steps: ["walk_to(object)", "give(object, me)"]),
        VERBS
    },
    characters: {"pat": (player: true, starts: "west"), CHARACTERS},
"#;

/// A story set in the usual house, with more `verbs` and `characters` than [`TAKER`] has.
fn puzzle(verbs: &str, characters: &str, sections: &str) -> Story {
    story(&(TAKER.replace("VERBS", verbs).replace("CHARACTERS", characters) + sections))
}

fn path_of(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", file].iter().collect()
}

fn load(file: &str) -> Story {
    callboard::load(path_of(file)).unwrap_or_else(|error| panic!("{error}"))
}

fn case(name: &str, director: Mode) -> Play {
    Play::new(&load(&format!("cases/director/{name}.ron")), 1, director)
}

impl Play {
    /// The steps of the way to a point, in words and without its waits.
    fn way_to(&self, point: &str) -> Option<Vec<String>> {
        let steps = self.drama.why(point).unwrap().way?;
        Some(steps.into_iter().map(|step| step.text).filter(|text| text != "wait").collect())
    }

    /// The hints that have been shown.
    fn hints(&self) -> Vec<&Value> {
        self.all("narration").into_iter().filter(|event| !event["toward"].is_null()).collect()
    }
}
