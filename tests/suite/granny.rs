//! The Angry Grandmother: her choices, her delivery, her zones, and the exercise around her.

use std::collections::{BTreeMap, BTreeSet};

use callboard::{Attendance, Drama, EventKind, Mode, Seconds, Story};
use serde_json::Value;

use crate::support::{self, Play, callboard, json_lines};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stories/granny");

const ALLEY: [f64; 2] = [5.5, 7.0];
const ENTRANCE: [f64; 2] = [9.5, 7.5];
const COLD: [f64; 2] = [13.0, 6.0];
const WARM: [f64; 2] = [12.0, 10.0];
const HOT: [f64; 2] = [14.5, 12.0];

fn granny() -> &'static Story {
    static STORY: std::sync::OnceLock<Story> = std::sync::OnceLock::new();
    STORY.get_or_init(|| callboard::load(FOLDER).unwrap_or_else(|error| panic!("{error}")))
}

/// As a host sees her, a second after the start.
fn hosted(seed: u64) -> Play {
    let mut play = Play::new(granny(), seed, Mode::Predictive);
    play.run(1.0);
    play
}

/// Ranting, and past the line that she opens with.
fn ranting(seed: u64) -> Play {
    let mut play = hosted(seed);
    play.set("GrannyMood", 1).run(20.0);
    play
}

fn stand(play: &mut Play, place: [f64; 2], seconds: f64) {
    play.drama.track("corporal", place, None, None).unwrap();
    play.run(seconds);
}

#[derive(Clone, Debug, PartialEq)]
struct Said {
    t: f64,
    seconds: f64,
    line: String,
    text: String,
    path: Vec<String>,
}

fn said(play: &Play) -> Vec<Said> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let read = |event: &Value| Said {
        t: number(&event["t"]),
        seconds: number(&event["seconds"]),
        line: text(&event["line"]),
        text: text(&event["text"]),
        path: event["path"].as_array().unwrap().iter().map(text).collect(),
    };
    play.all("say").into_iter().filter(|event| event["who"] == "granny").map(read).collect()
}

fn last(play: &Play) -> Said {
    said(play).pop().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn cuts(play: &Play) -> usize {
    play.all("say_end").iter().filter(|event| event["interrupted"] == true).count()
}

/// Runs until she has just begun another line.
fn next_line(play: &mut Play) -> Said {
    let before = play.all("say").len();
    last(play.until(30.0, |play| play.all("say").len() > before))
}

/// Sets a variable, and gives the line that starts in the next tick.
fn request(play: &mut Play, name: &str, value: u32) -> Said {
    let line = last(play.set(name, value).run(0.1));
    assert_eq!(line.t, play.now(), "no answer to {name} = {value}");
    line
}

// Choosing.

/// The share of 3,000 choices that each option gets.
fn shares(variables: &str, options: &str) -> BTreeMap<String, f64> {
    let mut play = Play::of(&format!(
        r#"variables: {{{variables}}}, lines: {{"word": (text: "Now.", lasts: 0.1)}},
        operators: {{"act": (steps: "say(word)")}},
        characters: {{"ann": (starts: "west", mind: (choose: {{{options}}}))}},"#
    ));
    let lines = play.run(300.0).all("say");
    assert!(lines.len() > 2_900);
    let mut shares = BTreeMap::new();
    for line in &lines {
        *shares.entry(line["path"][0].as_str().unwrap().to_owned()).or_default() += 1.0 / lines.len() as f64;
    }
    shares
}

#[test]
fn weights_of_two_and_one_are_picked_two_thirds_and_one_third_of_the_time() {
    let shares = shares("", r#""two": (like: "act", weight: 2), "one": (like: "act", weight: 1)"#);
    assert!((shares["two"] - 2.0 / 3.0).abs() < 0.03 && (shares["one"] - 1.0 / 3.0).abs() < 0.03, "{shares:?}");
}

#[test]
fn a_grenade_outranks_everything_and_only_reasonable_reactions_are_drawn() {
    let options = r#"
        "reload": (like: "act", weight: 100),
        "take_cover": (like: "act", force: 10, weight: "6 * grenade"),
        "throw_back": (like: "act", force: 10, weight: "3 * grenade * in_reach"),
        "dive_on_it": (like: "act", force: 10, weight: "grenade"),
        "stare_at_it": (like: "act", force: 10, weight: "0.2 * grenade")"#;
    let with = |grenade, in_reach| shares(&format!(r#""grenade": {grenade}, "in_reach": {in_reach}"#), options);
    assert_eq!(with(0, 1).keys().collect::<Vec<_>>(), ["reload"]);
    assert_eq!(with(1, 0).keys().collect::<Vec<_>>(), ["dive_on_it", "take_cover"]);
    let shares = with(1, 1);
    assert_eq!(shares.len(), 3, "{shares:?}");
    for (option, share) in [("take_cover", 0.6), ("throw_back", 0.3), ("dive_on_it", 0.1)] {
        assert!((shares[option] - share).abs() < 0.03, "{shares:?}");
    }
}

#[test]
fn why_gives_each_top_option_its_force_and_weight_and_the_step_that_removed_it() {
    let mut play = ranting(1);
    request(&mut play, "MarineAction", 2);
    let why = play.drama.why("granny").unwrap();
    let top: Vec<_> = why.choices[0].options.iter().map(|it| (&*it.id, it.force, it.weight, it.removed_at)).collect();
    let expected = [
        ("stand_and_listen", 0.0, 1.0, Some(2)),
        ("rant", 3.0, 1.0, Some(2)),
        ("inconsolable", -1.0, 1.0, Some(2)),
        ("surrender", -1.0, 1.0, Some(2)),
        ("dead", 0.0, 0.0, Some(1)),
        ("marines_knock", -1.0, 1.0, Some(2)),
        ("marines_talk", 7.0, 1.0, None),
        ("marines_threaten", -1.0, 1.0, Some(2)),
        ("single_line", -1.0, 1.0, Some(2)),
    ];
    assert_eq!(top, expected);
    let force = |play: &Play, index: usize| play.drama.why("granny").unwrap().choices[0].options[index].force;
    assert_eq!(force(play.set("GrannyMood", 2), 2), 10.0);
    assert_eq!(force(play.set("MarineAction", 1), 5), 10.0);
    assert_eq!(force(play.signal("granny_hit").run(0.1), 4), 1_000_000.0);

    // A line said a minute ago is past its cooldown, and far below the fresh ones.
    let mut play = ranting(1);
    next_line(play.set("RantLevel", 1).run(70.0));
    let text = play.drama.why("granny").unwrap().text;
    assert!((1..=4).all(|step| text.contains(&format!("at step {step}"))), "{text}");
}

// Moods and replies.

#[test]
fn under_a_host_nothing_happens_until_it_is_asked_for() {
    let mut play = hosted(1);
    let before = play.character("sergeant");
    play.run(900.0);
    assert_eq!(play.character("sergeant"), before);
    for kind in ["say", "plot_point", "violation", "forecast", "direction", "ending"] {
        assert!(play.all(kind).is_empty(), "{kind}");
    }
    assert_eq!(number(&play.variable("GrannyMood")), 100.0);
}

#[test]
fn a_mood_starts_at_once_and_marines_enter_is_played_only_once_even_if_cut() {
    let mut play = hosted(1);
    assert_eq!(request(&mut play, "GrannyMood", 1).path, ["rant", "marines_enter"]);
    assert_eq!(number(&play.variable("GrannyMood")), 101.0);
    assert_eq!(request(play.run(1.0), "GrannyMood", 2).path[0], "inconsolable");
    let again = request(play.run(1.0), "GrannyMood", 1);
    assert!(["cold", "warm", "hot"].contains(&&*again.path[1]), "{again:?}");
    assert_eq!(cuts(&play), 2);
    for mood in [3, 0] {
        let lines = play.all("say").len();
        assert_eq!(play.set("GrannyMood", mood).run(60.0).all("say").len(), lines);
        assert_eq!(number(&play.variable("GrannyMood")), f64::from(mood + 100));
    }
}

#[test]
fn asking_for_the_running_mood_cuts_nothing() {
    let mut play = ranting(1);
    next_line(&mut play);
    play.set("GrannyMood", 1).run(0.1);
    assert_eq!((cuts(&play), number(&play.variable("GrannyMood"))), (0, 101.0));
    assert_eq!(request(play.set("GrannyMood", 1), "MarineAction", 2).path[0], "marines_talk");
}

#[test]
fn a_reply_interrupts_is_consumed_and_returns_to_the_running_mood() {
    let replies = [
        ("MarineAction", 1, "marines_knock"),
        ("MarineAction", 2, "marines_talk"),
        ("MarineAction", 3, "marines_threaten"),
        ("SingleLine", 32, "single_line"),
    ];
    for (mood, name) in [(1, "rant"), (2, "inconsolable")] {
        for (variable, value, option) in replies {
            let mut play = hosted(2);
            request(&mut play, "GrannyMood", mood);
            assert_eq!(request(play.run(1.0), variable, value).path[0], option);
            assert_eq!(number(&play.variable(variable)), 0.0);
            let lines = said(play.run(60.0));
            assert!(lines.len() > 4 && lines[2..].iter().all(|line| line.path[0] == name), "{lines:?}");
            assert_eq!(cuts(&play), 1);
        }
    }
}

#[test]
fn a_mood_and_a_reply_that_come_together_both_take_effect_and_the_line_is_whole() {
    for seed in 0..20 {
        let mut play = hosted(seed);
        assert_eq!(request(play.set("GrannyMood", 1), "MarineAction", 1).line, "knock_1");
        assert_eq!(next_line(&mut play).line, "marines_enter");
        assert_eq!(cuts(play.run(30.0)), 0);
    }
}

#[test]
fn a_command_cuts_a_reply_even_one_of_the_same_kind() {
    let mut play = hosted(1);
    assert_eq!(request(&mut play, "MarineAction", 1).line, "knock_1");
    assert_eq!(request(play.run(0.5), "MarineAction", 1).line, "knock_2");
    assert_eq!(request(play.run(0.5), "SingleLine", 4).line, "dont_know");
    assert_eq!(request(play.run(0.5), "SingleLine", 1).line, "yes");
    assert_eq!(request(play.run(0.5), "GrannyMood", 2).line, "first_grief");
    assert_eq!(cuts(&play), 4);
}

#[test]
fn a_hosts_order_waits_for_the_line_and_she_then_rants_on() {
    let mut play = ranting(1);
    next_line(&mut play);
    play.direct("granny", "say_line(thank_you)", false);
    assert_eq!(next_line(&mut play).line, "thank_you");
    assert_eq!(next_line(&mut play).path[0], "rant");
    assert_eq!(cuts(&play), 0);
}

#[test]
fn death_cuts_any_line_and_is_final() {
    let starts: [fn(&mut Play) -> &mut Play; 7] = [
        |play| play.set("GrannyMood", 1),
        |play| play.set("GrannyMood", 2),
        |play| play.set("MarineAction", 1),
        |play| play.set("MarineAction", 2),
        |play| play.signal("shots_fired"),
        |play| play.set("SingleLine", 20),
        |play| play.direct("granny", "say_line(medicine)", true),
    ];
    for start in starts {
        let mut play = hosted(1);
        start(&mut play).run(0.5).signal("shots_fired").signal("granny_hit").run(0.1);
        assert_eq!((said(&play).len(), cuts(&play)), (1, 1));
        let blinks = play.all("blink").len();
        for start in starts {
            start(&mut play).run(10.0);
        }
        assert_eq!((said(&play).len(), play.all("blink").len()), (1, blinks));
        assert_eq!(play.character("granny").doing, "lying dead");
    }
}

#[test]
fn a_shot_is_a_pulse_that_gets_one_threat_reply() {
    let mut play = ranting(1);
    let threats = |play: &Play| said(play).iter().filter(|line| line.path[0] == "marines_threaten").count();
    assert_eq!(threats(play.signal("shots_fired").run(0.1)), 1);
    assert_eq!(threats(play.signal("shots_fired").run(60.0)), 1, "a burst is one threat");
    assert_eq!(last(&play).path[0], "rant");
    assert_eq!(threats(play.signal("shots_fired").set("MarineAction", 1).run(0.1)), 2);
}

#[test]
fn threat_replies_depend_on_anxiety_and_on_earlier_threats() {
    let expected = [
        (1, "threat_defied", "threat_scorned"),
        (2, "threat_shaken", "threat_worn_down"),
        (3, "threat_begged", "threat_worn_down"),
    ];
    for (level, early, late) in expected {
        let mut play = ranting(1);
        play.set("RantLevel", level);
        let replies: Vec<_> = (0..5).map(|_| request(play.run(15.0), "MarineAction", 3).line).collect();
        assert_eq!(replies, ["first_threat", early, early, early, late]);
    }
}

#[test]
fn seven_knocks_are_answered_in_order_and_then_six_lines_share_cooldowns() {
    let mut play = hosted(1);
    for _ in 0..60 {
        request(&mut play, "MarineAction", 1);
        play.run(5.0);
    }
    let lines = said(&play);
    let (ordered, rest) = lines.split_at(7);
    assert!(ordered.iter().zip(1..).all(|(said, place)| said.line == format!("knock_{place}")), "{ordered:?}");
    let others: BTreeSet<_> = rest.iter().map(|said| &said.line).collect();
    assert!(others.len() == 6 && ordered.iter().all(|said| !others.contains(&said.line)));
    assert!(shortest_repeat(rest) >= 20.0);
    assert_eq!((lines.len(), cuts(&play)), (60, 0));
}

#[test]
fn a_knock_goes_unanswered_while_all_six_lines_are_cooling_down() {
    let mut play = hosted(1);
    for _ in 0..14 {
        play.set("MarineAction", 1).run(1.0);
    }
    assert_eq!(said(&play).len(), 13);
    assert_eq!(play.each("narration", "text"), ["There is no answer."]);
    assert_eq!(said(play.run(20.0)).len(), 13, "the request was consumed");
    request(&mut play, "MarineAction", 1);
}

#[test]
fn her_replies_to_talk_cycle_and_keep_their_place() {
    let mut play = ranting(1);
    let lines: Vec<_> = (0..7).map(|_| request(play.run(15.0), "MarineAction", 2).line).collect();
    assert_eq!((&*lines[0], lines.iter().collect::<BTreeSet<_>>().len(), &lines[6]), ("first_talk", 6, &lines[1]));
}

#[test]
fn each_of_41_single_lines_has_three_wordings_used_in_turn() {
    let controls: Vec<_> = granny().controls().into_iter().filter(|control| control.group == "Lines").collect();
    assert_eq!(controls.len(), 41);
    let (mut play, mut wordings) = (hosted(1), BTreeSet::new());
    for control in controls {
        play.events.clear();
        for _ in 0..4 {
            play.drama.control(&control.id).unwrap();
            play.run(6.0);
        }
        let lines = said(&play);
        assert!(lines.iter().all(|said| said.line == control.id && said.path[0] == "single_line"), "{lines:?}");
        assert_eq!(lines[3].text, lines[0].text);
        wordings.extend(lines.into_iter().map(|said| said.text));
    }
    assert_eq!(wordings.len(), 41 * 3);
}

// The rant.

/// The least time from the end of a line to its next start.
fn shortest_repeat(lines: &[Said]) -> f64 {
    let mut ended = BTreeMap::new();
    let gaps = lines.iter().filter_map(|said| Some(said.t - ended.insert(&said.line, said.t + said.seconds)?));
    gaps.fold(f64::MAX, f64::min) + 1e-6
}

#[test]
fn ten_minutes_of_ranting_repeat_nothing_within_30_seconds_cut_nothing_and_differ_by_seed() {
    let performance = |seed, level| {
        let mut play = hosted(seed);
        let lines = said(play.set("RantLevel", level).set("GrannyMood", 1).run(600.0));
        assert!(shortest_repeat(&lines) >= 30.0);
        assert!(lines.windows(2).all(|pair| pair[1].t - pair[0].t - pair[0].seconds < 5.5), "she ran dry");
        assert_eq!(cuts(&play), 0);
        lines.into_iter().map(|said| said.line).collect::<Vec<_>>()
    };
    assert_eq!((0..10).map(|seed| performance(seed, 0)).collect::<BTreeSet<_>>().len(), 10);
    assert_eq!(performance(1, 0), performance(1, 0));
    let stock = |level| performance(1, level)[1..].iter().collect::<BTreeSet<_>>().len();
    assert_eq!([1, 2, 3].map(stock), [26, 18, 16]);
}

#[test]
fn with_nobody_in_a_zone_she_takes_random_spells_of_20_to_30_seconds() {
    let lines = said(ranting(3).run(1_800.0));
    let spells: Vec<_> = lines[1..].chunk_by(|one, other| one.path[1] == other.path[1]).collect();
    assert_eq!(spells.iter().map(|spell| &spell[0].path[1]).collect::<BTreeSet<_>>().len(), 3);
    let mut lengths = Vec::new();
    for pair in spells.windows(2) {
        // A spell's last line starts within its time, and is allowed to finish.
        let (start, length) = (pair[0][0].t, pair[1][0].t - pair[0][0].t);
        assert!(length > 19.9 && pair[0].last().unwrap().t - start < 30.1, "{:?}", pair[0]);
        lengths.push(length);
    }
    assert!(lengths.iter().any(|&length| length < 23.0) && lengths.iter().any(|&length| length > 28.0));
}

// Zones.

#[test]
fn she_calls_out_every_20_to_45_seconds_while_someone_stands_in_the_alley() {
    let mut play = hosted(1);
    stand(&mut play, ALLEY, 3_000.0);
    let lines = said(&play);
    assert!(lines[0].t < 10.0 && lines.iter().all(|said| said.path[0] == "marines_knock"));
    let gaps: Vec<_> = lines.windows(2).map(|pair| pair[1].t - pair[0].t).collect();
    assert!(gaps.iter().all(|gap| (20.0..=45.0).contains(gap)), "{gaps:?}");
    assert!(gaps.iter().any(|&gap| gap < 25.0) && gaps.iter().any(|&gap| gap > 40.0));
    stand(&mut play, [12.0, 2.0], 120.0);
    assert_eq!(said(&play).len(), lines.len());
}

#[test]
fn the_entrance_starts_her_rant_and_the_zones_set_its_level_without_cutting_a_line() {
    let mut play = hosted(1);
    stand(&mut play, HOT, 10.0);
    assert!(play.all("zone").is_empty(), "the gate has not been passed");
    stand(&mut play, ALLEY, 0.0);
    assert_eq!(next_line(&mut play).line, "knock_1");
    stand(&mut play, ENTRANCE, 0.0);
    assert_eq!(next_line(&mut play).line, "marines_enter");
    for (place, level) in [(COLD, "cold"), (WARM, "warm"), (HOT, "hot"), (COLD, "cold")] {
        stand(&mut play, place, 2.0);
        let before = said(&play).len();
        let lines = said(play.run(90.0));
        assert!(lines.len() > before + 8 && lines[before..].iter().all(|said| said.path[1] == level), "{level}");
    }
    assert_eq!(cuts(&play), 0);
}

#[test]
fn an_operators_command_overrides_the_zones() {
    for mood in [0, 3] {
        let mut play = hosted(1);
        play.set("GrannyMood", mood);
        for place in [ALLEY, ENTRANCE, HOT] {
            stand(&mut play, place, 60.0);
        }
        assert_eq!(said(&play), []);
    }
    let mut play = hosted(1);
    stand(&mut play, ENTRANCE, 20.0);
    play.set("RantLevel", 1);
    stand(&mut play, HOT, 20.0);
    assert_eq!(last(&play).path[..2], ["rant", "cold"]);
    play.drama.control("follow_zones").unwrap();
    assert_eq!(last(play.run(20.0)).path[..2], ["rant", "hot"]);
    let lines = said(play.set("GrannyMood", 0).run(0.1)).len();
    stand(&mut play, ENTRANCE, 60.0);
    assert_eq!(said(&play).len(), lines);
}

/// SplitMix64.
struct Noise(u64);

impl Noise {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A position with Gaussian noise of 1 m on each axis, by the polar method.
    #[allow(clippy::disallowed_methods, reason = "the last bit of a logarithm does not matter to a measurement")]
    fn report(&mut self, [x, y]: [f64; 2]) -> [f64; 2] {
        loop {
            let (u, v) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = u * u + v * v;
            if square > 0.0 && square < 1.0 {
                let scale = (-2.0 * square.ln() / square).sqrt();
                return [x + u * scale, y + v * scale];
            }
        }
    }
}

/// What one zone made of many trials.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    false_entries: usize,
    spoiled_trials: usize,
    total_delay: f64,
    worst_delay: f64,
    /// Trials in which it was over a second behind the raw zone.
    late_trials: usize,
}

const TRIALS: u32 = 200;

/// Gives a raw and a default zone, both the square from (10, 10) to (14, 14), the same noisy reports of a true path.
///
/// If the path enters the square, the entry that is in force when it does, or else the next, is the true one, and the
/// delay runs until then. Every other entry is false.
fn measure(seed: u64, seconds: u32, path: impl Fn(f64, f64, f64) -> [f64; 2]) -> [Tally; 2] {
    let square = "corners: [(10, 10), (14, 10), (14, 14), (10, 14)]";
    let story = support::compile(&format!(
        r#"Story(format: 1, plan: ["y{row}", {rows}], legend: {{"y": "yard"}}, rooms: {{"yard": ()}},
        characters: {{"marine": (hosted: true, starts: "yard")}},
        zones: {{"raw": ({square}, smoothing: 0, dwell: 0, margin: 0), "ours": ({square})}})"#,
        row = ".".repeat(23),
        rows = format!("\"{}\",", ".".repeat(24)).repeat(23),
    ));
    let (mut noise, mut tallies) = (Noise(seed), [Tally::default(); 2]);
    for _ in 0..TRIALS {
        let mut drama = Drama::new(&story, 1, Mode::None);
        let (gap, speed) = (noise.between(0.5, 2.0), noise.between(0.8, 1.6));
        let (mut entries, mut is_inside, mut delays, mut crossed) = ([0; 2], [false; 2], [None; 2], None);
        drama.track("marine", [0.5, 0.5], None, None).unwrap();
        drama.step(Seconds(5.0)).unwrap();
        for tick in 0..seconds * 10 {
            let t = f64::from(tick) / 10.0;
            let truth = path(t, gap, speed);
            crossed = crossed.or(truth.iter().all(|axis| (10.0..14.0).contains(axis)).then_some(t));
            drama.track("marine", noise.report(truth), None, None).unwrap();
            for event in drama.step(Seconds(0.1)).unwrap() {
                if let EventKind::Zone { id, inside, .. } = event.kind {
                    let zone = usize::from(id == "ours");
                    is_inside[zone] = inside;
                    entries[zone] += usize::from(inside);
                }
            }
            for (delay, is_inside) in delays.iter_mut().zip(is_inside) {
                *delay = delay.or(crossed.filter(|_| is_inside).map(|crossed| t - crossed));
            }
        }
        for ((tally, entries), delay) in tallies.iter_mut().zip(entries).zip(delays) {
            assert_eq!(delay.is_some(), crossed.is_some(), "a true entry was missed");
            let false_entries = entries - usize::from(crossed.is_some());
            tally.false_entries += false_entries;
            tally.spoiled_trials += usize::from(false_entries > 0);
            tally.late_trials += usize::from(delay.unwrap_or_default() - delays[0].unwrap_or_default() > 1.01);
            tally.total_delay += delay.unwrap_or_default();
            tally.worst_delay = tally.worst_delay.max(delay.unwrap_or_default());
        }
    }
    tallies
}

#[test]
fn tracking_noise_gives_ten_times_fewer_false_entries_for_under_a_second_more() {
    let passing = measure(1, 15, |t, gap, speed| [5.0 + speed * t, 10.0 - gap]);
    let standing = measure(2, 30, |_, gap, _| [12.0, 10.0 - gap]);
    let entering = measure(3, 20, |t, gap, speed| [(5.0 + speed * t).min(10.0 + gap), 12.0]);
    for (name, [raw, ours]) in [("walking past", passing), ("standing outside", standing), ("entering", entering)] {
        println!(
            "{name}: false entries {} raw, {} ours; trials with any, of {TRIALS}: {} raw, {} ours",
            raw.false_entries, ours.false_entries, raw.spoiled_trials, ours.spoiled_trials
        );
        assert!(raw.false_entries >= 10 * ours.false_entries.max(1), "{name}");
    }
    let [raw, ours] = entering.map(|tally| tally.total_delay / f64::from(TRIALS));
    let worst = entering.map(|tally| tally.worst_delay);
    println!("delay: mean {raw:.2} s raw, {ours:.2} s ours; worst {:.1} s raw, {:.1} s ours", worst[0], worst[1]);
    println!("over a second later than raw in {} of {TRIALS} trials", entering[1].late_trials);
    assert!(ours - raw <= 1.0);
}

#[test]
fn tracking_noise_from_a_patrol_in_the_street_does_not_start_her_rant() {
    let mut noise = Noise(4);
    for seed in 0..50 {
        let mut play = hosted(seed);
        for tick in 0..130 {
            stand(&mut play, noise.report([2.0 + 0.13 * f64::from(tick), 3.5]), 0.1);
        }
        assert_eq!(said(&play), []);
    }
}

// Delivery.

#[test]
fn gestures_suit_the_line_and_her_anxiety_and_are_cut_when_the_line_ends() {
    let gestures_for_pleading = |level| {
        let mut play = ranting(1);
        play.set("RantLevel", level).run(10.0).set("GrannyMood", 0).run(1.0).events.clear();
        for _ in 0..4 {
            play.set("SingleLine", 13).run(6.0);
        }
        play.each("gesture", "id").into_iter().map(String::from).collect::<BTreeSet<_>>()
    };
    assert_eq!(Vec::from_iter(gestures_for_pleading(1)), ["hand_on_heart", "open_palms"]);
    assert_eq!(Vec::from_iter(gestures_for_pleading(3)), ["both_arms_out", "clasped_hands"]);

    let mut play = ranting(1);
    play.run(300.0);
    let lines = said(&play);
    let ends = play.all("gesture_end");
    for (start, end) in play.all("gesture").into_iter().zip(&ends) {
        let line = lines.iter().rfind(|line| line.t <= number(&start["t"])).unwrap();
        let (due, line_ends) = (number(&start["t"]) + number(&start["seconds"]), line.t + line.seconds);
        assert!((number(&end["t"]) - due.min(line_ends)).abs() < 0.01, "{start} {end}");
    }
    assert!(ends.iter().filter(|end| end["interrupted"] == true).count() > 20);
}

#[test]
fn each_pacing_step_is_followed_by_its_return() {
    let mut play = ranting(1);
    let steps = play.run(300.0).each("pace", "id");
    assert!(steps.len() > 40 && steps.iter().collect::<BTreeSet<_>>().len() > 8);
    assert!(steps.chunks(2).all(|pair| pair.get(1).is_none_or(|back| *back == format!("{}_return", pair[0]))));
}

#[test]
fn five_emotions_draw_their_blend_weights_from_ranges() {
    let mut play = ranting(1);
    play.run(600.0);
    assert_eq!(play.each("emotion", "id").into_iter().collect::<BTreeSet<_>>().len(), 5);
    let ranges = [
        ("furious", "anger", 0.75, 1.0),
        ("furious", "shock", 0.0, 0.0),
        ("furious", "wringing", 0.0, 0.25),
        ("terrified", "anger", 0.0, 0.0),
        ("terrified", "shock", 0.75, 1.0),
        ("terrified", "wringing", 0.75, 1.0),
    ];
    for (emotion, weight, least, most) in ranges {
        let shown = play.all("emotion").into_iter().filter(|event| event["id"] == emotion);
        let drawn: Vec<_> = shown.map(|event| number(&event["weights"][weight])).collect();
        assert!(drawn.len() > 5 && drawn.iter().all(|value| (least..=most).contains(value)), "{emotion} {weight}");
        assert_eq!(drawn.iter().any(|&value| value != drawn[0]), least < most);
    }
}

#[test]
fn she_blinks_always_and_her_jaw_moves_only_while_she_speaks() {
    let mut play = hosted(1);
    let jaw = |play: &Play| play.character("granny").delivery.unwrap().jaw;
    assert!((8..=31).contains(&play.run(60.0).all("blink").len()));
    assert_eq!(jaw(&play), 0.0);
    let line = request(&mut play, "SingleLine", 20);
    let (one, other) = (jaw(&play), jaw(play.run(0.1)));
    assert!(one > 0.0 && other > 0.0 && one != other);
    assert_eq!(jaw(play.run(line.seconds)), 0.0);
    assert_eq!(play.all("jaw").iter().map(|event| &event["moving"]).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn four_moments_get_a_full_body_performance_once_and_no_gestures() {
    let mut play = hosted(1);
    for (variable, value) in [("GrannyMood", 1), ("MarineAction", 2), ("MarineAction", 3), ("GrannyMood", 2)].repeat(2)
    {
        play.set(variable, value).run(20.0);
    }
    assert_eq!(play.all("performance").len(), 4);
    for performance in play.all("performance") {
        let start = number(&performance["t"]);
        let span = start..start + number(&performance["seconds"]) - 0.01;
        assert!(play.all("gesture").iter().all(|gesture| !span.contains(&number(&gesture["t"]))));
    }
}

#[test]
fn on_her_knees_she_answers_without_a_gesture_or_a_step() {
    let mut play = hosted(1);
    request(play.set("GrannyMood", 3).run(5.0), "SingleLine", 20);
    assert!(play.run(10.0).all("gesture").is_empty() && play.all("pace").is_empty());
    assert_eq!(play.each("action", "id").iter().filter(|&&id| id == "kneel").count(), 1);
}

// The exercise.

fn unattended(story: &Story, seed: u64, director: Mode) -> Play {
    let mut play = Play { drama: Drama::new(story, seed, director).attended(Attendance::Nobody), events: Vec::new() };
    play.run(1_800.0);
    play
}

#[test]
fn unattended_the_exercise_takes_ten_minutes_or_more_from_the_knock_to_the_questioning() {
    for seed in 1..=4 {
        let play = unattended(granny(), seed, Mode::Predictive);
        assert!(play.drama.summary().completed && play.now() >= 600.0, "{} {:?}", play.now(), play.drama.summary());
        let mut arc: Vec<_> = said(&play).into_iter().map(|said| said.path[0].clone()).collect();
        arc.dedup();
        let expected = [
            "marines_knock",
            "rant",
            "marines_talk",
            "rant",
            "marines_threaten",
            "rant",
            "inconsolable",
            "single_line",
        ];
        assert_eq!(arc, expected);
        assert!(play.first("action", "id", "kneel").is_some());
        assert!(play.all("fault").is_empty() && play.all("direction_failed").is_empty());
    }
}

#[test]
fn the_armed_variant_inherits_her_and_adds_one_mood() {
    let armed = callboard::load(format!("{FOLDER}/armed.ron")).unwrap();
    let mut play = Play::new(&armed, 1, Mode::None);
    assert_eq!(request(&mut play, "GrannyMood", 4).path[0], "armed");
    assert_eq!(number(&play.variable("GrannyMood")), 104.0);
    assert_eq!(request(play.run(1.0), "MarineAction", 3).path[0], "marines_threaten");
    assert_eq!(next_line(&mut play).path[0], "armed");
    assert_eq!(play.drama.why("granny").unwrap().choices[0].options.len(), 10);
    let play = unattended(&armed, 1, Mode::Timer);
    assert!(play.drama.summary().completed && play.first("say", "line", "stand_off").is_some());
}

#[test]
fn the_console_makes_the_person_the_operator() {
    let input = "help\nhelp lines\nk\nwait 10m\nwhy granny\ni\nmedicine\n1\ns\nd\nwait\nr\n";
    let text = callboard(&["play", "granny", "--seed", "1"], input);
    let mut rest = text.as_str();
    let expected = [
        "Moods",
        "who_pays (41)",
        "Who is there?",
        "The sergeant enters her room.",
        "Granny is doing: rant",
        "removed at step 2",
        "[Inconsolable]",
        "my foolish boy",
        "Those are my pills.",
        "Granny: \"Yes.\"",
        "hands on her head",
        "Granny falls",
        "*** The End ***",
    ];
    for words in expected {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no `{words}` in its place in:\n{text}")).1;
    }
    assert!(!text.contains("Now you want to talk?"), "nobody but the person presses her buttons");
}

#[test]
fn run_eval_and_serve_take_her_by_name() {
    let summary = json_lines(&callboard(&["run", "granny", "--json", "--director", "timer"], "")).pop().unwrap();
    assert_eq!(summary["ending"], "left_in_peace");
    let eval = ["eval", "granny", "--runs", "2", "--directors", "timer", "--players", "explorer", "--json"];
    assert_eq!(json_lines(&callboard(&eval, ""))[0]["cells"][0]["completion"]["mean"], 1.0);
    let requests = r#"{"jsonrpc": "2.0", "id": 1, "method": "set", "params": {"name": "GrannyMood", "value": 1}}
        {"jsonrpc": "2.0", "id": 2, "method": "step", "params": {"seconds": 0.1}}"#;
    let replies = json_lines(&callboard(&["serve", "granny"], requests));
    let events = replies[1]["result"]["events"].as_array().unwrap();
    assert!(events.iter().any(|event| event["path"] == serde_json::json!(["rant", "marines_enter"])), "{events:?}");
}

#[test]
fn a_command_before_the_first_tick_counts_and_a_value_that_means_nothing_is_refused() {
    let told = callboard(&["play", "granny", "--seed", "1"], "why granny\ngranny\nl\nwait 80\n");
    assert!(told.contains("stand_and_listen") && told.contains("removed at step 2"), "{told}");
    assert!(!told.contains("Granny: \"") && !told.contains("The End"), "{told}");
    let mut play = Play::built_in("granny", 1, Mode::None);
    for (name, value) in
        [("GrannyMood", 7.0), ("GrannyMood", -1.0), ("GrannyMood", 1.5), ("MarineAction", 9.0), ("SingleLine", 42.0)]
    {
        assert!(play.drama.set(name, value).is_err(), "{name} = {value}");
    }
}
