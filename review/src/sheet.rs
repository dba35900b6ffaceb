//! The goals of a play with their times, and its marks as they stood at the end.

use std::collections::BTreeMap;

use callboard_model::{Seconds, capitalised, spaced};
use callboard_runtime::{ChronicleEntry, Happened, Marked, PointNews, StorySketch};

#[derive(Debug, Default)]
pub struct Sheet {
    /// The story's marks or, if it has none, its plot points.
    pub goals: Vec<Goal>,
    /// The percentage that passes.
    pub pass_mark: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Goal {
    pub id: String,
    pub label: String,
    pub due: Option<Seconds>,
    pub outcome: Outcome,
    /// Who met it.
    pub by: Option<String>,
    /// The team's mark, under none, and those of the trainees to whom it applies.
    pub marks: BTreeMap<Option<String>, Marked>,
    /// How it went for each trainee to whom it applies, if it has no mark for the team.
    pub own_outcomes: BTreeMap<String, Outcome>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    #[default]
    NotMet,
    Met(Seconds),
    /// It held from the start to the end.
    Kept,
    /// It held from the start until this time.
    Broken(Seconds),
    /// It has marks only for each trainee.
    Individual,
}

impl Outcome {
    /// How a goal stands when it is first marked.
    fn at_first(is_met: bool) -> Self {
        if is_met { Self::Kept } else { Self::NotMet }
    }

    /// How it stands once a goal is found to be met, or not, at a later time than the start.
    fn after(self, is_met: bool, time: Seconds) -> Self {
        match (self, is_met) {
            (Self::NotMet | Self::Broken(_), true) => Self::Met(time),
            (Self::Kept, false) => Self::Broken(time),
            (Self::Met(_), false) => Self::NotMet,
            _ => self,
        }
    }

    pub fn time(self) -> Option<Seconds> {
        if let Self::Met(time) | Self::Broken(time) = self { Some(time) } else { None }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NotMet => "not met",
            Self::Met(_) => "met",
            Self::Kept => "kept",
            Self::Broken(_) => "broken",
            Self::Individual => "",
        }
    }
}

/// All the marks of the team, or of one trainee.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    pub score: f64,
    pub worth: f64,
}

impl Total {
    /// The score, from 0 to 100. A little is added, or 0.57 of 1 would come to just under 57.
    pub fn percentage(self) -> f64 {
        self.score / self.worth * 100.0 + 1e-9
    }
}

impl Sheet {
    pub fn of(play: &[ChronicleEntry], story: &StorySketch) -> Self {
        let points = plot_points(play);
        let marked = story.marks.iter().filter_map(|id| marked_goal(id, play, &points));
        Self { goals: if story.marks.is_empty() { points } else { marked.collect() }, pass_mark: story.pass_mark }
    }

    pub fn has_marks(&self) -> bool {
        self.goals.iter().any(|goal| !goal.marks.is_empty())
    }

    /// The team's, if `who` is none. None if no mark applies to them.
    pub fn total(&self, who: Option<&str>) -> Option<Total> {
        let marks = self.goals.iter().filter_map(|goal| goal.mark_of(who));
        let totals = marks.map(|mark| Total { score: mark.score, worth: mark.worth });
        totals.reduce(|sum, next| Total { score: sum.score + next.score, worth: sum.worth + next.worth })
    }

    /// None if the story has no pass mark.
    pub fn verdict(&self, total: Total) -> Option<&'static str> {
        Some(if total.percentage() >= self.pass_mark? { "pass" } else { "not a pass" })
    }
}

impl Goal {
    pub fn mark_of(&self, who: Option<&str>) -> Option<&Marked> {
        self.marks.get(&who.map(String::from))
    }

    /// What there is to learn, if anyone lost marks.
    pub fn lesson(&self) -> Option<&str> {
        self.marks.values().map(|mark| mark.lesson.as_str()).find(|lesson| !lesson.is_empty())
    }
}

/// The plot points that had a deadline or were reached, in the order that they were first heard of.
fn plot_points(play: &[ChronicleEntry]) -> Vec<Goal> {
    let mut points: Vec<Goal> = Vec::new();
    for entry in play {
        let Happened::Point { id, stands } = &entry.happened else { continue };
        let index = points.iter().position(|point| point.id == *id).unwrap_or_else(|| {
            points.push(Goal { id: id.clone(), label: capitalised(&spaced(id)), ..Goal::default() });
            points.len() - 1
        });
        match *stands {
            PointNews::Due(due) => points[index].due = Some(due),
            PointNews::Reached => points[index].outcome = Outcome::Met(entry.t),
            PointNews::ReachedEarlier(time) => points[index].outcome = Outcome::Met(time),
            PointNews::Overdue => {}
        }
    }
    points
}

/// None if the mark applies to nobody.
fn marked_goal(id: &str, play: &[ChronicleEntry], points: &[Goal]) -> Option<Goal> {
    let mut goal = Goal { id: id.to_owned(), outcome: Outcome::Individual, ..Goal::default() };
    for entry in play {
        let Happened::Marked(mark) = &entry.happened else { continue };
        if mark.id != id {
            continue;
        }
        if let Some(who) = &mark.who {
            let own = goal.own_outcomes.entry(who.clone()).or_insert(Outcome::at_first(mark.is_met));
            *own = own.after(mark.is_met, entry.t);
        } else {
            goal.by.clone_from(&mark.by);
            goal.outcome = match goal.outcome {
                Outcome::Individual => Outcome::at_first(mark.is_met),
                outcome => outcome.after(mark.is_met, entry.t),
            };
        }
        goal.label.clone_from(&mark.label);
        if let Some(point) = points.iter().find(|point| mark.point.as_ref() == Some(&point.id)) {
            goal.due = point.due;
            // A play that goes on from a save begins with goals that are met already.
            if goal.outcome == Outcome::Kept && point.outcome.time().is_some_and(|time| time < entry.t) {
                goal.outcome = point.outcome;
            }
        }
        goal.marks.insert(mark.who.clone(), *mark.clone());
    }
    goal.marks.retain(|_, mark| mark.worth > 0.0);
    let is_individual = goal.outcome == Outcome::Individual;
    goal.own_outcomes.retain(|who, _| is_individual && goal.marks.contains_key(&Some(who.clone())));
    (!goal.marks.is_empty()).then_some(goal)
}

/// A number, to at most two decimals. Adding zero turns -0 into 0.
pub fn figure(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}
