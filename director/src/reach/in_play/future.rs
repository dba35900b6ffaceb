//! How each kind of thing could come to change.

use callboard_model::{CharacterId, EntityId, FactId, Kind, PointId, PointStatus, Property, RoomId, Value};

use super::changeable::Changeable;
use super::possible_values::Possible;
use super::prospects::Prospects;
use crate::ways::causes::EffectKind;

impl Prospects<'_> {
    /// What could be added to something's `known` values, given what is known to be possible so far.
    pub(super) fn in_future(&mut self, changeable: Changeable, known: Possible) -> Possible {
        let (story, state) = (self.story, self.state);
        let of = |entity: EntityId| Some(Value::of(entity));
        Possible::perhaps(match changeable {
            Changeable::Property(owner, property) => {
                return self.written(EffectKind::SetsProperty(property), &[of(owner)], known);
            }
            Changeable::PropertyOfAnything(_) => return Possible::none(),
            Changeable::Variable(variable) => return self.written(EffectKind::SetsVariable(variable), &[], known),
            Changeable::Holder(thing) => return self.written(EffectKind::Gives, &[of(thing)], known),
            Changeable::Present(entity) => {
                let carrier = state.places[entity].holder;
                carrier.is_some_and(|it| self.may(Changeable::Present(it))) || self.may_be_put_somewhere(entity)
            }
            Changeable::Moved(entity) => self.may_be_put_somewhere(entity),
            Changeable::Enters(who, room) => self.may_enter(who, room),
            Changeable::Knows(who, fact) => self.may_learn(who, fact),
            Changeable::Finishes(action, who, target) => {
                self.may_come(EffectKind::Finishes(action), &[who.and_then(of), target.and_then(of)])
            }
            Changeable::Raised(signal) => self.may_come(EffectKind::Raises, &[Some(Value::of(signal))]),
            Changeable::Opens(id) => {
                let point = &story.plot[id];
                state.points[id].status == PointStatus::Waiting
                    && point.after.iter().all(|&it| self.may_finish(it))
                    && (point.after_any.is_empty() || point.after_any.iter().any(|&it| self.may_finish(it)))
            }
            Changeable::Happens(id) => {
                let count = story.plot[id].preconditions.len();
                self.may(Changeable::Opens(id)) && (0..count).all(|index| self.may_satisfy(id, index))
            }
        })
    }

    fn may_be_put_somewhere(&mut self, entity: EntityId) -> bool {
        let subject = [Some(Value::of(entity))];
        self.may_come(EffectKind::Gives, &subject) || self.may_come(EffectKind::Moves, &subject)
    }

    fn may_enter(&mut self, who: CharacterId, room: RoomId) -> bool {
        let me = who.entity();
        if self.may(Changeable::Property(me, Property::INTANGIBLE)) || self.may(Changeable::Moved(me)) {
            return true;
        }
        let story = self.story;
        let ways_in = story.map.areas.entries().flat_map(|(from, area)| area.exits.iter().map(move |it| (from, it)));
        ways_in.filter(|(_, exit)| exit.to == room).any(|(from, exit)| {
            let may_pass =
                exit.door.is_none_or(|it| self.look_up(Changeable::Property(it, Property::LOCKED)).may_be(false));
            may_pass && self.may(Changeable::Enters(who, from))
        })
    }

    fn may_learn(&mut self, who: Option<CharacterId>, fact: FactId) -> bool {
        let (story, me) = (self.story, who.map(Value::of));
        let is_shown = story.entities.entries().any(|(id, entity)| {
            let shows = entity.shows.contains(&fact);
            (shows && self.may(Changeable::Present(id)))
                || ((shows || entity.reveals.contains(&fact))
                    && self.may_come(EffectKind::Reveals, &[me, Some(Value::of(id))]))
        });
        let mut lines = story.lines.entries().filter(|(_, line)| line.conveys.contains(&fact));
        is_shown
            || self.may_come(EffectKind::Teaches, &[me, Some(Value::of(fact))])
            || lines.any(|(line, _)| self.may_come(EffectKind::Says, &[None, Some(Value::of(line))]))
            || (story.facts[fact].gossip.is_some() && self.may(Changeable::Knows(None, fact)))
    }

    fn may_finish(&mut self, id: PointId) -> bool {
        matches!(self.state.points[id].status, PointStatus::Cueing | PointStatus::Done)
            || (self.story.plot[id].fallback.is_some() && self.may(Changeable::Opens(id)))
            || self.may(Changeable::Happens(id))
    }

    pub(super) fn may_satisfy(&mut self, id: PointId, index: usize) -> bool {
        let holders: Vec<_> = self.story.plot[id].roles.iter().map(|&role| self.holder_of(role)).collect();
        self.may_meet(&self.causes.goals[id].preconditions[index].0, &holders)
    }

    /// Whether someone may come to the room where something is. None stands for anyone, or anything.
    pub(super) fn may_get_to(&mut self, walker: Option<EntityId>, target: Option<EntityId>) -> bool {
        let story = self.story;
        if ![walker, target].into_iter().flatten().all(|entity| self.may(Changeable::Present(entity))) {
            return false;
        }
        let (Some(who), Some(target)) = (walker.and_then(|it| story.as_character(it)), target) else { return true };
        let stays = story.as_room(target).is_some() || story.is_a(target, Kind::THING);
        let Some(room) = self.state.places[target].room.filter(|_| stays) else { return true };
        self.may(Changeable::Enters(who, room))
            || (story.as_room(target).is_none() && self.may(Changeable::Moved(target)))
    }
}
