//! The harm that a way can do: bringing about a point to avoid, or using up what a later point needs.

use callboard_engine::{Locals, Scene};
use callboard_model::{
    Aim, CharacterId, Deed, PlayerCommand, PointId, PointStatus, Precondition, RoomId, State, Story, WayStep,
};

use super::brief::{CONDITIONS_A_STEP, SearchBrief, SearchTools};
use super::regress::{Regression, leader};
use crate::plot::threads::Thread;

/// How many later points are checked for what a way has used up, and the most work that is spent on that.
const LATER_POINTS_LIMIT: usize = 16;
const LOOKING_PAST_LIMIT: u32 = 600;

/// A point to avoid that has happened since an earlier state through a player: by where they led someone or, if they
/// `have_acted`, by anything but where some other character walked.
pub fn harm_done(scene: Scene<'_>, before: &State, have_acted: bool) -> Option<PointId> {
    let walker = |precondition: &Precondition| {
        let [traveller] = scene.arguments(precondition.journey.as_ref()?, &mut Locals::of(&[]));
        scene.character(traveller).filter(|&who| !scene.story.is_player(who))
    };
    let has_happened = |&id: &PointId| scene.state.points[id].reached != before.points[id].reached;
    before.in_play.iter().copied().filter(has_happened).find(|&id| {
        let point = &scene.story.plot[id];
        let mut walkers = point.preconditions.iter().filter_map(walker).peekable();
        point.aim == Aim::Avoid
            && if walkers.peek().is_some() { walkers.any(|who| leader(scene, who).is_some()) } else { have_acted }
    })
}

/// A walk to each of the next rooms, for the player whose step this is.
pub fn ways_round(scene: Scene<'_>, step: WayStep) -> Vec<WayStep> {
    let Some(player) = step.deed.command().map(|command| command.player) else { return Vec::new() };
    let exits = scene.place(player.entity()).room.map_or(&[][..], |room| &scene.story.map.areas[room].exits);
    exits.iter().filter_map(|exit| walk_in_place_of(step, scene.story, player, exit.to)).collect()
}

/// A player's walk to a room, for the same purpose as some other step.
pub fn walk_in_place_of(step: WayStep, story: &Story, player: CharacterId, room: RoomId) -> Option<WayStep> {
    let room = story.room_entity(room);
    let deed = Deed::Command(PlayerCommand::going(story, player, room)?);
    Some(WayStep { precondition: step.precondition, is_secret: step.is_secret, ..WayStep::new(deed, Some(room)) })
}

/// The threads of the endings that a way is to leave open.
fn at_stake<'a>(brief: &SearchBrief, tools: &SearchTools<'a>) -> Vec<&'a Thread> {
    let is_at_stake = |thread: &&Thread| match brief.ending {
        Some(ending) => thread.ending == ending,
        None => thread.is_sought(tools.story, &brief.state),
    };
    tools.threads.iter().filter(is_at_stake).collect()
}

/// Whether a story has endings to seek, and the point is none of them and comes before none.
pub fn is_on_the_side(brief: &SearchBrief, tools: &SearchTools<'_>) -> bool {
    let threads = at_stake(brief, tools);
    !threads.is_empty() && !tools.story.plot[brief.point].ending && !threads.iter().any(|it| it.has(brief.point))
}

/// A later point that had a sketch before this way and has none after it, if each ending that the point leads to needs one.
/// For a point on the side, that is asked of every ending.
pub async fn point_spoilt(
    brief: &SearchBrief,
    after: &mut State,
    steps: &[WayStep],
    tools: &mut SearchTools<'_>,
    total_work: &mut u32,
) -> Option<PointId> {
    let (story, point) = (tools.story, brief.point);
    let mut threads = at_stake(brief, tools);
    if story.plot[point].ending || threads.iter().any(|it| it.has(point)) {
        threads.retain(|it| it.ending != point && it.has(point));
    }
    if threads.is_empty() || !steps.iter().any(|step| step.deed.is_more_than_a_walk(story)) {
        return None;
    }
    let mut trial = tools.room.trial(story, after, point);
    trial.play_aftermath_out().await;
    let (mut work, mut spoilt) = (trial.work, None);
    for thread in threads {
        spoilt = point_spoilt_in(brief, after, thread, tools, &mut work).await;
        if spoilt.is_none() {
            break;
        }
    }
    *total_work += work;
    spoilt
}

/// The same, for one ending.
async fn point_spoilt_in(
    brief: &SearchBrief,
    after: &mut State,
    thread: &Thread,
    tools: &mut SearchTools<'_>,
    work: &mut u32,
) -> Option<PointId> {
    let is_ahead = |&it: &PointId| after.points[it].reached.is_none();
    let ahead: Vec<_> = thread.required.iter().copied().filter(is_ahead).take(LATER_POINTS_LIMIT).collect();
    for later in ahead {
        let is_lost = match after.points[later].status {
            PointStatus::Closed => true,
            PointStatus::Cueing | PointStatus::Done => false,
            _ => {
                has_sketch(brief, after, later, tools, work).await == Some(false)
                    && has_sketch(brief, &mut brief.state.clone(), later, tools, work).await == Some(true)
            }
        };
        if is_lost {
            return Some(later);
        }
    }
    None
}

/// None if there is no work left to spend, so that the point is taken to be as it was.
async fn has_sketch(
    brief: &SearchBrief,
    state: &mut State,
    point: PointId,
    tools: &mut SearchTools<'_>,
    work: &mut u32,
) -> Option<bool> {
    if *work > LOOKING_PAST_LIMIT {
        return None;
    }
    let mut trial = tools.room.trial(tools.story, state, point);
    let mut regression = Regression::new(&mut trial.world, tools.causes, &mut tools.notes, brief.may_direct);
    let has_one = regression.answer(|it| it.preconditions(point).is_some()).await;
    *work += regression.work / CONDITIONS_A_STEP + 1;
    Some(has_one)
}
