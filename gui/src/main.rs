//! Sower, the desktop game.

mod application;
mod cli;
mod runtime;
mod storage;
mod widgets;
mod worker;

fn main() -> gtk::glib::ExitCode {
    env_logger::init();
    application::run(sower_manuals::parse())
}
