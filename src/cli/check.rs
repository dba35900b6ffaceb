//! `callboard check`: every error and warning in a story or a world.

use std::io::{self, Write};

use callboard::{Check, Severity};

use crate::arguments;
use crate::output::{Failure, printable};

pub fn check(arguments: &arguments::Check) -> Result<(), Failure> {
    let check = callboard::check(&arguments.story_or_world);
    let report = if arguments.json {
        serde_json::to_string(&check).map_err(Failure::because)?
    } else {
        printable(&in_words(&check))
    };
    let written = writeln!(io::stdout(), "{report}");
    if check.ok { Ok(written?) } else { Err(Failure::Reported) }
}

fn in_words(check: &Check) -> String {
    let mut lines: Vec<_> = check.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
    if let Some(world) = &check.world {
        lines.push(format!(
            "World: {} by {} cells, {} walkable, {}.",
            world.width,
            world.height,
            world.walkable,
            counted(world.rooms, "room")
        ));
    }
    lines.extend(
        check.endings.iter().flatten().map(|ending| format!("Ending {}: reachable: {}.", ending.id, ending.reachable)),
    );
    let errors = check.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    lines.push(format!("{}, {}.", counted(errors, "error"), counted(check.diagnostics.len() - errors, "warning")));
    lines.join("\n")
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
