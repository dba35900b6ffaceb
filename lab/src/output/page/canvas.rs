//! Drawing in inline SVG. Colours come from the style sheet, by each series' class.

use maud::{Markup, html};

use super::axis::Axis;
use crate::output::plain;
use crate::statistics::Estimate;

/// Each series has a shape as well as a colour, so that colour is never the only difference.
const SHAPES: [&str; 7] = [
    "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "M-3.6-3.6h7.2v7.2h-7.2z",
    "M0-5 5 0 0 5-5 0z",
    "M0-5 4.8 3.8h-9.6z",
    "M0 5 4.8-3.8h-9.6z",
    "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z",
    "M5 0-3.8 4.8v-9.6z",
];
/// The room that is left about the plotting area, in pixels.
const TOP: f64 = 10.0;
const RIGHT: f64 = 20.0;
const BOTTOM: f64 = 44.0;

/// A plotting area. Places in it are given as shares, from its bottom left corner.
pub struct Canvas {
    pub width: f64,
    pub height: f64,
    /// The room for the labels on its left.
    pub left: f64,
}

impl Canvas {
    /// `about` is what a screen reader says in its place.
    pub fn draw(&self, about: &str, across: &Axis, content: Markup) -> Markup {
        let (width, height) = (self.left + self.width + RIGHT, TOP + self.height + BOTTOM);
        html! {
            svg.chart role="img" aria-label=(plain(about)) viewBox={ "0 0 " (width) " " (height) } {
                @for &tick in &across.ticks {
                    @let place = across.place(tick);
                    (self.line(if tick == 0.0 { "zero" } else { "grid" }, [place, 0.0], [place, 1.0]))
                    text.tick x=(self.x(place)) y=(TOP + self.height + 17.0) text-anchor="middle" { (across.label(tick)) }
                }
                text x=(self.x(0.5)) y=(height - 6.0) text-anchor="middle" { (across.title) }
                (content)
            }
        }
    }

    pub fn upright(&self, axis: &Axis) -> Markup {
        html! {
            @for &tick in &axis.ticks {
                @let place = axis.place(tick);
                (self.line(if tick == 0.0 { "zero" } else { "grid" }, [0.0, place], [1.0, place]))
                (self.side_label("tick", place, &axis.label(tick)))
            }
            text transform={ "translate(13 " (self.y(0.5)) ") rotate(-90)" } text-anchor="middle" { (axis.title) }
        }
    }

    pub fn side_label(&self, class: &str, up: f64, words: &str) -> Markup {
        html! { text class=(class) x=(self.left - 9.0) y=(self.y(up)) dy="4" text-anchor="end" { (plain(words)) } }
    }

    pub fn line(&self, class: &str, from: [f64; 2], to: [f64; 2]) -> Markup {
        html! { line class=(class) x1=(self.x(from[0])) y1=(self.y(from[1])) x2=(self.x(to[0])) y2=(self.y(to[1])) {} }
    }

    /// A marker with its intervals, each given as shares. `tip` shows under the pointer.
    pub fn point(&self, series: usize, across: Estimate, up: Estimate, tip: &str) -> Markup {
        html! {
            g class=(class(series)) {
                title { (plain(tip)) }
                @if across.low < across.high { (self.line("bar", [across.low, up.mean], [across.high, up.mean])) }
                @if up.low < up.high { (self.line("bar", [across.mean, up.low], [across.mean, up.high])) }
                path.mark d=(SHAPES[series % SHAPES.len()])
                    transform={ "translate(" (self.x(across.mean)) " " (self.y(up.mean)) ")" } {}
            }
        }
    }

    pub fn curve(&self, series: usize, places: impl Iterator<Item = [f64; 2]>) -> Markup {
        let points: Vec<_> = places.map(|[across, up]| format!("{},{}", self.x(across), self.y(up))).collect();
        html! { g class=(class(series)) { polyline.curve points=(points.join(" ")) {} } }
    }

    fn x(&self, across: f64) -> String {
        format!("{:.1}", self.left + across * self.width)
    }

    fn y(&self, up: f64) -> String {
        format!("{:.1}", TOP + (1.0 - up) * self.height)
    }
}

/// Names some series.
pub fn legend<'a>(series: impl Iterator<Item = (usize, &'a str)>) -> Markup {
    html! {
        ul.legend {
            @for (series, name) in series {
                li {
                    svg class=(class(series)) viewBox="-7 -7 14 14" aria-hidden="true" {
                        path.mark d=(SHAPES[series % SHAPES.len()]) {}
                    }
                    (plain(name))
                }
            }
        }
    }
}

fn class(series: usize) -> String {
    format!("s{}", series % SHAPES.len())
}
