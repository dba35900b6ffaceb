//! Who in a large cast matters to some plot points, and so must be run in their futures.

use std::sync::Arc;

use callboard_engine::{Focus, Workspace};
use callboard_model::{CharacterId, Expr, Giver, PlotPoint, PointId, State, Story, Table};

use crate::ways::causes::{CauseSource, Causes, EffectKind};

/// For each point, those whose own lives change something that it reads. It is empty if the cast is small.
#[derive(Clone, Debug)]
pub struct Principals(Arc<Table<PointId, Vec<CharacterId>>>);

impl Principals {
    pub fn of(story: &Story, causes: &Causes) -> Self {
        let table = Focus::is_needed_for(story).then(|| story.plot.map(|point| those_who_see_to(story, causes, point)));
        Self(Arc::new(table.unwrap_or_default()))
    }

    /// Narrows a workspace's focus to those whom the first of these points are about, then to those who have orders, and
    /// then to those who may see to those points themselves. Any room that is left goes to the later points.
    pub fn focus(
        &self,
        workspace: &mut Workspace,
        story: &Story,
        state: &State,
        points: impl Iterator<Item = PointId> + Clone,
    ) {
        const FIRST_POINTS: usize = 8;
        if self.0.is_empty() {
            return;
        }
        let focus = &mut workspace.focus;
        focus.narrow_to(story, state);
        let (first, later) = (points.clone().take(FIRST_POINTS), points.skip(FIRST_POINTS));
        for id in first.clone() {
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
        first.flat_map(|id| &self.0[id]).for_each(|&who| focus.admit(who));
        for id in later {
            visit_those_in(story, state, id, &mut |who| focus.admit(who));
            self.0[id].iter().for_each(|&who| focus.admit(who));
        }
    }
}

/// Those who have an option of their own that sets a variable or a property that a point reads.
fn those_who_see_to(story: &Story, causes: &Causes, point: &PlotPoint) -> Vec<CharacterId> {
    /// An option that more than so many have is a crowd's, and they cannot all be run.
    const MOST_OWNERS: usize = 3;
    let mut found = Vec::new();
    for precondition in &point.preconditions {
        precondition.test.walk(&mut |part| {
            let kind = match *part {
                Expr::Variable(variable) => EffectKind::SetsVariable(variable),
                Expr::Property(_, property) => EffectKind::SetsProperty(property),
                _ => return,
            };
            let own = causes.of(kind).iter().filter(|cause| matches!(cause.source, CauseSource::Mind(_)));
            let owners = own.map(|cause| &cause.variables[0].members).filter(|it| it.len() <= MOST_OWNERS);
            found.extend(owners.flat_map(|it| it.iter()).filter_map(|&it| story.as_character(it)));
        });
    }
    found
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
