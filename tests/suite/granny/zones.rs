//! How she answers to where people stand.

use callboard::Mode;

use super::{ALLEY, COLD, ENTRANCE, HOT, WARM, cuts, hosted, last, next_line, said, stand};
use crate::support::{Play, compile};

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
    stand(&mut play, HOT, 1.0);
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

#[test]
fn someone_who_is_too_quick_for_the_entrance_still_starts_her_rant() {
    for seconds_at_each in [0.0, 0.1, 0.3] {
        for path in [&[ALLEY, ENTRANCE, WARM, HOT][..], &[HOT], &[[12.0, 2.0], [12.0, 4.5], COLD]] {
            let mut play = hosted(1);
            path.iter().for_each(|&place| stand(&mut play, place, seconds_at_each));
            assert_eq!(last(play.run(2.0)).line, "marines_enter", "{path:?}, {seconds_at_each} s at each");
            let entries = play.all("zone").into_iter().filter(|it| it["id"] == "entrance_zone" && it["inside"] == true);
            assert_eq!(entries.count(), 1);
        }
    }
}

#[test]
fn a_gate_that_can_be_walked_round_is_never_taken_as_passed() {
    for (second_row, entered) in [("......", 0), ("..#...", 2)] {
        let story = compile(&format!(
            r#"Story(format: 1, plan: ["my....", "{second_row}"], legend: {{"y": "yard", "m": "runner"}},
            rooms: {{"yard": ()}}, characters: {{"runner": (hosted: true)}},
            zones: {{"post": (corners: [(2, 0), (3, 0), (3, 1), (2, 1)]),
                "finish": (corners: [(5, 0), (6, 0), (6, 2), (5, 2)], gates: "post")}})"#
        ));
        let mut play = Play::new(&story, 1, Mode::None);
        play.drama.track("runner", [5.5, 1.0], None, None).unwrap();
        assert_eq!(play.run(10.0).all("zone").iter().filter(|it| it["inside"] == true).count(), entered);
    }
}
