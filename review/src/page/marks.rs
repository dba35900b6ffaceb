//! The totals, and the table of goals and marks.

use callboard_runtime::{Marked, Person};
use maud::{Markup, html};

use crate::attempt::Attempt;
use crate::sheet::{Goal, Outcome, Total, figure};
use crate::timeline::name_of;

/// With more trainees than this, their marks have tables of their own, so that each fits a printed page.
const COLUMNS: usize = 4;

pub fn out_of(Total { score, worth }: Total) -> String {
    format!("{} of {}", figure(score), figure(worth))
}

pub fn totals(attempt: &Attempt) -> Markup {
    let sheet = &attempt.sheet;
    let card = |who: Option<&str>| {
        html! {
            div data-who=[who] .team[who.is_none()] {
                dt { (who.map_or("The team".to_owned(), |who| attempt.name_of(who))) }
                " "
                @if let Some(total) = sheet.total(who) {
                    dd { (out_of(total)) }
                    " "
                    dd.share {
                        (total.percentage().floor()) "%"
                        @if let Some(verdict) = sheet.verdict(total) { ": " b { (verdict) } }
                    }
                } @else {
                    dd.share { "No mark applies" }
                }
            }
        }
    };
    let is_anyone_marked = attempt.trainees().any(|person| sheet.total(Some(&person.id)).is_some());
    html! {
        @if sheet.has_marks() {
            dl.totals {
                @if sheet.total(None).is_some() { (card(None)) }
                @if is_anyone_marked { @for person in attempt.trainees() { (card(Some(&person.id))) } }
            }
            @if let Some(pass_mark) = sheet.pass_mark { p.quiet.small { "The pass mark is " (figure(pass_mark)) "%." } }
        }
    }
}

pub fn table(attempt: &Attempt) -> Markup {
    let sheet = &attempt.sheet;
    let marked: Vec<_> = attempt.trainees().filter(|person| sheet.total(Some(&person.id)).is_some()).collect();
    let (beside, apart) = if marked.len() <= COLUMNS { (&marked[..], &[][..]) } else { (&[][..], &marked[..]) };
    let has_team = sheet.total(None).is_some();
    let has_deadlines = sheet.goals.iter().any(|goal| goal.due.is_some());
    html! {
        div.scroll {
            table.marks {
                thead { tr {
                    th { "Goal" }
                    th { "Outcome" }
                    @if has_deadlines { th { "Due" } }
                    @if has_team { th { "Team" } }
                    @for person in beside { th { (attempt.name_of(&person.id)) } }
                } }
                @for goal in &sheet.goals {
                    tr {
                        th { (goal.label) @if let Some(lesson) = goal.lesson() { small { (lesson) } } }
                        td { (outcome(attempt, goal)) }
                        @if has_deadlines { td.time { @if let Some(due) = goal.due { (due) } } }
                        @if has_team { (cell(goal.mark_of(None))) }
                        @for person in beside { (cell(goal.mark_of(Some(&person.id)))) }
                    }
                }
            }
        }
        @for people in apart.chunks(COLUMNS + 1) { (table_of_trainees(attempt, people)) }
    }
}

fn table_of_trainees(attempt: &Attempt, people: &[&Person]) -> Markup {
    let concerns_them = |goal: &&Goal| people.iter().any(|person| goal.mark_of(Some(&person.id)).is_some());
    html! {
        div.scroll {
            table.marks {
                thead { tr { th { "Goal" } @for person in people { th { (attempt.name_of(&person.id)) } } } }
                @for goal in attempt.sheet.goals.iter().filter(concerns_them) {
                    tr { th { (goal.label) } @for person in people { (cell(goal.mark_of(Some(&person.id)))) } }
                }
            }
        }
    }
}

fn outcome(attempt: &Attempt, goal: &Goal) -> Markup {
    html! {
        (in_words(goal.outcome, goal))
        @if let Some(who) = &goal.by { small { "by " (name_of(&attempt.story, who)) } }
        @for (who, &outcome) in &goal.own_outcomes {
            div { (attempt.name_of(who)) ": " (in_words(outcome, goal)) }
        }
    }
}

fn in_words(outcome: Outcome, goal: &Goal) -> Markup {
    html! {
        span.unbroken {
            @match outcome {
                Outcome::Met(time) if goal.due.is_some_and(|due| time > due) => { "Met at " (time) ", " b { "late" } }
                Outcome::Met(time) => { "Met at " (time) }
                Outcome::Kept => "Kept",
                Outcome::Broken(time) => b { "Broken at " (time) },
                Outcome::NotMet => b { "Not met" },
                Outcome::Individual => {}
            }
        }
    }
}

fn cell(mark: Option<&Marked>) -> Markup {
    let Some(&Marked { score, worth, ref who, ref remark, .. }) = mark else { return html! { td.quiet { "–" } } };
    html! {
        td.lost[score < worth] data-who=[who] {
            span.unbroken { (out_of(Total { score, worth })) }
            @if !remark.is_empty() { " " small { (remark) } }
        }
    }
}
