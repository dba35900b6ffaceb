//! `callboard play`: a story by turns. Time passes only while a command is carried out.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};

use callboard::{Drama, Player, Transcript};

use crate::arguments::Play;
use crate::output::{self, Failure, printable};

/// No command is longer than this, in bytes.
const LINE_LIMIT: usize = 8_192;
/// Prose is hard to read in longer lines than this.
const WIDEST: usize = 96;

pub fn play(arguments: &Play) -> Result<(), Failure> {
    let story = output::load(&arguments.story)?;
    let seed = arguments.setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let mut drama = Drama::new(&story, seed, arguments.setup.director);
    let who = drama.player(None)?.view().who;
    let mut screen =
        Screen { transcript: Transcript::for_player(&drama, &who), is_interactive: io::stdin().is_terminal() };
    screen
        .say(&format!("{}\nSeed {seed}. Type `help` to see what you can do, and `quit` to stop.\n", story.title()))?;
    screen.finish_turn(&mut drama.player(None)?)?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    while !drama.has_ended() {
        screen.prompt()?;
        if !output::read_line(&mut input, &mut line, LINE_LIMIT)? {
            break;
        }
        let typed = String::from_utf8_lossy(&line);
        let (typed, mut player) = (typed.trim_start_matches('\u{feff}').trim(), drama.player(None)?);
        screen.echo(typed)?;
        match typed.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => break,
            "help" | "?" => screen.help(&player)?,
            _ => {
                screen.say(&player.command(typed).message)?;
                screen.finish_turn(&mut player)?;
            }
        }
    }
    Ok(())
}

struct Screen {
    transcript: Transcript,
    is_interactive: bool,
}

impl Screen {
    fn say(&self, text: &str) -> io::Result<()> {
        let text = printable(text);
        match text.as_str() {
            "" => Ok(()),
            _ if io::stdout().is_terminal() => {
                writeln!(io::stdout(), "{}", textwrap::fill(&text, textwrap::termwidth().min(WIDEST)))
            }
            _ => writeln!(io::stdout(), "{text}"),
        }
    }

    fn prompt(&self) -> io::Result<()> {
        if self.is_interactive {
            write!(io::stdout(), "\n> ")?;
        }
        io::stdout().flush()
    }

    /// A piped command is shown, so that the output reads as play.
    fn echo(&self, typed: &str) -> io::Result<()> {
        if self.is_interactive || typed.is_empty() { Ok(()) } else { self.say(&format!("\n> {typed}")) }
    }

    fn help(&self, player: &Player<'_>) -> io::Result<()> {
        let mut entries = player.help();
        entries.push(("quit".into(), "Stop playing.".into()));
        let width = entries.iter().map(|(usage, _)| usage.chars().count()).max().unwrap_or_default();
        entries.iter().try_for_each(|(usage, help)| self.say(&format!("  {usage:width$}  {help}")))
    }

    fn finish_turn(&mut self, player: &mut Player<'_>) -> io::Result<()> {
        let told: Vec<_> = player.finish_turn().iter().filter_map(|event| self.transcript.tell(event)).collect();
        told.iter().try_for_each(|words| self.say(words))
    }
}
