//! From an effect that is wanted to the deed that sets its cause going.

use callboard_engine::{Locals, Scene};
use callboard_model::{
    ActionId, CharacterId, Deed, EntityId, Expr, FactId, Language, PlayerCommand, Query, Trigger, Value, VerbId,
};

use super::reserves::Purpose;
use super::sketch::{DEED_COST, Lead, Sketch, better};
use super::wishes::wish_about;
use super::{Regression, deeds_then_walks};
use crate::ways::causes::{Cause, CauseSource, Causes, EffectKind, OpenSlot, VARIABLE_LIMIT};
use crate::ways::progress;

/// What it costs to rely on a character's own choice. A player's deeds come first, since the story is theirs.
const CAST_COST: f64 = 4.0 * DEED_COST;
/// What it costs to rely on a player who is away. Another player may be sent a long way in their place.
const AWAY_COST: f64 = 20.0 * DEED_COST;

/// The players, and then those whom nothing that is fixed keeps some player from giving orders to.
pub(super) fn possible_performers(scene: Scene<'_>, causes: &Causes) -> Vec<CharacterId> {
    let story = scene.story;
    let requirements = story.language.verb_called(Language::ORDER).map(|verb| &causes.verbs[verb]);
    let may_order = |player: CharacterId, who: CharacterId| {
        let locals = &mut Locals::of(&[Value::of(player), Value::of(who)]);
        requirements.is_some_and(|all| all.iter().all(|it| !it.is_fixed || scene.holds(&it.test, locals) == it.truth))
    };
    let may_obey = |&who: &CharacterId| !story.is_player(who) && story.players.iter().any(|&it| may_order(it, who));
    story.players.iter().copied().chain(story.characters.ids().filter(may_obey)).collect()
}

impl<'c> Regression<'_, '_, 'c> {
    /// The best way to an outcome whose first arguments are these, where they are given.
    pub(super) fn outcome(&mut self, outcome: EffectKind, wanted: &[Option<Value>]) -> Option<Sketch> {
        self.outcome_with(outcome, wanted, |_, _, _| Some(Sketch::default()))
    }

    /// The same, where `first` says what else must be done for a cause to be of use, if it can be.
    pub(super) fn outcome_with(
        &mut self,
        outcome: EffectKind,
        wanted: &[Option<Value>],
        mut first: impl FnMut(&mut Self, &Cause, [Value; 2]) -> Option<Sketch>,
    ) -> Option<Sketch> {
        let mut best = None;
        for cause in self.causes.of(outcome) {
            for mut locals in self.bindings_of(cause, wanted) {
                let arguments = self.scene().arguments(&cause.arguments, &mut locals);
                let Some(first) = first(self, cause, arguments) else { continue };
                best = better(best, self.bring_about(cause, &mut locals).map(|sketch| first.then(sketch)));
            }
        }
        best
    }

    /// The values of a cause's variables with which its first arguments are these, where they are given.
    pub(super) fn bindings_of(&mut self, cause: &'c Cause, wanted: &[Option<Value>]) -> Vec<Locals> {
        if self.bookmark.is_put_down() {
            return Vec::new();
        }
        self.looks += 1;
        let asked = || cause.arguments.iter().zip(wanted).filter_map(|(argument, wanted)| Some((argument, (*wanted)?)));
        let is_other = |(argument, wanted): (&Expr, Value)| matches!(argument, Expr::Constant(it) if *it != wanted);
        if matches!(cause.source, CauseSource::Outside | CauseSource::Fallback(_)) || asked().any(is_other) {
            return Vec::new();
        }
        // A verb's roles must be filled even if nothing reads them. Anything else that is not read is left as nobody.
        let needed = match cause.source {
            CauseSource::Verb(verb) => 1 + self.world.story.language.verbs[verb].roles.len(),
            CauseSource::Mind(_) => 1,
            _ => 0,
        };
        let is_idle = |(slot, it): (usize, &OpenSlot)| !it.is_read && (slot >= needed || it.is_optional);
        let given = &mut [None; VARIABLE_LIMIT][..cause.variables.len()];
        for (argument, wanted) in asked() {
            if let &Expr::Local(slot) = argument {
                let OpenSlot { members, is_optional, .. } = &cause.variables[slot];
                let fits = self.scene().entity(wanted).map_or(*is_optional, |entity| members.contains(&entity));
                if !fits || given[slot].is_some_and(|earlier| earlier != wanted) {
                    return Vec::new();
                }
                given[slot] = Some(wanted);
            }
        }
        for (slot, _) in cause.variables.iter().enumerate().filter(|&it| is_idle(it)) {
            given[slot].get_or_insert(Value::NOBODY);
        }
        let mut found = Vec::new();
        match cause.source {
            // Most of the cast takes no orders, and trying each of them with every role would be slow.
            CauseSource::Verb(verb) => {
                let (story, asked_of) = (self.world.story, given[0]);
                for index in 0..self.performers.len() {
                    let performer = self.performers[index].entity();
                    if asked_of.is_none_or(|it| it == Value::of(performer))
                        && story.is_a(performer, story.language.verbs[verb].by)
                        && self.commander(performer).is_some()
                    {
                        given[0] = Some(Value::of(performer));
                        found.extend_from_slice(self.bindings(&cause.variables, &cause.requirements, given));
                    }
                }
            }
            _ => found.extend_from_slice(self.bindings(&cause.variables, &cause.requirements, given)),
        }
        let scene = self.scene();
        found.retain_mut(|locals| {
            asked().all(|(argument, wanted)| scene.evaluate(argument, locals) == wanted || argument.is_random())
        });
        found
    }

    /// What it takes to set a cause going, with these values for its variables.
    pub(super) fn bring_about(&mut self, cause: &Cause, locals: &mut Locals) -> Option<Sketch> {
        let scene = self.scene();
        let are_met = cause.requirements.iter().map(|it| scene.holds(&it.test, locals) == it.truth);
        if self.haste.is_some_and(|haste| !haste.allows(are_met)) {
            return None;
        }
        let purpose = Purpose { precondition: None, is_secret: self.is_secret(&cause.secrets) };
        let sketch = self.for_purpose(purpose, |this| this.set_going(cause, locals))?;
        self.haste.iter_mut().for_each(|haste| haste.note_found(&sketch));
        self.keep_in_reserve(&sketch);
        Some(sketch)
    }

    fn set_going(&mut self, cause: &Cause, locals: &mut Locals) -> Option<Sketch> {
        let mut needs = self.requirements(&cause.requirements, locals)?;
        let mut destination = None;
        for walk in &cause.walks {
            let [walker, target] = self.scene().arguments(walk, locals);
            if let (Some(walker), false) = (self.scene().character(walker), walk[1].is_random()) {
                let target = self.scene().entity(target)?;
                needs = self.route(walker, target)?.and(needs);
                destination = destination.or(Some(target).filter(|_| Value::of(walker) == locals.0[0]));
            }
        }
        let [me, it] = [locals.0[0], locals.0[1]];
        Some(match cause.source {
            CauseSource::Verb(verb) => {
                let (reach, deed) = self.command(verb, locals, destination)?;
                // A walk that brings a thing into sight, as with a lamp, is wasted until the rest has been done.
                let is_a_walk = |lead: &Lead| lead.step.deed.is_a_walk(self.world.story);
                let ends_in_a_walk = reach.leads.last().is_some_and(is_a_walk);
                if ends_in_a_walk { deeds_then_walks(needs, vec![reach]) } else { needs.and(reach) }.then(deed)
            }
            CauseSource::Rule(Trigger::Every(_)) if cause.is_recount && needs.leads.is_empty() => {
                Sketch::waiting_in_hope()
            }
            CauseSource::Rule(Trigger::Does(action)) if it == Value::NOBODY && self.ends_in(&needs, action, me) => {
                needs
            }
            CauseSource::Rule(trigger) => needs.then(self.trigger(trigger, me, it)?),
            CauseSource::Mind(option) => {
                let who = self.scene().character(me).filter(|who| self.scene().is_present(who.entity()))?;
                let is_at_it = self.world.state.frames.row(who).iter().any(|frame| frame.option == Some(option));
                let deed = if self.may_direct && !is_at_it { Deed::Choice { who, option } } else { Deed::Wait };
                needs.then(Sketch::of(deed, destination, if is_at_it { DEED_COST } else { CAST_COST }))
            }
            CauseSource::Cue(point) => needs.then(self.point(point)?),
            CauseSource::Fallback(_) | CauseSource::Outside => return None,
        })
    }

    /// Whether a sketch's last deed has `me`, or anyone if that is nobody, do an action.
    fn ends_in(&self, sketch: &Sketch, action: ActionId, me: Value) -> bool {
        let Some(last) = sketch.leads.last().and_then(|lead| lead.step.deed.command()) else { return false };
        [Value::NOBODY, Value::of(last.performer)].contains(&me)
            && self.causes.of(EffectKind::Finishes(action)).iter().any(|it| it.source == CauseSource::Verb(last.verb))
    }

    /// A verb with its performer and roles in `locals`: what it takes to have the roles in reach, and the deed itself.
    fn command(&mut self, verb: VerbId, locals: &Locals, destination: Option<EntityId>) -> Option<(Sketch, Sketch)> {
        let (story, performer) = (self.world.story, self.scene().entity(locals.0[0])?);
        let (player, mut needs) = self.commander(performer)?;
        let mut command = PlayerCommand::new(player, verb);
        command.performer = story.as_character(performer)?;
        for (role, &value) in command.roles.iter_mut().zip(&locals.0[1..=story.language.verbs[verb].roles.len()]) {
            *role = self.scene().entity(value);
        }
        for (entity, scope) in command.named(story) {
            if !self.scene().can_name(player, entity, scope) {
                needs = needs.and(self.sight_of(player, entity)?);
            }
        }
        // Attention is best drawn to whatever they have to go to.
        let scene = self.scene();
        let mut roles = command.roles.into_iter().flatten();
        let elsewhere = roles.clone().find(|&role| scene.place(role).holder != Some(performer));
        let object = elsewhere.or(roles.next()).or(destination);
        // A verb may well allow someone to do it to themselves, but that is seldom what its writer meant.
        let is_odd = command.roles.contains(&Some(performer));
        // To hand a thing to another player is to go to them, however near the thing is.
        let other_player = story
            .players
            .iter()
            .map(|it| it.entity())
            .find(|&it| it != player.entity() && command.roles.contains(&Some(it)));
        let cost = self.cost_of_asking(player, other_player.or(elsewhere).or(destination));
        Some((needs, Sketch::of(Deed::Command(command), object, cost).doubted_if(is_odd)))
    }

    /// What it costs to ask a player for one command, which takes them to a target.
    pub(super) fn cost_of_asking(&self, player: CharacterId, target: Option<EntityId>) -> f64 {
        let is_away = progress::is_away(self.scene(), player);
        DEED_COST + self.walking_cost(player, target) + if is_away { AWAY_COST } else { 0.0 }
    }

    /// The player who can have a character do a verb, with what that needs. A player needs only to choose to.
    pub(super) fn commander(&mut self, performer: EntityId) -> Option<(CharacterId, Sketch)> {
        let story = self.world.story;
        let who = story.as_character(performer)?;
        if story.is_player(who) {
            return self.scene().is_present(performer).then(|| (who, Sketch::default()));
        }
        let requirements = &self.causes.verbs[story.language.verb_called(Language::ORDER)?];
        story.players.iter().find_map(|&player| {
            let locals = &mut Locals::of(&[Value::of(player), Value::of(performer)]);
            Some((player, self.requirements(requirements, locals)?.costing(DEED_COST)))
        })
    }

    /// What it takes for a rule's trigger to come. `me` and `it` are nobody where any will do.
    fn trigger(&mut self, trigger: Trigger, me: Value, it: Value) -> Option<Sketch> {
        let [some_me, some_it] = [me, it].map(|value| Some(value).filter(|&value| value != Value::NOBODY));
        let anyone = some_me.or(self.world.story.players.first().map(|&player| Value::of(player)));
        match trigger {
            Trigger::Every(_) => Some(Sketch::waiting()),
            Trigger::Signal(signal) => {
                self.question(Query::Raised, [Value::of(signal), Value::NOBODY, Value::NOBODY], true)
            }
            Trigger::Does(action) => self.question(Query::Did, [me, Value::of(action), it], true),
            Trigger::Learns(fact) => {
                let who = self.scene().character(anyone?)?;
                self.world.state.beliefs[(who, fact)].is_none().then(|| self.knowledge(who, fact))?
            }
            Trigger::Enters | Trigger::EntersZone | Trigger::Notices => {
                let (who, place) = (self.scene().entity(anyone?)?, self.scene().entity(some_it?)?);
                let query = if trigger == Trigger::Enters { Query::At } else { Query::Near };
                // Someone who is there already has to leave before they can arrive.
                let is_there = self.scene().is_at(who, place) && trigger != Trigger::EntersZone;
                let sketch = self.question(query, [anyone?, it, Value(2.0)], !is_there)?;
                Some(if is_there { sketch.repeated(1.0) } else { sketch })
            }
            Trigger::Hears => Some(self.outcome(EffectKind::Says, &[some_it])?.doubted()),
            Trigger::Start | Trigger::Joins | Trigger::Tipped | Trigger::Resists => None,
        }
    }

    /// What it takes for a built-in question to have an answer.
    pub(super) fn question(&mut self, query: Query, values: [Value; 3], truth: bool) -> Option<Sketch> {
        let [first, second, third] = values;
        let given = |value: Value| Some(value).filter(|&value| value != Value::NOBODY);
        self.once(wish_about(query, truth, &values), |this| {
            let scene = this.world.scene();
            let (who, one, other) = (scene.character(first), scene.entity(first), scene.entity(second));
            match (query, truth) {
                (Query::At | Query::Near | Query::Hears | Query::IsOn | Query::InZone, true) => {
                    this.meeting(one?, other?, query == Query::At)
                }
                (Query::Sees, true) => {
                    let visible = this.visibility(who?, other?)?;
                    let is_there = this.scene().is_at(one?, other?) && !visible.leads.is_empty();
                    if is_there { Some(visible) } else { Some(visible.then(this.meeting(one?, other?, false)?)) }
                }
                (Query::At | Query::Near | Query::Hears | Query::IsOn | Query::InZone | Query::Sees, false) => {
                    this.parting(one?, other?)
                }
                (Query::Present, true) => this.entrance(one?),
                (Query::Present, false) => Some(this.outcome(EffectKind::Removes, &[Some(first)])?.doubted()),
                (Query::Knows, true) => this.knowledge(who?, second.id()),
                (Query::Knows, false) => this.outcome(EffectKind::Forgets, &[Some(first), Some(second)]),
                (Query::Did | Query::HasDone, true) => {
                    this.outcome(EffectKind::Finishes(second.id()), &[given(first), given(third)])
                }
                (Query::Raised, true) => this.outcome(EffectKind::Raises, &[Some(first)]),
                (Query::Reached | Query::Played, true) | (Query::IsOpen, false) => this.point(first.id()),
                (Query::IsTrue, _) => {
                    let story = this.world.story;
                    this.condition(story.facts[first.id::<FactId>()].truth.as_ref()?, truth, &mut Locals::of(&[]))
                }
                (Query::CanAsk | Query::CanPlay | Query::CanTell | Query::InDialogue | Query::IsOffered, _) => {
                    this.dialogue_question(query, values, truth)
                }
                // These come and go as characters get on with their lives.
                (Query::Did | Query::Raised, false) | (Query::Missed | Query::IsOpen, true) => Some(Sketch::waiting()),
                (Query::Directed | Query::Doing | Query::IsFree | Query::Moving | Query::Speaking, _) => {
                    Some(Sketch::waiting().doubted())
                }
                _ => None,
            }
        })
    }
}
