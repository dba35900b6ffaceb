//! Events as prose.

use std::collections::BTreeMap;

use callboard_model::{Act, Event, EventKind, Reason, Summary, capitalised};

use crate::{Drama, Story};

/// A forecast is mentioned again when its risk has moved by this much.
const NOTEWORTHY: f64 = 0.3;
/// Muffled voices from a room are mentioned again after this many seconds without any.
const LULL: f64 = 45.0;

/// A coming or going that a player sees, in names.
pub(crate) enum Movement {
    Own { to: String, with: Option<String> },
    Arrives { who: String, from: String },
    Leaves { who: String, to: String },
}

/// Tells a drama's events in words, for one player or for a reader who sees everything.
#[derive(Clone, Debug)]
pub struct Transcript {
    story: Story,
    /// The player, and the room that they are in.
    witness: Option<(String, Option<String>)>,
    /// Whether it tells of the plot and the director's work.
    goes_backstage: bool,
    risks: BTreeMap<String, f64>,
    /// When a muffled voice last came from each room, and whether it was a shout.
    murmurs: BTreeMap<(String, bool), f64>,
}

impl Transcript {
    /// Tells everything, the director's work included.
    pub fn omniscient(drama: &Drama) -> Self {
        let (risks, murmurs) = Default::default();
        Self { story: drama.story().clone(), witness: None, goes_backstage: true, risks, murmurs }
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
            Some((player, _)) if event.witnesses.contains(player) => self.as_witnessed(event),
            Some(_) => None,
            None if self.goes_backstage => self.backstage(&event.kind).or_else(|| self.on_stage(&event.kind)),
            None => self.on_stage(&event.kind),
        };
        words.or_else(|| self.in_the_open(event)).filter(|words| !words.is_empty())
    }

    pub(crate) fn name<'a>(&'a self, id: &'a str) -> &'a str {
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
            EventKind::Tip { thought: Some(thought), who, running: true, .. } => {
                format!("\"{thought}\" {} is doing that already.", capitalised(self.name(who)))
            }
            EventKind::Tip { thought: Some(thought), who, taken, .. } => {
                let their =
                    self.story.0.entity_called(who).map_or("their", |it| &self.story.0.entities[it].pronouns[2]);
                let outcome =
                    if *taken { format!("takes it for {their} own idea") } else { "will not be moved".into() };
                format!("\"{thought}\" {} {outcome}.", capitalised(self.name(who)))
            }
            EventKind::Ending { .. } => "*** The End ***".to_owned(),
            _ => return None,
        })
    }

    /// The movement that an event is to this transcript's player. Ask before telling it.
    pub(crate) fn movement(&self, event: &Event) -> Option<Movement> {
        let (player, here) = self.witness.as_ref().filter(|(player, _)| event.witnesses.contains(player))?;
        let EventKind::Enter { who, room, from } = &event.kind else { return None };
        let name = |id: &str| self.name(id).to_owned();
        match from {
            _ if who == player => Some(Movement::Own { to: name(room), with: None }),
            Some(from) if here.as_ref() == Some(room) => Some(Movement::Arrives { who: name(who), from: name(from) }),
            _ => (from == here).then(|| Movement::Leaves { who: name(who), to: name(room) }),
        }
    }

    fn as_witnessed(&mut self, event: &Event) -> Option<String> {
        Some(match &event.kind {
            EventKind::Enter { room, .. } => match self.movement(event)? {
                Movement::Own { to, .. } => {
                    self.witness.as_mut()?.1 = Some(room.clone());
                    format!("You come into {to}.")
                }
                Movement::Arrives { who, from } => capitalised(&format!("{who} comes in from {from}.")),
                Movement::Leaves { who, to } => capitalised(&format!("{who} leaves for {to}.")),
            },
            EventKind::Muffled { room, shouted } => {
                let last = self.murmurs.insert((room.clone(), *shouted), event.t.0);
                match (last, shouted) {
                    (Some(last), _) if event.t.0 - last < LULL => return None,
                    (_, true) => format!("Shouting comes from {}, but the words are lost.", self.name(room)),
                    (None, _) => format!("A muffled voice comes from {}.", self.name(room)),
                    (Some(_), _) => format!("More talk comes from {}, too muffled to follow.", self.name(room)),
                }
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
            EventKind::Violation { point, .. } => format!("[plot] {point} misses its deadline"),
            EventKind::EndingLost { id, reason, instead } => {
                let turn = instead.as_ref().map(|other| format!(", so the director turns to {other}"));
                format!("[plot] the ending {id} is lost: {reason}{}", turn.unwrap_or_default())
            }
            EventKind::Forecast { point, risk, blame, .. } => {
                if self.risks.get(point).is_some_and(|told| (risk - told).abs() < NOTEWORTHY) {
                    return None;
                }
                self.risks.insert(point.clone(), *risk);
                let blame =
                    if *risk > 0.0 && !blame.is_empty() { format!(", for want of {blame}") } else { String::new() };
                format!("[director] puts the risk to {point} at {:.0}%{blame}", risk * 100.0)
            }
            EventKind::Direction { id, point, reason, intrusiveness, helps, about, .. } => {
                let why = match reason {
                    Reason::Predicted => "a miss is foreseen",
                    Reason::Violated => "the deadline has passed",
                    Reason::External => "the host chose it",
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
