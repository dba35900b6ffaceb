//! The `verbs` section. Each verb is an option, and each of its phrases is an initial tree.

use callboard_model::{
    BINDING_LIMIT, Category, Expr, Kind, Language, OptionSpec, Parameter, Relation, Sense, TextId, Tree, TreeLeaf,
    Type, VariableId, Verb, VerbId, VerbRole, VerbScope, on_one_line,
};

use super::lexicon::Lexicon;
use super::translated::verb_phrases;
use super::verb_lookup::inherited;
use super::wording::{LEAF_LIMIT, pieces};
use crate::diagnostic::Report;
use crate::passes::declare;
use crate::passes::inherit::BODIES;
use crate::passes::kinds::character_kind;
use crate::passes::options::Options;
use crate::read::{Entry, Fields, Node, Shape, Text};
use crate::script::{Scope, Scripts};
use crate::translation::{Original, Translator, Usage};

const SCOPES: [(&str, VerbScope); 2] = [("sight", VerbScope::Sight), ("memory", VerbScope::Memory)];
/// The fields of an option that matter only when a mind or a style chooses it.
const FOR_CHOOSING: [&str; 8] = ["when", "force", "weight", "considerations", "cooldown", "once", "thought", "verb"];

pub fn read(id: VerbId, entry: &Entry, lexicon: &mut Lexicon, options: &mut Options<'_>) -> Verb {
    let scripts @ Scripts { names, report, translator, .. } = options.scripts;
    let (name, span) = (&entry.key.value, entry.key.span);
    let node = inherited(entry, options.outline, report);
    let mut parameters = declare::parameters(&node, names, report);
    let scope = options.scope_of(&parameters, span);
    parameters.truncate(BINDING_LIMIT - 1);
    let hint = "a verb is asked for, not chosen: use `refuse` to say when it cannot be done";
    let mut fields = Fields::of(&node, "a verb", report).without(&FOR_CHOOSING, hint);
    fields.allow(&["takes", "like"]);
    let mut roles = roles(&parameters, &mut fields, lexicon, report);
    let own_name = Text { value: name.replace('_', " ").to_lowercase(), span };
    let phrases = Some(fields.texts("words")).filter(|phrases| !phrases.is_empty()).unwrap_or(vec![&own_name]);
    let role_ids: Vec<_> = parameters.iter().map(|role| role.id.as_str()).collect();
    let translated = verb_phrases(entry, &phrases, &role_ids, options.outline, translator);
    let phrases = translated.as_ref().map_or(phrases, |translated| translated.iter().collect());
    for phrase in &phrases {
        add_trees(id, phrase, &mut roles, lexicon, translator);
    }
    let [help, absent] = ["help", "absent"].map(|field| fields.text(field).map(|text| scripts.words_of(text)));
    for role in roles.iter_mut().filter(|_| help.is_some()) {
        let label = translator.plain(Original::new("help.role", Usage::Label, &role.label, span));
        role.label = label.unwrap_or_else(|| role.label.clone());
    }
    let has_body = BODIES.iter().any(|body| node.peek(body).is_some());
    let is_stock = !has_body && node.peek("reply").is_some();
    let is_offered = fields.get("offered").and_then(|offered| offered.truth(report)).unwrap_or(true);
    let refusals = refusals(&mut fields, has_body, &scope, scripts);
    let option = OptionSpec { id: Some(name.clone()), parameters, ..options.read(&mut fields, scope.clone()) };
    Verb {
        id: name.clone(),
        words: phrases.iter().map(|phrase| phrase.value.clone()).collect(),
        help: help.map(|help| translator.plain_text(help).unwrap_or_else(|| help.value.clone())).unwrap_or_default(),
        by: character_kind(fields.get("by"), names, report),
        roles,
        scope: fields.one_of("scope", &SCOPES).unwrap_or(VerbScope::Sight),
        refusals,
        absent: absent.map(|reply| translator.plain_text(reply).unwrap_or_else(|| on_one_line(&reply.value))),
        prefer: scripts.number(fields.get("prefer"), &scope),
        keeps: fields.text("keeps").and_then(|name| kept_variable(name, &phrases, scripts)),
        is_stock,
        is_offered: is_offered && !is_stock,
        topic: None,
        operator: options.add(option, span),
    }
}

/// The variable that a verb `keeps` a player's own words in.
fn kept_variable(name: &Text, phrases: &[&Text], Scripts { names, report, .. }: &Scripts<'_>) -> Option<VariableId> {
    let variable = names.variables.find(name, report)?;
    if names.variables[variable] != Type::Text {
        let hint = "declare it as `(text: \"...\")`";
        report.error_with(name.span, format!("`{}` does not hold text", name.value), hint);
    }
    for phrase in phrases.iter().filter(|phrase| phrase.value.matches("...").count() != 1) {
        report.error(phrase.span, "this verb keeps what is typed for `...`, so each of its phrases needs one");
    }
    Some(variable)
}

fn roles(parameters: &[Parameter], fields: &mut Fields<'_>, lexicon: &Lexicon, report: &Report) -> Vec<VerbRole> {
    let optional = fields.texts("optional");
    for name in optional.iter().filter(|name| parameters.iter().all(|role| role.id != name.value)) {
        report.unknown(name.span, "role of this verb", &name.value, parameters.iter().map(|role| role.id.as_str()));
    }
    let role = |(index, Parameter { id, of_type }): (usize, &Parameter)| {
        if id == Language::ADDRESSEE {
            report.error(fields.span, format!("no role can be called `{id}`, which names whoever is told to do it"));
        }
        let kind = if let Type::Entity(kind) = *of_type {
            kind
        } else {
            report.error(fields.span, "a verb can take only characters, rooms, doors and things");
            Kind::ENTITY
        };
        let is_optional = optional.iter().any(|name| name.value == *id);
        VerbRole {
            id: id.clone(),
            label: id.to_uppercase(),
            kind,
            is_optional,
            preposition: if index > 0 { lexicon.preposition(id) } else { None },
        }
    };
    parameters.iter().enumerate().map(role).collect()
}

/// A verb with nothing to do ends with its stock `reply`.
fn refusals(fields: &mut Fields<'_>, has_body: bool, scope: &Scope, scripts: &Scripts<'_>) -> Vec<(Expr, TextId)> {
    let refusal = |entry: &Entry| {
        let condition = Node { span: entry.key.span, shape: Shape::Text(entry.key.clone()) };
        scripts.condition(Some(&condition), scope).zip(scripts.template(Some(&entry.value), scope))
    };
    let stock = scripts.template(fields.get("reply").filter(|_| !has_body), scope);
    let always = stock.map(|reply| (Expr::Constant(true.into()), reply));
    fields.entries("refuse").iter().filter_map(refusal).chain(always).collect()
}

/// Adds the trees for one phrase, such as `pick OBJECT up`. A phrase of plain words may be followed by the first role.
pub fn add_trees(
    verb: VerbId,
    phrase: &Text,
    roles: &mut [VerbRole],
    lexicon: &mut Lexicon,
    translator: &Translator<'_>,
) {
    let report = translator.report;
    let site = |role: &VerbRole| TreeLeaf::Site(Category::NounPhrase, Some(Relation::Role(role.id.clone())));
    let mut leaves = Vec::new();
    for piece in pieces(phrase, report) {
        let looks_like_role = piece.value.len() > 1 && piece.value.chars().all(|it| it.is_uppercase() || it == '_');
        if piece.value == "..." {
            leaves.push(TreeLeaf::Anything);
        } else if let Some(index) = roles.iter().position(|role| role.id.to_uppercase() == piece.value) {
            if let (1.., Some(&TreeLeaf::Word(word))) = (index, leaves.last()) {
                roles[index].preposition.get_or_insert_with(|| lexicon[word].spelling.clone());
            }
            leaves.push(site(&roles[index]));
        } else if looks_like_role {
            let names = roles.iter().map(|role| role.id.as_str());
            return report.unknown(piece.span, "role of this verb", &piece.value.to_lowercase(), names);
        } else {
            leaves.extend(lexicon.words_of(&piece.value).into_iter().map(TreeLeaf::Word));
        }
    }
    // Some languages put the verb last.
    let first_word = leaves.iter().position(|leaf| matches!(leaf, TreeLeaf::Word(_)));
    let place = first_word.filter(|_| translator.wrote(phrase.span)).unwrap_or(0);
    let Some(&TreeLeaf::Word(anchor)) = leaves.get(place).filter(|_| leaves.len() <= LEAF_LIMIT) else {
        return report.error(phrase.span, format!("a verb's phrase starts with a word, and has at most {LEAF_LIMIT}"));
    };
    let is_plain = leaves.iter().all(|leaf| matches!(leaf, TreeLeaf::Word(_)));
    leaves[place] = TreeLeaf::Anchor;
    let transitive = roles.first().filter(|_| is_plain).map(|role| [&leaves[..], &[site(role)]].concat());
    for leaves in [Some(leaves), transitive].into_iter().flatten() {
        let tree = lexicon.add_tree(Tree { root: Category::Sentence, leaves, verb: Some(verb), sense: Sense::Nothing });
        lexicon.anchor_every_form(anchor, tree);
    }
    lexicon.anchor_every_form(anchor, Tree::VERB_WORD);
}
