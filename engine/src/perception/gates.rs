//! Telling that someone has been through a zone's gate, when no report of their position showed it.

use std::collections::VecDeque;

use callboard_model::{CharacterId, Fill, Map, Start, ZoneId};

use crate::Scene;

impl Scene<'_> {
    /// The nearest of a zone's gates, if the map has no way round them all from where a character started to where they
    /// are. Every door counts as open, and every floor as joined to those beside it, so a way round is never overlooked.
    pub(super) fn unavoidable_gate(self, zone: ZoneId, who: CharacterId) -> Option<ZoneId> {
        let (map, zones) = (&self.story.map, &self.story.zones);
        let Start::At(start) = self.story.entities[who.entity()].starts else { return None };
        let floor = |column| map.column(column).find(|(_, cell)| cell.fill == Fill::Floor).map(|(id, _)| id);
        let mut is_reached = vec![false; map.width * map.height];
        let mut frontier = VecDeque::from([map.column_of(self.place(who.entity()).cell?)]);
        let mut nearest = None;
        while let Some((x, y)) = frontier.pop_front() {
            let Some(cell) = floor((x, y)) else { continue };
            if std::mem::replace(&mut is_reached[y as usize * map.width + x as usize], true) {
                continue;
            }
            if let Some(&gate) = zones[zone].gates.iter().find(|&&gate| zones[gate].distance(map.centre(cell)) == 0.0) {
                nearest = nearest.or(Some(gate));
            } else if (x, y) == map.column_of(start) {
                return None;
            } else {
                frontier.extend(Map::AROUND[..4].iter().map(|(across, down)| (x + across, y + down)));
            }
        }
        nearest
    }
}
