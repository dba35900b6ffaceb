//! Directions, and the preconditions that each one helps.

use callboard_model::*;

use super::plot::{Call, kind_of};
use crate::read::{Entry, Fields, Node, Outline, Text};
use crate::script::{Form, Scope, Scripts, parameters_of};

/// How long a direction that gives no orders is left to work, unless it says.
const LASTS: Ticks = Ticks::from_seconds(20);

/// A kind of precondition, with names for its arguments.
struct Pattern {
    call: Call,
    fixed: Vec<Option<Value>>,
    /// As written.
    arguments: Vec<String>,
}

/// Gives the directions, and lists each under the preconditions that it helps.
pub fn build(
    outline: &Outline,
    scripts: &Scripts<'_>,
    calls: &Table<PointId, Vec<Call>>,
    plot: &mut Table<PointId, PlotPoint>,
) -> Table<DirectionId, Direction> {
    let mut directions = Table::default();
    for entry in outline.directions.iter() {
        let Some((direction, patterns, points)) = direction(entry, scripts, calls) else { continue };
        let (id, mut is_used) = (directions.push(direction), false);
        for point in plot.ids().filter(|point| points.is_empty() || points.contains(point)) {
            let is_avoided = plot[point].aim == Aim::Avoid;
            for (precondition, call) in plot[point].preconditions.iter_mut().zip(&calls[point]) {
                if patterns.iter().any(|pattern| pattern.helps(call, is_avoided, scripts)) {
                    precondition.remedies.push(id);
                    is_used = true;
                }
            }
        }
        if !is_used && !scripts.report.is_standard(entry.key.span) && !scripts.report.has_errors() {
            let hint = "`helps` must name the function that a precondition calls";
            scripts.report.warn(entry.key.span, "no precondition is of the kind that this direction helps", hint);
        }
    }
    for precondition in plot.iter_mut().flat_map(|point| &mut point.preconditions) {
        precondition.remedies.sort_by(|&a, &b| directions[a].intrusiveness.total_cmp(&directions[b].intrusiveness));
    }
    directions
}

/// Gives the direction, what it helps, and the only points that it is `for`, if it says.
fn direction(
    entry: &Entry,
    scripts: &Scripts<'_>,
    calls: &Table<PointId, Vec<Call>>,
) -> Option<(Direction, Vec<Pattern>, Vec<PointId>)> {
    let Scripts { names, report, .. } = scripts;
    let mut fields = Fields::of(&entry.value, "a direction", report);
    fields.allow(&["when", "intrusiveness", "lasts", "cooldown", "uses", "then", "undo", "for"]);
    let helps = fields.require("helps")?;
    let patterns: Vec<_> = helps.items().iter().map(|node| pattern(node, scripts, calls)).collect::<Option<_>>()?;
    let first = patterns.first().filter(|first| {
        patterns.iter().all(|other| other.arguments == first.arguments && other.call.types == first.call.types)
    });
    let Some(first) = first else {
        report.error(helps.span, "list one or more conditions, all with the same arguments");
        return None;
    };
    let locals: Vec<_> = (first.arguments.iter().zip(&first.fixed).zip(&first.call.types))
        .map(|((name, fixed), &of_type)| (if fixed.is_some() { "" } else { name.as_str() }, of_type))
        .collect();
    let scope = Scope::of(&locals);
    let direction = Direction {
        id: entry.key.value.clone(),
        origin: report.origin(entry.key.span),
        pattern: first.fixed.clone(),
        when: scripts.condition(fields.get("when"), &scope),
        intrusiveness: fields
            .require("intrusiveness")
            .and_then(|node| node.number(0.0..=1.0, report))
            .unwrap_or_default(),
        lasts: fields.time("lasts").unwrap_or(LASTS),
        cooldown: fields.time("cooldown").unwrap_or_default(),
        uses: fields.whole_number("uses", 0.0..=1e9).map(|uses| uses as u32),
        effects: scripts.effects(fields.require("then"), &scope).unwrap_or(Expr::NOTHING),
        undo: scripts.effects(fields.get("undo"), &scope),
    };
    Some((direction, patterns, names.points.read_all(fields.items("for"), report)))
}

/// An argument that is a number, or names something in the story, matches only that. Any other name matches anything.
fn pattern(node: &Node, scripts: &Scripts<'_>, calls: &Table<PointId, Vec<Call>>) -> Option<Pattern> {
    let text: &Text = node.text(scripts.report)?;
    let syntax = scripts.parse(text)?;
    let (call, written) = kind_of(&syntax, text);
    let mut pattern = Pattern { call, fixed: Vec::new(), arguments: Vec::new() };
    let parameters = parameter_types(&pattern.call.name, written.len(), calls);
    for (index, argument) in written.iter().enumerate() {
        let of_type = match parameters.get(index) {
            Some(Type::Entity(_)) | None => Type::Entity(Kind::ENTITY),
            Some(&other) => other,
        };
        let (name, fixed, of_type) = match &argument.form {
            // A story's names must not change what the standard library's patterns mean.
            Form::Name(name) if scripts.report.is_standard(text.span) => (name.clone(), None, of_type),
            Form::Name(name) => (name.clone(), scripts.names.constant(name, of_type), of_type),
            &Form::Number(number) => (number.to_string(), Some(Value(number)), Type::Number),
            &Form::Truth(truth) => (truth.to_string(), Some(truth.into()), Type::Truth),
            _ => {
                let message = "each argument here is a number or a name: of something in the story, or a new one";
                scripts.report.error(argument.span, message);
                return None;
            }
        };
        pattern.fixed.push(fixed);
        pattern.call.types.push(of_type);
        pattern.arguments.push(name);
    }
    Some(pattern)
}

/// A story's own function declares no types, so it has those with which a precondition first calls it.
fn parameter_types<'c>(function: &str, count: usize, calls: &'c Table<PointId, Vec<Call>>) -> &'c [Type] {
    let first_call = || calls.iter().flatten().find(|call| call.name == function && call.types.len() >= count);
    match parameters_of(function) {
        [] => first_call().map_or(&[], |call| &call.types),
        declared => declared,
    }
}

impl Pattern {
    /// At a point to avoid, a direction helps by making a precondition false.
    fn helps(&self, call: &Call, is_avoided: bool, scripts: &Scripts<'_>) -> bool {
        let Call { name, is_negated, types } = &self.call;
        (name, *is_negated) == (&call.name, call.is_negated != is_avoided)
            && types.len() <= call.types.len()
            && types.iter().zip(&call.types).all(|(&wanted, &found)| scripts.names.fits(found, wanted))
    }
}
