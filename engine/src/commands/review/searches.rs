//! Makes the searches that a review asks for.

use sower_record::{Assignment, Effort, Record, Review, ReviewStage};
use sower_search::{Limits, SearchParams};

use crate::Failure;
use crate::commands::computer::BestPlay;
use crate::commands::progress::ProgressMeter;
use crate::commands::team::Desk;

/// `done` of a game's `moves` are as `doing` says.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) done: u64,
    pub(super) moves: u64,
    pub(super) doing: &'static str,
}

/// Reviews a game as one of a team.
pub(super) fn review<T>(
    record: &Record,
    effort: Effort,
    desk: &mut Desk<T>,
    tell: impl FnMut(Progress),
) -> Result<Review, Failure> {
    let mut review = Review::new(record.game().clone(), effort).numbered_from(record.first_turn());
    feed(&mut review, tell, |Assignment { game, limits }| {
        // An estimate gets as much work from one thread as its time would give it from two.
        let has_one_core = desk.control.spare_threads() == 0;
        let factor = if effort == Effort::Unattended && !limits.solve && has_one_core { 2 } else { 1 };
        let time = Limits { move_time: limits.movetime.map(|time| factor * time), ..Limits::default() };
        let params = SearchParams { solve: limits.solve, limits: time, ..SearchParams::new(&game) };
        BestPlay::of(desk.searcher.search(&params, desk.control, &mut |_| {})).map(Some)
    })?;
    Ok(review)
}

/// Carries `review` on, with its progress on standard error, until it is done or `search` gives `None`.
pub(in crate::commands) fn carry_out(
    review: &mut Review,
    search: impl FnMut(Assignment) -> Result<Option<BestPlay>, Failure>,
) -> Result<(), Failure> {
    let bar = ProgressMeter::new(review.game().moves().len() as u64);
    feed(review, |progress| bar.show(progress.done, progress.doing), search)
}

fn feed(
    review: &mut Review,
    mut tell: impl FnMut(Progress),
    mut search: impl FnMut(Assignment) -> Result<Option<BestPlay>, Failure>,
) -> Result<(), Failure> {
    while let Some(assignment) = review.task() {
        let progress = review.progress();
        let (done, doing) = match progress.stage {
            ReviewStage::Estimating => (progress.valued, "moves have a cost"),
            _ => (progress.proven, "costs are proven"),
        };
        tell(Progress { done: done as u64, moves: progress.moves as u64, doing });
        let Some(best) = search(assignment)? else { break };
        best.proven.into_iter().for_each(|proven| review.narrow(proven));
        review.supply(best.score, &best.line);
    }
    Ok(())
}
