//! A model and its store together, over real files.

use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use sower_catalogue::{Filter, GameName, OnOthers, Shelf};
use sower_library::Index;
use sower_model::commands::Command::{self, *};
use sower_model::store::{Purpose, Reply, Target};
use sower_model::words::files::FileQuestion;
use sower_model::{Annotation, Browse, Effect, Event, Launch, Model, view};
use sower_rules::Pit;

use super::*;

/// A window with no widgets. Its store does nothing until it is told to work.
pub(super) struct Window {
    pub model: Model,
    store: Store,
    pub jobs: Vec<Job>,
    replies: Receiver<Reply>,
    pub question: Option<FileQuestion>,
    data: PathBuf,
}

impl Window {
    pub(super) fn start(home: &Path, seed: u64) -> Self {
        let mut library = Library::new(home.join("data"));
        let (autosave, resumed) = Autosave::claim(&home.join("state"), &mut library, &mut Vec::new());
        let players = Players { is_two_player: true, ..Players::default() };
        let fresh = GameState::fresh(GameSetup::default(), players, &mut fastrand::Rng::with_seed(seed));
        let model = Model::new(Launch {
            session: resumed.unwrap_or(Session { current: fresh, ..Session::default() }),
            names: Default::default(),
            is_first_start: false,
            preferences: sower_model::preferences::Preferences::default(),
            progress: sower_model::progress::Progress::default(),
            engines: Vec::new(),
            engine: None,
            engine_namer: |line| Ok(line.to_owned()),
            seed,
        });
        let (sender, replies) = mpsc::channel();
        let store = Store::new(library, autosave, move |reply| drop(sender.send(reply)), drop);
        let mut window = Self { model, store, jobs: Vec::new(), replies, question: None, data: home.join("data") };
        window.send(Event::Resized);
        window
    }

    pub(super) fn send(&mut self, event: impl Into<Event>) {
        for effect in self.model.update(event.into()) {
            match effect {
                Effect::Store(request) => self.jobs.push(Job::Request(request)),
                Effect::Autosave => self.jobs.push(Job::Autosave(Box::new(self.model.games().session()))),
                Effect::AskAboutFile(question) => self.question = Some(question),
                _ => {}
            }
        }
    }

    /// Lets the store do the first `count` of its jobs.
    pub(super) fn work(&mut self, count: usize) {
        self.store.run(self.jobs.drain(..count.min(self.jobs.len())).collect());
    }

    /// Gives the model the next reply, and says whether there was one.
    pub(super) fn hear(&mut self) -> bool {
        self.replies.try_recv().map(|reply| self.send(Event::Store(reply))).is_ok()
    }

    pub(super) fn settle(&mut self) -> &mut Self {
        self.work(usize::MAX);
        while self.hear() || !self.jobs.is_empty() {
            self.work(usize::MAX);
        }
        self
    }

    fn act(&mut self, event: impl Into<Event>) -> &mut Self {
        self.send(event);
        self.settle()
    }

    fn press(&mut self, commands: &[Command]) -> &mut Self {
        commands.iter().fold(self, |window, &command| window.act(command))
    }

    fn play(&mut self, pits: &[usize]) -> &mut Self {
        pits.iter().fold(self, |window, &pit| window.act(Event::PitKey(Pit::from_number(pit).unwrap())))
    }

    fn comment(&mut self, text: &str) -> &mut Self {
        self.act(Annotation::Comment(self.model.state().cursor().node(), text.to_owned()))
    }

    fn open(&mut self, path: &Path) -> &mut Self {
        self.act(Event::OpenFile(path.to_owned()))
    }

    fn save_as(&mut self, path: &Path, purpose: Purpose) -> &mut Self {
        self.act(Event::SaveTo(Target { path: path.to_owned(), purpose, on_others: OnOthers::Ask }))
    }

    fn answer(&mut self, label: &str) -> &mut Self {
        let answers = self.question.take().unwrap().answers;
        self.act(Event::SaveTo(answers.into_iter().find(|(own, _)| own == label).unwrap().1))
    }

    fn list(&mut self) -> &mut Self {
        let catalogue = Arc::new(Index::new(self.data.clone(), None).scan());
        self.act(Event::Store(Reply::Catalogue(catalogue)))
    }

    fn rows(&mut self) -> Vec<String> {
        view::library::games_page(&self.list().model).unwrap().rows.iter().map(ToString::to_string).collect()
    }

    fn chapters(&self) -> Vec<String> {
        let page = view::library::file_page(&self.model).unwrap();
        page.rows.iter().map(|row| format!("{}{}", row.title, if row.is_unsaved { "*" } else { "" })).collect()
    }

    fn name(&self) -> GameName {
        self.model.state().kept.clone().unwrap().name().clone()
    }

    fn title(&self) -> String {
        view::title(&self.model).unwrap_or_default()
    }
}

fn moves_in(path: &Path) -> Vec<String> {
    let moves = |record: Record| record.to_string().split_once("\n\n").unwrap_or_default().1.trim().to_owned();
    sower_library::open(path).unwrap().games().map(|game| moves(game.unwrap())).collect()
}

fn shelf(home: &TempDir, shelf: Shelf) -> Vec<String> {
    let files = sower_library::record_files(&library(home).shelf(shelf)).into_iter().flatten();
    let mut all: Vec<_> = files.flat_map(|file| moves_in(&file.path())).collect();
    all.sort();
    all
}

/// A home with a file of three games, and a window that has opened it.
fn club() -> (TempDir, PathBuf, Window) {
    let home = folder_with("club.kgn", "[South \"Ann\"]\n1\n\n[South \"Bo\"]\n2\n\n[South \"Cy\"]\n4 ; as typed\n");
    let (path, mut window) = (home.path().join("club.kgn"), Window::start(home.path(), 1));
    window.open(&path);
    (home, path, window)
}

#[test]
fn a_game_is_kept_once_it_is_played_or_changed_and_not_for_being_looked_at() {
    let (home, _, mut window) = club();
    window.press(&[NextChapter, GoToStart, StepForward, NextChapter, NewGame, NextLevel]);
    assert!(shelf(&home, Shelf::Games).is_empty());
    window.play(&[3, 6]).press(&[PreviousChapter, NextChapter]).comment("good");
    assert_eq!(shelf(&home, Shelf::Games), ["1. 1 {good}", "1. 3-6"]);
}

#[test]
fn unsaved_changes_are_marked_outlive_a_kill_and_are_saved_in_their_places() {
    let (home, path, mut window) = club();
    window.comment("one").press(&[NextChapter, DeleteChapter, AddChapter]).play(&[5]);
    drop(window);
    let mut window = Window::start(home.path(), 2);
    assert_eq!(window.settle().title(), "• club.kgn");
    assert_eq!(
        window.press(&[NewGame, CloseFile]).open(&path).chapters(),
        ["Ann – North*", "Cy – North", "South – North*"]
    );
    assert_eq!(window.press(&[Save]).title(), "club.kgn");
    assert_eq!(moves_in(&path), ["1. 1 {one}", "1. 4 {as typed}", "1. 5"]);
    assert!(fs::read_to_string(&path).unwrap().contains("4 ; as typed"));
    window.open(&path).comment("two").press(&[Save]);
    assert_eq!(shelf(&home, Shelf::Games), ["1. 1 {two}", "1. 5"]);
}

#[test]
fn a_deleted_game_comes_back_and_discarded_changes_stay_in_the_library() {
    let (home, _, mut window) = club();
    assert_eq!(window.press(&[DeleteChapter]).title(), "• club.kgn");
    assert_eq!((window.press(&[UndoKeys]).chapters().len(), window.title()), (3, "club.kgn".to_owned()));
    assert_eq!(window.comment("slip").press(&[DiscardChanges]).title(), "club.kgn");
    assert_eq!(
        (window.model.state().note().comment.as_str(), shelf(&home, Shelf::Games)),
        ("", vec!["1. 1 {slip}".to_owned()])
    );
}

#[test]
fn a_file_that_changed_on_disk_is_left_alone_until_the_player_chooses() {
    for (answer, saved) in [
        ("Keep Both", &["1. 1 {theirs}", "1. 2 {mine too}", "1. 6", "1. 1 {mine}"][..]),
        ("Replace", &["1. 1 {mine}", "1. 2 {mine too}", "1. 4 {as typed}"]),
    ] {
        let (_home, path, mut window) = club();
        let edited = "[South \"Ann\"]\n1 {theirs}\n\n[South \"Bo\"]\n2\n\n[South \"Di\"]\n6\n";
        fs::write(&path, edited).unwrap();
        window.comment("mine").press(&[NextChapter]).comment("mine too").press(&[Save]);
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
        assert_eq!(
            (window.answer(answer).title(), moves_in(&path)),
            ("club.kgn".to_owned(), saved.iter().map(|&game| game.to_owned()).collect())
        );
    }
}

#[test]
fn add_and_replace_mean_the_same_for_a_file_of_one_game_and_of_several() {
    for old in ["[South \"Ann\"]\n1\n", "[South \"Ann\"]\n1\n\n[South \"Bo\"]\n2\n"] {
        for answer in ["Add", "Replace"] {
            let home = folder_with("old.kgn", old);
            let (path, mut window) = (home.path().join("old.kgn"), Window::start(home.path(), 1));
            let before = if answer == "Add" { moves_in(&path) } else { Vec::new() };
            window.play(&[5]).save_as(&path, Purpose::SaveGame).answer(answer).play(&[1]).press(&[Save]);
            assert_eq!(moves_in(&path), [before, vec!["1. 5 1".to_owned()]].concat());
        }
    }
}

#[test]
fn a_move_that_comes_during_a_save_is_marked_and_the_next_save_has_it() {
    let (_home, path, mut window) = club();
    for event in [Event::PitKey(Pit::from_number(1).unwrap()), Save.into(), Event::PitKey(Pit::from_number(2).unwrap())]
    {
        window.send(event);
    }
    assert_eq!((window.settle().title(), moves_in(&path).remove(0)), ("• club.kgn".to_owned(), "1. 1 1".to_owned()));
    assert_eq!((window.press(&[Save]).chapters().len(), moves_in(&path).remove(0)), (3, "1. 1 1 2. 2".to_owned()));
}

#[test]
fn a_window_follows_anothers_changes_and_two_at_once_are_both_kept() {
    let home = tempdir().unwrap();
    let (mut one, mut other) = (Window::start(home.path(), 1), Window::start(home.path(), 2));
    let name = one.play(&[1]).name();
    other.press(&[MyGames]).act(Browse::Open(name.clone()));
    one.play(&[2]);
    assert_eq!(other.act(Event::FileChanged(name)).model.state().record(), one.model.state().record());
    one.comment("one");
    other.comment("other").play(&[4]);
    one.play(&[5]);
    assert_eq!(shelf(&home, Shelf::Games), ["1. 1 2 {one} 2. 5", "1. 1 2 {other} 2. 4"]);
}

#[test]
fn my_games_searches_exports_deletes_and_restores() {
    let (home, _, mut window) = club();
    let ended = [("Result", "0-1"), ("Termination", "South lost on time"), ("South", "Léa")];
    window
        .act(Annotation::Tags(ended.map(|(name, value)| (name, value.to_owned())).into()))
        .press(&[NewGame])
        .play(&[3]);
    fs::write(library(&home).shelf(Shelf::Games).join("torn.kgn"), "3 3").unwrap();
    let rows = window.press(&[MyGames]).rows();
    assert!(rows[0].starts_with("torn.kgn. Cannot be read. Line 1"), "{rows:?}");
    assert_eq!(rows[1..], ["South – North. Unfinished, 1 turn. Kalah 6×4", "Léa – North. Léa lost on time. Kalah 6×4"]);
    assert_eq!(window.act(Browse::Search("LEA".into())).rows(), rows[2..]);

    let exported = home.path().join("all.kgn");
    window.act(Browse::Search(String::new())).save_as(&exported, Purpose::Export);
    assert_eq!(moves_in(&exported), ["1. 3", "1. 1"]);
    window.act(Browse::Filter(Filter::Unfinished)).act(Browse::ChooseAll(true)).act(Browse::Shelve);
    assert!(window.rows().is_empty() && window.model.state().record().sowings() == 0);
    assert_eq!(shelf(&home, Shelf::Deleted), ["1. 3"]);
    assert_eq!(window.act(Browse::UndoShelving).rows(), rows[1..2]);
}

#[test]
fn explore_counts_each_game_of_the_library_and_the_file_once() {
    let (_home, _, mut window) = club();
    window
        .act(Annotation::Tags(vec![("Result", "0-1".to_owned())]))
        .press(&[NewGame])
        .play(&[1])
        .press(&[NewGame, Explore]);
    let (text, rows) = view::library::explore_rows(&window.list().model);
    assert!(text.starts_with("4 games went on from here"), "{text}");
    assert_eq!(
        rows[..2].iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["Pit 1, 2 games, 0 wins, 0 draws, 1 loss", "Pit 2, 1 game"]
    );
}

#[test]
fn a_copy_that_is_saved_elsewhere_no_longer_changes_the_first_file() {
    let (home, path, mut window) = club();
    window.comment("notes").press(&[Save]).save_as(&home.path().join("pupils.kgn"), Purpose::SaveFile).comment("");
    assert_eq!(
        (window.open(&path).title(), window.model.state().note().comment.as_str()),
        ("club.kgn".to_owned(), "notes")
    );
}

#[test]
fn add_keeps_even_an_earlier_version_of_the_game_and_replace_ends_its_link() {
    let home = tempdir().unwrap();
    let (path, mut window) = (home.path().join("a.kgn"), Window::start(home.path(), 1));
    window.play(&[1]).comment("first").save_as(&path, Purpose::SaveGame).press(&[CloseFile]).comment("second");
    window.save_as(&path, Purpose::SaveGame).answer("Add");
    assert_eq!(moves_in(&path), ["1. 1 {first}", "1. 1 {second}"]);
    window.press(&[NewGame]).play(&[2]).save_as(&path, Purpose::SaveGame).answer("Replace");
    assert_eq!(window.press(&[BringBack]).play(&[4]).open(&path).chapters().len(), 1);
}

#[test]
fn two_windows_at_different_levels_stop_writing() {
    let home = folder_with("a.kgn", "[South \"Human\"] [North \"Sower, IQ 3\"] 1 1");
    let [mut one, mut other] = [1, 2].map(|seed| Window::start(home.path(), seed));
    let name = one.open(&home.path().join("a.kgn")).comment("kept").name();
    other.press(&[MyGames]).act(Browse::Open(name.clone()));
    one.press(&[NextLevel]);
    other.act(Event::FileChanged(name.clone()));
    assert_eq!(library(&home).read(&name).unwrap().1.player(Side::North), Some("Sower, IQ 4"));
}

#[test]
fn a_game_of_the_file_waits_at_the_computers_move_and_is_found_from_my_games() {
    let home = folder_with("a.kgn", "[South \"Human\"] [North \"Sower, IQ 3\"] 1\n\n[South \"Bo\"] 2");
    let mut window = Window::start(home.path(), 1);
    assert!(view::status(&window.open(&home.path().join("a.kgn")).model).offers.contains(&PlayOn));
    let name = window.comment("mine").name();
    assert_eq!(window.press(&[NextChapter, NewGame, MyGames]).act(Browse::Open(name)).title(), "• a.kgn");
}

#[test]
fn a_game_that_was_deleted_from_the_file_is_restored_even_after_a_save() {
    let (_home, path, mut window) = club();
    assert_eq!(window.press(&[DeleteChapter, Save, RestoreChapter]).chapters()[0], "Ann – North*");
    window.press(&[Save]);
    assert_eq!(moves_in(&path).len(), 3);
}

#[test]
fn a_game_that_a_save_takes_out_of_its_file_is_among_the_deleted_games() {
    let (home, path, mut window) = club();
    let first = sower_library::open(&path).unwrap().game(0).unwrap();
    window.press(&[DeleteChapter, Save]);
    let deleted = sower_library::record_files(&library(&home).shelf(sower_catalogue::Shelf::Deleted)).unwrap();
    assert_eq!(
        deleted.map(|file| sower_library::open(&file.path()).unwrap().only().unwrap()).collect::<Vec<_>>(),
        [first]
    );
}

#[test]
fn a_file_that_already_holds_what_is_to_be_saved_raises_no_question() {
    let (home, path, mut window) = club();
    window.comment("ours");
    Window::start(home.path(), 2).open(&path).press(&[Save]);
    assert_eq!(window.press(&[Save]).title(), "club.kgn");
}

#[test]
fn a_game_that_an_editor_has_annotated_since_comes_back_as_the_file_has_it() {
    let (home, path, mut window) = club();
    window.comment("mine").press(&[Save]);
    drop(window);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("mine", "edited")).unwrap();
    let mut window = Window::start(home.path(), 2);
    assert!(window.settle().model.state().record().to_string().contains("{edited}"));
    assert_eq!(window.title(), "club.kgn");
}
