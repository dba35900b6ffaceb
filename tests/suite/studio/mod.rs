//! The studio's server, with no browser: its guards, its socket, the timeline and reloading.

mod guards;
#[cfg(unix)]
mod recording;
mod reloading;
mod review;
mod seats;
mod socket;
mod station;
mod timeline;
mod walking;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::HOUSE;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Studio {
    process: Child,
    /// Such as `127.0.0.1:4000`.
    host: String,
    /// What follows the `/` of the address that it printed.
    query: String,
}

impl Studio {
    fn of(story: impl AsRef<Path>, flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.arg("studio").arg(story.as_ref()).args(["--port", "0"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, query) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        Self { process, host: host.to_owned(), query: query.to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn get(&self, path: &str, host: &str) -> String {
        let (mut stream, mut response) = (self.connect(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn tab_from(&self, origin: &str) -> Result<Tab, String> {
        self.tab_with(&self.query, origin)
    }

    fn tab_with(&self, query: &str, origin: &str) -> Result<Tab, String> {
        let mut request = format!("ws://{}/socket{query}", self.host).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let (socket, _) = tungstenite::client(request, self.connect()).map_err(|error| error.to_string())?;
        Ok(Tab { socket, frame: Value::Null, log: Vec::new() })
    }

    fn tab(&self) -> Tab {
        self.tab_from(&format!("http://{}", self.host)).unwrap()
    }

    /// Presses Ctrl-C, and gives whether it then ended well.
    #[cfg(unix)]
    fn interrupt(mut self) -> bool {
        Command::new("sh").arg("-c").arg(format!("kill -INT {}", self.process.id())).status().unwrap();
        self.process.wait().unwrap().success()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

struct Tab {
    socket: WebSocket<TcpStream>,
    /// The latest of each part of a frame, and the log that the frames add up to.
    frame: Value,
    log: Vec<Value>,
}

impl Tab {
    /// The next message, unless it is a frame.
    fn read(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
        if message["method"] != "studio.frame" {
            return Some(message);
        }
        for (name, part) in message["params"].as_object().unwrap() {
            self.frame[name] = part.clone();
        }
        if self.frame["log"]["replaces"] == true {
            self.log.clear();
        }
        self.log.extend(self.frame["log"]["entries"].as_array().unwrap().iter().cloned());
        None
    }

    fn exchange(&mut self, message: &str) -> Value {
        self.socket.send(Message::text(message)).unwrap();
        std::iter::repeat_with(|| self.read()).flatten().next().unwrap()
    }

    fn attempt(&mut self, method: &str, params: Value) -> Value {
        self.exchange(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string())
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let reply = self.attempt(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    fn step(&mut self, seconds: f64) -> Value {
        self.call("step", json!({"seconds": seconds}))["events"].take()
    }

    fn seek(&mut self, t: f64) {
        self.call("studio.seek", json!({"t": t}));
    }

    fn state(&mut self) -> Value {
        self.call("state", json!({}))
    }

    fn character(&mut self, id: &str) -> Value {
        self.state()["characters"].as_array().unwrap().iter().find(|who| who["id"] == id).unwrap().clone()
    }

    /// Asks for everything afresh, and gives the frame.
    fn look(&mut self) -> &Value {
        self.call("studio.watch", json!({}));
        assert_eq!(self.read(), None);
        &self.frame
    }

    fn until(&mut self, is_so: impl Fn(&Value) -> bool) -> &Value {
        while !is_so(&self.frame) {
            self.read();
        }
        &self.frame
    }
}

fn house(sections: &str) -> String {
    format!("Story(format: 1, {HOUSE} {sections})")
}

/// A folder with a story whose one line is in a file of its own, outside the story's folder.
fn draft(line: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let cast = r#"include: ["std:player", "../lines.ron"], variables: {"count": 0},
        characters: {"you": (player: true, starts: "west"), "ann": (starts: "middle")},"#;
    fs::create_dir(folder.path().join("story")).unwrap();
    fs::write(folder.path().join("story/story.ron"), house(cast)).unwrap();
    write_line(folder.path(), line);
    folder
}

fn write_line(folder: &Path, line: &str) {
    fs::write(folder.join("lines.ron"), format!("(\nlines: {{\"greeting\": {line}}},\n)")).unwrap();
}

fn greeting(tab: &mut Tab) -> Value {
    tab.call("direct", json!({"who": "ann", "order": "say_line(greeting)"}));
    tab.step(5.0).as_array().unwrap().iter().find(|event| event["type"] == "say").unwrap()["text"].clone()
}
