//! Getting on with the search that is under way, a little in each tick or all at once on a lent thread.

use std::sync::Arc;

use callboard_model::{Story, Ticks};

use super::brief::{SearchBrief, SearchTools};
use super::causes::Causes;
use super::search::{WORK_LIMIT, WaySearch};
use super::trial::TrialRoom;
use crate::lending::{Desk, Threads};
use crate::work;

/// How much [work](crate::work) a search does in one tick, and the most steps that it plays for that.
const WORK_A_TICK: u32 = 1_800;
const MOST_STEPS_A_TICK: u32 = 300;
/// The longest that a search takes.
pub const LONGEST_SEARCH: Ticks = Ticks::from_seconds(10);

/// What has been done of a search. None of it is saved, since it can be done again from the brief.
#[derive(Debug)]
pub struct Searcher {
    story: Arc<Story>,
    causes: Arc<Causes>,
    desk: Desk<Papers>,
}

#[derive(Debug, Default)]
struct Papers {
    search: Option<WaySearch>,
    room: TrialRoom,
}

/// How many steps of a search are played in each tick.
pub fn steps_a_tick(story: &Story, brief: &SearchBrief) -> u32 {
    (WORK_A_TICK / work::of_usual_step(story, &brief.state)).clamp(1, MOST_STEPS_A_TICK)
}

impl Searcher {
    pub fn new(story: Arc<Story>, causes: Arc<Causes>) -> Self {
        Self { story, causes, desk: Desk::default() }
    }

    /// Forgets the search, since the drama has gone to another moment.
    pub fn start_afresh(&mut self) {
        self.desk.start_afresh();
    }

    pub fn begin(&mut self, brief: &SearchBrief, threads: Option<&Threads>) {
        let mut search = WaySearch::from(brief.clone());
        search.limit = WORK_LIMIT.min(steps_a_tick(&self.story, brief) * LONGEST_SEARCH.0);
        self.desk.take_seat().search = Some(search);
        let (story, causes) = (self.story.clone(), self.causes.clone());
        self.desk.begin(threads, move |papers| papers.work_until(WORK_LIMIT, &story, &causes));
    }

    /// Does the work that is due by now, and gives the search if this is the tick at which it lands. It lands one tick
    /// after it began, or else at the first half second by which it has a finding.
    pub fn carry_on(&mut self, brief: &SearchBrief, now: Ticks) -> Option<WaySearch> {
        if !self.desk.is_begun() {
            self.begin(brief, None);
        }
        let ticks = (now - brief.began()).0;
        let may_land = ticks == 1 || ticks.is_multiple_of(5);
        let mut papers = self.desk.own_turn(may_land)?;
        let allowed = ticks * steps_a_tick(&self.story, brief);
        papers.work_until(allowed, &self.story, &self.causes);
        papers.search.take_if(|search| may_land && search.has_finished_within(allowed))
    }
}

impl Papers {
    fn work_until(&mut self, allowed: u32, story: &Story, causes: &Causes) {
        if let Some(search) = &mut self.search {
            search.work_until(allowed, &mut SearchTools { story, causes, room: &mut self.room });
        }
    }
}
