//! When each command applies, and which part it goes to.

use sower_coach::lessons;
use sower_live::EngineChoice;
use sower_rules::{Fen, Move};
use sower_text::tr;

use super::Model;
use crate::commands::Command;
use crate::games::QuickKey;
use crate::phase::Phase;
use crate::practice::Exercise;
use crate::tools::Page;
use crate::tools::analysis::Analysis;
use crate::tools::demonstration::Demonstration;
use crate::tools::editor::Editor;
use crate::tools::review::RunningReview;
use crate::{Dialog, Effect, LearnPage, Role};

impl Model {
    pub fn allows(&self, command: Command) -> bool {
        let Self { games, open_file, tools, .. } = self;
        if let Some(practice) = tools.practice() {
            return practice.allows(command);
        }
        let (state, players, review) = (games.current(), self.players(), tools.open_review());
        let (cursor, has_board, is_playing) = (state.cursor(), tools.editor().is_none(), tools.is_playing());
        let can_end_early =
            || !players.is_autoplay && !state.is_phone && is_playing && state.is_at_open_end() && cursor.ply() > 0;
        if let Some(is_allowed) = self.friends.allows(command, state) {
            return is_allowed && has_board;
        }
        match command {
            Command::TakeBack => {
                has_board
                    && (state.previous_decision().is_some()
                        || games.has_keys_to_undo()
                        || is_playing && games.has_edits(false))
            }
            Command::Redo => has_board && (!cursor.is_at_end() || is_playing && games.has_edits(true)),
            Command::StepBack | Command::GoToStart => has_board && cursor.ply() > 0,
            Command::StepForward | Command::GoToEnd => has_board && !cursor.is_at_end(),
            Command::PlayOn => has_board && !state.goes_on() && !state.position().is_over(),
            Command::Resign => can_end_early(),
            Command::OfferDraw => can_end_early() && tools.awaits_human(state),
            Command::AcceptDraw => can_end_early() && state.live().draw_offer().is_some(),
            Command::NextVariation => is_playing && state.next_variation().is_some(),
            Command::LeaveVariation | Command::Promote | Command::MakeMainLine | Command::DeleteVariation => {
                is_playing && state.is_in_variation()
            }
            Command::DeleteFromHere => is_playing && cursor.ply() > 0,
            Command::AddBestLine => tools.analysis().is_some_and(|analysis| analysis.best_turn().is_some()),
            Command::PieSwap => {
                tools.awaits_human(state) && self.friends.takes_move(state) && state.position().legal_moves().has_swap
            }
            Command::MoveNow => matches!(self.phase(), Phase::Thinking { .. }),
            Command::BringBack => games.has_previous(),
            Command::UndoKeys => {
                games.has_keys_to_undo() || is_playing && (games.has_edits(false) || open_file.has_deleted_games())
            }
            Command::RestoreLine => is_playing && games.deleted_line().is_some(),
            Command::CorrectCounts | Command::LeavePhoneGame => state.is_phone && has_board,
            Command::NextChapter | Command::PreviousChapter => {
                open_file.neighbour(command == Command::NextChapter).is_some()
            }
            Command::AddChapter | Command::SaveFile | Command::CloseFile => open_file.study().is_some(),
            Command::DeleteChapter => {
                open_file.chapter().is_some() && open_file.neighbour(true).or(open_file.neighbour(false)).is_some()
            }
            Command::RestoreChapter => open_file.has_deleted_games(),
            Command::DiscardChanges => {
                open_file.has_unsaved_changes() && open_file.study().is_some_and(|study| study.path().is_some())
            }
            Command::Easier => players.is_one_player() && players.easier().is_some(),
            Command::Harder => players.is_one_player() && players.harder(self.preferences.feel.thinking_time).is_some(),
            Command::Hint => tools.awaits_human(state) && review.is_none(),
            Command::ShowMe => tools.explanation(state).is_some_and(|explanation| explanation.lines().next().is_some()),
            Command::EndShowMe => self.demonstration.is_some(),
            Command::LookDeeper => tools.analysis().is_some_and(Analysis::is_paused),
            Command::FinishSetUp => tools.editor().is_some_and(|editor| editor.position().is_ok()),
            Command::Review => has_board && !cursor.line().moves().is_empty(),
            Command::StopReview => review.is_some_and(RunningReview::is_running),
            Command::SaveReview => review.is_some_and(|review| !review.is_running() && !review.verdicts().is_empty()),
            Command::NextMistake => tools.next_mistake(state).is_some(),
            Command::PreviousMistake => tools.previous_mistake(state).is_some(),
            Command::Retry => tools.can_retry(state),
            Command::EndRetry => tools.is_retrying(),
            Command::UseOwnEngine => matches!(self.fault(), Some((Role::Player(EngineChoice::Outside(_)), _))),
            Command::SidePanel | Command::Engines | Command::Explore | Command::Comment | Command::Details => has_board,
            Command::FirstLesson => self.achievements.is_newcomer() && state.is_blank(),
            Command::ShowSolution | Command::NextExercise | Command::PlayBeginner => false,
            Command::TurnBoard => !tools.is_phone_board(state),
            _ => true,
        }
    }

    /// The state of a command that is a switch.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        match command {
            Command::Autoplay => Some(self.players().is_autoplay),
            Command::TwoPlayers => Some(self.players().is_two_player),
            Command::SimpleDisplay => Some(self.preferences.simple_display),
            Command::Comment => Some(self.tools.is_commenting()),
            Command::Analysis => Some(self.tools.is_analysing()),
            Command::SidePanel => Some(self.tools.panel().is_some() || self.tools.editor().is_some()),
            _ => None,
        }
    }

    #[expect(clippy::too_many_lines, reason = "it is a table, with a line or two for each command")]
    pub(super) fn perform(&mut self, command: Command) {
        if self.phase().sowing().is_some() {
            self.hurry();
        }
        if self.friends.perform(command, &mut self.games, &mut self.out) {
            return;
        }
        let Self { games, open_file, my_games, play, tools, engines, achievements, preferences, out, .. } = self;
        let (state, is_playing) = (games.current(), tools.is_playing());
        let (ply, position) = (state.cursor().ply(), *tools.position(state));
        match command {
            Command::NewGame => games.press(QuickKey::NewGame, out),
            Command::MorePits => games.press(QuickKey::Resize(1, 0), out),
            Command::FewerPits => games.press(QuickKey::Resize(-1, 0), out),
            Command::MoreStones => games.press(QuickKey::Resize(0, 1), out),
            Command::FewerStones => games.press(QuickKey::Resize(0, -1), out),
            Command::SwapSides => games.press(QuickKey::SwapSides, out),
            Command::Autoplay => games.press(QuickKey::Autoplay, out),
            Command::NextLevel => games.press(QuickKey::NextLevel, out),
            Command::PreviousLevel => games.press(QuickKey::PreviousLevel, out),
            Command::TwoPlayers => games.press(QuickKey::TwoPlayers, out),
            Command::UndoKeys if games.has_keys_to_undo() => games.undo_keys(out),
            Command::UndoKeys if games.has_edits(false) => games.undo_edit(false, out),
            Command::UndoKeys | Command::RestoreChapter => open_file.restore(games, out),
            Command::Rematch => games.rematch(None, out),
            Command::Easier => games.rematch(state.players().easier(), out),
            Command::Harder => games.rematch(state.players().harder(preferences.feel.thinking_time), out),
            Command::BringBack => games.bring_back(out),
            Command::PlayBeginner => games.play_beginner(out),
            Command::LeavePhoneGame => games.leave_phone_game(out),

            // A change to the record is undone first. With no move to take back, the letter keys are undone.
            Command::TakeBack | Command::Redo if is_playing && games.has_edits(command == Command::Redo) => {
                games.undo_edit(command == Command::Redo, out);
            }
            Command::TakeBack => match state.previous_decision() {
                Some(decision) => games.take_back(decision, is_playing),
                None => games.undo_keys(out),
            },
            Command::Redo => games.redo(is_playing),
            Command::PieSwap => self.choose(position.side(), Move::Swap),
            Command::StepBack => games.step_back_to(ply - 1, is_playing),
            Command::StepForward => {
                let sowing = games.step_forward();
                self.show(sowing);
            }
            Command::GoToStart => games.step_back_to(0, is_playing),
            Command::GoToEnd => games.go_to(state.cursor().line().moves().len()),
            Command::PlayOn => tools.play_on(games, out),
            Command::MoveNow => out.push(Effect::MoveNow(Role::of(state.players(), position.side()))),
            Command::Resign => games.resign(out),
            Command::OfferDraw if state.players().is_two_player => games.offer_draw(),
            Command::OfferDraw if !play.accepts_draw(&position) => {
                let who = engines.name(&state.players().seat(position.side().opponent()).engine);
                out.set_remark(tr!("{who} declines the draw, and plays on.", who));
            }
            Command::OfferDraw | Command::AcceptDraw => games.agree_draw(out),

            Command::Comment => tools.toggle_comment(games, out),
            Command::Details => out.push(Effect::Show(Dialog::Details)),
            Command::NextVariation => games.select(state.next_variation().unwrap_or(state.cursor().node())),
            Command::LeaveVariation => games.select(state.cursor().departure(state.record())),
            Command::Promote | Command::MakeMainLine => games.promote(command == Command::MakeMainLine, out),
            Command::DeleteVariation | Command::DeleteFromHere => {
                games.delete(command == Command::DeleteVariation, out);
            }
            Command::RestoreLine => games.restore_line(out),
            Command::Explore => tools.show_page(Page::Explore, games),
            Command::AddBestLine => {
                games.add_line(&tools.analysis().map(Analysis::best_moves).unwrap_or_default(), None, out);
            }

            Command::Hint => match tools.practice_mut() {
                Some(practice) => practice.show_hint(achievements, out),
                None => tools.ask_for_hint(),
            },
            Command::Learn => achievements.open_learning(None, out),
            Command::Progress => achievements.open_learning(Some(LearnPage::Progress), out),
            Command::FirstLesson => {
                self.practise(lessons::all().next().map(|lesson| Exercise::Task { lesson, index: 0 }));
            }
            Command::ShowSolution => {
                tools.practice_mut().into_iter().for_each(|practice| practice.show_solution(achievements, out));
            }
            Command::NextExercise => self.next_exercise(),
            Command::ShowMe => {
                self.demonstration =
                    tools.explanation(state).and_then(|why| Demonstration::new(state.cursor().game(), &why, out));
                // The button that was pressed is about to go.
                out.push(Effect::FocusBoard);
            }
            Command::EndShowMe => self.demonstration = None,
            Command::Analysis => tools.toggle_analysis(games),
            Command::LookDeeper => tools.analyst_mut().look_deeper(),
            Command::SetUp => tools.set_up(tools.editor().cloned().unwrap_or_else(|| Editor::of(&position)), out),
            Command::PhoneGame => tools.set_up(Editor::for_phone(position.rules().variant, &games.names()[1]), out),
            Command::CorrectCounts => tools.set_up(Editor::correcting(state), out),
            Command::FinishSetUp => tools.finish_set_up(games, out),
            Command::Review => tools.show_page(Page::Review, games),
            Command::SaveReview => tools.save_review(games, out),
            Command::StopReview => tools.analyst_mut().stop_review(),
            Command::NextMistake => games.go_to(tools.next_mistake(state).unwrap_or(ply)),
            Command::PreviousMistake => games.go_to(tools.previous_mistake(state).unwrap_or(ply)),
            Command::Retry => {
                tools.retry(None);
                out.push(Effect::FocusBoard);
            }
            Command::Escape | Command::Close if tools.is_commenting() => tools.toggle_comment(games, out),
            Command::Escape if is_playing => games.quit(out),
            Command::EndRetry | Command::Close | Command::Escape => drop(tools.leave_mode(games, out)),

            Command::CopyGame => out.copy(state.record().to_string(), tr!("Game copied")),
            Command::CopyPosition => out.copy(Fen::from(&position).to_string(), tr!("Position copied")),
            Command::Paste => out.push(Effect::Paste),
            Command::ChooseGame => out.push(Effect::Show(Dialog::ChooseGame)),
            Command::PlayFriend => out.push(Effect::Show(Dialog::PlayFriend)),
            Command::SendMove
            | Command::ShareGame
            | Command::AcceptInvitation
            | Command::AcceptOffer
            | Command::DeclineOffer => {}
            Command::Open => out.push(Effect::ChooseFile),
            Command::Save | Command::SaveAs => {
                open_file.save(open_file.chapter().is_some(), command == Command::SaveAs, games, out);
            }
            Command::SaveFile => open_file.save(true, false, games, out),
            Command::NextChapter | Command::PreviousChapter => {
                open_file.show(open_file.neighbour(command == Command::NextChapter).unwrap_or_default(), games, out);
            }
            Command::AddChapter => open_file.add(games, out),
            Command::DeleteChapter => open_file.delete(games, out),
            Command::DiscardChanges => open_file.discard_changes(games, out),
            Command::CloseFile => open_file.close(games),
            Command::MyGames => my_games.open(&games.names()[0], out),
            Command::Help => out.push(Effect::Show(Dialog::Help)),
            Command::Shortcuts => out.push(Effect::Show(Dialog::Shortcuts)),
            Command::Preferences => out.push(Effect::Show(Dialog::Preferences)),
            Command::About => out.push(Effect::Show(Dialog::About)),

            Command::TurnBoard => preferences.orientation = preferences.orientation.turned(),
            Command::SimpleDisplay => preferences.simple_display ^= true,
            Command::SidePanel if tools.panel().is_some() => tools.close_panel(games, out),
            Command::SidePanel => tools.show_page(Page::Moves, games),
            Command::Engines => tools.show_page(Page::Engines, games),
            Command::RestartEngine => {
                engines.forgive_all();
                tools.analyst_mut().forget_search();
                play.interrupt(out);
                out.push(Effect::RestartEngines);
            }
            Command::UseOwnEngine => games.unseat(|engine| engines.fault(&Role::Player(engine.clone())).is_some()),
            Command::Quit => games.quit(out),
        }
    }

    /// After the last exercise, the list of them comes back.
    fn next_exercise(&mut self) {
        let Some(done) = self.tools.practice().map(|practice| practice.exercise().clone()) else { return };
        if let next @ Some(_) = done.next(&self.achievements) {
            return self.practise(next);
        }
        self.tools.leave_mode(&mut self.games, &mut self.out);
        let page = if matches!(done, Exercise::Task { .. }) { LearnPage::Lessons } else { LearnPage::Puzzles };
        self.achievements.open_learning(Some(page), &mut self.out);
    }
}
