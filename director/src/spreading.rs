//! Spreading a long piece of [work](crate::work) over ticks.
//!
//! Such work is written as an `async` function only so that it can be put down half way. It never waits for anything.
//! It [spends](spend) a unit each time that it is polled, so the count of polls is the count of its work.

use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use callboard_model::Ticks;

use crate::lending::{Desk, Threads};

/// Pays for work that has just been done. Whatever comes next may be left to a later tick.
pub async fn spend(mut units: u32) {
    poll_fn(|_| match units.checked_sub(1) {
        Some(left) => {
            units = left;
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await;
}

/// Does all of some work now.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
    }
}

/// One piece of work at a time, which is done a little in each tick or all at once on a lent thread.
#[derive(Debug)]
pub struct Sideline<T> {
    desk: Desk<Progress<T>>,
    work_a_tick: u32,
}

/// What some work came to, and how much of it there was.
pub type Outcome<T> = (T, u32);

struct Progress<T> {
    unfinished: Option<Pin<Box<dyn Future<Output = T> + Send>>>,
    outcome: Option<T>,
    spent: u32,
}

impl<T: Send + 'static> Sideline<T> {
    pub fn new(work_a_tick: u32) -> Self {
        Self { desk: Desk::new(Progress::default()), work_a_tick }
    }

    /// Forgets its work, since the drama has gone to another moment.
    pub fn start_afresh(&mut self) {
        self.desk.start_afresh();
    }

    pub fn is_begun(&self) -> bool {
        self.desk.is_begun()
    }

    pub fn begin(&mut self, work: impl Future<Output = T> + Send + 'static, threads: Option<&Threads>) {
        *self.desk.take_seat() = Progress { unfinished: Some(Box::pin(work)), ..Progress::default() };
        self.desk.begin(threads, |progress| progress.work_until(u32::MAX));
    }

    /// Does the work that is due so long after it began, and gives its outcome if this is the tick at which it lands. It
    /// lands after one tick, or else at the first half second by which it would have finished without a lent thread.
    pub fn carry_on(&mut self, elapsed: Ticks) -> Option<Outcome<T>> {
        let may_land = elapsed.0 == 1 || elapsed.0.is_multiple_of(5);
        let allowed = elapsed.0.saturating_mul(self.work_a_tick);
        let mut progress = self.desk.own_turn(may_land)?;
        progress.work_until(allowed);
        let spent = progress.spent;
        Some((progress.outcome.take_if(|_| may_land && spent <= allowed)?, spent))
    }

    /// Finishes the work now, and shows what it came to. It lands no sooner for that.
    pub fn preview(&self) -> Option<Outcome<T>>
    where
        T: Clone,
    {
        let mut progress = self.desk.take_seat();
        progress.work_until(u32::MAX);
        Some((progress.outcome.clone()?, progress.spent))
    }

    /// Takes up work of which there has been a [preview](Self::preview).
    pub fn resume(&mut self, (outcome, spent): Outcome<T>) {
        *self.desk.take_seat() = Progress { unfinished: None, outcome: Some(outcome), spent };
        self.desk.begin(None, |_| {});
    }
}

impl<T> Progress<T> {
    fn work_until(&mut self, allowed: u32) {
        while let Some(work) = self.unfinished.as_mut().filter(|_| self.spent < allowed) {
            self.spent += 1;
            if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                (self.unfinished, self.outcome) = (None, Some(outcome));
            }
        }
    }
}

impl<T> Default for Progress<T> {
    fn default() -> Self {
        Self { unfinished: None, outcome: None, spent: 0 }
    }
}

impl<T> fmt::Debug for Progress<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Progress").field("spent", &self.spent).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use callboard_model::Ticks;

    use super::{Sideline, spend};
    use crate::lending::Threads;

    fn landing(sideline: &mut Sideline<()>) -> Option<u32> {
        (1..1_000).find(|&elapsed| sideline.carry_on(Ticks(elapsed)).is_some())
    }

    #[test]
    fn work_lands_at_the_same_tick_however_early_it_was_done() {
        let eager = Threads::new(|job| job());
        for (units, tick) in [(0, 1), (9, 1), (10, 5), (49, 5), (50, 10), (333, 35)] {
            let [mut alone, mut lent, mut previewed, mut resumed] = [(); 4].map(|()| Sideline::new(10));
            alone.begin(spend(units), None);
            lent.begin(spend(units), Some(&eager));
            previewed.begin(spend(units), None);
            resumed.resume(previewed.preview().unwrap());
            assert_eq!([&mut alone, &mut lent, &mut previewed, &mut resumed].map(landing), [Some(tick); 4], "{units}");
        }
    }
}
