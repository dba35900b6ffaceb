//! A player who knows a walkthrough.

use std::collections::VecDeque;

use callboard_runtime::{Act, Reply, ReplyStatus, View};

use super::hints::HintTaker;
use super::pottering::potter;
use super::retry::{Bearings, Remedy};
use super::{Keyboard, Newcomer, News, Solver};
use crate::luck::{Luck, Purpose};
use crate::players::memory::Memory;
use crate::players::offers::GO;
use crate::walk::{Line, Step, Walk};

/// The chance, before each line, that an imperfect player makes a detour, and how many commands that takes.
const DETOUR: f64 = 0.15;
const DETOUR_COMMANDS: (f64, f64) = (1.0, 4.0);
/// The chance, before each line, that it forgets where it was, and for how many seconds.
const LAPSE: f64 = 0.06;
const LAPSE_SECONDS: (f64, f64) = (40.0, 150.0);
/// The longest that a `wait` with no time lasts if nothing happens, in seconds.
const LONGEST_WAIT: f64 = 180.0;
/// How long it waits for the ending after the last line, in seconds.
const PATIENCE: f64 = 45.0;
/// How many of the last lines it then goes over again, unless it gave up on an earlier one.
const LINES_REDONE: usize = 3;

/// How closely a walkthrough is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Line by line, heeding no hint.
    Faithful,
    /// With detours and lapses.
    Imperfect,
}

impl Manner {
    /// The shortest and longest pause after a command has finished, in seconds.
    fn pause(self) -> (f64, f64) {
        match self {
            // It looks up once a second, which adds up to a second to each pause.
            Self::Faithful => (3.5, 9.0),
            Self::Imperfect => (3.0, 15.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Activity {
    Following,
    /// It has typed the line in hand, which was accepted.
    Doing,
    Waiting {
        until: f64,
        ends_on_news: bool,
    },
    Detour {
        commands_left: u32,
    },
    Lapse {
        until: f64,
    },
    /// It has nothing left to type.
    Finished,
}

#[derive(Clone, Debug)]
pub struct Walker {
    who: String,
    manner: Manner,
    lines: Vec<Line>,
    /// The index of the line in hand, how often that has been typed, and the last reply.
    place: usize,
    tries: u32,
    reply: Reply,
    /// The first line that it gave up on.
    first_skipped: Option<usize>,
    has_gone_over_it: bool,
    activity: Activity,
    bearings: Bearings,
    /// What it must do to be back where the line in hand can be typed.
    way_back: VecDeque<Act>,
    /// When it will next act. The pause is not drawn until its last command has finished.
    acts_at: Option<f64>,
    luck: Luck,
    /// Decides its detours and lapses, so that they come at the same lines under every director.
    straying: Luck,
    hints: HintTaker,
    memory: Memory,
    /// How an imperfect player goes on if the walkthrough has not brought an ending.
    afterwards: Newcomer,
}

impl Walker {
    /// It starts in the place of `who`. `hints` is the share of them that it takes, from 0 to 1.
    pub fn new(walk: &Walk, manner: Manner, who: String, seed: u64, hints: f64) -> Self {
        Self {
            afterwards: Newcomer::new(who.clone(), seed, hints),
            who,
            manner,
            lines: lines_that_stand(walk),
            place: 0,
            tries: 0,
            reply: Reply::default(),
            first_skipped: None,
            has_gone_over_it: false,
            activity: Activity::Following,
            bearings: Bearings::default(),
            way_back: VecDeque::new(),
            acts_at: None,
            luck: Luck::new(seed, Purpose::Choices),
            straying: Luck::new(seed, Purpose::Habits),
            hints: HintTaker::new(hints, seed),
            memory: Memory::default(),
        }
    }

    /// The index of the line in hand, if that is a command which it has yet to type.
    pub(crate) fn next_command(&self) -> Option<usize> {
        let is_command = self.lines.get(self.place).is_some_and(|line| line.step == Step::Command);
        (is_command && self.activity == Activity::Following && self.tries == 0).then_some(self.place)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.activity == Activity::Finished
    }

    /// Takes up the line in hand after a time away from it, from wherever the player now is.
    pub(crate) fn resume(&mut self, view: &View) {
        self.acts_at = None;
        self.come_back(view);
    }

    /// Sees how the line in hand went, now that its command is over.
    fn finish_line(&mut self, view: &View, now: f64) {
        let went_to = self.reply.actions.last().filter(|act| act.verb == GO).and_then(|act| act.roles.values().next());
        let beside = went_to.filter(|&goal| view.known.iter().any(|it| it.id == *goal && it.kind != "room"));
        self.bearings = Bearings { room: view.room.clone(), beside: beside.cloned() };
        self.next_line(now);
    }

    pub(crate) fn next_line(&mut self, now: f64) {
        (self.place, self.tries) = (self.place + 1, 0);
        self.activity = match self.manner {
            Manner::Faithful if self.place == self.lines.len() => Activity::Finished,
            Manner::Faithful => Activity::Following,
            Manner::Imperfect if self.place == self.lines.len() => self.reach_the_end(now),
            Manner::Imperfect => self.stray(now),
        };
    }

    /// The story has not ended, so it waits a while, and then goes over the end again, once.
    fn reach_the_end(&mut self, now: f64) -> Activity {
        if std::mem::replace(&mut self.has_gone_over_it, true) {
            return Activity::Finished;
        }
        let last_few = self.lines.len().saturating_sub(LINES_REDONE);
        self.place = self.first_skipped.map_or(last_few, |skipped| skipped.saturating_sub(1).min(last_few));
        Activity::Waiting { until: now + PATIENCE, ends_on_news: false }
    }

    fn stray(&mut self, now: f64) -> Activity {
        let roll = self.straying.share();
        let commands_left = self.straying.between(DETOUR_COMMANDS) as u32;
        let until = now + self.straying.between(LAPSE_SECONDS);
        match roll {
            _ if roll < LAPSE => Activity::Lapse { until },
            _ if roll < LAPSE + DETOUR => Activity::Detour { commands_left },
            _ => Activity::Following,
        }
    }

    fn come_back(&mut self, view: &View) {
        self.activity = Activity::Following;
        self.way_back =
            self.bearings.way_up(view).or_else(|| self.bearings.way_back(view)).cloned().into_iter().collect();
    }

    fn act(&mut self, keyboard: &mut Keyboard<'_>, view: &View, now: f64) {
        match self.activity {
            Activity::Detour { commands_left: 0 } => self.come_back(view),
            Activity::Lapse { until } if now >= until => self.come_back(view),
            Activity::Detour { commands_left } => self.activity = Activity::Detour { commands_left: commands_left - 1 },
            _ => {}
        }
        let act = match self.activity {
            Activity::Following => self.way_back.pop_front(),
            _ => potter(view, &self.memory, &mut self.luck).cloned(),
        };
        match act {
            Some(act) => {
                self.memory.note(&act);
                keyboard.act(&act);
            }
            None if self.activity == Activity::Following => self.type_line(keyboard, view, now),
            None => {}
        }
    }

    fn type_line(&mut self, keyboard: &mut Keyboard<'_>, view: &View, now: f64) {
        let Some(line) = self.lines.get(self.place) else { return self.activity = Activity::Finished };
        match line.step.clone() {
            Step::Wait(time) => {
                self.next_line(now);
                let until = now + time.map_or(LONGEST_WAIT, |time| time.0);
                if !matches!(self.activity, Activity::Finished) {
                    let patience = if let Activity::Waiting { until, .. } = self.activity { until - now } else { 0.0 };
                    self.activity = Activity::Waiting { until: until + patience, ends_on_news: time.is_none() };
                }
            }
            Step::Switch(who) => {
                (self.who, self.bearings) = (who, Bearings::default());
                self.next_line(now);
            }
            _ => {
                self.reply = keyboard.command(&line.text);
                self.tries += 1;
                if self.reply.status == ReplyStatus::Ok {
                    self.reply.actions.iter().for_each(|act| self.memory.note(act));
                    self.activity = Activity::Doing;
                } else {
                    self.recover(view, now);
                }
            }
        }
    }

    /// The line in hand was refused, or failed on the way.
    fn recover(&mut self, view: &View, now: f64) {
        self.activity = Activity::Following;
        match self.bearings.remedy(&self.reply, self.tries, view, &self.memory, &mut self.luck) {
            Remedy::NoNeed => self.finish_line(view, now),
            Remedy::First(act) => self.way_back.push_back(act),
            Remedy::TryAgain => {}
            Remedy::GiveUp => {
                self.first_skipped.get_or_insert(self.place);
                self.next_line(now);
            }
        }
    }
}

impl Solver for Walker {
    fn who(&self) -> &str {
        if self.activity == Activity::Finished { self.afterwards.who() } else { &self.who }
    }

    fn take_turn(&mut self, keyboard: &mut Keyboard<'_>, now: f64, news: News) {
        match self.activity {
            Activity::Finished if self.manner == Manner::Imperfect => {
                return self.afterwards.take_turn(keyboard, now, news);
            }
            Activity::Finished => return,
            Activity::Waiting { until, ends_on_news } if now < until && !(ends_on_news && news.is_eventful) => return,
            Activity::Waiting { .. } => self.activity = Activity::Following,
            Activity::Doing if news.has_failed => self.recover(&keyboard.view(), now),
            Activity::Doing if !keyboard.is_busy() => self.finish_line(&keyboard.view(), now),
            Activity::Detour { .. } | Activity::Lapse { .. } if news.is_eventful => {
                let view = keyboard.view();
                if self.hints.take(&view).is_some() {
                    self.come_back(&view);
                }
            }
            _ => {}
        }
        if keyboard.is_busy() || matches!(self.activity, Activity::Waiting { .. } | Activity::Finished) {
            self.acts_at = None;
        } else if now >= *self.acts_at.get_or_insert_with(|| now + self.luck.between(self.manner.pause())) {
            self.acts_at = None;
            let view = keyboard.view();
            self.act(keyboard, &view, now);
        }
    }
}

/// The lines that change the story, less any that an `undo` takes back.
fn lines_that_stand(walk: &Walk) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for line in &walk.lines {
        match line.step {
            Step::Command | Step::Wait(_) | Step::Switch(_) => lines.push(line.clone()),
            Step::Undo => {
                let turn = lines.iter().rposition(|line| !matches!(line.step, Step::Switch(_)));
                lines.truncate(turn.unwrap_or(lines.len()));
            }
            Step::Glance | Step::Check(_) => {}
        }
    }
    lines
}
