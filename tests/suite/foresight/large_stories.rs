//! Large casts, many possible casts, and many open points.

use callboard::Mode;

use super::crowded;
use crate::support::Play;

#[test]
fn a_future_of_a_large_cast_runs_whoever_its_point_names() {
    let story = crowded(30, r#"plot: {"crossing": (when: "at(p1, middle)", within: 25)}"#);
    let missed = (0..60).filter(|&seed| Play::new(&story, seed, Mode::None).run(25.0).drama.summary().violations > 0);
    let risks = (0..10).map(|seed| Play::new(&story, seed, Mode::Shadow).drama.forecast()[0].risk);
    let (live, forecast) = (missed.count() as f64 / 60.0, risks.sum::<f64>() / 10.0);
    assert!((live - forecast).abs() < 0.15 && (0.1..0.9).contains(&live), "{live} live, {forecast} forecast");
}

#[test]
fn the_director_brings_about_a_point_in_a_large_cast() {
    let story = crowded(30, r#"plot: {"visit": (when: ["at(p7, west)", "at(p21, west)"], within: 60, ending: true)}"#);
    for seed in 0..3 {
        let summary = Play::new(&story, seed, Mode::Predictive).run(61.0).drama.summary();
        assert_eq!((summary.completed, summary.violations), (true, 0), "seed {seed}");
    }
}

/// The cast that the director has in mind for three roles among twenty people, whose ranks are their numbers.
fn cast_in_mind(roles: &str) -> Vec<String> {
    let ranks: String = (0..20).map(|it| format!("p{it}.rank = {it}; ")).collect();
    let sections = format!(
        r#"rules: {{"ranks": (on: "start", then: "{ranks}")}},
        plot: {{"meeting": (roles: {{{roles}}}, when: ["at(a, west)", "at(b, west)", "at(c, west)"], within: 60)}}"#
    );
    let mut candidates = Play::new(&crowded(20, &sections), 1, Mode::External).drama.candidates();
    candidates.retain(|candidate| candidate.id == "errand");
    candidates.into_iter().map(|candidate| candidate.about[0].clone()).collect()
}

#[test]
fn of_thousands_of_casts_the_director_has_the_most_preferred_in_mind() {
    let roles = r#""a": (kind: "walker", prefer: "a.rank"), "b": (kind: "walker", prefer: "3 * b.rank"),
        "c": (kind: "walker", prefer: "-c.rank")"#;
    assert_eq!(cast_in_mind(roles), ["p18", "p19", "p0"]);
}

#[test]
fn a_cast_is_found_though_a_later_role_rules_out_the_best_for_an_earlier_one() {
    let roles = r#""a": (kind: "walker", prefer: "a.rank"), "b": (kind: "walker", when: "b.rank > a.rank + 15", prefer: "b.rank"),
        "c": (kind: "walker", prefer: "-c.rank")"#;
    assert_eq!(cast_in_mind(roles), ["p3", "p19", "p0"]);
}

#[test]
fn points_that_cannot_all_be_rehearsed_are_directed_all_the_same() {
    let point = |it: usize| format!(r#""point_{it}": (when: "at(p{}, west)", within: 90),"#, it % 3);
    let story = crowded(3, &format!("plot: {{{}}}", (0..150).map(point).collect::<String>()));
    assert_eq!(Play::new(&story, 1, Mode::Predictive).run(91.0).drama.summary().violations, 0);
}

#[test]
fn of_many_open_points_the_later_ones_are_directed_in_later_ticks() {
    let filler = |it: usize| format!(r#""filler_{it}": (when: "now() > 1000", within: "1h"),"#);
    let first_direction = |fillers: usize| {
        let fillers: String = (0..fillers).map(filler).collect();
        let story = crowded(1, &format!(r#"plot: {{{fillers} "visit": (when: "at(p0, west)", within: 30)}}"#));
        Play::new(&story, 1, Mode::Timer).run(10.0).time_of("direction", "point", "visit").unwrap()
    };
    assert_eq!([0, 31, 100].map(first_direction), [2.0, 2.0, 0.3]);
}

#[test]
fn a_future_of_a_large_cast_runs_whoever_sees_to_a_point_of_their_own_accord() {
    let idler = |it: usize| format!(r#""p{it}": (starts: "middle", mind: "idle", set: {{"intangible": true}}),"#);
    let story = crate::support::story(&format!(
        r#"include: "std:player", variables: {{"is_served": false}},
        characters: {{"you": (player: true, starts: "west"), {} "cook": (starts: "east", mind: (steps: ["wait(20)", "is_served = true", "idle"]))}},
        plot: {{"supper": (when: "is_served", within: 60)}}"#,
        (0..30).map(idler).collect::<String>()
    ));
    assert_eq!(Play::new(&story, 1, Mode::Shadow).drama.forecast()[0].risk, 0.0);
}

#[test]
fn a_future_of_a_large_cast_runs_whoever_is_named_by_the_last_of_many_points() {
    let fillers: String = (0..12).map(|it| format!(r#""filler_{it}": (when: "now() > 49", within: 50),"#)).collect();
    let story = crate::support::story(&format!(
        r#"include: "std:player", characters: {{"you": (player: true, starts: "west"), "extra": (pool: 12, starts: "west"),
            "cook": (starts: "east", mind: (steps: ["wait(20)", "go_to(middle)", "idle"]))}},
        plot: {{{fillers} "supper": (when: "at(cook, middle)", within: 60)}}"#
    ));
    let risks = Play::new(&story, 1, Mode::Shadow).drama.forecast();
    assert_eq!(risks.iter().find(|it| it.point == "supper").unwrap().risk, 0.0);
}
