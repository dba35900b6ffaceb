//! The protocol's OpenRPC document, which follows from the types that its methods read and write.

mod unions;

use std::sync::LazyLock;

use callboard_runtime::{Attendance, Input, Mode};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::methods::{METHODS, plain_inputs, result_of_input};

/// What a `$ref` has before the name of a type.
const REFERENCE: &str = "#/components/schemas/";

/// The result of `rpc.discover`.
pub fn open_rpc() -> &'static Value {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(document);
    &DOCUMENT
}

/// The type that a schema refers to, or else the schema itself.
pub fn resolved(schema: &Value) -> &Value {
    let name = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix(REFERENCE));
    name.map_or(schema, |name| &open_rpc()["components"]["schemas"][name])
}

fn document() -> Value {
    let settings = SchemaSettings::draft07().with(|it| it.definitions_path = "/components/schemas".into());
    // An `Option` may be left out of what is read, but is there as null in what is written.
    let mut read = settings.clone().for_deserialize().into_generator();
    let mut written = settings.for_serialize().into_generator();
    // No method has these, but hosts take them as they open a drama.
    read.subschema_for::<Attendance>();
    read.subschema_for::<Mode>();

    let mut methods = Vec::new();
    for method in METHODS {
        methods.push(describe(method.name, (method.parameters)(&mut read).as_value(), (method.result)(&mut written)));
    }
    methods.extend(describe_inputs(&mut read, &mut written));

    let mut types = read.take_definitions(false);
    types.extend(written.take_definitions(false));
    json!({
        "openrpc": "1.3.2",
        "info": {"title": "Callboard", "version": env!("CARGO_PKG_VERSION")},
        "methods": methods,
        "components": {"schemas": unions::name_variants(&types)},
    })
}

/// [`Input`]'s schema has a variant for each, which is an object with one field of the input's name.
fn describe_inputs(read: &mut SchemaGenerator, written: &mut SchemaGenerator) -> Vec<Value> {
    let all = Input::json_schema(read).to_value();
    let method = |name: &str| {
        let variant = all["oneOf"].as_array()?.iter().find(|variant| variant["required"][0] == name)?;
        let mut parameters = variant["properties"][name].clone();
        parameters["description"] = variant["description"].clone();
        Some(describe(name, &parameters, result_of_input(name, written)))
    };
    plain_inputs().filter_map(method).collect()
}

/// `parameters` is the schema of an object, with a field for each.
fn describe(name: &str, parameters: &Value, result: Schema) -> Value {
    let is_required =
        |field: &str| parameters["required"].as_array().is_some_and(|all| all.iter().any(|it| it == field));
    let parameter = |(field, schema): (&String, &Value)| {
        let mut schema = schema.as_object().cloned().unwrap_or_default();
        let description = schema.shift_remove("description").map(|text| ("description".to_owned(), text));
        let mut described = Map::from_iter([("name".to_owned(), json!(field))]);
        described.extend(description);
        described.extend([("required".into(), is_required(field).into()), ("schema".into(), schema.into())]);
        described
    };
    json!({
        "name": name,
        "description": parameters["description"].as_str().unwrap_or_default(),
        "params": parameters["properties"].as_object().into_iter().flatten().map(parameter).collect::<Vec<_>>(),
        "result": {"name": "result", "schema": result},
    })
}
