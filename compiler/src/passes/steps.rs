//! One step of an option: a leaf, a call of an operator, or effects.

use callboard_model::{Body, Branch, DialogueLeaf, Expr, Leaf, Type, Value};

use super::options::Options;
use crate::read::Text;
use crate::script::{ANY, BUILT_IN_STEPS, Form, Lowering, Scope, Syntax, WHO};

/// How near a walk goes to its target unless told, in metres.
const ARMS_LENGTH: f64 = 1.2;
/// Running speed, as a multiple of walking speed.
const RUNNING: f64 = 2.2;
/// The steps that only `std:dialogue` takes, so that their names stay free for stories.
const DIALOGUE_STEPS: [&str; 2] = ["play_dialogue", "hear_dialogue"];

impl Options<'_> {
    pub fn step(&mut self, text: &Text, scope: &Scope) -> Option<Branch> {
        let (syntax, scripts) = (self.scripts.parse(text)?, self.scripts);
        let mut lowering = scripts.lowering(scope);
        let is_for_dialogue = |name: &str| DIALOGUE_STEPS.contains(&name) && scripts.report.is_standard(text.span);
        let leaf = match syntax.as_call() {
            Some((name, _)) if scripts.names.operators.get(name).is_some() => {
                let (option, arguments) = lowering.order(&syntax)?;
                return Some(Branch::new(option, Some(arguments)));
            }
            Some((name, arguments)) if BUILT_IN_STEPS.contains(&name) || is_for_dialogue(name) => {
                StepCall { name, arguments, syntax: &syntax, lowering }.leaf()?
            }
            // A bare name can be nothing but an operator, so this reports it.
            Some(_) if matches!(syntax.form, Form::Name(_)) => return lowering.order(&syntax).and(None),
            _ => Leaf::Effects(lowering.effects(&syntax)?),
        };
        Some(Branch::new(self.add(self.bare(Body::Leaf(leaf), text.span), text.span), None))
    }
}

struct StepCall<'a> {
    name: &'a str,
    arguments: &'a [Syntax],
    syntax: &'a Syntax,
    lowering: Lowering<'a>,
}

impl StepCall<'_> {
    fn leaf(mut self) -> Option<Leaf> {
        let nobody = || Expr::Constant(Value::NOBODY);
        Some(match self.name {
            "walk_to" | "run_to" | "follow" => {
                let [target, within, through] =
                    self.arguments([ANY, Type::Number, ANY], &[Expr::number(ARMS_LENGTH), nobody()])?;
                let pace = if self.name == "run_to" { RUNNING } else { 1.0 };
                Leaf::Go { target, within, through, pace, follows: self.name == "follow" }
            }
            "face" | "keep_facing" => {
                self.arguments([ANY], &[]).map(|[target]| Leaf::Face { target, keeps: self.name != "face" })?
            }
            "wait" => self.arguments([Type::Number], &[]).map(|[seconds]| Leaf::Wait(seconds))?,
            "wait_until" => self.arguments([Type::Truth], &[]).map(|[condition]| Leaf::WaitUntil(condition))?,
            "say" => self
                .arguments([Type::Line, ANY, ANY], &[nobody(), nobody()])
                .map(|[line, to, about]| Leaf::Say { line, to, about })?,
            "gossip" => self.arguments([WHO], &[]).map(|[to]| Leaf::Gossip { to })?,
            "talk" => self
                .arguments([WHO, Type::Conversation], &[])
                .map(|[partner, conversation]| Leaf::Talk { partner, conversation })?,
            "play_dialogue" => self
                .arguments([Type::Node, ANY, ANY], &[nobody(), nobody()])
                .map(|[node, other, about]| Leaf::Dialogue(DialogueLeaf::Play { node, other, about }))?,
            "hear_dialogue" => Leaf::Dialogue(DialogueLeaf::Join),
            "look_at" => self.arguments([ANY], &[]).map(|[target]| Leaf::LookAt(target))?,
            "keep_distance" => self.arguments([Type::Number], &[]).map(|[metres]| Leaf::KeepDistance(metres))?,
            "keep_cohesion" => self.arguments([Type::Number], &[]).map(|[metres]| Leaf::KeepCohesion(metres))?,
            "keep_equality" => self.arguments([], &[]).map(|[]| Leaf::KeepEquality)?,
            "share_attention" => self.arguments([], &[]).map(|[]| Leaf::ShareAttention)?,
            "fail" => self.arguments([], &[]).map(|[]| Leaf::Fail)?,
            _ => self.arguments([], &[]).map(|[]| Leaf::Idle)?,
        })
    }

    /// The call's arguments, with `defaults` for the last ones if they are left out.
    fn arguments<const COUNT: usize>(&mut self, types: [Type; COUNT], defaults: &[Expr]) -> Option<[Expr; COUNT]> {
        let required = COUNT - defaults.len();
        self.lowering.check_count(self.name, required..=COUNT, self.arguments.len(), self.syntax.span)?;
        let mut arguments = self.lowering.expect_each(self.arguments.iter().zip(types))?;
        arguments.extend_from_slice(&defaults[arguments.len() - required..]);
        arguments.try_into().ok()
    }
}
