//! Games that come in from a file, a link or the clipboard, and go out as a download.

use std::path::{Path, PathBuf};

use sower_catalogue::{GameName, Study, rules_of_file};
use sower_model::link::{self, Link};
use sower_model::store::{Purpose, Reply, Target};
use sower_model::words::{self, labels};
use sower_model::{Event, FriendEvent, view};
use sower_record::{Collection, MAX_FILE_BYTES, ReadError, Record};

use crate::messages::Order;
use crate::runtime::Runtime;

pub(crate) fn open(runtime: &mut Runtime, name: &str, text: Option<&str>, is_import: bool) {
    let path = Path::new(name);
    let read = |text: &str| {
        if text.len() > MAX_FILE_BYTES {
            return Err(ReadError::FileTooLarge);
        }
        let games = Collection::of_file(text, rules_of_file(path).start())?;
        if games.games().all(|game| game.is_err()) {
            games.game(0)?;
        }
        Ok(games)
    };
    let read = |text| read(text).map_err(|cause| cause.to_string());
    match text.ok_or_else(labels::file_needs_download).and_then(read) {
        Err(cause) => runtime.refuse(labels::cannot_open(words::file_name(path)), &cause),
        Ok(games) if is_import => {
            let records: Vec<_> = games.games().flatten().collect();
            let new = runtime.store.add(&records).iter().filter(|(_, is_new)| *is_new).count();
            runtime.ui.imported = labels::imported(new, records.len() - new, games.count() - records.len());
            runtime.write_games();
        }
        Ok(games) => runtime.send(Event::Pasted(Box::new(Study::new(None, &games)))),
    }
}

pub(crate) fn paste(runtime: &mut Runtime, text: Option<&str>) {
    if let Some(link) = text.and_then(link::find) {
        return follow_link(runtime, link);
    }
    match text.map(|text| Collection::parse(text, view::rules_shown(&runtime.model))) {
        Some(Ok(games)) => runtime.send(Event::Pasted(Box::new(Study::new(None, &games)))),
        Some(Err(cause)) => runtime.refuse(labels::cannot_paste(), &cause.to_string()),
        None => runtime.refuse(labels::cannot_paste(), &labels::clipboard_holds_no_text()),
    }
}

pub(crate) fn follow_link(runtime: &mut Runtime, text: &str) {
    runtime.ui.link_warning.clear();
    match link::read(text) {
        Ok(Link::Game(record)) => take_up(runtime, record),
        Ok(Link::Moves(_) | Link::Live { .. }) => {
            runtime.close_dialog();
            runtime.send(FriendEvent::Link(text.to_owned()));
        }
        Err(cause) => runtime.ui.link_warning = labels::link_is_damaged(cause),
    }
}

/// The text itself is stored too, so that it is taken only once, and so that one that can't be read is not lost.
pub(crate) fn take_earlier_game(runtime: &mut Runtime, text: &str) {
    if runtime.store.note_once("earlier", text) {
        match link::read(text) {
            Ok(Link::Game(record)) => take_up(runtime, record),
            _ => runtime.ui.warning = labels::saved_data_is_damaged(),
        }
        runtime.order(Order::Transact(()));
    }
}

fn take_up(runtime: &mut Runtime, record: Record) {
    for (name, _) in runtime.store.add(&[record]) {
        runtime.ui.dialog = None;
        runtime.write_games();
        runtime.read(Some(&name));
    }
}

/// A page can't write to a file, so there is nothing to ask.
pub(crate) fn save(runtime: &mut Runtime, target: Target) {
    let mut alone = Study::default();
    alone.set_game(None, None, runtime.model.state().record());
    match (target.purpose, runtime.model.open_file().study().cloned()) {
        (Purpose::Export, _) => runtime.send(Event::SaveTo(target)),
        (Purpose::SaveFile, Some(study)) => {
            let name = words::files::export_name(study.chapters().iter().flat_map(|chapter| chapter.entry()), None);
            drop(download(runtime, &study, name));
        }
        _ => drop(download(runtime, &alone, target.path)),
    }
}

pub(crate) fn export(runtime: &mut Runtime, names: &[GameName], path: PathBuf) {
    let mut study = Study::default();
    for (_, record) in names.iter().filter_map(|name| runtime.store.read(name)) {
        study.set_game(None, None, &record);
    }
    if let Some(path) = download(runtime, &study, path) {
        runtime.send(Event::Store(Reply::Exported { path, games: study.chapters().len() }));
    }
}

/// Gives the path back if it has worked.
fn download(runtime: &mut Runtime, study: &Study, path: PathBuf) -> Option<PathBuf> {
    let Some((games, _)) = study.moved_to(path.clone()).saved() else {
        runtime.refuse(labels::export_games(), &labels::too_many_games());
        return None;
    };
    runtime.order(Order::Download(path.to_string_lossy().into_owned(), games.text().to_owned()));
    Some(path)
}
