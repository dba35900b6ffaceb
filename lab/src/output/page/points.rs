//! The writer's table: a row for each plot point.

use std::cmp::Reverse;

use maud::{Markup, html};

use crate::Results;
use crate::output::{Style, counted, plain};
use crate::results::{Fate, PointResult};

pub fn table(results: &Results) -> Markup {
    let mut points: Vec<_> = results.points.iter().collect();
    points.sort_by_key(|point| {
        let overall: usize = point.directors.iter().map(Fate::stuck_in).sum();
        Reverse((point.directors[results.experiment.subject()].stuck_in(), overall))
    });
    html! {
        div.scroll tabindex="0" role="region" aria-label="Plot points" {
            table.points {
                thead { tr {
                    th scope="col" { "plot point" }
                    @for cell in &results.pooled { th.share scope="col" { (plain(&cell.director)) } }
                    th scope="col" { "where players get stuck" }
                } }
                tbody { @for point in points { (row(results, point)) } }
            }
        }
    }
}

fn row(results: &Results, result: &PointResult) -> Markup {
    let point = &result.point;
    let aim = match point.aim.as_str() {
        "allow" => Some("allowed".to_owned()),
        "avoid" => Some("avoided".to_owned()),
        _ => None,
    };
    let notes = [point.within.map(|within| format!("within {within}")), aim, point.ending.then(|| "ending".into())];
    html! {
        tr {
            th scope="row" { (plain(&point.id)) small { (notes.into_iter().flatten().collect::<Vec<_>>().join(", ")) } }
            @for fate in &result.directors { (share(fate)) }
            td.trouble { (trouble(results, result)) }
        }
    }
}

/// Shaded by the share of runs that were stuck.
fn share(fate: &Fate) -> Markup {
    let share = (fate.opened > 0).then(|| fate.stuck_in() as f64 / fate.opened as f64);
    html! {
        td.share.quiet[fate.stuck_in() == 0] style={ "--heat:" (format!("{:.2}", share.unwrap_or_default())) } {
            (Style::PERCENT.number(share)) small { (fate.stuck_in()) " of " (fate.opened) }
        }
    }
}

fn trouble(results: &Results, result: &PointResult) -> Markup {
    let own = &result.directors[results.experiment.subject()];
    html! {
        @if let Some((fate, trouble)) = result.trouble(&results.subject) {
            "Under " (plain(&fate.director))
            @if let Some(blame) = &trouble.blame {
                ", on " code { (plain(blame)) } " in " (trouble.runs) " of " (counted(fate.stuck_in(), "run"))
            }
            ", most often with " (plain(&trouble.player)) ". To watch seed " (trouble.seed) ":"
            (command(&trouble.replay))
        } @else if result.directors.iter().all(|fate| fate.opened == 0) {
            "It never opened."
        } @else {
            span.quiet { "Nobody was stuck." }
        }
        @if own.opened > 0 {
            small {
                "Under " (plain(&own.director)) " it happened in " (own.reached) " of " (counted(own.runs, "run"))
                @if own.directions > Some(0.0) {
                    ", and cost " (Style::PLAIN.number(own.intrusiveness)) " in intrusiveness each time it opened"
                }
                "."
            }
        }
    }
}

/// In pieces, so that a line never breaks inside a flag.
fn command(text: &str) -> Markup {
    html! {
        code.command {
            @for (index, piece) in plain(text).split(" --").enumerate() {
                @if index == 0 { (piece) } @else { " " span { "--" (piece) } }
            }
        }
    }
}
