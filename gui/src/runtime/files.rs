//! Records on their way in and out: files, and the clipboard. All of it happens off the main loop's path.

use std::path::{Path, PathBuf};

use gtk::prelude::*;
use gtk::{gio, glib};
use sower_record::{MAX_RECORD_BYTES, Record};

use crate::model::Event;
use crate::model::view::words;
use crate::widgets::{Events, refuse};

type Window = adw::ApplicationWindow;

pub(super) fn choose_to_open(window: &Window, events: &Events) {
    let chooser = chooser(window, "Open Game", gtk::FileChooserAction::Open, &["kgn", "ogn"]);
    let events = events.clone();
    glib::spawn_future_local(async move {
        if let Some(path) = chosen(chooser).await {
            events.send(Event::OpenFile(path));
        }
    });
}

pub(super) fn open(path: PathBuf, window: &Window, events: &Events) {
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        let heading = format!("Cannot Open “{}”", file_name(&path));
        match gio::spawn_blocking(move || Record::open(&path)).await {
            Ok(Ok(record)) => events.send(Event::Load(Box::new(record))),
            Ok(Err(error)) => refuse(&window, &heading, &words::capitalised(&error.to_string())),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    });
}

pub(super) fn choose_to_save(window: &Window, mut record: Record, events: &Events) {
    let today = glib::DateTime::now_local().and_then(|now| now.format("%Y.%m.%d")).unwrap_or_default();
    if record.tag("Date").is_none() {
        record.set_tag("Date", &today);
    }
    let chooser = chooser(window, "Save Game", gtk::FileChooserAction::Save, &[record.extension()]);
    let game = words::game_name(record.game().start().rules());
    chooser.set_current_name(&format!("{game} {}.{}", today.replace('.', "-"), record.extension()));
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        let Some(path) = chosen(chooser).await else { return };
        // The chooser asked before replacing the file as it was named, and not one with an extension added.
        let extended = path.with_extension(record.extension());
        let path = if path.extension().is_none() && !path.exists() && !extended.exists() { extended } else { path };
        let name = file_name(&path);
        match gio::spawn_blocking(move || record.save(&path)).await {
            Ok(Ok(())) => events.send(Event::Notice(format!("Saved as {name}"))),
            Ok(Err(error)) => {
                refuse(&window, &format!("Cannot Save “{name}”"), &words::capitalised(&error.to_string()));
            }
            Err(panic) => std::panic::resume_unwind(panic),
        }
    });
}

pub(super) fn paste(window: &Window, events: &Events) {
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        match window.clipboard().read_text_future().await {
            // Enough for the reader to see that it is too long.
            Ok(Some(text)) => events.send(Event::PasteText(text.chars().take(MAX_RECORD_BYTES + 1).collect())),
            Ok(None) | Err(_) => refuse(&window, "Cannot Paste", "The clipboard holds no text."),
        }
    });
}

fn chooser(
    window: &Window,
    title: &str,
    action: gtk::FileChooserAction,
    extensions: &[&str],
) -> gtk::FileChooserNative {
    let chooser = gtk::FileChooserNative::new(Some(title), Some(window), action, None, None);
    chooser.set_modal(true);
    let (records, all) = (gtk::FileFilter::new(), gtk::FileFilter::new());
    records.set_name(Some("Game Records"));
    for extension in extensions {
        records.add_suffix(extension);
    }
    all.set_name(Some("All Files"));
    all.add_pattern("*");
    chooser.add_filter(&records);
    chooser.add_filter(&all);
    chooser
}

async fn chosen(chooser: gtk::FileChooserNative) -> Option<PathBuf> {
    let response = chooser.run_future().await;
    chooser.file().filter(|_| response == gtk::ResponseType::Accept)?.path()
}

fn file_name(path: &Path) -> String {
    sower_protocol::OneLine(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).to_string()
}
