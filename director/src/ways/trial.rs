//! Playing deeds on a copy of the state, at the detail of a forecast, to see what comes of them.

use callboard_agents::Company;
use callboard_engine::{Detail, Dice, Locals, Message, Purpose, Scene, Workspace, World};
use callboard_model::{
    Body, CharacterId, Deed, Giver, Leaf, OptionId, Order, PlayerCommand, PointId, PointStatus, Progress, State, Story,
    Ticks, Value, WayStep, bind,
};

use crate::directing::policy::Policy;
use crate::plot::casting;
use crate::plot::groundwork::Groundwork;
use crate::plot::principals::Principals;
use crate::spreading::spend;
use crate::{step, work};

/// The longest that one deed is given, in seconds.
const LONGEST_DEED: u32 = 240;
/// The longest that characters are given to finish what they have been told to do.
const LONGEST_AFTERMATH: u32 = 45;
/// How many walks a command may need before it, since whoever it names may have moved on.
const WALKS_LIMIT: u8 = 4;

/// A step counts as one more for each so many turns that its loops take.
const TURNS_A_STEP: u64 = 1_000;
/// The most that one trial's steps may count as. Only a story with very long loops comes to this.
const WORK_LIMIT: u32 = 1_200;

/// Storage for trials. Nothing in it outlasts one.
#[derive(Debug)]
pub struct TrialRoom {
    workspace: Workspace,
    company: Company,
    principals: Principals,
}

/// A copy of the state in which players do only as they are told.
pub struct Trial<'a> {
    pub world: World<'a>,
    company: &'a mut Company,
    /// The point that is hoped or feared for. Time stops once its preconditions hold.
    point: PointId,
    /// How many steps have been played, and how many ordinary ones they have cost as much as.
    pub steps: u32,
    pub work: u32,
}

impl TrialRoom {
    pub fn new(groundwork: &Groundwork) -> Self {
        let workspace = Workspace::sharing(&groundwork.atlas);
        Self { workspace, company: Company::default(), principals: groundwork.principals.clone() }
    }

    pub fn trial<'a>(&'a mut self, story: &'a Story, state: &'a mut State, point: PointId) -> Trial<'a> {
        self.principals.focus(&mut self.workspace, story, state, std::iter::once(point));
        let world = World::new(story, state, &mut self.workspace, Detail::Forecast);
        Trial { world, company: &mut self.company, point, steps: 0, work: 0 }
    }
}

/// A copy of a live state that is fit to be played on, with luck of its own so that it cannot read the live future.
pub fn copy_for_trial(live: &State) -> State {
    let mut state = live.clone();
    state.bodies.iter_mut().for_each(|body| body.route.invalidate());
    state.seed = Dice::new(live.seed, Purpose::Forecast, [u64::from(live.now.0)]).word();
    state
}

impl Trial<'_> {
    /// Lets the players off whatever they are doing.
    pub fn free_players(&mut self) {
        for &who in &self.world.story.players {
            self.world.send(who, Message::Release(None));
        }
        self.settle();
    }

    pub fn settle(&mut self) {
        self.company.settle(&mut self.world);
    }

    /// Whether the point has happened, or would but for its `not_before`.
    pub fn has_arrived(&mut self) -> bool {
        let (point, state) = (&self.world.story.plot[self.point], &self.world.state.points[self.point]);
        state.reached.is_some()
            || (state.status == PointStatus::Open
                && point.not_before > Ticks::ZERO
                && casting::cast_that_satisfies(&mut self.world, point, &mut Locals::of(&[])).is_some())
    }

    /// Whether the point can no longer happen.
    pub fn has_failed(&self) -> bool {
        let state = &self.world.state.points[self.point];
        state.reached.is_none() && (state.status != PointStatus::Open || self.world.state.ending.is_some())
    }

    async fn step(&mut self) {
        self.steps += 1;
        step::advance(&mut self.world, self.company, &Policy::NONE);
        self.work += 1 + (self.world.metered_work() / TURNS_A_STEP) as u32;
        spend(work::of_step(&self.world, false)).await;
    }

    /// Lets time pass while something holds, for at most so many seconds, unless the point is settled first.
    pub async fn play_while(&mut self, seconds: u32, holds: impl Fn(Scene<'_>) -> bool) {
        for _ in 0..seconds {
            if self.work > WORK_LIMIT || !holds(self.world.scene()) || self.has_arrived() || self.has_failed() {
                return;
            }
            self.step().await;
        }
    }

    /// Whether something has been set going that has yet to finish.
    pub fn has_aftermath(&self) -> bool {
        has_aftermath(self.world.scene())
    }

    /// Lets whatever has been set going finish, whatever becomes of the point.
    pub async fn play_aftermath_out(&mut self) {
        for _ in 0..LONGEST_AFTERMATH {
            if self.work > WORK_LIMIT || !self.has_aftermath() || self.world.state.ending.is_some() {
                return;
            }
            self.step().await;
        }
    }

    pub async fn play_aftermath(&mut self) {
        self.play_while(LONGEST_AFTERMATH, has_aftermath).await;
    }

    /// Plays out the command that a player has begun, and the moment after it in which rules answer.
    pub async fn play_command_out(&mut self, player: CharacterId) {
        self.settle();
        self.play_while(LONGEST_DEED, |scene| scene.state.minds[player].is_busy()).await;
        self.play_while(2, |_| true).await;
    }

    /// Plays a step, and gives it back with what it took. None if it cannot be begun.
    pub async fn play(&mut self, mut step: WayStep) -> Option<WayStep> {
        let began = self.world.state.now;
        match step.deed {
            Deed::Command(command) => {
                let walk = step.object.and_then(|object| self.world.scene().walk_time(command.player, object));
                step.walk = walk.unwrap_or_default().0 as f32;
                step.commands = self.command(&command).await?;
            }
            Deed::Choice { who, option } => {
                self.order(who, option, &[]);
                self.play_while(LONGEST_DEED, |scene| scene.orders(who).any(|order| order.operator == option)).await;
            }
            Deed::Errand { who, target } => {
                let story = self.world.story;
                let visit =
                    story.operator_called(Story::VISIT).filter(|&it| story.options[it].parameters.len() == 1)?;
                self.order(who, visit, &[Value::of(target)]);
                self.play_while(LONGEST_DEED, |scene| {
                    let is_walking = scene.state.bodies[who].progress == Progress::Walking;
                    (is_walking || !scene.is_at(who.entity(), target)) && scene.state.minds[who].is_busy()
                })
                .await;
            }
            Deed::Wait => self.play_while(10, |_| true).await,
        }
        step.seconds = (self.world.state.now - began).seconds().0 as f32;
        step.walk = step.walk.min(step.seconds);
        Some(step)
    }

    /// Gives how many commands it took.
    async fn command(&mut self, command: &PlayerCommand) -> Option<u8> {
        let story = self.world.story;
        let named = command.named(story).filter_map(|(entity, _)| story.as_character(entity));
        named.for_each(|who| self.world.workspace.focus.admit(who));
        for commands in 1..=WALKS_LIMIT {
            let walk = self.world.scene().walk_before(command);
            let next = walk.unwrap_or(*command);
            if !can_begin(self.world.scene(), &next, command) {
                return None;
            }
            self.world.begin_command(&next);
            self.play_command_out(command.player).await;
            if walk.is_none() || self.has_arrived() {
                return Some(commands.min(2));
            }
        }
        None
    }

    fn order(&mut self, who: CharacterId, operator: OptionId, arguments: &[Value]) {
        let bindings = bind(&[&[Value::of(who)], arguments].concat());
        let order = Order { operator, bindings, urgent: false, giver: Giver::Host, given: self.world.state.now };
        self.world.send(who, Message::Order(order));
        self.settle();
    }
}

/// Whether a player could give the `next` command, which is their `goal` or a walk on the way to it.
fn can_begin(scene: Scene<'_>, next: &PlayerCommand, goal: &PlayerCommand) -> bool {
    // Whatever is in the same room will be seen on the way to it.
    let is_near = |entity| next.verb == goal.verb || scene.is_at(goal.player.entity(), entity);
    let is_named =
        |(entity, scope)| scene.can_name(goal.player, entity, scope) || (next.is_going(scene.story) && is_near(entity));
    !scene.refuses(next) && next.named(scene.story).all(is_named)
}

/// Whether a signal is about to take effect, or a character has an order from the story that will come to an end.
fn has_aftermath(scene: Scene<'_>) -> bool {
    let is_lingering =
        |who| scene.running(who).any(|(option, _)| matches!(option.body, Body::Leaf(Leaf::Go { follows: true, .. })));
    let has_order = |who| scene.orders(who).any(|order| matches!(order.giver, Giver::World | Giver::Cue(_)));
    let awaits_a_choice = |who| scene.state.dialogue_of(who).is_some_and(|dialogue| dialogue.is_offering());
    scene.state.signals.iter().any(|signal| signal.pending)
        || scene.story.players.iter().any(|&who| scene.is_hearing_dialogue(who))
        || scene.in_focus().any(|who| has_order(who) && !is_lingering(who) && !awaits_a_choice(who))
}
