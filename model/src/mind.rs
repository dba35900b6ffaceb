//! Minds, as compiled: options, the reasoners over them, and the leaves that act.

use crate::{ActionId, Expr, KindId, MemoryId, OptionId, Origin, Precheck, TextId, Ticks, TimeRange, Type};

/// Something that a character can do. An operator is an option with a name and parameters.
#[derive(Clone, Debug, Default)]
pub struct OptionSpec {
    pub id: Option<String>,
    /// What a save calls it if it has no `id`, so that its `once` or `cooldown` outlasts an edit elsewhere in the story.
    pub unnamed_key: Option<String>,
    pub origin: Origin,
    pub parameters: Vec<Parameter>,
    /// Targets that it chooses for itself as it starts.
    pub picks: Vec<Pick>,
    /// Must hold for a reasoner to start it.
    pub when: Option<Expr>,
    pub considerations: Vec<Consideration>,
    /// No force that it can have is higher, so a reasoner can often skip scoring it.
    pub force_ceiling: f64,
    /// It fails when this stops holding.
    pub holds: Option<Expr>,
    /// It is done when this holds.
    pub until: Option<Expr>,
    /// An order for it that is still waiting its turn is dropped, as done, when this holds.
    pub lapses: Option<Expr>,
    /// It is done after this long.
    pub lasts: Option<TimeRange>,
    /// It fails after this long.
    pub timeout: Option<Ticks>,
    pub begin: Option<Expr>,
    /// Runs once for each start, however it ends.
    pub finally: Option<Expr>,
    /// It need not wait for a natural break.
    pub urgent: bool,
    /// It has no natural break.
    pub unbroken: bool,
    /// While it runs, every order fails.
    pub refuses_orders: bool,
    /// Its body starts again when it ends.
    pub repeats: bool,
    /// Its requests suppress those of lower priority on the same channel. Inherited if not given.
    pub priority: Option<i16>,
    /// What an onlooker would say it is: "warming her hands".
    pub doing: Option<TextId>,
    /// How the character would put it.
    pub thought: Option<TextId>,
    pub body: Body,
    /// The most frames that it occupies while it runs.
    pub frames: usize,
    /// Present for options that reasoners choose among, and for those that cycle.
    pub memory: Option<MemoryId>,
}

impl OptionSpec {
    /// What a save knows it by, if anything.
    pub fn name_in_saves(&self) -> Option<&String> {
        self.id.as_ref().or(self.unnamed_key.as_ref())
    }

    /// A quick test that must pass for it to be chosen. Choosing a target draws a random number, so an option with picks
    /// is skipped only when its `when` is false, or later draws would shift.
    pub fn precheck(&self) -> Option<Precheck> {
        let veto = |consideration: &Consideration| match &consideration.applies {
            Applies::When(condition) if consideration.otherwise == 0.0 && self.picks.is_empty() => {
                Precheck::of(condition)
            }
            _ => None,
        };
        self.when.as_ref().and_then(Precheck::of).or_else(|| self.considerations.iter().find_map(veto))
    }

    /// Its effects, if they are all that it does and so it takes no time.
    pub fn instant_effects(&self) -> Option<&Expr> {
        let is_bare = self.picks.is_empty() && self.begin.is_none() && self.finally.is_none() && !self.repeats;
        match &self.body {
            Body::Leaf(Leaf::Effects(effects)) if is_bare => Some(effects),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub id: String,
    pub of_type: Type,
}

/// A target that an option chooses: the most preferred member of a kind, with ties settled by chance.
#[derive(Clone, Debug)]
pub struct Pick {
    pub slot: usize,
    pub kind: KindId,
    pub when: Option<Expr>,
    pub prefer: Option<Expr>,
    /// Its `when` can hold only of what is in the character's own room or the next, so the rest need not be tried.
    pub is_local: bool,
    /// Nobody else may pick it until the option ends.
    pub reserves: bool,
    pub name: String,
    pub origin: Origin,
    pub work: CandidateWork,
}

/// How trying candidates, for a pick or for a plot point's roles, counts toward a tick's limit on work.
#[derive(Clone, Copy, Debug, Default)]
pub struct CandidateWork {
    /// Tells this pick or point from every other.
    pub key: u64,
    /// The cost of trying one candidate.
    pub cost: u64,
}

/// One aspect of a choice. While it does not apply it abstains, but for `otherwise`.
#[derive(Clone, Debug)]
pub struct Consideration {
    pub applies: Applies,
    pub force: Option<Expr>,
    pub weight: Option<Expr>,
    pub multiplier: Option<Expr>,
    /// The multiplier while it does not apply.
    pub otherwise: f64,
}

#[derive(Clone, Debug)]
pub enum Applies {
    Always,
    When(Expr),
    /// The option is running, and has run for less than this.
    RunningUnder(TimeRange),
    /// The option is not running, and ended less than this long ago.
    RestedUnder(TimeRange),
    /// The option is running, and its character is speaking.
    Speaking,
}

#[derive(Clone, Debug)]
pub enum Body {
    Leaf(Leaf),
    Reasoner(Reasoner, Vec<Branch>),
}

impl Default for Body {
    fn default() -> Self {
        Self::Leaf(Leaf::Idle)
    }
}

/// How a reasoner runs its branches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reasoner {
    /// One, by force and then by weight. Weights below `cutoff` (0 to 1) times the best are dropped.
    Weighted { cutoff: f64 },
    /// The first that can start.
    First,
    /// The next that can start, after the one that ran last time.
    Cycle,
    /// Each in turn.
    Sequence,
    /// All at once, until all have ended or, if `led`, until the first has.
    Parallel { led: bool },
}

/// A reasoner's use of an option.
#[derive(Clone, Debug)]
pub struct Branch {
    pub option: OptionId,
    /// The arguments of a call. An option written in place has none, and shares its parent's bindings.
    pub arguments: Option<Vec<Expr>>,
    /// These three are copied from its option, so that a reasoner can pass over most branches without looking them up.
    pub force_ceiling: f64,
    pub urgent: bool,
    pub precheck: Option<Precheck>,
}

impl Branch {
    pub fn new(option: OptionId, arguments: Option<Vec<Expr>>) -> Self {
        Self { option, arguments, force_ceiling: f64::MAX, urgent: false, precheck: None }
    }
}

/// What a mind asks of its body, or does at once.
#[derive(Clone, Debug)]
pub enum Leaf {
    /// Never ends.
    Idle,
    Fail,
    Effects(Expr),
    Wait(Expr),
    WaitUntil(Expr),
    /// Goes to within a distance of a target, at a multiple of walking speed. One that `follows` never arrives.
    /// It does not go round the terrain that lies under the entity `through`.
    Go {
        target: Expr,
        within: Expr,
        through: Expr,
        pace: f64,
        follows: bool,
    },
    /// Turns to a target. One that `keeps` never ends.
    Face {
        target: Expr,
        keeps: bool,
    },
    Say {
        line: Expr,
        to: Expr,
        about: Expr,
    },
    /// Passes on something that the listener has not heard.
    Gossip {
        to: Expr,
    },
    /// Takes turns with a partner through a conversation.
    Talk {
        partner: Expr,
        conversation: Expr,
    },
    Dialogue(crate::DialogueLeaf),
    /// Never ends, and only a live body heeds it.
    LookAt(Expr),
    /// The four pressures of a conversation group. They too never end. The first two take a personal distance.
    KeepDistance(Expr),
    KeepCohesion(Expr),
    KeepEquality,
    ShareAttention,
    /// An action, with its parameters bound.
    Perform(ActionId),
}
