//! Characters, rooms, doors and things: what they are called, and where they start.

use std::collections::{BTreeMap, BTreeSet};

use callboard_model::{
    CellId, Entity, EntityId, EntityOrder, Id, Kind, KindId, NO_TEXT, Phrasebook, Pronouns, Start, Table,
};

use super::{graph, zones};
use crate::diagnostic::Span;
use crate::map::{BuiltMap, middle_of};
use crate::read::{Entry, Fields, Node, Outline, Section, Shape, Text};
use crate::script::{Scope, Scripts};
use crate::translation::{NotedName, Original, Usage};

const PRONOUNS: [(&str, Pronouns); 5] = [
    ("she", Pronouns::She),
    ("he", Pronouns::He),
    ("they", Pronouns::They),
    ("it", Pronouns::It),
    ("you", Pronouns::You),
];

pub fn build(
    outline: &Outline,
    built: &BuiltMap,
    scripts: &Scripts<'_>,
    phrases: &Phrasebook,
    original_phrases: &Phrasebook,
) -> Table<EntityId, Entity> {
    let mut builder = Builder {
        outline,
        built,
        scripts,
        phrases,
        original_phrases,
        entities: Table::default(),
        beside: Vec::new(),
        starters: BTreeMap::new(),
    };
    builder.read_all(&outline.characters, "characters", "a character");
    builder.read_all(&outline.rooms, "rooms", "a room");
    builder.read_all(&outline.doors, "doors", "a door");
    built.unnamed_doors.iter().for_each(|cells| builder.add_unnamed_door(cells));
    builder.read_all(&outline.things, "things", "a thing");
    builder.read_all(&outline.zones, "zones", "a zone");
    builder.place_beside_others();
    builder.check_holders();
    builder.entities
}

struct Builder<'a> {
    outline: &'a Outline,
    built: &'a BuiltMap,
    scripts: &'a Scripts<'a>,
    phrases: &'a Phrasebook,
    /// The same before any translation.
    original_phrases: &'a Phrasebook,
    entities: Table<EntityId, Entity>,
    /// Entities that start where another does.
    beside: Vec<(EntityId, EntityId, Span)>,
    /// How many entities start on each cell.
    starters: BTreeMap<CellId, usize>,
}

impl Builder<'_> {
    fn read_all(&mut self, section: &Section, section_name: &str, what: &'static str) {
        for entry in section.iter() {
            let mut entity = self.read(entry, what);
            self.translate(&mut entity, entry, section_name);
            self.add(entity);
        }
    }

    /// Translates its name, and the other words that can be typed for it.
    fn translate(&self, entity: &mut Entity, entry: &Entry, section_name: &str) {
        let translator = self.scripts.translator;
        let original = |field: &str, usage: Usage, words: &str| match entry.value.peek_items(field).first() {
            Some(written) => translator.original(usage, &Text { value: words.to_owned(), span: text_span(written) }),
            None => Original::new(format!("{section_name}.{}.{field}", entity.id), usage, words, entry.key.span),
        };
        let words = translator.typed(original("words", Usage::TypedWords, &entity.words.join(", ")));
        let name = translator.name(original("name", Usage::Name, &entity.name));
        if let Some(words) = words {
            entity.words = words.into_iter().map(|word| word.value).collect();
        }
        name.into_iter().for_each(|name| rename(entity, name));
    }

    fn add(&mut self, entity: Entity) {
        if let Start::At(cell) = entity.starts {
            *self.starters.entry(cell).or_default() += 1;
        }
        self.entities.push(entity);
    }

    fn read(&mut self, entry: &Entry, what: &'static str) -> Entity {
        let Scripts { names, report, .. } = self.scripts;
        let (id, kind) = (&entry.key.value, names.entities[EntityId::new(self.entities.len())]);
        let is_character = names.kind_is(kind, Kind::CHARACTER);
        let mut fields = Fields::of(&entry.value, what, report);
        fields.allow(&["like", "set", "scenery"]);
        fields.allow(if is_character { &["player", "hosted", "mind", "schedule", "knows"] } else { &[] });
        fields.allow(if names.kind_is(kind, Kind::ZONE) { &zones::FIELDS } else { &[] });
        let plain_name = self.original_phrases.name_from_id(id, is_character);
        let name = fields.text("name").map_or(plain_name, |name| name.value.clone());
        let plural = fields.get("plural").and_then(|plural| plural.truth(report));
        let usual = if is_character || plural == Some(true) { Pronouns::They } else { Pronouns::It };
        let pronouns = fields.one_of("pronouns", &PRONOUNS).unwrap_or(usual);
        let marks = self.built.marks.get(id).map_or(&[][..], Vec::as_slice);
        let is_fixture = names.kind_is(kind, Kind::DOOR) || (names.kind_is(kind, Kind::THING) && marks.len() > 1);
        let can_move = is_character || (names.kind_is(kind, Kind::THING) && !is_fixture);
        let pool = if can_move { fields.text("pool") } else { None };
        Entity {
            id: id.clone(),
            origin: report.origin(entry.key.span),
            is_plural: plural.unwrap_or_else(|| self.original_phrases.seems_plural(&name, pronouns, is_character)),
            original_name: name.clone(),
            name,
            features: Vec::new(),
            words: fields.texts("words").into_iter().map(|word| word.value.to_lowercase()).collect(),
            pronouns,
            kind,
            description: self.scripts.template(fields.get("description"), &Scope::of_me(kind)).unwrap_or(NO_TEXT),
            starts: self.start(entry, &mut fields, kind, marks).unwrap_or(Start::Offstage),
            pool: pool.map(|pool| pool.value.clone()),
            footprint: if is_fixture { marks.to_vec() } else { Vec::new() },
            shows: names.facts.read_all(fields.items("shows"), report),
            reveals: names.facts.read_all(fields.items("reveals"), report),
        }
    }

    fn start(&mut self, entry: &Entry, fields: &mut Fields<'_>, kind: KindId, marks: &[CellId]) -> Option<Start> {
        let Scripts { names, report, .. } = self.scripts;
        let spots = |room: &str| Some(&self.built.map.areas.get(self.outline.rooms.position(room)?)?.spots);
        let drawn = marks.get(marks.len() / 2).copied().map(Start::At);
        if names.kind_is(kind, Kind::ROOM) {
            return spots(&entry.key.value)?.first().copied().map(Start::At);
        }
        if names.kind_is(kind, Kind::DOOR) {
            return drawn;
        }
        if names.kind_is(kind, Kind::ZONE) {
            let corners = zones::corners(entry.value.peek("corners")?, report);
            return self.built.map.cell_at(middle_of(corners.into_iter())).map(Start::At);
        }
        let (starts, held_by) = (fields.text("starts"), fields.get("held_by"));
        if let Some(holder) = held_by {
            return names.entities.read(holder, report).map(Start::HeldBy);
        }
        let Some(place) = starts else {
            if drawn.is_none() && entry.value.peek("pool").is_none() && !self.built.map.cells.is_empty() {
                let hint = "give it `starts` (a room, or \"offstage\"), or put it on the plan";
                report.error_with(entry.key.span, format!("nothing says where `{}` starts", entry.key.value), hint);
            }
            return drawn;
        };
        if let Some(spots) = spots(&place.value).or_else(|| self.built.places.get(&place.value)) {
            self.outline.rooms.get_written(place, report);
            // Each newcomer to a room takes its next spot.
            let taken: usize = BTreeSet::from_iter(spots).into_iter().filter_map(|spot| self.starters.get(spot)).sum();
            return spots.get(taken % spots.len().max(1)).copied().map(Start::At);
        }
        if place.value != "offstage" {
            let other = names.entities.find(place, report)?;
            self.beside.push((EntityId::new(self.entities.len()), other, place.span));
        }
        None
    }

    fn place_beside_others(&mut self) {
        let waiting: BTreeSet<_> = self.beside.iter().map(|&(entity, ..)| entity).collect();
        for &(entity, other, span) in &self.beside {
            let is_placed = !waiting.contains(&other);
            match self.entities[other].starts {
                start @ Start::At(_) if is_placed => self.entities[entity].starts = start,
                _ => self
                    .scripts
                    .report
                    .error(span, "this must be a room, or something with a place of its own on the map"),
            }
        }
    }

    fn check_holders(&self) {
        let entity = |index: usize| &self.entities[EntityId::new(index)];
        let holder = |index| if let Start::HeldBy(it) = entity(index).starts { vec![it.index()] } else { Vec::new() };
        for cycle in graph::order(self.entities.len(), holder).cycles {
            let id = &entity(cycle[0]).id;
            let written = self.outline.characters.get(id).or(self.outline.things.get(id));
            let span = written.and_then(|entry| entry.value.peek("held_by")).map_or(self.outline.span, |it| it.span);
            let path = graph::path(&cycle, |index| Some(&entity(index).id));
            self.scripts.report.error(span, format!("nothing can hold itself: {path}"));
        }
    }

    /// A door without a name is called after the less connected of its rooms: "the ROOM door".
    fn add_unnamed_door(&mut self, cells: &[CellId]) {
        let id = EntityId::new(self.entities.len());
        let rooms =
            self.built.map.areas.entries().filter(|(_, area)| area.exits.iter().any(|exit| exit.door == Some(id)));
        let order = EntityOrder::new(self.outline.characters.len(), self.outline.rooms.len());
        let room = rooms.min_by_key(|(_, area)| area.exits.len()).map(|(room, _)| &self.entities[order.room(room)]);
        let original_name = self.original_phrases.name_of_door(room.map(|room| room.original_name.as_str()));
        let name = self.phrases.name_of_door(room.map(|room| room.name.as_str()));
        let translator = self.scripts.translator;
        let noted = NotedName::read(&name, &translator.grammar).ok().filter(|_| translator.is_active());
        let mut door = Entity {
            id: self.scripts.names.entities.name(id).to_owned(),
            origin: room.map(|room| room.origin.clone()).unwrap_or_default(),
            name,
            original_name,
            features: Vec::new(),
            words: Vec::new(),
            pronouns: Pronouns::It,
            is_plural: false,
            kind: Kind::DOOR,
            description: NO_TEXT,
            starts: Start::At(cells[0]),
            pool: None,
            footprint: cells.to_vec(),
            shows: Vec::new(),
            reveals: Vec::new(),
        };
        noted.into_iter().for_each(|name| rename(&mut door, name));
        self.add(door);
    }
}

fn rename(entity: &mut Entity, noted: NotedName) {
    entity.is_plural = noted.is_plural().unwrap_or(entity.is_plural);
    // A player can type a name in any form in which it is shown.
    let forms = noted.features.iter().filter_map(|feature| feature.form.as_deref()).map(str::to_lowercase);
    entity.words.extend(forms.chain(noted.typed));
    (entity.name, entity.features) = (noted.name, noted.features);
}

fn text_span(node: &Node) -> Span {
    if let Shape::Text(text) = &node.shape { text.span } else { node.span }
}
