//! Actions and shortcuts, from the table of commands.

use std::cell::Cell;

use gtk::prelude::*;
use gtk::{gdk, gio, glib};
use sower_rules::{MAX_PITS, Pit};

use super::Events;
use crate::model::commands::{self, Command};
use crate::model::{Event, Model};

/// Longer than any keyboard waits before it repeats. It bounds the harm of a release that another program received.
const LONGEST_REPEAT_DELAY_MS: u32 = 1200;

pub(super) fn action_name(command: Command) -> String {
    format!("win.{}", command.name())
}

pub(super) struct Actions(Vec<(Command, gio::SimpleAction)>);

impl Actions {
    pub(super) fn install(window: &adw::ApplicationWindow, model: &Model, events: &Events) -> Self {
        // Application accelerators would fire in text fields. This controller sees only the keys that they leave.
        let shortcuts = gtk::ShortcutController::new();
        shortcuts.set_propagation_phase(gtk::PropagationPhase::Bubble);
        let bind = |keys: &str, event: Event| {
            let is_typing = !["<Control>", "Escape", "F"].iter().any(|start| keys.starts_with(start));
            let events = events.clone();
            let send = gtk::CallbackAction::new(move |window, _| {
                if is_typing && is_in_text(window) {
                    return glib::Propagation::Proceed;
                }
                events.send(event.clone());
                glib::Propagation::Stop
            });
            shortcuts.add_shortcut(gtk::Shortcut::new(gtk::ShortcutTrigger::parse_string(keys), Some(send)));
        };
        for (pit, key) in Pit::row(MAX_PITS).filter_map(|pit| Some((pit, commands::pit_key(pit)?))) {
            bind(&format!("{key}|KP_{key}"), Event::PitKey(pit));
        }
        let actions = Command::all().map(|command| {
            command.keys().iter().for_each(|keys| bind(keys, command.into()));
            let action = match model.is_on(command) {
                Some(is_on) => gio::SimpleAction::new_stateful(command.name(), None, &is_on.to_variant()),
                None => gio::SimpleAction::new(command.name(), None),
            };
            let events = events.clone();
            action.connect_activate(move |_, _| events.send(command));
            window.add_action(&action);
            (command, action)
        });
        let actions = Self(actions.collect());
        window.add_controller(shortcuts);
        actions
    }

    pub(super) fn show(&self, model: &Model) {
        for (command, action) in &self.0 {
            action.set_enabled(model.allows(*command));
            if let Some(is_on) = model.is_on(*command) {
                action.set_state(&is_on.to_variant());
            }
        }
    }
}

fn is_in_text(widget: &gtk::Widget) -> bool {
    let focus = widget.root().and_then(|root| root.focus());
    focus.is_some_and(|focus| focus.is::<gtk::Text>() || focus.is::<gtk::TextView>())
}

thread_local! {
    /// The key that is down, and when it last fired. All windows share it: a held Esc closes a dialog and no more.
    static HELD: Cell<Option<(u32, u32)>> = const { Cell::new(None) };
}

/// Makes a held key act once in `widget`, unless it types or moves the focus.
pub(crate) fn ignore_repeats(widget: &impl IsA<gtk::Widget>) {
    use gdk::Key;

    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, code, _| {
        let now = keys.current_event_time();
        let is_repeat =
            |(held, then): (u32, u32)| held == code && (1..LONGEST_REPEAT_DELAY_MS).contains(&now.wrapping_sub(then));
        let moves =
            [Key::Left, Key::Right, Key::Up, Key::Down, Key::Page_Up, Key::Page_Down, Key::Tab, Key::ISO_Left_Tab];
        let may_repeat =
            moves.contains(&key) || (key != Key::Escape && keys.widget().is_some_and(|widget| is_in_text(&widget)));
        (HELD.replace(Some((code, now))).is_some_and(is_repeat) && !may_repeat).into()
    });
    widget.add_controller(keys);

    // A key controller reports only the releases of presses that it saw itself.
    let releases = gtk::EventControllerLegacy::new();
    releases.set_propagation_phase(gtk::PropagationPhase::Capture);
    releases.connect_event(|_, event| {
        if let Some(key) =
            event.downcast_ref::<gdk::KeyEvent>().filter(|_| event.event_type() == gdk::EventType::KeyRelease)
        {
            HELD.set(HELD.get().filter(|&(held, _)| held != key.keycode()));
        }
        glib::Propagation::Proceed
    });
    widget.add_controller(releases);
}
