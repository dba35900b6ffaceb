//! Playing out one possible future.

use callboard_agents::Company;
use callboard_engine::{Detail, Dice, Purpose, Workspace, World};
use callboard_model::*;
use serde::{Deserialize, Serialize};

use crate::player_model::PlayerModel;
use crate::policy::Policy;
use crate::step;

/// The moment that a forecast starts from. A forecast depends on this and on nothing else.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    pub players: Vec<PlayerModel>,
}

/// Where futures are played out. Everything in it is reused from one to the next.
#[derive(Debug, Default)]
pub struct RehearsalRoom {
    state: State,
    workspace: Workspace,
    company: Company,
    /// For each player, the latest hint that their stand-in has heeded or ignored.
    hints_met: Vec<Option<Lure>>,
    /// How many steps have been played here: the measure of the director's work.
    pub steps: u64,
}

/// A future being played out.
pub struct Rollout<'a> {
    pub world: World<'a>,
    company: &'a mut Company,
    players: &'a [PlayerModel],
    hints_met: &'a mut [Option<Lure>],
    dice: Dice,
    steps: &'a mut u64,
}

impl RehearsalRoom {
    /// Starts the future with this number. The same number gives the same luck, whatever is then tried in it.
    pub fn begin<'a>(&'a mut self, story: &'a Story, snapshot: &'a Snapshot, number: usize) -> Rollout<'a> {
        let state = &mut self.state;
        state.clone_from(&snapshot.state);
        // Reseeds every stream, or the forecast would read the live drama's future.
        let keys = [u64::from(state.now.0), number as u64];
        let mut dice = Dice::new(state.seed, Purpose::Forecast, keys);
        state.seed = dice.word();
        self.hints_met.clear();
        for player in &snapshot.players {
            let style = dice.by_weight(player.styles.iter().copied());
            state.minds[player.who].life = style.map(|style| story.styles[StyleId::new(style)].mind);
            state.values[(player.who.entity(), Property::HESITATION)] = Value(player.hesitation(state.now).0);
            // A player who has given a command since a hint has already made up their mind about it.
            state.bodies[player.who].lure.take_if(|lure| player.last_command.is_some_and(|last| last >= lure.since));
            self.hints_met.push(None);
        }
        Rollout {
            world: World::new(story, state, &mut self.workspace, Detail::Forecast),
            company: &mut self.company,
            players: &snapshot.players,
            hints_met: &mut self.hints_met,
            dice,
            steps: &mut self.steps,
        }
    }
}

impl Rollout<'_> {
    pub fn step(&mut self, policy: &Policy) {
        self.meet_hints();
        step::advance(&mut self.world, self.company, policy);
        *self.steps += 1;
    }

    /// Hands out the orders of a direction given between steps.
    pub fn settle(&mut self) {
        self.company.settle(&mut self.world);
    }

    /// Has each stand-in ignore new hints as often as its player does.
    fn meet_hints(&mut self) {
        for (player, met) in self.players.iter().zip(&mut *self.hints_met) {
            let lure = &mut self.world.state.bodies[player.who].lure;
            if lure.is_some() && lure != met {
                *met = *lure;
                lure.take_if(|_| self.dice.share() >= player.suggestibility());
            }
        }
    }

    /// Whether a point has gone as the director hopes or as it fears, or None while that is still to be seen.
    pub fn went_wrong(&self, watch: Watch) -> Option<bool> {
        let state = &*self.world.state;
        let point = &state.points[watch.point];
        let is_settled = point.status != PointStatus::Open || state.ending.is_some() || state.now >= watch.until;
        let is_avoided = self.world.story.plot[watch.point].aim == Aim::Avoid;
        is_settled.then(|| if is_avoided { point.reached.is_some() } else { point.violated })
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
    const HORIZON: Ticks = Ticks::from_seconds(600);

    pub fn all<'a>(story: &'a Story, state: &'a State) -> impl Iterator<Item = Self> + 'a {
        story.plot.entries().filter_map(|(id, point)| {
            let progress = &state.points[id];
            let until = match point.aim {
                Aim::Avoid if progress.status == PointStatus::Open => state.now + Self::WARINESS,
                _ => point.deadline(progress).filter(|_| !progress.violated)?,
            };
            (until - state.now <= Self::HORIZON).then_some(Self { point: id, until })
        })
    }
}
