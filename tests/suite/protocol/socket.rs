//! `serve --listen`.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

use super::request;
use crate::support::callboard_in;

struct Listening {
    process: Child,
    address: String,
}

impl Listening {
    fn with(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.args(["serve", "arena", "--director", "none", "--listen", "0"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address }
    }

    fn connect(&self, header: Option<(&'static str, &str)>) -> Result<WebSocket<TcpStream>, String> {
        let mut request = self.address.as_str().into_client_request().unwrap();
        if let Some((name, value)) = header {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(self.address.trim_start_matches("ws://").trim_end_matches('/')).unwrap();
        tungstenite::client(request, stream).map(|(socket, _)| socket).map_err(|error| error.to_string())
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, message: String) -> Value {
    socket.send(message.into()).unwrap();
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

#[test]
fn clients_on_loopback_share_one_drama() {
    let server = Listening::with(&["--strict"]);
    assert!(server.address.starts_with("ws://127.0.0.1:"));
    let (mut one, mut other) = (server.connect(None).unwrap(), server.connect(None).unwrap());
    one.send(json!({"jsonrpc": "2.0", "method": "step", "params": [1]}).to_string().into()).unwrap();
    assert_eq!(ask(&mut one, request("step", json!([2])))["result"]["t"], 3.0);
    drop(one);
    assert_eq!(ask(&mut other, "{".into())["error"]["code"], -32700);
    assert_eq!(ask(&mut other, request("frame", json!({"smooth": true})))["error"]["code"], -32602);
    assert_eq!(ask(&mut other, request("frame", json!({})))["result"]["t"], 3.0);
}

#[test]
fn only_the_named_origin_is_let_in() {
    let is_refused = |server: &Listening, header| server.connect(Some(header)).is_err_and(|why| why.contains("403"));
    assert!(is_refused(&Listening::with(&[]), ("Origin", "http://localhost:5173")));

    let server = Listening::with(&["--allow-origin", "http://localhost:5173/"]);
    assert!(server.connect(Some(("Origin", "http://localhost:5173"))).is_ok());
    for origin in ["http://localhost:5174", "https://localhost:5173", "http://localhost:5173.other.test", "null"] {
        assert!(is_refused(&server, ("Origin", origin)), "{origin}");
    }
    assert!(is_refused(&server, ("Host", "other.test")));
}

#[test]
fn an_origin_that_is_not_one_site_is_a_mistake() {
    for origin in ["*", "null", "localhost:5173", "http://*.other.test", "http://other.test/game"] {
        let arguments = ["serve", "arena", "--listen", "0", "--allow-origin", origin];
        let output = callboard_in(tempfile::tempdir().unwrap().path(), &arguments, "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("one site's scheme"), "{origin}");
    }
}
