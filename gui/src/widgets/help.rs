//! The help, the shortcuts window and the about window.

use adw::prelude::*;
use sower_model::words;
use sower_model::words::labels;
use sower_rules::{Rules, Variant};
use sower_text::{Translate, commas};

use super::board::Board;
use super::{column, dialog, name, paragraph, readable};
use crate::application::APP_ID;
use sower_model::commands::{Command, GROUPS};
use sower_model::view::help::{self, Section};

const PICTURE_HEIGHT: i32 = 230;

/// Opens at the rules in force.
pub(super) fn help(parent: &impl IsA<gtk::Window>, in_force: Rules) -> adw::Window {
    let games = gtk::Stack::builder().vhomogeneous(false).build();
    for variant in Variant::ALL {
        let rules = if variant == in_force.variant { in_force } else { variant.rules() };
        games.add_titled(&help_page(&help::rules(rules)), Some(variant.name()), &words::game_name(rules));
    }
    games.set_visible_child_name(in_force.variant.name());
    let rules = column(0, &[]);
    let switcher = gtk::StackSwitcher::builder().stack(&games).css_classes(["compact", "linked"]);
    rules.append(&switcher.halign(gtk::Align::Center).margin_top(18).build());
    rules.append(&games);

    let pages = gtk::Stack::builder().vexpand(true).build();
    for (title, content) in
        [(labels::rules(), rules), (labels::tips(), help_page(&help::tips())), (labels::keys(), keys_page())]
    {
        let clamp = adw::Clamp::builder().maximum_size(560).tightening_threshold(560).child(&content).build();
        pages.add_titled(&super::scrolled(&clamp), None, &title);
    }
    let header = adw::HeaderBar::builder()
        .decoration_layout(":close")
        .title_widget(&gtk::StackSwitcher::builder().stack(&pages).css_classes(["compact", "linked"]).build())
        .build();
    dialog(parent, &labels::how_to_play(), (620, 640), &header, &pages)
}

fn help_page(sections: &[Section]) -> gtk::Box {
    let page = column(26, &["help"]);
    for section in sections {
        // Tab goes from section to section, which also scrolls the page.
        let (stop, body) = (readable(), column(6, &[]));
        stop.attach(&body, 0, 0, 1, 1);
        stop.add_css_class("section");
        name(&stop, &format!("{}. {}", section.title, section.text));
        body.append(&paragraph(&section.title, &["title-4"]));
        body.append(&paragraph(&section.text, &["body"]));
        if let Some((scene, caption)) =
            section.example.as_ref().and_then(|(example, caption)| Some((example.scene()?, caption)))
        {
            let picture = Board::picture(&scene, caption);
            picture.set_height_request(PICTURE_HEIGHT);
            body.append(&picture);
            let caption = paragraph(caption, &["caption", "dim-label"]);
            caption.set_xalign(0.5);
            body.append(&caption);
        }
        page.append(&stop);
    }
    page
}

/// Each heading, with the label and the keys of each command under it that has any.
fn shortcuts() -> impl Iterator<Item = (String, Vec<(String, String)>)> {
    GROUPS.iter().enumerate().map(|(index, &(title, commands))| {
        let pits = [
            (labels::play_that_pit(), "1...9 0"),
            (labels::choose_pit(), "Left Right"),
            (labels::play_chosen_pit(), "Return"),
        ];
        let pits = pits.into_iter().filter(|_| index == 0).map(|(label, keys)| (label, keys.to_owned()));
        let commands = commands.iter().filter(|command| !command.keys().is_empty());
        (
            title.translated(),
            pits.chain(commands.map(|command| {
                (command.label().replace('…', ""), super::keys::accelerators(*command).collect::<Vec<_>>().join(" "))
            }))
            .collect(),
        )
    })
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
    let page = column(22, &["help"]);
    for (title, shortcuts) in shortcuts() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (label, keys) in shortcuts {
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
    dialog(parent, &Command::Shortcuts.label(), (480, 640), &adw::HeaderBar::new(), &super::scrolled(&keys_page()))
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
