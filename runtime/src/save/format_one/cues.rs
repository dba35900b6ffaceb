//! Telling how much of a cue was left to play.

use std::collections::BTreeMap;

use callboard_model::{CharacterId, PointId, PointStatus, State, Story};

use super::{OldExact, OldGiver, OldMind, OldOrder, OldPoint};

impl OldExact {
    /// How many of the orders that a point's cues gave each character had left, if that can be told. `restored` is the
    /// state as the named part has it.
    pub fn orders_left(&self, story: &Story, restored: &State, id: PointId) -> Option<BTreeMap<CharacterId, usize>> {
        let (old, point) = (&self.performance.state, &restored.points[id]);
        let is_it = |old: &OldPoint| {
            old.status == PointStatus::Cueing && (old.opened, old.reached) == (point.opened, point.reached)
        };
        let giver = OldGiver::Cue(only(old.points.iter().enumerate().filter(|(_, old)| is_it(old)))?.0 + 1);
        let cued = point.reached?;
        let cues_of =
            |index: usize| old.minds.get(index).into_iter().flat_map(OldMind::orders).filter(|it| it.giver == giver);
        let mut left = BTreeMap::new();
        for index in 0..old.minds.len() {
            // An order that came later was given by another of the cue's. If it is about someone who is still at work,
            // such as a speaker to attend to, they will give it again. Otherwise only the whole cue will.
            let will_be_given_again = |order: &OldOrder| {
                let about = Some(order.bindings[1].0).filter(|&about| about >= 0.0 && about as usize != index);
                about.is_some_and(|about| cues_of(about as usize).any(|order| order.given == cued))
            };
            if !cues_of(index).all(|order| order.given == cued || will_be_given_again(order)) {
                return None;
            }
            let count = cues_of(index).filter(|order| order.given == cued).count();
            if count > 0 {
                // The cast may be in another order now, so a character is known by where it stands.
                let position = old.places.get(index)?.position;
                let who =
                    only(story.characters.ids().filter(|who| restored.places[who.entity()].position == position))?;
                left.insert(who, count);
            }
        }
        Some(left)
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
