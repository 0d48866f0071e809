//! A solve in units. Each unit asks whether one position reaches one target, and a work file keeps the answers. A
//! checkpoint solves the units in this process, and `split` and `merge` leave them to others. `docs/long-solves.md` has
//! the method.

pub(super) mod checkpoint;
mod file;
mod plan;
mod rounds;
mod tree;

use std::collections::HashSet;
use std::path::Path;

use file::{Contents, Fact};
use plan::{Plan, Unit};
pub(crate) use rounds::{Merge, SplitCommand};
use sower_board::Ruleset;
use sower_rules::{Bounds, Fen, Game, Goal, MAX_MOVES, Margin, Move, Pit};
use sower_search::{Control, Limits, Report, SearchParams, Searcher};
use sower_solver::Solver;
use tree::{FactError, ProofNode};

use super::answer::crc32;
use super::journal::Journal;
use super::question::{Defaults, Question};
use crate::Failure;
use crate::commands::common::{note, numbers};

const MAX_UNITS: u32 = 10_000;
/// Each position that is split gets a search of this part of the nodes that a unit is expected to take.
const ESTIMATE_PART: f64 = 0.02;
const LEAST_ESTIMATE_NODES: f64 = 1e3;
/// Beyond this effort the searches grow no more, so that a plan takes some seconds at most.
const MOST_EFFORT: f64 = 5e8;
/// Estimates are sized for at least this many units, because about as many positions are split even with fewer.
const LEAST_UNITS: u32 = 8;
const ESTIMATE_MEBIBYTES: usize = 4;
/// New estimates change the plan, which may then want more. After this many changes it stands as it is.
const MOST_REVISIONS: usize = 32;

/// The solve that a work file is about.
#[derive(Clone, PartialEq)]
struct Job {
    question: Question,
    multipv: usize,
    /// About how many units each claim is cut into.
    units: u32,
}

struct Work {
    file: Journal,
    job: Job,
    game_name: String,
    root: ProofNode,
    facts: HashSet<Fact>,
    /// The total nodes of all the facts.
    nodes: u64,
    estimator: Searcher,
}

impl Work {
    /// With a `job`, the file is made if need be, and must otherwise be about the same game.
    fn open(path: &Path, job: Option<Job>) -> Result<Self, Failure> {
        if job.as_ref().is_some_and(|job| Ruleset::of(job.question.game.position()).is_none()) {
            let limit = "only Kalah, Avalanche and Mangala can be solved in units, with up to 255 stones in play";
            return Err(format!("{limit}, or 127 if the leftovers go to nobody").into());
        }
        let (mut file, Contents { facts, mut damaged, orphans }) = file::open(path, job.is_some())?;
        let name = file.name.clone();
        let stored: Vec<_> = facts.iter().rev().filter_map(|(_, fact)| Job::read(fact)).collect();
        let job = match (job, stored.first()) {
            (Some(job), Some(last)) if stored.iter().all(|earlier| earlier.question.game != job.question.game) => {
                return Err(format!("{name} is the work file of another solve: {}", last.question).into());
            }
            // The facts can't be used without knowing which game they are about.
            (_, None) if facts.len() + orphans > 0 => {
                return Err(format!("{name} has lost the line that names its solve").into());
            }
            (job, last) => {
                job.or(last.cloned()).ok_or_else(|| format!("{name} names no solve; 'split' makes a work file"))?
            }
        };
        let game_name = job.game_name();
        if stored.first() != Some(&job) {
            file.append(&job.fact().entry(&game_name)?)?;
        }
        let (facts, foreign): (Vec<_>, Vec<_>) = facts.into_iter().partition(|(game, _)| *game == game_name);
        if foreign.len() + orphans > 0 {
            let (lines, question) = (foreign.len() + orphans, &job.question);
            note(&format!("{name}: passed over {lines} line(s) of other solves than this one, which is {question}"));
        }
        let position = *job.question.game.position();
        let (mut root, estimator) = (ProofNode::new(position, position.side()), Searcher::new(ESTIMATE_MEBIBYTES)?);
        root.expand();
        let mut work = Self { file, job, game_name, root, facts: HashSet::new(), nodes: 0, estimator };
        for (_, fact) in facts {
            damaged += usize::from(work.learn(&fact)?.is_none());
        }
        if damaged > 0 {
            note(&format!("{name}: passed over {damaged} damaged line(s), whose work will be done again"));
        }
        Ok(work)
    }

    /// Learns `fact` and, if it is new, writes it to the file. Gives whether it was new, or `None` if it fits no
    /// position of this game.
    fn add(&mut self, fact: &Fact) -> Result<Option<bool>, Failure> {
        let is_new = self.learn(fact)?;
        if is_new == Some(true) {
            self.file.append(&fact.entry(&self.game_name)?)?;
        }
        Ok(is_new)
    }

    fn learn(&mut self, fact: &Fact) -> Result<Option<bool>, Failure> {
        let (Fact::Estimates { path, nodes, .. } | Fact::Proven { path, nodes, .. }) = fact else {
            return Ok(Some(false));
        };
        if self.facts.contains(fact) {
            return Ok(Some(false));
        }
        let Some(game) = self.game_at(path) else { return Ok(None) };
        let moves = &game.moves()[self.job.question.game.moves().len()..];
        let outcome = match *fact {
            Fact::Estimates { ref centistones, .. } => self.root.estimate_moves(moves, centistones),
            Fact::Proven { bounds: [lower, upper], too_big, .. } => {
                self.root.prove(moves, Bounds { lower: Margin(lower.into()), upper: Margin(upper.into()) }, too_big)
            }
            Fact::Job { .. } => Ok(()),
        };
        match outcome {
            Ok(()) => {
                self.nodes = self.nodes.saturating_add(*nodes);
                Ok(Some(self.facts.insert(fact.clone())))
            }
            Err(FactError::NoSuchPosition) => Ok(None),
            Err(FactError::Contradiction) => {
                let (fen, name) = (Fen::from(game.position()), &self.file.name);
                Err(format!("the answer for {fen} contradicts what {name} holds, so a worker is faulty").into())
            }
        }
    }

    fn game_at(&self, path: &[usize]) -> Option<Game> {
        let mut game = self.job.question.game.clone();
        for &number in path {
            game.play(if number == 0 { Move::Swap } else { Pit::from_number(number)?.into() }).ok()?;
        }
        Some(game)
    }

    /// Gives the open units, of which there are none once the job is done. While it `must_hurry`, it splits no more.
    fn next_round(&mut self, must_hurry: impl Fn() -> bool) -> Result<Vec<Unit>, Failure> {
        let Job { question: Question { goal, .. }, multipv, units } = self.job;
        let mut plan = Plan::new(&self.root, goal, multipv, units);
        for _ in 0..MOST_REVISIONS {
            if plan.to_estimate.is_empty() || must_hurry() {
                break;
            }
            plan.to_estimate.iter().take_while(|_| !must_hurry()).try_for_each(|path| self.estimate_moves(path))?;
            plan = Plan::new(&self.root, goal, multipv, units);
        }
        self.file.sync()?;
        Ok(plan.units)
    }

    fn estimate_moves(&mut self, path: &[Move]) -> Result<(), Failure> {
        let game = self.game_after(path);
        let unit_nodes = Solver::effort(&self.root.position).unwrap_or_default().min(MOST_EFFORT)
            / f64::from(self.job.units.max(LEAST_UNITS));
        let nodes = (unit_nodes * ESTIMATE_PART).max(LEAST_ESTIMATE_NODES) as u64;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let params = SearchParams { multipv: MAX_MOVES, limits, ..SearchParams::new(&game) };
        let mut report = self.estimator.search(&params, &Control::default(), &mut |_| {});
        report.lines.sort_by_key(|line| line.moves[0]);
        let centistones = report.lines.iter().map(|line| line.score.centistones).collect();
        self.add(&Fact::Estimates { path: numbers(path), centistones, nodes: report.nodes }).map(drop)
    }

    /// `path` comes from the tree, so its moves are legal.
    fn game_after(&self, path: &[Move]) -> Game {
        self.game_at(&numbers(path)).unwrap_or_else(|| unreachable!("the tree holds an illegal move"))
    }

    /// The question's id is this game's name followed by the unit's path.
    fn question(&self, unit: &Unit) -> Question {
        let id = [self.game_name.clone()].into_iter().chain(unit.path.iter().map(|next| next.number().to_string()));
        let id = Some(id.collect::<Vec<_>>().join("-"));
        Question { game: self.game_after(&unit.path), goal: Goal::Target(unit.target), id }
    }

    /// All that is known, as if one search had found it.
    fn report(&self) -> Report {
        let lines = self.root.lines(self.job.multipv);
        Report { nodes: self.nodes, lines, proven: Some(self.root.bounds), ..Report::default() }
    }
}

impl Job {
    /// A checksum of the position and its rules, which tells this job's answers from those of any other.
    fn game_name(&self) -> String {
        crc32(&Question { game: self.question.game.clone(), goal: Goal::Value, id: None }.to_string())
    }

    fn fact(&self) -> Fact {
        Fact::Job { question: self.question.to_string(), multipv: self.multipv, units: self.units }
    }

    fn read(fact: &Fact) -> Option<Self> {
        let Fact::Job { ref question, multipv, units } = *fact else { return None };
        let question = Defaults::default().question(question).ok()??;
        Ruleset::of(question.game.position())?;
        Some(Self { question, multipv: multipv.max(1), units: units.clamp(1, MAX_UNITS) })
    }
}
