//! Building the map.

mod legend;
mod plan;
mod rooms;
mod solids;
mod tiled;

use std::collections::BTreeMap;

use callboard_model::*;

use crate::diagnostic::Report;
use crate::read::{Fields, Outline};

/// Said of a world beyond [`Map::CELL_LIMIT`].
pub const TOO_LARGE: &str = "this world has more than 16 million cells";

/// The map, with what its drawing says about entities.
#[derive(Debug, Default)]
pub struct Ground {
    pub map: Map,
    /// The cells on which each named entity is drawn.
    pub marks: BTreeMap<String, Vec<CellId>>,
    /// Where to stand on each named object of a Tiled map that something `starts` at.
    pub places: BTreeMap<String, Vec<CellId>>,
    /// The cells of each door that was drawn without a name.
    pub plain_doors: Vec<Vec<CellId>>,
}

pub fn build(outline: &Outline, report: &Report) -> Ground {
    let mut ground = Ground::default();
    ground.map.cell_size = outline.cell_size.as_ref().and_then(|node| node.number(0.1..=100.0, report)).unwrap_or(1.0);
    ground.map.terrains = terrains(outline, report);
    let mut plain_doorways = Vec::new();
    let (plan, is_built) =
        (outline.plan.as_ref().or(outline.storeys.as_ref()), outline.boxes.is_some() || !outline.meshes.is_empty());
    match (&outline.tiled, plan) {
        (Some(drawing), None) if !is_built => plain_doorways = tiled::lay(&mut ground, drawing, outline, report),
        (Some(_), _) => {
            let span = plan.or(outline.boxes.as_ref()).map_or(outline.span, |node| node.span);
            report.error(span, "a world that is a Tiled map cannot also have a plan, boxes or meshes");
        }
        _ if !is_built => plain_doorways = plan::draw(&mut ground, outline, report),
        (_, Some(plan)) => {
            report.error(plan.span, "a world is drawn as a plan, or built of boxes and meshes, but not both")
        }
        (_, None) => solids::build(&mut ground, outline, report),
    }
    if ground.map.cells.is_empty() && !report.has_errors() {
        report.error(plan.or(outline.boxes.as_ref()).map_or(outline.span, |node| node.span), "this world is empty");
    }
    rooms::hang_doors(&mut ground, plain_doorways, outline, report);
    rooms::fill(&mut ground, outline, report);
    ground
}

fn terrains(outline: &Outline, report: &Report) -> Table<TerrainId, Terrain> {
    let mut terrains = Table::from_iter([Terrain { id: "floor".into(), cost: 1.0 }]);
    for entry in outline.terrains.iter() {
        if terrains.len() == Terrain::LIMIT {
            report.error(entry.key.span, format!("a world can have only {} terrains", Terrain::LIMIT - 1));
        }
        let cost = Fields::of(&entry.value, "a terrain", report).number("cost", 1.0..=1000.0);
        terrains.push(Terrain { id: entry.key.value.clone(), cost: cost.unwrap_or(1.0) });
    }
    terrains
}

/// The mean of some points.
pub fn middle_of(points: impl ExactSizeIterator<Item = Vector>) -> Vector {
    let share = 1.0 / points.len() as f64;
    points.fold(Vector::ZERO, |sum, point| sum + point) * share
}
