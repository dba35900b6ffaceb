//! What the director has learned about a player from watching them play.
//!
//! Its guess of what they know is their character's beliefs and sightings, which hold only what they could see
//! and hear. This adds how they like to play, how long they hesitate, and how often they take a hint.

use callboard_agents::{Scorer, Scores, pick_allows};
use callboard_engine::{Dice, Locals, Purpose, Scene};
use callboard_model::*;
use serde::{Deserialize, Serialize};

/// The likelihood of a command that a style does not explain, since nobody plays to type.
const SURPRISE: f64 = 0.03;
/// How well an option explains its verb used on a target that it would not have picked, from 0 to 1.
const WRONG_TARGET: f64 = 0.2;
/// The share of the style weights that returns to the priors with each command, since players change their ways.
const FORGETTING: f64 = 0.05;
/// How far each pause moves the estimate of hesitation, from 0 to 1.
const HESITATION_GAIN: f64 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerModel {
    pub who: CharacterId,
    /// Sums to 1.
    pub styles: Table<StyleId, f64>,
    hesitation: Seconds,
    /// When they were last doing something.
    pub last_busy: Ticks,
    pub last_command: Option<Ticks>,
    /// Hints taken and hints ignored, starting from one of each.
    hints: [f64; 2],
    /// The latest hint, and whether it has been counted.
    hint: Option<(Lure, bool)>,
}

impl PlayerModel {
    pub fn new(story: &Story, who: CharacterId) -> Self {
        let hesitation = Seconds(story.starting_values[(who.entity(), Property::HESITATION)].0);
        let mut model = Self {
            who,
            styles: story.styles.map(|style| style.prior),
            hesitation,
            last_busy: Ticks::ZERO,
            last_command: None,
            hints: [1.0; 2],
            hint: None,
        };
        model.normalise();
        model
    }

    /// The chance that they follow a hint.
    pub fn suggestibility(&self) -> f64 {
        self.hints[0] / (self.hints[0] + self.hints[1])
    }

    /// Their usual pause between commands, or the present one if that is already longer.
    pub fn hesitation(&self, now: Ticks) -> Seconds {
        Seconds(self.hesitation.0.max((now - self.last_busy).seconds().0))
    }

    /// Called every step.
    pub fn watch(&mut self, scene: Scene<'_>) {
        if scene.state.minds[self.who].order.is_some() {
            self.last_busy = scene.state.now;
        }
        let lure = scene.lure(self.who);
        if lure != self.hint.map(|(lure, _)| lure) {
            self.count_hint(false);
            self.hint = lure.map(|lure| (lure, false));
        }
    }

    /// Called as they begin a verb, before it has any effect.
    pub fn observe(&mut self, scene: Scene<'_>, verb: VerbId, target: Option<EntityId>) {
        let now = scene.state.now;
        self.hesitation.0 += HESITATION_GAIN * ((now - self.last_busy).seconds().0 - self.hesitation.0);
        (self.last_busy, self.last_command) = (now, Some(now));
        if let (Some((lure, false)), Some(target)) = (self.hint, target)
            && scene.is_at(lure.toward, target)
        {
            // Following a hint says nothing about how they play when left alone.
            return self.count_hint(true);
        }
        let priors: f64 = scene.story.styles.iter().map(|style| style.prior).sum();
        for (id, style) in scene.story.styles.entries() {
            self.styles[id] *= SURPRISE + self.likelihood(scene, style, verb, target);
        }
        self.normalise();
        for (id, style) in scene.story.styles.entries() {
            self.styles[id] += FORGETTING * (style.prior / priors - self.styles[id]);
        }
    }

    /// The chance that a style would have used this verb on this target now.
    fn likelihood(&self, scene: Scene<'_>, style: &Style, verb: VerbId, target: Option<EntityId>) -> f64 {
        let Body::Reasoner(Reasoner::Weighted { cutoff }, branches) = &scene.story.options[style.mind].body else {
            return 0.0;
        };
        let (scorer, me) = (Scorer { scene, who: self.who }, bind(&[Value::of(self.who)]));
        let dice = &mut Dice::new(scene.state.seed, Purpose::StandIn, [u64::from(scene.state.now.0)]);
        let unprompted = branches.iter().enumerate().filter(|(_, branch)| !scene.story.options[branch.option].urgent);
        let mut scores = Scores(unprompted.map(|(index, branch)| scorer.score(index, branch, &me, dice)).collect());
        scores.narrow(*cutoff);
        let total: f64 = scores.standing().map(|score| score.weight).sum();
        let explains = |branch: usize| match (scene.story.options[branches[branch].option].picks.first(), target) {
            _ if style.verbs[branch] != Some(verb) => 0.0,
            (Some(pick), Some(target)) => {
                let would_pick = scene.story.is_a(target, pick.kind)
                    && pick_allows(scene, self.who, pick, target, &mut Locals::of(&me));
                if would_pick { 1.0 } else { WRONG_TARGET }
            }
            _ => 1.0,
        };
        scores.standing().map(|score| score.weight / total * explains(score.branch)).sum()
    }

    fn count_hint(&mut self, was_taken: bool) {
        if let Some((_, is_counted @ false)) = &mut self.hint {
            *is_counted = true;
            self.hints[usize::from(!was_taken)] += 1.0;
        }
    }

    fn normalise(&mut self) {
        let total: f64 = self.styles.iter().sum();
        self.styles.iter_mut().for_each(|weight| *weight /= total);
    }
}
