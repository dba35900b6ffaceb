//! Rebuilds the crate when a file joins or leaves the page, which embedding alone would not notice.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
