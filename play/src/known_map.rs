//! The map of what a player knows.

use callboard_engine::Scene;
use callboard_model::{Cell, CharacterId, EntityId, Fill, Kind, Map, Phrase, RoomId, Start, Table, Vector};

/// Floors that differ by more than this many metres are on different storeys.
const STOREY: f64 = 1.5;
/// A cell that is this many metres above or below its room's floor is a stair.
const STAIR: f64 = 0.1;
/// How many cells the map reaches from the player, each way.
const REACH: isize = 80;

type Column = (isize, isize);

/// One storey seen from above, north at the top, cropped to what a player knows of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownMap {
    /// Rows of equal length, one tile for each cell.
    pub tiles: Vec<Vec<Tile>>,
    /// The rooms that it shows.
    pub rooms: Vec<RoomLabel>,
    /// The people in sight, and last of all the player.
    pub figures: Vec<Figure>,
}

/// What a player knows to be in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Unknown,
    /// Part of a room that they have been next to, and never in.
    Unvisited,
    /// Open floor.
    Floor,
    /// A wall.
    Wall,
    /// A door.
    Door,
    /// A way to another storey.
    Stairs,
    /// A thing that they have seen.
    Thing,
}

/// A room on a [`KnownMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoomLabel {
    /// Its name, in lower case and without an article.
    pub name: String,
    /// The column and row of each of its tiles, row by row.
    pub tiles: Vec<(usize, usize)>,
    /// Whether the player is in it.
    pub is_here: bool,
}

/// Someone on a [`KnownMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// As it reads in a sentence.
    pub name: String,
    /// Their column and row.
    pub at: (usize, usize),
    /// Whether it is the player.
    pub is_player: bool,
}

/// A player's knowledge of the storey that they are on.
struct KnownStorey<'a> {
    scene: Scene<'a>,
    who: CharacterId,
    /// The height of its floor.
    level: f64,
    /// How each room's floor is drawn.
    rooms: Table<RoomId, Tile>,
}

impl KnownMap {
    pub(crate) fn of(scene: Scene<'_>, who: CharacterId) -> Self {
        let (map, place) = (&scene.story.map, scene.place(who.entity()));
        let Some(here) = place.room else { return Self::default() };
        let (storey, (x, y)) = (KnownStorey::new(scene, who, here), map.column_at(place.position));
        let within = |middle: isize, size: usize| (middle - REACH).max(0)..(middle + REACH).min(size as isize);
        let columns = within(y, map.height).flat_map(|row| within(x, map.width).map(move |column| (column, row)));
        let known: Vec<_> = columns.map(|at| (at, storey.tile(at))).filter(|(_, it)| *it != Tile::Unknown).collect();

        let (mut low, mut high) = ((x, y), (x, y));
        for &((x, y), _) in &known {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
        }
        let on_map = |(x, y): Column| {
            let is_inside = (low.0..=high.0).contains(&x) && (low.1..=high.1).contains(&y);
            is_inside.then(|| (x.abs_diff(low.0), y.abs_diff(low.1)))
        };
        let mut tiles = vec![vec![Tile::Unknown; high.0.abs_diff(low.0) + 1]; high.1.abs_diff(low.1) + 1];
        let mut floors = map.areas.map(|_| Vec::new());
        for (at, tile, (x, y)) in known.into_iter().filter_map(|(at, tile)| Some((at, tile, on_map(at)?))) {
            tiles[y][x] = tile;
            if let Some(room) = storey.room_at(at) {
                floors[room].push((x, y));
            }
        }
        for (x, y) in storey.things().filter_map(on_map) {
            if tiles[y][x] == Tile::Floor {
                tiles[y][x] = Tile::Thing;
            }
        }
        let name = |entity: EntityId| &scene.story.entities[entity].name;
        let rooms = floors.entries().filter(|(_, tiles)| !tiles.is_empty()).map(|(room, tiles)| RoomLabel {
            name: scene.story.phrases.bare(name(scene.story.room_entity(room))),
            tiles: tiles.clone(),
            is_here: room == here,
        });
        let figures = storey.people().filter_map(|person| {
            let at = on_map(map.column_at(scene.place(person).position))?;
            let is_player = person == who.entity();
            let name = if is_player { scene.story.word(Phrase::You) } else { name(person).clone() };
            Some(Figure { name, at, is_player })
        });
        Self { tiles, rooms: rooms.collect(), figures: figures.collect() }
    }
}

impl<'a> KnownStorey<'a> {
    fn new(scene: Scene<'a>, who: CharacterId, here: RoomId) -> Self {
        let areas = &scene.story.map.areas;
        let mut storey = Self { scene, who, level: 0.0, rooms: areas.map(|_| Tile::Unknown) };
        storey.level = storey.height(here);
        let is_visited = |room| scene.has_visited(who, room);
        for room in areas.ids() {
            storey.rooms[room] = match areas[room].exits.iter().any(|exit| is_visited(exit.to)) {
                _ if (storey.height(room) - storey.level).abs() > STOREY => Tile::Unknown,
                _ if is_visited(room) => Tile::Floor,
                true => Tile::Unvisited,
                false => Tile::Unknown,
            };
        }
        storey
    }

    fn height(&self, room: RoomId) -> f64 {
        let map = &self.scene.story.map;
        map.centre(map.areas[room].spots[0]).z
    }

    fn cells(&self, at: Column) -> impl Iterator<Item = &'a Cell> + use<'a> {
        self.scene.story.map.column(at).map(|(_, cell)| cell)
    }

    fn room_at(&self, at: Column) -> Option<RoomId> {
        let floors = self.cells(at).filter(|cell| cell.fill == Fill::Floor && cell.door.is_none());
        floors.filter_map(|cell| cell.room).find(|&room| self.rooms[room] != Tile::Unknown)
    }

    fn is_stair(&self, cell: &Cell) -> bool {
        cell.fill == Fill::Floor
            && cell.room.is_some_and(|room| {
                let (height, exits) = (self.height(room), &self.scene.story.map.areas[room].exits);
                (f64::from(cell.floor) - height).abs() > STAIR
                    && exits.iter().any(|exit| (self.height(exit.to) - height).abs() > STOREY)
            })
    }

    fn is_beside_visited(&self, at: Column) -> bool {
        around(at).any(|next| self.room_at(next).is_some_and(|room| self.rooms[room] == Tile::Floor))
    }

    /// A flight may belong to the room at its other end, and is known from either.
    fn has_known_stairs(&self, at: Column) -> bool {
        self.cells(at).any(|cell| self.is_stair(cell)) && self.is_beside_visited(at)
    }

    fn tile(&self, at: Column) -> Tile {
        let is_in_view = || self.is_beside_visited(at) || around(at).any(|next| self.has_known_stairs(next));
        let edge = self.cells(at).find(|cell| cell.spans((self.level + STOREY) as f32));
        match (self.room_at(at).map(|room| self.rooms[room]), edge) {
            (Some(Tile::Unvisited), _) => Tile::Unvisited,
            (None, _) if !is_in_view() => Tile::Unknown,
            (None, Some(cell)) if cell.door.is_some() => Tile::Door,
            (None, Some(cell)) if cell.fill == Fill::Wall => Tile::Wall,
            _ if self.cells(at).any(|cell| self.is_stair(cell)) => Tile::Stairs,
            (None, None) => Tile::Unknown,
            _ => Tile::Floor,
        }
    }

    fn is_on_storey(&self, position: Vector) -> bool {
        (position.z - self.level).abs() <= STOREY
    }

    /// Where things are seen to be. One out of sight is drawn where it began, if it was last seen in that room.
    fn things(&self) -> impl Iterator<Item = Column> {
        let (scene, story) = (self.scene, self.scene.story);
        story.scenery().filter(|&thing| story.is_a(thing, Kind::THING)).filter_map(move |thing| {
            let (place, seen_in) = (scene.place(thing), scene.state.sightings[(self.who, thing)].room);
            let position = match story.entities[thing].starts {
                _ if scene.sees(self.who, thing) => Some(place.position).filter(|_| place.holder.is_none())?,
                Start::At(cell) if seen_in.is_some() && seen_in == story.map.cells[cell].room => story.map.centre(cell),
                _ => return None,
            };
            self.is_on_storey(position).then(|| story.map.column_at(position))
        })
    }

    fn people(&self) -> impl Iterator<Item = EntityId> {
        let (scene, me) = (self.scene, self.who.entity());
        let others = scene.story.characters.ids().map(CharacterId::entity).filter(move |&other| other != me);
        others.filter(move |&it| scene.sees(self.who, it) && self.is_on_storey(scene.place(it).position)).chain([me])
    }
}

fn around((x, y): Column) -> impl Iterator<Item = Column> {
    Map::AROUND.into_iter().map(move |(dx, dy)| (x + dx, y + dy))
}
