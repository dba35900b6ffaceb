//! An exercise's mark sheet. Marks only read the state, so they change nothing in a drama.

use crate::{EntityId, Expr, KindId, PointId, TextId};

#[derive(Clone, Debug, Default)]
pub struct MarkSheet {
    pub marks: Vec<Mark>,
    /// The percentage that passes.
    pub pass_mark: Option<f64>,
}

/// One row of the sheet. Its scripts are read with `it` bound to what it is about, and a trainee's with `me` too.
#[derive(Clone, Debug)]
pub struct Mark {
    pub id: String,
    pub about: Option<EntityId>,
    pub label: TextId,
    /// What there is to learn if marks were lost.
    pub lesson: Option<TextId>,
    /// The plot point whose deadline is this mark's.
    pub point: Option<PointId>,
    /// Who met it.
    pub by: Option<Expr>,
    pub team: Option<Marking>,
    /// How each character of a kind is marked.
    pub each: Option<(KindId, Marking)>,
}

/// How the team, or one trainee, is marked.
#[derive(Clone, Debug)]
pub struct Marking {
    /// The most that can be scored. While it is 0, the mark does not apply.
    pub worth: Expr,
    /// Whether it is met. Without this, it is met by a full score.
    pub when: Option<Expr>,
    /// Without this, it scores its worth if it is met.
    pub score: Option<Expr>,
    pub remark: Option<TextId>,
}
