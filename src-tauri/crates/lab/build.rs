fn main() {
    // The examples are embedded, and a new file among them must rebuild this crate.
    println!("cargo::rerun-if-changed=../../../profiles");
}
