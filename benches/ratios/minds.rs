//! A reactive tree of 38 nodes, which is chosen through afresh on every tick: as a mind, and in `bonsai-bt`.
//!
//! The root takes the first of five branches whose condition holds, and three of those take the first of three deeds.
//! Each condition adds two variables, so the mind has to evaluate it and cannot settle it by a precheck.

use bonsai_bt::{Action, BT, Behavior, Event, RUNNING, Select, Sequence, Status, UpdateArgs};
use callboard_agents::Company;
use callboard_compiler::Source;
use callboard_engine::{Detail, Dice, Purpose, Workspace, World, opening_state};
use callboard_model::{Attendance, Body, OptionSpec, Story, Value, VariableId};

use crate::race;
use crate::support::compile;

const TICKS: usize = 400_000;
const SENSES: usize = 10;
/// One sense changes this often, in ticks.
const CALM: usize = 5;

#[derive(Clone, Copy)]
enum Leaf {
    IsHigh(usize),
    Do(usize),
}

pub fn against_bonsai() -> f64 {
    let mut dice = Dice::new(1, Purpose::Choice, []);
    let changes: Vec<_> = (0..TICKS / CALM).map(|_| (dice.below(SENSES), dice.share())).collect();
    let story = story();
    let has_no_precheck = |option: &OptionSpec| match &option.body {
        Body::Reasoner(_, branches) => branches.iter().all(|branch| branch.precheck.is_none()),
        Body::Leaf(_) => true,
    };
    assert!(story.options.iter().all(has_no_precheck));
    let ((ours, our_time), (theirs, their_time)) = race(5, || mind(&story, &changes), || tree(&changes));
    assert_eq!(ours, theirs);
    eprintln!(
        "a tick: {:.0} ns as a mind, {:.0} ns in bonsai",
        our_time / TICKS as f64 * 1e9,
        their_time / TICKS as f64 * 1e9
    );
    their_time / our_time
}

fn story() -> std::sync::Arc<Story> {
    let guarded = |sense: usize, body: String| {
        format!(r#"(considerations: [When(holds: "sense_{sense} + bias > 0.7", otherwise: 0)], {body})"#)
    };
    let deed = |number: usize| format!(r#"begin: "deed = {number}", steps: "idle""#);
    let branch = |first: usize| {
        let [one, other] = [first + 1, first + 2].map(|sense| guarded(sense, deed(sense)));
        guarded(first, format!("first: [{one}, {other}, ({})]", deed(first)))
    };
    let branches = [branch(0), branch(3), branch(6), guarded(9, deed(9)), format!("({})", deed(SENSES))].join(", ");
    let senses: String = (0..SENSES).map(|sense| format!(r#""sense_{sense}": 0, "#)).collect();
    compile(&Source::Text(format!(
        r#"Story(format: 1, plan: "r", legend: {{"r": "here"}}, rooms: {{"here": ()}}, variables: {{{senses} "deed": 0, "bias": 0}},
        characters: {{"agent": (starts: "here", mind: (repeats: true, first: [{branches}]))}})"#
    )))
}

/// How many ticks are spent on each deed.
fn mind(story: &Story, changes: &[(usize, f64)]) -> [usize; SENSES + 1] {
    let (mut workspace, mut company, mut spent) = (Workspace::default(), Company::default(), [0; SENSES + 1]);
    let mut state = opening_state(story, 1, Attendance::Nobody, &mut workspace);
    let world = &mut World::new(story, &mut state, &mut workspace, Detail::Forecast);
    for &(sense, level) in changes {
        world.state.variables[VariableId::new(sense)] = Value(level);
        for _ in 0..CALM {
            world.advance_clock();
            world.wake_everyone();
            company.think(world);
            spent[world.state.variables[VariableId::new(SENSES)].0 as usize] += 1;
        }
    }
    spent
}

fn tree(changes: &[(usize, f64)]) -> [usize; SENSES + 1] {
    let guarded = |sense: usize, body: Behavior<Leaf>| Sequence(vec![Action(Leaf::IsHigh(sense)), body]).memory(false);
    let deed = |number: usize| Action(Leaf::Do(number));
    let branch = |first: usize| {
        let [one, other] = [first + 1, first + 2].map(|sense| guarded(sense, deed(sense)));
        guarded(first, Select(vec![one, other, deed(first)]).memory(false))
    };
    let root = Select(vec![branch(0), branch(3), branch(6), guarded(9, deed(9)), deed(SENSES)]).memory(false);
    let (mut tree, mut senses, mut spent) = (BT::new(root, ()), [0.0; SENSES], [0; SENSES + 1]);
    let bias = std::hint::black_box(0.0);
    let tick: Event = UpdateArgs { dt: 1.0 }.into();
    for &(sense, level) in changes {
        senses[sense] = level;
        for _ in 0..CALM {
            tree.tick(&tick, &mut |arguments, ()| match *arguments.action {
                Leaf::IsHigh(sense) => {
                    (if senses[sense] + bias > 0.7 { Status::Success } else { Status::Failure }, arguments.dt)
                }
                Leaf::Do(deed) => {
                    spent[deed] += 1;
                    RUNNING
                }
            });
        }
    }
    spent
}
