//! Noting the uses of names that no other pass looks up, so that an editor can find and rename every one.
//!
//! Only an editor runs this, after the other passes. It ignores any mistakes that are reported here.

use std::sync::Arc;

use callboard_model::Type;

use super::conditions::{self, ConditionFile};
use super::plot::kind_of;
use crate::diagnostic::{Report, Span};
use crate::names::Names;
use crate::note::{Mention, Note};
use crate::read::yarn::{Prompt, Topic, character_called};
use crate::read::{Node, Outline, ScriptParser, Shape, Text};
use crate::script::{Form, Scope, Scripts, Syntax, TextPiece, pieces_of, signature_of};
use crate::translation::Translator;

/// `roots` are the top records of the story's files, as they were before any amendment.
pub fn note_mentions(
    outline: &Outline,
    names: &Names,
    roots: &[Arc<Node>],
    outside: &[ConditionFile<'_>],
    parser: &ScriptParser,
    report: &Report,
) {
    let translator = Translator::none(report);
    let scripts = &Scripts::new(names, outline, &translator, parser);
    for function in outline.functions.values().filter(|it| !it.is_called.get() && !report.is_standard(it.span)) {
        let mut untyped = Untyped { outline, scripts, locals: function.parameters.clone() };
        untyped.note(&function.body, None);
    }
    for file in outside {
        conditions::lower(file, scripts);
    }
    for point in outline.plot.iter() {
        scripts.condition(point.value.peek("unaided"), &Scope::default());
    }
    for pattern in outline.directions.iter().flat_map(|direction| direction.value.peek_items("helps")) {
        note_pattern(pattern, outline, scripts);
    }
    let priors = outline.player_model.iter().filter_map(|setting| setting.peek("styles"));
    for prior in priors.flat_map(|priors| priors.entries(report)) {
        outline.styles.get_written(&prior.key, report);
    }
    for speaker in outline.takes.iter().filter_map(|take| take.peek("who")) {
        names.entities.read(speaker, report);
    }
    // A pose is taken for whatever has its name.
    for pose in outline.poses.iter() {
        for section in [&outline.actions, &outline.gestures, &outline.paces] {
            section.get_written(&pose.key, report);
        }
    }
    roots.iter().for_each(|root| note_properties(root, names, report));
    note_yarn_headers(outline, names, report);
}

/// A direction's `helps` is matched to preconditions by the function that it calls, or else by its whole text.
fn note_pattern(pattern: &Node, outline: &Outline, scripts: &Scripts<'_>) -> Option<()> {
    let text = pattern.text(scripts.report)?;
    let syntax = scripts.parse(text)?;
    let (call, arguments) = kind_of(&syntax, text);
    if arguments.is_empty() {
        scripts.condition(Some(pattern), &Scope::default());
    } else {
        note_function(&call.name, text.span, outline, scripts.report);
    }
    Some(())
}

fn note_function(name: &str, span: Span, outline: &Outline, report: &Report) {
    if let Some(function) = outline.function_called(name) {
        report.note_use(span, function.span);
    }
}

/// When an amendment sets a property again, the outline keeps only the first of the two keys.
fn note_properties(root: &Node, names: &Names, report: &Report) {
    let Shape::Record(_, sections) = &root.shape else { return };
    let definitions = sections.iter().flat_map(|section| section.value.entries(report));
    let settings = definitions.flat_map(|it| ["set", "properties"].map(|field| it.value.peek(field))).flatten();
    for setting in settings.flat_map(|settings| settings.entries(report)) {
        names.properties.get_written(&setting.key, report);
    }
}

fn note_yarn_headers(outline: &Outline, names: &Names, report: &Report) {
    let note = |name: &Text, defined: Span, how| report.note(name.span, || Note::Mentions { defined, how });
    for node in &outline.yarn {
        // The first node of a group defines its title, and the others use it.
        names.nodes.get_written(&node.title, report);
        let namesake = character_called(&node.title.value, outline, report).filter(|_| node.with.is_empty());
        if let Some(character) = namesake.and_then(|id| outline.characters.get(id)) {
            note(&node.title, character.key.span, Mention::Title);
        }
        for (item, topic) in Prompt::ALL.into_iter().flat_map(|prompt| prompt.topics(node, outline)) {
            if let Some(fact) = outline.facts.get(&item.value).filter(|_| matches!(topic, Topic::Words { .. })) {
                note(item, fact.key.span, Mention::Topic);
            }
        }
    }
}

/// Looks up the names in a function that nothing calls. It cannot be lowered, since its parameters have no types.
struct Untyped<'a> {
    outline: &'a Outline,
    scripts: &'a Scripts<'a>,
    locals: Vec<String>,
}

impl Untyped<'_> {
    fn note(&mut self, syntax: &Syntax, likely: Option<Type>) {
        let Scripts { names, report, .. } = self.scripts;
        match &syntax.form {
            Form::Name(name) if !self.locals.contains(name) => {
                self.scripts.lowering(&Scope::default()).infer(syntax, likely);
            }
            Form::Property(owner, property) => {
                names.properties.get_at(property, syntax.span, report);
                self.note(owner, None);
            }
            Form::Call(name, arguments) => self.note_call(name, arguments, syntax.span),
            Form::Text(text) => {
                for piece in pieces_of(text, report) {
                    let TextPiece::InBraces(inside) = piece else { continue };
                    self.note_all(self.scripts.parse(&inside).as_deref().map(std::slice::from_ref).unwrap_or_default());
                }
            }
            Form::Let(name, value) => {
                self.note(value, None);
                self.locals.push(name.clone());
            }
            Form::For(name, parts) => {
                self.note(&parts[0], Some(Type::Kind));
                self.locals.push(name.clone());
                self.note(&parts[1], None);
                self.locals.pop();
            }
            Form::Not(operand) => self.note(operand, None),
            Form::Binary(_, parts) | Form::Assign(parts) => self.note_all(&parts[..]),
            Form::If(parts) => self.note_all(&parts[..]),
            Form::All(parts) | Form::Any(parts) | Form::Block(parts) => self.note_all(parts),
            Form::Name(_) | Form::Number(_) | Form::Truth(_) | Form::Lowered(..) => {}
        }
    }

    /// Any `let` among the parts lasts only to the last of them.
    fn note_all(&mut self, parts: &[Syntax]) {
        let outer = self.locals.len();
        parts.iter().for_each(|part| self.note(part, None));
        self.locals.truncate(outer);
    }

    fn note_call(&mut self, name: &str, arguments: &[Syntax], span: Span) {
        let Scripts { names, report, .. } = self.scripts;
        if let ("direct" | "direct_now", [who, order]) = (name, arguments)
            && let Some((operator, arguments)) = order.as_call()
            && let Some(operator) = names.operators.get_at(operator, order.span, report)
        {
            self.note(who, None);
            for (argument, parameter) in arguments.iter().zip(&names.operators[operator]) {
                self.note(argument, Some(parameter.of_type));
            }
            return;
        }
        note_function(name, span, self.outline, report);
        let parameters = signature_of(name).map_or(&[][..], |(parameters, _)| parameters);
        for (index, argument) in arguments.iter().enumerate() {
            self.note(argument, parameters.get(index).copied());
        }
    }
}
