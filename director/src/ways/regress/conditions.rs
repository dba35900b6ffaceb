//! From a condition that fails to what it reads.

use callboard_engine::Locals;
use callboard_model::{Binary, Expr, Query, Value};

use super::readings::{Reading, readings};
use super::sketch::{Sketch, better};
use super::wishes::wish_that;
use super::{Regression, deeds_then_walks};
use crate::ways::causes::is_about_places;

/// A condition with no `&&`, `||` or `!` at its top, and the truth that is wanted of it.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub test: &'a Expr,
    pub truth: bool,
    pub locals: Locals,
}

impl Wanted<'_> {
    /// Whether it asks for one number to be above or below another.
    pub fn is_ordering(&self) -> bool {
        matches!(self.test, Expr::Binary(it, _) if !matches!(it, Binary::Equal | Binary::Unequal))
    }
}

impl Regression<'_, '_, '_> {
    /// What it takes for a condition to have a truth.
    pub(super) fn condition(&mut self, test: &Expr, truth: bool, locals: &mut Locals) -> Option<Sketch> {
        self.looks += 1;
        if self.scene().holds(test, locals) == truth {
            return Some(Sketch { is_chancy: test.is_random(), ..Sketch::default() });
        }
        self.unmet_condition(test, truth, locals)
    }

    /// The same, for one that is known not to have it.
    pub(super) fn unmet_condition(&mut self, test: &Expr, truth: bool, locals: &mut Locals) -> Option<Sketch> {
        match (test, truth) {
            (Expr::Not(inner), _) => self.condition(inner, !truth, locals),
            (Expr::All(parts), true) | (Expr::Any(parts), false) => {
                self.each(parts.iter().map(|part| (part, truth)), locals)
            }
            (Expr::All(parts) | Expr::Any(parts), _) => {
                parts.iter().fold(None, |best, part| better(best, self.condition(part, truth, locals)))
            }
            (Expr::If(parts), _) => better(
                self.each([(&parts[0], true), (&parts[1], truth)], locals),
                self.each([(&parts[0], false), (&parts[2], truth)], locals),
            ),
            (Expr::Constant(_) | Expr::Local(_), _) => None,
            _ if test.is_random() => Some(Sketch { is_chancy: true, ..Sketch::default() }),
            _ => {
                let wanted = Wanted { test, truth, locals: *locals };
                self.once(wish_that(test, truth, locals), |this| this.simple_condition(wanted))
            }
        }
    }

    fn each<'e>(&mut self, parts: impl IntoIterator<Item = (&'e Expr, bool)>, locals: &mut Locals) -> Option<Sketch> {
        let (mut deeds, mut walks) = (Sketch::default(), Vec::new());
        for (part, truth) in parts {
            let sketch = self.condition(part, truth, locals)?;
            if is_about_places(part) { walks.push(sketch) } else { deeds = deeds.and(sketch) }
        }
        Some(deeds_then_walks(deeds, walks))
    }

    pub(super) fn simple_condition(
        &mut self,
        wanted @ Wanted { test, truth, mut locals }: Wanted<'_>,
    ) -> Option<Sketch> {
        match test {
            Expr::Query(Query::IsShutIn, arguments) if !truth => {
                let [thing] = self.scene().arguments(arguments, &mut locals);
                self.opening(self.scene().shut_around(self.scene().entity(thing)?).collect())
            }
            Expr::Query(Query::IsInside | Query::IsShutIn, _) => self.change(test, None, wanted),
            Expr::Query(query, arguments) => {
                let values = self.scene().arguments(arguments, &mut locals);
                let direct = self.question(*query, values, truth);
                // The question may instead come right by being asked of something else.
                direct.or_else(|| arguments.iter().fold(None, |best, it| better(best, self.change(it, None, wanted))))
            }
            Expr::Binary(operation, sides) => {
                let [left, right] = self.scene().arguments(&sides[..], &mut locals);
                match (operation, &**sides) {
                    (Binary::Equal | Binary::Unequal, [Expr::Query(Query::RoomOf, who), _]) => {
                        let [who] = self.scene().arguments(who, &mut locals);
                        self.question(Query::At, [who, right, Value::NOBODY], truth == (*operation == Binary::Equal))
                    }
                    _ => {
                        let is_strict = matches!(operation, Binary::Greater | Binary::AtMost);
                        let is_left_short = left.0 < right.0 || (left == right && is_strict);
                        let on_left = self.change(&sides[0], Some(is_left_short), wanted);
                        better(on_left, self.change(&sides[1], Some(!is_left_short), wanted))
                    }
                }
            }
            _ => self.change(test, None, wanted),
        }
    }

    /// The best way of changing something that a part of a condition reads. `should_rise` says which way that part
    /// has to go, if it is a side of a comparison.
    fn change(&mut self, part: &Expr, should_rise: Option<bool>, wanted: Wanted<'_>) -> Option<Sketch> {
        let mut best = None;
        for reading in readings(self.scene(), part, wanted.locals) {
            if self.bookmark.is_put_down() {
                return None;
            }
            self.count_work(1);
            let sketch = match reading {
                Reading::Question(query, values) => self.change_answer(query, values, should_rise),
                _ => self.change_value(reading, should_rise, wanted),
            };
            best = better(best, sketch);
        }
        best
    }

    /// For a question that lies inside a condition.
    fn change_answer(&mut self, query: Query, values: [Value; 3], should_rise: Option<bool>) -> Option<Sketch> {
        let [first, second, _] = values;
        match (query, should_rise) {
            (Query::Distance | Query::WalkTime, _) => self.question(Query::Near, values, should_rise != Some(true)),
            (Query::SinceSeen, Some(false)) => self.question(Query::Sees, values, true),
            (Query::SinceLearned, Some(false)) | (Query::Source, _) => self.question(Query::Knows, values, true),
            (Query::SinceRaised, Some(false)) => self.question(Query::Raised, values, true),
            (Query::SinceReached, Some(false)) => self.question(Query::Reached, values, true),
            (Query::Now | Query::SinceSeen | Query::SinceLearned | Query::SinceRaised | Query::SinceReached, _) => {
                (should_rise != Some(false)).then(Sketch::waiting)
            }
            (Query::Familiarity, Some(true)) => {
                Some(self.question(Query::Near, [first, second, Value(2.0)], true)?.and(Sketch::waiting()))
            }
            _ => {
                let asked = Expr::Query(query, values.map(Expr::Constant).into());
                let holds = self.scene().holds(&asked, &mut Locals::of(&[]));
                Some(self.question(query, values, !holds)?.doubted_if(holds != (should_rise == Some(false))))
            }
        }
    }
}
