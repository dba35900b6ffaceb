//! Rebuilds the crate when a built-in story or world is added or removed, which embedding alone would not notice.

fn main() {
    println!("cargo::rerun-if-changed=stories");
    println!("cargo::rerun-if-changed=worlds");
}
