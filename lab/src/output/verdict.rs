//! The words that open a report: which director did best, and how sure that is.

use super::{Style, counted, plain};
use crate::results::{Cell, POOLED};
use crate::statistics::Estimate;
use crate::{Measure, Results};

/// A measure that directors are judged by, and how doing better and worse on it are put.
struct Criterion {
    measure: Measure,
    better: &'static str,
    worse: &'static str,
}

/// The weightiest first.
const CRITERIA: [Criterion; 4] = [
    Criterion { measure: Measure::Completion, better: "completed more runs", worse: "completed fewer runs" },
    Criterion { measure: Measure::Wrecked, better: "had fewer runs wrecked", worse: "had more runs wrecked" },
    Criterion { measure: Measure::Violations, better: "missed fewer deadlines", worse: "missed more deadlines" },
    Criterion { measure: Measure::Intrusiveness, better: "was less intrusive", worse: "was more intrusive" },
];

/// With fewer, even a win on every seed would happen by chance more than one time in twenty.
const FEWEST_SEEDS: usize = 6;

/// It only forecasts, and so does just as `none` does.
const SHADOW: &str = "shadow";

/// A criterion on which one director differs from another.
struct Finding {
    criterion: &'static Criterion,
    is_better: bool,
}

impl Criterion {
    /// A figure, or a difference, with its sign turned so that more is better.
    fn merit(&self, figure: f64) -> f64 {
        if self.measure == Measure::Completion { figure } else { -figure }
    }
}

impl Results {
    /// A sentence that gives the verdict, and then one for each director that the leader was compared with.
    pub(super) fn verdict(&self) -> (String, Vec<String>) {
        let has_none = self.pooled.iter().any(|cell| cell.director == "none");
        let is_rival = |cell: &&Cell| cell.runs > 0 && !(has_none && cell.director == SHADOW);
        let mut rivals: Vec<_> = self.pooled.iter().filter(is_rival).collect();
        let standing = |one: &Cell| {
            let lead = |other: &Cell| i32::from(self.beats(one, other)) - i32::from(self.beats(other, one));
            (self.pooled.iter().filter(is_rival).map(lead).sum::<i32>(), merits(one))
        };
        rivals.sort_by(|one, other| standing(other).partial_cmp(&standing(one)).unwrap_or(std::cmp::Ordering::Equal));
        let Some((&leader, others)) = rivals.split_first() else {
            return ("No run was finished, so no director did best.".into(), Vec::new());
        };
        (
            plain(&self.headline(leader, others)),
            others.iter().map(|other| plain(&self.against(leader, other))).collect(),
        )
    }

    fn headline(&self, leader: &Cell, others: &[&Cell]) -> String {
        let (name, seeds) = (quoted(leader), counted(leader.seeds, "seed"));
        let unbeaten: Vec<_> = others.iter().filter(|other| !self.beats(leader, other)).collect();
        let names = unbeaten.iter().map(|other| quoted(other)).collect::<Vec<_>>().join(" or ");
        if others.is_empty() {
            format!("Only {name} has results to judge, so there is no best director to name.")
        } else if unbeaten.is_empty() {
            format!(
                "The best director was {name}. Over {seeds}, its lead on each of the others is clear at 95% confidence."
            )
        } else if unbeaten.iter().all(|other| merits(other) == merits(leader)) {
            format!("No director did best: over {seeds}, {name} did just the same as {names}.")
        } else {
            format!(
                "The best director may be {name}, but that is not sure: {seeds} cannot show that it is better than {names}. \
                More runs may."
            )
        }
    }

    fn against(&self, leader: &Cell, other: &Cell) -> String {
        let in_words = |finding: &Finding| {
            let Criterion { measure, better, worse } = *finding.criterion;
            let [own, theirs] =
                [leader, other].map(|it| Style::of(measure).number(it.measures.get(measure).map(|it| it.mean)));
            let unit = if measure.is_share() { "" } else { " a run" };
            format!("{} ({own} against {theirs}{unit})", if finding.is_better { better } else { worse })
        };
        let findings = self.findings(leader, other);
        let [gains, costs] = [true, false].map(|is_better| {
            findings.iter().filter(|it| it.is_better == is_better).map(in_words).collect::<Vec<_>>().join(" and ")
        });
        let what = match (gains.is_empty(), costs.is_empty()) {
            (true, true) => "was not surely better or worse".into(),
            (false, false) => format!("{gains}, but {costs}"),
            _ => format!("{gains}{costs}"),
        };
        // With no sure gain, say what makes it the leader at all.
        let mut ahead =
            CRITERIA.iter().zip(merits(leader)).zip(merits(other)).filter(|((_, own), theirs)| own > theirs);
        let unsure = ahead.next().filter(|_| gains.is_empty()).map_or(String::new(), |((criterion, _), _)| {
            format!(" It {}, which could be chance.", in_words(&Finding { criterion, is_better: true }))
        });
        format!("Beside {}, {} {what}.{unsure}", quoted(other), quoted(leader))
    }

    /// Whether one director is surely ahead of another on some criterion, and not behind on any that is weightier. Few
    /// seeds are enough to tell who is quieter, so without that proviso doing nothing would win every small experiment.
    fn beats(&self, one: &Cell, other: &Cell) -> bool {
        one.seeds.min(other.seeds) >= FEWEST_SEEDS
            && self.findings(one, other).first().is_some_and(|finding| {
                let weightier =
                    CRITERIA.iter().take_while(|criterion| criterion.measure != finding.criterion.measure).count();
                finding.is_better
                    && merits(one).iter().zip(merits(other)).take(weightier).all(|(&own, theirs)| own >= theirs)
            })
    }

    /// The criteria on which the interval of two directors' paired difference leaves out zero, the weightiest first.
    fn findings(&self, one: &Cell, other: &Cell) -> Vec<Finding> {
        let pair = [&one.director, &other.director];
        let mut pooled = self.differences.iter().filter(|it| it.player == POOLED && it.seeds > 1);
        let Some(paired) = pooled.find(|it| [&it.director, &it.against] == pair || [&it.against, &it.director] == pair)
        else {
            return Vec::new();
        };
        let finding = |criterion: &'static Criterion| {
            let Estimate { mean, .. } =
                paired.measures.get(criterion.measure).filter(|it| it.low > 0.0 || it.high < 0.0)?;
            Some(Finding { criterion, is_better: (criterion.merit(mean) > 0.0) == (paired.director == one.director) })
        };
        CRITERIA.iter().filter_map(finding).collect()
    }
}

/// Bare, the name `none` would read as an answer.
fn quoted(cell: &Cell) -> String {
    format!("“{}”", cell.director)
}

/// A director's means, in the order of the criteria.
fn merits(cell: &Cell) -> Vec<f64> {
    CRITERIA
        .iter()
        .map(|criterion| cell.measures.get(criterion.measure).map_or(0.0, |it| criterion.merit(it.mean)))
        .collect()
}
