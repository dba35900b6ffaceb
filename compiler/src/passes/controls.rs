//! The controls with which a person runs a story from outside it.

use callboard_model::{Control, Expr, capitalised};

use crate::read::{Entry, Fields, Outline};
use crate::script::{Scope, Scripts};

pub fn build(outline: &Outline, scripts: &Scripts<'_>) -> Vec<Control> {
    let control = |entry: &Entry| {
        let (id, mut fields) = (&entry.key.value, Fields::of(&entry.value, "a control", scripts.report));
        let mut text = |field| fields.text(field).map(|text| text.value.clone());
        Control {
            id: id.clone(),
            label: text("label").unwrap_or_else(|| capitalised(&id.replace('_', " "))),
            group: text("group").unwrap_or_default(),
            key: text("key"),
            words: fields.texts("words").into_iter().map(|word| word.value.clone()).collect(),
            confirm: fields.flag("confirm"),
            effects: scripts.effects(fields.require("then"), &Scope::default()).unwrap_or(Expr::NOTHING),
        }
    };
    outline.controls.iter().map(control).collect()
}
