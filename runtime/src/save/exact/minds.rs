//! What must hold of a mind: its frames are a tree that its order or its life could have grown, and each binding is of
//! its type. Structs are taken apart without `..` for the reason that `state` gives.

use callboard_model::{
    Bindings, Body, CharacterId, EntityId, Frame, Giver, Id, LineId, Memory, Mind, OptionId, Order, PendingChoice,
    Pick, Reasoner, State, Story, Type, is_a_count,
};

use crate::save::option_names::{OptionNames, branches};

pub fn is_sound(story: &Story, names: &OptionNames<'_>, state: &State, who: CharacterId) -> bool {
    let Mind { life, order, is_released: _, queue, hold_up: _, resume, is_tipped: _, awake: _, draws: _ } =
        &state.minds[who];
    let mind = MindCheck { story, names, frames: state.frames.row(who) };
    let is_sound_order = |order: &Order| {
        let Order { operator, bindings, urgent: _, giver, given: _ } = order;
        !matches!(*giver, Giver::Direction(slot) if slot >= state.under_way.len()) && mind.binds(*operator, bindings)
    };
    let is_sound_choice = |PendingChoice { branch, bindings }: &PendingChoice| {
        let branch = life.and_then(|life| branches(&story.options[life]).get(*branch));
        branch.is_some_and(|branch| mind.binds_with_picks(branch.option, bindings))
    };
    let running = mind.frames.iter().filter(|frame| frame.option.is_some()).count();
    (life.is_none() || *life == story.characters[who].mind)
        && queue.is_sound()
        && order.iter().chain(queue.iter()).all(is_sound_order)
        && resume.iter().all(is_sound_choice)
        && mind.count_tree(0, order.map(|order| order.operator).or(*life)) == Some(running)
}

/// Whether every character's place in every cycle is one of its branches, or just past the last.
pub fn are_sound_memories(story: &Story, state: &State) -> bool {
    let mut remembered = story.options.iter().filter_map(|option| Some((option.memory?, branches(option).len())));
    remembered.all(|(id, branches)| {
        story.characters.ids().all(|who| {
            let Memory { ended: _, failed: _, luck: _, next, leaning: _ } = state.memories[(who, id)];
            next as usize <= branches
        })
    })
}

struct MindCheck<'a> {
    story: &'a Story,
    names: &'a OptionNames<'a>,
    frames: &'a [Frame],
}

impl MindCheck<'_> {
    /// Whether each line, fact and conversation among some bindings is one of the story's.
    fn binds(&self, option: OptionId, bindings: &Bindings) -> bool {
        self.names.slots(option).iter().all(|slot| {
            let index = bindings[slot.index].id::<LineId>().index();
            match slot.of_type {
                Type::Line => index < self.story.lines.len(),
                Type::Fact => index < self.story.facts.len(),
                Type::Node => index < self.story.yarn.nodes.len(),
                Type::Conversation => index < self.story.conversations.len(),
                _ => true,
            }
        })
    }

    /// The same for an option that has chosen its targets, which cannot be nobody.
    fn binds_with_picks(&self, option: OptionId, bindings: &Bindings) -> bool {
        let is_picked = |pick: &Pick| bindings[pick.slot].id::<EntityId>().index() < self.story.entities.len();
        self.binds(option, bindings) && self.story.options[option].picks.iter().all(is_picked)
    }

    /// How many options are running in a frame and below it, if they are sound. The frame may be vacant.
    fn count_tree(&self, at: usize, expected: Option<OptionId>) -> Option<usize> {
        let Some(frame) = self.frames.get(at) else { return Some(0) };
        let Frame {
            option,
            bindings,
            started: _,
            expires: _,
            begun,
            setback: _,
            round: _,
            due: _,
            cursor,
            force: _,
            priority: _,
            spot: _,
        } = frame;
        let Some(id) = *option else { return Some(0) };
        if *option != expected || !self.binds_with_picks(id, bindings) || !is_a_count(*cursor) {
            return None;
        }
        let below = match &self.story.options[id].body {
            Body::Leaf(_) => 0,
            Body::Reasoner(..) if !begun => 0,
            Body::Reasoner(Reasoner::Sequence, steps) => {
                self.count_tree(at + 1, steps.get(*cursor).map(|step| step.option))?
            }
            Body::Reasoner(Reasoner::Parallel { .. }, branches) => {
                let (mut next, mut count) = (at + 1, 0);
                for branch in branches {
                    count += self.count_tree(next, Some(branch.option))?;
                    next += self.story.options[branch.option].frames;
                }
                count
            }
            Body::Reasoner(_, branches) => {
                self.count_tree(at + 1, Some(branches.get(*cursor)?.option)).filter(|&count| count > 0)?
            }
        };
        Some(1 + below)
    }
}
