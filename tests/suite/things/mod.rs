//! `std:things`: what players and characters can do with things, and how the director helps with it.

mod directing;
mod handling;
mod invariants;

use callboard::{Mode, ReplyStatus, Story};

use crate::support::{Play, story};

fn pawnshop() -> Story {
    callboard::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stories/pawnshop.ron")).unwrap()
}

/// The usual house, with Ada in the west room, and these things, other characters and further sections.
fn house(things: &str, characters: &str, sections: &str) -> Play {
    let story = story(&format!(
        r#"include: ["std:things", "std:directions"], things: {{{things}}},
        characters: {{"ada": (player: true, starts: "west"), {characters}}}, {sections}"#
    ));
    Play::new(&story, 1, Mode::None)
}

impl Play {
    /// What the player reads after a command, whether it is carried out or refused.
    fn answer_to(&mut self, text: &str) -> String {
        let reply = self.drama.player(None).unwrap().parse(text);
        if reply.status != ReplyStatus::Ok {
            return reply.message;
        }
        self.events.clear();
        self.command(text).each("narration", "text").join(" ")
    }

    fn assert_answers(&mut self, exchanges: &[(&str, &str)]) {
        for (typed, expected) in exchanges {
            let answer = self.answer_to(typed);
            assert!(answer.contains(expected), "`{typed}` gave: {answer}");
        }
    }

    fn holder_of(&self, thing: &str) -> Option<String> {
        self.drama.overview().things.into_iter().find(|it| it.id == thing).unwrap().holder
    }
}
