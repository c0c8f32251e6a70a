//! Tells Cargo that the packs in `content/` are built in, so that adding a file to one rebuilds them.

fn main() {
    println!("cargo::rerun-if-changed=content");
}
