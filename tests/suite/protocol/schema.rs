//! The OpenRPC document, held to what the server really says and to the manual. Also strict mode, which rests on it.

use callboard::{Drama, Mode, Server};
use callboard_protocol::open_rpc;
use serde_json::{Value, json};

use super::{call, scene_server};

fn methods() -> &'static [Value] {
    open_rpc()["methods"].as_array().unwrap()
}

fn resolved(schema: &Value) -> &Value {
    schema["$ref"].as_str().map_or(schema, |reference| open_rpc().pointer(&reference[1..]).expect(reference))
}

/// Stricter than JSON Schema, since a field that the schema lacks is a fault too.
fn check(value: &Value, schema: &Value) -> Result<(), String> {
    let schema = resolved(schema);
    let wrong = |why: &str| Err(format!("{value} {why}"));
    if let Some(choices) = ["oneOf", "anyOf", "allOf"].iter().find_map(|key| schema[key].as_array()) {
        let fitting = choices.iter().filter(|choice| check(value, choice).is_ok()).count();
        return if fitting == 1 { Ok(()) } else { wrong(&format!("fits {fitting} of {}", json!(choices))) };
    }
    let names: &[&str] = match value {
        Value::Null => &["null"],
        Value::Bool(_) => &["boolean"],
        Value::Number(number) if number.is_f64() => &["number"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &["string"],
        Value::Array(_) => &["array"],
        Value::Object(_) => &["object"],
    };
    let Some(of_type) = schema.get("type") else { return Ok(()) };
    if !names.iter().any(|name| of_type.to_string().contains(name))
        || schema.get("const").is_some_and(|only| only != value)
        || schema["enum"].as_array().is_some_and(|words| !words.contains(value))
    {
        return wrong(&format!("is not {schema}"));
    }
    let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| value.get(name).is_none()) {
        return wrong(&format!("lacks `{name}`"));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        match schema["properties"].get(name).or(schema.get("additionalProperties")) {
            Some(schema) => check(field, schema)?,
            None => return wrong(&format!("has `{name}`, which the schema does not")),
        }
    }
    value.as_array().into_iter().flatten().try_for_each(|item| check(item, &schema["items"]))
}

pub fn assert_describes_result(method: &str, result: &Value) {
    let described = methods().iter().find(|it| it["name"] == method).expect(method);
    check(result, &described["result"]["schema"]).unwrap_or_else(|why| panic!("{method}: {why}"));
}

#[test]
fn the_schema_describes_what_every_built_in_story_gives() {
    for name in callboard::built_in_stories() {
        let story = callboard::load(&name).unwrap();
        let mut server = Server::new(Drama::new(&story, 1, Mode::Timer));
        assert_describes_result("step", &call(&mut server, "step", json!([20]))["result"]);
        let view = story.players().first().map(|_| "view");
        for method in ["describe", "state", "frame", "candidates"].into_iter().chain(view) {
            assert_describes_result(method, &call(&mut server, method, json!({}))["result"]);
        }
    }
    let step = &methods().iter().find(|it| it["name"] == "step").unwrap()["result"]["schema"];
    let with = |event| check(&json!({"t": 0.0, "ended": false, "events": [event]}), step);
    assert!(with(json!({"t": 0.0, "type": "blink", "who": "ann"})).is_ok());
    assert!(with(json!({"t": 0.0, "type": "blink"})).is_err());
    assert!(with(json!({"t": 0.0, "type": "blink", "who": "ann", "eye": 1})).is_err());
}

#[test]
fn the_schema_has_every_method_and_the_manual_every_parameter_and_field_of_an_event() {
    let unknown = call(&mut scene_server(), "?", json!({}))["error"]["message"].to_string();
    let names: Vec<_> = methods().iter().map(|method| method["name"].as_str().unwrap()).collect();
    assert_eq!(unknown.split('`').skip(3).step_by(2).collect::<Vec<_>>(), names);

    let page = include_str!("../../../docs/protocol.md");
    let (of_methods, of_events) = page.split_once("\n## Events").unwrap();
    let mut missing = Vec::new();
    let mut find = |tables: &str, name: &str, field: &str| {
        let mut rows = tables.lines().filter(|row| row.starts_with(&format!("| `{name}` |")));
        if !rows.any(|row| row.contains(&format!("`{field}`")) || row.contains("| The same")) {
            missing.push(format!("{name}: {field}"));
        }
    };
    for (method, name) in methods().iter().zip(names) {
        assert_ne!(method["description"], "", "`{name}` needs a doc comment");
        method["params"].as_array().unwrap().iter().for_each(|it| find(of_methods, name, it["name"].as_str().unwrap()));
    }
    for event in open_rpc()["components"]["schemas"]["Event"]["oneOf"].as_array().unwrap().iter().map(resolved) {
        let fields = event["properties"].as_object().unwrap();
        let own = fields.keys().filter(|field| !["t", "type", "witnesses"].contains(&field.as_str()));
        own.for_each(|field| find(of_events, fields["type"]["const"].as_str().unwrap(), field));
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_misspelt_parameter_is_an_error_only_in_strict_mode() {
    for (method, params, words) in [
        ("direct", json!({"who": "sally", "order": "visit(kitchen)", "urgnet": true}), "`direct` has no `urgnet`"),
        ("track", json!({"bodies": [{"id": "sally", "x": 3, "y": 3, "fasing": 1}]}), "`bodies` has no `fasing`"),
        ("state", json!({"who": "sally"}), "it has no parameters"),
        ("step", json!([1, 2]), "too many parameters for `step`, which has `seconds`"),
    ] {
        let mut strict = scene_server().strict();
        let before = strict.drama().save();
        let error = &call(&mut strict, method, params.clone())["error"];
        assert!(error["code"] == -32602 && error["message"].as_str().unwrap().contains(words), "{error}");
        assert!(strict.drama().save() == before);
        assert!(call(&mut scene_server(), method, params).get("result").is_some());
    }
    let act = json!({"verb": "go", "roles": {"goal": "library"}, "who": null});
    assert!(call(&mut scene_server().strict(), "act", act).get("result").is_some());
}
