//! Whether the cost of a character, and of a plot point, holds steady as there are more of them.

use callboard::{Drama, Mode, Seconds, Story};

use crate::race;

const ROOM: usize = 12;
const PEOPLE_A_ROOM: usize = 10;

/// People who stroll from room to room and form conversation groups, ten to a room.
pub fn crowd() -> f64 {
    /// Both crowds play this many seconds for all their people together, from the same moment each time.
    const WORK: f64 = 30_000.0;
    let player = |rooms: usize| {
        let (mut drama, people) = (Drama::new(&gathering(rooms), 1, Mode::None), (rooms * PEOPLE_A_ROOM) as f64);
        drama.step(Seconds(120.0)).expect("a step");
        let start = drama.bookmark();
        move || {
            drama.go_back(&start);
            drama.step(Seconds(WORK / people)).expect("a step");
            drama.overview().groups.iter().map(|group| group.members.len()).sum::<usize>() as f64 / people
        }
    };
    let ((large, large_time), (small, small_time)) = race(5, player(50), player(5));
    assert!(large > 0.3 && (large - small).abs() < 0.3, "{large} of the large crowd is in groups, against {small}");
    let each = |time: f64| time / WORK * 1e6;
    eprintln!("a character's second: {:.1} µs among 500, {:.1} µs among 50", each(large_time), each(small_time));
    small_time / large_time
}

/// Rooms in rows of five, with a wide doorway in each inner wall.
fn gathering(rooms: usize) -> Story {
    let (width, height) = (5 * ROOM + 1, rooms / 5 * ROOM + 1);
    let mark = |room: usize| char::from_u32(0x100 + room as u32).expect("a letter");
    let letter = |x: usize, y: usize| match (x % ROOM, y % ROOM) {
        _ if x == 0 || y == 0 || x == width - 1 || y == height - 1 => '#',
        (0, 5 | 6) | (5 | 6, 0) => '+',
        (0, _) | (_, 0) => '#',
        (6, 6) => mark(y / ROOM * 5 + x / ROOM),
        _ => '.',
    };
    let plan: Vec<String> = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect()).collect();
    let listed = |count: usize, entry: &dyn Fn(usize) -> String| (0..count).map(entry).collect::<Vec<_>>().join(", ");
    let legend = listed(rooms, &|room| format!(r#""{}": "room_{room}""#, mark(room)));
    let people =
        listed(rooms * PEOPLE_A_ROOM, &|it| format!(r#""guest_{it}": (like: "guest", starts: "room_{}")"#, it % rooms));
    let rooms = listed(rooms, &|room| format!(r#""room_{room}": ()"#));
    let text = format!(
        r#"Story(format: 1, include: "std:people", plan: {plan:?}, legend: {{{legend}}}, rooms: {{{rooms}}}, characters: {{{people}}},
        kinds: {{"guest": (like: "character", mind: ["take_part", "accept_invitation", (like: "strike_up_conversation", weight: 0.25),
            (picks: {{"place": (kind: "room", when: "adjoins(me, place)")}}, steps: ["walk_to(place)", "wait(random(1, 5))"])])}})"#
    );
    callboard::compile(&text).unwrap_or_else(|error| panic!("{error}"))
}

/// A chain of points, each of which wants someone in another room, from the story's text to its ending.
pub fn plot() -> f64 {
    let player = |points: usize| {
        let text = chain(points);
        move || {
            let story = callboard::compile(&text).unwrap_or_else(|error| panic!("{error}"));
            let mut drama = Drama::new(&story, 1, Mode::Predictive);
            while !drama.has_ended() && drama.now().0 < points as f64 * 120.0 {
                drama.step(Seconds(60.0)).expect("a step");
            }
            drama.summary().completed
        }
    };
    let ((long, long_time), (short, short_time)) = race(3, player(300), player(30));
    assert!(long && short);
    eprintln!("a plot point: {:.1} ms among 300, {:.1} ms among 30", long_time / 0.3, short_time / 0.03);
    (short_time / 30.0) / (long_time / 300.0)
}

fn chain(points: usize) -> String {
    let point = |index: usize| {
        let after = index.checked_sub(1).map(|before| format!(r#"after: "point_{before}", "#)).unwrap_or_default();
        let (who, room, ending) =
            (["ann", "bob"][index % 2], ["west", "middle", "east"][index % 3], index + 1 == points);
        format!(r#""point_{index}": ({after}when: "at({who}, {room})", within: 60, ending: {ending})"#)
    };
    format!(
        r#"Story(format: 1, include: "std:directions",
        plan: [".....#.....#.....", "..w..+..m..+..e..", ".....#.....#....."],
        legend: {{"w": "west", "m": "middle", "e": "east"}}, rooms: {{"west": (), "middle": (), "east": ()}},
        kinds: {{"walker": (like: "character", mind: ["investigate", "wander", "linger", "chat"])}},
        characters: {{"ann": (like: "walker", starts: "east"), "bob": (like: "walker", starts: "west")}},
        plot: {{{}}})"#,
        (0..points).map(point).collect::<Vec<_>>().join(", ")
    )
}
