//! Gathering the tiles and objects of every layer, hidden or not, through any groups.

use callboard_model::Map;

use super::element::Element;
use super::features::Feature;
use super::objects::Object;
use super::shapes::Point;
use super::tilesets::Tilesets;
use super::{Reader, data};

/// What a layer or a group hands down to all that is in it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub feature: Option<Feature>,
    /// In pixels.
    pub offset: Point,
}

/// A layer of a finite map, or a chunk of an infinite one.
pub struct Block {
    corner: [i64; 2],
    width: usize,
    cells: Vec<Option<Feature>>,
}

impl Block {
    /// Each cell that is not empty.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], Feature)> {
        let place =
            |index: usize| [self.corner[0] + (index % self.width) as i64, self.corner[1] + (index / self.width) as i64];
        self.cells.iter().enumerate().filter_map(move |(index, feature)| feature.map(|feature| (place(index), feature)))
    }
}

#[derive(Default)]
pub struct Contents {
    pub blocks: Vec<Block>,
    pub objects: Vec<Object>,
    /// Including those that are only decoration.
    pub object_count: usize,
}

impl Reader<'_> {
    pub(super) fn gather(&mut self, group: &Element, tilesets: &Tilesets, outer: Context, contents: &mut Contents) {
        for layer in &group.children {
            let shift = ["offsetx", "offsety"].map(|name| layer.number(name, self.report).unwrap_or_default());
            let context = Context {
                feature: Feature::of(layer).or_else(|| Feature::named(&layer.get("name")?.value)).or(outer.feature),
                offset: [0, 1].map(|axis| outer.offset[axis] + shift[axis]),
            };
            match layer.tag.as_str() {
                "group" => self.gather(layer, tilesets, context, contents),
                "layer" => contents.blocks.extend(self.blocks(layer, tilesets, context).unwrap_or_default()),
                "objectgroup" => {
                    contents.object_count += layer.all("object").count();
                    contents.objects.extend(layer.all("object").filter_map(|it| self.object(it, tilesets, context)));
                }
                _ => {}
            }
        }
    }

    fn blocks(&mut self, layer: &Element, tilesets: &Tilesets, context: Context) -> Option<Vec<Block>> {
        let Some(data) = layer.child("data") else {
            self.report.error(layer.span, "this layer has no `data`");
            return None;
        };
        let is_chunked = data.child("chunk").is_some()
            || (self.is_infinite && data.children.is_empty() && data.text.value.trim().is_empty());
        let parts: Vec<_> =
            if is_chunked { data.all("chunk").map(|it| (it, it)).collect() } else { vec![(layer, data)] };
        let read = |(sized, holder): (&Element, &Element)| {
            let [width, height] = ["width", "height"].map(|name| sized.whole(name, 0..=i32::MAX.into(), self.report));
            let (width, count) = (width? as usize, usize::try_from(width? * height?).unwrap_or(usize::MAX));
            if count > Map::CELL_LIMIT {
                self.report.error(sized.span, "this layer has more than 16 million cells");
                return None;
            }
            self.spend(count, sized.span)?;
            let corner = [(0, "x"), (1, "y")].map(|(axis, name)| {
                let shift = context.offset[axis] / self.tile_size[axis];
                (sized.number(name, self.report).unwrap_or_default() + shift).round() as i64
            });
            let feature = |gid| match (context.feature, tilesets.tile(gid)?.feature) {
                (Some(Feature::Open), _) => Some(Feature::Open),
                (Some(Feature::Door), _) | (_, Some(Feature::Door)) => Some(Feature::Door),
                (Some(Feature::Wall), _) | (_, Some(Feature::Wall)) => Some(Feature::Wall),
                _ => Some(Feature::Open),
            };
            let cells = data::tiles(data, holder, count, self.report)?.into_iter().map(feature).collect();
            Some(Block { corner, width, cells })
        };
        parts.into_iter().map(read).collect()
    }
}
