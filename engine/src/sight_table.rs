//! Working out who sees whom, tracing each pair's line of sight only once.

use callboard_model::{CharacterId, Id, RoomId};

use crate::Scene;

/// Who sees whom at one moment.
#[derive(Debug, Default)]
pub(crate) struct SightTable {
    /// Those in focus, each with the room that they are in.
    people: Vec<(CharacterId, Option<RoomId>)>,
    /// Whom each character sees, in the cast's order.
    seen: Vec<Vec<CharacterId>>,
}

impl SightTable {
    #[inline]
    pub fn update(&mut self, scene: Scene<'_>) {
        self.people.clear();
        self.people.extend(scene.in_focus().map(|who| (who, scene.place(who.entity()).room)));
        self.seen.resize_with(scene.story.characters.len(), Vec::new);
        self.people.iter().for_each(|(who, _)| self.seen[who.index()].clear());
        for (place, &(who, _)) in self.people.iter().enumerate() {
            let nearby = scene.nearby(who.entity());
            for &(other, _) in
                self.people[place + 1..].iter().filter(|(_, room)| room.is_none_or(|room| nearby.may_hold(room)))
            {
                let [sees, is_seen] = scene.see_each_other(who, other);
                if sees {
                    self.seen[who.index()].push(other);
                }
                if is_seen {
                    self.seen[other.index()].push(who);
                }
            }
        }
    }

    /// Whom a character sees, in the cast's order.
    #[inline]
    pub fn seen_by(&self, who: CharacterId) -> &[CharacterId] {
        &self.seen[who.index()]
    }
}
