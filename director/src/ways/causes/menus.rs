//! Where in the dialogues each choice lies, whatever the conditions on the way to it.

use callboard_model::{ChoiceId, EntityId, Expr, Story, Table, Value};
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::{Cause, CauseSource, Causes, EffectKind, Requirement};

/// The variable of a choice's cause that is whoever offered it. The one before it is the player.
const OFFERER: usize = 1;

/// Where a choice lies.
#[derive(Clone, Debug)]
pub struct MenuPlace {
    /// The fewest choices that it takes to have made it.
    pub depth: usize,
    /// Whom a player may be talking to as it is offered. None stands for anyone.
    owners: Vec<Option<EntityId>>,
}

impl MenuPlace {
    pub fn of_each(story: &Story, causes: &Causes) -> Table<ChoiceId, Self> {
        let (mut first, mut next) = (Vec::new(), story.yarn.choices.map(|_| Vec::new()));
        for choice in story.yarn.choices.ids() {
            for cause in causes.of(EffectKind::Offers(choice)) {
                cause.choice(story).map_or(&mut first, |earlier| &mut next[earlier]).push((choice, cause));
            }
        }
        let onward = |&from: &Option<(ChoiceId, Option<EntityId>)>| {
            let offers = from.map_or(&first, |(choice, _)| &next[choice]).iter();
            offers.map(move |&(choice, cause)| match (from, &cause.arguments[1]) {
                (Some((_, owner)), Expr::Local(OFFERER)) => (Some((choice, owner)), 1),
                _ => (Some((choice, owner_in(story, cause))), 1),
            })
        };
        let mut places = story.yarn.choices.map(|_| Self { depth: usize::MAX, owners: Vec::new() });
        for reached in dijkstra_reach(&None, onward) {
            if let Some((choice, owner)) = reached.node {
                places[choice].depth = places[choice].depth.min(reached.total_cost);
                places[choice].owners.push(owner);
            }
        }
        places
    }

    /// False only if it is never offered in a dialogue with this character or thing.
    pub fn may_be_offered_by(&self, owner: EntityId) -> bool {
        self.owners.is_empty() || self.owners.iter().any(|it| it.is_none_or(|it| it == owner))
    }
}

/// Whom a cause that offers a choice has the player talking to, if it can be only one.
fn owner_in(story: &Story, cause: &Cause) -> Option<EntityId> {
    let owner: Value = match cause.arguments[1] {
        Expr::Constant(owner) => owner,
        Expr::Local(slot) => cause.requirements.iter().filter_map(Requirement::identity).find(|it| it.0 == slot)?.1,
        _ => return None,
    };
    owner.id_within(story.entities.len())
}

impl Cause {
    /// The choice from a menu that sets it going, if one does.
    pub fn choice(&self, story: &Story) -> Option<ChoiceId> {
        let CauseSource::Verb(verb) = self.source else { return None };
        story.yarn.choice_of(verb)
    }
}
