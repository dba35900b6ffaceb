//! Looking for plays that reach some endings, from one seed.
//!
//! It first waits, with a director and without, to see how far the story comes by itself. Then it goes back again and
//! again to the places that came nearest to each ending, and tries a few acts from there.

use std::collections::BTreeMap;
use std::rc::Rc;

use callboard_runtime::{Attendance, Drama, Goal, Mode, Move, Seconds, Story};

use super::impulse::Impulse;
use super::trail::{Camp, Trail};
use crate::luck::{Luck, Purpose};

/// How often progress is measured, in story seconds. The other times here are multiples of it.
const GLANCE: Seconds = Seconds(1.0);
/// A long wait is given up after this many glances with no progress and no deadline to come.
const PATIENCE: u32 = 600;
/// The most glances that an act is given to finish, and that its consequences are waited for.
const LONGEST_ACT: u32 = 40;
const LINGER: u32 = 5;
/// How many acts a foray has, each as likely as the next.
const FORAY_LENGTHS: [usize; 6] = [1, 2, 2, 3, 3, 5];
/// The share of forays that repeat one that worked.
const REPEATS: f64 = 0.25;
/// A camp gets one long wait, after this many forays have come to nothing.
const FORAYS_BEFORE_WAITING: u32 = 12;
/// An ending is given up after this many tries in a row with no progress, at an effort of 1.
const STALL_LIMIT: u32 = 400;
/// What a step costs with nobody in it, as a number of characters.
const OVERHEAD: usize = 3;

pub struct Finds {
    /// For each ending that was reached, its id and the recording.
    pub recordings: Vec<(String, String)>,
    /// In story seconds times characters.
    pub spent: f64,
}

pub struct Expedition<'a> {
    story_name: &'a str,
    seed: u64,
    drama: Drama,
    /// What has been done in the drama as it stands.
    moves: Vec<(Seconds, Move)>,
    /// One for each ending that is still wanted.
    trails: Vec<Trail>,
    impulse: Impulse,
    luck: Luck,
    stall_limit: u32,
    cost_of_a_glance: f64,
    budget: f64,
    finds: Finds,
}

impl<'a> Expedition<'a> {
    pub fn new(story: &Story, story_name: &'a str, seed: u64, endings: &[String], effort: u32) -> Self {
        let drama = Drama::new(story, seed, Mode::Timer).attended(Attendance::Nobody);
        Self {
            story_name,
            seed,
            moves: Vec::new(),
            trails: endings.iter().filter_map(|id| Some(Trail::new(id, Goal::new(story, id)?))).collect(),
            impulse: Impulse::default(),
            luck: Luck::new(seed, Purpose::Choices),
            stall_limit: STALL_LIMIT.saturating_mul(effort),
            cost_of_a_glance: GLANCE.0 * (drama.overview().characters.len() + OVERHEAD) as f64,
            budget: 0.0,
            finds: Finds { recordings: Vec::new(), spent: 0.0 },
            drama,
        }
    }

    pub fn run(mut self, budget: f64) -> Finds {
        self.budget = budget;
        for director in [Mode::Timer, Mode::None] {
            self.drama.reset(self.seed, director);
            self.take_stock();
            self.wait_it_out();
        }
        while self.finds.spent < budget {
            self.trails.retain(|trail| trail.stalls < self.stall_limit);
            let Some(trail) = self.trails.iter_mut().min_by_key(|trail| trail.stalls) else { break };
            let Some((camp, tries)) = trail.next_camp() else {
                trail.stalls = self.stall_limit;
                continue;
            };
            let (ending, goal) = (trail.ending.clone(), trail.goal.clone());
            let trick = self.luck.any(trail.tricks.iter()).filter(|_| self.luck.share() < REPEATS).cloned();
            self.drama.go_back(&camp.bookmark);
            self.moves.clone_from(&camp.moves);
            match trick {
                _ if tries == FORAYS_BEFORE_WAITING => self.wait_it_out(),
                Some(trick) => trick.into_iter().for_each(|next| self.make(next)),
                None => self.foray(&goal),
            }
            self.learn_from(&ending, camp.moves.len());
        }
        self.finds
    }

    /// Does nothing, for as long as that gets anywhere.
    fn wait_it_out(&mut self) {
        let (mut idle, mut furthest) = (0, BTreeMap::new());
        while idle < PATIENCE && self.can_go_on() {
            self.glance();
            idle += 1;
            for trail in &self.trails {
                let (progress, best) =
                    (trail.goal.progress(&self.drama), furthest.entry(trail.ending.clone()).or_insert(None));
                if progress > *best {
                    (*best, idle) = (progress, 0);
                } else if progress.is_some() && trail.goal.awaits_a_deadline(&self.drama) {
                    idle = 0;
                }
            }
        }
    }

    /// Has a player try a few acts, or an operator press a few controls.
    fn foray(&mut self, goal: &Goal) {
        let (players, controls) = (self.drama.story().players(), self.drama.story().controls());
        let length = self.luck.any(FORAY_LENGTHS.iter()).copied().unwrap_or(1);
        match self.luck.any(players.iter()).filter(|_| controls.is_empty() || self.luck.share() < 0.5) {
            Some(who) => self.try_acts(who, length, goal),
            None => {
                let pressed: Vec<_> = (0..length).filter_map(|_| self.luck.any(controls.iter())).collect();
                pressed.into_iter().for_each(|control| self.make(Move::Control { id: control.id.clone() }));
            }
        }
    }

    fn try_acts(&mut self, who: &str, count: usize, goal: &Goal) {
        let (focus, mut last) = (goal.focus(&self.drama), None);
        for _ in 0..count {
            let Ok(view) = self.drama.player(Some(who)).map(|player| player.view()) else { return };
            let Some(act) = self.impulse.act(&view, last.as_ref(), &focus, &mut self.luck) else { return };
            self.make(Move::Act { who: who.into(), act: act.clone() });
            last = Some((act, view));
        }
    }

    /// Makes a move, and lets it finish. One that is refused is kept, since its replay will be refused too.
    fn make(&mut self, next: Move) {
        if !self.can_go_on() {
            return;
        }
        self.moves.push((self.drama.now(), next.clone()));
        match &next {
            Move::Act { who, act } => _ = self.drama.player(Some(who)).map(|mut player| player.act(act)),
            Move::Control { id } => _ = self.drama.control(id),
        }
        for _ in 0..LONGEST_ACT {
            self.glance();
            if !self.can_go_on() || !self.is_busy_with(&next) {
                return;
            }
        }
    }

    fn is_busy_with(&mut self, made: &Move) -> bool {
        let Move::Act { who, .. } = made else { return false };
        self.drama.player(Some(who)).is_ok_and(|player| player.is_busy())
    }

    /// Waits a moment for what the moves since a camp have set going, and keeps them if they got further. An
    /// ending that has begun is seen out.
    fn learn_from(&mut self, ending: &str, moves_before: usize) {
        for _ in 0..LINGER {
            self.glance();
        }
        let trick: Vec<_> = self.moves[moves_before..].iter().map(|(_, made)| made.clone()).collect();
        if let Some(trail) = self.trails.iter_mut().find(|trail| trail.ending == ending && trail.stalls == 0) {
            trail.tricks.extend((!trick.is_empty()).then_some(trick));
        }
        while self.can_go_on() && self.trails.iter().any(|trail| trail.goal.has_begun(&self.drama)) {
            self.glance();
        }
    }

    fn can_go_on(&self) -> bool {
        self.finds.spent < self.budget
            && !self.drama.has_ended()
            && self.trails.iter().any(|trail| trail.goal.progress(&self.drama).is_some())
    }

    /// Lets a moment pass.
    fn glance(&mut self) {
        self.finds.spent += self.cost_of_a_glance;
        _ = self.drama.step(GLANCE);
        self.take_stock();
    }

    /// Notes an ending, and pitches camp for each trail that this is a better place on.
    fn take_stock(&mut self) {
        let Self { drama, moves, trails, .. } = self;
        if let Some(ending) = drama.has_ended().then(|| drama.summary().ending).flatten() {
            for trail in trails.extract_if(.., |trail| trail.ending == ending) {
                self.finds.recordings.push((trail.ending, drama.recording_of(self.story_name, moves)));
            }
            return;
        }
        let (mut camp, time) = (None, drama.now());
        let pitch = || Rc::new(Camp { bookmark: drama.bookmark(), time, moves: moves.clone() });
        for trail in trails {
            if let Some(progress) = trail.goal.progress(drama) {
                trail.offer(progress, time, || camp.get_or_insert_with(pitch).clone());
            }
        }
    }
}
