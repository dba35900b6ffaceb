//! Telling whether a player's command is on a way, and keeping count of how they are getting on.

use callboard_engine::{Scene, World};
use callboard_model::{
    CharacterId, Deed, EntityId, Language, Order, PlayerCommand, PointId, Progress, State, Story, Ticks, Way, WayStep,
};
use pathfinding::directed::bfs::bfs;

/// A player may take a way's deeds in another order. A walk counts only if it is toward one of the first so many.
const STEPS_AHEAD: usize = 4;

/// How well a command fits a way, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It takes them nearer to the next deed, or to the room of a later one. A wanderer does that often.
    Nearer,
    /// It takes them to the next deed, or clears the way to it.
    Arrival,
    /// It is one of the deeds.
    Deed,
}

/// How well a command that a player is about to begin fits each way that it is on.
pub fn fits(scene: Scene<'_>, command: &PlayerCommand) -> Vec<(PointId, Fit)> {
    let fit = |way: &Way| {
        // Anyone may do a deed, but nobody can make another's journey.
        let is_open_to_them = |wanted: PlayerCommand| wanted.player == command.player || !wanted.is_going(scene.story);
        let steps = way.steps().filter(|step| step.deed.command().is_some_and(is_open_to_them)).enumerate();
        let fits = steps.filter_map(|(index, step)| {
            fit_with(scene, command, step, index == 0).filter(|&fit| fit == Fit::Deed || index < STEPS_AHEAD)
        });
        let best = fits.max()?;
        Some((way.point, best))
    };
    scene.state.ways.iter().filter_map(fit).collect()
}

fn fit_with(scene: Scene<'_>, given: &PlayerCommand, step: &WayStep, is_next: bool) -> Option<Fit> {
    let (story, wanted) = (scene.story, step.deed.command()?);
    if is_the_same(story, given, &wanted) {
        return Some(match given.is_going(story) {
            true if is_next => Fit::Arrival,
            true => Fit::Nearer,
            false => Fit::Deed,
        });
    }
    let (me, target, object) = (given.player.entity(), given.roles[0]?, step.object?);
    if clears_the_way(scene, given, target, object) {
        return Some(if is_next { Fit::Arrival } else { Fit::Nearer });
    }
    let is_walk = given.is_going(story) || story.language.verbs[given.verb].id == Language::FOLLOW;
    if !is_walk && story.as_room(target).is_none() {
        return None;
    }
    let has_far_to_go = !scene.is_at(me, object) || (target == object && wanted.is_going(story));
    if scene.is_at(target, object) && has_far_to_go {
        return Some(if is_next { Fit::Arrival } else { Fit::Nearer });
    }
    let rooms_away = |from: EntityId| {
        let (from, to) = (scene.place(from).room?, scene.place(object).room?);
        bfs(&from, |&room| story.map.areas[room].exits.iter().map(|exit| exit.to), |&room| room == to)
            .map(|it| it.len())
    };
    (is_next && rooms_away(target)? < rooms_away(me)?).then_some(Fit::Nearer)
}

/// Whether a command unlocks a deed's object, or unlocks or opens a door into its room. A way has no step for that if the
/// deed would see to it, but a player may well do it first.
fn clears_the_way(scene: Scene<'_>, given: &PlayerCommand, target: EntityId, object: EntityId) -> bool {
    let leads_there = || {
        let room = scene.place(object).room.filter(|_| !scene.is_at(given.player.entity(), object));
        room.is_some_and(|room| scene.story.map.areas[room].exits.iter().any(|exit| exit.door == Some(target)))
    };
    match scene.story.language.verbs[given.verb].id.as_str() {
        Language::UNLOCK => target == object || leads_there(),
        Language::OPEN => leads_there(),
        _ => false,
    }
}

/// Whether a command does a deed, whichever player gives it and whatever it adds in optional roles.
pub fn is_the_same(story: &Story, given: &PlayerCommand, wanted: &PlayerCommand) -> bool {
    let has_roles = given.roles.iter().zip(wanted.roles).all(|(&given, wanted)| wanted.is_none() || wanted == given);
    (given.verb == wanted.verb && has_roles) || wanted.telling(story).is_some_and(|telling| telling == *given)
}

/// Whether a player seems to have left the game to the others: one of those has played on for some time since they last did
/// anything, or has begun when they have not.
pub fn is_away(scene: Scene<'_>, who: CharacterId) -> bool {
    const LEFT_BEHIND: Ticks = Ticks::from_seconds(45);
    let last_played = |who: CharacterId| scene.state.headway[who].last_played();
    let latest = scene.story.players.iter().filter_map(|&other| last_played(other)).max();
    latest.is_some_and(|latest| last_played(who).is_none_or(|own| latest - own > LEFT_BEHIND))
}

/// Notes that a player is beginning a command that is on a way, or that answers a hint.
pub fn note_begun(state: &mut State, who: CharacterId, is_prompted: bool) {
    let headway = &mut state.headway[who];
    // It counts from the next tick, so that it comes after a hint given in this one.
    (headway.is_under_way, headway.last, headway.is_prompted) = (true, Some(state.now + Ticks(1)), is_prompted);
}

/// Takes a command out of the way to a point as a player begins it. Unless it is a mere walk, which another way may need
/// again later, it is taken out of every way that has it.
pub fn strike_out(state: &mut State, point: PointId, given: &PlayerCommand, story: &Story) {
    let is_a_deed = !given.is_going(story);
    for way in state.ways.iter_mut().filter(|way| is_a_deed || way.point == point) {
        let done = way.steps().filter_map(|step| step.deed.command()).find(|wanted| is_the_same(story, given, wanted));
        if let Some(done) = done {
            way.strike_out(Deed::Command(done), state.now);
            if is_a_deed {
                state.points[way.point].progressed = Some(state.now);
            }
        }
    }
}

/// Notes that a way has got shorter. Gives whether that is news, since no command was seen to be on it.
pub fn note_unforeseen(state: &mut State, who: CharacterId, point: PointId) -> bool {
    /// A command that ended longer ago than this did not do it.
    const JUST_NOW: Ticks = Ticks::from_seconds(5);
    let is_news = !state.headway[who].has_moved_since(state.now - JUST_NOW);
    if is_news {
        (state.headway[who].last, state.headway[who].is_prompted) = (Some(state.now), false);
    }
    // One deed may shorten the ways to two endings. So this is no reason to turn to one that has been set aside, and does
    // not outweigh a deed that was seen to be for one.
    let own = state.points[point];
    let has_turned_away = state.points.iter().any(|other| other.is_set_aside && other.progressed > own.progressed);
    if !own.is_set_aside && !has_turned_away {
        state.points[point].progressed = state.headway[who].last;
    }
    is_news
}

/// Brings each player's headway up to this step.
#[inline]
pub fn follow(world: &mut World<'_>) {
    for &who in &world.story.players {
        if world.state.headway[who].is_under_way {
            let awaits_the_host = awaits_the_host(world.scene(), who);
            let State { headway, minds, now, .. } = &mut *world.state;
            (headway[who].is_under_way, headway[who].last) = (minds[who].is_busy() && !awaits_the_host, Some(*now));
        }
    }
}

/// Whether a hosted player's command is waiting for them to walk up to its object, which they may never do.
pub fn awaits_the_host(scene: Scene<'_>, who: CharacterId) -> bool {
    scene.is_hosted(who) && scene.state.bodies[who].progress == Progress::Walking
}

/// Strikes out the steps that have done themselves. Nothing searches in a future, so this is all that shortens a way
/// there, besides the stand-in's own deeds.
pub fn strike_out_finished(world: &mut World<'_>) {
    for index in 0..world.state.ways.len() {
        let (scene, way, now) = (world.scene(), &world.state.ways[index], world.state.now);
        let Some(&step) = way.steps().next() else { continue };
        let is_done = match step.deed {
            Deed::Wait => (now - way.since).seconds().0 >= f64::from(step.seconds),
            Deed::Errand { who, target } => scene.is_at(who.entity(), target),
            Deed::Command(command) => {
                let room = command.roles[0].filter(|&goal| scene.story.as_room(goal).is_some());
                let is_begun = order_for(scene, &command).is_some_and(|order| order.given < way.since);
                let has_arrived = room.is_some_and(|room| scene.is_at(command.player.entity(), room));
                if command.is_going(scene.story) { has_arrived } else { is_begun }
            }
            Deed::Choice { who, option } => {
                if scene.state.frames.row(who).iter().any(|frame| frame.option == Some(option)) {
                    world.state.ways[index].await_deed(step.deed, now);
                }
                false
            }
        };
        if is_done {
            world.state.ways[index].strike_out(step.deed, now);
        }
    }
}

/// The order by which a player is carrying out a command, if they are.
pub fn order_for<'a>(scene: Scene<'a>, command: &PlayerCommand) -> Option<&'a Order> {
    let operator = scene.story.language.verbs[command.verb].operator;
    scene.orders(command.player).find(|order| order.operator == operator && order.bindings == command.bindings())
}

/// How long a way takes from where its player stands, at their pace, in seconds.
pub fn seconds_left(scene: Scene<'_>, way: &Way) -> f64 {
    let next = way.steps().find_map(|step| Some((step, step.deed.command()?.player)));
    let Some((step, player)) = next else { return f64::from(way.seconds(0.0)) };
    let walk = step.object.and_then(|object| scene.walk_time(player, object));
    let longer_by = walk.map_or(0.0, |walk| walk.0 - f64::from(step.walk));
    f64::from(way.seconds(scene.state.headway[player].pause)) + longer_by
}
