//! A compiled story: immutable, with every name resolved.

use std::collections::BTreeMap;

use crate::{
    ActionId, CellId, CharacterId, Conversation, ConversationId, Direction, DirectionId, EntityId, EntityOrder, Expr,
    FactId, Kind, KindId, Language, Line, LineId, Map, Matrix, Mode, Noun, OptionId, OptionSpec, Origin, Phrase,
    Phrasebook, PlotPoint, PointId, Precheck, Pronouns, Property, PropertyId, Repertoire, Role, RoleId, RoomId,
    SignalId, Style, StyleId, Table, Template, TextId, Ticks, Tuning, Type, Value, VariableId, Wording, Zone, ZoneId,
};

#[derive(Clone, Debug, Default)]
pub struct Story {
    pub title: String,
    /// A hash of the text of all its files.
    pub fingerprint: u64,
    pub map: Map,
    pub kinds: Table<KindId, Kind>,
    pub properties: Table<PropertyId, Property>,
    pub containment: Option<crate::Containment>,
    /// Numbered as [`EntityOrder`] says.
    pub entities: Table<EntityId, Entity>,
    pub characters: Table<CharacterId, Character>,
    pub players: Vec<CharacterId>,
    /// Each entity's properties at the start.
    pub starting_values: Matrix<EntityId, PropertyId, Value>,
    pub variables: Table<VariableId, Variable>,
    pub signals: Table<SignalId, String>,
    pub facts: Table<FactId, Fact>,
    pub drives: Vec<Drive>,
    pub actions: Table<ActionId, Action>,
    pub rules: Vec<Rule>,
    pub texts: Table<TextId, Template>,
    /// Every text that is written out as a value. Equal words have one id, so comparing ids compares words.
    pub strings: BTreeMap<String, TextId>,
    pub lines: Table<LineId, Line>,
    pub conversations: Table<ConversationId, Conversation>,
    pub yarn: crate::Yarn,
    pub options: Table<OptionId, OptionSpec>,
    /// The options that can be called by name.
    pub operators: Vec<OptionId>,
    /// The most frames that any mind or order occupies.
    pub frames: usize,
    /// How many options have a memory.
    pub memories: usize,
    pub language: Language,
    pub phrases: Phrasebook,
    pub translation: crate::Translation,
    pub repertoire: Repertoire,
    pub staging: crate::Staging,
    pub zones: Table<ZoneId, Zone>,
    pub controls: Vec<Control>,
    pub mark_sheet: crate::MarkSheet,
    pub dis: Option<crate::DisMapping>,
    pub roles: Table<RoleId, Role>,
    pub plot: Table<PointId, PlotPoint>,
    /// Those of the plot's points whose aim is `avoid`.
    pub points_to_avoid: Vec<PointId>,
    pub directions: Table<DirectionId, Direction>,
    pub styles: Table<StyleId, Style>,
    pub player_traits: crate::PlayerTraits,
    /// For the modes that do not run on the default.
    pub tunings: Vec<(Mode, Tuning)>,
}

impl Story {
    /// The standard operator that sends a character somewhere, and keeps them there a while.
    pub const VISIT: &str = "visit";

    pub fn operator_called(&self, id: &str) -> Option<OptionId> {
        self.operators.iter().copied().find(|&operator| self.options[operator].id.as_deref() == Some(id))
    }

    /// Every effect in the story.
    pub fn effects(&self) -> Vec<&crate::Effect> {
        self.effects_with_steps(|_| true)
    }

    /// The same, but for those that are steps of the standard library's operators.
    pub fn own_effects(&self) -> Vec<&crate::Effect> {
        self.effects_with_steps(|step| !step.origin.is_standard())
    }

    fn effects_with_steps(&self, is_counted: impl Fn(&OptionSpec) -> bool) -> Vec<&crate::Effect> {
        let leaves = self.options.iter().filter(|option| is_counted(option)).filter_map(|option| match &option.body {
            crate::Body::Leaf(crate::Leaf::Effects(effects)) => Some(effects),
            _ => None,
        });
        let scripts = (leaves.chain(self.options.iter().flat_map(|it| it.begin.iter().chain(&it.finally))))
            .chain(self.actions.iter().flat_map(|action| &action.effects))
            .chain(self.rules.iter().map(|rule| &rule.effects))
            .chain(self.yarn.scripts())
            .chain(self.controls.iter().map(|control| &control.effects))
            .chain(self.directions.iter().flat_map(|it| std::iter::once(&it.effects).chain(&it.undo)))
            .chain(self.plot.iter().flat_map(|point| point.cues.iter().chain(&point.fallback)));
        scripts.flat_map(Expr::effects).collect()
    }

    /// Whether the engine changes a property, with no effect to tell it to.
    pub fn changes_by_itself(&self, property: PropertyId) -> bool {
        [Property::OPEN, Property::HESITATION].contains(&property)
            || self.drives.iter().any(|it| it.property == property)
    }

    /// Whether anything can change each property.
    pub fn changeable_properties(&self) -> Table<PropertyId, bool> {
        let mut can_change: Table<_, _> = self.properties.ids().map(|id| self.changes_by_itself(id)).collect();
        for effect in self.effects() {
            if let crate::Change::SetProperty(property) = effect.change {
                can_change[property] = true;
            }
        }
        can_change
    }

    pub fn tuning(&self, mode: Mode) -> Tuning {
        self.tunings.iter().find(|(tuned, _)| *tuned == mode).map(|&(_, tuning)| tuning).unwrap_or_default()
    }

    #[inline]
    pub fn entity_order(&self) -> EntityOrder {
        EntityOrder::new(self.characters.len(), self.map.areas.len())
    }

    #[inline]
    pub fn room_entity(&self, room: RoomId) -> EntityId {
        self.entity_order().room(room)
    }

    #[inline]
    pub fn as_room(&self, entity: EntityId) -> Option<RoomId> {
        self.entity_order().as_room(entity)
    }

    #[inline]
    pub fn as_character(&self, entity: EntityId) -> Option<CharacterId> {
        self.entity_order().as_character(entity)
    }

    /// The doors and things.
    pub fn scenery(&self) -> impl Iterator<Item = EntityId> + use<> {
        self.entity_order().all_scenery(self.entities.len(), self.zones.len())
    }

    /// Rooms, doors, zones and large things are part of the map.
    pub fn is_fixed(&self, entity: EntityId) -> bool {
        self.as_room(entity).is_some() || self.is_a(entity, Kind::ZONE) || !self.entities[entity].footprint.is_empty()
    }

    /// Whether `kind` is `ancestor` or a kind of it.
    #[inline]
    pub fn kind_is(&self, kind: KindId, ancestor: KindId) -> bool {
        self.kinds[kind].lineage.get(self.kinds[ancestor].lineage.len() - 1) == Some(&ancestor)
    }

    #[inline]
    pub fn is_a(&self, entity: EntityId, kind: KindId) -> bool {
        self.kind_is(self.entities[entity].kind, kind)
    }

    /// Whether an entity is of one of the kinds that declare a property.
    pub fn has_property(&self, entity: EntityId, property: &Property) -> bool {
        property.kinds.iter().any(|&kind| self.is_a(entity, kind))
    }

    /// The property of an entity's that has this name.
    pub fn property_of(&self, entity: EntityId, name: &str) -> Option<PropertyId> {
        self.properties.find(|property| property.id == name && self.has_property(entity, property))
    }

    #[inline]
    pub fn is_player(&self, who: CharacterId) -> bool {
        self.players.contains(&who)
    }

    pub fn entity_called(&self, id: &str) -> Option<EntityId> {
        self.entities.find(|entity| entity.id == id)
    }

    /// The author's name for an entity, as events give it.
    pub fn id_of(&self, entity: EntityId) -> String {
        self.entities[entity].id.clone()
    }

    pub fn room_id(&self, room: RoomId) -> String {
        self.id_of(self.room_entity(room))
    }

    /// Every wording of every line.
    pub fn wordings(&self) -> impl Iterator<Item = &Wording> {
        self.lines.iter().flat_map(|line| &line.wordings)
    }

    /// A phrase, in this story's words.
    pub fn word(&self, phrase: Phrase<'_>) -> String {
        self.phrases.word(phrase)
    }

    pub fn noun(&self, entity: EntityId) -> Noun<'_> {
        self.entities[entity].noun()
    }

    /// The same for an id in an event. One that the story does not have stands for itself.
    pub fn noun_called<'a>(&'a self, id: &'a str) -> Noun<'a> {
        self.entity_called(id).map_or(Noun::called(id), |entity| self.noun(entity))
    }
}

/// A character, room, door or thing.
#[derive(Clone, Debug)]
pub struct Entity {
    pub id: String,
    pub origin: Origin,
    /// As it reads in a sentence, with any article.
    pub name: String,
    /// The same before any translation.
    pub original_name: String,
    /// What a translation has noted of its name, such as its gender.
    pub features: Vec<crate::Feature>,
    /// Other words that a player may use for it.
    pub words: Vec<String>,
    pub pronouns: Pronouns,
    /// Its name takes a plural verb.
    pub is_plural: bool,
    pub kind: KindId,
    /// Read with `me` bound to the entity.
    pub description: TextId,
    pub starts: Start,
    /// The pool from which a host can bring it on.
    pub pool: Option<String>,
    /// The cells of a door, or of a thing so large that it is part of the map. Such an entity never moves.
    pub footprint: Vec<CellId>,
    /// Facts learned by seeing it.
    pub shows: Vec<FactId>,
    /// Facts learned by examining it.
    pub reveals: Vec<FactId>,
}

impl Entity {
    pub fn noun(&self) -> Noun<'_> {
        Noun { name: &self.name, pronouns: self.pronouns, is_plural: self.is_plural, features: &self.features }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// Not in the world until an effect moves it there.
    Offstage,
    At(CellId),
    HeldBy(EntityId),
}

#[derive(Clone, Debug, Default)]
pub struct Character {
    /// Keys its random streams, so that adding to the cast leaves the others' luck alone.
    pub key: u64,
    /// What it does when it has no orders. A player has none.
    pub mind: Option<OptionId>,
    /// Its body is the host's, when there is one, and its mind only stands in for them.
    pub is_hosted: bool,
    pub believes: Vec<FactId>,
    /// Entities whose starting places it knows.
    pub has_seen: Vec<EntityId>,
    /// The indexes of its drives.
    pub drives: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub id: String,
    pub of_type: Type,
    pub starts: Value,
    /// What a value from a host must satisfy, as `it`.
    pub accepts: Option<Expr>,
}

impl Variable {
    /// Whether the compiler made it, to count or remember something in Yarn. A writer's names have no `#`.
    pub fn is_hidden(&self) -> bool {
        self.id.contains('#')
    }
}

/// Something that can be believed, rightly or not.
#[derive(Clone, Debug)]
pub struct Fact {
    pub id: String,
    pub text: TextId,
    /// Whether it is so. Always, if not given.
    pub truth: Option<Expr>,
    /// The line with which a believer passes it on.
    pub gossip: Option<LineId>,
    /// The first entity that shows or reveals it.
    pub revealer: Option<EntityId>,
}

/// A property that stays between 0 and 1, and changes by itself.
#[derive(Clone, Debug)]
pub struct Drive {
    pub property: PropertyId,
    /// Its change in a minute, read with `me` bound.
    pub per_minute: Expr,
}

/// Something done to the world, which takes time. Read with `me` and its parameters bound.
#[derive(Clone, Debug)]
pub struct Action {
    pub id: String,
    /// Whether its first parameter is an entity, and so its target.
    pub targeted: bool,
    /// Must hold as it starts and as it ends.
    pub when: Option<Expr>,
    /// In seconds.
    pub lasts: Expr,
    /// What onlookers see as it starts.
    pub text: TextId,
    pub effects: Option<Expr>,
}

/// Effects that repeat. Read with `me` and `it` bound.
#[derive(Clone, Debug)]
pub struct Rule {
    pub id: String,
    pub trigger: Trigger,
    /// It applies to each entity of this kind, as `me`.
    pub each: Option<KindId>,
    pub when: Option<Expr>,
    pub precheck: Option<Precheck>,
    pub effects: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Start,
    Every(Ticks),
    /// `me` comes into the room `it`.
    Enters,
    /// `me` comes into the zone `it`.
    EntersZone,
    /// `me` joins the group of `it`.
    Joins,
    /// `me` catches sight of the character `it`.
    Notices,
    /// `me` hears the end of a line from `it`.
    Hears,
    /// `it` has tipped one of `me`'s choices, or has pushed and failed to.
    Tipped,
    Resists,
    /// `me` comes to believe a fact, from `it`.
    Learns(FactId),
    /// `me` finishes an action on `it`.
    Does(ActionId),
    Signal(SignalId),
}

/// A button on the operator's station.
#[derive(Clone, Debug)]
pub struct Control {
    pub id: String,
    pub label: String,
    pub group: String,
    pub key: Option<String>,
    /// More that a search finds it by.
    pub words: Vec<String>,
    /// What it does cannot be undone, so a station asks first.
    pub confirm: bool,
    pub effects: Expr,
}
