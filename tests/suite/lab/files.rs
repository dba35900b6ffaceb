//! An experiment's folder: the same bytes however it was played, and text that stays text.

use std::fs;

use super::{Desk, ERRAND};

const EVAL: &str = "eval s.ron --directors shadow,timer --players idler,seeker --runs 3 --for 80s";

fn shards(desk: &Desk, count: usize) {
    (1..=count).for_each(|index| drop(desk.text(&format!("{EVAL} --shard {index}/{count} --out {index}of{count}"))));
}

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let desk = Desk::with(ERRAND);
    let table = desk.text(&format!("{EVAL} --jobs 1 --out one"));
    assert_eq!(desk.text(&format!("{EVAL} --jobs 5 --out five")), table);
    shards(&desk, 5);
    assert_eq!(desk.text("report 3of5 1of5 5of5 4of5 2of5 --out merged"), table);
    let files = desk.files("one");
    assert_eq!(
        files.keys().collect::<Vec<_>>(),
        ["experiment.json", "report.html", "results.json", "runs.csv", "runs.jsonl"]
    );
    assert!(desk.files("five") == files && desk.files("merged") == files);
    assert_eq!(desk.text("report one --json"), files["results.json"]);
    assert_eq!(desk.text(&format!("{EVAL} --json")), files["results.json"]);
}

#[test]
fn report_refuses_shards_that_do_not_make_one_whole() {
    let desk = Desk::with(ERRAND);
    shards(&desk, 2);
    desk.text(&format!("{EVAL} --shard 2/3 --out 2of3"));
    desk.text(&format!("{EVAL} --shard 2/2 --out other --hints 1"));
    desk.refuses("report 1of2", 1, "shard 2/2 is missing");
    desk.refuses("report 1of2 2of2 1of2", 1, "shard 1/2 is repeated");
    desk.refuses("report 1of2 2of3", 1, "2of3: it holds shard 2/3, but 1of2 holds 1/2");
    desk.refuses("report 1of2 other", 1, "other: it is not of the same experiment as 1of2: it has hints 1.0, not 0.5");
    desk.refuses("report 1of2 .", 1, "it has no experiment.json");
    let (journal, path) = (desk.read("2of2/runs.jsonl"), desk.path("2of2/runs.jsonl"));
    for (damaged, words) in [
        (journal[..journal.len() - 9].to_owned(), "unfinished, with 5 of its 6 runs"),
        (format!("{journal}{journal}"), "line 7 repeats a run"),
        (journal.replacen("\n", "\n{\n", 1), "line 2 is damaged"),
        (desk.read("1of2/runs.jsonl"), "line 1 is a run of another"),
    ] {
        fs::write(&path, damaged).unwrap();
        desk.refuses("report 1of2 2of2", 1, words);
    }
}

#[test]
fn an_experiment_cut_off_anywhere_resumes_to_the_same_bytes() {
    let desk = Desk::with(ERRAND);
    desk.text(&format!("{EVAL} --out whole"));
    let whole = desk.files("whole");
    let (manifest, journal) = (whole["experiment.json"].as_str(), &whole["runs.jsonl"]);
    let first_line = journal.find('\n').unwrap();
    let cuts = [0, first_line, first_line + 1, journal.len() / 2].map(|cut| (manifest, Some(&journal[..cut])));
    for (index, (manifest, journal)) in cuts.into_iter().chain([("", None), (manifest, None)]).enumerate() {
        fs::create_dir(desk.path(&index.to_string())).unwrap();
        fs::write(desk.path(&format!("{index}/experiment.json")), manifest).unwrap();
        journal.inspect(|journal| fs::write(desk.path(&format!("{index}/runs.jsonl")), journal).unwrap());
        desk.text(&format!("{EVAL} --out {index}"));
        assert!(desk.files(&index.to_string()) == whole, "cut {index}");
    }
}

#[test]
fn a_folder_that_is_not_this_experiments_is_left_as_it_was() {
    let desk = Desk::with(ERRAND);
    desk.text(&format!("{EVAL} --out o"));
    let before = desk.files("o");
    desk.refuses(&format!("{EVAL} --out o --seed 2"), 1, "o: it holds another experiment: it has seed 1, not 2");
    desk.refuses(&format!("{EVAL} --out o --shard 1/2"), 1, "it holds shard 1/1, not 1/2");
    desk.refuses(&format!("{EVAL} --out ."), 1, "it holds other files");
    desk.refuses(&format!("{EVAL} --out s.ron"), 1, "it is not a folder");
    desk.write_story(&ERRAND.replace("1m", "50s"));
    desk.refuses(&format!("{EVAL} --out o"), 1, "its story differs, or has been edited");
    assert!(desk.files("o") == before && !desk.path("experiment.json").exists());
}

#[test]
fn a_folder_says_which_format_and_which_callboard_wrote_it() {
    let desk = Desk::with(ERRAND);
    desk.text(&format!("{EVAL} --out o"));
    let (manifest, path) = (desk.read("o/experiment.json"), desk.path("o/experiment.json"));
    fs::write(&path, manifest.replace(env!("CARGO_PKG_VERSION"), "0.0.1")).unwrap();
    desk.refuses(&format!("{EVAL} --out o"), 1, "it was played by Callboard 0.0.1, not");
    assert_eq!(desk.json("report o")["experiment"]["version"], "0.0.1");
    fs::write(&path, r#"{"callboard_experiment": 2}"#).unwrap();
    desk.refuses("report o", 1, "it is from a newer version of Callboard");
}

#[test]
fn a_storys_text_stays_text() {
    let title = r#"title: "</title><script>alert(1)</script>\u{1b}[2J","#;
    let desk = Desk::with(&format!(
        "{title} {}",
        ERRAND.replace("at(player, east)", r"at(player, east) /* <b>\u{1b}[2J */ && 1<2")
    ));
    let table = desk.text("eval s.ron --directors none --players avoider --runs 2 --for 70s --out o");
    assert!(table.contains("<b>\u{fffd}[2J") && !table.contains('\u{1b}'), "{table}");
    let page = desk.read("o/report.html");
    assert!(page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;b&gt;") && page.contains("<svg"));
    assert!(["<script", "<b>", "\u{1b}", "src=", "href=", "NaN"].iter().all(|text| !page.contains(text)));
}

#[test]
fn a_sweep_gives_each_director_with_a_knob_a_curve() {
    let desk = Desk::with(ERRAND);
    let eval = "eval s.ron --directors none,reactive --players avoider --hints 0 --runs 2 --for 5m";
    let results = desk.json(&format!("{eval} --sweep --sweep-steps 2 --out o"));
    assert_eq!(results["cells"], desk.json(eval)["cells"]);
    let [curve] = &results["sweep"].as_array().unwrap()[..] else { panic!("{}", results["sweep"]) };
    let lateness = |index: usize| curve["settings"][index]["lateness"]["mean"].as_f64().unwrap();
    assert_eq!([&curve["director"], &curve["knob"]], ["reactive", "patience"]);
    assert!(lateness(0) < lateness(1), "{curve}");
    assert!(
        desk.read("o/report.html").contains("<polyline")
            && desk.read("o/runs.csv").contains("reactive,patience,2,avoider,1,")
    );
}
