//! `callboard run`: one unattended playthrough.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use callboard::{Attendance, Event, EventKind, Transcript};

use crate::arguments::{DEFAULT_SEED, Run};
use crate::output::{self, Failure, printable};

pub fn run(arguments: &Run) -> Result<(), Failure> {
    let mut drama = output::start(&arguments.story, &arguments.setup)?.attended(Attendance::Nobody);
    let (mut transcript, mut out) = (Transcript::omniscient(&drama), BufWriter::new(io::stdout().lock()));
    let mut print = |event: &Event| match transcript.tell(event) {
        _ if arguments.json => writeln!(out, "{}", serde_json::to_string(event)?),
        Some(words) => writeln!(out, "{:>6}  {}", event.t, printable(&words).replace('\n', "\n        ")),
        None => Ok(()),
    };
    let mut written = Ok(());
    let seed = arguments.setup.seed.unwrap_or(DEFAULT_SEED);
    callboard_lab::play_through(&mut drama, arguments.player, seed, arguments.limit, |event| {
        written = print(event);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    print(&Event::new(drama.now(), EventKind::Summary(drama.summary()), Vec::new()))?;
    Ok(out.flush()?)
}
