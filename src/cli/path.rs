//! `callboard path`: routes for the queries of a Moving AI scenario file.

use std::io::{self, BufWriter, Write};

use callboard_runtime::Router;

use crate::arguments::Path;
use crate::output::{self, Failure};

/// The largest scenario file that is read, in bytes.
const SIZE_LIMIT: u64 = 16 << 20;

pub fn path(arguments: &Path) -> Result<(), Failure> {
    let (world, file) = (
        callboard::load(&arguments.world).map_err(|error| Failure::Because(error.to_string()))?,
        arguments.scen.display(),
    );
    let text = output::read_file(&arguments.scen, SIZE_LIMIT)?;
    let at = |line: usize, why: &dyn std::fmt::Display| Failure::because(format!("{file}:{}: {why}", line + 1));
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()).enumerate();
    let queries = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with("version")).map(|(index, line)| {
        let query = query(line).ok_or_else(|| {
            at(index, &"expected a bucket, a map, its width and height, a start and a goal (whole numbers from 0), and a length")
        })?;
        Ok((index, query))
    });
    let queries: Vec<_> = queries.collect::<Result<_, Failure>>()?;
    let (mut router, mut out) = (Router::new(&world), BufWriter::new(io::stdout().lock()));
    for (index, [x, y, goal_x, goal_y]) in queries {
        let route = router.route([x, y], [goal_x, goal_y]).map_err(|error| at(index, &error))?;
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

/// The start and the goal. They are counted from the end of the line, since a map's name may have spaces in it.
fn query(line: &str) -> Option<[usize; 4]> {
    let fields: Vec<_> = line.split_whitespace().collect();
    let [_, _, .., _, _, x, y, goal_x, goal_y, _] = fields[..] else { return None };
    Some([x.parse().ok()?, y.parse().ok()?, goal_x.parse().ok()?, goal_y.parse().ok()?])
}
