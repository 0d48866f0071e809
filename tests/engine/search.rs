//! What `go` reports. Nothing here depends on the evaluation, but the count of `bench`.

use std::collections::HashSet;
use std::fs;

use sower_protocol::{Info, Reply, Score, WrittenMove, play_all};
use sower_rules::{Game, Position};

use crate::harness::{Folder, project_file, run};

/// The reports of a single search, and its move.
fn search(flags: &str, script: &str) -> (Vec<Info>, WrittenMove) {
    let mut replies: Vec<_> = run(flags, script).output().iter().map(|line| Reply::parse(line).unwrap()).collect();
    let Some(Some(Reply::BestMove(Some(best)))) = replies.pop() else { panic!("no move ends {replies:?}") };
    let report = |reply| if let Some(Reply::Info(info)) = reply { Some(info) } else { None };
    (replies.into_iter().filter_map(report).collect(), best)
}

/// The difference of the stores after `depth` sowings of best play, for the side to move.
fn minimax(position: &Position, depth: u32) -> i32 {
    let value =
        |(_, child): (_, Position)| minimax(&child, depth - 1) * if child.side() == position.side() { 1 } else { -1 };
    let best = (depth > 0).then(|| position.children().map(value).max()).flatten();
    best.unwrap_or(position.lead(position.side()).0)
}

#[test]
fn iq_scores_as_plain_minimax_and_caps_a_deeper_go() {
    for iq in 1..=6 {
        let (reports, _) = search(&format!("--iq {iq}"), "go depth 30\n");
        let expected = Score::Estimate(100 * minimax(&Position::default(), iq));
        assert_eq!(reports.last().map(|last| (last.depth, last.score)), Some((Some(iq), Some(expected))));
    }
}

#[test]
fn every_rank_gets_a_last_line_best_first_with_a_legal_pv() {
    for (flags, go) in
        [("", "go nodes 5000"), ("--ownbook false", "go depth 4"), ("--iq 4", "go"), ("", "go movetime 0")]
    {
        let (reports, best) = search(&format!("--multipv 16 {flags}"), go);
        let last = &reports[reports.len() - 6..];
        assert_eq!(last.iter().map(|info| info.multipv.unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
        assert!(last.is_sorted_by_key(|info| -info.score.unwrap().centistones()), "{last:?}");
        assert_eq!(last.iter().map(|info| info.pv[0]).collect::<HashSet<_>>().len(), 6);
        assert_eq!(last[0].pv[0], best);
        for info in reports {
            play_all(&mut Game::default(), &info.pv).unwrap();
        }
    }
}

#[test]
fn the_least_of_any_limit_still_gets_a_report_and_a_move() {
    for limits in
        ["depth 0", "nodes 0", "movetime 0", "wtime 0 btime 0", "p1time -50 p2time 9 movestogo 0", "solve nodes 1"]
    {
        let (reports, best) = search("--pits 16 --stones 30", &format!("go {limits}"));
        assert!(reports.last().is_some_and(|last| last.pv[0] == best && !last.score.unwrap().is_exact()), "{limits}");
    }
}

#[test]
fn each_limit_ends_a_search_that_the_others_would_not() {
    let huge = "depth 999 nodes 999999999999 movetime 99999999999999999999 wtime 999999999999 btime 999999999999";
    for limit in ["depth 3", "nodes 2000", "movetime 20", "btime 200", "p2time 200"] {
        let (reports, _) = search("--pits 12 --stones 12", &format!("move 2\ngo {huge} {limit}"));
        assert!(!reports.is_empty(), "{limit}");
    }
}

#[test]
fn searchmoves_narrows_the_choice() {
    for flags in ["", "--iq 3", "--randomness 100"] {
        let (reports, _) = search(&format!("--multipv 6 {flags}"), "go searchmoves 1 D depth 3");
        assert!(reports.iter().all(|info| [1, 4].contains(&info.pv[0].meaning().number())), "{reports:?}");
    }
}

/// The output of a game that the engine plays against itself, without what depends on the clock.
fn self_play(folder: &Folder, flags: &str, go: &str) -> Vec<String> {
    let output = folder.run(flags, format!("{go} play\n").repeat(60)).output();
    let is_last_report = |pair: &&[String]| pair[1].starts_with("bestmove") && pair[0].starts_with("info depth");
    let score_and_move = |pair: &[String]| format!("{} {}", pair[0].split(" time ").next().unwrap(), pair[1]);
    output.windows(2).filter(is_last_report).map(score_and_move).collect()
}

#[test]
fn a_script_with_no_time_limit_gives_the_same_game_on_every_run() {
    let folder = Folder::new();
    for (flags, go) in [("--stones 5", "go nodes 3000"), ("--variant oware", "go depth 4"), ("--iq 4 --seed 7", "go")] {
        let first = self_play(&folder, flags, go);
        assert!(first.len() > 10);
        assert_eq!(first, self_play(&folder, flags, go));
    }
}

#[test]
fn seeds_give_different_games() {
    let folder = Folder::new();
    let games: HashSet<_> = (1..=6).map(|seed| self_play(&folder, &format!("--iq 2 --seed {seed}"), "go")).collect();
    assert!(games.len() >= 4, "{games:?}");
}

#[test]
fn full_randomness_plays_every_move_but_never_spoils_a_proof() {
    let replies = |go: &str| run("--pits 3 --stones 3 --iq 1 --randomness 100", go.repeat(60)).replies();
    let (notices, moves): (Vec<_>, Vec<_>) =
        replies("go\n").into_iter().partition(|line| line.starts_with("info string randomness chose bestmove"));
    assert_eq!((notices.len(), moves.into_iter().collect::<HashSet<_>>().len()), (60, 3));
    assert_eq!(replies("go solve\n").into_iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn bench_counts_the_pinned_nodes() {
    let output = run("bench", "").output();
    let pinned = fs::read_to_string(project_file("tests/data/bench-nodes.txt")).unwrap();
    let counted = output.last().and_then(|line| line.strip_prefix("nodes ")?.split(' ').next());
    assert_eq!(counted, Some(pinned.trim()), "if the search was meant to change, update tests/data/bench-nodes.txt");
}
