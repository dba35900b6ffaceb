//! What a recording says happened.

use std::convert::Infallible;

use callboard_model::{Seconds, Ticks};

use super::Recording;
use crate::chronicle::{Chronicle, Happened, Line, LineKind};
use crate::story::Story;

/// A direction that comes this much sooner or later than it did is still the same one.
const LEEWAY: Seconds = Seconds(3.0);

#[doc(hidden)]
impl Recording {
    /// What happened as it was made. None if it holds only inputs, as those of Callboard 0.1 do.
    pub fn chronicle(&self) -> Option<Chronicle> {
        let mut chronicle = Chronicle::default();
        self.happened.iter().for_each(|line| chronicle.push(line.entry.clone()));
        // Time may have gone on passing with nothing to report.
        let last = self.happened.iter().rfind(|line| !matches!(line.entry.happened, Happened::Note(_)))?;
        let quiet = self.entries.last().map_or(0, |end| end.at.saturating_sub(last.at));
        chronicle.pass_to((last.entry.t.ticks() + Ticks(quiet as u32)).seconds());
        Some(chronicle)
    }

    /// The title of the story that it was made with. Those of Callboard 0.1 do not say.
    pub(super) fn title(&self) -> Option<&str> {
        self.happened.iter().find_map(|line| match &line.entry.happened {
            Happened::Story(sketch) => Some(sketch.title.as_str()),
            _ => None,
        })
    }

    /// What happens when its inputs are given to a story now.
    pub fn chronicle_of_replay(&self, story: &Story) -> Chronicle {
        let mut drama = self.drama(story);
        drama.keep_chronicle();
        // The history counts the steps that a rewind goes back through.
        drama.keep_history(0);
        let Ok(()) = self.play(&mut drama, |_| Ok::<_, Infallible>(()));
        drama.chronicle().cloned().unwrap_or_default()
    }

    /// The share of its commands and directions that go otherwise in a story now. A command does if it is answered
    /// otherwise, as by a refusal of one that was carried out. A direction does if only one of the two plays has it at about
    /// that time. None if it has neither, or does not say what happened.
    pub fn share_played_otherwise(&self, story: &Story) -> Option<f64> {
        let (then, now) = (self.chronicle()?, self.chronicle_of_replay(story));
        let mut replayed: Vec<_> = turns_in(&now).collect();
        let find_again = |(time, line): (Seconds, &Line)| {
            let is_in_time = |other: Seconds| line.kind == LineKind::Command || (other.0 - time.0).abs() <= LEEWAY.0;
            replayed.iter().position(|&(other, it)| it == line && is_in_time(other)).map(|at| replayed.remove(at))
        };
        let alike = turns_in(&then).filter_map(find_again).count();
        let all =
            turns_in(&then).count() + replayed.iter().filter(|(_, line)| line.kind == LineKind::Direction).count();
        (all > 0).then(|| (all - alike) as f64 / all as f64)
    }
}

/// The commands and the directions, with their times.
fn turns_in(chronicle: &Chronicle) -> impl Iterator<Item = (Seconds, &Line)> {
    chronicle.entries().iter().filter_map(|entry| match &entry.happened {
        Happened::Line(line @ Line { kind: LineKind::Command | LineKind::Direction, .. }) => Some((entry.t, line)),
        _ => None,
    })
}
