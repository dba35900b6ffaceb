//! Questions put to the director from outside, which change nothing, and directions chosen there.

use callboard_engine::{Detail, Locals, Scene, Workspace, World};
use callboard_model::{
    Aim, Candidate, CharacterId, Decision, Deed, DirectionId, DirectionReason, EntityId, Event, EventKind, PlotPoint,
    PointId, PointStatus, Precondition, Risk, RoleId, Seconds, Ticks, Way, WayStep,
};

use crate::Stage;
use crate::directing::journeys::journey_of;
use crate::directing::need::Need;
use crate::directing::{dangers, directions, timer};
use crate::forecast::making::{Brief, Forecast};
use crate::forecast::rollout::{RehearsalRoom, Snapshot, Watch};
use crate::plot::casting;
use crate::ways::brief::{SearchBrief, SearchTools};
use crate::ways::past_dialogue;
use crate::ways::plain_steps::mark_plain_steps;
use crate::ways::search::WaySearch;
use crate::ways::trial::TrialRoom;

/// One way of filling a point's roles, and whether each precondition holds with it.
pub struct Audition {
    pub cast: Vec<(RoleId, EntityId)>,
    pub holds: Vec<bool>,
    /// The walks that the point needs with this cast, and that would bring about a point to avoid.
    pub dangerous_walks: Vec<DangerousWalk>,
}

pub struct DangerousWalk {
    pub who: CharacterId,
    pub target: EntityId,
    /// The id of the point to avoid.
    pub feared: String,
}

impl Audition {
    /// `scene` has this cast in the point's roles.
    fn of(scene: Scene<'_>, point: &PlotPoint, cast: casting::Assignment) -> Self {
        let holds: Vec<_> = point.preconditions.iter().map(|it| scene.holds(&it.test, &mut Locals::of(&[]))).collect();
        let dangerous_walk = |(it, &holds): (&Precondition, &bool)| {
            let (who, target) = journey_of(scene, it).filter(|_| point.aim != Aim::Avoid && !holds)?;
            Some(DangerousWalk { who, target, feared: dangers::sprung_by_going(scene, who, target)?.id.clone() })
        };
        Self {
            cast: point.roles.iter().copied().zip(cast.into_iter().flatten()).collect(),
            dangerous_walks: point.preconditions.iter().zip(&holds).filter_map(dangerous_walk).collect(),
            holds,
        }
    }
}

impl Stage {
    /// Asks something of a copy of the state.
    fn ask<T>(&self, question: impl FnOnce(&mut World<'_>) -> T) -> T {
        let (mut state, mut workspace) = (self.state.clone(), Workspace::sharing(&self.groundwork.atlas));
        question(&mut World::new(&self.story, &mut state, &mut workspace, Detail::Forecast))
    }

    /// The ways of casting a point, the one that the director has in mind first.
    pub fn auditions(&self, id: PointId, limit: usize) -> Vec<Audition> {
        let point = &self.story.plot[id];
        self.ask(|world| {
            let casts = casting::ranked_casts(world, point, limit);
            let audition = |cast| casting::with_cast(world, point, cast, |it| Audition::of(it.scene(), point, cast));
            casts.into_iter().map(audition).collect()
        })
    }

    /// Why a point can no longer happen, if it cannot.
    pub fn why_lost(&self, id: PointId) -> Option<String> {
        crate::reach::impossible_points(&self.story, &self.state)[id].take()
    }

    /// Whether a point comes before some ending, and before none that can still happen.
    pub fn leads_only_to_lost_endings(&self, id: PointId) -> bool {
        let mut threads = self.groundwork.threads.iter().filter(|thread| thread.has(id)).peekable();
        threads.peek().is_some() && threads.all(|thread| self.state.points[thread.ending].is_lost)
    }

    /// The way to an open point that the director is working with, or one found now if it has none that is up to date.
    /// With it comes the number of any more commands, which it has not kept.
    pub fn way_in_mind(&self, id: PointId) -> Option<(Vec<WayStep>, u32)> {
        if self.ways.is_up_to_date(id) {
            self.state.way_to(id).map(|way| (way.steps().copied().collect(), way.commands_beyond()))
        } else {
            self.way_to(id).map(|steps| (steps, 0))
        }
    }

    /// A way from this moment to an open point, if one can be found.
    fn way_to(&self, id: PointId) -> Option<Vec<WayStep>> {
        let mut brief = SearchBrief::new(&self.state, id);
        brief.kept = self.state.way_to(id).iter().flat_map(|way| way.steps()).map(|step| step.deed).collect();
        self.search(brief)
    }

    /// A way to the next open point that leads to an ending. It relies on the director only if that gives directions.
    pub fn way_toward(&self, ending: PointId) -> Option<Vec<WayStep>> {
        let thread = self.groundwork.threads.iter().find(|thread| thread.ending == ending)?;
        let is_open = |&id: &PointId| thread.has(id) && self.state.points[id].status == PointStatus::Open;
        let mut open: Vec<_> = self.state.in_play.iter().copied().filter(is_open).collect();
        open.sort_by_key(|&id| {
            (
                !thread.required.contains(&id),
                self.story.plot[id].deadline(&self.state.points[id]).unwrap_or(Ticks::NEVER),
            )
        });
        if open.is_empty() {
            let mut next = past_dialogue::briefs(&self.story, &self.state).filter(|brief| thread.has(brief.point));
            return Some(next.find_map(|brief| self.search_anyway(brief)).unwrap_or_default());
        }
        let mut ways = open.into_iter().filter_map(|id| {
            let mut brief = SearchBrief::new(&self.state, id);
            (brief.ending, brief.may_direct) = (Some(ending), self.policy.reacts());
            self.search(brief)
        });
        let first = ways.next()?;
        let has_a_command = |steps: &Vec<WayStep>| steps.first().is_some_and(|step| step.deed.command().is_some());
        Some(if has_a_command(&first) { first } else { ways.find(has_a_command).unwrap_or(first) })
    }

    fn search(&self, brief: SearchBrief) -> Option<Vec<WayStep>> {
        let is_open = self.state.points[brief.point].status == PointStatus::Open;
        is_open.then(|| self.search_anyway(brief))?
    }

    fn search_anyway(&self, brief: SearchBrief) -> Option<Vec<WayStep>> {
        WaySearch::run(
            brief,
            &mut SearchTools::new(&self.story, &self.groundwork, &mut TrialRoom::new(&self.groundwork)),
        )
    }

    /// The player whose step toward a point is next, and what the directions that only hint would tell them about it, the
    /// gentlest first. None if there is nothing to tell.
    pub fn ladder_of_hints(&self, id: PointId) -> Option<(CharacterId, Vec<String>)> {
        let mut steps = self.way_to(id)?;
        let (mut state, mut workspace) = (self.state.clone(), Workspace::sharing(&self.groundwork.atlas));
        let world = &mut World::new(&self.story, &mut state, &mut workspace, Detail::Live);
        // What the director would see to itself is passed over. Everything else is a step to be hinted at.
        mark_plain_steps(world, id, &mut steps);
        steps.retain(|step| !step.is_plain || step.deed.command().is_some());
        steps.iter_mut().for_each(|step| step.is_plain = false);
        let next = steps.first_mut()?;
        // Asking changes nothing, so the player does not come to know of what a hint names, and has to be sent to its room.
        if let (Deed::Command(command), Some(object)) = (&mut next.deed, next.object) {
            let scene = world.scene();
            let room = scene.place(object).room.filter(|_| !scene.remembers(command.player, object));
            command.room = command.room.or(room.map(|room| self.story.room_entity(room)));
        }
        let next = *next;
        world.state.ways = vec![Way::new(id, &steps, world.state.now)];
        let need = Need::if_it_failed(world.scene(), id, next.precondition);
        let is_a_hint =
            |&id: &DirectionId| self.story.directions[id].step.is_some() && self.story.directions[id].only_hints;
        let hints: Vec<_> = need.eventual_remedies(world.scene()).filter(is_a_hint).collect();
        for hint in hints {
            world.run_any(Some(&self.story.directions[hint].effects), &need.bindings_for(world.scene(), hint));
        }
        let words = |event: Event| if let EventKind::Narration { text, .. } = event.kind { Some(text) } else { None };
        let ladder: Vec<_> = workspace.events.into_iter().filter_map(words).collect();
        Some((next.deed.command()?.player, ladder)).filter(|(_, ladder)| !ladder.is_empty())
    }

    /// A point's risk in the latest forecast that covered it, with when that was reported.
    pub fn latest_risk(&self, id: PointId) -> Option<(Ticks, &Risk)> {
        let notes = &self.forecasts.notes[id];
        Some((notes.reported, notes.risk.as_ref()?))
    }

    /// The latest decision about a point, with when it was made.
    pub fn latest_decision(&self, id: PointId) -> Option<&(Ticks, Decision)> {
        self.forecasts.notes[id].decision.as_ref()
    }

    /// A whole forecast from this moment.
    pub fn foresee(&self) -> Vec<Risk> {
        let snapshot = Snapshot { state: self.state.clone(), players: self.players.clone() };
        let brief = Brief::without_limit(snapshot, Watch::all(&self.story, &self.state).collect());
        let mut forecast = Forecast::new(brief, self.policy);
        forecast.work_until(Ticks::NEVER, &mut RehearsalRoom::new(&self.groundwork), &self.story);
        self.ask(|world| forecast.outlooks.iter().filter_map(|outlook| Some(outlook.report(world)?.0)).collect())
    }

    /// Every direction that could be given now: by point, then by precondition, then the least intrusive first.
    pub fn candidates(&mut self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        self.for_each_candidate(|world, need, id| {
            let (scene, point) = (world.scene(), &world.story.plot[need.point]);
            let deadline = point.deadline(&world.state.points[need.point]);
            let mut it = Candidate::default();
            (it.id, it.intrusiveness) =
                (scene.story.directions[id].id.clone(), scene.story.directions[id].intrusiveness);
            (it.point, it.helps, it.about) =
                (point.id.clone(), need.precondition(scene.story).text.clone(), need.about(scene, id));
            it.deadline = deadline.map(Ticks::seconds);
            it.slack = deadline.map(|due| Seconds(timer::slack(world, need, due)));
            it.pressure = need.pressure(scene);
            candidates.push(it);
        });
        candidates
    }

    /// Gives the first candidate that matches. False if there is none.
    pub fn give(&mut self, direction: DirectionId, point: PointId, helps: Option<&str>) -> bool {
        let mut is_given = false;
        self.for_each_candidate(|world, need, id| {
            let text = &need.precondition(world.story).text;
            if !is_given && (id, need.point) == (direction, point) && helps.is_none_or(|helps| helps == text) {
                directions::give(world, need, id, DirectionReason::External);
                is_given = true;
            }
        });
        if is_given {
            self.change(|_| {});
        }
        is_given
    }

    fn for_each_candidate(&mut self, mut visit: impl FnMut(&mut World<'_>, &Need, DirectionId)) {
        self.with_world(|world, _| {
            let is_playing = world.state.ending.is_none();
            for id in world.state.in_play.clone().into_iter().filter(|_| is_playing) {
                let (point, state) = (&world.story.plot[id], world.state.points[id]);
                let is_business = state.status == PointStatus::Open && point.aim_now(&state) != Aim::Allow;
                let Some(cast) = is_business.then(|| casting::likely_cast(world, point)).flatten() else { continue };
                casting::with_cast(world, point, cast, |world| {
                    for index in 0..point.preconditions.len() {
                        let Some(need) = Need::of(world.scene(), id, index) else { continue };
                        let remedies: Vec<_> = need.remedies(world.scene()).collect();
                        remedies.into_iter().for_each(|direction| visit(world, &need, direction));
                    }
                });
            }
        });
    }
}
