//! Why a character is doing what it is, and why a plot point has not happened.

use callboard_agents::Verdict;
use callboard_director::Stage;
use callboard_engine::Scene;
use callboard_model::*;
use serde::Serialize;

use crate::Error;

/// The reasons behind a character or a plot point.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// All of it, in words.
    pub text: String,
    /// The choices that a character is in the middle of, outermost first.
    pub choices: Vec<WhyChoice>,
    /// A plot point's preconditions, read with the cast that the director has in mind.
    pub preconditions: Vec<WhyPrecondition>,
}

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

/// How a precondition stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhyPrecondition {
    /// As it is written.
    pub text: String,
    /// Whether it holds.
    pub holds: bool,
    /// The file and line where it is written.
    pub source: String,
}

pub fn about(stage: &Stage, name: &str) -> Result<Why, Error> {
    let scene = stage.scene();
    if let Some(who) = scene.story.entity_called(name).and_then(|entity| scene.story.as_character(entity)) {
        return Ok(character(scene, who));
    }
    let point = scene.story.plot.find(|point| point.id == name);
    point.map(|point| plot_point(stage, point)).ok_or_else(|| Error::unknown("character or plot point", name))
}

fn source(origin: &Origin) -> String {
    format!("{}:{}", origin.file, origin.line)
}

fn character(scene: Scene<'_>, who: CharacterId) -> Why {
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
            format!("{mark} {id:width$}  force {force:>3}  weight {weight:>5}  {}", standing(option))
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

fn plot_point(stage: &Stage, id: PointId) -> Why {
    let Scene { story, state, .. } = stage.scene();
    let (point, progress) = (&story.plot[id], &state.points[id]);
    let awaited =
        point.after.iter().chain(&point.after_any).filter(|&&other| state.points[other].status != PointStatus::Done);
    let awaited: Vec<_> = awaited.map(|&other| &story.plot[other].id).collect();
    let mut lines = vec![match (progress.status, progress.reached, point.deadline(progress)) {
        (_, Some(reached), _) => format!("{} happened at {}.", point.id, reached.seconds()),
        (PointStatus::Waiting, ..) => format!("{} waits for {}.", point.id, listed(&awaited, "and")),
        (PointStatus::Open, _, Some(deadline)) => {
            format!("{} is open, with its deadline at {}.", point.id, deadline.seconds())
        }
        (PointStatus::Open, ..) => format!("{} is open.", point.id),
        _ => format!("{} can no longer happen.", point.id),
    }];
    if progress.status != PointStatus::Open {
        return Why { text: lines.concat(), ..Why::default() };
    }
    lines.extend(progress.risk.map(|risk| format!("The latest forecast put its risk at {:.0}%.", risk * 100.0)));
    let (cast, holds) = stage.assess(id);
    lines.extend(cast.iter().map(|&(role, holder)| {
        format!("As {}, the director has in mind {}.", story.roles[role].id, story.entities[holder].name)
    }));
    let precondition = |(precondition, holds): (&Precondition, bool)| WhyPrecondition {
        text: precondition.text.clone(),
        holds,
        source: source(&precondition.origin),
    };
    let preconditions: Vec<_> = point.preconditions.iter().zip(holds).map(precondition).collect();
    lines.extend(
        preconditions
            .iter()
            .map(|it| format!("  {}  {}  ({})", if it.holds { "holds" } else { "fails" }, it.text, it.source)),
    );
    Why { text: lines.join("\n"), preconditions, ..Why::default() }
}
