//! What the web player draws. Its two methods are answered wherever the protocol is, so that a page can attach as a
//! screen, but they are the page's own: the schema leaves them out, and any version may change them.

mod frame;
mod set;

use callboard_runtime::Drama;
use serde_json::Value;

use crate::envelope::Fault;
use crate::parameters::Parameters;
pub use frame::stage_frame;
pub use set::stage_set;

/// The result of a method, if it is one of the stage's.
pub fn answer(drama: &Drama, method: &str, given: &mut Parameters) -> Result<Option<Value>, Fault> {
    Ok(match method {
        "stage.set" => Some(stage_set(drama)),
        "stage.frame" => Some(stage_frame(drama, given.optional::<String>("who")?.as_deref())?),
        _ => None,
    })
}

/// A JSON object. Unlike `json!`, this takes only what is cheap to turn into JSON, which keeps WebAssembly small.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(given.map(|(name, value)| (name.to_owned(), value)).collect())
}
