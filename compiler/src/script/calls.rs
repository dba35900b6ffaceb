//! Calls: of built-in functions, of a story's own, and of operators.

use callboard_model::{Change, Expr, Kind, OptionId, Type};

use super::builtins::{BUILT_IN_STEPS, Builtin, Meaning, built_in_names, builtin};
use super::lower::{Lowering, Typed, Want};
use super::simplify::{self, only_or};
use super::template::agreeing;
use super::{Scripts, Syntax};
use crate::diagnostic::Span;
use crate::read::{Function, hint_to_include};

impl<'a> Lowering<'a> {
    pub(super) fn call(&mut self, name: &str, arguments: &[Syntax], want: Want, span: Span) -> Option<Typed> {
        let Scripts { functions, names, report, .. } = self.scripts;
        if let Some(function) = functions.get(&(name, arguments.len())) {
            return self.write_out(function, arguments, want, span);
        }
        if let Some(builtin) = builtin(name) {
            return self.call_builtin(builtin, arguments, want, span);
        }
        if let Some(answer) = self.standard_question(name, arguments, span) {
            return answer;
        }
        if let "direct" | "direct_now" = name {
            return self.direct(name, arguments, want, span);
        }
        if let Some(&(_, count)) = functions.keys().filter(|&&(known, _)| known == name).min() {
            self.check_count(name, count..=count, arguments.len(), span)?;
        }
        if names.operators.get(name).is_some() || BUILT_IN_STEPS.contains(&name) {
            let hint = "make it a step of its own, or order an operator with `direct(who, ...)`";
            report.error_with(span, format!("`{name}` takes time, so a script cannot call it"), hint);
            return None;
        }
        let known = functions.keys().map(|&(name, _)| name).chain(names.operators.names());
        let hint = names.hint_if_verb(name).or_else(|| hint_to_include(&["functions", "actions", "operators"], name));
        report.unknown_with(span, "function or operator", name, known.chain(built_in_names()), hint);
        None
    }

    pub fn check_count(
        &self,
        name: &str,
        allowed: std::ops::RangeInclusive<usize>,
        given: usize,
        span: Span,
    ) -> Option<()> {
        let takes = match (*allowed.start(), *allowed.end()) {
            _ if allowed.contains(&given) => return Some(()),
            (1, 1) => "1 argument".to_owned(),
            (least, most) if least == most => format!("{most} arguments"),
            (least, most) => format!("{least} to {most} arguments"),
        };
        self.fail(span, format!("`{name}` takes {takes}, but is given {given}"))
    }

    fn call_builtin(&mut self, builtin: &Builtin, arguments: &[Syntax], want: Want, span: Span) -> Option<Typed> {
        let most = builtin.parameters.len();
        self.check_count(builtin.name, most - builtin.optional..=most, arguments.len(), span)?;
        let lowered = |this: &mut Self| this.expect_each(arguments.iter().zip(builtin.parameters.iter().copied()));
        let expr = match builtin.meaning {
            Meaning::Changes(change) => return lowered(self).and_then(|it| self.effect(change, it, want, span)),
            Meaning::Asks(query) => Expr::Query(query, lowered(self)?),
            Meaning::Combines(operation) => Expr::Binary(operation, lowered(self)?.try_into().ok()?),
            Meaning::Visits => lowered(self).and_then(|it| self.visits(&it[0], builtin.result, span))?,
            Meaning::Formats(format) => self.formatted(format, arguments)?,
            Meaning::Agrees => {
                let [subject, one, many] = lowered(self)?.try_into().ok()?;
                agreeing(subject, [one, many])
            }
            Meaning::Clock(reading) => lowered(self).and_then(|it| self.read_clock(reading, &it, span))?,
            Meaning::Random => {
                Expr::Random { site: self.scripts.draws.next(self.root), locals: self.scope.locals.len() }
            }
        };
        Some((expr, builtin.result))
    }

    fn direct(&mut self, name: &str, arguments: &[Syntax], want: Want, span: Span) -> Option<Typed> {
        self.check_count(name, 2..=2, arguments.len(), span)?;
        let (who, order) = (self.expect(&arguments[0], Type::Entity(Kind::CHARACTER)), self.order(&arguments[1]));
        let (operator, mut arguments) = order?;
        arguments.insert(0, who?);
        self.effect(Change::Direct { operator, urgent: name == "direct_now" }, arguments, want, span)
    }

    /// A call of an operator, such as `visit(place)`.
    pub fn order(&mut self, syntax: &Syntax) -> Option<(OptionId, Vec<Expr>)> {
        let Scripts { names, report, .. } = self.scripts;
        let Some((name, arguments)) = syntax.as_call() else {
            return self.fail(syntax.span, "expected an operator, such as `visit(place)`");
        };
        let operator = names.find_operator(name, syntax.span, report)?;
        let parameters = &names.operators[operator];
        let arguments = report.blaming(names.replacements.get(&operator), || {
            self.check_count(name, parameters.len()..=parameters.len(), arguments.len(), syntax.span)?;
            self.expect_each(arguments.iter().zip(parameters.iter().map(|parameter| parameter.of_type)))
        });
        Some((operator, arguments?))
    }

    /// Writes a function's body out in place of its call.
    fn write_out(&mut self, function: &'a Function, arguments: &[Syntax], want: Want, span: Span) -> Option<Typed> {
        function.is_called.set(true);
        self.scripts.report.note_use(span, function.span);
        let key = (function.name.as_str(), arguments.len());
        if let Some(first) = self.calling.iter().position(|&outer| outer == key) {
            let cycle: Vec<_> = self.calling[first..].iter().chain([&key]).map(|(name, _)| *name).collect();
            return self.fail(span, format!("a function cannot call itself: {}", cycle.join(" -> ")));
        }
        let (outer, outer_visible) = (self.scope.locals.len(), self.visible_from);
        // Each argument is stored before the next is worked out, and stays nameless until all are.
        let stored: Option<Vec<_>> = arguments.iter().map(|argument| self.store(argument)).collect();
        let texts = self.scripts.text_count();
        let body = stored.as_ref().and_then(|stored| {
            for (&(slot, _), parameter) in stored.iter().zip(&function.parameters) {
                self.scope.locals[slot].name = parameter.into();
            }
            self.visible_from = outer;
            self.calling.push(key);
            let body = self.lower(&function.body, want);
            self.calling.pop();
            body
        });
        self.scope.locals.truncate(outer);
        self.visible_from = outer_visible;
        let mut statements: Vec<_> = stored?.into_iter().map(|(_, store)| store).collect();
        let report = self.scripts.report;
        if body.is_none() && report.is_standard(function.span) && !report.is_standard(span) {
            report.error(span, format!("`{}` cannot be used like this", function.name));
        }
        let (body, of_type) = body?;
        if texts == self.scripts.text_count() {
            statements = simplify::pass_directly(statements, body);
        } else {
            statements.push(body);
        }
        Some((only_or(statements, Expr::Block), of_type))
    }
}
