//! Play as plain lines: one command in, and its consequences out.

use std::io::{self, IsTerminal};

use callboard::{PossessedView, Story};
use callboard_play::{OperatorSession, PlaySession};
use callboard_runtime::narration::{self, Paragraph, Phrase, Tone};

use crate::console::{self, Keyboard, say};
use crate::failure::Failure;

pub fn play(mut session: PlaySession, mut keyboard: Keyboard) -> Result<(), Failure> {
    let mut shown = None;
    loop {
        session.news().iter().try_for_each(print)?;
        let view = session.player().view();
        let mind = view.possessed.filter(|_| !session.has_ended()).map(|possessed| (view.t, possessed));
        if mind != shown {
            mind.iter().try_for_each(|(_, possessed)| print_mind(session.drama().story(), possessed))?;
            shown = mind;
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
