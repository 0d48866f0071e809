//! All of a position that isn't typed on the board itself.

use std::rc::Rc;

use adw::prelude::*;
use sower_model::words::labels;
use sower_rules::{MAX_PITS, Side, Variant};
use sower_text::Translate;

use crate::widgets::house_rules::HouseRulesPicker;
use crate::widgets::pickers::{NumberRow, combo, group, number, reword, select, selected};
use crate::widgets::{Events, button, column, row, scrolled, with_class};
use sower_model::commands::Command;
use sower_model::tools::editor::{Edit, Editor};
use sower_model::words;

pub(super) struct EditorPage {
    pub root: gtk::Box,
    form: adw::PreferencesGroup,
    mover: adw::ComboRow,
    pits: gtk::SpinButton,
    variant: adw::ComboRow,
    rules: Rc<HouseRulesPicker>,
}

impl EditorPage {
    pub(super) fn new(events: &Events) -> Self {
        let mover = combo(&labels::to_move(), &Side::BOTH.map(|side| side.translated()));
        mover.connect_selected_notify(events.handler(|row| Edit::Mover(selected(row, &Side::BOTH)).into()));
        let NumberRow { row: pits_row, spin: pits } = number(&labels::pits_a_side(), 1.0, MAX_PITS as f64);
        pits.connect_value_changed(events.handler(|pits: &gtk::SpinButton| Edit::Width(pits.value() as usize).into()));
        let variant = combo(&labels::game(), &Variant::ALL.map(|variant| words::game_name(variant.rules())));
        variant.connect_selected_notify(events.handler(|row| Edit::Rules(selected(row, &Variant::ALL).rules()).into()));
        let to_rules = events.clone();
        let rules = HouseRulesPicker::new(move |rules| to_rules.send(Edit::Rules(rules)));
        let form = group(&Command::SetUp.label(), &[&mover, &pits_row, &variant, &rules.root]);

        let clear = gtk::Button::builder().label(labels::clear()).hexpand(true).halign(gtk::Align::Start).build();
        let finish = with_class(button(Command::FinishSetUp), "suggested-action");
        let buttons = row(6, &["toolbar"], &[&events.on_click(clear, Edit::Clear), &button(Command::Close), &finish]);
        let root = column(0, &[], &[&scrolled(&column(12, &["page"], &[&form])), &buttons]);
        Self { root, form, mover, pits, variant, rules }
    }

    pub(super) fn show(&self, editor: &Editor) {
        self.form.set_description(Some(&editor.help()));
        self.pits.set_sensitive(editor.rules.variant.spec().has_size_choice);
        reword(&self.mover, &Side::BOTH.map(|side| side.translated()));
        select(&self.mover, &Side::BOTH, editor.mover);
        select(&self.variant, &Variant::ALL, editor.rules.variant);
        self.rules.set(editor.rules);
        if self.pits.value() as usize != editor.width {
            self.pits.set_value(editor.width as f64);
        }
    }
}
