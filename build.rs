//! Has cargo rebuild the executable when a file in the embedded content folders is added or changed.

fn main() {
    for folder in ["assets", "rooms", "levels"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
