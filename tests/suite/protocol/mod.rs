//! JSON-RPC on `serve`.

mod bodies;
mod schema;
mod socket;

use callboard::{Drama, EventKind, Mode, Server};
use serde_json::{Value, json};

use crate::support::{callboard, json_lines};

fn request(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

fn call(server: &mut Server, method: &str, params: Value) -> Value {
    serde_json::from_str(&server.answer(request(method, params).as_bytes()).unwrap()).unwrap()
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
fn hints_climb_from_the_storys_own_to_the_next_deed() {
    let mut server = Server::new(Drama::new(&callboard::load("marrow").unwrap(), 1, Mode::Timer));
    call(&mut server, "command", json!({"text": "go to the green"}));
    call(&mut server, "step", json!([90]));
    let reply = call(&mut server, "hints", json!({}));
    let hints: Vec<_> = reply["result"]["hints"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    assert!(hints.len() > 2 && hints[0].starts_with("Forty pounds of marrow"), "{hints:?}");
    assert!(hints.last().unwrap().ends_with("examine the parish magazine."), "{hints:?}");
}

#[test]
fn a_story_with_no_player_still_gives_its_own_hints() {
    let story = crate::support::story(r#"plot: {"dusk": (when: "now() > 60", hint: "Wait for dusk.")}"#);
    let mut server = Server::new(Drama::new(&story, 1, Mode::Timer));
    assert_eq!(call(&mut server, "hints", json!({}))["result"]["hints"], json!(["Wait for dusk."]));
    assert!(call(&mut server, "hints", json!({"who": "nobody_here"}))["error"].is_object());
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
        (request("state", (0..63).fold(json!({}), |inner, _| json!({"a": inner}))), -32600),
        (request("state", json!(3)), -32600),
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

#[test]
fn a_bad_parameter_is_named_and_a_whole_number_may_have_a_point() {
    let replies = serve(&[
        request("step", json!(["1"])),
        request("finish", json!([1])),
        request("reset", json!({"seed": 1.5})),
        request("direct", json!(["sally", "visit(kitchen"])),
        request("reset", json!({"seed": 2.0})),
    ]);
    for (reply, words) in replies.iter().zip(["`seconds`: ", "missing field `ok`", "a whole number", "closing `)`"]) {
        assert!(reply["error"]["message"].as_str().unwrap().contains(words), "{reply}");
    }
    assert_eq!(replies[4]["result"], json!({}));
}

/// Whether `whole` has every field of `part`, and for each item of a list in it, one that has all of that.
fn has(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(name, field)| has(&whole[name], field)),
        (Value::Array(items), Value::Array(wanted)) => wanted.iter().all(|one| items.iter().any(|item| has(item, one))),
        _ => whole == part,
    }
}

#[test]
fn the_manual_shows_every_method_and_event_as_it_is() {
    let (page, path) =
        (include_str!("../../../docs/protocol.md"), concat!(env!("CARGO_MANIFEST_DIR"), "/examples/gatehouse.ron"));
    let mut server = Server::new(Drama::new(&callboard::load(path).unwrap(), 1, Mode::Predictive)).strict();
    let mut call = |method: &str, params: Value| call(&mut server, method, params);
    let blocks = page.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next());
    let (lines, mut save, mut shown): (Vec<_>, _, _) = (blocks.flat_map(str::lines).collect(), Value::Null, Vec::new());
    let mut events = json_lines(&callboard(&["run", path, "--for", "3m", "--json"], ""));
    events.retain(|event| event["type"] == "summary");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tea.yarn");
    events.extend(json_lines(&callboard(&["run", script, "--json"], "")));
    for pair in lines.chunks(2) {
        let (method, params) = pair[0].split_once(' ').unwrap_or((pair[0], "{}"));
        let reply = call(method, serde_json::from_str(&params.replace(r#""THE SAVE""#, &save.to_string())).unwrap());
        assert!(has(&reply["result"], &serde_json::from_str(pair[1]).unwrap()), "{}: {reply}", pair[0]);
        schema::assert_describes_result(method, &reply["result"]);
        save = reply["result"].get("save").cloned().unwrap_or(save);
        events.extend(reply["result"]["events"].as_array().into_iter().flatten().cloned());
        shown.push(method);
    }
    let unknown = call("?", json!({}))["error"]["message"].to_string();
    let methods: Vec<_> = unknown.split('`').skip(3).step_by(2).collect();
    assert!(methods.len() > 20 && methods.iter().all(|method| shown.contains(method)), "{unknown}");

    let unknown = serde_json::from_value::<EventKind>(json!({"type": "?"})).unwrap_err().to_string();
    let mut unseen = Vec::new();
    for of_type in unknown.split('`').skip(3).step_by(2) {
        let row = page.lines().rfind(|row| row.starts_with(&format!("| `{of_type}` |"))).expect(of_type);
        let example = serde_json::from_str(row.rsplit(" | ").next().unwrap().trim_matches(['`', '|', ' '])).expect(row);
        unseen
            .extend((!events.iter().any(|event| event["type"] == of_type && has(event, &example))).then_some(of_type));
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}

fn scene_server() -> Server {
    Server::new(Drama::new(&callboard::load("haunt-scene").unwrap(), 1, Mode::None))
}

#[test]
fn a_parameter_that_is_null_is_left_out() {
    let calls = [
        ("command", json!({"text": "look", "who": null, "hypotheses": null})),
        ("parse", json!({"text": null, "hypotheses": ["look"]})),
        ("act", json!({"verb": "look", "roles": null, "who": null})),
        ("direct", json!({"who": "sally", "order": "visit(kitchen)", "urgent": null})),
        ("own", json!({"id": "sally", "owned": null})),
        ("track", json!({"id": "sally", "x": 3, "y": 3, "z": null, "facing": null})),
        ("set", json!({"name": "speed", "value": 2, "of": null})),
        ("signal", json!({"name": null})),
        ("step", json!({"seconds": null})),
        ("reset", json!({"seed": null})),
    ];
    let (mut with, mut without) = (scene_server(), scene_server());
    for (method, params) in calls {
        let mut fewer = params.clone();
        fewer.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        assert_eq!(with.answer(request(method, params).as_bytes()), without.answer(request(method, fewer).as_bytes()));
        assert!(with.drama().save() == without.drama().save(), "{method}");
    }
    let mut answer = |method, params| with.answer(request(method, params).as_bytes());
    assert_eq!(answer("state", Value::Null), answer("state", json!({})));
    assert_eq!(answer("parse", json!(["look", null, null])), answer("parse", json!(["look"])));
    assert_eq!(answer("act", json!(["go", {"goal": null}])), answer("act", json!(["go"])));
}

#[test]
fn an_id_comes_back_as_it_was_sent() {
    let mut server = scene_server();
    for id in
        ["7", "-3", "18446744073709551616", "123456789012345678901234567890", "1.50", "1e3", "-0", r#""a""#, "null"]
    {
        for rest in
            [r#""jsonrpc": "2.0", "method": "requests""#, r#""jsonrpc": "2.0", "method": "none""#, r#""method": 1"#]
        {
            let request = format!(r#"{{"id": {id} , {rest}}}"#);
            for message in [format!("[{request}, {request}]"), request] {
                let reply = server.answer(message.as_bytes()).unwrap();
                assert_eq!(
                    reply.matches(&format!(r#""id":{id},"#)).count(),
                    message.matches(r#""id""#).count(),
                    "{reply}"
                );
            }
        }
    }
}
