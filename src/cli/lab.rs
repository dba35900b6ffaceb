//! What `run`, `eval`, `report` and `tune` share: their arguments, the progress bar, and giving the results.

use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use callboard::{Seconds, Story};
use callboard_lab::{
    Conditions, DEFAULT_HINTS, Error, Gate, Habit, Measure, Performer, Player, Progress, Results, persona_names,
};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::console::printable;
use crate::failure::Failure;
use crate::stories;

/// How an unattended run is played.
#[derive(Debug, Args)]
pub struct Manner {
    /// The share of hints that a test player takes, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = DEFAULT_HINTS, value_parser = share)]
    pub hints: f64,
    /// Stop a run after this much story time, if the story has not ended
    #[arg(long = "for", value_name = "TIME", default_value = "45m")]
    pub limit: Seconds,
    /// Fail a run whose `exec:` program keeps it waiting this long
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = timeout)]
    pub timeout: Duration,
}

/// What many runs are played on.
#[derive(Debug, Args)]
pub struct Bench {
    /// A story's file or folder, or the name of a built-in one
    pub story: PathBuf,
    #[arg(long, value_name = "A,B", help = players_help("The players, each") + " [default: the first seven]")]
    players: Option<Names<Player>>,
    #[command(flatten)]
    manner: Manner,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// Bounds that an experiment must keep to.
#[derive(Debug, Args)]
#[command(next_help_heading = "Gates, on the pooled means of the last director listed that gives directions")]
pub struct Gates {
    /// Exit with status 1 if there are more violations a run than this
    #[arg(long, value_name = "N", value_parser = amount)]
    max_violations: Option<f64>,
    /// Likewise for intrusiveness
    #[arg(long, value_name = "N", value_parser = amount)]
    max_intrusiveness: Option<f64>,
    /// Likewise for sought plot points that never open
    #[arg(long, value_name = "N", value_parser = amount)]
    max_unreached: Option<f64>,
    /// Likewise for points to avoid that happen
    #[arg(long, value_name = "N", value_parser = amount)]
    max_unwanted: Option<f64>,
    /// Likewise for sought endings that are lost, other than for another
    #[arg(long, value_name = "N", value_parser = amount)]
    max_lost_endings: Option<f64>,
    /// Likewise for directions that give an urgent order
    #[arg(long, value_name = "N", value_parser = amount)]
    max_forced: Option<f64>,
    /// Likewise for players' commands that a direction cuts short
    #[arg(long, value_name = "N", value_parser = amount)]
    max_overridden: Option<f64>,
    /// Likewise for the share of runs in which a point to avoid happens or every sought ending is lost, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_wrecked: Option<f64>,
    /// Exit with status 1 if a smaller share of runs than this is completed, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_completion: Option<f64>,
}

/// Names with commas between, none of them twice.
#[derive(Clone, Debug)]
pub struct Names<T>(pub Vec<T>);

impl<T: FromStr<Err: Into<String>> + PartialEq> FromStr for Names<T> {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut items = Vec::new();
        for name in callboard_lab::split_list(list) {
            let item = name.parse().map_err(Into::into)?;
            if items.contains(&item) {
                return Err(format!("`{name}` is named twice"));
            }
            items.push(item);
        }
        Ok(Self(items))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::because(error)
    }
}

impl Bench {
    pub fn conditions(&self) -> Result<Conditions, Failure> {
        let (story, Manner { hints, limit, timeout }) = (stories::load(&self.story)?, &self.manner);
        let all = || Habit::ALL.iter().copied().map(Player::Test).collect();
        let players = self.players.clone().map_or_else(all, |names| names.0).into_iter();
        let players = players.map(|player| prepare(&player, &story).map(|performer| (player, performer)));
        let (players, jobs) = (players.collect::<Result<_, _>>()?, self.jobs.map(usize::from));
        Ok(Conditions { story, players, hints: *hints, limit: *limit, timeout: *timeout, jobs })
    }
}

impl Gates {
    /// Prints the results, and then fails if a gate or a run did.
    pub fn judge(&self, results: &Results, is_json: bool) -> Result<(), Failure> {
        let gates = [
            self.max_violations.map(|most| Gate::AtMost(Measure::Violations, most)),
            self.max_intrusiveness.map(|most| Gate::AtMost(Measure::Intrusiveness, most)),
            self.max_unreached.map(|most| Gate::AtMost(Measure::Unreached, most)),
            self.max_unwanted.map(|most| Gate::AtMost(Measure::Unwanted, most)),
            self.max_lost_endings.map(|most| Gate::AtMost(Measure::LostEndings, most)),
            self.max_forced.map(|most| Gate::AtMost(Measure::Forced, most)),
            self.max_overridden.map(|most| Gate::AtMost(Measure::Overridden, most)),
            self.max_wrecked.map(|most| Gate::AtMost(Measure::Wrecked, most)),
            self.min_completion.map(|least| Gate::AtLeast(Measure::Completion, least)),
        ];
        let written = writeln!(io::stdout(), "{}", if is_json { results.to_json() } else { results.to_text() });
        let gates: Vec<_> = gates.into_iter().flatten().collect();
        let caution = results.caution(&gates).map(|caution| printable(&caution));
        let written = written.and(caution.map_or(Ok(()), |caution| writeln!(io::stderr(), "warning: {caution}")));
        let objections = results.objections(&gates);
        // A reader that has left must not turn a failed gate into a pass.
        if objections.is_empty() { Ok(written?) } else { Err(Failure::because(objections.join("\nerror: "))) }
    }
}

pub fn prepare(player: &Player, story: &Story) -> Result<Performer, Failure> {
    let performer = player.prepare(story)?;
    if let Some(doubt) = performer.doubt() {
        writeln!(io::stderr(), "warning: {}, so it may play differently", printable(doubt))?;
    }
    Ok(performer)
}

/// Does some work under a progress bar, which shows only if standard error is a terminal.
pub fn with_progress<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} runs, {eta} to go");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let outcome = work(&|done, total| {
        let is_first = bar.length().is_none();
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        if is_first {
            // Runs that were kept from before say nothing of the pace.
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    outcome
}

pub fn players_help(what: &str) -> String {
    let habits: Vec<_> = Habit::ALL.iter().map(|habit| habit.name()).collect();
    let others = "newcomer, walk:FILE, typist:FILE, recording:FILE or exec:COMMAND";
    format!("{what} one of {}, {}, {others}", habits.join(", "), persona_names())
}

pub fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|amount| (0.0..=1e6).contains(amount)).ok_or("write a number from 0 to a million")
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a number from 0 to 1")
}

fn timeout(text: &str) -> Result<Duration, String> {
    let Seconds(seconds) = text.parse()?;
    let is_sensible = seconds > 0.0 && seconds <= 86_400.0;
    is_sensible
        .then(|| Duration::from_secs_f64(seconds))
        .ok_or("it must be more than nothing, and at most a day".into())
}
