//! JSON-RPC's envelope, around the studio's own methods and those that it passes on to the protocol's [`Server`].

use callboard_runtime::{Error, INVALID_PARAMS, Server};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// An error reply.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fault {
    code: i32,
    message: String,
}

impl Fault {
    /// The parameters are at fault.
    pub fn invalid(message: impl ToString) -> Self {
        Self { code: INVALID_PARAMS, message: message.to_string() }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::invalid(error)
    }
}

/// Whatever answers the requests of a message.
pub trait Callee {
    fn call(&mut self, method: &str, params: Value) -> Result<Value, Fault>;

    /// The reply to something that is no request.
    fn refuse(&mut self, message: &[u8]) -> Option<String>;
}

/// The reply to a request or a batch. A notification has none.
pub fn answer(callee: &mut impl Callee, message: &[u8]) -> Option<String> {
    match serde_json::from_slice(message.strip_prefix("\u{feff}".as_bytes()).unwrap_or(message)) {
        Err(_) => callee.refuse(message),
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let replies: Vec<_> = batch.iter().filter_map(|request| answer_one(callee, request)).collect();
            (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
        }
        Ok(request) => answer_one(callee, &request),
    }
}

fn answer_one(callee: &mut impl Callee, request: &Value) -> Option<String> {
    let (id, params) = (request.get("id"), request.get("params").cloned().unwrap_or_else(|| json!({})));
    let is_sound = request["jsonrpc"] == "2.0"
        && id.is_none_or(|id| id.is_string() || id.is_number() || id.is_null())
        && (params.is_object() || params.is_array());
    let Some(method) = request["method"].as_str().filter(|_| is_sound) else {
        // A batch within a batch must not be taken for a batch.
        return callee.refuse(if request.is_array() { "[]".to_owned() } else { request.to_string() }.as_bytes());
    };
    let outcome = callee.call(method, params);
    let reply = match outcome {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id?, "result": result}),
        Err(fault) => json!({"jsonrpc": "2.0", "id": id?, "error": fault}),
    };
    Some(reply.to_string())
}

/// A request that is sure to be answered.
pub fn request(method: &str, params: &Value) -> String {
    json!({"jsonrpc": "2.0", "id": 0, "method": method, "params": params}).to_string()
}

/// Has the protocol's server answer a [`request`].
pub fn forward(server: &mut Server, request: &str) -> Result<Value, Fault> {
    #[derive(Deserialize)]
    struct Reply {
        #[serde(default)]
        result: Value,
        error: Option<Fault>,
    }
    let reply = server.answer(request.as_bytes()).unwrap_or_default();
    let Reply { result, error } = serde_json::from_str(&reply).map_err(Fault::invalid)?;
    error.map_or(Ok(result), Err)
}

pub fn read<T: DeserializeOwned>(params: Value) -> Result<T, Fault> {
    serde_json::from_value(params).map_err(Fault::invalid)
}
