//! Conditions and effects, lowered from Rhai.

use crate::{
    Binary, KindId, NumberFormat, OptionId, Origin, Precheck, PropertyId, RoleId, TextId, Value, VariableId, stream_key,
};

/// A lowered expression or statement.
#[derive(Clone, Debug)]
// A tag of its own is quicker to read than one packed into a field's spare values.
#[repr(u8)]
pub enum Expr {
    Constant(Value),
    Local(usize),
    Variable(VariableId),
    Role(RoleId),
    Property(Box<Expr>, PropertyId),
    Not(Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// The condition and the two branches.
    If(Box<[Expr; 3]>),
    /// Gives its last statement's value.
    Block(Vec<Expr>),
    SetLocal(usize, Box<Expr>),
    For {
        slot: usize,
        kind: KindId,
        body: Box<Expr>,
        details: Box<LoopDetails>,
    },
    Query(Query, Vec<Expr>),
    /// From 0 to 1. Drawn from the seed, the time, this place in the story and the first `locals` locals, so that
    /// reading it changes nothing.
    Random {
        site: u32,
        locals: usize,
    },
    /// Stands only as a statement of a script that may write.
    Effect(Box<Effect>),
}

impl Expr {
    pub const NOTHING: Self = Self::Constant(Value(0.0));

    pub fn number(number: f64) -> Self {
        Self::Constant(Value(number))
    }

    pub fn binary(operation: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operation, Box::new([left, right]))
    }

    /// A loop over a kind. It is written at `origin`, which is `offset` bytes into its file.
    pub fn each(
        slot: usize,
        kind: KindId,
        mut body: Self,
        precheck: Option<Precheck>,
        origin: Origin,
        offset: usize,
    ) -> Self {
        let key = stream_key(&origin.file) ^ offset as u64;
        body.charge_loops_to(key, &origin);
        let details = LoopDetails { precheck, turn_cost: Self::cost_of([&body]), key, origin };
        Self::For { slot, kind, body: Box::new(body), details: Box::new(details) }
    }

    /// What it counts toward a tick's limit on work to evaluate these once, for one member of a kind.
    pub fn cost_of<'a>(exprs: impl IntoIterator<Item = &'a Self>) -> u64 {
        /// Finding a route costs about as much as this many terms.
        const ROUTE: u64 = 640;
        let mut terms = 0;
        for expr in exprs {
            expr.walk(&mut |part| terms += if matches!(part, Self::Query(Query::WalkTime, _)) { ROUTE } else { 1 });
        }
        1 + terms / 64
    }

    fn charge_loops_to(&mut self, key: u64, origin: &Origin) {
        if let Self::For { details, .. } = self {
            details.key = key;
            details.origin.clone_from(origin);
        }
        self.parts_mut().iter_mut().for_each(|part| part.charge_loops_to(key, origin));
    }

    /// Shows `visit` this and everything within it, though not what lies within texts.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let parts: &[Self] = match self {
            Self::Constant(_) | Self::Local(_) | Self::Variable(_) | Self::Role(_) | Self::Random { .. } => &[],
            Self::Property(part, _) | Self::Not(part) | Self::SetLocal(_, part) | Self::For { body: part, .. } => {
                std::slice::from_ref(part)
            }
            Self::Binary(_, parts) => &parts[..],
            Self::If(parts) => &parts[..],
            Self::All(parts) | Self::Any(parts) | Self::Block(parts) | Self::Query(_, parts) => parts,
            Self::Effect(effect) => &effect.arguments,
        };
        parts.iter().for_each(|part| part.walk(visit));
    }

    /// Whether it, or anything within it, passes a test.
    pub fn has_part(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= test(part));
        found
    }

    /// Whether it draws on chance.
    pub fn is_random(&self) -> bool {
        self.has_part(|part| matches!(part, Self::Random { .. }))
    }

    /// Every effect within it.
    pub fn effects(&self) -> Vec<&Effect> {
        let mut effects = Vec::new();
        self.walk(&mut |part| effects.extend(if let Self::Effect(effect) = part { Some(&**effect) } else { None }));
        effects
    }

    /// What lies directly within it.
    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Constant(_) | Self::Local(_) | Self::Variable(_) | Self::Role(_) | Self::Random { .. } => &mut [],
            Self::Property(part, _) | Self::Not(part) | Self::SetLocal(_, part) | Self::For { body: part, .. } => {
                std::slice::from_mut(part)
            }
            Self::Binary(_, parts) => &mut parts[..],
            Self::If(parts) => &mut parts[..],
            Self::All(parts) | Self::Any(parts) | Self::Block(parts) | Self::Query(_, parts) => parts,
            Self::Effect(effect) => &mut effect.arguments,
        }
    }
}

/// What the compiler works out about a loop.
#[derive(Clone, Debug)]
pub struct LoopDetails {
    /// The body does nothing for a member that fails this.
    pub precheck: Option<Precheck>,
    /// What one turn counts toward a tick's limit on work.
    pub turn_cost: u64,
    /// These identify the outermost loop that this is inside, or else this one. Loops run away together.
    pub key: u64,
    pub origin: Origin,
}

/// A built-in question about the state. The compiler's `builtins` gives each one's name and parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Adjoins,
    At,
    Beyond,
    /// Whether `me` has a node for `you`: about an entity, or else the node given third.
    CanAsk,
    CanPlay,
    CanTell,
    Carrier,
    Did,
    Directed,
    Distance,
    Doing,
    Familiarity,
    GroupSize,
    GroupSpeaker,
    HasDone,
    HasNews,
    Hears,
    Holder,
    Hosted,
    InDialogue,
    InZone,
    IsA,
    IsFree,
    IsInside,
    /// Whether a player is offered a choice, and perhaps by whom.
    IsOffered,
    IsOn,
    IsOpen,
    IsPlayer,
    IsPlural,
    IsShutIn,
    IsTrue,
    Knows,
    LastSeen,
    Lure,
    Missed,
    Moving,
    Near,
    Now,
    /// The number that some text spells, or 0.
    NumberIn,
    Occupied,
    Outcry,
    Played,
    Present,
    Raised,
    Reached,
    Revealer,
    RoomOf,
    SameWords,
    Sees,
    SinceLearned,
    SinceRaised,
    SinceReached,
    SinceSeen,
    Source,
    Speaking,
    Together,
    Unattended,
    WalkTime,
}

/// A change to the world.
#[derive(Clone, Debug)]
pub struct Effect {
    pub change: Change,
    pub arguments: Vec<Expr>,
}

/// What an effect does with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The owner and the value.
    SetProperty(PropertyId),
    SetVariable(VariableId),
    Cast(RoleId),
    /// Who, then the operator's arguments.
    Direct {
        operator: OptionId,
        urgent: bool,
    },
    Describe,
    Drop,
    Entice,
    Forget,
    ForgetLure,
    Give,
    JoinGroup,
    Learn,
    LeaveGroup,
    ListHeld,
    Locate,
    Look,
    MoveTo,
    Narrate,
    Raise,
    Release,
    Remove,
    Reveal,
    Show,
    Tell,
    Tip,
}

/// Words with substitutions.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Words(String),
    Name(Expr),
    Pronoun(Expr, PronounCase),
    Number(Expr),
    Formatted(Expr, NumberFormat),
    /// A number as Yarn writes it: unrounded, and the same in every language.
    Figure(Expr),
    /// An expression that gives a [`TextId`].
    Text(Expr),
    /// The next command on the way to the plot point that the expression gives, as it could be typed.
    NextDeed(Expr),
    /// In a translation, a name in another form.
    InForm(Expr, String),
    /// In a translation, the text that agrees with an entity's name, or with a number.
    ByName(Expr, crate::Cases<TextId>),
    ByNumber(Expr, crate::Cases<TextId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronounCase {
    Subject,
    Object,
    Possessive,
}

/// The empty text, which every story has.
pub const NO_TEXT: TextId = TextId::new(0);
