//! Why a plot point has not happened, and what the director makes of it.

use std::collections::BTreeMap;

use callboard_director::{Audition, DangerousWalk, Stage};
use callboard_engine::Scene;
use callboard_model::{Aim, Decision, PlotPoint, PointId, PointStatus, Precondition, Story, listed};
use callboard_narration::risk_in_words;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Why, way};
use crate::story::source;

/// How many ways of casting a point are explained.
const CASTING_LIMIT: usize = 8;

/// How a precondition stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhyPrecondition {
    /// As it is written.
    pub text: String,
    /// Whether it holds.
    pub holds: bool,
    /// The file and line where it is written.
    pub source: String,
}

/// One way of filling a plot point's roles.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WhyCasting {
    /// The holder of each role.
    pub roles: BTreeMap<String, String>,
    /// The preconditions that fail with them.
    pub fails: Vec<String>,
}

pub fn explain(stage: &Stage, id: PointId) -> Why {
    let (scene, mut why) = (stage.scene(), Why::default());
    let (progress, mut lines) = (&scene.state.points[id], vec![standing(stage, id)]);
    if progress.status == PointStatus::Open {
        let (point, auditions) = (&scene.story.plot[id], stage.auditions(id, CASTING_LIMIT));
        why.preconditions = auditions.first().map(|best| preconditions(point, best)).unwrap_or_default();
        let with_roles = auditions.iter().filter(|audition| !audition.cast.is_empty());
        why.castings = with_roles.map(|audition| casting(scene.story, point, audition)).collect();
        lines.extend(auditions.is_empty().then(|| "Nobody can fill its roles now.".to_owned()));
        lines.extend(casting_in_words(&why));
        let dangerous_walks = auditions.iter().take(1).flat_map(|best| &best.dangerous_walks);
        lines.extend(dangerous_walks.map(|walk| danger_in_words(scene.story, walk)));
        if point.aim != Aim::Avoid && !progress.is_lost {
            let (steps, beyond) = stage.way_in_mind(id).unzip();
            why.way = steps.map(|steps| steps.iter().map(|step| way::explain(scene, point, step)).collect());
            lines.extend(way::in_words(why.way.as_deref(), scene.story.players.len() > 1));
            lines.extend(beyond.filter(|&more| more > 0).map(|more| format!("  Further commands: {more}.")));
        }
        if progress.is_set_aside {
            let is_backed = |&&rival: &&PointId| {
                scene.state.points[rival].status == PointStatus::Open && !scene.state.points[rival].is_set_aside
            };
            let why = match point.excludes.iter().find(is_backed) {
                _ if stage.leads_only_to_lost_endings(id) => "every ending that it leads to is lost".to_owned(),
                Some(&rival) => format!("it is backing {}, which excludes this", scene.story.plot[rival].id),
                None => "it is backing another ending".to_owned(),
            };
            lines.push(format!("The director spends nothing on it, as {why}."));
        }
    }
    let is_ruled_out = progress.is_lost || progress.status == PointStatus::Closed;
    if let Some((when, forecast)) = stage.latest_risk(id).filter(|_| !is_ruled_out) {
        let risk = risk_in_words(forecast.risk, &forecast.blame);
        lines.push(format!("The latest forecast put its risk at {risk}. That was at {}.", when.seconds()));
        why.forecast = Some(forecast.clone());
    }
    if let Some((when, decision)) = stage.latest_decision(id).filter(|_| !progress.is_lost) {
        lines.push(format!("At {} the director weighed:", when.seconds()));
        lines.extend(plans_in_words(scene.story, decision));
        why.decision = Some(decision.clone());
    }
    Why { text: lines.join("\n"), ..why }
}

fn preconditions(point: &PlotPoint, audition: &Audition) -> Vec<WhyPrecondition> {
    let standing = |(precondition, &holds): (&Precondition, &bool)| WhyPrecondition {
        text: precondition.text.clone(),
        holds,
        source: source(&precondition.origin),
    };
    point.preconditions.iter().zip(&audition.holds).map(standing).collect()
}

fn standing(stage: &Stage, id: PointId) -> String {
    let Scene { story, state, .. } = stage.scene();
    let (point, progress) = (&story.plot[id], &state.points[id]);
    let is_awaited = |other: &&PointId| state.points[**other].status != PointStatus::Done;
    let ids = |points: &[PointId]| {
        points.iter().filter(is_awaited).map(|&other| story.plot[other].id.clone()).collect::<Vec<_>>()
    };
    let standing = match (progress.status, progress.reached, point.deadline(progress)) {
        (_, Some(reached), _) => format!("happened at {}", reached.seconds()),
        (PointStatus::Cueing | PointStatus::Done, ..) => "missed its deadline, and took its fallback".to_owned(),
        (PointStatus::Closed, ..) => "can no longer happen".to_owned(),
        _ if progress.is_lost => {
            let reason = stage.why_lost(id);
            format!("is given up{}", reason.map(|reason| format!(", since {reason}")).unwrap_or_default())
        }
        (PointStatus::Waiting, ..) => {
            let (mut awaited, any) = (ids(&point.after), ids(&point.after_any));
            awaited.extend((!any.is_empty() && any.len() == point.after_any.len()).then(|| listed(&any, "or")));
            format!("waits for {}", listed(&awaited, "and"))
        }
        (_, _, Some(deadline)) if progress.violated => {
            format!("is open, and missed its deadline at {}", deadline.seconds())
        }
        (_, _, Some(deadline)) => {
            let closing =
                progress.closes.map(|it| format!(", but its way is taken to close at about {}", it.seconds()));
            format!("is open, with its deadline at {}{}", deadline.seconds(), closing.unwrap_or_default())
        }
        _ => "is open".to_owned(),
    };
    format!("{} {standing}. ({})", point.id, source(&point.origin))
}

fn casting(story: &Story, point: &PlotPoint, Audition { cast, holds, .. }: &Audition) -> WhyCasting {
    WhyCasting {
        roles: cast.iter().map(|&(role, holder)| (story.roles[role].id.clone(), story.id_of(holder))).collect(),
        fails: point
            .preconditions
            .iter()
            .zip(holds)
            .filter(|(_, holds)| !**holds)
            .map(|(it, _)| it.text.clone())
            .collect(),
    }
}

fn casting_in_words(why: &Why) -> Vec<String> {
    let cast = |it: &WhyCasting| {
        listed(&it.roles.iter().map(|(role, holder)| format!("{holder} as {role}")).collect::<Vec<_>>(), "and")
    };
    let favourite = why.castings.first().map(|it| format!("The director has in mind {}.", cast(it)));
    let preconditions = (why.preconditions.iter())
        .map(|it| format!("  {}  {}  ({})", if it.holds { "holds" } else { "fails" }, it.text, it.source));
    let others = why.castings.iter().skip(1).map(|it| match it.fails[..] {
        [] => format!("With {}, everything holds.", cast(it)),
        _ => format!("With {}, it lacks {}.", cast(it), listed(&it.fails, "and")),
    });
    favourite.into_iter().chain(preconditions).chain(others).collect()
}

fn danger_in_words(story: &Story, DangerousWalk { who, target, feared }: &DangerousWalk) -> String {
    let (who, target) = (story.id_of(who.entity()), story.id_of(*target));
    format!("For now, {who} cannot get to {target} without bringing about {feared}, which is to be avoided.")
}

fn plans_in_words(story: &Story, decision: &Decision) -> impl Iterator<Item = String> {
    decision.plans.iter().enumerate().map(|(index, plan)| {
        let first = story.directions.iter().find(|it| Some(&it.id) == plan.direction.as_ref());
        let what = first.map_or_else(|| plan.text.clone(), |it| format!("{} ({})", plan.text, source(&it.origin)));
        let record = match plan.futures {
            0 => "not tried".to_owned(),
            tried => format!("cost {:.2}, with {} of {tried} futures missed", plan.cost, plan.misses),
        };
        let fate = if index == decision.chosen {
            "chosen "
        } else if plan.dropped {
            "dropped"
        } else {
            "lost   "
        };
        format!("  {fate}  {what}: {record}")
    })
}
