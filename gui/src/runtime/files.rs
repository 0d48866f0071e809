//! Records on their way in and out: files, and the clipboard. The window waits for none of it.

use std::path::{Path, PathBuf};

use gtk::prelude::*;
use gtk::{gio, glib};
use sower_record::{Collection, Place, ReadError, Record};
use sower_rules::{Rules, Variant};

use crate::model::Event;
use crate::model::game::GameState;
use crate::model::view::lists::GameRow;
use crate::model::view::words;
use crate::widgets::{Events, choose_record, refuse};

type Window = adw::ApplicationWindow;

pub(super) fn choose_to_open(window: &Window, events: &Events) {
    let extensions = Variant::ALL.map(|variant| variant.row().extension);
    let chooser = chooser(window, "Open Game", gtk::FileChooserAction::Open, &extensions);
    let events = events.clone();
    glib::spawn_future_local(async move {
        if let Some(path) = chosen(chooser).await {
            events.send(Event::OpenFile(path));
        }
    });
}

pub(super) fn open(path: PathBuf, window: &Window, events: &Events) {
    let heading = format!("Cannot Open “{}”", file_name(&path));
    glib::spawn_future_local(load(move || Collection::open(&path), heading, window.clone(), events.clone()));
}

/// Loads the game that `read` gives or, if it gives several, the one that the player chooses.
async fn load(
    read: impl FnOnce() -> Result<Collection, ReadError> + Send + 'static,
    heading: String,
    window: Window,
    events: Events,
) {
    let listed = in_background(move || {
        let games = read()?;
        let rows: Vec<_> = games.games().enumerate().map(|(index, game)| GameRow::new(index, game)).collect();
        Ok((games, rows))
    });
    let loaded = match listed.await {
        Ok((games, rows)) => {
            let has_several = rows.len() > 1;
            let Some(index) = (if has_several { choose_record(&window, rows).await } else { Some(0) }) else { return };
            in_background(move || Ok((games.game(index)?, has_several.then(|| games.origin(index))))).await
        }
        Err::<_, ReadError>(error) => Err(error),
    };
    match loaded {
        Ok((record, origin)) => events.send(Event::Load(Box::new(record), origin)),
        Err(error) => refuse(&window, &heading, &words::capitalised(&error.to_string())),
    }
}

async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub(super) fn choose_to_save(window: &Window, mut record: Record, state: &GameState, events: &Events) {
    let today = glib::DateTime::now_local().and_then(|now| now.format("%Y.%m.%d")).unwrap_or_default();
    if record.tag("Date").is_none() {
        record.set_tag("Date", &today);
    }
    let chooser = chooser(window, "Save Game", gtk::FileChooserAction::Save, &[record.extension()]);
    let game = words::game_name(record.game().start().rules());
    chooser.set_current_name(&format!("{game} {}.{}", today.replace('.', "-"), record.extension()));
    let (window, events, id, origin) = (window.clone(), events.clone(), state.id, state.origin.clone());
    glib::spawn_future_local(async move {
        let Some(path) = chosen(chooser).await else { return };
        // The chooser asked before replacing the file as it was named, and not one with an extension added.
        let extended = path.with_extension(record.extension());
        let path = if path.extension().is_none() && !path.exists() && !extended.exists() { extended } else { path };
        let name = file_name(&path);
        match in_background(move || record.save_among(&path, origin.as_ref())).await {
            Ok(None) => events.send(Event::Notice(format!("Saved as {name}"))),
            Ok(Some(Place { number, of, origin })) => {
                events.send(Event::Placed(id, origin));
                events.send(Event::Notice(format!("Saved as game {number} of {of} in {name}")));
            }
            Err(error) => refuse(&window, &format!("Cannot Save “{name}”"), &words::capitalised(&error.to_string())),
        }
    });
}

/// `rules` hold unless the text names others.
pub(super) fn paste(rules: Rules, window: &Window, events: &Events) {
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        match window.clipboard().read_text_future().await {
            Ok(Some(text)) => {
                load(move || Collection::parse(&text, rules), "Cannot Paste".to_owned(), window, events).await
            }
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
