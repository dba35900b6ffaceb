//! How near a drama has come to an ending, which guides the search for a play that reaches it.

use std::collections::BTreeSet;

use callboard_engine::{Dice, Locals, Purpose, Scene};
use callboard_model::{Binary, Expr, PointId, PointStatus, Precondition, Ticks, Value};

use crate::Drama;

/// What a point counts for, out of 1, while its cues are played, and at most while it is open.
const CUEING: f64 = 0.95;
const OPEN: f64 = 0.9;
/// What a precondition counts for, out of 1, when whoever must meet it has come to the right room.
const IN_THE_ROOM: f64 = 0.3;

/// An ending, with every plot point that leads to it.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Goal {
    ending: PointId,
    points: BTreeSet<PointId>,
}

/// What to do next toward an ending.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq)]
pub enum NextStep {
    Act {
        who: String,
        act: callboard_model::Act,
    },
    Wait,
    /// No way was found.
    Unknown,
}

impl Goal {
    pub fn new(crate::Story(story, ..): &crate::Story, ending: &str) -> Option<Self> {
        let ending = story.plot.find(|point| point.id == ending)?;
        let (mut points, mut unseen) = (BTreeSet::new(), vec![ending]);
        while let Some(id) = unseen.pop() {
            if points.insert(id) {
                unseen.extend(story.plot[id].after.iter().chain(&story.plot[id].after_any));
            }
        }
        Some(Self { ending, points })
    }

    /// How many of its points have finished, with a part for each that is under way. None if it has been ruled out.
    pub fn progress(&self, drama: &Drama) -> Option<f64> {
        let scene = drama.scene();
        let share = |&id: &PointId| match scene.state.points[id].status {
            PointStatus::Done => 1.0,
            PointStatus::Cueing => CUEING,
            PointStatus::Open => OPEN * readiness(scene, id),
            _ => 0.0,
        };
        let has_begun = |id| matches!(scene.state.points[id].status, PointStatus::Cueing | PointStatus::Done);
        let is_forestalled = |id| id != self.ending && scene.story.plot[id].ending && has_begun(id);
        let is_lost =
            scene.state.points[self.ending].status == PointStatus::Closed || scene.story.plot.ids().any(is_forestalled);
        (!is_lost).then(|| self.points.iter().map(share).sum())
    }

    /// The first command on a way to the next point that leads to the ending.
    pub fn next_step(&self, drama: &Drama) -> NextStep {
        let (scene, Some(steps)) = (drama.scene(), drama.stage().way_toward(self.ending)) else {
            return NextStep::Unknown;
        };
        let next = steps.first().and_then(|step| step.deed.command());
        let Some(command) = next.or_else(|| any_choice_in_a_cue(scene)) else { return NextStep::Wait };
        let act = crate::players::acts::act_of(scene.story, &scene.walk_before(&command).unwrap_or(command));
        NextStep::Act { who: scene.story.id_of(command.player.entity()), act }
    }

    /// Whether the ending has happened, and its cues are being played.
    pub fn has_begun(&self, drama: &Drama) -> bool {
        drama.scene().state.points[self.ending].status == PointStatus::Cueing
    }

    /// Whether one of its points has a deadline to come, which a director or a fallback may answer.
    pub fn awaits_a_deadline(&self, drama: &Drama) -> bool {
        let Scene { story, state, .. } = drama.scene();
        self.points.iter().any(|&id| story.plot[id].deadline(&state.points[id]).is_some_and(|due| due > state.now))
    }

    /// The ids of whatever its open points mention, of those who had roles in the points just before them, and of
    /// the rooms where all these are.
    pub fn focus(&self, drama: &Drama) -> BTreeSet<String> {
        let (scene, mut entities) = (drama.scene(), Vec::new());
        let open = self.points.iter().filter(|&&id| scene.state.points[id].status == PointStatus::Open);
        for point in open.map(|&id| &scene.story.plot[id]) {
            let earlier = point.after.iter().chain(&point.after_any).flat_map(|&id| &scene.story.plot[id].roles);
            entities.extend(point.roles.iter().chain(earlier).map(|&role| scene.state.cast[role].holder));
            for precondition in &point.preconditions {
                let arguments = precondition.entity_arguments.iter().map(|&index| &precondition.arguments[index]);
                let mentioned = arguments.chain(precondition.journey.iter().flatten());
                entities.extend(mentioned.map(|it| scene.entity(scene.evaluate(it, &mut Locals::of(&[])))));
                precondition.test.walk(&mut |part| {
                    if let Expr::Property(owner, _) = part
                        && let Expr::Constant(value) = **owner
                    {
                        entities.push(scene.entity(value));
                    }
                });
            }
        }
        let room = |entity| scene.place(entity).room.map(|room| scene.story.room_entity(room));
        let with_rooms = entities.into_iter().flatten().flat_map(|entity| std::iter::once(entity).chain(room(entity)));
        with_rooms.map(|entity| scene.story.id_of(entity)).collect()
    }
}

/// A choice, by chance, in a dialogue that a scene of the plot is waiting for. No amount of waiting would end it.
fn any_choice_in_a_cue(scene: Scene<'_>) -> Option<callboard_model::PlayerCommand> {
    let dialogue = scene.state.dialogues.iter().find(|dialogue| dialogue.is_offering() && dialogue.cue.is_some())?;
    let weights: Vec<_> = dialogue.menu(scene.story).map(|(_, is_available)| f64::from(is_available)).collect();
    let dice = &mut Dice::new(scene.state.seed, Purpose::StandIn, [u64::from(scene.state.now.0)]);
    let choice = scene.story.yarn.menu_at(dialogue.at)[dice.by_weight(weights.into_iter())?];
    Some(callboard_model::PlayerCommand::new(dialogue.you?, scene.story.yarn.choices[choice].verb))
}

/// How nearly an open point's preconditions hold and its time has come, from 0 to 1.
fn readiness(scene: Scene<'_>, id: PointId) -> f64 {
    let point = &scene.story.plot[id];
    let waited = scene.state.points[id].opened.map_or(0.0, |opened| (scene.state.now - opened).seconds().0);
    let time = (point.not_before > Ticks::ZERO).then(|| (waited / point.not_before.seconds().0).min(1.0));
    let nearness = |precondition: &Precondition| {
        let locals = &mut Locals::of(&[]);
        let ends = precondition.journey.as_ref().map(|ends| scene.arguments(ends, locals).map(|end| scene.entity(end)));
        let has_arrived = matches!(ends, Some([Some(who), Some(target)]) if scene.is_at(who, target));
        closeness(scene, &precondition.test, locals).max(if has_arrived { IN_THE_ROOM } else { 0.0 })
    };
    mean(point.preconditions.iter().map(nearness).chain(time))
}

/// 1 if a condition holds, and otherwise less: the less, the further it is from holding.
fn closeness(scene: Scene<'_>, condition: &Expr, locals: &mut Locals) -> f64 {
    match condition {
        Expr::All(parts) => mean(parts.iter().map(|part| closeness(scene, part, locals))),
        Expr::Any(parts) => parts.iter().map(|part| closeness(scene, part, locals)).fold(0.0, f64::max),
        Expr::Block(statements) => statements.split_last().map_or(0.0, |(last, earlier)| {
            earlier.iter().for_each(|statement| _ = scene.evaluate(statement, locals));
            closeness(scene, last, locals)
        }),
        _ if scene.holds(condition, locals) => 1.0,
        Expr::Binary(Binary::Less | Binary::AtMost | Binary::Greater | Binary::AtLeast, sides) => {
            let [Value(left), Value(right)] = scene.arguments(&sides[..], locals);
            // The numbers may be shares or hundreds, so this falls slowly, and never to 0.
            Value(0.9 / (1.0 + (left - right).abs().sqrt() / 3.0)).finite().0
        }
        _ => 0.0,
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count > 0.0 { sum / count } else { 1.0 }
}
