//! The help, the shortcuts window and the about window.

use adw::prelude::*;
use sower_model::words;
use sower_model::words::labels;
use sower_rules::{Rules, Variant};
use sower_text::{Translate, commas};

use super::board::Board;
use super::keys::accelerators;
use super::pickers::{combo, group, select, selected};
use super::{
    PAGE_WIDTH, centred, clamp, column, dialog, named, paragraph, readable, scrolled, tabbed_dialog, with_class,
};
use crate::application::APP_ID;
use sower_model::commands::{Command, GROUPS};
use sower_model::view::help::{self, Section};

const PICTURE_HEIGHT: i32 = 230;

/// Opens at the rules in force.
pub(super) fn help(parent: &impl IsA<gtk::Window>, in_force: Rules) -> adw::Window {
    let games = gtk::Stack::builder().vhomogeneous(false).build();
    for variant in Variant::ALL {
        let rules = if variant == in_force.variant { in_force } else { variant.rules() };
        games.add_named(&help_page(&help::rules(rules)), Some(variant.name()));
    }
    games.set_visible_child_name(in_force.variant.name());
    let choice = combo(&labels::game(), &Variant::ALL.map(|variant| words::game_name(variant.rules())));
    let rules = column(0, &[], &[&with_class(group("", &[&choice]), "help-game"), &games]);
    select(&choice, &Variant::ALL, in_force.variant);
    choice.connect_selected_notify(move |row| games.set_visible_child_name(selected(row, &Variant::ALL).name()));

    let pages = gtk::Stack::builder().vexpand(true).build();
    for (title, content) in
        [(labels::rules(), rules), (labels::tips(), help_page(&help::tips())), (labels::keys(), keys_page())]
    {
        pages.add_titled(&scrolled(&clamp(PAGE_WIDTH, &content)), None, &title);
    }
    tabbed_dialog(parent, &labels::how_to_play(), (620, 640), &pages)
}

fn help_page(sections: &[Section]) -> gtk::Box {
    let page = column(26, &["help"], &[]);
    for Section { title, text, example } in sections {
        let body = column(6, &[], &[&paragraph(title, &["title-4"]), &paragraph(text, &["body"])]);
        if let Some((example, caption)) = example
            && let Some(scene) = example.scene()
        {
            let picture = Board::picture(&scene, caption);
            picture.set_height_request(PICTURE_HEIGHT);
            body.append(&picture);
            body.append(&centred(paragraph(caption, &["caption", "dim-label"])));
        }
        // Tab goes from section to section, which also scrolls the page.
        let stop = named(with_class(readable(), "section"), &format!("{title}. {text}"));
        stop.attach(&body, 0, 0, 1, 1);
        page.append(&stop);
    }
    page
}

/// As GTK names them in the user's language. A range such as `1...9` is left as it is.
fn spoken_keys(keys: &str) -> String {
    let spoken = |keys: &str| {
        gtk::accelerator_parse(keys)
            .map_or_else(|| keys.to_owned(), |(key, held)| gtk::accelerator_get_label(key, held).into())
    };
    commas(&keys.split(' ').map(spoken).collect::<Vec<_>>())
}

fn keys_page() -> gtk::Box {
    let page = column(22, &["help"], &[]);
    // These are not commands, and lead the first group.
    let mut pit_keys = vec![
        (labels::play_that_pit(), "1...9 0".to_owned()),
        (labels::choose_pit(), "Left Right".to_owned()),
        (labels::play_chosen_pit(), "Return".to_owned()),
    ];
    let shortcut =
        |command: &Command| (command.label().replace('…', ""), accelerators(*command).collect::<Vec<_>>().join(" "));
    for (title, commands) in GROUPS {
        let group = adw::PreferencesGroup::builder().title(title.translated()).build();
        for (label, keys) in
            pit_keys.drain(..).chain(commands.iter().map(shortcut).filter(|(_, keys)| !keys.is_empty()))
        {
            let row = adw::ActionRow::builder().title(label).build();
            // A row's keys are pictures to a screen reader.
            row.update_property(&[gtk::accessible::Property::Description(&spoken_keys(&keys))]);
            row.add_suffix(&gtk::ShortcutLabel::builder().accelerator(keys).valign(gtk::Align::Center).build());
            group.add(&row);
        }
        page.append(&group);
    }
    page
}

/// Not a `gtk::ShortcutsWindow`, which is too wide for a small screen and logs warnings on GTK 4.8.
pub(super) fn shortcuts_window(parent: &impl IsA<gtk::Window>) -> adw::Window {
    dialog(parent, &Command::Shortcuts.label(), (480, 640), &adw::HeaderBar::new(), &scrolled(&keys_page()))
}

pub(super) fn about(parent: &impl IsA<gtk::Window>) -> adw::AboutWindow {
    adw::AboutWindow::builder()
        .transient_for(parent)
        .application_name("Sower")
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .developer_name(labels::sower_developers())
        .comments(labels::about_sower())
        .translator_credits(labels::translator_credits())
        .license_type(gtk::License::MitX11)
        .build()
}
