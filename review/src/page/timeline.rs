//! The timeline as a table, with boxes to tick for whose rows are shown and printed.

use callboard_model::{Seconds, capitalised};
use maud::{Markup, html};

use crate::attempt::Attempt;
use crate::row::{Lane, Row, RowKind};
use crate::timeline::name_of;

pub fn table(attempt: &Attempt) -> Markup {
    let rows = &attempt.timeline;
    let count = |lane: Lane| rows.iter().filter(|row| row.lane == lane).count();
    html! {
        @if rows.is_empty() {
            p.quiet { "Nothing happened." }
        } @else {
            p.filters {
                @for lane in Lane::ALL.into_iter().filter(|&lane| count(lane) > 0) {
                    label class=(lane.name()) {
                        input type="checkbox" checked[lane != Lane::Aside];
                        (heading_of(lane)) " (" (count(lane)) ")"
                    }
                }
            }
            table.timeline {
                thead { tr { th { "Time" } th { "Who" } th { "What" } } }
                @for row in rows {
                    tr class=(row.lane.name()) data-kind=(row.kind.name()) {
                        td.time { (row.t) }
                        td.who { (source_of(attempt, row)) }
                        td.words { (row.words()) }
                    }
                }
            }
        }
    }
}

pub fn heading_of(lane: Lane) -> &'static str {
    match lane {
        Lane::Trainee => "Trainees",
        Lane::Operator => "Operator",
        Lane::Character => "Characters",
        Lane::Story => "Narration",
        Lane::Director => "Director",
        Lane::Goal => "Goals",
        Lane::Note => "Notes",
        Lane::Aside => "Told to one trainee",
    }
}

fn source_of(attempt: &Attempt, row: &Row) -> String {
    match (row.lane, &row.who) {
        (Lane::Trainee | Lane::Character, Some(who)) => attempt.name_of(who),
        (Lane::Aside, Some(who)) => format!("To {}", name_of(&attempt.story, who)),
        (Lane::Note, Some(who)) => format!("Instructor, on {}", name_of(&attempt.story, who)),
        (Lane::Story, _) => String::new(),
        (lane, _) => capitalised(lane.name()),
    }
}

/// The last thing that happened before the bookmark at a time, to show what it marks.
pub fn just_before(attempt: &Attempt, time: Seconds) -> Markup {
    let is_bookmark = |row: &Row| row.kind == RowKind::Bookmark && row.t == time;
    let earlier = attempt.timeline.iter().take_while(|row| !is_bookmark(row));
    html! {
        @if let Some(row) = earlier.filter(|row| !matches!(row.lane, Lane::Note | Lane::Aside)).last() {
            small { "After: " (row.t) " " (source_of(attempt, row)) " " (row.words()) }
        }
    }
}
