//! What the desktop decides: where files go, and whether things may move.

use std::path::PathBuf;

use gtk::glib;
use gtk::prelude::*;

use crate::widgets::Events;
use sower_model::Event;
use sower_model::progress::Day;

/// New in GTK 4.22, so it is looked up by name.
const REDUCED_MOTION: &str = "gtk-interface-reduced-motion";

pub(super) fn config_folder() -> PathBuf {
    own_folder(glib::user_config_dir(), ".config")
}

pub(super) fn data_folder() -> PathBuf {
    own_folder(glib::user_data_dir(), ".local/share")
}

pub(super) fn state_folder() -> PathBuf {
    own_folder(glib::user_state_dir(), ".local/state")
}

pub(super) fn day() -> Day {
    const SECONDS_A_DAY: i64 = 24 * 60 * 60;
    glib::DateTime::now_local()
        .map_or(0, |now| ((now.to_unix() + now.utc_offset().as_seconds()) / SECONDS_A_DAY) as Day)
}

/// The XDG specification says to ignore a relative path, and GLib doesn't.
fn own_folder(named: PathBuf, usual: &str) -> PathBuf {
    if named.is_absolute() { named } else { glib::home_dir().join(usual) }.join("sower")
}

/// Sends [`Event::Motion`] now, and whenever the setting changes.
pub(super) fn follow_motion(settings: &gtk::Settings, events: &Events) {
    events.send(motion(settings));
    for property in ["gtk-enable-animations", REDUCED_MOTION] {
        let events = events.clone();
        settings.connect_notify_local(Some(property), move |settings, _| events.send(motion(settings)));
    }
}

fn motion(settings: &gtk::Settings) -> Event {
    let preference = settings.find_property(REDUCED_MOTION).map(|_| settings.property_value(REDUCED_MOTION));
    let is_reduced =
        preference.as_ref().and_then(glib::EnumValue::from_value).is_some_and(|(_, value)| value.nick() == "reduce");
    Event::Motion(settings.is_gtk_enable_animations() && !is_reduced)
}
