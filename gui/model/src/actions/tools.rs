//! Opening and closing the side panel, the position editor, the review and a retry.

use sower_record::Record;
use sower_rules::{Game, Move};

use crate::model::tools::analysis::Analysis;
use crate::model::tools::editor::{Edit, Editor};
use crate::model::{Effect, Mode, Model, Page};

impl Model {
    pub(crate) fn show_page(&mut self, page: Page) {
        if page == Page::Review {
            // A variation that is being played is cut off at the cursor, and stepping would change the line under review.
            self.games.current.history.go_to(self.state().history.cursor());
            self.analyst.forget_review_unless_of(self.games.current.history.game());
            let history = &self.games.current.history;
            self.analyst.start_review(history.game(), history.record().first_turn(), self.sights());
            if self.mode.review_origin().is_none() {
                self.mode = Mode::Reviewing { origin: self.state().history.cursor() };
            }
        } else if self.mode.review_origin().is_some() {
            self.mode = Mode::default();
        }
        // The panel closes with the review.
        self.page = Some(page).filter(|&page| page != Page::Review);
    }

    pub(crate) fn close_panel(&mut self) {
        // Back to where the game was, so that one in progress carries on.
        if let Some(origin) = self.mode.review_origin() {
            self.go_to(origin);
            self.mode = Mode::default();
        }
        self.page = None;
        self.out.push(Effect::FocusBoard);
    }

    /// Goes back one mode, and says whether there was one to leave.
    pub(crate) fn leave_mode(&mut self) -> bool {
        match &mut self.mode {
            Mode::Playing { .. } => return false,
            Mode::Practising(_) => self.leave_practice(),
            Mode::SettingUp { before, .. } => self.mode = std::mem::take(before),
            Mode::Reviewing { .. } => self.close_panel(),
            Mode::Retrying { .. } => self.go_to(self.state().history.cursor()),
        }
        true
    }

    pub(crate) fn toggle_analysis(&mut self) {
        self.analyst.is_live ^= true;
        if self.analyst.is_live && self.mode.review_origin().is_some() {
            self.show_page(Page::Moves);
        }
    }

    pub(crate) fn set_up(&mut self, editor: Editor) {
        let before = match std::mem::take(&mut self.mode) {
            Mode::SettingUp { before, .. } => before,
            mode => Box::new(mode),
        };
        self.mode = Mode::SettingUp { editor, before };
        self.out.push(Effect::FocusBoard);
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        if let Mode::SettingUp { editor, .. } = &mut self.mode {
            editor.edit(edit);
            if matches!(edit, Edit::Clear | Edit::Usual) {
                self.out.push(Effect::FocusBoard);
            }
        }
    }

    /// Both sides' moves are entered by hand, while the best turn stays shown.
    pub(crate) fn finish_set_up(&mut self) {
        if let Some(Ok(position)) = self.editor().map(Editor::position) {
            let is_phone = self.is_phone_board();
            self.load(Record::new(Game::new(position)));
            (self.games.current.is_phone, self.analyst.is_live) = (is_phone, !is_phone);
            self.page.take_if(|_| is_phone);
        }
    }

    /// Enters up to `count` moves of the best turn, which have been played on the phone.
    pub(crate) fn follow_guide(&mut self, count: usize) {
        if let Some(turn) = self.analyst.analysis().and_then(Analysis::best_turn).filter(|_| self.is_guiding()) {
            turn.moves.into_iter().take(count).for_each(|next| self.choose(turn.side, next));
        }
    }

    /// Whether a review is open at a position that the game went on from. A move chosen there is only tried.
    pub(crate) fn can_retry(&self) -> bool {
        self.mode.review_origin().is_some() && !self.state().history.is_at_end()
    }

    pub(crate) fn retry(&mut self, attempt: Option<Move>) {
        if let Some(origin) = self.mode.review_origin() {
            self.mode = Mode::Retrying { origin, attempt };
        }
        if attempt.is_none() {
            self.out.push(Effect::FocusBoard);
        }
    }

    /// Those worth the player's time: a fine point counts only if the summary names it.
    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        let sides = self.coached_sides();
        let plies = self.open_review().map(|review| {
            let own = review.verdicts().iter().filter(move |made| sides.contains(&made.reviewed.side));
            own.filter(|made| made.is_plain_mistake() || review.summary(made.reviewed.side).moments.contains(made))
        });
        plies.into_iter().flatten().map(|made| made.reviewed.ply)
    }

    /// After the last comes the first again.
    pub(crate) fn next_mistake(&self) -> Option<usize> {
        self.mistakes().find(|&ply| ply > self.state().history.cursor()).or_else(|| self.mistakes().next())
    }

    pub(crate) fn previous_mistake(&self) -> Option<usize> {
        self.mistakes().rfind(|&ply| ply < self.state().history.cursor())
    }
}
