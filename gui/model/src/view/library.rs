//! My Games, the open file and Explore, as rows. Each row prints as a screen reader should say it.

use std::fmt;

use sower_catalogue::{Entry, Filed, Filter, GameName, Query, Shelf, Tally};
use sower_record::Player;
use sower_rules::{Fen, Move, Outcome, Side, Variant, with_names, with_words_of};
use sower_text::{OneLine, Translate, commas, isolated, tr, trc, trn};

use super::lists::around;
use crate::board::piles::Piles;
use crate::board::scene::Scene;
use crate::tools::analysis::Analysis;
use crate::words::notation::MoveNames;
use crate::words::score::ShownScore;
use crate::words::{files, labels};
use crate::{Model, words};

/// A file of fewer games needs no search.
const WORTH_A_SEARCH: usize = 8;

/// A game of My Games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub name: GameName,
    pub title: String,
    pub result: String,
    /// The game, its date and its event.
    pub facts: String,
    pub standing: RowStanding,
    pub is_chosen: bool,
    pub is_deleted: bool,
    board: Option<(Fen, Variant)>,
}

/// How a game stands for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStanding {
    Unfinished,
    Won,
    Lost,
    /// A draw, or a game between others.
    Ended,
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GamesPage {
    pub rows: Vec<GameRow>,
    pub count: String,
    /// What stands in place of an empty list.
    pub placeholder: String,
    pub has_more: bool,
    pub is_all_chosen: bool,
    /// The labels of the two buttons, each with whether it can be pressed.
    pub export: (String, bool),
    pub shelve: (String, bool),
}

/// A game of the open file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChapterRow {
    pub index: usize,
    pub title: String,
    pub detail: String,
    pub is_unsaved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePage {
    pub title: String,
    pub place: String,
    pub warning: String,
    pub rows: Vec<ChapterRow>,
    pub has_several: bool,
    pub has_search: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExploreRow {
    pub played: Move,
    pub name: String,
    pub tally: Tally,
    /// The engine's value for the mover, once it has one.
    pub value: Option<ShownScore>,
}

impl GameRow {
    pub fn differs_only_in_choice(&self, other: &Self) -> bool {
        *other == Self { is_chosen: other.is_chosen, ..self.clone() }
    }

    pub fn scene(&self) -> Option<Scene> {
        self.board.map(|(fen, variant)| Scene { variant, ..Scene::of(Piles::of(&fen.setup())) })
    }
}

fn player(entry: &Entry, side: Side) -> Option<String> {
    match entry.player(side)? {
        Player::Named(name) => Some(words::player_name(name)),
        Player::Engine(name, level) => Some(commas(&[words::player_name(name), level.translated()])),
        Player::Human => entry.is_engine(side.opponent()).then(|| tr!("You")),
    }
}

fn title(entry: &Entry) -> String {
    let own = entry.afar.as_ref().and_then(|afar| afar.seat).or(entry.is_phone.then_some(Side::South));
    let me_or_them = |side| own.map(|own| if side == own { tr!("Me") } else { tr!("Them") });
    Side::BOTH
        .map(|side| isolated(player(entry, side).or_else(|| me_or_them(side)).unwrap_or_else(|| side.translated())))
        .join(" – ")
}

/// Whose turn it is in an unfinished game with a friend.
fn turn(file: &Filed) -> Option<String> {
    file.waits_for_player().map(|is_own| if is_own { tr!("Your turn") } else { tr!("Your opponent’s turn") })
}

fn result(entry: &Entry) -> String {
    let Some(conclusion) = &entry.conclusion else {
        return tr!("Unfinished, {turns}", turns = words::turns(entry.turns));
    };
    let is_you = |side| entry.player(side) == Some(Player::Human) && entry.is_engine(side.opponent());
    let names = Side::BOTH.map(|side| match entry.player(side) {
        Some(Player::Named(name) | Player::Engine(name, _))
            if !Side::BOTH.into_iter().all(|side| entry.is_engine(side)) =>
        {
            Some(words::player_name(name))
        }
        _ => None,
    });
    let you = Side::BOTH.into_iter().find(|&side| is_you(side));
    with_words_of(entry.variant, || with_names(names, || words::conclusion(conclusion, entry.outcome, you)))
}

fn facts(entry: &Entry) -> String {
    let (pits, stones) = entry.size;
    let board = stones.map_or_else(|| tr!("from a position"), |stones| isolated(format!("{pits}×{stones}")));
    let game = format!("{} {board}", words::game_name(entry.variant.rules()));
    let tags = [&entry.date, &entry.event].into_iter().flatten().map(|tag| isolated(words::player_name(tag)));
    [game].into_iter().chain(tags).collect::<Vec<_>>().join(" · ")
}

fn flaw(cause: &str) -> String {
    words::capitalised(&format!("{:.300}", OneLine(cause)))
}

pub fn filter_name(filter: Filter) -> String {
    match filter {
        Filter::All => trc!("which games to list", "All"),
        Filter::Unfinished => trc!("which games to list", "Unfinished"),
        Filter::Won => trc!("which games to list", "Won"),
        Filter::Lost => trc!("which games to list", "Lost"),
        Filter::Drawn => trc!("which games to list", "Drawn"),
        Filter::AgainstComputer => trc!("which games to list", "With the Computer"),
        Filter::BetweenPeople => trc!("which games to list", "Between People"),
        Filter::Phone => trc!("which games to list", "On a Phone"),
        Filter::Deleted => trc!("which games to list", "Deleted"),
    }
}

pub fn games_page(model: &Model) -> Option<GamesPage> {
    let (list, own_name) = (model.my_games().list()?, &model.games().names()[0]);
    let rows = list.shown().iter().map(|file| {
        let (name, is_chosen, is_deleted) =
            (file.name.clone(), list.chosen().contains(&file.name), file.shelf == Shelf::Deleted);
        let (title, result, facts, standing) = match &file.entry {
            Ok(entry) => {
                (title(entry), turn(file).unwrap_or_else(|| result(entry)), facts(entry), standing(entry, own_name))
            }
            Err(cause) => (words::player_name(&name.0), tr!("Cannot be read"), flaw(cause), RowStanding::Damaged),
        };
        let board = file.entry.as_ref().ok().and_then(|entry| Some((entry.fen.parse().ok()?, entry.variant)));
        GameRow { name, title, result, facts, standing, is_chosen, is_deleted, board }
    });
    let (found, chosen, shelf) = (list.found().len(), list.chosen().len(), list.query().filter.shelf());
    Some(GamesPage {
        rows: rows.collect(),
        count: match chosen {
            _ if !model.my_games().is_listed() => String::new(),
            0 => labels::game_count(list.found().iter().filter(|file| file.entry.is_ok()).count()),
            _ => trn!("{n} of {all} chosen", "{n} of {all} chosen", chosen, all = found),
        },
        placeholder: match list.query() {
            _ if !model.my_games().is_listed() => tr!("Reading your games…"),
            query if *query == Query::default() => tr!("Every game that you play, set up or change is kept here."),
            _ => tr!("No game is found."),
        },
        has_more: list.shown().len() < found,
        is_all_chosen: chosen > 0 && chosen == found,
        export: (if chosen > 0 { tr!("Export…") } else { tr!("Export All…") }, list.to_export().next().is_some()),
        shelve: (if shelf == Shelf::Games { tr!("Delete") } else { tr!("Restore") }, chosen > 0),
    })
}

fn standing(entry: &Entry, own_name: &str) -> RowStanding {
    match (entry.outcome, entry.own_side(own_name)) {
        _ if entry.conclusion.is_none() => RowStanding::Unfinished,
        (Some(Outcome::Win(winner)), Some(own)) if winner == own => RowStanding::Won,
        (Some(Outcome::Win(_)), Some(_)) => RowStanding::Lost,
        _ => RowStanding::Ended,
    }
}

/// A long file shows only the games around the one on the board, or the first that a search finds.
pub fn file_page(model: &Model) -> Option<FilePage> {
    let (file, study) = (model.open_file(), model.open_file().study()?);
    let (chapters, shown) =
        (study.chapters(), around(file.chapter().filter(|_| file.search().is_empty()).unwrap_or(0)));
    let row = |index: usize| {
        let (title, detail) = match chapters[index].entry() {
            Ok(entry) => (title(entry), format!("{} · {}", result(entry), facts(entry))),
            Err(cause) => (tr!("Cannot be read"), flaw(cause)),
        };
        ChapterRow { index, title, detail, is_unsaved: chapters[index].is_unsaved() }
    };
    Some(FilePage {
        title: file_title(model)?,
        place: match file.chapter() {
            Some(index) => tr!("Game {number} of {all}", number = index + 1, all = chapters.len()),
            None => labels::game_count(chapters.len()),
        },
        warning: study.path().and_then(|path| files::warning(path, chapters.len())).unwrap_or_default(),
        rows: file.found().skip(shown.start).take(shown.len()).map(row).collect(),
        has_several: chapters.len() > 1,
        has_search: chapters.len() >= WORTH_A_SEARCH || !file.search().is_empty(),
    })
}

/// The name of the open file, marked while it has unsaved changes.
pub(super) fn file_title(model: &Model) -> Option<String> {
    let study = model.open_file().study()?;
    let name = study.path().map_or_else(|| tr!("Pasted Games"), words::file_name);
    Some(format!("{}{name}", if study.has_unsaved_changes() { "• " } else { "" }))
}

/// A sentence on the games that reached the position on the board, and a row for each legal move.
pub fn explore_rows(model: &Model) -> (String, Vec<ExploreRow>) {
    let Some(moves) = model.my_games().explored() else { return (tr!("Reading your games…"), Vec::new()) };
    let values: Vec<_> = model.tools().analyst().analysis().into_iter().flat_map(Analysis::values).collect();
    let row = |&(played, tally): &(Move, Tally)| ExploreRow {
        played,
        name: words::capitalised(&MoveNames::at(model.position()).name(played)),
        tally,
        value: values.iter().find(|value| value.played == played).map(|value| value.score),
    };
    let text = match moves.iter().map(|(_, tally)| tally.games).sum() {
        _ if moves.is_empty() => tr!("The game is over here."),
        0_usize => tr!("None of your games went on from this position."),
        games => trn!(
            "{n} game went on from here. The results and values are for {side}’s side.",
            "{n} games went on from here. The results and values are for {side}’s side.",
            games,
            side = model.position().side()
        ),
    };
    (text, moves.iter().map(row).collect())
}

impl fmt::Display for GameRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}. {}", self.title, self.result, self.facts)
    }
}

impl fmt::Display for ChapterRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [format!("{}. {}", self.index + 1, self.title), self.detail.clone()];
        f.write_str(&commas(&parts.into_iter().chain(self.is_unsaved.then(|| tr!("not saved"))).collect::<Vec<_>>()))
    }
}

impl fmt::Display for ExploreRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { games, wins, draws, losses } = self.tally;
        let results = (wins + draws + losses > 0).then(|| words::results(wins, draws, losses));
        let value = self.value.map(|value| tr!("value {value}", value = value.spoken()));
        f.write_str(&commas(
            &[Some(self.name.clone()), Some(labels::game_count(games)), results, value]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>(),
        ))
    }
}
