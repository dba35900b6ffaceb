//! JSON-RPC on `serve`.

use serde_json::{Value, json};

use crate::support::{callboard, json_lines};

fn request(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

fn serve(messages: &[String]) -> Vec<Value> {
    json_lines(&callboard(&["serve", "haunt-scene", "--director", "timer"], &messages.join("\n")))
}

#[test]
fn a_client_can_play_the_scene() {
    let replies = serve(&[
        request("describe", json!({})),
        request("parse", json!({"text": "go to the parlor"})),
        request("command", json!({"text": "follow Sally"})),
        request("step", json!({"seconds": 40})),
        request("act", json!({"verb": "go", "roles": {"goal": "library"}})),
        request("direct", json!({"who": "sally", "order": "visit(kitchen)", "urgent": true})),
        request("step", json!([30])),
        request("view", json!({})),
        request("state", json!({})),
        request("why", json!({"about": "own_body"})),
    ]);
    let results: Vec<_> = replies.iter().map(|reply| &reply["result"]).collect();
    assert_eq!((&results[0]["protocol"], results[0]["map"]["rooms"].as_array().unwrap().len()), (&json!(1), 11));
    assert_eq!(results[1]["actions"], json!([{"verb": "go", "roles": {"goal": "parlor"}}]));
    assert!(
        results[3]["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["type"] == "plot_point" && event["id"] == "small_talk")
    );
    assert_eq!((&results[6]["t"], &results[7]["room"]), (&json!(70.0), &json!("library")));
    let sally = &results[8]["characters"][1];
    assert_eq!(
        (&sally["id"], &sally["room"], &results[8]["cast"]["venue"]),
        (&json!("sally"), &json!("kitchen"), &json!("lobby"))
    );
    assert_eq!(results[9]["preconditions"][0]["holds"], false);
}

#[test]
fn sixty_short_steps_equal_one_long_one() {
    let after = |steps: Vec<String>| {
        let replies = serve(&[steps, vec![request("state", json!({}))]].concat());
        let events: Vec<_> =
            replies.iter().filter_map(|reply| reply["result"]["events"].as_array()).flatten().cloned().collect();
        (events, replies.last().cloned())
    };
    assert_eq!(after(vec![request("step", json!([1.0 / 60.0])); 60 * 30]), after(vec![request("step", json!([30]))]));
}

#[test]
fn reset_gives_a_fresh_drama() {
    let step = request("step", json!([45]));
    let replies =
        serve(&[step.clone(), request("command", json!(["appear"])), request("reset", json!({"seed": 1})), step]);
    assert_eq!(replies[0], replies[3]);
}

#[test]
fn a_bad_message_gets_an_error_and_changes_nothing() {
    let bad = [
        ("{".to_owned(), -32700),
        ("[]".to_owned(), -32600),
        (r#"{"id": 1, "method": "state"}"#.to_owned(), -32600),
        (request("dance", json!({})), -32601),
        (request("step", json!({})), -32602),
        (request("step", json!({"seconds": -1})), -32602),
        (request("step", json!({"seconds": 1e9})), -32602),
        (request("view", json!({"who": "sally"})), -32602),
        (request("set", json!({"name": "nothing", "value": 1})), -32602),
        (request("track", json!({"id": "sally", "x": 1e300, "y": 0})), -32602),
        (request("direct", json!({"who": "sally", "order": "visit(nowhere)"})), -32602),
        (request("direct", json!({"who": "sally", "order": "serve(lobby)"})), -32602),
    ];
    let state = request("state", json!({}));
    let replies =
        serve(&[vec![state.clone()], bad.iter().map(|(message, _)| message.clone()).collect(), vec![state]].concat());
    for ((message, code), reply) in bad.iter().zip(&replies[1..]) {
        assert_eq!(reply["error"]["code"], *code, "{message}");
    }
    assert_eq!(replies.first(), replies.last());
}

#[test]
fn notifications_get_no_reply_and_batches_get_one() {
    let step = json!({"jsonrpc": "2.0", "method": "step", "params": [1]});
    let replies =
        serve(&[step.to_string(), json!([step, {"jsonrpc": "2.0", "id": "now", "method": "state"}, 5]).to_string()]);
    assert_eq!(replies.len(), 1);
    assert_eq!((&replies[0][0]["id"], &replies[0][0]["result"]["t"]), (&json!("now"), &json!(2.0)));
    assert_eq!(replies[0][1]["error"]["code"], -32600);
}
