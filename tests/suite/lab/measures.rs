//! What an experiment reports, checked against the events of the same runs.

use serde_json::{Value, json};

use super::{Desk, ERRAND, assert_close, mean, number, of_type};

/// Two deadlines that are often missed, the second with someone else to be fetched.
const MEETING: &str = r#"
    include: ["std:living", "std:player", "std:directions"],
    characters: {"you": (player: true, starts: "west"), "ann": (like: "person", starts: "middle", mind: ["wander"])},
    plot: {
        "arrival": (when: "at(player, east)", within: "30s"),
        "meeting": (after: "arrival", when: ["at(ann, west)", "at(player, west)"], within: "40s", ending: true),
    },
"#;

fn missed<'a>(events: &'a [Value], point: &Value) -> Option<&'a Value> {
    of_type(events, "violation").find(|event| event["point"] == *point)
}

#[test]
fn every_measure_is_the_mean_of_what_the_runs_show() {
    let desk = Desk::with(MEETING);
    let results = desk.json("eval s.ron --directors reactive --players idler --runs 4 --seed 5 --for 3m --hints 0.2");
    let run =
        |seed| desk.events(&format!("run s.ron --director reactive --player idler --for 3m --hints 0.2 --seed {seed}"));
    let runs: Vec<_> = (5..9).map(run).collect();
    let check = |measure: &str, of_run: &dyn Fn(&[Value], &Value) -> f64| {
        let expected = mean(runs.iter().map(|events| of_run(events, events.last().unwrap())));
        assert!(expected > 0.0, "the story should show some {measure}");
        assert_close(&results["cells"][0][measure]["mean"], expected);
    };
    for measure in ["violations", "directions", "intrusiveness"] {
        check(measure, &|_, summary| number(&summary[measure]));
    }
    for measure in ["forced", "seen"] {
        check(measure, &|events, _| of_type(events, "direction").filter(|it| it[measure] == true).count() as f64);
    }
    check("completion", &|_, summary| f64::from(summary["completed"] == true));
    check("interrupted", &|events, _| of_type(events, "interrupted").count() as f64);
    check("minutes", &|_, summary| number(&summary["t"]) / 60.0);
    check("intrusiveness_per_minute", &|_, summary| number(&summary["intrusiveness"]) * 60.0 / number(&summary["t"]));
    check("lateness", &|events, summary| {
        let end = |point: &Value| of_type(events, "plot_point").find(|it| it["id"] == *point).unwrap_or(summary);
        of_type(events, "violation").map(|it| number(&end(&it["point"])["t"]) - number(&it["t"])).sum()
    });
    assert_eq!(results["cells"][0]["endings"]["meeting"], results["cells"][0]["completion"]);
}

#[test]
fn a_paired_difference_is_students_interval_over_the_seeds() {
    let desk = Desk::with(ERRAND);
    let results = desk.json("eval s.ron --directors reactive,timer --players idler,avoider --runs 5 --out o");
    let csv = desk.read("o/runs.csv");
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 1 + 2 * 2 * 5);
    let column = rows[0].iter().position(|name| *name == "intrusiveness").unwrap();
    let of = |director, seed: u32| {
        let runs = rows.iter().filter(|row| row[0] == director && row[4] == seed.to_string());
        mean(runs.map(|row| row[column].parse().unwrap()))
    };
    let differences: Vec<_> = (1..=5).map(|seed| of("timer", seed) - of("reactive", seed)).collect();
    let centre = mean(differences.iter().copied());
    let error = (differences.iter().map(|it| (it - centre) * (it - centre)).sum::<f64>() / 4.0 / 5.0).sqrt();
    let pooled = &results["differences"][0];
    assert_eq!([&pooled["director"], &pooled["against"], &pooled["player"]], ["timer", "reactive", "all"]);
    assert!(error > 0.0);
    assert_close(&pooled["intrusiveness"]["low"], centre - 2.776_445 * error);
    assert_close(&pooled["intrusiveness"]["high"], centre + 2.776_445 * error);
}

#[test]
fn no_violation_in_a_few_runs_does_not_claim_that_there_can_be_none() {
    let results = Desk::with(ERRAND).json("eval s.ron --directors timer --players explorer --runs 5");
    let violations = &results["cells"][0]["violations"];
    assert!(violations["mean"] == 0.0 && number(&violations["high"]) > 0.4, "{violations}");
}

#[test]
fn brier_skill_is_against_each_points_base_rate_over_the_scored_forecasts() {
    let desk = Desk::with(MEETING);
    // Each is a point, a risk and an outcome. A deadline past the end of the run cannot be scored.
    let mut scored = Vec::new();
    for seed in 1..=8 {
        let events = desk.events(&format!("run s.ron --director shadow --player wanderer --for 70s --seed {seed}"));
        for forecast in of_type(&events, "forecast").filter(|it| number(&it["deadline"]) <= 70.0) {
            let outcome = f64::from(missed(&events, &forecast["point"]).is_some());
            scored.push((forecast["point"].clone(), number(&forecast["risk"]), outcome));
        }
    }
    let base_rate = |point: &Value| mean(scored.iter().filter(|it| it.0 == *point).map(|it| it.2));
    let brier = mean(scored.iter().map(|(_, risk, outcome)| (risk - outcome).powi(2)));
    let reference = mean(scored.iter().map(|(point, _, outcome)| (base_rate(point) - outcome).powi(2)));
    let found = &desk.json("eval s.ron --directors shadow --players wanderer --runs 8 --for 70s")["calibration"];
    assert_eq!(found["forecasts"], scored.len());
    assert_close(&found["skill"]["mean"], 1.0 - brier / reference);
    let bands = found["reliability"].as_array().unwrap();
    let misses: f64 = bands.iter().map(|band| number(&band["forecasts"]) * number(&band["missed"]["mean"])).sum();
    assert_close(&misses.round().into(), scored.iter().map(|it| it.2).sum());
}

#[test]
fn a_points_row_names_the_precondition_and_a_command_that_shows_it() {
    let desk = Desk::with(ERRAND);
    let results = desk.json("eval s.ron --directors none --players explorer,avoider --runs 3 --for 90s --hints 0.3");
    let stuck = &results["points"][0]["directors"][0]["stuck"];
    assert_eq!([&stuck["blame"], &stuck["player"]], ["at(player, east)", "avoider"]);
    let replay = stuck["replay"].as_str().unwrap();
    assert_eq!(replay, "callboard run s.ron --director none --player avoider --seed 1 --for 90s --hints 0.3");
    assert!(missed(&desk.events(replay.trim_start_matches("callboard")), &json!("arrival")).is_some());
}

#[test]
fn a_stalled_story_does_not_look_clean_and_a_fallback_is_not_late() {
    let desk = Desk::with(
        r#"include: ["std:player"], characters: {"you": (player: true, starts: "west")},
        plot: {
            "bell": (when: "at(player, east)", within: "10s", otherwise: "narrate(`Too late.`)"),
            "visit": (after: "bell", when: "at(player, middle)"),
            "end": (after: "visit", ending: true),
        },"#,
    );
    let results = desk.json("eval s.ron --directors none --players avoider --runs 2 --for 1m");
    let means =
        ["violations", "lateness", "unreached", "completion"].map(|it| number(&results["cells"][0][it]["mean"]));
    assert_eq!(means, [1.0, 0.0, 1.0, 0.0]);
    let visit = &results["points"][1]["directors"][0];
    assert_eq!((&visit["stalled"], &visit["stuck"]["blame"]), (&json!(2), &json!("at(player, middle)")));
}

#[test]
fn variety_counts_secret_roles() {
    let sections = ERRAND.replace(
        "characters: {",
        r#"kinds: {"suspect": (like: "character")},
        roles: {"culprit": (kind: "suspect", secret: true)},
        characters: {"ann": (like: "suspect", starts: "east"), "bob": (like: "suspect", starts: "east"),"#,
    );
    let cell = |sections| {
        Desk::with(sections).json("eval s.ron --directors timer --players explorer --runs 8")["cells"][0].take()
    };
    let (fixed, varied) = (cell(ERRAND), cell(&sections));
    assert_eq!((&fixed["plots"], &fixed["variety"]["mean"]), (&json!(1), &json!(0.0)));
    assert!(varied["plots"] == 2 && number(&varied["variety"]["mean"]) > 0.2, "{varied}");
}

#[test]
fn gates_judge_the_last_director_that_directs() {
    let desk = Desk::with(ERRAND);
    let eval = "eval s.ron --players avoider --runs 2 --for 2m --directors";
    desk.text(&format!("{eval} reactive,timer,none --max-violations 0 --min-completion 1 --out o"));
    desk.refuses(
        &format!("{eval} timer,reactive --max-violations 0.5"),
        1,
        "`reactive` has violations of 1, and the most",
    );
    desk.refuses(&format!("{eval} none --min-completion 0.1"), 1, "`none` has completion of 0, and the least");
    desk.refuses("report o --max-intrusiveness 0", 1, "`timer` has intrusiveness");
    desk.refuses(&format!("{eval} timer --shard 1/2 --max-violations 1"), 2, "cannot be used with");
}

#[test]
fn names_that_make_no_experiment_are_wrong_usage() {
    let desk = Desk::with(ERRAND);
    desk.refuses("eval s.ron --directors timer,timer", 2, "`timer` is named twice");
    desk.refuses("eval s.ron --directors external", 2, "write exec:COMMAND");
    desk.refuses("eval s.ron --players idler,sleeper", 2, "no test player is called `sleeper`");
    desk.refuses("eval s.ron --players exec:", 2, "needs a command");
    desk.refuses("eval s.ron --shard 0/2", 2, "from 1 to N");
}

#[test]
fn a_report_opens_by_saying_which_director_did_best_and_how_sure_that_is() {
    let desk = Desk::with(ERRAND);
    let report = |directors: &str, runs: usize| {
        desk.text(&format!(
            "eval s.ron --directors {directors} --players idler --for 3m --runs {runs} --out {runs}{directors}"
        ))
    };
    for directors in ["none,timer", "timer,none"] {
        let text = report(directors, 8);
        let [headline, comparison] = [0, 1].map(|line| text.lines().nth(line).unwrap());
        assert_eq!(
            headline,
            "The best director was “timer”. Over 8 seeds, its lead on each of the others is clear at 95% confidence."
        );
        assert!(comparison.starts_with("Beside “none”, “timer” completed more runs (100% against"), "{comparison}");
        assert!(comparison.contains(", but was more intrusive"), "{comparison}");
        let page = desk.read(&format!("8{directors}/report.html"));
        assert!(page.find(headline).unwrap() < page.find("<h2>").unwrap());
    }
    for seeds in 1..=2 {
        let text = report("none,timer", seeds);
        assert!(
            text.starts_with(&format!("The best director may be “timer”, but that is not sure: {seeds} seed")),
            "{text}"
        );
    }
    assert!(report("timer", 2).starts_with("Only “timer” has results to judge"));
}

#[test]
fn a_director_is_not_surely_best_for_being_quieter_while_it_completes_fewer_runs() {
    let dash = r#"plot: {"dash": (when: "at(player, middle)", within: "2s"), "#;
    let desk = Desk::with(&ERRAND.replace(r#""1m""#, r#""9m""#).replace("plot: {", dash));
    let text = desk.text("eval s.ron --directors none,timer --players idler --for 10m --runs 7 --hints 0");
    assert!(text.starts_with("The best director may be “timer”, but that is not sure"), "{text}");
    assert!(text.contains("“timer” was more intrusive (") && text.contains("It completed more runs ("), "{text}");
}
