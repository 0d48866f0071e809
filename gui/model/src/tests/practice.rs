//! Lessons and puzzles on the board.

use sower_coach::lessons;
use sower_coach::puzzles::Puzzle;
use sower_rules::Variant;

use super::*;
use crate::model::practice::{Card, Course, Exercise, Tone};
use crate::model::progress::{Change, Mistake};

impl Sitting {
    fn lesson(id: &str) -> Self {
        let mut sitting = Self::new();
        sitting.send(Event::Practise(Course::Lesson(lessons::all().find(|lesson| lesson.id == id).unwrap())));
        sitting
    }

    fn card(&self) -> Card {
        self.model.card().unwrap()
    }

    fn try_moves(&mut self, moves: &[Move]) -> &mut Self {
        self.play(&moves.iter().map(|tried| tried.number()).collect::<Vec<_>>())
    }

    fn puzzle(&self) -> &'static Puzzle {
        match self.model.practice().unwrap().exercise {
            Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _) => puzzle,
            ref other => panic!("{other:?} is no puzzle"),
        }
    }

    fn wrong_move(&self) -> Move {
        self.puzzle().start.legal_moves().iter().find(|&other| other != self.puzzle().solution[0]).unwrap()
    }

    fn practised(&self) -> usize {
        self.model.practice().unwrap().game.moves().len()
    }
}

#[test]
fn every_lesson_leads_to_the_next_and_the_game_waits_untouched() {
    let mut sitting = Sitting::new();
    sitting.send(Event::PitKey(pit(1))).settle();
    let game = sitting.model.state().history.record().clone();
    sitting.send(Event::Practise(Course::Lesson(lessons::all().next().unwrap())));
    assert!(sitting.thought().is_none(), "the computer waits too");
    for lesson in lessons::all() {
        for task in lesson.tasks {
            assert!(!sitting.model.progress().has_done(lesson) && !sitting.model.allows(NextExercise));
            sitting.press(&[TakeBack, MorePits, Review]).try_moves(lesson.solutions(task).last().unwrap());
            assert!(sitting.said().starts_with("Well done!"), "{}: {}", lesson.id, sitting.said());
            sitting.send(NextExercise);
        }
        assert!(sitting.model.progress().has_done(lesson));
    }
    assert!(sitting.model.practice().is_none() && sitting.thought().is_some());
    assert_eq!(*sitting.model.state().history.record(), game);
}

#[test]
fn a_wrong_try_gets_a_word_and_only_that_move_is_taken_back() {
    let mut sitting = Sitting::lesson("chains");
    sitting.play(&[6]);
    assert_eq!((sitting.card().tone, sitting.practised()), (Tone::Right, 1));
    sitting.play(&[1]);
    assert_eq!((sitting.card().tone, sitting.practised()), (Tone::Wrong, 1));
    assert!(sitting.said().contains("play the one nearest"), "{}", sitting.said());
    assert_eq!(sitting.play(&[2]).said(), "Pit 2 is empty.");
    assert_eq!(sitting.send(Hint).said(), "Hint: sow pit 5.");
    assert_eq!(sitting.play(&[5, 6]).card().steps, Some((1, 3)));
}

#[test]
fn the_solution_can_be_asked_for_at_any_moment() {
    for pits in [&[][..], &[6], &[1]] {
        let mut sitting = Sitting::lesson("chains");
        for &number in pits {
            sitting.send(Event::PitKey(pit(number)));
        }
        sitting.send(ShowSolution).settle();
        assert_eq!((sitting.practised(), sitting.model.status().headline.as_str()), (3, "The solution"));
        assert!(sitting.send(Escape).model.practice().is_none() && !sitting.has_quit());
    }
}

#[test]
fn the_first_start_offers_the_lessons_until_a_move_is_played() {
    let mut sitting = Sitting::new();
    assert!(!sitting.model.status().offers.contains(&FirstLesson));
    sitting.model = sitting.model.with_progress(crate::model::progress::Progress::default(), true);
    assert_eq!(sitting.model.status().offers, [FirstLesson]);
    assert!(sitting.send(FirstLesson).model.scene().shows_direction);
    assert!(!sitting.send(Escape).play(&[3]).send(NewGame).model.allows(FirstLesson));
}

#[test]
fn a_run_follows_the_rating_and_counts_only_first_tries() {
    for variant in [Variant::Kalah, Variant::Avalanche] {
        let (mut sitting, mut seen) = (Sitting::new(), Vec::new());
        sitting.send(Event::Practise(Course::Run(variant)));
        for _ in 0..25 {
            let (puzzle, before) = (sitting.puzzle(), sitting.model.progress().rating(variant));
            assert!(puzzle.start.rules().variant == variant && !seen.contains(&puzzle));
            assert_eq!(sitting.model.scene().orientation.near_side(), puzzle.start.side());
            // Any of the solutions will do.
            sitting.try_moves(puzzle.solutions().last().unwrap()).send(NextExercise);
            assert!(sitting.model.progress().rating(variant) > before);
            seen.push(puzzle);
        }
        assert!(seen[24].difficulty > seen[0].difficulty + 300, "{} to {}", seen[0].difficulty, seen[24].difficulty);

        let (before, wrong, puzzle) =
            (sitting.model.progress().rating(variant), sitting.wrong_move(), sitting.puzzle());
        let after = sitting.try_moves(&[wrong]).model.progress().rating(variant);
        assert!(after < before && sitting.said().contains("There is a better move."));
        assert_eq!(sitting.try_moves(&[wrong]).try_moves(&puzzle.solution).model.progress().rating(variant), after);
        assert!(!sitting.model.roles().contains(&Role::Analyst), "a puzzle needs no engine");
    }
}

#[test]
fn the_puzzle_of_the_day_changes_with_the_day_and_builds_a_streak() {
    let (mut sitting, mut seen) = (Sitting::new(), Vec::new());
    for day in 20_000..20_030 {
        sitting.model.set_today(String::new(), day);
        let puzzle = sitting.send(Event::Practise(Course::Daily)).puzzle();
        assert!(!seen.contains(&puzzle) && sitting.send(Event::Practise(Course::Daily)).puzzle() == puzzle);
        seen.push(puzzle);
        sitting.try_moves(&puzzle.solution);
    }
    assert_eq!(sitting.card().caption, "30 days in a row");
    sitting.model.set_today(String::new(), 20_030);
    assert_eq!(
        sitting.send(Event::Practise(Course::Daily)).send(ShowSolution).settle().card().caption,
        "30 days in a row"
    );
}

#[test]
fn any_move_as_good_as_the_best_puts_a_mistake_right() {
    let start = "1-1-2-1-1-2-1-1-0-0-S".parse::<Fen>().unwrap().position(Variant::Kalah.rules());
    let next = |position: Position| position.children().map(|(_, child)| child);
    let mut verdicts = Vec::new();
    for position in next(start).flat_map(next).filter(|position| !position.is_over()) {
        let lines = solved(&position).lines;
        let (best, worst) = (&lines[0], &lines[lines.len() - 1]);
        for line in lines.iter().filter(|_| best.score != worst.score) {
            let mistake = Mistake::new(position, worst.pv[0], best.pv[0], Margin(minimax(&position)));
            let mut sitting = Sitting::new();
            sitting.model.record_progress(Change::Review { game: 0, accuracy: None, mistakes: vec![mistake] });
            sitting.send(Event::Practise(Course::Mistakes)).try_moves(&line.pv).let_analyst_finish().settle();
            let is_mended = sitting.model.progress().open_mistakes().count() == 0;
            assert_eq!((is_mended, sitting.model.allows(NextExercise)), (line.score == best.score, is_mended));
            verdicts.extend((line != best && line != worst).then_some(is_mended));
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "the analyst must judge both ways: {verdicts:?}");
}
