//! What was learned, and the section of a story that says so.

use std::f64::consts::LN_2;

use callboard_runtime::{PlayRecord, PlayerTraits, Suppositions};
use serde::Serialize;
use serde_json::{Map, Value};

use super::{FEWEST_COMMANDS, FEWEST_RECORDINGS};
use crate::Measure;
use crate::output::{Style, Table, counted};
use crate::statistics::{Estimate, Jackknife};

#[derive(Clone, Debug, Serialize)]
pub struct Learned {
    /// Callboard's.
    version: &'static str,
    recordings: usize,
    /// The recordings that were of no use.
    passed_over: usize,
    /// Those that no hint prompted.
    commands: usize,
    player_model: Map<String, Value>,
    /// To be pasted into the story.
    section: String,
    /// None with too few recordings or commands.
    gain: Option<Gain>,
}

/// How many bits less a fitted model was surprised, for each command, on the recordings that it was not fitted to.
#[derive(Clone, Debug, Serialize)]
struct Gain {
    total: Option<Estimate>,
    commands: Option<Estimate>,
    pauses: Option<Estimate>,
    hints: Option<Estimate>,
}

impl Gain {
    fn of(before: &[PlayRecord], after: &[PlayRecord]) -> Self {
        let gain = |surprise: fn(&PlayRecord) -> f64| {
            let sums =
                |(before, after): (&PlayRecord, _)| vec![(surprise(before) - surprise(after)) / LN_2, before.commands];
            Estimate::of(&Jackknife::of_totals(before.iter().zip(after).map(sums).enumerate(), |sums| {
                sums[0] / sums[1]
            }))
        };
        Self {
            total: gain(PlayRecord::surprise),
            commands: gain(|record| record.surprise_at_commands),
            pauses: gain(|record| record.surprise_at_pauses),
            hints: gain(|record| record.surprise_at_hints),
        }
    }
}

impl Learned {
    /// `before` has a record for each recording by the story's own model, and `after` by one fitted to other recordings.
    pub(super) fn new(fitted: &Suppositions, before: &[PlayRecord], after: &[PlayRecord], passed_over: usize) -> Self {
        let player_model = fields(fitted);
        let lines: String =
            player_model.iter().map(|(name, value)| format!("    {name}: {},\n", written(value))).collect();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            recordings: before.len(),
            passed_over,
            commands: before.iter().map(|record| record.commands).sum::<f64>() as usize,
            section: format!("player_model: (\n{lines}),"),
            player_model,
            gain: (!after.is_empty()).then(|| Gain::of(before, after)),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The section, under comments that say how good it is. All of it can be pasted.
    pub fn to_text(&self) -> String {
        let source = format!(
            "Fitted to {} in {}.",
            counted(self.commands, "unprompted command"),
            counted(self.recordings, "recording")
        );
        let verdict = match &self.gain {
            Some(gain) => self.verdict(gain),
            None => format!(
                "To have the fit judged, give {FEWEST_RECORDINGS} recordings or more, with {FEWEST_COMMANDS} such commands in all."
            ),
        };
        let passed_over = match self.passed_over {
            0 => String::new(),
            count => format!(" Passed over {}.", counted(count, "recording")),
        };
        let notes = format!("{source}{passed_over}\n{verdict}");
        notes.lines().map(|line| format!("// {line}\n")).chain([self.section.clone()]).collect()
    }

    fn verdict(&self, &Gain { total, commands, pauses, hints }: &Gain) -> String {
        let in_words = match total {
            Some(gain) if gain.low > 0.0 => "It foresees them better than the story's model does.",
            Some(gain) if gain.high < 0.0 => "It foresees them worse than the story's model does, so keep that.",
            _ => "That could be chance: record more plays before you rely on it.",
        };
        let style = Style::of(Measure::Intrusiveness).signed();
        let rows = [("what they did", commands), ("their pauses", pauses), ("hints taken", hints), ("in all", total)];
        let rows = rows.map(|(name, gain)| vec![name.to_owned(), style.interval(gain, self.recordings)]);
        let table = Table::new(1, ["foreseeing", "gain, in bits a command"]).with(rows);
        format!(
            "On the recordings that were left out of each fit, with 95% intervals:\n{}\n{in_words}",
            table.to_text()
        )
    }
}

/// Those that were fitted, and any others that the story has set.
fn fields(Suppositions { traits, styles }: &Suppositions) -> Map<String, Value> {
    const FITTED: [&str; 6] = ["hesitation", "pace", "hints", "competence", "insight", "confidence"];
    let usual = serde_json::json!(PlayerTraits::default());
    let mut fields = serde_json::json!(traits).as_object().cloned().unwrap_or_default();
    fields.retain(|name, value| !value.is_null() && (FITTED.contains(&name.as_str()) || *value != usual[name]));
    fields.insert("styles".into(), styles.iter().map(|(id, prior)| (id.clone(), Value::from(*prior))).collect());
    fields
}

/// A number, or a map of numbers, as a story has it.
fn written(value: &Value) -> String {
    let Value::Object(entries) = value else { return value.to_string() };
    let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key:?}: {value}")).collect();
    format!("{{{}}}", entries.join(", "))
}
