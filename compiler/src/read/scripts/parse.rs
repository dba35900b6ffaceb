//! Rhai's syntax tree, turned into ours. Only this folder knows `rhai`.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use callboard_model::Binary;
use rhai::{AST, Engine, Expr, FnCallExpr, ParseErrorType, Position, Stmt};
use rustc_hash::FxHashMap;

use super::nesting::{DEPTH_LIMIT, is_shallow_but_for_chains};
use super::slips;
use super::syntax::{Form, Function, Syntax};
use crate::diagnostic::{Report, Span};
use crate::note::Note;
use crate::read::{Locator, Text};

const OPERATORS: [(&str, Binary); 12] = [
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("*", Binary::Multiply),
    ("/", Binary::Divide),
    ("%", Binary::Remainder),
    ("**", Binary::Power),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::Greater),
    (">=", Binary::AtLeast),
];

/// Parses the scripts in a story's strings. One that is inherited, or is in a function's text, is asked for many times.
pub struct ScriptParser {
    engine: Engine,
    /// Those that had no mistake, by their places, each with its text.
    parsed: RefCell<FxHashMap<Span, (String, Arc<Syntax>)>>,
}

impl Default for ScriptParser {
    fn default() -> Self {
        Self { engine: engine(DEPTH_LIMIT), parsed: RefCell::default() }
    }
}

impl ScriptParser {
    pub fn script(&self, text: &Text, report: &Report) -> Option<Arc<Syntax>> {
        report.note(text.span, || Note::Script);
        if let Some((_, syntax)) = self.parsed.borrow().get(&text.span).filter(|(known, _)| *known == text.value) {
            return Some(syntax.clone());
        }
        let converter = Converter::new(text, report);
        let ast = converter.compile(&self.engine)?;
        if ast.has_functions() {
            report.error_with(text.span, "a function cannot be defined here", "put it in a `.rhai` file");
        }
        let mut block = converter.block(ast.statements(), text.span, false)?;
        let syntax = Arc::new(match &mut block.form {
            Form::Block(statements) if statements.len() == 1 && !matches!(statements[0].form, Form::Let(..)) => {
                statements.pop()?
            }
            _ => block,
        });
        if !ast.has_functions() {
            self.parsed.borrow_mut().insert(text.span, (text.value.clone(), syntax.clone()));
        }
        Some(syntax)
    }

    /// Forgets the scripts of every file but some, so that it can serve for another compile.
    pub fn keep_only(&mut self, is_unchanged: impl Fn(usize) -> bool) {
        self.parsed.get_mut().retain(|span, _| is_unchanged(span.file));
    }
}

fn engine(depth_limit: usize) -> Engine {
    let mut engine = Engine::new_raw();
    // The optimiser would drop dead branches, and any typos in them. For WebAssembly it is not compiled at all.
    #[cfg(not(target_family = "wasm"))]
    engine.set_optimization_level(rhai::OptimizationLevel::None);
    // The defaults differ between debug and release.
    engine.set_max_expr_depths(depth_limit, depth_limit);
    engine
}

/// The functions of a `.rhai` file, in the order written.
pub fn parse_functions(file: usize, report: &Report) -> Vec<Function> {
    let value = report.text_of(file).to_string();
    functions_in(&Text { span: Span { file, start: 0, end: value.len() }, value }, report)
}

/// The same for part of a file.
pub fn functions_in(text: &Text, report: &Report) -> Vec<Function> {
    let converter = Converter::new(text, report);
    let Some(ast) = converter.compile(&engine(DEPTH_LIMIT)) else { return Vec::new() };
    if let Some(statement) = ast.statements().first() {
        report.error(converter.word_at(statement.position()), "a `.rhai` file can hold only functions");
    }
    // Rhai shows functions' bodies only to a walk of the whole tree, so each claims the statements between its braces.
    let mut statements = Vec::new();
    ast.walk(&mut |path| {
        if let [rhai::ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    let place = |position: Position| (position.line(), position.position());
    statements.sort_by_key(|statement| place(statement.position()));
    let convert = |function: &rhai::Shared<rhai::ScriptFuncDef>| {
        let first = statements.partition_point(|it| place(it.position()) < place(function.body.start_position()));
        let count =
            statements[first..].partition_point(|it| place(it.position()) <= place(function.body.end_position()));
        let body = &statements[first..first + count];
        let span = converter.word_at(function.body.start_position());
        let parameters = function.params.iter().map(ToString::to_string).collect();
        Some(Function {
            name: function.name.to_string(),
            span: converter.name_before(&function.name, function.body.start_position()).unwrap_or(span),
            parameters,
            body: converter.block(body, span, true)?.into(),
            is_called: Cell::new(false),
        })
    };
    let mut functions: Vec<_> = ast.iter_fn_def().filter_map(convert).collect();
    functions.sort_by_key(|function| function.span);
    functions
}

/// Reports a name that scripts could not use.
pub fn check_name(name: &Text, report: &Report) {
    let problem = if !rhai::is_valid_identifier(&name.value) {
        "use letters, digits and underscores, and start with a letter"
    } else if ["me", "nobody"].contains(&name.value.as_str()) || !rhai::is_valid_function_name(&name.value) {
        "scripts reserve that word: choose another"
    } else {
        return;
    };
    report.error_with(name.span, format!("`{}` cannot be used as a name", name.value), problem);
}

struct Converter<'a> {
    text: &'a Text,
    locator: Locator<'a>,
    /// For each line, the byte at which each of its characters starts. Rhai counts columns in characters.
    columns: Vec<Vec<usize>>,
    report: &'a Report,
}

impl<'a> Converter<'a> {
    fn new(text: &'a Text, report: &'a Report) -> Self {
        let mut columns = vec![vec![0]];
        for (at, letter) in text.value.char_indices() {
            match columns.last_mut() {
                Some(line) if letter != '\n' => line.push(at + letter.len_utf8()),
                _ => columns.push(vec![at + 1]),
            }
        }
        Self { text, locator: text.locator(report), columns, report }
    }

    fn compile(&self, limited: &Engine) -> Option<AST> {
        let report = |error: rhai::ParseError| {
            if let Some((message, hint)) = slips::at(&self.text.value, self.offset(error.1)) {
                return self.report.error_with(self.word_at(error.1), message, hint);
            }
            let message = match &*error.0 {
                ParseErrorType::Reserved(word) => format!("scripts reserve `{word}`, so it cannot be used here"),
                ParseErrorType::ExprTooDeep => format!("this is nested more than {DEPTH_LIMIT} deep"),
                ParseErrorType::UnexpectedEOF => "this script stops part of the way through".to_owned(),
                other => format!("this script cannot be read: {other}"),
            };
            let may_be_nested =
                self.text.value[..self.offset(error.1)].trim_end().ends_with('`') && self.text.value.contains('{');
            let hint = may_be_nested.then_some("backticks do not nest: choose between two whole texts with `if`");
            let is_english = self.text.value.split_whitespace().any(|word| ["and", "or", "not"].contains(&word));
            let hint = hint.or(is_english.then_some("and, or and not are written `&&`, `||` and `!`"));
            let is_too_deep = matches!(*error.0, ParseErrorType::ExprTooDeep);
            let too_deep = "each `else if`, and each `+` of a sum, counts too: work parts of it out first, with `let`";
            self.report.error_with(self.word_at(error.1), message, is_too_deep.then_some(too_deep).or(hint));
        };
        let script = &self.text.value;
        let compiled = limited.compile(script).or_else(|error| match *error.0 {
            ParseErrorType::ExprTooDeep if is_shallow_but_for_chains(script, limited) => {
                engine(usize::MAX).compile(script)
            }
            _ => Err(error),
        });
        compiled.map_err(report).ok()
    }

    fn offset(&self, position: Position) -> usize {
        let Some(line) = position.line().and_then(|line| self.columns.get(line - 1)) else {
            return self.text.value.len();
        };
        line[(position.position().unwrap_or(1) - 1).min(line.len() - 1)]
    }

    /// The word, number or symbol that starts at a position.
    fn word_at(&self, position: Position) -> Span {
        let start = self.offset(position);
        let rest = &self.text.value[start..];
        let word = rest.find(|letter| !unicode_ident::is_xid_continue(letter)).unwrap_or(rest.len());
        self.locator.span_of(start..start + word.max(rest.chars().next().map_or(0, char::len_utf8)))
    }

    /// Where a function's name is written. Rhai gives only the place of its body.
    fn name_before(&self, name: &str, body: Position) -> Option<Span> {
        let (heading, _) = self.text.value[..self.offset(body)].rsplit_once('(')?;
        let start = heading.trim_end().strip_suffix(name)?.len();
        Some(self.locator.span_of(start..start + name.len()))
    }

    fn unsupported<T>(&self, position: Position, what: &str) -> Option<T> {
        let hint = "they have `let`, `if`, `for` over a kind, and calls";
        self.report.error_with(self.word_at(position), format!("story scripts cannot use {what}"), hint);
        None
    }

    /// `is_last` says that nothing follows the block in its function, so that it may `return`.
    fn block(&self, statements: &[Stmt], span: Span, is_last: bool) -> Option<Syntax> {
        let mut converted = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            match statement {
                Stmt::Noop(_) => {}
                // What follows `if ... { return ...; }` is its `else`.
                Stmt::If(flow, position)
                    if is_last
                        && flow.branch.is_empty()
                        && matches!(flow.body.statements(), [.., Stmt::Return(..)]) =>
                {
                    let span = self.word_at(*position);
                    let parts = [
                        self.expr(&flow.expr),
                        self.block(flow.body.statements(), span, true),
                        self.block(rest, span, true),
                    ];
                    converted.push(all(parts).map(|parts| Syntax { span, form: Form::If(parts) }));
                    break;
                }
                _ => converted.push(self.statement(statement, is_last && rest.is_empty())),
            }
        }
        Some(Syntax { span, form: Form::Block(converted.into_iter().collect::<Option<_>>()?) })
    }

    fn statement(&self, statement: &Stmt, is_last: bool) -> Option<Syntax> {
        let span = self.word_at(statement.position());
        let block = |block: &rhai::StmtBlock, is_last| self.block(block.statements(), span, is_last);
        let form = match statement {
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::FnCall(call, position) => return self.call(call, None, *position),
            Stmt::Block(inner) => return block(inner, is_last),
            Stmt::Return(value, flags, _) if is_last && !flags.contains(rhai::ASTFlags::BREAK) => match value {
                Some(value) => return self.expr(value),
                None => Form::Block(Vec::new()),
            },
            Stmt::If(flow, _) => {
                Form::If(all([self.expr(&flow.expr), block(&flow.body, is_last), block(&flow.branch, is_last)])?)
            }
            Stmt::Var(variable, ..) => Form::Let(variable.0.name.to_string(), Box::new(self.expr(&variable.1)?)),
            Stmt::For(parts, _) if parts.1.is_none() => {
                Form::For(parts.0.name.to_string(), all([self.expr(&parts.2.expr), block(&parts.2.body, false)])?)
            }
            Stmt::Assignment(assignment) => {
                let [target, mut value] = *all([self.expr(&assignment.1.lhs), self.expr(&assignment.1.rhs)])?;
                if let Some((.., operator)) = assignment.0.get_op_assignment_info() {
                    value = self.operation(operator, [target.clone(), value], statement.position())?;
                }
                Form::Assign(Box::new([target, value]))
            }
            Stmt::Return(.., position) => return self.unsupported(*position, "`return` or `throw` here"),
            Stmt::While(..) | Stmt::Do(..) => {
                return self.unsupported(statement.position(), "a loop that might never end");
            }
            other => return self.unsupported(other.position(), "this statement"),
        };
        Some(Syntax { span, form })
    }

    fn expr(&self, expr: &Expr) -> Option<Syntax> {
        let span = self.word_at(expr.position());
        let form = match expr {
            Expr::BoolConstant(truth, _) => Form::Truth(*truth),
            Expr::IntegerConstant(number, _) => Form::Number(*number as f64),
            Expr::FloatConstant(number, _) => Form::Number(**number),
            Expr::StringConstant(value, position) => {
                let start = (self.offset(*position) + 1).min(self.text.value.len());
                Form::Text(Text { value: value.to_string(), span: self.locator.span_of(start..start + value.len()) })
            }
            Expr::CharConstant(..) => {
                let (message, hint) = slips::single_quotes();
                self.report.error_with(span, message, hint);
                return None;
            }
            Expr::Variable(variable, ..) if variable.2.is_empty() => Form::Name(variable.1.to_string()),
            Expr::And(parts, _) => Form::All(self.exprs(parts.iter())?),
            Expr::Or(parts, _) => Form::Any(self.exprs(parts.iter())?),
            Expr::FnCall(call, position) => return self.call(call, None, *position),
            Expr::Stmt(block) => return self.block(block.statements(), span, false),
            Expr::Dot(parts, ..) => return self.dotted(self.expr(&parts.lhs)?, &parts.rhs),
            Expr::InterpolatedString(_, position) => return self.unsupported(*position, "`${...}`: write `{...}`"),
            Expr::Array(..) | Expr::Map(..) | Expr::Index(..) => {
                return self.unsupported(expr.position(), "arrays or maps");
            }
            other => return self.unsupported(other.position(), "this expression"),
        };
        Some(Syntax { span, form })
    }

    fn exprs<'e>(&self, exprs: impl Iterator<Item = &'e Expr>) -> Option<Vec<Syntax>> {
        exprs.map(|expr| self.expr(expr)).collect::<Vec<_>>().into_iter().collect()
    }

    /// Rhai nests `a.b.c` to the right, so `rest` may itself be a chain.
    fn dotted(&self, owner: Syntax, rest: &Expr) -> Option<Syntax> {
        match rest {
            Expr::Property(property, position) => Some(Syntax {
                span: self.word_at(*position),
                form: Form::Property(Box::new(owner), property.2.to_string()),
            }),
            Expr::MethodCall(call, position) => self.call(call, Some(owner), *position),
            Expr::Dot(parts, ..) => self.dotted(self.dotted(owner, &parts.lhs)?, &parts.rhs),
            other => self.unsupported(other.position(), "arrays or maps"),
        }
    }

    fn call(&self, call: &FnCallExpr, receiver: Option<Syntax>, position: Position) -> Option<Syntax> {
        let span = self.word_at(position);
        let mut arguments: Vec<_> = receiver.into_iter().chain(self.exprs(call.args.iter())?).collect();
        if !call.namespace.is_empty() {
            return self.unsupported(position, "modules");
        }
        if rhai::is_valid_identifier(&call.name) {
            return Some(Syntax { span, form: Form::Call(call.name.to_string(), arguments) });
        }
        let last = arguments.pop()?;
        match (call.name.as_str(), arguments.pop()) {
            (operator, Some(first)) => self.operation(operator, [first, last], position),
            ("!", None) => Some(Syntax { span, form: Form::Not(Box::new(last)) }),
            (sign, None) => self.operation(sign, [Syntax { span, form: Form::Number(0.0) }, last], position),
        }
    }

    fn operation(&self, operator: &str, operands: [Syntax; 2], position: Position) -> Option<Syntax> {
        let Some(&(_, operation)) = OPERATORS.iter().find(|(symbol, _)| *symbol == operator) else {
            return self.unsupported(position, &format!("`{operator}`"));
        };
        let (start, end) = (operands[0].span.start, operands[1].span.end);
        let span = Span { start: start.min(end), end: start.max(end), ..self.text.span };
        Some(Syntax { span, form: Form::Binary(operation, Box::new(operands)) })
    }
}

/// All the parts, if none had a mistake.
fn all<const COUNT: usize>(parts: [Option<Syntax>; COUNT]) -> Option<Box<[Syntax; COUNT]>> {
    parts.into_iter().collect::<Option<Vec<_>>>()?.try_into().ok()
}
