//! Strict mode, in which a parameter that the schema does not have is an error.

use callboard_model::listed;
use serde_json::Value;

use crate::envelope::Fault;
use crate::schema::{open_rpc, resolved};

/// The names that may be given, each with its schema.
type Allowed<'a> = Vec<(&'a str, &'a Value)>;

/// A method that does not exist passes, since reading it gives a better error.
pub fn check(method: &str, given: &Value) -> Result<(), Fault> {
    let mut methods = open_rpc()["methods"].as_array().into_iter().flatten();
    let Some(parameters) = methods.find(|it| it["name"] == method).and_then(|it| it["params"].as_array()) else {
        return Ok(());
    };
    let allowed: Allowed<'_> = parameters.iter().filter_map(|it| Some((it["name"].as_str()?, &it["schema"]))).collect();
    match given {
        Value::Array(values) if values.len() > allowed.len() => {
            Err(Fault::invalid(format!("too many parameters for `{method}`, which has {}", names(&allowed))))
        }
        Value::Array(values) => {
            values.iter().zip(allowed).try_for_each(|(value, (name, schema))| check_value(name, value, schema))
        }
        _ => check_fields(method, given, &allowed),
    }
}

fn check_fields(owner: &str, given: &Value, allowed: &Allowed<'_>) -> Result<(), Fault> {
    for (name, value) in given.as_object().into_iter().flatten() {
        let Some((_, schema)) = allowed.iter().find(|(known, _)| known == name) else {
            return Err(Fault::invalid(format!("`{owner}` has no `{name}`; it has {}", names(allowed))));
        };
        check_value(name, value, schema)?;
    }
    Ok(())
}

/// Looks inside lists and records. Whether a value is of the right type is found as it is read.
fn check_value(name: &str, value: &Value, schema: &Value) -> Result<(), Fault> {
    let schema = resolved(schema);
    match (value, schema["properties"].as_object()) {
        (Value::Array(items), _) => items.iter().try_for_each(|item| check_value(name, item, &schema["items"])),
        (_, Some(fields)) => check_fields(name, value, &fields.iter().map(|(name, it)| (name.as_str(), it)).collect()),
        _ => Ok(()),
    }
}

fn names(allowed: &Allowed<'_>) -> String {
    let names: Vec<_> = allowed.iter().map(|(name, _)| format!("`{name}`")).collect();
    if names.is_empty() { "no parameters".to_owned() } else { listed(&names, "and") }
}
