//! Choosing files, and pasting. The window waits for none of it.

use std::path::PathBuf;

use adw::prelude::*;
use gtk::{gio, glib};
use sower_catalogue::Study;
use sower_model::store::{Purpose, Target};
use sower_model::words::files::FileQuestion;
use sower_model::words::labels;
use sower_model::{Event, FriendEvent, link, words};
use sower_record::Collection;
use sower_rules::{Rules, Variant};

use crate::widgets::{Events, refuse};

/// On any of GTK's own responses the chooser asks whether to replace a file that exists, and offers no way to add to it.
const SAVE: gtk::ResponseType = gtk::ResponseType::Other(1);

pub(super) struct Files {
    pub window: gtk::Window,
    pub events: Events,
}

impl Files {
    pub(super) async fn choose_to_open(self) {
        let chooser = gtk::FileChooserNative::new(
            Some(&labels::open_game()),
            Some(&self.window),
            gtk::FileChooserAction::Open,
            None,
            None,
        );
        chooser.set_modal(true);
        add_filters(&chooser);
        let response = chooser.run_future().await;
        if let Some(path) = chosen(&chooser).filter(|_| response == gtk::ResponseType::Accept) {
            self.events.send(Event::OpenFile(path));
        }
    }

    /// `rules` hold unless the text names others.
    pub(super) async fn paste(self, rules: Rules) {
        let Ok(Some(text)) = self.window.clipboard().read_text_future().await else {
            return refuse(&self.window, &labels::cannot_paste(), &labels::clipboard_holds_no_text());
        };
        if let Some(link) = link::find(&text) {
            return self.events.send(FriendEvent::Link(link.to_owned()));
        }
        match in_background(move || Collection::parse(&text, rules).map(|games| Study::new(None, &games))).await {
            Ok(study) => self.events.send(Event::Pasted(Box::new(study))),
            Err(cause) => refuse(&self.window, &labels::cannot_paste(), &words::capitalised(&cause.to_string())),
        }
    }

    pub(super) async fn choose_target(self, suggested: Target) {
        let title = if suggested.purpose == Purpose::Export { labels::export_games() } else { labels::save_game() };
        let (cancel, save) = (labels::cancel_with_mnemonic(), labels::save_with_mnemonic());
        let buttons = [(cancel.as_str(), gtk::ResponseType::Cancel), (save.as_str(), SAVE)];
        let chooser =
            gtk::FileChooserDialog::new(Some(title), Some(&self.window), gtk::FileChooserAction::Save, &buttons);
        chooser.set_modal(true);
        chooser.set_default_response(SAVE);
        add_filters(&chooser);
        let enter = |folder: &std::path::Path| drop(chooser.set_current_folder(Some(&gio::File::for_path(folder))));
        suggested.path.parent().filter(|folder| folder.is_absolute()).inspect(|folder| enter(folder));
        chooser.set_current_name(&words::file_name(&suggested.path));
        while chooser.run_future().await == SAVE {
            match chosen(&chooser) {
                Some(folder) if folder.is_dir() => {
                    enter(&folder);
                    chooser.set_current_name(&words::file_name(&suggested.path));
                }
                Some(mut path) => {
                    if path.extension().is_none() && !path.exists() {
                        path.set_extension(suggested.path.extension().unwrap_or_default());
                    }
                    self.events.send(Event::SaveTo(Target { path, ..suggested }));
                    break;
                }
                None => {}
            }
        }
        chooser.destroy();
    }

    pub(super) fn ask(self, FileQuestion { heading, body, answers }: &FileQuestion) {
        let message = adw::MessageDialog::new(Some(&self.window), Some(heading), Some(body));
        let [(add, add_to), (replace, replace_it)] = answers.clone();
        message.add_responses(&[("close", &labels::cancel()), ("replace", &replace), ("add", &add)]);
        message.set_response_appearance("replace", adw::ResponseAppearance::Destructive);
        message.set_response_appearance("add", adw::ResponseAppearance::Suggested);
        message.set_default_response(Some("add"));
        for (response, target) in [("add", add_to), ("replace", replace_it)] {
            let events = self.events.clone();
            message.connect_response(Some(response), move |_, _| events.send(Event::SaveTo(target.clone())));
        }
        message.present();
    }
}

fn add_filters(chooser: &impl IsA<gtk::FileChooser>) {
    let (records, all) = (gtk::FileFilter::new(), gtk::FileFilter::new());
    records.set_name(Some(&labels::game_records()));
    for variant in Variant::ALL {
        records.add_suffix(variant.spec().record_format.extension());
    }
    all.set_name(Some(&labels::all_files()));
    all.add_pattern("*");
    chooser.add_filter(&records);
    chooser.add_filter(&all);
}

pub(super) async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// As a record writes a date.
pub(super) fn today() -> String {
    glib::DateTime::now_local().and_then(|now| now.format("%Y.%m.%d")).unwrap_or_default().into()
}

fn chosen(chooser: &impl IsA<gtk::FileChooser>) -> Option<PathBuf> {
    chooser.file()?.path()
}
