//! JSON-RPC 2.0's requests, notifications, batches and errors, around whatever answers the methods.

use std::collections::BTreeMap;

use callboard_runtime::Error;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

const PARSE_ERROR: i32 = -32_700;
const INVALID_REQUEST: i32 = -32_600;
pub const METHOD_NOT_FOUND: i32 = -32_601;
pub const INVALID_PARAMS: i32 = -32_602;
/// The largest message that is read, in bytes, not counting the save in a `load`.
pub const MESSAGE_LIMIT: usize = 16 << 20;
/// The largest `load` that is read, in bytes.
pub const LOAD_LIMIT: usize = 1 << 30;
const NESTING_LIMIT: usize = 64;

/// An error reply.
#[derive(Debug, Serialize)]
pub struct Fault {
    code: i32,
    message: String,
}

impl Fault {
    pub fn new(code: i32, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    /// The parameters are at fault.
    pub fn invalid(message: impl ToString) -> Self {
        Self::new(INVALID_PARAMS, message)
    }
}

/// An id is kept as text, since a number may be longer than any that JSON's readers hold.
#[derive(Serialize)]
struct Response {
    jsonrpc: &'static str,
    id: Option<Box<RawValue>>,
    #[serde(flatten)]
    outcome: Ending,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Result(Value),
    Error(Fault),
}

/// A response, as one line.
fn respond(id: Option<Box<RawValue>>, outcome: Result<Value, Fault>) -> String {
    let response = Response { jsonrpc: "2.0", id, outcome: outcome.map_or_else(Ending::Error, Ending::Result) };
    // Only a map with keys that are not text could fail to be written, and there is none.
    serde_json::to_string(&response).unwrap_or_default()
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::invalid(error)
    }
}

/// The reply to a request or a batch, as one line, with `call` giving each method's result. A notification has none.
pub fn answer(message: &[u8], mut call: impl FnMut(&str, Value) -> Result<Value, Fault>) -> Option<String> {
    let refusal = |code, why: &str| Some(respond(None, Err(Fault::new(code, why))));
    // All JSON is read from text, since a second reader for bytes would add to the size of the WebAssembly engine.
    let text = str::from_utf8(message).map(|text| text.strip_prefix('\u{feff}').unwrap_or(text));
    if message.len() > MESSAGE_LIMIT && !text.is_ok_and(is_a_large_load) {
        return refusal(INVALID_REQUEST, "a message may be at most 16 MiB, or 1 GiB if it is one `load`");
    }
    let text = match text {
        Ok(text) => text,
        Err(error) => return refusal(PARSE_ERROR, &format!("this is not JSON: {error}")),
    };
    match serde_json::from_str(text) {
        Err(error) => refusal(PARSE_ERROR, &format!("this is not JSON: {error}")),
        Ok(message) if depth(&message) > NESTING_LIMIT => {
            refusal(INVALID_REQUEST, "a message may be nested at most 64 deep")
        }
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let texts: Vec<&RawValue> = serde_json::from_str(text).unwrap_or_default();
            let requests = batch.into_iter().zip(texts);
            let replies: Vec<_> =
                requests.filter_map(|(request, text)| answer_one(request, text.get(), &mut call)).collect();
            (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
        }
        Ok(request) => answer_one(request, text, call),
    }
}

/// Whether a message is a `load` that is over the limit only because of its save. Nothing is built to find that out.
fn is_a_large_load(message: &str) -> bool {
    #[derive(Deserialize)]
    struct Request<'a> {
        method: &'a str,
        #[serde(borrow)]
        params: Params<'a>,
    }
    #[derive(Deserialize)]
    struct Params<'a> {
        #[serde(borrow)]
        save: &'a RawValue,
    }
    let is_load = |Request { method, params: Params { save } }: Request<'_>| {
        method == "load" && save.get().starts_with('"') && message.len() - save.get().len() <= MESSAGE_LIMIT
    };
    message.len() <= LOAD_LIMIT && serde_json::from_str(message).is_ok_and(is_load)
}

/// `text` is the request as it was sent.
fn answer_one(
    mut request: Value,
    text: &str,
    call: impl FnOnce(&str, Value) -> Result<Value, Fault>,
) -> Option<String> {
    let params = request.get_mut("params").map(Value::take).filter(|params| !params.is_null());
    let params = params.unwrap_or_else(|| Map::new().into());
    let id = request.get("id");
    let is_id = |id: &&Value| id.is_string() || id.is_number() || id.is_null();
    let method = request["method"].as_str().filter(|_| request["jsonrpc"] == "2.0" && id.as_ref().is_none_or(is_id));
    let refuse =
        |why| respond(id.filter(is_id).and_then(|id| as_sent(id, text)), Err(Fault::new(INVALID_REQUEST, why)));
    let Some(method) = method else {
        return Some(refuse("a request is an object with \"jsonrpc\": \"2.0\" and a \"method\""));
    };
    if !params.is_object() && !params.is_array() {
        return Some(refuse("a request's \"params\" are an object or a list"));
    }
    let outcome = call(method, params);
    Some(respond(as_sent(id?, text), outcome))
}

/// Reading an id has lost nothing unless it made a float of it.
fn as_sent(id: &Value, request: &str) -> Option<Box<RawValue>> {
    if !id.is_f64() {
        return to_raw_value(id).ok();
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(request).ok()?;
    fields.get("id").map(|&id| id.to_owned())
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or_default(),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or_default(),
        _ => 0,
    }
}
