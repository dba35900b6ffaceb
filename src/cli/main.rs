//! The `callboard` command: arguments and the terminal.

mod arguments;
mod check;
mod command_line;
mod console;
mod dis;
mod eval;
mod failure;
mod files;
mod input;
mod lab;
mod learn;
mod lsp;
mod new;
mod path;
mod play;
mod printer;
mod record;
mod replay;
mod report;
mod review;
mod run;
mod serve;
mod signals;
mod stories;
mod strings;
mod studio;
mod test;
mod tune;
mod voice;
mod walks;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use command_line::{Command, CommandLine};
use failure::Failure;
use tracing_subscriber::filter::LevelFilter;

fn main() -> ExitCode {
    let CommandLine { command, verbose } = CommandLine::parse();
    let level = [LevelFilter::OFF, LevelFilter::DEBUG, LevelFilter::TRACE][usize::from(verbose.min(2))];
    tracing_subscriber::fmt().with_max_level(level).with_writer(io::stderr).without_time().init();
    let outcome = match command {
        Command::Play(arguments) => play::play(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Serve(arguments) => serve::serve(&arguments),
        Command::Studio(arguments) => studio::studio(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Lsp(arguments) => lsp::lsp(&arguments),
        Command::Test(arguments) => test::test(&arguments),
        Command::Strings(arguments) => strings::strings(&arguments),
        Command::Eval(arguments) => eval::eval(&arguments),
        Command::Report(arguments) => report::report(&arguments),
        Command::Tune(arguments) => tune::tune(&arguments),
        Command::Learn(arguments) => learn::learn(&arguments),
        Command::Voice(arguments) => voice::voice(&arguments),
        Command::New(arguments) => new::new(&arguments),
        Command::Replay(arguments) => replay::replay(&arguments),
        Command::Review(arguments) => review::review(&arguments),
        Command::Path(arguments) => path::path(&arguments),
    };
    match outcome {
        Ok(()) | Err(Failure::ReaderLeft) if !record::is_any_lost() => ExitCode::SUCCESS,
        Ok(()) | Err(Failure::ReaderLeft | Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Because(message)) => {
            // There is nowhere left to report a failure to write this.
            let _ = writeln!(io::stderr(), "{}", console::printable(&message));
            ExitCode::FAILURE
        }
    }
}
