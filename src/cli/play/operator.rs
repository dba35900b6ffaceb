//! Play for a story with no player: the person at the keyboard is its operator.

use callboard::{Control, Drama, Seconds, Transcript};

use super::session::{explanation, first_word, waiting_time};
use crate::console::{self, Keyboard, say};
use crate::failure::Failure;

/// How long passes after a control, and on `wait`.
const TURN: Seconds = Seconds(8.0);
/// A group with more controls than this is listed only when asked for.
const LONG_GROUP: usize = 12;

pub fn play(mut drama: Drama, mut keyboard: Keyboard) -> Result<(), Failure> {
    let (controls, mut transcript) = (drama.story().controls(), Transcript::for_operator(&drama));
    say("You are the operator. Time passes when you use a control or `wait`.")?;
    let mut time = Seconds(0.0);
    loop {
        for event in drama.step(time)? {
            transcript.tell(&event).map_or(Ok(()), |words| say(&format!("{:>5}  {words}", event.t)))?;
        }
        let Some(typed) = (if drama.has_ended() { None } else { keyboard.ask()? }) else { return Ok(()) };
        time = obey(&typed, &controls, &mut drama)?;
    }
}

/// Gives how long should pass.
fn obey(typed: &str, controls: &[Control], drama: &mut Drama) -> Result<Seconds, Failure> {
    let (word, rest) = first_word(typed);
    let exact = controls.iter().find(|control| names(control).any(|name| name == simplified(typed)));
    match (exact, word.as_str()) {
        (Some(control), _) => return press(control, drama),
        (_, "" | "wait" | "z") if rest.is_empty() => return Ok(TURN),
        (_, "wait" | "z") => match waiting_time(rest) {
            Ok(time) => return Ok(time),
            Err(why) => say(&why)?,
        },
        (_, "help" | "?") => help(controls, rest)?,
        (_, "why") => say(&explanation(drama, rest))?,
        _ => match search(controls, typed)[..] {
            [] => say("No control is called that. Type `help` to see them.")?,
            // A long list is there to be searched. Any other control must be named in full, since it may be drastic.
            [only] if controls.iter().filter(|other| other.group == only.group).count() > LONG_GROUP => {
                return press(only, drama);
            }
            ref several => {
                say("Type the name or key of the one that you mean:")?;
                list(several)?;
            }
        },
    }
    Ok(Seconds(0.0))
}

fn press(control: &Control, drama: &mut Drama) -> Result<Seconds, Failure> {
    say(&format!("[{}]", control.label))?;
    drama.control(&control.id)?;
    Ok(TURN)
}

/// In lower case, as words with single spaces.
fn simplified(text: &str) -> String {
    let plain = text.to_lowercase().replace(['\'', '\u{2019}'], "");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn names(control: &Control) -> impl Iterator<Item = String> {
    [&control.id, &control.label]
        .into_iter()
        .chain(&control.key)
        .map(|name| simplified(name))
        .filter(|name| !name.is_empty())
}

/// The controls whose names or group hold every one of the words.
fn search<'c>(controls: &'c [Control], words: &str) -> Vec<&'c Control> {
    let words = simplified(words);
    let matches = |control: &&Control| {
        let text = names(control).chain([simplified(&control.group)]).collect::<Vec<_>>().join(" ");
        !words.is_empty() && words.split(' ').all(|word| text.split(' ').any(|known| known == word))
    };
    controls.iter().filter(matches).collect()
}

fn list(controls: &[&Control]) -> std::io::Result<()> {
    let entry = |control: &&Control| {
        let key = control.key.as_ref().map(|key| format!(" ({key})")).unwrap_or_default();
        (format!("{}{key}", control.id), control.label.clone())
    };
    console::list(&controls.iter().map(entry).collect::<Vec<_>>())
}

fn help(controls: &[Control], topic: &str) -> std::io::Result<()> {
    if !topic.is_empty() {
        let found = search(controls, topic);
        return if found.is_empty() { say("No control has those words.") } else { list(&found) };
    }
    for group in controls.chunk_by(|one, other| one.group == other.group) {
        say(&group[0].group)?;
        if group.len() > LONG_GROUP {
            say(&format!(
                "  {} of them: type `help {}`, or any of a control's words.",
                group.len(),
                group[0].group.to_lowercase()
            ))?;
        } else {
            list(&group.iter().collect::<Vec<_>>())?;
        }
    }
    say("And")?;
    let others = [
        ("wait [TIME]", "Let time pass."),
        ("why NAME", "Show a character's options, or a plot point's preconditions."),
        ("quit", "Stop."),
    ];
    console::list(&others.map(|(usage, help)| (usage.to_owned(), help.to_owned())))
}
