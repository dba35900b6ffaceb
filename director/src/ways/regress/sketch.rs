//! A rough way: the deeds that something needs, with no regard to what each undoes.

use callboard_model::{Deed, EntityId, Story, WayStep};

/// What a deed is taken to cost besides its walk, in seconds.
pub const DEED_COST: f64 = 10.0;
/// What is added for a deed that may well not help, or that destroys something.
const DOUBT_COST: f64 = 60.0;
/// What it costs for the director to send a character somewhere. Whatever the story offers a player comes first.
pub const ERRAND_COST: f64 = 30.0 * DEED_COST;

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// Roughly in seconds. It chooses among sketches of the same thing.
    pub cost: f64,
    /// Each after those that it needs.
    pub leads: Vec<Lead>,
    /// How many more deeds it takes than are listed, since some must be done again and some are not yet known.
    pub repeats: usize,
    /// It rests on luck, so a deed that does not work may be worth trying again.
    pub is_chancy: bool,
    /// It has an errand in it, or a deed that may well not help, so a better one is worth looking for.
    pub is_makeshift: bool,
}

/// A deed that looks worth trying.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub step: WayStep,
    /// Nothing else has to be done first.
    pub is_ready: bool,
}

impl Lead {
    fn is_an_errand(&self) -> bool {
        matches!(self.step.deed, Deed::Errand { .. })
    }
}

impl Sketch {
    pub fn of(deed: Deed, object: Option<EntityId>, cost: f64) -> Self {
        let lead = Lead { step: WayStep::new(deed, object), is_ready: true };
        Self { cost, is_makeshift: lead.is_an_errand(), leads: vec![lead], ..Self::default() }
    }

    pub fn waiting() -> Self {
        Self::of(Deed::Wait, None, DEED_COST)
    }

    /// Waiting for a character to wander where they are wanted, which is as dear as sending them.
    pub fn waiting_in_hope() -> Self {
        Self { is_makeshift: true, ..Self::waiting().costing(ERRAND_COST) }
    }

    pub fn length(&self) -> usize {
        self.leads.len() + self.repeats
    }

    /// Whether it sends a character somewhere, and asks no more of a player than to go somewhere.
    pub fn only_gathers_people(&self, story: &Story) -> bool {
        self.leads.iter().any(Lead::is_an_errand) && !self.asks_for_a_deed(story)
    }

    pub fn asks_for_a_deed(&self, story: &Story) -> bool {
        self.leads.iter().any(|lead| lead.step.deed.is_more_than_a_walk(story))
    }

    #[must_use]
    pub fn costing(mut self, more: f64) -> Self {
        self.cost += more;
        self
    }

    /// The same, as one that may well not help.
    #[must_use]
    pub fn doubted(self) -> Self {
        Self { is_makeshift: true, ..self.costing(DOUBT_COST) }
    }

    #[must_use]
    pub fn doubted_if(self, is_doubtful: bool) -> Self {
        if is_doubtful { self.doubted() } else { self }
    }

    /// Both, in either order.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        let (count, mut added, mut errands) = (other.leads.len(), 0_u32, 0.0);
        for lead in other.leads {
            match self.leads.iter_mut().find(|known| known.step.deed == lead.step.deed) {
                Some(known) => known.is_ready |= lead.is_ready,
                None => {
                    self.leads.push(lead);
                    added += 1;
                    errands += if lead.is_an_errand() { ERRAND_COST } else { 0.0 };
                }
            }
        }
        // What the two have in common is paid for once. A new errand is paid for in full, or it would look cheaper for every
        // deed that had to be done before it.
        self.cost += if count == 0 { other.cost } else { (other.cost * f64::from(added) / count as f64).max(errands) };
        self.repeats += other.repeats;
        self.is_chancy |= other.is_chancy;
        self.is_makeshift |= other.is_makeshift;
        self
    }

    /// This, and then another whose last deed must wait for it.
    #[must_use]
    pub fn then(self, mut other: Self) -> Self {
        if let Some(last) = other.leads.last_mut().filter(|_| !self.leads.is_empty()) {
            last.is_ready = false;
        }
        self.and(other)
    }

    /// This, and then another, none of whose deeds may come first.
    #[must_use]
    pub fn before(self, mut other: Self) -> Self {
        other.leads.iter_mut().for_each(|lead| lead.is_ready &= self.leads.is_empty());
        self.and(other)
    }

    /// The same, with its last deed done so many more times.
    #[must_use]
    pub fn repeated(mut self, times: f64) -> Self {
        /// A deed that is done again usually needs a few others first.
        const DEEDS_EACH: f64 = 3.0;
        const MOST: f64 = 200.0;
        let deeds = times.clamp(0.0, MOST) * DEEDS_EACH;
        self.repeats += deeds as usize;
        self.costing(deeds * DEED_COST)
    }

    /// The same, with so many more locked doors to come that it has not looked into. Each counts as many deeds, so that
    /// to get through one is seen as progress, however much the next turns out to need.
    #[must_use]
    pub fn leaving_doors(self, doors: usize) -> Self {
        const DEEDS_EACH: usize = 30;
        Self { repeats: self.repeats + doors * DEEDS_EACH, ..self }
    }

    /// Changes each of its steps.
    #[must_use]
    pub fn marked(mut self, mark: impl Fn(&mut WayStep)) -> Self {
        self.leads.iter_mut().for_each(|lead| mark(&mut lead.step));
        self
    }
}

/// The cheaper of two sketches of the same thing, or the only one.
pub fn better(one: Option<Sketch>, other: Option<Sketch>) -> Option<Sketch> {
    match (one, other) {
        (Some(one), Some(other)) => Some(if other.cost < one.cost { other } else { one }),
        (one, other) => one.or(other),
    }
}
