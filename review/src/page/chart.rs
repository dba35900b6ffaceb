//! The whole exercise in one picture: a lane for each party, and a stroke for each thing that they did.

use callboard_model::Seconds;
use callboard_runtime::LineKind;
use maud::{Markup, html};

use super::timeline::heading_of;
use crate::attempt::Attempt;
use crate::row::{Lane, Row, RowKind};
use crate::sheet::figure;

/// In the picture's own units.
const WIDTH: f64 = 760.0;
const LABEL_WIDTH: f64 = 120.0;
const MARGIN: f64 = 16.0;
const LANE_HEIGHT: f64 = 20.0;
/// The seconds between grid lines. The first is taken that gives no more than ten.
const GRID_STEPS: [f64; 11] = [1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1_800.0];

pub fn lanes(attempt: &Attempt) -> Markup {
    let rows_where = |test: &dyn Fn(&Row) -> bool| attempt.timeline.iter().filter(|row| test(row)).collect::<Vec<_>>();
    let of_trainees = attempt.trainees().map(|person| {
        let is_theirs = |row: &Row| row.lane == Lane::Trainee && row.who.as_ref() == Some(&person.id);
        (attempt.name_of(&person.id), rows_where(&is_theirs))
    });
    let of_others = [Lane::Operator, Lane::Character, Lane::Director, Lane::Goal, Lane::Note]
        .map(|lane| (heading_of(lane).to_owned(), rows_where(&|row| row.lane == lane)));
    let lanes: Vec<_> = of_trainees.chain(of_others.into_iter().filter(|(_, rows)| !rows.is_empty())).collect();

    let (start, length) = (attempt.began.0, (attempt.ended.0 - attempt.began.0).max(1.0));
    let across = |time: f64| LABEL_WIDTH + ((time - start) / length).clamp(0.0, 1.0) * (WIDTH - LABEL_WIDTH - MARGIN);
    let step =
        GRID_STEPS.into_iter().find(|step| length / step <= 10.0).unwrap_or((length / 36_000.0).ceil() * 3_600.0);
    let grid = (0..=10).map(|index| ((start / step).ceil() + f64::from(index)) * step);
    let foot = LANE_HEIGHT * lanes.len() as f64;
    html! {
        svg.chart viewBox={ "0 0 " (WIDTH) " " (foot + LANE_HEIGHT) } role="img" aria-label="When each party acted" {
            @for time in grid.take_while(|&time| time <= start + length) {
                path.grid d={ "M" (figure(across(time))) " 0V" (foot) } {}
                text.tick x=(figure(across(time))) y=(foot + 14.0) { (Seconds(time)) }
            }
            @for (index, (label, rows)) in lanes.iter().enumerate() {
                @let middle = LANE_HEIGHT * (index as f64 + 0.5);
                text x="0" y=(middle + 4.0) { (label.chars().take(20).collect::<String>()) }
                path.grid d={ "M" (LABEL_WIDTH) " " (middle) "H" (WIDTH - MARGIN) } {}
                @for row in rows {
                    path class=(row.lane.name()) data-kind=(row.kind.name())
                        d={ "M" (figure(across(row.t.0))) " " (middle) (shape_of(row)) } {
                        title { (row.t) " " (row.words()) }
                    }
                }
            }
        }
        p.quiet.small { "A stroke is a row of the timeline. ◆ is a goal met, ✕ one overdue or broken, ▲ a signal, and ■ a note." }
    }
}

/// Drawn from its middle. Shapes differ as well as colours, for print.
fn shape_of(row: &Row) -> &'static str {
    match row.kind {
        RowKind::Met => "m0 -5l5 5l-5 5l-5 -5z",
        RowKind::Overdue | RowKind::Broken => "m-4 -4l8 8m0 -8l-8 8",
        RowKind::Line(LineKind::Signal) => "m0 -5l5 9h-10z",
        RowKind::Note | RowKind::Bookmark => "m-3.5 -3.5h7v7h-7z",
        _ => "m0 -5v10",
    }
}
