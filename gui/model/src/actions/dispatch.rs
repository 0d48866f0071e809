//! When each command applies, and what it does.

use sower_coach::lessons;
use sower_rules::{Fen, Move};
use sower_text::tr;

use crate::model::commands::Command;
use crate::model::game::players::EngineChoice;
use crate::model::practice::Course;
use crate::model::tools::analysis::Analysis;
use crate::model::tools::editor::Editor;
use crate::model::tools::review::RunningReview;
use crate::model::{Dialog, Effect, LearnPage, Mode, Model, Page, Phase, Role};

impl Model {
    pub(crate) fn allows(&self, command: Command) -> bool {
        if let Some(practice) = self.practice() {
            return Self::practice_allows(practice, command);
        }
        let (history, players, review) = (&self.state().history, &self.state().players, self.open_review());
        let has_board = self.editor().is_none();
        match command {
            Command::TakeBack => has_board && (self.previous_decision().is_some() || self.allows(Command::UndoKeys)),
            Command::Redo => has_board && (!history.is_at_end() || self.can_undo_edit(true)),
            Command::StepBack | Command::GoToStart => has_board && history.cursor() > 0,
            Command::StepForward | Command::GoToEnd => has_board && !history.is_at_end(),
            Command::PlayOn => has_board && !history.is_live() && !self.position().is_over(),
            Command::Resign => self.can_end_early(),
            Command::OfferDraw => self.can_end_early() && self.awaits_human(),
            Command::AcceptDraw => self.can_end_early() && self.games.draw_offer.is_some(),
            Command::NextVariation => self.can_edit() && self.next_variation().is_some(),
            Command::LeaveVariation | Command::Promote | Command::MakeMainLine | Command::DeleteVariation => {
                self.can_edit() && history.is_in_variation()
            }
            Command::DeleteFromHere => self.can_edit() && history.cursor() > 0,
            Command::AddBestLine => self.analysis().is_some_and(|analysis| analysis.best_turn().is_some()),
            Command::PieSwap => self.awaits_human() && self.position().legal_moves().has_swap,
            Command::MoveNow => matches!(self.phase, Phase::Thinking { .. }),
            Command::BringBack => !self.games.replaced().is_empty(),
            Command::UndoKeys => self.games.before_keys.is_some() || self.can_undo_edit(false),
            Command::Easier => players.is_one_player() && players.easier().is_some(),
            Command::Harder => players.is_one_player() && self.harder().is_some(),
            Command::Hint => self.awaits_human() && review.is_none(),
            Command::ShowMe => self.can_show_me(),
            Command::EndShowMe => self.demonstration.is_some(),
            Command::LookDeeper => self.analysis().is_some_and(Analysis::is_paused),
            Command::FinishSetUp => self.editor().is_some_and(|editor| editor.position().is_ok()),
            Command::Review => has_board && !history.game().moves().is_empty(),
            Command::StopReview => review.is_some_and(RunningReview::is_running),
            Command::SaveReview => review.is_some_and(|review| !review.is_running() && !review.verdicts().is_empty()),
            Command::NextMistake => self.next_mistake().is_some(),
            Command::PreviousMistake => self.previous_mistake().is_some(),
            Command::Retry => self.can_retry(),
            Command::EndRetry => matches!(self.mode, Mode::Retrying { .. }),
            Command::UseOwnEngine => matches!(self.fault(), Some((Role::Player(EngineChoice::Outside(_)), _))),
            Command::SidePanel | Command::Engines | Command::Comment | Command::Details => has_board,
            Command::FirstLesson => self.offers_lessons(),
            Command::ShowSolution | Command::NextExercise => false,
            Command::TurnBoard => !self.is_phone_board(),
            _ => true,
        }
    }

    /// The state of a command that is a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Autoplay => Some(self.state().players.is_autoplay),
            Command::TwoPlayers => Some(self.state().players.is_two_player),
            Command::SimpleDisplay => Some(self.preferences.simple_display),
            Command::Comment => Some(self.is_commenting()),
            Command::Analysis => Some(self.analyst.is_live),
            Command::SidePanel => Some(self.panel().is_some() || self.editor().is_some()),
            _ => None,
        }
    }

    pub(crate) fn perform(&mut self, command: Command) {
        if matches!(self.phase, Phase::Sowing { .. }) {
            self.hurry();
        }
        if self.perform_in_practice(command) {
            return;
        }
        let (cursor, plies) = (self.state().history.cursor(), self.state().history.game().moves().len());
        match command {
            Command::NewGame
            | Command::MorePits
            | Command::FewerPits
            | Command::MoreStones
            | Command::FewerStones
            | Command::SwapSides
            | Command::Autoplay
            | Command::NextLevel
            | Command::PreviousLevel
            | Command::TwoPlayers => self.quick_key(command),
            Command::UndoKeys if self.games.before_keys.is_some() => self.undo_keys(),
            Command::UndoKeys => self.undo_edit(false),
            Command::Rematch => self.rematch(None),
            Command::Easier => self.rematch(self.state().players.easier()),
            Command::Harder => self.rematch(self.harder()),
            Command::BringBack => self.bring_back(self.games.replaced().len() - 1),

            Command::TakeBack => self.take_back(),
            Command::Redo => self.redo(),
            Command::PieSwap => self.choose(self.position().side(), Move::Swap),
            Command::StepBack => self.step_back_to(cursor - 1),
            Command::StepForward => self.step_forward(),
            Command::GoToStart => self.step_back_to(0),
            Command::GoToEnd => self.go_to(plies),
            Command::PlayOn => self.play_on(),
            Command::MoveNow => self.out.push(Effect::MoveNow(self.role(self.position().side()))),
            Command::Resign => self.resign(),
            Command::OfferDraw => self.offer_draw(),
            Command::AcceptDraw => self.agree_draw(),

            Command::Comment => self.toggle_comment(),
            Command::Details => self.out.push(Effect::Show(Dialog::Details)),
            Command::NextVariation => self.next_variation().into_iter().for_each(|node| self.select(node)),
            Command::LeaveVariation => self.select(self.state().history.departure()),
            Command::Promote | Command::MakeMainLine => self.promote(command == Command::MakeMainLine),
            Command::DeleteVariation | Command::DeleteFromHere => self.delete(command == Command::DeleteVariation),
            Command::AddBestLine => self.add_best_line(None),

            Command::Hint => self.mode = Mode::Playing { wants_hint: true },
            Command::Learn if self.progress().next_lesson().is_some() => self.open_learning(LearnPage::Lessons),
            Command::Learn => self.open_learning(LearnPage::Puzzles),
            Command::Progress => self.open_learning(LearnPage::Progress),
            Command::FirstLesson => lessons::all().take(1).for_each(|first| self.practise(Course::Lesson(first))),
            Command::ShowSolution | Command::NextExercise => {}
            Command::ShowMe => self.show_me(),
            Command::EndShowMe => self.demonstration = None,
            Command::Analysis => self.toggle_analysis(),
            Command::LookDeeper => self.analyst.look_deeper(),
            Command::SetUp => self.set_up(self.editor().cloned().unwrap_or_else(|| Editor::of(self.position()))),
            Command::PhoneGame => self.set_up(Editor::for_phone(self.position().rules().variant)),
            Command::FinishSetUp => self.finish_set_up(),
            Command::Review => self.show_page(Page::Review),
            Command::SaveReview => self.save_review(),
            Command::StopReview => self.analyst.stop_review(),
            Command::NextMistake => self.go_to(self.next_mistake().unwrap_or(cursor)),
            Command::PreviousMistake => self.go_to(self.previous_mistake().unwrap_or(cursor)),
            Command::Retry => self.retry(None),
            Command::Escape | Command::Close if self.is_commenting() => self.toggle_comment(),
            Command::EndRetry | Command::Close => drop(self.leave_mode()),

            Command::CopyGame => self.copy(self.record().to_string(), tr!("Game copied")),
            Command::CopyPosition => self.copy(Fen::from(self.position()).to_string(), tr!("Position copied")),
            Command::Paste => self.out.push(Effect::Paste),
            Command::ChooseGame => self.out.push(Effect::Show(Dialog::ChooseGame)),
            Command::Open => self.out.push(Effect::ChooseFile),
            Command::Save | Command::SaveAs => self.save(command == Command::SaveAs),
            Command::Help => self.out.push(Effect::Show(Dialog::Help)),
            Command::Shortcuts => self.out.push(Effect::Show(Dialog::Shortcuts)),
            Command::Preferences => self.out.push(Effect::Show(Dialog::Preferences)),
            Command::About => self.out.push(Effect::Show(Dialog::About)),

            Command::TurnBoard => self.preferences.orientation = self.preferences.orientation.turned(),
            Command::SimpleDisplay => self.preferences.simple_display ^= true,
            Command::SidePanel if self.panel().is_some() => self.close_panel(),
            Command::SidePanel => self.show_page(Page::Moves),
            Command::Engines => self.show_page(Page::Engines),
            Command::RestartEngine => self.restart_engines(),
            Command::UseOwnEngine => self.use_own_engine(),
            Command::Escape if self.leave_mode() => {}
            Command::Escape | Command::Quit => self.out.push(Effect::Quit),
        }
    }

    pub(super) fn copy(&mut self, text: String, notice: String) {
        self.out.push(Effect::Copy(text));
        self.out.toast(notice, false);
    }
}
