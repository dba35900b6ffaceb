//! Carrying a play over an edit of its story, and giving the edited story the same inputs again.

use callboard_play::{ClickToWalk, WalkStep};
use callboard_runtime::{Drama, Input, Moment};

use super::{Origin, Timeline};
use crate::tick::Tick;
use crate::walks::{Click, PastWalk};

/// The most inputs that are kept from before an edit.
const EARLIER_LIMIT: usize = 200_000;

impl Timeline {
    /// Carries on in a new drama of the edited story. Gives what had to be adapted.
    pub fn carry_over(&mut self, mut drama: Drama) -> Vec<String> {
        let earlier = self.inputs_until(self.drama.history().now());
        self.walks.forget_from(self.now());
        if self.now() == 0 && self.origin.save.is_none() {
            drama.keep_chronicle_after(&self.drama, true);
            self.drama = drama;
            self.play_from_origin(earlier.unwrap_or_default(), 0);
            return Vec::new();
        }
        let save = self.drama.save();
        let loaded = drama.load(&save);
        drama.keep_chronicle_after(&self.drama, loaded.is_err());
        self.log.settle(self.drama.history().now());
        self.drama = drama;
        let changes = match loaded {
            // The first says only that the story has changed.
            Ok(changes) => changes.into_iter().skip(1).collect(),
            Err(why) => {
                self.origin = Origin::of(&self.drama, None);
                self.begin();
                return vec![format!("The play starts again: {why}.")];
            }
        };
        self.before_edit = earlier.filter(|earlier| earlier.len() <= EARLIER_LIMIT);
        if self.before_edit.is_none() {
            self.origin = Origin::of(&self.drama, Some(save));
        }
        self.begin_history();
        self.note("reload", "", "The story is reloaded.");
        self.take_events();
        changes
    }

    pub(super) fn can_play_again(&self) -> bool {
        self.before_edit.is_some() && self.drama.history().start() == Moment::default()
    }

    /// Every input from the origin to a moment, unless the oldest have been forgotten.
    fn inputs_until(&self, until: Moment) -> Option<Vec<(Tick, Input)>> {
        let history = Some(self.drama.history()).filter(|history| history.start() == Moment::default())?;
        let since = history.inputs_before(until).map(|(ticks, input)| (self.history_began + ticks, input.clone()));
        Some(self.before_edit.iter().flatten().cloned().chain(since).collect())
    }

    /// Gives the edited story every input again, from the origin. The whole timeline is then one that this story has
    /// really played, where before it was pieced together from several.
    pub(super) fn play_again(&mut self) {
        let (inputs, end) = (self.inputs_until(self.drama.history().end()).unwrap_or_default(), self.end());
        self.drama.reset(self.drama.seed(), self.drama.director());
        self.play_from_origin(inputs, end);
    }

    /// The drama must be at its opening.
    fn play_from_origin(&mut self, inputs: Vec<(Tick, Input)>, end: Tick) {
        let walks = self.walks.take_past();
        let owned = self.drama.owned();
        let given_back = owned.iter().filter(|id| !self.origin.owned.contains(id)).map(|id| (id, false));
        let taken = self.origin.owned.iter().filter(|id| !owned.contains(id)).map(|id| (id, true));
        for (id, is_owned) in given_back.chain(taken) {
            // The edit may have removed them.
            let _ = self.drama.own(id, is_owned);
        }
        let refusal = self.origin.save.as_ref().and_then(|save| self.drama.load(save).err());
        if refusal.is_some() {
            self.origin = Origin::of(&self.drama, None);
        }
        self.begin();
        if end > self.now() {
            self.note("replayed", "", "[studio] Your inputs have been given again, to the story as it is now.");
        }
        if let Some(why) = refusal {
            self.note("fault", "", &format!("[studio] The play begins at the opening, as {why}."));
        }
        for (tick, input) in
            inputs.into_iter().filter(|(tick, input)| !walks.iter().any(|walk| walk.gave(*tick, input)))
        {
            self.play_until(tick, &walks);
            if let Err(why) = self.give(input) {
                self.note("fault", "", &format!("[studio] An input no longer fits the story: {why}."));
            }
        }
        self.play_until(end, &walks);
        self.stop_walks();
    }

    /// Each of the `walks` is planned afresh when its time comes, since the map may have changed.
    fn play_until(&mut self, tick: Tick, walks: &[PastWalk]) {
        while self.now() < tick && !self.drama.has_ended() {
            let now = self.now();
            walks.iter().filter(|walk| walk.was_stopped_at(now)).for_each(|walk| self.walks.stop(&walk.click.who));
            walks.iter().filter(|walk| walk.began == now).for_each(|walk| self.walk_again(walk.click.clone()));
            self.tick();
        }
    }

    fn walk_again(&mut self, click: Click) {
        let why = match ClickToWalk::plan(&self.drama, Some(&click.who), click.spot, click.layer) {
            Err(why) => format!("{why}."),
            Ok((walk, act)) => match walk.next_step(&self.drama) {
                WalkStep::Blocked(why) => why,
                _ => {
                    // A walk that begins with an act has had its turn from that.
                    if act.is_none() {
                        self.begin_turn("walk");
                    }
                    return self.set_off(click, walk);
                }
            },
        };
        self.note("fault", "", &format!("[studio] A walk no longer fits the story: {why}"));
    }
}
