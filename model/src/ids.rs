//! Typed indexes, and the tables that they index.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::{Deserialize, Serialize};

/// An index into one kind of [`Table`].
pub trait Id: Copy {
    /// The name of its type.
    const NAME: &str;

    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        // One more than the index, so that an optional id is no larger than an id.
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl Id for $name {
            const NAME: &str = stringify!($name);

            #[inline]
            fn from_index(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

ids! {
    ActionId,
    /// A surface on the map's grid.
    CellId,
    /// Characters are the first entities, so a character and its entity have the same index.
    CharacterId,
    /// One option of a Yarn menu.
    ChoiceId,
    ConversationId,
    DirectionId,
    /// A character, room, door or thing.
    EntityId,
    EmotionId,
    FactId,
    GestureId,
    InstructionId,
    KindId,
    LineId,
    /// What each character remembers about one option.
    MemoryId,
    /// A Yarn node, or a group of them with one title.
    NodeId,
    OptionId,
    PaceId,
    PointId,
    PropertyId,
    RoleId,
    /// Rooms follow the characters among the entities: see `EntityOrder`.
    RoomId,
    SceneryId,
    SignalId,
    StyleId,
    TerrainId,
    TextId,
    TreeId,
    VariableId,
    VerbId,
    WordId,
    ZoneId,
}

impl CharacterId {
    #[inline]
    pub fn entity(self) -> EntityId {
        EntityId(self.0)
    }
}

/// A vector indexed by one kind of id.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Table<I, T> {
    rows: Vec<T>,
    #[serde(skip)]
    id: PhantomData<fn(I)>,
}

impl<I: Id, T> Table<I, T> {
    /// Adds a row and returns its id.
    pub fn push(&mut self, row: T) -> I {
        self.rows.push(row);
        I::from_index(self.rows.len() - 1)
    }

    /// Every id, without borrowing the table.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.rows.len()).map(I::from_index)
    }

    /// Every row with its id.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.rows.iter().enumerate().map(|(index, row)| (I::from_index(index), row))
    }

    /// The id of the first row that passes the test.
    pub fn find(&self, test: impl FnMut(&T) -> bool) -> Option<I> {
        self.rows.iter().position(test).map(I::from_index)
    }

    /// A table of the same size, with a row made from each of these.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Table<I, U> {
        self.rows.iter().map(convert).collect()
    }
}

/// As JSON it is its rows. It goes by its id's name, which tells the check of a save how many rows it must have.
impl<I: Id, T: Serialize> Serialize for Table<I, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(I::NAME, &self.rows)
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<I, T: Clone> Clone for Table<I, T> {
    fn clone(&self) -> Self {
        self.rows.iter().cloned().collect()
    }

    fn clone_from(&mut self, source: &Self) {
        self.rows.clone_from(&source.rows);
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Rows: IntoIterator<Item = T>>(rows: Rows) -> Self {
        Self { rows: rows.into_iter().collect(), id: PhantomData }
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.rows
    }
}

impl<I, T> DerefMut for Table<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.rows
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.rows[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()]
    }
}

/// A value for each pair of ids, in one flat vector.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix<R, C, T> {
    columns: usize,
    values: Vec<T>,
    #[serde(skip)]
    ids: PhantomData<fn(R, C)>,
}

impl<R: Id, C, T: Clone> Matrix<R, C, T> {
    pub fn filled(rows: usize, columns: usize, value: T) -> Self {
        Self { columns, values: vec![value; rows * columns], ids: PhantomData }
    }

    #[inline]
    pub fn row(&self, row: R) -> &[T] {
        &self.values[row.index() * self.columns..][..self.columns]
    }

    #[inline]
    pub fn row_mut(&mut self, row: R) -> &mut [T] {
        &mut self.values[row.index() * self.columns..][..self.columns]
    }

    /// There are none if it has no columns.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.columns.max(1)).take_while(|_| self.columns > 0)
    }

    /// Row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn has_shape(&self, rows: usize, columns: usize) -> bool {
        self.columns == columns && self.values.len() == rows * columns
    }
}

impl<R, C, T> Default for Matrix<R, C, T> {
    fn default() -> Self {
        Self { columns: 0, values: Vec::new(), ids: PhantomData }
    }
}

impl<R, C, T: Clone> Clone for Matrix<R, C, T> {
    fn clone(&self) -> Self {
        Self { columns: self.columns, values: self.values.clone(), ids: PhantomData }
    }

    fn clone_from(&mut self, source: &Self) {
        self.columns = source.columns;
        self.values.clone_from(&source.values);
    }
}

impl<R: Id, C: Id, T> Index<(R, C)> for Matrix<R, C, T> {
    type Output = T;

    #[inline]
    fn index(&self, (row, column): (R, C)) -> &T {
        &self.values[row.index() * self.columns + column.index()]
    }
}

impl<R: Id, C: Id, T> IndexMut<(R, C)> for Matrix<R, C, T> {
    #[inline]
    fn index_mut(&mut self, (row, column): (R, C)) -> &mut T {
        &mut self.values[row.index() * self.columns + column.index()]
    }
}
