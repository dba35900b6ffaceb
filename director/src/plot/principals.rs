//! Who in a large cast matters to some plot points, and so must be run in their futures.

use callboard_engine::{Focus, Workspace};
use callboard_model::{CharacterId, Expr, Giver, PointId, State, Story};

/// Narrows a workspace's focus to those whom these points are about, and then to those who have orders.
pub fn focus_on(workspace: &mut Workspace, story: &Story, state: &State, points: impl Iterator<Item = PointId>) {
    /// Only so many points, from the first, choose principals.
    const POINTS_LIMIT: usize = 8;
    if !Focus::is_needed_for(story) {
        return;
    }
    let focus = &mut workspace.focus;
    focus.narrow_to(story, state);
    for id in points.take(POINTS_LIMIT) {
        visit_those_in(story, state, id, &mut |who| focus.admit(who));
    }
    for is_the_worlds in [false, true] {
        for (who, mind) in story.characters.ids().zip(state.minds.iter()) {
            let mut orders = mind.order.iter().chain(mind.queue.iter());
            if orders.any(|order| (order.giver == Giver::World) == is_the_worlds) {
                focus.admit(who);
            }
        }
    }
}

/// Visits those who hold a point's roles or are pencilled in, those whom its preconditions name, and those on its way.
fn visit_those_in(story: &Story, state: &State, id: PointId, visit: &mut impl FnMut(CharacterId)) {
    let point = &story.plot[id];
    let holders = point.roles.iter().filter_map(|&role| state.cast[role].holder.or(state.cast[role].pencilled));
    let steps = state.way_to(id).into_iter().flat_map(|way| way.steps());
    holders.chain(steps.filter_map(|step| step.object)).filter_map(|it| story.as_character(it)).for_each(&mut *visit);
    for precondition in &point.preconditions {
        // A constant does not say what it stands for, so a small number may bring in someone who is not needed.
        precondition.test.walk(&mut |part| {
            let value = match *part {
                Expr::Constant(value) => value,
                Expr::Variable(variable) => state.variables[variable],
                _ => return,
            };
            value.id_within(story.characters.len()).into_iter().for_each(&mut *visit);
        });
    }
}
