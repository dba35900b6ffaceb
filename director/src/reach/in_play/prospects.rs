//! The table of what is so far known to be possible, which grows until nothing more can be added.

use callboard_model::{Bindings, OptionId, State, Story, bind};
use rustc_hash::FxHashMap;

use super::changeable::Changeable;
use super::possible_values::Possible;
use crate::spreading::spend;
use crate::ways::causes::Causes;
use crate::work;

/// How many causes may be looked at. Beyond that, nothing is ruled out.
const WORK_LIMIT: u32 = 400_000;
/// Something that is asked about deeper than this is left for the next round.
const DEPTH_LIMIT: usize = 64;

/// Its other methods are in `present` and `future`, which give what goes in it, and in `effects` and `expressions`.
pub(super) struct Prospects<'a> {
    pub story: &'a Story,
    pub state: &'a State,
    pub causes: &'a Causes,
    known: FxHashMap<Changeable, Possible>,
    /// The same, in the order that they were first asked about.
    asked: Vec<Changeable>,
    /// How many of those are being worked out, one for the sake of another.
    depth: usize,
    /// Every option that is running or has been ordered, with what it was given.
    pub running: Vec<(OptionId, Bindings)>,
    /// How many causes have been looked at, and how much [work](crate::work) has been spent for that.
    work: u32,
    paid: u32,
}

impl<'a> Prospects<'a> {
    /// What is running is counted on if `is_patient`.
    pub(super) fn new(story: &'a Story, causes: &'a Causes, state: &'a State, is_patient: bool) -> Self {
        let mut running = Vec::new();
        for who in story.characters.ids().filter(|_| is_patient) {
            let mind = &state.minds[who];
            running.extend(mind.order.iter().chain(mind.queue.iter()).map(|it| (it.operator, it.bindings)));
            running.extend(state.frames.row(who).iter().filter_map(|frame| Some((frame.option?, frame.bindings))));
        }
        let in_dialogue = story.yarn.summons.filter(|_| is_patient && !state.dialogues.is_empty());
        running.extend(in_dialogue.map(|summons| (summons, bind(&[]))));
        Self {
            story,
            state,
            causes,
            known: FxHashMap::default(),
            asked: Vec::new(),
            depth: 0,
            running,
            work: 0,
            paid: 0,
        }
    }

    pub(super) fn asked(&self) -> &[Changeable] {
        &self.asked
    }

    /// Counts one more cause as looked at.
    pub(super) fn charge(&mut self) {
        self.work += 1;
    }

    /// Pays for all that has been looked at so far.
    pub(super) async fn pay(&mut self) {
        let due = work::of_conditions(self.work + self.asked.len() as u32);
        spend(due - std::mem::replace(&mut self.paid, due)).await;
    }

    pub(super) fn is_spent(&self) -> bool {
        self.work > WORK_LIMIT
    }

    /// The values that something is so far known to be able to have. Asking puts it among those that are worked on.
    pub(super) fn look_up(&mut self, changeable: Changeable) -> Possible {
        if let Some(&known) = self.known.get(&changeable) {
            return known;
        }
        self.known.insert(changeable, self.at_present(changeable));
        self.asked.push(changeable);
        if self.depth < DEPTH_LIMIT {
            self.add_to(changeable);
        }
        self.known[&changeable]
    }

    pub(super) fn may(&mut self, changeable: Changeable) -> bool {
        self.look_up(changeable).may_be(true)
    }

    /// Goes once through all that has been asked about. Gives whether anything was added.
    pub(super) async fn grow(&mut self) -> bool {
        let (count, mut has_grown) = (self.asked.len(), false);
        // What was asked about later is mostly needed by what was asked about earlier.
        for index in (0..count).rev() {
            has_grown |= self.add_to(self.asked[index]);
            self.pay().await;
        }
        has_grown || self.asked.len() > count
    }

    /// Gives whether there was anything to add.
    fn add_to(&mut self, changeable: Changeable) -> bool {
        let before = self.known[&changeable];
        if is_full(changeable, before) || self.is_spent() {
            return false;
        }
        self.depth += 1;
        let after = before.or(self.in_future(changeable, before));
        self.depth -= 1;
        self.known.insert(changeable, after);
        after != before
    }
}

/// Whether nothing more can be added to something's values.
fn is_full(changeable: Changeable, values: Possible) -> bool {
    match changeable {
        Changeable::Property(..) | Changeable::Variable(_) | Changeable::Holder(_) => values == Possible::Anything,
        Changeable::PropertyOfAnything(_) => true,
        _ => values.may_be(true),
    }
}
