//! The review as one page. `maud` escapes every word that a story or a person wrote.

mod chart;
mod floor_plan;
mod marks;
mod timeline;
mod tracks;

use callboard_model::spaced;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::attempt::Attempt;
use crate::timeline::words_of_note;

/// The page runs no script and loads nothing, and its content security policy says so.
pub const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

pub fn whole(attempts: &[Attempt], caveats: &[String]) -> Markup {
    let title = attempts.last().map(|attempt| attempt.story.title.as_str()).filter(|title| !title.is_empty());
    let title = title.unwrap_or("Untitled exercise");
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Review of " (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main {
                    p.kicker { "After-action review" }
                    h1 { (title) }
                    @for caveat in caveats { p.caveat { (caveat) } }
                    @if attempts.len() > 1 { (contents(attempts)) }
                    @for (index, attempt) in attempts.iter().enumerate() {
                        article id={ "attempt-" (index + 1) } {
                            @if attempts.len() > 1 { p.attempt { "Attempt " (index + 1) " of " (attempts.len()) } }
                            (one_attempt(attempt))
                        }
                    }
                }
            }
        }
    }
}

fn contents(attempts: &[Attempt]) -> Markup {
    html! {
        ol.contents {
            @for (index, attempt) in attempts.iter().enumerate() {
                li {
                    a href={ "#attempt-" (index + 1) } { "Attempt " (index + 1) } ": " (course_of(attempt))
                    @if let Some(total) = attempt.sheet.total(None) { " The team has " (marks::out_of(total)) "." }
                }
            }
        }
    }
}

fn one_attempt(attempt: &Attempt) -> Markup {
    html! {
        p.quiet { (course_of(attempt)) " Seed " (attempt.seed) ", director " (attempt.director.name()) "." }
        (marks::totals(attempt))
        @if !attempt.sheet.goals.is_empty() {
            section {
                h2 { @if attempt.sheet.has_marks() { "Goals and marks" } @else { "Goals" } }
                (marks::table(attempt))
            }
        }
        @if !attempt.notes.is_empty() { section { h2 { "Bookmarks and notes" } (notes(attempt)) } }
        section.together { h2 { "At a glance" } (chart::lanes(attempt)) }
        @if !attempt.tracks.is_empty() { section { h2 { "Tracks" } (tracks::maps(attempt)) } }
        section.events { h2 { "Timeline" } (timeline::table(attempt)) }
    }
}

/// How long it ran, and how it ended.
fn course_of(attempt: &Attempt) -> String {
    let start =
        if attempt.began.0 > 0.0 { format!("Taken up from a save at {}. ", attempt.began) } else { String::new() };
    match &attempt.ending {
        Some(ending) => format!("{start}Ended at {}, with “{}”.", attempt.ended, spaced(ending)),
        None => format!("{start}Played until {}.", attempt.ended),
    }
}

fn notes(attempt: &Attempt) -> Markup {
    html! {
        table.notes {
            @for note in &attempt.notes {
                tr {
                    td.time { (note.t) }
                    td {
                        @if let Some(who) = &note.who { b { (attempt.name_of(who)) ": " } }
                        span.words { (words_of_note(note)) }
                        @if note.text.is_none() && !note.is_taken_back { (timeline::just_before(attempt, note.t)) }
                    }
                }
            }
        }
    }
}
