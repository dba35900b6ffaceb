//! The preconditions that the story's own verbs, rules, minds and directions can no longer make true.
//!
//! This too is an over-approximation that ignores time. It is finer than the one in [`super`], since it tells one
//! thing from another and heeds what verbs refuse, but it leaves out what only a host could do. It works out the values
//! that each thing asked about might come to have, and adds to them until nothing more can be added.

use std::collections::BTreeSet;

use callboard_model::{
    ActionId, Binary, Bindings, CharacterId, EntityId, Expr, FactId, Kind, Language, OptionId, PointId, PointStatus,
    Property, PropertyId, RoomId, SignalId, State, Story, Ticks, Trigger, Value, VariableId, VerbScope,
};
use rustc_hash::FxHashMap;

use super::possible_values::Possible;
use crate::ways::causes::{Cause, CauseSource, Causes, EffectKind, OpenSlot, Requirement};

/// How many causes may be looked at. Beyond that, nothing is ruled out.
const WORK_LIMIT: u32 = 400_000;
/// Something that is asked about deeper than this is left for the next round.
const DEPTH_LIMIT: usize = 64;

/// Something that may change. Those that are not values are truths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Changeable {
    Property(EntityId, PropertyId),
    PropertyOfAnything(PropertyId),
    Variable(VariableId),
    Holder(EntityId),
    Present(EntityId),
    /// An effect moves it, or has someone carry it.
    Moved(EntityId),
    Enters(CharacterId, RoomId),
    Knows(Option<CharacterId>, FactId),
    /// Someone finishes an action on something. None stands for any.
    Finishes(ActionId, Option<EntityId>, Option<EntityId>),
    Raised(SignalId),
    Opens(PointId),
    Happens(PointId),
}

pub(super) struct Prospects<'a> {
    pub story: &'a Story,
    pub state: &'a State,
    pub causes: &'a Causes,
    known: FxHashMap<Changeable, Possible>,
    /// The same, in the order that they were first asked about.
    asked: Vec<Changeable>,
    /// How many of those are being worked out, one for the sake of another.
    depth: usize,
    /// Every option that is running or has been ordered, with what it was given.
    running: Vec<(OptionId, Bindings)>,
    work: u32,
}

/// What was found, and what it rested on.
#[derive(Debug, Default)]
pub struct Reckoning {
    /// Each precondition, as its point and its index, that can never hold.
    pub hopeless: BTreeSet<(PointId, usize)>,
    /// What was asked about that could change and never change back.
    pub one_way: Vec<Changeable>,
}

/// What is running is counted on if `is_patient`.
pub fn reckon(story: &Story, causes: &Causes, state: &State, is_patient: bool) -> Reckoning {
    let mut running = Vec::new();
    for who in story.characters.ids().filter(|_| is_patient) {
        let mind = &state.minds[who];
        running.extend(mind.order.iter().chain(mind.queue.iter()).map(|it| (it.operator, it.bindings)));
        running.extend(state.frames.row(who).iter().filter_map(|frame| Some((frame.option?, frame.bindings))));
    }
    let in_dialogue = story.yarn.summons.filter(|_| is_patient && !state.dialogues.is_empty());
    running.extend(in_dialogue.map(|summons| (summons, callboard_model::bind(&[]))));
    let mut prospects =
        Prospects { story, state, causes, known: FxHashMap::default(), asked: Vec::new(), depth: 0, running, work: 0 };
    let is_ahead = |&id: &PointId| matches!(state.points[id].status, PointStatus::Waiting | PointStatus::Open);
    let ahead = story.plot.ids().filter(is_ahead);
    let mut hopeless: BTreeSet<_> =
        ahead.flat_map(|id| (0..story.plot[id].preconditions.len()).map(move |index| (id, index))).collect();
    let mut is_growing = true;
    while !hopeless.is_empty() && is_growing {
        if causes.is_partial || prospects.work > WORK_LIMIT {
            return Reckoning::default();
        }
        is_growing = prospects.grow();
        let count = prospects.asked.len();
        hopeless.retain(|&(id, index)| !prospects.may_satisfy(id, index));
        is_growing |= prospects.asked.len() > count;
    }
    let one_way = prospects.asked.iter().copied().filter(|&it| prospects.is_one_way(it)).collect();
    Reckoning { hopeless, one_way }
}

impl Changeable {
    /// Its value now, if it is one that the state holds.
    pub fn value_in(self, state: &State) -> Option<Value> {
        match self {
            Self::Property(owner, property) => Some(state.values[(owner, property)]),
            Self::Variable(variable) => Some(state.variables[variable]),
            Self::Holder(thing) => Some(Value::of_any(state.places[thing].holder)),
            _ => None,
        }
    }
}

impl Prospects<'_> {
    /// The values that something is so far known to be able to have. Asking puts it among those that are worked on.
    pub(super) fn look_up(&mut self, changeable: Changeable) -> Possible {
        if let Some(&known) = self.known.get(&changeable) {
            return known;
        }
        self.known.insert(changeable, self.at_present(changeable));
        self.asked.push(changeable);
        if self.depth < DEPTH_LIMIT {
            self.add_to(changeable);
        }
        self.known[&changeable]
    }

    pub(super) fn may(&mut self, changeable: Changeable) -> bool {
        self.look_up(changeable).may_be(true)
    }

    /// Goes once through all that has been asked about. Gives whether anything was added.
    fn grow(&mut self) -> bool {
        let count = self.asked.len();
        // What was asked about later is mostly needed by what was asked about earlier.
        (0..count).rev().fold(false, |has_grown, index| self.add_to(self.asked[index]) | has_grown)
            || self.asked.len() > count
    }

    /// Gives whether there was anything to add.
    fn add_to(&mut self, changeable: Changeable) -> bool {
        let before = self.known[&changeable];
        if is_full(changeable, before) || self.work > WORK_LIMIT {
            return false;
        }
        self.depth += 1;
        let after = before.or(self.in_future(changeable));
        self.depth -= 1;
        self.known.insert(changeable, after);
        after != before
    }

    /// Whether something has a value that every effect which sets it would take it away from, or is a thing's holder.
    fn is_one_way(&self, changeable: Changeable) -> bool {
        let kind = match changeable {
            Changeable::Holder(thing) => return self.story.as_character(thing).is_none(),
            Changeable::Property(_, Property::LOCKED) => return true,
            Changeable::Property(_, property) if !self.story.changes_by_itself(property) => {
                EffectKind::SetsProperty(property)
            }
            Changeable::Variable(variable) => EffectKind::SetsVariable(variable),
            _ => return false,
        };
        let now = changeable.value_in(self.state).unwrap_or_default();
        self.causes.of(kind).iter().filter_map(|cause| cause.arguments.last()).all(|value| !may_equal(value, now))
    }

    fn at_present(&self, changeable: Changeable) -> Possible {
        let Self { story, state, causes, .. } = self;
        let is_hosted = |entity| {
            story.as_character(entity).is_some_and(|who| story.characters[who].is_hosted)
                || story.entities[entity].pool.is_some()
        };
        match changeable {
            Changeable::Property(_, property) if story.changes_by_itself(property) => Possible::Anything,
            Changeable::Property(owner, property) => Possible::only(state.values[(owner, property)]),
            Changeable::PropertyOfAnything(property) => {
                let is_fixed =
                    causes.of(EffectKind::SetsProperty(property)).is_empty() && !story.changes_by_itself(property);
                let start =
                    if is_fixed { Possible::only(story.properties[property].blank()) } else { Possible::Anything };
                story.entities.ids().fold(start, |all, owner| all.or(Possible::only(state.values[(owner, property)])))
            }
            // A variable that the story guards, or never sets, is the host's to set.
            Changeable::Variable(id)
                if story.variables[id].accepts.is_some() || causes.of(EffectKind::SetsVariable(id)).is_empty() =>
            {
                Possible::Anything
            }
            Changeable::Variable(id) => Possible::only(state.variables[id]),
            Changeable::Holder(thing) => {
                Possible::only(Value::of_any(state.places[thing].holder)).or(Possible::only(Value::NOBODY))
            }
            Changeable::Present(entity) => Possible::perhaps(state.places[entity].cell.is_some() || is_hosted(entity)),
            Changeable::Moved(entity) => Possible::perhaps(state.places[entity].holder.is_some() || is_hosted(entity)),
            Changeable::Enters(who, room) => {
                Possible::perhaps(state.places[who.entity()].room.is_none_or(|it| it == room))
            }
            Changeable::Knows(who, fact) => {
                let mut people = story.characters.ids().filter(|&it| who.is_none_or(|who| who == it));
                Possible::perhaps(people.any(|who| state.beliefs[(who, fact)].is_some()))
            }
            Changeable::Raised(id) => {
                let is_the_hosts =
                    causes.of(EffectKind::Raises).iter().all(|it| !may_equal(&it.arguments[0], Value::of(id)));
                Possible::perhaps(state.signals[id].pending || is_the_hosts)
            }
            Changeable::Opens(id) => Possible::perhaps(state.points[id].status == PointStatus::Open),
            Changeable::Finishes(..) | Changeable::Happens(_) => Possible::perhaps(false),
        }
    }

    /// What could be added to something's values, given what is known to be possible so far.
    fn in_future(&mut self, changeable: Changeable) -> Possible {
        let (story, state) = (self.story, self.state);
        let of = |entity: EntityId| Some(Value::of(entity));
        Possible::perhaps(match changeable {
            Changeable::Property(owner, property) => {
                return self.written(EffectKind::SetsProperty(property), &[of(owner)]);
            }
            Changeable::PropertyOfAnything(_) => return Possible::none(),
            Changeable::Variable(variable) => return self.written(EffectKind::SetsVariable(variable), &[]),
            Changeable::Holder(thing) => return self.written(EffectKind::Gives, &[of(thing)]),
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

    fn may_satisfy(&mut self, id: PointId, index: usize) -> bool {
        let holders: Vec<_> = self.story.plot[id].roles.iter().map(|&role| self.holder_of(role)).collect();
        self.may_meet(&self.causes.goals[id].preconditions[index].0, &holders)
    }

    fn may_meet(&mut self, requirements: &[Requirement], variables: &[Possible]) -> bool {
        let mut certain = requirements.iter().filter(|requirement| requirement.is_certain);
        certain.all(|requirement| self.values(&requirement.test, variables).may_be(requirement.truth))
    }

    /// The values that the causes of an outcome may write.
    fn written(&mut self, outcome: EffectKind, wanted: &[Option<Value>]) -> Possible {
        let mut written = Possible::none();
        for cause in self.causes.of(outcome) {
            if let (Some(variables), Some(value)) = (self.may_happen(cause, wanted), cause.arguments.last()) {
                // Arithmetic is most likely a counter's, which would otherwise be counted up one round at a time.
                if matches!(value, Expr::Binary(Binary::Add | Binary::Subtract | Binary::Min | Binary::Max, _)) {
                    return Possible::Anything;
                }
                written = written.or(self.values(value, &variables));
            }
        }
        written
    }

    fn may_come(&mut self, outcome: EffectKind, wanted: &[Option<Value>]) -> bool {
        self.causes.of(outcome).iter().any(|cause| self.may_happen(cause, wanted).is_some())
    }

    /// What a cause's variables may be, if it may happen with its first arguments as they are wanted.
    fn may_happen(&mut self, cause: &Cause, wanted: &[Option<Value>]) -> Option<Vec<Possible>> {
        self.work += 1;
        let asked = || cause.arguments.iter().zip(wanted).filter_map(|(argument, wanted)| Some((argument, (*wanted)?)));
        if !asked().all(|(argument, wanted)| may_equal(argument, wanted)) {
            return None;
        }
        let mut variables: Vec<_> = cause.variables.iter().map(|it| open_value(it, cause.source)).collect();
        for (expr, value) in asked().chain(cause.requirements.iter().filter_map(fixed_identity)) {
            if let &Expr::Local(slot) = expr {
                let is_member = |entity| cause.variables[slot].members.contains(&entity);
                let fits = cause.source == CauseSource::Outside
                    || value.id_within(self.story.entities.len()).is_none_or(is_member);
                variables[slot] = (fits && variables[slot].may_equal(value)).then(|| Possible::only(value))?;
            }
        }
        let is_wanted = asked().all(|(argument, wanted)| self.values(argument, &variables).may_equal(wanted));
        (is_wanted && (self.is_running(cause, &variables) || self.may_begin(cause, &mut variables)))
            .then_some(variables)
    }

    fn is_running(&self, cause: &Cause, variables: &[Possible]) -> bool {
        self.running.iter().any(|(option, bindings)| {
            match (cause.source, cause.within.iter().position(|it| it == option)) {
                (CauseSource::Verb(verb), Some(0)) => {
                    let count = 1 + self.story.language.verbs[verb].roles.len();
                    variables.iter().zip(bindings).take(count).all(|(possible, &value)| possible.may_equal(value))
                }
                (_, place) => place.is_some(),
            }
        })
    }

    fn may_begin(&mut self, cause: &Cause, variables: &mut [Possible]) -> bool {
        let story = self.story;
        let entity = |slot: usize, variables: &[Possible]| variables[slot].entity(story);
        let may_start = match cause.source {
            CauseSource::Verb(verb) => {
                let verb = &story.language.verbs[verb];
                let in_sight = (1..=verb.roles.len()).filter(|_| verb.scope == VerbScope::Sight);
                let named: Vec<_> = in_sight.filter_map(|slot| entity(slot, variables)).collect();
                self.narrow_performer(&mut variables[0])
                    && named.into_iter().all(|it| self.may(Changeable::Present(it)))
            }
            CauseSource::Rule(Trigger::Start) => self.state.now == Ticks::ZERO,
            CauseSource::Rule(Trigger::Signal(signal)) => self.may(Changeable::Raised(signal)),
            CauseSource::Rule(Trigger::Learns(fact)) => self.may(Changeable::Knows(None, fact)),
            CauseSource::Rule(Trigger::Does(action)) => {
                self.may(Changeable::Finishes(action, entity(0, variables), entity(1, variables)))
            }
            CauseSource::Mind(_) => entity(0, variables).is_none_or(|who| self.may(Changeable::Present(who))),
            CauseSource::Cue(point) => self.may(Changeable::Happens(point)),
            CauseSource::Fallback(point) => self.may(Changeable::Opens(point)),
            CauseSource::Rule(_) | CauseSource::Outside => true,
        };
        may_start
            && self.may_meet(&cause.requirements, variables)
            && cause.walks.iter().all(|[walker, target]| {
                let [walker, target] = [walker, target].map(|it| self.values(it, variables).entity(story));
                self.may_get_to(walker, target)
            })
    }

    /// Narrows who does a verb to the players, unless someone may take orders. Gives whether anyone is left.
    fn narrow_performer(&mut self, performer: &mut Possible) -> bool {
        let story = self.story;
        let players = story.players.iter().fold(Possible::none(), |all, &who| all.or(Possible::only(Value::of(who))));
        let order = story.language.verb_called(Language::ORDER).map(|order| &self.causes.verbs[order]);
        if order.is_some_and(|order| self.may_meet(order, &[players, *performer])) {
            return true;
        }
        match performer.entity(story) {
            Some(who) => players.may_equal(Value::of(who)),
            None => {
                *performer = players;
                !story.players.is_empty()
            }
        }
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

/// Whether nothing more can be added to something's values.
fn is_full(changeable: Changeable, values: Possible) -> bool {
    match changeable {
        Changeable::Property(..) | Changeable::Variable(_) | Changeable::Holder(_) => values == Possible::Anything,
        Changeable::PropertyOfAnything(_) => true,
        _ => values.may_be(true),
    }
}

fn open_value(variable: &OpenSlot, source: CauseSource) -> Possible {
    match variable.members[..] {
        _ if variable.is_optional || source == CauseSource::Outside => Possible::Anything,
        [only] => Possible::only(Value::of(only)),
        _ => Possible::Somebody,
    }
}

/// The name and the value, if a requirement is that a name has one value.
fn fixed_identity(requirement: &Requirement) -> Option<(&Expr, Value)> {
    let Expr::Binary(operation @ (Binary::Equal | Binary::Unequal), sides) = &requirement.test else { return None };
    match &**sides {
        _ if !requirement.is_certain || requirement.truth != (*operation == Binary::Equal) => None,
        [name, Expr::Constant(value)] | [Expr::Constant(value), name] => Some((name, *value)),
        _ => None,
    }
}

fn may_equal(expr: &Expr, value: Value) -> bool {
    !matches!(expr, Expr::Constant(other) if *other != value)
}
