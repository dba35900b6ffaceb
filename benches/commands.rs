//! The time that `Player::parse` takes, from text to a reply, at the start of two stories.

use std::hint::black_box;
use std::time::{Duration, Instant};

use callboard::{Drama, Mode, Player, Seconds, Status};

const ARENA: [(&str, Status); 18] = [
    ("shoot the baron with the BFG9000", Status::Ok),
    ("shoot the baron with the plasma gun", Status::Ok),
    ("kill the baron with the plasma gun", Status::Ok),
    ("shoot the imps with the chaingun", Status::Ok),
    ("shoot the imp with rocket launcher", Status::Ok),
    ("shoot the Cyberdemon with a chaingun", Status::Refused),
    ("open the door with the skull on it", Status::Ok),
    ("enter the door with the skull on it", Status::Ok),
    ("go back to the stairs", Status::Ok),
    ("run through the radioactive slime to the red door", Status::Ok),
    ("backup and wait for the door to close", Status::Ok),
    ("pick up the stimpack", Status::Ok),
    ("shoot first, ask questions later", Status::Refused),
    ("just battle away with rockets, chaingun, etc.", Status::Refused),
    ("shoot a barrel to get rid of most of the pink demons", Status::Refused),
    ("find a medikit", Status::Refused),
    ("watch your health level", Status::Refused),
    ("open the door", Status::Ambiguous),
];
const HAUNT: [(&str, Status); 7] = [
    ("s", Status::Ok),
    ("x mirror", Status::Ok),
    ("go kitchen", Status::Ok),
    ("take key", Status::Refused),
    ("exmine the mirorr", Status::Ok),
    ("frobnicate the bed", Status::Unclear),
    ("s. e. look, then go to the parlor and wait", Status::Ok),
];
const BATCHES: usize = 21;
const BATCH: u32 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tangle = format!("shoot imp{}", " by imp and door".repeat(60));
    let mut times = time_each("arena", &ARENA)?;
    times.extend(time_each("haunt-scene", &HAUNT)?);
    print("mean", times.iter().sum::<Duration>() / times.len() as u32);
    print("slowest", times.iter().copied().max().unwrap_or_default());
    time_each("arena", &[(&tangle, Status::Unclear)])?;
    Ok(())
}

fn time_each(story: &str, commands: &[(&str, Status)]) -> Result<Vec<Duration>, Box<dyn std::error::Error>> {
    let mut drama = Drama::new(&callboard::load(story)?, 1, Mode::None);
    drama.step(Seconds(1.0))?;
    let player = drama.player(None)?;
    let time = |&(text, status): &(&str, Status)| {
        assert_eq!(player.parse(text).status, status, "{text}");
        let time = median_time(&player, text);
        print(text, time);
        time
    };
    Ok(commands.iter().map(time).collect())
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
