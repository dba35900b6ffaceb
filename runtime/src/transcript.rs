//! Events as prose.

use callboard_model::Event;
use callboard_narration::{EventTeller, Murmurs, Paragraph};

use crate::drama::Drama;

/// Tells a drama's events in words, for one player or for a reader who sees everything.
#[derive(Clone, Debug)]
pub struct Transcript(EventTeller);

impl Transcript {
    /// Tells everything, the director's work included.
    pub fn omniscient(drama: &Drama) -> Self {
        Self(EventTeller::omniscient(drama.story().0.clone()))
    }

    /// Tells what happens anywhere on stage, and nothing of the director's work.
    #[doc(hidden)]
    pub fn for_operator(drama: &Drama) -> Self {
        Self(EventTeller::for_operator(drama.story().0.clone()))
    }

    /// Tells only what this player sees and hears, and calls them "you".
    ///
    /// # Errors
    /// If there is no such player.
    pub fn for_player(drama: &Drama, id: &str) -> Result<Self, crate::Error> {
        let (who, scene) = (drama.story().player(Some(id))?, drama.scene());
        let room = scene.place(who.entity()).room.map(|room| scene.story.room_id(room));
        Ok(Self(EventTeller::for_player(drama.story().0.clone(), id, room)))
    }

    /// The words for an event, if it is worth telling. Give it every event, in order, and make a new transcript after
    /// a load or a reset.
    pub fn tell(&mut self, event: &Event) -> Option<String> {
        self.0.tell(event)
    }

    /// The same for several events at once, as paragraphs.
    #[doc(hidden)]
    pub fn paragraphs(&mut self, events: &[Event]) -> Vec<Paragraph> {
        self.0.paragraphs(events)
    }

    /// What a saved game keeps of a player's transcript.
    #[doc(hidden)]
    pub fn murmurs(&mut self) -> Option<&mut Murmurs> {
        self.0.murmurs()
    }
}
