//! The way to a plot point, by name.

use callboard_engine::Scene;
use callboard_model::{Act, CharacterId, Deed, PlotPoint, Seconds, WayStep};
use schemars::JsonSchema;
use serde::Serialize;

use crate::players::acts::act_of;

/// One step of the way to a plot point.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhyStep {
    /// The deed in words. A player's is as it could be typed, once they are near enough.
    pub text: String,
    /// Whom it is asked of, unless it is only a wait.
    pub who: Option<String>,
    /// The deed, if it is a player's.
    pub act: Option<Act>,
    /// The precondition that it is for.
    pub helps: String,
    /// How long it takes, with its walk.
    pub seconds: Seconds,
}

pub fn explain(scene: Scene<'_>, point: &PlotPoint, step: &WayStep) -> WhyStep {
    let story = scene.story;
    let name = |who: CharacterId| &story.entities[who.entity()].name;
    let text = match step.deed {
        Deed::Command(command) => command.as_typed(story),
        Deed::Choice { who, option } => {
            format!("{} takes up `{}`", name(who), story.options[option].id.as_deref().unwrap_or("an option"))
        }
        Deed::Errand { who, target } => format!("{} goes to {}", name(who), story.entities[target].name),
        Deed::Wait => "wait".to_owned(),
    };
    WhyStep {
        text,
        who: step.deed.asked_of().map(|(_, who)| story.id_of(who.entity())),
        act: step.deed.command().map(|command| act_of(story, &command)),
        helps: point.preconditions.get(step.precondition).map(|it| it.text.clone()).unwrap_or_default(),
        seconds: Seconds(f64::from(step.seconds)),
    }
}

pub fn in_words(way: Option<&[WhyStep]>, has_several_players: bool) -> Vec<String> {
    let Some(steps) = way else {
        return vec!["No way to it has been found, which does not prove that there is none.".into()];
    };
    let line = |(number, step): (usize, &WhyStep)| {
        let who = step.who.as_ref().filter(|_| has_several_players && step.act.is_some());
        format!(
            "  {number}. {}{} ({:.0} s)",
            who.map(|who| format!("{who}: ")).unwrap_or_default(),
            step.text,
            step.seconds.0
        )
    };
    let heading = (!steps.is_empty()).then(|| "The way to it:".to_owned());
    heading.into_iter().chain((1..).zip(steps).map(line)).collect()
}
