//! What the director has learned about a player from watching them play.
//!
//! Its guess of what they know is their character's beliefs and sightings, which hold only what they could see
//! and hear. This adds how they like to play, how long they hesitate, how often they take a hint, and how well they
//! find a way.

use callboard_agents::Scorer;
use callboard_engine::Scene;
use callboard_model::{
    CharacterId, EntityId, Lure, PlayerCommand, PlayerTraits, Property, Seconds, State, Story, StyleId, Table, Ticks,
    Way, WayStep,
};
use serde::{Deserialize, Serialize};

use super::leanings::Leanings;
use super::puzzling::Puzzling;
use super::record::PlayRecord;
use super::tally::Tally;
use crate::ways::progress::Fit;

/// How many cases the first guesses are worth at a confidence of 1: at pauses, hints, competence and insight.
const GUESSES: [f64; 4] = [0.5, 4.0, 2.4, 2.5];
/// A command that the model gave this chance counts neither for trusting the model nor against it.
const FAIR_CHANCE: f64 = 0.015;
/// How far it trusts itself at first, and how many commands that is worth.
const FIRST_TRUST: (f64, f64) = (0.8, 2.0);
/// A player with more competence than this is taken to be getting on.
const GETTING_ON: f64 = 0.4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerModel {
    pub who: CharacterId,
    pub traits: PlayerTraits,
    pub leanings: Leanings,
    /// Whether it has foreseen their commands. As far as it has not, futures are played by strangers.
    pub trust: Tally,
    /// Their usual pause between commands, and how many pauses that rests on.
    hesitation: Seconds,
    pauses: f64,
    /// When they were last doing something.
    pub last_busy: Ticks,
    last_command: Option<Ticks>,
    /// Whether they take hints.
    pub hints: Tally,
    /// Whether a command that nothing prompted is the next on a way.
    pub competence: Tally,
    /// Whether they see what to do with a thing that a hint has only pointed to.
    pub insight: Tally,
    #[serde(default)]
    pub puzzling: Puzzling,
    /// A host moves them, so where they mean to go can only be guessed.
    #[serde(default)]
    pub is_tracked: bool,
    hint: Option<(Lure, Answer)>,
    /// They have gone where a hint pointed, and have yet to do the deed that it was for.
    #[serde(rename = "is_puzzling")]
    has_yet_to_see_it: bool,
    /// How many steps their pace on a way rests on.
    paces: f32,
    #[serde(skip)]
    record: Option<Box<PlayRecord>>,
}

/// What a player has done about a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Answer {
    NothingYet,
    /// They have set off for its room.
    OnTheWay,
    Over,
}

impl PlayerModel {
    pub fn new(story: &Story, who: CharacterId) -> Self {
        Self::supposing(story, who, story.player_traits, &story.styles.map(|style| style.prior))
    }

    /// One that starts from other suppositions than the story's.
    pub fn supposing(story: &Story, who: CharacterId, traits: PlayerTraits, priors: &Table<StyleId, f64>) -> Self {
        let [pauses, hints, competence, insight] = GUESSES.map(|cases| cases * traits.confidence);
        Self {
            who,
            traits,
            leanings: Leanings::new(story, priors),
            trust: Tally::guess(FIRST_TRUST.0, FIRST_TRUST.1),
            hesitation: Seconds(
                traits.hesitation.unwrap_or(story.starting_values[(who.entity(), Property::HESITATION)].0),
            ),
            pauses,
            last_busy: Ticks::ZERO,
            last_command: None,
            hints: Tally::guess(traits.hints, hints),
            competence: Tally::guess(traits.competence, competence),
            insight: Tally::guess(traits.insight, insight),
            puzzling: Puzzling::default(),
            is_tracked: false,
            hint: None,
            has_yet_to_see_it: false,
            paces: traits.confidence as f32,
            record: None,
        }
    }

    #[must_use]
    pub fn keeping_a_record(self) -> Self {
        let record = PlayRecord { styles: self.leanings.weights().map(|_| 0.0), ..PlayRecord::default() };
        Self { record: Some(Box::new(record)), ..self }
    }

    /// What it has seen so far. A pause that is still going on counts, unless the story is over.
    pub fn record(&self, state: &State) -> Option<PlayRecord> {
        let mut record = self.record.as_deref()?.clone();
        if state.ending.is_none() {
            record.note_idleness((state.now - self.last_busy).seconds().0);
        }
        Some(record)
    }

    /// Goes on watching at another moment, of which the director's `own` model knows. The pause that was going on is
    /// brought along, and what had been seen before that moment is not counted again.
    pub fn jump(&mut self, from: Ticks, to: Ticks, own: &Self) {
        let pause = from - self.last_busy;
        self.last_busy = to - pause;
        // The clock cannot hold as much of the pause as would come before the story's start.
        self.note(|record| record.note_idleness((pause - to).seconds().0));
        (self.hint, self.has_yet_to_see_it) = (own.hint, own.has_yet_to_see_it);
    }

    fn note(&mut self, note: impl FnOnce(&mut PlayRecord)) {
        self.record.as_deref_mut().map(note);
    }

    /// The most cases that an estimate of their pace rests on, since older ones are forgotten.
    fn memory(&self) -> f64 {
        0.4 / self.traits.forgetting
    }

    /// A guess at their usual pause between commands, from the short (`share` 0) to the long (1). The guesses narrow
    /// as more pauses are seen, and a pause that is going on counts if it is already long.
    pub fn hesitation(&self, now: Ticks, share: f64) -> Seconds {
        let longer_by = ((now - self.last_busy).seconds().0 - self.hesitation.0).max(0.0);
        let usual = self.hesitation.0 + longer_by * (2.0 / (self.pauses + 1.0)).max(0.5);
        Seconds(usual * libm::exp((share - 0.5) * 2.0 / (self.pauses + 1.0).sqrt()))
    }

    /// The hint that they have begun to follow, and have yet to see through.
    pub fn hint_in_hand(&self, now: Ticks) -> Option<Lure> {
        let (lure, _) = self.hint.filter(|&(lure, answer)| {
            answer == Answer::OnTheWay && (now - lure.since).seconds().0 < self.traits.hint_kept
        })?;
        Some(Lure { since: now, ..lure })
    }

    /// When their latest hint was given.
    pub fn hint_given(&self) -> Option<Ticks> {
        self.hint.map(|(lure, _)| lure.since)
    }

    /// Whether they have made up their mind about a hint.
    pub fn has_passed_over(&self, lure: Lure, now: Ticks) -> bool {
        self.last_command.is_some_and(|last| last >= lure.since)
            || (now - lure.since).seconds().0 > self.traits.hint_answered
    }

    /// Called every tick.
    pub fn watch(&mut self, scene: Scene<'_>) {
        if scene.state.minds[self.who].order.is_some() && scene.dialogue_awaiting(self.who).is_none() {
            self.last_busy = scene.state.now;
        }
        // A pause that the plot imposes on a player who has been getting on says nothing of their pace.
        if self.competence.share() > GETTING_ON && !has_a_step_to_take(scene) {
            self.last_busy = (self.last_busy + Ticks(1)).min(scene.state.now);
        }
        if has_a_way(scene) {
            self.puzzling.note_tick();
        }
        let latest = scene.state.bodies[self.who].lure;
        if let Some(lure) = latest.filter(|&lure| self.hint.is_none_or(|(known, _)| known != lure)) {
            self.pass_over_hint();
            if std::mem::take(&mut self.has_yet_to_see_it) {
                self.count_insight(0.0);
            }
            self.hint = Some((lure, Answer::NothingYet));
        } else if scene.lure(self.who).is_none() {
            self.pass_over_hint();
        }
    }

    /// Called as they begin a command, before it has any effect, with how well it fits a way. Gives whether a hint
    /// led them to it.
    pub fn observe(&mut self, scene: Scene<'_>, command: &PlayerCommand, fit: Option<Fit>) -> bool {
        if fit.is_none() && is_only_a_glance(scene.story, command) {
            return false;
        }
        let now = scene.state.now;
        let pause = (now - std::mem::replace(&mut self.last_busy, now)).seconds().0;
        self.last_command = Some(now);
        // Following a hint says nothing about how they play when left alone.
        let follows_hint = self.follows_hint(scene, command.roles[0], fit);
        let has_seen_it = fit == Some(Fit::Deed) && std::mem::take(&mut self.has_yet_to_see_it);
        if has_seen_it {
            self.count_insight(1.0);
        }
        if fit >= Some(Fit::Arrival) {
            let seconds = f64::from(scene.state.headway[self.who].seconds_since_last(now));
            self.note(|record| {
                (record.steps, record.step_seconds) = (record.steps + 1.0, record.step_seconds + seconds)
            });
        }
        if follows_hint || has_seen_it {
            return true;
        }
        let usual = self.hesitation.0;
        self.note(|record| record.note_pause(pause, usual));
        self.pauses = (self.pauses + 1.0).min(self.memory());
        self.hesitation.0 += (pause - usual) / self.pauses;
        let chance = self.learn_from_choice(scene, command, fit);
        self.trust.fade(self.traits.forgetting);
        self.trust.count(chance / (chance + FAIR_CHANCE));
        if let Some(record) = &mut self.record {
            record.commands += 1.0;
            record.surprise_at_commands -= libm::log(chance.max(self.traits.surprise));
            record.styles.iter_mut().zip(self.leanings.weights().iter()).for_each(|(sum, weight)| *sum += weight);
        }
        false
    }

    /// Learns what a command that nothing prompted says of their style and competence. Gives the chance that it had.
    fn learn_from_choice(&mut self, scene: Scene<'_>, command: &PlayerCommand, fit: Option<Fit>) -> f64 {
        let by_style = self.leanings.learn(Scorer { scene, who: self.who }, command, &self.traits);
        let takes_time = scene.story.language.verbs[command.verb].takes_time(scene.story);
        if !has_a_way(scene) || fit == Some(Fit::Nearer) || !(takes_time || fit.is_some()) {
            return by_style;
        }
        // A step that their style might have taken anyway is only partly to their credit.
        let by_competence = fit.map_or(0.0, |_| self.competence.share());
        let chance = by_competence + (1.0 - self.competence.share()) * by_style;
        self.puzzling.note_command(scene, command, fit == Some(Fit::Deed));
        self.competence.fade(self.traits.forgetting);
        self.count_competence(fit.map_or(0.0, |_| by_competence / chance));
        chance
    }

    /// Credits them with a step that was not seen to be one until the way got shorter. Gives whether a hint led them to it.
    pub fn credit_step(&mut self) -> bool {
        let answer = self.hint.as_mut().map(|(_, answer)| std::mem::replace(answer, Answer::Over));
        match answer {
            Some(Answer::NothingYet) => self.count_hint(true),
            Some(Answer::OnTheWay) => {}
            Some(Answer::Over) | None => self.count_competence(1.0),
        }
        if std::mem::take(&mut self.has_yet_to_see_it) {
            self.count_insight(1.0);
        }
        answer.is_some_and(|answer| answer != Answer::Over)
    }

    /// Notes that a host has shown them walking for so long, which is no part of a pause.
    pub fn note_walking(&mut self, time: Ticks, now: Ticks) {
        (self.last_busy, self.is_tracked) = ((self.last_busy + time).min(now), true);
    }

    fn count_competence(&mut self, degree: f64) {
        self.competence.count(degree);
        self.note(|record| record.competence.count(degree));
    }

    fn count_insight(&mut self, degree: f64) {
        self.insight.count(degree);
        self.note(|record| record.insight.count(degree));
    }

    fn count_hint(&mut self, is_taken: bool) {
        let chance = self.hints.share();
        self.hints.count(f64::from(u8::from(is_taken)));
        self.note(|record| record.note_hint(is_taken, chance));
    }

    /// Their pace on a way, given that they have taken so many seconds to come to a step.
    pub fn pace(&mut self, so_far: f32, seconds: f32) -> f32 {
        self.paces = (self.paces + 1.0).min(self.memory() as f32);
        so_far + (seconds - so_far) / self.paces
    }

    fn follows_hint(&mut self, scene: Scene<'_>, target: Option<EntityId>, fit: Option<Fit>) -> bool {
        let Some((lure, answer)) = self.hint.filter(|&(_, answer)| answer != Answer::Over) else { return false };
        let target = target.unwrap_or(self.who.entity());
        let is_for_its_room = scene.story.as_room(target).is_some() && scene.is_at(lure.toward, target);
        if target != lure.toward && !is_for_its_room && fit < Some(Fit::Arrival) {
            self.pass_over_hint();
            self.hint = self.hint.map(|(lure, _)| (lure, Answer::Over));
            return false;
        }
        if answer == Answer::NothingYet {
            self.count_hint(true);
            let is_for_a_deed = |step: &WayStep| {
                let is_deed = step.deed.command().is_some_and(|it| !it.is_obvious(scene.story));
                is_deed && step.object == Some(lure.toward)
            };
            self.has_yet_to_see_it = scene.state.headway[self.who].named_at(lure.since).is_none()
                && scene.state.ways.iter().filter_map(Way::step_to_help).any(is_for_a_deed);
        }
        let is_on_the_way = fit == Some(Fit::Arrival) && scene.story.as_character(target).is_some();
        let is_over = fit == Some(Fit::Deed) || (target == lure.toward && !is_on_the_way);
        self.hint = Some((lure, if is_over { Answer::Over } else { Answer::OnTheWay }));
        true
    }

    fn pass_over_hint(&mut self) {
        if let Some((_, answer @ Answer::NothingYet)) = &mut self.hint {
            *answer = Answer::Over;
            self.count_hint(false);
        }
    }

    /// Whether these are one for each of a story's players, and fit its styles.
    pub fn are_sound(players: &[Self], story: &Story) -> bool {
        players.iter().map(|player| &player.who).eq(&story.players)
            && players.iter().all(|it| it.leanings.is_sound(story))
    }
}

/// Whether there is a way with something in it for a player to do.
fn has_a_way(scene: Scene<'_>) -> bool {
    scene.state.ways.iter().any(|way| way.steps().any(|step| step.deed.command().is_some()))
}

/// Whether there is a way whose very next step is a player's.
fn has_a_step_to_take(scene: Scene<'_>) -> bool {
    scene.state.ways.iter().any(|way| way.steps().next().is_some_and(|step| step.deed.command().is_some()))
}

/// Whether a command is one such as `look`, which takes no time, is about nothing and is in no style. No stand-in gives one,
/// so it is a part of a pause.
fn is_only_a_glance(story: &Story, command: &PlayerCommand) -> bool {
    command.roles[0].is_none()
        && !story.language.verbs[command.verb].takes_time(story)
        && story.styles.iter().all(|style| !style.verbs.contains(&Some(command.verb)))
}
