//! Looking past a scene that is waiting for a player's choice, to the points that will open when it is over.
//!
//! By then the choice has been made, so the way to such a point has to be found before the point opens.

use callboard_model::{PointId, PointStatus, State, Story};

use super::brief::SearchBrief;

/// A search for each point that comes straight after a cue whose dialogue is waiting for a player.
pub fn briefs<'a>(story: &'a Story, state: &'a State) -> impl Iterator<Item = SearchBrief> + 'a {
    let is_held = |id: &PointId| state.dialogues.iter().any(|it| it.is_offering() && it.cue == Some(*id));
    let is_next = move |&id: &PointId| {
        let point = &story.plot[id];
        state.points[id].status == PointStatus::Waiting
            && point.after.iter().chain(&point.after_any).any(is_held)
            && point.after.iter().all(|it| is_held(it) || state.points[*it].status == PointStatus::Done)
    };
    story.plot.ids().filter(is_next).map(|id| {
        let mut brief = SearchBrief::new(state, id);
        let State { points, in_play, now, .. } = &mut brief.state;
        points[id].status = PointStatus::Open;
        points[id].opened = Some(*now);
        in_play.insert(in_play.partition_point(|&other| other < id), id);
        brief
    })
}
