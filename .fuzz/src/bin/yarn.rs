//! The Yarn reader, and the playing of whatever it accepts.

#![no_main]

use callboard_fuzz::Files;
use callboard_runtime::{Drama, Mode, Seconds};

/// A story whose characters, things and facts a script can name.
const STORY: &str = r#"Story(format: 1, include: ["std:player", "talk.yarn"], plan: "h...", legend: {"h": "hall"},
    rooms: {"hall": ()}, things: {"bell": (starts: "hall")}, facts: {"late": "It is late."}, variables: {"coins": 0},
    characters: {"guest": (player: true, starts: "hall"), "ida": (starts: "hall")},
    plot: {"scene": (then: "direct(ida, play_with(player, Start))")})"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A script with a `with` header is meant for a story.
    let is_alone = !input.windows(5).any(|word| word == b"with:");
    let files = if is_alone { Files::split("a.yarn", input) } else { Files::pair("story.ron", STORY.as_bytes(), input) };
    if files.check().world.is_none() {
        return;
    }
    let mut drama = Drama::new(&files.compile(), 1, Mode::None);
    for &byte in input.iter().rev().take(4) {
        drama.step(Seconds(5.0)).expect("the step is short");
        let mut player = drama.player(None).expect("both stories have a player");
        let count = player.view().choices.len().max(1);
        player.choose(1 + usize::from(byte) % count);
    }
    drama.load(&drama.save()).expect("its own save loads");
});
