//! `callboard check`: every error and warning in a story or a world, and whether each ending can be reached.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use callboard::{CastReach, Check, Coverage, EndingReach, Reachable, Severity, Story};
use callboard_lab::{WitnessSearch, counted};
use clap::Args;
use indicatif::ProgressBar;

use crate::console::printable;
use crate::failure::Failure;
use crate::{record, stories, walks};

/// The most opening casts that are described under one ending. `--json` has them all.
const CASTS_SHOWN: usize = 8;
const UNKNOWN: &str = "Unknown: nothing rules it out, but no play was found that reaches it";

#[derive(Debug, Args)]
pub struct Arguments {
    /// A file or folder, or the name of a built-in story or world
    story_or_world: PathBuf,
    /// Write a recording to this folder for each ending that is reached, for `replay`
    #[arg(long, value_name = "DIR")]
    record_dir: Option<PathBuf>,
    /// Play every opening cast, and not only enough for each holder to play each secret role
    #[arg(long)]
    all_casts: bool,
    /// Search this many times as hard for each ending. With 0, nothing is played
    #[arg(long, value_name = "N", default_value_t = 1)]
    effort: u32,
    /// Check a translation too: its file, or a tag such as `fr`, which names fr.po in the story's folder
    #[arg(long, value_name = "FILE.po")]
    language: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn check(arguments: &Arguments) -> Result<(), Failure> {
    let mut check = match &arguments.language {
        Some(language) => callboard::check_translated(&arguments.story_or_world, language),
        None => callboard::check(&arguments.story_or_world),
    };
    let mut broken_walkthroughs = Vec::new();
    if let Some(endings) = &mut check.endings
        && let Ok(story) = callboard::load(&arguments.story_or_world)
    {
        let story_name = &stories::full_name(&arguments.story_or_world);
        if arguments.effort > 0 {
            broken_walkthroughs = prove_by_walkthroughs(&story, story_name, endings, arguments);
            for fault in &broken_walkthroughs {
                writeln!(io::stderr(), "warning: {}", printable(fault))?;
            }
        }
        let search = WitnessSearch { story_name, effort: arguments.effort, all_casts: arguments.all_casts };
        let bar = ProgressBar::no_length();
        search.run(&story, endings, |casts| {
            bar.set_length(casts as u64);
            bar.inc(1);
        });
        bar.finish_and_clear();
        if let Some(folder) = &arguments.record_dir {
            write_recordings(endings, folder)?;
        }
    }
    let report = if arguments.json {
        serde_json::to_string(&check).map_err(Failure::because)?
    } else {
        printable(&in_words(&check, broken_walkthroughs.len()))
    };
    let written = writeln!(io::stdout(), "{report}");
    if check.ok { Ok(written?) } else { Err(Failure::Reported) }
}

/// Gives what is wrong with each one that is broken. That is worth a warning, but is for `test` to fail on.
fn prove_by_walkthroughs(
    story: &Story,
    story_name: &str,
    endings: &mut [EndingReach],
    arguments: &Arguments,
) -> Vec<String> {
    let files = match walks::beside(&arguments.story_or_world) {
        Ok(files) => files,
        Err(error) => return vec![error.to_string()],
    };
    let mut faults = Vec::new();
    for file in files {
        match file.read(story).map(|walk| walk.prove(story, story_name, endings, arguments.all_casts)) {
            Ok(None) => {}
            Ok(Some(failed)) => faults.push(format!("{}:{}: {}", file.name(), failed.line, failed.message)),
            Err(error) => faults.push(error.to_string()),
        }
    }
    faults
}

/// Each is named after its ending and its cast's holders.
fn write_recordings(endings: &mut [EndingReach], folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder)
        .map_err(|error| Failure::because(format!("cannot record to `{}`: {error}", folder.display())))?;
    for EndingReach { id, casts, .. } in endings {
        for CastReach { cast, witness, .. } in casts {
            let Some(witness) = witness else { continue };
            let parts: Vec<_> = std::iter::once(&*id).chain(cast.values()).map(String::as_str).collect();
            let path = folder.join(format!("{}.jsonl", parts.join("-")));
            record::write_whole(&path, &witness.recording)?;
            witness.file = Some(path.display().to_string());
        }
    }
    Ok(())
}

fn in_words(check: &Check, broken_walkthroughs: usize) -> String {
    let mut lines: Vec<_> = check.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
    if let Some(world) = &check.world {
        let (size, rooms) = (format!("{} by {}", world.width, world.height), counted(world.rooms, "room"));
        lines.push(format!("World: {size} cells, {} walkable, {rooms}.", world.walkable));
    }
    if let Some(Coverage { language, strings, missing, .. }) = &check.translation {
        lines.push(format!("Translation `{language}`: {} of {strings} strings, {missing} missing.", strings - missing));
    }
    let endings = check.endings.as_deref().unwrap_or_default();
    lines.extend(check.endings.as_ref().filter(|all| all.is_empty()).map(|_| "The story has no ending.".to_owned()));
    lines.extend(casts_searched(endings));
    lines.extend(endings.iter().flat_map(reach));
    let errors = check.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = check.diagnostics.len() - errors + broken_walkthroughs;
    lines.push(format!("{}, {}.", counted(errors, "error"), counted(warnings, "warning")));
    if errors == 0 && !check.ok {
        lines.push("The check fails, since the story cannot always end as the director seeks.".into());
    }
    lines.join("\n")
}

fn casts_searched(endings: &[EndingReach]) -> Option<String> {
    let count = Some(endings.first()?.casts.len()).filter(|&count| count > 1)?;
    let is_passed_over = |with: &CastReach| with.reachable == Reachable::Unknown && !with.searched;
    let left = (0..count).filter(|&cast| endings.iter().any(|ending| is_passed_over(&ending.casts[cast]))).count();
    Some(match left {
        _ if left == 0 || left == count => format!("Opening casts: {count}."),
        _ => format!("Opening casts: {count}, of which {} were played. --all-casts plays the rest.", count - left),
    })
}

/// The answer for an ending, and then for the casts that have another.
fn reach(ending: &EndingReach) -> Vec<String> {
    let having = |answer| ending.casts.iter().filter(move |with| with.reachable == answer);
    let answer = match (having(Reachable::Yes).next(), &ending.reason) {
        (Some(_), _) if ending.casts.len() > 1 => {
            let (reached, played) = (having(Reachable::Yes).count(), ending.casts.iter().filter(|with| with.searched));
            let helped = having(Reachable::Yes).flat_map(|with| &with.witness).filter(|it| it.was_directed).count();
            let helped = if helped > 0 { format!(", and the director's help in {helped}") } else { String::new() };
            format!("Yes, with {reached} of the {} played{helped}", counted(played.count(), "cast"))
        }
        (Some(only), _) => verdict(only),
        (None, Some(reason)) => format!("No, since {reason}"),
        (None, None) if ending.casts.iter().any(|with| with.searched) => UNKNOWN.into(),
        (None, None) => "Unknown: nothing rules it out, and no play was looked for".into(),
    };
    let was_missed = |with: &&CastReach| with.searched && ending.reachable == Reachable::Yes;
    let lost = having(Reachable::No).filter(|_| ending.reachable != Reachable::No);
    let exceptions: Vec<_> = lost.chain(having(Reachable::Unknown).filter(was_missed)).collect();
    let shown =
        exceptions.iter().take(CASTS_SHOWN).map(|with| format!("  With {}: {}.", cast(&with.cast), verdict(with)));
    let rest = (exceptions.len() > CASTS_SHOWN).then(|| format!("  And {} more.", exceptions.len() - CASTS_SHOWN));
    std::iter::once(format!("Can `{}` be reached? {answer}.", ending.id)).chain(shown).chain(rest).collect()
}

fn verdict(with: &CastReach) -> String {
    match (&with.witness, &with.reason) {
        (Some(witness), _) => {
            let (minutes, seconds) = (witness.seconds.0 as u64 / 60, witness.seconds.0 as u64 % 60);
            let file = witness.file.as_ref().map(|file| format!(" ({file})")).unwrap_or_default();
            let walk = witness.walk.as_ref().map(|walk| format!(" that follows {walk}")).unwrap_or_default();
            let helped = if witness.was_directed { ", with the director's help" } else { "" };
            format!("Yes, by a play of {minutes}m{seconds:02}s{walk}{helped}{file}")
        }
        (None, Some(reason)) => format!("No, since {reason}"),
        (None, None) => UNKNOWN.into(),
    }
}

fn cast(holders: &BTreeMap<String, String>) -> String {
    holders.iter().map(|(role, holder)| format!("{holder} as {role}")).collect::<Vec<_>>().join(", ")
}
