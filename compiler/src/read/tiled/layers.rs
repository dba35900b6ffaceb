//! Gathering the tiles and objects of every layer, hidden or not, through any groups.

use callboard_model::Map;

use super::element::Element;
use super::objects::Object;
use super::roles::Role;
use super::shapes::Point;
use super::tilesets::Tilesets;
use super::{Reader, data};

/// What a layer or a group hands down to all that is in it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub role: Option<Role>,
    /// In pixels.
    pub offset: Point,
}

/// A layer of a finite map, or a chunk of an infinite one.
pub struct Block {
    corner: [i64; 2],
    width: usize,
    cells: Vec<Option<Role>>,
}

impl Block {
    /// Each cell that is not empty.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], Role)> {
        let place =
            |index: usize| [self.corner[0] + (index % self.width) as i64, self.corner[1] + (index / self.width) as i64];
        self.cells.iter().enumerate().filter_map(move |(index, role)| role.map(|role| (place(index), role)))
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
                role: Role::of(layer).or_else(|| Role::named(&layer.get("name")?.value)).or(outer.role),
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
            let role = |gid| match (context.role, tilesets.tile(gid)?.role) {
                (Some(Role::Open), _) => Some(Role::Open),
                (Some(Role::Door), _) | (_, Some(Role::Door)) => Some(Role::Door),
                (Some(Role::Wall), _) | (_, Some(Role::Wall)) => Some(Role::Wall),
                _ => Some(Role::Open),
            };
            let cells = data::tiles(data, holder, count, self.report)?.into_iter().map(role).collect();
            Some(Block { corner, width, cells })
        };
        parts.into_iter().map(read).collect()
    }
}
