//! A list that follows a slice of plain values, and rebuilds only the rows that changed.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::Display;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;

use crate::widgets::{Events, label, name};
use sower_model::Event;
use sower_text::isolated;

/// A value that a row stands for. It prints as a screen reader should say it.
pub(super) trait Item: Display + PartialEq + 'static {
    fn widget(&self, events: &Events) -> gtk::Widget;
    /// What a click or Enter on the row does.
    fn activated(&self) -> Option<Event>;

    /// Brings the `widget` of an `old` value up to date, if it can, so that the focus stays within it.
    fn patch(&self, _old: &Self, _widget: &gtk::Widget) -> bool {
        false
    }
}

pub(super) struct Rows<T> {
    pub list: gtk::ListBox,
    items: Rc<RefCell<Vec<T>>>,
    current: Rc<RefCell<Option<(usize, gtk::ListBoxRow)>>>,
    events: Events,
}

impl<T: Item> Rows<T> {
    pub(super) fn new(label: &str, class: &str, events: &Events) -> Self {
        let list = gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None).css_classes([class]).build();
        name(&list, label);
        let rows = Self { list, items: Rc::default(), current: Rc::default(), events: events.clone() };
        let (items, events) = (Rc::clone(&rows.items), events.clone());
        rows.list.connect_row_activated(move |_, row| {
            let event = items.borrow().get(row.index() as usize).and_then(T::activated);
            if let Some(event) = event {
                events.send(event);
            }
        });
        rows
    }

    /// A row whose value only changes stays, so that the focus does. So do rows that others come and go around.
    pub(super) fn show(&self, items: Vec<T>) {
        let mut old = VecDeque::from(self.items.take());
        for (index, item) in items.iter().enumerate() {
            if let Some(gone) = old.iter().position(|known| known == item) {
                (0..gone).filter_map(|_| self.row(index)).for_each(|row| self.list.remove(&row));
                old.drain(..=gone);
                continue;
            }
            let is_changed = old.front().is_some_and(|next| !items[index..].contains(next));
            let row = self.row(index).filter(|_| is_changed).unwrap_or_else(|| {
                let row = gtk::ListBoxRow::new();
                self.list.insert(&row, index as i32);
                row
            });
            let replaced = is_changed.then(|| old.pop_front()).flatten();
            if !replaced.zip(row.child()).is_some_and(|(old, widget)| item.patch(&old, &widget)) {
                row.set_child(Some(&item.widget(&self.events)));
            }
            row.set_activatable(item.activated().is_some());
            name(&row, &item.to_string());
        }
        while let Some(row) = self.row(items.len()) {
            self.list.remove(&row);
        }
        self.items.replace(items);
    }

    /// Brings the marked row back into view whenever `pane` changes its height.
    pub(super) fn keep_current_in(&self, pane: &gtk::ScrolledWindow) {
        let current = Rc::clone(&self.current);
        pane.vadjustment().connect_page_size_notify(move |_| {
            let row = current.borrow().as_ref().map(|(_, row)| row.clone());
            // Not during the layout that changed it.
            glib::idle_add_local_once(move || row.iter().for_each(scroll_to));
        });
    }

    /// Marks one row, and scrolls to it if it wasn't marked before, or stood elsewhere.
    pub(super) fn set_current(&self, index: Option<usize>) {
        let new = index.and_then(|index| Some((index, self.row(index)?)));
        let old = self.current.replace(new.clone());
        if old == new {
            return;
        }
        old.inspect(|(_, row)| row.remove_css_class("current"));
        let Some((_, row)) = new else { return };
        row.add_css_class("current");
        // A tick comes before the frame's layout, so a new row has its place only at the second.
        let is_laid_out = Cell::new(false);
        row.add_tick_callback(move |row, _| {
            if !is_laid_out.replace(true) {
                return glib::ControlFlow::Continue;
            }
            scroll_to(row);
            glib::ControlFlow::Break
        });
    }

    fn row(&self, index: usize) -> Option<gtk::ListBoxRow> {
        self.list.row_at_index(index as i32)
    }
}

/// The number that leads a row. Without one, it still keeps the room.
pub(super) fn row_number(number: Option<usize>) -> gtk::Label {
    let text = number.map(|number| isolated(format!("{number}."))).unwrap_or_default();
    label(&text, &["dim-label", "numeric"]).width_chars(3).xalign(1.0).build()
}

fn scroll_to(row: &gtk::ListBoxRow) {
    let Some(viewport) = row.ancestor(gtk::Viewport::static_type()).and_downcast::<gtk::Viewport>() else { return };
    let Some((bounds, scroll)) = row.compute_bounds(&viewport).zip(viewport.vadjustment()) else { return };
    let top = scroll.value() + f64::from(bounds.y());
    // With a row of context on each side, where there is room.
    let height = f64::from(bounds.height());
    let context = height.min((scroll.page_size() - height) / 2.0).max(0.0);
    scroll.clamp_page(top - context, top + height + context);
}
