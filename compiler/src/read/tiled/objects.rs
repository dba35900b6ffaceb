//! Objects, with what they take from their templates.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::element::{Element, number};
use super::features::{Feature, id_of};
use super::layers::Context;
use super::shapes::{Figure, Point};
use super::tilesets::{Tile, Tilesets};
use super::{Reader, data};
use crate::diagnostic::Span;
use crate::read::Text;

/// A named shape that says nothing of what it is counts as a room if it is larger than this, in cells.
const LARGEST_PLACE: f64 = 2.0;
/// How many sides an ellipse is drawn with.
const SIDES: u32 = 48;

/// An object that means something to the world.
pub struct Object {
    pub span: Span,
    /// Empty if it has no name.
    pub id: String,
    pub feature: Feature,
    pub figure: Figure,
}

#[derive(Clone)]
enum Form {
    Ellipse,
    Label,
    Polygon(Rc<[Point]>),
    Line(Rc<[Point]>),
}

/// What one element says of an object. The rest comes from its template.
#[derive(Clone, Default)]
pub struct Description {
    name: Option<Rc<str>>,
    class: Option<Rc<str>>,
    feature: Option<Feature>,
    tile: Option<Tile>,
    size: [Option<f64>; 2],
    rotation: Option<f64>,
    /// None for a rectangle or a point.
    form: Option<Form>,
}

impl Reader<'_> {
    /// None if the object is only decoration.
    pub(super) fn object(&mut self, element: &Element, tilesets: &Tilesets, layer: Context) -> Option<Object> {
        let template = element.get("template").and_then(|path| self.template(path)).unwrap_or_default();
        let object = self.describe(element, tilesets, template);
        let position = ["x", "y"].map(|name| element.number(name, self.report).unwrap_or_default());
        let name = object
            .name
            .as_ref()
            .or(object.class.as_ref().filter(|_| !matches!(object.feature, Some(Feature::Wall | Feature::Room))));
        let points = if let Some(Form::Polygon(points) | Form::Line(points)) = &object.form { points.len() } else { 0 };
        // One template may be used very many times.
        self.spend(16 * (points + name.map_or(0, |name| name.len())), element.span)?;
        let figure = object.figure([0, 1].map(|axis| position[axis] + layer.offset[axis]), self.tile_size)?;
        let is_roomy = object.tile.is_none() && object.class.is_none() && figure.area() > LARGEST_PLACE;
        let id = name.map(|name| id_of(name)).unwrap_or_default();
        // Starting places often share a layer with the rooms that they are in.
        let is_marker = object.tile.is_some() || !figure.is_closed;
        let inherited = layer.feature.filter(|&feature| feature != Feature::Room || !is_marker);
        let said = object.feature.or(inherited).or(object.tile.and_then(|tile| tile.feature));
        let feature = said.filter(|&feature| feature != Feature::Open).unwrap_or(match Feature::named(&id) {
            Some(feature @ (Feature::Wall | Feature::Door | Feature::Place)) if said.is_none() => feature,
            _ if is_roomy => Feature::Room,
            _ => Feature::Place,
        });
        if id.is_empty() && said == Some(Feature::Room) {
            self.report.warn(element.span, "this room has no name, so it is left out", "name it in Tiled");
        }
        let matters = !id.is_empty() || matches!(feature, Feature::Wall | Feature::Door);
        matters.then_some(Object { span: element.span, id, feature, figure })
    }

    fn template(&mut self, path: &Text) -> Option<Description> {
        let file = (self.open)(path)?;
        if !self.template_files.contains_key(&file) {
            let description = Element::parse(file, "template", self.report).and_then(|root| {
                let tilesets = self.tilesets(&root);
                let object = root.child("object");
                if object.is_none() {
                    self.report.error(root.span, "this template has no object");
                }
                Some(self.describe(object?, &tilesets, Description::default()))
            });
            self.template_files.insert(file, description);
        }
        self.template_files[&file].clone()
    }

    fn describe(&self, element: &Element, tilesets: &Tilesets, template: Description) -> Description {
        let form = element.children.iter().find_map(|child| match child.tag.as_str() {
            "ellipse" => Some(Form::Ellipse),
            "text" => Some(Form::Label),
            "polygon" => self.points(child).map(Form::Polygon),
            "polyline" => self.points(child).map(Form::Line),
            _ => None,
        });
        let number = |name| element.number(name, self.report);
        let shared = |text: &Text| Rc::from(text.value.as_str());
        Description {
            name: element.get("name").map(shared).or(template.name),
            class: element.class().map(shared).or(template.class),
            feature: Feature::of(element).or(template.feature),
            tile: data::gid(element, self.report).and_then(|gid| tilesets.tile(gid)).or(template.tile),
            size: [number("width").or(template.size[0]), number("height").or(template.size[1])],
            rotation: number("rotation").or(template.rotation),
            form: form.or(template.form),
        }
    }

    fn points(&self, element: &Element) -> Option<Rc<[Point]>> {
        let Some(list) = element.get("points") else {
            let point = |it: &Element| ["x", "y"].map(|name| it.number(name, self.report).unwrap_or_default());
            return Some(element.all("point").map(point).collect());
        };
        let part = |value: &str| number(&Text { value: value.to_owned(), span: list.span }, self.report);
        let pairs = list.value.split_whitespace().map(|pair| pair.split_once(',').unwrap_or((pair, "")));
        pairs.map(|(x, y)| Some([part(x)?, part(y)?])).collect()
    }
}

impl Description {
    /// Its shape on the map, in cells. `position` and `cell` are in pixels.
    fn figure(&self, position: Point, cell: Point) -> Option<Figure> {
        let size = [0, 1].map(|axis| self.size[axis].or(self.tile.map(|tile| tile.size[axis])).unwrap_or_default());
        let anchor = self.tile.map_or([0.0; 2], |tile| tile.anchor);
        // A box is at least a cell each way, or a thin wall could slip between the cells' centres.
        let in_box = |share: Point| {
            [0, 1].map(|axis| (0.5 - anchor[axis]) * size[axis] + share[axis] * size[axis].abs().max(cell[axis]) / 2.0)
        };
        let points: Vec<_> = match &self.form {
            Some(Form::Label) => return None,
            Some(Form::Polygon(points) | Form::Line(points)) => points.to_vec(),
            None if size == [0.0; 2] => vec![[0.0; 2]],
            None => [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(in_box).into(),
            Some(Form::Ellipse) => {
                let angles = (0..SIDES).map(|side| TAU * f64::from(side) / f64::from(SIDES));
                angles.map(|angle| in_box([libm::cos(angle), libm::sin(angle)])).collect()
            }
        };
        let (sin, cos) = libm::sincos(self.rotation.unwrap_or_default().to_radians());
        let place =
            |[x, y]: Point| [(position[0] + x * cos - y * sin) / cell[0], (position[1] + x * sin + y * cos) / cell[1]];
        let is_closed = points.len() > 2 && !matches!(self.form, Some(Form::Line(_)));
        (!points.is_empty()).then(|| Figure { points: points.into_iter().map(place).collect(), is_closed })
    }
}
