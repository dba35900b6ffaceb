//! What a chronicle is made of. Recordings store these, so a name here never changes, and a new field needs a default.

use std::collections::BTreeMap;

use callboard_model::{Mode, Seconds};
use serde::{Deserialize, Serialize};

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChronicleEntry {
    /// How many ticks and inputs led to it. A rewind goes back to one of these numbers.
    pub step: u64,
    /// The time in the story.
    pub t: Seconds,
    pub happened: Happened,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happened {
    /// The story is described: at the start, and again after an edit.
    Story(Box<StorySketch>),
    /// A play begins, at the opening or from a save. Any before it had got as far as `left_at`.
    Began {
        seed: u64,
        director: Mode,
        left_at: Seconds,
    },
    /// Play goes back to this entry's step, and whatever came at a later one did not happen.
    Rewound {
        from: Seconds,
    },
    Line(Line),
    /// Where those who have moved now are, or none for one who has left the stage.
    Moved(BTreeMap<String, Option<Spot>>),
    Point {
        id: String,
        stands: PointNews,
    },
    /// A mark now stands so.
    Marked(Box<Marked>),
    Note(Note),
    Ended {
        ending: String,
    },
}

/// As much of a story as is needed to read its chronicle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StorySketch {
    pub title: String,
    pub people: Vec<Person>,
    /// In metres.
    pub cell_size: f64,
    /// Each layer of the map, lowest first, as rows of letters: `#` wall, `.` floor, `+` door, and a space for air.
    pub layers: Vec<Vec<String>>,
    /// The name of each room, with a spot in it.
    pub rooms: Vec<(String, Spot)>,
    /// The ids of the marks, in the order of the sheet.
    pub marks: Vec<String>,
    pub pass_mark: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: String,
    pub name: String,
    /// They are a player, are moved by the host, or are marked.
    pub is_trainee: bool,
}

/// A place on one layer of the map, in metres. A recording has it as a list of three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f64, f64, usize)", into = "(f64, f64, usize)")]
pub struct Spot {
    pub x: f64,
    pub y: f64,
    pub layer: usize,
}

impl Spot {
    /// How far it is from another along either axis, whichever is further. None if that is on another layer.
    pub fn gap_to(self, other: Self) -> Option<f64> {
        (self.layer == other.layer).then(|| (self.x - other.x).abs().max((self.y - other.y).abs()))
    }
}

impl From<(f64, f64, usize)> for Spot {
    fn from((x, y, layer): (f64, f64, usize)) -> Self {
        Self { x, y, layer }
    }
}

impl From<Spot> for (f64, f64, usize) {
    fn from(Spot { x, y, layer }: Spot) -> Self {
        (x, y, layer)
    }
}

/// Something said or done, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    /// The character who did it or, for an aside, was told it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub who: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Command,
    Speech,
    Action,
    Movement,
    Discovery,
    Narration,
    /// Narration for one of several players.
    Aside,
    Control,
    Signal,
    /// A variable or a property is set.
    Set,
    Order,
    Direction,
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PointNews {
    Due(Seconds),
    Overdue,
    Reached,
    /// It was reached at this time, before the save that this play went on from.
    ReachedEarlier(Seconds),
}

/// How one row of the mark sheet stands, for the team or for one trainee.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marked {
    pub id: String,
    /// None for the team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<String>,
    pub label: String,
    pub score: f64,
    pub worth: f64,
    pub is_met: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub remark: String,
    /// Empty while it has full marks.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub lesson: String,
}

/// An instructor's note or, with no text, bookmark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// The moment that it is about.
    pub t: Seconds,
    pub text: Option<String>,
    /// The character that it is about.
    pub who: Option<String>,
    /// A rewind has taken back the moment that it is about.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_taken_back: bool,
}
