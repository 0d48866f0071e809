//! The dialog with the lessons, the puzzles and the player's progress.

mod chart;
mod courses;
mod standing;

use adw::prelude::*;
use gtk::glib;
use sower_model::view;
use sower_model::words::labels;

use super::{Events, PAGE_WIDTH, scrolled, tabbed_dialog};
use sower_model::progress::Progress;
use sower_model::{LearnPage, Model};

pub(super) struct LearnDialog {
    window: glib::WeakRef<adw::Window>,
    events: Events,
    pages: [glib::WeakRef<adw::Clamp>; 3],
    shown: Option<Progress>,
}

impl LearnDialog {
    pub(super) fn open(parent: &impl IsA<gtk::Window>, first: LearnPage, model: &Model, events: &Events) -> Self {
        let stack = gtk::Stack::builder().vexpand(true).build();
        let titles = [
            (LearnPage::Lessons, labels::lessons()),
            (LearnPage::Puzzles, labels::puzzles()),
            (LearnPage::Progress, labels::progress()),
        ];
        let pages = titles.map(|(page, title)| {
            let clamp = adw::Clamp::builder().maximum_size(PAGE_WIDTH).tightening_threshold(PAGE_WIDTH).build();
            let pane = scrolled(&clamp);
            stack.add_titled(&pane, None, &title);
            if page == first {
                stack.set_visible_child(&pane);
            }
            clamp.downgrade()
        });
        let window = tabbed_dialog(parent, &labels::learn(), (520, 640), &stack);
        let mut learn = Self { window: window.downgrade(), events: events.clone(), pages, shown: None };
        learn.show(model);
        // GTK 4.8 tells a screen reader nothing of a focus that was set before the window became active.
        window.connect_is_active_notify(|window| {
            if let Some(focus) = GtkWindowExt::focus(window).filter(|_| window.is_active()) {
                GtkWindowExt::set_focus(window, gtk::Widget::NONE);
                focus.grab_focus();
            }
        });
        window.present();
        learn
    }

    /// It follows what another window adds to the progress, and a reset.
    pub(super) fn show(&mut self, model: &Model) {
        let is_stale = self.shown.as_ref() != Some(model.progress());
        let Some(window) = self.window.upgrade().filter(|_| is_stale) else { return };
        self.shown = Some(model.progress().clone());
        // GTK 4.8 would move the focus later, from a widget that has gone.
        GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
        let contents = [
            courses::page(&view::lesson_rows(model), &self.events),
            courses::page(&view::puzzle_rows(model), &self.events),
            (standing::page(&view::standing(model), &self.events), None),
        ];
        for (page, (content, suggested)) in self.pages.iter().filter_map(glib::WeakRef::upgrade).zip(contents) {
            page.set_child(Some(&content));
            let pane = page.ancestor(gtk::ScrolledWindow::static_type());
            if suggested.is_some() && pane.is_some_and(|pane| pane.is_child_visible()) {
                GtkWindowExt::set_focus(&window, suggested.as_ref());
            }
        }
    }
}
