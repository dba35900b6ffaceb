//! Having a speech program render lines. No shell is used, and a story's words reach it only on standard input.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

use callboard::Story;
use callboard_lab::counted;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::folder::{Rendered, VoicesFolder, seconds_of};
use super::script::{Script, check_character};
use crate::console::printable;
use crate::failure::Failure;

const VOICE: &str = "{voice}";
const FILE: &str = "{file}";

/// A command, and the voices that it is to use.
pub struct SpeechProgram {
    /// The program and its arguments.
    command: Vec<String>,
    /// By character.
    voices: BTreeMap<String, String>,
    voice_of_the_rest: Option<String>,
}

/// One file to make.
struct Rendering<'a> {
    /// With its voice filled in.
    command: Vec<String>,
    text: &'a str,
}

impl SpeechProgram {
    pub fn new(command: &str, voices: &[String], story: &Story) -> Result<Self, Failure> {
        let words = shlex::split(command).ok_or_else(|| Failure::because("`--with` has a quote that is not closed"))?;
        let has = |placeholder: &str| words.iter().skip(1).any(|word| word.contains(placeholder));
        if !has(FILE) {
            return Err(Failure::because(format!(
                "`--with` needs {FILE}, where the program is told what file to write"
            )));
        }
        if has(VOICE) == voices.is_empty() {
            return Err(Failure::because(format!("give both `--voice` and a {VOICE} in `--with`, or neither")));
        }
        let mut program = Self { command: words, voices: BTreeMap::new(), voice_of_the_rest: None };
        for voice in voices {
            let earlier = match voice.split_once('=') {
                Some((who, voice)) => {
                    check_character(story, who)?;
                    program.voices.insert(who.to_owned(), voice.to_owned())
                }
                None => program.voice_of_the_rest.replace(voice.clone()),
            };
            if let Some(earlier) = earlier {
                return Err(Failure::because(format!("`--voice {voice}` is for whoever already has `{earlier}`")));
            }
        }
        Ok(program)
    }

    /// None if the command needs a voice, and this character has not been given one.
    fn command_for(&self, who: &str) -> Option<Vec<String>> {
        let voice = self.voices.get(who).or(self.voice_of_the_rest.as_ref());
        let filled =
            |word: &String| if word.contains(VOICE) { Some(word.replace(VOICE, voice?)) } else { Some(word.clone()) };
        self.command.iter().map(filled).collect()
    }

    /// Renders the lines that no actor has recorded and no earlier run has made, and notes each one's file.
    pub fn render(
        &self,
        script: &Script,
        folder: &VoicesFolder,
        jobs: u16,
        rendered: &mut Rendered,
    ) -> Result<(), Failure> {
        let (mut wanted, mut unvoiced, mut to_make) = (Rendered::new(), Vec::new(), BTreeMap::new());
        for line in script.lines.iter().filter(|line| folder.recording_of(line, script).is_none()) {
            let Some(command) = self.command_for(&line.who) else {
                unvoiced.push(line.who.as_str());
                continue;
            };
            let asset = folder.name_for_rendering(&command, &line.text);
            if !folder.path_of(&asset).is_file() {
                to_make.insert(folder.path_of(&asset), Rendering { command, text: &line.text });
            }
            wanted.insert((line.who.clone(), line.text.clone()), asset);
        }
        unvoiced.dedup();
        if !unvoiced.is_empty() {
            writeln!(io::stderr(), "warning: no `--voice` was given for {}", printable(&unvoiced.join(", ")))?;
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} lines, {eta} to go");
        let bar = ProgressBar::new(to_make.len() as u64).with_style(style.map_err(Failure::because)?);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build().map_err(Failure::because)?;
        bar.tick();
        let outcome = pool.install(|| to_make.par_iter().try_for_each(|(path, it)| it.make(path).map(|()| bar.inc(1))));
        bar.finish_and_clear();
        rendered.extend(wanted.into_iter().filter(|(_, asset)| folder.path_of(asset).is_file()));
        outcome?;
        Ok(writeln!(io::stdout(), "Rendered {}.", counted(to_make.len(), "line"))?)
    }
}

impl Rendering<'_> {
    /// The file gets its name only once it is whole, so one that is there can be trusted.
    fn make(&self, path: &Path) -> Result<(), Failure> {
        // A path that began with a hyphen would be taken for an option.
        let draft = std::path::absolute(path.with_extension("part.wav"))?;
        draft.parent().map_or(Ok(()), fs::create_dir_all)?;
        let made = self.write_to(&draft).and_then(|()| fs::rename(&draft, path).map_err(|error| error.to_string()));
        made.map_err(|why| {
            let _ = fs::remove_file(&draft);
            Failure::because(format!("`{}` could not say \"{}\": {why}", self.command[0], self.text))
        })
    }

    fn write_to(&self, file: &Path) -> Result<(), String> {
        let Output { status, stderr, .. } = self.run(file).map_err(|error| format!("it cannot be run: {error}"))?;
        if !status.success() {
            return Err(format!("it ended with {status}\n{}", String::from_utf8_lossy(&stderr)).trim_end().to_owned());
        }
        seconds_of(file).map(drop).map_err(|why| format!("it wrote no sound to {FILE}: {why}"))
    }

    fn run(&self, file: &Path) -> io::Result<Output> {
        let arguments = self.command[1..].iter().map(|word| word.replace(FILE, &file.to_string_lossy()));
        let mut command = Command::new(&self.command[0]);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let input = child.stdin.take();
        thread::scope(|scope| {
            // A program that stops before it has read the words is judged by what it leaves.
            scope.spawn(move || input.map(|mut input| writeln!(input, "{}", self.text)));
            child.wait_with_output()
        })
    }
}
