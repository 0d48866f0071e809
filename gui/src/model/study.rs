//! What the analyst has found out about one position, and what to ask it next.

use std::collections::HashMap;
use std::time::Duration;

use sower_client::{Line, Request};
use sower_protocol::{Limits, Setting};
use sower_record::Cost;
use sower_rules::{Game, MAX_PITS, Pit, Position};

use super::scene::{Chain, PitValue};
use super::worth::Worth;

/// A first look is short, so that the best turn can be completed before the long ones. The last has an end, so that
/// a window left open goes idle.
const LOOKS: [Duration; 3] = [Duration::from_millis(700), Duration::from_secs(4), Duration::from_secs(30)];
const CONTINUATION: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    BestTurn,
    EveryMove,
}

#[derive(Clone, Debug)]
enum Question {
    Look(usize),
    /// An engine's line may stop in the middle of a chain of free turns. This is the game as far as it went.
    Continuation(Game),
}

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub game: Game,
    pub scope: Scope,
    /// Best first.
    lines: Vec<Line>,
    continuations: HashMap<Position, Vec<Pit>>,
    looks_taken: usize,
    question: Option<Question>,
}

impl Study {
    pub(crate) fn new(game: Game, scope: Scope) -> Self {
        Self {
            game,
            scope,
            lines: Vec::new(),
            continuations: HashMap::new(),
            looks_taken: 0,
            question: Some(Question::Look(0)),
        }
    }

    /// It stays the same until it is answered.
    pub(crate) fn request(&self) -> Option<Request> {
        let ask = |game: &Game, time| Request::full_strength(game.clone(), Limits::movetime(time));
        Some(match (self.question.as_ref()?, self.scope) {
            (Question::Look(look), Scope::EveryMove) => ask(&self.game, LOOKS[*look]).with(Setting::MultiPv(MAX_PITS)),
            (Question::Look(look), Scope::BestTurn) => ask(&self.game, LOOKS[*look]),
            (Question::Continuation(game), _) => ask(game, CONTINUATION),
        })
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.question.is_some()
    }

    /// A hint that changed under the player's eyes would be no hint, so only analysis shows work in progress.
    pub(crate) fn hear(&mut self, lines: Vec<Line>) {
        if self.scope == Scope::EveryMove && matches!(self.question, Some(Question::Look(_))) {
            self.adopt(lines);
        }
    }

    /// Each look starts again from depth 1, and its early lines are worse than the last look's.
    fn adopt(&mut self, lines: Vec<Line>) {
        let merit = |lines: &[Line]| {
            let proven = lines.iter().filter(|line| line.score.is_exact()).count();
            (lines.len(), proven, lines.iter().filter(|line| !line.score.is_exact()).map(|line| line.depth).min())
        };
        if merit(&lines) >= merit(&self.lines) {
            self.lines = lines;
        }
    }

    pub(crate) fn answer(&mut self, best: Pit, lines: Vec<Line>) {
        match self.question.take() {
            Some(Question::Look(_)) => {
                self.looks_taken += 1;
                self.adopt(lines);
            }
            Some(Question::Continuation(game)) => {
                let line = lines.into_iter().next().map_or_else(|| vec![best], |line| line.pv);
                self.continuations.insert(*game.position(), line);
            }
            None => return,
        }
        let (turn, game) = self.follow_best();
        let is_cut_short = !turn.is_empty() && self.is_same_turn(&game);
        let may_improve = self.scope == Scope::EveryMove && self.looks_taken < LOOKS.len() && !self.is_proven();
        self.question = match (is_cut_short, may_improve) {
            (true, _) => Some(Question::Continuation(game)),
            (false, true) => Some(Question::Look(self.looks_taken)),
            (false, false) => None,
        };
    }

    /// The hint for the rest of the turn, if `pit` is the one that it began with and earns a free turn.
    pub(crate) fn after(&self, pit: Pit) -> Option<Self> {
        let (turn, _) = self.follow_best();
        let (&first, rest) = turn.split_first()?;
        let mut game = self.game.clone();
        game.play(pit).ok().filter(|()| first == pit && !rest.is_empty() && !self.is_busy())?;
        let line = Line { pv: rest.to_vec(), ..self.lines.first()?.clone() };
        Some(Self { lines: vec![line], question: None, ..Self::new(game, Scope::BestTurn) })
    }

    fn is_same_turn(&self, game: &Game) -> bool {
        game.position().side() == self.game.position().side() && !game.position().is_over()
    }

    /// The best turn as far as it is known, and the game after it.
    fn follow_best(&self) -> (Vec<Pit>, Game) {
        let (mut turn, mut game) = (Vec::new(), self.game.clone());
        let mut line = self.best_line();
        while self.is_same_turn(&game) {
            if line.is_empty() {
                line = self.continuations.get(game.position()).map_or(&[], Vec::as_slice);
            }
            let Some((&pit, rest)) = line.split_first().filter(|&(&pit, _)| game.play(pit).is_ok()) else { break };
            turn.push(pit);
            line = rest;
        }
        (turn, game)
    }

    pub(crate) fn best_turn(&self) -> Option<Chain> {
        let (pits, _) = self.follow_best();
        (!pits.is_empty()).then(|| Chain { side: self.game.position().side(), pits })
    }

    pub(crate) fn best_line(&self) -> &[Pit] {
        self.lines.first().map_or(&[], |line| &line.pv)
    }

    pub(crate) fn depth(&self) -> Option<u32> {
        self.lines.first()?.depth
    }

    pub(crate) fn is_proven(&self) -> bool {
        !self.lines.is_empty() && self.lines.iter().all(|line| line.score.is_exact())
    }

    /// For the side to move. It is proven only if no move that is still an estimate could turn out better.
    pub(crate) fn worth(&self) -> Option<Worth> {
        let best = Worth(self.lines.first()?.score);
        Some(if self.is_proven() { best } else { best.as_estimate() })
    }

    /// What playing `pit` gives away, once the first look is over.
    pub(crate) fn cost_of(&self, pit: Pit) -> Option<Cost> {
        let line = self.lines.iter().find(|line| line.pv.first() == Some(&pit)).filter(|_| self.looks_taken > 0)?;
        let loss = (self.lines.first()?.score.centistones() - line.score.centistones()).max(0) as u32;
        Some(if self.is_proven() { Cost::Proven(loss / 100) } else { Cost::Estimated((loss + 5) / 10 * 10) })
    }

    /// Best first.
    pub(crate) fn values(&self) -> impl Iterator<Item = PitValue> {
        let best = self.lines.first().map(|line| line.score.centistones());
        self.lines.iter().filter_map(move |line| {
            let is_best = Some(line.score.centistones()) == best;
            Some(PitValue { pit: *line.pv.first()?, worth: Worth(line.score), is_best })
        })
    }
}
