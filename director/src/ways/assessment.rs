//! What working backwards makes of one state in a search, and which deeds are worth trying there.

use callboard_engine::Scene;
use callboard_model::{Deed, Id, PlayerCommand, PointId, State, Story, WayStep, mix};

use super::brief::CONDITIONS_A_STEP;
use super::harm::ways_round;
use super::regress::{Regression, Sketch};

/// How many of the deeds from sketches other than the best are tried in each state, and how many once the best has done harm.
const RESERVES_LIMIT: (usize, usize) = (8, 40);
/// How great a detour one of those is, and how great if it is an errand. A player is sent a few rooms out of their way
/// before the director would do for them what the story lets them do.
const RESERVE_DETOUR: (u32, u32) = (2, 12);

pub struct Assessment {
    pub sketch: Option<Sketch>,
    reserves: Vec<WayStep>,
    /// States that share it are alike, as far as the point goes.
    pub signature: u64,
    /// How many steps of a trial it cost as much as.
    pub work: u32,
}

impl Assessment {
    /// `danger` is a point to avoid that the obvious way would bring about, or a later one that it would spoil.
    pub async fn of(mut regression: Regression<'_, '_, '_>, point: PointId, danger: Option<PointId>) -> Self {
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
        let reserves = reserves
            .into_steps()
            .filter(|&step| !only_passes_time(regression.scene(), point, danger, sketch.as_ref(), step));
        let mut reserves: Vec<_> =
            reserves.take(if danger.is_some() { RESERVES_LIMIT.1 } else { RESERVES_LIMIT.0 }).collect();
        let sketch = match (precaution, sketch) {
            (Some(Some(precaution)), Some(sketch)) if !precaution.leads.is_empty() => {
                let precondition = sketch.leads.first().map_or(0, |lead| lead.step.precondition);
                Some(precaution.marked(|step| step.precondition = precondition).before(sketch))
            }
            // Nothing takes the danger away, so it may have to be gone round.
            (Some(None), Some(sketch)) => {
                let (scene, next) = (regression.scene(), sketch.leads.iter().find(|lead| lead.is_ready));
                reserves.extend(next.into_iter().flat_map(|lead| ways_round(scene, lead.step)));
                signature = with_players_rooms(signature, scene.story, scene.state);
                Some(sketch)
            }
            (_, sketch) => sketch,
        };
        let leads = sketch.iter().flat_map(|sketch| &sketch.leads);
        let signature =
            leads.fold(signature, |hash, lead| mix(hash, key_of(lead.step.deed) + u64::from(lead.is_ready)));
        Self { sketch, reserves, signature, work: regression.work / CONDITIONS_A_STEP + 1 }
    }

    /// The deeds to try in a state, the best first, each with how great a detour it is. Those that are `kept` from the last way are preferred.
    pub fn worth_trying(&self, scene: Scene<'_>, kept: &[Deed]) -> Vec<(u32, WayStep)> {
        let leads = self.sketch.iter().flat_map(|sketch| &sketch.leads);
        let mut ready: Vec<_> = leads.filter(|lead| lead.is_ready).map(|lead| lead.step).collect();
        let rank = |step: &WayStep| {
            let kept = kept.iter().position(|&deed| deed == step.deed && deed != Deed::Wait);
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
        let reserves = self.reserves.iter().filter(|step| ready.iter().all(|it| it.deed != step.deed));
        let ready = ready.iter().enumerate().map(|(index, &step)| (u32::from(index > 0), step));
        let detour =
            |step: &WayStep| if matches!(step.deed, Deed::Errand { .. }) { RESERVE_DETOUR.1 } else { RESERVE_DETOUR.0 };
        ready.chain(reserves.map(|&step| (detour(&step), step))).collect()
    }
}

/// Whether a step from some other sketch than the `best` could only pass the time until people came together, and
/// would then be hinted at as if it had helped.
fn only_passes_time(
    scene: Scene<'_>,
    point: PointId,
    danger: Option<PointId>,
    best: Option<&Sketch>,
    step: WayStep,
) -> bool {
    let story = scene.story;
    let (Some(best), Some(command)) = (best.filter(|it| !it.asks_for_a_deed(story)), step.deed.command()) else {
        return false;
    };
    let has_other_casts = story.plot[point].roles.iter().any(|&it| scene.holder_of(it).is_none());
    (danger.is_none() && best.only_gathers_people(story)) || (has_other_casts && !command.is_going(story))
}

/// A way round a danger depends on where the players are, as no other does.
pub fn with_players_rooms(signature: u64, story: &Story, state: &State) -> u64 {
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
