//! The new-game dialog.

use std::rc::Rc;

use adw::prelude::*;
use gtk::glib::{self, clone};
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};
use sower_text::{Translate, tr};

use super::house_rules::HouseRulesPicker;
use super::pickers::{PlayersPicker, combo, number};
use super::{Events, column, dialog, name, row, scrolled};
use crate::model::game::{GameSetup, PRESETS, Preset, Starter};
use crate::model::{Event, Model};

/// The dialog has two columns over a window at least this wide, and otherwise one.
const TWO_COLUMNS: i32 = 800;
const ONE_COLUMN: i32 = 440;
const HEIGHT: i32 = 600;

struct Form {
    pits: gtk::SpinButton,
    stones: gtk::SpinButton,
    rules: Rc<HouseRulesPicker>,
    starter: adw::ComboRow,
    players: PlayersPicker,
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
        self.pits.set_value(setup.size.pits() as f64);
        self.stones.set_value(setup.size.stones() as f64);
        self.rules.set(setup.rules);
        self.starter
            .set_selected(Starter::ALL.iter().position(|&starter| starter == setup.starter).unwrap_or(0) as u32);
    }
}

/// Choosing a game fills in the rest of the form, which can then be changed.
fn games(form: &Rc<Form>) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(tr!("Game")).build();
    let (mut previous, nearest) = (None, Preset::nearest(form.setup()));
    for (index, preset) in PRESETS.iter().enumerate() {
        let choice = gtk::CheckButton::builder().active(index == nearest).valign(gtk::Align::Center).build();
        choice.set_group(previous.replace(choice.clone()).as_ref());
        choice.connect_toggled(clone!(
            #[weak]
            form,
            move |choice| {
                if choice.is_active() {
                    form.set_setup(preset.setup());
                }
            }
        ));
        let (title, subtitle) = (preset.name.translated(), preset.who_plays_it.translated());
        let row = adw::ActionRow::builder().title(&title).subtitle(&subtitle).activatable_widget(&choice).build();
        row.add_prefix(&choice);
        name(&choice, &format!("{title}. {subtitle}"));
        group.add(&row);
    }
    group
}

pub(super) fn choose_game(parent: &adw::ApplicationWindow, model: &Model, events: &Events) -> adw::Window {
    let (pits_row, pits) = number(&tr!("Pits a Side"), 1.0, MAX_PITS as f64);
    let (stones_row, stones) = number(&tr!("Stones a Pit"), 1.0, MAX_STONES_PER_PIT as f64);
    let form = Rc::new(Form {
        pits,
        stones,
        rules: HouseRulesPicker::new(|_| {}),
        starter: combo(&tr!("Who Starts"), &Starter::ALL.map(Starter::label)),
        players: PlayersPicker::new(),
    });
    let (setup, players) = model.state().next_game();
    form.set_setup(setup);
    form.players.show(model, &players);
    form.players.root.add(&form.starter);

    let (house, board) = (adw::PreferencesGroup::new(), adw::PreferencesGroup::builder().title(tr!("Board")).build());
    house.add(&form.rules.root);
    board.add(&pits_row);
    board.add(&stones_row);
    let is_wide = parent.width() >= TWO_COLUMNS;
    let page = if is_wide { row(18, &["page"]) } else { column(18, &["page"]) };
    page.set_homogeneous(is_wide);
    for groups in [[&games(&form), &house], [&form.players.root, &board]] {
        let half = column(18, &[]);
        groups.into_iter().for_each(|group| half.append(group));
        page.append(&half);
    }
    let page = scrolled(&page);

    let cancel = gtk::Button::builder().label(tr!("_Cancel")).use_underline(true).action_name("window.close").build();
    let start =
        gtk::Button::builder().label(tr!("_Start")).use_underline(true).css_classes(["suggested-action"]).build();
    name(&cancel, &tr!("Cancel"));
    name(&start, &tr!("Start"));
    let header = adw::HeaderBar::builder().show_start_title_buttons(false).show_end_title_buttons(false).build();
    header.pack_start(&cancel);
    header.pack_end(&start);
    let window =
        dialog(parent, &tr!("New Game"), (if is_wide { TWO_COLUMNS } else { ONE_COLUMN }, HEIGHT), &header, &page);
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
