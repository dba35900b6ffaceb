//! Checking the types of expressions, and lowering them.

use callboard_model::{Binary, Expr, Kind, Type, Value};

use super::{Form, Scope, Scripts, Syntax};
use crate::diagnostic::Span;
use crate::read::slips;

/// The most nodes that one script may grow to as its functions are written out, and how deep it may nest.
const SIZE_LIMIT: usize = 20_000;
const DEPTH_LIMIT: usize = 128;

/// An expression with its type.
pub type Typed = (Expr, Type);

/// What the place where an expression stands asks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Want {
    /// A value of any type.
    Value,
    /// A value, preferably of this type, which settles what a name means.
    Of(Type),
    /// No value. A statement `writes` if it stands where effects may.
    Statement { writes: bool },
}

/// The lowering of one script. Each method gives None after reporting a mistake.
pub struct Lowering<'a> {
    pub(super) scripts: &'a Scripts<'a>,
    pub(super) scope: Scope,
    /// How many of the first slots were given from outside, and so cannot be set.
    pub(super) bound: usize,
    /// The first slot that the function being written out can see.
    pub(super) visible_from: usize,
    /// The functions being written out, outermost first.
    pub(super) calling: Vec<(&'a str, usize)>,
    /// The most slots that have been in use at once, outside the braces of texts.
    pub(super) peak: usize,
    /// How many nodes have been lowered.
    pub(super) size: usize,
    depth: usize,
    /// Where the outermost expression is written. That is in the story, even while a function is being written out.
    pub(super) root: Span,
    /// A limit has been passed, and reported.
    is_overgrown: bool,
    /// How many loops the expression in hand is inside.
    pub(super) loops: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(scripts: &'a Scripts<'a>, scope: &Scope) -> Self {
        Self {
            scripts,
            scope: scope.clone(),
            bound: scope.locals.len(),
            visible_from: 0,
            calling: Vec::new(),
            peak: 0,
            size: 0,
            depth: 0,
            root: Span::default(),
            is_overgrown: false,
            loops: 0,
        }
    }

    pub(super) fn fail<T>(&self, span: Span, message: impl Into<String>) -> Option<T> {
        self.scripts.report.error(span, message);
        None
    }

    pub fn effects(&mut self, syntax: &Syntax) -> Option<Expr> {
        Some(self.lower(syntax, Want::Statement { writes: true })?.0)
    }

    pub fn expect(&mut self, syntax: &Syntax, wanted: Type) -> Option<Expr> {
        if let (Form::Text(text), Type::Number) = (&syntax.form, wanted)
            && let Some((message, hint)) = slips::time(&text.value)
        {
            self.scripts.report.error_with(syntax.span, message, hint);
            return None;
        }
        let (expr, found) = self.lower(syntax, Want::Of(wanted))?;
        self.check(syntax.span, found, wanted).then_some(expr)
    }

    /// A value of whatever type it has, though a name is first taken as the `likely` one.
    pub fn infer(&mut self, syntax: &Syntax, likely: Option<Type>) -> Option<Typed> {
        match self.lower(syntax, likely.map_or(Want::Value, Want::Of))? {
            (_, Type::Nothing) => self.fail(syntax.span, "a value is needed here, but this gives none"),
            typed => Some(typed),
        }
    }

    pub(super) fn check(&self, span: Span, found: Type, wanted: Type) -> bool {
        let names = self.scripts.names;
        let fits = names.fits(found, wanted);
        if !fits {
            self.scripts
                .report
                .error(span, format!("expected {}, but this is {}", names.describe(wanted), names.describe(found)));
        }
        fits
    }

    /// Lowers each part, so that all their mistakes are reported.
    pub fn expect_each<'s>(&mut self, parts: impl Iterator<Item = (&'s Syntax, Type)>) -> Option<Vec<Expr>> {
        let (mut lowered, mut is_sound) = (Vec::with_capacity(parts.size_hint().0), true);
        for (part, wanted) in parts {
            let expr = self.expect(part, wanted);
            is_sound &= expr.is_some();
            lowered.extend(expr);
        }
        is_sound.then_some(lowered)
    }

    pub(super) fn lower(&mut self, syntax: &Syntax, want: Want) -> Option<Typed> {
        self.size += 1;
        if self.is_overgrown {
            return None;
        }
        if self.size > SIZE_LIMIT || self.depth > DEPTH_LIMIT {
            self.is_overgrown = true;
            let message = "this script is too large, with its functions and texts written out";
            let hint = format!("it can have {SIZE_LIMIT} terms, nested {DEPTH_LIMIT} deep");
            self.scripts.report.error_with(syntax.span, message, hint);
            return None;
        }
        if self.depth == 0 {
            self.root = syntax.span;
        }
        self.depth += 1;
        let typed = self.lower_form(syntax, want);
        self.depth -= 1;
        typed
    }

    fn lower_form(&mut self, syntax: &Syntax, want: Want) -> Option<Typed> {
        let span = syntax.span;
        let typed = match &syntax.form {
            Form::If(parts) => return self.branch(parts, want),
            Form::Block(statements) => return self.block(statements, want),
            Form::Let(name, value) => return self.declare(name, value),
            Form::Assign(parts) => return self.assign(parts, want),
            Form::For(name, parts) => return self.each(name, parts, want, span),
            Form::Call(name, arguments) => self.call(name, arguments, want, span)?,
            Form::Lowered(expr, of_type) => (expr.clone(), *of_type),
            Form::Number(number) => (Expr::number(*number), Type::Number),
            Form::Truth(truth) => (Expr::Constant((*truth).into()), Type::Truth),
            Form::Text(text) => (Expr::Constant(Value::of(self.template(text)?)), Type::Text),
            Form::Name(name) => self.name(name, want, span)?,
            Form::Property(owner, name) => {
                let (owner, property, of_type) = self.property(owner, name, span)?;
                (Expr::Property(Box::new(owner), property), of_type)
            }
            Form::Not(operand) => (Expr::Not(Box::new(self.expect(operand, Type::Truth)?)), Type::Truth),
            Form::All(parts) => (Expr::All(self.conditions(parts)?), Type::Truth),
            Form::Any(parts) => (Expr::Any(self.conditions(parts)?), Type::Truth),
            Form::Binary(operation, operands) => self.binary(*operation, operands)?,
        };
        if matches!(want, Want::Statement { .. }) && typed.1 != Type::Nothing {
            let hint = matches!(syntax.form, Form::Binary(Binary::Equal, _)).then_some("to set it, write `=`");
            self.scripts.report.error_with(span, "this gives a value, and does nothing", hint);
            return None;
        }
        Some(typed)
    }

    fn conditions(&mut self, parts: &[Syntax]) -> Option<Vec<Expr>> {
        self.expect_each(parts.iter().map(|part| (part, Type::Truth)))
    }

    fn binary(&mut self, operation: Binary, [left, right]: &[Syntax; 2]) -> Option<Typed> {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let (left, right) = if matches!(operation, Equal | Unequal) {
            let (lowered, of_type) = self.infer(left, None)?;
            if let (Expr::Variable(_), Type::Text) = (&lowered, of_type) {
                let other = self.expect(right, of_type)?;
                let same = self.scripts.same_words(lowered, other);
                return Some((if operation == Equal { same } else { Expr::Not(Box::new(same)) }, Type::Truth));
            }
            if of_type == Type::Text {
                return self.fail(left.span, "texts cannot be compared, unless the first is a variable");
            }
            // Comparing entities of different kinds is simply false, which a shared function may rely on.
            let wanted = if matches!(of_type, Type::Entity(_)) { Type::Entity(Kind::ENTITY) } else { of_type };
            (lowered, self.expect(right, wanted)?)
        } else {
            let (left, right) = (self.expect(left, Type::Number), self.expect(right, Type::Number));
            (left?, right?)
        };
        let is_comparison = matches!(operation, Equal | Unequal | Less | AtMost | Greater | AtLeast);
        Some(match (operation, &left, &right) {
            (Binary::Subtract, Expr::Constant(left), Expr::Constant(right)) => {
                (Expr::number(left.0 - right.0), Type::Number)
            }
            _ => (Expr::binary(operation, left, right), if is_comparison { Type::Truth } else { Type::Number }),
        })
    }
}
