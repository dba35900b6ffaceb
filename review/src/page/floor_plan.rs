//! A floor of the map, for tracks to be drawn on.

use std::fmt::Write;

use callboard_runtime::{Spot, StorySketch};
use maud::{Markup, html};

use crate::sheet::figure;

/// A map that is longer than this many metres is shown only around the tracks, with this margin.
const WHOLE_UP_TO: f64 = 60.0;
const MARGIN: f64 = 8.0;

/// The part of one layer that is shown, in metres.
#[derive(Clone, Copy)]
pub struct FloorPlan {
    pub layer: usize,
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl FloorPlan {
    /// `spots` must not be empty.
    pub fn around(story: &StorySketch, layer: usize, spots: &[Spot]) -> Self {
        let rows = rows_of(story, layer);
        let size = [rows.first().map_or(1, String::len), rows.len().max(1)].map(|cells| cells as f64 * story.cell_size);
        let span = |whole: f64, along: fn(&Spot) -> f64| {
            if size[0].max(size[1]) <= WHOLE_UP_TO {
                return (0.0, whole);
            }
            let on_map = || spots.iter().map(|spot| along(spot).max(0.0).min(whole));
            let from = (on_map().fold(f64::MAX, f64::min) - MARGIN).max(0.0);
            (from, (on_map().fold(0.0, f64::max) + MARGIN).min(whole) - from)
        };
        let (left, width) = span(size[0], |spot| spot.x);
        let (top, height) = span(size[1], |spot| spot.y);
        Self { layer, left, top, width, height }
    }

    pub fn view_box(self) -> String {
        [self.left, self.top, self.width, self.height].map(figure).join(" ")
    }

    /// The height of a letter in metres, at which it can be read when the map is half a page wide.
    pub fn letter(self) -> f64 {
        self.width.max(self.height) / 36.0
    }

    pub fn drawing(self, story: &StorySketch) -> Markup {
        html! {
            g transform={ "scale(" (story.cell_size) ")" } {
                @for (letter, class) in [(b'.', "floor"), (b'+', "door"), (b'#', "wall")] {
                    path class=(class) d=(self.cells(story, letter)) {}
                }
            }
        }
    }

    /// The outline of each run of cells that have a letter.
    fn cells(self, story: &StorySketch, letter: u8) -> String {
        let cells = |from: f64, length: f64| {
            (from / story.cell_size) as usize..((from + length) / story.cell_size).ceil() as usize
        };
        let (columns, rows) = (cells(self.left, self.width), cells(self.top, self.height));
        let mut outline = String::new();
        for (row, letters) in rows_of(story, self.layer).iter().enumerate().filter(|(row, _)| rows.contains(row)) {
            let shown = letters.as_bytes().get(columns.start..columns.end.min(letters.len())).unwrap_or_default();
            let mut column = columns.start;
            for run in shown.chunk_by(|one, next| one == next) {
                if run[0] == letter {
                    // Writing to a string cannot fail.
                    let _ = write!(outline, "M{column} {row}h{0}v1h-{0}z", run.len());
                }
                column += run.len();
            }
        }
        outline
    }
}

fn rows_of(story: &StorySketch, layer: usize) -> &[String] {
    story.layers.get(layer).map_or(&[], Vec::as_slice)
}
