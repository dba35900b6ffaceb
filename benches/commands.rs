//! The time that `Player::parse` takes, from text to a reply, at the start of a story.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use callboard::{Drama, Mode, Player, Seconds};

/// On each line: a story, the status expected, and a command. Those after the blank line are the worst that can be
/// typed, and are left out of the summary.
const COMMANDS: &str = include_str!("commands.tsv");
const BATCHES: usize = 21;
const BATCH: u32 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = COMMANDS.lines();
    let usual = lines.by_ref().take_while(|line| !line.is_empty());
    let times = usual.map(time).collect::<Result<Vec<_>, _>>()?;
    print("mean", times.iter().sum::<Duration>() / times.len() as u32);
    print("slowest", times.iter().copied().max().unwrap_or_default());
    lines.try_for_each(|line| time(line).map(drop))
}

fn time(line: &str) -> Result<Duration, Box<dyn Error>> {
    let [story, status, text] = line.split('\t').collect::<Vec<_>>()[..] else {
        return Err(format!("`{line}` does not have three columns").into());
    };
    let mut drama = Drama::new(&callboard::load(story)?, 1, Mode::None);
    drama.step(Seconds(1.0))?;
    let player = drama.player(None)?;
    assert_eq!(format!("{:?}", player.parse(text).status), status, "{text}");
    let time = median_time(&player, text);
    print(text, time);
    Ok(time)
}

#[expect(clippy::disallowed_methods, reason = "a benchmark measures wall time")]
fn median_time(player: &Player<'_>, text: &str) -> Duration {
    let mut times = [(); BATCHES].map(|()| {
        let start = Instant::now();
        for _ in 0..BATCH {
            black_box(player.parse(black_box(text)));
        }
        start.elapsed() / BATCH
    });
    times.sort();
    times[BATCHES / 2]
}

fn print(label: &str, time: Duration) {
    println!("{:8.1} \u{b5}s  {label:.60}", time.as_secs_f64() * 1e6);
}
