//! Play on the whole screen.

mod keys;
mod layout;
mod panels;
mod prompt;
mod terminal;
#[cfg(test)]
mod tests;
mod transcript;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use callboard::{Error, Seconds};
use callboard_play::PlaySession;
use callboard_runtime::narration::{Paragraph, Phrase, Tone};
use ratatui::crossterm::event::Event;

use crate::console::say;
use crate::failure::Failure;
use prompt::Prompt;
use terminal::{Borrowed, Input};
use transcript::Scroll;

/// The most story time that passes between two frames, so that a stopped process does not skip a scene.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// A session, and how it is being looked at.
struct Screen {
    session: PlaySession,
    prompt: Prompt,
    scroll: Scroll,
    has_colour: bool,
}

pub fn play(session: PlaySession) -> Result<(), Failure> {
    let mut screen = Screen::new(session, std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));
    screen.run(&mut Borrowed::take()?)?;
    let drama = screen.session.drama();
    let farewell =
        Phrase::ScreenFarewell { title: drama.story().title(), seed: &drama.seed().to_string(), time: drama.now() };
    // After a hang-up there is nobody to tell.
    let _ = say(&drama.story().word(farewell));
    Ok(())
}

impl Screen {
    fn new(mut session: PlaySession, has_colour: bool) -> Self {
        session.write([Paragraph::new(Tone::Aside, session.word(Phrase::ScreenWelcome))]);
        Self { session, prompt: Prompt::default(), scroll: Scroll::default(), has_colour }
    }

    #[expect(clippy::disallowed_methods, reason = "real time is the one thing that follows the clock")]
    fn run(&mut self, terminal: &mut Borrowed) -> Result<(), Failure> {
        let mut is_stale = true;
        loop {
            let began = Instant::now();
            if is_stale {
                terminal.draw(|frame| self.draw(frame))?;
            }
            let input = terminal.next();
            is_stale = self.is_running() || !matches!(input, Input::Nothing);
            if self.is_running() {
                self.pass(Seconds(began.elapsed().min(LONGEST_FRAME).as_secs_f64()))?;
            }
            let flow = match input {
                Input::Event(Event::Key(key)) => self.press(key)?,
                Input::Stop => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    fn pass(&mut self, time: Seconds) -> Result<(), Error> {
        self.scroll.show_from(self.session.log().len());
        self.session.pass(time).map(drop)
    }

    /// Even in real time, the story waits for someone who is reading back.
    fn is_running(&self) -> bool {
        self.session.is_real_time && !self.session.has_ended() && !self.scroll.has_more()
    }
}
