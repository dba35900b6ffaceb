//! Carrying over what everyone was in the middle of: directions, orders, running options and commands.
//!
//! This is fitted to the story before anything is restored, because what does not fit decides whether the rest is
//! restored as it was or tidied up.

use std::collections::{BTreeMap, BTreeSet};

use callboard_commands::{Discourse, Intent, Steps};
use callboard_engine::Locals;
use callboard_model::{
    Attendance, BINDING_LIMIT, Bindings, CharacterId, EntityId, Giver, Lure, Memory, NO_TEXT, Order, PendingChoice,
    Phrase, PointId, StepBindings, Table, Ticks, UnderWay, Value, Vector, bind,
};

use super::Adapter;
use super::frames::{Tree, TreeFitter};
use super::names::Names;
use crate::players::Agenda;
use crate::save::named::{self, Named, NamedCall, NamedCommands, NamedDirection, NamedGiver, NamedMind, NamedOrder};
use crate::save::option_names::{self, in_words};

#[derive(Default)]
pub struct Activity {
    under_way: Vec<Option<UnderWay>>,
    minds: Vec<FittedMind>,
    pub agendas: Table<CharacterId, Agenda>,
    /// The plot points with an order that no longer fits, whose cues are given again.
    broken_cues: BTreeSet<PointId>,
    /// Something that has a `finally` or an `undo` cannot go on.
    pub leaves_a_mess: bool,
    changes: Vec<String>,
}

struct FittedMind {
    who: CharacterId,
    name: String,
    /// The order that goes on from where it was, and those that wait or start again.
    order: Option<Order>,
    queue: Vec<Order>,
    tree: Tree,
}

impl Activity {
    /// If `is_tidied`, every `finally` and `undo` is taken to have been run.
    pub fn fit(names: &Names<'_>, named: &Named, attendance: Attendance, is_tidied: bool) -> Self {
        let mut activity = Self { agendas: names.story.characters.map(|_| Agenda::default()), ..Self::default() };
        for saved in &named.under_way {
            let fitted = saved.as_ref().and_then(|saved| activity.fit_direction(names, saved, is_tidied));
            activity.under_way.push(fitted);
        }
        for (name, saved) in &named.minds {
            for order in saved.orders() {
                if let NamedGiver::Cue(point) = &order.giver
                    && names.character(name).and_then(|who| names.call(who, &order.call)).is_none()
                {
                    activity.broken_cues.extend(names.point(point));
                }
            }
        }
        for (name, saved) in &named.minds {
            let mind = names.character(name).map(|who| activity.fit_mind(names, who, saved, attendance, is_tidied));
            let kept: BTreeSet<_> = mind.iter().flat_map(|mind| &mind.tree.frames).map(|&(.., place)| place).collect();
            activity.leaves_a_mess |= saved.frames.iter().enumerate().any(|(at, it)| it.tidies && !kept.contains(&at));
            activity.minds.extend(mind);
        }
        activity
    }

    /// The bindings that are not entities are left for [`Adapter::bind_direction`].
    fn fit_direction(&mut self, names: &Names<'_>, saved: &NamedDirection, is_tidied: bool) -> Option<UnderWay> {
        let fit = || {
            let (id, point) = (names.direction(&saved.id)?, names.point(&saved.point)?);
            let (direction, preconditions) = (&names.story.directions[id], &names.story.plot[point].preconditions);
            let precondition = preconditions.iter().position(|it| it.text == saved.precondition)?;
            let helped = &preconditions[precondition];
            let slots = saved.about.iter().map(|(slot, _)| slot);
            let still_helps = direction.step.is_some() || helped.remedies.contains(&id);
            if !still_helps || !slots.eq(named::entity_slots(direction, helped)) || (is_tidied && saved.tidies) {
                return None;
            }
            let mut bindings = bind(&[]);
            for (slot, name) in saved.about.iter().filter_map(|(slot, name)| Some((*slot, name.as_ref()?))) {
                bindings[slot] = Value::of(names.entity(name)?);
            }
            let &NamedDirection { given, gave_orders, is_over, .. } = saved;
            Some(UnderWay {
                direction: id,
                point,
                precondition,
                bindings,
                given,
                gave_orders,
                is_over,
                shuns: Default::default(),
            })
        };
        let fitted = fit();
        if fitted.is_none() && !saved.is_over {
            self.leaves_a_mess |= saved.tidies;
            self.changes.push(names.story.word(Phrase::LoadDirectionUndone { id: &saved.id }));
        }
        fitted
    }

    fn fit_mind(
        &mut self,
        names: &Names<'_>,
        who: CharacterId,
        saved: &NamedMind,
        attendance: Attendance,
        is_tidied: bool,
    ) -> FittedMind {
        let (story, name) = (names.story, names.story.id_of(who.entity()));
        let mut order = saved.order.as_ref().and_then(|order| self.fit_order(names, who, order));
        let mut queue: Vec<_> = saved.queue.iter().filter_map(|order| self.fit_order(names, who, order)).collect();
        let character = &story.characters[who];
        let life = character.mind.filter(|_| !character.is_hosted || attendance != Attendance::Host);
        let root = if saved.order.is_some() { order.map(|order| order.operator) } else { life };
        let tree = TreeFitter { names, who, saved: &saved.frames, is_tidied }.fit(root);
        if tree.is_set_back {
            self.changes.push(names.story.word(match &saved.order {
                Some(order) => Phrase::LoadOrderAgain { who: &name, order: in_words(&order.call.option) },
                None => Phrase::LoadLifeAgain { who: &name },
            }));
        }
        // Later commands may have been meant only for after the one in hand.
        let has_lost_a_command =
            order.is_none() && saved.order.as_ref().is_some_and(|order| matches!(order.giver, NamedGiver::Player));
        if tree.frames.is_empty() {
            queue.splice(..0, order.take().filter(|_| !saved.is_released));
        }
        if story.is_player(who) && !has_lost_a_command {
            self.agendas[who] = self.fit_commands(names, &saved.commands);
        }
        FittedMind { who, name, order, queue, tree }
    }

    fn fit_order(&mut self, names: &Names<'_>, who: CharacterId, saved: &NamedOrder) -> Option<Order> {
        let giver = match &saved.giver {
            NamedGiver::World => Giver::World,
            NamedGiver::Player => Giver::Player,
            NamedGiver::Host => Giver::Host,
            NamedGiver::Cue(name) => match names.point(name) {
                Some(point) if self.broken_cues.contains(&point) => return None,
                Some(point) => Giver::Cue(point),
                // The scene is still played, though nothing waits for its end.
                None => Giver::Host,
            },
            NamedGiver::Direction(slot) => self.under_way.get(*slot)?.map(|_| Giver::Direction(*slot))?,
        };
        let Some((operator, bindings)) = names.call(who, &saved.call) else {
            let (name, order) = (names.story.id_of(who.entity()), in_words(&saved.call.option));
            self.changes.push(names.story.word(Phrase::LoadOrderUnfit { who: &name, order }));
            return None;
        };
        Some(Order { operator, bindings, urgent: saved.urgent, giver, given: saved.given })
    }

    fn fit_commands(&mut self, names: &Names<'_>, saved: &NamedCommands) -> Agenda {
        let language = &names.story.language;
        let mut agenda = Agenda::default();
        let mut fit = |(performer, call): &(String, NamedCall)| {
            let intent = names.character(performer).and_then(|who| {
                let (operator, bindings) = names.call(who, call)?;
                Some(Intent { verb: language.verbs.find(|verb| verb.operator == operator)?, bindings })
            });
            if intent.is_none() {
                self.changes.push(names.story.word(Phrase::LoadCommandDropped { verb: in_words(&call.option) }));
            }
            intent
        };
        agenda.intents.extend(saved.intents.iter().filter_map(&mut fit));
        agenda.follow_ups.extend(saved.follow_ups.iter().filter_map(fit));
        agenda.rest = Steps::of_words(language, &saved.words);
        let recalled = saved.recalled.iter().filter_map(|(name, number)| Some((names.entity(name)?, *number)));
        agenda.is_seated = saved.is_seated;
        agenda.discourse = Discourse::recalling(recalled);
        agenda
    }
}

impl Adapter<'_, '_, '_> {
    pub fn take_up(&mut self, activity: Activity) {
        self.names.note_all(activity.changes);
        let bound = activity.under_way.into_iter().map(|given| given.map(|given| self.bind_direction(given)));
        self.world.state.under_way = bound.collect();
        for FittedMind { who, name, order, queue, tree } in activity.minds {
            let saved = &self.named.minds[&name];
            for (at, frame, _) in tree.frames {
                self.world.state.frames.row_mut(who)[at] = frame;
                let picks = frame.option.iter().flat_map(|&option| &self.story.options[option].picks);
                for pick in picks.filter(|pick| pick.reserves) {
                    self.world.state.reserved[frame.bindings[pick.slot].id::<EntityId>()] = Some(who);
                }
            }
            let mind = &mut self.world.state.minds[who];
            (mind.order, mind.is_released) = (order, saved.is_released && order.is_some());
            queue.into_iter().for_each(|order| self.enqueue(who, order));
            self.inclinations(who, saved);
            self.memories(who, saved);
        }
        for point in activity.broken_cues {
            self.cue_again(point, None);
        }
    }

    fn bind_direction(&self, mut given: UnderWay) -> UnderWay {
        let direction = &self.story.directions[given.direction];
        if direction.step.is_some() {
            given.bindings[StepBindings::DEED] = Value::of(direction.deed_text.unwrap_or(NO_TEXT));
            given.bindings[StepBindings::POINT] = Value::of(given.point);
            return given;
        }
        let precondition = &self.story.plot[given.point].preconditions[given.precondition];
        let arguments: Bindings = self.world.scene().arguments(&precondition.arguments, &mut Locals::of(&[]));
        for slot in (0..BINDING_LIMIT).filter(|slot| !precondition.entity_arguments.contains(slot)) {
            given.bindings[slot] = arguments[slot].finite();
        }
        given
    }

    pub fn enqueue(&mut self, who: CharacterId, order: Order) {
        let Some(dropped) = self.world.state.minds[who].queue.insert(order) else { return };
        let (name, order) = (self.story.id_of(who.entity()), in_words(self.names.options.path(dropped.operator)));
        self.names.note(Phrase::LoadOrderCrowdedOut { who: &name, order });
        if let Giver::Cue(point) = dropped.giver {
            self.world.state.points[point].is_unplayed = true;
        }
    }

    /// Restores what a character is to choose next, where it faces and what has its attention.
    fn inclinations(&mut self, who: CharacterId, saved: &NamedMind) {
        let (story, names, state) = (self.story, self.names, &mut *self.world.state);
        let mind = &mut state.minds[who];
        mind.draws = saved.draws;
        mind.resume = saved.resume.as_ref().and_then(|call| {
            let option = names.options.find(who, &call.option)?;
            let branch =
                option_names::branches(&story.options[mind.life?]).iter().position(|it| it.option == option)?;
            Some(PendingChoice { branch, bindings: names.bindings(who, option, &call.bindings)? })
        });
        mind.is_tipped = saved.is_tipped && mind.resume.is_some();
        let body = &mut state.bodies[who];
        (body.facing, body.nudged) = (Vector::heading(saved.facing), saved.nudged);
        // A player's hint is given again, in the words that the story now has for it.
        let lure = saved.lure.as_ref().filter(|_| !story.is_player(who));
        body.lure = lure.and_then(|(toward, since)| Some(Lure { toward: names.entity(toward)?, since: *since }));
    }

    fn memories(&mut self, who: CharacterId, saved: &NamedMind) {
        let mut moved = BTreeMap::new();
        for (path, saved) in &saved.memories {
            let Some(id) = self.names.options.find_again(who, path, saved.option.as_ref()) else {
                moved.extend(saved.option.clone().zip(saved.ended));
                continue;
            };
            let option = &self.story.options[id];
            let Some(memory) = option.memory else { continue };
            self.world.state.memories[(who, memory)] = Memory {
                ended: saved.ended,
                failed: saved.failed,
                luck: saved.luck.clamp(0.0, 1.0),
                next: saved.next.min(option_names::branches(option).len() as u32),
                ..Memory::default()
            };
        }
        self.remember_endings(who, &moved);
    }

    /// Has a character remember when options ended, going only by their names.
    pub fn remember_endings(&mut self, who: CharacterId, endings: &BTreeMap<String, Ticks>) {
        for option in self.story.options.iter().filter(|_| !endings.is_empty()) {
            if let (Some(memory), Some(&ended)) =
                (option.memory, option.name_in_saves().and_then(|name| endings.get(name)))
            {
                self.world.state.memories[(who, memory)].ended.get_or_insert(ended);
            }
        }
    }
}
