//! Finding a way to one plot point, by playing the deeds that working backwards suggests.
//!
//! The search follows the best suggestion for as long as that leads somewhere new, and so most ways are found by
//! playing only their own deeds. When it is stuck it goes back to wherever the fewest suggestions were passed over.

use std::collections::BTreeMap;

use callboard_engine::Scene;
use callboard_model::{Deed, Id, PlayerCommand, PointId, State, Story, WayStep, mix};

use super::brief::{CONDITIONS_A_STEP, SearchBrief, SearchTools};
use super::causes::Causes;
use super::harm::{harm_done, uses_up_something, ways_round};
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
/// How many of the deeds from sketches other than the best are tried in each state.
const RESERVES_LIMIT: usize = 8;
/// How great a detour one of those is, and how great if it is an errand. A player is sent a few rooms out of their way
/// before the director would do for them what the story lets them do.
const RESERVE_DETOUR: (u32, u32) = (2, 12);
/// How long a wait may go on while nothing comes of it, in seconds.
const LONGEST_WAIT: f32 = 150.0;
/// How often the same state may be tried when what happens in it rests on luck.
const LUCKY_TRIES: u8 = 6;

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
    /// A point to avoid that the obvious way would bring about.
    danger: Option<PointId>,
    /// A way that harms the story, in case there is no other, and the work after which no other is looked for.
    last_resort: Option<(Vec<WayStep>, u32)>,
    /// The signature of the state that it began in.
    pub signature: u64,
    /// The most work that it may do.
    pub limit: u32,
    pub work: u32,
    pub finding: Option<Finding>,
}

/// A state that the search has come to.
#[derive(Clone, Debug)]
struct Position {
    state: State,
    steps: Vec<WayStep>,
    /// How many better-looking deeds were passed over on the way here.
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

/// What working backwards makes of a state.
struct Assessment {
    sketch: Option<Sketch>,
    reserves: Vec<WayStep>,
    signature: u64,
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
            last_resort: None,
            signature: 0,
            limit: WORK_LIMIT,
            work: 0,
            finding: None,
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
            if self.work >= limit || self.attempts.is_empty() || self.places.len() >= PLACES_LIMIT {
                self.finding = Some(self.last_resort.take().map_or(Finding::Nothing, |(steps, _)| Finding::Way(steps)));
            } else {
                let attempt = self.most_promising();
                self.try_out(attempt, tools).await;
            }
        }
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
        let Some(played) = played else { return };
        let harm = harm_done(trial.world.scene(), &self.places[place].state, played.commands > 0);
        next.is_harmful |= harm.is_some();
        next.detours += if harm.is_some() { DEEDS_LIMIT as u32 } else { 0 };
        add_step(&mut next.steps, played);
        if harm.is_some() && self.danger.is_none() {
            // Start again, this time on the lookout for it.
            self.danger = harm;
            self.signature = with_players_rooms(self.signature, tools.story, &self.brief.state);
            self.seen.clear();
            self.attempts.clear();
            self.set_out(tools).await;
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
        (place.length, place.signature) = (length, survey.signature);
        let steps =
            self.worth_trying(tools.room.trial(tools.story, &mut place.state, self.brief.point).world.scene(), &survey);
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
        let (point, danger) = (self.brief.point, self.danger);
        let mut regression = Regression::new(&mut trial.world, causes, notes, self.brief.may_direct);
        let question = |regression: &mut Regression<'_, '_, '_>| {
            let precaution = danger.map(|danger| regression.precaution(danger));
            let sketch = regression.preconditions(point).or_else(|| regression.resumption());
            if matches!(precaution, Some(None)) {
                regression.keep_openings_in_reserve();
            }
            (precaution, sketch)
        };
        let (precaution, sketch) = regression.answer(question).await;
        let (mut signature, reserves) = (regression.signature, std::mem::take(&mut regression.reserves));
        self.work += regression.work / CONDITIONS_A_STEP + 1;
        let reserves =
            reserves.into_steps().filter(|&step| !self.only_passes_time(trial.world.scene(), sketch.as_ref(), step));
        let mut reserves: Vec<_> = reserves.take(RESERVES_LIMIT).collect();
        let sketch = match (precaution, sketch) {
            (Some(Some(precaution)), Some(sketch)) if !precaution.leads.is_empty() => {
                let precondition = sketch.leads.first().map_or(0, |lead| lead.step.precondition);
                Some(precaution.marked(|step| step.precondition = precondition).before(sketch))
            }
            // Nothing takes the danger away, so it may have to be gone round.
            (Some(None), Some(sketch)) => {
                let (scene, next) = (trial.world.scene(), sketch.leads.iter().find(|lead| lead.is_ready));
                reserves.extend(next.into_iter().flat_map(|lead| ways_round(scene, lead.step)));
                signature = with_players_rooms(signature, scene.story, scene.state);
                Some(sketch)
            }
            (_, sketch) => sketch,
        };
        let leads = sketch.iter().flat_map(|sketch| &sketch.leads);
        let signature =
            leads.fold(signature, |hash, lead| mix(hash, key_of(lead.step.deed) + u64::from(lead.is_ready)));
        Assessment { sketch, reserves, signature }
    }

    /// Whether a step from some other sketch than the `best` could only pass the time until people came together, and
    /// would then be hinted at as if it had helped.
    fn only_passes_time(&self, scene: Scene<'_>, best: Option<&Sketch>, step: WayStep) -> bool {
        let story = scene.story;
        let (Some(best), Some(command)) = (best.filter(|it| !it.asks_for_a_deed(story)), step.deed.command()) else {
            return false;
        };
        let has_other_casts = story.plot[self.brief.point].roles.iter().any(|&it| scene.holder_of(it).is_none());
        (self.danger.is_none() && best.only_gathers_people(story)) || (has_other_casts && !command.is_going(story))
    }

    /// The deeds to try in a state, the best first, each with how great a detour it is.
    fn worth_trying(&self, scene: Scene<'_>, survey: &Assessment) -> Vec<(u32, WayStep)> {
        let leads = survey.sketch.iter().flat_map(|sketch| &sketch.leads);
        let mut ready: Vec<_> = leads.filter(|lead| lead.is_ready).map(|lead| lead.step).collect();
        let rank = |step: &WayStep| {
            let kept = self.brief.kept.iter().position(|&deed| deed == step.deed && deed != Deed::Wait);
            let distance = |command: PlayerCommand| scene.distance(command.player.entity(), step.object?);
            match step.deed {
                Deed::Command(command) => (0, kept.unwrap_or(usize::MAX), distance(command).unwrap_or_default() as u32),
                Deed::Choice { .. } | Deed::Errand { .. } => (1, 0, 0),
                Deed::Wait => (2, 0, 0),
            }
        };
        ready.sort_by_key(rank);
        if ready.is_empty() {
            ready.push(WayStep::new(Deed::Wait, None));
        }
        let reserves = survey.reserves.iter().filter(|step| ready.iter().all(|it| it.deed != step.deed));
        let ready = ready.iter().enumerate().map(|(index, &step)| (u32::from(index > 0), step));
        let detour =
            |step: &WayStep| if matches!(step.deed, Deed::Errand { .. }) { RESERVE_DETOUR.1 } else { RESERVE_DETOUR.0 };
        ready.chain(reserves.map(|&step| (detour(&step), step))).collect()
    }

    async fn finish(&mut self, mut place: Position, tools: &mut SearchTools<'_>) {
        /// Another way is looked for with this much more work than the harmful one took.
        const MORE_WORK: u32 = 2_000;
        if place.is_harmful
            || uses_up_something(&self.brief, &mut place.state, &place.steps, tools, &mut self.work).await
        {
            self.last_resort.get_or_insert((place.steps, 2 * self.work + MORE_WORK));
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

/// A way round a danger depends on where the players are, as no other does.
fn with_players_rooms(signature: u64, story: &Story, state: &State) -> u64 {
    let rooms = story.players.iter().filter_map(|who| state.places[who.entity()].room);
    rooms.fold(signature, |hash, room| mix(hash, room.index() as u64))
}

fn key_of(deed: Deed) -> u64 {
    let key = |kind: u64, parts: &[usize]| parts.iter().fold(kind, |hash, &part| mix(hash, part as u64)) >> 1;
    match deed {
        Deed::Command(command) => {
            command.bindings().iter().fold(key(0, &[command.verb.index()]), |hash, it| mix(hash, it.0.to_bits()) >> 1)
        }
        Deed::Choice { who, option } => key(1, &[who.index(), option.index()]),
        Deed::Errand { who, target } => key(2, &[who.index(), target.index()]),
        Deed::Wait => 3,
    }
}
