//! The ways in which a test player can play.

use std::fmt;
use std::str::FromStr;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Visits the rooms that it has seen least, and examines what it has not.
    Explorer,
    /// Tags along after people.
    Follower,
    /// Mostly does nothing.
    Idler,
    /// Takes an exit at random.
    Wanderer,
    /// Follows up what it learns, and works through the story's own verbs.
    Seeker,
    /// Plays as one of the others, and changes every few minutes.
    Switcher,
    /// Keeps away from people, and from wherever a hint that it has not taken points.
    Avoider,
}

impl Habit {
    pub const ALL: &[Self] =
        &[Self::Explorer, Self::Follower, Self::Idler, Self::Wanderer, Self::Seeker, Self::Switcher, Self::Avoider];

    pub fn name(self) -> &'static str {
        match self {
            Self::Explorer => "explorer",
            Self::Follower => "follower",
            Self::Idler => "idler",
            Self::Wanderer => "wanderer",
            Self::Seeker => "seeker",
            Self::Switcher => "switcher",
            Self::Avoider => "avoider",
        }
    }

    /// The shortest and longest pause between commands, in seconds.
    pub(super) fn pause(self) -> (f64, f64) {
        match self {
            Self::Explorer | Self::Wanderer | Self::Switcher => (2.0, 10.0),
            Self::Follower => (2.0, 14.0),
            Self::Idler => (20.0, 70.0),
            Self::Seeker => (2.0, 7.0),
            Self::Avoider => (3.0, 12.0),
        }
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Habit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|habit| habit.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|habit| habit.name()).collect();
            format!("no test player is called `{name}`: choose from {}", names.join(", "))
        })
    }
}
