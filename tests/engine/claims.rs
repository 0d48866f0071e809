//! Every `exact` and `proven` holds against plain minimax, for what was really played.

use std::collections::HashMap;

use fastrand::Rng;
use sower_protocol::{Info, Reply, Score, Setting, WrittenMove};
use sower_rules::{BoardSize, Bounds, Fen, Game, Goal, Margin, Move, PieStage, Position, Rules, Side, Variant};

use crate::harness::{Folder, Process};

/// Remembers what the mover still gains, under one ruleset.
#[derive(Default)]
struct Minimax(HashMap<Key, Margin>);

/// The rows, all of the position where the stores can end the game, and the earlier positions that could come round again.
type Key = (Vec<u16>, Option<Position>, Vec<Position>);

impl Minimax {
    /// `side`'s final margin with perfect play after `moves`.
    fn after(&mut self, game: &Game, moves: &[Move], side: Side) -> Margin {
        self.value(&mut played(game, moves), side)
    }

    fn value(&mut self, game: &mut Game, side: Side) -> Margin {
        let position = *game.position();
        if position.is_over() {
            return position.lead(side);
        }
        let (mover, lead) = (position.side(), position.lead(position.side()));
        let is_kept = game.repeatable().len() <= 8 && position.pie_stage() == PieStage::Over;
        let rows = [position.row(mover), position.row(mover.opponent())].concat();
        let key =
            is_kept.then(|| (rows, position.rules().majority_wins.then_some(position), game.repeatable().to_vec()));
        let known = key.as_ref().and_then(|key| self.0.get(key)).map(|&gain| lead + gain);
        let value = known.unwrap_or_else(|| {
            let values = position.legal_moves().iter().map(|next| {
                game.play(next).unwrap();
                let value = self.value(game, mover);
                game.undo();
                value
            });
            values.max().unwrap()
        });
        self.0.extend(key.map(|key| (key, value - lead)));
        if side == mover { value } else { -value }
    }
}

fn played(game: &Game, moves: &[Move]) -> Game {
    let mut game = game.clone();
    for &next in moves {
        game.play(next).unwrap();
    }
    game
}

struct Answer {
    /// The last report of each rank.
    ranks: Vec<Info>,
    moves: Vec<Move>,
    is_random: bool,
}

fn go(engine: &Process, game: &Game, limits: &str) -> Answer {
    let moves = game.moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
    engine.send(&format!("position fen {} moves {moves}\ngo {limits}", Fen::from(game.start())));
    let (mut ranks, mut is_random) = (Vec::new(), false);
    loop {
        let line = engine.read().unwrap();
        if let Some(word) = line.strip_prefix("bestmove ") {
            let moves = WrittenMove::parse_word(word).unwrap().into_iter().map(WrittenMove::meaning).collect();
            return Answer { ranks, moves, is_random };
        }
        match Reply::parse(&line) {
            Ok(Some(Reply::Info(info))) => {
                ranks.truncate(info.multipv.unwrap_or(1) - 1);
                ranks.push(info);
            }
            Ok(Some(Reply::Message(text))) if text.starts_with("randomness") => is_random = true,
            _ => panic!("{line}"),
        }
    }
}

fn claim(info: &Info) -> Option<Bounds> {
    match info.score.unwrap() {
        Score::Exact(value) => Some(Bounds::exactly(value)),
        _ => info.proven.inspect(|bounds| assert!(bounds.lower < bounds.upper, "bounds that meet are exact: {info}")),
    }
}

/// Some random moves from the start, short of the end of the game.
fn wander(rules: Rules, (pits, stones): (usize, usize), most: usize, dice: &mut Rng) -> Game {
    let mut game = Game::new(Position::start(rules, BoardSize::new(pits, stones).unwrap(), Side::South));
    for _ in 0..dice.usize(..=most) {
        game.play(dice.choice(game.position().legal_moves().iter().collect::<Vec<_>>()).unwrap()).unwrap();
        if game.position().is_over() {
            game.undo();
            break;
        }
    }
    game
}

/// A few stones on the variant's own board. Both sides have a tuzdyk where they can, so that no position repeats.
fn ending(rules: Rules, dice: &mut Rng) -> Game {
    let (width, stones) = (rules.variant.spec().size.pits(), if rules.has_tuzdyks() { 5 } else { 10 });
    loop {
        let mut pits = vec![0; 2 * width];
        (0..stones).for_each(|_| pits[dice.usize(..2 * width)] += 1);
        let mut words: Vec<_> = pits.iter().map(u16::to_string).collect();
        for row in words.chunks_mut(width).filter(|_| rules.has_tuzdyks()) {
            row[dice.usize(..width)] = "x".into();
        }
        let fen = format!("{}-{}-{}-S", words.join("-"), dice.u8(8..12), dice.u8(8..12));
        let position = fen.parse::<Fen>().ok().and_then(|fen| fen.position(rules).ok());
        if let Some(position) = position.filter(|position| !position.is_over()) {
            return Game::new(position);
        }
    }
}

fn game_at(fen: &str) -> Game {
    Game::new(fen.parse::<Fen>().unwrap().position(Rules::default()).unwrap())
}

#[test]
fn every_claim_holds_under_any_mix_of_goals_limits_and_randomness() {
    const LIMITS: [&str; 11] = [
        "",
        "movetime 0",
        "movetime 1",
        "nodes 0",
        "nodes 30",
        "nodes 400",
        "nodes 2500",
        "depth 3",
        "p1time 41 p2time 41",
        "\nstop",
        "infinite\nstop",
    ];
    let (folder, mut dice) = (Folder::new(), Rng::with_seed(1));
    let engine = folder.start("--notation numbers --tablecache 0");
    let rulesets: Vec<_> = Rules::all().filter(|rules| rules.variant.spec().has_house_rules).collect();
    let [mut exact_turns, mut bounded_turns, mut random_moves] = [0; 3];
    let mut minimaxes: HashMap<_, Minimax> = HashMap::new();
    for round in 0..72 {
        let rules = match round {
            66.. => Variant::Togyzkumalak.rules(),
            60.. => Variant::Mangala.rules(),
            _ if round % 6 == 0 => Variant::Oware.rules(),
            _ => *dice.choice(&rulesets).unwrap(),
        };
        let board = if rules.can_repeat() { (2, 2) } else { dice.choice([(3, 2), (3, 3), (4, 2)]).unwrap() };
        engine.send("newgame");
        Setting::of_rules(rules).for_each(|setting| engine.send(&setting.to_string()));
        let minimax = minimaxes.entry(rules).or_default();
        for _ in 0..60 {
            let game = if rules.variant.spec().has_size_choice {
                wander(rules, board, 6, &mut dice)
            } else {
                ending(rules, &mut dice)
            };
            let side = game.position().side();
            let value = minimax.after(&game, &[], side);
            let target = value + Margin(dice.i32(-3..=3));
            let (words, goal) = dice
                .choice([
                    (String::new(), None),
                    ("solve".to_owned(), Some(Goal::Value)),
                    ("outcome".to_owned(), Some(Goal::Outcome)),
                    (format!("target {}", target.0), Some(Goal::Target(target))),
                ])
                .unwrap();
            let (turn, limit) = (if dice.u8(..4) > 0 { "turn" } else { "" }, dice.choice(LIMITS).unwrap());
            let options = [("randomness", [0, 0, 50]), ("multipv", [1, 1, 3]), ("iq", [0, 0, 9]), ("seed", [0, 1, 2])];
            let options = options.map(|(name, values)| format!("setoption {name} {}", dice.choice(values).unwrap()));
            engine.send(&options.join("\n"));
            let answer = go(&engine, &game, &format!("{turn} {words} {limit}"));
            let case =
                format!("{options:?} go {turn} {words} {limit}: {:?} {:?} in {game:?}", answer.moves, answer.ranks);

            for info in &answer.ranks {
                let worth = minimax.after(&game, &[info.pv[0].meaning()], side);
                assert!(claim(info).is_none_or(|bounds| bounds.lower <= worth && worth <= bounds.upper), "{case}");
            }
            let first = claim(&answer.ranks[0]);
            assert!(first.is_none_or(|bounds| value <= bounds.upper), "{case}");
            assert!(!limit.is_empty() || goal.is_none_or(|goal| goal.is_settled(first.unwrap())), "{case}");
            random_moves += u32::from(answer.is_random);
            if !answer.is_random {
                let pv: Vec<_> = answer.ranks[0].pv.iter().map(|written| written.meaning()).collect();
                assert!(pv.starts_with(&answer.moves), "{case}");
                assert!(first.is_none_or(|bounds| minimax.after(&game, &answer.moves, side) >= bounds.lower), "{case}");
                if let Some(bounds) = first.filter(|_| answer.moves.len() > 1) {
                    *(if bounds.exact().is_some() { &mut exact_turns } else { &mut bounded_turns }) += 1;
                }
            }
        }
    }
    let counts = [exact_turns, bounded_turns, random_moves];
    assert!(counts.iter().all(|&count| count >= 50), "too few of some kind were met: {counts:?}");
}

/// What `moves` are worth to the side that plays them, by the engine's own unhurried proof.
fn solved(engine: &Process, game: &Game, moves: &[Move]) -> Margin {
    let (side, after) = (game.position().side(), played(game, moves));
    if after.position().is_over() {
        return after.position().lead(side);
    }
    claim(&go(engine, &after, "solve").ranks[0]).unwrap().seen_by(side, after.position().side()).exact().unwrap()
}

#[test]
fn a_hurried_turn_claims_no_more_than_it_keeps_of_what_the_hash_holds() {
    let (folder, mut dice) = (Folder::new(), Rng::with_seed(2));
    let engine = folder.start("");
    let games = (0..60).map(|_| wander(Rules::default(), (6, 3), 12, &mut dice));
    for game in [game_at("2-3-1-0-2-0-1-2-1-2-2-1-0-0-S")].into_iter().chain(games) {
        go(&engine, &game, "solve");
        for limits in ["outcome turn movetime 0", "solve turn movetime 0", "solve turn\nstop"] {
            let answer = go(&engine, &game, limits);
            let least = claim(&answer.ranks[0]).unwrap().lower;
            assert!(solved(&engine, &game, &answer.moves) >= least, "{limits}: {:?} in {game:?}", answer.ranks);
        }
    }
}

#[test]
fn a_turn_whose_outcome_stays_open_is_still_searched() {
    let (folder, game) = (Folder::new(), game_at("6-2-2-3-0-3-3-3-1-2-5-1-0-0-S"));
    let engine = folder.start("--tablecache 0");
    let turn = go(&engine, &game, "outcome turn nodes 5000").moves;
    assert_eq!(solved(&engine, &game, &turn), Margin(7), "{turn:?}");
}

#[test]
fn a_solved_turn_is_the_same_from_a_warm_cache() {
    let (empty, filled, mut dice) = (Folder::new(), Folder::new(), Rng::with_seed(3));
    filled.run("tablebase build --pits 5 --up-to 16", "").output();
    let (cold, warm) = (empty.start("--tablecache 0"), filled.start(""));
    for _ in 0..150 {
        let game = wander(Rules::default(), (5, 3), 20, &mut dice);
        cold.send("newgame");
        assert_eq!(go(&cold, &game, "solve turn").moves, go(&warm, &game, "solve turn").moves, "{game:?}");
    }
}
