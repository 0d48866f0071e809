//! What a hint, a review or a retry has to teach.

use sower_coach::{Explanation, Sight, Verdict, annotate, explain_hint, is_mistake};
use sower_record::Record;
use sower_rules::Side;
use sower_text::tr;

use super::{Mode, Page, Tools};
use crate::Games;
use crate::game::GameState;
use crate::outbox::Outbox;

/// How far ahead each side is expected to look, judged by its opponent's level in this game or in the record.
pub(crate) fn sights(state: &GameState) -> [Sight; 2] {
    Side::BOTH.map(|side| match side.opponent() {
        opponent if state.players().is_human(opponent) => Sight::in_record(state.record(), side),
        opponent => Sight::against(Some(state.players().seat(opponent).level)),
    })
}

/// In a game against the computer, only the player's own side is coached.
pub(crate) fn coached_sides(state: &GameState) -> Vec<Side> {
    Side::BOTH.into_iter().filter(|&side| !state.players().is_one_player() || state.players().is_human(side)).collect()
}

impl Tools {
    /// The verdict on the move that the open review stands at.
    pub(crate) fn verdict(&self, state: &GameState) -> Option<&Verdict> {
        self.open_review()?.verdicts().get(state.cursor().ply())
    }

    /// What there is to say of the hint, the reviewed move or the retried one. Its lines start at the cursor.
    pub(crate) fn explanation(&self, state: &GameState) -> Option<Explanation> {
        match self.mode {
            Mode::Playing { .. } => Some(explain_hint(state.position(), &self.hint()?.best_moves())),
            Mode::Reviewing { .. } => Some(self.verdict(state)?.explanation(self.open_review()?.findings())),
            Mode::Retrying { .. } => {
                let (verdict, findings) = self.analyst.verdict_on_attempt()?;
                let explanation = verdict.explanation(findings);
                Some(if is_mistake(&verdict.reviewed) { explanation.without_answer() } else { explanation })
            }
            Mode::SettingUp { .. } | Mode::Practising(_) => None,
        }
    }

    /// Writes the review's marks, reasons and better lines into the record, and shows them in the move list.
    pub(crate) fn save_review(&mut self, games: &mut Games, out: &mut Outbox) {
        let Some(review) = self.open_review() else { return };
        let change = |record: &mut Record, cursor| {
            annotate(record, review.findings(), review.sights());
            cursor
        };
        if games.edit(change, out) {
            self.show_page(Page::Moves, games);
            out.toast(tr!("Review added to the moves"), true);
        }
    }

    /// The plies of the mistakes that are worth the player's time. A fine point counts only if the summary names it.
    fn mistakes(&self, state: &GameState) -> impl DoubleEndedIterator<Item = usize> {
        let sides = coached_sides(state);
        let plies = self.open_review().map(|review| {
            let own = review.verdicts().iter().filter(move |made| sides.contains(&made.reviewed.side));
            own.filter(|made| made.is_plain_mistake() || review.summary(made.reviewed.side).moments.contains(made))
        });
        plies.into_iter().flatten().map(|made| made.reviewed.ply)
    }

    /// After the last mistake, it goes round to the first.
    pub(crate) fn next_mistake(&self, state: &GameState) -> Option<usize> {
        self.mistakes(state).find(|&ply| ply > state.cursor().ply()).or_else(|| self.mistakes(state).next())
    }

    pub(crate) fn previous_mistake(&self, state: &GameState) -> Option<usize> {
        self.mistakes(state).rfind(|&ply| ply < state.cursor().ply())
    }
}
