//! Actions and shortcuts, from the table of commands.

mod layout;
mod repeats;

use gtk::gdk::{self, Key, ModifierType};
use gtk::prelude::*;
use gtk::{gio, glib};
use sower_rules::{MAX_PITS, Pit};

pub(crate) use self::repeats::ignore_repeats;
use super::Events;
use sower_model::commands::{self, Command};
use sower_model::{Event, Model};

/// The action that opens the file whose path it is given.
pub(super) const OPEN_RECENT: &str = "open-recent";
const FOCUS_KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Tab, Key::ISO_Left_Tab];

/// Whether a key moves the focus, or presses what has it.
pub(super) fn uses_focus(key: Key, modifiers: ModifierType) -> bool {
    let is_plain = !modifiers.intersects(ModifierType::ALT_MASK | ModifierType::CONTROL_MASK);
    is_plain && (FOCUS_KEYS.contains(&key) || [Key::Return, Key::KP_Enter, Key::space].contains(&key))
}

/// A command's keys, as GTK writes them.
pub(super) fn accelerators(command: Command) -> impl Iterator<Item = String> {
    let word = |word: &str| match word {
        "Control" | "Shift" | "Alt" => format!("<{word}>"),
        "Backspace" => "BackSpace".to_owned(),
        "PageUp" => "Page_Up".to_owned(),
        "PageDown" => "Page_Down".to_owned(),
        "Enter" => "Return".to_owned(),
        "," => "comma".to_owned(),
        "?" => "question".to_owned(),
        _ => word.trim_start_matches("Arrow").to_owned(),
    };
    command.keys().iter().map(move |keys| keys.split('+').map(word).collect())
}

pub(super) fn action_name(command: Command) -> String {
    format!("win.{}", command.name())
}

pub(super) struct Actions(Vec<(Command, gio::SimpleAction)>);

impl Actions {
    pub(super) fn install(window: &adw::ApplicationWindow, model: &Model, events: &Events) -> Self {
        let actions = Command::all().map(|command| {
            let action = match model.is_on(command) {
                Some(is_on) => gio::SimpleAction::new_stateful(command.name(), None, &is_on.to_variant()),
                None => gio::SimpleAction::new(command.name(), None),
            };
            let events = events.clone();
            action.connect_activate(move |_, _| events.send(command));
            window.add_action(&action);
            (command, action)
        });
        let (open_recent, to_open) =
            (gio::SimpleAction::new(OPEN_RECENT, Some(glib::VariantTy::STRING)), events.clone());
        open_recent.connect_activate(move |_, path| {
            path.and_then(glib::Variant::str).inspect(|path| to_open.send(Event::OpenFile(path.into())));
        });
        window.add_action(&open_recent);
        window.add_controller(shortcuts(events.clone()));
        Self(actions.collect())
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

/// Application accelerators would fire in text fields, and miss keys on other layouts. This sees only the keys that
/// the focused widget leaves.
fn shortcuts(events: Events) -> gtk::EventControllerKey {
    let pits = Pit::row(MAX_PITS)
        .filter_map(|pit| Some(((layout::named(commands::pit_key(pit)?), ModifierType::empty()), Event::PitKey(pit))));
    let commands = Command::all().flat_map(|command| {
        accelerators(command).filter_map(move |keys| Some((gtk::accelerator_parse(keys)?, command.into())))
    });
    let bindings: Vec<_> = pits.chain(commands).collect();

    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(move |keys, _, _, _| {
        let press = keys.current_event().and_then(|event| event.downcast::<gdk::KeyEvent>().ok());
        let (Some(press), Some(window)) = (press, keys.widget()) else { return glib::Propagation::Proceed };
        let (key, modifiers) = layout::shortcut(&press, &window.display());
        let is_never_typed = modifiers.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK)
            || key == Key::Escape
            || (Key::F1..=Key::F12).contains(&key);
        match bindings.iter().find(|(bound, _)| *bound == (key, modifiers)) {
            Some(_) if key == Key::Escape && repeats::is_escape_hasty() => events.send(Command::Close),
            Some((_, event)) if is_never_typed || !is_in_text(&window) => events.send(event.clone()),
            _ => return glib::Propagation::Proceed,
        }
        glib::Propagation::Stop
    });
    keys
}

fn is_in_text(widget: &gtk::Widget) -> bool {
    let focus = widget.root().and_then(|root| root.focus());
    focus.is_some_and(|focus| focus.is::<gtk::Text>() || focus.is::<gtk::TextView>())
}
