//! Keys that are held, or pressed once too often.

use std::cell::Cell;

use gtk::gdk::{self, Key};
use gtk::glib;
use gtk::prelude::*;

use super::{FOCUS_KEYS, is_in_text};

/// Longer than any keyboard waits before it repeats. It bounds the harm of a release that another program received.
const LONGEST_REPEAT_DELAY_MS: u32 = 1200;
const HASTY_ESCAPE_MS: u32 = 1000;

// All windows and menus share these, since the Esc that closes one of them is followed by an Esc in another.
thread_local! {
    /// The key that is down, and when it last fired.
    static HELD: Cell<Option<(u32, u32)>> = const { Cell::new(None) };
    /// When Esc last went down or up.
    static LAST_ESCAPE: Cell<Option<u32>> = const { Cell::new(None) };
    static IS_ESCAPE_HASTY: Cell<bool> = const { Cell::new(false) };
}

/// Whether the Esc being handled came within a second of another, which must have closed something.
pub(super) fn is_escape_hasty() -> bool {
    IS_ESCAPE_HASTY.get()
}

/// Makes a held key act once in `widget`, unless it types or moves the focus.
pub(crate) fn ignore_repeats(widget: &impl IsA<gtk::Widget>) {
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, code, _| {
        let now = keys.current_event_time();
        if key == Key::Escape {
            let last = LAST_ESCAPE.replace(Some(now));
            IS_ESCAPE_HASTY.set(last.is_some_and(|then| now.wrapping_sub(then) <= HASTY_ESCAPE_MS));
        }
        let is_repeat =
            |(held, then): (u32, u32)| held == code && (1..LONGEST_REPEAT_DELAY_MS).contains(&now.wrapping_sub(then));
        let may_repeat = FOCUS_KEYS.contains(&key)
            || [Key::Page_Up, Key::Page_Down].contains(&key)
            || (key != Key::Escape && keys.widget().is_some_and(|widget| is_in_text(&widget)));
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
            // A drop-down list keeps the press that closes it to itself.
            if key.keyval() == Key::Escape {
                LAST_ESCAPE.set(Some(event.time()));
            }
        }
        glib::Propagation::Proceed
    });
    widget.add_controller(releases);
}
