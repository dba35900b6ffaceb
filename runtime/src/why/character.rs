//! Why a character is doing what it is.

use callboard_agents::Verdict;
use callboard_engine::Scene;
use callboard_model::{CharacterId, Giver, OptionSpec, PropertyId, capitalised};
use schemars::JsonSchema;
use serde::Serialize;

use super::Why;
use crate::story::source;

/// One choice among options.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhyChoice {
    /// The named options that led to it.
    pub path: Vec<String>,
    /// How each of its options stands now.
    pub options: Vec<WhyOption>,
}

/// How an option stands in a choice.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhyOption {
    /// Its name, or else its number.
    pub id: String,
    /// Its force.
    pub force: f64,
    /// Its weight.
    pub weight: f64,
    /// What takes it out of the draw, if anything does.
    pub removed_for: Option<Removal>,
    /// Whether it is the one that is running.
    pub running: bool,
    /// The file and line where it is written.
    pub source: String,
}

/// Why an option is out of the draw, in the order that a choice tests these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Removal {
    /// Its weight is 0.
    NoWeight,
    /// Another option has more force.
    LowerForce,
    /// Its weight is far below the best.
    LowWeight,
}

pub fn explain(scene: Scene<'_>, who: CharacterId) -> Why {
    let choices: Vec<_> = callboard_agents::choices(scene, who).into_iter().map(choice).collect();
    let mut lines = vec![doing_in_words(scene, who)];
    let order = scene.state.minds[who].order;
    lines.extend(order.map(|order| match order.giver {
        _ if scene.story.yarn.summons == Some(order.operator) => "That is because a dialogue needs them.".to_owned(),
        by => format!("That is on the orders of {}.", giver(scene, by)),
    }));
    lines.extend(drives_in_words(scene, who));
    lines.extend(choices.iter().flat_map(choice_in_words));
    Why { text: lines.join("\n"), choices, ..Why::default() }
}

fn doing_in_words(scene: Scene<'_>, who: CharacterId) -> String {
    let name = capitalised(&scene.story.entities[who.entity()].name);
    let running: Vec<_> = scene.running(who).filter_map(|(option, _)| option.id.as_deref()).collect();
    match running[..] {
        [] => format!("{name} is doing nothing that has a name."),
        _ => format!("{name} is doing: {}.", running.join(" > ")),
    }
}

fn drives_in_words(scene: Scene<'_>, who: CharacterId) -> Option<String> {
    let drives = scene.story.characters[who].drives.iter().map(|&index| scene.story.drives[index].property);
    let level =
        |drive: PropertyId| format!("{} {:.2}", scene.story.properties[drive].id, scene.number(who.entity(), drive));
    let levels: Vec<_> = drives.map(level).collect();
    (!levels.is_empty()).then(|| format!("Drives: {}.", levels.join(", ")))
}

/// A heading, and a row for each option.
fn choice_in_words(choice: &WhyChoice) -> impl Iterator<Item = String> {
    let about = choice.path.last().map_or("what to do".to_owned(), |name| format!("within {name}"));
    let width = choice.options.iter().map(|option| option.id.chars().count()).max().unwrap_or_default();
    let row = move |option: &WhyOption| {
        let WhyOption { id, force, weight, source, .. } = option;
        let mark = if option.running { '*' } else { ' ' };
        let is_slight = (f64::MIN_POSITIVE..0.005).contains(weight);
        let weight = if is_slight { "<0.01".to_owned() } else { format!("{weight:.2}") };
        format!("{mark} {id:width$}  force {force:>3}  weight {weight:>5}  {}  ({source})", standing(option))
    };
    std::iter::once(format!("\nChoosing {about}:")).chain(choice.options.iter().map(row))
}

fn choice(choice: callboard_agents::Choice<'_>) -> WhyChoice {
    let option = |(index, (option, score)): (usize, (&OptionSpec, callboard_agents::Score))| WhyOption {
        id: option.id.clone().unwrap_or_else(|| format!("option {}", index + 1)),
        force: (score.force * 1e3).round() / 1e3,
        weight: Some((score.weight * 1e3).round() / 1e3).filter(|&rounded| rounded > 0.0).unwrap_or(score.weight),
        removed_for: match score.verdict {
            Verdict::Weightless => Some(Removal::NoWeight),
            Verdict::Outforced => Some(Removal::LowerForce),
            Verdict::Outweighed => Some(Removal::LowWeight),
            Verdict::Standing => None,
        },
        running: choice.running == Some(index),
        source: source(&option.origin),
    };
    WhyChoice {
        path: choice.path.iter().map(|&name| name.to_owned()).collect(),
        options: choice.options.iter().copied().enumerate().map(option).collect(),
    }
}

fn standing(option: &WhyOption) -> &'static str {
    match (option.running, option.removed_for) {
        (true, None) => "running",
        (true, Some(_)) => "running, though it would not be chosen now",
        (false, Some(Removal::NoWeight)) => "removed at step 1: no weight",
        (false, Some(Removal::LowerForce)) => "removed at step 2: lower force",
        (false, Some(Removal::LowWeight)) => "removed at step 3: far below the best weight",
        (false, None) => "in the draw at step 4",
    }
}

fn giver(scene: Scene<'_>, giver: Giver) -> String {
    match giver {
        Giver::Cue(point) => format!("the plot point {}", scene.story.plot[point].id),
        Giver::Direction(slot) => scene.state.under_way[slot].map_or("the director".to_owned(), |given| {
            format!(
                "the direction {}, for {}",
                scene.story.directions[given.direction].id, scene.story.plot[given.point].id
            )
        }),
        Giver::World => "a rule or another character".to_owned(),
        Giver::Player => "its player".to_owned(),
        Giver::Host => "the host".to_owned(),
    }
}
