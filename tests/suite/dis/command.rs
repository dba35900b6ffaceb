//! `--dis` on `serve` and `studio`, over loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::Message;

use super::packets::{State, data_query, fire, set_data, start_or_stop, turned, word_at};
use super::{ANN, CAST, MAPPING, ann_at};
use crate::review::Folder;
use crate::support::{HOUSE, callboard_in};

/// The command, and a socket that has joined its exercise.
struct Linked {
    process: Child,
    socket: UdpSocket,
    folder: Folder,
}

impl Linked {
    fn new(arguments: &[&str]) -> Self {
        let folder = Folder::new();
        fs::write(folder.0.path().join("range.ron"), format!("Story(format: 1, {HOUSE} {CAST} {MAPPING})")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.args(arguments).args(["range.ron", "--dis", "0"]).current_dir(folder.0.path());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(process.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = said.find_map(|line| line.strip_prefix("Listening for DIS at ").map(String::from)).unwrap();
        assert!(address.starts_with("127.0.0.1:"));
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        Self { process, socket, folder }
    }

    /// Sends some packets, and waits until they have been read, which the answer to a query shows.
    fn send(&self, packets: &[Vec<u8>]) {
        for packet in packets.iter().chain([&data_query(1)]) {
            self.socket.send(packet).unwrap();
        }
        let mut answer = [0; 1_500];
        while self.socket.recv(&mut answer).map(|_| answer[2] != 20 || word_at(&answer, 24) != 8).unwrap() {}
    }

    fn read_line(&mut self) -> String {
        BufReader::new(self.process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

fn request(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

#[test]
fn serve_reckons_within_a_step_and_its_recording_needs_no_link() {
    let mut linked = Linked::new(&["serve", "--record", "a.jsonl"]);
    let walking = State { reckoning: 2, velocity: turned([2.0, 0.0]), ..ann_at([3.0, 2.5]) };
    linked.send(&[walking.sent(1.0), fire(1.0, ANN, 1, [3.0, 2.5]), set_data(1.0, 1, 3)]);
    writeln!(linked.process.stdin.take().unwrap(), "{}", request("step", json!([3.05]))).unwrap();
    let step: Value = serde_json::from_str(&linked.read_line()).unwrap();
    let entry = step["result"]["events"].as_array().unwrap().iter().find(|event| event["room"] == "middle").unwrap();
    assert_eq!((&step["result"]["t"], &entry["t"]), (&json!(3.0), &json!(2.0)));
    assert!(linked.process.wait().unwrap().success());

    let told = linked.folder.run(&["replay", "a.jsonl"], "");
    for line in ["0:00  [signal] Shot (Ann)", "0:00  [operator] mood is set to 3", "0:02  Ann enters"] {
        assert!(told.contains(line), "{told}");
    }
}

#[test]
fn the_studio_starts_with_the_first_packet_and_obeys_stop_and_start() {
    let mut linked = Linked::new(&["studio", "--port", "0"]);
    let address = format!("{}socket", linked.read_line().replace("http", "ws"));
    let is_playing = || {
        let (mut tab, _) = tungstenite::connect(&address).unwrap();
        tab.send(Message::text(request("studio.watch", json!({})))).unwrap();
        let messages = std::iter::repeat_with(|| serde_json::from_str(tab.read().unwrap().to_text().unwrap()).unwrap());
        messages.filter_map(|message: Value| message["params"]["timeline"]["playing"].as_bool()).next().unwrap()
    };
    assert!(!is_playing());
    for (packet, plays) in [
        (ann_at([3.0, 2.0]).sent(1.0), true),
        (start_or_stop(2.0, false), false),
        (ann_at([4.0, 2.0]).sent(3.0), false),
        (start_or_stop(4.0, true), true),
    ] {
        linked.send(&[packet]);
        assert_eq!(is_playing(), plays);
    }
}

#[test]
fn a_destination_is_told_of_the_story_though_it_has_sent_nothing() {
    let listener = UdpSocket::bind("127.0.0.1:0").unwrap();
    listener.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    let _linked = Linked::new(&["serve", "--listen", "0", "--dis-to", &listener.local_addr().unwrap().to_string()]);
    let mut packet = [0; 1_500];
    assert_eq!((listener.recv(&mut packet).unwrap(), &packet[129..134]), (144, &b"GUARD"[..]));
}

#[test]
fn a_link_that_cannot_be_made_says_why() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (arguments, complaint) in [
        (&["drill", "--dis", "0"][..], "a story with a `dis` section"),
        (&["granny", "--dis", "the range"], "give a port"),
        (&["granny", "--dis", &taken], "cannot listen for DIS at"),
        (&["granny", "--dis", "0", "--dis-to", "0"], "nothing can be sent"),
        (&["granny", "--dis-to", &taken], "--dis <ADDRESS>"),
    ] {
        let output = callboard_in(Folder::new().0.path(), &[&["serve"], arguments].concat(), "");
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
    }
}
