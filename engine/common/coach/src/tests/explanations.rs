use std::collections::BTreeSet;
use std::thread;

use fastrand::Rng;
use sower_protocol::{Notation, Score};
use sower_record::{Effort, Review};
use sower_rules::{
    BoardSize, Capture, Ending, Fen, Game, HouseRules, Leftovers, Margin, Position, Rules, Side, Variant,
};
use sower_search::{Certainty, Control, Limits, SearchParams, Searcher};

use super::checker::verify;
use super::{line, position};
use crate::{Explanation, Sight, Verdict, explain_hint, explain_mistake, explain_try, is_mistake, line_from, threats};

const UNEXPLAINED: &str = "No simple tactic explains it: the difference shows only later in the game.";

#[test]
fn a_mistake_is_told_by_what_the_better_move_does_and_what_the_played_one_allows() {
    let start = position("1-0-0-3-2-0-5-5-5-5-6-0-8-8-S");
    let explanation = explain_mistake(&start, &line(&[5, 1, 1]), &line(&[4, 5, 1]));
    assert!(explanation.to_string().starts_with("Pit 5 earns a free turn, and then pit 1 captures 7 stones."));

    let start = position("1-0-0-0-6-1-1-0-0-0-0-2-18-19-S");
    let explanation = explain_mistake(&start, &line(&[5, 6]), &line(&[1, 1]));
    assert_eq!(
        explanation.to_string(),
        "Playing pit 5 stops North from capturing 7 stones with pit 1. After pit 1, North can capture 7 stones with pit 1."
    );
    assert_eq!((explanation.better_line(), explanation.played_line()), (&line(&[5])[..], &line(&[1, 1])[..]));
    assert_eq!(explanation.clone().without_answer(), explain_try(&start, line(&[1])[0]));
    assert_eq!(explanation.without_answer().to_string(), "After pit 1, North can capture 7 stones with pit 1.");
}

#[test]
fn a_big_capture_in_the_line_is_not_passed_over() {
    let start = position("3-3-1-0-1-9-0-2-1-1-9-0-5-13-S");
    let explanation = explain_mistake(&start, &line(&[1, 5, 5, 6, 2, 6, 5]), &line(&[6, 6, 4, 3, 1]));
    let capture = "In that line North captures 11 stones with pit 5, which wins the game.";
    assert!(explanation.to_string().ends_with(capture), "{explanation}");
}

#[test]
fn what_both_moves_allow_is_no_reason() {
    let explanation = explain_mistake(&Position::default(), &line(&[1, 3, 6]), &line(&[2, 3, 6]));
    assert_eq!((explanation.to_string().as_str(), explanation.is_concrete()), (UNEXPLAINED, false));
}

#[test]
fn a_line_that_is_empty_or_illegal_gets_no_claim() {
    let start = Position::default();
    assert_eq!(explain_hint(&start, &[]), Explanation::default());
    assert_eq!(explain_mistake(&start, &line(&[3, 6]), &line(&[9])), Explanation::default());
    assert_eq!(explain_hint(&start, &line(&[3, 3, 1])).better_line(), line(&[3]));
}

#[test]
fn the_threats_are_the_waiting_sides_moves() {
    let threats = threats(&Game::new(position("1-0-0-0-6-1-1-0-0-0-0-2-18-19-S")));
    let seen: Vec<_> = threats.iter().map(|next| (next.mover(), next.pit.number(), next.captured())).collect();
    assert_eq!(seen, [(Side::North, 1, 7), (Side::North, 6, 0)]);
}

#[test]
fn the_checker_refuses_a_false_claim() {
    let (game, played) = (Game::new(position("1-0-0-0-6-1-1-0-0-0-0-2-18-19-S")), line(&[1, 1]));
    let sentence = "After pit 1, North can capture 7 stones with pit 1.";
    assert!(verify(&game, &played, sentence).is_some());
    for (right, wrong) in
        [("7", "6"), ("North", "South"), ("After pit 1", "After pit 5"), ("1.", "6."), ("stones", "stone")]
    {
        assert_eq!(verify(&game, &played, &sentence.replace(right, wrong)), None, "{wrong}");
    }
}

/// A game between two levels that sometimes play at random, reviewed by searches that are the same on every machine.
fn reviewed_game(start: Position, searcher: &mut Searcher, dice: &mut Rng) -> Review {
    let mut search = |params: SearchParams, seed| {
        searcher.set_seed(seed);
        searcher.search(&params, &Control::default(), &mut |_| {})
    };
    let (mut game, iqs) = (Game::new(start), [dice.u32(1..=6), dice.u32(1..=6)]);
    while !game.position().is_over() && game.moves().len() < 120 {
        let params =
            SearchParams { iq: iqs[game.position().side().index()], randomness: 15, ..SearchParams::new(&game) };
        game.play(search(params, dice.u64(1..)).chosen_move().unwrap()).unwrap();
    }
    let mut review = Review::new(game, Effort::PerPosition(std::time::Duration::ZERO));
    while let Some(task) = review.task() {
        let limits = Limits { nodes: Some(8000), ..Limits::default() };
        let best = search(SearchParams { limits, ..SearchParams::new(&task.game) }, 0).lines.remove(0);
        let (value, is_exact) = (best.score.centistones, best.score.certainty == Certainty::Exact);
        review.supply(if is_exact { Score::Exact(Margin(value / 100)) } else { Score::Estimate(value) }, &best.moves);
    }
    review
}

/// Checks every sentence against the line that is shown with it, and notes its kind.
fn check(game: &Game, explanation: &Explanation, kinds: &mut BTreeSet<&'static str>) {
    let mut texts = Vec::new();
    for (line, text) in explanation.lines().filter(|(_, text)| !text.is_empty()) {
        for sentence in text.split_inclusive('.').map(str::trim).filter(|&sentence| sentence != UNEXPLAINED) {
            let (fen, rules) = (Fen::from(game.position()), game.position().rules());
            kinds.insert(verify(game, line, sentence).unwrap_or_else(|| panic!("{sentence} {fen} {line:?} {rules:?}")));
        }
        texts.push(text);
    }
    assert_eq!(texts.join(" "), explanation.to_string());
}

fn check_varied_games() {
    let usual = HouseRules::default();
    let boards = [
        (Variant::Kalah, usual, 6, 4, 60),
        (Variant::Kalah, HouseRules { capture: Capture::Empty, ..usual }, 6, 3, 12),
        (Variant::Kalah, HouseRules { capture: Capture::Opposite, pie: true, ..usual }, 7, 5, 8),
        (Variant::Kalah, HouseRules { leftovers: Leftovers::Finisher, ..usual }, 6, 4, 8),
        (Variant::Kalah, HouseRules { leftovers: Leftovers::Nobody, ending: Ending::Mover, ..usual }, 4, 4, 8),
        (Variant::Kalah, usual, 12, 4, 3),
        (Variant::Avalanche, usual, 6, 4, 60),
        (Variant::Oware, usual, 6, 4, 24),
        (Variant::Togyzkumalak, usual, 9, 9, 16),
        (Variant::Mangala, usual, 6, 4, 24),
    ];
    let (mut searcher, mut dice) = (Searcher::new(16).unwrap(), Rng::with_seed(1));
    let (mut kinds, mut all_mistakes, mut misses) = (BTreeSet::new(), 0, Vec::new());
    for (variant, house, pits, stones, games) in boards {
        let start = Position::start(Rules::new(variant, house), BoardSize::new(pits, stones).unwrap(), Side::South);
        let [mut mistakes, mut costly, mut concrete] = [0; 3];
        for _ in 0..games {
            let review = reviewed_game(start, &mut searcher, &mut dice);
            for reviewed in review.moves() {
                let (game, verdict) = (review.game().up_to(reviewed.ply), Verdict::of(&review, reviewed, Sight::Whole));
                let explanation = verdict.explanation(&review);
                check(&game, &explanation, &mut kinds);
                check(&game, &explain_hint(game.position(), &line_from(&review, reviewed.ply)), &mut kinds);
                check(&game, &explain_try(game.position(), reviewed.played), &mut kinds);
                if is_mistake(&reviewed) {
                    assert_eq!(explanation.better_line().first(), reviewed.better.as_ref());
                    assert!(explanation.played_line().first().is_none_or(|&first| first == reviewed.played));
                    assert!(verdict.text(&review, Notation::Auto).ends_with(&explanation.to_string()));
                    let is_costly = reviewed.cost.unwrap().stones() >= 4.0;
                    mistakes += 1;
                    costly += usize::from(is_costly);
                    concrete += usize::from(is_costly && explanation.is_concrete());
                }
            }
        }
        println!(
            "{} ×{stones}: {mistakes} mistakes, {concrete} of {costly} costly ones explained",
            start.rules().id(pits)
        );
        all_mistakes += mistakes;
        let least_sample = if games > 12 { 100 } else { 30 };
        if costly < least_sample || 100 * concrete < 80 * costly {
            misses.push(start.rules().id(pits));
        }
    }
    assert_eq!(kinds.len(), 34, "every kind of sentence is said: {kinds:#?}");
    assert!(misses.is_empty(), "under 80% of the costly mistakes get a reason in {misses:?}");
    assert!(all_mistakes >= 2000);
}

#[test]
fn every_claim_about_2000_mistakes_is_true_and_most_costly_ones_get_a_reason() {
    thread::Builder::new().stack_size(sower_search::STACK_BYTES).spawn(check_varied_games).unwrap().join().unwrap();
}
