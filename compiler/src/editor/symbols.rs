//! Every name in a story, with each place that defines it or refers to it.

use std::collections::BTreeMap;

use callboard_model::{Id, Kind, Language, Property, Story, Type, Yarn, spaced, spell_out};

use crate::diagnostic::{NameUses, Span};
use crate::index::{defined_names, name_within};
use crate::names::{Names, Symbols};
use crate::note::{Mention, Note};
use crate::read::{Outline, Section};
use crate::script::{ANY, CONSTANTS, built_in_names, signature_of};
use crate::span::SourceFile;

/// The sections whose definitions are entities, and `roles`, whose definitions stand for one.
const ENTITIES: [&str; 6] = ["characters", "rooms", "doors", "things", "zones", "roles"];
/// The verbs that the engine looks for by name.
const KNOWN_VERBS: [&str; 6] =
    [Language::ORDER, Language::GO, Language::FOLLOW, Language::EXAMINE, Language::LOOK, Yarn::TALK_TO];

/// A name of the story's, the standard library's or the engine's.
#[derive(Clone, Debug, Default)]
pub struct Symbol {
    pub name: String,
    /// The section that holds it, such as `rooms`; or else `properties`, `functions` or Yarn's `nodes`.
    pub section: &'static str,
    /// Empty for the engine's own. A property, a signal or a function can have several.
    pub definitions: Vec<Span>,
    /// In the order of the files.
    pub uses: Vec<(Span, Mention)>,
    /// The engine gives this name a meaning, whoever defines it.
    pub is_built_in: bool,
    /// The story has defined it in place of the standard library's.
    pub is_a_replacement: bool,
    /// Those of a function or an operator, as far as the compiler lists them.
    pub parameters: Vec<Parameter>,
    pub implied: Option<Implied>,
}

impl Symbol {
    /// Whether it is written with arguments in brackets.
    pub fn is_callable(&self) -> bool {
        matches!(self.section, "functions" | "operators" | "actions")
    }

    /// Whether it is written after a dot.
    pub fn is_property(&self) -> bool {
        matches!(self.section, "properties" | "drives")
    }

    /// Whether it is an entity, or a role that stands for one.
    pub fn is_entity(&self) -> bool {
        ENTITIES.contains(&self.section)
    }

    /// Whether a script can have it as a value. None can name a verb or a rule, for instance.
    pub fn is_for_scripts(&self) -> bool {
        CONSTANTS.into_iter().chain([ANY]).any(|of_type| sections_of(of_type).contains(&self.section))
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    /// Empty for a built-in function's.
    pub name: String,
    /// The sections whose names it takes.
    pub sections: &'static [&'static str],
}

/// Words that come from a definition's name, and so must be written out if it is to have another.
#[derive(Clone, Debug)]
pub enum Implied {
    /// A field that was left out, such as an entity's `name`, and the text that it then has.
    Field(&'static str, String),
    /// What a player can type for an entity, and the place of the `words` that lack it.
    Word(String, Span),
    /// What a player can type for any member of a kind.
    Noun(String),
}

/// What the compiler has made of a story.
pub struct Sources<'a> {
    pub outline: &'a Outline,
    pub names: &'a Names,
    pub story: &'a Story,
    pub files: &'a [SourceFile],
}

/// In the order of their sections and names.
pub fn all(sources: &Sources<'_>, uses: &NameUses, notes: &[(Span, Note)]) -> Vec<Symbol> {
    let mut mentions: BTreeMap<_, _> = uses.iter().map(|&pair| (pair, Mention::Name)).collect();
    let mut built_in = BTreeMap::<_, Vec<Span>>::new();
    for (used, note) in notes {
        match note {
            Note::Mentions { defined, how } => _ = mentions.insert((*defined, *used), *how),
            Note::BuiltIn { sort: "kind", name } => built_in.entry(("kinds", name.as_str())).or_default().push(*used),
            Note::BuiltIn { sort: "property", name } => built_in.entry(("properties", name)).or_default().push(*used),
            _ => {}
        }
    }
    let symbol = |((section, name), places): ((&'static str, String), Vec<Span>)| {
        let narrow = |span| name_within(span, &name, section, sources.files);
        let definitions: Vec<_> = places.iter().map(|&span| narrow(span)).collect();
        let mentions_of = |&place| mentions.range((place, Span::default())..).take_while(move |(it, _)| it.0 == place);
        let uses = places.iter().flat_map(mentions_of).map(|(&(_, used), &how)| (narrow(used), how));
        let as_built_in = built_in.get(&(section, name.as_str())).into_iter().flatten();
        let uses = uses.chain(as_built_in.map(|&used| (narrow(used), Mention::Name)));
        let uses: BTreeMap<_, _> = uses.filter(|(used, _)| !definitions.contains(used)).collect();
        Symbol {
            is_built_in: definitions.is_empty() || is_known_to_engine(section, &name),
            is_a_replacement: sources.section(section).is_some_and(|section| section.replaced(&name).is_some()),
            parameters: sources.parameters(section, &name),
            implied: sources.implied(section, &name),
            uses: uses.into_iter().collect(),
            definitions,
            name,
            section,
        }
    };
    sources.definitions().into_iter().map(symbol).collect()
}

fn is_known_to_engine(section: &str, name: &str) -> bool {
    match section {
        "kinds" => Kind::BUILT_IN.contains(&name),
        "properties" | "drives" => Property::BUILT_IN.iter().any(|property| property.id == name),
        "verbs" => KNOWN_VERBS.contains(&name),
        "operators" | "actions" => [Story::VISIT, Yarn::SUMMONS].contains(&name),
        _ => false,
    }
}

fn sections_of(of_type: Type) -> &'static [&'static str] {
    match of_type {
        Type::Entity(_) => &ENTITIES,
        Type::Action => &["actions"],
        Type::Conversation => &["conversations"],
        Type::Fact => &["facts"],
        Type::Kind => &["kinds"],
        Type::Line => &["lines"],
        Type::Node => &["nodes"],
        Type::Operator => &["operators", "actions"],
        Type::Point => &["plot"],
        Type::Signal => &["signals"],
        Type::Nothing | Type::Number | Type::Text | Type::Truth => &[],
    }
}

/// Each name in a table with the place that defines it, leaving out those that the compiler made up.
fn with_places<I: Id, T>(symbols: &Symbols<I, T>) -> impl Iterator<Item = (&str, Span)> {
    symbols.iter().filter_map(|(id, name, _)| Some((name, symbols.place_of(id)?)))
}

impl Sources<'_> {
    fn section(&self, name: &str) -> Option<&Section> {
        self.outline.sections().find(|(known, _)| *known == name).map(|(_, section)| section)
    }

    /// Where each name is defined, by its section and spelling.
    fn definitions(&self) -> BTreeMap<(&'static str, String), Vec<Span>> {
        let Self { outline, names, .. } = self;
        let mut definitions = BTreeMap::<_, Vec<Span>>::new();
        let mut add = |section, name: &str, span: Option<Span>| {
            // A drive is a property, which a kind may declare as well.
            let section =
                if section == "properties" && outline.drives.get(name).is_some() { "drives" } else { section };
            let places = definitions.entry((section, name.to_owned())).or_default();
            places.extend(span.filter(|span| !places.contains(span)));
        };
        defined_names(outline).into_iter().for_each(|(span, section, name)| add(section, &name, Some(span)));
        with_places(&names.nodes).for_each(|(name, span)| add("nodes", name, Some(span)));
        with_places(&names.variables).for_each(|(name, span)| add("variables", name, Some(span)));
        names.smart_variables.iter().for_each(|(name, &span)| add("variables", name, Some(span)));
        Kind::BUILT_IN.into_iter().for_each(|name| add("kinds", name, None));
        Property::BUILT_IN.iter().for_each(|property| add("properties", property.id, None));
        built_in_names().for_each(|name| add("functions", name, None));
        definitions
    }

    fn parameters(&self, section: &str, name: &str) -> Vec<Parameter> {
        let parameter = |name: &str, of_type| Parameter { name: name.to_owned(), sections: sections_of(of_type) };
        let unnamed = |types: &[Type]| types.iter().map(|&of_type| parameter("", of_type)).collect();
        match section {
            "operators" | "actions" => {
                let taken = self.names.operators.get(name).map_or(&[][..], |id| &self.names.operators[id]);
                taken.iter().map(|it| parameter(&it.id, it.of_type)).collect()
            }
            "functions" => match self.outline.function_called(name) {
                Some(function) => function.parameters.iter().map(|name| parameter(name, Type::Nothing)).collect(),
                None if matches!(name, "direct" | "direct_now") => unnamed(&[ANY, Type::Operator]),
                None => unnamed(signature_of(name).map_or(&[], |(types, _)| types)),
            },
            _ => Vec::new(),
        }
    }

    fn implied(&self, section: &str, id: &str) -> Option<Implied> {
        let Self { outline, names, story, .. } = self;
        let written = self.section(section).and_then(|section| section.get(id));
        let field = |field| written.and_then(|entry| entry.value.peek(field));
        let as_typed = spaced(id).to_lowercase();
        match section {
            "verbs" => field("words").is_none().then_some(Implied::Field("words", as_typed)),
            "paces" => {
                let pace = story.repertoire.paces.iter().find(|pace| pace.movement.id == id)?;
                field("back").is_none().then(|| Implied::Field("back", pace.back.clone()))
            }
            "kinds" => {
                let has_members = names.kinds.get(id).is_some_and(|kind| !story.kinds[kind].members.is_empty());
                let is_a_noun = outline.words.get(&as_typed).is_some_and(|word| word.value.peek("noun").is_some());
                (has_members && !is_a_noun).then_some(Implied::Noun(as_typed))
            }
            _ if section != "roles" && ENTITIES.contains(&section) => names.entities.get(id).and_then(|entity| {
                let entity = &story.entities[entity];
                if field("name").is_none() {
                    return Some(Implied::Field("name", entity.name.clone()));
                }
                let known: Vec<_> = entity.words.iter().chain([&entity.name]).flat_map(|it| spell_out(it)).collect();
                let is_typed_anyway = spell_out(&as_typed).iter().all(|word| known.contains(word));
                (!is_typed_anyway).then(|| match field("words") {
                    Some(words) => Implied::Word(as_typed, words.span),
                    None => Implied::Field("words", as_typed),
                })
            }),
            _ => None,
        }
    }
}
