//! Lessons and puzzles on the board.

use sower_coach::lessons;
use sower_coach::puzzles::Puzzle;
use sower_rules::Variant;

use super::*;
use crate::practice::{Course, Exercise};
use crate::progress::{Change, Mistake};
use crate::view::card::{Card, Tone};

impl Driver {
    fn lesson(id: &str) -> Self {
        let mut driver = Self::new();
        driver.send(Event::Practise(Course::Lesson(lessons::all().find(|lesson| lesson.id == id).unwrap())));
        driver
    }

    fn card(&self) -> Card {
        view::card(&self.model).unwrap()
    }

    fn try_moves(&mut self, moves: &[Move]) -> &mut Self {
        self.play(&moves.iter().map(|tried| tried.number()).collect::<Vec<_>>())
    }

    fn puzzle(&self) -> &'static Puzzle {
        match self.model.tools().practice().unwrap().exercise() {
            Exercise::Daily(puzzle, _) | Exercise::Run(puzzle, _) => puzzle,
            other => panic!("{other:?} is no puzzle"),
        }
    }

    fn wrong_move(&self) -> Move {
        self.puzzle().start.legal_moves().iter().find(|&other| other != self.puzzle().solution[0]).unwrap()
    }

    fn practised(&self) -> usize {
        self.model.tools().practice().unwrap().game().moves().len()
    }
}

#[test]
fn every_lesson_leads_to_the_next_and_the_game_waits_untouched() {
    let mut driver = Driver::new();
    driver.send(Event::PitKey(pit(1))).settle();
    let game = driver.model.state().record().clone();
    driver.send(Event::Practise(Course::Lesson(lessons::all().next().unwrap())));
    assert!(driver.thought().is_none(), "the computer waits too");
    for lesson in lessons::all() {
        for task in lesson.tasks {
            assert!(!driver.model.progress().has_done(lesson) && !driver.model.allows(NextExercise));
            driver.press(&[TakeBack, MorePits, Review]).try_moves(lesson.solutions(task).last().unwrap());
            assert!(driver.announced().starts_with("Well done!"), "{}: {}", lesson.id, driver.announced());
            driver.send(NextExercise);
        }
        assert!(driver.model.progress().has_done(lesson));
    }
    assert!(driver.model.tools().practice().is_none() && driver.thought().is_some());
    assert_eq!(*driver.model.state().record(), game);
}

#[test]
fn a_wrong_try_gets_a_word_and_only_that_move_is_taken_back() {
    let mut driver = Driver::lesson("chains");
    driver.play(&[6]);
    assert_eq!((driver.card().tone, driver.practised()), (Tone::Right, 1));
    driver.play(&[1]);
    assert_eq!((driver.card().tone, driver.practised()), (Tone::Wrong, 1));
    assert!(driver.announced().contains("play the one nearest"), "{}", driver.announced());
    assert_eq!(driver.play(&[2]).announced(), "Pit 2 is empty.");
    assert_eq!(driver.send(Hint).announced(), "Hint: sow pit 5.");
    assert_eq!(driver.play(&[5, 6]).card().steps, Some((1, 3)));
}

#[test]
fn the_solution_can_be_asked_for_at_any_moment() {
    for pits in [&[][..], &[6], &[1]] {
        let mut driver = Driver::lesson("chains");
        for &number in pits {
            driver.send(Event::PitKey(pit(number)));
        }
        driver.send(ShowSolution).settle();
        assert_eq!((driver.practised(), driver.status().headline.as_str()), (3, "The solution"));
        assert!(driver.send(Escape).model.tools().practice().is_none() && !driver.has_quit());
    }
}

#[test]
fn the_first_start_offers_the_lessons_until_a_move_is_played() {
    let mut driver = Driver::new();
    assert!(!driver.status().offers.contains(&FirstLesson));
    driver = Driver::launch(Launch { is_first_start: true, ..launch() });
    assert_eq!(driver.status().offers, [FirstLesson]);
    assert!(driver.send(FirstLesson).scene().shows_direction);
    assert!(!driver.send(Escape).play(&[3]).send(NewGame).model.allows(FirstLesson));
}

#[test]
fn a_run_follows_the_rating_and_counts_only_first_tries() {
    for variant in [Variant::Kalah, Variant::Avalanche, Variant::Oware] {
        let (mut driver, mut seen) = (Driver::new(), Vec::new());
        driver.send(Event::Practise(Course::Run(variant)));
        for _ in 0..25 {
            let (puzzle, before) = (driver.puzzle(), driver.model.progress().rating(variant));
            assert!(puzzle.start.rules().variant == variant && !seen.contains(&puzzle));
            assert_eq!(driver.scene().orientation.near_side(), puzzle.start.side());
            // Any of the solutions will do.
            driver.try_moves(puzzle.solutions().last().unwrap()).send(NextExercise);
            assert!(driver.model.progress().rating(variant) > before);
            seen.push(puzzle);
        }
        assert!(seen[24].difficulty > seen[0].difficulty + 300, "{} to {}", seen[0].difficulty, seen[24].difficulty);

        let (before, wrong, puzzle) = (driver.model.progress().rating(variant), driver.wrong_move(), driver.puzzle());
        let after = driver.try_moves(&[wrong]).model.progress().rating(variant);
        assert!(after < before && driver.announced().contains("There is a better move."));
        assert_eq!(driver.try_moves(&[wrong]).try_moves(&puzzle.solution).model.progress().rating(variant), after);
        assert!(!driver.model.roles().contains(&Role::Analyst), "a puzzle needs no engine");
    }
}

#[test]
fn the_puzzle_of_the_day_changes_with_the_day_and_builds_a_streak() {
    let (mut driver, mut seen) = (Driver::new(), Vec::new());
    for day in 20_000..20_030 {
        driver.model.set_today(String::new(), day);
        let puzzle = driver.send(Event::Practise(Course::Daily(Variant::Kalah))).puzzle();
        assert!(
            !seen.contains(&puzzle) && driver.send(Event::Practise(Course::Daily(Variant::Kalah))).puzzle() == puzzle
        );
        seen.push(puzzle);
        driver.try_moves(&puzzle.solution);
    }
    assert_eq!(driver.card().caption, "30 days in a row");
    driver.model.set_today(String::new(), 20_030);
    assert_eq!(
        driver.send(Event::Practise(Course::Daily(Variant::Kalah))).send(ShowSolution).settle().card().caption,
        "30 days in a row"
    );
}

#[test]
fn the_puzzle_of_the_day_is_of_the_game_that_is_being_played() {
    for variant in Variant::ALL {
        let start = Position::start(variant.rules(), variant.board(sower_rules::BoardSize::default()), Side::South);
        let mut driver = Driver::with_record(&sower_record::Record::new(sower_rules::Game::new(start)).to_string());
        let course = view::puzzle_rows(&driver.model)[0].1[0].course.unwrap();
        assert_eq!(driver.send(Event::Practise(course)).puzzle().start.rules().variant, variant);
    }
}

#[test]
fn any_move_as_good_as_the_best_puts_a_mistake_right() {
    let start = "1-1-2-1-1-2-1-1-0-0-S".parse::<Fen>().unwrap().position(Variant::Kalah.rules()).unwrap();
    let next = |position: Position| position.children().map(|(_, child)| child);
    let mut verdicts = Vec::new();
    for position in next(start).flat_map(next).filter(|position| !position.is_over()) {
        let lines = solved(&position).lines;
        let (best, worst) = (&lines[0], &lines[lines.len() - 1]);
        for line in lines.iter().filter(|_| best.score != worst.score) {
            let mistake = Mistake::new(position, worst.pv[0], best.pv[0], Margin(minimax(&position)));
            let mut driver = Driver::new();
            let mut progress = driver.model.progress().clone();
            progress.apply(Change::Review { game: 0, accuracy: None, mistakes: vec![mistake] });
            driver.send(Event::Progress(Box::new(progress), 0));
            driver.send(Event::Practise(Course::Mistakes)).try_moves(&line.pv).let_analyst_finish().settle();
            let is_mended = driver.model.progress().open_mistakes().count() == 0;
            assert_eq!((is_mended, driver.model.allows(NextExercise)), (line.score == best.score, is_mended));
            verdicts.extend((line != best && line != worst).then_some(is_mended));
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "the analyst must judge both ways: {verdicts:?}");
}
