//! Compiles the style sheet and the icons into the binary.

fn main() {
    glib_build_tools::compile_resources(&["resources"], "resources/sower.gresource.xml", "sower.gresource");
}
