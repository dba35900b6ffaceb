//! What a player is told when they ask for a hint.

use callboard_director::Stage;
use callboard_engine::{Locals, Scene};
use callboard_model::{Aim, CharacterId, Phrase, PointId, PointStatus};

/// The open points that are still of use, the one that has waited longest first. Those on a thread that the players
/// are not following come last, and before them any that the plot has gone on without.
fn open_points(stage: &Stage) -> Vec<PointId> {
    let points = &stage.scene().state.points;
    let is_in_vain =
        |id: PointId| points[id].is_lost || (points[id].is_set_aside && stage.leads_only_to_lost_endings(id));
    let mut open: Vec<_> =
        points.ids().filter(|&id| points[id].status == PointStatus::Open && !is_in_vain(id)).collect();
    let is_bypassed = |id: PointId| {
        let plot = stage.scene().story.plot.entries();
        let mut next = plot.filter(|(_, it)| it.after.contains(&id) || it.after_any.contains(&id)).peekable();
        next.peek().is_some() && next.all(|(next, _)| points[next].status != PointStatus::Waiting)
    };
    open.sort_by_cached_key(|&id| (points[id].is_set_aside, is_bypassed(id), points[id].opened));
    open
}

fn written_for(scene: Scene<'_>, id: PointId) -> Option<String> {
    Some(scene.render(scene.story.plot[id].hint?, &mut Locals::of(&[]))).filter(|hint| !hint.is_empty())
}

pub fn written(stage: &Stage) -> Vec<String> {
    open_points(stage).into_iter().filter_map(|id| written_for(stage.scene(), id)).collect()
}

/// For one player, if the story has any. Of a step that is another's, they are told only whose it is.
pub fn ladder(stage: &Stage, who: Option<CharacterId>) -> Option<Vec<String>> {
    let scene = stage.scene();
    let mut endings = scene.story.plot.entries().filter(|(_, point)| point.ending).peekable();
    if endings.peek().is_some() && endings.all(|(id, _)| scene.state.points[id].is_lost) {
        return None;
    }
    let open = open_points(stage);
    let is_sought = |&&id: &&PointId| scene.story.plot[id].aim_now(&scene.state.points[id]) == Aim::Seek;
    let mut rungs = Vec::new();
    for (player, ladder) in open.iter().filter(is_sought).filter_map(|&id| stage.ladder_of_hints(id)) {
        if Some(player) == who {
            rungs = ladder;
            break;
        } else if rungs.is_empty() {
            rungs.push(scene.story.word(Phrase::AnothersStep { who: scene.story.noun(player.entity()) }));
        }
    }
    let own = open.iter().find_map(|&id| written_for(scene, id));
    Some(own.into_iter().chain(rungs).collect())
}
