//! How deep in its dialogue each choice lies.

use callboard_model::{ChoiceId, Story, Table};
use pathfinding::directed::dijkstra::dijkstra_all;

use super::{Cause, CauseSource, Causes, EffectKind};

/// The fewest choices that it takes to be offered each, counting itself, whatever their conditions.
pub fn depths(story: &Story, causes: &Causes) -> Table<ChoiceId, usize> {
    let (mut first, mut next) = (Vec::new(), story.yarn.choices.map(|_| Vec::new()));
    for choice in story.yarn.choices.ids() {
        for cause in causes.of(EffectKind::Offers(choice)) {
            cause.choice(story).map_or(&mut first, |earlier| &mut next[earlier]).push((Some(choice), 1));
        }
    }
    let reached = dijkstra_all(&None, |&from| from.map_or(&first, |choice| &next[choice]).iter().copied());
    story.yarn.choices.ids().map(|choice| reached.get(&Some(choice)).map_or(usize::MAX, |&(_, depth)| depth)).collect()
}

impl Cause {
    /// The choice from a menu that sets it going, if one does.
    pub fn choice(&self, story: &Story) -> Option<ChoiceId> {
        let CauseSource::Verb(verb) = self.source else { return None };
        story.yarn.choice_of(verb)
    }
}
