//! Tells a screen reader what just happened.
//!
//! GTK 4.8 can't announce, and screen readers hear of changes only in the focused widget, so the news goes into that
//! widget's description.

use gtk::glib;
use gtk::prelude::*;

#[derive(Default)]
pub(super) struct Announcer {
    bearer: glib::WeakRef<gtk::Widget>,
    news: String,
}

impl Announcer {
    pub(super) fn say(&mut self, focus: Option<gtk::Widget>, news: String) {
        let previous = self.bearer.upgrade();
        if self.news == news && previous.is_some() {
            return;
        }
        // A screen reader sees a field, and not the text inside it that has the focus.
        let bearer = focus.and_then(|focus| if focus.is::<gtk::Text>() { focus.parent() } else { Some(focus) });
        if let Some(previous) = previous.filter(|previous| Some(previous) != bearer.as_ref()) {
            previous.reset_property(gtk::AccessibleProperty::Description);
        }
        if let Some(bearer) = &bearer {
            bearer.update_property(&[gtk::accessible::Property::Description(&news)]);
        }
        self.bearer.set(bearer.as_ref());
        self.news = news;
    }
}
