//! A chart as rows of characters.

use callboard_runtime::{Chart, Figure, RoomLabel, Tile};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::console::printable;

/// A wall for each set of neighbours that it joins: 1 north, 2 east, 4 south and 8 west.
const WALLS: [char; 16] = ['▪', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const INKS: [Color; 6] =
    [Color::Cyan, Color::Green, Color::Magenta, Color::LightBlue, Color::LightRed, Color::LightYellow];

type Grid = Vec<Vec<(char, Style)>>;

/// Each cell is `scale` characters wide. Two makes it about square.
pub fn draw(chart: &Chart, scale: usize) -> Vec<Line<'static>> {
    let row = |(y, tiles): (usize, &Vec<Tile>)| {
        (0..tiles.len()).flat_map(|x| cell(chart, x, y).into_iter().take(scale)).collect()
    };
    let mut grid: Grid = chart.tiles.iter().enumerate().map(row).collect();
    for figure in &chart.figures {
        grid[figure.at.1][figure.at.0 * scale] = mark(figure);
    }
    chart.rooms.iter().for_each(|room| label(&mut grid, room, scale));
    let line = |row: Vec<(char, Style)>| {
        row.into_iter().map(|(glyph, style)| Span::styled(glyph.to_string(), style)).collect()
    };
    grid.into_iter().map(line).collect()
}

/// Who each mark on the map is.
pub fn key(chart: &Chart) -> Line<'static> {
    let entry = |figure: &Figure| {
        let ((glyph, style), name) = (mark(figure), if figure.is_player { "you" } else { &figure.name });
        [Span::styled(glyph.to_string(), style), format!("\u{a0}{}  ", printable(name).replace(' ', "\u{a0}")).into()]
    };
    let is_covered = |figure: &Figure| chart.figures.iter().rfind(|top| top.at == figure.at) != Some(figure);
    chart.figures.iter().rev().filter(|figure| !is_covered(figure)).flat_map(entry).collect()
}

/// The colour that someone's name and mark always have.
pub fn ink(name: &str) -> Color {
    INKS[initial(name) as usize % INKS.len()]
}

/// The first letter of a name's last word, so that a title does not count.
fn initial(name: &str) -> char {
    let letter = name.rsplit(' ').next().and_then(|word| word.chars().next());
    letter.filter(|&letter| is_one_cell(letter)).map_or('?', |letter| letter.to_ascii_uppercase())
}

fn is_one_cell(letter: char) -> bool {
    !letter.is_control() && Span::raw(letter.to_string()).width() == 1
}

fn mark(figure: &Figure) -> (char, Style) {
    let bold = Style::new().bold();
    if figure.is_player { ('@', bold.reversed()) } else { (initial(&figure.name), bold.fg(ink(&figure.name))) }
}

/// A cell's character, and the one that widens it.
fn cell(chart: &Chart, x: usize, y: usize) -> [(char, Style); 2] {
    let joins = |x: usize, y: usize| {
        usize::from(matches!(chart.tiles.get(y).and_then(|row| row.get(x)), Some(Tile::Wall | Tile::Door)))
    };
    let (plain, faint) = (Style::new(), Style::new().dim());
    let east = (if joins(x + 1, y) == 1 { '─' } else { ' ' }, plain);
    match chart.tiles[y][x] {
        Tile::Wall => {
            let (north, west) = (joins(x, y.wrapping_sub(1)), joins(x.wrapping_sub(1), y));
            [(WALLS[north + 2 * joins(x + 1, y) + 4 * joins(x, y + 1) + 8 * west], plain), east]
        }
        Tile::Door => [('+', plain.yellow()), east],
        Tile::Stairs => [('≡', plain.yellow()); 2],
        Tile::Unvisited => [('░', faint); 2],
        Tile::Thing => [('·', plain), (' ', plain)],
        _ => [(' ', plain); 2],
    }
}

/// Writes as much of a room's name as fits on its clear floor, as near to its middle as it can.
fn label(grid: &mut Grid, room: &RoomLabel, scale: usize) {
    let spots = room.tiles.iter().flat_map(|&(x, y)| (0..scale).map(move |part| (x * scale + part, y)));
    // A mark that touched the name would read as one of its letters.
    let is_mark = |x: usize, y: usize| grid[y].get(x).is_some_and(|&(glyph, _)| glyph == '@' || glyph.is_uppercase());
    let is_clear = |&(x, y): &(usize, usize)| {
        matches!(grid[y][x].0, ' ' | '░') && !is_mark(x.wrapping_sub(1), y) && !is_mark(x + 1, y)
    };
    let clear: Vec<_> = spots.filter(is_clear).collect();
    let mut letters: Vec<_> = room.name.chars().filter(|&letter| is_one_cell(letter)).collect();
    let middle = room.tiles.get(room.tiles.len() / 2).map_or(0, |&(_, y)| y);
    let runs = clear.chunk_by(|one, next| *next == (one.0 + 1, one.1));
    let Some(run) = runs.min_by_key(|run| (letters.len().saturating_sub(run.len()), run[0].1.abs_diff(middle))) else {
        return;
    };
    if letters.len() > run.len() {
        letters.truncate(letters[..=run.len()].iter().rposition(|&letter| letter == ' ').unwrap_or(run.len()));
    }
    let style = if room.is_here { Style::new().bold() } else { Style::new().dim() };
    for (&(x, y), &letter) in run[(run.len() - letters.len()) / 2..].iter().zip(&letters) {
        grid[y][x] = (letter, style);
    }
}
