//! The curtain call, and the notes that are kept for it during play.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{CharacterId, Event, EventKind, Labelled, Phrase, Seconds, Story, capitalised};
use serde::{Deserialize, Serialize};

use crate::directions::{self, Reason};
use crate::paragraph::{Paragraph, Tone};

/// The most offstage happenings that are told.
const OFFSTAGE_LIMIT: usize = 16;

/// What no player saw.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CurtainNotes {
    /// The first time that each thing happened unseen.
    offstage: Vec<Happening>,
    /// Every direction, gathered under what it was for, in the order that the director took those up.
    efforts: Vec<Effort>,
    /// Each plot point's latest risk.
    risks: BTreeMap<String, f64>,
    /// Where each character is.
    rooms: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Happening {
    t: f64,
    who: String,
    /// The action or line.
    id: String,
    text: String,
    /// How often it happened. What is rare is the story; what is common is habit.
    times: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Effort {
    aim: String,
    nudges: Vec<Nudge>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Nudge {
    t: f64,
    /// The direction's name, and how hard it pushes.
    what: String,
    why: String,
    /// How it came across in the story. May be empty.
    shown: String,
}

impl CurtainNotes {
    pub fn new(scene: Scene<'_>) -> Self {
        Self::default().resumed(scene)
    }

    /// The same notes, to go on from where a drama now stands.
    pub fn resumed(self, scene: Scene<'_>) -> Self {
        let placed = |who: CharacterId| {
            Some((scene.story.id_of(who.entity()), scene.story.room_id(scene.place(who.entity()).room?)))
        };
        Self { rooms: scene.story.characters.ids().filter_map(placed).collect(), ..self }
    }

    pub fn note(&mut self, story: &Story, events: &[Event]) {
        let matters = |id: &str| story.lines.iter().any(|line| line.id == id && !line.conveys.is_empty());
        for (index, event) in events.iter().enumerate() {
            let is_unseen = event.witnesses.is_empty();
            match &event.kind {
                EventKind::Enter { who, room, .. } => drop(self.rooms.insert(who.clone(), room.clone())),
                EventKind::Forecast { point, risk, .. } => drop(self.risks.insert(point.clone(), *risk)),
                EventKind::Action { who, id, text, .. } if is_unseen && !text.is_empty() => {
                    self.note_unseen(story, event.t, who, id, text);
                }
                EventKind::Say { who, line, text, .. } if is_unseen && matters(line) => {
                    let words = story.word(Phrase::Says { who: story.noun_called(who), line: text });
                    self.note_unseen(story, event.t, who, line, &words);
                }
                EventKind::Direction { .. } => self.note_direction(story, event, &events[index + 1..]),
                _ => {}
            }
        }
    }

    fn note_unseen(&mut self, story: &Story, t: Seconds, who: &str, id: &str, text: &str) {
        if let Some(earlier) = self.offstage.iter_mut().find(|earlier| earlier.id == id) {
            earlier.times = earlier.times.saturating_add(1);
            return;
        }
        let text = match self.rooms.get(who) {
            Some(room) => story.word(Phrase::HappenedIn { what: text, room: story.noun_called(room) }),
            None => text.to_owned(),
        };
        self.offstage.push(Happening { t: t.0, who: who.to_owned(), id: id.to_owned(), text, times: 1 });
    }

    /// What a direction narrates comes straight after it, among the `following` events.
    fn note_direction(&mut self, story: &Story, event: &Event, following: &[Event]) {
        let EventKind::Direction { id, point, reason, intrusiveness, helps, about, .. } = &event.kind else { return };
        let what = directions::weighed(story, id, *intrusiveness);
        let why = Reason::of(story, point, *reason, self.risks.get(point).copied().unwrap_or_default()).at_curtain;
        let narrated = following.iter().map_while(|next| match &next.kind {
            EventKind::Narration { text, .. } if next.t == event.t => Some(text.clone()),
            _ => None,
        });
        let nudge = Nudge { t: event.t.0, what, why, shown: narrated.last().unwrap_or_default() };
        let aim = directions::aim(story, point, helps, about);
        match self.efforts.iter_mut().find(|effort| effort.aim == aim) {
            Some(effort) => effort.nudges.push(nudge),
            None => self.efforts.push(Effort { aim, nudges: vec![nudge] }),
        }
    }

    pub fn curtain_call(&self, scene: Scene<'_>, seed: u64) -> Vec<Paragraph> {
        let Scene { story, state, .. } = scene;
        let point = state.ending.map(|point| &story.plot[point]);
        let ending = &point.map(|point| story.translation.label(Labelled::Point, &point.id)).unwrap_or_default();
        let mut call = vec![
            Paragraph::new(Tone::Heading, story.word(Phrase::CurtainCall)),
            Paragraph::new(Tone::Narration, story.word(Phrase::ReachedEnding { ending, time: state.now.seconds() })),
        ];
        if !point.is_some_and(|point| point.keeps_secrets) {
            call.extend(self.secrets(scene));
        }
        call.push(Paragraph::new(Tone::Heading, story.word(Phrase::Seed { seed: &seed.to_string() })));
        call
    }

    /// The secret roles, what happened offstage, and what the director did.
    fn secrets(&self, Scene { story, state, .. }: Scene<'_>) -> Vec<Paragraph> {
        let label = |sort, id| story.translation.label(sort, id);
        let secret = story.roles.entries().filter(|(_, role)| role.secret);
        let secret: Vec<_> =
            secret.filter_map(|(id, role)| Some((role, &story.entities[state.cast[id].holder?]))).collect();
        let roles: Vec<_> = secret
            .iter()
            .map(|(role, holder)| (capitalised(&label(Labelled::Role, &role.id)), holder.name.clone()))
            .collect();
        let mut offstage: Vec<_> = self.offstage.iter().collect();
        offstage.sort_by_key(|it| (secret.iter().all(|(_, holder)| holder.id != it.who), it.times));
        offstage.truncate(OFFSTAGE_LIMIT);
        offstage.sort_by(|one, other| one.t.total_cmp(&other.t));
        let offstage: Vec<_> = offstage.iter().map(|it| timed(it.t, it.text.clone())).collect();

        let mut told = Paragraph::entries(&roles);
        told.extend(section(story, Phrase::Elsewhere, Paragraph::entries(&offstage), Phrase::MissedNothing));
        let efforts = self.efforts.iter().flat_map(|effort| effort.paragraphs(story)).collect();
        told.extend(section(story, Phrase::WhatTheDirectorDid, efforts, Phrase::NeverSteppedIn));
        told
    }
}

impl Effort {
    /// Words that have been quoted once are not quoted again.
    fn paragraphs(&self, story: &Story) -> Vec<Paragraph> {
        let row = |(index, Nudge { t, what, why, shown }): (usize, &Nudge)| {
            let is_new = !shown.is_empty() && self.nudges[..index].iter().all(|earlier| earlier.shown != *shown);
            let phrase =
                if is_new { Phrase::DirectionShown { what, why, shown } } else { Phrase::DirectionGiven { what, why } };
            timed(*t, story.word(phrase))
        };
        let rows: Vec<_> = self.nudges.iter().enumerate().map(row).collect();
        [vec![Paragraph::new(Tone::Aside, &self.aim)], Paragraph::entries(&rows)].concat()
    }
}

fn timed(t: f64, text: String) -> (String, String) {
    (format!("{:>5}", Seconds(t)), text)
}

fn section(story: &Story, title: Phrase<'_>, mut body: Vec<Paragraph>, if_empty: Phrase<'_>) -> Vec<Paragraph> {
    if body.is_empty() {
        body.push(Paragraph::new(Tone::Narration, story.word(if_empty)));
    }
    [vec![Paragraph::new(Tone::Heading, story.word(title))], body].concat()
}
