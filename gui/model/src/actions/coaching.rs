//! What is being explained, and showing it on the board.

use sower_coach::{Explanation, Sight, Verdict, annotate, explain_hint, is_mistake};
use sower_rules::{Move, Side};
use sower_text::tr;

use crate::model::commands::Command;
use crate::model::tools::demonstration::{Beat, Demonstration};
use crate::model::view::sounds;
use crate::model::{Effect, Event, Mode, Model, Page};

impl Model {
    /// How far ahead each side is expected to look, by its opponent in this game or in its record.
    pub(crate) fn sights(&self) -> [Sight; 2] {
        let (players, record) = (&self.state().players, self.state().history.record());
        Side::BOTH.map(|side| match side.opponent() {
            opponent if players.is_human(opponent) => Sight::in_record(record, side),
            opponent => Sight::against(Some(players.seat(opponent).level)),
        })
    }

    /// The verdict on the move that the open review stands at.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.open_review()?.verdicts().get(self.state().history.cursor())
    }

    /// What there is to say of the hint, the reviewed move or the retried one. Its lines start at the cursor.
    pub(crate) fn explanation(&self) -> Option<Explanation> {
        match self.mode {
            Mode::Playing { .. } => {
                let line: Vec<_> = self.hint()?.best_line().into_iter().flat_map(|turn| turn.moves).collect();
                Some(explain_hint(self.position(), &line))
            }
            Mode::Reviewing { .. } => Some(self.verdict()?.explanation(self.open_review()?.findings())),
            Mode::Retrying { .. } => {
                let (verdict, findings) = self.analyst.verdict_on_attempt()?;
                let explanation = verdict.explanation(findings);
                Some(if is_mistake(&verdict.reviewed) { explanation.without_answer() } else { explanation })
            }
            _ => None,
        }
    }

    /// Writes the review's marks, reasons and better lines into the record, and shows them in the move list.
    pub(crate) fn save_review(&mut self) {
        let Some(review) = self.open_review() else { return };
        let (findings, sights) = (review.findings().clone(), review.sights());
        let is_made = self.edit_record(|record, cursor| {
            annotate(record, &findings, sights);
            cursor
        });
        if is_made {
            self.show_page(Page::Moves);
            self.out.toast(tr!("Review added to the moves"), true);
        }
    }

    pub(crate) fn can_show_me(&self) -> bool {
        self.explanation().is_some_and(|explanation| explanation.lines().next().is_some())
    }

    pub(crate) fn show_me(&mut self) {
        let shown = self.explanation().and_then(|why| Demonstration::new(self.state().history.shown(), &why));
        self.demonstrate(shown);
        // The button that was pressed is about to go.
        self.out.push(Effect::FocusBoard);
    }

    fn demonstrate(&mut self, shown: Option<Demonstration>) {
        self.demonstration = shown.map(|shown| (self.out.wait(shown.duration(self.speed())), shown));
    }

    /// Moves a demonstration on, or ends it at the player's first input. It says whether that used `event` up: a pit
    /// that was chosen on the shown board must not be played on the real one.
    pub(crate) fn steer_demonstration(&mut self, event: &Event) -> bool {
        let Some((ticket, shown)) = self.demonstration.take() else { return false };
        match event {
            Event::Elapsed(elapsed) if *elapsed == ticket => {
                if let Beat::Marking(Move::Sow(pit)) = shown.beat
                    && let Ok(sowing) = shown.game.sowing(pit)
                {
                    self.sound(sounds::of_move(&sowing, self.speed()));
                }
                self.demonstrate(shown.advance(self.speed().is_some()));
                true
            }
            Event::Elapsed(_) | Event::Engine(..) | Event::Motion(_) | Event::Resized | Event::Progress(..) => {
                self.demonstration = Some((ticket, shown));
                false
            }
            Event::Command(Command::Escape | Command::EndShowMe | Command::PieSwap)
            | Event::PitKey(_)
            | Event::Choose(_) => {
                self.out.push(Effect::FocusBoard);
                true
            }
            _ => false,
        }
    }
}
