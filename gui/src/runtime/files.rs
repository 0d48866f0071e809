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

pub(super) struct Files {
    pub window: adw::ApplicationWindow,
    pub events: Events,
}

impl Files {
    pub(super) async fn choose_to_open(self) {
        let extensions = Variant::ALL.map(|variant| variant.spec().record_format.extension());
        let chooser = self.chooser(&labels::open_game(), gtk::FileChooserAction::Open, &extensions);
        if let Some(path) = chosen(chooser).await {
            self.events.send(Event::OpenFile(path));
        }
    }

    pub(super) async fn open(self, path: PathBuf) {
        // The path is remembered for later launches, which may be in other folders.
        let path = std::path::absolute(&path).unwrap_or(path);
        let (source, name) = (path.clone(), words::file_name(&path));
        if let Err(error) = self.load(move || sower_library::open(&source), Some(path)).await {
            self.refuse(&labels::cannot_open(name), &error);
        }
    }

    /// `rules` hold unless the text names others.
    pub(super) async fn paste(self, rules: Rules) {
        let Ok(Some(text)) = self.window.clipboard().read_text_future().await else {
            return refuse(&self.window, &labels::cannot_paste(), &labels::clipboard_holds_no_text());
        };
        if let Err(error) = self.load(move || Collection::parse(&text, rules), None).await {
            self.refuse(&labels::cannot_paste(), &error);
        }
    }

    /// Loads the game that `read` gives or, if it gives several, the one that the player chooses. A paste has no `path`.
    async fn load(
        &self,
        read: impl FnOnce() -> Result<Collection, ReadError> + Send + 'static,
        path: Option<PathBuf>,
    ) -> Result<(), ReadError> {
        let rows =
            |games: &Collection| games.games().enumerate().map(|(index, game)| GameRow::new(index, game)).collect();
        let (rows, games): (Vec<_>, _) = in_background(move || read().map(|games| (rows(&games), games))).await?;
        let has_several = rows.len() > 1;
        let chosen = if has_several { choose_record(&self.window, rows).await } else { Some(0) };
        let Some(index) = chosen else { return Ok(()) };
        let notice = path.as_deref().map(words::file_name).zip(games.notice().map(str::to_owned));
        let read_one = move || games.game(index).map(|record| (record, has_several.then(|| games.origin(index))));
        let (record, origin) = in_background(read_one).await?;
        self.events.send(Event::Load(Box::new(record), path.map(|path| Document { path, origin, has_changes: false })));
        if let Some((name, notice)) = notice {
            self.events.send(Event::Notice(labels::notice_about_file(name, notice)));
        }
        Ok(())
    }

    /// Asks for a file if there is no `path`.
    pub(super) async fn save(self, record: Record, path: Option<PathBuf>, state: GameState) {
        let path = if path.is_some() { path } else { self.choose_to_save(&record, state.document.as_ref()).await };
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
                self.events.send(Event::Saved(Box::new(state), document));
                self.events.send(Event::Notice(notice));
            }
            Err(error) => self.refuse(&labels::cannot_save(name), &error),
        }
    }

    async fn choose_to_save(&self, record: &Record, document: Option<&Document>) -> Option<PathBuf> {
        let chooser = self.chooser(&labels::save_game(), gtk::FileChooserAction::Save, &[record.extension()]);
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

    fn chooser(&self, title: &str, action: gtk::FileChooserAction, extensions: &[&str]) -> gtk::FileChooserNative {
        let chooser = gtk::FileChooserNative::new(Some(title), Some(&self.window), action, None, None);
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

    fn refuse(&self, heading: &str, error: &impl ToString) {
        refuse(&self.window, heading, &words::capitalised(&error.to_string()));
    }
}

async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    gio::spawn_blocking(work).await.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// As a record writes a date.
pub(super) fn today() -> String {
    glib::DateTime::now_local().and_then(|now| now.format("%Y.%m.%d")).unwrap_or_default().into()
}

async fn chosen(chooser: gtk::FileChooserNative) -> Option<PathBuf> {
    let response = chooser.run_future().await;
    chooser.file().filter(|_| response == gtk::ResponseType::Accept)?.path()
}
