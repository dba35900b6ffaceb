//! What each tile stands for.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Reader;
use super::element::Element;
use super::features::Feature;
use super::shapes::Point;

/// The top four bits of a tile's number say how it is flipped.
const UNFLIPPED: u32 = 0x0fff_ffff;

#[derive(Clone, Copy)]
pub struct Tile {
    pub feature: Option<Feature>,
    /// Where an object that shows this tile has its position, as shares of its width and height from its top left.
    pub anchor: Point,
    /// In pixels.
    pub size: Point,
}

const PLAIN: Tile = Tile { feature: None, anchor: [0.0, 1.0], size: [0.0; 2] };

pub struct Tileset {
    usual: Tile,
    features: BTreeMap<u32, Feature>,
}

/// The tilesets of a map or a template, by the number of each one's first tile.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// None for an empty cell.
    pub fn tile(&self, gid: u32) -> Option<Tile> {
        let gid = Some(gid & UNFLIPPED).filter(|&gid| gid != 0)?;
        let Some((first, set)) = self.0.range(..=gid).next_back() else { return Some(PLAIN) };
        Some(Tile { feature: set.features.get(&(gid - first)).copied().or(set.usual.feature), ..set.usual })
    }
}

impl Reader<'_> {
    pub(super) fn tilesets(&mut self, owner: &Element) -> Tilesets {
        let report = self.report;
        let read = |element: &Element| {
            let first = element.whole("firstgid", 1..=UNFLIPPED.into(), report)? as u32;
            let Some(path) = element.get("source") else { return Some((first, self.tileset(element))) };
            // These are built into Tiled, and are not files.
            if path.value.starts_with(":/") {
                return Some((first, self.tileset(element)));
            }
            let file = (self.open)(path)?;
            if !self.tileset_files.contains_key(&file) {
                let tileset = Element::parse(file, "tileset", report).map(|root| self.tileset(&root));
                self.tileset_files.insert(file, tileset);
            }
            Some((first, self.tileset_files[&file].clone()?))
        };
        Tilesets(owner.all("tileset").filter_map(read).collect())
    }

    fn tileset(&self, element: &Element) -> Rc<Tileset> {
        let feature = |tile: &Element| {
            let has_shapes = tile.child("objectgroup").is_some_and(|shapes| shapes.child("object").is_some());
            let feature = Feature::of(tile).or(has_shapes.then_some(Feature::Wall))?;
            Some((tile.whole("id", 0..=UNFLIPPED.into(), self.report)? as u32, feature))
        };
        let alignment = element.get("objectalignment").map(|it| it.value.as_str()).filter(|&it| it != "unspecified");
        let anchor = alignment.map_or(PLAIN.anchor, |alignment| {
            [["left", "right"], ["top", "bottom"]]
                .map(|ends| ends.iter().position(|end| alignment.contains(end)).map_or(0.5, |end| end as f64))
        });
        let size = ["tilewidth", "tileheight"].map(|name| element.number(name, self.report).unwrap_or_default());
        let usual = Tile { feature: Feature::of(element), anchor, size };
        Rc::new(Tileset { usual, features: element.all("tile").filter_map(feature).collect() })
    }
}
