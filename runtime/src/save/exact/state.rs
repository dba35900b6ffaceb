//! What must hold of a state, besides that its ids are the story's.
//!
//! Each struct is taken apart here without `..`, so a new field does not compile until it has been thought about. It
//! needs no check, and gets a `_`, if it is made of ids, tables, flags, times and floats that can be anything. A bare
//! index or count, a `Matrix`, `Bindings`, or a link that could form a loop needs one.

use callboard_model::{
    BodyState, EntityId, Expr, NO_TEXT, Place, PlotPoint, PointState, Start, State, StepBindings, Story, Table,
    UnderWay, Value, Way, is_a_count,
};

use super::{is_a_possible_time, minds};
use crate::save::option_names::OptionNames;
use crate::save::{Forgery, ensure};

pub fn check(story: &Story, names: &OptionNames<'_>, state: &State) -> Result<(), Forgery> {
    let State {
        now,
        instants: _,
        seed: _,
        attendance: _,
        places,
        values,
        reserved: _,
        obstacles: _,
        variables: _,
        texts: _,
        signals: _,
        beliefs,
        // They are saved apart, and checked as they are unpacked.
        sightings: _,
        last_actions,
        presences,
        bodies,
        groups,
        may_be_shouting: _,
        minds: _,
        frames,
        memories,
        said: _,
        dialogues,
        cast: _,
        points,
        in_play,
        ending: _,
        runaways: _,
        stock_taken: _,
        uses: _,
        under_way,
        ways,
        headway: _,
    } = state;
    let (cast, entities) = (story.characters.len(), story.entities.len());
    let shapes = [
        values.has_shape(entities, story.properties.len()),
        beliefs.has_shape(cast, story.facts.len()),
        last_actions.has_shape(cast, story.actions.len()),
        presences.has_shape(story.zones.len(), cast),
        frames.has_shape(cast, story.frames),
        memories.has_shape(cast, story.memories),
    ];
    ensure(!shapes.contains(&false), "tables")?;
    ensure(is_a_possible_time(*now), "clock")?;
    ensure(nothing_holds_itself(places) && places.entries().all(|(id, it)| is_sound_place(story, id, it)), "places")?;
    ensure(bodies.iter().all(|body| is_sound_body(story, body)), "bodies")?;
    ensure(dialogues.iter().all(|dialogue| dialogue.is_sound(story)), "dialogues")?;
    ensure(groups.is_sound(), "groups")?;
    ensure(story.characters.ids().all(|who| minds::is_sound(story, names, state, who)), "minds")?;
    ensure(minds::are_sound_memories(story, state), "minds")?;
    ensure(points.entries().all(|(id, point)| is_sound_point(&story.plot[id], point)), "plot")?;
    ensure(in_play.is_sorted_by(|one, next| one < next), "plot")?;
    ensure(under_way.iter().flatten().all(|given| is_sound_direction(story, given)), "directions")?;
    ensure(ways.iter().all(|way| is_sound_way(story, way)), "ways")
}

fn nothing_holds_itself(places: &Table<EntityId, Place>) -> bool {
    // Each chain of holders is followed only until it meets one that has been followed before.
    let mut reached_from = places.map(|_| None);
    places.ids().all(|start| {
        let mut chain = std::iter::successors(Some(start), |&held| places[held].holder);
        chain.find_map(|link| reached_from[link].replace(start)) != Some(start)
    })
}

fn is_sound_place(story: &Story, id: EntityId, place: &Place) -> bool {
    let Place { cell, position: _, previous: _, room: _, holder } = *place;
    let is_part_of_the_map = story.as_room(id).is_some() || !story.entities[id].footprint.is_empty();
    match story.entities[id].starts {
        Start::At(start) if is_part_of_the_map => cell == Some(start) && holder.is_none(),
        _ => true,
    }
}

fn is_sound_body(story: &Story, body: &BodyState) -> bool {
    let BodyState {
        facing: _,
        route,
        progress: _,
        unreached: _,
        bound_for: _,
        hindered: _,
        is_shifting: _,
        gaze: _,
        speech,
        delivery: _,
        lure: _,
        nudged: _,
        arrival: _,
        has_stayed: _,
    } = body;
    route.is_sound() && speech.is_none_or(|speech| speech.is_sound(story))
}

fn is_sound_point(point: &PlotPoint, state: &PointState) -> bool {
    let PointState {
        status: _,
        opened: _,
        reached: _,
        violated: _,
        is_unplayed: _,
        course: _,
        head_start: _,
        closes: _,
        is_perilous: _,
        held_until: _,
        escalations,
        intrusiveness: _,
        risk: _,
        is_lost: _,
        adopted: _,
        is_set_aside: _,
        progressed: _,
        strongest: _,
        hint,
        hopeless,
        approached: _,
    } = *state;
    is_a_count(escalations)
        && hint.map(|hint| hint.precondition).into_iter().chain(hopeless).all(|index| index < point.preconditions.len())
}

fn is_sound_direction(story: &Story, given: &UnderWay) -> bool {
    let UnderWay { direction, point, precondition, bindings, given: _, gave_orders: _, is_over: _, shuns: _ } = *given;
    let direction = &story.directions[direction];
    let Some(precondition) = story.plot[point].preconditions.get(precondition) else { return false };
    if direction.step.is_some() {
        let deed = Value::of(direction.deed_text.unwrap_or(NO_TEXT));
        return bindings[StepBindings::DEED] == deed && bindings[StepBindings::POINT] == Value::of(point);
    }
    // Anything may stand for an entity, since one that is not there is nobody.
    let mut arguments = precondition.arguments.iter().zip(bindings).enumerate();
    precondition.remedies.contains(&given.direction)
        && arguments
            .all(|(slot, (argument, value))| precondition.entity_arguments.contains(&slot) || can_be(argument, value))
}

/// Whether an expression could give a value. Only a choice among constants can give an id that is not an entity's.
fn can_be(expr: &Expr, value: Value) -> bool {
    match expr {
        Expr::Constant(constant) => *constant == value,
        Expr::If(parts) => can_be(&parts[1], value) || can_be(&parts[2], value),
        Expr::Block(statements) => match statements.last() {
            Some(Expr::Local(_)) => {
                statements.iter().any(|it| matches!(it, Expr::SetLocal(_, set) if can_be(set, value)))
            }
            last => last.is_none_or(|last| can_be(last, value)),
        },
        _ => true,
    }
}

fn is_sound_way(story: &Story, way: &Way) -> bool {
    way.steps().all(|step| step.precondition < story.plot[way.point].preconditions.len())
}
