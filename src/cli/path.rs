//! `callboard path`: routes for the queries of a Moving AI scenario file.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use callboard_runtime::Router;
use clap::Args;

use crate::failure::Failure;
use crate::files;

/// The largest scenario file that is read, in bytes.
const SIZE_LIMIT: u64 = 16 << 20;
const LAYOUT: &str =
    "expected a bucket, a map, its width and height, a start and a goal (whole numbers from 0), and a length";

#[derive(Debug, Args)]
pub struct Arguments {
    /// A world's file, such as a Moving AI `.map`, or the name of a built-in one
    world: PathBuf,
    /// The scenario file
    #[arg(long, value_name = "FILE")]
    scen: PathBuf,
    /// Print one route a line, as JSON
    #[arg(long)]
    json: bool,
}

pub fn path(arguments: &Arguments) -> Result<(), Failure> {
    let world = callboard::load(&arguments.world)?;
    let text = files::read_text(&arguments.scen, SIZE_LIMIT)?;
    let at = |line: usize, why: &dyn Display| Failure::because(format!("{}:{line}: {why}", arguments.scen.display()));
    let queries = queries(&text).map_err(|line| at(line, &LAYOUT))?;
    let (mut router, mut out) = (Router::new(&world), BufWriter::new(io::stdout().lock()));
    for (line, [x, y, goal_x, goal_y]) in queries {
        let route = router.route([x, y], [goal_x, goal_y]).map_err(|error| at(line, &error))?;
        match route.length {
            _ if arguments.json => writeln!(out, "{}", serde_json::to_string(&route).map_err(Failure::because)?)?,
            Some(length) => {
                writeln!(out, "({x}, {y}) to ({goal_x}, {goal_y}): {length:.4} in {} cells", route.cells.len())?
            }
            None => writeln!(out, "({x}, {y}) to ({goal_x}, {goal_y}): no route")?,
        }
    }
    Ok(out.flush()?)
}

/// Each query with its line's number, or the number of the first line that is not one.
fn queries(text: &str) -> Result<Vec<(usize, [usize; 4])>, usize> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("version"));
    lines.map(|(number, line)| Ok((number, query(line).ok_or(number)?))).collect()
}

/// The start and the goal. They are counted from the end of the line, since a map's name may have spaces in it.
fn query(line: &str) -> Option<[usize; 4]> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_, _, .., _, _, x, y, goal_x, goal_y, _] = fields[..] else { return None };
    Some([x.parse().ok()?, y.parse().ok()?, goal_x.parse().ok()?, goal_y.parse().ok()?])
}
