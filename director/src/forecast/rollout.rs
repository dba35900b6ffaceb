//! Playing out one possible future.

use callboard_agents::Company;
use callboard_engine::{Detail, Dice, Purpose, Workspace, World};
use callboard_model::{Aim, PointId, PointStatus, Seconds, State, Story, Ticks};
use serde::{Deserialize, Serialize};

use crate::directing::policy::Policy;
use crate::player::model::PlayerModel;
use crate::player::stand_in::StandIn;
use crate::plot::groundwork::Groundwork;
use crate::plot::principals::Principals;
use crate::step;
use crate::ways::progress;

/// The moment that a forecast starts from. A forecast depends on this and on nothing else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    pub players: Vec<PlayerModel>,
}

/// Where futures are played out. Everything in it is reused from one to the next.
#[derive(Debug)]
pub struct RehearsalRoom {
    state: State,
    workspace: Workspace,
    company: Company,
    stand_ins: Vec<StandIn>,
    principals: Principals,
}

/// A future being played out.
pub struct Rollout<'a> {
    pub world: World<'a>,
    company: &'a mut Company,
    players: &'a [PlayerModel],
    stand_ins: &'a mut [StandIn],
}

impl RehearsalRoom {
    pub fn new(groundwork: &Groundwork) -> Self {
        Self {
            state: State::default(),
            workspace: Workspace::sharing(&groundwork.atlas),
            company: Company::default(),
            stand_ins: Vec::new(),
            principals: groundwork.principals.clone(),
        }
    }

    /// Starts the future with this number. The same number gives the same luck, whatever is then tried in it.
    /// It is played for the sake of these points, the most important first.
    pub fn begin(
        &mut self,
        story: &Story,
        snapshot: &Snapshot,
        number: usize,
        points: impl Iterator<Item = PointId> + Clone,
    ) {
        self.principals.focus(&mut self.workspace, story, &snapshot.state, points);
        self.state.clone_from(&snapshot.state);
        // A live body makes straight for a distant cell of its route, where one here goes from each cell to the next.
        self.state.bodies.iter_mut().for_each(|body| body.route.invalidate());
        self.stand_ins.clear();
        self.stand_ins
            .extend(snapshot.players.iter().map(|player| StandIn::take_place(story, &mut self.state, player, number)));
        // Reseeds every stream, or the forecast would read the live drama's future.
        let keys = [u64::from(self.state.now.0), number as u64];
        self.state.seed = Dice::new(self.state.seed, Purpose::Forecast, keys).word();
    }

    /// The future that was last begun, as far as it has been played.
    pub fn resume<'a>(&'a mut self, story: &'a Story, players: &'a [PlayerModel]) -> Rollout<'a> {
        let world = World::new(story, &mut self.state, &mut self.workspace, Detail::Forecast);
        Rollout { world, company: &mut self.company, players, stand_ins: &mut self.stand_ins }
    }
}

impl Rollout<'_> {
    pub fn step(&mut self, policy: &Policy) {
        for (stand_in, player) in self.stand_ins.iter_mut().zip(self.players) {
            stand_in.keep_in_character(&mut self.world, self.company, player);
        }
        step::advance(&mut self.world, self.company, policy);
        progress::strike_out_finished(&mut self.world);
    }

    /// Hands out the orders of a direction given between steps.
    pub fn settle(&mut self) {
        self.company.settle(&mut self.world);
    }

    /// Whether a point has gone as the director hopes or as it fears, or None while that is still to be seen.
    pub fn went_wrong(&self, watch: Watch) -> Option<bool> {
        let state = &*self.world.state;
        let point = &state.points[watch.point];
        if let Some(expected) = self.end_of_long_way(watch.point) {
            return Some(expected > watch.until);
        }
        let is_settled = point.status != PointStatus::Open || state.ending.is_some() || state.now >= watch.until;
        let is_avoided = self.world.story.plot[watch.point].aim == Aim::Avoid;
        is_settled.then(|| if is_avoided { point.reached.is_some() } else { point.violated })
    }

    /// When a point that has been settled happened, or is taken to.
    pub fn time_of(&self, watch: Watch) -> Option<Ticks> {
        let expected = self.end_of_long_way(watch.point).filter(|&expected| expected <= watch.until);
        self.world.state.points[watch.point].reached.or(expected)
    }

    /// Only the first steps of a long way are kept. A stand-in who has taken them all is trusted to take the rest at its
    /// player's pace, and this is when it would have.
    fn end_of_long_way(&self, id: PointId) -> Option<Ticks> {
        let state = &*self.world.state;
        let way = state.way_to(id).filter(|way| way.commands_beyond() > 0 && way.steps().next().is_none())?;
        let left = Seconds(f64::from(way.seconds(state.headway[self.players.first()?.who].pause)));
        (state.points[id].status == PointStatus::Open).then(|| state.now + left.ticks())
    }
}

/// An open point that a forecast follows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Watch {
    pub point: PointId,
    /// Its deadline or, for a point to avoid, as far ahead as the director looks.
    pub until: Ticks,
}

impl Watch {
    /// How far ahead the director looks for a point to avoid.
    const WARINESS: Ticks = Ticks::from_seconds(45);
    /// Deadlines further off than this are not yet forecast, which bounds the work of a rollout.
    pub const HORIZON: Ticks = Ticks::from_seconds(600);

    pub fn all<'a>(story: &'a Story, state: &'a State) -> impl Iterator<Item = Self> + 'a {
        state.in_play.iter().filter_map(|&id| {
            let (point, progress) = (&story.plot[id], &state.points[id]);
            let until = match point.aim {
                Aim::Avoid if progress.status == PointStatus::Open => state.now + Self::WARINESS,
                _ => point.deadline(progress).filter(|_| !progress.violated && !progress.is_lost)?,
            };
            (until - state.now <= Self::HORIZON).then_some(Self { point: id, until })
        })
    }
}
