//! The lists of lessons and puzzles, and the player's progress in figures.

use sower_coach::lessons::{self, CHAPTERS, Lesson};
use sower_rules::Variant;
use sower_text::{Translate, commas, tr, trn};

use crate::practice::Course;
use crate::progress::{GameResult, PlayedGame, Rung};
use crate::{Model, words};

/// The chart has the latest so many games.
const CHARTED: usize = 30;
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CourseRow {
    pub title: String,
    pub detail: String,
    pub is_done: bool,
    /// The one to take next.
    pub is_suggested: bool,
    /// `None` while there is nothing to practise.
    pub course: Option<Course>,
}

/// Rows under a heading.
pub type Courses = Vec<(String, Vec<CourseRow>)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// For each game that has been played, whether each level is beaten.
    pub ladders: Vec<(String, Vec<(Rung, bool)>)>,
    pub results: String,
    pub charted: Vec<PlayedGame>,
    /// The chart in words.
    pub trend: String,
    /// Each with its label.
    pub figures: Vec<(String, String)>,
}

pub fn lesson_rows(model: &Model) -> Courses {
    let row = |lesson: &'static Lesson| CourseRow {
        title: lesson.title.translated(),
        detail: trn!("{n} task", "{n} tasks", lesson.tasks.len()),
        is_done: model.progress().has_done(lesson),
        is_suggested: model.progress().next_lesson() == Some(lesson),
        course: Some(Course::Lesson(lesson)),
    };
    CHAPTERS.iter().map(|chapter| (chapter.title.translated(), chapter.lessons.iter().map(row).collect())).collect()
}

pub fn puzzle_rows(model: &Model) -> Courses {
    let progress = model.progress();
    let row = |title, detail, course| CourseRow { title, detail, is_done: false, is_suggested: false, course };
    let today = model.achievements().day();
    let (days, is_done) = (progress.daily.length(today), progress.daily.includes(today));
    let streak =
        if days == 0 { tr!("A new one each day") } else { trn!("{n} day in a row", "{n} days in a row", days) };
    let variant = model.state().setup.rules.variant;
    let detail = format!("{} · {streak}", words::game_name(variant.rules()));
    let daily = CourseRow {
        is_done,
        is_suggested: !is_done,
        ..row(tr!("Puzzle of the Day"), detail, Some(Course::Daily(variant)))
    };
    let mistakes = match progress.open_mistakes().count() {
        0 => row(tr!("Your Mistakes"), tr!("Review a game, and its costly moves come here"), None),
        count => row(tr!("Your Mistakes"), words::mistakes_left(count), Some(Course::Mistakes)),
    };
    let runs = Variant::ALL.map(|variant| {
        let rating = tr!("Your rating: {rating}", rating = progress.rating(variant));
        row(words::game_name(variant.rules()), rating, Some(Course::Run(variant)))
    });
    vec![(String::new(), vec![daily, mistakes]), (tr!("Puzzle Run"), runs.into())]
}

pub fn standing(model: &Model) -> Standing {
    let progress = model.progress();
    let is_played = |variant: &Variant| progress.games.iter().any(|game| game.variant == variant.name());
    let variants =
        Variant::ALL.into_iter().filter(|variant| is_played(variant) || *variant == model.state().setup.rules.variant);
    let ladder = |variant: Variant| {
        let mut beaten = progress.beaten.get(variant.name()).cloned().unwrap_or_default();
        let usual: Vec<_> = Rung::ladder().map(|rung| (rung, beaten.remove(&rung))).collect();
        let mut rungs = [usual, Vec::from_iter(beaten.last().map(|&higher| (higher, true)))].concat();
        rungs.sort();
        (words::game_name(variant.rules()), rungs)
    };
    let charted = progress.games[progress.games.len().saturating_sub(CHARTED)..].to_vec();
    let accuracies: Vec<_> =
        charted.iter().filter_map(|game| Some(tr!("{percent}%", percent = game.accuracy?))).collect();
    let of = |done: usize, all: usize| tr!("{done} of {all}", done, all);
    let solved = progress.puzzles.values().filter(|&&is_solved| is_solved).count();
    let mended = progress.mistakes.iter().filter(|mistake| mistake.mended).count();
    let done = lessons::all().filter(|lesson| progress.has_done(lesson)).count();
    let trend = if accuracies.is_empty() {
        tr!("Review a game to see its accuracy here.")
    } else {
        tr!("Accuracy in the games that you reviewed, the latest last: {accuracies}", accuracies = commas(&accuracies))
    };
    let figures = vec![
        (tr!("Lessons Done"), of(done, lessons::all().count())),
        (tr!("Puzzles Solved at the First Try"), of(solved, progress.puzzles.len())),
        (tr!("Mistakes Put Right"), of(mended, progress.mistakes.len())),
    ];
    Standing { ladders: variants.map(ladder).collect(), results: results(&progress.games), charted, trend, figures }
}

/// For a screen reader, and a tooltip.
pub fn charted_game(game: &PlayedGame) -> String {
    let ending = match game.ending {
        GameResult::Won => tr!("Won against {level}", level = game.level),
        GameResult::Drawn => tr!("Drew with {level}", level = game.level),
        GameResult::Lost => tr!("Lost to {level}", level = game.level),
    };
    commas(&[ending].into_iter().chain(game.date.as_deref().map(words::player_name)).collect::<Vec<_>>())
}

fn results(games: &[PlayedGame]) -> String {
    let count = |ending| games.iter().filter(|game| game.ending == ending).count();
    if games.is_empty() {
        return tr!("Finish a game against the computer, and it is counted here.");
    }
    words::results(count(GameResult::Won), count(GameResult::Drawn), count(GameResult::Lost))
}
