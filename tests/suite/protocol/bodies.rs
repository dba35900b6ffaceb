//! What a game draws and reports: frames, doors, things and pools.

use callboard::{Drama, Mode, Seconds, Server, TrackedBody};
use serde_json::{Value, json};

use super::{call, scene_server};
use crate::support::{HOUSE, Play, story};

const PROPS: &str = r#"
    include: ["std:player"],
    kinds: {"sentry": (like: "character", properties: {"wounds": 0}), "chest": (like: "thing", properties: {"open": false})},
    characters: {"ann": (player: true, starts: "west"), "guard": (like: "sentry", pool: 2)},
    things: {"cup": (starts: "west"), "box": (like: "chest", starts: "west"), "flare": (pool: "signals")},
    variables: {"favourite": "cup"},
"#;

fn props() -> Drama {
    Drama::new(&story(PROPS), 1, Mode::None)
}

fn thing(drama: &Drama, id: &str) -> callboard::ThingOverview {
    drama.overview().things.into_iter().find(|thing| thing.id == id).unwrap()
}

#[test]
fn a_frame_of_the_scene_is_under_two_kilobytes_and_has_the_words_being_said() {
    let mut server = scene_server();
    call(&mut server, "command", json!(["follow Sally"]));
    let mut lines = 0;
    for _ in 0..240 {
        let stepped = call(&mut server, "step", json!([0.5]));
        let reply = call(&mut server, "frame", json!({}));
        assert!(reply.to_string().len() < 2_000, "{reply}");
        for said in stepped["result"]["events"].as_array().unwrap().iter().filter(|event| event["type"] == "say") {
            let mut cast = reply["result"]["characters"].as_array().unwrap().iter();
            lines += usize::from(cast.any(|it| it["id"] == said["who"] && it["speech"]["text"] == said["text"]));
        }
    }
    assert!(lines > 3);
}

#[test]
fn a_walk_drawn_from_frames_moves_a_little_in_every_one() {
    let mut play = Play::of(PROPS);
    play.begin("go east").run(0.5);
    let mut drawn = Vec::new();
    for _ in 0..60 {
        play.drama.step(Seconds(1.0 / 60.0)).unwrap();
        let frame = play.drama.frame();
        let ann = &frame.characters[0];
        drawn.push(ann.position[0] - ann.velocity[0] * (1.0 - frame.share) * 0.1);
    }
    assert!(drawn.windows(2).all(|pair| (0.01..0.03).contains(&(pair[1] - pair[0]))), "{drawn:?}");
}

#[test]
fn get_reads_what_set_writes() {
    let mut server = Server::new(props());
    for (name, of, value) in
        [("favourite", None, json!("box")), ("favourite", None, Value::Null), ("wounds", Some("guard_1"), json!(2.5))]
    {
        call(&mut server, "set", json!({"name": name, "of": of, "value": value}));
        assert_eq!(call(&mut server, "get", json!({"name": name, "of": of}))["result"], json!({"value": value}));
    }
    assert_eq!(call(&mut server, "get", json!(["wounds", "cup"]))["error"]["code"], -32602);
}

#[test]
fn a_door_has_an_event_when_it_changes_and_only_then() {
    let mut play = Play::of(PROPS);
    for (of, open) in [("west_door", true), ("box", true), ("west_door", false), ("west_door", false)] {
        play.drama.set_property(of, "open", open).unwrap();
    }
    assert_eq!(play.drama.frame().shut, ["west_door"]);
    play.command("go east");
    let doors = play.events.iter().filter(|event| event["type"] == "door");
    let doors: Vec<_> = doors.map(|event| json!([event["id"], event["open"], event["witnesses"]])).collect();
    assert_eq!(doors, [json!(["west_door", false, ["ann"]]), json!(["west_door", true, ["ann"]])]);
}

#[test]
fn many_bodies_are_tracked_together_or_not_at_all() {
    let mut drama = props();
    let before = drama.save();
    for bad in [TrackedBody::new("west_door", [1.5, 1.5]), TrackedBody::new("cup", [f64::NAN, 1.5])] {
        assert!(drama.track_all([TrackedBody::new("ann", [9.5, 2.5]), bad]).is_err());
    }
    assert!(drama.save() == before);
    drama.track_all([TrackedBody::new("ann", [9.5, 2.5]), TrackedBody::new("cup", [15.2, 1.5])]).unwrap();
    assert_eq!(drama.overview().characters[0].room.as_deref(), Some("middle"));
    assert_eq!((thing(&drama, "cup").room.as_deref(), thing(&drama, "cup").x), (Some("east"), 15.2));
}

#[test]
fn a_thing_that_is_held_goes_with_its_holder_until_it_is_put_down() {
    let mut play = Play::of(PROPS);
    play.drama.hold("cup", Some("box")).unwrap();
    play.drama.hold("box", Some("ann")).unwrap();
    for (what, holder) in [("ann", "cup"), ("cup", "cup"), ("cup", "west"), ("west_door", "ann")] {
        assert!(play.drama.hold(what, Some(holder)).is_err(), "{what}, {holder}");
    }
    play.command("go east").drama.hold("cup", None).unwrap();
    play.command("go west");
    assert_eq!(["cup", "box"].map(|id| thing(&play.drama, id).room.unwrap()), ["east", "west"]);
}

#[test]
fn a_pool_gives_out_its_members_and_takes_them_back_as_new() {
    let mut drama = props();
    let onstage = |drama: &Drama| drama.frame().characters.into_iter().map(|it| it.id).collect::<Vec<_>>();
    assert_eq!(onstage(&drama), ["ann"]);
    assert!(drama.bring_on("guard", "flare").unwrap_err().to_string().contains("is offstage"));
    assert_eq!(["east", "ann"].map(|at| drama.bring_on("guard", at).unwrap()), ["guard_1", "guard_2"]);
    assert!(drama.bring_on("guard", "east").unwrap_err().to_string().contains("is in use"));
    drama.set_property("guard_1", "wounds", 3).unwrap();
    drama.take_off("guard_1").unwrap();
    assert_eq!(onstage(&drama), ["ann", "guard_2"]);

    let mut loaded = props();
    loaded.load(&drama.save()).unwrap();
    assert_eq!(loaded.bring_on("guard", "middle").unwrap(), "guard_1");
    assert_eq!(loaded.get_property("guard_1", "wounds").unwrap(), 0);
    assert_eq!(loaded.bring_on("signals", "middle").unwrap(), "flare");
    assert!(loaded.bring_on("flare", "middle").unwrap_err().to_string().contains("no pool is called"));
}

#[test]
fn an_ending_that_waits_for_a_member_of_a_pool_is_not_lost() {
    let plot = r#"plot: {"rescue": (when: ["at(flare, east)", "at(guard_2, east)"], within: "10s", ending: true)},"#;
    let mut play = Play::new(&story(&format!("{PROPS} {plot}")), 1, Mode::Timer);
    play.run(60.0);
    assert!(play.events.iter().all(|event| event["type"] != "ending_lost"), "{:?}", play.events);
    for pool in ["signals", "guard", "guard"] {
        play.drama.bring_on(pool, "east").unwrap();
    }
    assert!(play.run(1.0).drama.has_ended());
}

#[test]
fn a_pool_that_cannot_be_is_an_error_at_its_place() {
    for (things, words) in [
        (r#""a": (pool: 0)"#, "a whole number"),
        (r#""a": (pool: 1.5)"#, "a whole number"),
        (r#""a": (pool: 600), "b": (pool: 600)"#, "only 1000 members"),
        (r#""a": (pool: 2), "a_2": (starts: "west")"#, "`a_2` is already defined"),
    ] {
        let error = callboard::compile(&format!("Story(format: 1, {HOUSE} things: {{{things}}})")).unwrap_err();
        assert!(error.diagnostics.len() == 1 && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_owned_body_that_is_offstage_is_asked_for_no_walk() {
    let mut play = Play::of(r#"include: "std:people", characters: {"ann": (starts: "west")},"#);
    play.drama.own("ann", true).unwrap();
    play.direct("ann", "go_to(east)", true).run(1.0);
    let walk = play.all("request")[0]["id"].as_u64().unwrap();
    play.drama.take_off("ann").unwrap();
    play.run(1.0).direct("ann", "go_to(middle)", true).run(1.0);
    play.drama.finish(walk, true).unwrap();
    assert_eq!((play.run(1.0).all("request").len(), play.all("cancel").len()), (1, 1));
    assert_eq!(play.room_of("ann"), "");
}
