//! [`World`]: the way to change a state.

use std::collections::VecDeque;

use callboard_model::{
    CharacterId, EntityId, Event, EventKind, Giver, Metres, Order, SignalState, State, Story, Ticks, Trigger, mix,
};

use crate::meter::{FORECAST_ALLOWANCE, LIVE_ALLOWANCE, WorkMeter};
use crate::navigation::{Atlas, Navigator};
use crate::occupancy::Occupancy;
use crate::sight_table::SightTable;
use crate::trial_cast::TrialCast;
use crate::{Dice, Focus, Scene};

/// The two levels of detail at which the same rules run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Ten steps a second, with bodies, text and events.
    Live,
    /// One step a second, with none of them.
    Forecast,
}

impl Detail {
    #[inline]
    fn allowance(self) -> u64 {
        match self {
            Self::Live => LIVE_ALLOWANCE,
            Self::Forecast => FORECAST_ALLOWANCE,
        }
    }

    /// The length of one step.
    #[inline]
    pub fn step(self) -> Ticks {
        match self {
            Self::Live => Ticks(1),
            Self::Forecast => Ticks::SECOND,
        }
    }
}

/// What an effect has to say to a mind.
#[derive(Clone, Copy, Debug)]
pub enum Message {
    Order(Order),
    /// Lets the mind off all its orders, or off those from one giver.
    Release(Option<Giver>),
    /// A push on the thought with this number.
    Tip {
        by: CharacterId,
        number: usize,
    },
}

/// Something that has happened, and that the rules have yet to answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PendingTrigger {
    pub trigger: Trigger,
    pub me: Option<EntityId>,
    pub it: Option<EntityId>,
}

/// Storage that steps reuse. Between steps its queues are empty, and nothing in it but the focus affects what
/// happens.
#[derive(Debug, Default)]
pub struct Workspace {
    pub navigator: Navigator,
    pub focus: Focus,
    pub events: Vec<Event>,
    pub messages: VecDeque<(CharacterId, Message)>,
    pub(crate) happenings: VecDeque<PendingTrigger>,
    pub(crate) sight_table: SightTable,
    pub(crate) meter: WorkMeter,
    pub(crate) occupancy: Occupancy,
}

impl Workspace {
    /// One that shares what has been worked out about its story's map.
    pub fn sharing(atlas: &Atlas) -> Self {
        let workspace = Self::default();
        workspace.navigator.planner().share(atlas);
        workspace
    }

    /// A way to read a state between steps. What is read through it may do as much work as one tick.
    #[inline]
    pub fn scene<'a>(&'a self, story: &'a Story, state: &'a State) -> Scene<'a> {
        self.meter.restart(story, LIVE_ALLOWANCE);
        self.occupancy.forget();
        let Self { navigator, meter, focus, occupancy, .. } = self;
        Scene { story, state, navigator, trial_cast: TrialCast::NONE, meter, focus, occupancy }
    }

    /// How many events, messages and triggers are waiting.
    #[inline]
    pub(crate) fn backlog(&self) -> usize {
        self.events.len() + self.messages.len() + self.happenings.len()
    }

    /// Leaves what has just happened unanswered by the rules.
    pub fn forget_happenings(&mut self) {
        self.happenings.clear();
    }
}

/// A place in the queues of events and messages, from which to tell what some effects have done. It is good only until
/// the messages are next handed out.
#[derive(Clone, Copy, Debug)]
pub struct QueueMark {
    events: usize,
    messages: usize,
}

/// Which players witness an event.
#[derive(Clone, Copy, Debug)]
pub enum Audience {
    Nobody,
    Everyone,
    Only(CharacterId),
    /// Those who see the entity, or are it.
    Seeing(EntityId),
    /// Also those who saw it a moment ago.
    Watching(EntityId),
    Hearing(EntityId, Metres),
}

/// Changes a story at one moment. It borrows the state and a [`Workspace`] from whoever owns them: the director's
/// `Stage` in live play. [`World::scene`] reads what it holds.
///
/// Its methods are spread by subject over `script`, `perception` and `space`.
pub struct World<'a> {
    pub story: &'a Story,
    pub state: &'a mut State,
    pub workspace: &'a mut Workspace,
    pub detail: Detail,
    /// Who is named as the giver of any order that an effect gives now.
    pub giver: Giver,
    pub trial_cast: TrialCast,
}

impl<'a> World<'a> {
    pub fn new(story: &'a Story, state: &'a mut State, workspace: &'a mut Workspace, detail: Detail) -> Self {
        workspace.occupancy.forget();
        workspace.meter.restart(story, detail.allowance());
        Self { story, state, workspace, detail, giver: Giver::World, trial_cast: TrialCast::default() }
    }

    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            story: self.story,
            state: self.state,
            navigator: &self.workspace.navigator,
            trial_cast: &self.trial_cast,
            meter: &self.workspace.meter,
            focus: &self.workspace.focus,
            occupancy: &self.workspace.occupancy,
        }
    }

    /// Moves the clock on one step, and lets the signals raised in the last one take effect.
    pub fn advance_clock(&mut self) {
        self.state.now += self.detail.step();
        self.state.instants = 0;
        self.workspace.meter.restart(self.story, self.detail.allowance());
        self.workspace.focus.find_bystanders(self.story, self.state);
        for signal in self.story.signals.ids() {
            if self.state.signals[signal].pending {
                self.state.signals[signal] = SignalState { pending: false, last: Some(self.state.now) };
                self.workspace.happenings.push_back(PendingTrigger {
                    trigger: Trigger::Signal(signal),
                    me: None,
                    it: None,
                });
                self.wake_everyone();
            }
        }
    }

    /// Whether this step passed a multiple of `period`.
    #[inline]
    pub fn is_time_for(&self, period: Ticks) -> bool {
        self.is_time_after(period, Ticks::ZERO)
    }

    /// The same, for a time that is always `delay` later.
    #[inline]
    pub fn is_time_after(&self, period: Ticks, delay: Ticks) -> bool {
        (self.state.now - delay).0 % period.0 < self.detail.step().0 && self.state.now >= delay
    }

    /// Whether `time` has come. One that falls between two long steps is taken to come at either, the nearer more often.
    /// To round it always one way would make a run of short lines or waits too quick or too slow.
    #[inline]
    pub fn has_come(&self, time: Ticks) -> bool {
        let (now, step) = (self.state.now, self.detail.step());
        let ahead = || (mix(self.state.seed, u64::from(now.0)) % u64::from(step.0)) as u32;
        now >= time || (now + step > time && now + Ticks(ahead()) >= time)
    }

    /// The next part of a character's own random stream.
    #[inline]
    pub fn dice(&mut self, who: CharacterId) -> Dice {
        let dice = self.scene().peek_dice(who);
        let draws = &mut self.state.minds[who].draws;
        *draws = draws.wrapping_add(1);
        dice
    }

    #[inline]
    pub fn wake(&mut self, who: CharacterId) {
        self.state.minds[who].awake = true;
    }

    pub fn wake_everyone(&mut self) {
        self.scene().in_focus().for_each(|who| self.wake(who));
    }

    /// What this step's loops, picks, operators, casting and searches for routes have come to, in turns of a short loop.
    #[inline]
    pub fn metered_work(&self) -> u64 {
        self.workspace.meter.spent()
    }

    /// What this step's rules, options and directions have come to, in the same unit.
    #[inline]
    pub fn routine_work(&self) -> u64 {
        self.workspace.meter.routine()
    }

    /// Notes something for the rules to answer.
    #[inline]
    pub fn happen(&mut self, trigger: Trigger, me: EntityId, it: Option<EntityId>) {
        self.workspace.happenings.push_back(PendingTrigger { trigger, me: Some(me), it });
    }

    pub fn send(&mut self, who: CharacterId, message: Message) {
        self.workspace.focus.admit(who);
        self.workspace.messages.push_back((who, message));
    }

    /// Reports an event. In a forecast it is never built.
    #[inline]
    pub fn emit<E: Into<EventKind>>(&mut self, audience: Audience, describe: impl FnOnce(Scene<'_>) -> E) {
        if self.detail == Detail::Live {
            let kind = describe(self.scene()).into();
            self.record(kind, self.witnesses(audience));
        }
    }

    #[inline]
    pub fn mark(&self) -> QueueMark {
        QueueMark { events: self.workspace.events.len(), messages: self.workspace.messages.len() }
    }

    /// Whether any event or message has been queued since a mark.
    pub fn has_queued_since(&self, mark: QueueMark) -> bool {
        self.workspace.events.len() > mark.events || self.workspace.messages.len() > mark.messages
    }

    pub fn events_since(&self, mark: QueueMark) -> &[Event] {
        &self.workspace.events[mark.events..]
    }

    /// The orders given since a mark, each with whom it is for.
    pub fn orders_since(&self, mark: QueueMark) -> impl Iterator<Item = (CharacterId, &Order)> {
        self.workspace.messages.iter().skip(mark.messages).filter_map(|(who, message)| match message {
            Message::Order(order) => Some((*who, order)),
            _ => None,
        })
    }

    /// Reports the cause of all that has happened since a mark, ahead of it, and to no player. This is for an event that
    /// cannot be described until its effects are known.
    pub fn emit_cause(&mut self, mark: QueueMark, cause: impl Into<EventKind>) {
        if self.detail == Detail::Live {
            self.workspace.events.insert(mark.events, Event::new(self.state.now.seconds(), cause.into(), Vec::new()));
        }
    }

    pub(crate) fn record(&mut self, kind: EventKind, witnesses: Vec<String>) {
        self.tell_arrivals_before(&kind, &witnesses);
        self.workspace.events.push(Event::new(self.state.now.seconds(), kind, witnesses));
    }

    /// The ids of the players in an audience.
    pub(crate) fn witnesses(&self, audience: Audience) -> Vec<String> {
        let scene = self.scene();
        let witnesses = self.story.players.iter().filter(|&&player| match audience {
            Audience::Nobody => false,
            Audience::Everyone => true,
            Audience::Only(who) => who == player,
            Audience::Watching(entity) if self.state.sightings[(player, entity)].in_sight => true,
            Audience::Seeing(entity) | Audience::Watching(entity) => {
                entity == player.entity() || scene.sees(player, entity)
            }
            Audience::Hearing(source, carries) => scene.hears(player.entity(), source, carries),
        });
        witnesses.map(|player| self.story.id_of(player.entity())).collect()
    }
}
