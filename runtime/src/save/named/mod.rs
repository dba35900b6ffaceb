//! The part of a save that goes by names. Its shape is the save format: any change but a new field with a default
//! needs a new `FORMAT`. The fields that have defaults are those which format 1 lacks.

mod activity;
mod dialogue;
mod entity;

use std::collections::BTreeMap;

use callboard_engine::Workspace;
use callboard_model::{
    Attendance, Casting, CharacterId, Map, PlotPoint, PointState, PointStatus, Role, SignalState, State, Story, Ticks,
    Type, UnderWay, Value, Variable, mix,
};
use serde::{Deserialize, Serialize};

pub use self::activity::*;
pub use self::dialogue::*;
pub use self::entity::*;
use super::doors::{self, DoorSite};
use super::option_names::{OptionNames, name_of};
use crate::simulation::Simulation;

pub type ByName<T> = BTreeMap<String, T>;

/// Values and places are kept only if play has changed them, so that an edit to the others takes effect.
#[derive(Serialize, Deserialize)]
pub struct Named {
    pub now: Ticks,
    pub seed: u64,
    pub director: String,
    pub attendance: Attendance,
    /// The characters whose bodies are the host's.
    #[serde(default)]
    pub owned: Vec<String>,
    /// The entities in the order of the table of sightings: so many characters, then the rooms, then the rest.
    #[serde(default)]
    pub order: Vec<String>,
    #[serde(default)]
    pub cast_size: usize,
    /// A hash of the map's floors and walls.
    #[serde(default)]
    pub map: Option<u64>,
    #[serde(default)]
    pub unnamed_doors: Option<Vec<DoorSite>>,
    pub entities: ByName<NamedEntity>,
    pub variables: ByName<NamedValue>,
    /// When each was last raised.
    pub signals: ByName<Ticks>,
    /// The signals that have been raised, and have yet to take effect.
    #[serde(default)]
    pub raised: Vec<String>,
    #[serde(default)]
    pub groups: Vec<Vec<String>>,
    /// How often each line has been said to its end, or cut.
    pub lines: ByName<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dialogues: Vec<NamedDialogue>,
    pub roles: ByName<NamedRole>,
    pub points: ByName<NamedPoint>,
    pub ending: Option<String>,
    /// How often each has been given, and when last.
    pub directions: ByName<(u32, Option<Ticks>)>,
    #[serde(default)]
    pub under_way: Vec<Option<NamedDirection>>,
    #[serde(default)]
    pub minds: ByName<NamedMind>,
    #[serde(default)]
    pub tidied: Option<Tidied>,
}

/// How things would stand if every running option ran its `finally`, and every direction its `undo`. It is worked out
/// at the save, because an edit may take those scripts away.
#[derive(Serialize, Deserialize)]
pub struct Tidied {
    /// Only those that would change.
    entities: ByName<NamedEntity>,
    variables: ByName<NamedValue>,
    raised: Vec<String>,
    groups: Vec<Vec<String>>,
}

/// An entity, a line, a fact or a conversation is its name, and nobody is null.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NamedValue {
    Truth(bool),
    Number(f64),
    Name(Option<String>),
}

#[derive(Serialize, Deserialize)]
pub struct NamedRole {
    pub holder: String,
    pub shown: bool,
}

#[derive(Serialize, Deserialize)]
pub struct NamedPoint {
    pub status: PointStatus,
    pub opened: Option<Ticks>,
    pub reached: Option<Ticks>,
    pub violated: bool,
    #[serde(default)]
    pub is_unplayed: bool,
    pub intrusiveness: f64,
    #[serde(default)]
    pub strongest: f64,
    #[serde(default)]
    pub escalations: u16,
    #[serde(default)]
    pub held_until: Ticks,
    #[serde(default)]
    pub adopted: Option<Ticks>,
    #[serde(default)]
    pub progressed: Option<Ticks>,
}

impl Named {
    pub fn of(simulation: &Simulation) -> Self {
        let (story, state) = (&*simulation.story.0, simulation.stage.scene().state);
        let names = OptionNames::of(story);
        let role = |(role, casting): (&Role, &Casting)| {
            Some((role.id.clone(), NamedRole { holder: story.id_of(casting.holder?), shown: casting.shown }))
        };
        let point = |(point, state): (&PlotPoint, &PointState)| (point.id.clone(), NamedPoint::of(state));
        let signal = |(name, signal): (&String, &SignalState)| Some((name.clone(), signal.last?));
        let mind = |who: CharacterId| (story.id_of(who.entity()), NamedMind::of(simulation, &names, who));
        let direction = |given: &Option<UnderWay>| given.as_ref().map(|given| NamedDirection::of(story, given));
        let directions = story.directions.iter().zip(state.uses.iter()).filter(|(_, uses)| uses.count > 0);
        let entities = story.entities.ids().map(|id| (story.id_of(id), NamedEntity::of(story, state, id))).collect();
        Self {
            now: state.now,
            seed: state.seed,
            director: simulation.stage.mode().name().into(),
            attendance: state.attendance,
            owned: simulation.owned().iter().map(|who| story.id_of(who.entity())).collect(),
            order: story.entities.iter().map(|entity| entity.id.clone()).collect(),
            cast_size: story.characters.len(),
            map: Some(map_hash(&story.map)),
            unnamed_doors: Some(doors::sites(story)),
            tidied: Some(Tidied::of(story, &simulation.stage.state_at_rest(), &entities)),
            entities,
            variables: variables(story, state),
            signals: story.signals.iter().zip(state.signals.iter()).filter_map(signal).collect(),
            raised: raised(story, state),
            groups: groups(story, state),
            lines: lines(story, state),
            dialogues: state.dialogues.iter().map(|dialogue| NamedDialogue::of(story, dialogue)).collect(),
            roles: story.roles.iter().zip(state.cast.iter()).filter_map(role).collect(),
            points: story.plot.iter().zip(state.points.iter()).map(point).collect(),
            ending: state.ending.map(|ending| story.plot[ending].id.clone()),
            directions: directions.map(|(direction, uses)| (direction.id.clone(), (uses.count, uses.last))).collect(),
            under_way: state.under_way.iter().map(direction).collect(),
            minds: story.characters.ids().map(mind).collect(),
        }
    }

    /// Makes it a save of the moment after everything has tidied up.
    pub fn tidy_up(&mut self) {
        if let Some(Tidied { entities, variables, raised, groups }) = self.tidied.take() {
            self.entities.extend(entities);
            (self.variables, self.raised, self.groups) = (variables, raised, groups);
        }
    }

    /// Whether a story has most of these entities and plot points, as it would if it had only been retitled.
    pub fn is_mostly_in(&self, story: &Story) -> bool {
        let entities = story.entities.iter().filter(|entity| self.entities.contains_key(&entity.id)).count();
        let points = story.plot.iter().filter(|point| self.points.contains_key(&point.id)).count();
        entities * 4 >= self.entities.len() * 3 && points * 4 >= self.points.len() * 3
    }
}

impl Tidied {
    fn of(story: &Story, at_rest: &State, as_they_are: &ByName<NamedEntity>) -> Self {
        let entities = story.entities.ids().map(|id| (story.id_of(id), NamedEntity::of(story, at_rest, id)));
        Self {
            entities: entities.filter(|(name, entity)| as_they_are.get(name) != Some(entity)).collect(),
            variables: variables(story, at_rest),
            raised: raised(story, at_rest),
            groups: groups(story, at_rest),
        }
    }
}

impl NamedPoint {
    fn of(state: &PointState) -> Self {
        Self {
            status: state.status,
            opened: state.opened,
            reached: state.reached,
            violated: state.violated,
            is_unplayed: state.is_unplayed,
            intrusiveness: state.intrusiveness,
            strongest: state.strongest,
            escalations: state.escalations.try_into().unwrap_or(u16::MAX),
            held_until: state.held_until,
            adopted: state.adopted,
            progressed: state.progressed,
        }
    }

    pub fn to_state(&self) -> PointState {
        PointState {
            status: self.status,
            opened: self.opened,
            reached: self.reached,
            violated: self.violated,
            is_unplayed: self.is_unplayed,
            intrusiveness: self.intrusiveness,
            strongest: self.strongest,
            escalations: self.escalations.into(),
            held_until: self.held_until,
            adopted: self.adopted,
            progressed: self.progressed,
            ..PointState::default()
        }
    }
}

impl NamedValue {
    pub fn of(story: &Story, value: Value, of_type: Type) -> Self {
        match of_type {
            Type::Truth => Self::Truth(value.is_true()),
            Type::Number => Self::Number(value.finite().0),
            _ => Self::Name(name_of(story, value, of_type).map(String::from)),
        }
    }
}

pub fn map_hash(map: &Map) -> u64 {
    let cells = map.cells.iter().map(|cell| u64::from(cell.floor.to_bits()) << 2 | cell.fill as u64);
    let parts = [map.width as u64, map.cell_size.to_bits()].into_iter().chain(cells);
    parts.fold(0, mix)
}

fn variables(story: &Story, state: &State) -> ByName<NamedValue> {
    let changed = story.variables.iter().zip(state.variables.iter()).filter(|(variable, now)| variable.starts != **now);
    let named = |variable: &Variable, value: Value| match variable.of_type {
        Type::Text => NamedValue::Name(Some(Workspace::default().scene(story, state).text_of(value))),
        of_type => NamedValue::of(story, value, of_type),
    };
    changed.map(|(variable, &value)| (variable.id.clone(), named(variable, value))).collect()
}

fn raised(story: &Story, state: &State) -> Vec<String> {
    story.signals.entries().filter(|&(id, _)| state.signals[id].pending).map(|(_, name)| name.clone()).collect()
}

fn groups(story: &Story, state: &State) -> Vec<Vec<String>> {
    let firsts = story.characters.ids().filter(|&who| state.groups.first(who) == Some(who));
    firsts.map(|first| state.groups.members(first).map(|who| story.id_of(who.entity())).collect()).collect()
}

/// A line that is being said will be begun again, and must have the same wording then.
fn lines(story: &Story, state: &State) -> ByName<u32> {
    let mut said = state.said.clone();
    for speech in state.bodies.iter().filter_map(|body| body.speech) {
        said[speech.line] = said[speech.line].saturating_sub(1);
    }
    let counts = story.lines.iter().zip(said.iter()).filter(|&(_, &count)| count > 0);
    counts.map(|(line, &count)| (line.id.clone(), count)).collect()
}
