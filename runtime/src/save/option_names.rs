//! Names for options and their bindings that outlast an edit, even where the writer gave none.
//!
//! An option without a name is labelled by what it does, such as `say greeting`. Saves store these words, so changing
//! one has older saves start that step again.

use std::collections::BTreeMap;

use callboard_model::{
    Bindings, Body, Branch, Change, CharacterId, ConversationId, EntityId, Expr, FactId, Leaf, Line, LineId, NodeId,
    OptionId, OptionSpec, Reasoner, Story, Table, Type, Value,
};

/// The path of a character's own life. A writer's names have no `#`.
const LIFE: &str = "#mind";

/// One of the names that an option has in scope, besides `me`.
#[derive(Clone)]
pub struct Slot {
    pub index: usize,
    /// A parameter's name, or a pick's number.
    pub name: String,
    pub of_type: Type,
    pub is_pick: bool,
}

pub struct OptionNames<'a> {
    story: &'a Story,
    /// The labels that lead to each option from the operator, verb or mind that it is written in.
    paths: Table<OptionId, String>,
    slots: Table<OptionId, Vec<Slot>>,
    /// By the life that it is part of, if any, and its path.
    by_path: BTreeMap<(Option<OptionId>, String), OptionId>,
}

impl<'a> OptionNames<'a> {
    pub fn of(story: &'a Story) -> Self {
        let (paths, slots) = (story.options.map(|_| String::new()), story.options.map(|_| Vec::new()));
        let mut names = Self { story, paths, slots, by_path: BTreeMap::new() };
        for &operator in &story.operators {
            names.add(operator, None, label(story, operator), &[]);
        }
        for verb in story.language.verbs.iter() {
            names.add(verb.operator, None, format!("#verb {}", verb.id), &[]);
        }
        for life in story.characters.iter().filter_map(|character| character.mind) {
            names.add(life, Some(life), LIFE.into(), &[]);
        }
        for (index, style) in story.styles.iter().enumerate() {
            names.add(style.mind, None, format!("#style {index}"), &[]);
        }
        names
    }

    fn add(&mut self, id: OptionId, life: Option<OptionId>, path: String, inherited: &[Slot]) {
        if !self.paths[id].is_empty() {
            return;
        }
        let (story, option) = (self.story, &self.story.options[id]);
        let parameters = option.parameters.iter().enumerate().map(|(index, parameter)| Slot {
            index: index + 1,
            name: parameter.id.clone(),
            of_type: parameter.of_type,
            is_pick: false,
        });
        let picks = option.picks.iter().map(|pick| Slot {
            index: pick.slot,
            name: format!("#{}", pick.slot),
            of_type: Type::Entity(pick.kind),
            is_pick: true,
        });
        let slots: Vec<_> = inherited.iter().cloned().chain(parameters).chain(picks).collect();
        self.paths[id].clone_from(&path);
        for (branch, label) in branches(option).iter().zip(numbered(&labels(story, option))) {
            if branch.arguments.is_none() {
                self.add(branch.option, life, format!("{path}/{label}"), &slots);
            }
        }
        self.slots[id] = slots;
        self.by_path.insert((life, path), id);
    }

    pub fn path(&self, id: OptionId) -> &str {
        &self.paths[id]
    }

    pub fn slots(&self, id: OptionId) -> &[Slot] {
        &self.slots[id]
    }

    /// The option with a path, among the operators, the verbs and one character's own life.
    pub fn find(&self, who: CharacterId, path: &str) -> Option<OptionId> {
        let life = if path.starts_with(LIFE) { Some(self.story.characters[who].mind?) } else { None };
        self.by_path.get(&(life, path.to_owned())).copied()
    }

    /// The same, unless the option that had this name is now elsewhere, and another has taken its path.
    pub fn find_again(&self, who: CharacterId, path: &str, name: Option<&String>) -> Option<OptionId> {
        let has_the_name = |option: &OptionSpec| option.name_in_saves() == name;
        self.find(who, path).filter(|&id| {
            has_the_name(&self.story.options[id]) || name.is_none() || !self.story.options.iter().any(has_the_name)
        })
    }
}

/// What a writer would call the option with a path.
pub fn in_words(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path).trim_start_matches("#verb ")
}

pub fn branches(option: &OptionSpec) -> &[Branch] {
    match &option.body {
        Body::Reasoner(_, branches) => branches,
        Body::Leaf(_) => &[],
    }
}

/// The label of each of an option's branches. Several may be the same.
pub fn labels(story: &Story, option: &OptionSpec) -> Vec<String> {
    let with_arguments = |branch: &Branch| {
        let parameters = &story.options[branch.option].parameters;
        let arguments = branch.arguments.iter().flatten().zip(parameters);
        let words = arguments.filter_map(|(argument, parameter)| constant(story, argument, parameter.of_type));
        words.fold(label(story, branch.option), |label, word| format!("{label} {word}"))
    };
    branches(option).iter().map(with_arguments).collect()
}

/// A label for each turn of the conversation that an option talks through, or None if it does something else. A line
/// that is written in place is known by its text.
pub fn turns(story: &Story, option: &OptionSpec, bindings: &Bindings) -> Option<Vec<String>> {
    let value = match &option.body {
        Body::Leaf(Leaf::Talk { conversation: Expr::Constant(value), .. }) => *value,
        Body::Leaf(Leaf::Talk { conversation: Expr::Local(slot), .. }) => *bindings.get(*slot)?,
        _ => return None,
    };
    let conversation = &story.conversations[value.id_within(story.conversations.len())?];
    let label = |line: &Line| line.unnamed_key.as_ref().unwrap_or(&line.id).clone();
    Some(conversation.turns.iter().map(|&line| label(&story.lines[line])).collect())
}

/// Labels, with each repeat numbered.
pub fn numbered(labels: &[String]) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    let mut numbered = Vec::new();
    for label in labels {
        let count = counts.entry(label).or_default();
        *count += 1;
        numbered.push(if *count == 1 { label.clone() } else { format!("{label}#{count}") });
    }
    numbered
}

fn label(story: &Story, id: OptionId) -> String {
    let option = &story.options[id];
    match (&option.id, branches(option).first()) {
        (Some(name), _) => name.clone(),
        (None, Some(first)) => format!("{} {}", body(story, option), label(story, first.option)),
        (None, None) => body(story, option),
    }
}

/// What sort of thing an option does and, for a leaf, to what.
pub fn body(story: &Story, option: &OptionSpec) -> String {
    let entity = Type::Entity(callboard_model::Kind::ENTITY);
    let (verb, object) = match &option.body {
        Body::Reasoner(Reasoner::Sequence, _) => ("steps", None),
        Body::Reasoner(Reasoner::Parallel { .. }, _) => ("parallel", None),
        Body::Reasoner(..) => ("choose", None),
        Body::Leaf(Leaf::Say { line, .. }) => ("say", constant(story, line, Type::Line)),
        Body::Leaf(Leaf::Talk { conversation, .. }) => ("talk", constant(story, conversation, Type::Conversation)),
        Body::Leaf(Leaf::Go { target, .. }) => ("go", constant(story, target, entity)),
        Body::Leaf(Leaf::Perform(action)) => ("do", Some(story.actions[*action].id.as_str())),
        Body::Leaf(Leaf::Effects(effects)) => ("then", first_thing_set(story, effects)),
        Body::Leaf(Leaf::Gossip { .. }) => ("gossip", None),
        Body::Leaf(Leaf::Wait(_)) => ("wait", None),
        Body::Leaf(Leaf::WaitUntil(_)) => ("wait_until", None),
        Body::Leaf(_) => ("stand", None),
    };
    object.map_or_else(|| verb.to_owned(), |object| format!("{verb} {object}"))
}

/// The name that an expression is, if it is only a name.
fn constant<'a>(story: &'a Story, expr: &Expr, of_type: Type) -> Option<&'a str> {
    let Expr::Constant(value) = *expr else { return None };
    name_of(story, value, of_type)
}

/// The id of the entity, line, fact, conversation or node that a value is.
pub fn name_of(story: &Story, value: Value, of_type: Type) -> Option<&str> {
    Some(match of_type {
        Type::Entity(_) => &story.entities[value.id_within::<EntityId>(story.entities.len())?].id,
        Type::Line => &story.lines[value.id_within::<LineId>(story.lines.len())?].id,
        Type::Fact => &story.facts[value.id_within::<FactId>(story.facts.len())?].id,
        Type::Conversation => &story.conversations[value.id_within::<ConversationId>(story.conversations.len())?].id,
        Type::Node => &story.yarn.nodes[value.id_within::<NodeId>(story.yarn.nodes.len())?].id,
        _ => return None,
    })
}

fn first_thing_set<'a>(story: &'a Story, effects: &Expr) -> Option<&'a str> {
    let mut first = None;
    effects.walk(&mut |part| {
        let Expr::Effect(effect) = part else { return };
        first = first.or(match effect.change {
            Change::SetVariable(variable) => Some(story.variables[variable].id.as_str()),
            Change::SetProperty(property) => Some(story.properties[property].id.as_str()),
            _ => None,
        });
    });
    first
}
