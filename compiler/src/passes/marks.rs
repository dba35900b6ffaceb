//! The mark sheet of an exercise.

use callboard_model::{Expr, Kind, KindId, Mark, MarkSheet, Marking, Story, Type, capitalised, spaced};

use super::inherit::lineage;
use super::kinds::character_kind;
use crate::read::{Entry, Fields, Node, Outline};
use crate::script::{Scope, Scripts};

pub fn build(outline: &Outline, scripts: &Scripts<'_>, story: &Story) -> MarkSheet {
    MarkSheet {
        marks: outline.marks.iter().map(|entry| mark(entry, outline, scripts, story)).collect(),
        pass_mark: outline.pass_mark.as_ref().and_then(|node| node.number(0.0..=100.0, scripts.report)),
    }
}

fn mark(entry: &Entry, outline: &Outline, scripts: &Scripts<'_>, story: &Story) -> Mark {
    let Scripts { names, report, .. } = scripts;
    let written = with_inherited(&entry.value, outline, scripts);
    let mut fields = Fields::of(&written, "a mark", report);
    fields.allow(&["like"]);

    let about = fields.get("about").and_then(|node| names.entities.read(node, report));
    let subject = about.map(|entity| &story.entities[entity]);
    let it = subject.map_or(("", Type::Entity(Kind::ENTITY)), |subject| ("it", Type::Entity(subject.kind)));
    let scope = Scope::of(&[("", Type::Entity(Kind::ENTITY)), it]);
    let usual_label = || match subject {
        Some(subject) => scripts.string(&capitalised(&subject.name)),
        None => {
            let id = &entry.key.value;
            scripts.value_string(&format!("marks.{id}.label"), &capitalised(&spaced(id)), entry.key.span)
        }
    };

    let mark = Mark {
        id: entry.key.value.clone(),
        about,
        label: scripts.template(fields.get("label"), &scope).unwrap_or_else(usual_label),
        lesson: scripts.template(fields.get("lesson"), &scope),
        point: fields.get("point").and_then(|node| names.points.read(node, report)),
        by: fields.get("by").and_then(|node| scripts.value(node, Type::Entity(Kind::ENTITY), &scope)),
        team: Some(marking(&mut fields, &scope, scripts)).filter(|_| is_judged(&written)),
        each: fields.get("each").map(|node| for_each_trainee(node, it, scripts)),
    };
    if mark.team.is_none() && mark.each.is_none() {
        report.error(entry.key.span, "a mark needs `when` or `score` for the team, or `each` for the trainees");
    }
    mark
}

/// A mark, laid over any that it is like.
fn with_inherited(node: &Node, outline: &Outline, scripts: &Scripts<'_>) -> Node {
    let oldest_first = lineage(node, &outline.marks, "mark", scripts.report).into_iter().rev().cloned();
    let merged = oldest_first.reduce(|mut parent, child| {
        parent.amend(&child);
        parent
    });
    merged.unwrap_or_else(|| node.clone())
}

fn for_each_trainee(node: &Node, it: (&str, Type), scripts: &Scripts<'_>) -> (KindId, Marking) {
    let mut fields = Fields::of(node, "a trainee's mark", scripts.report);
    let kind = character_kind(fields.require("kind"), scripts.names, scripts.report);
    if !is_judged(node) {
        scripts.report.error(node.span, "a trainee's mark needs `when` or `score`");
    }
    (kind, marking(&mut fields, &Scope::of(&[("me", Type::Entity(kind)), it]), scripts))
}

fn is_judged(node: &Node) -> bool {
    node.peek("when").or(node.peek("score")).is_some()
}

fn marking(fields: &mut Fields<'_>, scope: &Scope, scripts: &Scripts<'_>) -> Marking {
    Marking {
        worth: scripts.number(fields.get("worth"), scope).unwrap_or(Expr::number(1.0)),
        when: scripts.condition(fields.get("when"), scope),
        score: scripts.number(fields.get("score"), scope),
        remark: scripts.template(fields.get("remark"), scope),
    }
}
