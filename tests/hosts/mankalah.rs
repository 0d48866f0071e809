//! A stand-in for `ManKalah.jar`. It keeps the board as the referee does: at a swap the players change sides.

use std::cmp::Ordering;

use crate::harness::{Folder, run};

const PITS: usize = 7;
const NORTH: usize = 0;
const SOUTH: usize = 1;

/// North's pits and store, and then South's.
struct Board([[u16; PITS + 1]; 2]);

impl Board {
    fn new() -> Self {
        Self([[7, 7, 7, 7, 7, 7, 7, 0]; 2])
    }

    /// `pit` counts from 1. Says whether the last stone fell into the mover's store.
    fn sow(&mut self, mover: usize, pit: usize) -> bool {
        let (mut side, mut hole) = (mover, pit - 1);
        let hand = std::mem::take(&mut self.0[side][..PITS][hole]);
        assert!(hand > 0, "pit {pit} is empty");
        for _ in 0..hand {
            let last_hole = if side == mover { PITS } else { PITS - 1 };
            (side, hole) = if hole == last_hole { (1 - side, 0) } else { (side, hole + 1) };
            self.0[side][hole] += 1;
        }
        if side == mover && hole < PITS && self.0[side][hole] == 1 && self.0[1 - side][PITS - 1 - hole] > 0 {
            self.0[side][PITS] +=
                std::mem::take(&mut self.0[side][hole]) + std::mem::take(&mut self.0[1 - side][PITS - 1 - hole]);
        }
        if self.is_over() {
            self.0 = self.0.map(|side| [0, 0, 0, 0, 0, 0, 0, side.iter().sum()]);
        }
        hole == PITS
    }

    fn is_over(&self) -> bool {
        self.0.iter().any(|side| side[..PITS] == [0; PITS])
    }

    fn change(&self, played: &str, is_agents_turn: bool) -> String {
        let board: Vec<_> = self.0.as_flattened().iter().map(u16::to_string).collect();
        let turn = if self.is_over() {
            "END"
        } else if is_agents_turn {
            "YOU"
        } else {
            "OPP"
        };
        format!("CHANGE;{played};{};{turn}", board.join(","))
    }
}

/// Plays the agent against one that begins with `opening` and then sows its first pit. Says whether the agent swapped,
/// and how its store compares with the other.
fn play(mut agents_side: usize, opening: &str) -> (bool, Ordering) {
    let folder = Folder::new();
    let agent = folder.start("mankalah --iq 5 --movetime 60000 --tablecache 0");
    agent.send(if agents_side == SOUTH { "START;South" } else { "START;North" });
    let (mut board, mut mover, mut has_swapped) = (Board::new(), SOUTH, false);
    for count in (1..).take(1000) {
        let is_agents = mover == agents_side;
        let first_pit = || 1 + board.0[mover].iter().position(|&stones| stones > 0).unwrap();
        let line = match count {
            _ if is_agents => agent.read().unwrap(),
            1 | 2 => opening.to_owned(),
            _ => format!("MOVE;{}", first_pit()),
        };
        if line == "SWAP" {
            assert_eq!(count, 2, "only the second move may be a swap");
            (agents_side, has_swapped) = (1 - agents_side, is_agents);
            if !is_agents {
                agent.send(&board.change("SWAP", true));
            }
            continue;
        }
        let pit = line.strip_prefix("MOVE;").unwrap();
        if !board.sow(mover, pit.parse().unwrap()) || count == 1 {
            mover = 1 - mover;
        }
        agent.send(&board.change(pit, mover == agents_side));
        if board.is_over() {
            break;
        }
    }
    agent.send("END");
    assert_eq!(agent.wait().output(), [""; 0]);
    (has_swapped, board.0[agents_side][PITS].cmp(&board.0[1 - agents_side][PITS]))
}

#[test]
fn it_wins_as_south_whether_or_not_the_other_agent_swaps() {
    assert_eq!([play(SOUTH, "SWAP"), play(SOUTH, "MOVE;2")], [(false, Ordering::Greater); 2]);
}

#[test]
fn it_wins_as_north() {
    let games: Vec<_> = (1..=PITS).map(|pit| play(NORTH, &format!("MOVE;{pit}"))).collect();
    assert!(games.iter().all(|&(_, result)| result == Ordering::Greater), "{games:?}");
}

#[test]
fn the_referee_may_end_the_game_at_any_time() {
    assert_eq!(run("mankalah", "START;North\r\nEND\r\n").output(), [""; 0]);
}

#[test]
fn a_line_that_makes_no_sense_gets_its_number_and_the_cause() {
    const AFTER_1: &str = "7,7,7,7,7,7,7,0,0,8,8,8,8,8,8,1";
    for (line, cause) in [
        ("HELLO".to_owned(), "line 2: cannot understand 'HELLO': expected START, CHANGE or END"),
        ("START;West".to_owned(), "expected START;South or START;North"),
        ("START;North".to_owned(), "line 2: the game has started already"),
        (format!("CHANGE;1;{AFTER_1}"), "expected CHANGE, a pit or SWAP, the board"),
        (format!("CHANGE;8;{AFTER_1};YOU"), "line 2: this board has no pit 8"),
        (format!("CHANGE;SWAP;{AFTER_1};YOU"), "swap only answers the first sowing"),
        (format!("CHANGE;2;{AFTER_1};YOU"), "2 leads to 8,7,7,7,7,7,7,0,7,0,8,8,8,8,8,1"),
        (format!("CHANGE;1;{AFTER_1};OPP"), "the turn should be YOU, not OPP"),
        ("CHANGE;1;4,4,0,0,5,1;YOU".to_owned(), "the board has 6 numbers, and 7 pits take 16"),
        (String::new(), "the input ended before the referee's END"),
    ] {
        run("mankalah", format!("START;North\n{line}\n")).assert_refused(cause);
    }
    run("mankalah", format!("CHANGE;1;{AFTER_1};YOU\n")).assert_refused("line 1: CHANGE came before START");
}
