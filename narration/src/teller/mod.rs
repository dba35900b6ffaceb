//! Events in words.

mod backstage;
mod witness;

use std::collections::BTreeMap;
use std::sync::Arc;

use callboard_model::{Event, EventKind, Labelled, Phrase, Pronouns, Story, capitalised};

use crate::movements;
use crate::paragraph::{Paragraph, Tone};
pub use witness::Murmurs;
use witness::Witness;

/// Tells a drama's events to one reader. Give it every event, in order.
#[derive(Clone, Debug)]
pub struct EventTeller {
    story: Arc<Story>,
    /// The reader, if they are a player.
    witness: Option<Witness>,
    /// Whether it tells of the plot and the director's work.
    goes_backstage: bool,
    /// The risk that was last told of each plot point.
    risks: BTreeMap<String, f64>,
}

impl EventTeller {
    /// Tells everything, the director's work included.
    pub fn omniscient(story: Arc<Story>) -> Self {
        Self { goes_backstage: true, ..Self::for_operator(story) }
    }

    /// Tells what happens anywhere on stage, and nothing of the director's work.
    pub fn for_operator(story: Arc<Story>) -> Self {
        Self { story, witness: None, goes_backstage: false, risks: BTreeMap::new() }
    }

    /// Tells only what is seen and heard by the player with this id, who is now in this room.
    pub fn for_player(story: Arc<Story>, player: &str, room: Option<String>) -> Self {
        Self { witness: Some(Witness::new(player, room)), ..Self::for_operator(story) }
    }

    /// All that a player has been told that bears on how the rest is told, and that their drama does not know.
    pub fn murmurs(&mut self) -> Option<&mut Murmurs> {
        Some(&mut self.witness.as_mut()?.murmurs)
    }

    /// The words for an event, if it is worth telling.
    pub fn tell(&mut self, event: &Event) -> Option<String> {
        let words = match &mut self.witness {
            Some(witness) if !witness.perceives(event) => return None,
            Some(witness) => witness.tell(&self.story, event),
            None if self.goes_backstage => self.backstage(&event.kind).or_else(|| on_stage(&self.story, &event.kind)),
            None => on_stage(&self.story, &event.kind),
        };
        words.or_else(|| in_the_open(&self.story, &event.kind)).filter(|words| !words.is_empty())
    }

    /// Some events as paragraphs. A run of comings and goings that a player sees makes one.
    pub fn paragraphs(&mut self, events: &[Event]) -> Vec<Paragraph> {
        let story = Arc::clone(&self.story);
        let (mut paragraphs, mut moved) = (Vec::new(), Vec::new());
        for event in events {
            let movement = self.witness.as_ref().and_then(|witness| witness.movement(&story, event));
            let text = self.tell(event);
            if let Some(movement) = movement {
                moved.push(movement);
                continue;
            }
            let Some(text) = text else { continue };
            paragraphs.extend(movements::paragraph(&story.phrases, &std::mem::take(&mut moved)));
            let speaker = match &event.kind {
                EventKind::Say { who, .. } => Some(capitalised(self.name(who))),
                EventKind::Narration { speaker, .. } => speaker.clone(),
                _ => None,
            };
            // A story's phrase for speech may put the name somewhere else, or leave it out.
            let speaker = speaker.filter(|name| text.starts_with(name));
            paragraphs.push(Paragraph { tone: tone(&event.kind), text, speaker });
        }
        paragraphs.extend(movements::paragraph(&story.phrases, &moved));
        paragraphs
    }

    fn name<'a>(&'a self, id: &'a str) -> &'a str {
        self.story.noun_called(id).name
    }
}

/// What reads the same to everyone who perceives it.
fn in_the_open(story: &Story, kind: &EventKind) -> Option<String> {
    Some(story.word(match kind {
        EventKind::Say { who, text, .. } => Phrase::Says { who: story.noun_called(who), line: text },
        // The phrase is in the third person, and a player knows why they stopped.
        EventKind::SayEnd { who, .. } if story.noun_called(who).pronouns == Pronouns::You => return None,
        EventKind::SayEnd { who, interrupted: true, .. } => Phrase::BreaksOff { who: story.noun_called(who) },
        EventKind::Narration { speaker: Some(speaker), text, .. } => Phrase::NamedNarration { speaker, line: text },
        EventKind::Chosen { text, aloud: false, .. } => Phrase::ChoiceMade { choice: text },
        EventKind::Action { text, .. } | EventKind::Narration { text, .. } => return Some(text.clone()),
        EventKind::Tip { who, thought, running, taken, .. } => {
            let who = story.noun_called(who);
            match thought {
                None => Phrase::NoSuchThought { who },
                Some(thought) if *running => Phrase::PushNeedless { thought, who },
                Some(thought) if *taken => Phrase::PushTaken { thought, who },
                Some(thought) => Phrase::PushResisted { thought, who },
            }
        }
        EventKind::Ending { .. } => Phrase::TheEnd,
        _ => return None,
    }))
}

/// What is told only to a reader who sees the whole stage.
fn on_stage(story: &Story, kind: &EventKind) -> Option<String> {
    Some(match kind {
        EventKind::Enter { who, room, .. } => {
            movements::from_outside(&story.phrases, story.noun_called(who), story.noun_called(room))
        }
        EventKind::Performance { who, id, .. } => {
            let performance = &story.translation.label(Labelled::Performance, id);
            story.word(Phrase::Performs { who: story.noun_called(who), performance })
        }
        _ => return None,
    })
}

fn tone(kind: &EventKind) -> Tone {
    match kind {
        EventKind::Say { .. } | EventKind::Narration { speaker: Some(_), .. } => Tone::Speech,
        EventKind::Muffled { .. } => Tone::Muffled,
        EventKind::Learn { .. } => Tone::Clue,
        EventKind::Tip { .. } => Tone::Thought,
        EventKind::Ending { .. } => Tone::Heading,
        _ => Tone::Narration,
    }
}
