//! Putting names to the directions, orders and commands in a save of format 1, as a later save would have had them.
//!
//! Its named part shows things as if every `finally` and `undo` had been run, so whatever has one starts again.

use callboard_model::{Bindings, Body, Kind, OptionId, Phrase, Reasoner, Story, Ticks, Type};

use super::numbering::Numbering;
use super::{OldAgenda, OldDirection, OldExact, OldFrame, OldGiver, OldIntent, OldOrder};
use crate::save::named::{
    ByName, Named, NamedCall, NamedCommands, NamedDirection, NamedFrame, NamedGiver, NamedMind, NamedOrder, NamedValue,
    entity_slots,
};
use crate::save::option_names::{self, OptionNames, in_words};

impl OldExact {
    /// Adds what was under way to the named part, but for cues. Gives what starts again, and what is lost.
    pub fn name_activity(&self, story: &Story, options: &OptionNames<'_>, named: &mut Named) -> Vec<String> {
        let state = &self.performance.state;
        let numbering = Numbering::of(story, named, state);
        let mut namer = OldNamer { story, options, numbering, old: self, continuing: Vec::new(), changes: Vec::new() };
        let under_way = state.under_way.iter().enumerate().map(|(slot, given)| namer.direction(slot, given.as_ref()?));
        let under_way = under_way.collect();
        let minds = (0..state.minds.len()).filter_map(|index| namer.mind(index)).collect();
        let changes = namer.changes;
        (named.under_way, named.minds) = (under_way, minds);
        changes
    }
}

struct OldNamer<'a> {
    story: &'a Story,
    options: &'a OptionNames<'a>,
    numbering: Numbering<'a>,
    old: &'a OldExact,
    /// The slots of the directions that go on, with the orders that they gave.
    continuing: Vec<usize>,
    changes: Vec<String>,
}

impl OldNamer<'_> {
    fn note(&mut self, change: Phrase<'_>) {
        self.changes.push(self.story.word(change));
    }

    fn direction(&mut self, slot: usize, old: &OldDirection) -> Option<NamedDirection> {
        if old.is_over {
            return None;
        }
        let name = || {
            let direction = &self.story.directions[self.numbering.direction(old.direction)?];
            let point = &self.story.plot[self.numbering.point(old.point)?];
            let precondition = point.preconditions.get(old.precondition)?;
            let about =
                |&slot: &usize| match self.numbering.value(*old.bindings.get(slot)?, Type::Entity(Kind::ENTITY))? {
                    NamedValue::Name(name) => Some((slot, name)),
                    _ => None,
                };
            let named = NamedDirection {
                id: direction.id.clone(),
                point: point.id.clone(),
                precondition: precondition.text.clone(),
                about: entity_slots(direction, precondition).iter().map(about).collect::<Option<_>>()?,
                given: old.given,
                gave_orders: old.gave_orders,
                is_over: false,
                tidies: false,
            };
            Some((named, direction.undo.is_some()))
        };
        let Some((named, was_undone)) = name() else {
            self.note(Phrase::LoadDirectionLost);
            return None;
        };
        self.continuing.extend((!was_undone).then_some(slot));
        Some(named)
    }

    /// Whether an order is one to carry over. A cue's are given again from the story, and so are those of a direction
    /// that starts again.
    fn is_to_keep(&self, order: &OldOrder) -> bool {
        match order.giver {
            OldGiver::Cue(_) => false,
            OldGiver::Direction(slot) => self.continuing.contains(&slot),
            OldGiver::World | OldGiver::Player | OldGiver::Host => true,
        }
    }

    fn mind(&mut self, index: usize) -> Option<(String, NamedMind)> {
        let state = &self.old.performance.state;
        let (old, body, row) = (&state.minds[index], state.bodies.get(index)?, state.frames.row(index));
        let in_hand = old.order.as_ref().filter(|order| !old.is_released && self.is_to_keep(order));
        let waiting: Vec<_> = old.queue.iter().flatten().filter(|order| self.is_to_keep(order)).collect();
        let Some(who) = self.numbering.character(index) else {
            if in_hand.is_some() || !waiting.is_empty() {
                self.note(Phrase::LoadOrderLost);
            }
            return None;
        };
        let name = self.story.id_of(who.entity());
        let order = in_hand.and_then(|order| self.order(order));
        let queue: Vec<_> = waiting.iter().filter_map(|order| self.order(order)).collect();
        let has_lost_one_in_hand = in_hand.is_some() && order.is_none();
        let commands = self.old.agendas.get(index).filter(|_| !has_lost_one_in_hand).and_then(|it| self.commands(it));
        if commands.is_none() || queue.len() < waiting.len() {
            self.note(Phrase::LoadOrderOfLost { who: &name });
        }
        if let Some(order) = &order {
            self.note(Phrase::LoadOrderAgain { who: &name, order: in_words(&order.call.option) });
        }
        let mind = NamedMind {
            frames: if order.is_some() { self.sequences(row) } else { Vec::new() },
            order,
            queue,
            draws: old.draws,
            facing: body.facing.angle(),
            lure: body.lure.as_ref().and_then(|lure| Some((self.entity_name(lure.toward)?, lure.since))),
            commands: commands.unwrap_or_default(),
            ..NamedMind::default()
        };
        Some((name, mind))
    }

    fn entity_name(&self, id: super::OldId) -> Option<String> {
        Some(self.story.id_of(self.numbering.entity(id.checked_sub(1)?)?))
    }

    fn order(&self, old: &OldOrder) -> Option<NamedOrder> {
        let giver = match old.giver {
            OldGiver::World => NamedGiver::World,
            OldGiver::Player => NamedGiver::Player,
            OldGiver::Host => NamedGiver::Host,
            OldGiver::Direction(slot) => NamedGiver::Direction(slot),
            OldGiver::Cue(_) => return None,
        };
        let call = self.call(self.numbering.option(old.operator)?, &old.bindings)?;
        Some(NamedOrder { call, urgent: old.urgent, giver, given: old.given })
    }

    fn call(&self, operator: OptionId, bindings: &Bindings) -> Option<NamedCall> {
        Some(NamedCall { option: self.options.path(operator).to_owned(), bindings: self.bindings(operator, bindings)? })
    }

    fn bindings(&self, option: OptionId, old: &Bindings) -> Option<ByName<NamedValue>> {
        let slots = self.options.slots(option).iter();
        slots.map(|slot| Some((slot.name.clone(), self.numbering.value(old[slot.index], slot.of_type)?))).collect()
    }

    /// The sequences at the top of a mind's running options, so that no step which they had finished is taken again.
    /// The step that the last of them had reached starts again.
    fn sequences(&self, row: &[OldFrame]) -> Vec<NamedFrame> {
        let name = |depth: usize| {
            let (frame, next) = (&row[depth], row.get(depth + 1)?);
            let id = self.numbering.option(frame.option?)?;
            let option = &self.story.options[id];
            let Body::Reasoner(Reasoner::Sequence, steps) = &option.body else { return None };
            if option.finally.is_some()
                || steps.get(frame.cursor as usize)?.option != self.numbering.option(next.option?)?
            {
                return None;
            }
            Some(NamedFrame {
                below: depth.checked_sub(1).map(|above| (above, row[above].cursor as usize)),
                body: option_names::body(self.story, option),
                branches: option_names::labels(self.story, option),
                bindings: self.bindings(id, &frame.bindings)?,
                started: frame.started,
                expires: frame.expires,
                begun: true,
                due: Ticks::ZERO,
                cursor: frame.cursor,
                force: 0.0,
                tidies: false,
            })
        };
        (0..row.len()).map_while(name).collect()
    }

    fn commands(&self, old: &OldAgenda) -> Option<NamedCommands> {
        let intent = |OldIntent { verb, bindings }: &OldIntent| {
            let performer = self.story.id_of(self.numbering.character(bindings[0].0 as usize)?.entity());
            Some((performer, self.call(self.numbering.operator_of_verb(*verb)?, bindings)?))
        };
        let recalled = old.discourse.named.iter().filter_map(|&(id, number)| Some((self.entity_name(id)?, number)));
        Some(NamedCommands {
            intents: old.intents.iter().map(intent).collect::<Option<_>>()?,
            words: old.rest.iter().map(|token| token.typed.clone()).collect(),
            follow_ups: Vec::new(),
            recalled: recalled.collect(),
            is_seated: false,
        })
    }
}
