//! A competent player of Haunt. It knows how the game works, and reasons from the words of its journal to who did it.

use std::collections::{BTreeMap, BTreeSet};

use callboard::{Mode, Story};

use super::seat::{Seat, WAIT};

/// What a player is told about a suspect in the course of the game. Each place is a room and a thing in it.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub id: &'static str,
    pub name: &'static str,
    pub weapon: &'static str,
    pub giveaway: Place,
    pub trace: Place,
    pub reminder: Place,
    pub stash: Place,
}

type Place = (&'static str, &'static str);

pub const SUSPECTS: [Suspect; 4] = [
    Suspect {
        id: "innkeeper",
        name: "Budge",
        weapon: "mallet",
        giveaway: ("lobby", "bar"),
        trace: ("cellar", "still"),
        reminder: ("yard", "stable"),
        stash: ("office", "cash box"),
    },
    Suspect {
        id: "colonel",
        name: "Colonel",
        weapon: "cane",
        giveaway: ("parlor", "armchair"),
        trace: ("kitchen", "pantry"),
        reminder: ("back room", "photograph"),
        stash: ("back room", "trunk"),
    },
    Suspect {
        id: "vera",
        name: "Lisle",
        weapon: "crystal",
        giveaway: ("rose room", "brass bed"),
        trace: ("dining room", "dining table"),
        reminder: ("rose room", "urns"),
        stash: ("rose room", "hatbox"),
    },
    Suspect {
        id: "doctor",
        name: "Crale",
        weapon: "pestle",
        giveaway: ("dining room", "table lamp"),
        trace: ("linen room", "sheets"),
        reminder: ("blue room", "turned picture"),
        stash: ("blue room", "medical bag"),
    },
];
const NOOKS: [Place; 4] =
    [("lobby", "long-case clock"), ("porch", "log box"), ("hall", "chest"), ("landing", "window seat")];

/// A line of inquiry.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Means,
    Opportunity,
    Motive,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// The order of its inquiries. It accuses once two of them have led to one person.
    pub lines: [Line; 3],
    /// The suspect, and the hiding place, that it starts with.
    pub first: usize,
    /// Whether it shows itself when it is called on.
    pub appears: bool,
}

impl Plan {
    /// Players differ in where they start.
    pub fn of_seed(seed: u64) -> Self {
        let mut lines = [Line::Opportunity, Line::Means, Line::Motive];
        lines.rotate_left(seed as usize % 3);
        Self { lines, first: seed as usize % 4, appears: true }
    }
}

pub struct Sleuth {
    pub seat: Seat,
    pub plan: Plan,
    /// The commands and calls that it is finished with.
    done: BTreeSet<String>,
    /// When each errand that could not be had is worth trying again.
    put_off: BTreeMap<String, f64>,
    /// The proof that each listener was last found to want.
    wants: BTreeMap<&'static str, Line>,
}

impl Sleuth {
    pub fn new(story: &Story, seed: u64, director: Mode) -> Self {
        Self::at(Seat::new(story, seed, director), Plan::of_seed(seed))
    }

    pub fn at(seat: Seat, plan: Plan) -> Self {
        Self { seat, plan, done: BTreeSet::new(), put_off: BTreeMap::new(), wants: BTreeMap::new() }
    }

    pub fn play_out(&mut self) {
        self.play_until(|_| false);
    }

    pub fn play_until(&mut self, is_time: impl Fn(&Seat) -> bool) {
        while !self.seat.has_ended() && !is_time(&self.seat) {
            if !(self.answer_call() || self.act_one() || self.act_two() || self.act_three()) {
                self.seat.enter(WAIT);
            }
        }
    }

    // The deeds below each give whether they typed anything.

    fn go(&mut self, room: &str) -> bool {
        self.seat.enter(&format!("go to the {room}"))
    }

    fn once(&mut self, command: &str) -> bool {
        !self.done.contains(command) && self.seat.enter(command) && self.done.insert(command.to_owned())
    }

    fn examine(&mut self, (room, thing): Place) -> bool {
        let command = format!("examine the {thing}");
        !self.done.contains(&command) && (self.once(&command) || self.go(room))
    }

    /// Possesses someone, calms them if need be, gives them a picture, and pushes the thought that has these words.
    pub fn nudge(&mut self, host: &str, picture: Option<&str>, words: &str) -> bool {
        let (errand, typed) = (format!("{host}: {words}"), self.seat.typed.len());
        if self.put_off.get(&errand).is_some_and(|&time| self.seat.play.now() < time) {
            return false;
        }
        if self.seat.possess(host) && self.open_call().is_none() {
            if self.seat.anxiety() > 0.45 && self.seat.push("calm") {
                return true;
            }
            if let Some(picture) = picture.filter(|_| self.seat.thought(words).is_none()) {
                let command = format!("think of the {picture}");
                if self.seat.reply_to(&command).contains("find it again") {
                    return self.go("yard") | self.seat.enter(&format!("examine the {picture}"));
                }
                self.seat.enter(&command);
            }
            // Some will do it only after a drink.
            let wants_a_drink = self.seat.thought(words).is_some_and(|(_, it)| !it.can_tip) && self.seat.push("calm");
            if !wants_a_drink && !self.seat.push(words) {
                self.put_off.insert(errand, self.seat.play.now() + 30.0);
            }
        }
        self.seat.typed.len() > typed
    }

    /// The latest of the story's calls on the player, if it has not been answered: a key, and its words.
    fn open_call(&self) -> Option<(String, String)> {
        const CALLS: [&str; 8] = [
            "whole house is making for",
            "You could appear",
            "the kitchen, and the stove",
            "on the way to the kitchen",
            "A paper is ready",
            "The hand flies open",
            "down to the cellar. Somebody",
            "You are here now",
        ];
        let is_call = |event: &&serde_json::Value| {
            event["type"] != "say" && CALLS.iter().any(|call| event["text"].as_str().unwrap_or_default().contains(call))
        };
        let event = self.seat.witnessed().rev().find(is_call)?;
        let is_fresh = self.seat.play.now() - event["t"].as_f64()? < 75.0;
        let call = (event["t"].to_string(), event["text"].as_str()?.to_owned());
        (is_fresh && !self.done.contains(&call.0)).then_some(call)
    }

    fn answer_call(&mut self) -> bool {
        let Some((key, call)) = self.open_call() else { return false };
        // These two are answered by going there and staying until the next call.
        if let Some(room) = ["kitchen", "cellar"].into_iter().find(|room| call.contains(room)) {
            return self.go(room) || self.seat.enter(WAIT);
        }
        self.done.insert(key);
        if let Some(room) = call.strip_prefix("The whole house is making for the ") {
            self.go(room.trim_end_matches('.'))
        } else if call.contains("flies open") {
            self.once("examine the torn leaf") || self.once("examine the folded paper")
        } else {
            self.seat.enter(if self.plan.appears { "appear" } else { WAIT })
        }
    }

    fn is_in_act_two(&mut self) -> bool {
        self.seat.has_noted(&["says that at ten"]) || self.seat.has_read("ACT TWO")
    }

    fn act_one(&mut self) -> bool {
        if self.is_in_act_two() || self.seat.has_noted(&["died at about ten"]) {
            return false;
        }
        if self.examine(("bedroom", "suitcase")) || self.examine(("lobby", "register")) {
            return true;
        }
        if self.examine(("library", "body")) || self.examine(("library", "notebook")) {
            return true;
        }
        if self.seat.has_read("The fourth turns") {
            return self.nudge("sally", None, "library is open");
        }
        let has_asked = self.seat.witnessed().any(|event| event["type"] == "tip" && event["who"] == "sally");
        (!has_asked && self.nudge("sally", None, "ask Mr Budge"))
            || self.nudge("innkeeper", None, "unlock that")
            || self.nudge("sally", None, "ask Mr Budge")
    }

    fn suspects(&self) -> [Suspect; 4] {
        let mut suspects = SUSPECTS;
        suspects.rotate_left(self.plan.first);
        suspects
    }

    fn stub(&mut self) -> Option<String> {
        self.seat
            .journal()
            .iter()
            .find_map(|entry| Some(entry.split_once("stub says: ")?.1.trim_end_matches('.').into()))
    }

    /// Whether a line of inquiry has caught someone, as it catches the murderer and one other.
    fn is_marked(&mut self, suspect: Suspect, line: Line) -> bool {
        match line {
            Line::Means => self.seat.has_noted(&["Hidden, and stained", suspect.name]),
            Line::Opportunity => self.seat.has_noted(&["Against", suspect.name, "second story"]),
            Line::Motive => {
                self.seat.has_noted(&["leaf", "accuses", suspect.name])
                    || self.stub().is_some_and(|stub| self.seat.has_noted(&["You remember", suspect.name, &stub]))
            }
        }
    }

    fn culprit(&mut self) -> Option<Suspect> {
        SUSPECTS.into_iter().find(|&suspect| {
            self.seat.has_noted(&[suspect.name, "standing behind you"])
                || self.plan.lines.into_iter().filter(|&line| self.is_marked(suspect, line)).count() >= 2
        })
    }

    fn act_two(&mut self) -> bool {
        if !self.is_in_act_two() || self.seat.has_noted(&["standing behind you"]) {
            return false;
        }
        if !self.seat.has_noted(&["says that at ten"]) {
            return self.examine(("parlor", "list"));
        }
        if let Some(culprit) = self.culprit() {
            // It makes sure of two proofs before it shows its hand.
            let has_two = self.plan.lines.into_iter().filter(|&line| self.proof(culprit, line).is_some()).count() >= 2;
            return (!has_two && self.plan.lines.into_iter().any(|line| self.prove(culprit, line)))
                || self.seat.enter(&format!("accuse {}", culprit.id));
        }
        self.plan.lines.into_iter().any(|line| self.inquire(line))
    }

    /// Follows a line until it has caught its two.
    fn inquire(&mut self, line: Line) -> bool {
        if SUSPECTS.into_iter().filter(|&suspect| self.is_marked(suspect, line)).count() == 2 {
            return false;
        }
        match line {
            Line::Means => self.open_hiding_places(),
            Line::Opportunity => self.suspects().into_iter().any(|suspect| self.test_alibi(suspect)),
            Line::Motive => {
                self.examine(("library", "notebook")) || self.suspects().into_iter().any(|it| self.examine(it.reminder))
            }
        }
    }

    fn open_hiding_places(&mut self) -> bool {
        let mut nooks = NOOKS;
        nooks.rotate_left(self.plan.first);
        nooks.into_iter().zip(["sally", "finch"].into_iter().cycle()).any(|(nook, host)| {
            let is_shut = !self.seat.read().any(|text| text.contains(" opens ") && text.contains(nook.1));
            self.examine(nook)
                || (is_shut
                    && self.seat.has_noted(&["pushed into", nook.1])
                    && self.nudge(host, Some(nook.1), "look inside"))
        }) || (self.seat.has_read("come back lighter")
            && SUSPECTS.into_iter().any(|it| {
                self.once("go to the yard")
                    || (!self.is_marked(it, Line::Means) && self.once(&format!("x {}", it.weapon)))
            }))
    }

    fn test_alibi(&mut self, suspect: Suspect) -> bool {
        if !self.seat.has_noted(&[suspect.name, "now says"]) {
            return self.examine(suspect.giveaway) || self.nudge(suspect.id, Some(suspect.giveaway.1), "own up");
        }
        self.examine(suspect.trace) || self.once(&format!("compare {} with the {}", suspect.id, suspect.trace.1))
    }

    /// The thing that proves one part of the case, once it has been found.
    fn proof(&mut self, culprit: Suspect, line: Line) -> Option<&'static str> {
        match line {
            Line::Means => self.seat.has_noted(&["Beside your wound"]).then_some(culprit.weapon),
            Line::Opportunity => self.is_marked(culprit, line).then_some(culprit.trace.1),
            Line::Motive if self.seat.has_noted(&["The burnt leaf"]) => Some("ashes"),
            Line::Motive => self.seat.has_noted(&["The torn leaf, in"]).then_some("torn leaf"),
        }
    }

    fn prove(&mut self, culprit: Suspect, line: Line) -> bool {
        if self.proof(culprit, line).is_some() {
            return false;
        }
        match line {
            Line::Opportunity => self.test_alibi(culprit),
            Line::Means if !self.is_marked(culprit, line) => self.open_hiding_places(),
            Line::Means if self.seat.has_noted(&["Your wound, seen"]) => {
                self.once(&format!("examine the {}", culprit.weapon))
                    || self.once(&format!("compare the {} with the wound", culprit.weapon))
            }
            Line::Means => {
                let (expert, need) = if culprit.id == "doctor" { ("colonel", "bread") } else { ("doctor", "whisky") };
                self.once(&format!("possess {expert}")) | self.seat.push(need) || self.nudge(expert, None, "wound") || {
                    self.nudge(expert, None, need)
                }
            }
            Line::Motive => {
                self.once("examine the ashes")
                    || self.once("examine the torn leaf")
                    || self.examine(culprit.reminder)
                    || self.examine(culprit.stash)
                    || (!self.seat.has_read("The lock gives")
                        && self.nudge("finch", Some(culprit.stash.1), "ten seconds"))
            }
        }
    }

    /// Whether the last news of someone was that they believe it.
    fn believes(&self, name: &str) -> bool {
        let is_news = |text: &&str| {
            let gained = text.split_once(" believes it").map(|(who, _)| who);
            gained.or(text.split_once(" has talked ").map(|(_, who)| who)).is_some_and(|who| who.contains(name))
        };
        self.seat.read().rev().find(is_news).is_some_and(|news| news.contains("believes it"))
    }

    fn act_three(&mut self) -> bool {
        let is_act_three = self.seat.has_noted(&["standing behind you"]);
        let Some(culprit) = self.culprit().filter(|_| is_act_three) else { return false };
        if !self.seat.has_noted(&["your daughter"]) {
            return self.nudge("finch", None, "watch to Miss Marsh");
        }
        if self.seat.has_read("is locked in the cellar") && !self.seat.has_read("kneels at the cellar door") {
            return self.nudge("finch", None, "cellar door");
        }
        let listeners: Vec<_> = self.suspects().into_iter().filter(|it| it.id != culprit.id).collect();
        if self.seat.has_read("beat the gong") {
            return (!self.seat.has_read("only report") && self.nudge("sally", None, "suitcase"))
                || self.nudge("sally", None, "Beat the gong")
                || listeners.iter().any(|it| self.nudge(it.id, None, "Beat the gong"));
        }
        if self.seat.has_read("fear of the rope") && !self.done.contains("steadied") && self.seat.possess("finch") {
            self.done.insert("steadied".into());
            self.seat.push("A drop of something");
            return true;
        }
        (self.believes("Sally") && !self.believes("Finch") && self.nudge("sally", None, "bring Mr Finch round"))
            || listeners.iter().any(|&listener| !self.believes(listener.name) && self.persuade(listener, culprit))
            || (!self.seat.has_read("only report") && self.nudge("sally", None, "suitcase"))
            || listeners.iter().any(|it| self.wants.get(it.id).copied().is_some_and(|line| self.prove(culprit, line)))
    }

    /// Reads what a listener wants, and gives it to them if it has it.
    fn persuade(&mut self, listener: Suspect, culprit: Suspect) -> bool {
        const WANTS: [(Line, [&str; 2]); 3] = [
            (Line::Means, ["an instrument", "thing that did it"]),
            (Line::Opportunity, ["absent from", "a place in it"]),
            (Line::Motive, ["for reasons", "written down"]),
        ];
        let typed = self.seat.typed.len();
        let is_put_off = self.put_off.get(listener.id).is_some_and(|&time| self.seat.play.now() < time);
        let lacks_it = self.wants.get(listener.id).copied().is_some_and(|line| self.proof(culprit, line).is_none());
        if is_put_off || lacks_it || !self.seat.possess(listener.id) {
            return self.seat.typed.len() > typed;
        }
        if self.seat.thought("It was Finch, surely").is_some() {
            self.seat.enter("think of the watch");
        }
        let wanted = WANTS.into_iter().find(|(_, words)| words.iter().any(|it| self.seat.thought(it).is_some()));
        let line = wanted.map(|(line, _)| *self.wants.entry(listener.id).or_insert(line));
        // One who has had their own proof, and wants more, can be given any other.
        let own = self.wants.get(listener.id).copied();
        let others = self.plan.lines.into_iter().filter(|&other| line.is_none() && Some(other) != own);
        let proof = line.into_iter().chain(others).find_map(|line| self.proof(culprit, line));
        if !proof.is_some_and(|proof| self.nudge(listener.id, Some(proof), "look for myself")) {
            self.put_off.insert(listener.id.to_owned(), self.seat.play.now() + 30.0);
        }
        self.seat.typed.len() > typed
    }
}
