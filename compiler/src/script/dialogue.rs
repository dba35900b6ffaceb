//! What a story's scripts can ask about its Yarn, besides what is in `builtins`.

use callboard_model::Type::{self, Node};
use callboard_model::{Binary, Expr, NodeId, Query};

use super::Syntax;
use super::builtins::{ANY, WHO};
use super::lower::{Lowering, Typed};
use crate::diagnostic::Span;

/// The questions that only the standard library can ask. They test nodes' conditions, so a condition that asked one
/// could be needed for itself.
const STANDARD_QUESTIONS: [(&str, [Type; 3], Query); 3] = [
    ("has_node_to_play", [ANY, WHO, Node], Query::CanPlay),
    ("has_node_if_asked", [ANY, WHO, ANY], Query::CanAsk),
    ("has_node_if_told", [ANY, WHO, ANY], Query::CanTell),
];

impl Lowering<'_> {
    /// None if the call is not one of the standard library's own questions.
    pub(super) fn standard_question(&mut self, name: &str, arguments: &[Syntax], span: Span) -> Option<Option<Typed>> {
        let known = STANDARD_QUESTIONS.iter().find(|(known, ..)| *known == name);
        let &(_, parameters, query) = known.filter(|_| self.scripts.report.is_standard(span))?;
        let arguments = self.expect_each(arguments.iter().zip(parameters));
        Some(arguments.map(|arguments| (Expr::Query(query, arguments), Type::Truth)))
    }

    /// How often a node has been played to its end or, as a truth, whether it has.
    pub(super) fn visits(&self, node: &Expr, result: Type, span: Span) -> Option<Expr> {
        let Expr::Constant(node) = node else { return self.fail(span, "this needs a node's title, written out") };
        let visits = Expr::Variable(self.scripts.names.nodes[node.id::<NodeId>()]);
        Some(if result == Type::Truth { Expr::binary(Binary::Greater, visits, Expr::number(0.0)) } else { visits })
    }
}
