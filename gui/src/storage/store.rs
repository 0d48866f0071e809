//! Carries out what the model asks of the disk, in order, on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use sower_catalogue::{GameName, Shelf, Study};
use sower_library::{Library, SaveError};
use sower_model::Session;
use sower_model::store::{Purpose, Reply, Request, Target, Trouble};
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
    /// What the model was last told of failures.
    trouble: Option<Trouble>,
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
        Self { library, autosave, session: None, trouble: None, reply: Box::new(reply), look: Box::new(look) }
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
        let loses_changes = kept.is_err() && saved.is_err();
        let trouble = kept.and(saved).err().map(|cause| Trouble { cause: cause.to_string(), loses_changes });
        self.session.take_if(|_| trouble.is_none());
        if std::mem::replace(&mut self.trouble, trouble.clone()) != trouble {
            (self.reply)(Reply::Trouble(trouble));
        }
    }

    fn carry_out(&mut self, request: Request) {
        let reply = match request {
            Request::Write(change) => return self.library.queue(change),
            Request::List => return (self.look)(Look::Everywhere),
            Request::Read(name) => self.read(&name),
            Request::ReadPlayed(id) => self.library.name_of(id).map_or(Reply::NoSuchGame, |name| self.read(&name)),
            Request::Find(id) => {
                let game = self.library.name_of(id).and_then(|name| self.library.read(&name).ok());
                Reply::Found(id, game.map(|(kept, record)| (kept, Box::new(record))))
            }
            Request::Check(asked) => match self.library.read(asked.name()) {
                Ok((found, record)) if found.latest() != asked.latest() => {
                    Reply::Changed { asked, found, record: Box::new(record) }
                }
                // A file that is gone or damaged is written anew at the next change.
                _ => return,
            },
            Request::Shelve(names, to) => self.shelve(names, to),
            Request::Open { path, is_reopening } => self.open(path, is_reopening),
            Request::Save(study, target) => self.save(&study, target),
            Request::Export(names, target) => match self.library.export(&names) {
                Ok(study) => self.save(&study, target),
                Err((name, cause)) => Reply::NotSaved { target, cause: format!("{name}: {cause}") },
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
            Err(cause) => Reply::NotOpened { path, cause: cause.to_string(), is_reopening: false },
        }
    }

    fn open(&self, path: PathBuf, is_reopening: bool) -> Reply {
        match self.library.open_study(&path) {
            Ok((study, notice)) => Reply::Opened { study: Box::new(study), notice, is_reopening },
            Err(cause) => Reply::NotOpened { path, cause: cause.to_string(), is_reopening },
        }
    }

    fn shelve(&self, names: Vec<GameName>, to: Shelf) -> Reply {
        let (mut moved, mut failure) = (Vec::new(), None);
        for name in names {
            match self.library.shelve(&name, to) {
                Ok(new) => moved.push((name, new)),
                Err(cause) => failure = Some(format!("{name}: {cause}")),
            }
        }
        (self.look)(Look::Everywhere);
        Reply::Shelved { shelf: to, moved, failure }
    }

    fn save(&mut self, study: &Study, target: Target) -> Reply {
        match self.library.save_study(&study.moved_to(target.path.clone()), target.on_others) {
            Ok(saved) if target.purpose == Purpose::Export => {
                Reply::Exported { path: target.path, games: saved.chapters().len() }
            }
            Ok(saved) => Reply::Saved(Box::new(saved)),
            Err(SaveError::Taken { games, revision }) => Reply::Taken { target, games, revision },
            Err(cause) => Reply::NotSaved { target, cause: cause.to_string() },
        }
    }
}
