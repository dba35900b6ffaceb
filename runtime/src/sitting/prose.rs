//! A turn's events as passages, with comings and goings gathered into sentences.

use callboard_model::{Event, EventKind, capitalised, listed};
use serde::{Deserialize, Serialize};

use crate::transcript::{Movement, Transcript};

/// A paragraph of what a player reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// What sort of paragraph it is.
    pub tone: Tone,
    /// All of it, as plain text.
    pub text: String,
    /// The name that it opens with, if it is speech.
    pub speaker: Option<String>,
}

/// The sorts of [`Passage`], which a front end may set differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tone {
    /// What the player typed.
    Command,
    /// What happens, and how things look.
    Narration,
    /// A line that the player hears.
    Speech,
    /// Someone comes or goes.
    Movement,
    /// A voice that cannot be made out.
    Muffled,
    /// Something that the player learns.
    Clue,
    /// A push on a thought, and how it was taken.
    Thought,
    /// Words from outside the story.
    Aside,
    /// The title of what follows.
    Heading,
    /// A row of a list: a label, two or more spaces, and its text.
    Entry,
}

impl Passage {
    /// A passage that nobody speaks.
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), speaker: None }
    }

    /// Rows of a list, with their labels padded to one width.
    pub fn entries(rows: &[(String, String)]) -> Vec<Self> {
        let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or_default();
        rows.iter().map(|(label, text)| Self::new(Tone::Entry, format!("{label:width$}  {text}"))).collect()
    }
}

/// What a player's transcript makes of some events, which must follow on from the last that it was given.
pub fn passages(transcript: &mut Transcript, events: &[Event]) -> Vec<Passage> {
    let (mut passages, mut movements) = (Vec::new(), Vec::new());
    for event in events {
        let movement = transcript.movement(event);
        let Some(text) = transcript.tell(event) else { continue };
        if let Some(movement) = movement {
            add(&mut movements, movement);
            continue;
        }
        passages.extend(gathered(&std::mem::take(&mut movements)));
        let speaker = match &event.kind {
            EventKind::Say { who, .. } => Some(capitalised(transcript.name(who))),
            _ => None,
        };
        passages.push(Passage { tone: tone(&event.kind), text, speaker });
    }
    passages.extend(gathered(&movements));
    passages
}

fn tone(kind: &EventKind) -> Tone {
    match kind {
        EventKind::Say { .. } => Tone::Speech,
        EventKind::Muffled { .. } => Tone::Muffled,
        EventKind::Learn { .. } => Tone::Clue,
        EventKind::Tip { .. } => Tone::Thought,
        EventKind::Ending { .. } => Tone::Heading,
        _ => Tone::Narration,
    }
}

/// Someone who leaves for a room just ahead of the player is their company.
fn add(movements: &mut Vec<Movement>, mut movement: Movement) {
    if let Movement::Own { to, with } = &mut movement
        && let Some(Movement::Leaves { who, .. }) =
            movements.pop_if(|last| matches!(last, Movement::Leaves { to: same, .. } if same == to))
    {
        *with = Some(who);
    }
    movements.push(movement);
}

/// One paragraph for a run of movements, with a sentence for each stretch that goes one way. Those who come and go
/// in the middle of the player's own walk are only passed.
fn gathered(movements: &[Movement]) -> Option<Passage> {
    let go_together = |one: &&Movement, next: &&Movement| match (one, next) {
        (Movement::Own { with, .. }, Movement::Own { with: same, .. }) => with == same,
        (Movement::Arrives { from, .. }, Movement::Arrives { from: same, .. }) => from == same,
        (Movement::Leaves { to, .. }, Movement::Leaves { to: same, .. }) => to == same,
        _ => false,
    };
    let is_own = |movement: &Movement| matches!(movement, Movement::Own { .. });
    let start = movements.iter().position(is_own).unwrap_or_default();
    let end = movements.iter().rposition(is_own).map_or(0, |last| last + 1);
    let (walk, passed): (Vec<_>, Vec<_>) = movements[start..end].iter().partition(|movement| is_own(movement));
    let told = |part: Vec<&Movement>| part.chunk_by(go_together).filter_map(sentence).collect::<Vec<_>>();
    let mut sentences = [told(movements[..start].iter().collect()), told(walk)].concat();
    if !passed.is_empty() {
        sentences.push(format!("On the way you pass {}.", listed(&names(&passed), "and")));
    }
    sentences.extend(told(movements[end..].iter().collect()));
    (!sentences.is_empty()).then(|| Passage::new(Tone::Movement, sentences.join(" ")))
}

/// Who moves or, for the player, where to. Each is named once.
fn names<'a>(movements: &[&'a Movement]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for movement in movements {
        let (Movement::Own { to: name, .. } | Movement::Arrives { who: name, .. } | Movement::Leaves { who: name, .. }) =
            movement;
        names.extend(Some(name.as_str()).filter(|name| !names.contains(name)));
    }
    names
}

fn sentence(stretch: &[&Movement]) -> Option<String> {
    let mut names = names(stretch);
    let (all, s) = (listed(&names, "and"), if names.len() == 1 { "s" } else { "" });
    Some(capitalised(&match stretch.last()? {
        Movement::Own { to, with } => {
            let go = with.as_ref().map_or("come".to_owned(), |who| format!("go with {who}"));
            names.retain(|name| name != to);
            match names[..] {
                [] => format!("You {go} to {to}."),
                _ => format!("You {go} to {to}, by way of {}.", listed(&names, "and")),
            }
        }
        Movement::Arrives { from, .. } => format!("{all} come{s} in from {from}."),
        Movement::Leaves { to, .. } => format!("{all} leave{s} for {to}."),
    }))
}
