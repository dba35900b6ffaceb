//! Reading a method's parameters one by one, so that a mistake names its own.

use std::collections::VecDeque;

use callboard_runtime::Drama;
use serde::de::value::Error as Mistake;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::Value;

use crate::envelope::Fault;

/// The one parameter for which null is not the same as leaving it out: it means nobody.
const NULLABLE: &str = "value";

/// Parameters by name or by position, which are taken in the order of their positions.
#[derive(Debug)]
pub struct Parameters {
    given: Value,
    taken: usize,
}

impl Parameters {
    pub fn new(given: Value) -> Self {
        Self { given, taken: 0 }
    }

    /// The next parameter, unless it was left out or is null.
    fn next(&mut self, name: &str) -> Option<Value> {
        self.take(name).filter(|value| !value.is_null()).map(whole_if_it_can_be)
    }

    /// # Errors
    /// If the next parameter is not a `T`.
    pub fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Fault> {
        self.next(name).map(T::deserialize).transpose().map_err(|error| Fault::invalid(mistake_in(name, &error)))
    }

    /// # Errors
    /// If the next parameter is missing, or is not a `T`.
    pub fn required<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Fault> {
        self.optional(name)?.ok_or_else(|| missing(name))
    }

    /// All the parameters, as the fields of a struct.
    pub(crate) fn read<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        T::deserialize(self).map_err(Fault::invalid)
    }

    /// The parameters with these names, less those that were left out.
    pub(crate) fn fields(&mut self, names: &'static [&'static str]) -> Fields {
        let field =
            |&name: &&'static str| Some((name, if name == NULLABLE { self.take(name) } else { self.next(name) }?));
        Fields(names.iter().filter_map(field).collect())
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        let position = self.taken;
        self.taken += 1;
        if self.given.is_array() { self.given.get_mut(position) } else { self.given.get_mut(name) }.map(Value::take)
    }
}

impl<'de> Deserializer<'de> for &mut Parameters {
    type Error = Mistake;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_map(self.fields(names))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Mistake> {
        Err(Mistake::custom("a method's parameters must have names"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// The parameters that were given and are yet to be read. A mistake in one names it.
pub(crate) struct Fields(VecDeque<(&'static str, Value)>);

impl<'de> MapAccess<'de> for Fields {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        self.0.front().map(|&(name, _)| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let (name, value) = self.0.pop_front().unwrap_or_default();
        seed.deserialize(value).map_err(|error| Mistake::custom(mistake_in(name, &error)))
    }
}

fn missing(name: &str) -> Fault {
    Fault::invalid(format!("missing field `{name}`"))
}

fn mistake_in(name: &str, error: &serde_json::Error) -> String {
    let why = error.to_string().replace("expected f64", "expected a number");
    format!("`{name}`: {}", why.replace("expected u64", "expected a whole number from 0"))
}

/// Some hosts write every number with a decimal point.
fn whole_if_it_can_be(given: Value) -> Value {
    let whole = given.as_f64().filter(|&number| given.is_f64() && number.to_bits() == (number as u64 as f64).to_bits());
    whole.map_or(given, |number| Value::from(number as u64))
}

/// The id of the player that a method names, or of the first.
pub fn player_id(drama: &Drama, who: Option<String>) -> Result<String, Fault> {
    let story = drama.story();
    Ok(story.compiled().id_of(story.player(who.as_deref())?.entity()))
}
