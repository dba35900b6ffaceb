//! Translating the words that are no template: the title, the controls, and the ids that a player is shown.

use callboard_model::{Labelled, Story, spaced};

use crate::diagnostic::Span;
use crate::read::{Entry, Outline, Shape};
use crate::script::Scripts;
use crate::translation::{Original, Usage};

pub fn translate(story: &mut Story, outline: &Outline, scripts: &Scripts<'_>) {
    let translator = scripts.translator;
    story.translation = scripts.take_translation();
    if !translator.is_active() {
        return;
    }
    let replace = |words: &mut String, id: &str, usage: Usage, span: Span| {
        if let Some(translated) = translator.plain(Original::new(id, usage, words, span)) {
            *words = translated;
        }
    };
    replace(&mut story.title, "title", Usage::Plain, outline.title.as_ref().map_or(outline.span, |title| title.span));
    for (control, entry) in story.controls.iter_mut().zip(outline.controls.iter()) {
        replace(&mut control.label, &format!("controls.{}.label", control.id), Usage::Plain, entry.key.span);
        replace(&mut control.group, "controls.group", Usage::Plain, entry.key.span);
        let id = format!("controls.{}.words", control.id);
        if let Some(words) =
            translator.typed(Original::new(id, Usage::TypedWords, &control.words.join(", "), entry.key.span))
        {
            control.words = words.into_iter().map(|word| word.value).collect();
        }
    }
    for direction in story.directions.iter_mut() {
        let Some(entry) = outline.directions.get(&direction.id) else { continue };
        match entry.value.peek("name").map(|name| &name.shape) {
            Some(Shape::Text(name)) => {
                let written = scripts.words_of(name);
                direction.name = translator.plain_text(written).unwrap_or_else(|| written.value.clone());
            }
            _ => {
                replace(&mut direction.name, &format!("directions.{}.name", direction.id), Usage::Label, entry.key.span)
            }
        }
    }

    let mut label = |sort: Labelled, section: &str, id: &str, span: Span| {
        let words = translator.plain(Original::new(format!("{section}.{id}"), Usage::Label, &spaced(id), span));
        story.translation.labels.extend(words.map(|words| ((sort, id.to_owned()), words)));
    };
    outline.plot.iter().for_each(|Entry { key, .. }| label(Labelled::Point, "plot", &key.value, key.span));
    for role in story.roles.iter().filter(|role| role.secret) {
        label(Labelled::Role, "roles", &role.id, outline.roles.get(&role.id).map_or(outline.span, |it| it.key.span));
    }
    for line in story.lines.iter() {
        let Some(performance) = &line.manner.performance else { continue };
        let span = outline.lines.get(&line.id).map_or(outline.span, |entry| entry.key.span);
        label(Labelled::Performance, "performances", performance, span);
    }
}
