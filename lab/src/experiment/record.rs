//! What is kept of one run, and how it is gathered from the run's events.

use std::collections::BTreeMap;

use callboard_runtime::{Drama, Event, EventKind, Mode, PointStatus, Seconds, Summary};
use serde::{Deserialize, Serialize};

use super::design::{Point, Trial};
use super::harm::{Harm, HarmWatch};
use crate::files::digest;

/// A run's record, or why it failed.
pub type Outcome = Result<Record, String>;

/// The runs that have been played, in an order that does not depend on when.
pub type Runs = BTreeMap<Trial, Outcome>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub duration: Seconds,
    pub summary: Summary,
    /// Directions that gave an urgent order.
    pub forced: usize,
    /// Directions that a player could see or hear take effect.
    pub seen: usize,
    /// Times that a direction made a character set aside what it was doing.
    pub interrupted: usize,
    /// None for a run that was played by a version which did not measure it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
    /// The first fault in the story, if part of it ran away and was stopped.
    pub fault: Option<String>,
    /// A digest of the roles cast at the start, and of the points reached, in order, with their roles.
    pub plot: String,
    /// The points that opened.
    pub points: BTreeMap<String, PointRecord>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PointRecord {
    pub reached: bool,
    pub missed: bool,
    /// It is sought and has no deadline, and was still open when the run was stopped.
    pub stalled: bool,
    /// The seconds for which it stayed open past its deadline.
    pub lateness: f64,
    /// If it was missed or stalled, the first precondition that failed.
    pub blame: Option<String>,
    pub directions: usize,
    pub intrusiveness: f64,
    /// Under `shadow`, the forecasts that can be scored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forecasts: Vec<Forecasts>,
}

/// The forecasts of one point, in one run, that gave the same risk.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Forecasts {
    pub risk: f64,
    pub count: usize,
}

impl Record {
    pub fn lateness(&self) -> f64 {
        self.points.values().fold(0.0, |sum, point| sum + point.lateness)
    }
}

/// Watches a run.
pub struct Observer {
    record: Record,
    limit: Seconds,
    plot: String,
    /// The points that are open past their deadlines, with those.
    late: BTreeMap<String, Seconds>,
    harm: HarmWatch,
}

impl Observer {
    pub fn new(drama: &Drama, limit: Seconds) -> Self {
        let mut observer = Self {
            record: Record::default(),
            limit,
            plot: String::new(),
            late: BTreeMap::new(),
            harm: HarmWatch::default(),
        };
        observer.extend_plot("", &drama.overview().cast);
        observer
    }

    pub fn watch(&mut self, drama: &Drama, events: &[Event]) {
        events.iter().for_each(|event| self.note(event, drama.director()));
        // No event tells that a point has taken its fallback or been ruled out, but either comes with one of these.
        let turns =
            || events.iter().filter(|it| matches!(it.kind, EventKind::Violation { .. } | EventKind::PlotPoint { .. }));
        if !self.late.is_empty() && turns().next().is_some() {
            for point in drama.overview().plot.iter().filter(|point| point.status != PointStatus::Open) {
                let turn = self.late.get(&point.id).and_then(|&deadline| turns().find(|turn| turn.t >= deadline));
                turn.into_iter().for_each(|turn| self.settle(&point.id, turn.t));
            }
        }
    }

    fn note(&mut self, event: &Event, director: Mode) {
        self.harm.note(event);
        match &event.kind {
            EventKind::PointOpened { point, .. } => _ = self.point(point),
            EventKind::PlotPoint { id, roles, .. } => {
                self.extend_plot(id, roles);
                self.point(id).reached = true;
                self.settle(id, event.t);
            }
            EventKind::Violation { point: id, blame, .. } => {
                self.late.insert(id.clone(), event.t);
                let point = self.point(id);
                (point.missed, point.blame) = (true, Some(blame.clone()).filter(|blame| !blame.is_empty()));
            }
            EventKind::Direction { point, intrusiveness, forced, seen, .. } => {
                self.record.forced += usize::from(*forced);
                self.record.seen += usize::from(*seen);
                let point = self.point(point);
                point.directions += 1;
                point.intrusiveness += intrusiveness;
            }
            EventKind::Interrupted { .. } => self.record.interrupted += 1,
            // With the deadline past the limit, only a success could be seen, so scoring any would flatter.
            EventKind::Forecast { point, deadline, risk, .. }
                if director == Mode::Shadow && *deadline <= self.limit =>
            {
                let forecasts = &mut self.point(point).forecasts;
                match forecasts.iter_mut().find(|alike| alike.risk == *risk) {
                    Some(alike) => alike.count += 1,
                    None => forecasts.push(Forecasts { risk: *risk, count: 1 }),
                }
            }
            EventKind::Fault { message, .. } => _ = self.record.fault.get_or_insert_with(|| message.clone()),
            _ => {}
        }
    }

    pub fn finish(mut self, drama: &Drama, plot: &[Point]) -> Record {
        for (point, state) in plot.iter().zip(drama.overview().plot) {
            self.settle(&point.id, drama.now());
            if point.aim == "seek" && point.within.is_none() && state.status == PointStatus::Open {
                let preconditions = drama.why(&point.id).map(|why| why.preconditions).unwrap_or_default();
                let record = self.point(&point.id);
                record.stalled = true;
                record.blame = preconditions.into_iter().find(|it| !it.holds).map(|it| it.text);
            }
        }
        let harm = Some(self.harm.finish(drama, plot));
        Record { duration: drama.now(), summary: drama.summary(), plot: digest(&self.plot), harm, ..self.record }
    }

    /// Stops the clock for a point, if it is late.
    fn settle(&mut self, id: &str, time: Seconds) {
        if let Some(deadline) = self.late.remove(id) {
            self.point(id).lateness = time.0 - deadline.0;
        }
    }

    fn point(&mut self, id: &str) -> &mut PointRecord {
        self.record.points.entry(id.to_owned()).or_default()
    }

    fn extend_plot(&mut self, point: &str, roles: &BTreeMap<String, String>) {
        self.plot += &serde_json::json!([point, roles]).to_string();
    }
}
