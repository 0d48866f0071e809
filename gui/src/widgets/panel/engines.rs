//! Each side's engine and level, the engines that have been added, and the log.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use sower_model::words::labels;

use super::Log;
use crate::widgets::pickers::PlayersPicker;
use crate::widgets::rows::{Item, Rows};
use crate::widgets::{Events, button, column, name, named, on_escape, paragraph, row, scrolled, wide};
use sower_model::commands::Command;
use sower_model::{Event, Model};

pub(super) struct EnginesPage {
    pub root: gtk::ScrolledWindow,
    pub log: Log,
    /// Closed until there is an outside engine, whose author has a use for it.
    logged: gtk::Expander,
    players: Rc<PlayersPicker>,
    added: Rows<String>,
    command: gtk::Entry,
    engine_count: Cell<usize>,
    had_outside_engine: Cell<bool>,
}

impl EnginesPage {
    pub(super) fn new(events: &Events) -> Self {
        let players = Rc::new(PlayersPicker::new(false));
        players.connect_changed({
            let (players, events) = (Rc::downgrade(&players), events.clone());
            move || players.upgrade().into_iter().for_each(|players| events.send(Event::Seat(players.get())))
        });

        let added = Rows::new(&labels::added_engines(), "boxed-list", events);
        let (command, add) = (command_field(events), gtk::Button::with_label(&labels::add()));
        let field = command.clone();
        add.connect_clicked(move |_| field.emit_activate());
        let heading = paragraph(&labels::other_engines(), &["heading"]);
        let engines = column(8, &[], &[&heading, &added.list, &row(0, &["linked"], &[&command, &add])]);

        let log = Log::new();
        let contents = column(8, &["log-and-restart"], &[&log.root, &button(Command::RestartEngine)]);
        let logged = gtk::Expander::builder().label_widget(&paragraph(&labels::log(), &["heading"])).child(&contents);
        let logged = named(logged.build(), &labels::log());

        let root = scrolled(&column(16, &["page"], &[&players.root, &engines, &logged]));
        Self { root, log, logged, players, added, command, engine_count: 0.into(), had_outside_engine: false.into() }
    }

    pub(super) fn show(&self, model: &Model) {
        self.players.name_sides();
        self.players.show(model, model.players());
        let engines = model.engines().added();
        self.added.list.set_visible(!engines.is_empty());
        self.added.show(engines.to_vec());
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
    field.connect_activate(events.handler(|field: &gtk::Entry| Event::AddEngine(field.text().into())));
    field
}

/// The row of an added engine, whose command line this is.
impl Item for String {
    fn widget(&self, events: &Events) -> gtk::Widget {
        let remove = gtk::Button::builder().icon_name("user-trash-symbolic").tooltip_text(labels::remove());
        let remove =
            named(remove.css_classes(["flat"]).valign(gtk::Align::Center).build(), &labels::remove_engine(self));
        let remove = events.on_click(remove, Event::RemoveEngine(self.clone()));
        row(6, &["added-engine"], &[&wide(paragraph(self, &["monospace", "caption"])), &remove]).upcast()
    }

    fn activated(&self) -> Option<Event> {
        None
    }
}
