//! The report: one page that needs no script and no other file. `maud` escapes all that is put into it.

mod axis;
mod canvas;
mod charts;
mod points;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::tables::{self, CHIEF};
use super::{Style, Table, counted, plain};
use crate::results::{Calibration, Mishap, Named};
use crate::{Measure, Results};

/// The measures that are drawn side by side.
const DRAWN: [Measure; 3] = [Measure::Violations, Measure::Intrusiveness, Measure::Completion];

impl Results {
    pub fn to_html(&self) -> String {
        let design = &self.experiment;
        let title = plain(if design.title.is_empty() { &design.story } else { &design.title });
        let (headline, comparisons) = self.verdict();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (title) ": a Callboard experiment" }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body { main {
                    header { p.kicker { "Callboard experiment" } h1 { (title) } }
                    section.verdict {
                        p { strong { (headline) } }
                        @for comparison in &comparisons { p { (comparison) } }
                        p.quiet { (tables::basis(self)) }
                    }
                    (mishaps("Failed runs", "A program failed in these, so they are in no figure.", &self.failures))
                    (mishaps("Faults in the story", "Part of the story ran away in these, and was stopped.", &self.faults))
                    (self.overview())
                    @if self.pooled.len() > 1 { (self.comparison()) }
                    (self.plot_points())
                    (self.players())
                    @if !self.sweep.is_empty() { (self.curves()) }
                    @if let Some(calibration) = &self.calibration { (forecasts(calibration)) }
                    (self.everything())
                    (self.method())
                } }
            }
        };
        page.into_string() + "\n"
    }

    fn overview(&self) -> Markup {
        let subject = &self.pooled[self.experiment.subject()];
        html! { section {
            h2 { "How " (plain(&self.subject)) " did" }
            dl.figures {
                @for measure in CHIEF {
                    div {
                        dt { @if measure == Measure::IntrusivenessPerMinute { "intrusiveness " } (measure.name()) }
                        dd { (figure(&Style::of(measure).interval(subject.measures.get(measure), subject.seeds))) }
                    }
                }
            }
            @if let Some(wrecks) = self.wrecks() { p { strong { (plain(&wrecks)) } } }
            div.beside {
                figure {
                    (charts::trade_off(self))
                    (charts::directors_legend(self))
                    figcaption {
                        "Down is more punctual, and left is quieter."
                        @if self.calibration.is_some() { " Shadow only forecasts, so it stands where none does." }
                    }
                }
                (table("Each director, pooled over the players", &tables::pooled(self, &[&DRAWN[..], &[Measure::Wrecked]].concat())))
            }
        } }
    }

    fn comparison(&self) -> Markup {
        html! { section {
            h2 { "Against each other director" }
            p {
                "Each figure is that of " (plain(&self.subject)) " less the other's, on the same players and seeds. "
                "Where an interval takes in zero, the experiment has not told the two apart."
            }
            div.panels { @for measure in DRAWN { (charts::differences(self, measure)) } }
            (table("Paired differences", &tables::differences(self, true)))
            details { summary { "With each player" } (table("Paired differences by player", &tables::differences(self, false))) }
        } }
    }

    fn plot_points(&self) -> Markup {
        html! { section {
            h2 { "Where players get stuck" }
            p {
                "Of the runs in which a point opened, the share that missed its deadline or, if it has none, were still "
                "waiting for it when they were stopped. The worst come first."
            }
            (points::table(self))
        } }
    }

    fn players(&self) -> Markup {
        html! { section {
            h2 { "With each player" }
            (charts::directors_legend(self))
            div.panels { @for measure in DRAWN { (charts::by_player(self, measure)) } }
            details { summary { "The figures" } (table("Each director with each player", &tables::cells(&self.cells, &Measure::ALL))) }
        } }
    }

    fn curves(&self) -> Markup {
        html! { section {
            h2 { "What eagerness buys" }
            p { "Each director's first knob is turned from end to end. The better director's curve lies lower and further left." }
            figure.wide { (charts::sweep(self)) }
            details { summary { "The figures" } (table("The sweep", &tables::sweep(self))) }
        } }
    }

    fn everything(&self) -> Markup {
        let row = |measure: Measure| {
            let figures =
                self.pooled.iter().map(|cell| Style::of(measure).interval(cell.measures.get(measure), cell.seeds));
            std::iter::once(measure.name().to_owned()).chain(figures).collect()
        };
        let heading = std::iter::once("measure").chain(self.pooled.iter().map(|cell| cell.director.as_str()));
        html! { section {
            h2 { "Every measure" }
            (table("Every measure, pooled", &Table::new(1, heading).with(Measure::ALL.map(row))))
            h3 { "Plots and endings" }
            (table("Plots and endings", &tables::endings(self)))
        } }
    }

    fn method(&self) -> Markup {
        let design = &self.experiment;
        html! { section {
            h2 { "Method" }
            p {
                "Each director played " (counted(design.runs, "seed")) " with each of " (counted(design.players.len(), "player"))
                ", to an ending or for " (design.time_limit) " of story time. Runs on one seed are alike, so intervals are from "
                "the jackknife over seeds. Nothing here measures fun."
            }
            dl.terms {
                @for (name, meaning) in Measure::ALL.map(Measure::words) { dt { (name) } dd { (meaning) } }
                @for arm in design.directors.iter().filter(|arm| !arm.tuning.is_empty()) {
                    @let knobs: Vec<_> = arm.tuning.iter().map(|(knob, value)| format!("{knob} {value}")).collect();
                    dt { (plain(&arm.director)) } dd { "Tuned to " (plain(&knobs.join(", "))) "." }
                }
            }
            p.quiet {
                "Callboard " (plain(&design.version)) ", story " code { (plain(&design.story)) } ", fingerprint "
                code { (plain(&design.fingerprint)) } "."
            }
        } }
    }
}

fn forecasts(calibration: &Calibration) -> Markup {
    let scores = |what: &str, named: &[Named]| {
        let row = |Named { id, score }: &Named| {
            let skill = Style::PLAIN.interval(score.skill, score.seeds);
            vec![id.clone(), score.forecasts.to_string(), Style::PERCENT.number(score.base_rate), skill]
        };
        Table::new(1, [what, "forecasts", "missed", "Brier skill"]).with(named.iter().map(row))
    };
    let bands = calibration.reliability.iter().map(|band| {
        let [from, to] = [band.from, band.to].map(|risk| Style::PERCENT.number(Some(risk)));
        let missed = Style::PERCENT.interval(Some(band.missed), calibration.score.seeds);
        vec![format!("{from} to {to}"), band.forecasts.to_string(), missed]
    });
    html! { section {
        h2 { "Do the forecasts come true?" }
        p { (tables::skill(calibration)) }
        @if calibration.score.forecasts > 0 {
            div.beside {
                figure {
                    (charts::reliability(calibration))
                    figcaption { "True forecasts lie on the dashed line. Those above it were too hopeful." }
                }
                (table("Reliability", &Table::new(1, ["risk forecast", "forecasts", "missed"]).with(bands)))
            }
            details {
                summary { "By plot point and by player" }
                div.beside {
                    (table("Skill by plot point", &scores("plot point", &calibration.points)))
                    (table("Skill by player", &scores("player", &calibration.players)))
                }
            }
        }
    } }
}

fn mishaps(title: &str, words: &str, mishaps: &[Mishap]) -> Markup {
    html! {
        @if !mishaps.is_empty() {
            section.alert {
                h2 { (title) }
                details open[mishaps.len() <= 8] {
                    summary { (counted(mishaps.len(), "run")) ". " (words) }
                    (table(title, &tables::mishaps(mishaps)))
                }
            }
        }
    }
}

/// It can take the focus, so that a keyboard can scroll one that is wide.
fn table(title: &str, table: &Table) -> Markup {
    html! {
        div.scroll tabindex="0" role="region" aria-label=(title) {
            table {
                thead { tr { @for name in &table.heading { th scope="col" { (plain(name)) } } } }
                tbody { @for row in &table.rows { tr {
                    @for (column, text) in row.iter().enumerate() {
                        @if column < table.names { th scope="row" { (plain(text)) } } @else { td { (figure(text)) } }
                    }
                } } }
            }
        }
    }
}

/// With its interval, if it has one, set back.
fn figure(text: &str) -> Markup {
    let text = plain(text);
    let (mean, interval) = text.split_at(text.find(" [").filter(|_| text.ends_with(']')).unwrap_or(text.len()));
    html! { (mean) @if !interval.is_empty() { span.interval { (interval) } } }
}
