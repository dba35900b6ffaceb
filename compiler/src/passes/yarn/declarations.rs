//! What a story's Yarn declares, and the sorts of its values.

use std::collections::BTreeMap;

use callboard_model::{Type, Value};
use indexmap::IndexMap;

use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::Text;
use crate::read::yarn::{Expression, Term, WrittenNode};

/// The type of a Yarn expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Plain(Type),
    /// The enum with this index.
    Enum(usize),
}

pub const NUMBER: Sort = Sort::Plain(Type::Number);
pub const TRUTH: Sort = Sort::Plain(Type::Truth);
pub const TEXT: Sort = Sort::Plain(Type::Text);

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Value(Value),
    Text(String),
}

#[derive(Debug)]
pub struct Enumeration {
    /// The type of its raw values.
    pub raw: Type,
    pub cases: IndexMap<String, Literal>,
}

/// What a story's Yarn declares, or uses without declaring.
#[derive(Debug, Default)]
pub struct Declarations<'a> {
    /// What is written under each title, in the order of the nodes' ids.
    pub titles: IndexMap<&'a str, Vec<&'a WrittenNode>>,
    pub enums: IndexMap<String, Enumeration>,
    /// Of every variable that Yarn can read: the story's, its own, and the smart ones.
    pub sorts: BTreeMap<String, Sort>,
    /// What each smart variable stands for.
    pub smart: IndexMap<&'a str, &'a Expression>,
    /// Those to be added to the story's variables, in order, each with its first value.
    pub variables: Vec<(String, Type, Literal)>,
}

impl Declarations<'_> {
    /// The type that the story's own scripts see.
    pub fn type_of(&self, sort: Sort) -> Type {
        match sort {
            Sort::Plain(of_type) => of_type,
            Sort::Enum(index) => self.enums[index].raw,
        }
    }

    pub fn describe(&self, sort: Sort, names: &Names) -> String {
        match sort {
            Sort::Plain(of_type) => names.describe(of_type),
            Sort::Enum(index) => format!("a case of `{}`", self.enums.get_index(index).map_or("", |(name, _)| name)),
        }
    }

    /// The enums that a member such as `Food.Apple` or `.Apple` could be of. None if it is a property.
    pub fn enums_meant(&self, owner: Option<&Expression>, case: &str, wanted: Option<Sort>) -> Option<Vec<usize>> {
        match (owner.map(|owner| &owner.term), wanted) {
            (Some(Term::Name(name)), _) => self.enums.get_index_of(name).map(|index| vec![index]),
            (Some(_), _) => None,
            (None, Some(Sort::Enum(index))) => Some(vec![index]),
            (None, _) => Some((0..self.enums.len()).filter(|&it| self.enums[it].cases.contains_key(case)).collect()),
        }
    }

    /// The enum and the raw value of a member that [`Self::enums_meant`] has found to be a case.
    pub fn case(&self, meant: &[usize], case: &Text, report: &Report) -> Option<(Sort, Literal)> {
        match *meant {
            [index] => {
                let (name, Enumeration { cases, .. }) = self.enums.get_index(index)?;
                if !cases.contains_key(&case.value) {
                    report.unknown(
                        case.span,
                        &format!("case of `{name}`"),
                        &case.value,
                        cases.keys().map(String::as_str),
                    );
                }
                return Some((Sort::Enum(index), cases.get(&case.value)?.clone()));
            }
            [] => {
                let known = self.enums.values().flat_map(|it| it.cases.keys()).map(String::as_str);
                report.unknown(case.span, "case of any enum", &case.value, known);
            }
            [first, ..] => {
                let hint = format!("say which, as in `{}.{}`", self.enums.get_index(first)?.0, case.value);
                report.error_with(case.span, format!("more than one enum has a case called `{}`", case.value), hint);
            }
        }
        None
    }
}
