//! What the analyst has found out about one position, and what to ask it next.

use std::collections::HashMap;
use std::time::Duration;

use sower_protocol::{Limits, RankedLine, Request, Score, Setting};
use sower_rules::{Bounds, Game, MAX_PITS, Move, Position, Side};

use crate::board::scene::{Chain, MoveValue};
use crate::words::score::ShownScore;

/// The time for each search of a position. The first is short, so that a whole best turn is soon known. They come to
/// an end, so that a window left open goes idle.
const LOOKS: [Duration; 3] = [Duration::from_millis(700), Duration::from_secs(4), Duration::from_secs(30)];
/// Each look beyond those, which the player has to ask for.
const DEEPER_LOOK: Duration = Duration::from_secs(300);
const CONTINUATION: Duration = Duration::from_millis(300);
/// Analysis follows an estimated best line that stops short until it has this many turns, and a proven one to its end.
const LEAST_TURNS: usize = 4;
/// Only the longest games of Oware have more turns than this.
const MOST_TURNS: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// For a hint, which must come at once.
    BestTurn,
    /// The best turn for a phone game, which is worth a longer wait for a proof.
    Guide,
    EveryMove,
}

#[derive(Clone, Debug)]
enum NextSearch {
    Look(Duration),
    /// Asks how the best line goes on from this game, since an engine's line may stop even in a chain of free turns.
    Continuation(Game),
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub game: Game,
    pub scope: Scope,
    /// Best first.
    lines: Vec<RankedLine>,
    continuations: HashMap<Position, Vec<Move>>,
    looks_taken: usize,
    next_search: Option<NextSearch>,
}

impl Analysis {
    pub fn new(game: Game, scope: Scope) -> Self {
        Self {
            game,
            scope,
            lines: Vec::new(),
            continuations: HashMap::new(),
            looks_taken: 0,
            next_search: Some(NextSearch::Look(LOOKS[usize::from(scope == Scope::Guide)])),
        }
    }

    /// The search that is wanted next. It stays the same until it is answered.
    pub fn request(&self) -> Option<Request> {
        let ask = |game: &Game, time| Request::full_strength(game.clone(), Limits::movetime(time));
        Some(match (self.next_search.as_ref()?, self.scope) {
            (NextSearch::Look(time), Scope::EveryMove) => ask(&self.game, *time).with(Setting::MultiPv(MAX_PITS)),
            (NextSearch::Look(time), Scope::BestTurn | Scope::Guide) => ask(&self.game, *time),
            // The rest of a proven line must be proven too. The engine answers as soon as it is.
            (NextSearch::Continuation(game), Scope::Guide | Scope::EveryMove) if self.is_proven() => {
                ask(game, LOOKS[1])
            }
            (NextSearch::Continuation(game), _) => ask(game, CONTINUATION),
        })
    }

    pub fn is_busy(&self) -> bool {
        self.next_search.is_some()
    }

    /// Whether it has stopped short of a proof.
    pub fn is_paused(&self) -> bool {
        !self.is_busy() && !self.is_proven()
    }

    pub fn look_deeper(&mut self) {
        self.next_search = Some(NextSearch::Look(DEEPER_LOOK));
    }

    /// Live analysis shows a search's early lines. A hint waits for the answer, so that it never changes once shown.
    pub fn hear(&mut self, lines: Vec<RankedLine>) {
        if self.scope == Scope::EveryMove && matches!(self.next_search, Some(NextSearch::Look(_))) {
            self.adopt(lines);
        }
    }

    /// Keeps the better lines: each search starts again from depth 1, so its early ones are worse than the last search's.
    fn adopt(&mut self, mut lines: Vec<RankedLine>) {
        let merit = |lines: &[RankedLine]| {
            let proven = lines.iter().filter(|line| line.score.is_exact()).count();
            (lines.len(), proven, lines.iter().filter(|line| !line.score.is_exact()).map(|line| line.depth).min())
        };
        if merit(&lines) >= merit(&self.lines) {
            // A search often reports only the first move of the line that it gave before. A proof must find its own.
            let is_estimate = lines.iter().any(|line| !line.score.is_exact());
            if let (Some(new), Some(old), true) = (lines.first_mut(), self.lines.first(), is_estimate)
                && old.pv.starts_with(&new.pv)
            {
                new.pv.clone_from(&old.pv);
            }
            self.lines = lines;
        }
    }

    pub fn answer(&mut self, best: Move, lines: Vec<RankedLine>) {
        match self.next_search.take() {
            Some(NextSearch::Look(_)) => {
                self.looks_taken += 1;
                self.adopt(lines);
            }
            Some(NextSearch::Continuation(game)) => {
                let line = lines.into_iter().next().map_or_else(|| vec![best], |line| line.pv);
                self.continuations.insert(*game.position(), line);
            }
            None => return,
        }
        self.next_search = self.search_to_follow();
    }

    fn search_to_follow(&self) -> Option<NextSearch> {
        let is_hint = self.scope != Scope::EveryMove;
        let whole = if self.is_proven() { MOST_TURNS } else { LEAST_TURNS };
        let (turns, cut_short) = self.follow_best(if is_hint { 1 } else { whole });
        match cut_short {
            Some(game) if !turns.is_empty() && !self.continuations.contains_key(game.position()) => {
                Some(NextSearch::Continuation(game))
            }
            _ if is_hint || self.is_proven() => None,
            _ => LOOKS.get(self.looks_taken).copied().map(NextSearch::Look),
        }
    }

    /// The hint for the rest of the turn, if `played` is the one that it began with and earns a free turn.
    pub fn after(&self, played: Move) -> Option<Self> {
        let turn = self.best_turn()?.moves;
        let (&first, rest) = turn.split_first()?;
        let mut game = self.game.clone();
        game.play(played).ok().filter(|()| first == played && !rest.is_empty() && !self.is_busy())?;
        let line = RankedLine { pv: rest.to_vec(), ..self.lines.first()?.clone() };
        let scope = if self.scope == Scope::Guide { Scope::Guide } else { Scope::BestTurn };
        Some(Self { lines: vec![line], next_search: None, ..Self::new(game, scope) })
    }

    /// The best line, up to `most` turns. If it is not known that far, also the game where it stops.
    fn follow_best(&self, most: usize) -> (Vec<Chain>, Option<Game>) {
        let (mut turns, mut game) = (Vec::<Chain>::new(), self.game.clone());
        let mut line = self.lines.first().map_or(&[][..], |line| &line.pv);
        while !game.position().is_over() {
            let side = game.position().side();
            let is_new_turn = turns.last().is_none_or(|turn| turn.side != side);
            if is_new_turn && turns.len() == most {
                break;
            }
            if line.is_empty() {
                line = self.continuations.get(game.position()).map_or(&[], Vec::as_slice);
            }
            let Some((&played, rest)) = line.split_first().filter(|&(&played, _)| game.play(played).is_ok()) else {
                return (turns, Some(game));
            };
            match turns.last_mut() {
                Some(turn) if !is_new_turn => turn.moves.push(played),
                _ => turns.push(Chain { side, moves: vec![played] }),
            }
            line = rest;
        }
        (turns, None)
    }

    pub fn best_turn(&self) -> Option<Chain> {
        self.follow_best(1).0.pop()
    }

    pub fn best_line(&self) -> Vec<Chain> {
        self.follow_best(MOST_TURNS).0
    }

    pub(crate) fn best_moves(&self) -> Vec<Move> {
        self.best_line().into_iter().flat_map(|turn| turn.moves).collect()
    }

    pub fn depth(&self) -> Option<u32> {
        self.lines.first()?.depth
    }

    pub fn is_proven(&self) -> bool {
        !self.lines.is_empty() && self.lines.iter().all(|line| line.score.is_exact())
    }

    /// For the side to move. It is proven only if no move that is still an estimate could turn out better.
    pub fn score(&self) -> Option<ShownScore> {
        let best = ShownScore(self.lines.first()?.score);
        Some(if self.is_proven() { best } else { best.as_estimate() })
    }

    /// What is proven for South, short of the value itself.
    pub fn bounds(&self) -> Option<Bounds> {
        let position = self.game.position();
        let exact =
            |line: &RankedLine| if let Score::Exact(value) = line.score { Some(Bounds::exactly(value)) } else { None };
        let widest = Bounds::widest(position, position.side());
        // The first line that is not exact bounds all the later ones from above.
        let ranks = self.lines.iter().position(|line| !line.score.is_exact())? + 1;
        let known = self.lines[..ranks].iter().map(|line| exact(line).or(line.proven).unwrap_or(widest));
        Some(known.reduce(Bounds::max)?.seen_by(Side::South, position.side()))
    }

    /// Best first.
    pub fn values(&self) -> impl Iterator<Item = MoveValue> {
        let best = self.lines.first().map(|line| line.score.centistones());
        self.lines.iter().filter_map(move |line| {
            let is_best = Some(line.score.centistones()) == best;
            Some(MoveValue { played: *line.pv.first()?, score: ShownScore(line.score), is_best })
        })
    }
}
