//! Rewriting enums so that any language can give them types.
//!
//! An enum of plain words becomes a string with an `enum`. A tagged enum becomes a `oneOf` of named types, such as
//! `SayEvent`, with a `discriminator`. It keeps the fields that all of those share, and each of them lists all of its own.

use serde_json::{Map, Value, json};

use super::REFERENCE;

type Types = Map<String, Value>;

/// The same types, with a name for each variant of a tagged enum.
pub fn name_variants(types: &Types) -> Types {
    let mut named = Types::new();
    for (name, schema) in types {
        add(&mut named, name, schema.clone(), types);
    }
    named
}

fn add(named: &mut Types, name: &str, mut schema: Value, types: &Types) {
    let Some(Value::Array(variants)) = schema.as_object_mut().and_then(|it| it.shift_remove("oneOf")) else {
        named.insert(name.to_owned(), schema);
        return;
    };
    let Some(tag) = variants.first().and_then(tag_of) else {
        let words = |variant: &Value| variant["enum"].as_array().cloned().unwrap_or(vec![variant["const"].clone()]);
        schema["type"] = json!("string");
        schema["enum"] = variants.iter().flat_map(words).collect();
        named.insert(name.to_owned(), schema);
        return;
    };
    let mut references = Vec::new();
    for variant in &variants {
        let word = variant["properties"][tag]["const"].as_str().unwrap_or_default();
        let variant_name = pascal_case(word) + name;
        let mut whole = json!({"description": variant["description"].as_str().unwrap_or_default(), "type": "object"});
        merge(&mut whole, &schema, types);
        merge(&mut whole, variant, types);
        references.push(json!({"$ref": format!("{REFERENCE}{variant_name}")}));
        add(named, &variant_name, whole, types);
    }
    schema["oneOf"] = references.into();
    schema["discriminator"] = json!({"propertyName": tag});
    named.insert(name.to_owned(), schema);
}

/// The field that tells a variant from the others.
fn tag_of(variant: &Value) -> Option<&str> {
    variant["properties"]
        .as_object()?
        .iter()
        .find(|(_, field)| field["const"].is_string())
        .map(|(name, _)| name.as_str())
}

/// Gives `whole` the fields and variants of `part`, and of any type that `part` wraps.
fn merge(whole: &mut Value, part: &Value, types: &Types) {
    for (name, field) in part["properties"].as_object().into_iter().flatten() {
        whole["properties"][name] = field.clone();
    }
    let required = [&whole["required"], &part["required"]].into_iter().filter_map(Value::as_array).flatten();
    whole["required"] = required.cloned().collect();
    if let Some(variants) = part.get("oneOf") {
        whole["oneOf"] = variants.clone();
    }
    if let Some(wrapped) = part["$ref"].as_str().and_then(|reference| types.get(reference.strip_prefix(REFERENCE)?)) {
        merge(whole, wrapped, types);
    }
}

fn pascal_case(word: &str) -> String {
    word.split('_').map(callboard_model::capitalised).collect()
}
