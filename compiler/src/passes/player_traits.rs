//! The `player_model` setting: what the director supposes of a player before it has seen them play.

use callboard_model::{PlayerTraits, Style, StyleId, Table};

use crate::diagnostic::Report;
use crate::read::{Fields, Outline, Shape};

/// Also gives the styles any priors that the setting has for them.
pub fn build(outline: &Outline, styles: &mut Table<StyleId, Style>, report: &Report) -> PlayerTraits {
    let usual = PlayerTraits::default();
    let Some(setting) = &outline.player_model else { return usual };
    let mut fields = Fields::of(setting, "a player model", report);
    for entry in fields.entries("styles") {
        let prior = entry.value.number(0.001..=1000.0, report);
        match styles.find(|style| style.id == entry.key.value) {
            Some(style) => styles[style].prior = prior.unwrap_or(styles[style].prior),
            None if outline.styles.iter().any(|style| style.key.value == entry.key.value) => {
                report.error(entry.key.span, "a shared style is a part of every other, and has no weight of its own");
            }
            None => report.unknown(entry.key.span, "style", &entry.key.value, styles.iter().map(|it| it.id.as_str())),
        }
    }
    let mut seconds = |field| {
        let node = fields.get(field)?;
        let seconds = if let Shape::Number(seconds) = node.shape { seconds } else { node.time(report)?.seconds().0 };
        if !(0.1..=3600.0).contains(&seconds) {
            report.error(node.span, format!("`{field}` must be from a tenth of a second to an hour"));
        }
        Some(seconds)
    };
    PlayerTraits {
        hesitation: seconds("hesitation"),
        pace: seconds("pace").unwrap_or(usual.pace),
        catching_on: seconds("catching_on").unwrap_or(usual.catching_on),
        spell: seconds("spell").unwrap_or(usual.spell),
        hint_answered: seconds("hint_answered").unwrap_or(usual.hint_answered),
        hint_kept: seconds("hint_kept").unwrap_or(usual.hint_kept),
        hints: fields.number("hints", 0.01..=0.99).unwrap_or(usual.hints),
        competence: fields.number("competence", 0.01..=0.99).unwrap_or(usual.competence),
        insight: fields.number("insight", 0.01..=0.99).unwrap_or(usual.insight),
        knack: fields.number("knack", 0.01..=0.99).unwrap_or(usual.knack),
        confidence: fields.number("confidence", 0.1..=20.0).unwrap_or(usual.confidence),
        forgetting: fields.number("forgetting", 0.001..=0.4).unwrap_or(usual.forgetting),
        surprise: fields.number("surprise", 0.0001..=0.5).unwrap_or(usual.surprise),
        wrong_target: fields.number("wrong_target", 0.0..=1.0).unwrap_or(usual.wrong_target),
        trust_in_style: fields.number("trust_in_style", 0.1..=100.0).unwrap_or(usual.trust_in_style),
    }
}
