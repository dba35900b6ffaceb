//! A competent player of Haunt. It types commands, and goes only by its view and by what it has witnessed.

use std::collections::BTreeSet;

use callboard::{Mode, ReplyStatus, Story, ThoughtView, View};
use serde_json::Value;

use crate::support::Play;

/// What a player is told about a suspect in the course of the game.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub id: &'static str,
    /// Who can catch them out, and some words of that thought.
    doubter: (&'static str, &'static str),
    /// The room and thing that test their second story.
    trace: (&'static str, &'static str),
    /// The room and thing that they keep locked.
    stash: (&'static str, &'static str),
}

pub const SUSPECTS: [Suspect; 4] = [
    Suspect {
        id: "innkeeper",
        doubter: ("sally", "that bar"),
        trace: ("cellar", "still"),
        stash: ("office", "cash_box"),
    },
    Suspect {
        id: "colonel",
        doubter: ("finch", "braver man"),
        trace: ("kitchen", "pantry"),
        stash: ("back_room", "trunk"),
    },
    Suspect {
        id: "vera",
        doubter: ("sally", "trance"),
        trace: ("dining_room", "table"),
        stash: ("rose_room", "hatbox"),
    },
    Suspect {
        id: "doctor",
        doubter: ("finch", "in the dark"),
        trace: ("linen_room", "sheets"),
        stash: ("blue_room", "bag"),
    },
];
pub const LIVING: [&str; 6] = ["sally", "finch", "innkeeper", "colonel", "vera", "doctor"];
const NOOKS: [(&str, &str); 4] =
    [("lobby", "clock"), ("porch", "log_box"), ("hall", "chest"), ("landing", "window_seat")];
/// Lets ten seconds pass. `callboard play` has a `wait` of its own, so only this replays there as it was typed.
const WAIT: &str = "listen";
/// The rooms that the house gathers in, each with the line that ends its scene.
const GATHERINGS: [(&str, &str); 4] =
    [("library", "inquest_8"), ("parlor", "alibi_8"), ("dining_room", "search_3"), ("parlor", "")];

/// A line of inquiry.
#[derive(Clone, Copy)]
pub enum Route {
    Weapon,
    Alibis,
    Locks,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// The inquiries that it makes, in order, until it has two proofs.
    pub routes: &'static [Route],
    /// The suspect that it starts with.
    pub first: usize,
    /// Story seconds between commands.
    pub pause: f64,
    /// Whether it shows itself when it is called on.
    pub appears: bool,
}

impl Default for Plan {
    /// It pauses for as long as the director supposes that a player does.
    fn default() -> Self {
        Self { routes: &[Route::Weapon, Route::Alibis], first: 0, pause: 5.0, appears: true }
    }
}

impl Plan {
    /// Players differ in where they start.
    pub fn of_seed(seed: u64) -> Self {
        const ORDERS: [&[Route]; 3] =
            [&[Route::Weapon, Route::Alibis], &[Route::Alibis, Route::Weapon], &[Route::Locks, Route::Weapon]];
        Self { routes: ORDERS[seed as usize % 3], first: seed as usize % 4, ..Self::default() }
    }
}

pub struct Sleuth {
    pub play: Play,
    pub plan: Plan,
    pub typed: Vec<String>,
    /// The things that it has examined for a purpose, and the thoughts that it is finished with.
    tried: BTreeSet<String>,
    /// How many of the living it has been through in the last act.
    canvassed: usize,
}

impl Sleuth {
    pub fn new(story: &Story, seed: u64, director: Mode, plan: Plan) -> Self {
        Self { play: Play::new(story, seed, director), plan, typed: Vec::new(), tried: BTreeSet::new(), canvassed: 0 }
    }

    pub fn play_out(&mut self) {
        self.play_until(|_| false);
    }

    pub fn play_until(&mut self, is_time: impl Fn(&Self) -> bool) {
        while !self.play.drama.has_ended() && !is_time(self) {
            assert!(self.typed.len() < 1000, "stuck at {:?}", &self.typed[990..]);
            if !(self.attend() || self.act_one() || self.act_two() || self.act_three()) {
                self.enter(WAIT);
            }
        }
    }

    pub fn view(&mut self) -> View {
        self.play.drama.player(None).unwrap().view()
    }

    fn witnessed(&self, of_type: &'static str) -> impl Iterator<Item = &Value> {
        self.play.events.iter().filter(move |event| event["type"] == of_type && event["witnesses"][0] == "ghost")
    }

    pub fn knows(&self, fact: &str) -> bool {
        self.witnessed("learn").any(|event| event["fact"] == fact)
    }

    fn heard(&self, line: &str) -> bool {
        self.witnessed("say").any(|event| event["line"] == line)
    }

    pub fn times_told(&self, words: &str) -> usize {
        self.witnessed("narration").filter(|event| event["text"].as_str().unwrap().contains(words)).count()
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.times_told(words) > 0
    }

    /// Types a command and plays it out. If it is refused, waits.
    fn enter(&mut self, command: &str) {
        // The story may have taken the ghost in hand during the pause.
        while self.view().busy && !self.play.drama.has_ended() {
            self.play.run(0.5);
        }
        if self.play.drama.has_ended() {
            return;
        }
        let reply = self.play.drama.player(None).unwrap().parse(command);
        assert!(matches!(reply.status, ReplyStatus::Ok | ReplyStatus::Refused), "`{command}`: {}", reply.message);
        let command = if reply.status == ReplyStatus::Ok { command } else { WAIT };
        self.typed.push(command.to_owned());
        self.play.command(command).run(self.plan.pause);
    }

    fn go(&mut self, room: &str) {
        if self.view().room.as_deref() != Some(room) {
            self.enter(&format!("go to {}", room.replace('_', " ")));
        }
    }

    fn examine(&mut self, (room, thing): (&str, &str)) {
        self.go(room);
        self.enter(&format!("examine {}", thing.replace('_', " ")));
    }

    /// Gives whether there was still that to do.
    fn examine_once(&mut self, place: (&str, &str)) -> bool {
        let is_new = self.tried.insert(place.1.to_owned());
        if is_new {
            self.examine(place);
        }
        is_new
    }

    /// The host's thought that has these words, with its number.
    pub fn thought(&mut self, words: &str) -> Option<(usize, ThoughtView)> {
        (1..).zip(self.view().possessed?.thoughts).find(|(_, thought)| thought.text.contains(words))
    }

    /// Gives whether it got in.
    fn possess(&mut self, host: &str) -> bool {
        let is_inside = |sleuth: &mut Self| sleuth.view().possessed.is_some_and(|inside| inside.id == host);
        if !is_inside(self) {
            self.enter(&format!("possess {host}"));
        }
        is_inside(self)
    }

    /// Tries to tip someone toward a thought. Gives false if they turn out not to have it.
    pub fn nudge(&mut self, host: &str, words: &str) -> bool {
        if self.possess(host) {
            match self.thought(words) {
                Some((number, thought)) if thought.can_tip => self.enter(&number.to_string()),
                Some(_) => self.enter(WAIT),
                None => return false,
            }
        }
        true
    }

    /// Keeps at a thought until it has gone from the host's mind. Gives whether there was still that to do.
    fn see_through(&mut self, host: &str, words: &str) -> bool {
        let key = format!("{host}: {words}");
        !self.tried.contains(&key) && (self.nudge(host, words) || self.tried.insert(key))
    }

    /// Goes where the house is gathering, and stays to the end.
    fn attend(&mut self) -> bool {
        let Some(latest) = self.times_told("The whole house is making for").checked_sub(1) else { return false };
        let (room, last_line) = GATHERINGS[latest];
        if self.heard(last_line) {
            return false;
        }
        self.go(room);
        let cues = usize::from(self.heard("sitting_4")) + usize::from(self.heard("denial"));
        let is_called_on = self.plan.appears && cues > 0 && self.tried.insert(format!("cue {cues}"));
        if !self.heard(last_line) {
            self.enter(if is_called_on { "appear" } else { WAIT });
        }
        true
    }

    fn act_one(&mut self) -> bool {
        if self.was_told("ACT TWO") {
            return false;
        }
        if !self.heard("door_unlocked") {
            return self.examine_once(("lobby", "register"))
                || self.examine_once(("library", "body"))
                || self.see_through("sally", "ask Mr Budge")
                || self.see_through("innkeeper", "nlock th");
        }
        self.nudge(["sally", "colonel", "vera"][self.plan.first % 3], "library")
    }

    fn proofs(&self) -> usize {
        let motive = self.knows("motive") || self.knows("burnt_motive");
        [self.knows("means"), motive, self.knows("opportunity")].into_iter().filter(|&has_it| has_it).count()
    }

    fn suspects(&self) -> [Suspect; 4] {
        let mut suspects = SUSPECTS;
        suspects.rotate_left(self.plan.first);
        suspects
    }

    fn act_two(&mut self) -> bool {
        if !self.was_told("ACT TWO") || self.knows("the_truth") {
            return false;
        }
        let is_before_seance = !self.heard("sitting_1");
        self.examine_once(("library", "notebook"))
            || self.save_the_leaf()
            || (self.proofs() == 0 && self.inquire())
            || (!self.was_told("a lie proves nothing") && self.question(self.suspects()[0]))
            || (is_before_seance && self.proofs() > 0 && self.nudge("vera", "seance"))
            || (self.proofs() < 2 && self.inquire())
            || (self.proofs() >= 2 && self.accuse())
    }

    fn inquire(&mut self) -> bool {
        self.plan.routes.iter().any(|route| match route {
            Route::Weapon => !self.knows("means") && self.hunt_the_weapon(),
            Route::Alibis => self.suspects().into_iter().any(|suspect| {
                !self.knows("opportunity") && (self.question(suspect) || self.examine_once(suspect.trace))
            }),
            Route::Locks => self.suspects().into_iter().any(|suspect| {
                let is_wanted = !self.knows("motive") && !self.was_told("handwriting is on the move");
                let (_, lock) = suspect.stash;
                let words = format!("{} open", lock.replace('_', " "));
                is_wanted && (self.examine_once(suspect.stash) || self.see_through("finch", &words))
            }),
        })
    }

    /// Has each hiding place opened as it is found, and holds what comes out against the wound.
    fn hunt_the_weapon(&mut self) -> bool {
        let (frosted, opened) = (self.facts_saying("has been pushed into"), self.facts_saying("Hidden in"));
        if frosted > opened {
            return self.nudge(["sally", "finch"][opened], "frost on");
        }
        if opened > 0 && !self.knows("wound_shape") {
            // One of these two may have a reason to refuse.
            let is_willing =
                self.possess("doctor") && self.thought("wound").is_some_and(|(_, thought)| thought.can_tip);
            return self.nudge(if is_willing { "doctor" } else { "colonel" }, "wound");
        }
        let mut nooks = NOOKS;
        nooks.sort_by_cached_key(|(_, nook)| self.facts_saying(&format!("{} soon after", nook.replace('_', " "))) == 0);
        nooks.into_iter().any(|nook| self.examine_once(nook))
    }

    fn facts_saying(&mut self, words: &str) -> usize {
        self.view().facts.iter().filter(|fact| fact.text.contains(words)).count()
    }

    fn question(&mut self, suspect: Suspect) -> bool {
        let (doubter, doubt) = suspect.doubter;
        (!self.knows(&format!("{}_lied", suspect.id)) && self.see_through(doubter, doubt))
            || (!self.knows(&format!("{}_secret", suspect.id)) && self.see_through(suspect.id, "knows I lied"))
    }

    fn save_the_leaf(&mut self) -> bool {
        if self.was_told("up the kitchen chimney") {
            return self.examine_once(("kitchen", "ashes"));
        }
        if self.was_told("The hand flies open") {
            let room = self.view().known.into_iter().find(|known| known.id == "leaf").and_then(|leaf| leaf.room);
            return self.examine_once((room.as_deref().unwrap_or("kitchen"), "leaf"));
        }
        if !self.was_told("handwriting is on the move") {
            return false;
        }
        self.go("kitchen");
        let is_at_stove = |known: &callboard::Known| {
            known.in_sight && known.kind == "character" && known.room.as_deref() == Some("kitchen")
        };
        let has_company = self.view().known.iter().any(is_at_stove);
        self.enter(if has_company && self.plan.appears { "appear" } else { WAIT });
        true
    }

    /// The suspect whom its proofs name.
    fn culprit(&mut self) -> &'static str {
        let view = self.view();
        let proofs = view.facts.iter().filter(|fact| ["means", "opportunity"].contains(&fact.id.as_str()));
        let evidence: String = proofs.map(|fact| fact.text.as_str()).collect();
        let is_named = |id: &&str| view.known.iter().any(|known| known.id == *id && evidence.contains(&known.name));
        LIVING.into_iter().find(is_named).unwrap()
    }

    fn accuse(&mut self) -> bool {
        let culprit = self.culprit();
        self.enter(&format!("accuse {culprit}"));
        true
    }

    fn guard_sally(&mut self) -> bool {
        if self.was_told("is locked in the cellar") {
            return self.see_through("finch", "behind the cellar door");
        }
        if !self.was_told("down to the cellar") || self.heard("saved_2") || self.heard("let_out") {
            return false;
        }
        self.go("cellar");
        let is_called_on = self.plan.appears && self.was_told("You could appear now");
        self.enter(if is_called_on { "appear" } else { WAIT });
        true
    }

    fn act_three(&mut self) -> bool {
        if !self.was_told("ACT THREE") {
            return false;
        }
        let culprit = self.culprit();
        if !self.knows("finch_did_it") {
            self.enter(&format!("follow {culprit}"));
            return true;
        }
        if self.guard_sally()
            || self.see_through("finch", "watch to Miss Marsh")
            || self.see_through("sally", "suitcase")
        {
            return true;
        }
        // It stays with each of the innocent for as long as they have something useful in mind.
        let innocent: Vec<_> = LIVING.into_iter().filter(|&id| id != culprit).collect();
        let is_inside = self.possess(innocent[self.canvassed % innocent.len()]);
        let useful = ["Beat the gong", "frost on", "ought to hear"].into_iter().find_map(|words| self.thought(words));
        match useful.filter(|_| is_inside) {
            Some((number, thought)) if thought.can_tip => self.enter(&number.to_string()),
            Some(_) => self.enter(WAIT),
            None => self.canvassed += 1,
        }
        true
    }
}
