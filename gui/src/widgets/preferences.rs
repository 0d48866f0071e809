//! The preferences window. Each change takes effect at once.

use std::time::Duration;

use adw::prelude::*;
use gtk::glib::{self, clone};
use sower_model::words::labels;
use sower_text::Translate;

use super::pickers::{NumberRow, combo, control_row, group, number, on_change, select, selected};
use super::{Events, column, dialog, scrolled};
use sower_live::MAX_THINKING_TIME;
use sower_model::Event;
use sower_model::commands::Command;
use sower_model::preferences::{Feel, Speed};

pub(super) fn preferences(parent: &impl IsA<gtk::Window>, feel: Feel, events: &Events) -> adw::Window {
    let sound = gtk::Switch::builder().active(feel.has_sound).build();
    let speed = combo(&labels::animation(), &Speed::ALL.map(|speed| speed.translated()));
    select(&speed, &Speed::ALL, feel.speed);
    if !sound.settings().is_gtk_enable_animations() {
        speed.set_subtitle(&labels::animations_are_off());
    }
    let NumberRow { row: seconds_row, spin: seconds } =
        number(&labels::seconds_a_move(), 1.0, MAX_THINKING_TIME.as_secs_f64());
    seconds.set_value(feel.thinking_time.as_secs_f64());

    let board = group(&labels::board(), &[&control_row(&labels::sound(), &sound), &speed]);
    let maximum = group(&labels::maximums_thinking_time(), &[&seconds_row]);
    maximum.set_description(Some(&labels::thinking_time_help()));
    let page = column(18, &["help"], &[&board, &maximum]);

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
            speed: selected(&speed, &Speed::ALL),
            thinking_time: Duration::from_secs_f64(seconds.value()),
        }))
    );
    on_change(&[&sound, &speed, &seconds], changed);
    let window = dialog(parent, &Command::Preferences.label(), (460, 420), &adw::HeaderBar::new(), &scrolled(&page));
    // A number that has been typed counts, though the focus hasn't left it.
    window.connect_close_request(move |_| {
        seconds.update();
        glib::Propagation::Proceed
    });
    window
}
