//! Dropping a false start from a way.
//!
//! The search may begin a talk too soon, such as with a guard before the password is known, and then have to begin it
//! again. Or it may shut a door, go through it, and shut it again. A hint should not send a player on the first visit.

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
    let rest = without_an_early_talk(steps, tools.story).or_else(|| without_an_early_finish(steps, tools.story))?;
    let mut state = brief.state.clone();
    let mut trial = tools.room.trial(tools.story, &mut state, brief.point);
    trial.free_players();
    let played = play_again(&mut trial, rest).await;
    let has_arrived = trial.has_arrived() && harm_done(trial.world.scene(), &brief.state, true).is_none();
    *work += trial.work;
    (has_arrived && point_spoilt(brief, &mut state, &played, tools, work).await.is_none()).then_some(played)
}

/// The steps with what each takes this time. One that cannot be begun is left out, since it may only have undone the false start.
async fn play_again(trial: &mut Trial<'_>, steps: Vec<WayStep>) -> Vec<WayStep> {
    let mut played = Vec::new();
    for step in steps {
        if step.deed == Deed::Wait {
            trial.play_while(step.seconds as u32, |_| true).await;
            played.push(step);
        } else {
            played.extend(trial.play(step).await);
        }
    }
    played
}

fn without_an_early_talk(steps: &[WayStep], story: &Story) -> Option<Vec<WayStep>> {
    let false_start = (0..steps.len()).find(|&index| is_come_back_to(&steps[index..], story))?;
    Some([&steps[..false_start], &steps[false_start + 1..]].concat())
}

/// The way without any earlier try at its finish. That is its last deed with all that follows it, and any other deeds since the
/// journey before it.
fn without_an_early_finish(steps: &[WayStep], story: &Story) -> Option<Vec<WayStep>> {
    let is_a_walk = |step: &WayStep| step.deed.is_a_walk(story);
    let is_a_journey = |step: &WayStep| is_a_walk(step) || matches!(step.deed, Deed::Errand { .. });
    let last_deed = steps.iter().rposition(|step| step.deed.is_more_than_a_walk(story))?;
    let (before, finish) = steps.split_at(steps[..last_deed].iter().rposition(is_a_journey)? + 1);
    let mut rest: Vec<WayStep> = Vec::new();
    for step in before {
        if step.deed == Deed::Wait || finish.iter().all(|later| later.deed != step.deed) {
            rest.push(*step);
        } else if is_a_walk(step) {
            // The walks that led up to it were as idle.
            rest.truncate(rest.iter().rposition(|it| !is_a_walk(it)).map_or(0, |last| last + 1));
        }
    }
    (rest.len() < before.len()).then(|| [&rest, finish].concat())
}

/// Whether the first of some steps is done again later, to come to a menu of choices. Other deeds that are repeated,
/// such as calling a follower, often make up for what a trial is too coarse to show.
fn is_come_back_to(steps: &[WayStep], story: &Story) -> bool {
    let is_a_choice =
        |step: &WayStep| step.deed.command().is_some_and(|command| story.yarn.choice_of(command.verb).is_some());
    steps[1..].windows(2).any(|pair| pair[0].deed == steps[0].deed && is_a_choice(&pair[1]))
}
