//! Statements to instructions.

use callboard_model::{
    Alternative, Change, Effect, Expr, Heading, Instruction, InstructionId, MENU_LIMIT, Type, VariableId,
};

use super::builder::{Builder, LATER, YOU};
use super::declarations::{TEXT, TRUTH};
use crate::read::yarn::{Condition, Expression, Item, Line, Statement, StatementKind, Term};

/// A condition, lowered.
#[derive(Default)]
struct Gate {
    test: Option<Expr>,
    /// It is set as the gate is passed, and shuts it.
    once: Option<VariableId>,
}

impl Builder<'_, '_> {
    pub fn here(&self) -> InstructionId {
        InstructionId::new(self.story.yarn.instructions.len())
    }

    /// Adds an instruction that is known by what is written for it.
    pub fn add(&mut self, instruction: Instruction, written: &str) -> InstructionId {
        let key = self.key("do", written);
        self.add_with_key(instruction, key)
    }

    fn add_with_key(&mut self, instruction: Instruction, key: String) -> InstructionId {
        self.story.yarn.keys.push(key);
        self.story.yarn.instructions.push(instruction)
    }

    /// Adds one that nothing is written for, and that is known by the one before it.
    pub fn add_implied(&mut self, instruction: Instruction) -> InstructionId {
        let before = self.story.yarn.keys.last().cloned().unwrap_or_default();
        self.add(instruction, &before)
    }

    /// Has some instructions that were waiting for a place skip to this one.
    fn land(&mut self, skips: impl IntoIterator<Item = InstructionId>) {
        let here = self.here();
        for skip in skips {
            if let Instruction::Require(_, target) | Instruction::Skip(target) = &mut self.story.yarn.instructions[skip]
            {
                *target = here;
            }
        }
    }

    pub fn statements(&mut self, statements: &[Statement]) {
        let mut follows_line = false;
        for statement in statements {
            self.statement(statement, follows_line);
            follows_line = matches!(&statement.kind, StatementKind::Line(line) if line.condition.is_none());
        }
    }

    fn statement(&mut self, statement: &Statement, follows_line: bool) {
        let span = statement.span;
        let instruction = match &statement.kind {
            StatementKind::Line(line) => return self.conditional_line(line),
            StatementKind::Options(options) => return self.menu(options, follows_line),
            StatementKind::LineGroup(items) => return self.line_group(items),
            StatementKind::Branches(branches) => return self.branches(branches),
            StatementKind::Declare { name, .. } => return self.check_smart_variable(name),
            StatementKind::Enum { .. } => return,
            StatementKind::Set(target, value) => self.assignment(target, value, span),
            StatementKind::Call(call) => self.call_for_effect(call),
            StatementKind::Command(command) => self.command(command, span),
            StatementKind::Jump { to, is_detour: true } => {
                self.heading(to).map(|to| Instruction::Detour { from: self.node, to })
            }
            StatementKind::Jump { to, .. } => self.heading(to).map(|to| Instruction::Jump { from: self.node, to }),
            StatementKind::Return => Some(Instruction::Return(self.node)),
            StatementKind::Stop => Some(Instruction::Stop(self.node)),
        };
        if let Some(instruction) = instruction {
            self.add(instruction, &self.written(span));
        }
    }

    fn heading(&mut self, to: &Expression) -> Option<Heading> {
        if matches!(to.term, Term::Name(_) | Term::Text(_)) {
            return self.node_called(to).map(Heading::Node);
        }
        let (title, sort) = self.convert(to, Some(TEXT))?;
        if self.declared.type_of(sort) != Type::Text {
            return self.fail(to.span, "this must give a node's title, as text", None::<&str>);
        }
        let parts = self.parts_of(&(title, sort))?;
        Some(Heading::Titled(self.text_of(parts)))
    }

    /// `identity` is what a `once` is known by in a save.
    fn gate(&mut self, condition: Option<&Condition>, identity: &str) -> Gate {
        let Some(condition) = condition else { return Gate::default() };
        let once = condition.is_once.then(|| self.once_variable(identity));
        let is_fresh = once.map(|once| Expr::Not(Box::new(Expr::Variable(once))));
        let test = condition.test.as_ref().and_then(|test| self.lower(test, TRUTH));
        let test = match (is_fresh, test) {
            (Some(is_fresh), Some(test)) => Some(Expr::All(vec![is_fresh, test])),
            (is_fresh, test) => is_fresh.or(test),
        };
        Gate { test, once }
    }

    /// Notes that something which is played only once is being played.
    pub fn use_up(&mut self, once: Option<VariableId>) {
        if let Some(once) = once {
            let effect = Effect { change: Change::SetVariable(once), arguments: vec![Expr::Constant(true.into())] };
            self.add(Instruction::Run(Expr::Effect(Box::new(effect))), &self.story.variables[once].id.clone());
        }
    }

    /// Gives the instruction that skips what lies behind the gate, if it can be shut.
    fn pass(&mut self, Gate { test, once }: Gate, written: &str) -> Option<InstructionId> {
        let skip = test.map(|test| self.add(Instruction::Require(test, LATER), written));
        self.use_up(once);
        skip
    }

    fn line(&mut self, line: &Line) {
        let key = self.key("line", &self.identity(line));
        if let Some(utterance) = self.utterance(line, &key) {
            let instruction = self.say(utterance);
            self.add_with_key(instruction, key);
        }
    }

    fn conditional_line(&mut self, line: &Line) {
        let identity = self.identity(line);
        let gate = self.gate(line.condition.as_ref(), &identity);
        let skip = self.pass(gate, &identity);
        self.line(line);
        self.land(skip);
    }

    fn branches(&mut self, branches: &[(Condition, Vec<Statement>)]) {
        let mut exits = Vec::new();
        for (index, (condition, body)) in branches.iter().enumerate() {
            let gate = self.gate(Some(condition), &self.opening_words(body));
            let skip = self.pass(gate, &self.written(condition.span));
            self.statements(body);
            if index + 1 < branches.len() {
                exits.push(self.add_implied(Instruction::Skip(LATER)));
            }
            self.land(skip);
        }
        self.land(exits);
    }

    /// What a block is known by: its first line, or failing that its first statement.
    pub fn opening_words(&self, body: &[Statement]) -> String {
        let line = body.iter().find_map(|statement| statement.lines().first().map(|line| self.identity(line)));
        line.or(body.first().map(|first| self.written(first.span))).unwrap_or_default()
    }

    fn line_group(&mut self, items: &[Item]) {
        let first = items.first().map(|item| self.identity(&item.line)).unwrap_or_default();
        let pick = self.add(Instruction::Pick(Vec::new()), &first);
        let (mut alternatives, mut exits) = (Vec::new(), Vec::new());
        for Item { line, body } in items {
            exits.push(self.add_implied(Instruction::Skip(LATER)));
            let identity = self.identity(line);
            let Gate { test, once } = self.gate(line.condition.as_ref(), &identity);
            let complexity = line.condition.as_ref().map_or(0, Condition::complexity);
            alternatives.push(self.alternative(test, complexity, &identity));
            self.use_up(once);
            self.line(line);
            self.statements(body);
        }
        self.land(exits);
        self.story.yarn.instructions[pick] = Instruction::Pick(alternatives);
    }

    /// An alternative that starts with the next instruction.
    pub fn alternative(&mut self, when: Option<Expr>, complexity: u32, identity: &str) -> Alternative {
        let key = self.key("seen", identity);
        Alternative {
            when,
            complexity,
            vagueness: 0,
            seen: self.hidden_variable(key, Type::Number),
            start: self.here(),
        }
    }

    fn menu(&mut self, options: &[Item], follows_line: bool) {
        if let Some(extra) = options.get(MENU_LIMIT) {
            self.report.error(extra.line.span, format!("a menu can have only {MENU_LIMIT} options"));
        }
        let first = options.first().map(|item| self.identity(&item.line)).unwrap_or_default();
        let menu = self.add(Instruction::Menu { choices: Vec::new(), follows_line }, &first);
        let (mut choices, mut exits) = (Vec::new(), Vec::new());
        for Item { line, body } in options {
            exits.push(self.add_implied(Instruction::Skip(LATER)));
            let identity = self.identity(line);
            let key = self.key("option", &identity);
            let Gate { test, once } = self.gate(line.condition.as_ref(), &identity);
            if let Some(mut utterance) = self.utterance(line, &key) {
                let choice = self.add_choice(&key, &utterance, test, line.span);
                choices.push(choice);
                self.story.yarn.choices[choice].start = self.here();
                self.use_up(once);
                if self.story.yarn.choices[choice].is_said_aloud {
                    utterance.speaker.get_or_insert(YOU);
                    let instruction = self.say(utterance);
                    self.add_with_key(instruction, key);
                }
            }
            self.statements(body);
        }
        self.land(exits);
        self.story.yarn.instructions[menu] = Instruction::Menu { choices, follows_line };
    }
}
