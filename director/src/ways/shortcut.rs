//! Dropping a false start from a way.
//!
//! The search may begin a talk too soon, such as with a guard before the password is known, and then have to begin it
//! again. A hint should not send a player on the first visit.

use callboard_model::{Deed, Story, WayStep};

use super::brief::{SearchBrief, SearchTools};
use super::harm::{harm_done, point_spoilt};
use super::trial::Trial;

/// The way without its first false start, if it has one, and if the rest arrives just as harmlessly.
pub async fn without_a_false_start(
    brief: &SearchBrief,
    steps: &[WayStep],
    tools: &mut SearchTools<'_>,
    work: &mut u32,
) -> Option<Vec<WayStep>> {
    let false_start = (0..steps.len()).find(|&index| is_come_back_to(&steps[index..], tools.story))?;
    let mut state = brief.state.clone();
    let mut trial = tools.room.trial(tools.story, &mut state, brief.point);
    trial.free_players();
    let mut rest = steps.to_vec();
    rest.remove(false_start);
    let played = play_again(&mut trial, rest).await;
    let has_arrived = trial.has_arrived() && harm_done(trial.world.scene(), &brief.state, true).is_none();
    *work += trial.work;
    let played = played.filter(|_| has_arrived)?;
    point_spoilt(brief, &mut state, &played, tools, work).await.is_none().then_some(played)
}

/// The steps with what each takes this time, unless one cannot be begun.
async fn play_again(trial: &mut Trial<'_>, mut steps: Vec<WayStep>) -> Option<Vec<WayStep>> {
    for step in &mut steps {
        match step.deed {
            Deed::Wait => trial.play_while(step.seconds as u32, |_| true).await,
            _ => *step = trial.play(*step).await?,
        }
    }
    Some(steps)
}

/// Whether the first of some steps is done again later, to come to a menu of choices. Other deeds that are repeated,
/// such as calling a follower, often make up for what a trial is too coarse to show.
fn is_come_back_to(steps: &[WayStep], story: &Story) -> bool {
    let is_a_choice =
        |step: &WayStep| step.deed.command().is_some_and(|command| story.yarn.choice_of(command.verb).is_some());
    steps[1..].windows(2).any(|pair| pair[0].deed == steps[0].deed && is_a_choice(&pair[1]))
}
