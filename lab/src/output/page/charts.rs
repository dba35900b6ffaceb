//! The page's charts. Each director is the same series in all of them.

use maud::{Markup, html};

use super::axis::Axis;
use super::canvas::{Canvas, legend};
use crate::output::{Style, counted, tables};
use crate::results::{Calibration, Cell};
use crate::statistics::Estimate;
use crate::{Measure, Results};

const SQUARE: Canvas = Canvas { width: 430.0, height: 290.0, left: 62.0 };
const WIDE: Canvas = Canvas { width: 900.0, height: 340.0, ..SQUARE };
/// The most characters of a name that fit beside a chart.
const LABEL: usize = 11;

/// A labelled band of a chart, with an interval for each of some directors.
type Band<'a> = (&'a str, Vec<(&'a str, Option<Estimate>, usize)>);

pub fn directors_legend(results: &Results) -> Markup {
    legend(results.pooled.iter().map(|cell| cell.director.as_str()).enumerate())
}

/// Each director as a point.
pub fn trade_off(results: &Results) -> Markup {
    let curves: Vec<_> = results.pooled.iter().map(|cell| vec![(cell.director.clone(), cell)]).collect();
    frontier(
        results,
        &SQUARE,
        "Each director's violations against its intrusiveness. The table has the figures.",
        &curves,
    )
}

/// Each director as a curve through its settings.
pub fn sweep(results: &Results) -> Markup {
    let curves = results.sweep.iter().map(|curve| {
        let name = |value: f64| format!("{}, {} {value}", curve.director, curve.knob);
        curve.settings.iter().map(|setting| (name(setting.value), &setting.cell)).collect()
    });
    let about = "Violations against intrusiveness as each director's knob is turned. The table has the figures.";
    html! {
        (frontier(results, &WIDE, about, &curves.collect::<Vec<_>>()))
        (legend(results.sweep.iter().map(|curve| (series(results, &curve.director), curve.director.as_str()))))
    }
}

/// A measure for each player, under each director.
pub fn by_player(results: &Results, measure: Measure) -> Markup {
    let bands = results.experiment.players.iter().map(|player| {
        let cells = results.cells.iter().filter(|cell| cell.player == *player);
        (player.as_str(), cells.map(|cell| (cell.director.as_str(), cell.measures.get(measure), cell.seeds)).collect())
    });
    let bands: Vec<Band<'_>> = bands.collect();
    let axis =
        if measure.is_share() { Axis::share(measure.name()) } else { Axis::linear(measure.name(), ends(&bands)) };
    intervals(results, &axis, Style::of(measure), &bands)
}

/// How a measure of the subject's differs from each other director's.
pub fn differences(results: &Results, measure: Measure) -> Markup {
    let bands = tables::subjects_differences(results, true)
        .map(|it| (it.against.as_str(), vec![(it.against.as_str(), it.measures.get(measure), it.seeds)]));
    let bands: Vec<Band<'_>> = bands.collect();
    let mut axis = Axis::linear(&format!("difference in {}", measure.name()), ends(&bands));
    axis.is_percent = measure.is_share();
    intervals(results, &axis, Style::of(measure).signed(), &bands)
}

pub fn reliability(calibration: &Calibration) -> Markup {
    let (across, up) = (Axis::share("risk forecast"), Axis::share("deadlines then missed"));
    let about = "How often deadlines were missed, against the risk that was forecast. The table has the figures.";
    let content = html! {
        (SQUARE.upright(&up))
        (SQUARE.line("ideal", [0.0, 0.0], [1.0, 1.0]))
        (SQUARE.curve(0, calibration.reliability.iter().map(|band| [band.risk, band.missed.mean])))
        @for band in &calibration.reliability {
            @let missed = Style::PERCENT.interval(Some(band.missed), calibration.score.seeds);
            (SQUARE.point(0, exactly(band.risk), band.missed, &format!("{}: {missed} missed", counted(band.forecasts, "forecast"))))
        }
    };
    SQUARE.draw(about, &across, content)
}

fn frontier(results: &Results, canvas: &Canvas, about: &str, curves: &[Vec<(String, &Cell)>]) -> Markup {
    let both = |cell: &Cell| cell.measures.get(Measure::Intrusiveness).zip(cell.measures.get(Measure::Violations));
    let all = || curves.iter().flatten().filter_map(|(_, cell)| both(cell));
    let across = Axis::linear("intrusiveness", all().map(|(cost, _)| cost.high));
    let up = Axis::root("violations", all().map(|(_, violations)| violations.high));
    let content = html! {
        (canvas.upright(&up))
        @for curve in curves {
            @let series = curve.first().map_or(0, |(_, cell)| series(results, &cell.director));
            @let means = curve.iter().filter_map(|(_, cell)| both(cell));
            @if curve.len() > 1 { (canvas.curve(series, means.map(|(x, y)| [across.place(x.mean), up.place(y.mean)]))) }
            @for (name, cell) in curve {
                @if let Some((x, y)) = both(cell) {
                    @let [cost, violations] = [x, y].map(|it| Style::PLAIN.interval(Some(it), cell.seeds));
                    @let tip = format!("{name}: violations {violations}, intrusiveness {cost}");
                    (canvas.point(series, placed(&across, x), placed(&up, y), &tip))
                }
            }
        }
    };
    canvas.draw(about, &across, content)
}

fn intervals(results: &Results, axis: &Axis, style: Style, bands: &[Band<'_>]) -> Markup {
    // A band has a lane for each of its intervals, and one to spare.
    let lanes = bands.first().map_or(0, |(_, items)| items.len()) as f64 + 1.0;
    let canvas = Canvas { width: 230.0, height: (bands.len() as f64 * (lanes * 9.0).max(28.0)), left: 88.0 };
    let up = |band: usize, lane: f64| 1.0 - (band as f64 + lane / lanes) / bands.len() as f64;
    let content = html! {
        @for (band, (name, items)) in bands.iter().enumerate() {
            (canvas.line("grid", [0.0, up(band, lanes)], [1.0, up(band, lanes)]))
            (canvas.side_label("name", up(band, lanes / 2.0), &shortened(name)))
            @for (lane, &(director, estimate, seeds)) in (1..).zip(items) {
                @if let Some(value) = estimate {
                    @let tip = format!("{director}: {}", style.interval(estimate, seeds));
                    (canvas.point(series(results, director), placed(axis, value), exactly(up(band, f64::from(lane))), &tip))
                }
            }
        }
    };
    canvas.draw(&format!("Intervals for {}. The table has the figures.", axis.title), axis, content)
}

fn ends(bands: &[Band<'_>]) -> impl Iterator<Item = f64> {
    let estimates = bands.iter().flat_map(|(_, items)| items).filter_map(|(_, estimate, _)| *estimate);
    estimates.flat_map(|estimate| [estimate.low, estimate.high])
}

fn series(results: &Results, director: &str) -> usize {
    results.pooled.iter().position(|cell| cell.director == director).unwrap_or_default()
}

fn placed(axis: &Axis, Estimate { mean, low, high }: Estimate) -> Estimate {
    Estimate { mean: axis.place(mean), low: axis.place(low), high: axis.place(high) }
}

fn exactly(place: f64) -> Estimate {
    Estimate { mean: place, low: place, high: place }
}

/// The end of a long name, since that is where commands and files differ.
fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LABEL + 1) {
        Some(excess) => std::iter::once('…').chain(name.chars().skip(excess + 2)).collect(),
        None => name.into(),
    }
}
