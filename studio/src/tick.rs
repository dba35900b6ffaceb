//! The unit in which the studio keeps time.

/// Story time, in tenths of a second.
pub type Tick = u64;
