//! Which of a story's styles a player seems to have, and which of each style's options they favour.

use callboard_agents::{Scorer, Scores, pick_allows};
use callboard_engine::{Dice, Locals, Purpose};
use callboard_model::{
    Body, Branch, CharacterId, EntityId, OptionSpec, PlayerCommand, PlayerTraits, State, Story, StyleId, Table, Ticks,
    Value, bind,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leanings {
    /// Before they were seen to play, and now. Each sums to 1.
    priors: Table<StyleId, f64>,
    weights: Table<StyleId, f64>,
    /// For each option of each style, how they have used it.
    usage: Table<StyleId, Vec<Usage>>,
    /// When the style with the most weight came to have it.
    pub steady_since: Ticks,
}

/// How often a player has used an option, against how often its style would have.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Usage {
    seen: f64,
    expected: f64,
}

impl Usage {
    /// What the option's weight is multiplied by.
    fn liking(self, traits: &PlayerTraits) -> f64 {
        (traits.trust_in_style + self.seen) / (traits.trust_in_style + self.expected)
    }
}

impl Leanings {
    pub fn new(story: &Story, priors: &Table<StyleId, f64>) -> Self {
        let total: f64 = priors.iter().sum();
        let priors = priors.map(|prior| prior / total);
        let usage = story.styles.map(|style| vec![Usage::default(); style.verbs.len()]);
        Self { weights: priors.clone(), priors, usage, steady_since: Ticks::ZERO }
    }

    pub fn weights(&self) -> &Table<StyleId, f64> {
        &self.weights
    }

    /// The style that lies `share` (0 to 1) of the way through their weights.
    pub fn likely_style(&self, share: f64) -> Option<StyleId> {
        style_at(&self.weights, share)
    }

    /// The same, for a player of whom nothing is known.
    pub fn any_style(&self, share: f64) -> Option<StyleId> {
        style_at(&self.priors, share)
    }

    /// Gives a character a style's mind, leaning as the player does.
    pub fn lend(&self, story: &Story, state: &mut State, who: CharacterId, style: StyleId, traits: &PlayerTraits) {
        state.minds[who].life = Some(story.styles[style].mind);
        for (branch, usage) in branches(story, style).iter().zip(&self.usage[style]) {
            if let Some(memory) = story.options[branch.option].memory {
                state.memories[(who, memory)].leaning = usage.liking(traits) as f32 - 1.0;
            }
        }
    }

    /// Reweighs the styles. Gives the chance that they would have given this command.
    pub fn learn(&mut self, scorer: Scorer<'_>, command: &PlayerCommand, traits: &PlayerTraits) -> f64 {
        let leader = self.leader();
        for style in scorer.scene.story.styles.ids() {
            self.weights[style] *= self.learn_usage(scorer, style, command, traits);
        }
        let total: f64 = self.weights.iter().sum();
        for (weight, prior) in self.weights.iter_mut().zip(self.priors.iter()) {
            *weight = (1.0 - traits.forgetting) * *weight / total + traits.forgetting * prior;
        }
        if self.leader() != leader {
            self.steady_since = scorer.scene.state.now;
        }
        total
    }

    fn leader(&self) -> Option<StyleId> {
        self.weights.entries().max_by(|a, b| a.1.total_cmp(b.1)).map(|(style, _)| style)
    }

    /// Credits a command to the options of a style that could have given it. Gives the chance that the style would have.
    fn learn_usage(
        &mut self,
        scorer: Scorer<'_>,
        style: StyleId,
        command: &PlayerCommand,
        traits: &PlayerTraits,
    ) -> f64 {
        let (scene, me) = (scorer.scene, bind(&[Value::of(scorer.who)]));
        let (branches, usage) = (branches(scene.story, style), &mut self.usage[style]);
        let dice = &mut Dice::new(scene.state.seed, Purpose::StandIn, [u64::from(scene.state.now.0)]);
        let unprompted = branches.iter().enumerate().filter(|(_, branch)| !branch.urgent);
        let mut scores = Scores(unprompted.map(|(index, branch)| scorer.score(index, branch, &me, dice)).collect());
        scores.narrow(0.0);
        let fit = |index: usize| {
            let is_its_verb = scene.story.styles[style].verbs[index] == Some(command.verb);
            let option = &scene.story.options[branches[index].option];
            if is_its_verb {
                chance_of_target(scorer, option, command.roles[0]).unwrap_or(traits.wrong_target)
            } else {
                0.0
            }
        };
        // For each option that could have been chosen: its weight as written, as they lean, and how well it fits.
        let options: Vec<_> = scores
            .standing()
            .map(|it| (it.branch, it.weight, it.weight * usage[it.branch].liking(traits), fit(it.branch)))
            .collect();
        let (written, leant) = options.iter().fold((0.0, 0.0), |sums, option| (sums.0 + option.1, sums.1 + option.2));
        let likelihood = options.iter().fold(traits.surprise, |sum, (_, _, weight, fit)| sum + weight / leant * fit);
        let kept = 1.0 - traits.forgetting;
        for (index, as_written, weight, fit) in options {
            let Usage { seen, expected } = &mut usage[index];
            *seen = *seen * kept + weight / leant * fit / likelihood;
            *expected = *expected * kept + as_written / written * (1.0 - traits.surprise / likelihood);
        }
        likelihood
    }

    /// Whether it has a usage for each option of each style.
    pub fn is_sound(&self, story: &Story) -> bool {
        self.usage.iter().zip(story.styles.iter()).all(|(usage, style)| usage.len() == style.verbs.len())
    }
}

fn style_at(weights: &Table<StyleId, f64>, mut share: f64) -> Option<StyleId> {
    let reached = weights.find(|weight| {
        share -= weight;
        share < 0.0
    });
    reached.or(weights.ids().next_back())
}

fn branches(story: &Story, style: StyleId) -> &[Branch] {
    if let Body::Reasoner(_, branches) = &story.options[story.styles[style].mind].body { branches } else { &[] }
}

/// The chance that an option would pick this target, or None if it never would.
fn chance_of_target(Scorer { scene, who }: Scorer<'_>, option: &OptionSpec, target: Option<EntityId>) -> Option<f64> {
    let (Some(pick), Some(target)) = (option.picks.first(), target) else { return Some(1.0) };
    let preference = |entity: EntityId| {
        let locals = &mut Locals::of(&[Value::of(who)]);
        pick_allows(scene, who, pick, entity, locals).then(|| scene.number_or(0.0, pick.prefer.as_ref(), locals))
    };
    let own = preference(target)?;
    let rivals: Vec<_> = scene.story.kinds[pick.kind].members.iter().filter_map(|&it| preference(it)).collect();
    let is_best = scene.story.is_a(target, pick.kind) && rivals.iter().all(|&rival| rival <= own);
    is_best.then(|| 1.0 / rivals.iter().filter(|&&rival| rival == own).count() as f64)
}
