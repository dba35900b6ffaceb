//! Play as plain lines: one command in, and its consequences out.

use std::io::{self, IsTerminal};

use callboard::HostView;
use callboard_runtime::{Passage, Tone};

use super::session::{Session, standing};
use crate::console::{self, Keyboard, say};
use crate::failure::Failure;

pub fn play(mut session: Session, mut keyboard: Keyboard) -> Result<(), Failure> {
    let mut shown = None;
    loop {
        session.sitting.news().iter().try_for_each(print)?;
        let view = session.sitting.player().view();
        let mind = view.host.filter(|_| !session.has_ended()).map(|host| (view.t, host));
        if mind != shown {
            mind.iter().try_for_each(|(_, host)| print_mind(host))?;
            shown = mind;
        }
        // A script is over when its story is, but a person may want to undo the ending.
        if session.has_ended() && !io::stdin().is_terminal() {
            return Ok(());
        }
        let Some(typed) = keyboard.ask()? else { return Ok(()) };
        session.enter(&typed)?;
    }
}

fn print(Passage { tone, text, .. }: &Passage) -> io::Result<()> {
    match tone {
        Tone::Command => Ok(()),
        Tone::Heading => say(&format!("\n{text}")),
        Tone::Entry => say(&format!("  {text}")),
        _ => say(text),
    }
}

fn print_mind(host: &HostView) -> io::Result<()> {
    say(&format!("Inside {} (anxiety {:.0}%):", host.name, host.anxiety * 100.0))?;
    let numbered = host.thoughts.iter().zip(1..);
    let rows =
        numbered.map(|(thought, number)| (format!("{number}"), format!("{}{}", thought.text, standing(thought))));
    console::list(&rows.collect::<Vec<_>>())
}
