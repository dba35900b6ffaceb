//! A large cast's save fits in a message of the protocol, and loads from one.

use callboard::{Drama, Mode, Seconds, Server};
use serde_json::{Value, json};

use crate::support::{callboard_in, compile, json_lines};

/// A row of twelve rooms, with people who wander among them and a player who is wanted at the far end.
fn crowd(cast: usize) -> String {
    let letters = 'a'..='l';
    let row = |floor: &dyn Fn(char) -> String| letters.clone().map(floor).collect::<String>();
    let wall = row(&|_| ".......#".into());
    let middle = row(&|room| format!("...{room}...+"));
    let plan = [&wall, &wall, &wall, &middle, &wall, &wall, &wall].map(|row| &row[..95]);
    let legend = row(&|room| format!(r#""{room}": "room_{room}","#));
    let rooms = row(&|room| format!(r#""room_{room}": (),"#));
    let person =
        |(number, room)| format!(r#""guest{number}": (like: "person", starts: "room_{room}", mind: ["wander"]),"#);
    let people: String = (1..cast).zip(letters.clone().cycle()).map(person).collect();
    format!(
        r#"Story(format: 1, include: ["std:living", "std:player", "std:directions"],
            plan: {plan:?}, legend: {{{legend}}}, rooms: {{{rooms}}},
            characters: {{"you": (player: true, starts: "room_a"), {people}}},
            plot: {{"meeting": (when: ["at(player, room_l)", "at(guest1, room_l)"], within: "2m", ending: true)}})"#
    )
}

fn call(server: &mut Server, method: &str, params: Value) -> Value {
    let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string();
    let mut reply: Value = serde_json::from_str(&server.answer(message.as_bytes()).unwrap()).unwrap();
    assert_eq!(reply["error"], Value::Null);
    reply["result"].take()
}

/// Saves, and loads into the same story and an edited one. Gives the size of the save.
fn round_trip(cast: usize, seconds: f64) -> usize {
    let text = crowd(cast);
    let story = compile(&text);
    let mut first = Server::new(Drama::new(&story, 1, Mode::Timer));
    first.drama_mut().step(Seconds(seconds)).unwrap();
    let save = call(&mut first, "save", json!({}))["save"].take();

    let mut edited = Server::new(Drama::new(&compile(&format!("// Edited.\n{text}")), 2, Mode::None));
    assert_eq!(call(&mut edited, "load", json!([save]))["changes"].as_array().unwrap().len(), 1);
    assert!(edited.drama().scene().state.sightings == first.drama().scene().state.sightings);

    let mut second = Server::new(Drama::new(&story, 2, Mode::None));
    assert_eq!(call(&mut second, "load", json!([save]))["changes"], json!([]));
    assert!(second.drama().scene().state == first.drama().scene().state);
    assert_eq!(call(&mut second, "step", json!([1])), call(&mut first, "step", json!([1])));
    save.as_str().unwrap().len()
}

#[test]
fn a_cast_of_300_saves_and_loads_through_the_protocol() {
    let size = round_trip(300, 3.0);
    assert!(size < 2 << 20, "{size}");
}

#[test]
fn a_cast_whose_copies_share_their_sightings_saves_and_loads() {
    round_trip(callboard_model::Sightings::MOST_COPIED.isqrt(), 1.2);
}

#[test]
fn a_save_over_16_mib_loads_through_the_protocol() {
    let (text, folder) = (crowd(2), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("story.ron"), &text).unwrap();
    let mut drama = Drama::new(&compile(&text), 7, Mode::None);
    drama.step(Seconds(2.0)).unwrap();
    // A save may end in any amount of white space.
    let load = json!({"jsonrpc": "2.0", "id": 1, "method": "load", "params": {"save": drama.save() + "PADDING"}});
    let state = json!({"jsonrpc": "2.0", "id": 2, "method": "state"});
    let requests = format!("{load}\n{state}\n").replace("PADDING", &" ".repeat(Server::MESSAGE_LIMIT));
    let output = callboard_in(folder.path(), &["serve", "story.ron"], &requests);
    let replies = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(replies[1]["result"]["t"], 2.0, "{}", replies[0]);
}

#[test]
#[ignore = "takes a minute"]
fn a_cast_of_2000_saves_in_under_16_mib() {
    let size = round_trip(2_000, 10.0);
    println!("{size} bytes");
    assert!(size < 16 << 20, "{size}");
}
