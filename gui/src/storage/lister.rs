//! Lists the library on a thread of its own, so that reading a large one holds up no save. It does nothing until the list
//! is first asked for.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use sower_catalogue::{Catalogue, GameName, Shelf};
use sower_library::Index;

pub(crate) enum Look {
    Everywhere,
    At(Shelf, GameName),
}

/// Nothing waits for the thread at exit, since all that it writes is a cache.
pub(crate) fn spawn_lister(folder: PathBuf, listed: impl Fn(Arc<Catalogue>) + Send + 'static) -> Sender<Look> {
    let (sender, looks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut index = None;
        while let Ok(first) = looks.recv() {
            let (mut is_everywhere, mut files) = (false, HashSet::new());
            for look in std::iter::once(first).chain(looks.try_iter()) {
                match look {
                    Look::Everywhere => is_everywhere = true,
                    Look::At(shelf, name) => drop(files.insert((shelf, name))),
                }
            }
            if is_everywhere {
                let index = index.get_or_insert_with(|| Index::new(folder.clone(), Index::usual_cache_folder()));
                listed(Arc::new(index.scan()));
                let _ = index.write_cache().inspect_err(|cause| log::warn!("cannot cache the list of games: {cause}"));
            } else if let Some(index) = &mut index {
                listed(Arc::new(index.update(&Vec::from_iter(files))));
            }
        }
    });
    sender
}
