//! Lowering the script in a field of a definition. Each method gives None if the field is absent or has a mistake.

use callboard_model::{Expr, TextId, Type};

use super::lower::Lowering;
use super::simplify::only_or;
use super::{Scope, Scripts};
use crate::read::{Node, Shape};

impl Scripts<'_> {
    pub fn lowering(&self, scope: &Scope) -> Lowering<'_> {
        Lowering::new(self, scope)
    }

    /// An expression of a given type. Numbers, true and false need no quotes.
    pub fn value(&self, node: &Node, wanted: Type, scope: &Scope) -> Option<Expr> {
        match (&node.shape, wanted) {
            (Shape::Text(text), _) => self.lowering(scope).expect(&*self.parse(text)?, wanted),
            (&Shape::Number(number), Type::Number) => Some(Expr::number(number)),
            (&Shape::Truth(truth), Type::Truth) => Some(Expr::Constant(truth.into())),
            _ => node.mismatch(&self.names.describe(wanted), self.report),
        }
    }

    pub fn number(&self, node: Option<&Node>, scope: &Scope) -> Option<Expr> {
        self.value(node?, Type::Number, scope)
    }

    /// A condition, or a list of conditions that must all hold.
    pub fn condition(&self, node: Option<&Node>, scope: &Scope) -> Option<Expr> {
        let parts: Vec<_> = node?.items().iter().filter_map(|item| self.value(item, Type::Truth, scope)).collect();
        Some(only_or(parts, Expr::All))
    }

    /// Effects, or a list of them.
    pub fn effects(&self, node: Option<&Node>, scope: &Scope) -> Option<Expr> {
        let lower = |item: &Node| self.lowering(scope).effects(&*self.parse(item.text(self.report)?)?);
        Some(Expr::Block(node?.items().iter().filter_map(lower).collect()))
    }

    /// Words with `{expressions}` in them.
    pub fn template(&self, node: Option<&Node>, scope: &Scope) -> Option<TextId> {
        self.lowering(scope).template(node?.text(self.report)?)
    }
}
