//! What is said and believed: lines, conversations and facts.

use callboard_model::*;

use crate::read::{Entry, Fields, Node, Outline, Shape};
use crate::script::{Scope, Scripts};

const VOLUMES: [(&str, Metres); 3] = [("whisper", Metres(2.5)), ("normal", Metres(8.0)), ("shout", Metres(40.0))];
/// The pace of speech, in letters a second, and the breath after a line, in seconds.
const PACE: f64 = 16.0;
const BREATH: f64 = 0.8;

pub fn named(outline: &Outline, scripts: &Scripts<'_>) -> Table<LineId, Line> {
    outline.lines.iter().map(|entry| line(entry.key.value.clone(), &entry.value, scripts)).collect()
}

/// A wording, a list of them, or a record with `text`.
fn line(id: String, node: &Node, scripts: &Scripts<'_>) -> Line {
    let Scripts { names, report, .. } = scripts;
    let mut line = Line { id, wordings: Vec::new(), carries: VOLUMES[1].1, conveys: Vec::new() };
    let (mut text, mut lasts) = (Some(node), None);
    if let Shape::Record(..) = node.shape {
        let mut fields = Fields::of(node, "a line", report);
        (text, lasts) = (fields.require("text"), fields.time("lasts"));
        line.carries = fields.get("volume").and_then(|volume| volume.one_of(&VOLUMES, report)).unwrap_or(line.carries);
        line.conveys = names.facts.read_all(fields.items("conveys"), report);
    }
    let anything = Type::Entity(Kind::ENTITY);
    let scope = Scope::of(&[("me", Type::Entity(Kind::CHARACTER)), ("you", anything), ("it", anything)]);
    let wording = |node: &Node| {
        let spoken = Seconds(
            node.text(report)?.value.split_whitespace().map(|word| word.chars().count() + 1).sum::<usize>() as f64
                / PACE
                + BREATH,
        );
        // Every line takes time, so that none can be said twice in a step.
        Some(Wording {
            text: scripts.template(Some(node), &scope)?,
            lasts: lasts.unwrap_or(spoken.ticks()).max(Ticks(1)),
        })
    };
    if text.is_some_and(|text| text.items().is_empty()) {
        report.error(node.span, "a line needs at least one wording");
    }
    line.wordings = text.map_or(&[][..], Node::items).iter().filter_map(wording).collect();
    line
}

/// A turn is a line written in place, whose id is the conversation's with the turn's number, or `(line: "id")`.
pub fn conversations(
    outline: &Outline,
    scripts: &Scripts<'_>,
    lines: &mut Table<LineId, Line>,
) -> Table<ConversationId, Conversation> {
    let conversation = |entry: &Entry| {
        let id = &entry.key.value;
        let turn = |(index, node)| line_or_reference(format!("{id}.{}", index + 1), node, scripts, lines);
        Conversation { id: id.clone(), turns: entry.value.items().iter().enumerate().filter_map(turn).collect() }
    };
    outline.conversations.iter().map(conversation).collect()
}

fn line_or_reference(
    id: String,
    node: &Node,
    scripts: &Scripts<'_>,
    lines: &mut Table<LineId, Line>,
) -> Option<LineId> {
    if node.peek("line").is_some() {
        return scripts
            .names
            .lines
            .read(Fields::of(node, "a line's name", scripts.report).get("line")?, scripts.report);
    }
    Some(lines.push(line(id, node, scripts)))
}

/// A fact is its text, or a record with `text`.
pub fn facts(
    outline: &Outline,
    scripts: &Scripts<'_>,
    entities: &Table<EntityId, Entity>,
    lines: &mut Table<LineId, Line>,
) -> Table<FactId, Fact> {
    let scope = Scope::default();
    let fact = |(index, entry): (usize, &Entry)| {
        let (id, fact) = (entry.key.value.clone(), FactId::new(index));
        let (mut text, mut truth, mut gossip) = (Some(&entry.value), None, None);
        if let Shape::Record(..) = entry.value.shape {
            let mut fields = Fields::of(&entry.value, "a fact", scripts.report);
            (text, truth) = (fields.require("text"), scripts.condition(fields.get("truth"), &scope));
            gossip =
                fields.get("gossip").and_then(|node| line_or_reference(format!("{id}.gossip"), node, scripts, lines));
        }
        if let Some(line) = gossip {
            lines[line].conveys.push(fact);
        }
        if let Some(truth) = &truth {
            truth.walk(&mut |part| {
                if matches!(part, Expr::Query(Query::IsTrue, _)) {
                    scripts.report.error(entry.key.span, "a fact's truth cannot depend on `is_true`");
                }
            });
        }
        let revealer = entities.find(|entity| entity.shows.contains(&fact) || entity.reveals.contains(&fact));
        Fact { id, text: scripts.template(text, &scope).unwrap_or(NO_TEXT), truth, gossip, revealer }
    };
    outline.facts.iter().enumerate().map(fact).collect()
}
