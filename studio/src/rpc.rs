//! Calls of the protocol, kept as text so that the timeline can weigh them and make them again.

use callboard_runtime::Server;
pub use callboard_runtime::envelope::Fault;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn request(method: &str, params: &Value) -> String {
    json!({"method": method, "params": params}).to_string()
}

/// Has the protocol's server answer a [`request`].
pub fn forward(server: &mut Server, request: &str) -> Result<Value, Fault> {
    #[derive(Deserialize)]
    struct Request {
        method: String,
        params: Value,
    }
    let Request { method, params } = serde_json::from_str(request).map_err(Fault::invalid)?;
    server.call(&method, params)
}

pub fn read<T: DeserializeOwned>(params: Value) -> Result<T, Fault> {
    serde_json::from_value(params).map_err(Fault::invalid)
}
