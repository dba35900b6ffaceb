//! Lowering a story's Yarn to instructions, lines and verbs.
//!
//! `declare` gives nodes and variables their ids along with the story's other names, and `infer` finds the types of
//! the variables that are not declared. What they find is in `declarations`. A `Builder` then lowers each of the `nodes`
//! with `flow`, which calls on `lines` and `commands`.
//! `expressions` and `functions` turn Yarn's expressions into the story's own, and `texts` and `translated` its words.

mod builder;
mod commands;
mod declarations;
mod declare;
mod expressions;
mod flow;
mod functions;
mod infer;
mod lines;
mod nodes;
mod signatures;
mod speakers;
mod texts;
mod translated;

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{Heading, Instruction, Kind, NodeId, Phrasebook, Saliency, Story, Type, Yarn};

use self::builder::Builder;
use self::declarations::Declarations;
pub use self::declare::declare;
pub use self::signatures::FUNCTIONS as YARN_FUNCTIONS;
use super::options::Options;
use crate::diagnostic::Report;
use crate::names::Names;
use crate::read::Outline;
use crate::read::yarn::character_called;
use crate::script::{ANY, Scope};

const SALIENCIES: [(&str, Saliency); 4] = [
    ("first", Saliency::First),
    ("best", Saliency::Best),
    ("best_least_recently_seen", Saliency::BestLeastRecentlySeen),
    ("random_best_least_recently_seen", Saliency::RandomBestLeastRecentlySeen),
];

/// Fills `story.yarn`, and adds to the story's variables, lines and verbs.
pub fn build(declared: &Declarations<'_>, original_phrases: &Phrasebook, options: &mut Options<'_>, story: &mut Story) {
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
        speakers: speakers::Speakers::of(story, original_phrases),
        options,
        story,
        node: NodeId::new(0),
        key_counts: Default::default(),
        gates: BTreeMap::new(),
        expanding: Vec::new(),
        size: 0,
        depth: 0,
    };
    builder.translate_declared_values();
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
