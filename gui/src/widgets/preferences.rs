//! The preferences window. Each change takes effect at once.

use std::time::Duration;

use adw::prelude::*;
use gtk::glib::{self, clone};
use sower_model::words::labels;
use sower_text::Translate;

use super::pickers::{combo, number};
use super::{Events, column, dialog, name, scrolled};
use sower_live::MAX_THINKING_TIME;
use sower_model::Event;
use sower_model::commands::Command;
use sower_model::preferences::{Feel, Speed};

pub(super) fn preferences(parent: &impl IsA<gtk::Window>, feel: Feel, events: &Events) -> adw::Window {
    let sound = gtk::Switch::builder().active(feel.has_sound).valign(gtk::Align::Center).build();
    let sound_row = adw::ActionRow::builder().title(labels::sound()).activatable_widget(&sound).build();
    sound_row.add_suffix(&sound);
    name(&sound, &labels::sound());
    let speed = combo(&labels::animation(), &Speed::ALL.map(|speed| speed.translated()));
    speed.set_selected(feel.speed as u32);
    if !sound.settings().is_gtk_enable_animations() {
        speed.set_subtitle(&labels::animations_are_off());
    }
    let (seconds_row, seconds) = number(&labels::seconds_a_move(), 1.0, MAX_THINKING_TIME.as_secs_f64());
    seconds.set_value(feel.thinking_time.as_secs_f64());

    let board = adw::PreferencesGroup::builder().title(labels::board()).build();
    board.add(&sound_row);
    board.add(&speed);
    let maximum = adw::PreferencesGroup::builder().title(labels::maximums_thinking_time());
    let maximum = maximum.description(labels::thinking_time_help()).build();
    maximum.add(&seconds_row);
    let page = column(18, &["help"]);
    page.append(&board);
    page.append(&maximum);

    let events = events.clone();
    let changed = clone!(
        #[weak]
        sound,
        #[weak]
        speed,
        #[weak]
        seconds,
        move || events.send(Event::Prefer(Feel {
            has_sound: sound.is_active(),
            speed: Speed::ALL.get(speed.selected() as usize).copied().unwrap_or_default(),
            thinking_time: Duration::from_secs_f64(seconds.value()),
        }))
    );
    for (widget, property) in [
        (sound.upcast_ref::<gtk::Widget>(), "active"),
        (speed.upcast_ref(), "selected"),
        (seconds.upcast_ref(), "value"),
    ] {
        let changed = changed.clone();
        widget.connect_notify_local(Some(property), move |_, _| changed());
    }
    let window = dialog(parent, &Command::Preferences.label(), (460, 420), &adw::HeaderBar::new(), &scrolled(&page));
    // A number that has been typed counts, though the focus hasn't left it.
    window.connect_close_request(move |_| {
        seconds.update();
        glib::Propagation::Proceed
    });
    window
}
