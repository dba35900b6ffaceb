//! What a plot point lacks, and the directions that could supply it.

use callboard_engine::{Locals, Scene, World};
use callboard_model::{
    Aim, Bindings, Change, CharacterId, Deed, DeedKind, Direction, DirectionId, Effect, EntityId, Expr, PlotPoint,
    PointId, Precondition, Query, Seconds, State, StepBindings, Story, Ticks, UnderWay, Value, Way, WayStep,
};

use super::journeys::{has_route, is_a_parting, is_forbidden, journey_of, time_to_enter};
use super::{clearing, dangers, helper, meetings};
use crate::plot::casting;
use crate::ways::progress;

/// What is allowed, in seconds, for one who has been sent away to leave off what they were doing.
const TIME_TO_CLEAR: f64 = 15.0;

/// A precondition that the director would like to change, read with the point's roles filled.
#[derive(Clone, Copy)]
pub struct Need {
    pub point: PointId,
    pub precondition: usize,
    pub arguments: Bindings,
    /// Who has to go to what, if anyone.
    pub journey: Option<(CharacterId, EntityId)>,
    /// The next step of the way to the point, if it is for this precondition and can be taken now.
    pub step: Option<WayStep>,
    /// A player has a deed to do first, so the standard directions for the precondition itself would be of no use, or
    /// would do the player's part for them.
    pub awaits_a_deed: bool,
    /// The precondition's own journey, if this one only gets someone out of its way.
    pub clears_for: Option<(CharacterId, EntityId)>,
}

impl Need {
    /// The precondition as a need, if it fails. At a point to avoid, every precondition is one.
    pub fn of(scene: Scene<'_>, point: PointId, index: usize) -> Option<Self> {
        let PlotPoint { aim, preconditions, .. } = &scene.story.plot[point];
        let is_wanting = *aim == Aim::Avoid || !scene.holds(&preconditions[index].test, &mut Locals::of(&[]));
        // A way may have been found with another cast, for which this precondition does not hold yet.
        let has_step = || scene.state.way_to(point)?.step_to_help().filter(|step| step.precondition == index);
        (is_wanting || has_step().is_some()).then(|| Self::if_it_failed(scene, point, index))
    }

    /// The need that a precondition would be.
    pub fn if_it_failed(scene: Scene<'_>, point: PointId, index: usize) -> Self {
        let precondition = &scene.story.plot[point].preconditions[index];
        let journey = journey_of(scene, precondition);
        let arguments = scene.arguments(&precondition.arguments, &mut Locals::of(&[]));
        let mut need =
            Self { point, precondition: index, arguments, journey, step: None, awaits_a_deed: false, clears_for: None };
        if let Some(way) = scene.state.way_to(point) {
            let is_for_a_player = journey.is_none_or(|(who, _)| scene.story.is_player(who));
            let mut deeds = way.steps().filter(|step| !step.is_plain && step.deed.command().is_some());
            need.awaits_a_deed = deeds.any(|step| step.precondition == index || is_for_a_player);
            need.step =
                way.step_to_help().copied().filter(|step| step.precondition == index && can_be_taken(scene, step));
            if let Some(look) = first_look(scene, way).filter(|_| is_for_a_player) {
                (need.awaits_a_deed, need.step) = (look.precondition != index, None);
            }
        }
        need
    }

    /// The same, unless an earlier need has to do with the same traveller. If it is for another to move in their stead,
    /// or someone must first be got out of their way, it is the need for that.
    pub fn foremost(scene: Scene<'_>, point: PointId, index: usize) -> Option<Self> {
        let next_for = |index| {
            let need = Self::of(scene, point, index)?;
            let need = meetings::turned_round(scene, &need).unwrap_or(need);
            Some(clearing::needed_for(scene, &need).unwrap_or(need))
        };
        let need = next_for(index)?;
        let shares_a_traveller = |earlier: Self| earlier.travellers().any(|who| need.travellers().any(|it| it == who));
        (need.travellers().next().is_none() || !(0..index).filter_map(next_for).any(shares_a_traveller)).then_some(need)
    }

    /// Who has to go to what, if no step of a way comes first.
    pub fn mere_journey(&self) -> Option<(CharacterId, EntityId)> {
        self.journey.filter(|_| !self.awaits_a_deed && self.step.is_none())
    }

    /// Who has to leave a place, or someone's company, for a sought point.
    pub fn leaver(&self, scene: Scene<'_>) -> Option<CharacterId> {
        let is_sought = scene.story.plot[self.point].aim != Aim::Avoid;
        scene.character(self.arguments[0]).filter(|_| is_sought && is_a_parting(self.precondition(scene.story)))
    }

    /// The same need, to be seen to by another journey than its precondition's.
    pub fn sending(mut self, who: CharacterId, place: EntityId) -> Self {
        self.journey = Some((who, place));
        self.arguments[..2].copy_from_slice(&[Value::of(who), Value::of(place)]);
        self
    }

    /// Whoever it would send somewhere, and whomever they would be making way for.
    fn travellers(&self) -> impl Iterator<Item = CharacterId> {
        self.journey.filter(|_| !self.awaits_a_deed).into_iter().chain(self.clears_for).map(|(who, _)| who)
    }

    pub fn precondition<'a>(&self, story: &'a Story) -> &'a Precondition {
        &story.plot[self.point].preconditions[self.precondition]
    }

    /// The player whose part it is, unless it is only for a character to see to.
    pub fn player(&self, scene: Scene<'_>) -> Option<CharacterId> {
        let asked = self.step.and_then(|step| step.deed.asked_of()).map(|(_, who)| who);
        let traveller = self.journey.map(|(who, _)| who).or_else(|| self.leaver(scene)).filter(|_| !self.awaits_a_deed);
        let on_the_way = || scene.state.way_to(self.point)?.next_player();
        let who = asked.or(traveller).or_else(on_the_way).or(scene.story.players.first().copied())?;
        scene.story.is_player(who).then_some(who)
    }

    /// The ids of the entities that a direction would be about.
    pub fn about(&self, scene: Scene<'_>, id: DirectionId) -> Vec<String> {
        let bindings = self.bindings_for(scene, id);
        let indexes = match scene.story.directions[id].step {
            Some(_) => &[StepBindings::WHO, StepBindings::OBJECT][..],
            None => &self.precondition(scene.story).entity_arguments,
        };
        indexes.iter().filter_map(|&index| Some(scene.story.id_of(scene.entity(bindings[index])?))).collect()
    }

    /// How long it takes to see to, in seconds: the whole way if it waits on a deed or is one, and otherwise its own walk.
    pub fn seconds_needed(&self, scene: Scene<'_>) -> f64 {
        let is_first_look = |way| first_look(scene, way).is_some_and(|look| look.precondition == self.precondition);
        match scene
            .state
            .way_to(self.point)
            .filter(|way| self.awaits_a_deed || self.step.is_some() || is_first_look(way))
        {
            Some(way) => progress::seconds_left(scene, way),
            None => self.walk_time(scene).unwrap_or_default().0,
        }
    }

    fn walk_time(&self, scene: Scene<'_>) -> Option<Seconds> {
        let (who, target) = self.journey?;
        let is_by_room = matches!(self.precondition(scene.story).test, Expr::Query(Query::At, _));
        let own = if is_by_room { time_to_enter(scene, who, target) } else { scene.walk_time(who, target) }?;
        let afterwards = self.clears_for.and_then(|(who, target)| time_to_enter(scene, who, target));
        Some(Seconds(own.0 + afterwards.map_or(0.0, |walk| walk.0 + TIME_TO_CLEAR)))
    }

    /// The directions that could be given for it now, least intrusive first.
    pub fn remedies<'a>(&'a self, scene: Scene<'a>) -> impl DoubleEndedIterator<Item = DirectionId> + Clone {
        self.precondition(scene.story).remedies.iter().copied().filter(move |&id| self.admits(scene, id))
    }

    /// The same, with those that must first run their course, cool down or come after another.
    pub fn eventual_remedies<'a>(&'a self, scene: Scene<'a>) -> impl DoubleEndedIterator<Item = DirectionId> + Clone {
        self.precondition(scene.story).remedies.iter().copied().filter(move |&id| self.suits(scene, id))
    }

    pub fn admits(&self, scene: Scene<'_>, id: DirectionId) -> bool {
        let (direction, uses) = (&scene.story.directions[id], scene.state.uses[id]);
        let is_the_same = |given: &UnderWay| {
            given.direction == id
                && if direction.step.is_some() { given.point == self.point } else { given.bindings == self.arguments }
        };
        uses.last.is_none_or(|last| scene.state.now - last >= direction.cooldown)
            && scene.state.points[self.point].strongest >= direction.after
            && !scene.state.under_way.iter().flatten().any(is_the_same)
            && self.suits(scene, id)
    }

    /// Whether a direction could be given for it, if not now then once it has run its course and cooled down.
    fn suits(&self, scene: Scene<'_>, id: DirectionId) -> bool {
        let direction = &scene.story.directions[id];
        let fits = |(wanted, given): (&Option<Value>, &Value)| wanted.is_none_or(|wanted| wanted == *given);
        let is_its_kind = match direction.step {
            Some(kind) => self.step.and_then(|step| step.deed.asked_of()).is_some_and(|(asked, _)| asked == kind),
            None => direction.pattern.iter().zip(&self.arguments).all(fits),
        };
        is_its_kind
            && !(direction.is_standard && self.rules_out(scene, direction))
            && direction.uses.is_none_or(|limit| scene.state.uses[id].count < limit)
            && direction.when.as_ref().is_none_or(|it| scene.holds(it, &mut Locals::of(&self.bindings_for(scene, id))))
    }

    /// Whether a standard direction would be of no use here, or do harm. A story's own are trusted to know their business.
    fn rules_out(&self, scene: Scene<'_>, direction: &Direction) -> bool {
        let is_for_the_precondition = direction.step.is_none();
        (is_for_the_precondition
            && (self.awaits_a_deed
                || self.are_apart_already(scene)
                || self.is_cut_off(scene)
                || self.is_for_the_host(scene, direction)
                || self.would_force_a_player_amiss(scene, direction)))
            || has_missed_its_chance(scene.state, self.point)
            || (direction.only_lures && self.has_ignored_a_lure(scene))
    }

    /// Whether a sought point wants two apart who are so now. It is a need only because a way has a step for it later on,
    /// and to turn either back might keep them from the rest of that way.
    fn are_apart_already(&self, scene: Scene<'_>) -> bool {
        let test = &self.precondition(scene.story).test;
        scene.story.plot[self.point].aim != Aim::Avoid
            && matches!(test, Expr::Not(_))
            && scene.holds(test, &mut Locals::of(&[]))
    }

    /// Whether a direction would give an order to a body that only the host can move, or is about one who is no player.
    fn is_for_the_host(&self, scene: Scene<'_>, direction: &Direction) -> bool {
        let hosted = |slot: usize| scene.character(*self.arguments.get(slot)?).filter(|&who| scene.is_hosted(who));
        let orders_one = |effect: &&Effect| matches!((effect.change, &effect.arguments[..]), (Change::Direct { .. }, &[Expr::Local(slot), ..]) if hosted(slot).is_some());
        hosted(0).is_some_and(|who| !scene.story.is_player(who))
            || (hosted(0).or(hosted(1)).is_some() && direction.effects.effects().iter().any(orders_one))
    }

    /// Whether a character was lately lured to where they are wanted, and has let that pass. Their mind may take no
    /// notice of lures at all.
    fn has_ignored_a_lure(&self, scene: Scene<'_>) -> bool {
        const REMEMBERED: Ticks = Ticks::from_seconds(240);
        self.journey.filter(|&(who, _)| !scene.story.is_player(who)).is_some_and(|(who, target)| {
            scene.state.bodies[who]
                .lure
                .is_some_and(|it| it.toward == target && scene.state.now - it.since < REMEMBERED)
        })
    }

    /// Whether someone is wanted at a place that they have no route to, or has just been turned back from a danger that
    /// lies on the route.
    fn is_cut_off(&self, scene: Scene<'_>) -> bool {
        let is_wanted = scene.story.plot[self.point].aim != Aim::Avoid;
        self.journey.filter(|_| is_wanted).is_some_and(|(who, target)| {
            let is_turned_back = dangers::holding_back(scene, who).next().is_some();
            (is_turned_back && dangers::lie_before(scene, who, target)) || !has_route(scene, who, target)
        })
    }

    /// Whether a direction would force a player where they may not go, or beyond a danger. A character can be turned back, and
    /// a player cannot.
    fn would_force_a_player_amiss(&self, scene: Scene<'_>, direction: &Direction) -> bool {
        let interrupts = |effect: &&Effect| matches!(effect.change, Change::Direct { urgent: true, .. });
        let journey = self.journey.filter(|&(who, _)| scene.story.is_player(who) && !direction.is_an_invitation());
        let is_amiss = |(who, target)| {
            scene.state.points[self.point].is_perilous
                || is_forbidden(scene, who, target)
                || dangers::bar_the_way(scene, who, target)
        };
        journey.is_some_and(is_amiss) && direction.effects.effects().iter().any(interrupts)
    }

    /// What a direction's scripts are read with.
    pub fn bindings_for(&self, scene: Scene<'_>, id: DirectionId) -> Bindings {
        let direction = &scene.story.directions[id];
        let Some((step, (_, who))) =
            self.step.filter(|_| direction.step.is_some()).and_then(|it| Some((it, it.deed.asked_of()?)))
        else {
            return self.arguments;
        };
        let object = step.object.filter(|&it| scene.is_present(it)).unwrap_or(who.entity());
        StepBindings {
            who,
            object,
            helper: helper::nearest(scene, self, who, object),
            turn: scene.state.uses[id].count,
            is_fetch: step.is_fetch,
            deed: direction.deed_text,
            point: self.point,
        }
        .into()
    }

    /// Whether a direction is under way for it that is about the same walker.
    pub fn is_under_way(&self, scene: Scene<'_>) -> bool {
        self.under_way(scene).any(|given| given.bindings[0] == self.arguments[0])
    }

    /// The intrusiveness of the strongest direction under way for it.
    pub fn pressure(&self, scene: Scene<'_>) -> Option<f64> {
        // One who was sent out of the way, or on an errand before a player's deed, may be under orders long after they have gone.
        let is_about_another = |given: &UnderWay| match scene.story.directions[given.direction].step {
            None => self.journey.is_some() && given.bindings[0] != self.arguments[0],
            Some(DeedKind::Errand) => self.step.is_some_and(|step| step.deed.command().is_some()),
            Some(_) => false,
        };
        let own = self.under_way(scene).filter(|given| !is_about_another(given));
        own.map(|given| scene.story.directions[given.direction].intrusiveness).reduce(f64::max)
    }

    fn under_way<'a>(&'a self, scene: Scene<'a>) -> impl Iterator<Item = &'a UnderWay> {
        let is_for_it = |given: &&UnderWay| (given.point, given.precondition) == (self.point, self.precondition);
        scene.state.under_way.iter().flatten().filter(is_for_it)
    }
}

/// The look at what reveals a fact, if a way begins with that and goes on to a walk for another precondition. The look has
/// directions of its own, and the walk would be wasted before it.
fn first_look<'w>(scene: Scene<'_>, way: &'w Way) -> Option<&'w WayStep> {
    let look = way.steps().next().filter(|step| step.is_plain && step.deed.is_more_than_a_walk(scene.story))?;
    let ends_in_a_walk =
        way.steps().last().is_some_and(|it| it.precondition != look.precondition && it.deed.is_a_walk(scene.story));
    let test = &scene.story.plot[way.point].preconditions[look.precondition].test;
    (ends_in_a_walk && !scene.holds(test, &mut Locals::of(&[]))).then_some(look)
}

/// Whether the way to a point has closed as was expected, and no other has been found since.
fn has_missed_its_chance(state: &State, id: PointId) -> bool {
    state.points[id].closes.is_some_and(|closes| closes < state.now) && state.way_to(id).is_none()
}

/// Whether a step can be helped with. A way is only checked now and then, and may have been overtaken.
fn can_be_taken(scene: Scene<'_>, step: &WayStep) -> bool {
    match step.deed {
        _ if step.is_secret => false,
        Deed::Command(command) => scene.can_set_about(&command),
        Deed::Choice { who, option } => {
            scene.allows(scene.story.options[option].when.as_ref(), &mut Locals::of(&[Value::of(who)]))
        }
        Deed::Errand { .. } => true,
        Deed::Wait => false,
    }
}

/// Visits a point's foremost needs, with its likely cast in the roles.
pub fn for_each_need(world: &mut World<'_>, id: PointId, mut visit: impl FnMut(&mut World<'_>, &Need)) {
    let point = &world.story.plot[id];
    let Some(cast) = casting::likely_cast(world, point) else { return };
    casting::with_cast(world, point, cast, |world| {
        for index in 0..point.preconditions.len() {
            if let Some(need) = Need::foremost(world.scene(), id, index) {
                world.scene().note_routine_work(point.preconditions[index].remedies.len());
                visit(world, &need);
            }
        }
    });
}

/// The first precondition that fails for the point's likely cast.
pub fn first_need(world: &mut World<'_>, point: PointId) -> Option<usize> {
    let mut first = None;
    for_each_need(world, point, |_, need| first = first.or(Some(need.precondition)));
    first
}
