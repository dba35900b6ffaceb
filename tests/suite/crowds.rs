//! People passing one another, and standing in conversation.

use std::collections::BTreeMap;

use callboard::{CharacterOverview, Mode, Overview};
use serde_json::Value;

use crate::support::{Play, compile};

fn apart(one: &CharacterOverview, other: &CharacterOverview) -> f64 {
    libm::hypot(one.x - other.x, one.y - other.y)
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share) as usize]
}

/// Ten people in each of two rooms, with one cell of door between.
fn two_rooms(seed: u64, mind: &str) -> Play {
    let person = |index: usize| format!(r#""p{index}": (like: "walker", starts: "{}"),"#, ["west", "east"][index % 2]);
    let text = format!(
        r#"Story(format: 1, include: "std:people", plan: "
            #################
            #.......#.......#
            #.......#.......#
            #.......#.......#
            #...w...+...e...#
            #.......#.......#
            #.......#.......#
            #.......#.......#
            #################
        ", legend: {{"w": "west", "e": "east"}}, rooms: {{"west": (), "east": ()}},
        operators: {{"cross": (picks: {{"other": (kind: "room", when: "!at(me, other)")}}, steps: ["walk_to(other)", "wait(random(0, 20))"])}},
        kinds: {{"walker": (like: "character", mind: [{mind}])}}, characters: {{{}}})"#,
        (0..20).map(person).collect::<String>()
    );
    Play::new(&compile(&text), seed, Mode::None)
}

fn is_clear_of_walls(person: &CharacterOverview) -> bool {
    let from_partition =
        libm::hypot((8.0 - person.x).max(person.x - 9.0).max(0.0), (person.y - 4.0).min(5.0 - person.y).max(0.0));
    from_partition > 0.19 && (1.19..15.81).contains(&person.x) && (1.19..7.81).contains(&person.y)
}

#[test]
fn twenty_people_cross_a_one_cell_door_from_both_sides_and_then_stand_still() {
    for seed in 0..5 {
        let mut play = two_rooms(seed, r#"(like: "cross", once: true)"#);
        let (mut overlaps, mut samples) = (0, 0);
        while play.all("enter").len() < 20
            || (0..20).any(|index| play.room_of(&format!("p{index}")) != ["east", "west"][index % 2])
        {
            assert!(play.now() < 60.0, "seed {seed}: only {} have crossed", play.all("enter").len());
            let people = play.run(0.2).drama.overview().characters;
            assert!(people.iter().all(is_clear_of_walls));
            // Some start on the same spot.
            if play.now() > 3.0 {
                overlaps += people
                    .iter()
                    .filter(|one| people.iter().any(|other| other.id != one.id && apart(one, other) < 0.3))
                    .count();
                samples += people.len();
            }
        }
        println!(
            "seed {seed}: across in {} s, with {:.1}% of samples closer than 0.3 m",
            play.now(),
            100.0 * overlaps as f64 / samples as f64
        );
        assert!(overlaps * 10 < samples, "seed {seed}: they walk through each other");
        let settled = play.run(40.0).drama.overview().characters;
        assert_eq!(settled, play.run(10.0).drama.overview().characters);
    }
}

#[test]
fn an_hour_of_crossing_leaves_nobody_stuck() {
    let mut play = two_rooms(1, r#""cross""#);
    for _ in 0..20 {
        play.events.clear();
        assert!(play.run(180.0).drama.overview().characters.iter().all(is_clear_of_walls));
        assert!((0..20).all(|index| play.first("enter", "who", &format!("p{index}")).is_some()), "at {}", play.now());
    }
}

#[test]
fn walkers_who_meet_exactly_head_on_pass_without_touching() {
    for rows in [r#"["...........", "A.........B", "..........."]"#, r#""A.........B""#] {
        let text = format!(
            r#"Story(format: 1, include: "std:people", plan: {rows}, legend: {{"A": "left", "B": "right"}}, things: {{"left": (), "right": ()}},
            characters: {{"ann": (starts: "left"), "bob": (starts: "right")}})"#
        );
        let mut play = Play::new(&compile(&text), 1, Mode::None);
        play.direct("ann", "go_to(right)", false).direct("bob", "go_to(left)", false);
        let nearest =
            (0..90).map(|_| apart(&play.run(0.1).character("ann"), &play.character("bob"))).fold(f64::MAX, f64::min);
        assert!(nearest > 0.4 && play.all("direction_done").len() == 2, "{nearest} m apart in {rows}");
    }
}

fn members<'a>(overview: &'a Overview, ids: &[String]) -> Vec<&'a CharacterOverview> {
    overview.characters.iter().filter(|person| ids.contains(&person.id)).collect()
}

fn centre(people: &[&CharacterOverview]) -> [f64; 2] {
    let mean = |part: fn(&CharacterOverview) -> f64| {
        people.iter().map(|person| part(person)).sum::<f64>() / people.len() as f64
    };
    [mean(|person| person.x), mean(|person| person.y)]
}

#[test]
fn the_partys_groups_stand_as_real_ones_do() {
    // Where the 10th to 90th percentile ranges of the Cocktail Party and SALSA data sets overlap, for sizes 2 to 6.
    const REAL: [(f64, f64); 5] = [(0.33, 0.50), (0.36, 0.72), (0.44, 0.76), (0.53, 1.01), (0.62, 1.04)];
    let mut play = Play::built_in("party", 1, Mode::None);
    let (mut radii, mut turns, mut ages) = (BTreeMap::<usize, Vec<f64>>::new(), Vec::new(), BTreeMap::new());
    let (mut settled, mut stirred, mut passers, mut intruders) = (0, 0, 0, 0);
    let mut before = play.drama.overview();
    for _ in 0..7_200 {
        let now = play.run(0.5).drama.overview();
        ages = now
            .groups
            .iter()
            .map(|group| (group.members.clone(), ages.get(&group.members).map_or(0, |age| age + 1)))
            .collect();
        let is_grouped =
            |person: &&CharacterOverview| now.groups.iter().any(|group| group.members.contains(&person.id));
        for (ids, &age) in &ages {
            let (people, [x, y]) = (members(&now, ids), centre(&members(&now, ids)));
            let from_centre = |person: &CharacterOverview| libm::hypot(person.x - x, person.y - y);
            radii.entry(people.len()).or_default().extend(people.iter().map(|person| from_centre(person)));
            turns.extend(people.iter().map(|person| {
                libm::acos(libm::cos(person.facing - libm::atan2(y - person.y, x - person.x))).to_degrees()
            }));
            if age > 20 {
                settled += 1;
                stirred +=
                    usize::from(people.iter().zip(members(&before, ids)).any(|(now, before)| apart(now, before) > 0.0));
                let radius = from_centre(people[0]);
                for outsider in
                    now.characters.iter().filter(|person| !is_grouped(person) && from_centre(person) < radius + 1.5)
                {
                    passers += 1;
                    intruders += usize::from(from_centre(outsider) < radius * 0.75);
                }
            }
        }
        before = now;
    }
    for (size, (low, high)) in (2..).zip(REAL) {
        let median = quantile(radii[&size].clone(), 0.5);
        println!("size {size}: median {median:.2} m from the centre, in {} samples", radii[&size].len());
        assert!((low..=high).contains(&median), "groups of {size} stand {median} m from their centre");
    }
    let turn = quantile(turns, 0.5);
    println!(
        "median {turn:.1} degrees off centre; {stirred} of {settled} settled samples moved; {intruders} of {passers} near a group were in its middle"
    );
    assert!(turn < 35.0 && stirred * 50 < settled && passers > 1_000 && intruders * 500 < passers);
    let changes = |joined: bool| play.all("group").into_iter().filter(|event| event["joined"] == joined).count();
    assert!(changes(true) > 100 && changes(false) > 100);
}

/// Three people in conversation in the middle of a hall, and Dan at one end of it.
fn trio(dans_mind: &str) -> Play {
    let text = format!(
        r#"Story(format: 1, include: "std:people", plan: "
            ...............
            ...............
            .......a.......
            D.....b.c.....T
            ...............
            ...............
        ", legend: {{"a": "ann", "b": "bob", "c": "cat", "D": "dan", "T": "far_end"}}, things: {{"far_end": ()}},
        lines: {{"yell": (text: "Fire!", volume: "shout", lasts: 2)}},
        kinds: {{"talker": (like: "character", mind: [(like: "take_part", lasts: "1h")])}},
        characters: {{"ann": (like: "talker"), "bob": (like: "talker"), "cat": (like: "talker"), "dan": (mind: [{dans_mind}])}},
        rules: {{"meet": (on: "start", then: "join_group(bob, ann); join_group(cat, ann)")}})"#
    );
    let mut play = Play::new(&compile(&text), 1, Mode::None);
    play.run(15.0).events.clear();
    play
}

fn trio_now(play: &Play) -> Vec<(f64, f64, f64)> {
    play.drama.overview().characters[..3].iter().map(|person| (person.x, person.y, person.facing)).collect()
}

fn radius(play: &Play) -> f64 {
    let overview = play.drama.overview();
    let people = members(&overview, &overview.groups[0].members);
    let [x, y] = centre(&people);
    people.iter().map(|person| libm::hypot(person.x - x, person.y - y)).sum::<f64>() / people.len() as f64
}

#[test]
fn a_passer_by_is_noticed_invited_and_welcomed_and_the_circle_opens() {
    let mut play = trio(
        r#""take_part", "accept_invitation", (when: "now() > 15", once: true, steps: ["me.speed = 0.8", "walk_to(far_end)"])"#,
    );
    let before = radius(&play);
    play.until(40.0, |play| play.first("group", "who", "dan").is_some()).run(8.0);
    let time = |event: &Value| event["t"].as_f64().unwrap();
    let glances: Vec<_> = play.all("gaze").into_iter().filter(|gaze| gaze["at"] == "dan").collect();
    let (invitation, joined) =
        (play.first("say", "line", "invitation").unwrap(), time(play.first("group", "who", "dan").unwrap()));
    assert_eq!((&glances[0]["who"], &invitation["to"]), (&invitation["who"], &"dan".into()));
    assert!(
        glances[1]["who"] != glances[0]["who"]
            && time(glances[0]) < time(glances[1])
            && time(glances[1]) < time(invitation),
        "others follow the glance"
    );
    assert!(time(invitation) < joined);
    let looks_at_dan_just_after = |who: &str| {
        let last = play.all("gaze").into_iter().rfind(|gaze| gaze["who"] == who && time(gaze) <= joined + 0.5);
        last.is_some_and(|gaze| gaze["at"] == "dan")
    };
    assert!(["ann", "bob", "cat"].into_iter().all(looks_at_dan_just_after), "he is welcomed");
    assert!(radius(&play) > before + 0.05 && play.drama.overview().groups[0].members.len() == 4, "the circle opens");
}

#[test]
fn a_scream_takes_the_gaze_and_leaves_the_stance() {
    let mut play = trio("");
    let stance = trio_now(&play);
    play.direct("dan", "say_line(yell)", true).run(2.0);
    assert!(play.drama.overview().characters[..3].iter().all(|person| person.gaze.as_deref() == Some("dan")));
    assert_eq!(trio_now(&play), stance);
    assert!(play.run(6.0).drama.overview().characters[..3].iter().all(|person| person.gaze.as_deref() != Some("dan")));
}

#[test]
fn a_walker_goes_round_a_group_and_does_not_disturb_it() {
    let mut play = trio("");
    let (stance, overview, radius) = (trio_now(&play), play.drama.overview(), radius(&play));
    let [x, y] = centre(&members(&overview, &overview.groups[0].members));
    play.direct("dan", "go_to(far_end)", false);
    let nearest = (0..150)
        .map(|_| play.run(0.1).character("dan"))
        .map(|dan| libm::hypot(dan.x - x, dan.y - y))
        .fold(f64::MAX, f64::min);
    assert!(nearest > radius + 0.4 && play.all("direction_done").len() == 1, "{nearest}");
    assert_eq!(trio_now(&play), stance);
}

#[test]
fn a_higher_priority_suppresses_a_lower_one_on_its_own_channel_only() {
    let mut play = Play::of(
        r#"lines: {"drone": (text: "And so on.", lasts: 30), "oh": "Oh!"},
        characters: {"ann": (starts: "middle", mind: (parallel: [
            "walk_to(west)", "look_at(west_door)", "say(drone)",
            (priority: 1, steps: "follow(east)"), (priority: -1, steps: "look_at(east_door)"), (priority: 1, steps: ["wait(3)", "say(oh)"]),
        ]))}"#,
    );
    let ann = play.run(12.0).character("ann");
    assert_eq!((ann.room.as_deref(), ann.gaze.as_deref()), (Some("east"), Some("west_door")));
    assert_eq!((play.time_of("say", "line", "oh"), &play.all("say_end")[0]["interrupted"]), (Some(3.1), &true.into()));
}

#[test]
fn the_player_can_join_a_group_at_the_party_and_leave_it() {
    let mut play = Play::built_in("party", 1, Mode::None);
    let is_in_a_group =
        |play: &Play| play.drama.overview().groups.iter().any(|group| group.members.contains(&"latecomer".into()));
    play.command("go to the studio").run(30.0);
    let is_talking =
        |it: &callboard::CharacterOverview| it.doing == "in conversation" && it.room.as_deref() == Some("studio");
    play.until(120.0, |play| play.drama.overview().characters.iter().any(is_talking));
    let talker = play.drama.overview().characters.into_iter().find(is_talking).unwrap();
    assert!(is_in_a_group(play.command(&format!("join {}", talker.name))));
    assert!(!is_in_a_group(play.command("leave")));
}

#[test]
fn the_inns_guests_converse_in_a_circle() {
    let mut play = Play::built_in("haunt-scene", 1, Mode::None);
    play.begin("follow sally").until(120.0, |play| play.first("say", "line", "weather_chat.3").is_some());
    let (sally, innkeeper) = (play.character("sally"), play.character("innkeeper"));
    assert!((0.65..0.95).contains(&apart(&sally, &innkeeper)), "{}", apart(&sally, &innkeeper));
    assert!(play.drama.overview().groups.iter().any(|group| group.members == ["sally", "innkeeper"]));
    assert_eq!(innkeeper.gaze.as_deref(), Some("sally"));
}

#[test]
fn in_a_large_crowd_nobody_goes_on_believing_in_the_company_of_those_who_have_left() {
    let person = |index: usize| {
        let kind = if index < 30 { "sitter" } else { "leaver" };
        format!(r#""p{index}": (like: "{kind}", starts: "{}"),"#, ["west", "middle", "east"][index % 3])
    };
    let story = crate::support::story(&format!(
        r#"include: "std:people", characters: {{{}}}, variables: {{"mistaken": 0, "unaware": 0}}, signals: "count",
        kinds: {{"sitter": (like: "character"), "leaver": (like: "character", mind: (once: true,
            picks: {{"other": (kind: "room", when: "!at(me, other)")}},
            steps: ["wait(random(3, 20))", "if chance(0.3) {{ remove(me) }}", "walk_to(other)"]))}},
        rules: {{"count": (on: "count", then: "for a in character {{ for b in character {{ if present(a) && a != b {{
            let is_believed = last_seen(a, b) == room_of(a);
            if is_believed && !at(a, b) {{ mistaken += 1 }}
            if !is_believed && at(a, b) && sees(a, b) {{ unaware += 1 }}
        }} }} }}")}}"#,
        (0..70).map(person).collect::<String>()
    ));
    for seed in 0..3 {
        let mut play = Play::new(&story, seed, Mode::None);
        let save = play.run(12.3).drama.save();
        play.run(90.0);
        let mut loaded = callboard::Drama::new(&story, 9, Mode::None);
        loaded.load(&save).unwrap();
        loaded.step(callboard::Seconds(90.0)).unwrap();
        assert!(loaded.save() == play.drama.save(), "seed {seed}: a load changed the play");
        assert!(play.all("enter").len() > 20);
        play.signal("count").run(1.0);
        assert_eq!([play.variable("mistaken"), play.variable("unaware")], [0, 0]);
    }
}
