//! Opening and saving a file together with its links to the library.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sower_catalogue::{Change, GameName, ID_LIMIT, Links, OnOthers, Relink, Revision, Shelf, Study, WorkingCopy};
use sower_record::{Collection, ReadError, Record};

use crate::file::{games_at, write};
use crate::{Library, SaveError, open};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct LinksFile {
    format: u32,
    /// It is only for a person who reads the file.
    file: String,
    #[serde(flatten)]
    links: Links,
}

impl Library {
    /// The file with its unsaved changes, and a sentence on its encoding if that is not Unicode.
    pub fn open_study(&self, path: &Path) -> Result<(Study, Option<String>), ReadError> {
        // The path is remembered for later launches, which may be in other folders.
        let (games, path) = (open(path)?, std::path::absolute(path)?);
        let links = self.links(&path);
        let copy = |(name, origin): &(GameName, _)| {
            self.read(name).ok().map(|(kept, record)| WorkingCopy { kept, origin: *origin, record })
        };
        let copies = links.copies.iter().filter_map(copy).collect();
        let mut study = Study::new(Some(path), &games);
        study.resume(links, copies);
        Ok((study, games.notice().map(str::to_owned)))
    }

    /// Writes `study` to its file. Gives the study as it then is, and queues the change to its links.
    pub fn save_study(&mut self, study: &Study, on_others: OnOthers) -> Result<Study, SaveError> {
        let (path, _lock) = (study.path().ok_or(io::Error::from(io::ErrorKind::NotFound))?, self.lock());
        let others =
            (on_others == OnOthers::Add).then(|| games_at(path)).transpose()?.flatten().filter(Collection::has_a_game);
        let joined = others.map(|games| study.onto(Study::new(Some(path.to_owned()), &games)));
        study.doomed().try_for_each(|game| self.keep_as_deleted(&game))?;
        let mut saved = write(joined.as_ref().unwrap_or(study), path, on_others)?;
        self.pending.extend(saved.take_relink());
        // The file had games that this study had not seen. Their links are now to be taken up, or else dropped.
        if let Some(Ok((whole, _))) = (on_others != OnOthers::Ask).then(|| self.open_study(path)) {
            saved = whole;
            self.pending.extend(saved.take_relink());
        }
        Ok(saved)
    }

    /// It is named by its text, so a save that is tried again leaves no second copy.
    fn keep_as_deleted(&self, game: &Record) -> io::Result<()> {
        let (folder, text) = (self.shelf(Shelf::Deleted), game.to_string());
        let name = GameName::new(game.tag("Date"), Revision::of(&text).0 % ID_LIMIT, game.extension());
        let path = folder.join(name.0);
        sower_files::create_private(&folder)?;
        if path.exists() { Ok(()) } else { sower_files::write(&path, text) }
    }

    /// These games of the library, as a study that is not tied to it.
    pub fn export(&self, names: &[GameName]) -> Result<Study, (GameName, ReadError)> {
        let mut study = Study::default();
        for name in names {
            study.set_game(None, None, &self.read(name).map_err(|cause| (name.clone(), cause))?.1);
        }
        Ok(study)
    }

    /// Every way to the same file leads to the same links.
    pub(crate) fn links_path(&self, file: &Path) -> PathBuf {
        let name = Revision::of(&fs::canonicalize(file).unwrap_or_else(|_| file.to_owned()).to_string_lossy());
        self.folder.join("links").join(format!("{:016x}.json", name.0))
    }

    /// Links that can't be read are as good as none: each working copy is still a game of the library.
    fn stored_links(&self, file: &Path) -> Links {
        let stored = fs::read(self.links_path(file)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        stored.filter(|stored: &LinksFile| stored.format == FORMAT).map(|stored| stored.links).unwrap_or_default()
    }

    fn links(&self, file: &Path) -> Links {
        let mut links = self.stored_links(file);
        for change in &self.pending {
            match change {
                Change::Relink(relink) if relink.path == file => links.apply(relink),
                Change::Relink(_) | Change::Keep(_) => {}
            }
        }
        links
    }

    pub(crate) fn relink(&self, relink: &Relink) -> io::Result<()> {
        let path = self.links_path(&relink.path);
        sower_files::create_private(sower_files::folder_of(&path))?;
        let (_lock, mut links) = (self.lock(), self.stored_links(&relink.path));
        links.apply(relink);
        let file = relink.path.to_string_lossy().into_owned();
        sower_files::write(&path, serde_json::to_vec(&LinksFile { format: FORMAT, file, links })?)
    }
}
