//! Telling a player what is on, in or carried by something.

use callboard_model::{CharacterId, EntityId, Kind, Phrase};

use crate::Scene;

impl Scene<'_> {
    /// Sentences for all that a character can see of what something holds, and of what those things hold in turn.
    pub fn holdings(self, who: CharacterId, outer: EntityId) -> Vec<String> {
        let inner = self.story.scenery().filter(|&thing| self.holders(thing).any(|holder| holder == outer));
        std::iter::once(outer).chain(inner).flat_map(|holder| self.held_by(who, holder)).collect()
    }

    /// The same for everything in a character's room that nobody is carrying.
    pub(crate) fn holdings_in_room(self, who: CharacterId) -> Vec<String> {
        let is_here = |&thing: &EntityId| self.is_at(who.entity(), thing) && self.carrier(thing).is_none();
        let things = self.story.scenery().filter(|_| self.story.containment.is_some());
        things.filter(is_here).flat_map(|holder| self.held_by(who, holder)).collect()
    }

    /// Sentences for what something holds directly.
    fn held_by(self, who: CharacterId, holder: EntityId) -> Vec<String> {
        let story = self.story;
        let is_shown = |&thing: &EntityId| {
            self.place(thing).holder == Some(holder)
                && story.is_a(thing, Kind::THING)
                && (self.has_at_hand(who, thing) || self.sees(who, thing))
        };
        let is_character = story.as_character(holder).is_some();
        let is_worn = |thing: EntityId| is_character && story.containment.is_some_and(|it| self.flag(thing, it.worn));
        let sentence = |are_worn: bool| {
            let held = story.scenery().filter(is_shown).filter(|&thing| is_worn(thing) == are_worn);
            let things = &held.map(|thing| story.noun(thing)).collect::<Vec<_>>();
            let is_own = holder == who.entity();
            let is_container = self.is_container(holder);
            let holder = story.noun(holder);
            (!things.is_empty()).then(|| {
                story.word(match (is_own, are_worn) {
                    (true, false) => Phrase::YouCarry { things },
                    (true, true) => Phrase::YouWear { things },
                    (false, true) => Phrase::TheyWear { holder, things },
                    _ if is_character => Phrase::TheyCarry { holder, things },
                    _ if is_container => Phrase::ThingsIn { holder, things },
                    _ => Phrase::ThingsOn { holder, things },
                })
            })
        };
        [false, true].into_iter().filter_map(sentence).collect()
    }
}
