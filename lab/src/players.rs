//! Simulated players. Each is a policy over [`View`], and shares nothing with the director's model of players.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::str::FromStr;

use callboard_runtime::{Act, Hint, Known, View};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The verbs that a test player understands. It knows a story's others only as things to try.
const GO: &str = "go";
const EXAMINE: &str = "examine";
const FOLLOW: &str = "follow";
const PASSIVE: [&str; 2] = ["wait", "look"];
/// The share of hints that a test player takes.
const HINT_TAKING: f64 = 0.5;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Visits the rooms that it has seen least, and examines what it has not.
    Explorer,
    /// Tags along after people.
    Follower,
    /// Mostly does nothing.
    Idler,
    /// Takes an exit at random.
    Wanderer,
}

impl Habit {
    pub const ALL: &[Self] = &[Self::Explorer, Self::Follower, Self::Idler, Self::Wanderer];

    pub fn name(self) -> &'static str {
        match self {
            Self::Explorer => "explorer",
            Self::Follower => "follower",
            Self::Idler => "idler",
            Self::Wanderer => "wanderer",
        }
    }

    /// The shortest and longest pause between commands, in seconds.
    fn pause(self) -> (f64, f64) {
        match self {
            Self::Explorer | Self::Wanderer => (2.0, 10.0),
            Self::Follower => (2.0, 14.0),
            Self::Idler => (20.0, 70.0),
        }
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Habit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|habit| habit.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|habit| habit.name()).collect();
            format!("no test player is called `{name}`: choose from {}", names.join(", "))
        })
    }
}

/// A simulated player, with its own memory and its own luck.
#[derive(Clone, Debug)]
pub struct TestPlayer {
    habit: Habit,
    luck: Xoshiro256PlusPlus,
    /// When it will next act, once it has nothing in hand.
    acts_at: Option<f64>,
    last_hint: Option<Hint>,
    /// What it means to do about a hint: each a verb and its target.
    intentions: VecDeque<(&'static str, String)>,
    visits: BTreeMap<String, u32>,
    examined: BTreeSet<String>,
}

impl TestPlayer {
    pub fn new(habit: Habit, seed: u64) -> Self {
        Self {
            habit,
            luck: Xoshiro256PlusPlus::seed_from_u64(seed),
            acts_at: None,
            last_hint: None,
            intentions: VecDeque::new(),
            visits: BTreeMap::new(),
            examined: BTreeSet::new(),
        }
    }

    /// What it does on seeing this, if anything. It expects to be shown a view about once a second.
    pub fn decide(&mut self, view: &View) -> Option<Act> {
        let is_diverted = self.notice_hint(view);
        if view.busy && !is_diverted {
            return None;
        }
        let act = self.follow_hint(view).or_else(|| if self.has_paused(view) { self.choose(view) } else { None })?;
        self.acts_at = None;
        for target in act.roles.values() {
            match act.verb.as_str() {
                EXAMINE => {
                    self.examined.insert(target.clone());
                }
                GO => *self.visits.entry(target.clone()).or_default() += 1,
                _ => {}
            }
        }
        Some(act)
    }

    fn has_paused(&mut self, view: &View) -> bool {
        let (shortest, longest) = self.habit.pause();
        let acts_at = self.acts_at.unwrap_or_else(|| view.t.0 + shortest + (longest - shortest) * self.share());
        self.acts_at = Some(acts_at);
        view.t.0 >= acts_at
    }

    /// Gives whether there is a new hint that it means to take.
    fn notice_hint(&mut self, view: &View) -> bool {
        let Some(hint) = view.hint.as_ref().filter(|&hint| self.last_hint.as_ref().is_none_or(|last| last.t != hint.t))
        else {
            return false;
        };
        self.last_hint = Some(hint.clone());
        let takes_it = self.share() < HINT_TAKING;
        if takes_it {
            let room = hint.room.clone().filter(|room| view.room.as_ref() != Some(room));
            let about = [FOLLOW, EXAMINE].map(|verb| (verb, hint.toward.clone()));
            self.intentions = room.map(|room| (GO, room)).into_iter().chain(about).collect();
        }
        takes_it
    }

    /// It goes to the place, then follows a person or examines a thing. A hint about itself has it try something.
    fn follow_hint(&mut self, view: &View) -> Option<Act> {
        while let Some((verb, target)) = self.intentions.pop_front() {
            let act = if target == view.who {
                self.experiment(view, |act| act.roles.is_empty())
            } else {
                offered(view, verb, &target)
            };
            if act.is_some() {
                self.intentions.retain(|_| verb == GO);
                return act;
            }
        }
        None
    }

    fn choose(&mut self, view: &View) -> Option<Act> {
        let roll = self.share();
        let chosen = match self.habit {
            _ if roll < 0.08 => self.experiment(view, |_| true),
            Habit::Explorer if roll < 0.65 => self.examine_something_new(view).or_else(|| self.explore(view)),
            Habit::Explorer => self.explore(view),
            Habit::Follower if roll < 0.8 => self.follow_someone(view),
            Habit::Follower | Habit::Idler if roll > 0.9 => self.examine_something_new(view),
            Habit::Idler if roll < 0.6 => view.actions.iter().find(|act| act.verb == PASSIVE[0]).cloned(),
            Habit::Follower | Habit::Idler | Habit::Wanderer => None,
        };
        chosen.or_else(|| self.any(view.exits.iter().filter_map(|exit| offered(view, GO, &exit.room))))
    }

    fn explore(&mut self, view: &View) -> Option<Act> {
        let visits = |room: &String| self.visits.get(room).copied().unwrap_or_default();
        let fewest = view.exits.iter().map(|exit| visits(&exit.room)).min()?;
        let freshest: Vec<_> = view.exits.iter().filter(|exit| visits(&exit.room) == fewest).collect();
        self.any(freshest.into_iter().filter_map(|exit| offered(view, GO, &exit.room)))
    }

    fn examine_something_new(&mut self, view: &View) -> Option<Act> {
        let is_new =
            |known: &&Known| known.kind == "thing" && known.room == view.room && !self.examined.contains(&known.id);
        let things: Vec<_> = view.known.iter().filter(is_new).collect();
        self.any(things.into_iter().filter_map(|thing| offered(view, EXAMINE, &thing.id)))
    }

    fn follow_someone(&mut self, view: &View) -> Option<Act> {
        let in_sight = view.known.iter().filter(|known| known.kind == "character" && known.in_sight);
        self.any(in_sight.filter_map(|person| offered(view, FOLLOW, &person.id)))
    }

    /// One of the story's own verbs.
    fn experiment(&mut self, view: &View, suits: impl Fn(&Act) -> bool) -> Option<Act> {
        let is_novel =
            |act: &&Act| ![GO, EXAMINE, FOLLOW].iter().chain(&PASSIVE).any(|verb| *verb == act.verb) && suits(act);
        self.any(view.actions.iter().filter(is_novel).cloned())
    }

    fn any(&mut self, acts: impl Iterator<Item = Act>) -> Option<Act> {
        let acts: Vec<_> = acts.collect();
        let index = (self.share() * acts.len() as f64) as usize;
        acts.into_iter().nth(index)
    }

    /// From 0 up to 1. Drawn from a whole word, which `rand` keeps stable across versions.
    fn share(&mut self) -> f64 {
        (self.luck.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }
}

/// The act with this verb and target, if the view offers it.
fn offered(view: &View, verb: &str, target: &str) -> Option<Act> {
    view.actions.iter().find(|act| act.verb == verb && act.roles.values().any(|id| id == target)).cloned()
}
