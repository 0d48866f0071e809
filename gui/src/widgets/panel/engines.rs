//! Each side's engine and level, the engines that have been added, and the log.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use sower_model::words::labels;

use super::Log;
use super::rows::{Item, Rows};
use crate::widgets::pickers::PlayersPicker;
use crate::widgets::{Events, button, column, name, on_escape, paragraph, row, scrolled};
use sower_model::commands::Command;
use sower_model::{Event, Model};

pub(super) struct EnginesPage {
    pub root: gtk::ScrolledWindow,
    pub log: Log,
    /// Closed until there is an outside engine, whose author has a use for it.
    logged: gtk::Expander,
    players: Rc<PlayersPicker>,
    added: Rows<AddedEngine>,
    command: gtk::Entry,
    engine_count: Cell<usize>,
    had_outside_engine: Cell<bool>,
}

#[derive(Clone, PartialEq)]
struct AddedEngine(String);

impl EnginesPage {
    pub(super) fn new(events: &Events) -> Self {
        let players = Rc::new(PlayersPicker::new());
        players.connect_changed({
            let (players, events) = (Rc::downgrade(&players), events.clone());
            move || players.upgrade().into_iter().for_each(|players| events.send(Event::Seat(players.get())))
        });

        let added = Rows::new(&labels::added_engines(), "boxed-list", events);
        let engines = column(8, &[]);
        engines.append(&paragraph(&labels::other_engines(), &["heading"]));
        engines.append(&added.list);
        let command = command_field(events);
        engines.append(&with_add_button(&command));

        let (log, contents) = (Log::new(), column(8, &["log-and-restart"]));
        contents.append(&log.root);
        contents.append(&button(Command::RestartEngine));
        let logged =
            gtk::Expander::builder().label_widget(&paragraph(&labels::log(), &["heading"])).child(&contents).build();
        name(&logged, &labels::log());

        let page = column(16, &["page"]);
        page.append(&players.root);
        page.append(&engines);
        page.append(&logged);
        Self {
            root: scrolled(&page),
            log,
            logged,
            players,
            added,
            command,
            engine_count: Cell::default(),
            had_outside_engine: Cell::default(),
        }
    }

    pub(super) fn show(&self, model: &Model) {
        self.players.show(model, model.players());
        let engines = model.engines().added();
        self.added.list.set_visible(!engines.is_empty());
        self.added.show(engines.iter().cloned().map(AddedEngine).collect());
        let has_outside_engine = model.engines().choices().len() > 1;
        if self.had_outside_engine.replace(has_outside_engine) != has_outside_engine {
            self.logged.set_expanded(has_outside_engine);
        }
        // A command that was refused stays, to be put right.
        if self.engine_count.replace(engines.len()) < engines.len() {
            self.command.set_text("");
        }
    }
}

fn command_field(events: &Events) -> gtk::Entry {
    let field = gtk::Entry::builder().placeholder_text("python3 bot.py").hexpand(true).build();
    name(&field, &labels::engine_command());
    // Esc gives up the typing, and not the whole program.
    let give_up = gtk::CallbackAction::new({
        let events = events.clone();
        move |_, _| {
            events.send(Event::LeaveField);
            gtk::glib::Propagation::Stop
        }
    });
    field.add_controller(on_escape(give_up));
    let events = events.clone();
    field.connect_activate(move |field| events.send(Event::AddEngine(field.text().into())));
    field
}

fn with_add_button(field: &gtk::Entry) -> gtk::Box {
    let field = field.clone();
    let add = gtk::Button::with_label(&labels::add());
    let both = row(0, &["linked"]);
    both.append(&field);
    both.append(&add);
    add.connect_clicked(move |_| field.emit_activate());
    both
}

impl Item for AddedEngine {
    fn widget(&self, events: &Events) -> gtk::Widget {
        let command = paragraph(&self.0, &["monospace", "caption"]);
        command.set_hexpand(true);
        let remove = gtk::Button::builder()
            .icon_name("user-trash-symbolic")
            .tooltip_text(labels::remove())
            .css_classes(["flat"]);
        let remove = remove.valign(gtk::Align::Center).build();
        name(&remove, &labels::remove_engine(&self.0));
        let (events, line) = (events.clone(), self.0.clone());
        remove.connect_clicked(move |_| events.send(Event::RemoveEngine(line.clone())));
        let entry = row(6, &["added-engine"]);
        entry.append(&command);
        entry.append(&remove);
        entry.upcast()
    }

    fn spoken(&self) -> String {
        self.0.clone()
    }

    fn activated(&self) -> Option<Event> {
        None
    }
}
