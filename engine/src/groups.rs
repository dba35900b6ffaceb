//! Conversation groups: who stands with whom.

use callboard_model::*;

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
    pub fn group_of(self, who: CharacterId) -> impl Iterator<Item = CharacterId> + Clone + 'a {
        let group = self.state.bodies[who].group;
        let everyone = self.story.characters.ids().take(if group.is_some() { usize::MAX } else { 0 });
        everyone.filter(move |&other| self.state.bodies[other].group == group)
    }

    /// One member of each group.
    pub fn groups(self) -> impl Iterator<Item = CharacterId> + 'a {
        self.story.characters.ids().filter(move |&who| self.state.bodies[who].group == Some(who))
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
        if who == host || self.scene().group_of(host).any(|member| member == who) {
            return;
        }
        self.leave_group(who);
        let group = *self.state.bodies[host].group.get_or_insert(host);
        self.state.bodies[who].group = Some(group);
        self.happen(Trigger::Joins, who.entity(), Some(host.entity()));
        self.regroup(who, group, true);
    }

    pub fn leave_group(&mut self, who: CharacterId) {
        let Some(group) = self.state.bodies[who].group.take() else { return };
        let mut others = self.story.characters.ids().filter(|&other| self.state.bodies[other].group == Some(group));
        let (Some(first), second) = (others.next(), others.next()) else { return };
        // A group goes by the name of one of its members, and one person is no group.
        let renamed = second.map(|_| if group == who { first } else { group });
        for body in self.state.bodies.iter_mut().filter(|body| body.group == Some(group)) {
            body.group = renamed;
        }
        self.wake(first);
        self.regroup(who, first, false);
    }

    /// Wakes everyone concerned, and reports the change to the group that `member` is in.
    fn regroup(&mut self, who: CharacterId, member: CharacterId, joined: bool) {
        self.wake(who);
        for other in self.story.characters.ids() {
            if self.state.bodies[other].group.is_some_and(|group| self.state.bodies[member].group == Some(group)) {
                self.wake(other);
            }
        }
        self.emit(Audience::Seeing(who.entity()), |scene| EventKind::Group {
            who: scene.story.id_of(who.entity()),
            joined,
            members: scene.group_of(member).map(|member| scene.story.id_of(member.entity())).collect(),
        });
    }

    /// Takes those who have walked off out of their groups.
    pub fn drop_strays(&mut self) {
        for who in self.story.characters.ids() {
            let scene = self.scene();
            let is_near = |other: CharacterId| {
                other != who && scene.distance(who.entity(), other.entity()).is_some_and(|apart| apart <= STRAYED)
            };
            if scene.state.bodies[who].group.is_some() && !scene.group_of(who).any(is_near) {
                self.leave_group(who);
            }
        }
    }
}
