//! The plot and the director's work, for a reader who sees everything. That is a writer, so few of these are phrases.

use std::collections::BTreeMap;

use callboard_model::{EventKind, Phrase, Summary};

use super::EventTeller;
use crate::directions::{Reason, risk_in_words};

/// A forecast is mentioned again when its risk has moved by this much.
const NOTEWORTHY: f64 = 0.3;

impl EventTeller {
    pub(super) fn backstage(&mut self, kind: &EventKind) -> Option<String> {
        let pairs = |roles: &BTreeMap<String, String>| {
            roles.iter().map(|(role, id)| format!(", {role}: {}", self.name(id))).collect::<String>()
        };
        Some(match kind {
            EventKind::PointOpened { point, deadline: Some(deadline), .. } => {
                format!("[plot] {point} opens, due at {deadline}")
            }
            EventKind::PlotPoint { id, roles, .. } => format!("[plot] {id} happens{}", pairs(roles)),
            EventKind::Violation { point, .. } => format!("[plot] {point} misses its deadline"),
            EventKind::CueFailed { point, why, .. } => format!("[plot] {point} is not played in full: {why}"),
            EventKind::EndingLost { id, reason, instead, .. } => {
                let turn = instead.as_ref().map(|other| format!(", so the director turns to {other}"));
                format!("[plot] the ending {id} is lost: {reason}{}", turn.unwrap_or_default())
            }
            EventKind::Forecast { point, risk, blame, .. } => {
                if self.risks.get(point).is_some_and(|told| (risk - told).abs() < NOTEWORTHY) {
                    return None;
                }
                self.risks.insert(point.clone(), *risk);
                format!("[director] puts the risk to {point} at {}", risk_in_words(*risk, blame))
            }
            EventKind::Direction { id, point, reason, intrusiveness, helps, about, .. } => {
                let why = Reason::of(&self.story, point, *reason, 0.0).backstage;
                let about: Vec<_> = about.iter().map(|id| self.name(id)).collect();
                let about = if about.is_empty() { String::new() } else { format!(" ({})", about.join(", ")) };
                format!("[director] gives {id}{about} at {intrusiveness}, as {why}: {point} needs {helps}")
            }
            EventKind::DirectionFailed { who, order, why, .. } => {
                format!("[cast] {} cannot {order}: {why}", self.name(who))
            }
            EventKind::Command { who, verb, roles, .. } => format!("{who}> {}", self.as_typed(verb, roles)),
            EventKind::Learn { who, text, .. } => {
                self.story.word(Phrase::Learns { who: self.story.noun_called(who), fact: text })
            }
            EventKind::Fault { message, .. } => format!("[fault] {message}"),
            EventKind::Summary(summary) => in_words(summary),
            _ => return None,
        })
    }

    /// A command as a player might type it, with its roles in the verb's own order.
    fn as_typed(&self, verb: &str, roles: &BTreeMap<String, String>) -> String {
        let language = &self.story.language;
        let (Some(id), Some(&player)) = (language.verb_called(verb), self.story.players.first()) else {
            return verb.to_owned();
        };
        let mut command = callboard_model::PlayerCommand::new(player, id);
        for (filled, role) in command.roles.iter_mut().zip(&language.verbs[id].roles) {
            *filled = roles.get(&role.id).and_then(|entity| self.story.entity_called(entity));
        }
        command.as_typed(&self.story)
    }
}

fn in_words(summary: &Summary) -> String {
    let Summary { violations, unreached, directions, intrusiveness, .. } = summary;
    let outcome =
        summary.ending.as_ref().map_or("No ending was reached".to_owned(), |ending| format!("Ended with {ending}"));
    let unplayed = if summary.unplayed > 0 { format!(" Unplayed: {}.", summary.unplayed) } else { String::new() };
    format!(
        "{outcome}. Violations: {violations}. Unreached: {unreached}.{unplayed} Directions: {directions}. Intrusiveness: {intrusiveness:.2}."
    )
}
