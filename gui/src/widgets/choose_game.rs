//! The new-game dialog.

use std::cell::Cell;
use std::rc::Rc;

use adw::prelude::*;
use gtk::glib::{self, clone};
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};

use super::pickers::{PlayersPicker, RulesPicker, combo, number};
use super::{Events, column, dialog, name, scrolled};
use crate::model::game::{GameSetup, PRESETS, Starter};
use crate::model::{Event, Model};

struct Form {
    preset: adw::ComboRow,
    pits: gtk::SpinButton,
    stones: gtk::SpinButton,
    rules: RulesPicker,
    starter: adw::ComboRow,
    players: PlayersPicker,
    /// The preset and the other rows follow each other, and must not chase each other.
    is_filling: Cell<bool>,
}

impl Form {
    fn setup(&self) -> GameSetup {
        GameSetup {
            rules: self.rules.get(),
            size: BoardSize::new(self.pits.value() as usize, self.stones.value() as usize).unwrap_or_default(),
            starter: Starter::ALL.get(self.starter.selected() as usize).copied().unwrap_or_default(),
        }
    }

    fn set_setup(&self, setup: GameSetup) {
        self.is_filling.set(true);
        self.pits.set_value(setup.size.pits() as f64);
        self.stones.set_value(setup.size.stones() as f64);
        self.rules.set(setup.rules);
        self.starter
            .set_selected(Starter::ALL.iter().position(|&starter| starter == setup.starter).unwrap_or(0) as u32);
        self.is_filling.set(false);
        self.name_preset();
    }

    fn follow_preset(&self) {
        if let Some(preset) = PRESETS.get(self.preset.selected() as usize).filter(|_| !self.is_filling.get()) {
            self.set_setup(preset.setup());
        }
    }

    /// The last choice, after the presets, is Custom.
    fn name_preset(&self) {
        if !self.is_filling.replace(true) {
            let setup = self.setup();
            self.preset
                .set_selected(PRESETS.iter().position(|preset| preset.covers(setup)).unwrap_or(PRESETS.len()) as u32);
            self.is_filling.set(false);
        }
    }
}

pub(super) fn choose_game(parent: &impl IsA<gtk::Window>, model: &Model, events: &Events) -> adw::Window {
    let presets: Vec<_> = PRESETS.iter().map(|preset| preset.name).chain(["Custom"]).collect();
    let (pits_row, pits) = number("Pits a Side", 1.0, MAX_PITS as f64);
    let (stones_row, stones) = number("Stones a Pit", 1.0, MAX_STONES_PER_PIT as f64);
    let form = Rc::new(Form {
        preset: combo("Game", &presets),
        pits,
        stones,
        rules: RulesPicker::new(),
        starter: combo("Who Starts", &Starter::ALL.map(Starter::label)),
        players: PlayersPicker::new(),
        is_filling: Cell::new(false),
    });
    form.set_setup(model.state().setup);
    form.players.show(model);
    form.preset.connect_selected_notify(clone!(
        #[weak]
        form,
        move |_| form.follow_preset()
    ));
    form.rules.row.connect_selected_notify(clone!(
        #[weak]
        form,
        move |_| form.name_preset()
    ));
    for spin in [&form.pits, &form.stones] {
        spin.connect_value_changed(clone!(
            #[weak]
            form,
            move |_| form.name_preset()
        ));
    }

    let board = adw::PreferencesGroup::new();
    board.add(&form.preset);
    board.add(&pits_row);
    board.add(&stones_row);
    form.rules.add_to(&board);
    form.players.root.add(&form.starter);
    let page = column(18, &["page"]);
    page.append(&board);
    page.append(&form.players.root);
    let page = scrolled(&page);
    page.set_propagate_natural_height(true);

    let cancel = gtk::Button::builder().label("_Cancel").use_underline(true).action_name("window.close").build();
    let start = gtk::Button::builder().label("_Start").use_underline(true).css_classes(["suggested-action"]).build();
    name(&cancel, "Cancel");
    name(&start, "Start");
    let header = adw::HeaderBar::builder().show_start_title_buttons(false).show_end_title_buttons(false).build();
    header.pack_start(&cancel);
    header.pack_end(&start);
    let window = dialog(parent, "New Game", &header, &page);
    window.set_default_size(440, 630);
    window.set_default_widget(Some(&start));
    GtkWindowExt::set_focus(&window, Some(&start));
    let events = events.clone();
    start.connect_clicked(clone!(
        #[weak]
        window,
        move |_| {
            // A number that has been typed counts, though the focus hasn't left it.
            GtkWindowExt::set_focus(&window, gtk::Widget::NONE);
            events.send(Event::Start(form.setup(), form.players.get()));
            window.close();
        }
    ));
    window
}
