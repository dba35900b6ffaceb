//! What is shared while a story's Yarn is lowered.

use std::collections::BTreeMap;

use callboard_model::{Expr, InstructionId, NodeId, Story, Type, Value, Variable, VariableId, stream_key_of_parts};
use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Literal};
use super::speakers::Speakers;
use crate::diagnostic::{Report, Span};
use crate::names::Names;
use crate::passes::options::Options;
use crate::read::Outline;
use crate::script::{Scope, Scripts};

/// What a script of Yarn has in scope.
pub const ME: Expr = Expr::Local(0);
pub const YOU: Expr = Expr::Local(1);
pub const IT: Expr = Expr::Local(2);
/// Stands for a place that is filled in once it is known.
pub const LATER: InstructionId = InstructionId::new(0);

/// Its methods are spread by subject over this folder. Each that gives an `Option` gives None after reporting a mistake.
pub struct Builder<'b, 'a> {
    pub outline: &'a Outline,
    pub scripts: &'a Scripts<'a>,
    pub names: &'a Names,
    pub report: &'a Report,
    pub scope: Scope,
    pub declared: &'b Declarations<'b>,
    pub speakers: Speakers,
    pub options: &'b mut Options<'a>,
    pub story: &'b mut Story,
    /// The node being lowered.
    pub node: NodeId,
    /// How many times each key has been asked for.
    pub key_counts: FxHashMap<String, usize>,
    /// For each node of a group that is played only once, by the place of its title: the variable that says it has been.
    pub gates: BTreeMap<Span, VariableId>,
    /// The smart variables and the groups whose conditions are being written out, outermost first.
    pub expanding: Vec<String>,
    /// How many terms the expression in hand has come to, and how deep in it the lowering is.
    pub size: usize,
    pub depth: usize,
}

impl Builder<'_, '_> {
    pub fn add_variables(&mut self) {
        for (id, of_type, first) in &self.declared.variables {
            let starts = self.value_of(first);
            self.story.variables.push(Variable { id: id.clone(), of_type: *of_type, starts, accepts: None });
        }
    }

    pub fn value_of(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Value(value) => *value,
            Literal::Text(words) => Value::of(self.scripts.string(words)),
        }
    }

    /// A variable that the writer never sees, which starts as 0 or false.
    pub fn hidden_variable(&mut self, id: String, of_type: Type) -> VariableId {
        self.story.variables.push(Variable { id, of_type, starts: Value::default(), accepts: None })
    }

    /// A name for something in the node in hand, which edits elsewhere leave alone. It comes from what is written there.
    pub fn key(&mut self, what: &str, written: &str) -> String {
        let hash = stream_key_of_parts([what, " "].into_iter().chain(written.split_whitespace()));
        let key = format!("{}#{:08x}", self.names.nodes.name(self.node), hash >> 32 ^ hash & 0xffff_ffff);
        let count = self.key_counts.entry(key.clone()).or_default();
        *count += 1;
        if *count == 1 { key } else { format!("{key}-{count}") }
    }

    pub fn written(&self, span: Span) -> String {
        self.report.text_of(span.file)[span.start..span.end].to_owned()
    }

    pub fn fail<T>(&self, span: Span, message: impl Into<String>, hint: impl crate::diagnostic::Hint) -> Option<T> {
        self.report.error_with(span, message, hint);
        None
    }
}
