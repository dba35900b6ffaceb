//! Checking Yarn's expressions, and turning them into the syntax of the story's scripts, which is then lowered as usual.

use callboard_model::{Binary, Expr, Part, Type, Value};

use super::builder::Builder;
use super::declarations::{NUMBER, Sort, TEXT, TRUTH};
use crate::diagnostic::{Span, did_you_mean};
use crate::read::Text;
use crate::read::yarn::{Expression, Logic, Term};
use crate::script::{Form, Syntax};

/// The most terms that an expression may grow to as smart variables are written out, and how deep it may nest.
const SIZE_LIMIT: usize = 4_000;
const DEPTH_LIMIT: usize = 125;

pub type Sorted = (Syntax, Sort);

impl Builder<'_, '_> {
    /// An expression that must be of one sort, lowered.
    pub fn lower(&mut self, expression: &Expression, wanted: Sort) -> Option<Expr> {
        let syntax = self.expect(expression, wanted)?;
        self.finish(&(syntax, wanted))
    }

    pub fn finish(&self, (syntax, sort): &Sorted) -> Option<Expr> {
        self.scripts.lowering(&self.scope).expect(syntax, self.declared.type_of(*sort))
    }

    /// Syntax for something that has been lowered already. It must use no local slots of its own.
    pub fn lowered(&self, span: Span, expr: Expr, sort: Sort) -> Sorted {
        (Syntax { span, form: Form::Lowered(expr, self.declared.type_of(sort)) }, sort)
    }

    pub fn expect(&mut self, expression: &Expression, wanted: Sort) -> Option<Syntax> {
        let (syntax, found) = self.convert(expression, Some(wanted))?;
        let fits = match (found, wanted) {
            (Sort::Plain(found), Sort::Plain(wanted)) => self.names.fits(found, wanted),
            _ => found == wanted,
        };
        if !fits {
            let hint = (wanted == TEXT).then_some("to turn it into text, put `string(...)` round it");
            let [wanted, found] = [wanted, found].map(|sort| self.declared.describe(sort, self.names));
            return self.fail(expression.span, format!("expected {wanted}, but this is {found}"), hint);
        }
        Some(syntax)
    }

    /// An expression of whatever sort it has. The `likely` one settles what a name or a case means.
    pub fn convert(&mut self, expression: &Expression, likely: Option<Sort>) -> Option<Sorted> {
        self.size = if self.depth == 0 { 1 } else { self.size + 1 };
        if self.size > SIZE_LIMIT || self.depth > DEPTH_LIMIT {
            let hint = format!("it can have {SIZE_LIMIT} terms, nested {DEPTH_LIMIT} deep");
            return self.fail(expression.span, "this is too large, with its smart variables written out", hint);
        }
        self.depth += 1;
        let sorted = self.convert_term(expression, likely);
        self.depth -= 1;
        sorted
    }

    fn convert_term(&mut self, expression: &Expression, likely: Option<Sort>) -> Option<Sorted> {
        let span = expression.span;
        let plain = |form: Form, sort: Sort| Some((Syntax { span, form }, sort));
        let is_a_name_wanted =
            matches!(likely, Some(Sort::Plain(it)) if ![Type::Text, Type::Number, Type::Truth].contains(&it));
        match &expression.term {
            Term::Number(number) => plain(Form::Number(*number), NUMBER),
            Term::Truth(truth) => plain(Form::Truth(*truth), TRUTH),
            // Yarn's own tools take only text where the story takes a name.
            Term::Text(name) if is_a_name_wanted => {
                self.of_the_story(Syntax { span, form: Form::Name(name.clone()) }, likely)
            }
            Term::Text(words) => {
                let text = self.scripts.value_string("value", words, span);
                Some(self.lowered(span, Expr::Constant(Value::of(text)), TEXT))
            }
            Term::Pieces(pieces) => {
                let parts = self.parts(pieces, false)?;
                Some(self.joined(span, parts))
            }
            Term::Variable(name) => self.variable(name, span),
            Term::Name(name) if self.declared.sorts.contains_key(name) && !self.is_a_name(name) => {
                self.fail(span, format!("`{name}` is a variable"), format!("write `${name}`"))
            }
            Term::Name(name) => self.of_the_story(Syntax { span, form: Form::Name(name.clone()) }, likely),
            Term::Member(owner, member) => self.member(owner.as_deref(), member, span, likely),
            Term::Call(name, arguments) => self.call(name, arguments, span),
            Term::Not(operand) => plain(Form::Not(Box::new(self.expect(operand, TRUTH)?)), TRUTH),
            Term::Logic(logic, sides) => {
                let sides = self.both(sides, TRUTH)?;
                let form = match logic {
                    Logic::And => Form::All(sides.into()),
                    Logic::Or => Form::Any(sides.into()),
                    Logic::Xor => Form::Binary(Binary::Unequal, Box::new(sides)),
                };
                plain(form, TRUTH)
            }
            Term::Binary(Binary::Add, sides) => self.sum(sides, span),
            Term::Binary(operation @ (Binary::Equal | Binary::Unequal), sides) => {
                self.comparison(*operation, sides, span)
            }
            Term::Binary(operation, sides) => {
                let is_ordering =
                    matches!(operation, Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast);
                plain(
                    Form::Binary(*operation, Box::new(self.both(sides, NUMBER)?)),
                    if is_ordering { TRUTH } else { NUMBER },
                )
            }
        }
    }

    fn both(&mut self, [left, right]: &[Expression; 2], wanted: Sort) -> Option<[Syntax; 2]> {
        Some([self.expect(left, wanted)?, self.expect(right, wanted)?])
    }

    /// Whether a word names something of the story's, other than a variable.
    pub fn is_a_name(&self, word: &str) -> bool {
        ["me", "you", "it"].contains(&word) || self.names.roles.get(word).is_some() || self.names.is_a_constant(word)
    }

    /// Syntax that the story's own rules give a type to.
    pub fn of_the_story(&mut self, syntax: Syntax, likely: Option<Sort>) -> Option<Sorted> {
        let likely = likely.map(|sort| self.declared.type_of(sort));
        let (expr, of_type) = self.scripts.lowering(&self.scope).infer(&syntax, likely)?;
        Some(match expr {
            Expr::Constant(_) if of_type != Type::Text => self.lowered(syntax.span, expr, Sort::Plain(of_type)),
            _ if of_type == Type::Text => self.joined(syntax.span, vec![Part::Text(expr)]),
            _ => (syntax, Sort::Plain(of_type)),
        })
    }

    fn variable(&mut self, name: &str, span: Span) -> Option<Sorted> {
        let sort = self.declared.sorts.get(name).copied();
        if let Some(&meaning) = self.declared.smart.get(name) {
            self.report.note_use(span, self.names.smart_variables[name]);
            return self.expanding(format!("${name}"), span, |this| match sort {
                Some(sort) => Some((this.expect(meaning, sort)?, sort)),
                None => this.convert(meaning, None),
            });
        }
        let Some((id, sort)) = self.names.variables.get_at(name, span, self.report).zip(sort) else {
            let guess = did_you_mean(name, self.declared.sorts.keys().map(String::as_str));
            let hint = guess.unwrap_or_else(|| format!("declare it, as in `<<declare ${name} = 0>>`"));
            return self.fail(span, format!("nothing says what sort of value `${name}` holds"), hint);
        };
        Some(self.lowered(span, Expr::Variable(id), sort))
    }

    /// Writes out something that has a name, unless that is needed for itself.
    pub fn expanding<T>(
        &mut self,
        name: String,
        span: Span,
        write_out: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if let Some(first) = self.expanding.iter().position(|outer| *outer == name) {
            let cycle = self.expanding[first..].join(" -> ");
            return self.fail(span, format!("this depends on itself: {cycle} -> {name}"), None::<&str>);
        }
        self.expanding.push(name);
        let result = write_out(self);
        self.expanding.pop();
        result
    }

    fn member(
        &mut self,
        owner: Option<&Expression>,
        member: &Text,
        span: Span,
        likely: Option<Sort>,
    ) -> Option<Sorted> {
        if let Some(meant) = self.declared.enums_meant(owner, &member.value, likely) {
            let (sort, raw) = self.declared.case(&meant, member, self.report)?;
            let value = self.value_of(&raw);
            return Some(self.lowered(span, Expr::Constant(value), sort));
        }
        let owner = owner?;
        if let Term::Name(name) = &owner.term
            && !self.is_a_name(name)
            && let Some(hint) = did_you_mean(name, self.declared.enums.keys().map(String::as_str))
        {
            return self.fail(owner.span, format!("no enum is called `{name}`"), hint);
        }
        let (owner, _) = self.convert(owner, Some(Sort::Plain(crate::script::ANY)))?;
        self.of_the_story(Syntax { span, form: Form::Property(Box::new(owner), member.value.clone()) }, None)
    }

    fn sum(&mut self, [left, right]: &[Expression; 2], span: Span) -> Option<Sorted> {
        let (first, sort) = self.convert(left, None)?;
        if sort != NUMBER && sort != TEXT {
            let found = self.declared.describe(sort, self.names);
            return self.fail(
                left.span,
                format!("only numbers and text can be added, and this is {found}"),
                None::<&str>,
            );
        }
        let second = self.expect(right, sort)?;
        if sort == NUMBER {
            return Some((Syntax { span, form: Form::Binary(Binary::Add, Box::new([first, second])) }, NUMBER));
        }
        let mut parts = self.parts_of(&(first, TEXT))?;
        parts.extend(self.parts_of(&(second, TEXT))?);
        Some(self.joined(span, parts))
    }

    fn comparison(&mut self, operation: Binary, [left, right]: &[Expression; 2], span: Span) -> Option<Sorted> {
        // A bare case or some text takes its meaning from the other side.
        let is_vague = matches!(left.term, Term::Member(None, _) | Term::Text(_));
        let [left, right] = if is_vague { [right, left] } else { [left, right] };
        let (first, mut sort) = self.convert(left, None)?;
        if let Sort::Plain(Type::Entity(_)) = sort {
            sort = Sort::Plain(crate::script::ANY);
        }
        let second = self.expect(right, sort)?;
        if self.declared.type_of(sort) != Type::Text {
            return Some((Syntax { span, form: Form::Binary(operation, Box::new([first, second])) }, TRUTH));
        }
        let same = self.scripts.same_words(self.finish(&(first, sort))?, self.finish(&(second, sort))?);
        Some(self.lowered(span, if operation == Binary::Equal { same } else { Expr::Not(Box::new(same)) }, TRUTH))
    }
}
