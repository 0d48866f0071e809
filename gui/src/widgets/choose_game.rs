//! The new-game dialog.

use std::rc::{Rc, Weak};

use adw::prelude::*;
use gtk::glib::{self, clone};
use sower_model::words::labels;
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT};
use sower_text::Translate;

use super::house_rules::HouseRulesPicker;
use super::pickers::{ClockPicker, PlayersPicker, combo, number};
use super::{Events, column, form_dialog, name, row, scrolled};
use sower_model::game::{Deal, GameSetup, PRESETS, Preset, Starter};
use sower_model::{Event, Model};

/// The dialog has two columns over a window at least this wide, and otherwise one.
const TWO_COLUMNS: i32 = 800;
const ONE_COLUMN: i32 = 440;
const HEIGHT: i32 = 630;

struct Form {
    pits: gtk::SpinButton,
    stones: gtk::SpinButton,
    rules: Rc<HouseRulesPicker>,
    starter: adw::ComboRow,
    deal: adw::ComboRow,
    clock: ClockPicker,
    players: PlayersPicker,
}

impl Form {
    fn setup(&self) -> GameSetup {
        GameSetup {
            rules: self.rules.get(),
            size: BoardSize::new(self.pits.value() as usize, self.stones.value() as usize).unwrap_or_default(),
            starter: Starter::ALL.get(self.starter.selected() as usize).copied().unwrap_or_default(),
            deal: Deal::ALL.get(self.deal.selected() as usize).copied().unwrap_or_default(),
            time_control: self.clock.get(),
        }
    }

    fn explain_deal(&self) {
        self.deal.set_subtitle(&match self.setup().deal {
            Deal::Usual => String::new(),
            Deal::Random => labels::random_deal_help(),
            Deal::Fair if self.setup().lacks_fair_start() => labels::no_fair_deal_help(),
            Deal::Fair => labels::fair_deal_help(),
        });
    }

    /// The deal and the clock stay, since they go with any game.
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
    let group = adw::PreferencesGroup::builder().title(labels::game()).build();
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
    let (pits_row, pits) = number(&labels::pits_a_side(), 1.0, MAX_PITS as f64);
    let (stones_row, stones) = number(&labels::stones_a_pit(), 1.0, MAX_STONES_PER_PIT as f64);
    let (setup, players) = model.state().next_game();
    let deal = combo(&labels::stones_at_start(), &Deal::ALL.map(Deal::label));
    deal.set_selected(Deal::ALL.iter().position(|&deal| deal == setup.deal).unwrap_or(0) as u32);
    let form = Rc::new_cyclic(|form: &Weak<Form>| {
        let form = form.clone();
        let explain_deal = move || form.upgrade().into_iter().for_each(|form| form.explain_deal());
        deal.connect_selected_notify(clone!(
            #[strong]
            explain_deal,
            move |_| explain_deal()
        ));
        for count in [&pits, &stones] {
            count.connect_value_changed(clone!(
                #[strong]
                explain_deal,
                move |_| explain_deal()
            ));
        }
        Form {
            pits,
            stones,
            deal,
            clock: ClockPicker::new(setup.time_control),
            rules: HouseRulesPicker::new(move |_| explain_deal()),
            starter: combo(&labels::who_starts(), &Starter::ALL.map(Starter::label)),
            players: PlayersPicker::new(),
        }
    });
    form.set_setup(setup);
    form.explain_deal();
    form.players.show(model, &players);
    form.players.root.add(&form.starter);
    form.clock.add_to(&form.players.root);

    let (house, board) =
        (adw::PreferencesGroup::new(), adw::PreferencesGroup::builder().title(labels::board()).build());
    house.add(&form.rules.root);
    board.add(&pits_row);
    board.add(&stones_row);
    board.add(&form.deal);
    let is_wide = parent.width() >= TWO_COLUMNS;
    let page = if is_wide { row(18, &["page"]) } else { column(18, &["page"]) };
    page.set_homogeneous(is_wide);
    for groups in [[&games(&form), &house], [&form.players.root, &board]] {
        let half = column(18, &[]);
        for group in groups {
            half.append(group);
        }
        page.append(&half);
    }
    let page = scrolled(&page);

    let (size, events) = ((if is_wide { TWO_COLUMNS } else { ONE_COLUMN }, HEIGHT), events.clone());
    form_dialog(parent, &labels::new_game(), size, &labels::start_with_mnemonic(), &page, move || {
        events.send(Event::Start(form.setup(), form.players.get()));
    })
}
