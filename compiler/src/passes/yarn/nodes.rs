//! Nodes and their groups, and gathering those that answer `talk to`, `ask` and `tell`.

use callboard_model::{
    Alternative, Binary, Change, Effect, Expr, Id, Instruction, Kind, NodeId, Query, Value, Yarn, YarnNode,
};

use super::builder::{Builder, IT, ME, YOU};
use super::declarations::TRUTH;
use super::declare::gathering_for;
use crate::read::Text;
use crate::read::yarn::{Condition, Prompt, Topic, WrittenNode, character_called};
use crate::script::{ANY, Form, Syntax};

/// What makes an answer vaguer: it is anybody's, or it is about anything.
const FOR_ANYONE: u8 = 1;
const ABOUT_ANYTHING: u8 = 2;

impl Builder<'_, '_> {
    pub fn add_nodes(&mut self) {
        let (declared, draws) = (self.declared, &self.scripts.draws);
        let blank = |(_, id, &visits): (NodeId, &str, _)| YarnNode { id: id.to_owned(), members: Vec::new(), visits };
        self.story.yarn.nodes = self.names.nodes.iter().map(blank).collect();
        // Any node can ask whether a later group has content, and so needs to know what it has used up.
        for (index, members) in declared.titles.values().enumerate() {
            self.node = NodeId::new(index);
            for member in members.iter().filter(|member| member.when.iter().any(|when| when.is_once)) {
                let once = self.once_variable(&self.identity_of(member));
                self.gates.insert(member.title.span, once);
            }
        }
        for (index, (title, members)) in declared.titles.iter().enumerate() {
            self.node = NodeId::new(index);
            members.iter().for_each(|member| draws.for_heir("yarn", title, || self.add_member(member)));
        }
        let [talking, asking, telling] =
            [Yarn::TALK_TO, Prompt::Ask.verb(), Prompt::Tell.verb()].map(|it| self.gathering(it));
        (self.story.yarn.talking, self.story.yarn.asking, self.story.yarn.telling) = (talking, asking, telling);
        Prompt::ALL.into_iter().for_each(|prompt| self.share_answers_to_anything(prompt));
    }

    /// What tells a node from the others of its group, in a save.
    fn identity_of(&self, node: &WrittenNode) -> String {
        match &node.subtitle {
            Some(subtitle) => subtitle.value.clone(),
            None if node.when.is_empty() => String::new(),
            None => self.opening_words(&node.body),
        }
    }

    /// All of a node's `when` headers as one condition.
    pub fn when_of(&mut self, node: &WrittenNode) -> Option<Syntax> {
        let span = node.title.span;
        let is_fresh = self.gates.get(&span).map(|&once| Expr::Not(Box::new(Expr::Variable(once))));
        let mut parts: Vec<_> = is_fresh.into_iter().map(|it| self.lowered(span, it, TRUTH).0).collect();
        for test in node.when.iter().filter_map(|when| when.test.as_ref()) {
            parts.push(self.expect(test, TRUTH)?);
        }
        Some(Syntax { span, form: Form::All(parts) })
    }

    fn add_member(&mut self, node: &WrittenNode) {
        let when = self.when_of(node).and_then(|syntax| self.finish(&(syntax, TRUTH)));
        let complexity = node.when.iter().map(Condition::complexity).sum();
        let identity = self.identity_of(node);
        let member = self.alternative(when, complexity, &identity);
        self.use_up(self.gates.get(&node.title.span).copied());
        self.statements(&node.body);
        self.add(Instruction::Return(self.node), &identity);
        self.gather(node, &member);
        self.story.yarn.nodes[self.node].members.push(member);
    }

    fn gathering(&self, verb: &str) -> Option<NodeId> {
        self.names.nodes.get(&gathering_for(verb))
    }

    /// Adds a node to the answers to each verb that its headers name.
    fn gather(&mut self, node: &WrittenNode, member: &Alternative) {
        let owner = self.owner_of(node);
        if let Some(owner) = owner.clone().filter(|_| node.ask.is_empty() && node.tell.is_empty()) {
            return self.add_answer(Yarn::TALK_TO, member.clone(), vec![owner]);
        }
        let member = Alternative { vagueness: if owner.is_some() { 0 } else { FOR_ANYONE }, ..member.clone() };
        let owner =
            owner.unwrap_or_else(|| Expr::Query(Query::IsA, vec![ME, Expr::Constant(Value::of(Kind::CHARACTER))]));
        for prompt in Prompt::ALL {
            for (item, topic) in prompt.topics(node, self.outline) {
                let (mut member, mut conditions) = (member.clone(), vec![owner.clone()]);
                let verb = match topic {
                    Topic::Anything => {
                        member.vagueness += ABOUT_ANYTHING;
                        prompt.verb_for_anything()
                    }
                    Topic::Entity => {
                        conditions.extend(self.entity_called(item).map(|it| Expr::binary(Binary::Equal, IT, it)));
                        prompt.verb().to_owned()
                    }
                    Topic::Words { verb, fact } => {
                        if let Some(fact) = fact.and_then(|fact| self.names.facts.get(&fact)) {
                            if let Some(id) = self.story.language.verb_called(&verb) {
                                self.story.language.verbs[id].topic = Some(fact);
                            }
                            let fact = Expr::Constant(Value::of(fact));
                            conditions.push(Expr::Query(Query::Knows, vec![YOU, fact.clone()]));
                            if prompt == Prompt::Tell {
                                self.teach_first(fact, &mut member);
                            }
                        }
                        verb
                    }
                };
                self.add_answer(&verb, member, conditions);
            }
        }
    }

    /// Has an answer begin with `me` learning a fact from `you`.
    fn teach_first(&mut self, fact: Expr, answer: &mut Alternative) {
        let learn = Effect { change: Change::Learn, arguments: vec![ME, fact, YOU] };
        let start = self.add_implied(Instruction::Run(Expr::Effect(Box::new(learn))));
        self.add_implied(Instruction::Skip(std::mem::replace(&mut answer.start, start)));
    }

    fn add_answer(&mut self, verb: &str, member: Alternative, mut conditions: Vec<Expr>) {
        conditions.extend(member.when);
        if let Some(gathering) = self.gathering(verb) {
            self.story.yarn.nodes[gathering].members.push(Alternative { when: Some(Expr::All(conditions)), ..member });
        }
    }

    /// An answer to anything also answers each topic that has none of its own just now.
    fn share_answers_to_anything(&mut self, prompt: Prompt) {
        let Some(source) = self.gathering(&prompt.verb_for_anything()) else { return };
        let (answers, prefix) = (self.story.yarn.nodes[source].members.clone(), gathering_for(prompt.verb()));
        for (index, node) in self.story.yarn.nodes.iter_mut().enumerate() {
            if index != source.index() && node.id.starts_with(&prefix) {
                node.members.extend(answers.iter().cloned());
            }
        }
    }

    /// The condition that `me` is one whose node this is, if it is anyone's in particular.
    fn owner_of(&mut self, node: &WrittenNode) -> Option<Expr> {
        let namesake = character_called(&node.title.value, self.outline, self.report).filter(|_| node.with.is_empty());
        let namesake = namesake.map(|id| Text { value: id.to_owned(), span: node.title.span });
        let is_owner = |name: &Text| match self.names.kinds.get_written(name, self.report) {
            Some(kind) if self.names.entities.get(&name.value).is_none() => {
                Some(Expr::Query(Query::IsA, vec![ME, Expr::Constant(Value::of(kind))]))
            }
            _ => Some(Expr::binary(Binary::Equal, ME, self.entity_called(name)?)),
        };
        let owners: Vec<_> = node.with.iter().chain(&namesake).filter_map(is_owner).collect();
        (!owners.is_empty()).then(|| <[Expr; 1]>::try_from(owners).map_or_else(Expr::Any, |[only]| only))
    }

    fn entity_called(&self, name: &Text) -> Option<Expr> {
        let syntax = Syntax { span: name.span, form: Form::Name(name.value.clone()) };
        self.scripts.lowering(&crate::script::Scope::default()).expect(&syntax, ANY)
    }
}
