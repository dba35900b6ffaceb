//! What compiles, but will probably go wrong in play.

mod fixed_values;
mod roles;
mod rooms;
mod scenery;
mod settings;
mod walks;

use callboard_model::{Aim, Direction, Expr, Id, Precondition, Query, Story, Trigger, Value};

use crate::diagnostic::{Report, Span};
use crate::names::{Names, Symbols};
use crate::read::{Entry, Outline, Section};
use fixed_values::FixedValues;

pub fn report_all(story: &Story, outline: &Outline, names: &Names, report: &Report) {
    if report.has_errors() {
        return;
    }
    let fixed = FixedValues::of(story);
    rooms::cut_off(&fixed, outline, report);
    rooms::locked_for_ever(&fixed, outline, report);
    roles::unfillable(&fixed, outline, report);
    walks::longer_than_deadlines(&fixed, outline, report);
    unhelped_preconditions(&fixed, outline, report);
    settings::overwritten(story, outline, names, report);
    players_without_verbs(story, outline, report);
    signals_between_beats(story, outline, report);
    scenery::missing(story, outline, report);
    if !outline.is_world {
        never_used(&outline.lines, &names.lines, "line", report);
        never_used(&outline.conversations, &names.conversations, "conversation", report);
        never_called(outline, report);
    }
}

/// Where one of a point's preconditions is written.
fn precondition_span(point: &Entry, index: usize) -> Span {
    point.value.peek_items("when").get(index).map_or(point.key.span, |node| node.span)
}

/// The director is to bring these about in time, or to prevent them, and has no way to.
fn unhelped_preconditions(fixed: &FixedValues<'_>, outline: &Outline, report: &Report) {
    let story = fixed.story;
    for (point, entry) in story.plot.iter().zip(outline.plot.iter()) {
        let unaided = entry.value.peek_items("unaided");
        let unaided: Vec<_> = unaided.iter().filter_map(|node| Some(node.text(report)?.value.trim())).collect();
        let is_seen_to = |precondition: &Precondition| {
            unaided.contains(&precondition.text.as_str())
                || precondition.remedies.iter().any(|&id| could_give(fixed, precondition, &story.directions[id]))
        };
        if point.aim == Aim::Avoid && !point.preconditions.iter().any(is_seen_to) {
            let message = format!("no direction defends `{}`, so the director cannot keep it from happening", point.id);
            let hint = "add one whose `helps` is `!` and a precondition, or list one under `unaided` if it needs none";
            report.warn(entry.key.span, message, hint);
        }
        if point.aim != Aim::Seek || point.within.is_none() {
            continue;
        }
        for (index, precondition) in point.preconditions.iter().enumerate() {
            let always_holds = fixed.value(&precondition.test, &|_| None) == Some(true.into());
            if !is_seen_to(precondition) && !always_holds {
                let has_none = story.directions.is_empty();
                let remedy = if has_none { "include \"std:directions\"" } else { "add one whose `helps` matches it" };
                report.warn(
                    precondition_span(entry, index),
                    format!(
                        "no direction helps this precondition, so the director cannot keep the deadline of `{}`",
                        point.id
                    ),
                    format!("{remedy}, or list it under `unaided` if it needs none"),
                );
            }
        }
    }
}

fn could_give(fixed: &FixedValues<'_>, precondition: &Precondition, direction: &Direction) -> bool {
    if direction.step.is_some() {
        return !fixed.story.players.is_empty() && fixed.may_be_brought_about(&precondition.test);
    }
    let known: Vec<_> = precondition.arguments.iter().map(|argument| fixed.value(argument, &|_| None)).collect();
    let given = |name: &Expr| if let Expr::Local(slot) = name { *known.get(*slot)? } else { None };
    let differs = |(wanted, known): (&Option<Value>, &Option<Value>)| wanted.zip(*known).is_some_and(|(a, b)| a != b);
    !direction.pattern.iter().zip(&known).any(differs) && fixed.may_hold(direction.when.as_ref(), &given)
}

/// One whom a host moves may have no need of any.
fn players_without_verbs(story: &Story, outline: &Outline, report: &Report) {
    let player = story.players.iter().find(|&&who| !story.characters[who].is_hosted);
    let entry = player.and_then(|who| outline.characters.get(&story.entities[who.entity()].id));
    if let Some(entry) = entry.filter(|_| story.language.verbs.is_empty() && !outline.is_lone_script) {
        let message = "the story has no verbs, so this player can do nothing";
        report.warn(entry.key.span, message, "include \"std:player\", or write some `verbs`");
    }
}

/// A signal lasts for one tick, and a rule with a beat is tried in one tick of ten at most.
fn signals_between_beats(story: &Story, outline: &Outline, report: &Report) {
    for rule in story.rules.iter().filter(|rule| matches!(rule.trigger, Trigger::Every(_))) {
        let mut scripts = rule.when.iter().chain([&rule.effects]);
        let reads_one = scripts.any(|script| script.has_part(|part| matches!(part, Expr::Query(Query::Raised, _))));
        if let Some(entry) = outline.rules.get(&rule.id).filter(|_| reads_one) {
            let message = "`raised` holds for only one tick, so this rule will nearly always miss it";
            report.warn(entry.key.span, message, "name the signal in `on`, or test `since_raised(signal) < 1`");
        }
    }
}

/// A function is checked only where it is called, so such a one may also be wrong.
fn never_called(outline: &Outline, report: &Report) {
    for function in outline.functions.values().filter(|it| !it.is_called.get() && !report.is_standard(it.span)) {
        let hint = format!("nothing in the story calls `{}`, so it has not been checked", function.name);
        report.warn(function.span, "this function is never used", hint);
    }
}

fn never_used<I: Id>(section: &Section, symbols: &Symbols<I>, what: &str, report: &Report) {
    for (index, entry) in section.iter().enumerate() {
        if !symbols.is_mentioned(I::from_index(index)) && !report.is_standard(entry.key.span) {
            let hint = format!("nothing in the story names `{}`", entry.key.value);
            report.warn(entry.key.span, format!("this {what} is never used"), hint);
        }
    }
}
