//! The review as one table of CSV.

use callboard_lab::spreadsheet_text;
use callboard_model::Seconds;
use callboard_runtime::Spot;

use crate::attempt::Attempt;
use crate::sheet::{Goal, Outcome, figure};

const HEADING: [&str; 15] = [
    "attempt", "record", "seconds", "role", "who", "name", "kind", "text", "remark", "score", "out_of", "due", "x",
    "y", "floor",
];

/// One row. Each sort fills only some columns.
#[derive(Default)]
struct Record {
    /// The column `record`.
    sort: &'static str,
    time: Option<Seconds>,
    role: &'static str,
    who: Option<String>,
    kind: &'static str,
    text: String,
    remark: String,
    /// The score, and what it is out of.
    marks: Option<(f64, f64)>,
    due: Option<Seconds>,
    spot: Option<Spot>,
}

pub fn csv(attempts: &[Attempt], caveats: &[String]) -> Vec<u8> {
    let caveat = |text: &String| Record { sort: "caveat", text: text.clone(), ..Record::default() };
    let mut rows = vec![HEADING.map(String::from)];
    for (index, attempt) in attempts.iter().enumerate() {
        let records = records(attempt).into_iter().chain(caveats.iter().map(caveat));
        rows.extend(records.map(|record| fields(index + 1, attempt, record)));
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing rows of one length to memory cannot fail.
    let _ = rows.iter().try_for_each(|row| writer.write_record(row));
    writer.into_inner().unwrap_or_default()
}

fn records(attempt: &Attempt) -> Vec<Record> {
    let mut records = vec![Record {
        sort: "exercise",
        time: Some(attempt.ended),
        text: attempt.story.title.clone(),
        remark: attempt.ending.clone().unwrap_or_default(),
        ..Record::default()
    }];
    let marked = std::iter::once(None).chain(attempt.trainees().map(|person| Some(person.id.as_str())));
    records.extend(marked.filter_map(|who| {
        let total = attempt.sheet.total(who)?;
        Some(Record {
            sort: "total",
            role: if who.is_some() { "trainee" } else { "team" },
            who: who.map(String::from),
            kind: attempt.sheet.verdict(total).unwrap_or_default(),
            marks: Some((total.score, total.worth)),
            ..Record::default()
        })
    }));
    records.extend(attempt.sheet.goals.iter().flat_map(records_of_goal));
    records.extend(attempt.timeline.iter().map(|row| Record {
        sort: "timeline",
        time: Some(row.t),
        role: row.lane.name(),
        who: row.who.clone(),
        kind: row.kind.name(),
        text: row.words(),
        ..Record::default()
    }));
    for person in &attempt.story.people {
        records.extend(attempt.tracks.get(&person.id).into_iter().flatten().map(|&(time, spot)| Record {
            sort: "track",
            time: Some(time),
            role: if person.is_trainee { "trainee" } else { "character" },
            who: Some(person.id.clone()),
            spot,
            ..Record::default()
        }));
    }
    records
}

fn records_of_goal(goal: &Goal) -> impl Iterator<Item = Record> {
    let outcome = Record {
        sort: "goal",
        time: goal.outcome.time(),
        who: goal.by.clone(),
        kind: goal.outcome.name(),
        text: goal.label.clone(),
        remark: goal.lesson().unwrap_or_default().to_owned(),
        due: goal.due,
        ..Record::default()
    };
    let own_outcome = |who: &Option<String>| goal.own_outcomes.get(who.as_ref()?).copied();
    std::iter::once(outcome).chain(goal.marks.values().map(move |mark| Record {
        sort: "mark",
        time: own_outcome(&mark.who).and_then(Outcome::time),
        kind: own_outcome(&mark.who).map_or("", Outcome::name),
        role: if mark.who.is_some() { "trainee" } else { "team" },
        who: mark.who.clone(),
        text: goal.label.clone(),
        remark: mark.remark.clone(),
        marks: Some((mark.score, mark.worth)),
        ..Record::default()
    }))
}

fn fields(attempt_number: usize, attempt: &Attempt, record: Record) -> [String; HEADING.len()] {
    let text = |text: Option<&str>| spreadsheet_text(text.unwrap_or_default());
    let number_or_blank = |number: Option<f64>| number.map(figure).unwrap_or_default();
    [
        attempt_number.to_string(),
        record.sort.to_owned(),
        number_or_blank(record.time.map(|time| time.0)),
        record.role.to_owned(),
        text(record.who.as_deref()),
        text(record.who.as_deref().map(|who| attempt.name_of(who)).as_deref()),
        record.kind.to_owned(),
        text(Some(&record.text)),
        text(Some(&record.remark)),
        number_or_blank(record.marks.map(|(score, _)| score)),
        number_or_blank(record.marks.map(|(_, worth)| worth)),
        number_or_blank(record.due.map(|due| due.0)),
        number_or_blank(record.spot.map(|spot| spot.x)),
        number_or_blank(record.spot.map(|spot| spot.y)),
        number_or_blank(record.spot.map(|spot| spot.layer as f64)),
    ]
}
