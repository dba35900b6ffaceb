//! How someone could come to believe a fact.

use callboard_engine::{Locals, Scene};
use callboard_model::{CharacterId, Fact, FactId, ORDINARY_VOICE, Part, Query, RoleId, Trigger, Value};

use super::Regression;
use super::sketch::{DEED_COST, Sketch, better};
use crate::ways::causes::{Cause, CauseSource, EffectKind, note_secrets};

impl Regression<'_, '_, '_> {
    pub(super) fn knowledge(&mut self, who: CharacterId, fact: FactId) -> Option<Sketch> {
        let (story, me) = (self.world.story, Some(Value::of(who)));
        let mut best = self.outcome(EffectKind::Teaches, &[me, Some(Value::of(fact))]);
        for (id, entity) in story.entities.entries() {
            if entity.shows.contains(&fact) {
                best = better(best, self.question(Query::Sees, [Value::of(who), Value::of(id), Value::NOBODY], true));
            }
            if entity.shows.contains(&fact) || entity.reveals.contains(&fact) {
                best = better(best, self.outcome(EffectKind::Reveals, &[me, Some(Value::of(id))]));
            }
        }
        for (line, _) in story.lines.entries().filter(|(_, line)| line.conveys.contains(&fact)) {
            let heard = |this: &mut Self, cause: &Cause, [speaker, _]: [Value; 2]| this.earshot(who, cause, speaker);
            best = better(best, self.outcome_with(EffectKind::Says, &[None, Some(Value::of(line))], heard));
        }
        if story.facts[fact].gossip.is_some() {
            let heard = |this: &mut Self, cause: &Cause, [speaker, _]: [Value; 2]| {
                this.world.state.beliefs[(this.scene().character(speaker)?, fact)]?;
                Some(this.earshot(who, cause, speaker)?.costing(DEED_COST))
            };
            best = better(best, self.outcome_with(EffectKind::Gossips, &[], heard));
        }
        best
    }

    /// What it takes to hear a speaker. One who answers a player, or plays a cue, is taken to be near enough.
    fn earshot(&mut self, listener: CharacterId, cause: &Cause, speaker: Value) -> Option<Sketch> {
        let speaker = self.scene().entity(speaker).filter(|&speaker| speaker != listener.entity())?;
        let is_unprompted = matches!(cause.source, CauseSource::Mind(_) | CauseSource::Rule(Trigger::Every(_)));
        if !is_unprompted || self.scene().hears(listener.entity(), speaker, ORDINARY_VOICE) {
            return Some(Sketch::default());
        }
        self.question(Query::Near, [Value::of(listener), Value::of(speaker), Value(2.0)], true)
    }
}

/// Whether a player believes a true fact whose words or truth speak of a role. A red herring gives nothing away.
pub fn has_evidence(scene: Scene<'_>, role: RoleId) -> bool {
    let story = scene.story;
    let speaks_of_it = |fact: &Fact| {
        let mut roles = Vec::new();
        let names = story.texts[fact.text].parts.iter().filter_map(|part| match part {
            Part::Name(name) => Some(name),
            _ => None,
        });
        names.chain(&fact.truth).for_each(|expr| note_secrets(story, expr, &mut roles));
        roles.contains(&role)
    };
    let is_believed = |id: FactId| story.players.iter().any(|&who| scene.state.beliefs[(who, id)].is_some());
    let is_true = |fact: &Fact| scene.allows(fact.truth.as_ref(), &mut Locals::of(&[]));
    story.facts.entries().any(|(id, fact)| is_believed(id) && speaks_of_it(fact) && is_true(fact))
}
