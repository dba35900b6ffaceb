//! Checking every id, table and number in a value, wherever it lies.
//!
//! This is a serializer that writes nothing. Serde shows it each field that a save holds, so a new field of an id, a
//! table, a float or a position is checked without a line being added here.

use callboard_model::Story;
use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize, Serializer};

use crate::save::Forgery;

/// How far off the map a position may be, in metres. A host can track a body to half this.
const OFF_THE_MAP: f64 = 2e6;

/// Every id must be one of the story's, every table must have a row for each id, and every float must be finite.
pub fn check(story: &Story, value: &impl Serialize) -> Result<(), Forgery> {
    value.serialize(Checker { story, rows: None, largest: f64::MAX }).map_err(|_| Forgery("ids and numbers"))
}

/// How many ids of a type the story has. An id that is missing here refuses every save that holds one.
fn rows(story: &Story, id: &str) -> usize {
    match id {
        "ActionId" => story.actions.len(),
        "CellId" => story.map.cells.len(),
        "CharacterId" => story.characters.len(),
        "ChoiceId" => story.yarn.choices.len(),
        "ConversationId" => story.conversations.len(),
        "DirectionId" => story.directions.len(),
        "EmotionId" => story.repertoire.emotions.len(),
        "EntityId" => story.entities.len(),
        "FactId" => story.facts.len(),
        "GestureId" => story.repertoire.gestures.len(),
        "InstructionId" => story.yarn.instructions.len(),
        "KindId" => story.kinds.len(),
        "LineId" => story.lines.len(),
        "MemoryId" => story.memories,
        "NodeId" => story.yarn.nodes.len(),
        "OptionId" => story.options.len(),
        "PaceId" => story.repertoire.paces.len(),
        "PointId" => story.plot.len(),
        "PropertyId" => story.properties.len(),
        "RoleId" => story.roles.len(),
        "RoomId" => story.map.areas.len(),
        "SceneryId" => story.language.scenery.len(),
        "SignalId" => story.signals.len(),
        "StyleId" => story.styles.len(),
        "TerrainId" => story.map.terrains.len(),
        "TextId" => story.texts.len(),
        "VariableId" => story.variables.len(),
        "VerbId" => story.language.verbs.len(),
        "WordId" => story.language.words.len(),
        "ZoneId" => story.zones.len(),
        _ => 0,
    }
}

#[derive(Clone, Copy)]
struct Checker<'a> {
    story: &'a Story,
    /// Directly inside an id, or a table that is indexed by one: how many such ids there are.
    rows: Option<usize>,
    /// The largest that a float may be here.
    largest: f64,
}

fn require(is_sound: bool) -> Result<(), Error> {
    if is_sound { Ok(()) } else { Err(Error::custom("out of range")) }
}

/// Methods for what holds nothing to check, each with what it gives.
macro_rules! passing {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self $(, _: $argument)*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

/// Methods that begin something with parts, and leave the parts to be checked one by one.
macro_rules! entering {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self $(, _: $argument)*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

impl Serializer for Checker<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    /// An id and a table that it indexes both go by the id's name.
    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, name: &'static str, inner: &T) -> Result<(), Error> {
        inner.serialize(Self { rows: name.ends_with("Id").then(|| rows(self.story, name)), ..self })
    }

    /// An id is one more than its index.
    fn serialize_u32(self, number: u32) -> Result<(), Error> {
        require(self.rows.is_none_or(|rows| number as usize <= rows))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        require(self.rows.is_none() || length == self.rows)?;
        Ok(Self { rows: None, ..self })
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self, Error> {
        let map = &self.story.map;
        let furthest = || OFF_THE_MAP + map.width.max(map.height) as f64 * map.cell_size;
        Ok(if name == "Vector" { Self { largest: furthest(), ..self } } else { self })
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        require(number.abs() <= self.largest)
    }

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        self.serialize_f64(number.into())
    }

    fn serialize_some<T: ?Sized + Serialize>(self, inner: &T) -> Result<(), Error> {
        inner.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        inner: &T,
    ) -> Result<(), Error> {
        inner.serialize(self)
    }

    passing! {
        serialize_bool(bool);
        serialize_i8(i8);
        serialize_i16(i16);
        serialize_i32(i32);
        serialize_i64(i64);
        serialize_u8(u8);
        serialize_u16(u16);
        serialize_u64(u64);
        serialize_char(char);
        serialize_str(&str);
        serialize_bytes(&[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    entering! {
        serialize_tuple(usize);
        serialize_tuple_struct(&'static str, usize);
        serialize_tuple_variant(&'static str, u32, &'static str, usize);
        serialize_map(Option<usize>);
        serialize_struct_variant(&'static str, u32, &'static str, usize);
    }
}

/// Serde's traits for things with parts, each with its methods that take a part.
macro_rules! checking_parts {
    ($($compound:ident { $($method:ident($($key:ty)?)),* })*) => {$(
        impl ser::$compound for Checker<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, $(_: $key,)? part: &T) -> Result<(), Error> {
                part.serialize(*self)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

checking_parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
