//! The statements that change something: `set`, `call`, and commands, which are the story's effects or else the host's.

use callboard_model::{Instruction, Type};

use super::builder::Builder;
use super::declarations::{NUMBER, Sort};
use crate::diagnostic::{Span, did_you_mean};
use crate::read::Text;
use crate::read::yarn::{Command, Expression, Term};
use crate::script::{Form, Syntax, effect_names, signature_of};

impl Builder<'_, '_> {
    fn run(&self, syntax: &Syntax) -> Option<Instruction> {
        self.scripts.lowering(&self.scope).effects(syntax).map(Instruction::Run)
    }

    pub fn assignment(&mut self, target: &Expression, value: &Expression, span: Span) -> Option<Instruction> {
        if let Term::Variable(name) = &target.term {
            if self.declared.smart.contains_key(name.as_str()) {
                let hint = "it is declared as an expression, and always has that expression's value";
                return self.fail(target.span, format!("`${name}` is a smart variable, and cannot be set"), hint);
            }
            // If the variable's type could not be told, that is likely to be the value's fault.
            if !self.declared.sorts.contains_key(name) {
                self.convert(value, None)?;
            }
        }
        let (place, sort) = self.convert(target, None)?;
        let value = self.expect(value, sort)?;
        self.run(&Syntax { span, form: Form::Assign(Box::new([place, value])) })
    }

    pub fn call_for_effect(&mut self, call: &Expression) -> Option<Instruction> {
        let Term::Call(name, arguments) = &call.term else {
            return self.fail(call.span, "expected a call, such as `raise(alarm)`", None::<&str>);
        };
        let syntax = self.call_of_the_story(name, arguments, call.span)?;
        self.run(&syntax)
    }

    /// A script by itself was not written for these effects, so all of its commands are the host's.
    pub fn command(&mut self, command: &Command, span: Span) -> Option<Instruction> {
        if let [Expression { term: Term::Name(name), span: name_span }, arguments @ ..] = &command.words[..] {
            let name = &Text { value: name.clone(), span: *name_span };
            if let ("wait", [seconds]) = (name.value.as_str(), arguments) {
                return self.lower(seconds, NUMBER).map(Instruction::Wait);
            }
            if !self.outline.is_lone_script {
                if let Some(syntax) = self.command_of_the_story(name, arguments, span) {
                    return self.run(&syntax?);
                }
                self.warn_if_meant_for_the_story(name, arguments);
            }
        }
        let parts = self.parts(&command.text, false)?;
        Some(Instruction::Command(self.text_of(parts)))
    }

    /// None if the story has nothing of this name that takes so many arguments. An operator's first is who does it.
    fn command_of_the_story(&mut self, name: &Text, arguments: &[Expression], span: Span) -> Option<Option<Syntax>> {
        let is_function = self.outline.functions.contains_key(&(name.value.clone(), arguments.len()));
        if is_function || effect_names().any(|(it, counts)| it == name.value && counts.contains(&arguments.len())) {
            let takes_text =
                |index: usize| signature_of(&name.value).is_some_and(|(it, _)| it.get(index) == Some(&Type::Text));
            let as_meant = |(index, word): (usize, &Expression)| match &word.term {
                Term::Name(text) if takes_text(index) => Expression { span: word.span, term: Term::Text(text.clone()) },
                _ => word.clone(),
            };
            let arguments: Vec<_> = arguments.iter().enumerate().map(as_meant).collect();
            return Some(self.call_of_the_story(name, &arguments, span));
        }
        let operator = self.names.operators.get(&name.value)?;
        let (who, arguments) =
            arguments.split_first().filter(|(_, rest)| rest.len() == self.names.operators[operator].len())?;
        Some(self.order("direct", who, name, arguments, span))
    }

    /// Any command can be the host's, so one that is misspelt or lacks an argument would go unnoticed.
    fn warn_if_meant_for_the_story(&self, name: &Text, arguments: &[Expression]) {
        const KEYWORDS: [&str; 9] =
            ["set", "declare", "jump", "detour", "endif", "elseif", "endonce", "return", "wait"];
        let is_the_storys = |word: &Expression| match &word.term {
            Term::Name(word) => self.is_a_name(word),
            term => matches!(term, Term::Variable(_)),
        };
        let functions = self.outline.functions.values().filter(|it| !self.report.is_standard(it.span));
        let known = effect_names()
            .map(|(it, _)| it)
            .chain(self.names.operators.names())
            .chain(functions.map(|it| it.name.as_str()));
        let known: Vec<_> = known.collect();
        let hint = if self.names.operators.get(&name.value).is_some() {
            Some(format!("`{}` is an operator: give who is to do it, and then each of its arguments", name.value))
        } else if known.contains(&name.value.as_str()) {
            Some(format!("the story's `{}` takes another number of arguments", name.value))
        } else {
            did_you_mean(&name.value, known.into_iter().chain(KEYWORDS))
        };
        if hint.is_some() && arguments.first().is_some_and(is_the_storys) {
            self.report.warn(name.span, "the story does not define this command, so it only goes to the host", hint);
        }
    }

    /// Lowers a smart variable by itself, so that one which nothing reads is still checked.
    pub fn check_smart_variable(&mut self, name: &Text) {
        if self.declared.smart.contains_key(name.value.as_str()) {
            let read = Expression { span: name.span, term: Term::Variable(name.value.clone()) };
            self.convert(&read, None::<Sort>).and_then(|sorted| self.finish(&sorted));
        }
    }
}
