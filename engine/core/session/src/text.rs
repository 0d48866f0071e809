//! What the session prints for people.

use sower_protocol::{OPTIONS, Options};
use sower_rules::{Hole, Outcome, Pit, Position, Side};
use sower_text::Translate;

const COMMANDS: &str = "\
Commands:
  newgame                        Start again with the current options
  setoption NAME VALUE           Set an option
  position startpos [moves M...] Set the position
  position fen F [moves M...]    F is South's pits, North's, both stores, and S or N: 3-3-3-3-0-0-S
  move M...                      Sow pits, counted from 1 or lettered from A (South) and a (North), or swap
  undo                           Take back one move
  go [LIMIT...]                  Search, and name the best move. The limits:
                                   depth N, nodes N, movetime MS, p1time p2time p1inc p2inc MS, movestogo N,
                                   searchmoves M..., infinite, ponder, solve (prove the value),
                                   solve target N (at least N stones, or not), solve outcome (who wins),
                                   turn (name the whole turn), play (and play it)
  stop, ponderhit                End the search; start the clock of one that ponders
  query WHAT                     position, moves, p1turn, gameover, result, stores, history, or steps M
  perft N                        Count the sequences of N sowings
  show                           Draw the board
  uci, ugi, isready, debug on|off, help, quit
Options:";

pub(super) fn help(options: &Options) -> impl Iterator<Item = String> {
    let options = OPTIONS.into_iter().zip(options.settings()).map(|(spec, setting)| {
        format!("  {:<11} {} ({}; now {})", spec.name, spec.meaning, spec.values(), setting.value())
    });
    COMMANDS.lines().map(str::to_owned).chain(options)
}

/// The board as South sees it, with each side's pit numbers beside its row, and then whose turn it is.
pub fn board(position: &Position) -> [String; 6] {
    let pits = || Pit::row(position.width());
    let numbers = |pit: Pit| format!(" {pit:>3} ");
    let stones = |side| {
        move |pit| match position.stones(side, pit) {
            _ if position.is_tuzdyk(Hole::Pit(side, pit)) => "[  x]".to_owned(),
            stones => format!("[{stones:>3}]"),
        }
    };
    let [south_store, north_store] = Side::BOTH.map(|side| position.store(side));
    let [south, north] = Side::BOTH.map(|side| side.translated());
    [
        format!("{north} {}", pits().rev().map(numbers).collect::<String>().trim_end()),
        format!("      {}", pits().rev().map(stones(Side::North)).collect::<String>()),
        format!("[{north_store:>3}] {:gap$} [{south_store:>3}]", "", gap = 5 * position.width()),
        format!("      {}", pits().map(stones(Side::South)).collect::<String>()),
        format!("      {} {south}", pits().map(numbers).collect::<String>()),
        match position.outcome() {
            None => format!("{} to move", position.side().translated()),
            Some(Outcome::Draw) => format!("Game over: a draw, {south_store} each"),
            Some(Outcome::Win(side)) => {
                format!(
                    "Game over: {} wins, {} to {}",
                    side.translated(),
                    position.store(side),
                    position.store(side.opponent())
                )
            }
        },
    ]
}
