//! Finding the type of each variable that is not declared with one, from how it is used.
//!
//! This only guesses, and reports nothing. Every expression is checked as it is lowered.

use callboard_model::{Binary, Kind, Type};

use super::declarations::{Declarations, NUMBER, Sort, TEXT, TRUTH};
use super::signatures;
use crate::diagnostic::Span;
use crate::names::Names;
use crate::read::yarn::{Condition, Expression, Piece, SelectBy, Statement, StatementKind, Term};
use crate::read::{Outline, Text};
use crate::script::signature_of;

/// How many variables long a chain may be, in which each has its type only from the next.
const ROUNDS: usize = 32;

/// Adds to `declared.sorts`. Gives the variables that have been found and are not smart, in order of use.
pub fn undeclared(
    outline: &Outline,
    statements: &[&Statement],
    declared: &mut Declarations<'_>,
    names: &Names,
) -> Vec<(Text, Sort)> {
    let mut inference = Inference { declared, names, found: Vec::new() };
    for _ in 0..ROUNDS {
        let known = inference.declared.sorts.len();
        outline.yarn.iter().flat_map(|node| &node.when).for_each(|condition| inference.condition(condition));
        statements.iter().for_each(|statement| inference.statement(statement));
        if inference.declared.sorts.len() == known {
            break;
        }
    }
    inference.found
}

struct Inference<'i, 'a> {
    declared: &'i mut Declarations<'a>,
    names: &'i Names,
    found: Vec<(Text, Sort)>,
}

impl Inference<'_, '_> {
    fn statement(&mut self, statement: &Statement) {
        for line in statement.lines() {
            line.speaker.iter().chain([&line.text]).for_each(|pieces| self.pieces(pieces));
            line.condition.iter().for_each(|condition| self.condition(condition));
        }
        match &statement.kind {
            StatementKind::Branches(branches) => branches.iter().for_each(|(condition, _)| self.condition(condition)),
            StatementKind::Set(target, value) => self.alike([target, value], None),
            StatementKind::Declare { name, value, .. } => {
                self.note(&name.value, name.span, self.sort_of(value));
                self.expect(value, self.declared.sorts.get(&name.value).copied());
            }
            StatementKind::Call(call) => self.expect(call, None),
            StatementKind::Command(command) => self.pieces(&command.text),
            StatementKind::Jump { to, .. } => self.expect(to, Some(TEXT)),
            _ => {}
        }
    }

    fn condition(&mut self, condition: &Condition) {
        condition.test.iter().for_each(|test| self.expect(test, Some(TRUTH)));
    }

    fn pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Value(value) => self.expect(value, None),
                Piece::Marker(written) => self.pieces(written),
                Piece::Selection(selection) => {
                    self.expect(&selection.value, (selection.by != SelectBy::Words).then_some(NUMBER));
                    selection.cases.iter().for_each(|(_, case)| self.pieces(case));
                }
                Piece::Words(_) | Piece::Bracket(_) => {}
            }
        }
    }

    fn note(&mut self, name: &str, span: Span, sort: Option<Sort>) {
        let Some(mut sort) = sort.filter(|_| !self.declared.sorts.contains_key(name)) else { return };
        if let Sort::Plain(Type::Entity(kind)) = &mut sort {
            *kind = Kind::ENTITY;
        }
        if matches!(self.declared.type_of(sort), Type::Number | Type::Truth | Type::Text | Type::Entity(_)) {
            self.declared.sorts.insert(name.to_owned(), sort);
            if !self.declared.smart.contains_key(name) {
                self.found.push((Text { value: name.to_owned(), span }, sort));
            }
        }
    }

    /// Two expressions that must be of one sort.
    fn alike(&mut self, sides: [&Expression; 2], wanted: Option<Sort>) {
        let sort = sides.iter().find_map(|side| self.sort_of(side)).or(wanted);
        sides.iter().for_each(|side| self.expect(side, sort));
    }

    fn expect(&mut self, expression: &Expression, wanted: Option<Sort>) {
        match &expression.term {
            Term::Variable(name) => self.note(name, expression.span, wanted),
            Term::Pieces(pieces) => self.pieces(pieces),
            Term::Not(operand) => self.expect(operand, Some(TRUTH)),
            Term::Logic(_, sides) => sides.iter().for_each(|side| self.expect(side, Some(TRUTH))),
            Term::Binary(Binary::Add, sides) => self.alike(sides.each_ref(), wanted),
            Term::Binary(Binary::Equal | Binary::Unequal, sides) => self.alike(sides.each_ref(), None),
            Term::Binary(_, sides) => sides.iter().for_each(|side| self.expect(side, Some(NUMBER))),
            Term::Call(name, arguments) => {
                let parameters = signature(&name.value).map_or(&[][..], |(parameters, _)| parameters);
                for (index, argument) in arguments.iter().enumerate() {
                    self.expect(argument, parameters.get(index).copied().map(Sort::Plain));
                }
            }
            _ => {}
        }
    }

    /// What an expression gives, if that can be told yet.
    fn sort_of(&self, expression: &Expression) -> Option<Sort> {
        use Binary::{Add, Divide, Multiply, Remainder, Subtract};
        Some(match &expression.term {
            Term::Number(_) | Term::Binary(Subtract | Multiply | Divide | Remainder, _) => NUMBER,
            Term::Text(_) | Term::Pieces(_) => TEXT,
            Term::Binary(Add, sides) => sides.iter().find_map(|side| self.sort_of(side))?,
            Term::Truth(_) | Term::Not(_) | Term::Logic(..) | Term::Binary(..) => TRUTH,
            Term::Variable(name) => *self.declared.sorts.get(name)?,
            Term::Name(name) => {
                let variable = self.names.variables.get(name).map(|id| self.names.variables[id]);
                Sort::Plain(variable.unwrap_or(Type::Entity(Kind::ENTITY)))
            }
            Term::Call(name, _) => Sort::Plain(signature(&name.value)?.1),
            Term::Member(owner, member) => match self.declared.enums_meant(owner.as_deref(), &member.value, None) {
                Some(meant) => Sort::Enum(*meant.first().filter(|_| meant.len() == 1)?),
                None => Sort::Plain(self.names.properties[self.names.properties.get(&member.value)?].0),
            },
        })
    }
}

fn signature(function: &str) -> Option<(&'static [Type], Type)> {
    signatures::signature(function).or_else(|| signature_of(function))
}
