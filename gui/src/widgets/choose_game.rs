//! The new-game dialog.

use std::rc::{Rc, Weak};

use adw::prelude::*;
use sower_model::words::labels;
use sower_rules::{BoardSize, MAX_PITS, MAX_STONES_PER_PIT, with_words_of};
use sower_text::Translate;

use super::friend::FriendPicker;
use super::house_rules::HouseRulesPicker;
use super::pickers::{
    ClockPicker, NumberRow, PlayersPicker, combo, group, number, on_change, reword, select, selected,
};
use super::{Events, column, form_dialog, name, row, scrolled};
use sower_model::game::{Deal, GameSetup, PRESETS, Preset, Starter};
use sower_model::{Event, FriendEvent, Model};

/// The dialog has two columns over a window at least this wide, and otherwise one.
const TWO_COLUMNS: i32 = 800;
const ONE_COLUMN: i32 = 440;
const HEIGHT: i32 = 630;

struct Form {
    pits: NumberRow,
    stones: NumberRow,
    rules: Rc<HouseRulesPicker>,
    starter: adw::ComboRow,
    deal: adw::ComboRow,
    clock: ClockPicker,
    /// A game with a friend has none.
    players: Option<PlayersPicker>,
}

impl Form {
    fn setup(&self) -> GameSetup {
        GameSetup {
            rules: self.rules.get(),
            size: BoardSize::new(self.pits.spin.value() as usize, self.stones.spin.value() as usize)
                .unwrap_or_default(),
            starter: selected(&self.starter, &Starter::ALL),
            deal: selected(&self.deal, &Deal::ALL),
            time_control: self.clock.get(),
        }
    }

    fn explain_deal(&self) {
        self.deal.set_subtitle(&self.setup().deal_help());
    }

    /// The deal and the clock stay, since they go with any game.
    fn set_setup(&self, setup: GameSetup) {
        self.pits.spin.set_value(setup.size.pits() as f64);
        self.stones.spin.set_value(setup.size.stones() as f64);
        for number in [&self.pits, &self.stones] {
            number.row.set_visible(setup.rules.variant.spec().has_size_choice);
        }
        self.rules.set(setup.rules);
        with_words_of(setup.rules.variant, || {
            self.players.iter().for_each(PlayersPicker::name_sides);
            let label = if self.players.is_some() { Starter::label } else { Starter::label_with_friend };
            reword(&self.starter, &Starter::ALL.map(label));
        });
        select(&self.starter, &Starter::ALL, setup.starter);
    }
}

/// Choosing a game fills in the rest of the form, which can then be changed.
fn games(form: &Rc<Form>) -> adw::PreferencesGroup {
    let group = group(&labels::game(), &[]);
    let (mut previous, nearest) = (None, Preset::nearest(form.setup()));
    for (index, preset) in PRESETS.iter().enumerate() {
        let choice = gtk::CheckButton::builder().active(index == nearest).valign(gtk::Align::Center).build();
        choice.set_group(previous.replace(choice.clone()).as_ref());
        let form = Rc::downgrade(form);
        choice.connect_toggled(move |choice| {
            form.upgrade().filter(|_| choice.is_active()).inspect(|form| form.set_setup(preset.setup()));
        });
        let (title, subtitle) = (preset.name.translated(), preset.who_plays_it.translated());
        let row = adw::ActionRow::builder().title(&title).subtitle(&subtitle).activatable_widget(&choice).build();
        row.add_prefix(&choice);
        name(&choice, &format!("{title}. {subtitle}"));
        group.add(&row);
    }
    group
}

pub(super) fn choose_game(parent: &adw::ApplicationWindow, model: &Model, events: &Events) -> adw::Window {
    let (players, events) = (PlayersPicker::new(true), events.clone());
    players.show(model, &model.games().next_game().1);
    let people = players.root.clone();
    let form = form(model, Some(players));
    people.add(&form.starter);
    form.clock.add_to(&people);
    let (page, size) = lay_out(parent, &form, &people);
    form_dialog(parent, &labels::new_game(), size, &labels::start_with_mnemonic(), &page, move || {
        form.players.iter().for_each(|players| events.send(Event::Start(form.setup(), players.get())));
        true
    })
}

pub(super) fn play_friend(parent: &adw::ApplicationWindow, model: &Model, events: &Events) -> adw::Window {
    let (friend, form, clock, events) = (FriendPicker::new(model), form(model, None), group("", &[]), events.clone());
    friend.root.add(&form.starter);
    form.clock.add_to(&clock);
    friend.bind_to_live(&clock);
    let (page, size) = lay_out(parent, &form, &column(12, &[], &[&friend.root, &clock]));
    form_dialog(parent, &labels::play_a_friend(), size, &labels::start_with_mnemonic(), &page, move || {
        friend.invitation(form.setup()).map(|invitation| events.send(FriendEvent::Start(invitation))).is_some()
    })
}

fn form(model: &Model, players: Option<PlayersPicker>) -> Rc<Form> {
    let pits = number(&labels::pits_a_side(), 1.0, MAX_PITS as f64);
    let stones = number(&labels::stones_a_pit(), 1.0, MAX_STONES_PER_PIT as f64);
    let (setup, _) = model.games().next_game();
    let deal = combo(&labels::stones_at_start(), &Deal::ALL.map(Deal::label));
    select(&deal, &Deal::ALL, setup.deal);
    let form = Rc::new_cyclic(|form: &Weak<Form>| {
        let form = form.clone();
        let explain_deal = move || form.upgrade().into_iter().for_each(|form| form.explain_deal());
        on_change(&[&deal, &pits.spin, &stones.spin], explain_deal.clone());
        Form {
            pits,
            stones,
            deal,
            clock: ClockPicker::new(setup.time_control),
            rules: HouseRulesPicker::new(move |_| explain_deal()),
            starter: combo(&labels::who_starts(), &Starter::ALL.map(Starter::label)),
            players,
        }
    });
    form.set_setup(setup);
    form.explain_deal();
    form
}

/// Gives the dialog's body and its size.
fn lay_out(
    parent: &adw::ApplicationWindow,
    form: &Rc<Form>,
    people: &impl IsA<gtk::Widget>,
) -> (gtk::ScrolledWindow, (i32, i32)) {
    let board = group(&labels::board(), &[&form.pits.row, &form.stones.row, &form.deal]);
    let (games, rules, is_wide) = (games(form), group("", &[&form.rules.root]), parent.width() >= TWO_COLUMNS);
    form.rules.root.bind_property("visible", &rules, "visible").sync_create().build();
    let page = if is_wide {
        row(18, &["page"], &[&column(12, &[], &[&games, &rules, &board]), people.as_ref()])
    } else {
        column(18, &["page"], &[&games, &rules, people.as_ref(), &board])
    };
    page.set_homogeneous(is_wide);
    (scrolled(&page), (if is_wide { TWO_COLUMNS } else { ONE_COLUMN }, HEIGHT))
}
