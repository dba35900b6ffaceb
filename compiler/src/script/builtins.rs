//! The functions that the engine provides.

use callboard_model::Type::{self, Action, Fact, Nothing, Number, Operator, Point, Signal, Text, Truth};
use callboard_model::{Binary, Change, Kind, NumberFormat, Query};

pub struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Type],
    /// How many of the last parameters may be left out.
    pub optional: usize,
    pub result: Type,
    pub meaning: Meaning,
    /// A story may not define a function of this name. False for any that was added after the first release, since a
    /// story may already have its own, which then wins.
    pub is_reserved: bool,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Asks(Query),
    Changes(Change),
    Combines(Binary),
    Random,
    /// Reads the count of a Yarn node's visits.
    Visits,
    /// Shows a number.
    Formats(NumberFormat),
    /// Chooses between a word for one and a word for many.
    Agrees,
    Clock(ClockReading),
}

#[derive(Clone, Copy)]
pub enum ClockReading {
    TimeOfDay,
    DayNumber,
    Between,
}

pub const ANY: Type = Type::Entity(Kind::ENTITY);
pub const WHO: Type = Type::Entity(Kind::CHARACTER);
const ZONE: Type = Type::Entity(Kind::ZONE);
const ROOM: Type = Type::Entity(Kind::ROOM);

const fn asks(name: &'static str, parameters: &'static [Type], result: Type, query: Query) -> Builtin {
    Builtin { name, parameters, optional: 0, result, meaning: Meaning::Asks(query), is_reserved: true }
}

const fn changes(name: &'static str, parameters: &'static [Type], change: Change) -> Builtin {
    Builtin { name, parameters, optional: 0, result: Nothing, meaning: Meaning::Changes(change), is_reserved: true }
}

const fn combines(name: &'static str, operation: Binary) -> Builtin {
    Builtin {
        name,
        parameters: &[Number, Number],
        optional: 0,
        result: Number,
        meaning: Meaning::Combines(operation),
        is_reserved: true,
    }
}

const fn visits(name: &'static str, result: Type) -> Builtin {
    Builtin { name, parameters: &[Type::Node], optional: 0, result, meaning: Meaning::Visits, is_reserved: false }
}

/// One that gives way to a story's own function of the same name.
const fn unreserved(name: &'static str, parameters: &'static [Type], result: Type, meaning: Meaning) -> Builtin {
    Builtin { name, parameters, optional: 0, result, meaning, is_reserved: false }
}

const fn formats(name: &'static str, format: NumberFormat) -> Builtin {
    unreserved(name, &[Number], Text, Meaning::Formats(format))
}

pub const BUILTINS: &[Builtin] = &[
    combines("min", Binary::Min),
    combines("max", Binary::Max),
    Builtin {
        name: "random",
        parameters: &[],
        optional: 0,
        result: Number,
        meaning: Meaning::Random,
        is_reserved: true,
    },
    asks("adjoins", &[ANY, ANY], Truth, Query::Adjoins),
    asks("at", &[ANY, ANY], Truth, Query::At),
    asks("beyond", &[ANY, ANY], ROOM, Query::Beyond),
    Builtin { is_reserved: false, ..asks("carrier", &[ANY], WHO, Query::Carrier) },
    asks("directed", &[WHO], Truth, Query::Directed),
    asks("distance", &[ANY, ANY], Number, Query::Distance),
    asks("doing", &[WHO, Operator], Truth, Query::Doing),
    asks("familiarity", &[WHO, ANY], Number, Query::Familiarity),
    asks("group_size", &[WHO], Number, Query::GroupSize),
    asks("group_speaker", &[WHO], WHO, Query::GroupSpeaker),
    asks("has_done", &[WHO, Action], Truth, Query::HasDone),
    asks("has_news", &[WHO, WHO], Truth, Query::HasNews),
    asks("hears", &[WHO, ANY], Truth, Query::Hears),
    asks("holder", &[ANY], ANY, Query::Holder),
    asks("hosted", &[], Truth, Query::Hosted),
    Builtin { is_reserved: false, optional: 1, ..asks("in_dialogue", &[WHO, ANY], Truth, Query::InDialogue) },
    asks("in_zone", &[WHO, ZONE], Truth, Query::InZone),
    asks("is_a", &[ANY, Type::Kind], Truth, Query::IsA),
    asks("is_free", &[ANY], Truth, Query::IsFree),
    Builtin { is_reserved: false, ..asks("is_inside", &[ANY, ANY], Truth, Query::IsInside) },
    asks("is_on", &[ANY, ANY], Truth, Query::IsOn),
    asks("is_open", &[Point], Truth, Query::IsOpen),
    asks("is_player", &[ANY], Truth, Query::IsPlayer),
    Builtin { is_reserved: false, ..asks("is_shut_in", &[ANY], Truth, Query::IsShutIn) },
    asks("is_true", &[Fact], Truth, Query::IsTrue),
    Builtin { optional: 1, ..asks("just_did", &[WHO, Action, ANY], Truth, Query::Did) },
    asks("knows", &[WHO, Fact], Truth, Query::Knows),
    asks("last_seen", &[WHO, ANY], ROOM, Query::LastSeen),
    asks("lure", &[WHO], ANY, Query::Lure),
    asks("missed", &[Point], Truth, Query::Missed),
    asks("moving", &[WHO], Truth, Query::Moving),
    asks("near", &[ANY, ANY, Number], Truth, Query::Near),
    asks("now", &[], Number, Query::Now),
    asks("occupied", &[ZONE], Truth, Query::Occupied),
    asks("outcry", &[WHO], WHO, Query::Outcry),
    Builtin { is_reserved: false, ..asks("played", &[Point], Truth, Query::Played) },
    asks("present", &[ANY], Truth, Query::Present),
    asks("raised", &[Signal], Truth, Query::Raised),
    asks("reached", &[Point], Truth, Query::Reached),
    asks("revealer", &[Fact], ANY, Query::Revealer),
    asks("room_of", &[ANY], ROOM, Query::RoomOf),
    asks("sees", &[WHO, ANY], Truth, Query::Sees),
    asks("since_learned", &[WHO, Fact], Number, Query::SinceLearned),
    asks("since_raised", &[Signal], Number, Query::SinceRaised),
    asks("since_reached", &[Point], Number, Query::SinceReached),
    asks("since_seen", &[WHO, ANY], Number, Query::SinceSeen),
    asks("source", &[WHO, Fact], ANY, Query::Source),
    asks("speaking", &[WHO], Truth, Query::Speaking),
    asks("together", &[WHO, WHO], Truth, Query::Together),
    asks("unattended", &[], Truth, Query::Unattended),
    visits("visited", Truth),
    visits("visited_count", Number),
    asks("walk_time", &[WHO, ANY], Number, Query::WalkTime),
    unreserved("time_of_day", &[], Number, Meaning::Clock(ClockReading::TimeOfDay)),
    unreserved("day_number", &[], Number, Meaning::Clock(ClockReading::DayNumber)),
    unreserved("time_between", &[Text, Text], Truth, Meaning::Clock(ClockReading::Between)),
    unreserved("is_plural", &[ANY], Truth, Meaning::Asks(Query::IsPlural)),
    unreserved("agree", &[ANY, Text, Text], Text, Meaning::Agrees),
    unreserved("as_decimal", &[Number, Number], Text, Meaning::Formats(NumberFormat::Decimal(0))),
    formats("as_duration", NumberFormat::Duration),
    formats("as_ordinal", NumberFormat::Ordinal),
    formats("as_percent", NumberFormat::Percent),
    formats("as_time", NumberFormat::Time),
    formats("as_time_24", NumberFormat::Time24),
    formats("as_words", NumberFormat::Words),
    changes("describe", &[WHO, ANY], Change::Describe),
    changes("drop", &[ANY], Change::Drop),
    changes("entice", &[WHO, ANY, Text], Change::Entice),
    changes("forget", &[WHO, Fact], Change::Forget),
    changes("forget_lure", &[WHO], Change::ForgetLure),
    changes("give", &[ANY, ANY], Change::Give),
    Builtin { optional: 1, ..changes("learn", &[WHO, Fact, ANY], Change::Learn) },
    changes("join_group", &[WHO, WHO], Change::JoinGroup),
    changes("leave_group", &[WHO], Change::LeaveGroup),
    Builtin { is_reserved: false, ..changes("list_held", &[WHO, ANY], Change::ListHeld) },
    changes("locate", &[WHO, ANY], Change::Locate),
    changes("look", &[WHO], Change::Look),
    changes("move_to", &[ANY, ANY], Change::MoveTo),
    changes("narrate", &[Text], Change::Narrate),
    changes("raise", &[Signal], Change::Raise),
    changes("release", &[WHO], Change::Release),
    changes("remove", &[ANY], Change::Remove),
    changes("reveal", &[WHO, ANY], Change::Reveal),
    changes("show", &[ANY, Text], Change::Show),
    changes("tell", &[WHO, Text], Change::Tell),
    changes("tip", &[WHO, WHO, Number], Change::Tip),
];

/// The steps that the engine itself carries out. They take time, so no script can call one.
pub const BUILT_IN_STEPS: [&str; 17] = [
    "keep_cohesion",
    "keep_distance",
    "keep_equality",
    "look_at",
    "share_attention",
    "face",
    "fail",
    "follow",
    "gossip",
    "idle",
    "keep_facing",
    "run_to",
    "say",
    "talk",
    "wait",
    "wait_until",
    "walk_to",
];

pub fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTINS.iter().find(|builtin| builtin.name == name)
}

/// Every call that the engine gives a meaning to, in a script or as a step.
pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    BUILTINS.iter().map(|builtin| builtin.name).chain(["direct", "direct_now"]).chain(BUILT_IN_STEPS)
}

/// Those of them that no function of a story's may be called.
pub fn reserved_names<'a>() -> impl Iterator<Item = &'a str> {
    built_in_names().filter(|name| builtin(name).is_none_or(|builtin| builtin.is_reserved))
}

/// A built-in function's parameter types; none for any name that may be the story's own.
pub fn parameters_of(name: &str) -> &'static [Type] {
    builtin(name).filter(|builtin| builtin.is_reserved).map_or(&[], |builtin| builtin.parameters)
}

/// A built-in function's parameter types and its result.
pub fn signature_of(name: &str) -> Option<(&'static [Type], Type)> {
    builtin(name).map(|builtin| (builtin.parameters, builtin.result))
}

/// The name of each built-in effect, with how many arguments it can take.
pub fn effect_names<'a>() -> impl Iterator<Item = (&'a str, std::ops::RangeInclusive<usize>)> {
    let effects = BUILTINS.iter().filter(|builtin| matches!(builtin.meaning, Meaning::Changes(_)));
    effects.map(|it| (it.name, it.parameters.len() - it.optional..=it.parameters.len()))
}

/// The name and the result of the function that asks a question.
pub fn question(query: Query) -> Option<(&'static str, Type)> {
    let builtin = BUILTINS.iter().find(|builtin| matches!(builtin.meaning, Meaning::Asks(asked) if asked == query))?;
    Some((builtin.name, builtin.result))
}
