//! Typed English.
