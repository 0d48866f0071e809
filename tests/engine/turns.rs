//! What a GUI with no rules of its own needs: whole turns, and the steps of a move.

use std::collections::HashMap;

use sower_protocol::{Info, Reply, Setting, WrittenMove, play_all};
use sower_rules::{BoardSize, Fen, Game, Position, Rules, Side};

use crate::harness::{Folder, Process, run};

fn ask(engine: &Process, command: &str) -> String {
    engine.send(command);
    let reply = engine.reply();
    reply.strip_prefix("response ").or(reply.strip_prefix("bestmove ")).unwrap_or(&reply).to_owned()
}

/// Plays `turn`, which must be all of one side's turn and no more.
fn play_turn(game: &mut Game, turn: &str) {
    let mover = game.position().side();
    for next in WrittenMove::parse_word(turn).unwrap() {
        assert_eq!(game.position().side(), mover, "{turn} runs into the other side's turn");
        next.play(game).unwrap();
    }
    assert!(game.position().side() != mover || game.position().is_over(), "{turn} leaves a free turn unplayed");
}

fn last_report(output: &[String]) -> Info {
    let Ok(Some(Reply::Info(info))) = Reply::parse(&output[output.len() - 2]) else { panic!("{output:?}") };
    info
}

#[test]
fn a_turn_at_a_level_is_what_asking_again_would_give() {
    let folder = Folder::new();
    let (whole, single) = (folder.start("--iq 4"), folder.start("--iq 4"));
    let mut game = Game::default();
    while !game.position().is_over() {
        let turn = ask(&whole, "go turn play");
        assert_eq!(turn.split('-').map(|_| ask(&single, "go play")).collect::<Vec<_>>().join("-"), turn);
        play_turn(&mut game, &turn);
    }
    assert_eq!(ask(&whole, "query position"), Fen::from(game.position()).to_string());
    assert_eq!(ask(&whole, "go turn play"), "0000");
}

#[test]
fn a_turn_is_whole_however_the_search_ends_and_begins_the_last_pv() {
    // Every pit ends in the store.
    let fen = "8-7-6-5-4-3-2-1-9-9-9-9-9-9-9-9-0-0-S";
    for variant in ["kalah", "avalanche"] {
        for go in ["depth 1", "nodes 0", "nodes 9000", "movetime 0", "p1time 50", "infinite\nstop", "ponder"] {
            let output =
                run(&format!("--variant {variant}"), format!("position fen {fen}\ngo turn searchmoves 8 {go}\n"));
            let output = output.output();
            let turn = output.last().unwrap().strip_prefix("bestmove ").unwrap();
            let rules = if variant == "kalah" { Rules::default() } else { sower_rules::Variant::Avalanche.rules() };
            play_turn(&mut Game::new(fen.parse::<Fen>().unwrap().position(rules).unwrap()), turn);
            assert!(turn.starts_with("8-"), "{go}: {turn}");
            assert!(last_report(&output).pv.starts_with(&WrittenMove::parse_word(turn).unwrap()), "{go}: {output:?}");
        }
    }
}

#[test]
fn the_nodes_are_for_the_whole_turn() {
    let output =
        run("", "position fen 8-7-6-5-4-3-2-1-9-9-9-9-9-9-9-9-0-0-S\ngo turn nodes 100000 searchmoves 8\n").output();
    assert!(output.last().unwrap().contains('-'));
    assert!((70_000..=102_000).contains(&last_report(&output).nodes.unwrap()), "{output:?}");
}

#[test]
fn solved_turns_reach_the_value_of_the_game() {
    let folder = Folder::new();
    let engine = folder.start("--pits 4 --stones 3 --ownbook false");
    while ask(&engine, "go turn solve play") != "0000" {}
    assert_eq!(ask(&engine, "query stores"), "15 9");
}

#[test]
fn history_groups_the_moves_into_turns_and_can_be_sent_back() {
    for (flags, moves, history) in [
        ("", "", "none"),
        ("", "3 6 2 1 2", "3-6 2-1 2"),
        ("--notation letters", "3 6 2", "C-F b"),
        ("--pie true", "3 swap 1", "3 swap 1"),
    ] {
        let script = format!("position startpos moves {moves}\nquery history\nquery position\n");
        let replies = run(flags, &script).replies();
        assert_eq!(replies[0], format!("response {history}"));
        assert_eq!(run(flags, script.replacen(moves, &history.replace("none", ""), 1)).replies(), replies);
    }
}

/// The stones in each hole, under its name in `query steps`.
fn holes(position: &Position) -> HashMap<String, i32> {
    let fen = Fen::from(position).to_string();
    let row = |side| (1..=position.width()).map(move |pit| format!("{side}{pit}"));
    let names = row('S').chain(row('N')).chain(["S", "N"].map(str::to_owned));
    names.zip(fen.replace('x', "0").split('-').map_while(|count| count.parse().ok())).collect()
}

#[test]
fn the_steps_alone_lead_to_the_next_position_under_every_rule() {
    let (folder, mut dice) = (Folder::new(), fastrand::Rng::with_seed(1));
    let engine = folder.start("--pits 4 --stones 3");
    for rules in Rules::all() {
        Setting::of_rules(rules).for_each(|setting| engine.send(&setting.to_string()));
        engine.send("newgame");
        let mut game =
            Game::new(Position::start(rules, rules.variant.board(BoardSize::new(4, 3).unwrap()), Side::South));
        while !game.position().is_over() {
            let before = *game.position();
            let played = dice.choice(before.legal_moves().iter().collect::<Vec<_>>()).unwrap();
            let steps = ask(&engine, &format!("query steps {played}\nmove {played}"));
            play_all(&mut game, &[WrittenMove::Plain(played)]).unwrap();

            let (mut stones, mut hand, mut sequel) = (holes(&before), 0, "");
            for step in steps.split(", ") {
                let words: Vec<_> = step.split(' ').collect();
                let mut taken = 0;
                if let [kind, from, count, ..] = words[..] {
                    assert_eq!(stones.insert(from.to_owned(), 0), count.parse().ok(), "{steps}");
                    // Only a tuzdyk gives up its stone before the hand is empty.
                    assert!(hand == 0 || kind == "capture" && count == "1" && rules.has_tuzdyks(), "{steps}");
                    taken = count.parse().unwrap();
                }
                match words[..] {
                    ["lift", _, _] => hand = taken,
                    ["tuzdyk", pit] => assert_eq!(stones[pit], 0),
                    ["drop", into] => (*stones.get_mut(into).unwrap(), hand) = (stones[into] + 1, hand - 1),
                    ["capture" | "sweep", _, _, into] => *stones.get_mut(into).unwrap() += taken,
                    ["swap"] => {
                        let other =
                            |hole: &str| format!("{}{}", if hole.starts_with('S') { 'N' } else { 'S' }, &hole[1..]);
                        stones = stones.iter().map(|(hole, &count)| (other(hole), count)).collect();
                    }
                    [last @ ("free" | "end")] => sequel = last,
                    _ => panic!("{step:?} is no step"),
                }
            }
            let after = game.position();
            let expected = if after.is_over() {
                "end"
            } else if after.side() == before.side() {
                "free"
            } else {
                ""
            };
            assert_eq!((stones, hand, sequel), (holes(after), 0, expected), "{steps}");
        }
        let [south, north] = Side::BOTH.map(|side| game.position().store(side));
        assert_eq!(ask(&engine, "query stores"), format!("{south} {north}"));
    }
}
