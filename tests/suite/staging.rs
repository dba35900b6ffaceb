//! Looks and poses, what a stage is told of them, and play as a page has it.

use callboard::{Drama, Mode, Recording, Seconds, Server, Story};
use callboard_play::Page;
use serde_json::{Value, json};

use crate::support::{HOUSE, compile, play_session, story};

/// A visitor in the west room, a shut door, and a cook and a coin beyond it.
const VISIT: &str = r#"
    include: ["std:player"],
    characters: {"visitor": (player: true, starts: "west"), "cook": (starts: "middle")},
    things: {"coin": (starts: "middle"), "vase": (starts: "west")},
    rules: {"shut": (on: "start", then: "west_door.open = false")},
    plot: {"end": (when: "at(player, east)", ending: true)},
"#;

fn ask(server: &mut Server, method: &str, params: Value) -> Value {
    server.call(method, params).unwrap()
}

fn with_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap_or(&Value::Null)
}

fn open(story: &Story, kept: Option<&Value>) -> Page {
    Page::open(Drama::new(story, 1, Mode::Timer), "visit", kept).unwrap()
}

/// Does something, and gives how things stand once it is over.
fn turn(page: &mut Page, method: &str, params: Value) -> Value {
    page.call(method, params).unwrap();
    page.call("finish", json!({})).unwrap()
}

fn typed(page: &mut Page, text: &str) -> Value {
    turn(page, "enter", json!({"text": text}))
}

#[test]
fn the_kept_looks_are_laid_over_their_kinds_and_follow_the_story() {
    let mut server = Server::new(Drama::new(&compile(include_str!("../kept/looks-format-1.ron")), 1, Mode::None));
    let set = ask(&mut server, "stage.set", json!({}));
    let smith = &with_id(&set["entities"], "smith")["look"];
    assert_eq!(
        [&smith["colour"], &smith["wears"], &smith["clips"]],
        [&json!("#804020"), &json!(["apron", "beard"]), &json!({"walk": "Stride"})]
    );
    assert_eq!(with_id(&set["entities"], "nail_2")["look"], json!({"shape": "tool"}));
    assert_eq!(set["poses"]["strike"][0], json!({"hands": [0.1, 0.2, 0.4]}));

    let now = |server: &mut Server| {
        let frame = ask(server, "stage.frame", json!({}));
        json!([frame["characters"][0]["postures"], frame["rooms"][0]["burning"], frame["things"][0]["burning"]])
    };
    assert_eq!(now(&mut server), json!([["resting"], false, true]));
    server.drama_mut().set_property("smith", "is_tired", false).unwrap();
    server.drama_mut().step(Seconds(6.0)).unwrap();
    assert_eq!(now(&mut server), json!([[], true, true]));
}

#[test]
fn a_mistake_in_a_look_or_a_pose_says_what_to_write() {
    let cases = [
        (r#"looks: {"cok": ()}"#, "did you mean `cook`?"),
        (r#"looks: {"coin": (shape: "bedd")}"#, "did you mean `bed`?"),
        (r#"looks: {"west": (floor: "lino")}"#, "it can be boards, carpet"),
        (r#"looks: {"cook": (colour: "red")}"#, "six hexadecimal digits"),
        (r#"looks: {"cook": (shape: "bed")}"#, "this look has no field `shape`"),
        (r#"looks: {"cook": (model: "cook.fbx")}"#, "a model must be glTF"),
        (r#"looks: {"cook": (postures: {"sitting": "true"})}"#, "no pose is called `sitting`"),
        (r#"poses: {"bow": (lean: 200)}"#, "this must be from -90 to 90"),
        (r#"poses: {"bow": (hands: 1)}"#, "a point"),
    ];
    for (section, advice) in cases {
        let error = callboard::compile(&format!("Story(format: 1, {HOUSE} {VISIT} {section})")).unwrap_err();
        assert!(error.to_string().contains(advice), "{section}: {error}");
    }
}

#[test]
fn a_pose_that_nobody_takes_is_a_warning() {
    let text = format!(r#"Story(format: 1, {HOUSE} {VISIT} gestures: {{"wave": ()}}, poses: {{"waves": ()}})"#);
    let files = callboard::MemoryFiles::from_iter([("story.ron", text)]);
    let said: String =
        callboard::compile_from(&files, "story.ron").diagnostics.iter().map(|it| it.to_string()).collect();
    assert!(said.contains("nobody ever takes the pose `waves`") && said.contains("did you mean `wave`?"), "{said}");
}

#[test]
fn granny_has_a_pose_for_every_gesture_pace_weight_and_performance() {
    let granny = callboard::load("granny").unwrap();
    let story = granny.compiled();
    let names = (story.repertoire.gestures.iter().map(|it| &it.movement.id))
        .chain(story.repertoire.paces.iter().map(|it| &it.movement.id))
        .chain(story.repertoire.emotions.iter().flat_map(|it| &it.weights).map(|(name, ..)| name))
        .chain(story.lines.iter().filter_map(|line| line.manner.performance.as_ref()));
    let unposed: Vec<_> = names.filter(|name| !story.staging.poses.contains_key(*name)).collect();
    assert!(unposed.is_empty(), "{unposed:?}");
}

#[test]
fn a_page_is_sent_only_what_its_player_perceives_or_remembers() {
    let mut page = open(&story(VISIT), None);
    let frame = typed(&mut page, "wait 2s")["frame"].take();
    assert!(!frame.to_string().contains("cook") && !frame.to_string().contains("coin"), "{frame}");
    assert_eq!(*with_id(&frame["rooms"], "middle"), json!({"id": "middle", "visited": false, "burning": false}));
    assert!(with_id(&frame["rooms"], "east").is_null() && with_id(&frame["doors"], "east_door").is_null());

    let frame = typed(&mut page, "go to the middle")["frame"].take();
    assert_eq!(with_id(&frame["characters"], "cook")["room"], "middle");
    let frame = typed(&mut page, "go east")["frame"].take();
    assert_eq!(with_id(&frame["things"], "vase")["remembered"], true);
}

#[test]
fn typed_commands_read_on_a_page_as_they_do_in_a_terminal() {
    let story = story(VISIT);
    let mut terminal = play_session(Drama::new(&story, 1, Mode::Timer).attended(callboard::Attendance::Person));
    let mut page = open(&story, None);
    page.call("finish", json!({})).unwrap();
    for text in ["look", "examine the vase", "go east", "undo", "xyzzy", "go to the middle", "wait 5s", "journal"] {
        terminal.enter(text).unwrap();
        typed(&mut page, text);
    }
    let log = open(&story, Some(&page.call("keep", json!({})).unwrap())).call("look", json!({})).unwrap();
    assert_eq!(log["paragraphs"], json!(terminal.log()));
}

#[test]
fn a_click_walks_or_acts_and_can_be_undone() {
    let mut page = open(&story(VISIT), None);
    let place = |update: Value| with_id(&update["frame"]["characters"], "visitor")["position"].clone();
    let start = place(page.call("finish", json!({})).unwrap());
    assert_eq!(place(turn(&mut page, "walk", json!([1.5, 1.5, 0]))), json!([1.5, 1.5, 0.0]));
    assert_eq!(place(typed(&mut page, "undo")), start);
    assert_eq!(place(turn(&mut page, "walk", json!([11.5, 3.5, 0]))), json!([11.5, 3.5, 0.0]));

    let panel = page.call("panel", json!({})).unwrap();
    let deed = panel["deeds"].as_array().unwrap().iter().find(|deed| deed["words"] == "Examine the coin").unwrap();
    let update = page.call("act", json!({"act": deed["act"]})).unwrap();
    assert_eq!(update["paragraphs"][0]["text"], "examine the coin");
}

#[test]
fn a_page_takes_the_hypothesis_that_makes_sense() {
    let mut page = open(&story(VISIT), None);
    page.call("finish", json!({})).unwrap();
    let update = page.call("hear", json!({"hypotheses": ["egg salmon the zoo", "examine the vase"]})).unwrap();
    assert_eq!((&update["paragraphs"][0]["text"], &update["busy"]), (&json!("examine the vase"), &json!(true)));
}

#[test]
fn a_recording_goes_on_across_reloads_and_plays_back_to_the_same_end() {
    let story = story(VISIT);
    let mut kept = None;
    let mut last = Value::Null;
    for text in ["examine the vase", "save here", "go to the middle", "restore here", "go to the middle", "go east"] {
        let mut page = open(&story, kept.as_ref());
        last = typed(&mut page, text);
        kept = Some(page.call("keep", json!({})).unwrap());
    }
    assert_eq!(last["ended"], true);
    let recording: Recording = kept.unwrap()["recording"].as_str().unwrap().parse().unwrap();
    let mut drama = recording.drama(&story);
    recording.play_with_jumps(&mut drama, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!((drama.has_ended(), json!(drama.now())), (true, last["frame"]["t"].take()));
    assert!(!recording.is_unfinished());
    assert_eq!(recording.moves(&story).unwrap().len(), 3);
}

#[test]
fn a_page_refuses_a_damaged_game() {
    let drama = Drama::new(&story(VISIT), 1, Mode::None);
    let error = Page::open(drama, "visit", Some(&json!({"game": "{"}))).err().unwrap();
    assert!(error.to_string().contains("damaged"), "{error}");
}
