//! All of a position that isn't typed on the board itself.

use adw::prelude::*;
use sower_rules::{MAX_PITS, Side};

use crate::model::commands::Command;
use crate::model::tools::editor::{Edit, Editor};
use crate::widgets::pickers::{RulesPicker, combo, number};
use crate::widgets::{Events, button, column, paragraph, row, scrolled};

const ADVICE: &str = "Type each count on the board; Space or Enter goes on, counter-clockwise. Then enter both sides’ \
                      moves as they are played, and the best turn stays shown.";
const AVALANCHE: &str = "In the Avalanche mode of phone games, sowing goes on from the last pit. That is another game, \
                         and this analysis does not apply to it. Their Capture mode is Kalah.";

pub(super) struct EditorPage {
    pub root: gtk::Box,
    mover: adw::ComboRow,
    pits: gtk::SpinButton,
    rules: RulesPicker,
}

impl EditorPage {
    pub(super) fn new(events: &Events) -> Self {
        let (pits_row, pits) = number("Pits a Side", 1.0, MAX_PITS as f64);
        let page = Self {
            root: column(0, &[]),
            mover: combo("To Move", &["South", "North"]),
            pits,
            rules: RulesPicker::new(),
        };
        let (to_mover, to_width, to_rules, to_clear) = (events.clone(), events.clone(), events.clone(), events.clone());
        page.mover.connect_selected_notify(move |row| {
            to_mover.send(Edit::Mover(Side::BOTH[usize::from(row.selected() == 1)]));
        });
        page.pits.connect_value_changed(move |spin| to_width.send(Edit::Width(spin.value() as usize)));
        page.rules.row.connect_selected_notify(move |row| to_rules.send(Edit::Rules(RulesPicker::chosen(row))));

        let group = adw::PreferencesGroup::builder().title(Command::SetUp.label()).description(ADVICE).build();
        group.add(&page.mover);
        group.add(&pits_row);
        page.rules.add_to(&group);
        let body = column(12, &["page"]);
        body.append(&group);
        body.append(&paragraph(AVALANCHE, &["caption", "aside"]));

        let clear = gtk::Button::builder().label("Clear").hexpand(true).halign(gtk::Align::Start).build();
        clear.connect_clicked(move |_| to_clear.send(Edit::Clear));
        let (cancel, finish) = (button(Command::Close), button(Command::FinishSetUp));
        finish.add_css_class("suggested-action");
        let buttons = row(6, &["toolbar"]);
        for button in [&clear, &cancel, &finish] {
            buttons.append(button);
        }
        page.root.append(&scrolled(&body));
        page.root.append(&buttons);
        page
    }

    pub(super) fn show(&self, editor: &Editor) {
        self.mover.set_selected(editor.mover.index() as u32);
        self.rules.set(editor.rules);
        if self.pits.value() as usize != editor.width {
            self.pits.set_value(editor.width as f64);
        }
    }
}
