//! Two windows and an editor over one folder, with kills and failed writes. Nobody deletes anything but whole games of the
//! library, which only move to another shelf. So all that was ever written must still be somewhere.

use std::path::PathBuf;

use sower_catalogue::{GameName, OnOthers};
use sower_model::commands::Command::*;
use sower_model::store::{Purpose, Request, Target};
use sower_model::{Annotation, Browse, Event};
use sower_record::{NodeId, Note};

use super::library::Window;
use super::*;

const STEPS: usize = 250;
const FILES: [&str; 2] = ["club.kgn", "other.kgn"];

struct World {
    home: TempDir,
    dice: fastrand::Rng,
    windows: Vec<Window>,
    /// What each window has made since its store last caught up. A kill may lose that much.
    at_risk: [Vec<Record>; 2],
    made: Vec<Record>,
    comments: usize,
}

impl World {
    fn new(seed: u64) -> Self {
        let home =
            folder_with(FILES[0], "[South \"Ann\"]\n1 {old}\n\n[South \"Bo\"]\n2 (4)\n\n[South \"Bo\"]\n2 (4)\n");
        let made = sower_library::open(&home.path().join(FILES[0])).unwrap().games().map(Result::unwrap).collect();
        let windows = (0..2).map(|nth| Window::start(home.path(), seed ^ nth)).collect();
        Self { home, dice: fastrand::Rng::with_seed(seed), windows, at_risk: Default::default(), made, comments: 0 }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let files = sower_library::record_files(&self.path(folder)).into_iter().flatten();
        let mut files: Vec<_> = files.map(|file| file.path()).collect();
        files.sort();
        files
    }

    fn any_game(&mut self) -> Option<GameName> {
        let file = self.dice.choice(self.files_in("data/games"))?;
        Some(GameName(file.file_name()?.to_str()?.to_owned()))
    }

    /// A node of `record` that has no comment, and a comment that no other has.
    fn new_comment(&mut self, record: &Record) -> Option<(NodeId, String)> {
        let bare = record.tree().subtree(NodeId::ROOT).filter(|&node| record.tree()[node].note.comment.is_empty());
        self.comments += 1;
        Some((self.dice.choice(bare.collect::<Vec<_>>())?, format!("note {}", self.comments)))
    }

    fn event(&mut self, nth: usize) -> Option<Event> {
        let state = self.windows[nth].model.state().clone();
        let file = self.home.path().join(FILES[self.dice.usize(..4) / 3]);
        Some(match self.dice.u8(..20) {
            0..5 => Event::PitKey(self.dice.choice(state.position().legal_moves().pits.iter().collect::<Vec<_>>())?),
            5..9 => self.new_comment(state.record()).map(|(node, text)| Annotation::Comment(node, text))?.into(),
            9..13 => self
                .dice
                .choice([
                    StepBack,
                    GoToEnd,
                    NewGame,
                    BringBack,
                    NextChapter,
                    PreviousChapter,
                    AddChapter,
                    CloseFile,
                    DiscardChanges,
                    Save,
                    Save,
                    SaveFile,
                ])?
                .into(),
            13 | 14 => Event::OpenFile(file),
            15 => Event::SaveTo(Target {
                path: file,
                purpose: self.dice.choice([Purpose::SaveGame, Purpose::SaveFile])?,
                on_others: OnOthers::Ask,
            }),
            16 => Event::SaveTo(self.windows[nth].question.take()?.answers[0].1.clone()),
            17 => Event::FileChanged(state.kept?.name().clone()),
            _ => {
                self.windows[nth].send(MyGames);
                Browse::Open(self.any_game()?).into()
            }
        })
    }

    fn act(&mut self, nth: usize) {
        let Some(event) = self.event(nth) else { return };
        let is_change = matches!(event, Event::PitKey(_) | Event::Annotate(_));
        let before = self.windows[nth].model.state().record().clone();
        self.windows[nth].send(event);
        let after = self.windows[nth].model.state().record();
        self.at_risk[nth].extend((is_change && *after != before).then(|| after.clone()));
    }

    /// An editor adds a comment to one game of a file, and writes the file straight back.
    fn edit(&mut self) -> Option<()> {
        let files = [self.files_in("data/games"), self.files_in("")];
        let path = self.dice.choice(&files[self.comments % 2])?;
        let mut games: Vec<_> = sower_library::open(path).unwrap().games().map(Result::unwrap).collect();
        let index = self.dice.usize(..games.len());
        let (node, comment) = self.new_comment(&games[index])?;
        games[index].set_note(node, &Note { comment, ..Note::default() });
        fs::write(path, games.iter().map(Record::to_string).collect::<Vec<_>>().join("\n")).unwrap();
        self.made.push(games.swap_remove(index));
        Some(())
    }

    fn is_broken(&self, folder: &str) -> bool {
        self.path(folder).is_file()
    }

    /// While a file stands in a folder's place, every write there fails, even for root.
    fn break_or_mend(&self, folder: &str) {
        let (path, aside) = (self.path(folder), self.path(&format!("{folder}.aside")));
        if path.is_file() {
            fs::remove_file(&path).and_then(|()| fs::rename(aside, path)).unwrap();
        } else if fs::rename(&path, aside).is_ok() {
            fs::write(path, "").unwrap();
        }
    }

    fn catch_up(&mut self, nth: usize) {
        self.windows[nth].work(usize::MAX);
        if !self.is_broken("data/games") || !self.is_broken("state") {
            self.made.append(&mut self.at_risk[nth]);
        }
    }

    fn step(&mut self) {
        let nth = self.dice.usize(..2);
        match self.dice.u8(..100) {
            0..50 => self.act(nth),
            50..60 => self.catch_up(nth),
            60..68 => self.windows[nth].work(self.dice.usize(..3)),
            68..82 => while self.dice.u8(..5) > 0 && self.windows[nth].hear() {},
            82..88 => drop(self.windows[nth].settle()),
            88..93 => drop(self.edit()),
            93..96 => {
                self.at_risk[nth].clear();
                drop(self.windows.remove(nth));
                self.windows.insert(nth, Window::start(self.home.path(), self.dice.u64(..)));
            }
            96 => {
                let names = self.any_game().into_iter().collect();
                self.windows[nth].jobs.push(Job::Request(Request::Shelve(names, sower_catalogue::Shelf::Deleted)));
            }
            _ => {
                let folder = self.dice.choice(["data/games", "data/links", "state"]).unwrap();
                self.break_or_mend(folder);
            }
        }
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(40))]

    #[test]
    fn no_move_comment_or_variation_is_ever_lost(seed: u64) {
        let mut world = World::new(seed);
        (0..STEPS).for_each(|_| world.step());
        for folder in ["data/games", "data/links", "state"] {
            if world.is_broken(folder) {
                world.break_or_mend(folder);
            }
        }
        (0..2).for_each(|nth| world.catch_up(nth));
        world.windows.clear();
        Window::start(world.home.path(), 0).settle();

        let files = ["data/games", "data/deleted", ""].into_iter().flat_map(|folder| world.files_in(folder));
        let found: Vec<_> = files.flat_map(|file| sower_library::open(&file).unwrap().games().map(Result::unwrap).collect::<Vec<_>>()).collect();
        prop_assert!(world.made.len() > 10);
        for made in &world.made {
            prop_assert!(found.iter().any(|record| record.tree().includes(made.tree())), "lost: {}", made);
        }
    }
}
