//! Finding out whether a way will close before its point falls due, as when a shop shuts or a loaf burns.
//!
//! The players are left idle on a copy of the state until it is nearly too late, and a way is looked for from there. If
//! there is none, the time between is halved until the last good moment is known.

use callboard_model::{Deed, PointId, Seconds, State, Ticks, WayStep};

use super::brief::{SearchBrief, SearchTools};
use super::causes::Causes;
use super::search::{Finding, WaySearch};
use crate::spreading::spend;
use crate::work;

/// How far ahead it looks.
const HORIZON: Ticks = Ticks::from_seconds(600);
/// How nearly the last good moment is found.
const PRECISION: Ticks = Ticks::from_seconds(10);
/// A later way may take this much longer, since people will have moved, and still count as the same.
const LEEWAY: Ticks = Ticks::from_seconds(20);
/// So many searches for a later way may do as much work as one for the present way.
const LATER_SEARCHES: u32 = 3;
/// A way is believed to close only if it does so at about the same time with this many other draws of luck.
const SECOND_OPINIONS: u64 = 2;

/// What is found of setting out on a way later.
enum Prospect {
    /// It then arrives at this time.
    Arrives(Ticks),
    Closed,
    /// The point would happen by itself, or there was too much work to tell.
    Unknown,
}

/// A way that is to be set out on later.
struct Delay<'a> {
    search: &'a WaySearch,
    steps: &'a [WayStep],
    /// If not, it is enough that the point is still open.
    may_stop_working: bool,
    /// A way that arrives after this is of no use.
    too_late: Ticks,
}

/// Whether a way's deeds might not bring its point about later.
fn may_stop_working(way: &[WayStep], point: PointId, Causes { timed, .. }: &Causes) -> bool {
    let mut commands = way.iter().filter_map(|step| step.deed.command());
    timed.has_obstacles || timed.points[point] || commands.any(|command| timed.verbs[command.verb])
}

/// Whether some open point might happen by itself, and end the story or rule out the one that is searched for.
fn may_be_forestalled(brief: &SearchBrief, tools: &SearchTools<'_>) -> bool {
    brief.state.in_play.iter().any(|&id| {
        let other = &tools.story.plot[id];
        tools.causes.timed.points[id] && (other.ending || other.excludes.contains(&brief.point))
    })
}

/// When the last way to a search's point arrives, if it has one and that is before the point's deadline.
pub async fn last_arrival(search: &WaySearch, tools: &mut SearchTools<'_>) -> Option<Ticks> {
    let brief = &search.brief;
    let steps: &[_] = &match search.finding.as_ref()? {
        Finding::Way(steps) => steps.clone(),
        Finding::Unchanged => brief.state.way_to(brief.point)?.steps().copied().collect(),
        Finding::Nothing => return None,
    };
    let may_stop_working = may_stop_working(steps, brief.point, tools.causes);
    let deadline = tools.story.plot[brief.point].deadline(&brief.state.points[brief.point]);
    let deadline = deadline.filter(|_| may_stop_working || may_be_forestalled(brief, tools))?;
    let (whole, waiting) = (time_for(steps, |_| true), time_for(steps, |step| step.deed == Deed::Wait));
    let delay = Delay { search, steps, may_stop_working, too_late: deadline + waiting + LEEWAY };
    let mut present = brief.state.clone();
    // The director will be seeing to the other points, so none is to take its fallback.
    present.points.iter_mut().for_each(|point| point.violated = true);
    let latest = (deadline - (whole - waiting)).min(present.now + HORIZON);
    let (mut good, mut bad, mut arrival) = (present.clone(), latest, present.now + whole);
    let mut start = latest;
    while bad - good.now > PRECISION {
        let mut later = good.clone();
        match delay.until(start, &mut later, tools).await {
            Prospect::Closed => bad = start,
            Prospect::Arrives(time) if start < latest => (good, arrival) = (later, time),
            Prospect::Arrives(_) | Prospect::Unknown => return None,
        }
        start = Ticks((good.now.0 + bad.0) / 2);
    }
    if arrival + PRECISION >= deadline {
        return None;
    }
    for opinion in 1..=SECOND_OPINIONS {
        let mut other = State { seed: present.seed.wrapping_add(opinion), ..present.clone() };
        for (start, should_be_closed) in [((good.now - LEEWAY).max(present.now), false), (bad + LEEWAY, true)] {
            if matches!(delay.until(start, &mut other, tools).await, Prospect::Closed) != should_be_closed {
                return None;
            }
        }
    }
    Some(arrival)
}

impl Delay<'_> {
    /// Leaves the players idle in a state until a time, and then looks for a way. The present one's deeds are tried first.
    async fn until(&self, start: Ticks, state: &mut State, tools: &mut SearchTools<'_>) -> Prospect {
        let (point, seconds) = (self.search.brief.point, (start - state.now).0 / Ticks::SECOND.0);
        spend(work::of_copy(tools.story)).await;
        let mut trial = tools.room.trial(tools.story, state, point);
        trial.free_players();
        trial.play_while(seconds, |_| true).await;
        if trial.has_failed() {
            return Prospect::Closed;
        }
        if trial.has_arrived() || trial.steps < seconds {
            return Prospect::Unknown;
        }
        if !self.may_stop_working {
            return Prospect::Arrives(start + time_for(self.steps, |step| step.deed != Deed::Wait));
        }
        let kept = self.steps.iter().map(|step| step.deed).collect();
        let mut search = WaySearch::from(SearchBrief { kept, ..SearchBrief::new(state, point) });
        (search.limit, search.takes_any_way) = (self.search.limit / LATER_SEARCHES, true);
        search.find(tools).await;
        match &search.finding {
            Some(Finding::Way(steps)) => {
                let arrival = start + time_for(steps, |_| true);
                if arrival > self.too_late { Prospect::Closed } else { Prospect::Arrives(arrival) }
            }
            _ if search.has_given_up() => Prospect::Unknown,
            _ => Prospect::Closed,
        }
    }
}

fn time_for(steps: &[WayStep], counts: fn(&WayStep) -> bool) -> Ticks {
    Seconds(steps.iter().filter(|step| counts(step)).map(|step| f64::from(step.seconds)).sum()).ticks()
}
