//! Finding a way to one plot point, by playing the deeds that working backwards suggests.
//!
//! The search follows the best suggestion for as long as that leads somewhere new, and so most ways are found by
//! playing only their own deeds. When it is stuck it goes back to wherever the fewest suggestions were passed over.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{Deed, PointId, State, Ticks, WayStep};

use super::assessment::{Assessment, with_players_rooms};
use super::brief::{SearchBrief, SearchTools};
use super::causes::Causes;
use super::harm::{harm_done, is_on_the_side, point_spoilt, walk_in_place_of};
use super::regress::{Regression, RegressionNotes, Sketch};
use super::shortcut::without_a_false_start;
use super::trial::Trial;
use crate::spreading::{at_once, spend};
use crate::work;

/// How much [work](crate::work) a search does in one tick of live play.
pub const WORK_A_TICK: u32 = 600;
/// The most work that one search may do, in steps of a trial. Working backwards is counted in the same unit.
pub const WORK_LIMIT: u32 = 9_000;
/// The most states that are kept, and the most deeds in a way.
const PLACES_LIMIT: usize = 160;
const DEEDS_LIMIT: usize = 60;
/// How long a wait may go on while nothing comes of it, in seconds.
const LONGEST_WAIT: f32 = 150.0;
/// How often the same state may be tried when what happens in it rests on luck.
const LUCKY_TRIES: u8 = 6;
/// Another way is looked for with this much more work than a harmful one took.
const MORE_WORK: u32 = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Way(Vec<WayStep>),
    /// Nothing that the last way rested on has changed.
    Unchanged,
    /// None was found, which does not prove that there is none.
    Nothing,
}

#[derive(Debug)]
pub struct WaySearch {
    pub brief: SearchBrief,
    places: Vec<Position>,
    attempts: Vec<Attempt>,
    /// How often each signature has been come to.
    seen: BTreeMap<u64, u8>,
    /// A point to avoid that the obvious way would bring about, or a later one that it would spoil.
    danger: Option<PointId>,
    /// The first later point that a way was found to spoil.
    spoilt: Option<PointId>,
    /// What to make of a way that harms the story, if there is no other, and the work after which no other is looked for.
    last_resort: Option<(Finding, u32)>,
    /// The signature of the state that it began in.
    pub signature: u64,
    /// The most work that it may do.
    pub limit: u32,
    /// It only has to show that there is a way, and need not look past the point.
    pub takes_any_way: bool,
    pub work: u32,
    pub finding: Option<Finding>,
    /// The obvious way brings about a point to avoid, and no harmless one was found.
    pub is_perilous: bool,
    /// When the way that it found closes, if that was asked and it does.
    pub closes: Option<Ticks>,
}

/// A state that the search has come to.
#[derive(Clone, Debug)]
struct Position {
    state: State,
    steps: Vec<WayStep>,
    /// How many better-looking deeds were passed over since the way here last came nearer than any other had.
    detours: u32,
    /// The length of its sketch.
    length: usize,
    signature: u64,
    /// A point to avoid has happened on the way.
    is_harmful: bool,
}

/// A deed that has yet to be tried in a place.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    place: usize,
    step: WayStep,
    detours: u32,
}

impl From<SearchBrief> for WaySearch {
    fn from(brief: SearchBrief) -> Self {
        let (places, attempts, seen) = Default::default();
        Self {
            brief,
            places,
            attempts,
            seen,
            danger: None,
            spoilt: None,
            last_resort: None,
            signature: 0,
            limit: WORK_LIMIT,
            takes_any_way: false,
            work: 0,
            finding: None,
            is_perilous: false,
            closes: None,
        }
    }
}

impl WaySearch {
    /// Searches to the end at once.
    pub fn run(brief: SearchBrief, tools: &mut SearchTools<'_>) -> Option<Vec<WayStep>> {
        let mut search = Self::from(brief);
        at_once(search.find(tools));
        if let Some(Finding::Way(steps)) = search.finding { Some(steps) } else { None }
    }

    /// Goes on until it has a finding, as it always has by its limit.
    pub async fn find(&mut self, tools: &mut SearchTools<'_>) {
        self.set_out(tools).await;
        while self.finding.is_none() {
            let limit = self.last_resort.as_ref().map_or(self.limit, |&(_, limit)| limit.min(self.limit));
            if self.work < limit && !self.attempts.is_empty() && self.places.len() < PLACES_LIMIT {
                let attempt = self.most_promising();
                self.try_out(attempt, tools).await;
            } else if let Some(later) = self.spoilt.filter(|_| self.danger.is_none() && self.work < self.limit) {
                // No other way spares the later point, so its own deeds may have to come first.
                self.last_resort.iter_mut().for_each(|(_, limit)| *limit = self.work + MORE_WORK);
                self.start_again(later, tools).await;
            } else {
                self.is_perilous = self.danger.is_some() && self.danger != self.spoilt;
                self.finding = Some(self.last_resort.take().map_or(Finding::Nothing, |(finding, _)| finding));
            }
        }
    }

    /// Starts again, this time on the lookout for a danger.
    async fn start_again(&mut self, danger: PointId, tools: &mut SearchTools<'_>) {
        self.danger = Some(danger);
        self.signature = with_players_rooms(self.signature, tools.story, &self.brief.state);
        self.seen.clear();
        self.attempts.clear();
        self.set_out(tools).await;
    }

    /// Whether it stopped with deeds still to try.
    pub fn has_given_up(&self) -> bool {
        !self.attempts.is_empty()
    }

    async fn set_out(&mut self, tools: &mut SearchTools<'_>) {
        self.work += 1;
        let mut state = self.brief.state.clone();
        tools.room.trial(tools.story, &mut state, self.brief.point).free_players();
        let length = usize::MAX;
        self.arrive(Position { state, steps: Vec::new(), detours: 0, length, signature: 0, is_harmful: false }, tools)
            .await;
    }

    /// Of equals, the one that was thought of last, which lies deepest.
    fn most_promising(&mut self) -> Attempt {
        let rank = |attempt: &Attempt| (attempt.detours, self.places[attempt.place].length);
        let best = self.attempts.iter().enumerate().rev().min_by_key(|(_, attempt)| rank(attempt));
        self.attempts.remove(best.map_or(0, |(index, _)| index))
    }

    async fn try_out(&mut self, Attempt { place, step, detours }: Attempt, tools: &mut SearchTools<'_>) {
        let mut next = Position { detours, ..self.places[place].clone() };
        spend(work::of_copy(tools.story)).await;
        let mut trial = tools.room.trial(tools.story, &mut next.state, self.brief.point);
        let played = trial.play(step).await;
        self.work += trial.work + 1;
        let Some(played) = played else {
            // A refusal that holds only on the spot, such as a guard's, can be worked backwards from only there.
            let is_new =
                |&walk: &WayStep| self.attempts.iter().all(|it| (it.place, it.step.deed) != (place, walk.deed));
            let walk = walk_that_came_first(step, &self.places[place].state, trial.world.scene()).filter(is_new);
            if walk.is_some() {
                // Once that is seen to, things will look just as they do here.
                self.seen.remove(&self.places[place].signature);
            }
            return self.attempts.extend(walk.map(|step| Attempt { place, step, detours: detours + 1 }));
        };
        let harm = harm_done(trial.world.scene(), &self.places[place].state, played.commands > 0);
        next.is_harmful |= harm.is_some();
        next.detours += if harm.is_some() { DEEDS_LIMIT as u32 } else { 0 };
        add_step(&mut next.steps, played);
        if let Some(danger) = harm.filter(|_| self.danger.is_none()) {
            self.start_again(danger, tools).await;
        }
        self.arrive(next, tools).await;
    }

    /// Takes stock of a new place, and lists what to try there. Its `length` and `signature` are still its parent's.
    async fn arrive(&mut self, mut place: Position, tools: &mut SearchTools<'_>) {
        let mut trial = tools.room.trial(tools.story, &mut place.state, self.brief.point);
        if trial.has_arrived() {
            return self.finish(place, tools).await;
        }
        if trial.has_failed() || place.steps.len() > DEEDS_LIMIT {
            return;
        }
        let survey = self.survey(&mut trial, tools.causes, &mut tools.notes).await;
        if self.places.is_empty() {
            self.signature = survey.signature;
            let if_it_went_round = with_players_rooms(survey.signature, tools.story, &self.brief.state);
            if self.brief.kept_signature.is_some_and(|kept| kept == survey.signature || kept == if_it_went_round) {
                self.finding = Some(Finding::Unchanged);
                return;
            }
        }
        let (has_aftermath, length) =
            (trial.has_aftermath(), survey.sketch.as_ref().map_or(usize::MAX, Sketch::length));
        let wait = place.steps.last().filter(|step| step.deed == Deed::Wait);
        if has_aftermath && wait.is_none() && self.wait_and_see(&place, length, tools).await {
            return;
        }
        let Some(sketch) = &survey.sketch else { return };
        let is_waiting = survey.signature == place.signature && wait.is_some_and(|wait| wait.seconds < LONGEST_WAIT);
        let visits = self.seen.entry(survey.signature).or_default();
        *visits = visits.saturating_add(1);
        // An errand may be cut short by the character's own affairs, and go well the next time.
        let rests_on_luck = sketch.is_chancy || sketch.only_gathers_people(tools.story);
        if *visits > if rests_on_luck { LUCKY_TRIES } else { 1 } && !is_waiting {
            return;
        }
        place.detours += u32::from(length > place.length);
        if !place.is_harmful && self.places.iter().all(|earlier| length < earlier.length) {
            // Whatever it passed over was worth passing over.
            place.detours = 0;
        }
        (place.length, place.signature) = (length, survey.signature);
        let steps = survey.worth_trying(
            tools.room.trial(tools.story, &mut place.state, self.brief.point).world.scene(),
            &self.brief.kept,
        );
        let attempts = steps.into_iter().filter(|(_, step)| !is_waiting || step.deed == Deed::Wait).rev();
        let index = self.places.len();
        self.attempts.extend(attempts.map(|(detours, step)| Attempt {
            place: index,
            step,
            detours: place.detours + detours,
        }));
        self.places.push(place);
    }

    /// Lets what has been set going finish. Gives whether that brought the point nearer, and then goes on from there.
    async fn wait_and_see(&mut self, place: &Position, length: usize, tools: &mut SearchTools<'_>) -> bool {
        let mut later = place.clone();
        let mut trial = tools.room.trial(tools.story, &mut later.state, self.brief.point);
        trial.play_aftermath().await;
        self.work += trial.work;
        let wait = WayStep {
            seconds: trial.steps as f32,
            precondition: place.steps.last().map_or(0, |step| step.precondition),
            ..WayStep::new(Deed::Wait, None)
        };
        let is_nearer = trial.has_arrived()
            || self
                .survey(&mut trial, tools.causes, &mut tools.notes)
                .await
                .sketch
                .is_some_and(|sketch| sketch.length() < length);
        if is_nearer {
            if self.places.is_empty() {
                self.places.push(place.clone());
            }
            add_step(&mut later.steps, wait);
            Box::pin(self.arrive(later, tools)).await;
        }
        is_nearer
    }

    async fn survey<'c>(
        &mut self,
        trial: &mut Trial<'_>,
        causes: &'c Causes,
        notes: &mut RegressionNotes<'c>,
    ) -> Assessment {
        let regression = Regression::new(&mut trial.world, causes, notes, self.brief.may_direct);
        let assessment = Assessment::of(regression, self.brief.point, self.danger).await;
        self.work += assessment.work;
        assessment
    }

    async fn finish(&mut self, mut place: Position, tools: &mut SearchTools<'_>) {
        if self.takes_any_way {
            self.finding = Some(Finding::Way(place.steps));
            return;
        }
        let spoilt = match place.is_harmful {
            true => None,
            false => point_spoilt(&self.brief, &mut place.state, &place.steps, tools, &mut self.work).await,
        };
        self.spoilt = self.spoilt.or(spoilt);
        if place.is_harmful || spoilt.is_some() {
            // A point that no ending needs is not worth the story.
            let steps = (!is_on_the_side(&self.brief, tools)).then_some(place.steps);
            self.last_resort.get_or_insert((steps.map_or(Finding::Nothing, Finding::Way), 2 * self.work + MORE_WORK));
        } else {
            let shorter = without_a_false_start(&self.brief, &place.steps, tools, &mut self.work).await;
            self.finding = Some(Finding::Way(shorter.unwrap_or(place.steps)));
        }
    }
}

/// Adds a step to a way. One wait after another makes one longer wait.
fn add_step(steps: &mut Vec<WayStep>, step: WayStep) {
    match steps.last_mut() {
        Some(last) if last.deed == Deed::Wait && step.deed == Deed::Wait => last.seconds += step.seconds,
        _ => steps.push(step),
    }
}

/// The walk alone, if a step that was then refused took its player to another room.
fn walk_that_came_first(step: WayStep, before: &State, after: Scene<'_>) -> Option<WayStep> {
    let player = step.deed.command().filter(|command| !command.is_going(after.story))?.player;
    let room = after.place(player.entity()).room.filter(|&room| Some(room) != before.places[player.entity()].room)?;
    walk_in_place_of(step, after.story, player, room)
}
