//! Rebuilds the crate when a file joins or leaves the standard library, which embedding alone would not notice.

fn main() {
    println!("cargo::rerun-if-changed=std");
    println!("cargo::rerun-if-changed=languages");
}
