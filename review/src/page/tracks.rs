//! Where everyone went: a map for each trainee, and one for the characters.

use std::collections::BTreeSet;

use callboard_model::Seconds;
use callboard_runtime::{LineKind, Person, Spot};
use maud::{Markup, html};

use super::floor_plan::FloorPlan;
use crate::attempt::{Attempt, Track};
use crate::row::{Row, RowKind};
use crate::sheet::figure;

/// Someone who stays this many seconds in one place has stopped there.
const STOP: f64 = 3.0;
/// A move of no more metres than this may be only a tracker's noise.
const NOISE: f64 = 1.0;
/// A move of more metres than this between two notes of their place was no walk, and is not joined up.
const LEAP: f64 = 6.0;
/// How many colours the style sheet has for characters.
const COLOURS: usize = 6;

pub fn maps(attempt: &Attempt) -> Markup {
    let on_stage = attempt.story.people.iter().filter_map(|person| Some((person, attempt.tracks.get(&person.id)?)));
    let (trainees, characters): (Vec<_>, Vec<_>) = on_stage.partition(|(person, _)| person.is_trainee);
    html! {
        p.quiet.small {
            "A track runs from ○ to ●. A time shows when someone stopped there, ◆ where they met a goal, and ▲ where "
            "they raised a signal."
        }
        div.maps {
            @for &(person, track) in &trainees { (floors(attempt, &attempt.name_of(&person.id), &[(person, track)])) }
            (floors(attempt, "The characters", &characters))
        }
    }
}

/// A figure for each floor that any of these people were on.
fn floors(attempt: &Attempt, caption: &str, people: &[(&Person, &Track)]) -> Markup {
    let spots = || people.iter().flat_map(|(_, track)| track.iter().filter_map(|&(_, spot)| spot));
    let layers: BTreeSet<_> = spots().map(|spot| spot.layer).collect();
    html! {
        @for layer in layers {
            @let here: Vec<_> = spots().filter(|spot| spot.layer == layer).collect();
            @let plan = FloorPlan::around(&attempt.story, layer, &here);
            figure {
                figcaption { (caption) @if attempt.story.layers.len() > 1 { ", level " (layer.saturating_add(1)) } }
                svg.map viewBox=(plan.view_box()) font-size=(figure(plan.letter())) role="img" aria-label=(caption) {
                    (plan.drawing(&attempt.story))
                    (people_on(plan, attempt, people))
                }
            }
        }
    }
}

fn people_on(plan: FloorPlan, attempt: &Attempt, people: &[(&Person, &Track)]) -> Markup {
    let mut labels = Labels { plan, taken: Vec::new() };
    let is_here = |spot: &Spot| spot.layer == plan.layer;
    let ends = people.iter().flat_map(|(_, track)| [track.first(), track.last()]).filter_map(|end| end?.1);
    ends.filter(is_here).for_each(|spot| labels.keep_clear(spot));
    let mut words = Vec::new();
    for &(person, track) in people {
        if person.is_trainee {
            let stops = stops(track, attempt.ended).into_iter().filter(|(_, spot)| is_here(spot));
            words.extend(stops.map(|(time, spot)| labels.place(spot, &time.to_string(), "stop")));
        } else if let Some(spot) = track.iter().filter_map(|&(_, spot)| spot).rfind(is_here) {
            words.push(labels.place(spot, &attempt.name_of(&person.id), "stop"));
        }
    }
    let rooms = attempt.story.rooms.iter().filter(|(_, spot)| is_here(spot));
    words.extend(rooms.map(|(name, spot)| labels.place(*spot, name, "room")));
    html! {
        @for (index, &(person, track)) in people.iter().enumerate() {
            g class={ "track c" (if person.is_trainee { 0 } else { 1 + index % COLOURS }) } data-who=(person.id) {
                (route(plan, track))
                @for row in attempt.timeline.iter().filter(|row| row.who.as_ref() == Some(&person.id)) {
                    (pin(plan, row, track))
                }
            }
        }
        @for label in words { (label) }
    }
}

fn route(plan: FloorPlan, track: &Track) -> Markup {
    let here: Vec<_> = track.iter().map(|&(_, spot)| spot.filter(|spot| spot.layer == plan.layer)).collect();
    let before = std::iter::once(None).chain(here.iter().copied());
    let steps = before.zip(&here).filter_map(|(before, &spot)| {
        let spot @ Spot { x, y, .. } = spot?;
        let is_joined = before.is_some_and(|before| is_within(LEAP, before, spot));
        Some(format!("{}{x} {y}", if is_joined { 'L' } else { 'M' }))
    });
    let ends = [(here.iter().flatten().next(), "start"), (here.iter().flatten().next_back(), "end")];
    html! {
        path.route d=(steps.collect::<String>()) {}
        @for (spot, class) in ends {
            @if let Some(spot) = spot {
                circle class=(class) cx=(spot.x) cy=(spot.y) r=(figure(plan.letter() * if class == "start" { 0.42 } else { 0.3 })) {}
            }
        }
    }
}

/// Marks where someone was as they met a goal or raised a signal.
fn pin(plan: FloorPlan, row: &Row, track: &Track) -> Markup {
    let shape = match row.kind {
        RowKind::Met => "M0 -1l1 1l-1 1l-1 -1z",
        RowKind::Line(LineKind::Signal) => "M0 -1.1l1.1 2h-2.2z",
        _ => return html! {},
    };
    let then = track.iter().take_while(|(time, _)| *time <= row.t).last().and_then(|&(_, spot)| spot);
    html! {
        @if let Some(spot) = then.filter(|spot| spot.layer == plan.layer) {
            path.pin data-kind=(row.kind.name()) d=(shape)
                transform={ "translate(" (spot.x) " " (spot.y) ") scale(" (figure(plan.letter() * 0.5)) ")" } {
                title { (row.t) " " (row.words()) }
            }
        }
    }
}

/// Whether two spots are on one floor, and no more than some metres apart along either axis.
fn is_within(metres: f64, one: Spot, other: Spot) -> bool {
    one.gap_to(other).is_some_and(|gap| gap <= metres)
}

/// When and where they stopped, the longest stay first.
fn stops(track: &Track, end: Seconds) -> Vec<(Seconds, Spot)> {
    let mut stops = Vec::new();
    let mut rest = &track[..];
    while let Some(&(arrived, first)) = rest.first() {
        let is_still_there = |spot: Option<Spot>| first.zip(spot).is_some_and(|(from, to)| is_within(NOISE, from, to));
        let stay_length = 1 + rest[1..].iter().take_while(|&&(_, spot)| is_still_there(spot)).count();
        // A stay begins a little short of where they come to rest, so its last spot is the one to show.
        let (_, resting) = rest[stay_length - 1];
        rest = &rest[stay_length..];
        let seconds = rest.first().map_or(end, |&(left, _)| left).0 - arrived.0;
        stops.extend(resting.filter(|_| seconds >= STOP).map(|spot| (seconds, arrived, spot)));
    }
    stops.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
    stops.into_iter().map(|(_, arrived, spot)| (arrived, spot)).collect()
}

/// Puts words on a map where they cover no others.
struct Labels {
    plan: FloorPlan,
    taken: Vec<TakenSpace>,
}

/// The room that one label takes up, around its middle.
struct TakenSpace {
    x: f64,
    y: f64,
    half_width: f64,
}

impl Labels {
    fn keep_clear(&mut self, Spot { x, y, .. }: Spot) {
        let letter = self.plan.letter();
        self.taken.push(TakenSpace { x, y: y + letter * 0.35, half_width: letter * 0.4 });
    }

    /// Above the spot if there is room, or else below it, or else nowhere.
    fn place(&mut self, Spot { x, y, .. }: Spot, words: &str, class: &str) -> Markup {
        let FloorPlan { left, width, .. } = self.plan;
        let letter = self.plan.letter();
        let half = words.chars().count() as f64 * letter * 0.29;
        let x = x.max(left + half).min(left + width - half);
        let is_clear = |y: &f64| {
            let is_beside = |other: &TakenSpace| (x - other.x).abs() > half + other.half_width;
            self.taken.iter().all(|other| is_beside(other) || (y - other.y).abs() > letter * 1.05)
        };
        let Some(y) = [y - letter * 0.75, y + letter * 1.45].into_iter().find(is_clear) else { return html! {} };
        self.taken.push(TakenSpace { x, y, half_width: half });
        html! { text class=(class) x=(figure(x)) y=(figure(y)) { (words) } }
    }
}
