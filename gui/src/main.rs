//! Sower, the desktop game.

mod application;
mod cli;
mod runtime;
mod storage;
mod widgets;
mod worker;

fn main() -> gtk::glib::ExitCode {
    sower_manuals::abort_on_panic();
    // The WebSocket library's trace quotes every message, and so the player's secret.
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("error"))
        .filter_module("tungstenite", log::LevelFilter::Off)
        .init();
    application::run(sower_manuals::parse())
}
