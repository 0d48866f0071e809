//! The tools that help the player, and which of them is in use: hints, analysis, review, retry, set-up and practice.

pub mod analysis;
mod analyst;
mod coaching;
pub(crate) mod demonstration;
pub mod editor;
mod mode;
pub mod review;

use sower_rules::Rules;
use sower_rules::{Move, Position, Side};

use self::analysis::{Analysis, Scope};
use self::analyst::Analyst;
pub(crate) use self::coaching::{coached_sides, sights};
use self::editor::{Edit, Editor};
pub(crate) use self::mode::Mode;
pub use self::mode::Page;
use self::review::RunningReview;
use crate::board::scene::Chain;
use crate::game::GameState;
use crate::games::Changes;
use crate::outbox::Outbox;
use crate::practice::Practice;
use crate::{Effect, Games};

#[derive(Debug, Default)]
pub struct Tools {
    mode: Mode,
    /// The page that the side panel shows while a game is played.
    page: Option<Page>,
    is_commenting: bool,
    /// Whether every position shown is analysed.
    is_analysing: bool,
    analyst: Analyst,
}

impl Tools {
    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    pub(crate) fn analyst(&self) -> &Analyst {
        &self.analyst
    }

    pub(crate) fn analyst_mut(&mut self) -> &mut Analyst {
        &mut self.analyst
    }

    /// Whether no tool stands between the player and the game. Only then may the record change shape.
    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing { .. })
    }

    pub(crate) fn is_retrying(&self) -> bool {
        matches!(self.mode, Mode::Retrying { .. })
    }

    /// The position of the lesson or puzzle, if there is one, and otherwise the game's.
    pub(crate) fn position<'a>(&'a self, state: &'a GameState) -> &'a Position {
        self.practice().map_or(state.position(), |practice| practice.game().position())
    }

    /// The page that the side panel shows, if any.
    pub fn panel(&self) -> Option<Page> {
        match self.mode {
            Mode::Playing { .. } => self.page,
            Mode::SettingUp { .. } | Mode::Practising(_) => None,
            Mode::Reviewing { .. } | Mode::Retrying { .. } => Some(Page::Review),
        }
    }

    /// The rules of whatever is on the board.
    pub fn rules(&self, state: &GameState) -> Rules {
        self.editor().map_or(self.position(state).rules(), |editor| editor.rules)
    }

    pub fn editor(&self) -> Option<&Editor> {
        if let Mode::SettingUp { editor, .. } = &self.mode { Some(editor) } else { None }
    }

    pub fn practice(&self) -> Option<&Practice> {
        if let Mode::Practising(practice) = &self.mode { Some(practice) } else { None }
    }

    pub(crate) fn practice_mut(&mut self) -> Option<&mut Practice> {
        if let Mode::Practising(practice) = &mut self.mode { Some(practice) } else { None }
    }

    pub fn open_review(&self) -> Option<&RunningReview> {
        self.mode.review_origin().and(self.analyst.review())
    }

    pub(crate) fn is_analysing(&self) -> bool {
        self.is_analysing
    }

    /// The live analysis, if it is on and there is a position to analyse.
    pub fn analysis(&self) -> Option<&Analysis> {
        self.analyst.analysis().filter(|_| self.is_analysing && self.is_playing())
    }

    /// The best turn, whether it was found for live analysis, a hint or the phone guide.
    pub(crate) fn best_turn(&self) -> Option<Chain> {
        self.analyst.analysis()?.best_turn()
    }

    pub(crate) fn is_exploring(&self) -> bool {
        self.panel() == Some(Page::Explore)
    }

    pub(crate) fn hint(&self) -> Option<&Analysis> {
        self.analyst.analysis().filter(|_| matches!(self.mode, Mode::Playing { wants_hint: true }))
    }

    /// Whether the move list has its editor for the comment and the mark.
    pub fn is_commenting(&self) -> bool {
        self.is_commenting && self.panel() == Some(Page::Moves)
    }

    /// Whether the board stands for one on a phone, where the player is South.
    pub fn is_phone_board(&self, state: &GameState) -> bool {
        self.editor().map_or(state.is_phone && self.practice().is_none(), |editor| editor.is_phone)
    }

    /// Whether the best turn for a phone game is listed beside the board, which it is unless the panel has another use.
    pub fn is_guiding(&self, state: &GameState) -> bool {
        self.is_phone_board(state) && self.editor().is_none() && self.panel().is_none()
    }

    /// Whether a review is open at a position that the game went on from. A move chosen there is only tried.
    pub(crate) fn can_retry(&self, state: &GameState) -> bool {
        self.mode.review_origin().is_some() && !state.cursor().is_at_end()
    }

    /// Whether a person may choose a move in the game, once the board is still.
    pub(crate) fn awaits_human(&self, state: &GameState) -> bool {
        let may_move = match self.mode {
            Mode::SettingUp { .. } | Mode::Practising(_) => false,
            _ if self.can_retry(state) => self.mode.attempt().is_none(),
            // Otherwise a click that comes just too late would hide the result.
            _ if state.early_end().is_some() => false,
            _ if state.unfinished_afar().is_some() => state.is_at_open_end() && state.is_you(state.position().side()),
            _ => state.live().is_human(state.position().side()),
        };
        may_move && !state.position().is_over()
    }

    /// A person's legal move is tried in the review, or else played. Says whether it was taken.
    pub(crate) fn choose(&mut self, chosen: Move, games: &mut Games, out: &mut Outbox) -> bool {
        if self.can_retry(games.current()) {
            self.retry(Some(chosen));
            return true;
        }
        games.end_run_of_keys(out);
        let has_more = self.analyst.follow_best_turn(chosen);
        self.mode = Mode::Playing { wants_hint: has_more && self.hint().is_some() };
        games.play(chosen, out)
    }

    pub(crate) fn retry(&mut self, attempt: Option<Move>) {
        if let Some(origin) = self.mode.review_origin() {
            self.mode = Mode::Retrying { origin, attempt };
        }
    }

    /// The game goes on from the position shown, with the move that was tried in a review, if any.
    pub(crate) fn play_on(&self, games: &mut Games, out: &mut Outbox) {
        games.end_run_of_keys(out);
        games.play_on(out);
        if let Some(attempt) = self.mode.attempt() {
            games.play(attempt, out);
        }
        out.push(Effect::FocusBoard);
    }

    pub(crate) fn ask_for_hint(&mut self) {
        self.mode = Mode::Playing { wants_hint: true };
    }

    pub(crate) fn follow(&mut self, changes: &Changes) {
        if changes.is_played {
            self.mode = Mode::default();
        } else if changes.left_position {
            self.mode.leave_position();
        }
    }

    pub(crate) fn show_page(&mut self, page: Page, games: &mut Games) {
        if page == Page::Review {
            // Otherwise stepping would change the line under review.
            games.stop_playing_on();
            let state = games.current();
            self.analyst.forget_review_unless_of(state.cursor().line());
            self.analyst.start_review(state.cursor().line(), state.record().first_turn(), sights(state));
            if self.mode.review_origin().is_none() {
                self.mode = Mode::Reviewing { origin: state.cursor().ply() };
            }
        } else if self.mode.review_origin().is_some() {
            self.mode = Mode::default();
        }
        // The panel closes with the review.
        self.page = Some(page).filter(|&page| page != Page::Review);
    }

    pub(crate) fn close_panel(&mut self, games: &mut Games, out: &mut Outbox) {
        // The cursor goes back to where the game was, so that one in progress carries on.
        if let Some(origin) = self.mode.review_origin() {
            games.go_to(origin);
            self.mode = Mode::default();
        }
        self.page = None;
        out.push(Effect::FocusBoard);
    }

    /// Goes back one mode, and says whether there was one to leave.
    pub(crate) fn leave_mode(&mut self, games: &mut Games, out: &mut Outbox) -> bool {
        match &mut self.mode {
            Mode::Playing { .. } => return false,
            Mode::Practising(_) => {
                self.mode = Mode::default();
                out.push(Effect::FocusBoard);
            }
            Mode::SettingUp { before, .. } => self.mode = std::mem::take(before),
            Mode::Reviewing { .. } => self.close_panel(games, out),
            Mode::Retrying { .. } => {
                games.go_to(games.current().cursor().ply());
                self.mode.leave_position();
            }
        }
        true
    }

    pub(crate) fn practise(&mut self, practice: Practice, games: &mut Games, out: &mut Outbox) {
        while self.leave_mode(games, out) {}
        games.end_run_of_keys(out);
        self.mode = Mode::Practising(Box::new(practice));
        out.push(Effect::FocusBoard);
    }

    pub(crate) fn toggle_analysis(&mut self, games: &mut Games) {
        self.is_analysing ^= true;
        if self.is_analysing && self.mode.review_origin().is_some() {
            self.show_page(Page::Moves, games);
        }
    }

    pub(crate) fn toggle_comment(&mut self, games: &mut Games, out: &mut Outbox) {
        self.is_commenting = !self.is_commenting();
        if self.is_commenting {
            self.show_page(Page::Moves, games);
        }
        out.push(if self.is_commenting { Effect::FocusComment } else { Effect::FocusBoard });
    }

    pub(crate) fn set_up(&mut self, editor: Editor, out: &mut Outbox) {
        let before = match std::mem::take(&mut self.mode) {
            Mode::SettingUp { before, .. } => before,
            mode => Box::new(mode),
        };
        self.mode = Mode::SettingUp { editor, before };
        out.push(Effect::FocusBoard);
    }

    pub(crate) fn edit(&mut self, edit: Edit, out: &mut Outbox) {
        if let Mode::SettingUp { editor, .. } = &mut self.mode {
            editor.edit(edit);
            if matches!(edit, Edit::Clear | Edit::Usual) {
                out.push(Effect::FocusBoard);
            }
        }
    }

    pub(crate) fn name_friend(&mut self, name: String) {
        if let Mode::SettingUp { editor, .. } = &mut self.mode {
            editor.friend = name;
        }
    }

    /// A finished game opens with its review, and an unfinished one goes on.
    pub(crate) fn review_if_finished(&mut self, games: &mut Games) {
        let live = games.current().live();
        if !live.is_unfinished() && live.plies() > 0 {
            self.show_page(Page::Review, games);
        }
    }

    /// Starts a game from the position. Its best turn stays shown, by the phone guide or else by live analysis.
    pub(crate) fn finish_set_up(&mut self, games: &mut Games, out: &mut Outbox) {
        if let Some((Ok(position), editor)) = self.editor().map(|editor| (editor.position(), editor)) {
            let is_phone = editor.is_phone;
            if editor.is_correction {
                games.correct(position, &editor.friend, out);
            } else {
                games.set_up(position, is_phone.then_some(&editor.friend), out);
            }
            self.is_analysing = !is_phone;
            self.page.take_if(|_| is_phone);
        }
    }

    /// Keeps the analysis on the position that is shown, and the analyst on what is wanted now.
    pub(crate) fn update(&mut self, state: &GameState, is_faulty: bool, out: &mut Outbox) {
        // A review is forgotten when its game changes, as it may in another window.
        if self.mode.review_origin().is_some() && self.analyst.review().is_none() {
            self.mode = Mode::default();
        }
        if state.unfinished_afar().is_some() {
            (self.is_analysing, self.page) = (false, self.page.filter(|&page| page == Page::Moves));
            if self.mode.review_origin().is_some() || self.hint().is_some() {
                self.mode = Mode::default();
            }
        }
        let scope = match self.mode {
            _ if state.position().is_over() => None,
            Mode::Playing { .. } if self.is_analysing || self.is_exploring() => Some(Scope::EveryMove),
            Mode::Playing { .. } if self.is_guiding(state) && state.position().side() == Side::South => {
                Some(Scope::Guide)
            }
            Mode::Playing { wants_hint } => wants_hint.then_some(Scope::BestTurn),
            Mode::SettingUp { .. } | Mode::Practising(_) | Mode::Reviewing { .. } | Mode::Retrying { .. } => None,
        };
        let tried = self.practice().and_then(Practice::to_analyse).map(|game| (game.clone(), Scope::Guide));
        self.analyst.analyse(tried.or(scope.map(|scope| (state.cursor().game(), scope))));
        self.analyst.check(state.cursor().ply(), self.mode.attempt());
        self.analyst.ask(self.mode.review_origin().is_some(), is_faulty, out);
    }
}
