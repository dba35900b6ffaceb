//! Giving a plot point's orders again, when the save's own cannot be carried over.

use std::collections::BTreeMap;

use callboard_engine::{Detail, Message, Workspace, World};
use callboard_model::{CharacterId, Giver, Order, Phrase, PointId, PointStatus};

use super::Adapter;
use crate::save::format_one::OldExact;

impl Adapter<'_, '_, '_> {
    /// Gives the orders among a point's cues, and none of their other effects, which have happened already. If it is
    /// known how many each character had `left`, only those are given.
    pub fn cue_again(&mut self, id: PointId, left: Option<BTreeMap<CharacterId, usize>>) {
        let point = &self.story.plot[id];
        if self.world.state.points[id].status != PointStatus::Cueing {
            return;
        }
        let orders = self.orders_of_cue(id);
        let mut to_skip = BTreeMap::<_, usize>::new();
        if let Some(left) = &left {
            orders.iter().for_each(|&(who, _)| *to_skip.entry(who).or_default() += 1);
            to_skip.iter_mut().for_each(|(who, all)| *all = all.saturating_sub(left.get(who).copied().unwrap_or(0)));
        }
        let mut has_given = false;
        for (who, order) in orders {
            match to_skip.get_mut(&who) {
                Some(count) if *count > 0 => *count -= 1,
                _ => {
                    has_given = true;
                    self.enqueue(who, order);
                }
            }
        }
        self.world.state.points[id].is_unplayed |= !has_given;
        let id = &point.id;
        self.names.note(if has_given { Phrase::LoadCuesAgain { id } } else { Phrase::LoadCuesCut { id } });
    }

    /// Runs a point's cues on a copy of the state, to see what orders they give.
    fn orders_of_cue(&self, id: PointId) -> Vec<(CharacterId, Order)> {
        let (point, mut state, mut workspace) = (&self.story.plot[id], self.world.state.clone(), Workspace::default());
        let effects = if state.points[id].reached.is_some() { &point.cues } else { &point.fallback };
        World::new(self.story, &mut state, &mut workspace, Detail::Forecast).run_for(
            Giver::Cue(id),
            effects.as_ref(),
            &[],
        );
        let order = |(who, message)| if let Message::Order(order) = message { Some((who, order)) } else { None };
        workspace.messages.into_iter().filter_map(order).collect()
    }

    /// Gives again what a save of format 1 cannot carry over: its cues, and the directions that it shows as undone.
    pub fn take_up_format_one(&mut self, old: Option<&OldExact>) {
        let (story, named) = (self.story, self.named);
        for (name, saved) in named.entities.iter().filter(|(_, saved)| !saved.options.is_empty()) {
            self.names.character(name).into_iter().for_each(|who| self.remember_endings(who, &saved.options));
        }
        for id in story.plot.ids() {
            if named.points.get(&story.plot[id].id).is_some_and(|saved| saved.status == PointStatus::Cueing) {
                let left = old.and_then(|old| old.orders_left(story, self.world.state, id));
                self.cue_again(id, left);
            }
        }
        for slot in 0..self.world.state.under_way.len() {
            let Some(given) = self.world.state.under_way[slot] else { continue };
            let direction = &story.directions[given.direction];
            if direction.undo.is_some() {
                self.world.run_for(Giver::Direction(slot), Some(&direction.effects), &given.bindings);
                self.names.note(Phrase::LoadDirectionAgain { id: &direction.id });
            }
        }
        if old.is_none() {
            self.names.note(Phrase::LoadOrdersStopped);
        }
    }
}
