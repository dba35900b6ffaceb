//! A drama's state with nothing hidden, by name.

mod character;
mod frame;
mod plot;
mod scenery;

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{CellId, Id, Kind, Map, Role, RoleId, Seconds, Variable, VariableId};
use schemars::JsonSchema;
use serde::Serialize;

use crate::values;
pub use character::{CharacterOverview, DeliveryOverview, SpeechOverview, channels};
pub use frame::{CharacterPose, RenderFrame, SpokenLine, ThingPose};
pub use plot::{DirectionOverview, PointOverview};
pub use scenery::{DoorOverview, RoomOverview, ThingOverview, ZoneOverview};

/// Where everyone is and how the plot stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Overview {
    /// The time, from the start of the story.
    pub t: Seconds,
    /// Whether the story has reached an ending.
    pub ended: bool,
    /// The characters that players control.
    pub players: Vec<String>,
    /// Every room.
    pub rooms: Vec<RoomOverview>,
    /// Every character.
    pub characters: Vec<CharacterOverview>,
    /// Every door.
    pub doors: Vec<DoorOverview>,
    /// The things that are in the world.
    pub things: Vec<ThingOverview>,
    /// Every trigger zone.
    pub zones: Vec<ZoneOverview>,
    /// The groups that stand in conversation.
    pub groups: Vec<GroupOverview>,
    /// Every plot point.
    pub plot: Vec<PointOverview>,
    /// The director's directions that are under way.
    pub directions: Vec<DirectionOverview>,
    /// The holder of each role that has one.
    pub cast: BTreeMap<String, String>,
    /// Each variable's number, truth or entity id.
    pub variables: BTreeMap<String, serde_json::Value>,
}

/// People who stand in conversation.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GroupOverview {
    /// Their ids.
    pub members: Vec<String>,
}

impl Overview {
    pub(crate) fn of(scene: Scene<'_>) -> Self {
        let Scene { story, state, .. } = scene;
        let scenery = |kind| story.scenery().filter(move |&entity| story.is_a(entity, kind));
        let holder = |(id, role): (RoleId, &Role)| Some((role.id.clone(), story.id_of(state.cast[id].holder?)));
        let variable = |(id, variable): (VariableId, &Variable)| {
            (variable.id.clone(), values::to_json(scene, state.variables[id], variable.of_type))
        };
        Self {
            t: state.now.seconds(),
            ended: state.ending.is_some(),
            players: story.players.iter().map(|player| story.id_of(player.entity())).collect(),
            rooms: story.map.areas.ids().map(|room| RoomOverview::of(scene, room)).collect(),
            characters: story.characters.ids().map(|who| CharacterOverview::of(scene, who)).collect(),
            doors: scenery(Kind::DOOR).map(|door| DoorOverview::of(scene, door)).collect(),
            things: scenery(Kind::THING).filter_map(|thing| ThingOverview::of(scene, thing)).collect(),
            zones: story.zones.ids().map(|zone| ZoneOverview::of(scene, zone)).collect(),
            groups: scene
                .groups()
                .map(|member| GroupOverview {
                    members: scene.group_of(member).map(|who| story.id_of(who.entity())).collect(),
                })
                .collect(),
            plot: story.plot.ids().map(|point| PointOverview::of(scene, point)).collect(),
            directions: state
                .under_way
                .iter()
                .flatten()
                .filter_map(|given| DirectionOverview::of(story, given))
                .collect(),
            cast: story.roles.entries().filter_map(holder).collect(),
            variables: story.variables.entries().filter(|(_, it)| !it.is_hidden()).map(variable).collect(),
        }
    }
}

/// Which of the map's layers a cell is in, from the lowest.
pub fn layer_of(map: &Map, cell: CellId) -> usize {
    cell.index() / (map.width * map.height)
}
