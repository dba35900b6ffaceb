//! Fire and detonations, as the story's signals.

use callboard_model::{CharacterId, DisMapping, DisSignal, Story, Vector};
use callboard_runtime::Input;

use crate::earth::MapFrame;
use crate::linked_drama::LinkedDrama;
use crate::tracked::TrackedPeople;
use crate::wire::{Id, Shot};

/// Whether it happened near enough to be noticed. If it does not say where, it is taken to have.
pub fn is_in_earshot(story: &Story, mapping: &DisMapping, shot: &Shot) -> bool {
    let map = &story.map;
    let middle = Vector { x: map.width as f64, y: map.height as f64, z: 0.0 } * (map.cell_size / 2.0);
    shot.place.is_none_or(|place| MapFrame::at(mapping.origin).on_map(place).distance(middle) <= mapping.earshot)
}

/// What a hit on an entity raises, if it is one of the story's.
pub fn signal_for_hit(story: &Story, mapping: &DisMapping, people: &TrackedPeople, target: Id) -> Option<DisSignal> {
    let [site, application] = mapping.address;
    let own = mapping.published.iter().find(|entity| [site, application, entity.number] == target);
    let victim = own.map(|entity| entity.who).or_else(|| people.known_as(story, mapping, target))?;
    mapping.hits.iter().find(|&&(who, _)| who == victim).map(|&(_, signal)| signal)
}

/// Raises a signal, and counts it against whoever fired.
pub fn raise(linked: &mut impl LinkedDrama, DisSignal { signal, counts }: DisSignal, shooter: Option<CharacterId>) {
    let scene = linked.drama().scene();
    let count = shooter.zip(counts).map(|(who, property)| Input::SetProperty {
        of: scene.story.id_of(who.entity()),
        name: scene.story.properties[property].id.clone(),
        value: (scene.number(who.entity(), property) + 1.0).into(),
    });
    let by = shooter.map(|who| scene.story.id_of(who.entity()));
    let raising = Input::Signal { name: scene.story.signals[signal].clone(), by };
    count.into_iter().chain([raising]).for_each(|input| linked.give(input));
}
