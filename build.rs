//! The shipped packs are embedded, so an edit to one must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rustc-check-cfg=cfg(fuzzing)");
}
