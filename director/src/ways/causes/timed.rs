//! Which verbs and plot points may be affected by nothing more than the passing of time.
//!
//! It errs toward saying that they are, since all that follows is a [closer look](crate::ways::closing).

use callboard_model::{Expr, PlotPoint, PointId, Property, Query, Story, Table, Ticks, Trigger, VerbId};

use super::{Cause, CauseSource, Causes, EffectKind, Requirement};

/// The effects that can put a place, a thing or a person out of a player's reach.
const OBSTACLES: [EffectKind; 6] = [
    EffectKind::SetsProperty(Property::LOCKED),
    EffectKind::SetsProperty(Property::LIGHT),
    EffectKind::SetsProperty(Property::VISIBLE),
    EffectKind::Gives,
    EffectKind::Moves,
    EffectKind::Removes,
];

#[derive(Debug, Default)]
pub struct Timed {
    /// Whether each verb may be refused at one time, or do nothing, though it works at another.
    pub verbs: Table<VerbId, bool>,
    /// Whether each point may hold at one time and not at another.
    pub points: Table<PointId, bool>,
    /// Something may be put out of reach when its time comes, which could spoil any way.
    pub has_obstacles: bool,
}

impl Timed {
    pub fn of(story: &Story, causes: &Causes) -> Self {
        let is_scheduled = |cause: &Cause| cause.requirements.iter().any(|it| it.test.has_part(reads_the_clock));
        let comes_by_itself = |cause: &Cause| match cause.source {
            CauseSource::Rule(trigger) => matches!(trigger, Trigger::Every(_)),
            CauseSource::Cue(id) => waits_for_its_time(&story.plot[id]),
            CauseSource::Mind(_) => is_scheduled(cause),
            CauseSource::Verb(_) | CauseSource::Fallback(_) | CauseSource::Outside => false,
        };
        let has_timed_signals = causes.of(EffectKind::Raises).iter().any(comes_by_itself);
        let is_timed = |effect| {
            let answers_a_signal = |cause: &Cause| matches!(cause.source, CauseSource::Rule(Trigger::Signal(_)));
            causes.of(effect).iter().any(|it| comes_by_itself(it) || (has_timed_signals && answers_a_signal(it)))
        };
        let timed_effects: Vec<_> = causes.by_outcome.keys().copied().filter(|&effect| is_timed(effect)).collect();
        let has_timed_points = story.plot.iter().any(waits_for_its_time);
        let changes = |part: &Expr| match *part {
            Expr::Variable(id) => timed_effects.contains(&EffectKind::SetsVariable(id)),
            Expr::Property(_, id) => {
                story.changes_by_itself(id) || timed_effects.contains(&EffectKind::SetsProperty(id))
            }
            Expr::Query(Query::Reached | Query::Played, _) => has_timed_points,
            _ => reads_the_clock(part),
        };
        let any_changes = |requirements: &[Requirement]| requirements.iter().any(|it| it.test.has_part(changes));
        let mut verbs = causes.verbs.map(|refusals| any_changes(refusals));
        for cause in causes.by_outcome.values().flatten() {
            if let CauseSource::Verb(verb) = cause.source {
                verbs[verb] = verbs[verb] || any_changes(&cause.requirements);
            }
        }
        let is_timed_point = |point: &PlotPoint| {
            waits_for_its_time(point) || point.preconditions.iter().any(|it| it.test.has_part(changes))
        };
        let has_obstacles = OBSTACLES.iter().any(|effect| timed_effects.contains(effect));
        Self { verbs, points: story.plot.map(is_timed_point), has_obstacles }
    }
}

fn waits_for_its_time(point: &PlotPoint) -> bool {
    point.not_before > Ticks::ZERO || point.preconditions.iter().any(|it| it.test.has_part(reads_the_clock))
}

fn reads_the_clock(part: &Expr) -> bool {
    matches!(part, Expr::Query(Query::Now | Query::SinceLearned | Query::SinceRaised | Query::SinceReached, _))
}
