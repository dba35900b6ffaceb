//! Events as prose.

use std::collections::BTreeMap;

use callboard_model::{Act, Event, EventKind, Reason, Summary, capitalised};

use crate::{Drama, Story};

/// A forecast is mentioned again when its risk has moved by this much.
const NOTEWORTHY: f64 = 0.3;

/// Tells a drama's events in words, for one player or for a reader who sees everything.
#[derive(Clone, Debug)]
pub struct Transcript {
    story: Story,
    /// The player, and the room that they are in.
    witness: Option<(String, Option<String>)>,
    /// Whether it tells of the plot and the director's work.
    goes_backstage: bool,
    risks: BTreeMap<String, f64>,
}

impl Transcript {
    /// Tells everything, the director's work included.
    pub fn omniscient(drama: &Drama) -> Self {
        Self { story: drama.story().clone(), witness: None, goes_backstage: true, risks: BTreeMap::new() }
    }

    /// Tells what happens anywhere on stage, and nothing of the director's work.
    pub fn for_operator(drama: &Drama) -> Self {
        Self { goes_backstage: false, ..Self::omniscient(drama) }
    }

    /// Tells only what this player sees and hears, and calls them "you".
    pub fn for_player(drama: &Drama, id: &str) -> Self {
        let room =
            drama.overview().characters.into_iter().find(|character| character.id == id).and_then(|player| player.room);
        Self { witness: Some((id.to_owned(), room)), ..Self::omniscient(drama) }
    }

    /// The words for an event, if it is worth telling. Give it every event, in order.
    pub fn tell(&mut self, event: &Event) -> Option<String> {
        let words = match &self.witness {
            Some((player, _)) if event.witnesses.contains(player) => self.as_witnessed(&event.kind),
            Some(_) => None,
            None if self.goes_backstage => self.backstage(&event.kind).or_else(|| self.on_stage(&event.kind)),
            None => self.on_stage(&event.kind),
        };
        words.or_else(|| self.in_the_open(event)).filter(|words| !words.is_empty())
    }

    fn name<'a>(&'a self, id: &'a str) -> &'a str {
        self.story.name_of(id).unwrap_or(id)
    }

    /// What reads the same to everyone who perceives it.
    fn in_the_open(&self, event: &Event) -> Option<String> {
        if self.witness.as_ref().is_some_and(|(player, _)| !event.witnesses.contains(player)) {
            return None;
        }
        Some(match &event.kind {
            EventKind::Say { who, text, .. } => format!("{}: \"{text}\"", capitalised(self.name(who))),
            EventKind::SayEnd { who, interrupted: true, .. } => capitalised(&format!("{} breaks off.", self.name(who))),
            EventKind::Action { text, .. } | EventKind::Narration { text, .. } => text.clone(),
            EventKind::Tip { thought: None, who, .. } => {
                capitalised(&format!("{} has no such thought.", self.name(who)))
            }
            EventKind::Tip { thought: Some(thought), who, taken, .. } => {
                let outcome = if *taken { "takes it for their own idea" } else { "will not be moved" };
                format!("\"{thought}\" {} {outcome}.", capitalised(self.name(who)))
            }
            EventKind::Ending { .. } => "*** The End ***".to_owned(),
            _ => return None,
        })
    }

    fn as_witnessed(&mut self, kind: &EventKind) -> Option<String> {
        let (player, here) = self.witness.clone()?;
        Some(match kind {
            EventKind::Enter { who, room, .. } if *who == player => {
                self.witness = Some((player, Some(room.clone())));
                format!("You come into {}.", self.name(room))
            }
            EventKind::Enter { who, room, from: Some(from) } if here.as_ref() == Some(room) => {
                capitalised(&format!("{} comes in from {}.", self.name(who), self.name(from)))
            }
            EventKind::Enter { who, room, from } if *from == here => {
                capitalised(&format!("{} leaves for {}.", self.name(who), self.name(room)))
            }
            EventKind::Learn { text, .. } if !text.is_empty() => format!("[You now know: {text}]"),
            EventKind::DirectionFailed { why, .. } => format!("You cannot: {why}."),
            _ => return None,
        })
    }

    fn on_stage(&self, kind: &EventKind) -> Option<String> {
        Some(match kind {
            EventKind::Enter { who, room, .. } => {
                capitalised(&format!("{} enters {}.", self.name(who), self.name(room)))
            }
            EventKind::Performance { who, id, .. } => {
                capitalised(&format!("{} ({})", self.name(who), id.replace('_', " ")))
            }
            _ => return None,
        })
    }

    fn backstage(&mut self, kind: &EventKind) -> Option<String> {
        let pairs = |roles: &BTreeMap<String, String>| {
            roles.iter().map(|(role, id)| format!(", {role}: {}", self.name(id))).collect::<String>()
        };
        Some(match kind {
            EventKind::PointOpened { point, deadline: Some(deadline) } => {
                format!("[plot] {point} opens, due at {deadline}")
            }
            EventKind::PlotPoint { id, roles } => format!("[plot] {id} happens{}", pairs(roles)),
            EventKind::Violation { point } => format!("[plot] {point} misses its deadline"),
            EventKind::Forecast { point, risk, blame, .. } => {
                if self.risks.get(point).is_some_and(|told| (risk - told).abs() < NOTEWORTHY) {
                    return None;
                }
                self.risks.insert(point.clone(), *risk);
                let blame =
                    if *risk > 0.0 && !blame.is_empty() { format!(", for want of {blame}") } else { String::new() };
                format!("[director] foresees a {:.0}% risk to {point}{blame}", risk * 100.0)
            }
            EventKind::Direction { id, point, reason, intrusiveness, helps, about } => {
                let why = match reason {
                    Reason::Predicted => "a miss is foreseen",
                    Reason::Violated => "the deadline has passed",
                    _ => "time is short",
                };
                let about: Vec<_> = about.iter().map(|id| self.name(id)).collect();
                let about = if about.is_empty() { String::new() } else { format!(" ({})", about.join(", ")) };
                format!("[director] gives {id}{about} at {intrusiveness}, as {why}: {point} needs {helps}")
            }
            EventKind::DirectionFailed { who, order, why, .. } => {
                format!("[cast] {} cannot {order}: {why}", self.name(who))
            }
            EventKind::Command { who, verb, roles } => {
                let act = roles.iter().fold(Act::new(verb), |act, (role, id)| act.with(role, id));
                format!("{who}> {}", self.story.phrase(&act))
            }
            EventKind::Learn { who, text, .. } => capitalised(&format!("{} learns: {text}", self.name(who))),
            EventKind::Fault { message } => format!("[fault] {message}"),
            EventKind::Summary(summary) => in_words(summary),
            _ => return None,
        })
    }
}

impl Story {
    /// An act as a player might type it.
    fn phrase(&self, act: &Act) -> String {
        let verb =
            self.0.language.verbs.iter().find(|verb| verb.id == act.verb).map_or(&act.verb, |verb| &verb.words[0]);
        let names = act.roles.values().map(|id| self.name_of(id).unwrap_or(id));
        std::iter::once(verb.as_str()).chain(names).collect::<Vec<_>>().join(" ")
    }
}

fn in_words(summary: &Summary) -> String {
    let Summary { violations, unreached, directions, intrusiveness, .. } = summary;
    let outcome =
        summary.ending.as_ref().map_or("No ending was reached".to_owned(), |ending| format!("Ended with {ending}"));
    format!(
        "{outcome}. Violations: {violations}. Unreached: {unreached}. Directions: {directions}. Intrusiveness: {intrusiveness:.2}."
    )
}
