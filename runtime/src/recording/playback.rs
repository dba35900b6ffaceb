//! Reading a recording, and playing it back.

use callboard_model::{Event, events};

use super::{Entry, FORMAT, Heading, Input};
use crate::{Drama, Error, Story};

/// A recording that has been read.
#[derive(Clone, Debug)]
pub struct Recording {
    heading: Heading,
    pub(super) entries: Vec<Entry>,
}

impl std::str::FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        /// The longest that a recording may run, in ticks: a hundred days.
        const LONGEST: u64 = 86_400_000;
        let refuse = |why: &str| Error::Recording(why.to_owned());
        let mut lines =
            text.trim_start_matches('\u{feff}').lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let first: serde_json::Value =
            lines.next().and_then(|(_, line)| serde_json::from_str(line).ok()).unwrap_or_default();
        if first["callboard_recording"].as_u64().ok_or_else(|| refuse("this is not a Callboard recording"))? > FORMAT {
            return Err(refuse("this recording is from a newer version of Callboard"));
        }
        let heading: Heading =
            serde_json::from_value(first).map_err(|_| refuse("line 1 of this recording is damaged"))?;
        let entry = |(index, line): (usize, &str)| {
            let entry = serde_json::from_str(line).ok().filter(|entry: &Entry| entry.at <= LONGEST);
            entry.ok_or_else(|| refuse(&format!("line {} of this recording is damaged", index + 1)))
        };
        let entries: Vec<_> = lines.map(entry).collect::<Result<_, _>>()?;
        if !matches!(entries.last(), Some(Entry { input: Input::End, .. })) {
            return Err(refuse("this recording is cut short"));
        }
        Ok(Self { heading, entries })
    }
}

impl Recording {
    /// How to find the story that it was made with.
    pub fn story_name(&self) -> &str {
        &self.heading.story
    }

    /// Why it might not play back as it was made, with this story.
    pub fn doubts(&self, story: &Story) -> Option<String> {
        if self.heading.version != env!("CARGO_PKG_VERSION") {
            return Some(format!("this recording was made with Callboard {}", self.heading.version));
        }
        (self.heading.fingerprint != story.fingerprint())
            .then(|| "the story has changed since this recording was made".into())
    }

    /// The drama that it starts with.
    pub fn drama(&self, story: &Story) -> Drama {
        Drama::new(story, self.heading.seed, self.heading.director).attended(self.heading.attendance)
    }

    /// Plays it into [that drama](Self::drama), and shows `watch` each event. An input that the story no longer
    /// takes gives a `fault` event.
    ///
    /// # Errors
    /// The first that `watch` gives.
    pub fn play<E>(&self, drama: &mut Drama, mut watch: impl FnMut(&Event) -> Result<(), E>) -> Result<(), E> {
        let (mut ticks, mut unseen) = (0, drama.stage.take_events());
        for entry in &self.entries {
            while ticks < entry.at && !drama.has_ended() {
                drama.tick();
                ticks += 1;
                unseen.drain(..).chain(drama.stage.take_events()).try_for_each(|event| watch(&event))?;
            }
            ticks = ticks.max(entry.at);
            if let Input::Reset { dropped, .. } | Input::Load { dropped, .. } = entry.input {
                unseen.truncate(unseen.len().saturating_sub(dropped));
            }
            let fault = drama.apply(&entry.input).err().map(|error| events::Fault { message: error.to_string() });
            unseen.extend(drama.stage.take_events());
            unseen.extend(fault.map(|fault| Event::new(drama.now(), fault, Vec::new())));
        }
        unseen.iter().try_for_each(watch)
    }
}

impl Drama {
    pub(super) fn apply(&mut self, input: &Input) -> Result<(), Error> {
        match input {
            Input::Command { who, hypotheses } => {
                self.player(Some(who)).map(|mut player| drop(player.command_best(hypotheses)))
            }
            Input::Act { who, act } => self.player(Some(who)).map(|mut player| drop(player.act(act))),
            Input::Set { name, value } => self.set(name, value.clone()),
            Input::SetProperty { of, name, value } => self.set_property(of, name, value.clone()),
            Input::Signal { name } => self.signal(name),
            Input::Own { id, owned } => self.own(id, *owned),
            Input::Finish { request, ok } => self.finish(*request, *ok),
            Input::Sight { who, what } => self.sight(who, what),
            Input::Learn { who, fact, source } => self.learn(who, fact, source.as_deref()),
            Input::Give { id, point, helps } => self.give(id, point, helps.as_deref()),
            Input::Control { id } => self.control(id),
            Input::Direct { who, order, urgent } => self.direct(who, order, *urgent),
            Input::Track { id, place, z, facing } => self.track(id, *place, *z, *facing),
            Input::Reset { seed, director, attendance, .. } => {
                self.restart(*seed, *director, *attendance);
                Ok(())
            }
            Input::Load { save, .. } => self.load(save).map(drop),
            Input::End => Ok(()),
        }
    }
}
