//! The harm that a way can do: bringing about a point to avoid, or using up what a later point needs.

use callboard_engine::{Locals, Scene};
use callboard_model::{Aim, Deed, Exit, PlayerCommand, PointId, PointStatus, Precondition, State, WayStep};

use super::brief::{CONDITIONS_A_STEP, SearchBrief, SearchTools};
use super::regress::{Regression, leader};
use crate::plot::threads;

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
    let walk = |exit: &Exit| {
        let room = scene.story.room_entity(exit.to);
        let deed = Deed::Command(PlayerCommand::going(scene.story, player, room)?);
        Some(WayStep { precondition: step.precondition, is_secret: step.is_secret, ..WayStep::new(deed, Some(room)) })
    };
    exits.iter().filter_map(walk).collect()
}

/// Whether each ending that the point leads to needs a later point that had a sketch before this way, and has none
/// after it.
pub fn uses_up_something(
    brief: &SearchBrief,
    after: &mut State,
    steps: &[WayStep],
    tools: &mut SearchTools<'_>,
    total_work: &mut u32,
) -> bool {
    let story = tools.story;
    let SearchBrief { point, may_direct, .. } = *brief;
    let does_more_than_walk = |it: &WayStep| it.deed.command().is_some_and(|it| !it.is_going(story));
    let endings: Vec<_> = match brief.ending {
        Some(ending) => vec![ending],
        None => threads::sought_endings(story, &brief.state).collect(),
    };
    let mut endings = endings.into_iter().filter(|&it| it != point && threads::leading_to(story, it)[point]).peekable();
    if endings.peek().is_none() || !steps.iter().any(does_more_than_walk) {
        return false;
    }
    let mut trial = tools.room.trial(story, after, point);
    trial.play_aftermath_out();
    let (mut work, mut before) = (trial.work, brief.state.clone());
    let mut has_sketch = |state: &mut State, later: PointId| {
        // With no work left to spend, a later point is taken to be as it was.
        if work > LOOKING_PAST_LIMIT {
            return None;
        }
        let mut trial = tools.room.trial(story, state, later);
        let mut regression = Regression::new(&mut trial.world, tools.causes, may_direct);
        let has_one = regression.preconditions(later).is_some();
        work += regression.work / CONDITIONS_A_STEP + 1;
        Some(has_one)
    };
    let is_spoilt = endings.all(|ending| {
        let required = threads::required_by(story, ending);
        let is_ahead = |&it: &PointId| required[it] && after.points[it].reached.is_none();
        let ahead: Vec<_> = story.plot.ids().filter(is_ahead).take(LATER_POINTS_LIMIT).collect();
        ahead.into_iter().any(|later| match after.points[later].status {
            PointStatus::Closed => true,
            PointStatus::Cueing | PointStatus::Done => false,
            _ => has_sketch(after, later) == Some(false) && has_sketch(&mut before, later) == Some(true),
        })
    });
    *total_work += work;
    is_spoilt
}
