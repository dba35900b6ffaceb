//! The socket: its answers, and several tabs at once.

use serde_json::{Value, json};
use tungstenite::Message;

use super::Studio;
use crate::support::{callboard, json_lines};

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
