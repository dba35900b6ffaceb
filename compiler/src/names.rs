//! What every name in a story refers to.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{
    ActionId, ConversationId, EntityId, FactId, Id, KindId, LineId, NodeId, OptionId, Parameter, PointId, PropertyId,
    RoleId, SignalId, Type, VariableId,
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::{Blame, Report, Span};
use crate::note::Note;
use crate::read::{Node, Text, hint_to_include};

/// The names of one sort. Each one's id is its position, and it carries what scripts need to know of it.
#[derive(Debug)]
pub struct Symbols<I, T = ()> {
    /// The sort, as in "plot point".
    what: &'static str,
    /// The sections in which the standard library may have one that the story lacks.
    sections: &'static [&'static str],
    entries: IndexMap<String, T, FxBuildHasher>,
    /// Where each is written, by position. The compiler's own are written nowhere.
    spans: Vec<Option<Span>>,
    /// Whether each has been looked up, by position.
    mentioned: Vec<Cell<bool>>,
    id: std::marker::PhantomData<I>,
}

impl<I: Id, T> Symbols<I, T> {
    pub fn new(what: &'static str) -> Self {
        Self::of_sections(what, &[])
    }

    fn of_sections(what: &'static str, sections: &'static [&'static str]) -> Self {
        Self {
            what,
            sections,
            entries: IndexMap::default(),
            spans: Vec::new(),
            mentioned: Vec::new(),
            id: std::marker::PhantomData,
        }
    }

    /// Adds a name that the compiler itself provides. A name that is already taken is added under an altered spelling,
    /// because ids are positions and the passes expect one for every definition.
    pub fn provide(&mut self, name: &str, about: T) -> I {
        let mut key = name.to_owned();
        while self.entries.contains_key(&key) {
            key = format!("{key} {}", self.entries.len());
        }
        self.spans.push(None);
        self.mentioned.push(Cell::new(false));
        I::from_index(self.entries.insert_full(key, about).0)
    }

    /// Adds a name that a writer chose, and reports it if it is taken or if scripts could not use it.
    pub fn declare(&mut self, name: &Text, about: T, report: &Report) -> I {
        crate::read::check_name(name, report);
        if self.entries.contains_key(&name.value) {
            report.error(name.span, format!("another {} is already called `{}`", self.what, name.value));
        }
        let id = self.provide(&name.value, about);
        self.place(id, name.span);
        id
    }

    /// Notes where a name that was added with [`Self::provide`] is written.
    pub fn place(&mut self, id: I, span: Span) {
        self.spans[id.index()] = Some(span);
    }

    /// Where a name is defined, unless it is the compiler's own.
    pub fn place_of(&self, id: I) -> Option<Span> {
        *self.spans.get(id.index())?
    }

    pub fn get(&self, name: &str) -> Option<I> {
        let index = self.entries.get_index_of(name)?;
        self.mentioned[index].set(true);
        Some(I::from_index(index))
    }

    /// Looks up a name that is written at `span`, and notes that use of it for the index.
    pub fn get_at(&self, name: &str, span: Span, report: &Report) -> Option<I> {
        let id = self.get(name)?;
        match self.place_of(id) {
            Some(defined) => report.note_use(span, defined),
            None => report.note(span, || Note::BuiltIn { sort: self.what, name: name.to_owned() }),
        }
        Some(id)
    }

    /// The same for a name that has its place with it.
    pub fn get_written(&self, name: &Text, report: &Report) -> Option<I> {
        self.get_at(&name.value, name.span, report)
    }

    /// Whether any part of the story that has been compiled so far has named it.
    pub fn is_mentioned(&self, id: I) -> bool {
        self.mentioned.get(id.index()).is_some_and(Cell::get)
    }

    /// Looks a name up, reporting one that is not there.
    pub fn find(&self, name: &Text, report: &Report) -> Option<I> {
        let id = self.get_written(name, report);
        if id.is_none() {
            report.unknown_with(name.span, self.what, &name.value, self.names(), self.hint_to_include(&name.value));
        }
        id
    }

    pub fn hint_to_include(&self, name: &str) -> Option<String> {
        hint_to_include(self.sections, name)
    }

    pub fn read(&self, node: &Node, report: &Report) -> Option<I> {
        self.find(node.text(report)?, report)
    }

    pub fn read_all(&self, nodes: &[Node], report: &Report) -> Vec<I> {
        nodes.iter().filter_map(|node| self.read(node, report)).collect()
    }

    pub fn name(&self, id: I) -> &str {
        self.entries.get_index(id.index()).map_or("", |(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &str, &T)> {
        self.entries.iter().enumerate().map(|(index, (name, about))| (I::from_index(index), name.as_str(), about))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

impl<I: Id, T> std::ops::Index<I> for Symbols<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> std::ops::IndexMut<I> for Symbols<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.index()]
    }
}

/// Every name in a story.
#[derive(Debug)]
pub struct Names {
    /// Each with its parent.
    pub kinds: Symbols<KindId, Option<KindId>>,
    pub entities: Symbols<EntityId, KindId>,
    /// The first player, which scripts call `player`.
    pub player: Option<EntityId>,
    /// Each with its type and the kinds that declare it.
    pub properties: Symbols<PropertyId, (Type, Vec<KindId>)>,
    pub variables: Symbols<VariableId, Type>,
    /// Where each of Yarn's is declared. They are written out wherever they are read, and so have no ids.
    pub smart_variables: BTreeMap<String, Span>,
    pub signals: Symbols<SignalId>,
    pub facts: Symbols<FactId>,
    pub lines: Symbols<LineId>,
    pub conversations: Symbols<ConversationId>,
    /// Yarn's, each with the variable that counts its visits.
    pub nodes: Symbols<NodeId, VariableId>,
    pub actions: Symbols<ActionId>,
    /// The actions, in the same order, and then the operators.
    pub operators: Symbols<OptionId, Vec<Parameter>>,
    /// Those that a story has defined in place of the standard library's, each with the error if it does not fit.
    pub replacements: BTreeMap<OptionId, Blame>,
    /// No script can name these, but writers try.
    pub verbs: BTreeSet<String>,
    pub roles: Symbols<RoleId, RoleName>,
    pub points: Symbols<PointId>,
}

#[derive(Clone, Copy, Debug)]
pub struct RoleName {
    pub kind: KindId,
    pub secret: bool,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            kinds: Symbols::of_sections("kind", &["kinds"]),
            entities: Symbols::new("character, room, door or thing"),
            player: None,
            properties: Symbols::new("property"),
            variables: Symbols::new("variable"),
            smart_variables: BTreeMap::new(),
            signals: Symbols::new("signal"),
            facts: Symbols::new("fact"),
            lines: Symbols::of_sections("line", &["lines"]),
            conversations: Symbols::of_sections("conversation", &["conversations"]),
            nodes: Symbols::new("node"),
            actions: Symbols::of_sections("action", &["actions"]),
            operators: Symbols::of_sections("operator or action", &["actions", "operators"]),
            replacements: BTreeMap::new(),
            verbs: BTreeSet::new(),
            roles: Symbols::new("role"),
            points: Symbols::new("plot point"),
        }
    }
}

impl Names {
    /// A kind, then its parent, and so on.
    pub fn lineage(&self, kind: KindId) -> impl Iterator<Item = KindId> {
        std::iter::successors(Some(kind), |&kind| self.kinds[kind])
    }

    pub fn kind_is(&self, kind: KindId, ancestor: KindId) -> bool {
        self.lineage(kind).any(|kind| kind == ancestor)
    }

    pub fn members(&self, kind: KindId) -> impl Iterator<Item = EntityId> {
        self.entities.iter().filter(move |&(.., &own)| self.kind_is(own, kind)).map(|(id, ..)| id)
    }

    /// Whether one entity could be of both kinds.
    pub fn kinds_overlap(&self, one: KindId, other: KindId) -> bool {
        self.kind_is(one, other) || self.kind_is(other, one)
    }

    /// Whether a value of one type can stand where the other is wanted.
    pub fn fits(&self, found: Type, wanted: Type) -> bool {
        match (found, wanted) {
            (Type::Entity(found), Type::Entity(wanted)) => self.kinds_overlap(found, wanted),
            _ => found == wanted,
        }
    }

    /// The type that a parameter's declaration names: a kind, or one of a few words.
    pub fn read_type(&self, node: &Node, report: &Report) -> Option<Type> {
        const WORDS: [(&str, Type); 5] = [
            ("number", Type::Number),
            ("truth", Type::Truth),
            ("line", Type::Line),
            ("fact", Type::Fact),
            ("conversation", Type::Conversation),
        ];
        let name = node.text(report)?;
        let word = WORDS.iter().find(|(word, _)| *word == name.value).map(|&(_, of_type)| of_type);
        let found = word.or_else(|| self.kinds.get_written(name, report).map(Type::Entity));
        // This word is newer than the first release, so a story's kind of that name comes first.
        let found = found.or((name.value == "yarn_node").then_some(Type::Node));
        if found.is_none() {
            let known = self.kinds.names().chain(WORDS.map(|(word, _)| word));
            report.unknown_with(name.span, "kind or type", &name.value, known, self.kinds.hint_to_include(&name.value));
        }
        found
    }

    /// Looks up an operator or an action, reporting one that is not there.
    pub fn find_operator(&self, name: &str, span: Span, report: &Report) -> Option<OptionId> {
        let operator = self.operators.get_at(name, span, report);
        if operator.is_none() {
            let hint = self.hint_if_verb(name).or_else(|| self.operators.hint_to_include(name));
            report.unknown_with(span, self.operators.what, name, self.operators.names(), hint);
        }
        operator
    }

    /// A hint for a verb that is named where an action or an operator is wanted.
    pub fn hint_if_verb(&self, name: &str) -> Option<String> {
        self.verbs.contains(name).then(|| format!("`{name}` is a verb, not an action: name what its steps do"))
    }

    /// A type in the writer's words, with its article.
    pub fn describe(&self, of_type: Type) -> String {
        let noun = match of_type {
            Type::Nothing => return "nothing".into(),
            Type::Truth => return "true or false".into(),
            Type::Text => return "text".into(),
            Type::Entity(kind) => self.kinds.name(kind),
            Type::Number => "number",
            Type::Action => "action",
            Type::Conversation => "conversation",
            Type::Fact => "fact",
            Type::Kind => "kind",
            Type::Line => "line",
            Type::Node => "node",
            Type::Operator => "operator",
            Type::Point => "plot point",
            Type::Signal => "signal",
        };
        format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }
}
