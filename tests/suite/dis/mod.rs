//! The link to an exercise that speaks DIS. `tests/python/test_dis.py` holds it to another program's packets.

mod command;
mod mapping;
pub mod packets;
mod unwanted;

use std::time::Duration;

use callboard::{Drama, Mode, Seconds, Story};
use callboard_dis::Gateway;
use packets::{Id, State};

use crate::support::story;

const ANN: Id = [1, 2, 1];
const BO: Id = [1, 2, 2];
const GUARD: Id = [1, 20, 1];

const CAST: &str = r#"
    kinds: {"character": (properties: {"shots": 0, "hits": 0, "health": 90, "hostile": false})},
    characters: {
        "ann": (starts: "west", hosted: true), "bo": (starts: "west", hosted: true),
        "guard": (starts: "east", set: {"hostile": true}),
    },
    variables: {"mood": (starts: 0, accepts: "it < 10"), "alarm": false, "shots": 0, "blasts": 0, "chosen": "nobody"},
    signals: ["shot", "blast", "guard_hit"],
    rules: {
        "shot": (on: "shot", then: "shots += 1"), "blast": (on: "blast", then: "blasts += 1"),
        "hit": (on: "guard_hit", then: "guard.health -= 45"),
    },
"#;

const MAPPING: &str = r#"dis: (
    application: 20, origin: (latitude: 0, longitude: 0),
    tracks: {"ann": (marking: "Ann"), "bo": (entity: (1, 2, 2))},
    publishes: {"guard": (number: 1, posture: "if alarm { 4 } else { 1 }")},
    fire: (signal: "shot", counts: "shots"), detonation: (signal: "blast"),
    hits: {"guard": (signal: "guard_hit", counts: "hits")},
    data: {"mood": 1, "alarm": 2},
)"#;

fn range_story() -> Story {
    story(&format!("{CAST} {MAPPING}"))
}

fn ann_at(spot: [f64; 2]) -> State {
    State { entity: ANN, marking: "ANN", spot, ..State::default() }
}

/// A drama behind a gateway, whose wall clock keeps to the story's.
struct Range {
    drama: Drama,
    gateway: Gateway,
    now: Duration,
}

impl Range {
    fn of(story: &Story) -> Self {
        Self { drama: Drama::new(story, 1, Mode::None), gateway: Gateway::default(), now: Duration::ZERO }
    }

    fn new() -> Self {
        Self::of(&range_story())
    }

    fn hear(&mut self, datagram: &[u8]) -> &mut Self {
        self.gateway.receive(&mut self.drama, datagram, self.now);
        self.run(0.1)
    }

    fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.gateway.place_people(&mut self.drama, self.now);
            self.drama.step(Seconds(0.1)).unwrap();
            self.now += Duration::from_millis(100);
        }
        self.gateway.place_people(&mut self.drama, self.now);
        self
    }

    fn sent(&mut self) -> Vec<Vec<u8>> {
        self.gateway.outgoing(&self.drama, self.now)
    }

    fn spot_of(&self, id: &str) -> Option<[f64; 2]> {
        let pose = self.drama.frame().characters.into_iter().find(|pose| pose.id == id)?;
        Some([pose.position[0], pose.position[1]])
    }

    fn get(&self, name: &str) -> serde_json::Value {
        name.split_once('.')
            .map_or_else(|| self.drama.get(name), |(of, name)| self.drama.get_property(of, name))
            .unwrap()
    }
}
