//! One row of the timeline.

use callboard_model::Seconds;
use callboard_runtime::LineKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub t: Seconds,
    pub lane: Lane,
    pub kind: RowKind,
    /// The id of the character who did it, or whom it is about.
    pub who: Option<String>,
    pub text: String,
    /// How many times it happened.
    pub count: usize,
}

/// What sort of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Line(LineKind),
    Note,
    Bookmark,
    Rewind,
    Ending,
    /// This and the rest are of goals.
    Overdue,
    Met,
    Broken,
}

impl RowKind {
    /// Its word in the CSV, and in the page's style sheet.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line(LineKind::Command) => "command",
            Self::Line(LineKind::Speech) => "speech",
            Self::Line(LineKind::Action) => "action",
            Self::Line(LineKind::Movement) => "movement",
            Self::Line(LineKind::Discovery) => "discovery",
            Self::Line(LineKind::Narration) => "narration",
            Self::Line(LineKind::Aside) => "aside",
            Self::Line(LineKind::Control) => "control",
            Self::Line(LineKind::Signal) => "signal",
            Self::Line(LineKind::Set) => "set",
            Self::Line(LineKind::Order) => "order",
            Self::Line(LineKind::Direction) => "direction",
            Self::Line(LineKind::Fault) => "fault",
            Self::Note => "note",
            Self::Bookmark => "bookmark",
            Self::Rewind => "rewind",
            Self::Ending => "ending",
            Self::Overdue => "overdue",
            Self::Met => "met",
            Self::Broken => "broken",
        }
    }
}

/// Whose doing a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Trainee,
    Operator,
    Character,
    Story,
    Director,
    Goal,
    Note,
    /// What one trainee was told.
    Aside,
}

impl Lane {
    pub const ALL: [Self; 8] = [
        Self::Trainee,
        Self::Operator,
        Self::Character,
        Self::Story,
        Self::Director,
        Self::Goal,
        Self::Note,
        Self::Aside,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Trainee => "trainee",
            Self::Operator => "operator",
            Self::Character => "character",
            Self::Story => "story",
            Self::Director => "director",
            Self::Goal => "goal",
            Self::Note => "instructor",
            Self::Aside => "aside",
        }
    }
}

impl Row {
    pub fn new(t: Seconds, lane: Lane, kind: RowKind, text: String) -> Self {
        Self { t, lane, kind, who: None, text, count: 1 }
    }

    /// Whether both tell of one sort of deed by the same person, and for a setting, of the same variable.
    pub fn has_same_subject(&self, other: &Self) -> bool {
        self.kind == other.kind && self.who == other.who && self.variable() == other.variable()
    }

    /// A recording holds a setting only as words, such as "alert is set to 1".
    fn variable(&self) -> Option<&str> {
        let (variable, _) = self.text.split_once(" is set to ")?;
        (self.kind == RowKind::Line(LineKind::Set)).then_some(variable)
    }

    /// Its text, with how many times it happened.
    pub fn words(&self) -> String {
        if self.count > 1 { format!("{} ({} times)", self.text, self.count) } else { self.text.clone() }
    }
}
