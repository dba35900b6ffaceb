//! The protocol's messages: JSON-RPC, each after a header that gives its length.
//!
//! `lsp-server` is not used. It allocates whatever length a header claims, so a wrong one aborts the process. It also
//! gives one error for a bad header and for a bad body, though only the first need end the session, and it cannot reply
//! to a message that has no id.

use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

/// The longest line of a header, and the longest message, in bytes. A story's file can be 16 MiB before it is escaped.
const HEADER_LIMIT: u64 = 1 << 10;
const MESSAGE_LIMIT: u64 = 128 << 20;

/// A request, or with no `id` a notification, or with no `method` the editor's reply to a request.
#[derive(Debug, Deserialize)]
pub struct Message {
    pub id: Option<Value>,
    pub method: Option<String>,
    #[serde(default)]
    pub params: Value,
}

/// Why a request has no answer.
#[derive(Debug)]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

#[derive(Clone, Copy, Debug)]
pub enum ErrorCode {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestFailed = -32803,
}

impl ErrorCode {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal { code: self, message: message.to_string() }
    }
}

/// Reads a message's parameters.
pub fn parameters<'v, T: Deserialize<'v>>(params: &'v Value) -> Result<T, Refusal> {
    T::deserialize(params).map_err(|error| ErrorCode::InvalidParams.because(error))
}

/// Words that an editor is to show as Markdown.
pub fn markdown(words: String) -> Value {
    json!({"kind": "markdown", "value": words})
}

/// The body of the next message, or None at the end of the input.
///
/// # Errors
/// If the header is not the protocol's, since there is then no telling where the next message starts.
pub fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.take(HEADER_LIMIT).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let Some(length) = length.filter(|&length| length <= MESSAGE_LIMIT) else {
        let why = "a message must start with a `Content-Length` header, of 128 MiB at most";
        return Err(io::Error::new(io::ErrorKind::InvalidData, why));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok((body.len() as u64 == length).then_some(body))
}

/// Where both threads write their messages.
pub struct Outbox(Mutex<Box<dyn Write + Send>>);

impl Outbox {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(output)))
    }

    pub fn reply(&self, id: &Value, answer: Result<Value, Refusal>) {
        self.send(&match answer {
            Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            Err(Refusal { code, message }) => {
                json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
            }
        });
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Makes a request whose reply is not needed.
    pub fn request(&self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}));
    }

    /// Adds an error to the editor's log.
    pub fn log(&self, message: &str) {
        self.notify("window/logMessage", json!({"type": 1, "message": message}));
    }

    fn send(&self, message: &Value) {
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // If the editor has gone, its end of the input closes too, and that stops the server.
        let _ = output.write_all(framed.as_bytes()).and_then(|()| output.flush());
    }
}
