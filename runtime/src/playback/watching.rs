//! Playing a recording to models of its players, to see how well each foresees them.

use std::convert::Infallible;

use callboard_director::PlayRecord;
use callboard_model::{CharacterId, PlayerTraits, Property, StyleId, Table};

use super::Recording;
use crate::story::Story;

/// What a model of a player starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Suppositions {
    pub traits: PlayerTraits,
    /// For each of the story's styles, its id and its prior.
    pub styles: Vec<(String, f64)>,
}

impl Suppositions {
    /// The story's own. If it gives no hesitation, that is its first player's.
    pub fn of(story: &Story) -> Self {
        let styles = story.0.styles.iter().map(|style| (style.id.clone(), style.prior)).collect();
        let first_players = |who: &CharacterId| story.0.starting_values[(who.entity(), Property::HESITATION)].0;
        let hesitation = story.0.player_traits.hesitation.or(story.0.players.first().map(first_players));
        Self { traits: PlayerTraits { hesitation, ..story.0.player_traits }, styles }
    }
}

impl Recording {
    /// What a model that starts from each of these makes of the play. The director keeps its own, so the play is unchanged.
    #[doc(hidden)]
    pub fn watched_by(&self, story: &Story, models: &[Suppositions]) -> Vec<PlayRecord> {
        let mut drama = self.drama(story);
        for model in models {
            let priors: Table<StyleId, f64> = model.styles.iter().map(|&(_, prior)| prior).collect();
            drama.stage_mut().add_observers(model.traits, &priors);
        }
        let Ok(()) = self.play(&mut drama, |_| Ok::<_, Infallible>(()));
        drama.stage().play_records()
    }
}
