//! What can change the world, and what each change needs first. The search for ways works backwards through these.
//!
//! A cause is one effect, traced back through the actions, operators and orders that lead to it as far as its source: a
//! verb, a rule, an option of someone's mind or a plot point. Everything in it is written in terms of the source's
//! variables, so that it can be read with the engine's own evaluator.

mod collect;
mod dialogue;
mod inline;
mod menus;
mod timed;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use callboard_model::{
    ActionId, Binary, ChoiceId, EntityId, Expr, OptionId, PointId, Property, PropertyId, Query, RoleId, Story, Table,
    Trigger, Value, VariableId, VerbId,
};

pub use inline::VARIABLE_LIMIT;
use menus::MenuPlace;
use timed::Timed;

/// Every cause in a story.
#[derive(Debug, Default)]
pub struct Causes {
    by_outcome: BTreeMap<EffectKind, Vec<Cause>>,
    /// What each verb's refusals ask for, with the performer and the roles as its variables.
    pub verbs: Table<VerbId, Vec<Requirement>>,
    pub goals: Table<PointId, PointNeeds>,
    pub menus: Table<ChoiceId, MenuPlace>,
    pub standard: StandardConditions,
    pub timed: Timed,
    /// The story was too large to trace in full, so there may be causes that are not here.
    pub is_partial: bool,
}

impl Causes {
    pub fn of_story(story: &Story) -> Self {
        let causes = collect::all(story);
        Self { menus: MenuPlace::of_each(story, &causes), timed: Timed::of(story, &causes), ..causes }
    }

    pub fn of(&self, outcome: EffectKind) -> &[Cause] {
        self.by_outcome.get(&outcome).map_or(&[], Vec::as_slice)
    }
}

/// What the engine itself asks before anyone can see or pass something, which is the first variable.
#[derive(Debug)]
pub struct StandardConditions {
    pub is_visible: Expr,
    /// The second variable is its room, and the third is whoever is looking.
    pub is_lit: Expr,
    pub is_open: Expr,
    pub is_locked: Expr,
    pub is_solid: Expr,
}

impl Default for StandardConditions {
    fn default() -> Self {
        let of = |slot, property| Expr::Property(Box::new(Expr::Local(slot)), property);
        Self {
            is_visible: of(0, Property::VISIBLE),
            is_lit: Expr::binary(Binary::AtLeast, of(1, Property::LIGHT), of(2, Property::NEEDS_LIGHT)),
            is_open: of(0, Property::OPEN),
            is_locked: of(0, Property::LOCKED),
            is_solid: of(0, Property::SOLID),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cause {
    pub source: CauseSource,
    pub variables: Vec<OpenSlot>,
    pub requirements: Vec<Requirement>,
    /// Who has to walk to what, on the way.
    pub walks: Vec<[Expr; 2]>,
    /// As [`EffectKind`] lists them.
    pub arguments: Vec<Expr>,
    /// The verb, the option and the ordered operators that it lies within. While one of them is running, the cause
    /// may yet happen though what it needed to begin is gone.
    pub within: Vec<OptionId>,
    /// The secret roles that any of it reads.
    pub secrets: Vec<RoleId>,
    /// Its script has just cleared the variable that it sets. So to set it going again with nothing changed adds nothing.
    pub is_recount: bool,
}

/// What sets a cause going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CauseSource {
    /// The variables begin with the performer and the roles.
    Verb(VerbId),
    /// The variables begin with `me` and `it`.
    Rule(Trigger),
    /// An option that a character might choose. The first variable is the character.
    Mind(OptionId),
    Cue(PointId),
    Fallback(PointId),
    /// A direction or an operator's control, on which no way may rely.
    Outside,
}

/// What a cause changes. Each lists the cause's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EffectKind {
    /// The owner and the value.
    SetsProperty(PropertyId),
    /// The value.
    SetsVariable(VariableId),
    /// The holder.
    Casts(RoleId),
    /// The thing, and who or what is to carry it.
    Gives,
    /// The thing.
    Drops,
    /// The entity, and where it is put.
    Moves,
    /// The entity.
    Removes,
    /// The character and the fact.
    Teaches,
    /// The character and the fact.
    Forgets,
    /// The character, and the entity whose facts they learn.
    Reveals,
    /// The speaker and the line.
    Says,
    /// The speaker.
    Gossips,
    /// The signal.
    Raises,
    /// The character and the target.
    Finishes(ActionId),
    /// The character, and where they go.
    Walks,
    /// The player, and whom they are talking to.
    Offers(ChoiceId),
    /// The player.
    EndsDialogue,
}

/// Something that a source leaves open: a verb's role, a pick, or the member that a loop has come to.
#[derive(Clone, Debug)]
pub struct OpenSlot {
    pub members: Arc<[EntityId]>,
    /// It may also be nobody.
    pub is_optional: bool,
    /// Something in the cause reads it. If not, any value will do.
    pub is_read: bool,
}

/// A condition that must have a certain truth.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub test: Expr,
    pub truth: bool,
    /// The cause cannot happen without it. Otherwise it only probably cannot, which proves nothing.
    pub is_certain: bool,
    /// It reads nothing that can change, so it rules out for good the values for which it fails.
    pub is_fixed: bool,
    /// It draws on chance, or reads something that cannot be told in advance.
    pub is_random: bool,
    /// It reads where someone is. It is then best seen to last, since seeing to anything else moves people.
    pub is_about_places: bool,
    /// How many of the variables, from the first, must have values before it can be read.
    pub variables_needed: usize,
}

impl Requirement {
    /// A variable and a value, if it is certain that the one must have the other.
    pub fn identity(&self) -> Option<(usize, Value)> {
        let Expr::Binary(operation @ (Binary::Equal | Binary::Unequal), sides) = &self.test else { return None };
        match **sides {
            _ if !self.is_certain || self.truth != (*operation == Binary::Equal) => None,
            [Expr::Local(slot), Expr::Constant(value)] | [Expr::Constant(value), Expr::Local(slot)] => {
                Some((slot, value))
            }
            _ => None,
        }
    }
}

/// What a plot point asks for.
#[derive(Clone, Debug, Default)]
pub struct PointNeeds {
    /// One for each of the point's roles, which stands in the role's place.
    pub variables: Vec<OpenSlot>,
    /// Who can play the roles.
    pub casting: Vec<Requirement>,
    /// What each precondition asks for, and the secret roles that it reads.
    pub preconditions: Vec<(Vec<Requirement>, Vec<RoleId>)>,
}

/// Whether an expression reads where anything is.
pub fn is_about_places(expr: &Expr) -> bool {
    let mut found = false;
    expr.walk(&mut |part| {
        found |= matches!(
            part,
            Expr::Query(
                Query::At
                    | Query::Near
                    | Query::Sees
                    | Query::Hears
                    | Query::IsOn
                    | Query::InZone
                    | Query::Distance
                    | Query::WalkTime
                    | Query::RoomOf,
                _
            )
        );
    });
    found
}

/// The secret roles that an expression reads, added to a list.
pub fn note_secrets(story: &Story, expr: &Expr, secrets: &mut Vec<RoleId>) {
    expr.walk(&mut |part| match part {
        Expr::Role(role) if story.roles[*role].secret && !secrets.contains(role) => secrets.push(*role),
        _ => {}
    });
}
