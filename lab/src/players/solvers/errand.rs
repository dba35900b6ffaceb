//! Acting on one hint.

use callboard_runtime::{Act, Hint, Reply, ReplyStatus, View};

use super::{Keyboard, verbs};
use crate::luck::Luck;
use crate::players::memory::Memory;
use crate::players::offers::{EXAMINE, GO, offered};

/// The chance that it tries a verb on what a hint pointed to, and then the chance that it tries another.
const TRIES_A_VERB: f64 = 0.7;
const TRIES_ANOTHER: f64 = 0.35;

#[derive(Clone, Debug)]
pub struct Errand {
    pub hint: Hint,
    /// What is still to do, the next last.
    phases: Vec<Phase>,
    /// The deed that the hint names has been accepted, and has not been seen to fail.
    is_deed_begun: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    GoToRoom,
    GoUp,
    /// Examines a thing, or goes up to a person.
    Attend,
    Deed,
    Guess {
        chance: f64,
    },
}

impl Errand {
    pub fn new(hint: &Hint) -> Self {
        use Phase::{Attend, Deed, GoToRoom, GoUp, Guess};
        let mut phases = if hint.act.is_some() || hint.command.is_some() {
            vec![Deed, GoToRoom, Deed, GoUp, Deed]
        } else {
            vec![GoToRoom, Attend, Guess { chance: TRIES_A_VERB }, Guess { chance: TRIES_ANOTHER }]
        };
        phases.reverse();
        Self { hint: hint.clone(), phases, is_deed_begun: false }
    }

    /// Whether it is for a deed that the hint names, and that is still to be done.
    pub fn has_deed_to_do(&self) -> bool {
        !self.is_deed_begun && self.phases.contains(&Phase::Deed)
    }

    /// The last command failed on the way.
    pub fn note_failure(&mut self) {
        self.is_deed_begun = false;
    }

    /// Gives its next command. False if it has none left.
    pub fn advance(&mut self, keyboard: &mut Keyboard<'_>, view: &View, memory: &mut Memory, luck: &mut Luck) -> bool {
        let hint = &self.hint;
        while let Some(phase) = self.phases.pop().filter(|_| !self.is_deed_begun) {
            let is_person = view.known.iter().any(|known| known.id == hint.toward && known.kind == "character");
            let act = match phase {
                Phase::GoToRoom => hint.room.as_ref().and_then(|room| offered(view, GO, room)),
                Phase::GoUp => offered(view, GO, &hint.toward),
                Phase::Attend if hint.room.as_ref() == Some(&hint.toward) => None,
                Phase::Attend if is_person => offered(view, GO, &hint.toward),
                Phase::Attend => offered(view, EXAMINE, &hint.toward).or_else(|| offered(view, GO, &hint.toward)),
                Phase::Guess { chance } if luck.share() < chance => {
                    verbs::after_a_hint(hint, view, &keyboard.help(), memory, luck)
                }
                Phase::Guess { .. } => return false,
                Phase::Deed => {
                    let reply = do_deed(keyboard, hint.command.as_deref(), hint.act.as_ref());
                    self.is_deed_begun = reply.status == ReplyStatus::Ok;
                    reply.actions.iter().filter(|_| self.is_deed_begun).for_each(|act| memory.note(act));
                    return true;
                }
            };
            if let Some(act) = act {
                memory.note(act);
                keyboard.act(act);
                return true;
            }
        }
        false
    }
}

/// Types the command. If it is asked which thing it means, it knows from the hint.
fn do_deed(keyboard: &mut Keyboard<'_>, command: Option<&str>, act: Option<&Act>) -> Reply {
    match (command.map(|command| keyboard.command(command)), act) {
        (Some(reply), Some(act)) if reply.status == ReplyStatus::Ambiguous => keyboard.act(act),
        (Some(reply), _) => reply,
        (None, act) => act.map(|act| keyboard.act(act)).unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use callboard_runtime::{Drama, Mode, NoLibrary, Source, Story};

    use super::*;
    use crate::luck::Purpose;

    const STORY: &str = r#"Story(format: 1, include: "std:player",
        plan: "
            #############
            #.....#.....#
            #..w..+.....#
            #.....#..e.B#
            #############
        ",
        legend: {"w": "west", "e": "east", "B": "bell"}, rooms: {"west": (), "east": ()}, things: {"bell": ()},
        characters: {"you": (player: true, starts: "west")}, variables: {"rung": false},
        verbs: {"ring": (takes: {"object": "thing"}, refuse: {"!near(me, object, 1.5)": "Too far."}, then: "rung = true")},
        plot: {"peal": (when: "rung", ending: true)},
    )"#;

    #[test]
    fn a_named_deed_is_done_though_its_thing_is_in_another_room() {
        let story = Story::compile(&Source::Text(STORY.into()), &NoLibrary).unwrap();
        let act = Act::new("ring").with("object", "bell");
        for (command, act) in [(Some("ring the bell".to_owned()), None), (None, Some(act))] {
            let mut hint = Hint::default();
            (hint.toward, hint.room, hint.command, hint.act) = ("bell".into(), Some("east".into()), command, act);
            let (mut drama, mut errand) = (Drama::new(&story, 1, Mode::None), Errand::new(&hint));
            let (mut memory, mut luck) = (Memory::default(), Luck::new(1, Purpose::Choices));
            let mut keyboard = drama.player(None).unwrap();
            let mut view = keyboard.view();
            while errand.advance(&mut keyboard, &view, &mut memory, &mut luck) {
                keyboard.finish_turn();
                view = keyboard.view();
            }
            drama.step(callboard_runtime::Seconds(1.0)).unwrap();
            assert!(drama.summary().completed);
        }
    }
}
