//! Starts GTK and opens the one window.

use adw::prelude::*;
use gtk::{gio, glib};
use sower_model::language::{self};

use crate::cli::Cli;
use crate::{runtime, widgets};

pub(crate) const APP_ID: &str = "org.example.Sower";
/// The prefix in `sower.gresource.xml`. libadwaita finds the style sheet and the icons under it.
const RESOURCES: &str = "/sower";

pub(crate) fn run(cli: Cli) -> glib::ExitCode {
    gio::resources_register_include!("sower.gresource").expect("the resources were compiled by the build script");
    glib::set_application_name("Sower");
    if gtk::init().is_err() {
        eprintln!("sower: cannot open a display. To play in a terminal, run sower-engine play.");
        return glib::ExitCode::FAILURE;
    }
    install_language();
    // Each launch is a process of its own, so that its flags count.
    let application = adw::Application::new(Some(APP_ID), gio::ApplicationFlags::NON_UNIQUE);
    application.set_resource_base_path(Some(RESOURCES));
    application.connect_startup(|_| {
        gtk::Window::set_default_icon_name(APP_ID);
        gtk::Window::toplevels().connect_items_changed(|windows, first, _, added| {
            let added = (first..first + added).filter_map(|index| windows.item(index).and_downcast::<gtk::Window>());
            added.for_each(|window| widgets::ignore_repeats(&window));
        });
    });
    application.connect_activate(move |application| {
        if application.windows().is_empty() {
            runtime::launch(application, &cli);
        }
    });
    application.run_with_args::<&str>(&[])
}

/// It is called after GTK has started, which sets the direction of text for the desktop's language. Sower may lack that one.
fn install_language() {
    let language = language::choose(glib::language_names().iter().map(glib::GString::as_str));
    let direction = if language.is_right_to_left() { gtk::TextDirection::Rtl } else { gtk::TextDirection::Ltr };
    gtk::Widget::set_default_direction(direction);
    widgets::clipping::watch();
    sower_text::install(language.catalogue(), language.is_right_to_left());
}
