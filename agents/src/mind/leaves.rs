//! The leaves of a mind: what it does at once, and what it waits on its body for.

use callboard_engine::{Audience, Detail, Locals};
use callboard_model::{
    ActionId, Awaited, BindingSlots, CellId, CharacterId, EntityId, LastAction, Leaf, Progress, RoomId, Seconds,
    Setback, Ticks, Trigger, Value, events,
};

use super::thinker::{Failure, OptionPath, Outcome, Thinker};
use crate::body::{has_no_way_to_go, is_within, turn_to};

/// On a map with more cells than this, every new goal costs much to route to. So in a future, whoever goes to a room goes
/// to the same place in it.
const HUGE_MAP: usize = 50_000;

impl Thinker<'_, '_> {
    #[inline]
    pub fn run_leaf(&mut self, at: usize, leaf: &Leaf, path: &OptionPath<'_>) -> Outcome {
        match leaf {
            _ if self.frame(at).setback.is_some() => self.meet_setback(at, leaf, path),
            // These are where a mind spends most of its time, and they need nothing in scope.
            Leaf::Idle => Outcome::Running,
            Leaf::Wait(_) | Leaf::Say { .. } if self.frame(at).begun => self.wait_out(at),
            _ => self.act(at, leaf, path),
        }
    }

    #[cold]
    fn meet_setback(&mut self, at: usize, leaf: &Leaf, path: &OptionPath<'_>) -> Outcome {
        let frame = self.frame_mut(at);
        match (frame.setback.take(), leaf) {
            (Some(Setback::Refused), _) => return Outcome::Failed(Failure::Refused),
            (Some(Setback::Offstage), _) => return Outcome::Failed(Failure::Offstage),
            (_, Leaf::Talk { .. }) => frame.cursor = frame.cursor.saturating_sub(1),
            (_, Leaf::Say { .. }) => frame.begun = false,
            (_, Leaf::Dialogue(_)) => self.repeat_dialogue_line(),
            // Gossip is for its listener, who may have heard it and have nothing more to learn.
            _ => {}
        }
        self.act(at, leaf, path)
    }

    #[inline(always)]
    fn act(&mut self, at: usize, leaf: &Leaf, path: &OptionPath<'_>) -> Outcome {
        let locals = &mut self.locals(at);
        let scene = self.world.scene();
        match leaf {
            Leaf::Idle | Leaf::LookAt(_) => Outcome::Running,
            Leaf::KeepDistance(_) | Leaf::KeepCohesion(_) | Leaf::KeepEquality | Leaf::ShareAttention => {
                Outcome::Running
            }
            Leaf::Fail => Outcome::Failed(Failure::GaveUp),
            Leaf::Effects(effects) => {
                self.world.run(effects, locals);
                Outcome::Done
            }
            Leaf::Wait(seconds) => {
                self.begin(at, Seconds(scene.evaluate(seconds, locals).0).ticks());
                self.wait_out(at)
            }
            Leaf::WaitUntil(condition) => done_if(scene.holds(condition, locals)),
            Leaf::Go { target, within, follows, .. } => {
                let target = scene.entity(scene.evaluate(target, locals));
                let within = scene.evaluate(within, locals);
                self.go(at, target, within.0, *follows, path)
            }
            Leaf::Face { target, keeps } => {
                if let Some(target) = scene.entity(scene.evaluate(target, locals)) {
                    turn_to(self.world, self.who, target);
                }
                done_if(!keeps)
            }
            Leaf::Say { line, to, about } => {
                let [line, to, about] = [line, to, about].map(|part| scene.evaluate(part, locals));
                self.say(at, Some(line.id()), [to, about], path)
            }
            Leaf::Gossip { to } => {
                let to = scene.evaluate(to, locals);
                let news = scene.character(to).and_then(|listener| scene.news(self.who, listener));
                self.say(at, news, [to, Value::NOBODY], path)
            }
            Leaf::Talk { partner, conversation } => {
                let conversation = scene.evaluate(conversation, locals).id();
                match scene.character(scene.evaluate(partner, locals)) {
                    Some(partner) => self.talk(at, partner, conversation, path),
                    None => Outcome::Failed(Failure::NoTarget),
                }
            }
            Leaf::Dialogue(leaf) => self.run_dialogue_leaf(at, leaf, path),
            Leaf::Perform(action) => self.perform(at, *action, locals),
        }
    }

    /// Ends whatever a leaf had under way.
    pub fn stop_leaf(&mut self, at: usize, leaf: &Leaf) {
        if !self.frame(at).begun {
            return;
        }
        match leaf {
            Leaf::Say { .. } | Leaf::Gossip { .. } => self.cut_own_line(at),
            Leaf::Talk { .. } if self.is_mid_line_or_action(at, leaf) => {
                self.cut_turn(at);
            }
            Leaf::Dialogue(_) => crate::speech::dialogue::withdraw(self.world, self.who),
            Leaf::Perform(action) => self.end_action(at, *action, true),
            _ => {}
        }
    }

    /// Whether a leaf is part of the way through a line or an action.
    pub fn is_mid_line_or_action(&self, at: usize, leaf: &Leaf) -> bool {
        if matches!(leaf, Leaf::Dialogue(_)) {
            return self.is_mid_dialogue();
        }
        let takes_time = matches!(leaf, Leaf::Say { .. } | Leaf::Gossip { .. } | Leaf::Talk { .. } | Leaf::Perform(_));
        takes_time && self.frame(at).begun && !self.world.has_come(self.frame(at).due)
    }

    /// Starts the clock of a leaf that takes a known time.
    pub fn begin(&mut self, at: usize, lasts: Ticks) {
        let due = self.world.state.now + lasts;
        let frame = self.frame_mut(at);
        frame.begun = true;
        frame.due = due;
    }

    /// Done once a timed leaf's time is up.
    pub fn wait_out(&self, at: usize) -> Outcome {
        done_if(self.world.has_come(self.frame(at).due))
    }

    fn go(
        &mut self,
        at: usize,
        target: Option<EntityId>,
        within: f64,
        follows: bool,
        path: &OptionPath<'_>,
    ) -> Outcome {
        let Some(target) = target.filter(|&target| self.world.scene().is_present(target)) else {
            return Outcome::Failed(Failure::NoTarget);
        };
        if !std::mem::replace(&mut self.frame_mut(at).begun, true) {
            let scene = self.world.scene();
            self.frame_mut(at).spot = match scene.story.as_room(target) {
                Some(room) => {
                    let spot = self.free_spot(room);
                    Some(self.world.scene().spot_by_the_door(self.who, room, spot).unwrap_or(spot))
                }
                None => scene.spot_beside(self.who, target).filter(|_| !is_within(scene, self.who, target, within)),
            };
            let body = &mut self.world.state.bodies[self.who];
            body.progress = Progress::Walking;
            body.route.abandon();
            // Live, such a walk is over in a tick. It must not cost a future a whole second.
            if self.world.detail == Detail::Forecast && has_no_way_to_go(self.world, self.who) {
                self.world.state.bodies[self.who].progress = Progress::Arrived;
            }
        }
        let is_there = self.frame(at).spot.is_none() && is_within(self.world.scene(), self.who, target, within);
        let body = &self.world.state.bodies[self.who];
        match body.progress {
            _ if body.bound_for.is_some() => Outcome::Running,
            _ if is_there => done_if(!follows),
            Progress::Blocked if self.is_only_out_of_reach_in_passing(target) => Outcome::Running,
            // Inside an option that repeats, a failure is not the end of the cue, and may let it try something else.
            Progress::Blocked if body.unreached.is_some() && !path.repeats() => self.wait_if_cued(Awaited::OpenWay),
            Progress::Blocked => Outcome::Failed(Failure::NoRoute),
            progress => done_if(progress == Progress::Arrived && !follows),
        }
    }

    /// Whether a walk has found no route because its target is on their way through somewhere that the walker does not
    /// fit, as a cat is in a cat flap.
    fn is_only_out_of_reach_in_passing(&self, target: EntityId) -> bool {
        let (scene, bodies) = (self.world.scene(), &self.world.state.bodies);
        let is_passing = scene.story.as_character(target).is_some_and(|it| bodies[it].progress == Progress::Walking);
        let does_not_fit = |cell| scene.with_walkable_map(self.who, |walkable| !walkable.can_stand(cell));
        is_passing && bodies[self.who].unreached.is_some_and(does_not_fit)
    }

    /// A random place to stand in a room: one that nobody else is in or heading for, unless all are taken.
    fn free_spot(&mut self, room: RoomId) -> CellId {
        let spots = &self.world.story.map.areas[room].spots;
        let first = self.world.dice(self.who).below(spots.len());
        let state = &*self.world.state;
        if self.world.detail == Detail::Forecast && self.world.story.map.cells.len() > HUGE_MAP {
            return state.places[self.world.story.room_entity(room)].cell.unwrap_or(spots[first]);
        }
        let is_taken = |spot: CellId| {
            let has_it = |other: CharacterId| {
                state.places[other.entity()].cell == Some(spot) || state.bodies[other].route.goal() == Some(spot)
            };
            self.world.scene().in_focus().any(|other| other != self.who && has_it(other))
        };
        let mut in_turn = spots[first..].iter().chain(&spots[..first]).copied();
        in_turn.find(|&spot| !is_taken(spot)).unwrap_or(spots[first])
    }

    fn perform(&mut self, at: usize, id: ActionId, locals: &mut Locals) -> Outcome {
        let action = &self.world.story.actions[id];
        let me = self.who.entity();
        let target = self.world.scene().entity(locals.bindings().target()).filter(|_| action.targeted);
        let is_allowed =
            |thinker: &Self, locals: &mut Locals| thinker.world.scene().allows(action.when.as_ref(), locals);
        if !self.frame(at).begun {
            if !is_allowed(self, locals) {
                return Outcome::Failed(Failure::Condition);
            }
            let lasts = Seconds(self.world.scene().evaluate(&action.lasts, locals).0).ticks();
            self.begin(at, lasts);
            self.world.emit(Audience::Seeing(me), |scene| events::Action {
                who: scene.story.id_of(me),
                id: action.id.clone(),
                target: target.map(|target| scene.story.id_of(target)),
                text: scene.render(action.text, locals),
                seconds: lasts.seconds(),
            });
        }
        if self.wait_out(at) == Outcome::Running {
            return Outcome::Running;
        }
        if !is_allowed(self, locals) {
            return Outcome::Failed(Failure::Condition);
        }
        self.end_action(at, id, false);
        self.world.state.last_actions[(self.who, id)] = Some(LastAction { when: self.world.state.now, target });
        self.world.run_any(action.effects.as_ref(), &locals.bindings());
        self.world.happen(Trigger::Does(id), me, target);
        Outcome::Done
    }

    fn end_action(&mut self, at: usize, action: ActionId, interrupted: bool) {
        let me = self.who.entity();
        self.frame_mut(at).begun = false;
        self.world.emit(Audience::Seeing(me), |scene| events::ActionEnd {
            who: scene.story.id_of(me),
            id: scene.story.actions[action].id.clone(),
            interrupted,
        });
    }
}

fn done_if(is_done: bool) -> Outcome {
    if is_done { Outcome::Done } else { Outcome::Running }
}
