//! Getting on with the search that is under way.

use std::sync::Arc;

use callboard_model::{Story, Ticks};
use tracing::Instrument;

use super::brief::{SearchBrief, SearchTools};
use super::closing;
use super::search::{WORK_A_TICK, WORK_LIMIT, WaySearch};
use super::trial::TrialRoom;
use crate::lending::Threads;
use crate::plot::groundwork::Groundwork;
use crate::spreading::Sideline;
use crate::work;

/// The most [work](crate::work) that is allowed for a search's steps, which limits it in a story whose steps are dear.
const MOST_WORK: u32 = 180_000;

/// What has been done of a search. None of it is saved, since it can be done again from the brief.
#[derive(Debug)]
pub struct Searcher {
    story: Arc<Story>,
    groundwork: Arc<Groundwork>,
    sideline: Sideline<(WaySearch, TrialRoom)>,
    /// The search that is under way has it, and gives it back.
    room: Option<TrialRoom>,
}

impl Searcher {
    pub fn new(story: Arc<Story>, groundwork: Arc<Groundwork>) -> Self {
        Self { story, groundwork, sideline: Sideline::new(WORK_A_TICK), room: None }
    }

    /// Forgets the search, since the drama has gone to another moment.
    pub fn start_afresh(&mut self) {
        self.sideline.start_afresh();
    }

    pub fn begin(&mut self, brief: &SearchBrief, threads: Option<&Threads>) {
        let (story, groundwork, room) = (self.story.clone(), self.groundwork.clone(), self.room.take());
        let span = tracing::debug_span!("search", point = story.plot[brief.point].id);
        let mut search = WaySearch::from(brief.clone());
        search.limit = WORK_LIMIT.min(MOST_WORK / work::of_usual_step(&story, &brief.state));
        let work = async move {
            let mut room = room.unwrap_or_else(|| TrialRoom::new(&groundwork));
            let tools = &mut SearchTools::new(&story, &groundwork, &mut room);
            search.find(tools).await;
            if search.brief.asks_when_it_closes {
                search.closes = closing::last_arrival(&search, tools).await;
            }
            (search, room)
        };
        self.sideline.begin(work.instrument(span), threads);
    }

    /// Does the work that is due by now. If the search lands, gives it with how many ticks' work it took.
    pub fn carry_on(&mut self, brief: &SearchBrief, now: Ticks) -> Option<(WaySearch, f32)> {
        if !self.sideline.is_begun() {
            self.begin(brief, None);
        }
        let ((search, room), spent) = self.sideline.carry_on(now - brief.began())?;
        self.room = Some(room);
        Some((search, spent as f32 / WORK_A_TICK as f32))
    }
}
