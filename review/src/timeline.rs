//! What everyone did, in order.

use callboard_model::{Seconds, capitalised, spaced};
use callboard_runtime::{ChronicleEntry, Happened, Line, LineKind, Note, PointNews, StorySketch};

use crate::row::{Lane, Row, RowKind};
use crate::sheet::{Goal, Outcome, Sheet};

/// Like rows that follow within this many seconds are one: a burst of fire, a host that sets a variable in every frame, or
/// a tracker that wavers in a doorway.
const BURST: f64 = 2.0;
/// How many rows back a like one is looked for.
const REACH: usize = 20;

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

/// Adds a row, unless it repeats one that has only just been added.
fn add(rows: &mut Vec<Row>, row: Row) {
    let within = match row.kind {
        RowKind::Line(LineKind::Signal | LineKind::Set | LineKind::Movement) => BURST,
        // These are given to each player in turn.
        RowKind::Line(LineKind::Narration | LineKind::Direction) => 0.0,
        _ => return rows.push(row),
    };
    let mut recent = (0..rows.len()).rev().take(REACH).take_while(|&index| row.t.0 - rows[index].t.0 <= within);
    let Some(first) = recent.find(|&index| rows[index].has_same_subject(&row) && rows[index].text == row.text) else {
        return rows.push(row);
    };
    let has_changed_since = rows[first + 1..].iter().any(|later| later.has_same_subject(&row));
    match row.kind {
        // The last row about a variable must give the value that it was left with.
        RowKind::Line(LineKind::Set) if has_changed_since => rows.push(row),
        RowKind::Line(LineKind::Set | LineKind::Signal) => rows[first].count += 1,
        // They are back where they were, so their moves since then were only wavering.
        RowKind::Line(LineKind::Movement) => {
            let since = rows.split_off(first + 1);
            rows.extend(since.into_iter().filter(|later| !later.has_same_subject(&row)));
        }
        _ => {}
    }
}

fn row_of(ChronicleEntry { t, happened, .. }: &ChronicleEntry, story: &StorySketch) -> Option<Row> {
    Some(match happened {
        Happened::Line(line) => row_of_line(*t, line, story),
        Happened::Note(note) => {
            let kind = if note.text.is_some() { RowKind::Note } else { RowKind::Bookmark };
            Row { who: note.who.clone(), ..Row::new(note.t, Lane::Note, kind, words_of_note(note)) }
        }
        Happened::Rewound { from } => {
            Row::new(*t, Lane::Operator, RowKind::Rewind, format!("Play was taken back to here from {from}."))
        }
        Happened::Ended { ending } => {
            Row::new(*t, Lane::Story, RowKind::Ending, format!("The end: {}.", spaced(ending)))
        }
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
    let lane = match line.kind {
        LineKind::Command
        | LineKind::Speech
        | LineKind::Action
        | LineKind::Movement
        | LineKind::Discovery
        | LineKind::Signal => doer,
        LineKind::Control | LineKind::Set | LineKind::Order => Lane::Operator,
        LineKind::Narration | LineKind::Fault => Lane::Story,
        LineKind::Aside => Lane::Aside,
        LineKind::Direction => Lane::Director,
    };
    Row { who: line.who.clone(), ..Row::new(t, lane, RowKind::Line(line.kind), line.text.clone()) }
}

/// When it fell overdue, and when it was met or broken.
fn rows_of_goal(goal: &Goal, play: &[ChronicleEntry], story: &StorySketch) -> Vec<Row> {
    let row = |t, kind: RowKind, by: &str| {
        Row::new(t, Lane::Goal, kind, format!("{}: {}{by}", capitalised(&goal.label), kind.name()))
    };
    let overdue = time_overdue(goal, play).map(|time| row(time, RowKind::Overdue, ""));
    let own_outcomes = goal.own_outcomes.iter().map(|(who, &outcome)| (Some(who), outcome));
    let settled = own_outcomes.chain([(goal.by.as_ref(), goal.outcome)]).filter_map(|(who, outcome)| {
        let kind = if matches!(outcome, Outcome::Met(_)) { RowKind::Met } else { RowKind::Broken };
        let by = who.map(|who| format!(" by {}", name_of(story, who))).unwrap_or_default();
        Some(Row { who: who.cloned(), ..row(outcome.time()?, kind, &by) })
    });
    overdue.into_iter().chain(settled).collect()
}

/// When its plot point's deadline passed, unless the goal had been met by then.
fn time_overdue(goal: &Goal, play: &[ChronicleEntry]) -> Option<Seconds> {
    // A goal with no marks is itself a plot point.
    let point = goal.marks.values().next().map_or(Some(&goal.id), |mark| mark.point.as_ref())?;
    let deadline = play.iter().find_map(|entry| match &entry.happened {
        Happened::Point { id, stands: PointNews::Overdue } if id == point => Some(entry.t),
        _ => None,
    })?;
    let was_met = matches!(goal.outcome, Outcome::Met(met) if met < deadline);
    (!was_met).then_some(deadline)
}
