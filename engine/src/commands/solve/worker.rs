//! Puts questions to a searcher.

use std::io::Write;
use std::time::Duration;

use sower_rules::{Bounds, Goal, Position};
use sower_search::{Control, Limits, Report, SearchParams, Searcher};
use sower_solver::{CertificateError, Solver};

use super::answer::{SolveReport, is_exact};
use super::question::Question;

/// A best line is not worth a search of more nodes than this.
const MOST_LINE_EFFORT: f64 = 1e7;

pub(super) struct Worker<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) control: &'a Control,
    pub(super) threads: usize,
    pub(super) uses_book: bool,
}

impl Worker<'_> {
    /// Writes the certificate, and gives its length in bytes.
    pub(super) fn certify(
        &mut self,
        position: &Position,
        bounds: Bounds,
        lemma_bytes: usize,
        out: &mut dyn Write,
    ) -> Result<u64, CertificateError> {
        self.searcher.solver().certify(position, bounds, lemma_bytes, out, &mut |_| !self.control.is_stopped())
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.control.is_stopped()
    }

    pub(super) fn solve(
        &mut self,
        question: Question,
        multipv: usize,
        move_time: Option<Duration>,
        observer: &mut dyn FnMut(&Report),
    ) -> SolveReport {
        let params = SearchParams {
            multipv,
            solve: true,
            goal: question.goal,
            own_book: self.uses_book,
            threads: self.threads,
            limits: Limits { move_time, ..Limits::default() },
            ..SearchParams::new(&question.game)
        };
        let report = self.searcher.search(&params, self.control, observer);
        SolveReport { question, report }
    }

    /// The book knows a value, but little of the play that earns it. So solve again from where the line ends.
    pub(super) fn finish_best_line(&mut self, answer: &mut SolveReport) {
        let mut sequel = answer.question.clone();
        let is_wanted = sequel.goal == Goal::Value && sequel.game.position().rules().is_solvable();
        let Some(best) = answer.report.lines.first_mut().filter(|best| is_wanted && is_exact(best.score)) else {
            return;
        };
        let mut played = 0;
        while played < best.moves.len() && best.moves[played..].iter().all(|&next| sequel.game.play(next).is_ok()) {
            if Solver::effort(sequel.game.position()) > Some(MOST_LINE_EFFORT) {
                break;
            }
            played = best.moves.len();
            let report = self.solve(sequel.clone(), 1, None, &mut |_| {}).report;
            answer.report.nodes += report.nodes;
            answer.report.elapsed += report.elapsed;
            best.moves
                .extend(report.lines.first().filter(|line| is_exact(line.score)).iter().flat_map(|line| &line.moves));
        }
    }
}
