//! Typed English, from its meaning to its effect.

mod any_text;
mod conventions;
mod names;
mod paper;
mod scenery;
mod several;
mod spoken;
mod writing;

use std::sync::LazyLock;

use callboard::{Mode, Reply, ReplyStatus, Story};

use crate::support::Play;

static ARENA: LazyLock<Story> = LazyLock::new(|| callboard::load("arena").unwrap());
static HAUNT: LazyLock<Story> = LazyLock::new(|| callboard::load("haunt-scene").unwrap());

fn opened(story: &Story) -> Play {
    let mut play = Play::new(story, 1, Mode::None);
    play.run(1.0);
    play
}

fn arena() -> Play {
    opened(&ARENA)
}

fn haunt() -> Play {
    opened(&HAUNT)
}

/// A reply's actions, as in `shoot(instrument=chaingun, object=baron)`.
fn acts(reply: &Reply) -> Vec<String> {
    let act = |act: &callboard::Act| {
        let roles: Vec<_> = act.roles.iter().map(|(role, id)| format!("{role}={id}")).collect();
        format!("{}({})", act.verb, roles.join(", "))
    };
    reply.actions.iter().map(act).collect()
}

/// What these tests ask of a play.
trait Typing {
    fn parse(&mut self, text: &str) -> Reply;

    /// Gives a command that need not be accepted.
    fn reply_to(&mut self, text: &str) -> Reply;

    /// The actions of a command that must be acceptable.
    fn meaning(&mut self, text: &str) -> Vec<String> {
        let reply = self.parse(text);
        assert_eq!(reply.status, ReplyStatus::Ok, "`{text}`: {}", reply.message);
        acts(&reply)
    }

    /// The reply to a command that must be refused.
    fn refusal(&mut self, text: &str) -> String {
        let reply = self.reply_to(text);
        assert_eq!(reply.status, ReplyStatus::Refused, "`{text}`: {}", reply.message);
        reply.message
    }

    /// How many narrations so far contain some words.
    fn times_told(&self, words: &str) -> usize;

    fn distance_to(&mut self, id: &str) -> f64;
}

impl Typing for Play {
    fn parse(&mut self, text: &str) -> Reply {
        self.drama.player(None).unwrap().parse(text)
    }

    fn reply_to(&mut self, text: &str) -> Reply {
        self.drama.player(None).unwrap().command(text)
    }

    fn times_told(&self, words: &str) -> usize {
        self.each("narration", "text").iter().filter(|text| text.contains(words)).count()
    }

    fn distance_to(&mut self, id: &str) -> f64 {
        let view = self.drama.player(None).unwrap().view();
        view.known.iter().find(|known| known.id == id).and_then(|known| known.distance).expect("it is in sight")
    }
}
