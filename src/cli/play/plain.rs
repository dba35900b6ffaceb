//! Play as plain lines: one command in, and its consequences out.

use std::io::{self, IsTerminal};

use callboard::{PossessedView, Story};
use callboard_play::{OperatorSession, PlaySession};
use callboard_runtime::narration::{self, Paragraph, Phrase, Tone};

use crate::console::{self, Keyboard, say};
use crate::failure::Failure;

/// A possessed mind is listed whenever it changes, and otherwise only after this many turns.
const TURNS_BETWEEN_REMINDERS: usize = 4;

pub fn play(mut session: PlaySession, mut keyboard: Keyboard) -> Result<(), Failure> {
    let mut shown = None;
    let mut turns_unshown = 0;
    loop {
        session.news().iter().try_for_each(print)?;
        let mind = session.player().view().possessed.filter(|_| !session.has_ended());
        turns_unshown += 1;
        if mind != shown || turns_unshown > TURNS_BETWEEN_REMINDERS {
            mind.iter().try_for_each(|possessed| print_mind(session.drama().story(), possessed))?;
            (shown, turns_unshown) = (mind, 0);
        }
        // A script is over when its story is, but a person may want to undo the ending.
        if session.has_ended() && !io::stdin().is_terminal() {
            return Ok(());
        }
        let Some(typed) = keyboard.ask(session.drama().story())? else { return Ok(()) };
        session.enter(&typed)?;
    }
}

pub fn operate(mut session: OperatorSession, mut keyboard: Keyboard) -> Result<(), Failure> {
    session.asks_to_confirm = io::stdin().is_terminal();
    loop {
        session.take_news().iter().try_for_each(print)?;
        let Some(typed) = (if session.has_ended() { None } else { keyboard.ask(session.story())? }) else {
            return Ok(());
        };
        session.enter(&typed)?;
    }
}

fn print(Paragraph { tone, text, .. }: &Paragraph) -> io::Result<()> {
    match tone {
        Tone::Command => Ok(()),
        Tone::Heading => say(&format!("\n{text}")),
        Tone::Entry => say(&format!("  {text}")),
        _ => say(text),
    }
}

fn print_mind(story: &Story, possessed: &PossessedView) -> io::Result<()> {
    let anxiety = &story.compiled().phrases.percent(possessed.anxiety);
    say(&story.word(Phrase::MindHeading { who: story.noun(&possessed.id), anxiety }))?;
    let numbered = possessed.thoughts.iter().zip(1..);
    let rows = numbered.map(|(thought, number)| (format!("{number}"), narration::thought(story.compiled(), thought)));
    console::list(&rows.collect::<Vec<_>>())
}
