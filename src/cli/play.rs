//! `callboard play`: a story by turns. Time passes only while a command is carried out.

use std::hash::{BuildHasher, RandomState};
use std::io;

use callboard::{Attendance, Drama, Player, ThoughtView, Transcript};

use crate::arguments::Play;
use crate::console::{self, say};
use crate::output::{self, Failure};

pub fn play(arguments: &Play) -> Result<(), Failure> {
    let story = output::load(&arguments.story)?;
    let seed = arguments.setup.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let mut drama = Drama::new(&story, seed, arguments.setup.director).attended(Attendance::Person);
    say(story.title())?;
    say(&format!("Seed {seed}. Type `help` to see what you can do, and `quit` to stop.\n"))?;
    let Some(who) = story.players().into_iter().next() else { return crate::operate::operate(drama) };
    let mut transcript = Transcript::for_player(&drama, &who);
    finish_turn(&mut drama.player(None)?, &mut transcript)?;
    while let Some(typed) = if drama.has_ended() { None } else { console::ask()? } {
        let (word, rest) = typed.split_once(' ').unwrap_or((&typed, ""));
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => {}
            ("help" | "?", "") => help(&drama.player(None)?)?,
            ("hint", "") => {
                say(drama.hints().first().map_or("The story has no hint to give just now.", String::as_str))?
            }
            ("why", about) => why(&drama, about)?,
            _ => {
                let mut player = drama.player(None)?;
                say(&player.command(&typed).message)?;
                finish_turn(&mut player, &mut transcript)?;
            }
        }
    }
    Ok(())
}

pub fn why(drama: &Drama, about: &str) -> io::Result<()> {
    let about = about.trim();
    match drama.why(about).or_else(|_| drama.why(&about.to_lowercase().replace(' ', "_"))) {
        Ok(why) => say(&why.text),
        Err(_) => {
            let overview = drama.overview();
            let names: Vec<_> = overview.characters.into_iter().map(|character| character.id).collect();
            say(&format!("Type `why` and then a plot point, or one of: {}.", names.join(", ")))
        }
    }
}

fn help(player: &Player<'_>) -> io::Result<()> {
    let mut entries = player.help();
    entries.push(("hint".into(), "Ask what to do next.".into()));
    entries.push(("why NAME".into(), "Look behind the scenes, at a character's options or a plot point.".into()));
    entries.push(("quit".into(), "Stop playing.".into()));
    console::list(&entries)
}

fn finish_turn(player: &mut Player<'_>, transcript: &mut Transcript) -> io::Result<()> {
    player.finish_turn().iter().filter_map(|event| transcript.tell(event)).try_for_each(|words| say(&words))?;
    let Some(host) = player.view().host else { return Ok(()) };
    say(&format!("Inside {} (anxiety {:.0}%):", host.name, host.anxiety * 100.0))?;
    let line = |(index, thought): (usize, &ThoughtView)| {
        let note = if thought.running {
            " (doing this)"
        } else if thought.can_tip {
            ""
        } else {
            " (will not be moved)"
        };
        ((index + 1).to_string(), format!("{}{note}", thought.text))
    };
    console::list(&host.thoughts.iter().enumerate().map(line).collect::<Vec<_>>())
}
