use super::*;
use crate::game::Document;

fn document(path: &str) -> Document {
    Document { path: path.into(), origin: None, has_changes: false }
}

fn opened(text: &str) -> Driver {
    let mut driver = Driver::new();
    driver.model.set_today("2026.03.14".to_owned(), 20_526);
    driver.send(Event::Load(Box::new(text.parse().unwrap()), Some(document("/club/ann.kgn"))));
    driver
}

impl Driver {
    /// The text that `command` writes, and the file that it does not ask for.
    fn written(&mut self, command: Command) -> (String, Option<String>) {
        let Some(Effect::Write { record, path }) = self.send(command).effects.last() else { panic!("no write") };
        (record.to_string(), path.as_ref().map(|path| path.display().to_string()))
    }
}

#[test]
fn save_keeps_the_file_and_its_tags_and_save_as_asks() {
    let text = "[Event \"Club\"]\n[Board \"3\"]\n1. 1";
    let mut driver = opened(text);
    let as_opened = text.parse::<sower_record::Record>().unwrap().to_string();
    assert_eq!(driver.written(Save), (as_opened.clone(), Some("/club/ann.kgn".to_owned())));
    assert_eq!(driver.written(SaveAs), (as_opened, None));
    assert_eq!(driver.send(NewGame).written(Save).1, None);
}

#[test]
fn the_title_marks_what_the_file_lacks() {
    let mut driver = opened("1. 1");
    assert_eq!(driver.press(&[GoToStart, GoToEnd]).title(), "ann.kgn");
    assert_eq!(driver.play(&[2]).title(), "• ann.kgn");
    let saved = Event::Saved(Box::new(driver.model.state().clone()), document("/club/bo.kgn"));
    assert_eq!(driver.send(saved.clone()).title(), "bo.kgn");
    assert_eq!(driver.play(&[2]).send(saved.clone()).title(), "• bo.kgn", "a move came during the save");
    assert_eq!(driver.send(NewGame).send(saved).title(), "Sower");
    assert_eq!(driver.model.preferences().recent, ["/club/bo.kgn", "/club/ann.kgn"]);
}

#[test]
fn another_move_is_saved_to_the_same_file_beside_the_real_game() {
    let mut driver = opened("1. 1 2 2. 4");
    let (text, path) = driver.send(Event::GoTo(1)).play(&[4]).written(Save);
    assert!(text.ends_with("1. 1 2 (1... 4) 2. 4\n") && path.is_some(), "{text}");
}

#[test]
fn a_game_set_aside_shows_its_players_and_its_date() {
    let mut driver = opened("[South \"Ann\"]\n[Date \"1999.01.02\"]\n1. 1");
    let rows = driver.send(NewGame).play(&[3]).send(NewGame).replaced_rows();
    let shown: Vec<_> = rows.iter().map(|row| format!("{}; {}", row.title, row.kind)).collect();
    assert_eq!(shown, ["You – Sower, IQ 3; Kalah 6×4 · 2026.03.14", "Ann – North; Kalah 6×4 · 1999.01.02"]);
}
