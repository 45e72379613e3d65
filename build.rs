//! Rebuilds the crate when a built-in definition changes.

fn main() {
    println!("cargo::rerun-if-changed=variants");
}
