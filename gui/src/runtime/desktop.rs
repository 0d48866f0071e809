//! What the desktop decides: where files go, whether things may move and whether recent files are listed.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use gtk::prelude::*;
use gtk::{gio, glib};
use sower_catalogue::{GameName, Shelf};
use sower_library::Library;

use crate::storage::Look;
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

/// Tells the model of the desktop's settings now, and whenever they change.
pub(super) fn follow_settings(settings: &gtk::Settings, events: &Events) {
    let follow = |properties: [&str; 2], read: fn(&gtk::Settings) -> Event| {
        events.send(read(settings));
        for property in properties {
            let events = events.clone();
            settings.connect_notify_local(Some(property), move |settings, _| events.send(read(settings)));
        }
    };
    follow(["gtk-enable-animations", REDUCED_MOTION], motion);
    follow(["gtk-recent-files-enabled", "gtk-recent-files-max-age"], |settings| {
        Event::RecentFiles(settings.is_gtk_recent_files_enabled() && settings.gtk_recent_files_max_age() != 0)
    });
}

/// Tells the lister and the model of each file of the library that anything changes.
pub(super) fn watch(library: &Library, lister: &Sender<Look>, events: &Events) -> Vec<gio::FileMonitor> {
    let watch = |shelf: Shelf| {
        // A folder that doesn't exist yet would be looked for only every few seconds.
        let _ = sower_files::create_private(&library.shelf(shelf));
        let monitor = gio::File::for_path(library.shelf(shelf))
            .monitor_directory(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE);
        let monitor = monitor.inspect_err(|cause| log::warn!("cannot watch the library: {cause}")).ok()?;
        let (lister, events) = (lister.clone(), events.clone());
        monitor.connect_changed(move |_, file, _, change| {
            // A file that is still being written is read when it is closed.
            let is_whole = !matches!(change, gio::FileMonitorEvent::Changed | gio::FileMonitorEvent::Created);
            if let Some(name) = file.basename().filter(|name| is_whole && sower_library::is_name_of_record(name)) {
                let name = GameName(name.to_string_lossy().into_owned());
                let _ = lister.send(Look::At(shelf, name.clone()));
                events.send(Event::FileChanged(name));
            }
        });
        Some(monitor)
    };
    [Shelf::Games, Shelf::Deleted].into_iter().filter_map(watch).collect()
}

fn motion(settings: &gtk::Settings) -> Event {
    let preference = settings.find_property(REDUCED_MOTION).map(|_| settings.property_value(REDUCED_MOTION));
    let is_reduced =
        preference.as_ref().and_then(glib::EnumValue::from_value).is_some_and(|(_, value)| value.nick() == "reduce");
    Event::Motion(settings.is_gtk_enable_animations() && !is_reduced)
}
