//! What a player can ask for, and the words for it.

use callboard_model::*;

use super::declare;
use super::kinds::character_kind;
use super::options::Options;
use crate::read::{Entry, Fields, Node, Outline, Shape};
use crate::script::Scripts;

const SCOPES: [(&str, VerbScope); 2] = [("sight", VerbScope::Sight), ("memory", VerbScope::Memory)];

pub fn build(outline: &Outline, options: &mut Options<'_>) -> Language {
    Language { verbs: outline.verbs.iter().map(|entry| verb(entry, options)).collect() }
}

fn verb(entry: &Entry, options: &mut Options<'_>) -> Verb {
    let scripts @ Scripts { names, report, .. } = options.scripts;
    let (id, span) = (entry.key.value.clone(), entry.key.span);
    let parameters = declare::parameters(&entry.value, names, report);
    if parameters.iter().any(|role| !matches!(role.of_type, Type::Entity(_))) {
        report.error(span, "a verb can take only characters, rooms, doors and things");
    }
    let scope = options.scope_of(&parameters, span);
    let mut fields = Fields::of(&entry.value, "a verb", report);
    fields.allow(&["takes"]);
    let mut words: Vec<_> = fields.texts("words").into_iter().map(|word| word.value.to_lowercase()).collect();
    if words.is_empty() {
        words.push(id.replace('_', " ").to_lowercase());
    }
    let refusal = |entry: &Entry| {
        let condition = Node { span: entry.key.span, shape: Shape::Text(entry.key.clone()) };
        scripts.condition(Some(&condition), &scope).zip(scripts.template(Some(&entry.value), &scope))
    };
    let refusals = fields.entries("refuse").iter().filter_map(refusal).collect();
    let option = OptionSpec { id: Some(id.clone()), parameters, ..options.read(&mut fields, scope) };
    Verb {
        id,
        words,
        help: fields.text("help").map(|help| help.value.clone()).unwrap_or_default(),
        by: character_kind(fields.get("by"), names, report),
        scope: fields.get("scope").and_then(|scope| scope.one_of(&SCOPES, report)).unwrap_or(SCOPES[0].1),
        refusals,
        operator: options.add(option, span),
    }
}
