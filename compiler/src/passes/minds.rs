//! Whose options are whose: characters' minds, and the styles that stand in for players.

use std::collections::BTreeMap;

use callboard_model::{
    Body, Character, CharacterId, Kind, KindId, OptionId, OptionSpec, Reasoner, Style, StyleId, Table, VerbId,
    stream_key,
};

use super::kinds::drive_kind;
use super::options::Options;
use super::{inherit, schedules};
use crate::read::{Entry, Fields, Node, Outline, Shape};
use crate::script::{Scope, Scripts};

/// Gives the characters, and which of them are players.
pub fn characters(outline: &Outline, options: &mut Options<'_>) -> (Table<CharacterId, Character>, Vec<CharacterId>) {
    let Scripts { names, report, draws, .. } = options.scripts;
    let drive_kinds: Vec<_> = outline.drives.iter().map(|drive| drive_kind(drive, names, report)).collect();
    let (mut characters, mut players, mut shared_minds) = (Table::default(), Vec::new(), BTreeMap::new());
    for (entry, (_, _, &kind)) in outline.characters.iter().zip(names.entities.iter()) {
        let is_player = entry.value.peek_flag("player", report);
        let mut character = Character { key: stream_key(&entry.key.value), ..Character::default() };
        character.is_hosted = entry.value.peek_flag("hosted", report);
        character.drives = (0..drive_kinds.len()).filter(|&drive| names.kind_is(kind, drive_kinds[drive])).collect();
        let [own, schedule] = ["mind", "schedule"].map(|field| entry.value.peek(field));
        character.mind = match own.or(schedule) {
            Some(own) if is_player => {
                report.error_with(
                    own.span,
                    "a player has no mind of their own",
                    "the story's `styles` stand in for them",
                );
                None
            }
            Some(_) => draws.for_heir("characters", &entry.key.value, || mind(kind, own, schedule, options)),
            None if is_player => None,
            None => *shared_minds
                .entry(kind)
                .or_insert_with(|| draws.for_heir("kinds", names.kinds.name(kind), || mind(kind, None, None, options))),
        };
        add_knowledge(&mut character, entry.value.peek_items("knows"), options.scripts);
        let who = characters.push(character);
        players.extend(is_player.then_some(who));
    }
    (characters, players)
}

/// Each name is of a fact that the character believes, or else of an entity whose place it knows.
fn add_knowledge(character: &mut Character, knows: &[Node], Scripts { names, report, .. }: &Scripts<'_>) {
    for name in knows.iter().filter_map(|item| item.text(report)) {
        match (names.facts.get_written(name, report), names.entities.get_written(name, report)) {
            (Some(fact), _) => character.believes.push(fact),
            (None, Some(entity)) => character.has_seen.push(entity),
            (None, None) => {
                let known = names.facts.names().chain(names.entities.names());
                report.unknown(name.span, "fact, character, room or thing", &name.value, known);
            }
        }
    }
}

/// A mind given as a list adds to the options of the kinds above it. One given as an option replaces them.
/// A schedule adds its options to either.
fn mind(kind: KindId, own: Option<&Node>, schedule: Option<&Node>, options: &mut Options<'_>) -> Option<OptionId> {
    let (names, outline) = (options.scripts.names, options.outline);
    let inherited =
        names.lineage(kind).filter_map(|kind| outline.kinds.get(names.kinds.name(kind))?.value.peek("mind"));
    let parts: Vec<_> = own.into_iter().chain(inherited).collect();
    let is_option = |node: &&Node| matches!(node.shape, Shape::Record(..));
    let span = parts.first().copied().or(schedule)?.span;
    let mut choices: Vec<_> = match (parts.first().copied().filter(is_option), schedule) {
        (Some(whole), None) => return Some(endless_option(whole, Scope::of_me(kind), options)),
        (Some(whole), Some(_)) => vec![whole.clone()],
        (None, _) => {
            let lists: Vec<_> = parts.iter().take_while(|part| !is_option(part)).collect();
            lists.iter().rev().flat_map(|list| list.items()).cloned().collect()
        }
    };
    choices.extend(schedule.into_iter().flat_map(|schedule| schedules::options(schedule, options.scripts)));
    let whole = Node::record(span, vec![Entry::new("choose", span, Shape::List(choices))]);
    Some(endless_option(&whole, Scope::of_me(kind), options))
}

/// An option that a character lives by, which never ends.
fn endless_option(node: &Node, scope: Scope, options: &mut Options<'_>) -> OptionId {
    let flat = inherit::flattened(node, options.outline, options.scripts.report);
    let mut fields = Fields::of(&flat, "a mind", options.scripts.report);
    fields.allow(&["like"]);
    let option = options.read(&mut fields, scope);
    options.add(OptionSpec { repeats: true, ..option }, node.span)
}

pub fn styles(outline: &Outline, options: &mut Options<'_>) -> Table<StyleId, Style> {
    let Scripts { report, draws, .. } = options.scripts;
    let is_shared = |entry: &&Entry| entry.value.peek_flag("shared", report);
    let (shared, own): (Vec<_>, Vec<_>) = outline.styles.iter().partition(is_shared);
    let choices = |entry| {
        let mut fields = Fields::of(entry, "a shared style", report);
        fields.allow(&["shared"]);
        fields.require("choose").map_or(&[][..], Node::items)
    };
    let shared: Vec<_> = shared.into_iter().flat_map(|entry| choices(&entry.value)).collect();
    own.into_iter().map(|entry| draws.for_heir("styles", &entry.key.value, || style(entry, &shared, options))).collect()
}

/// A style chooses among operators, each given with the verb that shows a player doing the same.
fn style(entry: &Entry, shared: &[&Node], options: &mut Options<'_>) -> Style {
    let (report, outline) = (options.scripts.report, options.outline);
    let mut fields = Fields::of(&entry.value, "a style", report);
    let prior = fields.number("prior", 0.001..=1000.0).unwrap_or(1.0);
    let mut scope = Scope::of_me(Kind::CHARACTER);
    scope.is_naive = true;
    let (mut branches, mut verbs) = (Vec::new(), Vec::new());
    fields.allow(&["shared"]);
    for choice in fields.require("choose").map_or(&[][..], Node::items).iter().chain(shared.iter().copied()) {
        let choice = inherit::flattened(choice, outline, report);
        let verb = choice.peek("verb").and_then(|verb| outline.verbs.find(verb.text(report)?, "verb", report));
        if let Some(branch) = options.branch(&choice, &scope) {
            branches.push(branch);
            verbs.push(verb.map(VerbId::new));
        }
    }
    let mind = OptionSpec {
        repeats: true,
        ..options.bare(Body::Reasoner(Reasoner::Weighted { cutoff: 0.0 }, branches), entry.key.span)
    };
    Style { id: entry.key.value.clone(), prior, mind: options.add(mind, entry.key.span), verbs }
}
