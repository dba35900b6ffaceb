//! Reading a method as the drama's [`Input`] of the same name, whose fields are its parameters.

use callboard_runtime::Input;
use serde::de::value::{EnumAccessDeserializer, Error as Mistake, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error as _, VariantAccess, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use crate::envelope::Fault;
use crate::parameters::Parameters;

/// The protocol has these as `set` with `of`, and `track` with `bodies`.
const NOT_METHODS: [&str; 2] = ["set_property", "track_all"];

/// The name of each input that can be read here.
pub fn names() -> impl Iterator<Item = &'static str> {
    let mut names: &[&str] = &[];
    let _ = Input::deserialize(VariantNames(&mut names));
    names.iter().copied().filter(|name| !NOT_METHODS.contains(name))
}

pub fn read(name: &str, given: &mut Parameters) -> Result<Input, Fault> {
    Input::deserialize(EnumAccessDeserializer::new(VariantCall { name, given })).map_err(Fault::invalid)
}

/// Finds out what an enum's variants are called, from what it asks to be read as.
struct VariantNames<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for VariantNames<'_> {
    type Error = Mistake;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        *self.0 = variants;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Mistake> {
        Err(Mistake::custom("there is nothing to read"))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// A call, read as a variant of an enum.
struct VariantCall<'a> {
    name: &'a str,
    given: &'a mut Parameters,
}

impl<'de> EnumAccess<'de> for VariantCall<'_> {
    type Error = Mistake;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mistake> {
        Ok((seed.deserialize(StrDeserializer::<Mistake>::new(self.name))?, self))
    }
}

const UNNAMED: &str = "an input's fields must have names";

impl<'de> VariantAccess<'de> for VariantCall<'_> {
    type Error = Mistake;

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_map(self.given.fields(names))
    }

    fn unit_variant(self) -> Result<(), Mistake> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, _: S) -> Result<S::Value, Mistake> {
        Err(Mistake::custom(UNNAMED))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, _: V) -> Result<V::Value, Mistake> {
        Err(Mistake::custom(UNNAMED))
    }
}
