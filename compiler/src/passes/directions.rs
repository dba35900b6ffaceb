//! Directions, and the preconditions that each one helps.

use callboard_model::{
    Aim, Change, DeedKind, Direction, DirectionId, Effect, Expr, Kind, Part, PlotPoint, PointId, StepBindings, Table,
    Template, Ticks, Type, Value, spaced,
};

use super::plot::{Call, kind_of};
use crate::diagnostic::did_you_mean;
use crate::read::{Entry, Fields, Node, Outline, Shape, Text};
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

const STEPS: [(&str, DeedKind); 3] =
    [("command", DeedKind::Command), ("choice", DeedKind::Choice), ("errand", DeedKind::Errand)];

/// A direction, with what it is for.
struct Draft {
    direction: Direction,
    /// None for one that helps with the steps of a way.
    patterns: Vec<Pattern>,
    /// The only points that it is `for`, if it says.
    points: Vec<PointId>,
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
        let Some(Draft { direction, patterns, points }) = draft(entry, outline, scripts, calls) else { continue };
        let (id, mut is_used) = (DirectionId::new(directions.len()), direction.step.is_some());
        for point in plot.ids().filter(|point| points.is_empty() || points.contains(point)) {
            let is_avoided = plot[point].aim == Aim::Avoid;
            // To name a point under `for` is to allow whatever the direction does.
            let is_allowed = !plot[point].is_players_own || direction.only_hints || !points.is_empty();
            for (precondition, call) in plot[point].preconditions.iter_mut().zip(&calls[point]) {
                let helps = patterns.iter().any(|pattern| pattern.helps(call, is_avoided, scripts));
                is_used |= helps;
                precondition
                    .remedies
                    .extend((is_allowed && (helps || direction.step.is_some() && !is_avoided)).then_some(id));
            }
        }
        directions.push(direction);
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

fn draft(entry: &Entry, outline: &Outline, scripts: &Scripts<'_>, calls: &Table<PointId, Vec<Call>>) -> Option<Draft> {
    let Scripts { names, report, .. } = scripts;
    let mut fields = Fields::of(&entry.value, "a direction", report);
    fields.allow(&["name", "when", "intrusiveness", "lasts", "cooldown", "uses", "then", "undo", "for", "after"]);
    let (names_deed, orders_deed) = (fields.flag("names_deed"), fields.flag("orders_deed"));
    let has_step = fields.get("step").is_some();
    let (step, (patterns, scope, fixed)) = match has_step {
        true => (
            Some(fields.one_of("step", &STEPS)?),
            (Vec::new(), step_scope(names_deed), vec![None; StepBindings::POINT]),
        ),
        false => (None, helped_kinds(&mut fields, scripts, calls)?),
    };
    if (names_deed && step != Some(DeedKind::Command)) || (orders_deed && step.is_none()) {
        let hint = "add `step: \"command\"` in place of `helps`";
        report.error_with(entry.key.span, "only a direction for a step of a way has a deed to name or to order", hint);
    }
    let then = if orders_deed { fields.get("then") } else { fields.require("then") };
    let effects = scripts.effects(then, &scope).unwrap_or(Expr::NOTHING);
    let next_deed = || scripts.add_text(Template { parts: vec![Part::NextDeed(Expr::Local(StepBindings::POINT))] });
    let direction = Direction {
        id: entry.key.value.clone(),
        name: fields.text("name").map_or_else(|| spaced(&entry.key.value), |name| scripts.words_of(name).value.clone()),
        origin: report.origin(entry.key.span),
        pattern: fixed,
        when: scripts.condition(fields.get("when"), &scope),
        intrusiveness: fields.require("intrusiveness").and_then(|it| it.number(0.0..=1.0, report)).unwrap_or_default(),
        lasts: fields.time("lasts").unwrap_or(LASTS),
        cooldown: fields.time("cooldown").unwrap_or_default(),
        uses: fields.whole_number("uses", 0.0..=1e9).map(|uses| uses as u32),
        undo: scripts.effects(fields.get("undo"), &scope),
        step,
        deed_text: names_deed.then(next_deed),
        orders_deed,
        after: fields.text("after").and_then(|name| intrusiveness_of(name, outline, scripts)).unwrap_or_default(),
        only_hints: !orders_deed && only_hints(&effects, scripts),
        only_lures: !orders_deed && has_only(&effects, |effect| is_a_lure(effect, scripts)),
        is_standard: fields.get("intrusiveness").is_some_and(|it| report.is_standard(it.span))
            || report.is_standard(entry.key.span),
        effects,
    };
    Some(Draft { direction, patterns, points: names.points.read_all(fields.items("for"), report) })
}

/// The kinds of precondition under `helps`, the names that they bring into scope, and the values that they fix.
fn helped_kinds(
    fields: &mut Fields<'_>,
    scripts: &Scripts<'_>,
    calls: &Table<PointId, Vec<Call>>,
) -> Option<(Vec<Pattern>, Scope, Vec<Option<Value>>)> {
    let helps = fields.require("helps")?;
    let patterns: Vec<_> = helps.items().iter().map(|node| pattern(node, scripts, calls)).collect::<Option<_>>()?;
    let first = patterns.first().filter(|first| {
        patterns.iter().all(|other| other.arguments == first.arguments && other.call.types == first.call.types)
    });
    let Some(first) = first else {
        scripts.report.error(helps.span, "list one or more conditions, all with the same arguments");
        return None;
    };
    let locals: Vec<_> = (first.arguments.iter().zip(&first.fixed).zip(&first.call.types))
        .map(|((name, fixed), &of_type)| (if fixed.is_some() { "" } else { name.as_str() }, of_type))
        .collect();
    if !scripts.report.is_standard(helps.span) {
        locals.iter().for_each(|&(name, of_type)| warn_if_misspelt(name, of_type, helps, fields, scripts));
    }
    let (scope, fixed) = (Scope::of(&locals), first.fixed.clone());
    Some((patterns, scope, fixed))
}

/// A new name that nothing reads, and that is nearly one of the story's, was probably meant to be that one.
fn warn_if_misspelt(name: &str, of_type: Type, helps: &Node, fields: &mut Fields<'_>, scripts: &Scripts<'_>) {
    /// Shorter names, such as `who` and `x`, are near to too many others.
    const SHORTEST: usize = 4;
    const USUAL: [&str; 7] = ["place", "other", "object", "fact", "deed", "thing", "item"];
    let Scripts { names, report, .. } = scripts;
    let words = |text: &Text| text.value.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name);
    let is_read = ["when", "then", "undo"]
        .into_iter()
        .any(|field| fields.items(field).iter().any(|node| matches!(&node.shape, Shape::Text(text) if words(text))));
    let known: Vec<_> = match of_type {
        _ if is_read || name.chars().count() < SHORTEST || USUAL.contains(&name) => return,
        Type::Entity(_) => names.entities.names().collect(),
        Type::Fact => names.facts.names().collect(),
        Type::Action => names.actions.names().collect(),
        _ => return,
    };
    if let Some(hint) = did_you_mean(name, known) {
        report.warn(helps.span, format!("nothing is called `{name}`, so here it matches anything"), hint);
    }
}

/// The names that a direction for a step can read, in the order of [`StepBindings`].
fn step_scope(names_deed: bool) -> Scope {
    let (who, any) = (Type::Entity(Kind::CHARACTER), Type::Entity(Kind::ENTITY));
    let deed = if names_deed { "deed" } else { "" };
    Scope::of(&[
        ("who", who),
        ("object", any),
        ("helper", who),
        ("turn", Type::Number),
        ("is_fetch", Type::Truth),
        (deed, Type::Text),
        ("", Type::Point),
    ])
}

fn intrusiveness_of(name: &Text, outline: &Outline, scripts: &Scripts<'_>) -> Option<f64> {
    let index = outline.directions.find(name, "direction", scripts.report)?;
    match outline.directions.iter().nth(index)?.value.peek("intrusiveness")?.shape {
        Shape::Number(intrusiveness) => Some(intrusiveness),
        _ => None,
    }
}

/// Whether some effects only show words.
fn only_hints(effects: &Expr, scripts: &Scripts<'_>) -> bool {
    has_only(effects, |effect| {
        matches!(effect.change, Change::Entice | Change::Tell | Change::Narrate | Change::Show | Change::Locate)
            && !is_a_lure(effect, scripts)
    })
}

/// Whether an effect entices with no words, which is a way to move a character.
fn is_a_lure(effect: &Effect, scripts: &Scripts<'_>) -> bool {
    effect.change == Change::Entice
        && matches!(effect.arguments.last(), Some(Expr::Constant(text)) if scripts.is_blank(text.id()))
}

/// Whether a script has effects, and they all pass a test.
fn has_only(script: &Expr, test: impl Fn(&Effect) -> bool) -> bool {
    let effects = script.effects();
    !effects.is_empty() && effects.into_iter().all(test)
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
            Form::Name(name) => {
                scripts.names.note_constant(name, of_type, argument.span, scripts.report);
                (name.clone(), scripts.names.constant(name, of_type), of_type)
            }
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
