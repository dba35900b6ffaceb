//! Play for a story with no player: the person at the keyboard is its operator.

use callboard_runtime::narration::{Paragraph, Phrase, Tone};
use callboard_runtime::{Control, Drama, Error, Input, Seconds, Story, Transcript};

use crate::answers::{aside, explanation};
use crate::own_commands::OwnCommand;
use crate::typed_line::{first_word, waiting_time};

/// How long passes after a control, and on `wait`.
const TURN: Seconds = Seconds(8.0);
/// A group with more controls than this is listed only when asked for.
const LONG_GROUP: usize = 12;

/// A drama as its operator runs it, by typing the names of its controls.
#[derive(Debug)]
pub struct OperatorSession {
    /// A control with `confirm` must be typed twice running. This is for a person: a script cannot see the question.
    pub asks_to_confirm: bool,
    /// The id of the control that the last line asked for, if it was not pressed for want of that.
    unconfirmed: Option<String>,
    drama: Drama,
    controls: Vec<Control>,
    transcript: Transcript,
    news: Vec<Paragraph>,
}

impl OperatorSession {
    /// Plays the opening.
    ///
    /// # Errors
    /// Only if the drama refuses a step, which nothing here makes it do.
    pub fn new(drama: Drama) -> Result<Self, Error> {
        let news = vec![aside(drama.story().word(Phrase::OperatorWelcome))];
        let mut session = Self {
            asks_to_confirm: false,
            unconfirmed: None,
            controls: drama.story().controls(),
            transcript: Transcript::for_operator(&drama),
            drama,
            news,
        };
        session.pass(Seconds(0.0))?;
        Ok(session)
    }

    pub fn story(&self) -> &Story {
        self.drama.story()
    }

    pub fn has_ended(&self) -> bool {
        self.drama.has_ended()
    }

    /// What there is to read since the last call.
    pub fn take_news(&mut self) -> Vec<Paragraph> {
        std::mem::take(&mut self.news)
    }

    /// Does what a typed line asks.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn enter(&mut self, typed: &str) -> Result<(), Error> {
        let unconfirmed = self.unconfirmed.take();
        let (word, rest) = first_word(typed);
        let (story, controls) = (self.drama.story(), &self.controls);
        let exact = controls.iter().find(|control| names(control).any(|name| name == simplified(typed)));
        let answer = match (exact, OwnCommand::called(story, &word)) {
            (Some(control), _) => return self.press(&control.clone(), unconfirmed.as_deref()),
            (_, command) if rest.is_empty() && (word.is_empty() || command == Some(OwnCommand::Wait)) => {
                return self.pass(TURN);
            }
            (_, Some(OwnCommand::Wait)) => match waiting_time(story, rest) {
                Ok(time) => return self.pass(time),
                Err(why) => vec![aside(why)],
            },
            (_, Some(OwnCommand::Help)) => help(story, controls, rest),
            (_, Some(OwnCommand::Why)) => vec![aside(explanation(&self.drama, rest))],
            _ => match search(controls, typed)[..] {
                [] => match &search_further(controls, typed)[..] {
                    [] => vec![aside(story.word(Phrase::UnknownControl))],
                    found => [vec![aside(story.word(Phrase::WhichControl))], list(story, found)].concat(),
                },
                // A long list is there to be searched. Any other control must be named in full, since it may be drastic.
                [only] if controls.iter().filter(|other| other.group == only.group).count() > LONG_GROUP => {
                    return self.press(&only.clone(), unconfirmed.as_deref());
                }
                ref several => [vec![aside(story.word(Phrase::WhichControl))], list(story, several)].concat(),
            },
        };
        self.news.extend(answer);
        Ok(())
    }

    fn press(&mut self, control: &Control, unconfirmed: Option<&str>) -> Result<(), Error> {
        if control.confirm && self.asks_to_confirm && unconfirmed != Some(&control.id) {
            self.unconfirmed = Some(control.id.clone());
            self.news.push(aside(self.story().word(Phrase::ConfirmControl { control: &control.label })));
            return Ok(());
        }
        let outcome = self.drama.apply(Input::Control { id: control.id.clone() })?;
        self.news.push(aside(if outcome.has_effect() {
            format!("[{}]", control.label)
        } else {
            self.story().word(Phrase::ControlUnchanged { control: &control.label })
        }));
        self.pass(TURN)
    }

    fn pass(&mut self, time: Seconds) -> Result<(), Error> {
        for event in self.drama.step(time)? {
            let words = self.transcript.tell(&event);
            self.news.extend(words.map(|words| Paragraph::new(Tone::Narration, format!("{:>5}  {words}", event.t))));
        }
        Ok(())
    }
}

/// In lower case, as words with single spaces.
fn simplified(text: &str) -> String {
    let plain = text.to_lowercase().replace(['\'', '\u{2019}'], "");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn names(control: &Control) -> impl Iterator<Item = String> {
    [&control.id, &control.label]
        .into_iter()
        .chain(&control.key)
        .map(|name| simplified(name))
        .filter(|name| !name.is_empty())
}

/// The controls whose names or group hold every one of the words.
fn search<'c>(controls: &'c [Control], words: &str) -> Vec<&'c Control> {
    controls.iter().filter(|control| holds_all(names(control).chain([simplified(&control.group)]), words)).collect()
}

/// The same, counting each control's other words too.
fn search_further<'c>(controls: &'c [Control], words: &str) -> Vec<&'c Control> {
    let others = |control: &'c Control| control.words.iter().chain([&control.group]).map(|text| simplified(text));
    controls.iter().filter(|control| holds_all(names(control).chain(others(control)), words)).collect()
}

fn holds_all(texts: impl Iterator<Item = String>, words: &str) -> bool {
    let (text, words) = (texts.collect::<Vec<_>>().join(" "), simplified(words));
    !words.is_empty() && words.split(' ').all(|word| text.split(' ').any(|known| known == word))
}

/// An id is in the story's own language, so a translation lists only keys and labels, which can be typed as well.
fn list(story: &Story, controls: &[&Control]) -> Vec<Paragraph> {
    let entry = |control: &&Control| {
        let key = control.key.as_ref().map(|key| format!(" ({key})")).unwrap_or_default();
        let id = if story.language().is_some() { "" } else { &control.id };
        (format!("{id}{key}").trim_start().to_owned(), control.label.clone())
    };
    Paragraph::entries(&controls.iter().map(entry).collect::<Vec<_>>())
}

fn help(story: &Story, controls: &[Control], topic: &str) -> Vec<Paragraph> {
    if !topic.is_empty() {
        let found = Some(search(controls, topic)).filter(|found| !found.is_empty());
        let found = found.unwrap_or_else(|| search_further(controls, topic));
        return if found.is_empty() { vec![aside(story.word(Phrase::NoControlFound))] } else { list(story, &found) };
    }
    let mut help = Vec::new();
    for group in controls.chunk_by(|one, other| one.group == other.group) {
        help.push(aside(&group[0].group));
        if group.len() > LONG_GROUP {
            let summary = Phrase::LongGroup { count: group.len(), group: &group[0].group.to_lowercase() };
            help.push(Paragraph::new(Tone::Entry, story.word(summary)));
        } else {
            help.extend(list(story, &group.iter().collect::<Vec<_>>()));
        }
    }
    help.push(aside(story.word(Phrase::OtherCommands)));
    let others = [
        (OwnCommand::Wait, Phrase::OperatorHelpWait),
        (OwnCommand::Why, Phrase::OperatorHelpWhy),
        (OwnCommand::Quit, Phrase::OperatorHelpQuit),
    ];
    help.extend(Paragraph::entries(&others.map(|(command, help)| (command.usage(story), story.word(help)))));
    help
}
