//! Calls in Yarn: of its own built-in functions, and of the story's.

use callboard_model::Type::{self, Number, Text as Words, Truth};
use callboard_model::{Binary, Expr, Id, NodeId, NumberFormat, Part, Query, Value};

use super::builder::Builder;
use super::declarations::{NUMBER, Sort, TEXT, TRUTH};
use super::expressions::Sorted;
use super::signatures::{FUNCTIONS, signature};
use crate::diagnostic::{Span, did_you_mean};
use crate::read::Text;
use crate::read::yarn::{Expression, Term};
use crate::script::{Form, Syntax, WHO, signature_of};

impl Builder<'_, '_> {
    /// A call that gives a value. A function of the story's own comes before one of Yarn's with its name.
    pub fn call(&mut self, name: &Text, arguments: &[Expression], span: Span) -> Option<Sorted> {
        let own = self.outline.functions.get(&(name.value.clone(), arguments.len()));
        let is_own = own.is_some_and(|function| !self.report.is_standard(function.span));
        let Some((parameters, _)) = signature(&name.value).filter(|_| !is_own) else {
            if !self.is_callable(&name.value)
                && let Some(hint) = did_you_mean(&name.value, FUNCTIONS.map(|(known, ..)| known))
            {
                return self.fail(name.span, format!("no function is called `{}`", name.value), hint);
            }
            let syntax = self.call_of_the_story(name, arguments, span)?;
            return self.of_the_story(syntax, None);
        };
        let count = parameters.len().max(1);
        self.scripts.lowering(&self.scope).check_count(&name.value, count..=count, arguments.len(), span)?;
        let first = &arguments[0];
        match name.value.as_str() {
            "visited" | "visited_count" | "has_any_content" => self.about_a_node(&name.value, first, span),
            "string" | "format_invariant" => {
                let value = self.convert(first, None)?;
                let parts = self.parts_of(&value)?;
                Some(self.joined(span, parts))
            }
            "format" => self.format(first, &arguments[1], span),
            "number" => self.as_number(first, span),
            "bool" => self.as_truth(first, span),
            function => {
                let arguments =
                    arguments.iter().map(|argument| self.expect(argument, NUMBER)).collect::<Option<_>>()?;
                Some((Syntax { span, form: Form::Call(format!("yarn_{function}"), arguments) }, NUMBER))
            }
        }
    }

    pub fn is_callable(&self, name: &str) -> bool {
        signature_of(name).is_some() || self.outline.functions.keys().any(|(known, _)| known == name)
    }

    /// A call of one of the story's functions, or an order such as `direct(clerk, visit(jetty))`.
    pub fn call_of_the_story(&mut self, name: &Text, arguments: &[Expression], span: Span) -> Option<Syntax> {
        if let ("direct" | "direct_now", [who, order]) = (name.value.as_str(), arguments) {
            return match &order.term {
                Term::Call(operator, arguments) => self.order(&name.value, who, operator, arguments, span),
                Term::Name(operator) | Term::Text(operator) => {
                    self.order(&name.value, who, &Text { value: operator.clone(), span: order.span }, &[], span)
                }
                _ => self.fail(order.span, "expected an operator, such as `visit(place)`", None::<&str>),
            };
        }
        let is_own = self.outline.functions.contains_key(&(name.value.clone(), arguments.len()));
        let parameters = signature_of(&name.value).filter(|_| !is_own).map_or(&[][..], |(parameters, _)| parameters);
        Some(Syntax { span, form: Form::Call(name.value.clone(), self.arguments(arguments, parameters)?) })
    }

    /// `how` is `direct` or `direct_now`.
    pub fn order(
        &mut self,
        how: &str,
        who: &Expression,
        operator: &Text,
        arguments: &[Expression],
        span: Span,
    ) -> Option<Syntax> {
        let id = self.names.find_operator(&operator.value, operator.span, self.report)?;
        let parameters: Vec<_> = self.names.operators[id].iter().map(|parameter| parameter.of_type).collect();
        let who = self.expect(who, Sort::Plain(WHO))?;
        let order = Syntax { span, form: Form::Call(operator.value.clone(), self.arguments(arguments, &parameters)?) };
        Some(Syntax { span, form: Form::Call(how.to_owned(), vec![who, order]) })
    }

    /// A function of the story's does not say what it takes, so text that spells a name is taken for that name.
    fn arguments(&mut self, arguments: &[Expression], parameters: &[Type]) -> Option<Vec<Syntax>> {
        let convert = |(index, argument): (usize, &Expression)| match (&argument.term, parameters.get(index)) {
            (Term::Text(word), None) if self.is_a_name(word) => {
                Some(Syntax { span: argument.span, form: Form::Name(word.clone()) })
            }
            (_, parameter) => Some(self.convert(argument, parameter.copied().map(Sort::Plain))?.0),
        };
        arguments.iter().enumerate().map(convert).collect()
    }

    /// The node whose title is written here, with or without quotation marks.
    pub fn node_called(&self, title: &Expression) -> Option<NodeId> {
        let (Term::Name(value) | Term::Text(value)) = &title.term else {
            return self.fail(title.span, "this must be a node's title, written out", None::<&str>);
        };
        self.names.nodes.find(&Text { value: value.clone(), span: title.span }, self.report)
    }

    fn about_a_node(&mut self, function: &str, title: &Expression, span: Span) -> Option<Sorted> {
        // Yarn answers no for a title that no node has, and scripts rely on that while they are being written.
        if let Term::Text(unknown) = &title.term
            && self.names.nodes.get(unknown).is_none()
        {
            let message = format!("no node is called `{unknown}`, so this is always false or 0");
            self.report.warn(title.span, message, did_you_mean(unknown, self.declared.titles.keys().copied()));
            return Some(self.lowered(span, Expr::NOTHING, if function == "visited_count" { NUMBER } else { TRUTH }));
        }
        let node = self.node_called(title)?;
        let visits = Expr::Variable(self.names.nodes[node]);
        Some(match function {
            "visited" => self.lowered(span, Expr::binary(Binary::Greater, visits, Expr::number(0.0)), TRUTH),
            "visited_count" => self.lowered(span, visits, NUMBER),
            _ => {
                let (&title, members) = self.declared.titles.get_index(node.index())?;
                let conditions = |this: &mut Self| members.iter().map(|member| this.when_of(member)).collect();
                (Syntax { span, form: Form::Any(self.expanding(title.to_owned(), span, conditions)?) }, TRUTH)
            }
        })
    }

    /// `format("{0:F2} coins", $price)`.
    fn format(&mut self, pattern: &Expression, value: &Expression, span: Span) -> Option<Sorted> {
        let hint = "write it out, with `{0}`, or with `{0:F2}`, `{0:N2}`, `{0:D2}`, `{0:P0}`, `{0:0.00}` or `{0:00}`";
        let Term::Text(written) = &pattern.term else { return self.fail(pattern.span, "this is no format", hint) };
        let mut pieces = written.split("{0");
        let mut parts = vec![Part::Words(pieces.next().unwrap_or_default().to_owned())];
        for piece in pieces {
            let (style, words) = piece.split_once('}').unwrap_or(("?", ""));
            match style.strip_prefix(':').and_then(number_format) {
                Some(format) => {
                    let number = (self.expect(value, NUMBER)?, NUMBER);
                    parts.push(Part::Formatted(self.finish(&number)?, format));
                }
                None if style.is_empty() => {
                    let value = self.convert(value, None)?;
                    parts.extend(self.parts_of(&value)?);
                }
                None => return self.fail(pattern.span, "Callboard does not have this format", hint),
            }
            parts.push(Part::Words(words.to_owned()));
        }
        Some(self.joined(span, parts))
    }

    fn as_number(&mut self, value: &Expression, span: Span) -> Option<Sorted> {
        let (syntax, sort) = self.convert(value, None)?;
        let form = match self.declared.type_of(sort) {
            Number => syntax.form,
            Truth => Form::Call("one_if".into(), vec![syntax]),
            Words => Form::Lowered(Expr::Query(Query::NumberIn, vec![self.finish(&(syntax, TEXT))?]), Number),
            other => {
                return self.fail(value.span, format!("{} is no number", self.names.describe(other)), None::<&str>);
            }
        };
        Some((Syntax { span, form }, NUMBER))
    }

    fn as_truth(&mut self, value: &Expression, span: Span) -> Option<Sorted> {
        let (syntax, sort) = self.convert(value, None)?;
        let form = match self.declared.type_of(sort) {
            Truth => syntax.form,
            Number => Form::Binary(Binary::Unequal, Box::new([syntax, Syntax { span, form: Form::Number(0.0) }])),
            Words => {
                let words = self.finish(&(syntax, TEXT))?;
                let spellings =
                    ["true", "True"].map(|spelling| Expr::Constant(Value::of(self.scripts.string(spelling))));
                Form::Lowered(Expr::Any(spellings.map(|it| self.scripts.same_words(words.clone(), it)).into()), Truth)
            }
            other => {
                return self.fail(
                    value.span,
                    format!("{} is not true or false", self.names.describe(other)),
                    None::<&str>,
                );
            }
        };
        Some((Syntax { span, form }, TRUTH))
    }
}

/// The commonest of the formats that Yarn takes from C#.
fn number_format(style: &str) -> Option<NumberFormat> {
    let zeros =
        |run: &str| Some(run.len()).filter(|&count| (1..=9).contains(&count) && run.bytes().all(|it| it == b'0'));
    let (letter, digits) = style.split_at_checked(1)?;
    let count = if digits.is_empty() { Some(2) } else { digits.parse().ok().filter(|&count| count <= 9) };
    match letter {
        "F" | "f" => count.map(NumberFormat::Fixed),
        "N" | "n" => count.map(NumberFormat::Decimal),
        "D" | "d" if digits.is_empty() => Some(NumberFormat::Padded(1)),
        "D" | "d" => count.map(NumberFormat::Padded),
        "P" | "p" if digits == "0" => Some(NumberFormat::Percent),
        _ => match style.strip_prefix("0.") {
            Some(places) => zeros(places).map(NumberFormat::Fixed),
            None => zeros(style).map(NumberFormat::Padded),
        },
    }
}
