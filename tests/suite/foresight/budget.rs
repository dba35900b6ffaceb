//! The budget pays for what a story's scripts do in a future, so a dear story is forecast less often.

use callboard::Mode;

use crate::support::{Play, story};

/// How many forecasts `predictive` can afford in two minutes, for a point that waits on the clock.
fn forecasts(rules: &str, options: &str) -> usize {
    let things: String = (0..20).map(|it| format!(r#""thing_{it}": (starts: "east"),"#)).collect();
    let story = story(&format!(
        r#"variables: {{"count": 0}}, things: {{{things}}}, rules: {{{rules}}},
        characters: {{"ann": (starts: "west", mind: [{options} (steps: "wait(1)")])}},
        plot: {{"dusk": (when: "now() > 119", within: 120)}}"#
    ));
    Play::new(&story, 1, Mode::Predictive).run(118.0).all("forecast").len()
}

#[test]
fn loops_rules_and_options_all_leave_less_for_forecasts() {
    let plain = forecasts("", "");
    let loops = r#""tally": (every: 1, then: "for one in thing { for other in thing { count += 1 } }")"#;
    let rules: String = (0..600).map(|it| format!(r#""rule_{it}": (every: 1, then: "count += 1"),"#)).collect();
    let weighed = r#"(weight: "count", steps: "wait(1)"),"#.repeat(600);
    let passed_over = r#"(when: "count < 0", steps: "wait(1)"),"#.repeat(5000);
    let dear = [forecasts(loops, ""), forecasts(&rules, ""), forecasts("", &weighed), forecasts("", &passed_over)];
    assert!(dear.iter().all(|&count| count < plain), "{plain} against {dear:?}");
}
