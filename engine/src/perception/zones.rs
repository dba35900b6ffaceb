//! Keeping trigger zones steady when the positions that they are given are noisy.

use callboard_model::{CharacterId, EntityId, Presence, Ticks, Trigger, Zone, ZoneId, events};

use crate::{Audience, Scene, World};

/// A report further than this from the estimate is a real jump and not noise, in metres.
const JUMP: f64 = 6.0;
/// How long every report must put someone behind a gate that missed them before it is believed. That is long enough
/// for two reports from a tracker that gives one a second, so a single stray one is not enough.
const BEHIND_A_GATE: Ticks = Ticks(15);

impl Scene<'_> {
    /// Whether a zone counts a character as inside or, given nobody in particular, anyone.
    pub fn is_in_zone(self, zone: EntityId, who: Option<CharacterId>) -> bool {
        self.story.zones.find(|known| known.entity == zone).is_some_and(|zone| match who {
            Some(who) => self.state.presences[(zone, who)].is_inside,
            None => self.state.presences.row(zone).iter().any(|presence| presence.is_inside),
        })
    }
}

impl World<'_> {
    #[inline]
    pub fn update_zones(&mut self) {
        for (id, zone) in self.story.zones.entries() {
            for who in self.story.kinds[zone.watches].members.iter().filter_map(|&id| self.story.as_character(id)) {
                let before = self.state.presences[(id, who)];
                let presence = self.presence_now(id, who);
                self.state.presences[(id, who)] = presence;
                if presence.is_inside != before.is_inside {
                    self.cross(zone, who, presence.is_inside);
                }
                if before.dwelt < BEHIND_A_GATE && presence.dwelt >= BEHIND_A_GATE && !self.is_admitted(id, who) {
                    self.pass_missed_gate(id, who);
                }
            }
        }
    }

    /// Whether a zone notices a character: they are on stage, and have been through one of any gates that it has.
    fn is_admitted(&self, id: ZoneId, who: CharacterId) -> bool {
        let gates = &self.story.zones[id].gates;
        let has_passed = |&gate: &ZoneId| self.state.presences[(gate, who)].has_entered;
        self.state.places[who.entity()].cell.is_some() && (gates.is_empty() || gates.iter().any(has_passed))
    }

    /// A gate misses someone who crosses it quickly, or between two reports. They enter it now, and leave in the next step.
    fn pass_missed_gate(&mut self, id: ZoneId, who: CharacterId) {
        let Some(gate) = self.scene().unavoidable_gate(id, who).filter(|&gate| self.is_admitted(gate, who)) else {
            return;
        };
        let presence = &mut self.state.presences[(gate, who)];
        (presence.is_inside, presence.has_entered) = (true, true);
        self.cross(&self.story.zones[gate], who, true);
    }

    /// Smoothing takes out most of the noise, the dwell ignores what is left of it on the way in, and the margin on
    /// the way out.
    fn presence_now(&self, id: ZoneId, who: CharacterId) -> Presence {
        let zone = &self.story.zones[id];
        let before = self.state.presences[(id, who)];
        let step = self.detail.step();
        let place = self.state.places[who.entity()];
        let gain = f64::from(step.0) / f64::from((zone.smoothing + step).0);
        let estimate = match before.estimate.filter(|estimate| estimate.distance(place.position) < JUMP) {
            Some(estimate) => estimate + (place.position - estimate) * gain,
            None => place.position,
        };
        let is_admitted = self.is_admitted(id, who);
        // Until they are admitted, one report from outside is enough to start the count again.
        let outside = zone.distance(if is_admitted { estimate } else { place.position });
        let dwelt = if outside == 0.0 && place.cell.is_some() { before.dwelt + step } else { Ticks::ZERO };
        let is_inside = is_admitted && if before.is_inside { outside <= zone.margin } else { dwelt > zone.dwell };
        Presence { estimate: Some(estimate), dwelt, is_inside, has_entered: before.has_entered || is_inside }
    }

    fn cross(&mut self, zone: &Zone, who: CharacterId, inside: bool) {
        self.wake_everyone();
        if inside {
            self.happen(Trigger::EntersZone, who.entity(), Some(zone.entity));
        }
        self.emit(Audience::Nobody, |scene| events::Zone {
            id: scene.story.id_of(zone.entity),
            who: scene.story.id_of(who.entity()),
            inside,
        });
    }
}
