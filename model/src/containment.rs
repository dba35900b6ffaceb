//! What the engine reads of containers, in a story that includes them.

use crate::{KindId, PropertyId};

/// The names that `std:carrying` declares and the engine gives a meaning to. They are not built in, so a story that has
/// its own `container` or `worn` keeps its own meaning.
#[derive(Clone, Copy, Debug)]
pub struct Containment {
    /// What it holds is out of reach unless it is `open`.
    pub container: KindId,
    /// Of a container: what it holds cannot be seen while it is shut.
    pub opaque: PropertyId,
    /// Of a thing: its holder is wearing it.
    pub worn: PropertyId,
}
