//! The header bar and its menus.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use adw::prelude::*;
use gtk::gio;
use sower_model::view;
use sower_model::words::labels;

use super::keys::{OPEN_RECENT, accelerators, action_name};
use super::{centred, children, column, icon_button, ignore_repeats, name, paragraph, show_unless_empty, with_icon};
#[allow(clippy::enum_glob_use, reason = "the menus are tables of commands")]
use sower_model::commands::Command::{self, *};
use sower_model::{Model, words};

#[derive(Clone)]
pub(super) struct Header {
    pub root: gtk::Box,
    /// Under the bar, where the subtitle has no room for them.
    house_rules: gtk::Label,
    /// It stays for as long as writing fails.
    trouble: gtk::Label,
    bar: adw::HeaderBar,
    title: adw::WindowTitle,
    learn: gtk::Button,
    recent_menu: gio::Menu,
    recent: Rc<RefCell<Option<Vec<String>>>>,
}

impl Header {
    pub(super) fn new() -> Self {
        let title = adw::WindowTitle::new("Sower", "");
        let bar = adw::HeaderBar::builder().title_widget(&title).css_classes(["flat"]).build();
        bar.pack_start(&menu_button(&labels::game_menu(), "list-add-symbolic", &game_menu()));
        bar.pack_start(&icon_button(TakeBack, "edit-undo-symbolic"));
        let learn = icon_button(Learn, "sower-learn-symbolic");
        let recent_menu = gio::Menu::new();
        let main_menu = menu_button(&labels::main_menu(), "open-menu-symbolic", &main_menu(&recent_menu));
        main_menu.set_primary(true);
        bar.pack_end(&main_menu);
        bar.pack_end(&with_icon(gtk::ToggleButton::new(), SidePanel, "sower-panel-symbolic"));
        bar.pack_end(&icon_button(Hint, "sower-hint-symbolic"));
        bar.pack_end(&learn);
        // The bar drops buttons only once the window is narrow, so it must not keep the window from getting narrow.
        let root = gtk::ScrolledWindow::builder().child(&bar).hscrollbar_policy(gtk::PolicyType::External);
        let root = root.vscrollbar_policy(gtk::PolicyType::Never).focusable(false).build();
        let house_rules = centred(paragraph("", &["facts", "house-rules"]));
        house_rules.set_justify(gtk::Justification::Center);
        let trouble = paragraph("", &["trouble"]);
        let root = column(0, &[], &[&root, &house_rules, &trouble]);
        Self { root, house_rules, trouble, bar, title, learn, recent_menu, recent: Rc::default() }
    }

    /// A narrow window has room for Close, but not for Minimise, Maximise and the lessons.
    pub(super) fn set_narrow(&self, is_narrow: bool) {
        self.learn.set_visible(!is_narrow);
        self.fit_subtitle();
        let usual = self.bar.settings().gtk_decoration_layout().unwrap_or_default();
        let only_close = usual.replace("minimize", "").replace("maximize", "");
        self.bar.set_decoration_layout(is_narrow.then_some(only_close.as_str()));
    }

    pub(super) fn show(&self, model: &Model) {
        self.title.set_title(view::title(model).as_deref().unwrap_or("Sower"));
        self.house_rules.set_text(&view::house_rules_in_force(model));
        show_unless_empty(&self.trouble, &model.games().trouble().map(words::files::trouble).unwrap_or_default());
        self.show_recent(&model.preferences().recent);
        let subtitle = view::subtitle(model);
        if self.title.tooltip_text().as_deref() != Some(&subtitle) {
            self.title.set_tooltip_text(Some(&subtitle));
            self.fit_subtitle();
        }
    }

    /// The tooltip has all of it. A narrow window has room only for the game's name, which comes first.
    fn fit_subtitle(&self) {
        let (whole, is_narrow) = (self.title.tooltip_text().unwrap_or_default(), !self.learn.get_visible());
        self.title.set_subtitle(whole.split(" · ").next().filter(|_| is_narrow).unwrap_or(&whole));
        self.house_rules.set_visible(is_narrow && !self.house_rules.text().is_empty());
    }

    fn show_recent(&self, recent: &[String]) {
        if self.recent.replace(Some(recent.to_vec())).as_deref() == Some(recent) {
            return;
        }
        self.recent_menu.remove_all();
        for path in recent {
            // A single underscore would mark an access key.
            let item = gio::MenuItem::new(Some(&words::file_name(Path::new(path)).replace('_', "__")), None);
            item.set_action_and_target_value(Some(&format!("win.{OPEN_RECENT}")), Some(&path.to_variant()));
            self.recent_menu.append_item(&item);
        }
        if recent.is_empty() {
            self.recent_menu.append(Some(&labels::no_recent_files()), Some("win.nothing"));
        }
    }
}

fn game_menu() -> gio::Menu {
    menu(&[
        &[NewGame, ChooseGame, BringBack, MyGames],
        &[PlayFriend, ShareGame],
        &[Resign, OfferDraw],
        &[MorePits, FewerPits, MoreStones, FewerStones],
        &[CopyGame, CopyPosition, Paste],
    ])
}

fn main_menu(recent: &gio::Menu) -> gio::Menu {
    let main = menu(&[&[Learn, Progress, Review, PhoneGame], &[Preferences, Help, Shortcuts, About, Quit]]);
    let submenus = gio::Menu::new();
    let players =
        menu(&[&[TwoPlayers, Autoplay, SwapSides, MoveNow], &[NextLevel, PreviousLevel], &[Engines, RestartEngine]]);
    submenus.append_submenu(Some(&labels::players()), &players);
    let moves = menu(&[&[TakeBack, Redo, PieSwap], &[GoToStart, StepBack, StepForward, GoToEnd]]);
    submenus.append_submenu(Some(&labels::moves()), &moves);
    let study = study_menu();
    study.prepend_section(None, &section(&[Analysis, Explore, SetUp]));
    submenus.append_submenu(Some(&labels::study()), &study);
    submenus.append_submenu(Some(&labels::board()), &menu(&[&[TurnBoard, SimpleDisplay]]));
    main.prepend_section(None, &submenus);
    let files = section(&[MyGames, Open, Save, SaveAs]);
    files.insert_submenu(2, Some(&labels::open_recent()), recent);
    main.prepend_section(None, &files);
    main
}

pub(super) fn study_menu() -> gio::Menu {
    menu(&[
        &[Comment, Details],
        &[NextVariation, LeaveVariation, AddBestLine],
        &[Promote, MakeMainLine],
        &[DeleteVariation, DeleteFromHere, RestoreLine],
    ])
}

pub(super) fn file_menu() -> gio::Menu {
    menu(&[&[AddChapter, DeleteChapter, RestoreChapter], &[DiscardChanges, CloseFile]])
}

fn menu(sections: &[&[Command]]) -> gio::Menu {
    let menu = gio::Menu::new();
    for commands in sections {
        menu.append_section(None, &section(commands));
    }
    menu
}

fn section(commands: &[Command]) -> gio::Menu {
    let section = gio::Menu::new();
    for &command in commands {
        let item = gio::MenuItem::new(Some(&command.label()), Some(&action_name(command)));
        item.set_attribute_value("accel", accelerators(command).next().map(|keys| keys.to_variant()).as_ref());
        section.append_item(&item);
    }
    section
}

pub(super) fn menu_button(label: &str, icon: &str, menu: &gio::Menu) -> gtk::MenuButton {
    let button =
        gtk::MenuButton::builder().icon_name(icon).tooltip_text(label).menu_model(menu).focus_on_click(false).build();
    name(&button, label);
    button.first_child().inspect(|toggle| name(toggle, label));
    if let Some(popover) = button.popover() {
        prepare_menu(&popover);
        // With no compositor, all around the arrow would be black.
        popover.set_has_arrow(button.display().is_composited());
    }
    button
}

pub(super) fn prepare_menu(popover: &impl IsA<gtk::Widget>) {
    ignore_repeats(popover.as_ref());
    popover.connect_map(|popover| name_items(popover.as_ref()));
}

/// GTK 4.22 gives a screen reader no name for the items of a menu.
fn name_items(widget: &gtk::Widget) {
    if widget.type_().name() == "GtkModelButton" {
        name(widget, &widget.property::<String>("text").replace("__", "_"));
    }
    children(widget).for_each(|child| name_items(&child));
}
