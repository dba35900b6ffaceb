//! Getting on with the forecast that is under way, a little in each tick or all at once on a lent thread.

use std::sync::Arc;

use callboard_model::{Story, Ticks};

use super::making::{Brief, Forecast};
use super::rollout::RehearsalRoom;
use crate::directing::policy::Policy;
use crate::lending::{Desk, Threads};
use crate::plot::groundwork::Groundwork;

/// What has been done of a forecast. None of it is saved, since it can be done again from the brief.
#[derive(Debug)]
pub struct Forecaster {
    story: Arc<Story>,
    desk: Desk<Papers>,
}

#[derive(Debug)]
struct Papers {
    forecast: Option<Forecast>,
    room: RehearsalRoom,
}

impl Forecaster {
    pub fn new(story: Arc<Story>, groundwork: &Groundwork) -> Self {
        Self { story, desk: Desk::new(Papers { forecast: None, room: RehearsalRoom::new(groundwork) }) }
    }

    /// Forgets the forecast, since the drama has gone to another moment.
    pub fn start_afresh(&mut self) {
        self.desk.start_afresh();
    }

    pub fn begin(&mut self, brief: &Brief, policy: &Policy, threads: Option<&Threads>) {
        self.desk.take_seat().forecast = Some(Forecast::new(brief.clone(), *policy));
        let story = self.story.clone();
        self.desk.begin(threads, move |papers| papers.work_until(Ticks::NEVER, &story));
    }

    /// Does the work that is due by now, and gives the forecast if it has landed.
    pub fn carry_on(&mut self, brief: &Brief, policy: &Policy, now: Ticks) -> Option<Forecast> {
        if !self.desk.is_begun() {
            self.begin(brief, policy, None);
        }
        let has_landed = now >= brief.lands;
        let mut papers = self.desk.own_turn(has_landed)?;
        papers.work_until(now, &self.story);
        papers.forecast.take_if(|_| has_landed)
    }
}

impl Papers {
    fn work_until(&mut self, time: Ticks, story: &Story) {
        if let Some(forecast) = &mut self.forecast {
            forecast.work_until(time, &mut self.room, story);
        }
    }
}
