//! For translators and tests: with `RUST_LOG=cut-off=info`, the labels that don't fit are logged as the window is used.

use std::time::Duration;

use gtk::glib;
use gtk::prelude::*;

const TARGET: &str = "cut-off";
const INTERVAL: Duration = Duration::from_millis(150);

pub(crate) fn watch() {
    // Not for `RUST_LOG=debug`, which is for the engine's lines.
    if log::log_enabled!(target: TARGET, log::Level::Info) && !log::log_enabled!(log::Level::Info) {
        glib::timeout_add_local(INTERVAL, || {
            let mut texts = Vec::new();
            for window in &gtk::Window::list_toplevels() {
                gather(window, &mut texts);
            }
            log::info!(target: TARGET, "{}", serde_json::Value::from(texts));
            glib::ControlFlow::Continue
        });
    }
}

fn gather(widget: &gtk::Widget, texts: &mut Vec<String>) {
    if widget.is_mapped() {
        texts.extend(widget.downcast_ref().filter(|label| is_cut_off(label)).map(|label| label.text().into()));
        super::children(widget).for_each(|child| gather(&child, texts));
    }
}

/// It ends in an ellipsis, or sticks out sideways from a pane or the window.
fn is_cut_off(label: &gtk::Label) -> bool {
    let ancestors =
        std::iter::successors(label.parent(), |inner| inner.parent().filter(|_| !inner.is::<gtk::Native>()));
    let mut frames = ancestors.filter(|outer| outer.is::<gtk::ScrolledWindow>() || outer.is::<gtk::Native>());
    let sticks_out = |frame: gtk::Widget| {
        label.compute_bounds(&frame).is_some_and(|at| at.x() < -1.0 || at.x() + at.width() > frame.width() as f32 + 1.0)
    };
    label.layout().is_ellipsized() || frames.any(sticks_out)
}
