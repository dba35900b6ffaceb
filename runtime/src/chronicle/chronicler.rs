//! Writing a chronicle as a drama is played.

use std::collections::BTreeMap;
use std::{fmt, io};

use callboard_engine::Scene;
use callboard_model::{CharacterId, Seconds, Table, Ticks};
use callboard_narration::EventTeller;

use super::entry::{ChronicleEntry, Happened, Marked, Note, PointNews, Spot};
use super::{Chronicle, lines, marks, sketch};
use crate::input::{Input, Outcome};
use crate::recording::Recorder;
use crate::simulation::Simulation;
use crate::story::Story;

/// People's places are noted once in this many ticks, if they have moved this many metres.
const TRACK_TICKS: u32 = 5;
const TRACK_METRES: f64 = 0.25;

/// What has just been done to a drama.
///
/// `known` is how many events were already waiting to be reported before it. Those have been chronicled.
pub enum Occasion<'a> {
    /// The chronicle starts here.
    Start,
    /// The chronicle takes over from one of the story as it was before an edit.
    Edit {
        earlier: &'a Chronicle,
        is_new_play: bool,
    },
    Tick {
        known: usize,
    },
    Input {
        input: &'a Input,
        outcome: &'a Outcome,
        known: usize,
    },
    /// A load or a reset.
    Jump,
    /// Play is to go on from an earlier step of its history.
    Rewind,
    /// A rewind of which only the time is known, and not the step, as in a recording that has no chronicle.
    RewindByLoad,
    Note(Note),
}

/// How a drama sees its [`Chronicler`]. Through this, a program that never makes one is linked without its code.
pub trait Observer: Send + fmt::Debug {
    /// `step` is how many ticks and inputs have led to the present.
    ///
    /// # Errors
    /// If the recorder cannot write.
    fn observe(
        &mut self,
        simulation: &Simulation,
        step: u64,
        occasion: Occasion<'_>,
        recorder: Option<&mut Recorder>,
    ) -> io::Result<()>;

    /// The chronicle so far, if it is kept in memory.
    fn kept(&self) -> Option<&Chronicle>;
}

#[derive(Debug)]
pub struct Chronicler {
    kept: Option<Chronicle>,
    teller: EventTeller,
    /// How far play had got when it was last observed.
    latest: Seconds,
    /// What has been written of each character's place and of the mark sheet, so that only changes need be.
    spots: Option<Table<CharacterId, Option<Spot>>>,
    sheet: Vec<Marked>,
    /// The sheet has been written as it stood at the ending, and nothing that is done afterwards counts.
    is_sheet_final: bool,
}

impl Chronicler {
    /// If it is not to keep the chronicle in memory, it only writes to the recorder.
    pub fn new(story: &Story, is_kept: bool) -> Self {
        Self {
            kept: is_kept.then(Chronicle::default),
            teller: EventTeller::omniscient(story.0.clone()),
            latest: Seconds(0.0),
            spots: None,
            sheet: Vec::new(),
            is_sheet_final: false,
        }
    }

    fn news_of(&mut self, simulation: &Simulation, occasion: &Occasion<'_>) -> Vec<Happened> {
        let Simulation { story, stage, .. } = simulation;
        let scene = stage.scene();
        let described = || Happened::Story(sketch::of(&story.0).into());
        let began = Happened::Began { seed: scene.state.seed, director: stage.mode(), left_at: self.latest };
        let (mut news, events) = match *occasion {
            Occasion::Note(ref note) => return vec![Happened::Note(note.clone())],
            Occasion::Rewind | Occasion::RewindByLoad => {
                // The state may already have had the input that gave up the future, which is observed next.
                self.forget_what_was_written();
                return vec![Happened::Rewound { from: self.latest }];
            }
            Occasion::Start | Occasion::Edit { is_new_play: true, .. } => (vec![began, described()], stage.events()),
            Occasion::Jump => (vec![began], stage.events()),
            Occasion::Edit { .. } => (vec![described()], &[][..]),
            Occasion::Tick { known } => (Vec::new(), &stage.events()[known..]),
            Occasion::Input { outcome: Outcome::Unchanged { .. }, known, .. } => (Vec::new(), &stage.events()[known..]),
            Occasion::Input { input, outcome, known } => {
                let line = lines::of_command(input, outcome).or_else(|| lines::of_input(story, input));
                (line.map(Happened::Line).into_iter().collect(), &stage.events()[known..])
            }
        };
        if matches!(occasion, Occasion::Jump) {
            self.forget_what_was_written();
        }
        if matches!(occasion, Occasion::Start | Occasion::Jump) && scene.state.now > Ticks::ZERO {
            news.extend(points_so_far(scene));
        }
        let is_of_act = matches!(occasion, Occasion::Input { input: Input::Act { .. }, .. });
        news.extend(events.iter().filter_map(|event| lines::of_event(story, &mut self.teller, event, is_of_act)));
        news.extend(self.changed_marks(scene));
        let is_time_to_look = matches!(occasion, Occasion::Tick { .. }) && scene.state.now.0 % TRACK_TICKS == 0;
        if is_time_to_look || self.spots.is_none() || scene.state.ending.is_some() {
            news.extend(self.moves(scene));
        }
        news
    }

    fn forget_what_was_written(&mut self) {
        self.spots = None;
        self.sheet.clear();
        self.is_sheet_final = false;
    }

    fn changed_marks(&mut self, scene: Scene<'_>) -> Vec<Happened> {
        if std::mem::replace(&mut self.is_sheet_final, scene.state.ending.is_some()) && self.is_sheet_final {
            return Vec::new();
        }
        let written = std::mem::replace(&mut self.sheet, marks::sheet(scene));
        let changed = self.sheet.iter().enumerate().filter(|&(row, marked)| written.get(row) != Some(marked));
        changed.map(|(_, marked)| Happened::Marked(marked.clone().into())).collect()
    }

    fn moves(&mut self, scene: Scene<'_>) -> Option<Happened> {
        let written = self.spots.get_or_insert_with(|| scene.story.characters.map(|_| None));
        let mut moved = BTreeMap::new();
        for who in scene.story.characters.ids() {
            let spot = sketch::spot_of(scene, who);
            let has_moved = match (written[who], spot) {
                (Some(before), Some(now)) => now.gap_to(before).is_none_or(|gap| gap >= TRACK_METRES),
                (before, now) => before != now,
            };
            if has_moved {
                written[who] = spot;
                moved.insert(scene.story.id_of(who.entity()), spot);
            }
        }
        (!moved.is_empty()).then_some(Happened::Moved(moved))
    }
}

/// When each plot point fell due and was reached, for a chronicle that begins part of the way through a play.
fn points_so_far(scene: Scene<'_>) -> impl Iterator<Item = Happened> {
    scene.story.plot.entries().flat_map(move |(id, point)| {
        let state = &scene.state.points[id];
        let due = state.opened.zip(point.within).map(|(opened, within)| PointNews::Due((opened + within).seconds()));
        let reached = state.reached.map(|time| PointNews::ReachedEarlier(time.seconds()));
        due.into_iter().chain(reached).map(|stands| Happened::Point { id: point.id.clone(), stands })
    })
}

impl Observer for Chronicler {
    fn observe(
        &mut self,
        simulation: &Simulation,
        step: u64,
        occasion: Occasion<'_>,
        recorder: Option<&mut Recorder>,
    ) -> io::Result<()> {
        let t = simulation.stage.scene().state.now.seconds();
        let mut entries = Vec::new();
        if let Occasion::Edit { earlier, .. } = occasion {
            entries = earlier.entries().to_vec();
            self.latest = earlier.end();
        }
        let guessed = self.kept.as_ref().filter(|_| matches!(occasion, Occasion::RewindByLoad));
        let step = guessed.and_then(|kept| kept.step_of_undo_to(t)).unwrap_or(step);
        let news = self.news_of(simulation, &occasion);
        entries.extend(news.into_iter().map(|happened| ChronicleEntry { step, t, happened }));

        let written = recorder.map_or(Ok(()), |recorder| recorder.write_chronicle(&entries));
        if !matches!(occasion, Occasion::Note(_)) {
            self.latest = t;
        }
        if let Some(kept) = &mut self.kept {
            entries.into_iter().for_each(|entry| kept.push(entry));
            kept.pass_to(self.latest);
            kept.keep_within_limit();
        }
        written
    }

    fn kept(&self) -> Option<&Chronicle> {
        self.kept.as_ref()
    }
}
