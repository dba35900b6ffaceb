//! Fitting orders into a character's own life.

use callboard_engine::{Audience, Locals, Message, Scene, World};
use callboard_model::{
    Awaited, Body, CharacterId, EventKind, Giver, Mind, OptionSpec, Order, PendingChoice, Phrase, Reasoner, Ticks,
    Value, events,
};

use super::choice::Scores;
use super::cues::waits_for_calm;
use super::thinker::{Failure, Outcome, Thinker};

/// The director's orders and the plot's cues fail after this long, so that none can stall the story.
const PATIENCE: Ticks = Ticks::from_seconds(300);
/// How many messages one delivery may hand out, for each character, before they are taken to be in a loop.
const MESSAGES_EACH: usize = 200;

/// Answers what has happened, and hands each mind its messages. Gives whether any mind has reason to think.
pub fn deliver_messages(world: &mut World<'_>, scores: &mut Scores) -> bool {
    world.answer_happenings();
    for _ in 0..MESSAGES_EACH * world.story.characters.len() {
        let Some((who, message)) = world.workspace.messages.pop_front() else { break };
        let thinker = &mut Thinker::new(world, scores, who);
        match message {
            Message::Order(order) => thinker.enqueue(order),
            Message::Release(giver) => thinker.release(giver),
            Message::Tip { by, number } => thinker.tip(by, number),
        }
        world.wake(who);
        world.answer_happenings();
    }
    if !world.workspace.messages.is_empty() {
        while let Some((who, message)) = world.workspace.messages.pop_front() {
            if let Message::Order(order @ Order { giver: Giver::Cue(_), .. }) = message {
                Thinker::new(world, scores, who).report_failed_cue(order, Failure::TooManyOrders);
            }
        }
        world.emit(Audience::Nobody, |_| events::Fault {
            message: "orders keep causing orders, and were stopped".into(),
        });
    }
    world.stop_overwork();
    world.scene().in_focus().any(|who| world.state.minds[who].awake)
}

impl Thinker<'_, '_> {
    /// Gives a step to the character's order or, if it has none, to its own life.
    pub fn think(&mut self) {
        let mind = self.mind();
        if mind.order.is_none() && mind.queue.front().is_none() {
            mind.hold_up = None;
            return self.live();
        }
        self.give_up_stale_orders();
        self.drop_lapsed_orders();
        self.finish_released_order();
        self.yield_to_urgent_need();
        self.carry_out_orders();
        self.mind().hold_up = self.hold_up;
    }

    fn carry_out_orders(&mut self) {
        // Each pass ends an order, so this is bounded by the queue.
        loop {
            self.take_next_order();
            let Some(Order { giver, .. }) = self.mind().order else { return self.live() };
            self.world.giver = if giver == Giver::Player { Giver::World } else { giver };
            let outcome = self.tick(0, None);
            self.world.giver = Giver::World;
            if outcome == Outcome::Running {
                return;
            }
            self.end_order(outcome);
            // The next order begins any wait of its own afresh.
            self.hold_up = None;
            self.mind().hold_up = None;
        }
    }

    #[inline]
    fn mind(&mut self) -> &mut Mind {
        &mut self.world.state.minds[self.who]
    }

    /// Gives the character's own life its step.
    #[inline(always)]
    fn live(&mut self) {
        let Some(life) = self.mind().life else { return };
        self.follow_tip();
        if self.frame(0).option.is_some() || self.pick_and_start(0, life, &mut Locals::of(&[Value::of(self.who)]), 0) {
            self.tick(0, None);
        }
    }

    /// Whether an order would take over at a natural break.
    #[inline]
    pub fn has_order_waiting(&self) -> bool {
        let mind = &self.world.state.minds[self.who];
        mind.queue.front().is_some_and(|next| mind.order.as_ref().is_none_or(|current| next.outranks(current)))
    }

    fn take_next_order(&mut self) {
        while self.has_order_waiting() {
            if self.world.scene().running(self.who).any(|(option, _)| option.refuses_orders) {
                return self.fail_waiting(Failure::Interrupted, |_| true);
            }
            if self.is_next_cue_held() {
                return;
            }
            let can_take_over = self.mind().queue.front().is_some_and(|next| next.urgent) || self.is_at_break(0);
            let Some(next) = self.mind().queue.take_first(|_| can_take_over) else { return };
            if self.set_aside() {
                self.report_interruption(next.giver);
            }
            self.mind().order = Some(next);
            if !self.pick_and_start(0, next.operator, &mut Locals::of(&next.bindings), 0) {
                self.end_order(Outcome::Failed(Failure::NoTarget));
            }
        }
    }

    /// Stops what a character is doing, so that it can be taken up again. Gives whether it was unfinished.
    fn set_aside(&mut self) -> bool {
        let chooses =
            |option: &OptionSpec| matches!(option.body, Body::Reasoner(Reasoner::Weighted { .. } | Reasoner::First, _));
        let order = self.mind().order;
        let mut was_cut_short = false;
        if order.is_none() && self.option_at(0).is_some_and(chooses) && self.frame(0).begun {
            let choice = PendingChoice { branch: self.frame(0).cursor, bindings: self.frame(1).bindings };
            was_cut_short = self.interrupt(1, None) == Outcome::Failed(Failure::Interrupted);
            self.mind().resume = was_cut_short.then_some(choice);
        }
        let outcome = self.interrupt(0, None);
        was_cut_short |=
            order.is_some() && !self.mind().is_released && outcome == Outcome::Failed(Failure::Interrupted);
        match (outcome, order) {
            _ if self.mind().is_released => self.end_order(Outcome::Done),
            (Outcome::Failed(Failure::Interrupted), Some(order)) if order.giver != Giver::Player => {
                self.mind().order = None;
                self.enqueue(order);
            }
            (outcome, _) => self.end_order(outcome),
        }
        was_cut_short
    }

    fn report_interruption(&mut self, giver: Giver) {
        let (Giver::Direction(slot), me) = (giver, self.who.entity()) else { return };
        if let Some(given) = self.world.state.under_way[slot] {
            self.world.emit(Audience::Nobody, |scene| events::Interrupted {
                who: scene.story.id_of(me),
                direction: scene.story.directions[given.direction].id.clone(),
            });
        }
    }

    /// A character's own urgent need, such as fright, comes before an order that is not urgent, and a need that refuses
    /// orders comes before any. Cues wait for it to pass, and the rest fail.
    fn yield_to_urgent_need(&mut self) {
        let Some(order) = self.mind().order else { return };
        let Some(need) = self.urgent_need(order.urgent) else { return };
        let outcome = self.interrupt(0, None);
        let has_cues = self.world.scene().orders(self.who).any(waits_for_calm);
        let cues_wait = has_cues && self.urgent_need(true).is_none() && self.keep_waiting(Awaited::Calm);
        let can_wait = |order: &Order| cues_wait && waits_for_calm(order);
        if can_wait(&order) && outcome == Outcome::Failed(Failure::Interrupted) {
            self.mind().order = None;
            self.enqueue(order);
        } else {
            self.end_order(outcome);
        }
        self.fail_waiting(Failure::Interrupted, |waiting| (order.urgent || !waiting.urgent) && !can_wait(waiting));
        self.mind().resume = Some(need.into());
    }

    fn give_up_stale_orders(&mut self) {
        let now = self.world.state.now;
        let is_stale =
            |order: &Order| matches!(order.giver, Giver::Cue(_) | Giver::Direction(_)) && now - order.given > PATIENCE;
        if self.mind().order.as_ref().is_some_and(is_stale) {
            let failure = self.mind().hold_up.map_or(Failure::Timeout, |hold_up| hold_up.awaiting.into());
            self.stop(0, Outcome::Failed(failure));
            self.end_order(Outcome::Failed(failure));
        }
        self.fail_waiting(Failure::Timeout, is_stale);
    }

    /// Drops the waiting orders that are no longer wanted, going by their operators' `lapses`.
    fn drop_lapsed_orders(&mut self) {
        loop {
            let scene = self.world.scene();
            let has_lapsed = |order: &Order| {
                let lapses = scene.story.options[order.operator].lapses.as_ref();
                lapses.is_some_and(|lapses| scene.holds(lapses, &mut Locals::of(&order.bindings)))
            };
            let Some(place) = scene.state.minds[self.who].queue.iter().position(has_lapsed) else { return };
            if let Some(order) = self.mind().queue.take(place) {
                self.report(order, Outcome::Done);
            }
        }
    }

    fn enqueue(&mut self, order: Order) {
        if let Some(dropped) = self.mind().queue.insert(order) {
            self.report(dropped, Outcome::Failed(Failure::TooManyOrders));
        }
    }

    /// Lets a character off its orders, which then count as done. Only the director waits for a natural break.
    fn release(&mut self, giver: Option<Giver>) {
        let is_released = |order: &Order| giver.is_none_or(|giver| order.giver == giver);
        if self.mind().order.as_ref().is_some_and(is_released) {
            if matches!(giver, Some(Giver::Direction(_))) && !self.is_at_break(0) {
                self.mind().is_released = true;
            } else {
                self.stop(0, Outcome::Done);
                self.end_order(Outcome::Done);
            }
        }
        self.end_waiting(Outcome::Done, is_released);
    }

    fn finish_released_order(&mut self) {
        if self.mind().is_released && self.is_at_break(0) {
            self.interrupt(0, None);
            self.end_order(Outcome::Done);
        }
    }

    fn fail_waiting(&mut self, failure: Failure, test: impl Fn(&Order) -> bool) {
        self.end_waiting(Outcome::Failed(failure), test);
    }

    #[inline]
    fn end_waiting(&mut self, outcome: Outcome, test: impl Fn(&Order) -> bool) {
        while let Some(order) = self.mind().queue.take_first(&test) {
            self.report(order, outcome);
        }
    }

    fn end_order(&mut self, outcome: Outcome) {
        self.mind().is_released = false;
        if let Some(order) = self.mind().order.take() {
            self.report(order, outcome);
        }
    }

    fn report(&mut self, order: Order, outcome: Outcome) {
        let who = self.who;
        let failure = if let Outcome::Failed(failure) = outcome { Some(failure) } else { None };
        let audience = match (order.giver, failure) {
            (Giver::Player, None | Some(Failure::Interrupted)) => return,
            (Giver::Player, _) => Audience::Only(self.who),
            _ => Audience::Nobody,
        };
        self.world.emit(audience, |scene| {
            let direction = match order.giver {
                Giver::Direction(slot) => scene.state.under_way[slot].map(|given| given.direction),
                _ => None,
            };
            let direction = direction.map(|direction| scene.story.directions[direction].id.clone());
            let why = failure.map(|failure| why_it_failed(scene, who, &order, failure));
            let who = scene.story.id_of(who.entity());
            let order = scene.story.options[order.operator].id.clone().unwrap_or_default();
            match why {
                None => EventKind::from(events::DirectionDone { who, order, direction }),
                Some(why) => events::DirectionFailed { who, order, direction, why }.into(),
            }
        });
        if let Some(failure) = failure {
            self.report_failed_cue(order, failure);
        }
    }

    /// If an order that failed was a cue, records that its scene was not played in full. Only the first is reported.
    fn report_failed_cue(&mut self, order: Order, failure: Failure) {
        let Giver::Cue(point) = order.giver else { return };
        let who = self.who;
        if !std::mem::replace(&mut self.world.state.points[point].is_unplayed, true) {
            self.world.emit(Audience::Nobody, |scene| events::CueFailed {
                point: scene.story.plot[point].id.clone(),
                who: scene.story.id_of(who.entity()),
                order: scene.story.options[order.operator].id.clone().unwrap_or_default(),
                why: why_it_failed(scene, who, &order, failure),
            });
        }
    }
}

fn why_it_failed(scene: Scene<'_>, who: CharacterId, order: &Order, failure: Failure) -> String {
    scene.story.word(match scene.state.bodies[who].unreached {
        Some(goal) if failure == Failure::NoRoute => scene.why_no_route(who, goal),
        _ if failure == Failure::Condition && order.giver == Giver::Player => Phrase::NotTheMoment,
        _ => failure.why(),
    })
}
