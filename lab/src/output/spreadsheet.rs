//! One row of CSV for each run.

use super::plain;
use crate::Measure;
use crate::experiment::{Design, Runs};
use crate::statistics::rounded;

/// A failed run has its row too, with `error` filled and the measures empty.
pub fn csv(design: &Design, runs: &Runs) -> csv::Result<Vec<u8>> {
    let measures = || Measure::ALL.into_iter().filter(|&measure| measure != Measure::Variety);
    let name = |measure| serde_json::json!(measure).as_str().unwrap_or_default().to_owned();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let (before, after) = (["director", "setting", "player", "seed"], ["ending", "plot", "fault", "error"]);
    writer.write_record(
        before.map(String::from).into_iter().chain(measures().map(name)).chain(after.map(String::from)),
    )?;
    for (&trial, outcome) in runs {
        let (arm, record) = (design.arm(trial.arm), outcome.as_ref().ok());
        let setting = arm.swept.as_ref().map_or(String::new(), |(knob, value)| format!("{knob}={value}"));
        let before = [&arm.director, &setting, &design.players[trial.player]].map(|name| text(name));
        let figures = measures().map(|measure| record.and_then(|record| measure.of_run(record)));
        let figures = figures.map(|figure| figure.map_or(String::new(), |figure| rounded(figure).to_string()));
        // The letter keeps a spreadsheet from reading a digest as a number.
        let plot = record.map(|record| format!("p{}", record.plot));
        let after = [
            record.and_then(|record| record.summary.ending.as_ref()),
            plot.as_ref(),
            record.and_then(|record| record.fault.as_ref()),
            outcome.as_ref().err(),
        ];
        let after = after.map(|field| field.map_or(String::new(), |field| text(field)));
        writer
            .write_record(before.into_iter().chain([design.seed_of(trial).to_string()]).chain(figures).chain(after))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// A spreadsheet runs a field that looks like a formula, unless it begins with an apostrophe.
fn text(field: &str) -> String {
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
