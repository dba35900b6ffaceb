//! What the director supposes of a player before it has seen them play. A story may set each number.

use serde::{Deserialize, Serialize};

/// Times are in seconds, and shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerTraits {
    /// Their usual pause between commands. Without it, their character's `hesitation` is used.
    pub hesitation: Option<f64>,
    /// How long they take to come to each command of a way.
    pub pace: f64,
    /// The share of hints that they take.
    pub hints: f64,
    /// How often a command that nothing prompted is the next on a way.
    pub competence: f64,
    /// How often they see what to do with a thing that a hint has only pointed to.
    pub insight: f64,
    /// How firmly all those are held. At 2 it takes twice the evidence to move them.
    pub confidence: f64,
    /// How often a command of theirs solves a puzzle that is in the room with them.
    pub knack: f64,
    /// How long they take to catch on to a way when they are lost.
    pub catching_on: f64,
    /// How long they keep to one style, on average.
    pub spell: f64,
    /// The share of what has been learned that is forgotten with each command, since players change their ways.
    pub forgetting: f64,
    /// The likelihood of a command that a style does not explain, since nobody plays to type.
    pub surprise: f64,
    /// The likelihood of an option's verb being used on a target that it would not have picked.
    pub wrong_target: f64,
    /// How many uses of an option it takes to outweigh what its style says.
    pub trust_in_style: f64,
    /// How long they take to answer a hint if they mean to, and how long they then keep it in mind.
    pub hint_answered: f64,
    pub hint_kept: f64,
}

impl Default for PlayerTraits {
    fn default() -> Self {
        Self {
            hesitation: None,
            pace: 10.0,
            hints: 0.5,
            competence: 1.0 / 6.0,
            insight: 0.4,
            confidence: 1.0,
            knack: 0.1,
            catching_on: 1500.0,
            spell: 200.0,
            forgetting: 0.05,
            surprise: 0.004,
            wrong_target: 0.02,
            trust_in_style: 1.5,
            hint_answered: 12.0,
            hint_kept: 40.0,
        }
    }
}
