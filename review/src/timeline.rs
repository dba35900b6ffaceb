//! What everyone did, in order.

use callboard_model::{Seconds, capitalised, spaced};
use callboard_runtime::{ChronicleEntry, Happened, Line, LineKind, Note, PointNews, StorySketch};

use crate::sheet::{Goal, Outcome, Sheet};

/// Like rows that follow within this many seconds are one: a burst of fire, a host that sets a variable in every frame, or
/// a tracker that wavers in a doorway.
const BURST: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub t: Seconds,
    pub lane: Lane,
    /// What sort of thing happened, in a word.
    pub kind: &'static str,
    /// The id of the character who did it, or whom it is about.
    pub who: Option<String>,
    pub text: String,
    /// How many times it happened.
    pub count: usize,
}

/// Whose doing a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Trainee,
    Operator,
    Character,
    Story,
    Director,
    Goal,
    Note,
    /// What one trainee was told.
    Aside,
}

impl Lane {
    pub const ALL: [Self; 8] = [
        Self::Trainee,
        Self::Operator,
        Self::Character,
        Self::Story,
        Self::Director,
        Self::Goal,
        Self::Note,
        Self::Aside,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Trainee => "trainee",
            Self::Operator => "operator",
            Self::Character => "character",
            Self::Story => "story",
            Self::Director => "director",
            Self::Goal => "goal",
            Self::Note => "instructor",
            Self::Aside => "aside",
        }
    }
}

impl Row {
    fn new(t: Seconds, lane: Lane, kind: &'static str, text: String) -> Self {
        Self { t, lane, kind, who: None, text, count: 1 }
    }

    /// Its text, with how many times it happened.
    pub fn words(&self) -> String {
        if self.count > 1 { format!("{} ({} times)", self.text, self.count) } else { self.text.clone() }
    }
}

pub fn name_of<'a>(story: &'a StorySketch, id: &'a str) -> &'a str {
    story.people.iter().find(|person| person.id == id).map_or(id, |person| &person.name)
}

pub fn of(play: &[ChronicleEntry], story: &StorySketch, sheet: &Sheet) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for row in play.iter().filter_map(|entry| row_of(entry, story)) {
        add(&mut rows, row);
    }
    rows.extend(sheet.goals.iter().flat_map(|goal| rows_of_goal(goal, play, story)));
    // The sort is stable, so a goal follows the deed that met it.
    rows.sort_by(|one, other| one.t.0.total_cmp(&other.t.0));
    rows
}

/// Words that are given to each player in turn are one row, and so is a burst.
fn add(rows: &mut Vec<Row>, row: Row) {
    /// How many rows back a like one is looked for.
    const REACH: usize = 20;
    let within = match row.kind {
        "signal" | "set" | "movement" => BURST,
        "narration" | "direction" => 0.0,
        _ => return rows.push(row),
    };
    let mut recent = rows.iter_mut().rev().take(REACH).take_while(|earlier| row.t.0 - earlier.t.0 <= within);
    match recent.find(|earlier| (earlier.kind, &earlier.who, &earlier.text) == (row.kind, &row.who, &row.text)) {
        Some(earlier) => earlier.count += usize::from(matches!(row.kind, "signal" | "set")),
        None => rows.push(row),
    }
}

fn row_of(ChronicleEntry { t, happened, .. }: &ChronicleEntry, story: &StorySketch) -> Option<Row> {
    Some(match happened {
        Happened::Line(line) => row_of_line(*t, line, story),
        Happened::Note(note) => {
            let kind = if note.text.is_some() { "note" } else { "bookmark" };
            Row { who: note.who.clone(), ..Row::new(note.t, Lane::Note, kind, words_of_note(note)) }
        }
        Happened::Rewound { from } => {
            Row::new(*t, Lane::Operator, "rewind", format!("Play was taken back to here from {from}."))
        }
        Happened::Ended { ending } => Row::new(*t, Lane::Story, "ending", format!("The end: {}.", spaced(ending))),
        Happened::Story(_) | Happened::Began { .. } | Happened::Moved(_) => return None,
        // The sheet has these.
        Happened::Point { .. } | Happened::Marked(_) => return None,
    })
}

pub fn words_of_note(note: &Note) -> String {
    let words = note.text.as_deref().unwrap_or("Bookmark");
    if note.is_taken_back { format!("{words} (about play that was then taken back)") } else { words.to_owned() }
}

fn row_of_line(t: Seconds, line: &Line, story: &StorySketch) -> Row {
    let doer = match story.people.iter().find(|person| line.who.as_ref() == Some(&person.id)) {
        Some(person) if person.is_trainee => Lane::Trainee,
        Some(_) => Lane::Character,
        None => Lane::Operator,
    };
    let (lane, kind) = match line.kind {
        LineKind::Command => (doer, "command"),
        LineKind::Speech => (doer, "speech"),
        LineKind::Action => (doer, "action"),
        LineKind::Movement => (doer, "movement"),
        LineKind::Discovery => (doer, "discovery"),
        LineKind::Signal => (doer, "signal"),
        LineKind::Control => (Lane::Operator, "control"),
        LineKind::Set => (Lane::Operator, "set"),
        LineKind::Order => (Lane::Operator, "order"),
        LineKind::Narration => (Lane::Story, "narration"),
        LineKind::Fault => (Lane::Story, "fault"),
        LineKind::Aside => (Lane::Aside, "aside"),
        LineKind::Direction => (Lane::Director, "direction"),
    };
    Row { who: line.who.clone(), ..Row::new(t, lane, kind, line.text.clone()) }
}

/// When it fell overdue, and when it was met or broken.
fn rows_of_goal(goal: &Goal, play: &[ChronicleEntry], story: &StorySketch) -> Vec<Row> {
    let point = goal.marks.values().next().map_or(Some(&goal.id), |mark| mark.point.as_ref());
    let is_its_deadline = |entry: &&ChronicleEntry| matches!(&entry.happened, Happened::Point { id, stands: PointNews::Overdue } if Some(id) == point);
    let is_still_open = |entry: &&ChronicleEntry| !matches!(goal.outcome, Outcome::Met(met) if met < entry.t);
    let row = |t, kind, words: &str| Row::new(t, Lane::Goal, kind, format!("{}: {words}", capitalised(&goal.label)));
    let overdue =
        play.iter().find(is_its_deadline).filter(is_still_open).map(|entry| row(entry.t, "overdue", "overdue"));
    let settled = goal.outcome.time().map(|time| {
        let by = goal.by.as_ref().map(|who| format!(" by {}", name_of(story, who))).unwrap_or_default();
        Row { who: goal.by.clone(), ..row(time, goal.outcome.name(), &format!("{}{by}", goal.outcome.name())) }
    });
    overdue.into_iter().chain(settled).collect()
}
