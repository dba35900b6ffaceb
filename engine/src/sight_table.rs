//! Working out who sees whom, tracing each pair's line of sight only once.

use callboard_model::{CharacterId, Id, RoomId};

use crate::Scene;

/// Who sees whom at one moment.
#[derive(Debug, Default)]
pub(crate) struct SightTable {
    /// The room that each character is in.
    rooms: Vec<Option<RoomId>>,
    /// Whom each character sees, in the cast's order.
    seen: Vec<Vec<CharacterId>>,
}

impl SightTable {
    #[inline]
    pub fn update(&mut self, scene: Scene<'_>) {
        let cast = scene.story.characters.ids();
        self.rooms.clear();
        self.rooms.extend(cast.clone().map(|who| scene.place(who.entity()).room));
        self.seen.resize_with(self.rooms.len(), Vec::new);
        self.seen.iter_mut().for_each(Vec::clear);
        for who in cast {
            let nearby = scene.nearby(who.entity());
            for (index, &room) in self.rooms.iter().enumerate().skip(who.index() + 1) {
                if nearby.may_hold(room) {
                    let other = CharacterId::new(index);
                    let [sees, is_seen] = scene.see_each_other(who, other);
                    if sees {
                        self.seen[who.index()].push(other);
                    }
                    if is_seen {
                        self.seen[index].push(who);
                    }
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
