//! What an expression reads of the state.

use callboard_engine::{Locals, Scene};
use callboard_model::{EntityId, Expr, Id, Property, PropertyId, Query, RoleId, State, Value, VariableId, mix};

use crate::ways::causes::EffectKind;

/// The most that are noted for one expression.
const READINGS_LIMIT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Property(EntityId, PropertyId),
    Variable(VariableId),
    Role(RoleId),
    Holder(EntityId),
    /// Any other built-in question, with its arguments. It has no one value that could be tried out.
    Question(Query, [Value; 3]),
}

impl Reading {
    pub fn get(self, state: &State) -> Value {
        match self {
            Self::Property(owner, property) => state.values[(owner, property)],
            Self::Variable(variable) => state.variables[variable],
            Self::Role(role) => Value::of_any(state.cast[role].holder),
            Self::Holder(thing) => Value::of_any(state.places[thing].holder),
            Self::Question(..) => Value::NOBODY,
        }
    }

    /// A number that tells it from every other that has a value.
    pub fn key(self) -> u64 {
        let [sort, first, second] = match self {
            Self::Property(owner, property) => [0, owner.index(), property.index()],
            Self::Variable(variable) => [1, variable.index(), 0],
            Self::Role(role) => [2, role.index(), 0],
            Self::Holder(thing) => [3, thing.index(), 0],
            Self::Question(..) => [4, 0, 0],
        };
        mix(mix(sort as u64, first as u64), second as u64)
    }

    /// Writes the value and nothing else, so the state is sound only once the old value is back.
    pub fn set(self, state: &mut State, value: Value) {
        let entity = value.id_within(state.places.len());
        match self {
            Self::Property(owner, property) => state.values[(owner, property)] = value,
            Self::Variable(variable) => state.variables[variable] = value,
            Self::Role(role) => state.cast[role].holder = entity,
            Self::Holder(thing) => state.places[thing].holder = entity,
            Self::Question(..) => {}
        }
    }

    /// The outcomes that write it, each with what its first argument must be.
    pub fn writers(self) -> Vec<(EffectKind, Option<Option<Value>>)> {
        let of = |entity: EntityId| Some(Some(Value::of(entity)));
        match self {
            Self::Property(owner, property) => vec![(EffectKind::SetsProperty(property), of(owner))],
            Self::Variable(variable) => vec![(EffectKind::SetsVariable(variable), None)],
            Self::Role(role) => vec![(EffectKind::Casts(role), None)],
            Self::Holder(thing) => [EffectKind::Gives, EffectKind::Drops, EffectKind::Moves, EffectKind::Removes]
                .map(|it| (it, of(thing)))
                .into(),
            Self::Question(..) => Vec::new(),
        }
    }
}

/// Everything that an expression reads as things stand, in either branch of a choice and all the way round a loop.
pub fn readings(scene: Scene<'_>, expr: &Expr, mut locals: Locals) -> Vec<Reading> {
    let mut found = Vec::new();
    gather(scene, expr, &mut locals, &mut found);
    found
}

fn gather(scene: Scene<'_>, expr: &Expr, locals: &mut Locals, found: &mut Vec<Reading>) {
    if found.len() >= READINGS_LIMIT {
        return;
    }
    let reading = match expr {
        Expr::Variable(variable) => Some(Reading::Variable(*variable)),
        Expr::Role(role) => Some(Reading::Role(*role)),
        Expr::Property(owner, property) => {
            gather(scene, owner, locals, found);
            scene.entity(scene.evaluate(owner, locals)).map(|owner| Reading::Property(owner, *property))
        }
        Expr::Query(query, arguments) => {
            arguments.iter().for_each(|argument| gather(scene, argument, locals, found));
            let values: [Value; 3] = scene.arguments(arguments, locals);
            match query {
                Query::Holder => scene.entity(values[0]).map(Reading::Holder),
                Query::Carrier | Query::IsInside | Query::IsShutIn => {
                    return scene.entity(values[0]).into_iter().for_each(|it| gather_holders(scene, it, found));
                }
                _ => Some(Reading::Question(*query, values)),
            }
        }
        Expr::SetLocal(slot, value) => {
            gather(scene, value, locals, found);
            locals.0[*slot] = scene.evaluate(value, locals);
            None
        }
        Expr::For { slot, kind, body, .. } => {
            for &member in &scene.story.kinds[*kind].members {
                locals.0[*slot] = Value::of(member);
                gather(scene, body, locals, found);
            }
            None
        }
        Expr::If(parts) => {
            gather(scene, &parts[0], locals, found);
            let taken = if scene.holds(&parts[0], locals) { 1 } else { 2 };
            gather(scene, &parts[3 - taken], &mut { *locals }, found);
            gather(scene, &parts[taken], locals, found);
            None
        }
        Expr::Not(part) => return gather(scene, part, locals, found),
        Expr::Binary(_, parts) => return parts.iter().for_each(|part| gather(scene, part, locals, found)),
        Expr::All(parts) | Expr::Any(parts) | Expr::Block(parts) => {
            return parts.iter().for_each(|part| gather(scene, part, locals, found));
        }
        _ => None,
    };
    found.extend(reading.filter(|reading| !found.contains(reading)));
}

/// Who holds a thing, who holds that, and so on, and whether each container among them is open.
fn gather_holders(scene: Scene<'_>, thing: EntityId, found: &mut Vec<Reading>) {
    let links = std::iter::once(thing).chain(scene.holders(thing)).map(Reading::Holder);
    let lids = scene.holders(thing).filter(|&it| scene.is_container(it));
    for reading in links.chain(lids.map(|container| Reading::Property(container, Property::OPEN))) {
        if !found.contains(&reading) {
            found.push(reading);
        }
    }
}
