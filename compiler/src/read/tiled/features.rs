//! What the names, classes and properties in a map are taken to mean. Tiled itself has no standard.

use super::element::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Wall,
    Door,
    Room,
    Place,
    /// Said outright not to be a wall.
    Open,
}

const WORDS: [(Feature, &[&str]); 4] = [
    (
        Feature::Wall,
        &["wall", "collision", "collide", "collider", "collidable", "solid", "blocked", "blocking", "obstacle"],
    ),
    (Feature::Door, &["door"]),
    (Feature::Room, &["room", "area", "region"]),
    (Feature::Place, &["start", "spawn", "player", "character", "npc", "thing", "item"]),
];

/// Words that add nothing to a name, as in "Collision Layer" or `is_solid`.
const FILLER: [&str; 6] = ["is", "layer", "tile", "object", "point", "shape"];

/// A name as a story would write it: "Great Hall" is `great_hall`.
pub fn id_of(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '\u{2019}'], "");
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// The one word that a name comes down to, in the singular, if there is only one.
fn keyword(name: &str) -> Option<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase();
    let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !FILLER.contains(word));
    let mut words = words.map(|word| word.trim_end_matches('s')).filter(|it| !it.is_empty() && !FILLER.contains(it));
    words.next().filter(|_| words.next().is_none()).map(String::from)
}

impl Feature {
    pub fn named(name: &str) -> Option<Self> {
        let word = keyword(name)?;
        WORDS.iter().find(|(_, words)| words.contains(&word.as_str())).map(|&(feature, _)| feature)
    }

    /// What a layer, tile or object says that it is: by its class, or by a property such as `collides`.
    pub fn of(element: &Element) -> Option<Self> {
        let is_solid = element.properties().find_map(|(name, value)| {
            let truth = truth(&value.value)?;
            match keyword(name)?.as_str() {
                "walkable" | "passable" => Some(!truth),
                _ => (Self::named(name) == Some(Self::Wall)).then_some(truth),
            }
        });
        match (element.class().and_then(|class| Self::named(&class.value)), is_solid) {
            (None, Some(true)) => Some(Self::Wall),
            (None | Some(Self::Wall), Some(false)) => Some(Self::Open),
            (class, _) => class,
        }
    }
}

pub fn truth(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}
