//! Reading a method's parameters one by one, so that a mistake names its own.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::envelope::Fault;

/// Parameters by name or by position, which are taken in the order of their positions.
pub struct Parameters {
    given: Value,
    taken: usize,
}

impl Parameters {
    pub fn new(given: Value) -> Self {
        Self { given, taken: 0 }
    }

    /// The next parameter, or `default` if it was left out.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str, default: Option<T>) -> Result<T, Fault> {
        let position = self.taken;
        self.taken += 1;
        let given = if self.given.is_array() { self.given.get(position) } else { self.given.get(name) };
        let Some(given) = given else {
            return default.ok_or_else(|| Fault::invalid(format!("missing field `{name}`")));
        };
        T::deserialize(given).or_else(|error| as_whole(given).ok_or(error)).map_err(|error| {
            let why = error.to_string().replace("expected f64", "expected a number");
            Fault::invalid(format!("`{name}`: {}", why.replace("expected u64", "expected a whole number from 0")))
        })
    }
}

/// Some hosts write every number with a decimal point.
fn as_whole<T: DeserializeOwned>(given: &Value) -> Option<T> {
    let number = given.as_f64().filter(|&number| number == number as u64 as f64)?;
    T::deserialize(Value::from(number as u64)).ok()
}
