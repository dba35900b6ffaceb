//! The time that one typed command takes.

fn main() {}
