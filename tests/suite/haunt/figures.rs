//! The figures of docs/haunt.md. The tests hold a few seeds to the same standards.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use callboard::Mode;

use super::seat::{Seat, WAIT};
use super::sleuth::Sleuth;
use super::{HAUNT, guesser};

/// Plays a seed to its end.
type Player = fn(u64) -> Seat;

/// The one named in DIRECTOR, or the default.
fn director() -> Mode {
    std::env::var("DIRECTOR").map_or(Mode::Predictive, |name| name.parse().unwrap())
}

fn by_sleuth(seed: u64) -> Seat {
    let mut sleuth = Sleuth::new(&HAUNT, seed, director());
    sleuth.play_out();
    sleuth.seat
}

fn by_guesser(seed: u64) -> Seat {
    let mut seat = Seat::new(&HAUNT, seed, director());
    guesser::play_out(&mut seat);
    seat
}

fn by_idler(seed: u64) -> Seat {
    let mut seat = Seat::new(&HAUNT, seed, director());
    seat.play.run(45.0 * 60.0);
    seat
}

struct Figures {
    endings: BTreeMap<String, usize>,
    /// In order.
    minutes: Vec<f64>,
    commands: usize,
    share_of_waits: f64,
    intrusiveness: f64,
    /// Directions that gave an urgent order.
    forced_orders: usize,
    /// The most times that one play had the same hint, unasked.
    most_repeats: usize,
    /// For each pair of plays, the share of the shorter one's spoken lines that the other had too. In order.
    shared_lines: Vec<f64>,
    /// How many different orders the plot points came in.
    plots: usize,
}

impl Figures {
    fn of(seeds: Range<u64>, player: Player) -> Self {
        let plays: Vec<_> = seeds.map(player).collect();
        let mut endings = BTreeMap::new();
        for seat in &plays {
            assert!(seat.play.all("fault").is_empty());
            *endings.entry(seat.ending().to_owned()).or_default() += 1;
        }
        let typed: Vec<_> = plays.iter().flat_map(|seat| &seat.typed).collect();
        let heard: Vec<_> = plays.iter().map(spoken_lines).collect();
        let pairs =
            heard.iter().enumerate().flat_map(|(index, one)| heard[..index].iter().map(move |other| (one, other)));
        let shared =
            pairs.map(|(one, other)| one.intersection(other).count() as f64 / one.len().min(other.len()).max(1) as f64);
        Self {
            endings,
            minutes: sorted(plays.iter().map(|seat| seat.play.all("ending")[0]["t"].as_f64().unwrap() / 60.0)),
            commands: typed.len() / plays.len(),
            share_of_waits: typed.iter().filter(|command| **command == WAIT).count() as f64 / typed.len().max(1) as f64,
            intrusiveness: plays.iter().map(|seat| seat.play.drama.summary().intrusiveness).sum::<f64>()
                / plays.len() as f64,
            forced_orders: plays.iter().map(forced_orders).sum(),
            most_repeats: plays.iter().map(most_repeats).max().unwrap(),
            shared_lines: sorted(shared),
            plots: plays.iter().map(|seat| seat.play.each("plot_point", "id")).collect::<BTreeSet<_>>().len(),
        }
    }

    fn wins(&self) -> usize {
        ["confession", "arrest"].iter().filter_map(|&ending| self.endings.get(ending)).sum()
    }
}

fn sorted(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

fn spoken_lines(seat: &Seat) -> BTreeSet<&str> {
    seat.witnessed().filter(|event| event["type"] == "say").filter_map(|event| event["text"].as_str()).collect()
}

fn forced_orders(seat: &Seat) -> usize {
    seat.play.all("direction").into_iter().filter(|direction| direction["forced"] == true).count()
}

fn most_repeats(seat: &Seat) -> usize {
    let hints: Vec<_> =
        seat.witnessed().filter(|event| event["toward"].is_string()).map(|hint| &hint["text"]).collect();
    hints.iter().map(|one| hints.iter().filter(|other| *other == one).count()).max().unwrap_or(0)
}

#[test]
fn a_competent_player_wins_unforced_in_twenty_to_thirty_minutes_and_seldom_waits() {
    let figures = Figures::of(1..8, by_sleuth);
    assert_eq!(figures.wins(), 7, "{:?}", figures.endings);
    assert!((20.0..=30.0).contains(&median(&figures.minutes)), "{:?}", figures.minutes);
    assert!(figures.share_of_waits < 0.15, "{}", figures.share_of_waits);
    assert!(figures.forced_orders == 0 && figures.most_repeats <= 3);
    assert!(figures.shared_lines.iter().all(|&share| share < 0.35), "{:?}", figures.shared_lines);
    // About one pair of plays in 150 has its points in the same order, and here are 21 pairs.
    assert!(figures.plots >= 6, "{}", figures.plots);
}

#[test]
fn one_who_takes_hints_and_reasons_poorly_sometimes_loses() {
    let figures = Figures::of(1..7, by_guesser);
    assert!((1..6).contains(&figures.wins()), "{:?}", figures.endings);
    assert!(figures.forced_orders == 0 && figures.most_repeats <= 3);
}

#[test]
fn waiting_alone_loses_in_good_time() {
    let figures = Figures::of(1..4, by_idler);
    assert_eq!(figures.endings, BTreeMap::from([("wrong_man".to_owned(), 3)]));
    assert!(figures.minutes[2] < 25.0 && figures.forced_orders == 0 && figures.most_repeats <= 3);
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

const PLAYERS: [(&str, Player); 3] = [("sleuth", by_sleuth), ("guesser", by_guesser), ("idler", by_idler)];

/// Those whose name is in PLAYER, or all of them.
fn chosen_players() -> impl Iterator<Item = (&'static str, Player)> {
    PLAYERS.into_iter().filter(|(name, _)| std::env::var("PLAYER").map_or(true, |chosen| chosen == *name))
}

#[test]
#[ignore = "prints the figures of docs/haunt.md, for RUNS seeds from SEED"]
fn print() {
    let first = setting("SEED", 7_000_001);
    for (name, player) in chosen_players() {
        let it = Figures::of(first..first + setting("RUNS", 30), player);
        let range = |sorted: &[f64]| [sorted[0], median(sorted), sorted[sorted.len() - 1]];
        let in_time = it.minutes.iter().filter(|minutes| (20.0..=30.0).contains(*minutes)).count();
        let too_alike = it.shared_lines.iter().filter(|&&share| share >= 0.35).count();
        println!("{name}: {:?}, minutes {:.1?}, {in_time} in 20 to 30", it.endings, range(&it.minutes));
        println!("  {} commands, {:.3} waits, {} forced orders", it.commands, it.share_of_waits, it.forced_orders);
        println!(
            "  a hint at most {} times, {} plots, intrusiveness {:.2}",
            it.most_repeats, it.plots, it.intrusiveness
        );
        println!(
            "  shared lines {:.3?}, {too_alike} of {} pairs at 35%",
            range(&it.shared_lines),
            it.shared_lines.len()
        );
    }
}

#[test]
#[ignore = "prints the play of PLAYER on SEED"]
fn transcript() {
    for (_, player) in chosen_players() {
        println!("{}", player(setting("SEED", 1)).transcript());
    }
}
