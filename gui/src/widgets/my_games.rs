//! The dialog that lists the player's games.

use adw::prelude::*;
use gtk::glib;
use sower_catalogue::Filter;
use sower_model::view::library::{self, GameRow, GamesPage, RowStanding};
use sower_model::words::{self, labels};
use sower_model::{Browse, Event, Model};
use sower_rules::Variant;

use super::board::Board;
use super::rows::{Item, Rows};
use super::{
    Events, centred, children, column, dialog, line, name, named, on_escape, paragraph, row, scrolled, search_field,
    wide, with_class,
};

const SIZE: (i32, i32) = (560, 640);
const THUMBNAIL: (i32, i32) = (104, 58);

pub(super) struct MyGamesDialog {
    pub window: adw::Window,
    title: adw::WindowTitle,
    rows: Rows<GameRow>,
    placeholder: gtk::Label,
    more: gtk::Button,
    news: gtk::Box,
    notice: gtk::Label,
    undo: gtk::Button,
    all: gtk::CheckButton,
    export: gtk::Button,
    shelve: gtk::Button,
}

impl MyGamesDialog {
    pub(super) fn open(parent: &impl IsA<gtk::Window>, events: &Events) -> Self {
        let search = search_field(&labels::player_date_or_event(), events, |typed| Browse::Search(typed).into());
        let games =
            [labels::every_game()].into_iter().chain(Variant::ALL.map(|variant| words::game_name(variant.rules())));
        let variants = choice(&labels::game(), games, events, |nth| {
            Browse::Variant(nth.checked_sub(1).map(|nth| Variant::ALL[nth]))
        });
        let filters = choice(&labels::which_games(), Filter::ALL.map(library::filter_name), events, |nth| {
            Browse::Filter(Filter::ALL[nth])
        });
        let finding = column(6, &["finding"], &[&search, &row(6, &[], &[&variants, &filters])]);

        let (rows, placeholder) = (
            Rows::new(&labels::games(), "navigation-sidebar", events),
            centred(paragraph("", &["dim-label", "placeholder"])),
        );
        let button = |label: &str, browse: Browse| {
            events.on_click(gtk::Button::builder().label(label).valign(gtk::Align::Center).build(), browse)
        };
        let more = with_class(button(&labels::show_more(), Browse::ShowMore), "flat");
        let pane = scrolled(&column(0, &["games"], &[&rows.list, &placeholder, &more]));
        let to_model = events.clone();
        pane.connect_edge_reached(move |_, edge| {
            if edge == gtk::PositionType::Bottom {
                to_model.send(Browse::ShowMore);
            }
        });
        search.connect_activate(events.handler(|_: &gtk::SearchEntry| Browse::OpenFirst.into()));
        // A search field would keep Esc for itself.
        let escape = on_escape(gtk::NamedAction::new("window.close"));
        escape.set_propagation_phase(gtk::PropagationPhase::Capture);
        search.add_controller(escape);

        let (notice, undo) = (wide(paragraph("", &[])), button(&labels::undo(), Browse::UndoShelving));
        let news = row(8, &["news"], &[&notice, &undo]);
        let all =
            wide(named(gtk::CheckButton::builder().tooltip_text(labels::choose_all()).build(), &labels::choose_all()));
        all.set_halign(gtk::Align::Start);
        all.connect_toggled(events.handler(|all: &gtk::CheckButton| Browse::ChooseAll(all.is_active()).into()));
        let (export, shelve) = (button("", Browse::Export), button("", Browse::Shelve));
        let body =
            column(0, &["my-games"], &[&finding, &pane, &news, &row(6, &["choosing"], &[&all, &export, &shelve])]);

        let title = adw::WindowTitle::new(&labels::my_games(), "");
        let header = adw::HeaderBar::builder().decoration_layout(":close").title_widget(&title).build();
        let (window, events) = (dialog(parent, &labels::my_games(), SIZE, &header, &body), events.clone());
        window.connect_close_request(move |_| {
            events.send(Browse::Close);
            glib::Propagation::Proceed
        });
        search.set_key_capture_widget(Some(&window));
        let shortcuts = gtk::ShortcutController::new();
        shortcuts.add_shortcut(shortcut("<Control>f", &search, WidgetExt::grab_focus));
        window.add_controller(shortcuts);
        let shortcuts = gtk::ShortcutController::new();
        shortcuts.add_shortcut(shortcut("Delete", &shelve, |shelve| shelve.is_sensitive() && shelve.activate()));
        pane.add_controller(shortcuts);
        window.present();
        search.grab_focus();
        Self { window, title, rows, placeholder, more, news, notice, undo, all, export, shelve }
    }

    /// Says whether the dialog is still wanted.
    pub(super) fn show(&self, model: &Model) -> bool {
        let Some((list, page)) = model.my_games().list().zip(library::games_page(model)) else {
            self.window.close();
            return false;
        };
        let GamesPage { rows, count, placeholder, has_more, is_all_chosen, export, shelve } = page;
        self.title.set_subtitle(&count);
        self.placeholder.set_text(&placeholder);
        self.placeholder.set_visible(rows.is_empty());
        self.all.set_sensitive(!rows.is_empty());
        self.all.set_active(is_all_chosen);
        self.rows.show(rows);
        self.more.set_visible(has_more);
        self.news.set_visible(!list.notice().is_empty());
        self.notice.set_text(list.notice());
        self.undo.set_visible(list.can_undo());
        for (button, (label, is_allowed)) in [(&self.export, export), (&self.shelve, shelve)] {
            button.set_label(&label);
            name(button, &label);
            button.set_sensitive(is_allowed);
        }
        true
    }
}

fn shortcut(keys: &str, widget: &impl IsA<gtk::Widget>, act: fn(&gtk::Widget) -> bool) -> gtk::Shortcut {
    let widget = widget.upcast_ref().downgrade();
    let action = gtk::CallbackAction::new(move |_, _| widget.upgrade().is_some_and(|widget| act(&widget)).into());
    gtk::Shortcut::new(gtk::ShortcutTrigger::parse_string(keys), Some(action))
}

fn choice(
    title: &str,
    labels: impl IntoIterator<Item = String>,
    events: &Events,
    chosen: fn(usize) -> Browse,
) -> gtk::DropDown {
    let choice = gtk::DropDown::builder().model(&gtk::StringList::from_iter(labels)).hexpand(true).build();
    choice.connect_selected_notify(
        events.handler(move |choice: &gtk::DropDown| chosen(choice.selected() as usize).into()),
    );
    choice.first_child().inspect(|button| name(button, title));
    named(choice, title)
}

impl Item for GameRow {
    fn widget(&self, events: &Events) -> gtk::Widget {
        let (check, game) =
            (gtk::CheckButton::builder().active(self.is_chosen).valign(gtk::Align::Center).build(), self.name.clone());
        check.connect_toggled(
            events.handler(move |check: &gtk::CheckButton| Browse::Choose(game.clone(), check.is_active()).into()),
        );
        let picture: gtk::Widget = match self.scene() {
            Some(scene) => Board::picture(&scene, &labels::its_board()).upcast(),
            None => gtk::Image::builder()
                .icon_name("dialog-warning-symbolic")
                .pixel_size(24)
                .css_classes(["warning"])
                .build()
                .upcast(),
        };
        picture.set_size_request(THUMBNAIL.0, THUMBNAIL.1);
        let tone = match self.standing {
            RowStanding::Unfinished => "accent",
            RowStanding::Won => "success",
            RowStanding::Lost | RowStanding::Ended => "body",
            RowStanding::Damaged => "warning",
        };
        let words = [(&self.title, "heading"), (&self.result, tone), (&self.facts, "facts")].map(|(text, class)| {
            if self.standing == RowStanding::Damaged { paragraph(text, &[class]) } else { line(text, &[class]) }
        });
        let words = wide(column(0, &[], &[&words[0], &words[1], &words[2]]));
        words.set_valign(gtk::Align::Center);
        row(8, &["game-row"], &[&named(check, &labels::choose_game(&self.title)), &picture, &words]).upcast()
    }

    /// A deleted game must be restored before it can be opened, so a click chooses it.
    fn activated(&self) -> Option<Event> {
        let name = self.name.clone();
        Some(if self.is_deleted { Browse::Choose(name, !self.is_chosen) } else { Browse::Open(name) }.into())
    }

    fn patch(&self, old: &Self, widget: &gtk::Widget) -> bool {
        let check =
            children(widget).next().and_downcast::<gtk::CheckButton>().filter(|_| self.differs_only_in_choice(old));
        check.inspect(|check| check.set_active(self.is_chosen)).is_some()
    }
}
