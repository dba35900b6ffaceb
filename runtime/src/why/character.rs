//! Why a character is doing what it is.

use callboard_agents::Verdict;
use callboard_engine::Scene;
use callboard_model::*;
use serde::Serialize;

use super::{Why, source};

/// One choice among options.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhyChoice {
    /// The named options that led to it.
    pub path: Vec<String>,
    /// How each of its options stands now.
    pub options: Vec<WhyOption>,
}

/// How an option stands in a choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhyOption {
    /// Its name, or else its number.
    pub id: String,
    /// Its force.
    pub force: f64,
    /// Its weight.
    pub weight: f64,
    /// The step of the choice that removes it, if one does: 1 for no weight, 2 for lower force, 3 for low weight.
    pub removed_at: Option<u8>,
    /// Whether it is the one that is running.
    pub running: bool,
    /// The file and line where it is written.
    pub source: String,
}

pub fn explain(scene: Scene<'_>, who: CharacterId) -> Why {
    let choices: Vec<_> = callboard_agents::choices(scene, who).into_iter().map(choice).collect();
    let name = capitalised(&scene.story.entities[who.entity()].name);
    let running: Vec<_> = scene.running(who).filter_map(|(option, _)| option.id.as_deref()).collect();
    let mut lines = vec![match running[..] {
        [] => format!("{name} is doing nothing that has a name."),
        _ => format!("{name} is doing: {}.", running.join(" > ")),
    }];
    lines.extend(
        scene.state.minds[who].order.map(|order| format!("That is on the orders of {}.", giver(scene, order.giver))),
    );
    let drives = scene.story.characters[who].drives.iter().map(|&index| scene.story.drives[index].property);
    let levels: Vec<_> = drives
        .map(|drive| format!("{} {:.2}", scene.story.properties[drive].id, scene.number(who.entity(), drive)))
        .collect();
    lines.extend((!levels.is_empty()).then(|| format!("Drives: {}.", levels.join(", "))));
    for choice in &choices {
        lines.push(format!(
            "\nChoosing {}:",
            choice.path.last().map_or("what to do".to_owned(), |name| format!("within {name}"))
        ));
        let width = choice.options.iter().map(|option| option.id.chars().count()).max().unwrap_or_default();
        lines.extend(choice.options.iter().map(|option| {
            let WhyOption { id, force, weight, .. } = option;
            let mark = if option.running { '*' } else { ' ' };
            let weight =
                if (f64::MIN_POSITIVE..0.005).contains(weight) { "<0.01".to_owned() } else { format!("{weight:.2}") };
            format!(
                "{mark} {id:width$}  force {force:>3}  weight {weight:>5}  {}  ({})",
                standing(option),
                option.source
            )
        }));
    }
    Why { text: lines.join("\n"), choices, ..Why::default() }
}

fn choice(choice: callboard_agents::Choice<'_>) -> WhyChoice {
    let option = |(index, (option, score)): (usize, (&OptionSpec, callboard_agents::Score))| WhyOption {
        id: option.id.clone().unwrap_or_else(|| format!("option {}", index + 1)),
        force: (score.force * 1e3).round() / 1e3,
        weight: Some((score.weight * 1e3).round() / 1e3).filter(|&rounded| rounded > 0.0).unwrap_or(score.weight),
        removed_at: match score.verdict {
            Verdict::Weightless => Some(1),
            Verdict::Outforced => Some(2),
            Verdict::Outweighed => Some(3),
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
    match (option.running, option.removed_at) {
        (true, None) => "running",
        (true, Some(_)) => "running, though it would not be chosen now",
        (false, Some(1)) => "removed at step 1: no weight",
        (false, Some(2)) => "removed at step 2: lower force",
        (false, Some(_)) => "removed at step 3: far below the best weight",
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
