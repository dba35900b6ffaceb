//! Reading a recording, and playing it back.

use callboard_model::{Event, EventKind, Mode, Seconds, Ticks};

use super::{Entry, FORMAT, Heading, Input};
use crate::{Drama, Error, Story};

/// A recording that has been read.
#[derive(Clone, Debug)]
pub struct Recording {
    heading: Heading,
    director: Mode,
    entries: Vec<Entry>,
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
        Ok(Self { director: heading.director.parse().map_err(Error::Recording)?, heading, entries })
    }
}

impl Recording {
    /// How to find the story that it was made with.
    pub fn story(&self) -> &str {
        &self.heading.story
    }

    /// Why it might not play back as it was made, with this story.
    pub fn doubts(&self, story: &Story) -> Option<String> {
        if self.heading.version != env!("CARGO_PKG_VERSION") {
            return Some(format!("this recording was made with Callboard {}", self.heading.version));
        }
        (self.heading.fingerprint != story.0.fingerprint)
            .then(|| "the story has changed since this recording was made".into())
    }

    /// The drama that it starts with.
    pub fn drama(&self, story: &Story) -> Drama {
        Drama::new(story, self.heading.seed, self.director).attended(self.heading.attendance)
    }

    /// The players' commands, in order of story time, without those that a load or a reset took back.
    ///
    /// # Errors
    /// If it has a player or a save that does not suit the story.
    #[doc(hidden)]
    pub fn moves(&self, story: &Story) -> Result<Vec<RecordedCommand>, Error> {
        let (mut drama, mut moves, mut rewound_at) = (self.drama(story), Vec::<RecordedCommand>::new(), 0);
        for Entry { at, input } in &self.entries {
            match input {
                Input::Command { who, .. } | Input::Act { who, .. } => {
                    drama.player(Some(who))?;
                    let time = drama.stage.scene().state.now + Ticks(at.saturating_sub(rewound_at) as u32);
                    let time = moves.last().map_or(time, |last| time.max(last.time));
                    moves.push(RecordedCommand { time, input: input.clone() });
                }
                Input::Load { .. } | Input::Reset { .. } => {
                    drama.apply(input)?;
                    moves.retain(|made| made.time < drama.stage.scene().state.now);
                    rewound_at = *at;
                }
                _ => {}
            }
        }
        Ok(moves)
    }

    /// Plays it into [that drama](Self::drama), and shows `watch` each event. An input that the story no longer
    /// takes gives a `fault` event.
    ///
    /// # Errors
    /// The first that `watch` gives.
    pub fn play<E>(&self, drama: &mut Drama, mut watch: impl FnMut(&Event) -> Result<(), E>) -> Result<(), E> {
        let mut ticks = 0;
        for entry in &self.entries {
            while ticks < entry.at && !drama.has_ended() {
                drama.tick();
                ticks += 1;
                drama.stage.take_events().iter().try_for_each(&mut watch)?;
            }
            ticks = ticks.max(entry.at);
            drama.stage.take_events().iter().try_for_each(&mut watch)?;
            if let Err(error) = drama.apply(&entry.input) {
                watch(&Event::new(drama.now(), EventKind::Fault { message: error.to_string() }, Vec::new()))?;
            }
        }
        Ok(())
    }
}

/// A recorded command, which can be given again in another drama of the same story.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct RecordedCommand {
    time: Ticks,
    input: Input,
}

impl RecordedCommand {
    pub fn time(&self) -> Seconds {
        self.time.seconds()
    }

    /// A command that makes no sense in this drama is refused, as a player's is, which is no error.
    pub fn make(&self, drama: &mut Drama) -> Result<(), Error> {
        drama.apply(&self.input)
    }
}

impl Drama {
    fn apply(&mut self, input: &Input) -> Result<(), Error> {
        match input {
            Input::Command { who, hypotheses } => {
                self.player(Some(who)).map(|mut player| player.command_best(hypotheses)).map(|_| ())
            }
            Input::Act { who, act } => self.player(Some(who)).map(|mut player| player.act(act)).map(|_| ()),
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
            Input::Reset { seed, director } => {
                director.parse().map(|mode| self.reset(*seed, mode)).map_err(Error::Recording)
            }
            Input::Load { save } => self.load(save).map(|_| ()),
            Input::End => Ok(()),
        }
    }
}
