mod library;
mod migration;
mod sharing;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use proptest::prelude::*;
use sower_library::Library;
use sower_model::Session;
use sower_protocol::Level;
use sower_record::Record;
use sower_rules::{Capture, Ending, HouseRules, Leftovers, Rules, Side, Variant, arbitrary};
use tempfile::{TempDir, tempdir};

use super::*;
use sower_live::LiveGame;
use sower_live::{EngineChoice, Players};
use sower_model::game::{Deal, GameSetup, GameState, Starter};
use sower_model::preferences::{MAX_ENGINES, Orientation};

const GAME: &str = include_str!("../../../samples/game-format-1.json");
const SETTINGS: &str = include_str!("../../../samples/settings-format-1.json");

fn folder_with(name: &str, text: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

fn state(moves: &str) -> GameState {
    GameState::new(1, LiveGame::new(moves.parse::<Record>().unwrap(), Players::default()), GameSetup::default())
}

fn games(moves: &str) -> Session {
    Session { current: state(moves), ..Session::default() }
}

fn library(folder: &TempDir) -> Library {
    Library::new(folder.path().join("data"))
}

fn claim(folder: &TempDir) -> (Autosave, Option<Session>) {
    Autosave::claim(folder.path(), &mut library(folder), &mut Vec::new())
}

fn settings(folder: &TempDir) -> SettingsFile {
    SettingsFile::open(folder.path(), &mut Vec::new())
}

#[test]
fn a_game_of_format_1_is_resumed() {
    let games = claim(&folder_with("game-1.json", GAME)).1.unwrap();
    let (game, replaced) = (games.current, games.previous.unwrap());
    assert_eq!((game.cursor().line().moves().len(), game.cursor().ply()), (3, 2));
    assert_eq!(game.record().comment(2), Some("a comment"));
    assert_eq!((game.setup.rules, game.setup.starter), (Rules::kalah(Capture::Opposite), Starter::CoinToss));
    let [south, north] = game.players().seats.clone();
    assert_eq!((south.engine, south.level), (EngineChoice::Outside("python3 bot.py".to_owned()), Level::Beginner));
    assert_eq!((north.engine, north.level), (EngineChoice::Own, Level::Maximum(Duration::from_secs(5))));
    assert_eq!(game.players().computer, Side::South);
    assert_eq!((replaced.position().rules(), replaced.players().level()), (Variant::Oware.rules(), Level::Iq(40)));
}

#[test]
fn settings_of_format_1_are_read() {
    let file = settings(&folder_with("settings.json", SETTINGS));
    let Settings { window, preferences, engines, setup, players } = file.get();
    assert_eq!(*window, WindowSize { width: 800, height: 500, maximized: true });
    assert_eq!((preferences.orientation, preferences.simple_display), (Orientation::SouthUpright, true));
    assert_eq!(*engines, ["python3 bot.py"]);
    assert_eq!((setup.size.pits(), setup.size.stones(), setup.rules), (8, 5, Rules::kalah(Capture::Empty)));
    assert_eq!(players.level(), Level::Iq(5));
}

#[test]
fn files_of_format_1_are_written_back_in_the_newest_format_with_nothing_lost() {
    let folder = folder_with("game-1.json", GAME);
    fs::write(folder.path().join("settings.json"), SETTINGS).unwrap();
    let ((mut autosave, games), mut file) = (claim(&folder), settings(&folder));
    let resized = Settings { window: WindowSize::default(), ..file.get().clone() };
    autosave.save(games.as_ref().unwrap(), &[]).unwrap();
    file.remember(&resized).unwrap();
    drop(autosave);
    for (name, format) in [("game-1.json", 3), ("settings.json", 2)] {
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains(&format!(r#""format": {format}"#)));
    }
    assert_eq!((claim(&folder).1, settings(&folder).get()), (games, &resized));
}

#[test]
fn files_of_format_2_are_read() {
    let game =
        claim(&folder_with("game-1.json", include_str!("../../../samples/game-format-2.json"))).1.unwrap().current;
    let path = game.source.clone().and_then(|source| source.path).unwrap();
    assert_eq!((game.record().tag("Date"), path.to_str()), (Some("2026.03.14"), Some("/games/ann.kgn")));
    assert!(game.is_phone && game.cursor().ply() == 2);
    assert_eq!(game.position().rules(), Variant::Avalanche.rules());
    let house = HouseRules { capture: Capture::None, leftovers: Leftovers::Finisher, ending: Ending::Mover, pie: true };
    let (own, players) = game.next_game();
    assert_eq!((own.rules, own.size.pits(), players.is_two_player), (Rules::new(Variant::Kalah, house), 5, false));

    let file = settings(&folder_with("settings.json", include_str!("../../../samples/settings-format-2.json")));
    assert_eq!(
        file.get().setup.rules,
        Rules::new(Variant::Avalanche, HouseRules { leftovers: Leftovers::Nobody, ..house })
    );
}

#[test]
fn format_2_keeps_the_place_in_a_variation_and_the_clocks() {
    let folder = folder_with("game-1.json", include_str!("../../../samples/game-format-2.json"));
    let (mut autosave, games) = claim(&folder);
    let mut kept = games.as_ref().unwrap().previous.clone().unwrap();
    assert_eq!((kept.note().comment.as_str(), kept.cursor().line().moves().len()), ("better", 4));
    assert_eq!(kept.source.clone().unwrap().origin.unwrap().text, sower_catalogue::Revision::of("1. 1"));
    assert_eq!((kept.setup.deal, kept.setup.time_control), (Deal::Fair, sower_record::TimeControl::parse("60+2")));
    kept.select(kept.record().main_line()[1]);
    assert_eq!(kept.clocks().map(|clocks| clocks.left(Side::North)), Some(Duration::from_millis(47_500)));
    autosave.save(games.as_ref().unwrap(), &[]).unwrap();
    drop(autosave);
    assert_eq!(claim(&folder).1, games);
}

#[test]
fn an_autosave_of_format_3_is_read_and_what_it_had_pending_is_written() {
    let folder = folder_with("game-1.json", include_str!("../../../samples/game-format-3.json"));
    let Session { current, previous, deleted_lines } = claim(&folder).1.unwrap();
    assert_eq!(
        (current.series.wins, current.players().name(Side::South), current.is_opened),
        ([2, 1], Some("Léa"), true)
    );
    assert_eq!(current.source.unwrap().origin.unwrap().twins, 1);
    assert_eq!((previous.unwrap().id, deleted_lines[0].1.sowings()), (8, 2));
    assert_eq!(library(&folder).read(current.kept.unwrap().name()).unwrap().1.comment(1), Some("pending"));
}

#[test]
fn two_windows_keep_a_game_each() {
    let folder = tempdir().unwrap();
    let (mut first, _) = claim(&folder);
    first.save(&games("1"), &[]).unwrap();
    let (mut second, resumed) = claim(&folder);
    assert_eq!(resumed, None);
    second.save(&games("2"), &[]).unwrap();
    first.save(&games("1 1"), &[]).unwrap();
    drop((first, second));

    let windows = [claim(&folder), claim(&folder)];
    for moves in ["1 1", "2"] {
        assert!(windows.iter().any(|(_, resumed)| *resumed == Some(games(moves))), "{moves}");
    }
}

#[test]
fn a_damaged_game_is_set_aside_and_never_overwritten() {
    let folder = tempdir().unwrap();
    let damaged = [String::new(), GAME[..200].to_owned(), GAME.replace("4-1", "4-4"), GAME.replace(": 6", ": 99")];
    for text in &damaged {
        fs::write(folder.path().join("game-1.json"), text).unwrap();
        let mut notices = Vec::new();
        let (mut autosave, resumed) = Autosave::claim(folder.path(), &mut library(&folder), &mut notices);
        assert!(resumed.is_none() && notices[0].contains("damaged"), "{notices:?}");
        autosave.save(&games("1"), &[]).unwrap();
    }
    for (number, text) in (1..).zip(&damaged) {
        assert_eq!(&fs::read_to_string(folder.path().join(format!("game-1.damaged-{number}"))).unwrap(), text);
    }
}

#[test]
fn files_from_a_later_version_are_left_alone() {
    let later = r#"{"format": 4}"#;
    let folder = folder_with("game-1.json", later);
    fs::write(folder.path().join("settings.json"), later).unwrap();
    claim(&folder).0.save(&games("1"), &[]).unwrap();
    let changed = Settings { window: WindowSize { width: 1, height: 1, maximized: true }, ..Settings::default() };
    assert!(settings(&folder).remember(&changed).is_err());
    for name in ["game-1.json", "settings.json"] {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), later);
    }
}

#[test]
fn damaged_settings_are_set_aside() {
    let folder = folder_with("settings.json", "{");
    assert_eq!(*settings(&folder).get(), Settings::default());
    assert_eq!(fs::read_to_string(folder.path().join("settings.damaged-1")).unwrap(), "{");
}

#[test]
fn a_damaged_setting_is_named_and_nothing_is_dropped_in_silence() {
    let many = format!("{:?}", (0..=MAX_ENGINES).map(|nth| format!("bot{nth}")).collect::<Vec<_>>());
    for (from, to, cause) in [
        ("800", "800.5", "line 3"),
        ("kalah", "chess", "“chess” is not a variant"),
        (r#""pits""#, r#""ending": "never", "pits""#, "“never” is not an ending"),
        ("south-upright", r"\u0000", "unknown variant ` `"),
        ("bot.py", r"bot.py\u0000", "NUL"),
        (r#"["python3 bot.py"]"#, &many, "more than 32 engines"),
    ] {
        let (text, mut notices) = (SETTINGS.replace(from, to), Vec::new());
        let folder = folder_with("settings.json", &text);
        SettingsFile::open(folder.path(), &mut notices);
        assert!(notices[0].contains(cause), "{notices:?}");
        assert_eq!(fs::read_to_string(folder.path().join("settings.damaged-1")).unwrap(), text);
    }
}

#[test]
fn a_byte_order_mark_or_a_deleted_entry_does_no_harm() {
    assert!(claim(&folder_with("game-1.json", &format!("\u{feff}{GAME}"))).1.is_some());
    let expected = Settings { engines: vec!["bot".to_owned()], ..Settings::default() };
    let folder = folder_with("settings.json", "\u{feff}{\"format\": 1, \"engines\": [\"bot\"]}");
    assert_eq!(*settings(&folder).get(), expected);
}

#[test]
fn an_edit_made_while_the_window_is_open_stays() {
    let folder = folder_with("settings.json", SETTINGS);
    let mut file = settings(&folder);
    fs::write(folder.path().join("settings.json"), SETTINGS.replace("bot.py", "other.py")).unwrap();
    file.remember(&Settings { window: WindowSize::default(), ..file.get().clone() }).unwrap();
    assert_eq!(settings(&folder).get().engines, ["python3 other.py"]);
}

#[cfg(unix)]
#[test]
fn settings_that_are_a_link_stay_one() {
    let folder = folder_with("kept.json", SETTINGS);
    std::os::unix::fs::symlink("kept.json", folder.path().join("settings.json")).unwrap();
    settings(&folder).remember(&Settings::default()).unwrap();
    assert!(folder.path().join("settings.json").is_symlink());
    assert_eq!(*settings(&folder).get(), Settings::default());
}

#[test]
fn each_window_writes_only_the_settings_that_it_changed() {
    let folder = tempdir().unwrap();
    let (mut first, mut second) = (settings(&folder), settings(&folder));
    let (mut one, mut other) = (Settings::default(), Settings::default());
    (one.preferences.simple_display, one.engines) = (true, vec!["one".to_owned()]);
    (other.window.width, other.engines) = (777, vec!["other".to_owned()]);
    one.preferences.note_recent(Path::new("/one"));
    other.preferences.note_recent(Path::new("/other"));
    first.remember(&one).unwrap();
    second.remember(&other).unwrap();

    let merged = settings(&folder).get().clone();
    assert_eq!((merged.preferences.simple_display, merged.window.width), (true, 777));
    assert_eq!(merged.engines, ["one", "other"]);
    assert_eq!(merged.preferences.recent, ["/other", "/one"]);
}

#[test]
fn where_locks_fail_the_game_is_still_saved_and_comes_back() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("game-1.lock")).unwrap();
    claim(&folder).0.save(&games("1"), &[]).unwrap();
    assert_eq!(claim(&folder).1, Some(games("1")));
}

#[test]
fn a_slow_disk_holds_nobody_up_and_gets_the_latest_value() {
    let ((written, log), (open, gate)) = (mpsc::channel(), mpsc::channel::<()>());
    let write = move |&value: &u32| {
        written.send(value).unwrap();
        gate.recv().ok();
        Ok(())
    };
    let writer = spawn_writer(write, |error| panic!("{error}"));
    writer.send(1);
    assert_eq!(log.recv(), Ok(1));
    (2..=9).for_each(|value| writer.send(value));
    drop((open, writer));
    assert_eq!(log.iter().collect::<Vec<_>>(), [9]);
}

proptest! {
    #![proptest_config(arbitrary::seeded(24))]

    #[test]
    fn any_game_comes_back_as_it_was_saved(game in arbitrary::game(arbitrary::rules(), 40), cursor in 0..40usize) {
        let mut saved = GameState::new(1, LiveGame::new(Record::new(game), Players::default()), GameSetup::default());
        saved.setup.rules = saved.position().rules();
        saved.go_to(cursor);
        let folder = tempdir().unwrap();
        let saved = Session { current: saved, previous: Some(state("2")), deleted_lines: vec![(1, Arc::new("3".parse().unwrap()))] };
        claim(&folder).0.save(&saved, &[]).unwrap();
        prop_assert_eq!(claim(&folder).1, Some(saved));
    }
}
