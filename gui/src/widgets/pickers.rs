//! The rows that choose numbers and players, which the new-game dialog and the side panel share.

use sower_model::game::USUAL_CLOCKS;
use std::cell::RefCell;
use std::time::Duration;

use adw::prelude::*;
use sower_model::words::labels;
use sower_protocol::Level;
use sower_record::TimeControl;
use sower_rules::Side;
use sower_text::Translate;

use super::{Widgets, name};
use sower_live::{EngineChoice, MAX_THINKING_TIME, Players, Seat, TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
use sower_model::Model;

pub(super) fn combo(title: &str, choices: &[String]) -> adw::ComboRow {
    adw::ComboRow::builder().title(title).model(&gtk::StringList::from_iter(choices.to_vec())).build()
}

/// Changes the words of a combo row's first `choices`, and keeps its selection.
pub(super) fn reword(row: &adw::ComboRow, choices: &[String]) {
    let (Some(list), chosen) = (row.model().and_downcast::<gtk::StringList>(), row.selected()) else { return };
    if (0..).zip(choices).any(|(nth, choice)| list.string(nth).as_deref() != Some(choice)) {
        // Otherwise its handlers would see the selection move and come back.
        let _frozen = row.freeze_notify();
        list.splice(0, choices.len() as u32, &choices.iter().map(String::as_str).collect::<Vec<_>>());
        row.set_selected(chosen);
    }
}

/// The selected value of a combo row that lists `all`.
pub(super) fn selected<T: Copy>(row: &adw::ComboRow, all: &[T]) -> T {
    *all.get(row.selected() as usize).unwrap_or(&all[0])
}

pub(super) fn select<T: Copy + PartialEq>(row: &adw::ComboRow, all: &[T], value: T) {
    row.set_selected(all.iter().position(|&listed| listed == value).unwrap_or(0) as u32);
}

pub(super) fn control_row(title: &str, control: &impl IsA<gtk::Widget>) -> adw::ActionRow {
    control.set_valign(gtk::Align::Center);
    let row = adw::ActionRow::builder().title(title).activatable_widget(control).build();
    row.add_suffix(control);
    name(control, title);
    row
}

pub(super) fn entry_row(title: &str, text: &str) -> adw::EntryRow {
    let row = adw::EntryRow::builder().text(text).activates_default(true).build();
    retitle(&row, title);
    row
}

fn retitle(row: &adw::EntryRow, title: &str) {
    row.set_title(title);
    row.delegate().and_downcast::<gtk::Text>().inspect(|field| name(field, title));
}

pub(super) struct NumberRow {
    pub row: adw::ActionRow,
    pub spin: gtk::SpinButton,
}

pub(super) fn number(title: &str, least: f64, most: f64) -> NumberRow {
    let spin = gtk::SpinButton::with_range(least, most, 1.0);
    NumberRow { row: control_row(title, &spin), spin }
}

pub(super) fn group(title: &str, rows: Widgets) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::builder().title(title).build();
    for row in rows {
        group.add(row.as_ref());
    }
    group
}

/// Calls `changed` at each change of one of the `controls`, which are combo rows, spin buttons or switches.
pub(super) fn on_change(controls: Widgets, changed: impl Fn() + Clone + 'static) {
    for control in controls.iter().map(AsRef::as_ref) {
        let property = ["selected", "value", "active"].into_iter().find(|name| control.has_property(name));
        let changed = changed.clone();
        control.connect_notify_local(property, move |_, _| changed());
    }
}

/// In the list of clocks, none comes first and this last.
const OTHER_CLOCK: u32 = USUAL_CLOCKS.len() as u32 + 1;

pub(super) struct ClockPicker {
    choice: adw::ComboRow,
    minutes: NumberRow,
    increment: NumberRow,
}

impl ClockPicker {
    pub(super) fn new(chosen: Option<TimeControl>) -> Self {
        let usual = USUAL_CLOCKS.map(|(minutes, seconds)| labels::minutes_and_increment(minutes, seconds));
        let choices = [&[labels::no_clock()][..], &usual, &[labels::other_clock()]].concat();
        let picker = Self {
            choice: combo(&labels::clock(), &choices),
            minutes: number(&labels::minutes_each(), 0.1, 180.0),
            increment: number(&labels::seconds_added(), 0.0, 180.0),
        };
        picker.minutes.spin.set_digits(1);
        picker.minutes.spin.set_value(chosen.map_or(15.0, |control| control.base.as_secs_f64() / 60.0));
        picker.increment.spin.set_value(chosen.map_or(5.0, |control| control.increment.as_secs_f64()));
        let index = (0..OTHER_CLOCK).find(|&index| Self::usual(index) == chosen);
        picker.choice.set_selected(index.unwrap_or(OTHER_CLOCK));
        for row in [&picker.minutes.row, &picker.increment.row] {
            let binding = picker.choice.bind_property("selected", row, "visible");
            binding.transform_to(|_, index: u32| Some(index == OTHER_CLOCK)).sync_create().build();
        }
        picker
    }

    fn usual(index: u32) -> Option<TimeControl> {
        let (minutes, seconds) = *USUAL_CLOCKS.get(index.checked_sub(1)? as usize)?;
        Some(TimeControl { base: Duration::from_secs(60 * minutes), increment: Duration::from_secs(seconds) })
    }

    pub(super) fn add_to(&self, group: &adw::PreferencesGroup) {
        group.add(&self.choice);
        group.add(&self.minutes.row);
        group.add(&self.increment.row);
    }

    pub(super) fn get(&self) -> Option<TimeControl> {
        let seconds = |seconds: f64| Duration::from_secs(seconds.round() as u64);
        match self.choice.selected() {
            OTHER_CLOCK => Some(TimeControl {
                base: seconds(60.0 * self.minutes.spin.value()),
                increment: seconds(self.increment.spin.value()),
            }),
            index => Self::usual(index),
        }
    }
}

/// In the list of levels, each numbered IQ stands at its own number.
const BEGINNER: u32 = 0;
const HIGHER_IQ: u32 = TOP_NUMBERED_IQ + 1;
const MAXIMUM: u32 = HIGHER_IQ + 1;
const PERSON: u32 = 0;

struct SeatRows {
    player: adw::ComboRow,
    name: adw::EntryRow,
    level: adw::ComboRow,
    iq: NumberRow,
    seconds: NumberRow,
}

impl SeatRows {
    fn new() -> Self {
        let mut levels: Vec<_> = (1..=TOP_NUMBERED_IQ).map(|iq| Level::Iq(iq).translated()).collect();
        levels.insert(0, Level::Beginner.translated());
        levels.extend([labels::higher_iq(), Level::Maximum(USUAL_THINKING_TIME).translated()]);
        let rows = Self {
            player: combo("", &[]),
            name: entry_row("", ""),
            level: combo("", &levels),
            iq: number(&labels::sowings_ahead(), f64::from(HIGHER_IQ), f64::from(Level::MAX_IQ)),
            seconds: number(&labels::seconds_a_move(), 1.0, MAX_THINKING_TIME.as_secs_f64()),
        };

        // Bindings, unlike closures, don't keep the rows alive.
        let binding = rows.player.bind_property("selected", &rows.level, "visible");
        binding.transform_to(|_, chosen: u32| Some(chosen != PERSON)).sync_create().build();
        let binding = rows.player.bind_property("selected", &rows.name, "visible");
        binding.transform_to(|_, chosen: u32| Some(chosen == PERSON)).sync_create().build();
        for (row, level) in [(&rows.iq.row, HIGHER_IQ), (&rows.seconds.row, MAXIMUM)] {
            let row = row.downgrade();
            let reveal = move |levels: &adw::ComboRow| {
                row.upgrade().inspect(|row| row.set_visible(levels.get_visible() && levels.selected() == level));
            };
            reveal(&rows.level);
            rows.level.connect_selected_notify(reveal.clone());
            rows.level.connect_visible_notify(reveal);
        }
        rows
    }

    fn level(&self) -> Level {
        match self.level.selected() {
            BEGINNER => Level::Beginner,
            HIGHER_IQ => Level::Iq(self.iq.spin.value() as u32),
            MAXIMUM => Level::Maximum(Duration::from_secs_f64(self.seconds.spin.value())),
            iq => Level::Iq(iq),
        }
    }

    fn set_level(&self, level: Level) {
        match level {
            Level::Iq(iq @ HIGHER_IQ..) => self.iq.spin.set_value(f64::from(iq)),
            Level::Maximum(time) => self.seconds.spin.set_value(time.as_secs_f64()),
            _ => {}
        }
        self.level.set_selected(match level {
            Level::Beginner => BEGINNER,
            Level::Iq(iq) => iq.min(HIGHER_IQ),
            Level::Maximum(_) => MAXIMUM,
        });
    }
}

/// Who plays each side, and at what level.
pub(super) struct PlayersPicker {
    pub root: adw::PreferencesGroup,
    seats: [SeatRows; 2],
    /// The engines on offer, with their names.
    engines: RefCell<Vec<(EngineChoice, String)>>,
    shown: RefCell<Option<Players>>,
}

impl PlayersPicker {
    /// Names are asked for only with `asks_names`, in a form that is sent when it is complete.
    pub(super) fn new(asks_names: bool) -> Self {
        let root = group(&labels::players(), &[]);
        let seats = Side::BOTH.map(|_| SeatRows::new());
        for rows in &seats {
            root.add(&rows.player);
            if asks_names {
                root.add(&rows.name);
            }
            root.add(&rows.level);
            root.add(&rows.iq.row);
            root.add(&rows.seconds.row);
        }
        Self { root, seats, engines: RefCell::default(), shown: RefCell::default() }
    }

    pub(super) fn connect_changed(&self, changed: impl Fn() + Clone + 'static) {
        for rows in &self.seats {
            on_change(&[&rows.player, &rows.level, &rows.iq.spin, &rows.seconds.spin], changed.clone());
        }
    }

    /// The sides' names depend on the game.
    pub(super) fn name_sides(&self) {
        for (side, rows) in Side::BOTH.into_iter().zip(&self.seats) {
            rows.player.set_title(&side.translated());
            rows.level.set_title(&labels::level_of(side));
            retitle(&rows.name, &labels::name_of(side));
        }
    }

    pub(super) fn show(&self, model: &Model, players: &Players) {
        let with_name = |engine: EngineChoice| (engine.clone(), model.engines().name(&engine));
        let engines: Vec<_> = model.engines().choices().into_iter().map(with_name).collect();
        if *self.engines.borrow() != engines {
            let names = || [labels::human()].into_iter().chain(engines.iter().map(|(_, name)| name.clone()));
            self.seats.iter().for_each(|rows| rows.player.set_model(Some(&names().collect::<gtk::StringList>())));
            self.engines.replace(engines.clone());
            self.shown.take();
        }
        for rows in self.seats.iter().filter(|rows| !rows.seconds.row.get_visible()) {
            rows.seconds.spin.set_value(model.preferences().feel.thinking_time.as_secs_f64());
        }
        // Setting a spin button again would wipe out what is being typed in it.
        if self.shown.replace(Some(players.clone())).as_ref() != Some(players) {
            for (side, rows) in Side::BOTH.into_iter().zip(&self.seats) {
                let seat = players.seat(side);
                let engine = engines.iter().position(|(engine, _)| *engine == seat.engine).unwrap_or(0);
                rows.player.set_selected(if players.is_human(side) { PERSON } else { 1 + engine as u32 });
                rows.set_level(seat.level);
                rows.name.set_text(players.name(side).unwrap_or_default());
            }
        }
    }

    pub(super) fn get(&self) -> Players {
        let mut players = self.shown.borrow().clone().unwrap_or_default();
        for (seat, rows) in players.seats.iter_mut().zip(&self.seats) {
            let chosen = (rows.player.selected() as usize).checked_sub(1);
            let engine = chosen.and_then(|index| Some(self.engines.borrow().get(index)?.0.clone()));
            *seat = Seat { engine: engine.unwrap_or_else(|| seat.engine.clone()), level: rows.level() };
        }
        players.set_humans(self.seats.each_ref().map(|rows| rows.player.selected() == PERSON));
        // A name that was not touched stays with its person, whichever side they now take.
        let shown = self.shown.borrow().clone().unwrap_or_default();
        for (side, rows) in Side::BOTH.into_iter().zip(&self.seats) {
            if players.is_human(side) && rows.name.text() != shown.name(side).unwrap_or_default() {
                players.set_name(side, &rows.name.text());
            }
        }
        players
    }
}
