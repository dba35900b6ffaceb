//! What a trainee and a screen may see and do, and who gets which seat.

use std::fs;

use serde_json::{Value, json};

use super::{Studio, Tab, house};
use crate::support::callboard_in;

/// Every name that Pat must never be sent has `secret` in it.
const STORY: &str = r#"Story(format: 1, include: "std:player",
    plan: ["a12#b.#c3", "...+..+.."], legend: {"a": "hall", "b": "yard", "c": "secret_vault", "1": "pat", "2": "kim", "3": "secret_agent"},
    rooms: {"hall": (), "yard": (), "secret_vault": ()},
    variables: {"secret_count": 0}, signals: ["secret_alarm"], facts: {"news": "The secret is out."},
    zones: {"secret_zone": (corners: [(0, 0), (2, 0), (2, 2)])},
    characters: {
        "pat": (player: true, name: "Pat"), "kim": (player: true, name: "Kim", set: {"obeys": "pat"}),
        "secret_agent": (mind: (repeats: true, steps: ["say(secret_mutter)", "wait(1)"])),
        "secret_ghost": (starts: "hall", set: {"visible": false}),
        "ann": (name: "Ann", starts: "hall", mind: (choose: {"secret_motive": (steps: ["say(secret_lie)", "wait(5)"])})),
    },
    things: {"secret_key": (starts: "secret_vault")},
    lines: {"secret_mutter": (text: "A secret.", volume: "whisper"), "secret_lie": "Good day."},
    controls: {"secret_button": (then: "secret_count += 1; tell(kim, `A secret for Kim.`)")},
    verbs: {"hop": (then: "secret_count += 100")},
    plot: {"secret_twist": (when: "secret_count > 5000", within: "2s", hint: "A secret hint."), "secret_start": ()},
)"#;

fn exercise(flags: &[&str]) -> (Studio, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("story.ron"), STORY).unwrap();
    callboard::load(folder.path()).unwrap();
    (Studio::of(folder.path(), &[&["--director", "none"], flags].concat()), folder)
}

impl Studio {
    /// The query of a trainee's link, or with no `who` of the screen's.
    fn query_of(&self, who: Option<&str>) -> String {
        let listed = self.tab().call("studio.seats", json!({}));
        let seat = listed["seats"].as_array().unwrap().iter().find(|seat| seat["who"] == json!(who)).unwrap();
        seat["link"].as_str().unwrap().strip_prefix(&format!("http://{}/", self.host)).unwrap().to_owned()
    }

    fn seat(&self, who: Option<&str>) -> Tab {
        self.tab_with(&self.query_of(who), &format!("http://{}", self.host)).unwrap()
    }

    fn status(&self, path: &str) -> String {
        self.get(path, &self.host)[9..12].to_owned()
    }
}

impl Tab {
    fn enter(&mut self, text: &str) -> Value {
        self.call("studio.type", json!({"text": text}))
    }

    fn start_the_clock(&mut self) {
        self.call("studio.pace", json!({"playing": true, "speed": 0.25}));
    }
}

#[test]
fn a_trainee_is_sent_only_what_their_character_perceives() {
    let (studio, _folder) = exercise(&[]);
    let (mut instructor, mut pat, mut kim) = (studio.tab(), studio.seat(Some("pat")), studio.seat(Some("kim")));
    instructor.call("control", json!({"id": "secret_button"}));
    instructor.call("signal", json!({"name": "secret_alarm"}));
    instructor.call("set", json!({"name": "secret_count", "value": 2}));
    instructor.call("learn", json!({"who": "kim", "fact": "news"}));
    instructor.call("note", json!({"text": "A secret remark.", "who": "pat"}));
    instructor.start_the_clock();
    kim.enter("hop");
    let mut sent = Vec::new();
    for _ in 0..8 {
        instructor.step(1.0);
        sent.push(pat.look().clone());
    }
    sent.extend(["help", "map", "journal", "hint", "why", "why ann", "look"].map(|text| pat.enter(text)));
    sent.extend(["view", "describe", "state", "nothing"].map(|method| pat.attempt(method, json!({}))));
    for message in sent {
        assert!(!message.to_string().to_lowercase().contains("secret"), "{message}");
    }

    let seen = pat.look()["state"]["characters"].as_array().unwrap().iter().map(|who| who["id"].clone());
    assert_eq!(seen.collect::<Value>(), json!(["pat", "kim", "ann"]));
    assert_eq!(pat.frame["story"]["map"]["layers"][0][0].as_str().unwrap().trim_end().len(), 7);
    assert!(pat.log.iter().any(|entry| entry["text"] == "Good day."), "{:?}", pat.log);
    assert!(pat.log.iter().all(|entry| !entry["words"].as_str().unwrap().contains("hop")));
    kim.look();
    assert!(kim.log.iter().any(|entry| entry["words"] == "A secret for Kim."));
}

#[test]
fn every_method_that_is_not_listed_for_a_seat_is_refused_alike_and_changes_nothing() {
    let (studio, _folder) = exercise(&[]);
    let mut instructor = studio.tab();
    instructor.step(2.0);
    let discovered = instructor.call("rpc.discover", json!({}));
    let protocol = discovered["methods"].as_array().unwrap().iter().map(|method| method["name"].as_str().unwrap());
    let own =
        ["pace", "seek", "restart", "inspect", "seats", "type", "walk", "nothing"].map(|it| format!("studio.{it}"));
    let methods: Vec<_> = protocol.chain(own.iter().map(String::as_str)).collect();
    let before = instructor.call("save", json!({}));
    for (who, allowed) in
        [(Some("pat"), &["describe", "view", "studio.type", "studio.walk"][..]), (None, &["describe", "frame"])]
    {
        let mut seat = studio.seat(who);
        for method in methods.iter().filter(|method| !allowed.contains(method)) {
            let reply = seat.attempt(method, json!({"t": 0, "seconds": 1, "playing": true, "id": "secret_button"}));
            assert_eq!(reply["error"], json!({"code": -32601, "message": "this seat has no such method"}), "{method}");
        }
        assert!(seat.exchange(r#"[{"jsonrpc": "2.0", "id": 1, "method": "reset"}]"#)[0]["error"].is_object());
    }
    assert_eq!(instructor.call("save", json!({})), before);
}

#[test]
fn a_trainee_cannot_act_for_another_by_any_wording() {
    let (studio, _folder) = exercise(&[]);
    let (mut instructor, mut pat) = (studio.tab(), studio.seat(Some("pat")));
    instructor.start_the_clock();
    for params in [json!({"text": "hop", "who": "kim"}), json!(["hop", "kim"]), json!({"text": "hop", "who": "nobody"})]
    {
        assert_eq!(pat.attempt("studio.type", params)["error"]["message"], "a seat can play only its own character");
    }
    assert!(pat.attempt("studio.walk", json!({"x": 0.5, "y": 1.5, "who": "kim"}))["error"].is_object());
    assert!(pat.attempt("view", json!({"who": "kim"}))["error"].is_object());
    assert_eq!(pat.enter("Kim, hop")["message"], "Someone else is playing Kim. Ask them yourself.");
    for text in ["tell Kim to hop", "again", "look then tell Kim to hop", "go to Ann then tell Kim to hop", "switch"] {
        assert_eq!(pat.enter(text)["who"], "pat");
        instructor.step(5.0);
    }
    assert_eq!(instructor.state()["variables"]["secret_count"], 0);

    // Someone who plays alone still can.
    instructor.enter("look then tell Kim to hop");
    instructor.step(5.0);
    assert_eq!(instructor.state()["variables"]["secret_count"], 100);
    assert_eq!(pat.enter("hop")["status"], "ok");
    assert_eq!(instructor.state()["variables"]["secret_count"], 200);
}

#[test]
fn a_trainee_cannot_move_the_clock_or_replace_what_followed_a_rewind() {
    let (studio, _folder) = exercise(&[]);
    let (mut instructor, mut pat) = (studio.tab(), studio.seat(Some("pat")));
    instructor.enter("hop");
    instructor.step(10.0);
    instructor.seek(4.0);
    for text in ["hop", "undo", "wait", "wait 1m", "restore", "save"] {
        assert_eq!(pat.enter(text)["status"], "refused", "{text}");
    }
    assert_eq!(pat.call("studio.walk", json!({"x": 0.5, "y": 1.5}))["status"], "refused");
    let frame = instructor.look();
    assert_eq!((&frame["state"]["t"], &frame["timeline"]["end"]), (&json!(4.0), &json!(10.0)));

    instructor.start_the_clock();
    assert_eq!(pat.call("studio.walk", json!({"x": 0.5, "y": 1.5}))["status"], "ok");
    // Floor that Pat has not found is no different from none.
    let [unfound, absent] = [7.5, 99.0].map(|x| pat.attempt("studio.walk", json!({"x": x, "y": 0.5})));
    assert!(unfound["error"].is_object() && unfound == absent);
}

#[test]
fn a_link_keeps_its_seat_through_a_restart_and_loses_its_sight_with_its_player() {
    let (studio, folder) = exercise(&[]);
    let (link, mut kim) = (studio.query_of(Some("kim")), studio.seat(Some("kim")));
    studio.tab().call("studio.restart", json!({"seed": 9}));
    assert_eq!(studio.query_of(Some("kim")), link);
    assert_eq!(kim.look()["seat"], json!({"role": "trainee", "who": "kim"}));
    assert_eq!(studio.tab().call("studio.seats", json!({}))["seats"][1]["tabs"], 1);

    let alone = house(r#"include: "std:player", characters: {"pat": (player: true, starts: "west")}"#);
    fs::write(folder.path().join("story.ron"), alone).unwrap();
    kim.until(|frame| frame["state"]["characters"] == json!([]));
    assert!(kim.attempt("studio.type", json!({"text": "look"}))["error"].is_object());
}

#[test]
fn in_a_classroom_everyone_needs_a_token_of_this_studio() {
    let ((studio, _folder), (other, _other_folder)) = (exercise(&["--classroom", "127.0.0.1"]), exercise(&[]));
    let queries =
        [studio.query.clone(), studio.query_of(Some("pat")), studio.query_of(Some("kim")), studio.query_of(None)];
    assert_eq!(queries.iter().collect::<std::collections::BTreeSet<_>>().len(), 4);
    for query in &queries {
        assert_eq!((query.len(), &*studio.status(&format!("/{query}"))), ("?seat=".len() + 32, "200"));
        assert!(studio.tab_with(query, "http://other.test").is_err());
        assert!(studio.get(&format!("/{query}"), "other.test").starts_with("HTTP/1.1 403"));
    }
    let own = format!("http://{}", studio.host);
    for query in ["", "?seat", "?seat=", "?seat=0", "?seat=pat", &queries[0][..30], &other.query_of(Some("pat"))] {
        assert_eq!(studio.status(&format!("/{query}")), "403", "{query}");
        assert!(studio.tab_with(query, &own).is_err_and(|error| error.contains("403")), "{query}");
    }
    for path in ["/review", "/review.csv", "/anything"] {
        for query in ["", &queries[1], &queries[3]] {
            assert_eq!(studio.status(&format!("{path}{query}")), "403", "{path}");
        }
    }
    assert_eq!(studio.status(&format!("/review{}", studio.query)), "200");
    assert!(studio.get("/main.js", &studio.host).contains("referrer-policy: no-referrer"));
    // A stale link must not make an instructor of a trainee, even where the instructor needs no token.
    assert_eq!(other.status(&format!("/{}", queries[1])), "403");
}

#[test]
fn a_classroom_is_one_address() {
    let folder = tempfile::tempdir().unwrap();
    for address in ["0.0.0.0", "::", "school", "127.0.0.1:80"] {
        // With no such story, nothing could be bound even if the address were taken.
        let output = callboard_in(folder.path(), &["studio", "no-such-story", "--classroom", address], "");
        assert!(String::from_utf8_lossy(&output.stderr).contains("this computer's own address"), "{address}");
    }
}

#[test]
fn an_allowed_site_is_only_ever_a_screen_which_sees_the_stage_and_not_the_plot() {
    const SITE: &str = "http://localhost:5173";
    let (studio, _folder) = exercise(&["--allow-origin", SITE]);
    studio.tab().step(3.0);
    let mut screen = studio.tab_with("", SITE).unwrap();
    assert!(screen.attempt("reset", json!({}))["error"].is_object());
    assert_eq!(screen.call("frame", json!({}))["t"], 3.0);
    let frame = screen.look().to_string();
    assert!(frame.contains("secret_agent") && frame.contains("Good day."));
    for hidden in ["twist", "start", "count", "zone", "motive", "button", "ghost"] {
        assert!(!frame.contains(&format!("secret_{hidden}")), "{hidden}");
    }
    assert!(studio.tab_with(&studio.query_of(Some("pat")), SITE).is_err());

    let (classroom, _folder) = exercise(&["--allow-origin", SITE, "--classroom", "127.0.0.1"]);
    assert!(classroom.tab_with("", SITE).is_err() && classroom.tab_from(SITE).is_err());
    assert!(classroom.tab_with(&classroom.query_of(None), SITE).is_ok());
}

#[test]
#[cfg(unix)]
fn a_recording_holds_a_seats_commands_to_the_same_rules() {
    let kept = tempfile::tempdir().unwrap();
    let recording = kept.path().join("play.jsonl").to_str().unwrap().to_owned();
    let (studio, _folder) = exercise(&["--record", &recording]);
    let (mut instructor, mut pat) = (studio.tab(), studio.seat(Some("pat")));
    instructor.start_the_clock();
    pat.enter("look then tell Kim to hop");
    instructor.step(2.0);
    assert_eq!(pat.look()["setup"]["recording"], true);
    assert!(studio.interrupt());
    assert!(fs::read_to_string(&recording).unwrap().contains(r#""is_seated":true"#));
    let replayed = crate::support::callboard(&["replay", &recording, "--json"], "");
    assert!(replayed.contains("Someone else is playing Kim."), "{replayed}");
}
