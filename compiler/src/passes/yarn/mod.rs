//! Lowering a story's Yarn to instructions, lines and verbs.
//!
//! `declare` gives nodes and variables their ids along with the story's other names, and `infer` finds the types of
//! the variables that are not declared. `nodes` then lowers each node with `flow`, which calls on `lines` and
//! `commands`. `expressions` and `functions` turn Yarn's expressions into the story's own, and `texts` its words.

mod commands;
mod declare;
mod expressions;
mod flow;
mod functions;
mod infer;
mod lines;
mod nodes;
mod texts;

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{
    Expr, Heading, Instruction, InstructionId, Kind, NodeId, Saliency, Story, Type, Value, Variable, VariableId, Yarn,
    stream_key,
};

use self::declare::Literal;
pub use self::declare::{Declarations, declare};
use super::options::Options;
use crate::diagnostic::{Report, Span};
use crate::names::Names;
use crate::read::Outline;
use crate::read::yarn::character_called;
use crate::script::{ANY, Scope, Scripts};

const SALIENCIES: [(&str, Saliency); 4] = [
    ("first", Saliency::First),
    ("best", Saliency::Best),
    ("best_least_recently_seen", Saliency::BestLeastRecentlySeen),
    ("random_best_least_recently_seen", Saliency::RandomBestLeastRecentlySeen),
];

/// What a script of Yarn has in scope.
const ME: Expr = Expr::Local(0);
const YOU: Expr = Expr::Local(1);
const IT: Expr = Expr::Local(2);
/// Stands for a place that is filled in once it is known.
const LATER: InstructionId = InstructionId::new(0);

/// Fills `story.yarn`, and adds to the story's variables, lines and verbs.
pub fn build(declared: &Declarations<'_>, options: &mut Options<'_>, story: &mut Story) {
    let (outline, scripts) = (options.outline, options.scripts);
    let saliency = outline.saliency.as_ref().and_then(|node| node.one_of(&SALIENCIES, scripts.report));
    if outline.yarn.is_empty() {
        return;
    }
    story.yarn.saliency = saliency.unwrap_or_default();
    story.yarn.summons = scripts.names.operators.get(Yarn::SUMMONS);
    let mut builder = Builder {
        outline,
        scripts,
        names: scripts.names,
        report: scripts.report,
        scope: Scope::of(&[("me", ANY), ("you", Type::Entity(Kind::CHARACTER)), ("it", ANY)]),
        declared,
        options,
        story,
        node: NodeId::new(0),
        key_counts: BTreeMap::new(),
        gates: BTreeMap::new(),
        expanding: Vec::new(),
        size: 0,
        depth: 0,
    };
    builder.add_variables();
    builder.check_line_ids();
    builder.add_nodes();
}

/// Warns of each node that has something to say, and that nothing leads to. Call this once all scripts are lowered.
pub fn warn_of_unplayed(story: &Story, outline: &Outline, names: &Names, report: &Report) {
    let yarn = &story.yarn;
    let may_go_anywhere = |it: &Instruction| {
        matches!(
            it,
            Instruction::Jump { to: Heading::Titled(_), .. } | Instruction::Detour { to: Heading::Titled(_), .. }
        )
    };
    if outline.is_lone_script || report.has_errors() || yarn.instructions.iter().any(may_go_anywhere) {
        return;
    }
    let unnamed = names.nodes.iter().filter(|&(id, ..)| !names.nodes.is_mentioned(id));
    let unnamed: BTreeSet<_> = unnamed.map(|(_, title, _)| title).collect();
    for node in outline.yarn.iter().filter(|node| unnamed.contains(node.title.value.as_str())) {
        let answers_a_verb = [&node.with, &node.ask, &node.tell].iter().any(|header| !header.is_empty())
            || character_called(&node.title.value, outline, report).is_some();
        if !answers_a_verb && node.body.iter().any(|statement| !statement.lines().is_empty()) {
            let hint = "give it a `with:` header, jump to it, or order `play_with`";
            report.warn(node.title.span, "this node is never played", hint);
        }
    }
}

/// Its methods are spread by subject over this folder. Each that gives an `Option` gives None after reporting a mistake.
struct Builder<'b, 'a> {
    outline: &'a Outline,
    scripts: &'a Scripts<'a>,
    names: &'a Names,
    report: &'a Report,
    scope: Scope,
    declared: &'b Declarations<'b>,
    options: &'b mut Options<'a>,
    story: &'b mut Story,
    /// The node being lowered.
    node: NodeId,
    /// How many times each key has been asked for.
    key_counts: BTreeMap<String, usize>,
    /// For each node of a group that is played only once, by the place of its title: the variable that says it has been.
    gates: BTreeMap<Span, VariableId>,
    /// The smart variables and the groups whose conditions are being written out, outermost first.
    expanding: Vec<String>,
    /// How many terms the expression in hand has come to, and how deep in it the lowering is.
    size: usize,
    depth: usize,
}

impl Builder<'_, '_> {
    fn add_variables(&mut self) {
        for (id, of_type, first) in &self.declared.variables {
            let starts = self.value_of(first);
            self.story.variables.push(Variable { id: id.clone(), of_type: *of_type, starts, accepts: None });
        }
    }

    fn value_of(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Value(value) => *value,
            Literal::Text(words) => Value::of(self.scripts.string(words)),
        }
    }

    /// A variable that the writer never sees, which starts as 0 or false.
    fn hidden_variable(&mut self, id: String, of_type: Type) -> VariableId {
        self.story.variables.push(Variable { id, of_type, starts: Value::default(), accepts: None })
    }

    /// A name for something in the node in hand, which edits elsewhere leave alone. It comes from what is written there.
    fn key(&mut self, what: &str, written: &str) -> String {
        let hash = stream_key(&format!("{what} {}", written.split_whitespace().collect::<String>()));
        let key = format!("{}#{:08x}", self.names.nodes.name(self.node), hash >> 32 ^ hash & 0xffff_ffff);
        let count = self.key_counts.entry(key.clone()).or_default();
        *count += 1;
        if *count == 1 { key } else { format!("{key}-{count}") }
    }

    fn written(&self, span: Span) -> String {
        self.report.text_of(span.file)[span.start..span.end].to_owned()
    }

    fn fail<T>(&self, span: Span, message: impl Into<String>, hint: impl crate::diagnostic::Hint) -> Option<T> {
        self.report.error_with(span, message, hint);
        None
    }
}
