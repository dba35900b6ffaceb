//! JSON-RPC 2.0 over a drama, one message at a time.

mod describe;
mod methods;

use serde_json::{Map, Value, json};

use crate::Drama;

const PARSE_ERROR: i32 = -32_700;
const INVALID_REQUEST: i32 = -32_600;
pub const METHOD_NOT_FOUND: i32 = -32_601;
pub const INVALID_PARAMS: i32 = -32_602;
const NESTING_LIMIT: usize = 64;

/// Answers the protocol's messages for one drama. The transport is the caller's.
#[derive(Debug)]
pub struct Server {
    drama: Drama,
}

/// An error reply.
struct Fault {
    code: i32,
    message: String,
}

impl Fault {
    fn new(code: i32, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    fn reply(self, id: &Value) -> Value {
        json!({"jsonrpc": "2.0", "id": id, "error": {"code": self.code, "message": self.message}})
    }
}

impl Server {
    /// The largest message that is read, in bytes.
    pub const MESSAGE_LIMIT: usize = 16 << 20;

    /// Serves a drama.
    pub fn new(drama: Drama) -> Self {
        Self { drama }
    }

    /// The drama that it serves.
    pub fn drama(&self) -> &Drama {
        &self.drama
    }

    /// The same, to be changed.
    pub fn drama_mut(&mut self) -> &mut Drama {
        &mut self.drama
    }

    /// The reply to a request or a batch, as one line. A notification has none. A bad message changes nothing.
    pub fn answer(&mut self, message: &[u8]) -> Option<String> {
        let reply = match serde_json::from_slice(message.strip_prefix("\u{feff}".as_bytes()).unwrap_or(message)) {
            _ if message.len() > Self::MESSAGE_LIMIT => {
                Fault::new(INVALID_REQUEST, "a message may be at most 16 MiB").reply(&Value::Null)
            }
            Err(error) => Fault::new(PARSE_ERROR, format!("this is not JSON: {error}")).reply(&Value::Null),
            Ok(message) if depth(&message) > NESTING_LIMIT => {
                Fault::new(INVALID_REQUEST, "a message may be nested at most 64 deep").reply(&Value::Null)
            }
            Ok(Value::Array(batch)) if !batch.is_empty() => {
                let replies: Vec<_> = batch.iter().filter_map(|request| self.answer_one(request)).collect();
                (!replies.is_empty()).then_some(Value::Array(replies))?
            }
            Ok(request) => self.answer_one(&request)?,
        };
        Some(reply.to_string())
    }

    fn answer_one(&mut self, request: &Value) -> Option<Value> {
        let id = request.get("id");
        let is_id = |id: &&Value| id.is_string() || id.is_number() || id.is_null();
        let method =
            request["method"].as_str().filter(|_| request["jsonrpc"] == "2.0" && id.as_ref().is_none_or(is_id));
        let params = request.get("params").cloned().unwrap_or_else(|| Map::new().into());
        let Some(method) = method.filter(|_| params.is_object() || params.is_array()) else {
            let fault =
                Fault::new(INVALID_REQUEST, "a request is an object with \"jsonrpc\": \"2.0\" and a \"method\"");
            return Some(fault.reply(id.filter(is_id).unwrap_or(&Value::Null)));
        };
        let outcome = methods::call(&mut self.drama, method, params);
        let id = id?;
        Some(
            outcome
                .map_or_else(|fault| fault.reply(id), |result| json!({"jsonrpc": "2.0", "id": id, "result": result})),
        )
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or_default(),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or_default(),
        _ => 0,
    }
}
