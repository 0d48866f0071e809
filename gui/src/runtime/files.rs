//! Records on their way in and out: files, and the clipboard. The window waits for none of it.

use std::path::PathBuf;

use gtk::prelude::*;
use gtk::{gio, glib};
use sower_library::PlaceInFile;
use sower_model::words::labels;
use sower_record::{Collection, ReadError, Record};
use sower_rules::{Rules, Variant};

use crate::widgets::{Events, choose_record, refuse};
use sower_model::game::{Document, GameState};
use sower_model::view::lists::GameRow;
use sower_model::{Event, words};

type Window = adw::ApplicationWindow;

pub(super) fn choose_to_open(window: &Window, events: &Events) {
    let extensions = Variant::ALL.map(|variant| variant.spec().record_format.extension());
    let chooser = chooser(window, &labels::open_game(), gtk::FileChooserAction::Open, &extensions);
    let events = events.clone();
    glib::spawn_future_local(async move {
        if let Some(path) = chosen(chooser).await {
            events.send(Event::OpenFile(path));
        }
    });
}

pub(super) fn open(path: PathBuf, window: &Window, events: &Events) {
    // It is remembered for later launches, which may be in other folders.
    let path = std::path::absolute(&path).unwrap_or(path);
    let source = Some(path.clone());
    glib::spawn_future_local(load(move || sower_library::open(&path), source, window.clone(), events.clone()));
}

/// Loads the game that `read` gives or, if it gives several, the one that the player chooses. A paste has no `path`.
async fn load(
    read: impl FnOnce() -> Result<Collection, ReadError> + Send + 'static,
    path: Option<PathBuf>,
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
            let notice = games.notice().map(str::to_owned);
            in_background(move || Ok((games.game(index)?, has_several.then(|| games.origin(index)), notice))).await
        }
        Err::<_, ReadError>(error) => Err(error),
    };
    match loaded {
        Ok((record, origin, notice)) => {
            let name = path.as_deref().map(words::file_name);
            events.send(Event::Load(Box::new(record), path.map(|path| Document { path, origin, has_changes: false })));
            if let Some((name, notice)) = name.zip(notice) {
                events.send(Event::Notice(labels::notice_about_file(name, notice)));
            }
        }
        Err(error) => {
            let heading = path.map_or_else(labels::cannot_paste, |path| labels::cannot_open(words::file_name(&path)));
            refuse(&window, &heading, &words::capitalised(&error.to_string()));
        }
    }
}

async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Asks for a file if there is no `path`.
pub(super) fn save(record: Record, path: Option<PathBuf>, state: GameState, window: &Window, events: &Events) {
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        let path = if path.is_some() { path } else { choose_to_save(&window, &record, state.document.as_ref()).await };
        let Some(path) = path else { return };
        let (name, target) = (words::file_name(&path), path.clone());
        let origin = state.document.as_ref().and_then(|document| document.origin.clone());
        match in_background(move || sower_library::save(&record, &target, origin.as_ref())).await {
            Ok(place) => {
                let notice = if let Some(PlaceInFile { number, of, .. }) = &place {
                    labels::saved_among_others(number, of, name)
                } else {
                    labels::saved_as(name)
                };
                let document = Document { path, origin: place.map(|place| place.origin), has_changes: false };
                events.send(Event::Saved(Box::new(state), document));
                events.send(Event::Notice(notice));
            }
            Err(error) => refuse(&window, &labels::cannot_save(name), &words::capitalised(&error.to_string())),
        }
    });
}

async fn choose_to_save(window: &Window, record: &Record, document: Option<&Document>) -> Option<PathBuf> {
    let chooser = chooser(window, &labels::save_game(), gtk::FileChooserAction::Save, &[record.extension()]);
    if let Some(Document { path, .. }) = document {
        path.parent().inspect(|folder| drop(chooser.set_current_folder(Some(&gio::File::for_path(folder)))));
        chooser.set_current_name(&words::file_name(path));
    } else {
        let game = words::game_name(record.game().start().rules());
        chooser.set_current_name(&format!("{game} {}.{}", today().replace('.', "-"), record.extension()));
    }
    let path = chosen(chooser).await?;
    // The chooser asked before replacing the file as it was named, and not one with an extension added.
    let extended = path.with_extension(record.extension());
    Some(if path.extension().is_none() && !path.exists() && !extended.exists() { extended } else { path })
}

/// As a record writes a date.
pub(super) fn today() -> String {
    glib::DateTime::now_local().and_then(|now| now.format("%Y.%m.%d")).unwrap_or_default().into()
}

/// `rules` hold unless the text names others.
pub(super) fn paste(rules: Rules, window: &Window, events: &Events) {
    let (window, events) = (window.clone(), events.clone());
    glib::spawn_future_local(async move {
        match window.clipboard().read_text_future().await {
            Ok(Some(text)) => load(move || Collection::parse(&text, rules), None, window, events).await,
            Ok(None) | Err(_) => refuse(&window, &labels::cannot_paste(), &labels::clipboard_holds_no_text()),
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
    records.set_name(Some(&labels::game_records()));
    for extension in extensions {
        records.add_suffix(extension);
    }
    all.set_name(Some(&labels::all_files()));
    all.add_pattern("*");
    chooser.add_filter(&records);
    chooser.add_filter(&all);
    chooser
}

async fn chosen(chooser: gtk::FileChooserNative) -> Option<PathBuf> {
    let response = chooser.run_future().await;
    chooser.file().filter(|_| response == gtk::ResponseType::Accept)?.path()
}
