//! Getting people and things to places: walks, locked doors, dark rooms and what is still offstage.

use callboard_engine::{Locals, Scene};
use callboard_model::{
    Body, CharacterId, Deed, EntityId, Exit, Expr, Kind, Language, Leaf, OptionId, PlayerCommand, Property, Query,
    RoomId, Story, Value,
};
use pathfinding::directed::bfs::bfs_reach;
use pathfinding::directed::dijkstra::dijkstra;

use super::Regression;
use super::reserves::Purpose;
use super::sketch::{DEED_COST, ERRAND_COST, Sketch, better};
use super::wishes::wish_about;
use crate::ways::causes::{Cause, CauseSource, EffectKind};

impl Regression<'_, '_, '_> {
    /// What it takes for two entities to be together: in one room if `by_room`, and otherwise side by side.
    pub(super) fn meeting(&mut self, one: EntityId, other: EntityId, by_room: bool) -> Option<Sketch> {
        let on_stage = self.presence(one)?.and(self.presence(other)?);
        if !on_stage.leads.is_empty() {
            return Some(on_stage.repeated(1.0));
        }
        let is_player = |entity| self.world.story.as_character(entity).is_some_and(|it| self.world.story.is_player(it));
        let (one, other) = if is_player(other) && !is_player(one) { (other, one) } else { (one, other) };
        let there = self.bring(one, other, by_room);
        let can_come = self.world.story.as_room(other).is_none();
        there.or_else(|| can_come.then(|| self.bring(other, one, by_room)).flatten())
    }

    /// What it takes for an entity to come to a place.
    fn bring(&mut self, entity: EntityId, place: EntityId, by_room: bool) -> Option<Sketch> {
        let (story, subject) = (self.world.story, [Some(Value::of(entity))]);
        let lands_there = |this: &mut Self, cause: &Cause, [_, target]: [Value; 2]| {
            let target = this.scene().entity(target)?;
            match this.world.story.as_character(target).filter(|&who| story.is_player(who)) {
                // What makes for a player, or follows one, ends up wherever they go.
                Some(player) if !this.scene().is_at(target, place) => {
                    Some(this.walk(player, place, by_room)?.costing(DEED_COST))
                }
                _ => (this.scene().is_at(target, place) && !matches!(cause.source, CauseSource::Mind(_)))
                    .then(Sketch::default),
            }
        };
        let put = self.outcome_with(EffectKind::Moves, &subject, lands_there);
        let Some(who) = story.as_character(entity) else { return better(put, self.carry(entity, place, by_room)) };
        if story.is_player(who) {
            return better(self.walk(who, place, by_room).or_else(|| self.walk_by_another_verb(who, place)), put);
        }
        if let Some(leader) = leader(self.scene(), who) {
            if !self.scene().is_at(leader.entity(), place) {
                return self.walk(leader, place, by_room);
            }
            // A follower who has been turned back waits for their leader to come and fetch them.
            for exit in &story.map.areas[self.scene().place(place).room?].exits {
                self.walk(leader, story.room_entity(exit.to), true);
            }
            return Some(Sketch::waiting());
        }
        let Some(route) = self.route(who, place) else { return put };
        let goal = self.world.state.bodies[who].route.goal();
        let is_coming = goal.is_some_and(|goal| story.map.cells[goal].room == self.scene().place(place).room);
        let sent =
            if is_coming { Sketch::waiting() } else { self.errand(who, place).unwrap_or_else(Sketch::waiting_in_hope) };
        let sent = route.clone().then(sent);
        self.keep_in_reserve(&sent);
        let asked = self.summons(who, place, by_room).map(|asked| route.then(asked));
        better(better(asked, put), Some(sent))
    }

    /// The director's sending of a character to a place, if it can send them.
    pub(super) fn errand(&self, who: CharacterId, place: EntityId) -> Option<Sketch> {
        let (scene, speed) = (self.scene(), self.scene().number(who.entity(), Property::SPEED));
        let can_be_sent = self.may_direct && speed > 0.0 && !scene.is_hosted(who) && !scene.story.is_player(who);
        let cost = ERRAND_COST + self.walking_cost(who, Some(place)) / speed;
        can_be_sent.then(|| Sketch::of(Deed::Errand { who, target: place }, Some(place), cost))
    }

    /// What it takes for the story itself to send a character to a place, or after a player who then goes there.
    pub(super) fn summons(&mut self, who: CharacterId, place: EntityId, by_room: bool) -> Option<Sketch> {
        // Trying every target of every walk would be slow, and only these can be of use.
        let players = self.world.story.players.iter().map(|player| player.entity());
        let room = self.scene().place(place).room.map(|room| self.world.story.room_entity(room));
        let useful: Vec<_> = players.chain([place]).chain(room).map(|target| Some(Value::of(target))).collect();
        let mut best = None;
        for cause in self.causes.of(EffectKind::Walks).iter().filter(|it| !matches!(it.source, CauseSource::Mind(_))) {
            let is_open = matches!(cause.arguments[1], Expr::Local(_));
            for &target in if is_open { &useful[..] } else { &[None] } {
                for mut locals in self.bindings_of(cause, &[Some(Value::of(who)), target]) {
                    best = better(best, self.summons_by(cause, &mut locals, place, by_room));
                }
            }
        }
        better(best, self.summons_by_flag(who, place, by_room))
    }

    fn summons_by(&mut self, cause: &Cause, locals: &mut Locals, place: EntityId, by_room: bool) -> Option<Sketch> {
        let target = self.scene().entity(self.scene().evaluate(&cause.arguments[1], locals))?;
        let (story, is_there) = (self.world.story, self.scene().is_at(target, place));
        let player = story.as_character(target).filter(|&it| story.is_player(it));
        if !is_there && player.is_none() {
            return None;
        }
        let mut set_going = self.bring_about(cause, locals)?;
        // An order to follow would never end, so that choice is left to the follower, who catches up.
        if matches!(cause.source, CauseSource::Mind(option) if player.is_some() && follows(story, option)) {
            set_going.leads.pop();
            if is_there {
                return Some(set_going.then(Sketch::waiting()));
            }
        }
        if is_there {
            Some(set_going)
        } else {
            Some(set_going.then(self.walk(player?, place, by_room)?).costing(DEED_COST))
        }
    }

    /// The same, by an option of their own that a player can open to them, such as following once they have agreed to.
    fn summons_by_flag(&mut self, who: CharacterId, place: EntityId, by_room: bool) -> Option<Sketch> {
        let mut best = None;
        let is_guarded = |cause: &&Cause| {
            matches!(cause.source, CauseSource::Mind(_)) && cause.variables.len() == 1 && !cause.requirements.is_empty()
        };
        for cause in self.causes.of(EffectKind::Walks).iter().filter(is_guarded) {
            for mut locals in self.bindings_of(cause, &[Some(Value::of(who))]) {
                best = better(best, self.summons_by(cause, &mut locals, place, by_room));
            }
        }
        best
    }

    /// What it takes for a player to carry a thing to a place.
    fn carry(&mut self, thing: EntityId, place: EntityId, by_room: bool) -> Option<Sketch> {
        let mut best = None;
        for &player in &self.world.story.players {
            let held = match self.scene().place(thing).holder == Some(player.entity()) {
                true => Some(Sketch::default()),
                false => self.outcome(EffectKind::Gives, &[Some(Value::of(thing)), Some(Value::of(player))]),
            };
            best = better(best, held.and_then(|held| Some(held.then(self.walk(player, place, by_room)?))));
        }
        best
    }

    /// What it takes for two entities to be apart.
    pub(super) fn parting(&mut self, one: EntityId, other: EntityId) -> Option<Sketch> {
        let story = self.world.story;
        let here = self.scene().place(one).room?;
        let mut best = None;
        for (leaver, left) in [(one, other), (other, one)].into_iter().filter(|it| story.as_room(it.0).is_none()) {
            let subject = [Some(Value::of(leaver))];
            let goes_elsewhere = |this: &mut Self, cause: &Cause, [_, target]: [Value; 2]| {
                let is_elsewhere = !this.scene().is_at(this.scene().entity(target)?, left);
                (is_elsewhere && !matches!(cause.source, CauseSource::Mind(_))).then(Sketch::default)
            };
            best = better(best, self.outcome_with(EffectKind::Moves, &subject, goes_elsewhere));
            best = better(best, self.outcome(EffectKind::Removes, &subject).map(Sketch::doubted));
            let who = story.as_character(leaver);
            if who.is_some_and(|who| !story.is_player(who)) {
                best = better(best, self.outcome_with(EffectKind::Walks, &subject, goes_elsewhere));
                self.keep_in_reserve(&Sketch::waiting_in_hope());
                best = better(best, Some(Sketch::waiting_in_hope()));
                continue;
            }
            for exit in &story.map.areas[here].exits {
                let next_door = story.room_entity(exit.to);
                let sketch = match who {
                    Some(player) => self.walk(player, next_door, true),
                    None => self.carry(leaver, next_door, true),
                };
                best = better(best, sketch);
            }
        }
        best
    }

    /// A player's walk to a place, with whatever must be done before they can.
    fn walk(&mut self, player: CharacterId, place: EntityId, by_room: bool) -> Option<Sketch> {
        let (story, scene) = (self.world.story, self.scene());
        let is_still = by_room && story.as_character(place).is_none();
        let goal = scene.place(place).room.filter(|_| is_still).map_or(place, |room| story.room_entity(room));
        let command = PlayerCommand::going(story, player, goal)?;
        let cost = self.cost_of_asking(player, Some(place));
        let sketch = self.leave_to_go(command)?.then(Sketch::of(Deed::Command(command), Some(place), cost));
        self.keep_in_reserve(&sketch);
        Some(sketch)
    }

    /// A player's walk to the room of a place by a verb of the story's own, for when `go` is refused.
    fn walk_by_another_verb(&mut self, player: CharacterId, place: EntityId) -> Option<Sketch> {
        let story = self.world.story;
        let room = story.room_entity(self.scene().place(place).room?);
        self.outcome_with(EffectKind::Walks, &[Some(Value::of(player)), Some(Value::of(room))], |_, cause, _| {
            let is_other = |verb| story.language.verb_called(Language::GO) != Some(verb);
            matches!(cause.source, CauseSource::Verb(verb) if is_other(verb)).then(Sketch::default)
        })
    }

    /// What it takes for a walk to be neither blocked nor refused.
    fn leave_to_go(&mut self, command: PlayerCommand) -> Option<Sketch> {
        let goal = command.roles[0]?;
        let mut route = self.route(command.player, goal)?;
        if self.scene().place(command.player.entity()).holder.is_some() {
            route = self.outcome(EffectKind::Drops, &[Some(Value::of(command.player))]).unwrap_or_default().and(route);
        }
        if self.world.story.as_room(goal).is_some() && self.scene().is_at(command.player.entity(), goal) {
            return Some(route);
        }
        let causes = self.causes;
        Some(route.and(self.requirements(&causes.verbs[command.verb], &mut Locals::of(&command.bindings()))?))
    }

    /// What it takes for a player to be able to go and see something.
    pub(super) fn sight_of(&mut self, player: CharacterId, entity: EntityId) -> Option<Sketch> {
        let story = self.world.story;
        let Some(room) = self.scene().place(entity).room else { return self.presence(entity) };
        let walk = match PlayerCommand::going(story, player, story.room_entity(room)) {
            _ if story.is_a(entity, Kind::DOOR) => self.route(player, entity)?,
            Some(command) => self.leave_to_go(command)?,
            None => self.scene().is_at(player.entity(), entity).then(Sketch::default)?,
        };
        Some(walk.and(self.visibility(player, entity)?))
    }

    /// What it takes for each of some containers to be open.
    pub(super) fn opening(&mut self, containers: Vec<EntityId>) -> Option<Sketch> {
        let is_open = &self.causes.standard.is_open;
        containers.into_iter().rev().try_fold(Sketch::default(), |outer, container| {
            Some(outer.then(self.condition(is_open, true, &mut Locals::of(&[Value::of(container)]))?))
        })
    }

    /// What it takes for something to be on stage, visible, lit and not hidden in a container.
    pub(super) fn visibility(&mut self, who: CharacterId, entity: EntityId) -> Option<Sketch> {
        let room = self.scene().place(entity).room.map(|room| self.world.story.room_entity(room));
        let Some(room) = room.filter(|&room| room != entity) else { return self.presence(entity) };
        let locals = &mut Locals::of(&[Value::of(entity), Value::of(room), Value::of(who)]);
        let visible = self.condition(&self.causes.standard.is_visible, true, locals)?;
        let uncovered = self.opening(self.scene().hiding(entity).collect())?;
        Some(visible.and(uncovered).and(self.condition(&self.causes.standard.is_lit, true, locals)?))
    }

    fn presence(&mut self, entity: EntityId) -> Option<Sketch> {
        if self.scene().is_present(entity) {
            return Some(Sketch::default());
        }
        self.question(Query::Present, [Value::of(entity), Value::NOBODY, Value::NOBODY], true)
    }

    /// What it takes for something that is offstage to come on.
    pub(super) fn entrance(&mut self, entity: EntityId) -> Option<Sketch> {
        let subject = [Some(Value::of(entity))];
        let carried = self.scene().place(entity).holder.and_then(|holder| self.presence(holder));
        better(better(self.outcome(EffectKind::Gives, &subject), self.outcome(EffectKind::Moves, &subject)), carried)
    }

    /// What it takes for a character to have a route to something.
    pub(super) fn route(&mut self, who: CharacterId, target: EntityId) -> Option<Sketch> {
        let on_stage = self.presence(who.entity())?.and(self.presence(target)?);
        if !on_stage.leads.is_empty() || self.scene().is_at(who.entity(), target) {
            return Some(on_stage);
        }
        self.once(wish_about(Query::WalkTime, true, &[Value::of(who), Value::of(target)]), |this| {
            let (story, scene) = (this.world.story, this.world.scene());
            let is_locked = |exit: &Exit| exit.door.is_some_and(|door| scene.flag(door, Property::LOCKED));
            let rooms_from = |room: Option<RoomId>, may_use: &dyn Fn(&Exit) -> bool| {
                let next = |&room: &RoomId| story.map.areas[room].exits.iter().filter(|it| may_use(it)).map(|it| it.to);
                room.map(|room| bfs_reach(room, next).collect::<Vec<_>>()).unwrap_or_default()
            };
            let (near, goal) =
                (rooms_from(scene.place(who.entity()).room, &|it| !is_locked(it)), scene.place(target).room);
            let is_in_the_way = |&thing: &EntityId| scene.flag(thing, Property::SOLID) && thing != target;
            let solids: Vec<_> = story.scenery().filter(is_in_the_way).collect();
            // The rooms' exits settle most cases, for much less than a search of the map.
            let is_plain = solids.is_empty() && goal.is_some_and(|goal| near.contains(&goal));
            if is_plain || scene.walk_time(who, target).is_some() {
                return Some(Sketch::default());
            }
            let beyond = rooms_from(goal, &|exit| !near.contains(&exit.to));
            let exits = near.iter().flat_map(|&room| &story.map.areas[room].exits);
            let doors: Vec<_> =
                exits.filter(|it| is_locked(it) && beyond.contains(&it.to)).flat_map(|it| it.door).collect();
            let (standard, mut best) = (&this.causes.standard, None);
            for door in doors {
                best = better(best, this.condition(&standard.is_locked, false, &mut Locals::of(&[Value::of(door)])));
            }
            for thing in solids {
                let subject = [Some(Value::of(thing))];
                let mut cleared = this.condition(&standard.is_solid, false, &mut Locals::of(&[Value::of(thing)]));
                for outcome in [EffectKind::Removes, EffectKind::Moves, EffectKind::Gives] {
                    cleared = better(cleared, this.outcome(outcome, &subject));
                }
                best = better(best, cleared.map(Sketch::doubted));
            }
            let arrives = |this: &mut Self, _: &Cause, [_, place]: [Value; 2]| {
                let room = this.scene().place(this.scene().entity(place)?).room?;
                (beyond.contains(&room) && !near.contains(&room)).then(Sketch::default)
            };
            let best = better(best, this.outcome_with(EffectKind::Moves, &[Some(Value::of(who))], arrives))?;
            Some(best.leaving_doors(locked_doors_between(this.scene(), who, target).saturating_sub(1)))
        })
    }

    /// Works out how to unlock each locked door, since one of them may open a way round a danger.
    pub fn keep_openings_in_reserve(&mut self) {
        let (story, causes) = (self.world.story, self.causes);
        for door in story.map.areas.iter().flat_map(|area| &area.exits).filter_map(|exit| exit.door) {
            let locals = &mut Locals::of(&[Value::of(door)]);
            self.for_purpose(Purpose::SAFETY, |this| this.condition(&causes.standard.is_locked, false, locals));
        }
    }

    /// Roughly how long a walk takes, going by the straight line.
    pub(super) fn walking_cost(&self, who: CharacterId, target: Option<EntityId>) -> f64 {
        target.and_then(|target| self.scene().distance(who.entity(), target)).unwrap_or_default()
    }
}

/// The fewest locked doors that a character has to pass on the way to something. 0 if no doorways lead there.
fn locked_doors_between(scene: Scene<'_>, who: CharacterId, target: EntityId) -> usize {
    let locks = |exit: &Exit| usize::from(exit.door.is_some_and(|door| scene.flag(door, Property::LOCKED)));
    let next = |&room: &RoomId| scene.story.map.areas[room].exits.iter().map(move |exit| (exit.to, locks(exit)));
    let is_goal = |&room: &RoomId| Some(room) == scene.place(target).room;
    scene.place(who.entity()).room.and_then(|start| dijkstra(&start, next, is_goal)).map_or(0, |(_, doors)| doors)
}

/// The player whom a character is following, or who carries them.
pub fn leader(scene: Scene<'_>, who: CharacterId) -> Option<CharacterId> {
    let followed = scene.running(who).find_map(|(option, frame)| match &option.body {
        Body::Leaf(Leaf::Go { target, follows: true, .. }) => {
            scene.entity(scene.evaluate(target, &mut Locals::of(&frame.bindings)))
        }
        _ => None,
    });
    let leader = scene.story.as_character(scene.place(who.entity()).holder.or(followed)?)?;
    scene.story.is_player(leader).then_some(leader)
}

/// Whether an option has its character follow someone.
fn follows(story: &Story, option: OptionId) -> bool {
    let branches = |&option: &OptionId| match &story.options[option].body {
        Body::Reasoner(_, branches) => branches.iter().map(|branch| branch.option).collect(),
        Body::Leaf(_) => Vec::new(),
    };
    bfs_reach(option, branches).any(|it| matches!(story.options[it].body, Body::Leaf(Leaf::Go { follows: true, .. })))
}
