//! Bodies that the host owns. Their minds run as usual, but a walk, a line or an action lasts until the host says that
//! it is finished. A forecast knows nothing of this, and simulates every body.

use callboard_engine::{Audience, Locals, Scene, World};
use callboard_model::{
    BindingSlots, Body, CellId, CharacterId, EntityId, EventKind, Frame, Leaf, Progress, Property, Request, Setback,
    Speech, Task, Ticks, Vector, events, tasks,
};
use serde::{Deserialize, Serialize};

use crate::body::{Destination, is_within, walk_of};
use crate::speech::{self, prompting_frame};

/// A walk toward something is asked for afresh when that has moved this far, in metres.
const DRIFT: f64 = 1.5;

/// Which bodies the host owns, and what is asked of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Handover {
    owned: Vec<CharacterId>,
    open: Vec<OpenRequest>,
    /// How many requests have been made, which is the latest one's id.
    made: u64,
}

/// A request that has not been finished or cancelled.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct OpenRequest {
    request: Request,
    who: CharacterId,
    work: Work,
}

/// What a request stands for in the state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Work {
    /// The host's answer waits here for the next step, in which bodies move.
    Walk {
        cell: CellId,
        target: Option<EntityId>,
        answer: Option<bool>,
    },
    Line(Speech),
    /// The action in this frame, which began then.
    Action {
        at: usize,
        started: Ticks,
    },
}

impl Handover {
    #[inline]
    pub fn owns(&self, who: CharacterId) -> bool {
        self.owned.contains(&who)
    }

    pub fn set_owned(&mut self, who: CharacterId, is_owned: bool) {
        self.owned.retain(|&other| other != who);
        self.owned.extend(is_owned.then_some(who));
    }

    /// Those that await an answer, oldest first.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        self.open.iter().filter(|open| !open.is_answered()).map(|open| &open.request)
    }

    pub fn has_made(&self, id: u64) -> bool {
        (1..=self.made).contains(&id)
    }

    pub fn forget_requests(&mut self) {
        self.open.clear();
    }

    /// Takes the host's answer. One that crossed with a cancellation is ignored.
    pub fn finish(&mut self, world: &mut World<'_>, id: u64, is_done: bool) {
        let Some(index) = self.open.iter().position(|open| open.request.id == id && !open.is_answered()) else {
            return;
        };
        let who = self.open[index].who;
        let now = world.state.now;
        match &mut self.open[index].work {
            Work::Walk { answer, .. } => return *answer = Some(is_done),
            Work::Line(speech) => {
                let frame = prompting_frame(world, speech.prompter);
                frame.due = now;
                frame.setback = (!is_done).then_some(Setback::Refused);
                world.state.bodies[who].speech = Some(Speech { ends: now, ..*speech });
                if !is_done {
                    speech::cut(world, who);
                }
            }
            Work::Action { at, .. } => {
                let frame = &mut world.state.frames.row_mut(who)[*at];
                frame.due = now;
                frame.setback = (!is_done).then_some(Setback::Refused);
            }
        }
        world.wake(who);
        self.open.remove(index);
    }

    /// Keeps the lines and actions that the host has in hand from ending by the clock.
    #[inline]
    pub(crate) fn hold(&mut self, world: &mut World<'_>) {
        let soon = world.state.now + Ticks(1);
        for open in &mut self.open {
            match &mut open.work {
                Work::Line(speech) if speech.ends < soon => {
                    prompting_frame(world, speech.prompter).due = soon;
                    speech.ends = soon;
                    world.state.bodies[open.who].speech = Some(*speech);
                }
                Work::Action { at, .. } => {
                    let frame = &mut world.state.frames.row_mut(open.who)[*at];
                    frame.due = frame.due.max(soon);
                }
                _ => {}
            }
        }
    }

    /// How an owned body is getting on with its walk.
    pub(crate) fn progress(&mut self, world: &mut World<'_>, who: CharacterId, to: Option<Destination>) -> Progress {
        let answered = self.open.extract_if(.., |open| open.who == who && open.is_answered()).next();
        let Some(destination) = to else { return Progress::Still };
        match answered.map(|open| open.work) {
            _ if !world.scene().is_present(who.entity()) => Progress::Blocked,
            Some(Work::Walk { answer: Some(false), .. }) => {
                world.state.bodies[who].unreached = None;
                Progress::Blocked
            }
            Some(Work::Walk { cell, .. }) => {
                // A host that does not track is taken at its word.
                let reach = destination.near.map_or(0.0, |(_, within)| within) + DRIFT;
                if world.state.places[who.entity()].position.distance(world.story.map.centre(cell)) > reach {
                    let footing = world.scene().footing_near(who, cell);
                    world.put_at(who.entity(), footing, world.story.map.centre(footing));
                }
                Progress::Arrived
            }
            _ => {
                guess_route(world, who, destination.cell);
                Progress::Walking
            }
        }
    }

    /// Cancels what minds no longer want, and asks for what they have begun to.
    pub fn update_requests(&mut self, world: &mut World<'_>) {
        if self.owned.is_empty() && self.open.is_empty() {
            return;
        }
        let scene = world.scene();
        let is_playing = world.state.ending.is_none();
        let owned = self.owned.iter().filter(|_| is_playing);
        let mut wanted: Vec<_> =
            owned.flat_map(|&who| wants(scene, who).map(move |(work, task)| (who, work, task))).collect();
        let stale = self.open.extract_if(.., |open| {
            let same = wanted.iter().position(|&(who, work, _)| who == open.who && open.work.serves(work, scene));
            same.map(|index| wanted.remove(index)).is_none()
        });
        for OpenRequest { request, .. } in stale.filter(|open| !open.is_answered()).collect::<Vec<_>>() {
            world.emit(Audience::Nobody, |_| events::Cancel { request: request.id, who: request.who });
        }
        for (who, work, task) in wanted {
            self.made += 1;
            let request = Request::new(self.made, world.story.id_of(who.entity()), task);
            world.emit(Audience::Nobody, |_| EventKind::Request(request.clone()));
            self.open.push(OpenRequest { request, who, work });
        }
    }

    /// Whether what it indexes exists, which in a forged save it need not.
    pub fn is_sound(&self, story: &callboard_model::Story) -> bool {
        let Self { owned, open, made } = self;
        let is_sound = |open: &OpenRequest| match open.work {
            Work::Walk { .. } => true,
            Work::Line(speech) => speech.is_sound(story),
            Work::Action { at, .. } => at < story.frames,
        };
        owned.len() <= story.characters.len() && *made < u64::MAX / 2 && open.iter().all(is_sound)
    }
}

/// Gives an owned body the route that it is probably taking, so that the director can tell what it is walking into.
fn guess_route(world: &mut World<'_>, who: CharacterId, goal: CellId) {
    if world.is_time_for(Ticks::SECOND)
        && let Some((route, _)) = world.scene().route(who, goal, None)
    {
        world.state.bodies[who].route = route;
    }
}

impl OpenRequest {
    fn is_answered(&self) -> bool {
        matches!(self.work, Work::Walk { answer: Some(_), .. })
    }
}

impl Work {
    /// Whether a request for this will do for what is wanted now.
    fn serves(self, wanted: Self, scene: Scene<'_>) -> bool {
        let (Self::Walk { cell, target, .. }, Self::Walk { cell: now_at, target: now_for, .. }) = (self, wanted) else {
            return self == wanted;
        };
        let map = &scene.story.map;
        target == now_for
            && (cell == now_at || (target.is_some() && map.centre(cell).distance(map.centre(now_at)) < DRIFT))
    }
}

/// All that a character's mind has under way for its body.
fn wants(scene: Scene<'_>, who: CharacterId) -> impl Iterator<Item = (Work, Task)> {
    let frames = scene.state.frames.row(who).iter().enumerate();
    let actions = frames.filter_map(move |(at, frame)| action(scene, at, frame));
    walk(scene, who).into_iter().chain(line(scene, who)).chain(actions)
}

fn walk(scene: Scene<'_>, who: CharacterId) -> Option<(Work, Task)> {
    let Destination { cell, near, pace, .. } = walk_of(scene, who).filter(|_| scene.is_present(who.entity()))?;
    if near.is_some_and(|(target, within)| is_within(scene, who, target, within)) {
        return None;
    }
    let Vector { x, y, z } = scene.story.map.centre(cell);
    let target = near.map(|(target, _)| target);
    let within = near.map_or(0.0, |(_, within)| within);
    let speed = scene.number(who.entity(), Property::SPEED) * pace;
    let task = tasks::Move { x, y, z, within, target: target.map(|target| scene.story.id_of(target)), speed };
    Some((Work::Walk { cell, target, answer: None }, task.into()))
}

fn line(scene: Scene<'_>, who: CharacterId) -> Option<(Work, Task)> {
    let speech = scene.state.bodies[who].speech.filter(|speech| speech.ends > scene.state.now)?;
    let line = &scene.story.lines[speech.line];
    let wording = &line.wordings[speech.wording];
    let text = scene.render(wording.text, &mut Locals::of(&scene.people_of(who, &speech)));

    let task = tasks::Say {
        line: line.id.clone(),
        asset: wording.asset_for(who, &text),
        text,
        to: speech.to.map(|to| scene.story.id_of(to)),
        seconds: wording.time_for(who).seconds(),
    };
    Some((Work::Line(speech), task.into()))
}

fn action(scene: Scene<'_>, at: usize, frame: &Frame) -> Option<(Work, Task)> {
    let Body::Leaf(Leaf::Perform(id)) = scene.story.options[frame.option?].body else { return None };
    let action = Some(&scene.story.actions[id]).filter(|_| frame.begun && frame.due > scene.state.now)?;
    let target =
        scene.entity(frame.bindings.target()).filter(|_| action.targeted).map(|target| scene.story.id_of(target));
    let task = tasks::Act { action: action.id.clone(), target, seconds: (frame.due - scene.state.now).seconds() };
    Some((Work::Action { at, started: frame.started }, task.into()))
}
