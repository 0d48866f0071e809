//! The move list, and the games and lines that have been set aside.

use gtk::prelude::*;
use sower_text::{Translate, isolated, tr};

use super::rows::{Item, Rows};
use crate::model::commands::Command;
use crate::model::view::lists::{ReplacedRow, TurnRow};
use crate::model::{Event, Model};
use crate::widgets::board::Board;
use crate::widgets::{Events, column, icon_button, keys, line, name, paragraph, row, scrolled, set_class};

/// A longer chain of free turns goes on to another line.
const SOWINGS_A_LINE: usize = 5;
const THUMBNAIL: (i32, i32) = (116, 64);

pub(super) struct MovesPage {
    pub root: gtk::Box,
    opening_comment: gtk::Label,
    turns: Rows<TurnRow>,
    replaced_heading: gtk::Label,
    replaced: Rows<ReplacedRow>,
}

/// The buttons that step through the game.
pub(super) fn steps() -> gtk::Box {
    let steps = row(2, &["toolbar"]);
    for (command, icon) in [
        (Command::GoToStart, "go-first-symbolic"),
        (Command::StepBack, "go-previous-symbolic"),
        (Command::StepForward, "go-next-symbolic"),
        (Command::GoToEnd, "go-last-symbolic"),
    ] {
        steps.append(&icon_button(command, icon));
    }
    steps.append(&gtk::Box::builder().hexpand(true).build());
    steps
}

impl MovesPage {
    pub(super) fn new(events: &Events) -> Self {
        let page = Self {
            root: column(0, &[]),
            opening_comment: paragraph("", &["comment", "inset"]),
            turns: Rows::new(&tr!("Moves"), "navigation-sidebar", events),
            replaced_heading: paragraph(&tr!("Set Aside"), &["heading", "inset"]),
            replaced: Rows::new(&tr!("Set Aside"), "navigation-sidebar", events),
        };
        page.turns.list.set_placeholder(Some(&line(&tr!("No moves yet"), &["dim-label", "placeholder"])));
        let lists = column(0, &[]);
        lists.append(&page.opening_comment);
        lists.append(&page.turns.list);
        lists.append(&page.replaced_heading);
        lists.append(&page.replaced.list);

        let analysis =
            gtk::Switch::builder().action_name(keys::action_name(Command::Analysis)).valign(gtk::Align::Center).build();
        let steps = steps();
        steps.append(&gtk::Label::builder().label(Command::Analysis.label()).mnemonic_widget(&analysis).build());
        steps.append(&analysis);
        name(&analysis, &Command::Analysis.label());
        page.root.append(&scrolled(&lists));
        page.root.append(&steps);
        page
    }

    pub(super) fn show(&self, model: &Model) {
        let comment = model.comments(0..1);
        self.opening_comment.set_visible(!comment.is_empty());
        self.opening_comment.set_text(&comment);
        let turns = model.turn_rows();
        let current = turns.iter().position(|turn| turn.current.is_some());
        self.turns.show(turns);
        self.turns.set_current(current);
        self.replaced_heading.set_visible(!model.games().replaced().is_empty());
        self.replaced.show(model.replaced_rows());
    }
}

impl Item for TurnRow {
    fn widget(&self, events: &Events) -> gtk::Widget {
        let sowings = gtk::Grid::builder().column_spacing(2).row_spacing(2).hexpand(true).build();
        for (nth, played) in self.moves.iter().enumerate() {
            // The keyboard reaches a turn by its row, and a sowing by stepping.
            let button = gtk::Button::builder().label(played).css_classes(["sowing"]).focusable(false).build();
            set_class(&button, "worded", played.len() > 2);
            if self.current == Some(nth) {
                button.add_css_class("suggested-action");
            }
            let (events, ply) = (events.clone(), self.first_ply + nth + 1);
            button.connect_clicked(move |_| events.send(Event::GoTo(ply)));
            sowings.attach(&button, (nth % SOWINGS_A_LINE) as i32, (nth / SOWINGS_A_LINE) as i32, 1, 1);
        }
        let label = |text: String, chars, xalign, classes: &[&str]| {
            gtk::Label::builder().label(text).width_chars(chars).xalign(xalign).css_classes(classes).build()
        };
        let top = row(6, &[]);
        top.append(&label(
            self.number.map(|number| isolated(format!("{number}."))).unwrap_or_default(),
            3,
            1.0,
            &["dim-label", "numeric"],
        ));
        top.append(&label(self.side.translated(), 5, 0.0, &[]));
        top.append(&sowings);
        top.append(&label(
            isolated(format!("{}–{}", self.stores[0], self.stores[1])),
            0,
            1.0,
            &["dim-label", "numeric"],
        ));
        let turn = column(2, &["turn"]);
        turn.append(&top);
        if !self.comment.is_empty() {
            turn.append(&paragraph(&self.comment, &["comment"]));
        }
        turn.upcast()
    }

    fn spoken(&self) -> String {
        self.to_string()
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::GoTo(self.first_ply + self.moves.len()))
    }
}

impl Item for ReplacedRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let words = column(0, &["turn"]);
        words.set_hexpand(true);
        for label in [
            line(&self.title, &[]),
            line(&self.kind, &["caption", "dim-label"]),
            line(&self.detail, &["caption", "dim-label"]),
        ] {
            label.set_xalign(0.0);
            words.append(&label);
        }
        let entry = row(8, &[]);
        entry.set_tooltip_text(Some(&tr!("Bring Back")));
        let board = Board::picture(&self.scene(), &tr!("Its board"));
        board.set_size_request(THUMBNAIL.0, THUMBNAIL.1);
        entry.append(&board);
        entry.append(&words);
        entry.upcast()
    }

    fn spoken(&self) -> String {
        tr!("Bring back: {title}, {kind}, {detail}", title = self.title, kind = self.kind, detail = self.detail)
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::BringBack(self.index))
    }
}
