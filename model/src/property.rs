//! The kinds and properties that the engine itself reads. They come first in every story's tables.

use crate::{KindId, PropertyId, Type, Value};

/// A sort of entity.
#[derive(Clone, Debug)]
pub struct Kind {
    pub id: String,
    /// The kinds that it is of, from `entity` down to itself.
    pub lineage: Vec<KindId>,
    /// Every entity of this kind or of one below it, in order.
    pub members: Vec<crate::EntityId>,
}

impl Kind {
    pub const ENTITY: KindId = KindId::new(0);
    pub const CHARACTER: KindId = KindId::new(1);
    pub const ROOM: KindId = KindId::new(2);
    pub const DOOR: KindId = KindId::new(3);
    pub const THING: KindId = KindId::new(4);
    pub const ZONE: KindId = KindId::new(5);
    /// Their names, in order. All but the first are kinds of entity.
    pub const BUILT_IN: [&str; 6] = ["entity", "character", "room", "door", "thing", "zone"];
}

/// A named, typed value that entities of some kinds have.
#[derive(Clone, Debug)]
pub struct Property {
    pub id: String,
    pub of_type: Type,
    /// The kinds that declare it.
    pub kinds: Vec<KindId>,
}

/// A property that the engine reads.
pub struct BuiltInProperty {
    pub id: &'static str,
    pub kind: KindId,
    pub of_type: Type,
    pub default: f64,
}

macro_rules! built_in {
    ($($(#[$doc:meta])* $constant:ident = $id:literal of $kind:ident: $of_type:ident = $default:literal;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }

        impl Property {
            $($(#[$doc])* pub const $constant: PropertyId = PropertyId::new(Position::$constant as usize);)*

            pub const BUILT_IN: &[BuiltInProperty] =
                &[$(BuiltInProperty { id: $id, kind: Kind::$kind, of_type: Type::$of_type, default: $default }),*];
        }
    };
}

built_in! {
    VISIBLE = "visible" of ENTITY: Truth = 1.0;
    /// From 0 (dark) to 1.
    LIGHT = "light" of ROOM: Number = 1.0;
    OPEN = "open" of DOOR: Truth = 1.0;
    LOCKED = "locked" of DOOR: Truth = 0.0;
    /// Nobody can walk through its cell.
    SOLID = "solid" of THING: Truth = 0.0;
    /// Walking speed, in metres a second.
    SPEED = "speed" of CHARACTER: Number = 1.3;
    /// In metres.
    HEIGHT = "height" of CHARACTER: Number = 1.7;
    /// The highest rise taken in stride, in metres.
    STEP = "step" of CHARACTER: Number = 0.6;
    /// The highest climb and the widest leap, in metres.
    REACH = "reach" of CHARACTER: Number = 1.0;
    /// Passes through walls, doors and people.
    INTANGIBLE = "intangible" of CHARACTER: Truth = 0.0;
    /// How far it sees, in metres.
    SIGHT = "sight" of CHARACTER: Number = 15.0;
    /// The least light that it sees by, from 0 to 1.
    NEEDS_LIGHT = "needs_light" of CHARACTER: Number = 0.2;
    /// Delivers its lines with gestures, pacing, emotion and blinking.
    EXPRESSIVE = "expressive" of CHARACTER: Truth = 0.0;
    /// From 0 to 1. The engine only shows it, to a player who is inside the character.
    ANXIETY = "anxiety" of CHARACTER: Number = 0.0;
    /// The seconds that a player takes between commands. In a forecast, the director's estimate.
    HESITATION = "hesitation" of CHARACTER: Number = 5.0;
}

impl Property {
    /// What reading it from nobody gives.
    pub fn blank(&self) -> Value {
        if matches!(self.of_type, Type::Entity(_)) { Value::NOBODY } else { Value(0.0) }
    }
}
