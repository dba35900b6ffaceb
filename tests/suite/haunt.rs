//! The full Haunt, played by a sleuth who knows how the game works but not who did it.

mod sleuth;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use callboard::{Mode, Story};
use sleuth::{Plan, Route, SUSPECTS, Sleuth};

use crate::support::Play;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stories/haunt");
static HAUNT: LazyLock<Story> = LazyLock::new(|| callboard::load(FOLDER).unwrap_or_else(|error| panic!("{error}")));

fn murderer(play: &Play) -> String {
    play.drama.overview().cast["murderer"].clone()
}

/// The first seed in which a suspect did it.
fn seed_for(suspect: &str) -> u64 {
    (1..100).find(|&seed| murderer(Play::new(&HAUNT, seed, Mode::None).run(0.1)) == suspect).unwrap()
}

/// With no director, so that all that happens is the player's doing.
fn unaided(suspect: &str, plan: Plan) -> Sleuth {
    Sleuth::new(&HAUNT, seed_for(suspect), Mode::None, plan)
}

fn reached(sleuth: &Sleuth, point: &str) -> bool {
    sleuth.play.first("plot_point", "id", point).is_some()
}

fn until_point(sleuth: &mut Sleuth, point: &str) {
    sleuth.play_until(|sleuth| reached(sleuth, point));
    assert!(reached(sleuth, point), "no {point} in {:?}", sleuth.play.each("plot_point", "id"));
}

fn ending(sleuth: &Sleuth) -> Vec<&str> {
    sleuth.play.each("ending", "id")
}

fn refusal(sleuth: &mut Sleuth, command: &str) -> String {
    let reply = sleuth.play.drama.player(None).unwrap().command(command);
    assert_eq!(reply.status, callboard::ReplyStatus::Refused, "{command}");
    reply.message
}

fn wins_against(suspect: &str) {
    let mut sleuth = unaided(suspect, Plan::default());
    sleuth.play_out();
    assert_eq!(ending(&sleuth), ["confession"]);
    assert_eq!(sleuth.play.first("say", "line", "confession_2").unwrap()["who"], suspect);
    assert!(sleuth.play.all("fault").is_empty());
    assert!(sleuth.was_told("pleads guilty"));
}

#[test]
fn the_innkeeper_is_brought_to_confess() {
    wins_against("innkeeper");
}

#[test]
fn the_colonel_is_brought_to_confess() {
    wins_against("colonel");
}

#[test]
fn the_medium_is_brought_to_confess() {
    wins_against("vera");
}

#[test]
fn the_doctor_is_brought_to_confess() {
    wins_against("doctor");
}

#[test]
fn each_murderer_can_be_found_without_the_weapon_and_without_breaking_their_alibi() {
    for suspect in SUSPECTS.map(|suspect| suspect.id) {
        let mut by_paper = unaided(suspect, Plan { routes: &[Route::Alibis, Route::Locks], ..Plan::default() });
        until_point(&mut by_paper, "memory");
        assert!(by_paper.knows("opportunity") && by_paper.knows("motive") && !by_paper.knows("means"), "{suspect}");

        let mut by_weapon = unaided(suspect, Plan { routes: &[Route::Weapon], ..Plan::default() });
        until_point(&mut by_weapon, "memory");
        assert!(by_weapon.knows("means") && by_weapon.knows("motive") && !by_weapon.knows("opportunity"), "{suspect}");

        for sleuth in [by_paper, by_weapon] {
            assert!(sleuth.typed.contains(&format!("accuse {suspect}")), "{:?}", sleuth.typed);
        }
    }
}

#[test]
fn every_suspect_lies_and_only_the_murderer_lies_twice() {
    // The sleuth comes to the doctor last.
    let mut sleuth = unaided("doctor", Plan { routes: &[Route::Alibis], ..Plan::default() });
    until_point(&mut sleuth, "alibi_broken");
    for suspect in SUSPECTS.map(|suspect| suspect.id) {
        assert!(sleuth.knows(&format!("{suspect}_lied")) && sleuth.knows(&format!("{suspect}_secret")), "{suspect}");
        assert_eq!(sleuth.knows(&format!("{suspect}_cleared")), suspect != "doctor");
    }
}

/// At the moment when the player is warned that the leaf is to be burnt.
fn at_the_warning() -> Sleuth {
    let mut sleuth = unaided("colonel", Plan { routes: &[Route::Weapon], ..Plan::default() });
    sleuth.play_until(|sleuth| sleuth.was_told("thinking very hard about fire"));
    sleuth.play.until(300.0, |play| play.first("narration", "toward", "stove").is_some());
    sleuth
}

#[test]
fn the_burning_is_signalled_and_a_fright_stops_it() {
    let mut sleuth = at_the_warning();
    sleuth.play.command("go to the kitchen").until(60.0, |play| play.room_of("colonel") == "kitchen");
    sleuth.play.command("appear").run(120.0).command("examine the torn leaf");
    assert!(reached(&sleuth, "burning_stopped") && !reached(&sleuth, "leaf_burnt"));
    assert!(sleuth.knows("motive"));
}

#[test]
fn a_living_witness_puts_the_burning_off() {
    let mut sleuth = at_the_warning();
    sleuth.nudge("sally", "cocoa");
    sleuth.play.until(90.0, |play| play.first("say", "line", "only_warming").is_some());
    assert!(!reached(&sleuth, "leaf_burnt"));
}

#[test]
fn a_burnt_leaf_leaves_ashes_that_lead_to_a_win() {
    let mut sleuth = at_the_warning();
    let warned = sleuth.play.now();
    sleuth.play.until(120.0, |play| play.first("plot_point", "id", "leaf_burnt").is_some());
    assert!(sleuth.play.now() - warned > 40.0, "there is time to cross the house");
    sleuth.plan.appears = false;
    sleuth.play_out();
    assert!(sleuth.knows("burnt_motive") && reached(&sleuth, "ashes_read") && !reached(&sleuth, "burning_stopped"));
    assert_eq!(ending(&sleuth), ["arrest"]);
    assert!(sleuth.was_told("so well prepared by amateurs") && !sleuth.was_told("You stood by"));
}

#[test]
fn a_case_left_to_the_living_ends_poorly_and_says_why() {
    let mut sleuth = Sleuth::new(&HAUNT, 47058, Mode::Timer, Plan::default());
    until_point(&mut sleuth, "alibis");
    sleuth.play.run(45.0 * 60.0);
    assert_eq!(ending(&sleuth), ["arrest"]);
    assert!(sleuth.was_told("You stood by") && !sleuth.was_told("so well prepared by amateurs"));
    assert!(sleuth.was_told("Your watch changes hands"), "a scene that was missed is reported");
    assert!(sleuth.times_told("The lamps are burning low") <= 1);
}

#[test]
fn other_words_for_pushing_and_appearing_are_understood() {
    let mut sleuth = unaided("vera", Plan::default());
    sleuth.play.command("go to the lobby").command("possess sally");
    for command in ["push 2", "scare sally", "frighten sally", "haunt sally", "haunt", "boo", "appear to sally"] {
        let reply = sleuth.play.drama.player(None).unwrap().parse(command);
        assert_eq!(reply.status, callboard::ReplyStatus::Ok, "`{command}`: {}", reply.message);
    }
}

#[test]
fn the_wound_tells_the_weapon_from_an_innocents_property() {
    let finds_the_decoy_first = |seed| {
        let cast = Play::new(&HAUNT, seed, Mode::None).run(0.1).drama.overview().cast;
        cast["false_cache"] == "clock"
    };
    let seed = (1..100).find(|&seed| finds_the_decoy_first(seed)).unwrap();
    let mut sleuth = Sleuth::new(&HAUNT, seed, Mode::None, Plan::default());
    until_point(&mut sleuth, "false_trail");
    assert!(sleuth.knows("decoy_seen") && sleuth.knows("wound_shape") && !sleuth.knows("means"));
    until_point(&mut sleuth, "weapon_known");
    assert!(refusal(&mut sleuth, "accuse sally").contains("two of means, motive and opportunity"));
}

#[test]
fn sally_is_saved_by_an_apparition_or_else_must_be_let_out() {
    for (appears, outcome, other) in [(true, "sally_saved", "sally_freed"), (false, "sally_freed", "sally_saved")] {
        let mut sleuth = unaided("innkeeper", Plan { appears, ..Plan::default() });
        until_point(&mut sleuth, outcome);
        assert!(!reached(&sleuth, other));
    }
}

#[test]
fn the_murderer_goes_for_a_leaf_that_they_only_believe_is_there() {
    let mut sleuth = unaided("vera", Plan { routes: &[Route::Locks], ..Plan::default() });
    sleuth.play_until(|sleuth| sleuth.was_told("The lamp goes up"));
    assert!(reached(&sleuth, "leaf_stolen_back"));
    assert!(sleuth.was_told("Mr Finch has the leaf") && !sleuth.was_told("thinking very hard about fire"));
    sleuth.play.until(300.0, |play| play.first("say", "line", "box_is_empty").is_some());
    assert_eq!(sleuth.play.first("say", "line", "box_is_empty").unwrap()["who"], "vera");
}

#[test]
fn backing_the_slander_hangs_the_wrong_man() {
    let mut sleuth = unaided("vera", Plan::default());
    until_point(&mut sleuth, "finch_framed");
    let dupe = sleuth.play.drama.overview().cast["dupe"].clone();
    while !sleuth.play.drama.has_ended() {
        sleuth.nudge(&dupe, "Lock him in the cellar");
    }
    assert_eq!(ending(&sleuth), ["wrong_man"]);
    assert!(!sleuth.play.drama.summary().completed);
}

#[test]
fn hounding_the_murderer_drives_them_into_the_snow() {
    let mut sleuth = unaided("innkeeper", Plan::default());
    until_point(&mut sleuth, "memory");
    for _ in 0..8 {
        if !sleuth.play.drama.has_ended() {
            sleuth.play.run(21.0).command("follow innkeeper").command("appear");
        }
    }
    assert_eq!(ending(&sleuth), ["the_snow"]);
}

#[test]
fn doing_nothing_loses_at_dawn() {
    let mut play = Play::new(&HAUNT, 1, Mode::None);
    play.run(45.0 * 60.0);
    assert_eq!(play.each("ending", "id"), ["dawn"]);
    assert!(!play.drama.summary().completed);
}

#[test]
fn a_firm_mind_resists_until_it_has_a_reason() {
    let mut sleuth = unaided("vera", Plan::default());
    until_point(&mut sleuth, "own_body");
    sleuth.play.command("possess innkeeper");
    let (number, thought) = sleuth.thought("nlock th").unwrap();
    assert!(!thought.can_tip);
    sleuth.play.command(&number.to_string()).run(30.0);
    assert_eq!(sleuth.play.all("tip")[0]["taken"], false);
    assert!(sleuth.view().possessed.unwrap().anxiety > 0.1 && !reached(&sleuth, "library_opened"));

    sleuth.nudge("sally", "ask Mr Budge");
    sleuth.nudge("innkeeper", "nlock th");
    assert!(reached(&sleuth, "library_opened"));
}

#[test]
fn each_push_raises_anxiety_until_the_ghost_is_thrown_out() {
    let mut sleuth = unaided("vera", Plan::default());
    until_point(&mut sleuth, "own_body");
    sleuth.play.command("possess finch");
    let mut anxieties = Vec::new();
    while let Some(host) = sleuth.view().possessed {
        anxieties.push(host.anxiety);
        let number = 1 + host.thoughts.iter().position(|thought| thought.can_tip).unwrap();
        sleuth.play.command(&format!("tip {number}")).run(1.0);
        assert!(anxieties.len() < 6, "{anxieties:?}");
    }
    assert!(anxieties.len() > 1 && anxieties.is_sorted_by(|before, after| before < after), "{anxieties:?}");
    assert!(refusal(&mut sleuth, "possess finch").contains("on edge"));
    sleuth.play.run(120.0).command("possess finch");
    assert_eq!(sleuth.view().possessed.unwrap().id, "finch");
}

#[test]
fn a_fright_moves_someone_and_locks_the_ghost_out() {
    let mut sleuth = unaided("vera", Plan::default());
    sleuth.play.command("go to the lobby").command("appear").command("disappear");
    assert!(refusal(&mut sleuth, "possess sally").contains("frightened"));
    sleuth.play.until(20.0, |play| play.room_of("sally") != "lobby");
}

#[test]
fn gossip_carries_a_proof_to_those_who_never_saw_it() {
    let mut sleuth = unaided("doctor", Plan::default());
    until_point(&mut sleuth, "house_believes");
    let is_hearsay = |event: &&&serde_json::Value| {
        let is_living = |id: &serde_json::Value| sleuth::LIVING.iter().any(|living| id == living);
        event["fact"] == "means" && is_living(&event["who"]) && is_living(&event["source"])
    };
    assert!(sleuth.play.all("learn").iter().filter(is_hearsay).count() >= 2);
}

#[test]
fn the_story_checks_clean_and_is_of_full_size() {
    let check = callboard::check("haunt");
    assert!(check.diagnostics.is_empty());
    let overview = Play::new(&HAUNT, 1, Mode::None).drama.overview();
    assert!(overview.plot.len() >= 30 && overview.characters.len() > 6);
    assert!(check.endings.unwrap().len() >= 4);
    assert!(overview.characters.iter().any(|character| character.z > 2.0), "someone starts upstairs");
    let directions = std::fs::read_to_string(format!("{FOLDER}/directions.ron")).unwrap();
    assert!(directions.matches("intrusiveness:").count() >= 20);
}

/// The order of the points, with their roles and the murderer.
fn plot(sleuth: &Sleuth) -> String {
    let points = sleuth.play.all("plot_point").into_iter().map(|point| format!(" {}{}", point["id"], point["roles"]));
    std::iter::once(murderer(&sleuth.play)).chain(points).collect()
}

#[test]
fn a_hundred_seeds_give_every_murderer_and_fifty_plots() {
    let (mut murderers, mut plots) = (BTreeSet::new(), BTreeSet::new());
    for seed in 1..=100 {
        // Plots that differ by their first secret differ, so the rest need not be played.
        let mut sleuth = Sleuth::new(&HAUNT, seed, Mode::Timer, Plan { pause: 0.0, ..Plan::of_seed(seed) });
        until_point(&mut sleuth, "first_secret");
        murderers.insert(murderer(&sleuth.play));
        plots.insert(plot(&sleuth));
    }
    assert_eq!(murderers.len(), SUSPECTS.len());
    assert!(plots.len() >= 50, "{} plots", plots.len());
}

/// Plays each seed out, and gives the plays in order of length.
fn by_length(seeds: std::ops::RangeInclusive<u64>, director: Mode, plan: impl Fn(u64) -> Plan) -> Vec<Sleuth> {
    let mut plays: Vec<_> = seeds.map(|seed| Sleuth::new(&HAUNT, seed, director, plan(seed))).collect();
    plays.iter_mut().for_each(Sleuth::play_out);
    plays.sort_by(|a, b| a.play.now().total_cmp(&b.play.now()));
    plays
}

#[test]
fn a_competent_player_takes_twenty_to_thirty_minutes() {
    let plays = by_length(1..=11, Mode::Predictive, Plan::of_seed);
    assert!(plays.iter().all(|sleuth| sleuth.play.drama.summary().completed));
    let minutes: Vec<_> = plays.iter().map(|sleuth| sleuth.play.now() / 60.0).collect();
    assert!((20.0..=30.0).contains(&minutes[5]), "{minutes:?}");
}

#[test]
fn it_is_won_under_the_predictive_director() {
    let mut sleuth = Sleuth::new(&HAUNT, 1, Mode::Predictive, Plan::default());
    sleuth.play_out();
    assert_eq!(ending(&sleuth), ["confession"]);
}

#[test]
#[ignore = "prints the figures of docs/haunt.md, and takes minutes"]
fn figures() {
    let players: [(&str, &dyn Fn(u64) -> Plan); 3] = [
        ("varied", &Plan::of_seed),
        ("one plan", &|_| Plan::default()),
        ("no pause", &|seed| Plan { pause: 0.0, ..Plan::of_seed(seed) }),
    ];
    for (name, plan) in players {
        let plays = by_length(1..=100, Mode::None, plan);
        let minutes = [0, 50, 99].map(|place| (plays[place].play.now() / 6.0).round() / 10.0);
        let wins = plays.iter().filter(|sleuth| sleuth.play.drama.summary().completed).count();
        let plots: BTreeSet<_> = plays.iter().map(plot).collect();
        let guilty = SUSPECTS.map(|suspect| plays.iter().filter(|sleuth| murderer(&sleuth.play) == suspect.id).count());
        let commands = plays.iter().map(|sleuth| sleuth.typed.len()).sum::<usize>() / plays.len();
        println!("{name}: least, median and most minutes {minutes:?}, {wins} wins, {} plots", plots.len());
        println!("  {commands} commands a play, murderers {guilty:?}");
    }
}

#[test]
#[ignore = "prints a winning list of commands for the seed in SEED"]
fn walkthrough() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut sleuth = Sleuth::new(&HAUNT, seed, Mode::Timer, Plan { pause: 0.0, ..Plan::of_seed(seed) });
    sleuth.play_out();
    println!("{}", sleuth.typed.iter().map(|command| format!("> {command}\n")).collect::<String>());
    assert!(sleuth.play.drama.summary().completed);
}

#[test]
fn the_bedpost_of_the_opening_words_can_be_examined() {
    let mut play = crate::support::Play::built_in("haunt", 1, Mode::None);
    play.run(1.0).command("x bedpost");
    let told = play.each("narration", "text");
    assert!(told.iter().any(|text| text.contains("Turned down")), "{told:?}");
}
