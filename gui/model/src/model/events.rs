//! Which part each event goes to.

use std::time::Duration;

use sower_rules::{Hole, Move, Side, Sowing};
use sower_text::tr;

use super::{EngineNews, Event, Model};
use crate::board::pace;
use crate::commands::Command;
use crate::phase::may_choose;
use crate::practice::{Exercise, Practice};
use crate::progress::Change;
use crate::store::{Purpose, Request};
use crate::tools::Page;
use crate::tools::analysis::Analysis;
use crate::{Effect, FriendEvent, Role, Ticket};

/// A longer sowing is not animated while a server's clock runs.
const LONGEST_ON_A_CLOCK: Duration = Duration::from_millis(1500);

impl Model {
    pub(super) fn route(&mut self, event: Event) {
        // The player's first input ends Show Me. A pit that was chosen on its board must not be played on the real one.
        if !event.is_in_background()
            && self.demonstration.take().is_some()
            && matches!(
                event,
                Event::Command(Command::Escape | Command::EndShowMe | Command::PieSwap)
                    | Event::PitKey(_)
                    | Event::Choose(_)
            )
        {
            return self.out.push(Effect::FocusBoard);
        }
        let is_allowed = matches!(event, Event::Command(command) if self.allows(command));
        let mover = self.tools.practice().map_or(self.position().side(), Practice::side);
        let Self { games, friends, open_file, my_games, tools, engines, achievements, preferences, out, .. } = self;
        match event {
            Event::ShowPage(Page::Review | Page::Explore | Page::Engines) | Event::Seat(_) | Event::Explore(_)
                if games.current().unfinished_afar().is_some() =>
            {
                out.toast(tr!("That has to wait until the game is over"), false);
            }
            Event::Friend(event) => {
                if let FriendEvent::Start(invitation) = &event {
                    preferences.address.clone_from(&invitation.address);
                }
                friends.hear(event, games, self.stopwatch.now(), out);
            }
            Event::Command(command) if is_allowed => self.perform(command),
            Event::PitKey(pit) => self.choose(mover, pit.into()),
            Event::Choose(Hole::Pit(side, pit)) => self.choose(side, pit.into()),
            Event::Command(_) | Event::Choose(Hole::Store(_)) | Event::Hurry => drop(self.hurry()),
            Event::LeaveField => out.push(Effect::FocusBoard),
            Event::FollowGuide(count) => {
                let turn = tools.best_turn().filter(|_| tools.is_guiding(games.current()));
                turn.into_iter().flat_map(|turn| turn.moves).take(count).for_each(|next| self.choose(mover, next));
            }
            Event::GoTo(ply) => games.go_to(ply),
            Event::Select(node) if tools.is_playing() => games.select(node),
            Event::Annotate(annotation) => games.annotate(annotation, out),
            Event::FollowBestLine(count) => {
                games.add_line(&tools.analysis().map(Analysis::best_moves).unwrap_or_default(), Some(count), out);
            }
            Event::Explore(chosen) if tools.awaits_human(games.current()) => self.choose(mover, chosen),
            Event::Explore(chosen) => games.add_line(&[chosen], Some(1), out),
            Event::Start(setup, players) => games.start(setup, players, out),
            Event::Seat(players) => games.seat(players, out),
            Event::OpenFile(path) => out.store(Request::Open { path, is_reopening: false }),
            Event::Pasted(study) => self.open_study(*study),
            Event::SaveTo(target) if target.purpose == Purpose::Export => my_games.export(target, out),
            Event::SaveTo(target) => open_file.save_to(target, games, out),
            Event::ShowChapter(index) => open_file.show(index, games, out),
            Event::ShowFirstFound => open_file.show_first_found(games, out),
            Event::SearchFile(search) => open_file.set_search(search),
            Event::Browse(browse) => my_games.browse(browse, &games.names()[0], games.today(), out),
            Event::Store(reply) => self.hear_store(reply),
            Event::FileChanged(name) => games.hear_of_write(&name, out),
            Event::NameFriend(name) => tools.name_friend(name),
            Event::RecentFiles(are_allowed) => preferences.allow_recent(are_allowed),
            Event::Practise(course) => self.practise(Exercise::first(course, &self.achievements)),
            Event::Progress(stored, answered) => achievements.adopt(*stored, answered),
            Event::QuitAnyway => out.push(Effect::Quit),
            Event::ResetProgress => achievements.record(Change::Reset, out),
            Event::Prefer(feel) => {
                if std::mem::replace(&mut preferences.feel, feel).thinking_time != feel.thinking_time {
                    games.set_thinking_time(feel.thinking_time);
                }
            }
            Event::Edit(edit) => tools.edit(edit, out),
            Event::ShowPage(page) => tools.show_page(page, games),
            Event::AddEngine(line) => engines.add(&line, out),
            Event::RemoveEngine(line) => engines.remove(&line),
            Event::Motion(allows_motion) => self.allows_motion = allows_motion,
            Event::Notice(text) => out.toast(text, false),
            Event::Elapsed(ticket) => self.elapse(ticket),
            Event::Engine(role, news) => self.hear(role, news),
            Event::Select(_) | Event::Resized => {}
        }
    }

    /// A person chooses one of `side`'s moves.
    pub(super) fn choose(&mut self, side: Side, chosen: Move) {
        if self.hurry() {
            return;
        }
        let (speed, state) = (self.speed(), self.games.current());
        if let Some(practice) = self.tools.practice_mut() {
            practice.choose(side, chosen, speed, &mut self.out);
        } else if self.tools.awaits_human(state) && may_choose(state.position(), side, chosen, &mut self.out) {
            let sowing = state.cursor().sowing(chosen);
            if !self.friends.send_move(chosen, state, &mut self.out)
                && self.tools.choose(chosen, &mut self.games, &mut self.out)
            {
                self.show(sowing);
            }
        }
    }

    pub(super) fn show(&mut self, sowing: Option<Sowing>) {
        self.follow_changes();
        let is_costly = self.is_on_servers_clock() && self.state().live().is_unfinished();
        let time = sowing.as_ref().filter(|_| is_costly).map(pace::duration).unwrap_or_default();
        let speed = self.speed().filter(|&speed| time.div_f64(speed) <= LONGEST_ON_A_CLOCK);
        self.play.show(sowing, self.games.current(), speed, &mut self.out);
    }

    /// Shows a friend's moves one after another.
    pub(super) fn catch_up(&mut self) {
        while self.state().is_catching_up() && self.tools.is_playing() && self.play.phase().sowing().is_none() {
            let sowing = self.games.catch_up();
            self.show(sowing);
        }
    }

    /// Finishes the move that is being shown, and says whether there was one.
    pub(super) fn hurry(&mut self) -> bool {
        match self.tools.practice_mut() {
            Some(practice) => practice.hurry(&mut self.out),
            None => self.play.hurry(&mut self.games, &mut self.out),
        }
    }

    pub(super) fn practise(&mut self, exercise: Option<Exercise>) {
        if let Some(practice) = exercise.and_then(Practice::new) {
            self.play.interrupt(&mut self.out);
            self.achievements.note_new_exercise();
            self.tools.practise(practice, &mut self.games, &mut self.out);
        }
    }

    /// Offers the ticket to each part. A part ignores any ticket but its own.
    fn elapse(&mut self, elapsed: Ticket) {
        let speed = self.speed();
        self.stopwatch.elapse(elapsed);
        self.friends.elapse(elapsed, &mut self.games, &mut self.out);
        self.demonstration =
            self.demonstration.take().and_then(|running| running.elapse(elapsed, speed, &mut self.out));
        if let Some(practice) = self.tools.practice_mut() {
            practice.elapse(elapsed);
        } else if let Some(marked) = self.play.elapse(elapsed) {
            let sowing = self.state().cursor().sowing(marked);
            if self.games.play(marked, &mut self.out) {
                self.show(sowing);
            }
        }
    }

    fn hear(&mut self, role: Role, news: EngineNews) {
        let Self { games, play, tools, engines, achievements, out, .. } = self;
        match news {
            EngineNews::Ready(identity) => engines.introduce(role, identity),
            EngineNews::Progress(ticket, lines) if tools.analyst().awaits(ticket) => tools.analyst_mut().hear(lines),
            EngineNews::Answered(ticket, answer) if tools.analyst().awaits(ticket) => {
                engines.answered(&role);
                tools.analyst_mut().answer(answer);
                if let Some(review) = tools.open_review() {
                    achievements.follow_review(games.current(), review.findings(), review.verdicts(), out);
                }
            }
            EngineNews::Answered(ticket, answer) if play.awaits(ticket) => {
                engines.answered(&role);
                play.hear(&answer, games.current().position(), out)
                    .unwrap_or_else(|fault| engines.give_up(role, fault));
            }
            EngineNews::Progress(..) | EngineNews::Answered(..) => {}
            EngineNews::Failed(search, message) => {
                match search {
                    Some(ticket) if tools.analyst().awaits(ticket) => tools.analyst_mut().forget_search(),
                    Some(ticket) => play.hear_of_failure(ticket),
                    None => {}
                }
                engines.failed(role, search.is_some(), message);
            }
            EngineNews::Unusable(message) => engines.give_up(role, message),
        }
    }
}
