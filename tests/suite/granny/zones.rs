//! How she answers to where people stand.

use super::{ALLEY, COLD, ENTRANCE, HOT, WARM, cuts, hosted, last, next_line, said, stand};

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
