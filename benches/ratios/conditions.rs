//! The preconditions of the built-in stories' plots: lowered, and as Rhai's precompiled trees.
//!
//! Rhai reads properties straight from the state, and its questions go straight to the code that answers ours. So only
//! the evaluation differs.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::sync::Arc;

use callboard_engine::{Locals, Workspace};
use callboard_model::{EntityId, Expr, Kind, Query, State, Story, Type, Value};
use rhai::{AST, Array, Dynamic, Engine, Module};

use crate::race;
use crate::support::{built_in, moments, repository};

const REPEATS: usize = 2_000;

/// Something that the story names, as Rhai holds it.
#[derive(Clone, Copy, PartialEq)]
struct Named(Value);

type Moment = Arc<(Arc<Story>, State)>;

pub fn against_rhai() -> f64 {
    let (mut lowered, mut interpreted, mut count, mut left_out) = (0.0, 0.0, 0, 0);
    for name in callboard::built_in_stories() {
        let story = built_in(&name);
        for state in moments(&story, 3, 400) {
            let moment = Arc::new((story.clone(), state));
            let (engine, workspace) = (engine(&name, &moment), Workspace::default());

            // Some use what only our compiler understands, such as a time of day given as text.
            let all = story.plot.iter().flat_map(|point| &point.preconditions);
            let all = all.map(|it| (it, engine.compile(&it.text).expect("it is Rhai")));
            let (both, ours_alone): (Vec<_>, Vec<_>) = all.partition(|(_, tree)| engine.eval_ast::<bool>(tree).is_ok());
            let (conditions, trees): (Vec<_>, Vec<AST>) = both.into_iter().unzip();
            left_out += ours_alone.len();
            let (locals, scope) = (&mut Locals::of(&[]), &mut rhai::Scope::new());
            let mut ours = |truths: &mut Vec<bool>| {
                let scene = workspace.scene(&story, &moment.1);
                truths.extend(conditions.iter().map(|it| scene.holds(&it.test, locals)));
            };
            let mut run = |tree: &AST| {
                engine.eval_ast_with_scope::<bool>(scope, tree).unwrap_or_else(|error| panic!("{name}: {error}"))
            };
            let mut theirs = |truths: &mut Vec<bool>| truths.extend(trees.iter().map(&mut run));
            let (ours, theirs) = race(3, || repeated(&mut ours), || repeated(&mut theirs));
            assert_eq!(ours.0, theirs.0, "{name}");
            (lowered, interpreted, count) =
                (lowered + ours.1, interpreted + theirs.1, count + conditions.len() * REPEATS);
        }
    }
    eprintln!(
        "a condition: {:.0} ns lowered, {:.0} ns in Rhai ({} compared, {left_out} that Rhai cannot run)",
        lowered / count as f64 * 1e9,
        interpreted / count as f64 * 1e9,
        count / REPEATS
    );
    interpreted / lowered
}

fn repeated(evaluate: &mut impl FnMut(&mut Vec<bool>)) -> Vec<bool> {
    let mut truths = Vec::new();
    for _ in 0..REPEATS {
        truths.clear();
        evaluate(std::hint::black_box(&mut truths));
    }
    truths
}

/// An engine that knows a story's names and functions, at one moment.
fn engine(name: &str, moment: &Moment) -> Engine {
    let (mut engine, story) = (Engine::new(), &moment.0);
    engine
        .set_max_expr_depths(0, 0)
        .register_fn("==", |a: Named, b: Named| a == b)
        .register_fn("!=", |a: Named, b: Named| a != b);
    for (id, property) in story.properties.entries() {
        let (moment, of_type, blank) = (moment.clone(), property.of_type, property.blank());
        engine.register_get(property.id.clone(), move |owner: &mut Named| {
            let owner: Option<EntityId> = owner.0.id_within(moment.0.entities.len());
            dynamic(owner.map_or(blank, |owner| moment.1.values[(owner, id)]), of_type)
        });
    }
    let mut asked = BTreeSet::new();
    let mut note = |part: &Expr| {
        if let Expr::Query(query, arguments) = part
            && asked.insert((*query as usize, arguments.len()))
        {
            register(&mut engine, moment, *query, arguments.len());
        }
    };
    story.plot.iter().flat_map(|point| &point.preconditions).for_each(|it| it.test.walk(&mut note));
    engine.register_global_module(names(moment).into());
    let folders = [repository().join("compiler/std"), repository().join("stories").join(name)];
    for file in folders.iter().flat_map(|folder| std::fs::read_dir(folder).expect("the repository is here")).flatten() {
        if file.path().extension().is_some_and(|extension| extension == "rhai") {
            let functions = engine.compile_file(file.path()).expect("it is Rhai");
            engine.register_global_module(functions.shared_lib().clone());
        }
    }
    engine
}

fn register(engine: &mut Engine, moment: &Moment, query: Query, count: usize) {
    let Some((name, result)) = callboard_compiler::question(query) else { return };
    thread_local!(static WORKSPACE: Workspace = Workspace::default());
    let moment = moment.clone();
    // Only `near` takes a number.
    let types: Vec<_> =
        (0..count).map(|index| if index == 2 { TypeId::of::<Dynamic>() } else { TypeId::of::<Named>() }).collect();
    engine.register_raw_fn(name, types, move |_, arguments| {
        let mut values = [Value::NOBODY; 3];
        for (value, argument) in values.iter_mut().zip(arguments) {
            let number = || Value(argument.as_float().or(argument.as_int().map(|whole| whole as f64)).unwrap_or(-1.0));
            *value = argument.read_lock::<Named>().map_or_else(number, |named| named.0);
        }
        let [first, second, third] = values;
        let answer = WORKSPACE.with(|it| it.scene(&moment.0, &moment.1).answer(query, first, second, third));
        Ok(dynamic(answer, result))
    });
}

fn dynamic(value: Value, of_type: Type) -> Dynamic {
    match of_type {
        Type::Truth => value.is_true().into(),
        Type::Number => value.0.into(),
        _ => Dynamic::from(Named(value)),
    }
}

/// Where two things share a name, the later here wins.
fn names(moment: &Moment) -> Module {
    let ((story, state), mut module) = (&**moment, Module::new());
    let named = |value| Dynamic::from(Named(value));
    let members = |kind: &Kind| kind.members.iter().map(|&id| named(Value::of(id))).collect::<Array>().into();
    let all = (story.kinds.iter().map(|kind| (kind.id.as_str(), members(kind))))
        .chain(story.plot.entries().map(|(id, it)| (it.id.as_str(), named(Value::of(id)))))
        .chain(story.signals.entries().map(|(id, it)| (it.as_str(), named(Value::of(id)))))
        .chain(story.operators.iter().filter_map(|&id| Some((story.options[id].id.as_deref()?, named(Value::of(id))))))
        .chain(story.actions.entries().map(|(id, it)| (it.id.as_str(), named(Value::of(id)))))
        .chain(story.facts.entries().map(|(id, it)| (it.id.as_str(), named(Value::of(id)))))
        .chain(story.entities.entries().map(|(id, it)| (it.id.as_str(), named(Value::of(id)))))
        .chain(story.roles.entries().map(|(id, it)| (it.id.as_str(), named(Value::of_any(state.cast[id].holder)))))
        .chain(story.variables.entries().map(|(id, it)| (it.id.as_str(), dynamic(state.variables[id], it.of_type))))
        .chain([("nobody", named(Value::NOBODY)), ("player", named(Value::of_any(story.players.first().copied())))]);
    for (name, value) in all {
        module.set_var(name, value);
    }
    module
}
