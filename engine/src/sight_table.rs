//! Working out who sees whom, tracing each pair's line of sight only once.

use callboard_model::{CharacterId, Id};

use crate::Scene;

/// Who sees whom at one moment.
#[derive(Debug, Default)]
pub(crate) struct SightTable {
    /// Whom each character sees, in the cast's order.
    seen: Vec<Vec<CharacterId>>,
    /// In a crowd, whom each does not see though they are in the same room or the next.
    unseen: Vec<Vec<CharacterId>>,
    /// In a crowd, those who have changed rooms since the last look.
    movers: Vec<CharacterId>,
}

impl SightTable {
    #[inline]
    pub fn update(&mut self, scene: Scene<'_>) {
        self.seen.resize_with(scene.story.characters.len(), Vec::new);
        scene.in_focus().for_each(|who| self.seen[who.index()].clear());
        if scene.is_crowded() {
            return self.update_crowd(scene);
        }
        let mut later = scene.in_focus();
        while let Some(who) = later.next() {
            let nearby = scene.nearby(who.entity());
            let is_nearby = |other: &CharacterId| scene.place(other.entity()).room.is_none_or(|it| nearby.may_hold(it));
            for other in later.clone().filter(is_nearby) {
                let [sees, is_seen] = scene.see_each_other(who, other);
                self.seen[who.index()].extend(sees.then_some(other));
                self.seen[other.index()].extend(is_seen.then_some(who));
            }
        }
    }

    fn update_crowd(&mut self, scene: Scene<'_>) {
        self.unseen.resize_with(scene.story.characters.len(), Vec::new);
        self.unseen.iter_mut().for_each(Vec::clear);
        self.movers.clear();
        self.movers.extend(scene.in_focus().filter(|&who| !scene.state.bodies[who].has_stayed));
        for who in scene.in_focus() {
            scene.all_characters_in(scene.nearby(who.entity()), |other| {
                if other > who {
                    let [sees, is_seen] = scene.see_each_other(who, other);
                    (if sees { &mut self.seen } else { &mut self.unseen })[who.index()].push(other);
                    (if is_seen { &mut self.seen } else { &mut self.unseen })[other.index()].push(who);
                }
                true
            });
        }
    }

    /// Whom a character sees, in the cast's order.
    #[inline]
    pub fn seen_by(&self, who: CharacterId) -> &[CharacterId] {
        &self.seen[who.index()]
    }

    /// All whom a character may wrongly believe to be in sight or in the same room. None if that could be anyone.
    #[inline]
    pub fn possibly_gone(&self, scene: Scene<'_>, who: CharacterId) -> Option<[&[CharacterId]; 2]> {
        let is_known = scene.is_crowded() && scene.state.bodies[who].has_stayed;
        is_known.then(|| [&self.unseen[who.index()][..], &self.movers])
    }
}
