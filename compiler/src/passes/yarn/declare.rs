//! Giving Yarn's nodes, enums and variables their ids.

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{NodeId, Type, Value, Yarn};
use indexmap::IndexMap;

use super::declarations::{Declarations, Enumeration, Literal, NUMBER, Sort, TEXT, TRUTH};
use super::infer;
use crate::diagnostic::{Report, Span, did_you_mean};
use crate::names::Names;
use crate::read::yarn::{Expression, Prompt, Statement, StatementKind, Term, Topic};
use crate::read::{Outline, Text};

/// The node at which a script that is a story by itself begins.
const START: &str = "Start";

pub fn declare<'a>(outline: &'a Outline, names: &mut Names, report: &Report) -> Declarations<'a> {
    let mut declared = Declarations::default();
    if outline.yarn.is_empty() {
        return declared;
    }
    let mut statements = Vec::new();
    outline.yarn.iter().for_each(|node| Statement::walk(&node.body, &mut |statement| statements.push(statement)));
    for statement in &statements {
        if let StatementKind::Enum { name, cases } = &statement.kind {
            declared.add_enum(name, cases, report);
        }
    }
    declared.sorts.extend(names.variables.iter().map(|(_, name, &of_type)| (name.to_owned(), Sort::Plain(of_type))));
    let mut seen = BTreeMap::new();
    for statement in &statements {
        let StatementKind::Declare { name, value, of_type } = &statement.kind else { continue };
        match seen.insert(&name.value, name.span) {
            Some(first) => {
                report.error(name.span, format!("`${}` is already declared {}", name.value, at(first, report)))
            }
            None => declared.add_declaration(name, value, of_type.as_ref(), names, report),
        }
    }
    for (name, sort) in infer::undeclared(outline, &statements, &mut declared, names) {
        // Any two very short names are alike.
        let nearest = did_you_mean(&name.value, seen.keys().map(|known| known.as_str()));
        if let Some(hint) = nearest.filter(|_| name.value.len() > 3) {
            report.warn(name.span, format!("`${}` is not declared, so it is a new variable", name.value), hint);
        }
        let of_type = declared.type_of(sort);
        let blank = match (sort, of_type) {
            (Sort::Enum(index), _) => declared.enums[index].cases[0].clone(),
            (_, Type::Text) => Literal::Text(String::new()),
            (_, Type::Entity(_)) => Literal::Value(Value::NOBODY),
            _ => Literal::Value(Value::default()),
        };
        let id = declared.add_variable(&name.value, of_type, blank, names);
        names.variables.place(id, name.span);
    }
    declared.add_nodes(outline, names, report);
    declared
}

fn at(span: Span, report: &Report) -> String {
    let origin = report.origin(span);
    format!("at {}:{}", origin.file, origin.line)
}

/// The title of the node that gathers the answers to a verb. The standard verbs name it.
pub fn gathering_for(verb: &str) -> String {
    format!("__{verb}")
}

impl<'a> Declarations<'a> {
    fn add_enum(&mut self, name: &Text, written: &[(Text, Option<Expression>)], report: &Report) {
        if self.enums.contains_key(&name.value) {
            return report.error(name.span, format!("another enum is already called `{}`", name.value));
        }
        let Some((_, first)) = written.first() else {
            return report.error_with(
                name.span,
                "this enum has no cases",
                "write `<<case Name>>` before `<<endenum>>`",
            );
        };
        let is_text = first.as_ref().is_some_and(|it| matches!(it.term, Term::Text(_)));
        let mut cases = IndexMap::<String, Literal>::new();
        for (index, (case, value)) in written.iter().enumerate() {
            let raw = match value.as_ref().map(|value| &value.term) {
                Some(&Term::Number(number)) if first.is_some() && !is_text => Literal::Value(Value(number)),
                Some(Term::Text(words)) if is_text => Literal::Text(words.clone()),
                None if first.is_none() => Literal::Value(Value(index as f64)),
                _ => {
                    let hint = "give every case a number, or every case text, or none of them a value";
                    report.error_with(case.span, "an enum's cases must all have the same sort of value", hint);
                    Literal::Value(Value(f64::NAN))
                }
            };
            if cases.contains_key(&case.value) {
                report.error(case.span, format!("`{}` already has a case called `{}`", name.value, case.value));
            } else if value.is_some() && cases.values().any(|other| *other == raw) {
                report.error(case.span, "another case already has this value");
            }
            cases.insert(case.value.clone(), raw);
        }
        self.enums
            .insert(name.value.clone(), Enumeration { raw: if is_text { Type::Text } else { Type::Number }, cases });
    }

    /// A variable whose first value has to be worked out is a smart one.
    fn add_declaration(
        &mut self,
        name: &'a Text,
        value: &'a Expression,
        stated: Option<&Text>,
        names: &mut Names,
        report: &Report,
    ) {
        let stated = stated.and_then(|stated| self.sort_called(stated, report));
        let case = match &value.term {
            Term::Member(owner, case) => self.enums_meant(owner.as_deref(), &case.value, stated).map(|it| (it, case)),
            _ => None,
        };
        let literal = match (&value.term, case) {
            (&Term::Number(number), _) => Some((NUMBER, Literal::Value(Value(number)))),
            (&Term::Truth(truth), _) => Some((TRUTH, Literal::Value(truth.into()))),
            (Term::Text(words), _) => Some((TEXT, Literal::Text(words.clone()))),
            (_, Some((meant, case))) => self.case(&meant, case, report),
            _ => None,
        };
        let storys = names.variables.get_written(name, report).map(|id| names.variables[id]);
        let Some((sort, first)) = literal else {
            if storys.is_some() {
                report.error(
                    name.span,
                    format!("the story has a variable `{}`, so this cannot be a smart one", name.value),
                );
            }
            self.smart.insert(&name.value, value);
            names.smart_variables.insert(name.value.clone(), name.span);
            return self.sorts.extend(stated.map(|sort| (name.value.clone(), sort)));
        };
        // Yarn's editors want every variable declared, so one of the story's may be declared again.
        let clash =
            stated.filter(|&stated| stated != sort).or(storys.filter(|&it| it != self.type_of(sort)).map(Sort::Plain));
        if let Some(wanted) = clash {
            let [wanted, found] = [wanted, sort].map(|sort| self.describe(sort, names));
            report.error(value.span, format!("`${}` holds {wanted}, but this is {found}", name.value));
        }
        self.sorts.insert(name.value.clone(), sort);
        if storys.is_none() {
            let id = self.add_variable(&name.value, self.type_of(sort), first, names);
            names.variables.place(id, name.span);
        }
    }

    fn sort_called(&self, name: &Text, report: &Report) -> Option<Sort> {
        const PLAIN: [(&str, Sort); 4] = [("number", NUMBER), ("bool", TRUTH), ("boolean", TRUTH), ("string", TEXT)];
        let plain = PLAIN.iter().find(|(word, _)| word.eq_ignore_ascii_case(&name.value)).map(|&(_, sort)| sort);
        let sort = self.enums.get_index_of(&name.value).map(Sort::Enum).or(plain);
        if sort.is_none() {
            let known = self.enums.keys().map(String::as_str).chain(PLAIN.map(|(word, _)| word));
            report.unknown(name.span, "type", &name.value, known);
        }
        sort
    }

    fn add_variable(
        &mut self,
        name: &str,
        of_type: Type,
        first: Literal,
        names: &mut Names,
    ) -> callboard_model::VariableId {
        self.variables.push((name.to_owned(), of_type, first));
        names.variables.provide(name, of_type)
    }

    /// The nodes that are written, and then those that gather the answers to each verb.
    fn add_nodes(&mut self, outline: &'a Outline, names: &mut Names, report: &Report) {
        for node in &outline.yarn {
            let members = self.titles.entry(&node.title.value).or_default();
            if let Some(first) = members.first().filter(|first| first.when.is_empty() || node.when.is_empty()) {
                let message =
                    format!("another node is already called `{}`, {}", node.title.value, at(first.title.span, report));
                report.error_with(node.title.span, message, "to make them a group, give each a `when:` header");
            }
            if node.title.value.starts_with("__") {
                report.error(node.title.span, "a title cannot begin with two underscores");
            }
            members.push(node);
        }
        if outline.is_lone_script && !self.titles.contains_key(START) {
            let hint = format!("give a node `title: {START}`, or check the story that includes this file");
            report.error_with(
                outline.span,
                format!("a script by itself begins at the node `{START}`, and this has none"),
                hint,
            );
            self.titles.insert(START, Vec::new());
        }
        let mut verbs = BTreeSet::from([Yarn::TALK_TO.to_owned()]);
        for prompt in Prompt::ALL {
            verbs.extend([prompt.verb().to_owned(), prompt.verb_for_anything()]);
            let topics = outline.yarn.iter().flat_map(|node| prompt.topics(node, outline));
            verbs.extend(
                topics.filter_map(|(_, it)| if let Topic::Words { verb, .. } = it { Some(verb) } else { None }),
            );
        }
        let written: Vec<_> =
            self.titles.iter().map(|(&title, it)| (title.to_owned(), it.first().map(|it| it.title.span))).collect();
        for (title, span) in written.into_iter().chain(verbs.iter().map(|verb| (gathering_for(verb), None))) {
            let visits = self.add_variable(&format!("{title}#visits"), Type::Number, Literal::Value(Value(0.0)), names);
            let id: NodeId = names.nodes.provide(&title, visits);
            span.into_iter().for_each(|span| names.nodes.place(id, span));
        }
    }
}
