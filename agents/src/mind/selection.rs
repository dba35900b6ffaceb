//! The reasoners that run one branch at a time: choosing it, and holding to it against its rivals.

use callboard_engine::Locals;
use callboard_model::{Body, Branch, Frame, PendingChoice, Pick, Reasoner, Value, bind};

use super::choice::{Score, Verdict};
use super::scoring::{Scorer, pick_allows};
use super::thinker::{Failure, OptionPath, Outcome, Thinker};

/// How many branches can be passed over, as ruled out at a glance, in the time that it takes to try one.
const PASSED_OVER_A_TRY: usize = 8;

impl Thinker<'_, '_> {
    pub fn one_of(&mut self, at: usize, reasoner: Reasoner, branches: &[Branch], path: &OptionPath<'_>) -> Outcome {
        if !self.frame(at).begun {
            if self.winding_down {
                return Outcome::Running;
            }
            let choice = self.resumed(at, branches).or_else(|| self.choose(at, reasoner, branches, Eligible::ALL));
            let Some(choice) = choice else { return Outcome::Failed(Failure::NoChoice) };
            self.take_up(at, branches, choice, path);
        } else if !self.winding_down {
            match self.reconsider(at, reasoner, branches) {
                Review::Keep => {}
                Review::Renew => self.frame_mut(at + 1).started = self.world.state.now,
                Review::Drop => {
                    self.interrupt(at + 1, Some(path));
                    return Outcome::Done;
                }
                Review::Switch(choice) => {
                    self.interrupt(at + 1, Some(path));
                    self.take_up(at, branches, choice, path);
                }
            }
        }
        self.tick(at + 1, Some(path))
    }

    fn take_up(&mut self, at: usize, branches: &[Branch], choice: Score, path: &OptionPath<'_>) {
        let frame = self.frame_mut(at);
        frame.begun = true;
        frame.cursor = choice.branch;
        frame.force = f64::MIN;
        let priority = frame.priority;
        self.remember(path.option, |memory| memory.next = (choice.branch + 1) as u32);
        self.start(at + 1, branches[choice.branch].option, choice.bindings, priority);
    }

    /// The choice that an order interrupted, if it still makes sense.
    fn resumed(&mut self, at: usize, branches: &[Branch]) -> Option<Score> {
        let mind = &mut self.world.state.minds[self.who];
        let is_own_life = at == 0 && mind.order.is_none();
        let PendingChoice { branch, bindings } = mind.resume.take_if(|_| is_own_life)?;
        let option = &self.world.story.options[branches.get(branch)?.option];
        let scene = self.world.scene();
        let locals = &mut Locals::of(&bindings);
        let still_allows =
            |pick: &Pick| pick_allows(scene, self.who, pick, bindings[pick.slot].id(), &mut locals.clone());
        (option.picks.iter().all(still_allows) && scene.allows(option.when.as_ref(), locals)).then_some(Score {
            branch,
            force: 0.0,
            weight: 1.0,
            bindings,
            verdict: Verdict::Standing,
        })
    }

    /// Chooses among the branches that are `eligible`.
    #[inline(always)]
    fn choose(&mut self, at: usize, reasoner: Reasoner, branches: &[Branch], eligible: Eligible) -> Option<Score> {
        let scene = self.world.scene();
        let me = self.who.entity();
        scene.note_routine_work(branches.len() / PASSED_OVER_A_TRY);
        for (index, branch) in branches.iter().enumerate().take(eligible.before) {
            if eligible.admits(index, branch) && scene.passes_precheck(branch.precheck.as_ref(), me) {
                return self.choose_from(at, reasoner, branches, eligible, index);
            }
        }
        None
    }

    /// The same, knowing that none before `first` could be chosen.
    #[inline(never)]
    fn choose_from(
        &mut self,
        at: usize,
        reasoner: Reasoner,
        branches: &[Branch],
        eligible: Eligible,
        first: usize,
    ) -> Option<Score> {
        let start = match (reasoner, self.option_at(at)) {
            (Reasoner::Cycle, Some(option)) => first.max(self.scorer().memory(option).next as usize),
            _ => first,
        };
        let scorer = Scorer { scene: self.world.scene(), who: self.who };
        let parent = &scorer.scene.state.frames.row(self.who)[at].bindings;
        let dice = &mut scorer.scene.peek_dice(self.who);
        let locals = &mut Locals::of(&[]);
        scorer.scene.note_routine_work(branches.len() - first);
        self.scores.0.clear();
        for place in start..start + branches.len() - first {
            let index = if place < branches.len() { place } else { place - branches.len() + first };
            let branch = &branches[index];
            if eligible.admits(index, branch)
                && scorer.scene.passes_precheck(branch.precheck.as_ref(), self.who.entity())
                && let Some(score) = scorer.score_if_weighty(index, branch, parent, locals, dice)
            {
                self.scores.0.push(score);
                if !matches!(reasoner, Reasoner::Weighted { .. }) {
                    break;
                }
            }
        }
        let &earliest = self.scores.0.first()?;
        let choice =
            if let Reasoner::Weighted { cutoff } = reasoner { self.scores.choose(cutoff, dice)? } else { earliest };
        // The random stream moves on only when a choice is made. Otherwise how often a mind looked for a choice would
        // change its later draws.
        self.world.dice(self.who);
        Some(choice)
    }

    /// A running branch holds until it ends, loses its weight, falls in force, or is outranked: by a higher force,
    /// or under `First` by an earlier branch. Only an urgent rival need not wait for a natural break.
    fn reconsider(&mut self, at: usize, reasoner: Reasoner, branches: &[Branch]) -> Review {
        let Frame { cursor, force: former_force, .. } = *self.frame(at);
        let Some(option) = self.option_at(at + 1) else { return Review::Keep };
        let (force, weight) = self.scorer().weigh_running(option, self.frame(at + 1));
        let is_weightless = weight <= 0.0;
        let is_weighted = matches!(reasoner, Reasoner::Weighted { .. });
        let has_lapsed = is_weightless || (is_weighted && force < former_force);
        let is_at_break = self.is_at_break(at + 1);
        let is_free = has_lapsed && is_at_break;
        if is_free || !has_lapsed {
            self.frame_mut(at).force = force;
        }
        let others = Eligible { except: cursor, must_be_urgent: !is_at_break, ..Eligible::ALL };
        let could_outrank = match reasoner {
            _ if is_weightless => others,
            Reasoner::Weighted { .. } => Eligible { force: if is_free { force } else { force.next_up() }, ..others },
            Reasoner::First => Eligible { before: cursor, ..others },
            _ => Eligible { before: 0, ..others },
        };
        match self.choose(at, reasoner, branches, could_outrank) {
            None if is_weightless && is_at_break => Review::Drop,
            Some(rival) if is_weightless || !is_weighted || rival.force > force => Review::Switch(rival),
            Some(rival) if is_free && rival.force == force && self.loses_fresh_draw(weight) => Review::Switch(rival),
            _ if is_free => Review::Renew,
            _ => Review::Keep,
        }
    }

    /// Whether a branch that has lost its hold also loses a draw against the rivals that were just scored.
    fn loses_fresh_draw(&mut self, weight: f64) -> bool {
        let rivals: f64 = self.scores.standing().map(|score| score.weight).sum();
        self.world.dice(self.who).share() * (rivals + weight) < rivals
    }

    /// An urgent option of a character's own life that can start now.
    pub fn urgent_need(&mut self, must_refuse_orders: bool) -> Option<Score> {
        let life = &self.world.story.options[self.world.state.minds[self.who].life?];
        let Body::Reasoner(Reasoner::Weighted { .. } | Reasoner::First, branches) = &life.body else { return None };
        let scorer = self.scorer();
        scorer.scene.note_routine_work(branches.len() / PASSED_OVER_A_TRY);
        let me = bind(&[Value::of(self.who)]);
        let locals = &mut Locals::of(&[]);
        let dice = &mut scorer.scene.peek_dice(self.who);
        let is_urgent = |branch: &Branch| {
            branch.urgent && (!must_refuse_orders || scorer.scene.story.options[branch.option].refuses_orders)
        };
        let could_start = |branch: &Branch| scorer.scene.passes_precheck(branch.precheck.as_ref(), self.who.entity());
        let mut urgent = branches.iter().enumerate().filter(|(_, branch)| is_urgent(branch) && could_start(branch));
        urgent.find_map(|(index, branch)| {
            scorer.score_if_weighty(index, branch, &me, locals, dice).filter(|score| score.force > 0.0)
        })
    }
}

/// Which of a reasoner's branches may be chosen.
#[derive(Clone, Copy)]
struct Eligible {
    /// The force that one must be able to reach.
    force: f64,
    must_be_urgent: bool,
    before: usize,
    except: usize,
}

impl Eligible {
    const ALL: Self = Self { force: f64::NEG_INFINITY, must_be_urgent: false, before: usize::MAX, except: usize::MAX };

    #[inline(always)]
    fn admits(self, index: usize, branch: &Branch) -> bool {
        branch.force_ceiling >= self.force
            && (branch.urgent || !self.must_be_urgent)
            && index < self.before
            && index != self.except
    }
}

/// What to do with a running branch, having weighed it against its rivals.
enum Review {
    Keep,
    /// It has been chosen afresh, so its timing starts again.
    Renew,
    Drop,
    Switch(Score),
}
