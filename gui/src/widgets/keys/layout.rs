//! Makes the keys the same on every keyboard layout.

use gtk::gdk::{self, Key, ModifierType};
use gtk::prelude::*;

/// The rows of a US keyboard, each with the code that X11 and Wayland give its first key.
const US_ROWS: [(u32, &str); 4] = [(10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];

/// The key and modifiers that a press stands for, as the table of commands writes them.
///
/// The digit row counts as digits even where they need Shift, as in French. On a layout with no Latin letters, a key
/// has the letter that another installed layout gives it, or else that of a US keyboard.
pub(super) fn shortcut(press: &gdk::KeyEvent, display: &gdk::Display) -> (Key, ModifierType) {
    let modifiers = press.modifier_state() & gtk::accelerator_get_default_mod_mask();
    let typed = press.keyval().to_unicode().map(|typed| typed.to_ascii_lowercase());
    let on_us_keyboard =
        US_ROWS.iter().find_map(|(first, row)| row.chars().nth(press.keycode().checked_sub(*first)? as usize));
    let on_any_layout = |is_wanted: fn(&char) -> bool| {
        let keys = display.map_keycode(press.keycode()).unwrap_or_default();
        keys.iter().filter_map(|(_, key)| key.to_unicode()).find(is_wanted).or(on_us_keyboard)
    };
    let is_latin =
        || display.map_keyval(Key::a).unwrap_or_default().iter().any(|key| key.group() == press.layout() as i32);
    let meant = match (typed, on_us_keyboard) {
        (Some('a'..='z' | '0'..='9' | '?'), _) => typed,
        (_, Some('0'..='9')) if press.level() == 0 || modifiers.is_empty() => on_any_layout(char::is_ascii_digit),
        (_, Some('a'..='z')) if !is_latin() => on_any_layout(char::is_ascii_lowercase),
        _ => None,
    };
    match meant {
        None => (press.keyval(), modifiers),
        // Whether these need Shift is the layout's business.
        Some('?') => (Key::question, modifiers - ModifierType::SHIFT_MASK),
        Some(digit @ '0'..='9') => (named(digit), modifiers - ModifierType::SHIFT_MASK),
        Some(letter) => (named(letter), modifiers),
    }
}

/// The key of a Latin letter or a digit.
pub(super) fn named(character: char) -> Key {
    Key::from_name(character.to_string()).unwrap_or(Key::VoidSymbol)
}
