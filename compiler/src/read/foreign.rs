//! Other people's file formats: Wavefront OBJ meshes, and Moving AI grid maps.

use callboard_model::Vector;
use obj::{LoadConfig, ObjData, ObjError};

use super::{Entry, Fields, Node, Shape, Text};
use crate::diagnostic::{Report, Span};

pub type Triangle = [Vector; 3];

/// A file's lines, each with its place.
fn lines(file: usize, text: &str) -> impl Iterator<Item = Text> {
    let offset = |line: &str| line.as_ptr() as usize - text.as_ptr() as usize;
    text.lines().map(str::trim_end).map(move |line| Text {
        value: line.to_owned(),
        span: Span { file, start: offset(line), end: offset(line) + line.len() },
    })
}

/// The faces of an OBJ file, placed as the mesh's fields say.
pub fn mesh(file: usize, fields: &mut Fields<'_>, report: &Report) -> Option<Vec<Triangle>> {
    let is_y_up = fields.get("up").and_then(|up| up.one_of(&[("y", true), ("z", false)], report)).unwrap_or(true);
    let scale = fields.number("scale", 1e-6..=1e6).unwrap_or(1.0);
    let at = match fields.get("at").map(|at| (at, at.items())) {
        Some((_, [x, y, z])) => [x, y, z].map(|part| part.number(-1e6..=1e6, report).unwrap_or_default()),
        Some((other, _)) => other.mismatch("a point, written (x, y, z)", report)?,
        None => [0.0; 3],
    };
    let text = report.text_of(file);
    let fail = |line: usize, message: &str| {
        report.error(lines(file, &text).nth(line).map_or(Span { file, start: 0, end: 0 }, |line| line.span), message)
    };
    let data = ObjData::load_buf_with_config(text.as_bytes(), LoadConfig { strict: false });
    let data = data.map_err(|error| fail(line_of(&error), "this line of the mesh cannot be read")).ok()?;
    let place = |&[a, b, c]: &[f32; 3]| {
        let [x, y, z] = if is_y_up { [a, c, b] } else { [a, b, c] }.map(|part| f64::from(part) * scale);
        Some(Vector { x: x + at[0], y: y + at[1], z: z + at[2] }).filter(|point| point.length() < 1e7)
    };
    let mut triangles = Vec::new();
    for (index, face) in
        data.objects.iter().flat_map(|object| &object.groups).flat_map(|group| &group.polys).enumerate()
    {
        let Some(corners) = face.0.iter().map(|corner| place(data.position.get(corner.0)?)).collect::<Option<Vec<_>>>()
        else {
            let line =
                text.lines().enumerate().filter(|(_, line)| line.split_whitespace().next() == Some("f")).nth(index);
            fail(
                line.map_or(0, |(line, _)| line),
                "this face uses a vertex that is missing, or is impossibly far away",
            );
            return None;
        };
        // Swapping y and z mirrors the mesh, so its faces are turned over to keep them facing out.
        let fan = corners
            .windows(2)
            .skip(1)
            .map(|pair| if is_y_up { [corners[0], pair[1], pair[0]] } else { [corners[0], pair[0], pair[1]] });
        triangles.extend(fan);
    }
    if triangles.is_empty() {
        fail(0, "this mesh has no faces");
    }
    Some(triangles)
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

/// A Moving AI map, as the world file that would draw it.
pub fn grid_map(file: usize, report: &Report) -> Option<Node> {
    let text = report.text_of(file);
    let (span, mut lines) = (Span { file, start: 0, end: 0 }, lines(file, &text));
    let header: Vec<_> = lines.by_ref().take_while(|line| line.value != "map").collect();
    let rows: Vec<_> = lines.filter(|row| !row.value.is_empty()).collect();
    let declared = |key: &str| {
        header.iter().find_map(|line| Some((line.value.strip_prefix(key)?.trim().parse::<usize>().ok()?, line.span)))
    };
    let (Some((height, height_span)), Some((width, _))) = (declared("height"), declared("width")) else {
        report.error(span, "a Moving AI map starts with `type`, `height`, `width` and `map`, a line each");
        return None;
    };
    if rows.len() != height {
        report.error(height_span, format!("the map has {} rows, and not this many", rows.len()));
    }
    if let Some(row) = rows.iter().find(|row| row.value.chars().count() != width) {
        report.error(row.span, format!("this row is not {width} cells wide"));
    }
    let word = |value: &str| Text { value: value.to_owned(), span };
    let entry = |key: &str, shape: Shape| Entry { key: word(key), value: Node { span, shape } };
    let meanings = [("G", "floor"), ("S", "floor"), ("@", "wall"), ("O", "wall"), ("T", "wall"), ("W", "wall")];
    let fields = vec![
        entry("format", Shape::Number(f64::from(crate::FORMAT))),
        entry("legend", Shape::Map(meanings.map(|(letter, meaning)| entry(letter, Shape::Text(word(meaning)))).into())),
        entry(
            "plan",
            Shape::List(rows.into_iter().map(|row| Node { span: row.span, shape: Shape::Text(row) }).collect()),
        ),
    ];
    Some(Node { span, shape: Shape::Record(Some("World".into()), fields) })
}
