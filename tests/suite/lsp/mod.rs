//! `callboard lsp`, through a small client that speaks to the real command.

mod abuse;
mod editor;
mod mistakes;
mod reading;
mod renaming;

use editor::Editor;

const STORY: &str = r#"Story(
    format: 1,
    title: "Dusk",
    include: ["parts/cast.ron", "rules.rhai", "talk.yarn"],
    plan: "h.+.y",
    legend: {"h": "hall", "y": "yard"},
    rooms: {"hall": (), "yard": ()},
    kinds: {"lamp": (like: "thing", properties: {"lit": false})},
    things: {
        // It never goes out.
        "lantern": (name: "the 🕯 light", like: "lamp", starts: "hall", set: {"lit": true}),
    },
    facts: {"road_is_shut": "The road is shut."},
    verbs: {"rub": (takes: {"object": "thing"}, then: "tell(me, `{object} gleams.`)")},
    plot: {
        "dusk": (when: "is_bright(hall)", then: "narrate(`🕯 {lantern} burns.`); learn(player, road_is_shut)"),
        "night": (after: "dusk", when: "coins > 2", ending: true),
    },
)
"#;
const CAST: &str = r#"(
    characters: {
        "ada": (starts: "hall"),
        "guest": (player: true, starts: "hall"),
    },
)
"#;
const RULES: &str = "// Whether the lantern lights a room.
fn is_bright(place) {
    at(lantern, place) && lantern.lit
}

fn pay(who) { tell(who, `Paid.`) }
";
const TALK: &str = "title: Ada
---
<<declare $coins = 0>>
Ada: Good evening.
<<jump Fare>>
===
title: Fare
with: ada
ask: road_is_shut
---
<<set $coins += 3>>
<<pay you>>
Ada: That makes {$coins}.
===
";
const WALK: &str = "wait 1\n? reached(dusk) # It is lit.\ntalk to ada\n? reached(night)\n";

/// An editor on a small story of five files, none of them open.
fn dusk() -> Editor {
    let files = [("story.ron", STORY), ("parts/cast.ron", CAST), ("rules.rhai", RULES), ("talk.yarn", TALK)];
    Editor::on(files.into_iter().chain([("story.walk", WALK)]))
}
