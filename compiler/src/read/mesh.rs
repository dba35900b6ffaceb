//! Wavefront OBJ meshes.

use callboard_model::Vector;
use obj::{LoadConfig, ObjData, ObjError};

use super::Fields;
use super::text::lines_of_file;
use crate::diagnostic::{Report, Span};

pub type Triangle = [Vector; 3];

/// No vertex is further from the origin than this, in metres.
const FARTHEST: f64 = 1e7;

/// How a mesh is set in the world.
struct Placement {
    is_y_up: bool,
    scale: f64,
    at: Vector,
}

/// The faces of an OBJ file, placed as the mesh's fields say.
pub fn read(file: usize, fields: &mut Fields<'_>, report: &Report) -> Option<Vec<Triangle>> {
    let placement = Placement {
        is_y_up: fields.one_of("up", &[("y", true), ("z", false)]).unwrap_or(true),
        scale: fields.number("scale", 1e-6..=1e6).unwrap_or(1.0),
        at: fields.get("at").map_or(Some(Vector::ZERO), |at| at.point(-1e6..=1e6, -1e6..=1e6, report))?,
    };
    let text = report.text_of(file);
    let fail = |line: Option<super::Text>, message: &str| {
        report.error(line.map_or(Span::start_of(file), |line| line.span), message);
        None
    };
    let data = match ObjData::load_buf_with_config(text.as_bytes(), LoadConfig { strict: false }) {
        Ok(data) => data,
        Err(error) => {
            return fail(lines_of_file(file, &text).nth(line_of(&error)), "this line of the mesh cannot be read");
        }
    };
    let faces = data.objects.iter().flat_map(|object| &object.groups).flat_map(|group| &group.polys);
    let mut triangles = Vec::new();
    for (index, face) in faces.enumerate() {
        let corners = face.0.iter().map(|corner| placement.place(*data.position.get(corner.0)?));
        let Some(corners) = corners.collect::<Option<Vec<_>>>() else {
            let mut written = lines_of_file(file, &text).filter(|it| it.value.split_whitespace().next() == Some("f"));
            return fail(written.nth(index), "this face uses a vertex that is missing, or is impossibly far away");
        };
        triangles.extend(placement.fan(&corners));
    }
    if triangles.is_empty() {
        return fail(lines_of_file(file, &text).next(), "this mesh has no faces");
    }
    Some(triangles)
}

impl Placement {
    fn place(&self, [a, b, c]: [f32; 3]) -> Option<Vector> {
        let [x, y, z] = if self.is_y_up { [a, c, b] } else { [a, b, c] }.map(|part| f64::from(part) * self.scale);
        Some(Vector { x, y, z } + self.at).filter(|point| point.length() < FARTHEST)
    }

    /// A face as triangles. Swapping y and z mirrors a mesh, so they are then turned over to keep them facing out.
    fn fan(&self, corners: &[Vector]) -> impl Iterator<Item = Triangle> {
        let (second, third) = if self.is_y_up { (1, 0) } else { (0, 1) };
        corners.windows(2).skip(1).map(move |pair| [corners[0], pair[second], pair[third]])
    }
}

/// Counted from 0.
fn line_of(error: &ObjError) -> usize {
    match error {
        ObjError::MalformedFaceGroup { line_number, .. }
        | ObjError::ArgumentListFailure { line_number, .. }
        | ObjError::UnexpectedCommand { line_number, .. }
        | ObjError::MissingMTLName { line_number }
        | ObjError::ZeroVertexNumber { line_number } => *line_number,
        _ => 0,
    }
}
