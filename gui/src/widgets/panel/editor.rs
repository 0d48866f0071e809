//! All of a position that isn't typed on the board itself.

use std::rc::Rc;

use adw::prelude::*;
use sower_model::words::labels;
use sower_rules::{MAX_PITS, Side, Variant};
use sower_text::Translate;

use crate::widgets::house_rules::HouseRulesPicker;
use crate::widgets::pickers::{combo, number};
use crate::widgets::{Events, button, column, row, scrolled};
use sower_model::commands::Command;
use sower_model::tools::editor::{Edit, Editor};
use sower_model::words;

pub(super) struct EditorPage {
    pub root: gtk::Box,
    mover: adw::ComboRow,
    pits: gtk::SpinButton,
    variant: adw::ComboRow,
    rules: Rc<HouseRulesPicker>,
}

impl EditorPage {
    pub(super) fn new(events: &Events) -> Self {
        let (pits_row, pits) = number(&labels::pits_a_side(), 1.0, MAX_PITS as f64);
        let to_rules = events.clone();
        let page = Self {
            root: column(0, &[]),
            mover: combo(&labels::to_move(), &Side::BOTH.map(|side| side.translated())),
            pits,
            variant: combo(&labels::game(), &Variant::ALL.map(|variant| words::game_name(variant.rules()))),
            rules: HouseRulesPicker::new(move |rules| to_rules.send(Edit::Rules(rules))),
        };
        let (to_mover, to_width, to_variant, to_clear) =
            (events.clone(), events.clone(), events.clone(), events.clone());
        page.mover.connect_selected_notify(move |row| {
            to_mover.send(Edit::Mover(Side::BOTH[usize::from(row.selected() == 1)]));
        });
        page.pits.connect_value_changed(move |spin| to_width.send(Edit::Width(spin.value() as usize)));
        page.variant.connect_selected_notify(move |row| {
            to_variant
                .send(Edit::Rules(Variant::ALL.get(row.selected() as usize).copied().unwrap_or_default().rules()));
        });

        let group =
            adw::PreferencesGroup::builder().title(Command::SetUp.label()).description(labels::set_up_help()).build();
        group.add(&page.mover);
        group.add(&pits_row);
        group.add(&page.variant);
        group.add(&page.rules.root);
        let body = column(12, &["page"]);
        body.append(&group);

        let clear = gtk::Button::builder().label(labels::clear()).hexpand(true).halign(gtk::Align::Start).build();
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
        self.variant
            .set_selected(Variant::ALL.iter().position(|&variant| variant == editor.rules.variant).unwrap_or(0) as u32);
        self.rules.set(editor.rules);
        if self.pits.value() as usize != editor.width {
            self.pits.set_value(editor.width as f64);
        }
    }
}
