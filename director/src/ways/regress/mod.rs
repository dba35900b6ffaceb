//! Working backwards from a plot point to the few deeds that could bring it nearer.
//!
//! This only guesses. It reads every condition in the state as it is, and ignores what one deed undoes for another, so
//! the search plays each guess before it believes it.

mod bindings;
mod bookmark;
mod clashes;
mod conditions;
mod dialogue;
mod haste;
mod knowledge;
mod places;
mod points;
mod readings;
mod reserves;
mod sketch;
mod sources;
mod values;
mod wishes;

use callboard_engine::{Locals, Scene, World};
use callboard_model::{CharacterId, Deed, RoleId, Value, mix};
use rustc_hash::FxHashMap;

use self::bindings::BindingLists;
use self::bookmark::Bookmark;
use self::haste::Haste;
pub use self::places::leader;
use self::reserves::{Purpose, Reserves};
pub use self::sketch::Sketch;
use self::sketch::better;
use self::wishes::{Wish, Wishes};
use super::causes::{Causes, OpenSlot, Requirement};
use crate::spreading::spend;
use crate::work;

/// How many conditions and bindings one regression may try, and how many before it begins again in [haste].
const WORK_LIMIT: u32 = 12_000;
const THOROUGH_LIMIT: u32 = 2_000;
/// How many bindings can be ruled out in the time that it takes to follow one up.
const TRIES_A_BINDING: u32 = 16;
/// How much [work] it does before it is put down.
const WORK_AT_A_TIME: u32 = 300;
/// How many conditions deep it may go. [`Wishes`] has room for 128, but each takes about 4 KB of a host's stack.
const DEPTH_LIMIT: usize = 80;

/// What the regressions of one search pass on to the next.
#[derive(Default)]
pub struct RegressionNotes<'c> {
    lists: BindingLists<'c>,
    /// One of them has had too much to go through.
    needs_haste: bool,
}

/// Works backwards in one state. It tries values out in that state, and puts each back.
pub struct Regression<'r, 'w, 'c> {
    world: &'r mut World<'w>,
    causes: &'c Causes,
    notes: &'r mut RegressionNotes<'c>,
    /// Whether characters may be sent about and given their own options as orders, as a director can.
    may_direct: bool,
    /// The players, and then whoever one of them might be able to give orders to.
    performers: Vec<CharacterId>,
    /// The secret roles of which no player believes a true fact.
    secrets: Vec<RoleId>,
    wishes: Wishes,
    /// How far a wished-for condition would be from its truth if one reading had another value, by a hash of those two.
    gaps: FxHashMap<(Wish, u64), f64>,
    haste: Option<Haste>,
    bookmark: Bookmark,
    pub reserves: Reserves,
    /// A hash of every value that was found wanting. States that share it are alike, as far as the point goes.
    pub signature: u64,
    /// What counts toward its limit: each wish, reading and binding that it follows up, and a little for each binding that
    /// is ruled out for the first time in its search.
    pub work: u32,
    /// How many conditions it has read, and causes and bindings it has looked at, which is nearer to the time that it has taken.
    looks: u32,
    /// How much [work] it has paid for.
    paid: u32,
}

impl<'r, 'w, 'c> Regression<'r, 'w, 'c> {
    pub fn new(
        world: &'r mut World<'w>,
        causes: &'c Causes,
        notes: &'r mut RegressionNotes<'c>,
        may_direct: bool,
    ) -> Self {
        let (scene, roles) = (world.scene(), &world.story.roles);
        let secrets = roles.ids().filter(|&it| roles[it].secret && !knowledge::has_evidence(scene, it)).collect();
        let (performers, paid) = (sources::possible_performers(scene, causes), work::of_looking_back(world, 0));
        let (wishes, gaps, haste, reserves, signature, work, looks) = Default::default();
        let bookmark = Bookmark::new(WORK_AT_A_TIME);
        Self {
            world,
            causes,
            notes,
            may_direct,
            performers,
            secrets,
            wishes,
            gaps,
            haste,
            bookmark,
            reserves,
            signature,
            work,
            looks,
            paid,
        }
    }

    /// Works out an answer a little at a time, and pays for that.
    pub async fn answer<T>(&mut self, question: impl Fn(&mut Self) -> T) -> T {
        loop {
            let answer = question(self);
            self.pay().await;
            while self.notes.lists.is_unfinished() {
                self.notes.lists.carry_on(self.world.scene());
                self.count_tries();
                self.pay().await;
            }
            if self.bookmark.take_up() {
                continue;
            }
            if self.notes.needs_haste || !self.is_over_its_limit() {
                return answer;
            }
            self.notes.needs_haste = true;
            (self.wishes, self.reserves, self.signature) = Default::default();
            self.bookmark.start_afresh();
        }
    }

    async fn pay(&mut self) {
        let owed = self.unpaid_work();
        self.paid += owed;
        spend(owed).await;
    }

    fn unpaid_work(&self) -> u32 {
        work::of_looking_back(self.world, self.looks).saturating_sub(self.paid)
    }

    /// Passes a place at which it can be put down. One that has come to its limit is nearly over, and is not.
    fn take_turn(&mut self) -> u32 {
        self.bookmark.take_turn(if self.is_over_its_limit() { 0 } else { self.unpaid_work() })
    }

    fn count_work(&mut self, more: usize) {
        self.work += if self.bookmark.is_exploring() { more as u32 } else { 0 };
    }

    fn count_tries(&mut self) {
        let tries = self.notes.lists.take_tries();
        (self.work, self.looks) = (self.work + tries / TRIES_A_BINDING, self.looks + tries);
    }

    pub fn scene(&self) -> Scene<'_> {
        self.world.scene()
    }

    /// Works something out, and marks all the deeds that come up with what they are for.
    fn for_purpose(&mut self, purpose: Purpose, work_out: impl FnOnce(&mut Self) -> Option<Sketch>) -> Option<Sketch> {
        let outer = self.reserves.purpose;
        self.reserves.purpose = purpose.within(outer);
        let sketch = work_out(self);
        self.reserves.purpose = outer;
        sketch.map(|sketch| sketch.marked(|step| purpose.mark(step)))
    }

    fn keep_in_reserve(&mut self, sketch: &Sketch) {
        if self.bookmark.is_exploring() {
            self.reserves.keep(sketch);
        }
    }

    /// What a list of requirements needs. Those about places come last.
    fn requirements(&mut self, requirements: &[Requirement], locals: &mut Locals) -> Option<Sketch> {
        let (mut deeds, mut walks) = (Sketch::default(), Vec::new());
        for requirement in requirements {
            self.looks += 1;
            if self.scene().holds(&requirement.test, locals) == requirement.truth {
                deeds.is_chancy |= requirement.is_random;
                continue;
            }
            let sketch = self.unmet_condition(&requirement.test, requirement.truth, locals)?;
            if requirement.is_about_places { walks.push(sketch) } else { deeds = deeds.and(sketch) }
        }
        Some(deeds_then_walks(deeds, walks))
    }

    /// Works something out, unless it has been already or it is needed for itself.
    fn once(&mut self, wish: Wish, work_out: impl Fn(&mut Self) -> Option<Sketch>) -> Option<Sketch> {
        let turn = self.take_turn();
        if self.bookmark.is_put_down() {
            return None;
        }
        if let Some(known) = self.wishes.look_up(wish) {
            return known;
        }
        self.count_work(1);
        if self.has_to_stop() || self.wishes.depth() == DEPTH_LIMIT {
            return None;
        }
        self.wishes.begin(wish);
        let sketch = if self.notes.needs_haste { self.in_haste(work_out) } else { work_out(self) };
        if self.bookmark.is_put_down() {
            self.wishes.put_down();
            return None;
        }
        self.wishes.finish(sketch.clone());
        self.bookmark.finish_wish(turn);
        sketch
    }

    fn in_haste(&mut self, work_out: impl Fn(&mut Self) -> Option<Sketch>) -> Option<Sketch> {
        let (outer, mut best) = (self.haste, None);
        for round in Haste::rounds() {
            self.haste = Some(round);
            best = better(best, work_out(self));
            if self.has_to_stop() || best.as_ref().is_some_and(|best| !best.is_makeshift) {
                break;
            }
        }
        self.haste = outer;
        best
    }

    /// The ways of giving values to the variables that are not `given` one, less any that a fixed requirement rules out.
    fn bindings(
        &mut self,
        variables: &'c [OpenSlot],
        requirements: &'c [Requirement],
        given: &[Option<Value>],
    ) -> &[Locals] {
        self.take_turn();
        if self.has_to_stop() {
            return &[];
        }
        let list = self.notes.lists.list(self.world.scene(), variables, requirements, given);
        self.count_tries();
        if self.notes.lists.is_unfinished() {
            self.bookmark.put_down();
            return &[];
        }
        self.count_work(self.notes.lists.found(list).len());
        self.notes.lists.found(list)
    }

    fn has_to_stop(&self) -> bool {
        self.bookmark.is_put_down() || (self.bookmark.is_exploring() && self.is_over_its_limit())
    }

    fn is_over_its_limit(&self) -> bool {
        self.work > if self.notes.needs_haste { WORK_LIMIT } else { THOROUGH_LIMIT }
    }

    /// Adds a value that was found wanting to the signature, with a `key` for what it is the value of.
    fn note(&mut self, key: u64, value: Value) {
        if self.bookmark.is_exploring() {
            self.signature = mix(mix(self.signature, key), value.0.to_bits());
        }
    }

    /// Whether one of these roles is still a secret from the players.
    fn is_secret(&self, roles: &[RoleId]) -> bool {
        roles.iter().any(|role| self.secrets.contains(role))
    }
}

/// Getting to a place is wasted until everything else has been done.
fn deeds_then_walks(deeds: Sketch, walks: Vec<Sketch>) -> Sketch {
    let has_deeds = deeds.leads.iter().any(|lead| lead.step.deed != Deed::Wait);
    walks.into_iter().fold(deeds, |whole, mut walk| {
        walk.leads.last_mut().into_iter().for_each(|arrival| arrival.is_ready &= !has_deeds);
        whole.and(walk)
    })
}
