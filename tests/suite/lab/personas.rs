//! The personas. This file shows how the held-out ones play, so whoever works on the director should not read it.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::{Desk, mean, number, of_type};

/// Things to see, two people, and a bell that would have to be rung a thousand times to end the story.
const GALLERY: &str = r#"
    include: ["std:player"],
    variables: {"rings": 0},
    characters: {"you": (player: true, starts: "west"), "ann": (starts: "middle"), "bob": (starts: "middle")},
    things: {"vase": (starts: "west"), "bust": (starts: "middle"), "urn": (starts: "east")},
    verbs: {"ring": (then: "rings = rings + 1"), "tap": (takes: {"object": "thing"}, steps: "wait(1)")},
    plot: {"rung": (when: "rings >= 1000", ending: true)},
"#;
const NUDGE: &str = r#"rules: {"nudge": (every: "20s", then: "entice(player, urn, `The urn gleams.`)")},"#;

/// The commands of one run.
#[derive(Debug, PartialEq)]
struct Commands(Vec<Value>);

impl Commands {
    fn of(desk: &Desk, player: &str) -> Self {
        let events = desk.events(&format!("run s.ron --director none --for 20m --player {player}"));
        Self(of_type(&events, "command").cloned().collect())
    }

    /// The commands of a run, which a second run must match.
    fn repeatable(desk: &Desk, player: &str) -> Self {
        let commands = Self::of(desk, player);
        assert_eq!(commands, Self::of(desk, player), "{player}");
        commands
    }

    fn targets(&self, verb: &str) -> Vec<&str> {
        let uses = self.0.iter().filter(|command| command["verb"] == verb);
        uses.filter_map(|command| command["roles"].as_object()?.values().next()?.as_str()).collect()
    }

    fn different_targets(&self, verb: &str) -> BTreeSet<&str> {
        self.targets(verb).into_iter().collect()
    }

    fn gaps(&self) -> Vec<f64> {
        self.0.windows(2).map(|pair| number(&pair[1]["t"]) - number(&pair[0]["t"])).collect()
    }

    /// The mean of the last five gaps over that of the first five.
    fn slowing(&self) -> f64 {
        mean(self.gaps().into_iter().rev().take(5)) / mean(self.gaps().into_iter().take(5))
    }
}

#[test]
fn each_persona_plays_the_same_every_time_and_as_its_name_says() {
    let desk = Desk::with(GALLERY);
    let play = |player| Commands::repeatable(&desk, player);

    let tourist = play("tourist");
    assert!(tourist.different_targets("examine").is_superset(&["vase", "bust", "urn"].into()), "{tourist:?}");
    assert!(tourist.gaps().iter().all(|&gap| gap >= 10.0));

    let stalker = play("stalker");
    assert_eq!(stalker.different_targets("follow").len(), 1, "{stalker:?}");

    let nudged = Desk::with(&format!("{GALLERY}{NUDGE}"));
    assert_eq!(Commands::of(&nudged, "tourist --hints 1").targets("go"), tourist.targets("go"));
    assert_eq!(Commands::of(&nudged, "stalker --hints 1").targets("go"), stalker.targets("go"));

    let gaps = play("multitasker").gaps();
    let absences = gaps.iter().filter(|&&gap| gap >= 60.0).count();
    assert!(absences >= 3 && gaps.iter().filter(|&&gap| gap < 15.0).count() > 2 * absences, "{gaps:?}");

    assert!(play("magpie").slowing() > 3.0);

    let homebody = play("homebody");
    assert!(homebody.slowing() < 0.7 && homebody.targets("go")[..2] == ["middle", "west"], "{homebody:?}");

    let gaps = play("gambler").gaps();
    let before_sulks: Vec<_> = gaps.windows(2).filter(|pair| pair[1] >= 35.0).map(|pair| pair[0]).collect();
    assert!(before_sulks.len() >= 3 && mean(before_sulks.into_iter()) < 7.0, "{gaps:?}");

    // No whim ever types `look`, so each one comes from the walkthrough.
    fs::write(desk.path("w.walk"), "look\n".repeat(30)).unwrap();
    let peeker = play("peeker:w.walk");
    let looks: Vec<_> = peeker.0.iter().map(|command| command["verb"] == "look").collect();
    let peeks: Vec<_> = looks.split(|is_look| !is_look).map(<[bool]>::len).filter(|&lines| lines > 0).collect();
    assert!(!looks[0] && peeks == [2, 4, 6, 8, 10], "{peeks:?}");

    let lines = ["vase", "ann", "bob", "bust", "urn"].repeat(4);
    let walk: String = lines.iter().flat_map(|name| ["go to ", *name, "\n"]).collect();
    fs::write(desk.path("w.walk"), format!("go to the middle\ngo to the east\n{walk}ring\n")).unwrap();
    desk.write_story(&GALLERY.replace("1000", "1"));
    let (skimmer, typist) = (play("skimmer:w.walk"), play("typist:w.walk"));
    assert!(skimmer.0.len() > typist.0.len() && skimmer.0.last().unwrap()["verb"] == "ring", "{skimmer:?}");
}

#[test]
fn each_held_out_persona_plays_the_same_every_time_and_as_its_name_says() {
    let desk = Desk::with(GALLERY);
    let play = |player| Commands::repeatable(&desk, player);

    let surveyor = play("surveyor");
    assert!(surveyor.0[..2].iter().all(|command| command["verb"] == "go"), "{surveyor:?}");
    assert_eq!(surveyor.targets("go")[..4], ["middle", "east", "middle", "west"]);
    assert!(surveyor.different_targets("examine").is_superset(&["vase", "bust", "urn"].into()), "{surveyor:?}");

    let gossip = play("gossip");
    assert_eq!(gossip.different_targets("examine"), ["ann", "bob"].into());
    assert!(gossip.targets("tap").is_empty() && gossip.different_targets("go").is_superset(&["ann", "bob"].into()));

    let tinkerer = play("tinkerer");
    assert_eq!(tinkerer.different_targets("examine"), ["vase", "bust", "urn"].into());
    assert_eq!(tinkerer.targets("tap")[..6], tinkerer.targets("examine")[..6]);

    fs::write(desk.path("w.walk"), format!("{}ring\n", "look\n".repeat(30))).unwrap();
    desk.write_story(&GALLERY.replace("1000", "1"));
    let crammer = play("crammer:w.walk");
    let gaps = crammer.gaps();
    let studies = gaps.iter().filter(|&&gap| gap >= 16.0).count();
    assert!(studies >= 4 && gaps.len() > 2 * studies, "{gaps:?}");
    assert!(!crammer.targets("go").is_empty() && crammer.0.last().unwrap()["verb"] == "ring", "{crammer:?}");
}
