//! Loading forged saves of one small story, and playing on. The fuzzer in `.fuzz/` uses this too.

use std::sync::LazyLock;

use callboard_play::{PlaySession, SaveStore};
use callboard_protocol::Server;
use callboard_runtime::{Drama, Mode, NoLibrary, Seconds, Source, Story};
use serde_json::{Value, json};

use super::forger::{self, Original};

static STORY: LazyLock<Story> = LazyLock::new(|| {
    Story::compile(&Source::Text(include_str!("../../../.fuzz/served.ron").into()), &NoLibrary)
        .unwrap_or_else(|why| panic!("{why}"))
});

/// For each save: its director, whether the host owns a body, what was typed, and how many seconds then passed.
const MOMENTS: [(Mode, bool, &str, f64); 7] = [
    (Mode::Timer, false, "wait", 0.1),
    (Mode::Predictive, false, "x gate", 0.5),
    (Mode::Timer, true, "x gate. give", 6.0),
    (Mode::Timer, false, "go to east then x it then go to west", 1.0),
    (Mode::Timer, true, "go to east", 9.0),
    (Mode::None, false, "go to east", 12.0),
    (Mode::Predictive, false, "wait", 5.5),
];

/// Saved games with as much under way as can be: a forecast, a search, a cue, a question, commands and requests.
static SAVED_GAMES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let saved_game = |&(director, is_owned, typed, seconds): &(Mode, bool, &str, f64)| {
        let mut drama = Drama::new(&STORY, 1, director);
        drama.own("bob", is_owned).unwrap();
        drama.set("friend", "cat").unwrap();
        drama.player(None).unwrap().command(typed);
        drama.step(Seconds(seconds)).unwrap();
        drama.control("ring").unwrap();
        drama.direct("cat", "say_to(ann, greeting)", false).unwrap();
        let store = Store::default();
        let mut session = PlaySession::new(Drama::new(&STORY, 1, director), store.clone()).unwrap();
        ["go to east", "wait 20s", "save"].iter().for_each(|typed| session.enter(typed).unwrap());
        let mut saved_game: Value = serde_json::from_str(&store.read("").unwrap()).unwrap();
        saved_game["drama"] = forger::contents(&drama.save());
        saved_game
    };
    MOMENTS.iter().map(saved_game).collect()
});

/// Holds one saved game, under every name.
#[derive(Clone, Default)]
struct Store(std::sync::Arc<std::sync::Mutex<String>>);

impl SaveStore for Store {
    fn place_of(&self, name: &str) -> String {
        name.to_owned()
    }

    fn read(&self, _: &str) -> std::io::Result<String> {
        Ok(self.0.lock().unwrap().clone())
    }

    fn write(&mut self, _: &str, saved_game: &str) -> std::io::Result<()> {
        *self.0.lock().unwrap() = saved_game.to_owned();
        Ok(())
    }
}

/// One moment's save, ready to have each of its parts forged.
struct Originals {
    exact: Original,
    /// It claims to be from another version, so that it is loaded by its names.
    named: Original,
    sightings: Original,
    /// What a saved game holds besides its save.
    record: Original,
}

static ORIGINALS: LazyLock<Vec<Originals>> = LazyLock::new(|| {
    let originals = |saved_game: &Value| {
        let (contents, mut from_elsewhere) = (&saved_game["drama"], saved_game["drama"].clone());
        from_elsewhere["version"] = json!("0");
        Originals {
            exact: Original::new(contents, "/exact"),
            named: Original::new(&from_elsewhere, "/named"),
            sightings: Original::new(contents, "/sightings"),
            record: Original::new(&with_save(saved_game, &forger::signed(2, contents)), "/record"),
        }
    };
    SAVED_GAMES.iter().map(originals).collect()
});

/// What version 0.1.0 saved of the same story, with a command, orders and a direction under way.
static FORMAT_ONE: LazyLock<Original> =
    LazyLock::new(|| Original::new(&forger::contents(include_str!("../../kept/0.1.0/served.txt")), ""));

fn with_save(saved_game: &Value, save: &str) -> Value {
    let mut saved_game = saved_game.clone();
    saved_game["drama"] = json!(save);
    saved_game
}

/// How far a forgery that is let in is played on.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// It is looked at, and played until every mind has thought.
    Glance,
    /// It is also questioned, saved again, given commands, and played for ten seconds.
    Thorough,
}

/// The first byte chooses a save, the second which part of it to forge, and the rest the edits. Gives whether the
/// forgery was let in.
pub fn load_and_play_on(input: &[u8], depth: Depth) -> bool {
    let [moment, part, choices @ ..] = input else { return false };
    let moment = usize::from(*moment) % MOMENTS.len();
    let originals = &ORIGINALS[moment];
    let save = match part % 16 {
        0..=7 => forger::signed(2, &originals.exact.edited(choices)),
        8..=11 => forger::signed(2, &originals.named.edited(choices)),
        12 => forger::signed(2, &originals.sightings.edited(choices)),
        13 | 14 => forger::signed(1, &FORMAT_ONE.edited(choices)),
        _ => return restore_and_play_on(&originals.record.edited(choices), depth),
    };
    let is_let_in = serve(&save, depth);
    if is_let_in && depth == Depth::Thorough && part & 0xc0 == 0 {
        restore_and_play_on(&with_save(&SAVED_GAMES[moment], &save), depth);
    }
    is_let_in
}

fn serve(save: &str, depth: Depth) -> bool {
    let mut server = Server::new(Drama::new(&STORY, 2, Mode::None));
    if server.call("load", json!([save])).is_err() {
        assert_eq!((server.drama().seed(), server.drama().now()), (2, Seconds(0.0)), "a refusal changes nothing");
        return false;
    }
    if depth == Depth::Glance {
        for (method, params) in [("state", json!({})), ("view", json!({})), ("step", json!([1]))] {
            assert!(server.call(method, params).is_ok(), "{method}");
        }
        return true;
    }
    let look = |server: &mut Server| {
        for method in ["state", "view", "candidates", "requests", "save"] {
            assert!(server.call(method, json!({})).is_ok(), "{method}");
        }
        for about in ["bob", "cat", "meeting", "end"] {
            assert!(server.call("why", json!([about])).is_ok(), "{about}");
        }
    };
    look(&mut server);
    for typed in ["bob", "again", "x it"] {
        assert!(server.call("parse", json!([typed])).is_ok());
    }
    server.call("step", json!([1.1])).unwrap();
    for request in server.drama().requests() {
        let _ = server.drama_mut().finish(request.id, request.id % 2 == 0);
    }
    server.call("step", json!([3])).unwrap();
    server.call("command", json!(["go to east"])).unwrap();
    server.call("step", json!([6])).unwrap();
    look(&mut server);
    true
}

fn restore_and_play_on(saved_game: &Value, depth: Depth) -> bool {
    let mut store = Store::default();
    store.write("", &saved_game.to_string()).unwrap();
    let mut session = PlaySession::new(Drama::new(&STORY, 2, Mode::None), store).unwrap();
    session.enter("restore").unwrap();
    let is_let_in = session.drama().seed() != 2;
    let thorough = ["hint", "look", "undo", "go to east", "wait 10s", "x key", "wait 5s", "save", "undo"];
    for typed in ["journal", "map"].into_iter().chain(thorough.into_iter().filter(|_| depth == Depth::Thorough)) {
        session.enter(typed).unwrap();
        session.news();
    }
    is_let_in
}
