//! Plot points and their roles.

use callboard_model::{
    Aim, BINDING_LIMIT, Binary, CandidateWork, Expr, Id, PlotPoint, PointId, Precondition, Query, Role, RoleId, Table,
    Type, stream_key,
};

use super::{declare, graph};
use crate::diagnostic::Report;
use crate::names::{Names, RoleName};
use crate::read::{Entry, Fields, Node, Outline, Text};
use crate::script::{Form, Scope, Scripts, Syntax, parameters_of};

const AIMS: [(&str, Aim); 3] = [("seek", Aim::Seek), ("allow", Aim::Allow), ("avoid", Aim::Avoid)];
/// The most ways of casting that one point may have, since each is tried on every tick.
const CASTS_LIMIT: usize = 100_000;

/// The kind of a precondition, by which directions are matched to it.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// The function that it calls or, if it is not one call, its bare text.
    pub name: String,
    pub is_negated: bool,
    pub types: Vec<Type>,
}

/// A condition's kind (without its types), and its arguments.
pub fn kind_of<'s>(syntax: &'s Syntax, text: &Text) -> (Call, Vec<&'s Syntax>) {
    let (is_negated, inner) = if let Form::Not(inner) = &syntax.form { (true, &**inner) } else { (false, syntax) };
    let (name, is_negated, arguments) = match (&inner.form, identity(inner)) {
        (Form::Call(name, arguments), _) if arguments.len() <= BINDING_LIMIT => {
            (name.clone(), is_negated, arguments.iter().collect())
        }
        (_, Some((name, is_equal, arguments))) => (name.to_owned(), is_negated == is_equal, arguments),
        _ => (bare_text(text, is_negated), is_negated, Vec::new()),
    };
    (Call { name, is_negated, types: Vec::new() }, arguments)
}

/// A comparison such as `holder(key) == player`, of a name with a built-in function of names that gives an entity.
/// Gives the function, whether the two are to be equal, and its arguments followed by that name.
fn identity(syntax: &Syntax) -> Option<(&str, bool, Vec<&Syntax>)> {
    const FUNCTIONS: [&str; 3] = ["holder", "room_of", "last_seen"];
    let Form::Binary(operation @ (Binary::Equal | Binary::Unequal), sides) = &syntax.form else { return None };
    let [call, other] =
        if let Form::Call(..) = sides[0].form { [&sides[0], &sides[1]] } else { [&sides[1], &sides[0]] };
    let Form::Call(name, arguments) = &call.form else { return None };
    let arguments: Vec<_> = arguments.iter().chain([other]).collect();
    let is_plain = FUNCTIONS.contains(&name.as_str()) && arguments.iter().all(|it| matches!(it.form, Form::Name(_)));
    is_plain.then_some((name, *operation == Binary::Equal, arguments))
}

/// A condition without its spaces, its `!` if it `is_negated`, and the brackets round either.
fn bare_text(text: &Text, is_negated: bool) -> String {
    let compact: String = text.value.split_whitespace().collect();
    let whole = unbracketed(&compact);
    whole.strip_prefix('!').filter(|_| is_negated).map_or(whole, unbracketed).to_owned()
}

fn unbracketed(mut text: &str) -> &str {
    // The outermost brackets of `(a)+(b)` are not a pair.
    let is_balanced = |inside: &&str| {
        let mut brackets = inside.matches(['(', ')']);
        brackets.try_fold(0_usize, |depth, it| if it == "(" { Some(depth + 1) } else { depth.checked_sub(1) }).is_some()
    };
    while let Some(inside) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).filter(is_balanced) {
        text = inside;
    }
    text
}

pub fn roles(outline: &Outline, scripts: &Scripts<'_>) -> Table<RoleId, Role> {
    let role = |(entry, (_, _, name)): (&Entry, (RoleId, &str, &RoleName))| {
        let mut fields = Fields::of(&entry.value, "a role", scripts.report);
        fields.require("kind");
        fields.allow(&["secret"]);
        Role {
            id: entry.key.value.clone(),
            kind: name.kind,
            when: scripts.condition(fields.get("when"), &Scope::default()),
            prefer: scripts.number(fields.get("prefer"), &Scope::default()),
            secret: name.secret,
        }
    };
    declare::role_entries(outline, scripts.report).zip(scripts.names.roles.iter()).map(role).collect()
}

/// Gives the points, and the kind of each one's preconditions.
pub fn points(outline: &Outline, scripts: &Scripts<'_>) -> (Table<PointId, PlotPoint>, Table<PointId, Vec<Call>>) {
    let (points, calls): (Vec<_>, Vec<_>) = outline.plot.iter().map(|entry| point(entry, scripts)).unzip();
    let mut points: Table<PointId, _> = points.into_iter().collect();
    for id in points.ids() {
        for other in points[id].excludes.clone() {
            points[other].excludes.push(id);
        }
    }
    check_order(&points, outline, scripts.report);
    (points, calls.into_iter().collect())
}

fn check_order(points: &Table<PointId, PlotPoint>, outline: &Outline, report: &Report) {
    let point = |index: usize| &points[PointId::new(index)];
    let predecessors = |index| point(index).after.iter().chain(&point(index).after_any).map(|id| id.index()).collect();
    for cycle in graph::order(points.len(), predecessors).cycles {
        let span = outline.plot.get(&point(cycle[0]).id).map_or(outline.span, |entry| entry.key.span);
        let path = graph::path(&cycle, |index| Some(&point(index).id));
        report.error(span, format!("these plot points each wait for the next: {path}"));
    }
}

fn point(entry: &Entry, scripts: &Scripts<'_>) -> (PlotPoint, Vec<Call>) {
    let (Scripts { names, report, .. }, scope) = (scripts, Scope::default());
    let mut fields = Fields::of(&entry.value, "a plot point", report);
    check_unaided(&mut fields, report);
    let (mut preconditions, calls): (Vec<_>, _) =
        fields.items("when").iter().filter_map(|node| precondition(node, scripts)).unzip();
    let declared: Vec<_> = fields.entries("roles").iter().filter_map(|role| names.roles.get(&role.key.value)).collect();
    let roles = order_roles(&declared, &mut preconditions);
    if roles.len() > PlotPoint::ROLE_LIMIT || count_casts(&declared, names) > CASTS_LIMIT {
        let hint = format!("use at most {} roles, of narrow kinds", PlotPoint::ROLE_LIMIT);
        report.error_with(entry.key.span, "this plot point can be cast in too many ways", hint);
    }
    let point = PlotPoint {
        id: entry.key.value.clone(),
        origin: report.origin(entry.key.span),
        after: names.points.read_all(fields.items("after"), report),
        after_any: names.points.read_all(fields.items("after_any"), report),
        excludes: names.points.read_all(fields.items("excludes"), report),
        aim: fields.one_of("aim", &AIMS).unwrap_or_default(),
        roles,
        is_random: preconditions.iter().any(|precondition| precondition.test.is_random()),
        preconditions,
        casting_work: CandidateWork::default(),
        not_before: fields.time("not_before").unwrap_or_default(),
        within: fields.time("within"),
        cues: scripts.effects(fields.get("then"), &scope),
        audience: fields
            .items("audience")
            .iter()
            .filter_map(|who| scripts.value(who, crate::script::WHO, &scope))
            .collect(),
        fallback: scripts.effects(fields.get("otherwise"), &scope),
        ending: fields.flag("ending"),
        keeps_secrets: fields.flag("keeps_secrets"),
        is_players_own: fields.flag("players_own"),
        hint: scripts.template(fields.get("hint"), &scope),
    };
    if point.within.is_some_and(|within| within < point.not_before) {
        report.error(entry.key.span, "this plot point's deadline comes before its `not_before`");
    }
    if point.fallback.is_some() && point.within.is_none() {
        report.error(entry.key.span, "`otherwise` is for a missed deadline, but this plot point has no `within`");
    }
    if point.keeps_secrets && !point.ending {
        report.error(entry.key.span, "`keeps_secrets` is for a curtain call, but this plot point is no `ending`");
    }
    (point, calls)
}

fn check_unaided(fields: &mut Fields<'_>, report: &Report) {
    let written: Vec<_> = fields.texts("when").into_iter().map(|text| text.value.trim()).collect();
    for text in fields.texts("unaided").into_iter().filter(|text| !written.contains(&text.value.trim())) {
        report.error_with(text.span, "this is not one of the point's preconditions", "write it as in `when`");
    }
}

/// In how many ways some roles could be filled, going by their kinds alone.
fn count_casts(roles: &[RoleId], names: &Names) -> usize {
    roles.iter().map(|&role| names.members(names.roles[role].kind).count()).fold(1, usize::saturating_mul)
}

/// The roles that a point shares with others, then its own. Notes how many each precondition needs.
fn order_roles(declared: &[RoleId], preconditions: &mut [Precondition]) -> Vec<RoleId> {
    let read_by = |precondition: &Precondition| {
        let mut read = Vec::new();
        precondition.test.walk(&mut |part| read.extend(if let Expr::Role(role) = part { Some(*role) } else { None }));
        read
    };
    let mut roles: Vec<_> = preconditions.iter().flat_map(read_by).filter(|role| !declared.contains(role)).collect();
    roles.sort_unstable();
    roles.dedup();
    roles.extend(declared);
    for precondition in preconditions {
        let read = read_by(precondition);
        precondition.roles_needed = roles.iter().rposition(|role| read.contains(role)).map_or(0, |last| last + 1);
    }
    roles
}

fn precondition(node: &Node, scripts: &Scripts<'_>) -> Option<(Precondition, Call)> {
    let text = node.text(scripts.report)?;
    let (syntax, mut lowering) = (scripts.parse(text)?, scripts.lowering(&Scope::default()));
    let test = lowering.expect(&syntax, Type::Truth)?;
    let (mut call, written) = kind_of(&syntax, text);
    let argument = |(index, argument)| lowering.infer(argument, parameters_of(&call.name).get(index).copied());
    let (arguments, types): (Vec<_>, Vec<_>) = written.into_iter().enumerate().map(argument).collect::<Option<_>>()?;
    call.types = types;
    let precondition = Precondition {
        text: text.value.trim().to_owned(),
        origin: scripts.report.origin(text.span),
        test,
        roles_needed: 0,
        entity_arguments: (0..arguments.len()).filter(|&index| matches!(call.types[index], Type::Entity(_))).collect(),
        journey: journey(&call, &arguments),
        arguments,
        remedies: Vec::new(),
    };
    Some((precondition, call))
}

/// Who must go where for a precondition to hold, if it is of a kind that says.
fn journey(call: &Call, arguments: &[Expr]) -> Option<[Expr; 2]> {
    let target = match (call.name.as_str(), arguments) {
        _ if call.is_negated => return None,
        ("at" | "near" | "sees" | "hears", [_, target, ..]) | ("just_did", [_, _, target]) => target.clone(),
        ("knows", [_, fact]) if call.types[1] == Type::Fact => Expr::Query(Query::Revealer, vec![fact.clone()]),
        _ => return None,
    };
    Some([arguments[0].clone(), target])
}

/// Works out what it costs to try a candidate for each point's roles: at worst, all that the point and its roles ask.
pub fn price_casting(plot: &mut Table<PointId, PlotPoint>, roles: &Table<RoleId, Role>) {
    for point in plot.iter_mut() {
        let of_roles = point.roles.iter().flat_map(|&id| roles[id].when.iter().chain(&roles[id].prefer));
        let cost = Expr::cost_of(point.preconditions.iter().map(|precondition| &precondition.test).chain(of_roles));
        point.casting_work = CandidateWork { key: stream_key(&point.id), cost };
    }
}
