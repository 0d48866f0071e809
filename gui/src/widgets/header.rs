//! The header bar and its menus.

use adw::prelude::*;
use gtk::gio;

use super::keys::action_name;
use super::{icon_button, ignore_repeats, name, with_icon};
use crate::model::Model;
#[allow(clippy::enum_glob_use, reason = "the menus are tables of commands")]
use crate::model::commands::Command::{self, *};

#[derive(Clone)]
pub(super) struct Header {
    pub root: gtk::ScrolledWindow,
    bar: adw::HeaderBar,
    title: adw::WindowTitle,
}

impl Header {
    pub(super) fn new() -> Self {
        let title = adw::WindowTitle::new("Sower", "");
        let bar = adw::HeaderBar::builder().title_widget(&title).css_classes(["flat"]).build();
        bar.pack_start(&menu_button("Game Menu", "list-add-symbolic", &game_menu()));
        bar.pack_start(&icon_button(TakeBack, "edit-undo-symbolic"));
        let main_menu = menu_button("Main Menu", "open-menu-symbolic", &main_menu());
        main_menu.set_primary(true);
        bar.pack_end(&main_menu);
        bar.pack_end(&with_icon(gtk::ToggleButton::new(), SidePanel, "sower-panel-symbolic"));
        bar.pack_end(&icon_button(Hint, "sower-hint-symbolic"));
        // The bar drops buttons only once the window is narrow, so it must not keep the window from getting narrow.
        let root = gtk::ScrolledWindow::builder().child(&bar).hscrollbar_policy(gtk::PolicyType::External);
        let root = root.vscrollbar_policy(gtk::PolicyType::Never).focusable(false).build();
        Self { root, bar, title }
    }

    /// A narrow window has room for Close, but not for Minimise and Maximise.
    pub(super) fn set_narrow(&self, is_narrow: bool) {
        let usual = self.bar.settings().gtk_decoration_layout().unwrap_or_default();
        let only_close = usual.replace("minimize", "").replace("maximize", "");
        self.bar.set_decoration_layout(is_narrow.then_some(only_close.as_str()));
    }

    pub(super) fn show(&self, model: &Model) {
        let subtitle = model.subtitle();
        if self.title.subtitle() != subtitle {
            self.title.set_subtitle(&subtitle);
            // A narrow window cuts the house rules off.
            self.title.set_tooltip_text(Some(&subtitle));
        }
    }
}

fn game_menu() -> gio::Menu {
    menu(&[
        &[NewGame, ChooseGame, BringBack],
        &[MorePits, FewerPits, MoreStones, FewerStones],
        &[Open, Save, CopyGame, CopyPosition, Paste],
    ])
}

fn main_menu() -> gio::Menu {
    let main =
        menu(&[&[Analysis, Review, SetUp, PhoneGame], &[TurnBoard, SimpleDisplay], &[Help, Shortcuts, About, Quit]]);
    let submenus = gio::Menu::new();
    let players =
        menu(&[&[TwoPlayers, Autoplay, SwapSides, MoveNow], &[NextLevel, PreviousLevel], &[Engines, RestartEngine]]);
    submenus.append_submenu(Some("Players"), &players);
    submenus.append_submenu(
        Some("Moves"),
        &menu(&[&[TakeBack, Redo, PieSwap], &[GoToStart, StepBack, StepForward, GoToEnd]]),
    );
    main.prepend_section(None, &submenus);
    main
}

fn menu(sections: &[&[Command]]) -> gio::Menu {
    let menu = gio::Menu::new();
    for commands in sections {
        let section = gio::Menu::new();
        for &command in *commands {
            let item = gio::MenuItem::new(Some(command.label()), Some(&action_name(command)));
            item.set_attribute_value("accel", command.keys().first().map(ToVariant::to_variant).as_ref());
            section.append_item(&item);
        }
        menu.append_section(None, &section);
    }
    menu
}

fn menu_button(label: &str, icon: &str, menu: &gio::Menu) -> gtk::MenuButton {
    let button =
        gtk::MenuButton::builder().icon_name(icon).tooltip_text(label).menu_model(menu).focus_on_click(false).build();
    name(&button, label);
    button.first_child().inspect(|toggle| name(toggle, label));
    if let Some(popover) = button.popover() {
        ignore_repeats(&popover);
        // With no compositor, all around the arrow would be black.
        popover.set_has_arrow(button.display().is_composited());
    }
    button
}
