//! Carries out what the model asks of the disk, in order, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use sower_catalogue::{GameName, OnOthers, Shelf, Study};
use sower_library::{Library, SaveError};
use sower_model::Session;
use sower_model::store::{Purpose, Reply, Request};
use sower_record::ReadError;

use super::{Autosave, Look};

pub(crate) enum Job {
    Request(Request),
    Autosave(Box<Session>),
}

pub(crate) struct Store {
    library: Library,
    autosave: Autosave,
    /// The latest session, until it has been written with nothing pending.
    session: Option<Session>,
    /// A disk that is full stays full, so only the first failure in a row is reported.
    is_failing: bool,
    reply: Box<dyn Fn(Reply) + Send>,
    look: Box<dyn Fn(Look) + Send>,
}

impl Store {
    /// `look` is told which files of the library have changed, and when to list it.
    pub(crate) fn new(
        library: Library,
        autosave: Autosave,
        reply: impl Fn(Reply) + Send + 'static,
        look: impl Fn(Look) + Send + 'static,
    ) -> Self {
        Self { library, autosave, session: None, is_failing: false, reply: Box::new(reply), look: Box::new(look) }
    }

    pub(crate) fn serve(mut self, jobs: &Receiver<Job>) {
        while let Ok(first) = jobs.recv() {
            self.run(std::iter::once(first).chain(jobs.try_iter()).collect());
        }
        self.run(Vec::new());
    }

    /// Of several changes to one game in a row, only the last is written.
    pub(super) fn run(&mut self, jobs: Vec<Job>) {
        for job in jobs {
            match job {
                Job::Autosave(session) => self.session = Some(*session),
                Job::Request(Request::Write(change)) => self.library.queue(change),
                Job::Request(request) => {
                    self.write();
                    self.carry_out(request);
                }
            }
        }
        self.write();
    }

    /// The library comes first. If a kill follows, the next start finds that it is ahead of the session and follows it.
    fn write(&mut self) {
        let mut receipts = Vec::new();
        let kept = self.library.flush(&mut receipts);
        for receipt in receipts {
            self.session.iter_mut().for_each(|session| session.confirm(&receipt));
            (self.look)(Look::At(Shelf::Games, receipt.name.clone()));
            (self.reply)(Reply::Kept(receipt));
        }
        let saved = self.session.as_ref().map_or(Ok(()), |session| self.autosave.save(session, self.library.pending()));
        let was_failing = self.is_failing;
        match kept.and(saved) {
            Ok(()) => (self.session, self.is_failing) = (None, false),
            Err(cause) if !was_failing => {
                self.is_failing = true;
                (self.reply)(Reply::NotKept(cause.to_string()));
            }
            Err(cause) => log::warn!("saving has failed again: {cause}"),
        }
    }

    fn carry_out(&mut self, request: Request) {
        let reply = match request {
            Request::Write(change) => return self.library.queue(change),
            Request::List => return (self.look)(Look::Everywhere),
            Request::Read(name) => self.read(&name),
            Request::ReadPlayed(id) => self.library.name_of(id).map_or(Reply::NoSuchGame, |name| self.read(&name)),
            Request::Check(asked) => match self.library.read(asked.name()) {
                Ok((found, record)) if found.latest() != asked.latest() => {
                    Reply::Changed { asked, found, record: Box::new(record) }
                }
                // A file that is gone or damaged is written anew at the next change.
                _ => return,
            },
            Request::Shelve(names, shelf) => self.shelve(names, shelf),
            Request::Open { path, keeps_game } => self.open(path, keeps_game),
            Request::Save(study, purpose, on_others) => self.save(&study, purpose, on_others),
            Request::Export(names, path, on_others) => match self.library.export(&names) {
                Ok(study) => self.save(&study.moved_to(path), Purpose::Export, on_others),
                Err((name, cause)) => {
                    Reply::NotSaved { path, cause: format!("{name}: {cause}"), purpose: Purpose::Export }
                }
            },
        };
        (self.reply)(reply);
    }

    /// A file of several games that has been put in the library opens as any such file does.
    fn read(&self, name: &GameName) -> Reply {
        let path = self.library.path(name);
        match self.library.read(name) {
            Ok((kept, record)) => Reply::Game(kept, Box::new(record)),
            Err(ReadError::Several(_)) => self.open(path, false),
            Err(cause) => Reply::NotOpened { path, cause: cause.to_string(), keeps_game: false },
        }
    }

    fn open(&self, path: PathBuf, keeps_game: bool) -> Reply {
        match self.library.open_study(&path) {
            Ok((study, notice)) => Reply::Opened { study: Box::new(study), notice, keeps_game },
            Err(cause) => Reply::NotOpened { path, cause: cause.to_string(), keeps_game },
        }
    }

    fn shelve(&self, names: Vec<GameName>, shelf: Shelf) -> Reply {
        let (mut moved, mut failure) = (Vec::new(), None);
        for name in names {
            match self.library.shelve(&name, shelf) {
                Ok(new) => moved.push((name, new)),
                Err(cause) => failure = Some(format!("{name}: {cause}")),
            }
        }
        (self.look)(Look::Everywhere);
        Reply::Shelved { shelf, moved, failure }
    }

    fn save(&mut self, study: &Study, purpose: Purpose, on_others: OnOthers) -> Reply {
        let path = study.path().map(Path::to_owned).unwrap_or_default();
        match self.library.save_study(study, on_others) {
            Ok(saved) if purpose == Purpose::Export => Reply::Exported { path, games: saved.chapters().len() },
            Ok(saved) => Reply::Saved(Box::new(saved)),
            Err(SaveError::Taken { games, revision }) => Reply::Taken { path, games, revision, purpose },
            Err(cause) => Reply::NotSaved { path, cause: cause.to_string(), purpose },
        }
    }
}
