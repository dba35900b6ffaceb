//! What looking ahead costs, and whether it can be believed.

mod agreement;
mod budget;
mod large_stories;
mod learning;
mod threads;
mod what_the_player_is_at;

use callboard::Story;

use crate::support::story;

/// So many people who wander about [`HOUSE`](crate::support::HOUSE), called `p0` and so on, and a player in the west room.
fn crowded(people: usize, sections: &str) -> Story {
    let person = |it: usize| format!(r#""p{it}": (like: "walker", starts: "{}"),"#, ["middle", "east"][it % 2]);
    story(&format!(
        r#"include: ["std:player", "std:directions"],
        kinds: {{"walker": (like: "character", mind: ["wander", "linger"], properties: {{"rank": 0}}, set: {{"intangible": true}})}},
        characters: {{"you": (player: true, starts: "west"), {}}}, {sections}"#,
        (0..people).map(person).collect::<String>()
    ))
}
