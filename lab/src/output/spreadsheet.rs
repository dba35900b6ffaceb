//! One row of CSV for each run.

use super::plain;
use crate::Measure;
use crate::experiment::{Design, Outcome, Runs, Trial};
use crate::statistics::rounded;

/// These come after the notes, so that a program which counts columns finds the others where they have always been.
const LAST_COLUMNS: [Measure; 4] = [Measure::Wrecked, Measure::Unwanted, Measure::LostEndings, Measure::Overridden];

/// A failed run has its row too, with `error` filled and the measures empty.
pub fn csv(design: &Design, runs: &Runs) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(heading())?;
    for (&trial, outcome) in runs {
        writer.write_record(row(design, trial, outcome))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn heading() -> impl Iterator<Item = String> {
    let run = ["director", "knob", "knob_value", "player", "seed"].map(String::from);
    let name = |measure: Measure| serde_json::json!(measure).as_str().unwrap_or_default().to_owned();
    let notes = ["ending", "plot", "fault", "error"].map(String::from);
    run.into_iter().chain(measures().map(name)).chain(notes).chain(LAST_COLUMNS.map(name))
}

fn row(design: &Design, trial: Trial, outcome: &Outcome) -> impl Iterator<Item = String> {
    let (arm, record) = (design.arm(trial.arm), outcome.as_ref().ok());
    let run = [
        Some(text(&arm.director)),
        arm.swept.as_ref().map(|swept| text(&swept.knob)),
        arm.swept.as_ref().map(|swept| swept.value.to_string()),
        Some(text(&design.players[trial.player])),
        Some(design.seed_of(trial).to_string()),
    ];
    let figure = move |measure: Measure| Some(rounded(measure.of_run(record?)?).to_string());
    let notes = [
        record.and_then(|record| record.summary.ending.as_deref()).map(text),
        // The letter keeps a spreadsheet from reading a digest as a number.
        record.map(|record| text(&format!("p{}", record.plot))),
        record.and_then(|record| record.fault.as_deref()).map(text),
        outcome.as_ref().err().map(|error| text(error)),
    ];
    run.into_iter()
        .chain(measures().map(figure))
        .chain(notes)
        .chain(LAST_COLUMNS.map(figure))
        .map(Option::unwrap_or_default)
}

/// Those that a single run has, but for the last columns.
fn measures() -> impl Iterator<Item = Measure> {
    Measure::ALL.into_iter().filter(|&measure| measure != Measure::Variety && !LAST_COLUMNS.contains(&measure))
}

/// A spreadsheet runs a field that looks like a formula, unless it begins with an apostrophe.
pub fn text(field: &str) -> String {
    let field = plain(field);
    if field.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{field}") } else { field }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_that_a_spreadsheet_would_run_is_marked_as_text() {
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", " =1"] {
            assert_eq!(text(formula), format!("'{formula}"));
        }
        assert_eq!([text("\t=1"), text("\r\n=1"), text("a=1\u{1b}")], ["' =1", "'  =1", "a=1\u{fffd}"]);
    }
}
