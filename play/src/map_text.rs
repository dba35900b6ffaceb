//! A known map as rows of characters.

use callboard_model::is_apostrophe;
use unicode_width::UnicodeWidthChar;

use crate::known_map::{Figure, KnownMap, RoomLabel, Tile};

/// A wall for each set of neighbours that it joins: 1 north, 2 east, 4 south and 8 west.
const WALLS: [char; 16] = ['▪', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

/// What sort of thing a character of the map is, which a front end may colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    /// What has not been visited, and the names of other rooms.
    Faint,
    /// The name of the room that the player is in.
    Strong,
    /// A door or a stair.
    Way,
    Player,
    /// Someone else, whose [`initial`] the character is.
    Person,
}

pub type Glyph = (char, Ink);
type Grid = Vec<Vec<Glyph>>;

/// Each cell is `scale` characters wide. Two makes it about square.
pub fn draw(known: &KnownMap, scale: usize) -> Vec<Vec<Glyph>> {
    let row = |(y, tiles): (usize, &Vec<Tile>)| {
        (0..tiles.len()).flat_map(|x| cell(known, x, y).into_iter().take(scale)).collect()
    };
    let mut grid: Grid = known.tiles.iter().enumerate().map(row).collect();
    for figure in &known.figures {
        grid[figure.at.1][figure.at.0 * scale] = mark(figure);
    }
    known.rooms.iter().for_each(|room| label(&mut grid, room, scale));
    grid
}

/// Each mark on the map, and the words that follow it to say who it is. They hold no space that a line may break at but
/// the last two.
pub fn key(known: &KnownMap) -> Vec<(Glyph, String)> {
    let entry = |figure: &Figure| (mark(figure), format!("\u{a0}{}  ", figure.name.replace(' ', "\u{a0}")));
    let is_covered = |figure: &Figure| known.figures.iter().rfind(|top| top.at == figure.at) != Some(figure);
    known.figures.iter().rev().filter(|figure| !is_covered(figure)).map(entry).collect()
}

/// The first letter of a name's last word, so that a title does not count.
pub fn initial(name: &str) -> char {
    let word = name.rsplit(' ').next().unwrap_or_default();
    let letter = match word.chars().take(3).collect::<Vec<_>>()[..] {
        // An article that has run into its noun, as in "l'employée".
        [_, mark, letter] if is_apostrophe(mark) && letter.is_lowercase() => Some(letter),
        _ => word.chars().next(),
    };
    letter.filter(|&letter| is_one_cell(letter)).map_or('?', |letter| letter.to_ascii_uppercase())
}

fn is_one_cell(letter: char) -> bool {
    !letter.is_control() && letter.width() == Some(1)
}

fn mark(figure: &Figure) -> Glyph {
    if figure.is_player { ('@', Ink::Player) } else { (initial(&figure.name), Ink::Person) }
}

/// A cell's character, and the one that widens it.
fn cell(known: &KnownMap, x: usize, y: usize) -> [Glyph; 2] {
    let joins = |x: usize, y: usize| {
        usize::from(matches!(known.tiles.get(y).and_then(|row| row.get(x)), Some(Tile::Wall | Tile::Door)))
    };
    let east = (if joins(x + 1, y) == 1 { '─' } else { ' ' }, Ink::Plain);
    match known.tiles[y][x] {
        Tile::Wall => {
            let (north, west) = (joins(x, y.wrapping_sub(1)), joins(x.wrapping_sub(1), y));
            [(WALLS[north + 2 * joins(x + 1, y) + 4 * joins(x, y + 1) + 8 * west], Ink::Plain), east]
        }
        Tile::Door => [('+', Ink::Way), east],
        Tile::Stairs => [('≡', Ink::Way); 2],
        Tile::Unvisited => [('░', Ink::Faint); 2],
        Tile::Thing => [('·', Ink::Plain), (' ', Ink::Plain)],
        _ => [(' ', Ink::Plain); 2],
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
    let ink = if room.is_here { Ink::Strong } else { Ink::Faint };
    for (&(x, y), &letter) in run[(run.len() - letters.len()) / 2..].iter().zip(&letters) {
        grid[y][x] = (letter, ink);
    }
}
