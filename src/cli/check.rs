//! `callboard check`: every error and warning in a story or a world.

use std::io::{self, Write};

use callboard::{Check, Ending, Severity, Witness};

use crate::arguments;
use crate::output::{Failure, printable};

pub fn check(arguments: &arguments::Check) -> Result<(), Failure> {
    let mut check = callboard::check(&arguments.story_or_world);
    if let Some(story) = check.endings.as_ref().and_then(|_| callboard::load(&arguments.story_or_world).ok()) {
        callboard_lab::find_witnesses(&story, &mut check);
    }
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
    lines.extend(check.endings.iter().flatten().map(reach));
    let errors = check.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    lines.push(format!("{}, {}.", counted(errors, "error"), counted(check.diagnostics.len() - errors, "warning")));
    lines.join("\n")
}

fn reach(ending: &Ending) -> String {
    let verdict = match (&ending.witness, &ending.reason) {
        (Some(Witness { seed, player, director, .. }), _) => {
            format!("Yes, by `run` with --seed {seed} --player {player} --director {director}")
        }
        (None, Some(reason)) => format!("No, since {reason}"),
        (None, None) => "Unknown: nothing rules it out, but no test player has reached it".to_owned(),
    };
    format!("Can `{}` be reached? {}.", ending.id, verdict)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
