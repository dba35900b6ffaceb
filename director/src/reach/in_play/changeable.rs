//! The things that are asked about, because the story might change them.

use callboard_model::{
    ActionId, CharacterId, EntityId, FactId, PointId, PropertyId, RoomId, SignalId, State, Value, VariableId,
};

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
