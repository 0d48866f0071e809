//! Short lessons, each a few positions with a task. The rules work out the answers, and the solver checks them.

mod avalanche;
mod mangala;
mod oware;
mod rules;
mod tips;
mod togyzkumalak;

use sower_rules::{Bounds, Fen, Hole, Move, Outcome, Position, Sowing, Step, Variant};
use sower_text::{Phrase, phrase};

use crate::puzzles::Prover;

pub struct Chapter {
    pub title: Phrase,
    pub lessons: &'static [Lesson],
    /// Its answers are advice, so each must begin with a move that is proven best.
    pub is_strategy: bool,
}

pub const CHAPTERS: [Chapter; 6] = [
    Chapter { title: phrase!("The Rules"), lessons: rules::LESSONS, is_strategy: false },
    Chapter { title: phrase!("Playing Well"), lessons: tips::LESSONS, is_strategy: true },
    Chapter { title: phrase!("Oware"), lessons: oware::LESSONS, is_strategy: false },
    Chapter { title: phrase!("Avalanche"), lessons: avalanche::LESSONS, is_strategy: false },
    Chapter { title: phrase!("Togyzkumalak"), lessons: togyzkumalak::LESSONS, is_strategy: false },
    Chapter { title: phrase!("Mangala"), lessons: mangala::LESSONS, is_strategy: false },
];

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The player's saved progress refers to this id, so it must never change.
    pub id: &'static str,
    pub title: Phrase,
    pub variant: Variant,
    /// What it teaches, which stays in view through all of its tasks.
    pub idea: Phrase,
    /// The board has an arrow for the direction of sowing.
    pub shows_direction: bool,
    pub tasks: &'static [Task],
}

/// South is always to move.
#[derive(Debug, PartialEq, Eq)]
pub struct Task {
    position: &'static str,
    goal: Aim,
    pub question: Phrase,
    /// What the player reads after a wrong try.
    pub nudge: Phrase,
    pub praise: Phrase,
}

/// What a turn must do. Pits are given by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    AnyMove,
    ReachStore,
    EndInOwnPit(usize),
    /// This many sowings in a row end in the store.
    FreeTurns(usize),
    /// The turn captures at least this many stones.
    Capture(u16),
    Relay,
    Tuzdyk,
    /// The opponent is left with no move that makes a tuzdyk.
    StopTuzdyk,
    Win,
    /// The turn begins with this pit, which is the only move that wins.
    Play(usize),
}

impl Aim {
    /// `last` is the latest of the turn's `sowings`, so all before it earned free turns.
    fn is_met(self, sowings: usize, last: &Sowing) -> bool {
        let store = Hole::Store(last.mover());
        match self {
            Self::AnyMove => true,
            Self::ReachStore => last.steps.contains(&Step::Drop(store)),
            Self::EndInOwnPit(number) => {
                matches!(last.landing(), Hole::Pit(side, pit) if side == last.mover() && pit.number() == number)
            }
            Self::FreeTurns(count) => sowings == count && last.landing() == store,
            Self::Capture(stones) => last.captured() >= stones,
            Self::Relay => last.steps.iter().filter(|step| matches!(step, Step::Lift { .. })).count() > 1,
            Self::Tuzdyk => last.new_tuzdyk().is_some(),
            Self::StopTuzdyk => last.after.children().all(|(_, reply)| reply.tuzdyk(last.after.side()).is_none()),
            Self::Win => last.after.outcome() == Some(Outcome::Win(last.mover())),
            Self::Play(number) => sowings == 1 && last.pit.number() == number,
        }
    }

    /// Each way to meet it in the rest of the turn that began with `line` and has reached `position`.
    fn ways(self, position: &Position, line: &[Move]) -> Vec<Vec<Move>> {
        let sowings = position.legal_moves().pits.iter().rev().filter_map(|pit| position.sowing(pit).ok());
        let ways = sowings.flat_map(|sowing| {
            let line = [line, &[sowing.pit.into()]].concat();
            match sowing.is_free_turn() {
                _ if self.is_met(line.len(), &sowing) => vec![line],
                true => self.ways(&sowing.after, &line),
                false => Vec::new(),
            }
        });
        ways.collect()
    }
}

/// Every lesson, in the order that they are taught.
pub fn all() -> impl Iterator<Item = &'static Lesson> + Clone {
    CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
}

impl Lesson {
    pub fn start(&self, task: &Task) -> Position {
        task.position.parse::<Fen>().ok().and_then(|fen| fen.position(self.variant.rules()).ok()).unwrap_or_default()
    }

    /// Every series of moves that does what `task` asks, the shortest first.
    pub fn solutions(&self, task: &Task) -> Vec<Vec<Move>> {
        let mut ways = task.goal.ways(&self.start(task), &[]);
        ways.sort_by_key(Vec::len);
        ways
    }

    fn prove(&self, task: &Task, is_strategy: bool, prover: &mut Prover) -> Result<(), &'static str> {
        let (start, solutions) = (self.start(task), self.solutions(task));
        let is_answer = |first: Move| solutions.iter().any(|solution| solution[0] == first);
        let require = |holds: bool, flaw| if holds { Ok(()) } else { Err(flaw) };
        require(Fen::from(&start).to_string() == task.position, "it is no position")?;
        require(!solutions.is_empty(), "it has no answer")?;
        require(task.goal == Aim::AnyMove || !start.legal_moves().iter().all(is_answer), "no move is wrong")?;
        if is_strategy || matches!(task.goal, Aim::Play(_)) {
            let values = prover(&start).ok_or("it cannot be proven")?;
            let is_no_better = |own: Bounds, &(first, other): &(Move, Bounds)| {
                is_answer(first) && own == other || other.upper <= own.lower
            };
            let is_best = |own| values.iter().all(|other| is_no_better(own, other));
            require(values.iter().all(|&(first, own)| !is_answer(first) || is_best(own)), "an answer is not best")?;
            let only_answers_win =
                values.iter().all(|&(first, own)| if is_answer(first) { own.lower.0 > 0 } else { own.upper.0 <= 0 });
            require(only_answers_win || !matches!(task.goal, Aim::Play(_)), "the answer is not the only win")?;
        }
        Ok(())
    }
}

/// Checks every task, and counts them.
pub fn prove(prover: &mut Prover) -> Result<usize, String> {
    for chapter in &CHAPTERS {
        for lesson in chapter.lessons {
            for task in lesson.tasks {
                let proof = lesson.prove(task, chapter.is_strategy, prover);
                proof.map_err(|flaw| format!("the lesson {}, at {}: {flaw}", lesson.id, task.position))?;
            }
        }
    }
    Ok(all().map(|lesson| lesson.tasks.len()).sum())
}
