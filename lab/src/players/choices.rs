//! What each habit does next, when no hint is leading it.

use callboard_runtime::{Act, View};

use super::offers::{self, EXAMINE, FOLLOW, offered};
use super::{Habit, TestPlayer, leads};

/// The share of its turns on which a casual player tries one of the story's own verbs.
const WHIM: f64 = 0.08;

impl TestPlayer {
    pub(super) fn choose<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        // Nobody walks off in the middle of being asked something, unless they shun company.
        if !view.choices.is_empty() && self.habit != Habit::Avoider {
            return self.luck.least(offers::answers(view), |act| self.memory.uses(act));
        }
        let roll = self.luck.share();
        let chosen = match self.habit {
            Habit::Avoider => return self.keep_away(view),
            Habit::Seeker => self.seek(view, roll),
            _ if roll < WHIM => self.luck.any(offers::novelties(view)),
            Habit::Explorer if roll < 0.65 => self.examine_something_new(view).or_else(|| self.explore(view)),
            Habit::Explorer => self.explore(view),
            Habit::Follower if roll < 0.8 => self.follow_someone(view),
            Habit::Follower | Habit::Idler if roll > 0.9 => self.examine_something_new(view),
            Habit::Idler if roll < 0.6 => offers::wait(view),
            _ => None,
        };
        chosen.or_else(|| self.luck.any(offers::ways_out(view).map(|(_, act)| act)))
    }

    /// Leads come first. Then it searches the room and tries the story's verbs, and only then moves on.
    fn seek<'a>(&mut self, view: &'a View, roll: f64) -> Option<&'a Act> {
        let (leads, memory, luck) = (&mut self.leads, &self.memory, &mut self.luck);
        let lead = leads.push_a_thought(view, luck).or_else(|| leads.follow_up(view, memory, luck));
        lead.or_else(|| if roll < 0.7 { self.examine_something_new(view) } else { None })
            .or_else(|| if roll < 0.85 { leads::try_something(view, &self.memory, &mut self.luck) } else { None })
            .or_else(|| self.explore(view))
    }

    /// Stays where it is while it is alone there. Otherwise takes the way out that promises least.
    fn keep_away<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        let is_hinted = |room: &str| self.last_hint.as_ref().is_some_and(|hint| hint.room.as_deref() == Some(room));
        if offers::company(view).next().is_none() && !view.room.as_deref().is_some_and(is_hinted) {
            return offers::wait(view);
        }
        let crowd = |room: &str| offers::people(view).filter(|person| person.room.as_deref() == Some(room)).count();
        let promise = |&(room, _): &(&str, &Act)| (is_hinted(room), crowd(room), self.memory.visits(room));
        self.luck.least(offers::ways_out(view), promise).map(|(_, act)| act)
    }

    fn explore<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        self.luck.least(offers::ways_out(view), |(room, _)| self.memory.visits(room)).map(|(_, act)| act)
    }

    fn examine_something_new<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        let things = view.known.iter().filter(|known| known.kind == "thing" && known.room == view.room);
        let new = things.filter(|thing| !self.memory.has_examined(&thing.id));
        self.luck.any(new.filter_map(|thing| offered(view, EXAMINE, &thing.id)))
    }

    fn follow_someone<'a>(&mut self, view: &'a View) -> Option<&'a Act> {
        self.luck.any(offers::company(view).filter_map(|person| offered(view, FOLLOW, &person.id)))
    }
}
