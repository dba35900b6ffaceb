//! Conversation groups: who stands with whom.

use callboard_model::{CharacterId, State, Trigger, Vector, events};

use crate::{Audience, Scene, World};

/// Someone who is further than this from every other member has left, in metres.
const STRAYED: f64 = 3.5;

/// The space that a group takes up.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: Vector,
    /// The members' mean distance from the centre, in metres.
    pub radius: f64,
    pub size: usize,
}

impl<'a> Scene<'a> {
    /// Everyone in a character's group, themselves included. Nobody, if they are in none.
    #[inline]
    pub fn group_of(self, who: CharacterId) -> impl Iterator<Item = CharacterId> + Clone + 'a {
        self.state.groups.members(who)
    }

    /// One member of each group.
    pub fn groups(self) -> impl Iterator<Item = CharacterId> + 'a {
        self.story.characters.ids().filter(move |&who| self.state.groups.first(who) == Some(who))
    }

    pub fn circle_of(self, who: CharacterId) -> Option<Circle> {
        let places = self.group_of(who).map(|member| self.place(member.entity()).position);
        let size = Some(places.clone().count()).filter(|&size| size > 0)?;
        let centre = places.clone().fold(Vector::ZERO, |sum, place| sum + place) * (1.0 / size as f64);
        Some(Circle { centre, radius: places.map(|place| place.distance(centre)).sum::<f64>() / size as f64, size })
    }

    /// The member of a character's group who is speaking.
    pub fn group_speaker(self, who: CharacterId) -> Option<CharacterId> {
        self.group_of(who).find(|&member| self.state.bodies[member].speech.is_some())
    }
}

impl World<'_> {
    /// Puts a character in another's group, or starts one of the two of them.
    pub fn join_group(&mut self, who: CharacterId, host: CharacterId) {
        if who == host || self.state.groups.are_together(who, host) {
            return;
        }
        self.leave_group(who);
        self.state.groups.join(who, host);
        self.happen(Trigger::Joins, who.entity(), Some(host.entity()));
        self.report_group_change(who, host, true);
    }

    pub fn leave_group(&mut self, who: CharacterId) {
        if let Some(left_behind) = self.state.groups.leave(who) {
            self.report_group_change(who, left_behind, false);
        }
    }

    /// Wakes everyone concerned, and reports that `who` has joined or left the group of `member`.
    fn report_group_change(&mut self, who: CharacterId, member: CharacterId, joined: bool) {
        let State { groups, minds, .. } = &mut *self.state;
        groups.members(member).chain([who, member]).for_each(|concerned| minds[concerned].awake = true);
        self.emit(Audience::Seeing(who.entity()), |scene| events::Group {
            who: scene.story.id_of(who.entity()),
            joined,
            members: scene.group_of(member).map(|member| scene.story.id_of(member.entity())).collect(),
        });
    }

    /// Takes those who have walked off out of their groups.
    pub fn drop_strays(&mut self) {
        for who in self.scene().in_focus() {
            let scene = self.scene();
            let is_near = |other: CharacterId| {
                other != who && scene.distance(who.entity(), other.entity()).is_some_and(|apart| apart <= STRAYED)
            };
            if scene.state.groups.first(who).is_some() && !scene.group_of(who).any(is_near) {
                self.leave_group(who);
            }
        }
    }
}
