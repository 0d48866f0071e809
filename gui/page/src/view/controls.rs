//! The buttons and fields that the parts of the page are made of.

use sower_model::Model;
use sower_model::commands::Command;

use super::node::{Node, el, text};
use crate::keys;
use crate::runtime::Runtime;

pub(super) fn button(kind: &'static str, label: impl Into<String>) -> Node {
    el(kind).attr("type", "button").text(label)
}

/// One that doesn't apply keeps the focus, and says so.
pub(super) fn command(kind: &'static str, model: &Model, command: Command, label: impl Into<String>) -> Node {
    let mut node = button(kind, label).attr("aria-disabled", !model.allows(command)).sends(command);
    if let Some(is_on) = model.is_on(command) {
        node = node.attr("aria-pressed", is_on);
    }
    match keys::of(command).next() {
        Some(keys) => node.attr("aria-keyshortcuts", keys),
        None => node,
    }
}

pub(super) fn pill(model: &Model, which: Command) -> Node {
    command("button.pill", model, which, which.label())
}

pub(super) mod icons {
    pub(in crate::view) const PLUS: &str = "M12 5v14M5 12h14";
    pub(in crate::view) const UNDO: &str = "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3";
    pub(in crate::view) const BULB: &str = "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8zM10.5 20.5h3";
    pub(in crate::view) const VALUES: &str = "M12 4v10M7 9h10M7 19h10";
    pub(in crate::view) const CAP: &str = "M2 9l10-5 10 5-10 5zM6 12v5c4 3 8 3 12 0v-5";
    pub(in crate::view) const PANEL: &str = "M4 5h16v14H4zM14 5v14";
    pub(in crate::view) const MENU: &str = "M5 7h14M5 12h14M5 17h14";
    pub(in crate::view) const CROSS: &str = "m7 7 10 10M17 7 7 17";
    pub(in crate::view) const FIRST: &str = "M7 6v12M17 6l-6 6 6 6";
    pub(in crate::view) const LEFT: &str = "M15 6l-6 6 6 6";
    pub(in crate::view) const RIGHT: &str = "M9 6l6 6-6 6";
    pub(in crate::view) const LAST: &str = "M17 6v12M7 6l6 6-6 6";
    pub(in crate::view) const UP: &str = "M6 15l6-6 6 6";
    pub(in crate::view) const DOWN: &str = "M6 9l6 6 6-6";
    pub(in crate::view) const SPEECH: &str = "M4 5h16v11H10l-4 4v-4H4z";
    pub(in crate::view) const DOTS: &str = "M12 5v.5M12 12v.5M12 19v.5";
}

/// Gives a button with no words this icon and this name.
pub(super) fn with_icon(button: Node, path: &str, name: String) -> Node {
    let icon = el("svg").attr("viewBox", "0 0 24 24").attr("aria-hidden", true).child(el("path").attr("d", path));
    button.attr("title", name.clone()).name(name).child(icon)
}

pub(super) fn tool(model: &Model, which: Command, path: &str) -> Node {
    with_icon(command("button.tool", model, which, ""), path, which.label())
}

/// The script shows `value` only while the field is not being typed in.
pub(super) fn field(
    kind: &'static str,
    value: impl Into<String>,
    typed: impl Fn(&mut Runtime, &str) + 'static,
) -> Node {
    el(kind).attr("data-value", value.into()).on("input", typed)
}

pub(super) fn labelled(label: impl Into<String>, control: Node) -> Node {
    let label = label.into();
    el("label.row").with([text("span", label.clone()), control.name(label)])
}

pub(super) fn select<T: PartialEq + Clone + 'static>(
    choices: impl IntoIterator<Item = (T, String)>,
    chosen: &T,
    choose: impl Fn(&mut Runtime, T) + 'static,
) -> Node {
    let (values, labels): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let chosen = values.iter().position(|value| value == chosen).unwrap_or_default();
    let options = labels.into_iter().enumerate().map(|(index, label)| el("option").attr("value", index).text(label));
    el("select").attr("value", chosen).with(options).on("change", move |runtime, index| {
        index.parse().ok().and_then(|index: usize| values.get(index)).inspect(|&value| choose(runtime, value.clone()));
    })
}

pub(super) fn check(kind: &str, is_checked: bool, toggled: impl Fn(&mut Runtime, bool) + 'static) -> Node {
    el("input")
        .attr("type", kind)
        .attr("checked", is_checked)
        .on("change", move |runtime, _| toggled(runtime, !is_checked))
}

/// Buttons of which one is pressed.
pub(super) fn tabs<T: PartialEq + Copy + 'static>(
    choices: impl IntoIterator<Item = (T, String)>,
    chosen: T,
    choose: fn(&mut Runtime, T),
) -> Node {
    let tab = |(value, label)| {
        button("button", label).attr("aria-pressed", value == chosen).does(move |runtime| choose(runtime, value))
    };
    el("div.tabs").with(choices.into_iter().map(tab))
}

/// A row of a list, which a screen reader names by its words. The script keeps the current one in sight.
pub(super) fn entry(spoken: &impl ToString, is_current: bool) -> Node {
    button("button.entry", "").attr("aria-description", spoken.to_string()).attr("aria-current", is_current)
}

pub(super) fn meter(name: String, share: f64) -> Node {
    el("progress").name(name).attr("max", 1).attr("value", share)
}
