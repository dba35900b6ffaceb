//! A Yarn file as it was written, with places.

use callboard_model::Binary;

use crate::diagnostic::Span;
use crate::read::Text;

#[derive(Clone, Debug, Default)]
pub struct WrittenNode {
    pub title: Text,
    pub subtitle: Option<Text>,
    /// One for each `when` header. A node that has any is a member of a group.
    pub when: Vec<Condition>,
    /// The items of the headers that say whose node it is, and what it answers.
    pub with: Vec<Text>,
    pub ask: Vec<Text>,
    pub tell: Vec<Text>,
    pub body: Vec<Statement>,
}

/// `always`, a test, `once`, or `once if` and a test.
#[derive(Clone, Debug)]
pub struct Condition {
    pub span: Span,
    pub is_once: bool,
    pub test: Option<Expression>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// Of its first line.
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Line(Line),
    Options(Vec<Item>),
    LineGroup(Vec<Item>),
    /// An `if` or a `once`, with any `elseif` and `else`. The first branch whose condition holds is played.
    Branches(Vec<(Condition, Vec<Statement>)>),
    /// The target and the value. `$a += 1` arrives as `$a = $a + 1`.
    Set(Expression, Expression),
    Declare {
        name: Text,
        value: Expression,
        of_type: Option<Text>,
    },
    Enum {
        name: Text,
        cases: Vec<(Text, Option<Expression>)>,
    },
    Call(Expression),
    Command(Command),
    /// The node is a name, or an expression that gives a title.
    Jump {
        to: Expression,
        is_detour: bool,
    },
    Return,
    Stop,
}

/// An option or a member of a line group, with what is indented under it.
#[derive(Clone, Debug)]
pub struct Item {
    pub line: Line,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Of its speaker and its text.
    pub span: Span,
    pub speaker: Option<Vec<Piece>>,
    /// The byte of the file at which its text starts, after any speaker's colon.
    pub text_start: usize,
    pub text: Vec<Piece>,
    pub condition: Option<Condition>,
    pub tags: Vec<Text>,
}

/// A command that is not one of Yarn's own statements.
#[derive(Clone, Debug)]
pub struct Command {
    pub text: Vec<Piece>,
    /// The same, split at its spaces.
    pub words: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Words(String),
    /// A bracket that was escaped, and so is not markup.
    Bracket(char),
    Value(Expression),
    /// A marker such as `[b]`, as it was written.
    Marker(Vec<Piece>),
    Selection(Selection),
}

/// `[select]`, `[plural]` or `[ordinal]`.
#[derive(Clone, Debug)]
pub struct Selection {
    pub span: Span,
    pub by: SelectBy,
    pub value: Expression,
    pub cases: Vec<(String, Vec<Piece>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectBy {
    Words,
    Plural,
    Ordinal,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub span: Span,
    pub term: Term,
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(f64),
    Truth(bool),
    Text(String),
    /// A word of a command that has values in it.
    Pieces(Vec<Piece>),
    /// Without its `$`.
    Variable(String),
    /// A name of the story's, or an enum's.
    Name(String),
    /// A case of an enum, whose name may be left out, or a property of an entity.
    Member(Option<Box<Expression>>, Text),
    Call(Text, Vec<Expression>),
    Not(Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    Logic(Logic, Box<[Expression; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
    Xor,
}

impl Statement {
    /// Shows `visit` each of some statements, and all that lie within them, in the order written.
    pub fn walk<'a>(statements: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for statement in statements {
            visit(statement);
            match &statement.kind {
                StatementKind::Options(items) | StatementKind::LineGroup(items) => {
                    items.iter().for_each(|item| Self::walk(&item.body, visit));
                }
                StatementKind::Branches(branches) => branches.iter().for_each(|(_, body)| Self::walk(body, visit)),
                _ => {}
            }
        }
    }

    /// The lines that it has itself.
    pub fn lines(&self) -> Vec<&Line> {
        match &self.kind {
            StatementKind::Line(line) => vec![line],
            StatementKind::Options(items) | StatementKind::LineGroup(items) => {
                items.iter().map(|item| &item.line).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Condition {
    /// How particular it is: 1 for `once`, 1 for a test, and 1 for each `and`, `or`, `xor` and `not`.
    pub fn complexity(&self) -> u32 {
        u32::from(self.is_once) + self.test.as_ref().map_or(0, |test| 1 + test.logical_operators())
    }
}

impl Expression {
    fn logical_operators(&self) -> u32 {
        let within = |parts: &[Self]| parts.iter().map(Self::logical_operators).sum::<u32>();
        match &self.term {
            Term::Not(operand) => 1 + operand.logical_operators(),
            Term::Logic(_, sides) => 1 + within(&sides[..]),
            Term::Binary(_, sides) => within(&sides[..]),
            Term::Call(_, arguments) => within(arguments),
            _ => 0,
        }
    }
}

impl Piece {
    /// Adds a letter to the end of some pieces.
    pub fn push_letter(pieces: &mut Vec<Self>, letter: char) {
        match pieces.last_mut() {
            Some(Self::Words(words)) => words.push(letter),
            _ => pieces.push(Self::Words(letter.into())),
        }
    }

    /// The words of some pieces, if nothing in them is worked out in play.
    pub fn plain(pieces: &[Self]) -> Option<String> {
        let words = |piece: &Self| match piece {
            Self::Words(words) => Some(words.clone()),
            Self::Bracket(bracket) => Some(bracket.to_string()),
            Self::Marker(_) => Some(String::new()),
            Self::Value(_) | Self::Selection(_) => None,
        };
        pieces.iter().map(words).collect()
    }
}
