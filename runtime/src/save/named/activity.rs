//! What everyone is in the middle of, by names: orders, running options, commands and directions.

use callboard_model::{
    Bindings, Body, BodyState, CharacterId, Direction, Giver, Leaf, Memory, OptionId, OptionSpec, Order, PendingChoice,
    Precondition, Prompter, Reasoner, Setback, State, StepBindings, Story, Ticks, UnderWay, Value,
};
use serde::{Deserialize, Serialize};

use super::{ByName, NamedValue};
use crate::save::option_names::{self, OptionNames};
use crate::simulation::Simulation;

/// Options are named by their [paths](OptionNames).
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NamedMind {
    pub order: Option<NamedOrder>,
    pub is_released: bool,
    pub queue: Vec<NamedOrder>,
    /// The first is its order's or, if it has none, its own life's.
    pub frames: Vec<NamedFrame>,
    /// The choice that it is to take up next, and whether it was tipped toward that.
    pub resume: Option<NamedCall>,
    pub is_tipped: bool,
    pub memories: ByName<NamedMemory>,
    pub draws: u32,
    /// In radians.
    pub facing: f64,
    /// What has caught its attention, and when.
    pub lure: Option<(String, Ticks)>,
    pub nudged: Option<Ticks>,
    pub commands: NamedCommands,
}

#[derive(Serialize, Deserialize)]
pub struct NamedCall {
    pub option: String,
    pub bindings: ByName<NamedValue>,
}

#[derive(Serialize, Deserialize)]
pub struct NamedOrder {
    pub call: NamedCall,
    pub urgent: bool,
    pub giver: NamedGiver,
    pub given: Ticks,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NamedGiver {
    World,
    Cue(String),
    /// Its place among the directions under way.
    Direction(usize),
    Player,
    Host,
}

/// The frames are a list, and not nested, since JSON readers limit nesting.
#[derive(Serialize, Deserialize)]
pub struct NamedFrame {
    /// The place in the list of the frame above it, and which branch of that one it is.
    pub below: Option<(usize, usize)>,
    /// What sort of thing it does, and the label of each of its branches, or of each turn of its conversation.
    pub body: String,
    pub branches: Vec<String>,
    pub bindings: ByName<NamedValue>,
    pub started: Ticks,
    pub expires: Ticks,
    /// A walk or a line has not begun, since it is begun again.
    pub begun: bool,
    pub due: Ticks,
    pub cursor: u32,
    pub force: f64,
    /// It has a `finally`.
    pub tidies: bool,
}

#[derive(Serialize, Deserialize)]
pub struct NamedMemory {
    /// The option's name or, if it has none, a key to what it says. Either finds it after it has been moved.
    pub option: Option<String>,
    pub ended: Option<Ticks>,
    pub failed: bool,
    pub luck: f32,
    pub next: u32,
}

/// What a player has asked for and not yet begun.
#[derive(Default, Serialize, Deserialize)]
pub struct NamedCommands {
    /// Each with who is to do it.
    pub intents: Vec<(String, NamedCall)>,
    pub words: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follow_ups: Vec<(String, NamedCall)>,
    /// What their pronouns can mean, the latest first, each with the number of the command that named it.
    pub recalled: Vec<(String, u32)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_seated: bool,
}

#[derive(Serialize, Deserialize)]
pub struct NamedDirection {
    pub id: String,
    pub point: String,
    /// As it is written.
    pub precondition: String,
    /// By slot, those that are entities.
    pub about: Vec<(usize, Option<String>)>,
    pub given: Ticks,
    pub gave_orders: bool,
    pub is_over: bool,
    /// It has an `undo` that has yet to run.
    pub tidies: bool,
}

impl NamedMind {
    pub fn of(simulation: &Simulation, names: &OptionNames<'_>, who: CharacterId) -> Self {
        let (story, state) = (&*simulation.story.0, simulation.stage.scene().state);
        let (mind, body) = (&state.minds[who], &state.bodies[who]);
        let namer = Namer { story, state, names, who };
        let resume = |choice: PendingChoice| {
            let branch = option_names::branches(&story.options[mind.life?]).get(choice.branch)?;
            Some(namer.call(branch.option, &choice.bindings))
        };
        let memory = |(id, option): (OptionId, &OptionSpec)| {
            let memory = Some(state.memories[(who, option.memory?)]).filter(|memory| *memory != Memory::default())?;
            let Memory { ended, failed, luck, next, .. } = memory;
            Some((
                names.path(id).to_owned(),
                NamedMemory { option: option.name_in_saves().cloned(), ended, failed, luck, next },
            ))
        };
        let agenda = &simulation.agendas[who];
        let intent = |intent: &callboard_commands::Intent| {
            (story.id_of(intent.performer()), namer.call(story.language.verbs[intent.verb].operator, &intent.bindings))
        };
        let mut frames = Vec::new();
        namer.add_frames(0, None, &mut frames);
        Self {
            order: mind.order.map(|order| namer.order(&order)),
            is_released: mind.is_released,
            queue: mind.queue.iter().map(|order| namer.order(order)).collect(),
            frames,
            resume: mind.resume.and_then(resume),
            is_tipped: mind.is_tipped,
            memories: story.options.entries().filter_map(memory).collect(),
            draws: mind.draws,
            facing: body.facing.angle(),
            lure: body.lure.map(|lure| (story.id_of(lure.toward), lure.since)),
            nudged: body.nudged,
            commands: NamedCommands {
                intents: agenda.intents.iter().map(intent).collect(),
                words: agenda.rest.words().map(String::from).collect(),
                follow_ups: agenda.follow_ups.iter().map(intent).collect(),
                recalled: agenda.discourse.recalled().map(|(entity, number)| (story.id_of(entity), number)).collect(),
                is_seated: agenda.is_seated,
            },
        }
    }

    /// The one in hand, then those that wait.
    pub fn orders(&self) -> impl Iterator<Item = &NamedOrder> {
        self.order.iter().chain(&self.queue)
    }
}

/// Puts names to what one character is doing.
struct Namer<'a> {
    story: &'a Story,
    state: &'a State,
    names: &'a OptionNames<'a>,
    who: CharacterId,
}

impl Namer<'_> {
    fn bindings(&self, option: OptionId, bindings: &Bindings) -> ByName<NamedValue> {
        let slots = self.names.slots(option).iter();
        slots.map(|slot| (slot.name.clone(), NamedValue::of(self.story, bindings[slot.index], slot.of_type))).collect()
    }

    fn call(&self, option: OptionId, bindings: &Bindings) -> NamedCall {
        NamedCall { option: self.names.path(option).to_owned(), bindings: self.bindings(option, bindings) }
    }

    fn order(&self, order: &Order) -> NamedOrder {
        let giver = match order.giver {
            Giver::World => NamedGiver::World,
            Giver::Cue(point) => NamedGiver::Cue(self.story.plot[point].id.clone()),
            Giver::Direction(slot) => NamedGiver::Direction(slot),
            Giver::Player => NamedGiver::Player,
            Giver::Host => NamedGiver::Host,
        };
        NamedOrder { call: self.call(order.operator, &order.bindings), urgent: order.urgent, giver, given: order.given }
    }

    /// Adds the frame at `at`, unless it is vacant, and those below it.
    fn add_frames(&self, at: usize, below: Option<(usize, usize)>, frames: &mut Vec<NamedFrame>) {
        let Some(frame) = self.state.frames.row(self.who).get(at) else { return };
        let Some(id) = frame.option else { return };
        let option = &self.story.options[id];
        let prompter = Prompter { who: self.who, frame: at };
        let is_unheard = || {
            let is_its_line = |body: &BodyState| body.speech.is_some_and(|speech| speech.prompter == prompter);
            frame.setback == Some(Setback::Unheard) || self.state.bodies.iter().any(is_its_line)
        };
        let (begun, cursor) = match option.body {
            Body::Leaf(Leaf::Go { .. }) => (false, 0),
            Body::Leaf(Leaf::Say { .. } | Leaf::Gossip { .. } | Leaf::Talk { .. }) if is_unheard() => {
                (false, frame.cursor.saturating_sub(1))
            }
            _ => (frame.begun && frame.setback.is_none(), frame.cursor),
        };
        let place = frames.len();
        frames.push(NamedFrame {
            below,
            body: option_names::body(self.story, option),
            branches: option_names::turns(self.story, option, &frame.bindings)
                .unwrap_or_else(|| option_names::labels(self.story, option)),
            bindings: self.bindings(id, &frame.bindings),
            started: frame.started,
            expires: frame.expires,
            begun,
            due: frame.due,
            cursor: cursor as u32,
            force: Value(frame.force).finite().0,
            tidies: option.finally.is_some(),
        });
        match &option.body {
            Body::Leaf(_) => {}
            Body::Reasoner(Reasoner::Parallel { .. }, branches) => {
                let mut next = at + 1;
                for (index, branch) in branches.iter().enumerate() {
                    self.add_frames(next, Some((place, index)), frames);
                    next += self.story.options[branch.option].frames;
                }
            }
            Body::Reasoner(..) if option.frames > 1 => self.add_frames(at + 1, Some((place, frame.cursor)), frames),
            Body::Reasoner(..) => {}
        }
    }
}

impl NamedDirection {
    pub fn of(story: &Story, given: &UnderWay) -> Self {
        let (direction, point) = (&story.directions[given.direction], &story.plot[given.point]);
        let precondition = &point.preconditions[given.precondition];
        let name = |&slot: &usize| {
            (slot, given.bindings[slot].id_within(story.entities.len()).map(|entity| story.id_of(entity)))
        };
        Self {
            id: direction.id.clone(),
            point: point.id.clone(),
            precondition: precondition.text.clone(),
            about: entity_slots(direction, precondition).iter().map(name).collect(),
            given: given.given,
            gave_orders: given.gave_orders,
            is_over: given.is_over,
            tidies: direction.undo.is_some() && !given.is_over,
        }
    }
}

/// Which of a direction's bindings are entities.
pub fn entity_slots<'a>(direction: &Direction, precondition: &'a Precondition) -> &'a [usize] {
    match direction.step {
        Some(_) => &[StepBindings::WHO, StepBindings::OBJECT, StepBindings::HELPER],
        None => &precondition.entity_arguments,
    }
}
