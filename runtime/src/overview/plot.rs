//! How the plot stands, and what the director is doing about it.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{PointId, PointStatus, RoleId, Seconds, Story, Ticks, UnderWay};
use schemars::JsonSchema;
use serde::Serialize;

/// A plot point.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PointOverview {
    /// Its id.
    pub id: String,
    /// Where it stands.
    pub status: PointStatus,
    /// When it opened.
    pub opened: Option<Seconds>,
    /// When it falls due, while it is open.
    pub deadline: Option<Seconds>,
    /// When it happened.
    pub reached: Option<Seconds>,
    /// Whether it has missed its deadline.
    pub violated: bool,
    /// Its risk in the latest forecast, from 0 to 1, while it is open.
    pub risk: Option<f64>,
    /// Whom the director is working toward for each role that has no holder yet, while it is open.
    pub pencilled: BTreeMap<String, String>,
}

/// A direction that has been given and is not yet over.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DirectionOverview {
    /// Its id.
    pub id: String,
    /// The plot point that it serves.
    pub point: String,
    /// The precondition that it is for, as written.
    pub helps: String,
    /// When it was given.
    pub given: Seconds,
}

impl PointOverview {
    pub(super) fn of(Scene { story, state, .. }: Scene<'_>, id: PointId) -> Self {
        let (point, progress) = (&story.plot[id], &state.points[id]);
        let is_open = progress.status == PointStatus::Open;
        let pencilled = |&role: &RoleId| {
            let who = state.cast[role].pencilled.filter(|_| is_open && state.cast[role].holder.is_none())?;
            Some((story.roles[role].id.clone(), story.id_of(who)))
        };
        Self {
            id: point.id.clone(),
            status: progress.status,
            opened: progress.opened.map(Ticks::seconds),
            deadline: point.deadline(progress).map(Ticks::seconds),
            reached: progress.reached.map(Ticks::seconds),
            violated: progress.violated,
            risk: progress.risk.filter(|_| is_open),
            pencilled: point.roles.iter().filter_map(pencilled).collect(),
        }
    }
}

impl DirectionOverview {
    pub(super) fn of(story: &Story, given: &UnderWay) -> Option<Self> {
        let point = &story.plot[given.point];
        (!given.is_over).then(|| Self {
            id: story.directions[given.direction].id.clone(),
            point: point.id.clone(),
            helps: point.preconditions[given.precondition].text.clone(),
            given: given.given.seconds(),
        })
    }
}
