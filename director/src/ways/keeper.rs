//! Keeping a way to each open point as the drama goes on: when to look again, and putting what is found in the state.

use callboard_engine::World;
use callboard_model::{
    Aim, CharacterId, Deed, PlayerCommand, PointId, PointStatus, State, Story, Table, Ticks, Way, WayStep,
};
use serde::{Deserialize, Serialize};

use super::brief::SearchBrief;
use super::plain_steps::mark_plain_steps;
use super::progress;
use super::search::{Finding, WaySearch};
use super::searcher::Searcher;
use crate::lending::Threads;

/// How many points have a way kept for them. Those that fall due first are chosen.
const WAYS_LIMIT: usize = 12;
/// How often a way is checked while the players do nothing, and how often it is found afresh though nothing has changed.
const CHECK_PERIOD: Ticks = Ticks::from_seconds(5);
const RENEWAL_PERIOD: Ticks = Ticks::from_seconds(40);
/// How often it is asked whether an open way will close: if something has happened, and if nothing has.
const RETIMING_PERIODS: (Ticks, Ticks) = (Ticks::from_seconds(45), Ticks::from_seconds(300));
/// After a long search the next for the same point waits this many times as long as it took: the first figure if hints
/// depend on the way that it found, and otherwise the second.
const REST: (f32, f32) = (1.0, 8.0);
/// So many ticks of a search are not counted in that.
const FREE_TICKS: f32 = 2.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WayKeeper {
    /// The search that is under way.
    search: Option<SearchBrief>,
    notes: Table<PointId, Notes>,
    /// How many players were busy at the last tick.
    busy: usize,
    /// The deeds that a search may not know to be done: those that were under way as it began, and those begun since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    late_deeds: Vec<PlayerCommand>,
    /// When a player was last seen to be at something other than a walk.
    #[serde(default)]
    last_deed: Option<Ticks>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Notes {
    /// When the way is next checked, and the soonest that a player's command can bring that forward to.
    next_check: Ticks,
    rests_until: Ticks,
    /// When the latest whole search began, and the signature of its state.
    searched: Option<Ticks>,
    signature: Option<u64>,
    /// The fewest commands that a way to the point has needed.
    fewest_commands: Option<usize>,
    /// It once had a way, and the latest search found none.
    #[serde(default)]
    is_cut_off: bool,
    #[serde(default)]
    freshness: Freshness,
    /// When the latest search began that found a way and asked when it closes.
    #[serde(default)]
    timed: Option<Ticks>,
}

/// How a way stands to what the players have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Freshness {
    #[default]
    Checked,
    /// The search that is under way began after their latest command.
    BeingChecked,
    /// They have done something since the latest search began.
    Unchecked,
    /// That was one of its deeds, which the search would put back.
    Overtaken,
}

impl WayKeeper {
    pub fn new(story: &Story) -> Self {
        Self { notes: story.plot.map(|_| Notes::default()), ..Self::default() }
    }

    /// Called as a player begins a command.
    pub fn note_command(&mut self, story: &Story, command: PlayerCommand, now: Ticks) {
        if self.search.is_none() {
            self.late_deeds.retain(|earlier| earlier.player != command.player);
        }
        if !command.is_going(story) {
            self.late_deeds.push(command);
            self.last_deed = Some(now);
        }
        self.check_soon(now);
    }

    /// Has every way checked as soon as may be, since a player has done something.
    fn check_soon(&mut self, now: Ticks) {
        for notes in self.notes.iter_mut() {
            notes.next_check = notes.rests_until.max(now);
            if notes.freshness != Freshness::Overtaken {
                notes.freshness = Freshness::Unchecked;
            }
        }
    }

    /// Whether the way to a point, or the lack of one, has been checked against all that the players have done.
    pub fn is_up_to_date(&self, id: PointId) -> bool {
        self.notes[id].searched.is_some() && self.notes[id].freshness == Freshness::Checked
    }

    /// Whether a point once had a way, and has none now.
    pub fn is_cut_off(&self, id: PointId) -> bool {
        self.notes[id].is_cut_off
    }

    /// Has the way to a point found afresh at its next check, since a step has been taken out of it on trust.
    pub fn doubt(&mut self, id: PointId) {
        self.notes[id].signature = None;
        self.notes[id].freshness = Freshness::Overtaken;
    }

    /// Whether a point that should have a way has yet to be searched for.
    pub fn is_behind(&self, story: &Story, state: &State) -> bool {
        !story.players.is_empty() && wanted(story, state).into_iter().any(|id| self.notes[id].searched.is_none())
    }

    /// Does one tick's work. Gives the player whose way has got shorter, if one has.
    pub fn keep_up(
        &mut self,
        world: &mut World<'_>,
        searcher: &mut Searcher,
        threads: Option<&Threads>,
    ) -> Option<CharacterId> {
        let (story, now) = (world.story, world.state.now);
        let State { ways, points, minds, .. } = &mut *world.state;
        ways.retain(|way| points[way.point].status == PointStatus::Open && !points[way.point].is_lost);
        let busy = story.players.iter().filter(|&&who| minds[who].is_busy()).count();
        if busy < std::mem::replace(&mut self.busy, busy) {
            // A deed mostly has its effect as it ends.
            if !self.late_deeds.is_empty() {
                self.last_deed = Some(now);
            }
            self.check_soon(now);
        }
        let mut gainer = None;
        if let Some((search, ticks)) = self.search.as_ref().and_then(|brief| searcher.carry_on(brief, now)) {
            self.search = None;
            gainer = self.land(world, search, ticks);
        }
        if self.search.is_none() && !story.players.is_empty() {
            self.search = self.begin(world);
            self.search.iter().for_each(|brief| searcher.begin(brief, threads));
        }
        gainer
    }

    fn begin(&mut self, world: &mut World<'_>) -> Option<SearchBrief> {
        let now = world.state.now;
        // A way is not looked at again in the middle of a command, which may be about to shorten it.
        let is_due = |id: &PointId| {
            let notes = &self.notes[*id];
            notes.searched.is_none()
                || (notes.next_check <= now && (self.busy == 0 || now - notes.next_check > CHECK_PERIOD))
        };
        world.state.in_play.iter().find(|id| is_due(id) && has_use_for_a_way(world.story, world.state, **id))?;
        let wanted = wanted(world.story, world.state);
        world.state.ways.retain(|way| wanted.contains(&way.point));
        let id = wanted.into_iter().filter(is_due).min_by_key(|&id| self.notes[id].next_check)?;
        let mut brief = SearchBrief::new(world.state, id);
        let scene = world.scene();
        self.late_deeds
            .retain(|it| progress::order_for(scene, it).is_some() && !progress::awaits_the_host(scene, it.player));
        let way = world.state.way_to(id);
        brief.kept = way.iter().flat_map(|way| way.steps()).map(|step| step.deed).collect();
        let is_settled = way.is_none_or(|way| way.steps().next().is_some_and(|step| step.deed != Deed::Wait));
        let is_recent = self.notes[id].searched.is_some_and(|when| now - when < RENEWAL_PERIOD);
        brief.kept_signature = self.notes[id].signature.filter(|_| is_settled && is_recent);
        brief.asks_when_it_closes = is_due_to_be_timed(world.state, id, self.notes[id].timed, self.last_deed);
        self.notes[id].next_check = now + CHECK_PERIOD;
        if self.notes[id].freshness != Freshness::Checked {
            self.notes[id].freshness = Freshness::BeingChecked;
        }
        Some(brief)
    }

    /// Takes up a search that took so many ticks' work.
    fn land(&mut self, world: &mut World<'_>, search: WaySearch, ticks: f32) -> Option<CharacterId> {
        let (id, now) = (search.brief.point, world.state.now);
        let notes = &mut self.notes[id];
        let mut remedies = world.story.plot[id].preconditions.iter().flat_map(|precondition| &precondition.remedies);
        let is_hinted_at = remedies.any(|&remedy| world.story.directions[remedy].step.is_some());
        let is_needed = is_hinted_at && search.finding != Some(Finding::Nothing);
        notes.rests_until = now + Ticks(((ticks - FREE_TICKS) * if is_needed { REST.0 } else { REST.1 }) as u32);
        notes.next_check = notes.next_check.max(notes.rests_until);
        match notes.freshness {
            Freshness::Overtaken => return None,
            Freshness::BeingChecked => notes.freshness = Freshness::Checked,
            Freshness::Checked | Freshness::Unchecked => {}
        }
        let has_a_way = match search.finding {
            Some(Finding::Unchanged) => world.state.way_to(id).is_some(),
            ref finding => matches!(finding, Some(Finding::Way(_))),
        };
        if search.brief.asks_when_it_closes && has_a_way {
            (notes.timed, world.state.points[id].closes) = (Some(search.brief.began()), search.closes);
        }
        let finding = search.finding.filter(|finding| *finding != Finding::Unchanged)?;
        (notes.searched, notes.signature) = (Some(search.brief.began()), Some(search.signature));
        world.state.ways.retain(|way| way.point != id);
        tracing::trace!(
            t = now.seconds().0,
            point = world.story.plot[id].id,
            search.work,
            found = finding != Finding::Nothing,
            "searched"
        );
        notes.is_cut_off = finding == Finding::Nothing && notes.fewest_commands.is_some();
        world.state.points[id].is_perilous = search.is_perilous;
        let Finding::Way(mut steps) = finding else { return None };
        for done in &self.late_deeds {
            let is_done =
                |it: &WayStep| it.deed.command().is_some_and(|it| progress::is_the_same(world.story, done, &it));
            if let Some(index) = steps.iter().position(is_done) {
                steps.remove(index);
                // It is taken on trust, so the next check has to find the way afresh.
                notes.signature = None;
            }
        }
        mark_plain_steps(world, id, &mut steps);
        world.state.ways.push(Way::new(id, &steps, now));
        let mut commands = steps.iter().filter_map(|step| step.deed.command());
        let deeds = commands.clone().filter(|command| !command.is_going(world.story)).count();
        let is_shorter = notes.fewest_commands.is_some_and(|fewest| deeds < fewest);
        notes.fewest_commands = Some(notes.fewest_commands.map_or(deeds, |fewest| fewest.min(deeds)));
        let player = commands.next().map(|command| command.player).or(world.story.players.first().copied())?;
        (is_shorter && progress::note_unforeseen(world.state, player, id)).then_some(player)
    }

    /// The state that the search under way started from.
    pub fn state_mut(&mut self) -> Option<&mut State> {
        self.search.as_mut().map(|brief| &mut brief.state)
    }
}

fn has_use_for_a_way(story: &Story, state: &State, id: PointId) -> bool {
    let (point, progress) = (&story.plot[id], &state.points[id]);
    let is_sought = point.aim_now(progress) == Aim::Seek || (progress.is_set_aside && !progress.is_lost);
    progress.status == PointStatus::Open && is_sought && !point.preconditions.is_empty()
}

/// Whether to ask when a point's way closes, if that was last asked at a time. Whatever the players have done since, or the
/// plot has come to, may have started a clock or stopped one.
fn is_due_to_be_timed(state: &State, id: PointId, timed: Option<Ticks>, last_deed: Option<Ticks>) -> bool {
    let (point, Some(then)) = (&state.points[id], timed) else { return true };
    let has_moved = last_deed >= timed || state.points.iter().any(|other| other.reached >= timed);
    let since = state.now - then;
    point.progressed >= timed
        || point.closes.is_some_and(|closes| closes < state.now || has_moved)
        || since > if has_moved { RETIMING_PERIODS.0 } else { RETIMING_PERIODS.1 }
}

/// The points that should have a way.
fn wanted(story: &Story, state: &State) -> Vec<PointId> {
    let mut wanted: Vec<_> = state.in_play.iter().copied().filter(|&id| has_use_for_a_way(story, state, id)).collect();
    wanted.sort_by_key(|&id| story.plot[id].deadline(&state.points[id]).unwrap_or(Ticks::NEVER));
    wanted.truncate(WAYS_LIMIT);
    wanted
}
