//! How lines are delivered: channels of movement that a renderer can blend.

use serde::{Deserialize, Serialize};

use crate::{EmotionId, Expr, GestureId, LineId, PaceId, Table, Ticks};

/// All that an expressive character can do besides speak.
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    pub gestures: Table<GestureId, Gesture>,
    pub paces: Table<PaceId, Pace>,
    /// The first is the face at rest.
    pub emotions: Table<EmotionId, Emotion>,
}

/// A movement that can be picked at random.
#[derive(Clone, Debug)]
pub struct Movement {
    pub id: String,
    /// Read with `me` bound, as is the weight.
    pub when: Option<Expr>,
    pub weight: Option<Expr>,
    pub lasts: Ticks,
}

/// A movement of the arms and upper body.
#[derive(Clone, Debug)]
pub struct Gesture {
    pub movement: Movement,
    pub categories: Vec<String>,
}

/// A step away from where a character stands, which is always followed by the step back.
#[derive(Clone, Debug)]
pub struct Pace {
    pub movement: Movement,
    pub back: String,
}

#[derive(Clone, Debug)]
pub struct Emotion {
    pub id: String,
    /// Each blend weight's name, with the least and the most that it may be.
    pub weights: Vec<(String, f64, f64)>,
}

/// How one line is to be delivered.
#[derive(Clone, Debug, Default)]
pub struct Manner {
    pub emotion: Option<EmotionId>,
    /// The gestures of the categories that suit it.
    pub gestures: Vec<GestureId>,
    /// A full-body performance, given in place of gestures and pacing the first time that it is said.
    pub performance: Option<String>,
}

/// What each of a character's channels is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    /// The line being delivered, and when it ends.
    pub line: Option<(LineId, Ticks)>,
    pub is_performing: bool,
    /// The gesture being made, and when it ends.
    pub gesture: Option<(GestureId, Ticks)>,
    pub last_gesture: Option<GestureId>,
    /// The step that has been taken, and whether it is being taken back.
    pub pace: Option<(PaceId, bool)>,
    /// When the feet next move.
    pub pace_ends: Ticks,
    /// The emotion shown, and when it began, which settles its blend weights.
    pub emotion: Option<(EmotionId, Ticks)>,
    pub last_blink: Option<Ticks>,
    pub next_blink: Ticks,
}
