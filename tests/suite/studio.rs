//! The studio's server, with no browser: its guards, its socket, the timeline and reloading.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{HOUSE, callboard, callboard_in, json_lines};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Studio {
    process: Child,
    /// Such as `127.0.0.1:4000`.
    host: String,
}

impl Studio {
    fn of(story: impl AsRef<Path>, flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        command.arg("studio").arg(story.as_ref()).args(["--port", "0"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned() }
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
        let mut request = format!("ws://{}/socket", self.host).into_client_request().unwrap();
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

#[test]
fn the_page_is_served_on_loopback_under_a_policy_that_allows_nothing_from_elsewhere() {
    let studio = Studio::of("arena", &[]);
    assert!(studio.host.starts_with("127.0.0.1:"));
    let page = studio.get("/", &studio.host);
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("main.js"), "{page}");
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{page}");
    assert!(studio.get("/main.js", "localhost:8000").contains("content-type: text/javascript"));
    for path in ["/nothing", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/core"] {
        assert!(studio.get(path, &studio.host).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn another_host_or_origin_is_turned_away() {
    let studio = Studio::of("arena", &[]);
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:80", ""] {
        assert!(studio.get("/", host).starts_with("HTTP/1.1 403"), "{host}");
    }
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{}.other.test", studio.host)] {
        assert!(studio.tab_from(origin).is_err_and(|error| error.contains("403")), "{origin}");
    }
    assert_eq!(studio.tab().state()["t"], 0.0);
}

#[test]
fn a_port_in_use_is_a_clear_error_and_leaves_no_recording() {
    let (taken, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let output = callboard_in(folder.path(), &["studio", "arena", "--port", &port, "--record", "play.jsonl"], "");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_socket_answers_exactly_as_serve_does() {
    let request =
        |method: &str, params: Value| json!({"jsonrpc": "2.0", "id": "a", "method": method, "params": params});
    let quiet = json!({"jsonrpc": "2.0", "method": "command", "params": ["wait"]});
    let mut messages = vec![
        request("describe", json!({})),
        request("command", json!({"text": "go to the lobby"})),
        request("step", json!({"seconds": 0.25})),
        request("step", json!([24.75])),
        request("step", json!({"seconds": -1})),
        request("step", json!({})),
        request("signal", json!({"name": "nothing"})),
        request("nothing", json!({})),
        request("state", json!(3)),
        json!([quiet, request("step", json!({"seconds": 0})), 7, [request("reset", json!({}))]]),
        json!([]),
        request("reset", json!({"seed": 5})),
        request("step", json!({"seconds": 3})),
        request("state", json!({})),
    ]
    .iter()
    .map(Value::to_string)
    .collect::<Vec<_>>();
    messages.insert(2, "{ not JSON".into());
    let expected = json_lines(&callboard(&["serve", "haunt-scene"], &messages.join("\n")));
    let studio = Studio::of("haunt-scene", &[]);
    let mut tab = studio.tab();
    assert_eq!(expected.len(), messages.len());
    for (message, expected) in messages.iter().zip(expected) {
        assert_eq!(tab.exchange(message), expected, "{message}");
    }
}

#[test]
fn a_bad_request_of_the_studios_own_changes_nothing() {
    let studio = Studio::of("arena", &[]);
    let mut tab = studio.tab();
    tab.step(3.0);
    let before = tab.look().clone();
    for (method, params) in [
        ("studio.pace", json!({"playing": true, "speed": 1e9})),
        ("studio.seek", json!({"t": "soon"})),
        ("studio.walk", json!({"x": -1e300, "y": 1e300})),
        ("studio.walk", json!({"x": 3.5, "y": 10.5, "layer": 9})),
        ("studio.walk", json!({"x": 3.5, "y": 10.5, "who": "baron"})),
        ("studio.restart", json!({"director": "nobody"})),
        ("studio.inspect", json!({"id": "nobody"})),
        ("load", json!({"save": "nonsense"})),
    ] {
        assert_eq!(tab.attempt(method, params)["error"]["code"], -32_602, "{method}");
    }
    assert_eq!(*tab.look(), before);
}

#[test]
fn a_rewind_to_any_tick_restores_it_exactly_and_can_be_undone() {
    let studio = Studio::of("haunt-scene", &[]);
    let mut tab = studio.tab();
    let mut moments = Vec::new();
    for (seconds, command) in [(0.0, "go to the lobby"), (7.3, "go to the parlor"), (12.7, "appear"), (25.1, "wait")] {
        tab.step(seconds);
        let (state, log) = (tab.look()["state"].clone(), tab.log.clone());
        moments.push((state, log));
        tab.call("command", json!({"text": command}));
    }
    let (end, future) = (tab.call("save", json!({})), tab.look()["timeline"].clone());
    for (state, log) in [2, 0, 1, 2].map(|index| &moments[index]) {
        tab.seek(state["t"].as_f64().unwrap());
        assert_eq!(tab.look()["state"], *state);
        assert_eq!((&tab.log, &tab.frame["timeline"]), (log, &future));
    }
    tab.seek(1e9);
    assert_eq!(tab.call("save", json!({})), end);
}

#[test]
fn playing_on_after_a_rewind_replaces_what_had_followed() {
    let studio = Studio::of("haunt-scene", &["--director", "none"]);
    let mut tab = studio.tab();
    tab.step(2.0);
    tab.call("command", json!({"text": "go to the kitchen"}));
    tab.step(60.0);
    tab.seek(2.0);
    tab.call("command", json!({"text": "go to the parlor"}));
    assert_eq!(tab.look()["timeline"]["end"], 2.0);
    tab.step(45.0);
    tab.seek(44.0);
    let player = tab.state()["players"][0].clone();
    assert_eq!(tab.character(player.as_str().unwrap())["room"], "parlor");
    tab.look();
    let goals: Vec<_> =
        tab.log.iter().filter(|entry| entry["type"] == "command").map(|it| &it["roles"]["goal"]).collect();
    assert_eq!(goals, ["parlor"]);
}

#[test]
fn the_clock_runs_until_it_is_paused_and_two_tabs_are_told_the_same() {
    let studio = Studio::of("drill", &["--director", "timer"]);
    let (mut first, mut second) = (studio.tab(), studio.tab());
    first.look();
    second.call("studio.pace", json!({"playing": true, "speed": 32}));
    first.until(|frame| frame["state"]["t"].as_f64() > Some(25.0));
    second.call("studio.pace", json!({"playing": false}));
    first.until(|frame| frame["timeline"]["playing"] == false);
    assert_eq!(first.frame["state"], second.look()["state"]);
    assert!(first.log.len() > 5 && first.log == second.log);
}

#[test]
fn a_tab_that_never_reads_or_that_vanishes_holds_up_nobody() {
    let studio = Studio::of("haunt", &["--director", "none"]);
    let (mut stalled, mut vanishing, mut tab) = (studio.tab(), studio.tab(), studio.tab());
    stalled.look();
    vanishing.look();
    // The reply repeats the id, which is more than the buffers of a socket hold.
    let request =
        json!({"jsonrpc": "2.0", "id": "x".repeat(12 << 20), "method": "studio.pace", "params": {"speed": 4}});
    stalled.socket.send(Message::text(request.to_string())).unwrap();
    tab.look();
    tab.until(|frame| frame["timeline"]["speed"] == 4.0);
    drop(vanishing);
    tab.call("studio.pace", json!({"playing": true}));
    tab.until(|frame| frame["state"]["t"].as_f64() > Some(3.0));
    tab.call("studio.pace", json!({"playing": false}));
    let state = tab.state();
    assert_eq!(stalled.until(|frame| frame["state"]["t"] == state["t"])["state"], state);
}

#[test]
fn a_player_walks_to_the_spot_that_is_clicked_even_with_no_verb_for_it() {
    let folder = tempfile::tempdir().unwrap();
    for include in [r#"include: ["std:player"],"#, ""] {
        let story = folder.path().join("story.ron");
        fs::write(&story, house(&format!(r#"{include} characters: {{"you": (player: true, starts: "west")}},"#)))
            .unwrap();
        let studio = Studio::of(&story, &[]);
        let mut tab = studio.tab();
        for (x, y, room) in [(1.5, 1.5, "west"), (17.5, 3.5, "east")] {
            assert_eq!(tab.call("studio.walk", json!({"x": x + 0.2, "y": y}))["status"], "ok");
            tab.step(1.0);
            assert_ne!(tab.character("you")["x"], x);
            tab.step(20.0);
            let you = tab.character("you");
            assert_eq!((&you["x"], &you["y"], &you["room"]), (&json!(x), &json!(y), &json!(room)), "{include}");
        }
    }
}

#[test]
fn a_click_gets_nobody_through_a_locked_door() {
    let folder = tempfile::tempdir().unwrap();
    let story = house(r#"characters: {"you": (player: true, starts: "west")},"#)
        .replace(r#""east_door": ()"#, r#""east_door": (set: {"open": false, "locked": true})"#);
    fs::write(folder.path().join("story.ron"), story).unwrap();
    let reply = Studio::of(folder.path(), &[]).tab().call("studio.walk", json!({"x": 15.5, "y": 2.5}));
    assert_eq!(reply, json!({"status": "refused", "message": "There is no way to get there."}));
}

#[test]
fn saving_an_included_file_reloads_the_story_and_keeps_the_play() {
    let folder = draft(r#""Good evening.""#);
    let studio = Studio::of(folder.path().join("story"), &[]);
    let mut tab = studio.tab();
    tab.call("set", json!({"name": "count", "value": 3}));
    tab.call("command", json!({"text": "go to east"}));
    tab.step(30.0);
    assert_eq!(greeting(&mut tab), "Good evening.");
    tab.look();

    write_line(folder.path(), r#""Good morning to you.""#);
    let state = &tab.until(|frame| frame["edition"]["number"] == 1)["state"];
    assert_eq!((&state["t"], &state["variables"]["count"]), (&json!(35.0), &json!(3)));
    assert_eq!(tab.character("you")["room"], "east");
    assert_eq!(greeting(&mut tab), "Good morning to you.");

    tab.seek(34.0);
    tab.look();
    assert_eq!(tab.log.iter().rfind(|entry| entry["type"] == "say").unwrap()["text"], "Good morning to you.");
}

#[test]
fn a_broken_edit_is_reported_with_its_line_while_the_old_story_runs_on() {
    let folder = draft(r#""Good evening.""#);
    let studio = Studio::of(folder.path().join("story"), &[]);
    let mut tab = studio.tab();
    tab.look();
    write_line(folder.path(), r#""Good evening, {nobody_at_all}.""#);
    let mistake = &tab.until(|frame| frame["edition"]["number"] == 1)["edition"]["diagnostics"][0];
    assert!(mistake["file"].as_str().unwrap().ends_with("lines.ron") && mistake["line"] == 2, "{mistake}");
    assert_eq!(greeting(&mut tab), "Good evening.");

    fs::remove_file(folder.path().join("lines.ron")).unwrap();
    tab.until(|frame| frame["edition"]["diagnostics"].to_string().contains("no such file"));
    write_line(folder.path(), r#""Mended.""#);
    tab.until(|frame| frame["edition"]["diagnostics"] == json!([]));
    assert_eq!(greeting(&mut tab), "Mended.");
}

#[test]
fn tracked_people_stand_still_unless_they_are_simulated() {
    let studio = Studio::of("granny", &["--director", "none"]);
    let mut tab = studio.tab();
    for (simulated, room) in [(false, "street"), (true, "alley")] {
        tab.call("studio.restart", json!({"simulated": simulated}));
        tab.step(25.0);
        assert_eq!(tab.character("sergeant")["room"], room);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_a_recording_that_plays_through_rewinds_and_clicks() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("play.jsonl").to_str().unwrap().to_owned();
    let studio = Studio::of("haunt-scene", &["--record", &recording, "--seed", "4"]);
    let mut tab = studio.tab();
    tab.call("command", json!({"text": "go to the kitchen"}));
    tab.step(30.0);
    tab.seek(24.0);
    tab.call("studio.walk", json!({"x": 12.5, "y": 10.5}));
    let Value::Array(seen) = tab.step(40.0) else { unreachable!() };
    assert!(studio.interrupt());
    let replayed = json_lines(&callboard(&["replay", &recording, "--json"], ""));
    assert!(seen.len() > 10 && replayed.windows(seen.len()).any(|events| events == seen));
}

#[cfg(unix)]
#[test]
fn a_recording_follows_the_story_through_a_reload() {
    let folder = draft(r#""Good evening.""#);
    let recording = folder.path().join("play.jsonl").to_str().unwrap().to_owned();
    let studio = Studio::of(folder.path().join("story"), &["--record", &recording]);
    let mut tab = studio.tab();
    tab.step(61.0);
    tab.look();
    write_line(folder.path(), r#""Good morning to you.""#);
    tab.until(|frame| frame["edition"]["number"] == 1);
    greeting(&mut tab);
    assert!(studio.interrupt());
    let replayed = json_lines(&callboard(&["replay", &recording, "--json"], ""));
    let said = replayed.iter().find(|event| event["type"] == "say").unwrap();
    assert!(said["text"] == "Good morning to you." && said["t"].as_f64() >= Some(61.0), "{said}");
}
