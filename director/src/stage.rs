//! A live drama, with its director.

use std::sync::Arc;

use callboard_agents::{Company, Handover};
use callboard_engine::{Detail, Scene, Workspace, World, opening_state};
use callboard_model::{
    Attendance, BindingSlots, Bindings, CharacterId, Event, EventKind, Lure, Mode, PlayerCommand, State, Story,
    Summary, Ticks, Tuning, VerbId,
};
use serde::{Deserialize, Serialize};

use crate::directing::defence;
use crate::directing::policy::Policy;
use crate::forecast::forecaster::Forecaster;
use crate::forecast::scheduler::ForecastScheduler;
use crate::hints::ShownHints;
use crate::lending::Threads;
use crate::observing::Shown;
use crate::player::model::PlayerModel;
use crate::plot;
use crate::plot::endings::{PendingStock, StockTaker};
use crate::plot::groundwork::Groundwork;
use crate::plot::secret_roles;
use crate::step;
use crate::ways::keeper::WayKeeper;
use crate::ways::searcher::Searcher;
use crate::ways::trial::TrialRoom;

#[derive(Debug)]
pub struct Stage {
    pub(crate) story: Arc<Story>,
    pub(crate) state: State,
    pub(crate) workspace: Workspace,
    company: Company,
    pub(crate) policy: Policy,
    pub(crate) players: Vec<PlayerModel>,
    pub(crate) forecasts: ForecastScheduler,
    forecaster: Forecaster,
    pub(crate) groundwork: Arc<Groundwork>,
    pub(crate) ways: WayKeeper,
    searcher: Searcher,
    stock_taker: StockTaker,
    /// Made for the first command.
    trial_room: Option<TrialRoom>,
    hints: ShownHints,
    /// Threads that the host has lent for forecasts, searches and taking stock.
    pub threads: Option<Threads>,
    /// Other models of the players, which only watch and keep a record, for `callboard learn`.
    pub(crate) observers: Vec<PlayerModel>,
}

/// All of a stage that affects what happens next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Performance {
    state: State,
    /// Those not yet taken.
    events: Vec<Event>,
    handover: Handover,
    policy: Policy,
    players: Vec<PlayerModel>,
    forecasts: ForecastScheduler,
    ways: WayKeeper,
    hints: ShownHints,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stock: Option<PendingStock>,
}

impl Stage {
    pub fn new(story: Arc<Story>, seed: u64, mode: Mode) -> Self {
        Self::with_groundwork(Arc::new(Groundwork::of(&story)), story, seed, mode)
    }

    /// The same, with the groundwork that another stage of this story has done.
    pub fn with_groundwork(groundwork: Arc<Groundwork>, story: Arc<Story>, seed: u64, mode: Mode) -> Self {
        let mut stage = Self {
            forecaster: Forecaster::new(story.clone(), &groundwork),
            searcher: Searcher::new(story.clone(), groundwork.clone()),
            stock_taker: StockTaker::new(story.clone(), groundwork.clone()),
            workspace: Workspace::sharing(&groundwork.atlas),
            trial_room: None,
            groundwork,
            story,
            state: State::default(),
            company: Company::default(),
            policy: Policy { mode, tuning: Tuning::default() },
            players: Vec::new(),
            forecasts: ForecastScheduler::default(),
            ways: WayKeeper::default(),
            hints: ShownHints::default(),
            threads: None,
            observers: Vec::new(),
        };
        stage.restart(seed, mode, Attendance::default());
        stage
    }

    /// Starts the story again, keeping only the caches.
    pub fn restart(&mut self, seed: u64, mode: Mode, attendance: Attendance) {
        self.clear(seed, mode, attendance);
        self.with_world(step::open);
    }

    /// Starts again from whatever `restore` makes of the opening state, with nothing reported.
    pub fn restart_from(
        &mut self,
        seed: u64,
        mode: Mode,
        attendance: Attendance,
        restore: impl FnOnce(&mut World<'_>),
    ) {
        self.clear(seed, mode, attendance);
        restore(&mut World::new(&self.story, &mut self.state, &mut self.workspace, Detail::Forecast));
        self.workspace.forget_happenings();
        self.players.iter_mut().for_each(|player| player.last_busy = self.state.now);
        self.bring_observers_from(Ticks::ZERO);
        self.with_world(|world, _| {
            secret_roles::cast_secret_roles(world);
            plot::open_points(world);
        });
    }

    fn clear(&mut self, seed: u64, mode: Mode, attendance: Attendance) {
        self.workspace.events.clear();
        let left_at = self.state.now;
        self.state = opening_state(&self.story, seed, attendance, &mut self.workspace);
        self.players = self.story.players.iter().map(|&who| PlayerModel::new(&self.story, who)).collect();
        self.state.headway.iter_mut().for_each(|headway| headway.pause = self.story.player_traits.pace as f32);
        self.bring_observers_from(left_at);
        self.policy = Policy { mode, tuning: self.story.tuning(mode) };
        self.forecasts = ForecastScheduler::new(&self.story);
        self.ways = WayKeeper::new(&self.story);
        self.hints = ShownHints::default();
        self.stock_taker.resume(None);
        self.company.handover.forget_requests();
    }

    pub fn performance(&self) -> Performance {
        Performance {
            state: self.state.clone(),
            events: self.workspace.events.clone(),
            handover: self.company.handover.clone(),
            policy: self.policy,
            players: self.players.clone(),
            forecasts: self.forecasts.clone(),
            ways: self.ways.clone(),
            hints: self.hints.clone(),
            stock: self.stock_taker.pending(),
        }
    }

    /// Takes up a performance of the same story.
    pub fn resume(&mut self, performance: Performance) {
        let left_at = self.state.now;
        let stock;
        Performance {
            state: self.state,
            events: self.workspace.events,
            handover: self.company.handover,
            policy: self.policy,
            players: self.players,
            forecasts: self.forecasts,
            ways: self.ways,
            hints: self.hints,
            stock,
        } = performance;
        self.stock_taker.resume(stock);
        // What was under way in the copy is begun again, and catches up in the next tick.
        self.forecaster.start_afresh();
        self.searcher.start_afresh();
        self.bring_observers_from(left_at);
    }

    /// The state as it would be if every mind stopped and every direction ended, each tidying up after itself.
    pub fn state_at_rest(&self) -> State {
        let (mut state, mut workspace) = (self.state.clone(), Workspace::sharing(&self.groundwork.atlas));
        let world = &mut World::new(&self.story, &mut state, &mut workspace, Detail::Forecast);
        for given in self.state.under_way.iter().flatten().filter(|given| !given.is_over) {
            world.run_any(self.story.directions[given.direction].undo.as_ref(), &given.bindings);
        }
        let mut company = Company::default();
        self.story.characters.ids().for_each(|who| company.stop(world, who));
        state
    }

    pub fn mode(&self) -> Mode {
        self.policy.mode
    }

    pub fn tuning(&mut self) -> &mut Tuning {
        &mut self.policy.tuning
    }

    /// The bodies that the host owns, and what is asked of them.
    pub fn handover(&self) -> &Handover {
        &self.company.handover
    }

    /// Changes the handover, between ticks.
    pub fn hand_over(&mut self, change: impl FnOnce(&mut Handover, &mut World<'_>)) {
        self.with_world(|world, company| {
            change(&mut company.handover, world);
            company.settle(world);
        });
    }

    pub fn scene(&self) -> Scene<'_> {
        self.workspace.scene(&self.story, &self.state)
    }

    pub fn summary(&self) -> Summary {
        plot::summary(&self.story, &self.state)
    }

    /// The events that have yet to be taken.
    pub fn events(&self) -> &[Event] {
        &self.workspace.events
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.workspace.events)
    }

    /// Changes the world from outside, between ticks.
    pub fn change(&mut self, change: impl FnOnce(&mut World<'_>)) {
        self.with_world(|world, company| {
            change(world);
            company.settle(world);
        });
    }

    pub(crate) fn with_world(&mut self, act: impl FnOnce(&mut World<'_>, &mut Company)) {
        let reported = self.workspace.events.len();
        let world = &mut World::new(&self.story, &mut self.state, &mut self.workspace, Detail::Live);
        act(world, &mut self.company);
        self.company.handover.update_requests(world);
        self.hints.note(world.scene(), world.workspace.events.get(reported..).unwrap_or_default());
    }

    /// What a player was shown with a hint, which may be nothing.
    pub fn words_of_hint(&self, who: CharacterId, lure: Lure) -> &str {
        self.hints.words(who, lure)
    }

    /// Has a player begin a verb. One that takes time replaces what they were doing; one that takes none does not.
    pub fn command(&mut self, who: CharacterId, verb: VerbId, bindings: Bindings) {
        let mut command = PlayerCommand::new(who, verb);
        command.roles = std::array::from_fn(|role| self.scene().entity(bindings.parameters()[role]));
        self.learn_from(&command, Shown::ByCommand);
        let mut room = self.trial_room.take().unwrap_or_else(|| TrialRoom::new(&self.groundwork));
        let defends = self.policy.defends();
        self.change(|world| {
            if defends {
                defence::before_command(world, &mut room, &command);
            }
            world.begin_verb(who, verb, bindings);
        });
        self.trial_room = Some(room);
    }

    /// Advances a tenth of a second, unless the story has ended.
    pub fn tick(&mut self) {
        if self.state.ending.is_some() {
            return;
        }
        let _span = tracing::trace_span!("step", t = self.state.now.seconds().0).entered();
        let reported = self.workspace.events.len();
        let world = &mut World::new(&self.story, &mut self.state, &mut self.workspace, Detail::Live);
        step::advance(world, &mut self.company, &self.policy);
        if world.state.ending.is_none() {
            self.stock_taker.carry_on(world, self.threads.as_ref());
            self.players.iter_mut().chain(&mut self.observers).for_each(|player| player.watch(world.scene()));
            if self.policy.keeps_ways() {
                let gainer = self.ways.keep_up(world, &mut self.searcher, self.threads.as_ref());
                for observer in self.observers.iter_mut().filter(|it| Some(it.who) == gainer) {
                    observer.credit_step();
                }
                if let Some(player) = self.players.iter_mut().find(|it| Some(it.who) == gainer) {
                    world.state.headway[player.who].is_prompted = player.credit_step();
                }
                plot::choose_what_to_back(world, &self.groundwork.threads, &self.ways);
            }
            if self.policy.forecasts() {
                self.forecasts.carry_on(world, &mut self.forecaster, &self.policy);
                if self.forecasts.is_free(world)
                    && !self.ways.is_behind(world.story, world.state)
                    && let Some(brief) = self.forecasts.begin(world, &self.players, &self.policy)
                {
                    self.forecaster.begin(brief, &self.policy, self.threads.as_ref());
                }
                self.company.settle(world);
            }
            world.stop_overwork();
        }
        self.company.handover.update_requests(world);
        self.hints.note(world.scene(), world.workspace.events.get(reported..).unwrap_or_default());
    }
}

impl Performance {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The present, and then each copy of it that the director is working on. A save packs and checks them all.
    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        std::iter::once(&mut self.state).chain(self.forecasts.state_mut()).chain(self.ways.state_mut())
    }

    /// Whether all but its states could have come from playing this story, which in a forged save it need not have.
    /// Its ids and tables have been checked already, so a new field needs a check here only if it holds a bare index
    /// or count, or must not be empty. One that holds a state belongs in [`states_mut`](Self::states_mut).
    pub fn is_sound(&self, story: &Story) -> bool {
        let Self { state: _, events, handover, policy: _, players, forecasts, ways: _, hints: _, stock: _ } = self;
        let is_sound = |event: &Event| !matches!(&event.kind, EventKind::Decision(it) if it.chosen >= it.plans.len());
        events.iter().all(is_sound)
            && handover.is_sound(story)
            && PlayerModel::are_sound(players, story)
            && forecasts.is_sound(story)
    }
}
