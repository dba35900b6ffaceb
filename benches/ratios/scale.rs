//! Whether the cost of a character, and of a plot point, holds steady as there are more of them.

use callboard::{Drama, Mode, Seconds, Story};

use crate::race;

const ROOM: usize = 12;
const PEOPLE_A_ROOM: usize = 10;

/// People who stroll from room to room and form conversation groups, ten to a room.
///
/// One crowd of 500 plays the same minute as ten crowds of 50, each of which plays it through before the next begins. The
/// minute has to be the same, since fewer people walk as a gathering settles, and walking is dear.
pub fn crowd() -> f64 {
    const PEOPLE: usize = 500;
    const MINUTE: Seconds = Seconds(60.0);
    let player = |rooms: usize| {
        let story = gathering(rooms);
        let warmed_up = |seed: usize| {
            let mut drama = Drama::new(&story, seed as u64, Mode::None);
            drama.step(Seconds(120.0)).expect("a step");
            (drama.bookmark(), drama)
        };
        let mut dramas: Vec<_> = (1..=PEOPLE / (rooms * PEOPLE_A_ROOM)).map(warmed_up).collect();
        move || {
            let mut in_groups = 0;
            for (start, drama) in &mut dramas {
                drama.go_back(start);
                drama.step(MINUTE).expect("a step");
                in_groups += drama.overview().groups.iter().map(|group| group.members.len()).sum::<usize>();
            }
            in_groups as f64 / PEOPLE as f64
        }
    };
    let ((large, large_time), (small, small_time)) = race(5, player(50), player(5));
    assert!(large > 0.3 && (large - small).abs() < 0.1, "{large} of the large crowd is in groups, against {small}");
    let each = |time: f64| time / (PEOPLE as f64 * MINUTE.0) * 1e6;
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
