//! Tracing a Yarn dialogue from where a deed sets it going, as far as the next menu.
//!
//! Instructions can loop, so they are not followed path by path. Each is given the conditions that every path to it has
//! passed. What lies behind a menu is traced from the verb of each of its choices.

use std::collections::BTreeMap;
use std::sync::Arc;

use callboard_model::{
    Alternative, Binary, ChoiceId, DialogueLeaf, EntityId, Expr, Heading, Instruction, InstructionId, KindId, NodeId,
    Query, Story, Value, Yarn,
};

use super::EffectKind;
use super::inline::{Inliner, unknown};
use super::trace::Tracer;

const NOBODY: Expr = Expr::Constant(Value::NOBODY);

/// Something that has to be so for a path to be taken.
#[derive(Clone, Copy)]
enum Guard<'a> {
    Condition(&'a Expr, bool),
    /// Another alternative might be picked first, so it may take several tries.
    Luck,
}

impl PartialEq for Guard<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Condition(one, truth), Self::Condition(other, same)) => std::ptr::eq(*one, *other) && truth == same,
            (one, other) => matches!((one, other), (Self::Luck, Self::Luck)),
        }
    }
}

/// What a return leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Caller {
    /// The end of the dialogue.
    Nobody,
    /// A detour that has been passed, and whose sequel is traced from there.
    Traced,
    /// The end, or any detour to this node. A choice does not know how its menu was come to.
    Unknown,
}

/// The instructions that can be come to, each with its guards.
struct Flow<'a> {
    yarn: &'a Yarn,
    /// With no player to choose, a menu is passed by luck.
    passes_menus: bool,
    guards: BTreeMap<(InstructionId, Caller), Vec<Guard<'a>>>,
    unsettled: Vec<(InstructionId, Caller)>,
    work: usize,
}

impl<'a> Flow<'a> {
    fn new(yarn: &'a Yarn, passes_menus: bool) -> Self {
        Self { yarn, passes_menus, guards: BTreeMap::new(), unsettled: Vec::new(), work: 0 }
    }

    fn reach(
        &mut self,
        at: InstructionId,
        caller: Caller,
        guards: &[Guard<'a>],
        more: impl IntoIterator<Item = Guard<'a>>,
    ) {
        let mut guards = guards.to_vec();
        more.into_iter().for_each(|guard| guards.extend((!guards.contains(&guard)).then_some(guard)));
        self.work += 1 + guards.len() / 8;
        let is_new = !self.guards.contains_key(&(at, caller));
        let known = self.guards.entry((at, caller)).or_insert_with(|| guards.clone());
        let count = known.len();
        known.retain(|guard| guards.contains(guard));
        if is_new || known.len() < count {
            self.unsettled.push((at, caller));
        }
    }

    fn pick(&mut self, alternatives: &'a [Alternative], caller: Caller, guards: &[Guard<'a>]) {
        for alternative in alternatives {
            self.pick_one(alternative, alternatives.len() > 1, caller, guards);
        }
    }

    fn pick_one(&mut self, alternative: &'a Alternative, has_rivals: bool, caller: Caller, guards: &[Guard<'a>]) {
        let when = alternative.when.iter().map(|when| Guard::Condition(when, true));
        self.reach(alternative.start, caller, guards, when.chain(has_rivals.then_some(Guard::Luck)));
    }

    fn enter(&mut self, heading: Heading, caller: Caller, guards: &[Guard<'a>]) {
        let yarn = self.yarn;
        match heading {
            Heading::Node(node) => self.pick(&yarn.nodes[node].members, caller, guards),
            Heading::Titled(_) => yarn.nodes.iter().for_each(|node| self.pick(&node.members, caller, guards)),
        }
    }

    fn follow(&mut self, at: InstructionId, caller: Caller) {
        let (yarn, guards) = (self.yarn, &self.guards[&(at, caller)].clone());
        match &yarn.instructions[at] {
            Instruction::Require(condition, otherwise) => {
                self.reach(at.next(), caller, guards, [Guard::Condition(condition, true)]);
                self.reach(*otherwise, caller, guards, [Guard::Condition(condition, false)]);
            }
            Instruction::Skip(target) => self.reach(*target, caller, guards, []),
            Instruction::Pick(alternatives) => {
                self.pick(alternatives, caller, guards);
                self.reach(at.next(), caller, guards, []);
            }
            Instruction::Menu { choices, .. } => self.pass_menu(at, choices, caller, guards),
            Instruction::Jump { to, .. } => self.enter(*to, Caller::Nobody, guards),
            Instruction::Detour { to, .. } => {
                self.enter(*to, Caller::Traced, guards);
                // If it may stop at a menu on the way, then what follows is also traced from each choice there.
                self.reach(at.next(), caller, guards, []);
            }
            Instruction::Return(node) if caller == Caller::Unknown => self.return_from(*node, guards),
            Instruction::Return(_) | Instruction::Stop(_) => {}
            _ => self.reach(at.next(), caller, guards, []),
        }
    }

    fn pass_menu(&mut self, at: InstructionId, choices: &[ChoiceId], caller: Caller, guards: &[Guard<'a>]) {
        let yarn = self.yarn;
        let choices = choices.iter().map(|&choice| &yarn.choices[choice]);
        let none_available = choices.clone().map(|it| it.when.as_ref().map(|when| Guard::Condition(when, false)));
        if let Some(none_available) = none_available.collect::<Option<Vec<_>>>() {
            self.reach(at.next(), caller, guards, none_available);
        }
        for choice in choices.filter(|_| self.passes_menus).collect::<Vec<_>>() {
            let when = choice.when.iter().map(|when| Guard::Condition(when, true));
            self.reach(choice.start, caller, guards, when.chain([Guard::Luck]));
        }
    }

    fn return_from(&mut self, node: NodeId, guards: &[Guard<'a>]) {
        self.work += self.yarn.instructions.len() / 512;
        for (at, instruction) in self.yarn.instructions.entries() {
            if let Instruction::Detour { to, .. } = instruction
                && (*to == Heading::Node(node) || matches!(to, Heading::Titled(_)))
            {
                self.reach(at.next(), Caller::Unknown, guards, []);
            }
        }
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn dialogue(&mut self, leaf: &DialogueLeaf, scope: &Inliner) {
        let (story, who) = (self.story, scope.get(0));
        let yarn = &story.yarn;
        match leaf {
            DialogueLeaf::Join => {}
            &DialogueLeaf::Choose(choice) => {
                let mut flow = Flow::new(yarn, false);
                flow.reach(yarn.choices[choice].start, Caller::Unknown, &[], []);
                let scope = Inliner::of([self.whoever_offers(choice, &who), who, unknown()]);
                yarn.choices[choice].when.iter().for_each(|when| self.require(&scope.inline(when), true, true));
                self.flow(flow, &scope);
            }
            DialogueLeaf::Play { node, other, about } => {
                let node = scope.inline(node);
                let other = scope.inline(other);
                let is_player = |it: &Expr| matches!(it, Expr::Constant(it) if story.players.iter().any(|&who| Value::of(who) == *it));
                let opens_it = is_player(&who) || (self.is_in_a_verb() && matches!(who, Expr::Local(0)));
                let passes_menus = !opens_it && !is_player(&other);
                let [me, you] = match other {
                    Expr::Constant(Value::NOBODY) if opens_it => [who.clone(), who],
                    _ if opens_it => [other, who],
                    _ => [who, other],
                };
                self.node(&node, passes_menus, &Inliner::of([me, you, scope.inline(about)]));
            }
        }
    }

    /// Each member of a group is traced apart. Where two lead to one menu, what they have in common would not say whom
    /// to ask, or about what.
    fn node(&mut self, node: &Expr, passes_menus: bool, scope: &Inliner) {
        let yarn = &self.story.yarn;
        let Expr::Constant(node) = node else {
            let mut flow = Flow::new(yarn, passes_menus);
            flow.enter(Heading::Titled(callboard_model::NO_TEXT), Caller::Nobody, &[]);
            return self.flow(flow, scope);
        };
        let members = &yarn.nodes[node.id::<NodeId>()].members;
        for member in members {
            let mut flow = Flow::new(yarn, passes_menus);
            flow.pick_one(member, members.len() > 1, Caller::Nobody, &[]);
            self.flow(flow, scope);
        }
    }

    /// Follows a flow as far as it goes, and notes the effects of all that it comes to.
    fn flow(&mut self, mut flow: Flow<'_>, scope: &Inliner) {
        let yarn = flow.yarn;
        while let Some((at, caller)) = flow.unsettled.pop().filter(|_| self.may_work(std::mem::take(&mut flow.work))) {
            flow.follow(at, caller);
        }
        self.within_dialogue(|this| {
            for (&(at, caller), guards) in &flow.guards {
                this.instruction(&yarn.instructions[at], caller, guards, scope);
            }
        });
    }

    /// The `me` of the dialogue in which a player is offered a choice. It is left open only if some script reads it.
    fn whoever_offers(&mut self, choice: ChoiceId, player: &Expr) -> Expr {
        let story = self.story;
        let Some(owners) = self.owners_of_dialogue.get_or_init(|| owners_if_read(story)).clone() else { return NOBODY };
        let me = self.variable(owners, false);
        let arguments = vec![player.clone(), Expr::Constant(Value::of(choice)), me.clone()];
        self.require(&Expr::Query(Query::IsOffered, arguments), true, true);
        me
    }

    fn instruction(&mut self, instruction: &Instruction, caller: Caller, guards: &[Guard<'_>], scope: &Inliner) {
        let has_no_effect = match instruction {
            Instruction::Say { line, .. } => self.story.lines[*line].conveys.is_empty(),
            Instruction::Run(_) | Instruction::Menu { .. } => false,
            Instruction::Jump { .. } | Instruction::Return(_) | Instruction::Stop(_) => false,
            _ => true,
        };
        if has_no_effect || !self.may_work(guards.len()) {
            return;
        }
        self.aside(|this| {
            for guard in guards {
                match *guard {
                    Guard::Condition(condition, truth) => this.require(&scope.inline(condition), truth, true),
                    Guard::Luck => this.require(&unknown(), true, false),
                }
            }
            this.effects_of(instruction, caller, scope);
        });
    }

    fn effects_of(&mut self, instruction: &Instruction, caller: Caller, scope: &Inliner) {
        let (story, [me, you]) = (self.story, [0, 1].map(|slot| scope.get(slot)));
        match instruction {
            Instruction::Run(effects) => self.script(Some(effects), scope),
            Instruction::Say { line, speaker: Some(speaker) } => {
                self.note(EffectKind::Says, vec![scope.inline(speaker), Expr::Constant(Value::of(*line))]);
            }
            Instruction::Say { line, speaker: None } => {
                for &fact in &story.lines[*line].conveys {
                    self.note(EffectKind::Teaches, vec![you.clone(), Expr::Constant(Value::of(fact))]);
                    self.note(EffectKind::Says, vec![NOBODY, Expr::Constant(Value::of(*line))]);
                }
            }
            Instruction::Menu { choices, .. } => {
                for &choice in choices {
                    self.aside(|this| {
                        story.yarn.choices[choice]
                            .when
                            .iter()
                            .for_each(|it| this.require(&scope.inline(it), true, true));
                        this.note(EffectKind::Offers(choice), vec![you.clone(), me.clone()]);
                    });
                }
            }
            &(Instruction::Jump { from: node, .. } | Instruction::Return(node) | Instruction::Stop(node)) => {
                let visits = story.yarn.nodes[node].visits;
                let one_more = Expr::binary(Binary::Add, Expr::Variable(visits), Expr::number(1.0));
                self.note(EffectKind::SetsVariable(visits), vec![one_more]);
                let is_a_return = matches!(instruction, Instruction::Return(_)) && caller != Caller::Traced;
                if is_a_return || matches!(instruction, Instruction::Stop(_)) {
                    self.note(EffectKind::EndsDialogue, vec![you]);
                }
            }
            _ => {}
        }
    }
}

/// Everyone and everything that can be the `me` of a dialogue. None if nothing past a node's headers depends on that.
fn owners_if_read(story: &Story) -> Option<Arc<[EntityId]>> {
    let yarn = &story.yarn;
    let mut scripts: Vec<&Expr> = yarn.choices.iter().flat_map(|choice| &choice.when).collect();
    for instruction in yarn.instructions.iter() {
        match instruction {
            Instruction::Run(script) | Instruction::Require(script, _) => scripts.push(script),
            Instruction::Say { line, speaker } if !story.lines[*line].conveys.is_empty() => scripts.extend(speaker),
            Instruction::Pick(alternatives) => scripts.extend(alternatives.iter().flat_map(|it| &it.when)),
            &(Instruction::Jump { to: Heading::Node(node), .. }
            | Instruction::Detour { to: Heading::Node(node), .. }) => {
                scripts.extend(yarn.nodes[node].members.iter().flat_map(|it| &it.when));
            }
            _ => {}
        }
    }
    let is_read = scripts.iter().any(|script| script.has_part(|part| matches!(part, Expr::Local(0))));
    let mut owners: Vec<_> = story.characters.ids().map(|who| who.entity()).collect();
    for when in yarn.nodes.iter().flat_map(|node| &node.members).flat_map(|member| &member.when) {
        when.walk(&mut |part| owners.extend(named_as_me(story, part)));
    }
    owners.sort_unstable();
    owners.dedup();
    is_read.then(|| owners.into())
}

/// The entities that a condition such as `me == radio` or `is_a(me, machine)` allows.
fn named_as_me(story: &Story, condition: &Expr) -> Vec<EntityId> {
    match condition {
        Expr::Binary(Binary::Equal, sides) => match **sides {
            [Expr::Local(0), Expr::Constant(entity)] => entity.id_within(story.entities.len()).into_iter().collect(),
            _ => Vec::new(),
        },
        Expr::Query(Query::IsA, arguments) => match arguments[..] {
            [Expr::Local(0), Expr::Constant(kind)] => story.kinds[kind.id::<KindId>()].members.clone(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
