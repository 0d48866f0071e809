//! Sower, the desktop game.

mod application;
mod cli;
mod language;
#[path = "../model/src/mod.rs"]
mod model;
mod runtime;
mod storage;
mod widgets;

fn main() -> gtk::glib::ExitCode {
    env_logger::init();
    application::run(sower_manuals::parse())
}
