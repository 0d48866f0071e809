use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use fastrand::Rng;
use sower_board::PackedBoard;
use sower_rules::{
    BoardSize, Capture, Ending, Game, HouseRules, Leftovers, MAX_STONES_PER_PIT, Pit, PitSet, Position, Rules, Setup,
    Side,
};
use sower_search::Limits;
use sower_search::learning::{Family, Features, Inputs, Network, NetworkId, NetworkPlayer, Tuning};
use sower_solver::{Problem, Solver};
use sower_tablebase::Tablebase;

use super::recipe::Recipe;
use crate::games::{random_move, random_opening};
use crate::{Failure, oware};

/// Each solver gets this much for its hash, and as much again for its tables.
const SOLVER_BYTES: usize = 16 << 20;
/// A game this long is shuffling its last stones about.
const MOST_SOWINGS: usize = 1500;
const ENDING_STONES: RangeInclusive<usize> = 4..=20;

/// Within its tablebase, a game of Oware is broken off after about this many sowings. It may go on for hundreds, and the
/// network is needed most before them.
const SOWINGS_IN_TABLEBASE: u32 = 40;
/// A game of Oware or Togyzkumalak is made even again when one side expects to win by this much.
const LOPSIDED: f32 = 12.0;

/// A position, and what the network should say of it.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) features: Features,
    /// The net stones that the mover has still to win.
    pub(super) to_come: f32,
    pub(super) legal: PitSet,
    pub(super) best: Pit,
}

/// What a search said of one position of a game.
struct Assessment {
    best: Pit,
    /// South's final margin.
    margin: f32,
    is_exact: bool,
}

pub(super) struct SelfPlay {
    id: NetworkId,
    inputs: Inputs,
    /// There is a solver for each set of rules, so that each keeps its tablebase.
    solvers: HashMap<Rules, Solver>,
    oware_tablebase: Option<Tablebase>,
    dice: Rng,
    /// Where the next game starts, if the last one was broken off.
    levelled: Option<Position>,
}

impl SelfPlay {
    pub(super) fn new(id: NetworkId, dice: Rng) -> Result<Self, Failure> {
        let oware_tablebase = (id.family == Family::Oware).then(|| oware::biggest_tablebase(id.width)).transpose()?;
        Ok(Self { id, inputs: Inputs::new(id), solvers: HashMap::new(), oware_tablebase, dice, levelled: None })
    }

    /// Plays whole games at `nodes` a move, until they hold at least `positions`.
    pub(super) fn play(&mut self, network: &Network, nodes: u64, positions: usize) -> Result<Vec<Sample>, Failure> {
        let mut player = NetworkPlayer::new(network, &Tuning::SELF_PLAY, false)?;
        let mut samples = Vec::new();
        while samples.len() < positions {
            let mut game = self.levelled.take().map_or_else(|| self.opening(), |start| Ok(Game::new(start)))?;
            let mut assessments = Vec::new();
            while let Some(assessment) =
                self.judge(&mut player, &game, nodes).filter(|_| assessments.len() < MOST_SOWINGS)
            {
                let strays = self.dice.u32(..Recipe::of(self.id.family).random_move_odds) == 0;
                let random = random_move(game.position(), &mut self.dice).filter(|_| strays);
                game.play(random.unwrap_or(assessment.best.into()))?;
                self.levelled = level(game.position(), &assessment);
                let is_known = self.oware_tablebase.is_some() && assessment.is_exact;
                assessments.push(assessment);
                if self.levelled.is_some() || is_known && self.dice.u32(..SOWINGS_IN_TABLEBASE) == 0 {
                    break;
                }
            }
            self.label(&game, &assessments, &mut samples);
        }
        Ok(samples)
    }

    /// Most openings use the board that people play at this width, but every number of stones comes up.
    fn opening(&mut self) -> Result<Game, Failure> {
        let (NetworkId { family, width }, dice) = (self.id, &mut self.dice);
        if Recipe::of(family).practises_endings && dice.bool() {
            return Ok(Game::new(random_ending(random_rules(family, dice), width, dice)?));
        }
        let usual = match family {
            Family::Kalah | Family::HouseKalah | Family::Avalanche => width,
            Family::Oware | Family::Togyzkumalak | Family::Mangala => 4,
        };
        let stones = match dice.u32(..20) {
            0 => dice.usize(1..=MAX_STONES_PER_PIT),
            // Hoarding is hardest to learn on a wide board with few stones.
            1..=7 if family == Family::HouseKalah && dice.bool() => dice.usize(2..=6),
            1..=7 => dice.usize(2..=(usual + 2).max(6)),
            _ => usual,
        };
        let start = Position::start(random_rules(family, dice), BoardSize::new(width, stones)?, Side::South);
        Ok(random_opening(start, dice.usize(..=width.min(8)), dice))
    }

    fn judge(&mut self, player: &mut NetworkPlayer, game: &Game, nodes: u64) -> Option<Assessment> {
        let position = game.position();
        if position.is_over() {
            return None;
        }
        self.solve(position).or_else(|| self.look_up(position)).or_else(|| {
            let report = player.search(game, Limits { nodes: Some(nodes), ..Limits::default() });
            let margin = report.lines.first()?.score.centistones as f32 / 100.0;
            Some(Assessment { best: report.best_move()?.pit()?, margin: for_south(position) * margin, is_exact: false })
        })
    }

    /// Solves an ending that costs about what a search does.
    fn solve(&mut self, position: &Position) -> Option<Assessment> {
        let most_stones = match self.id.family {
            Family::Kalah | Family::HouseKalah | Family::Avalanche => 5 + 42 / self.id.width.max(3),
            Family::Mangala => 16,
            Family::Oware | Family::Togyzkumalak => return None,
        };
        if usize::from(position.stones_in_play()) > most_stones {
            return None;
        }
        // With no limit and a set order for ties, the answer does not depend on how the solver finds it.
        let moves: Vec<_> = position.legal_moves().iter().rev().collect();
        let problem = Problem { keeps_order: true, ..Problem::new(position, &moves) };
        let solver = self.solvers.entry(position.rules());
        let solution =
            solver.or_insert_with(|| Solver::new(SOLVER_BYTES, SOLVER_BYTES as u64)).solve(&problem, &mut |_| true)?;
        let best = solution.root_moves.first()?;
        let margin = for_south(position) * best.bounds.exact()?.0 as f32;
        Some(Assessment { best: best.line.first()?.pit()?, margin, is_exact: true })
    }

    /// The margin halfway between what the two sides of Oware are sure of, and the move that keeps the best such margin.
    fn look_up(&self, position: &Position) -> Option<Assessment> {
        let tablebase =
            self.oware_tablebase.as_ref().filter(|known| known.layers().len() > position.stones_in_play().into())?;
        let margin = |position: &Position| {
            let sure = tablebase.sure(PackedBoard::of(position))?;
            Some(position.lead(position.side()).0 + sure.expected_gain())
        };
        let (own, sure) = (margin(position)?, tablebase.sure(PackedBoard::of(position))?);
        let (best, _) =
            position.children().max_by_key(|(played, after)| (Reverse(margin(after)), *played == sure.pit.into()))?;
        Some(Assessment { best: best.pit()?, margin: for_south(position) * own as f32, is_exact: true })
    }

    /// Works back from the end, blending each search's margin with those that followed it.
    fn label(&self, game: &Game, assessments: &[Assessment], samples: &mut Vec<Sample>) {
        let mut later = game.position().is_over().then(|| game.position().lead(Side::South).0 as f32);
        let played = game.positions().iter().zip(game.moves()).skip(game.moves().len() - assessments.len());
        for ((position, &pit), assessment) in played.zip(assessments).rev() {
            // After a random move, the rest of the game says nothing of this position.
            let hindsight = later.filter(|_| pit == assessment.best.into() && !assessment.is_exact);
            let margin = hindsight.map_or(assessment.margin, |later| {
                assessment.margin + Recipe::of(self.id.family).hindsight * (later - assessment.margin)
            });
            later = Some(margin);
            samples.push(Sample {
                features: self.inputs.of(position),
                to_come: for_south(position) * margin - position.lead(position.side()).0 as f32,
                legal: position.legal_moves().pits,
                best: assessment.best,
            });
        }
    }
}

/// The same rows with stores that make the game even again, if it has become lopsided. A store would soon end it, and
/// the network would seldom see an ending. No network sees the stores, so it loses nothing.
fn level(position: &Position, assessment: &Assessment) -> Option<Position> {
    if !position.rules().majority_wins || position.is_over() || assessment.margin.abs() < LOPSIDED {
        return None;
    }
    let lead = position.lead(Side::South).0 - assessment.margin as i32;
    let stores = [lead.max(0) as u16, (-lead).max(0) as u16];
    Setup { stores, ..*position.setup() }.position(position.rules()).ok().filter(|even| !even.is_over())
}

/// A few stones, strewn over both rows.
fn random_ending(rules: Rules, width: usize, dice: &mut Rng) -> Result<Position, Failure> {
    let mut rows = [vec![0; width], vec![0; width]];
    for _ in 0..dice.usize(ENDING_STONES) {
        rows[dice.usize(..2)][dice.usize(..width)] += 1;
    }
    Ok(Setup::new([&rows[0], &rows[1]], [0; 2], Side::South)?.position(rules)?)
}

/// Picks rules that belong to `family`. The usual choices come up more often than the others.
fn random_rules(family: Family, dice: &mut Rng) -> Rules {
    let house = match family {
        Family::Kalah | Family::Oware => {
            let capture =
                if dice.bool() { Capture::Standard } else { Capture::ALL[dice.usize(..Capture::None as usize)] };
            HouseRules { capture, ..HouseRules::default() }
        }
        Family::Togyzkumalak | Family::Mangala => HouseRules::default(),
        Family::HouseKalah if dice.u32(..4) == 0 => HouseRules { capture: Capture::None, ..HouseRules::default() },
        Family::Avalanche if dice.u32(..3) > 0 => HouseRules::default(),
        Family::Avalanche | Family::HouseKalah => HouseRules {
            capture: if dice.u32(..4) == 0 {
                Capture::Standard
            } else {
                Capture::ALL[dice.usize(..Capture::ALL.len())]
            },
            leftovers: Leftovers::ALL[dice.usize(..Leftovers::ALL.len())],
            ending: Ending::ALL[dice.usize(..Ending::ALL.len())],
            pie: false,
        },
    };
    let rules = Rules::new(family.rules().variant, house);
    if Family::of(rules) == family { rules } else { random_rules(family, dice) }
}

/// Turns the mover's margin into South's, or back.
fn for_south(position: &Position) -> f32 {
    if position.side() == Side::South { 1.0 } else { -1.0 }
}
