//! The dialog with the lessons, the puzzles and the player's progress.

mod chart;
mod courses;
mod standing;

use adw::prelude::*;
use gtk::glib;
use sower_model::view;
use sower_model::words::labels;

use super::{Events, dialog, scrolled};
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
            let clamp = adw::Clamp::builder().maximum_size(560).tightening_threshold(560).build();
            let pane = scrolled(&clamp);
            stack.add_titled(&pane, None, &title);
            if page == first {
                stack.set_visible_child(&pane);
            }
            clamp.downgrade()
        });
        let switcher = gtk::StackSwitcher::builder().stack(&stack).css_classes(["compact", "linked"]).build();
        let header = adw::HeaderBar::builder().decoration_layout(":close").title_widget(&switcher).build();
        let window = dialog(parent, &labels::learn(), (520, 640), &header, &stack);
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
        let Some(window) = self.window.upgrade().filter(|_| self.shown.as_ref() != Some(model.progress())) else {
            return;
        };
        self.shown = Some(model.progress().clone());
        // GTK 4.8 would move the focus later, from a widget that has gone.
        GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
        let (lessons, next_lesson) = courses::page(&view::lesson_rows(model), &self.events);
        let (puzzles, next_puzzle) = courses::page(&view::puzzle_rows(model), &self.events);
        let contents = [
            (lessons, next_lesson),
            (puzzles, next_puzzle),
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
