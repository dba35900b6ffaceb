//! Her rant, which must not repeat itself.

use std::collections::BTreeSet;

use super::{cuts, hosted, ranting, said, shortest_repeat};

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
